"""Take the READMEs' screenshots in real JupyterLab.

python -m tools.screenshot
"""

from tempfile import TemporaryDirectory

from ordteach.text import LANGUAGES
from tests.browser.jupyter_page import (
    bring_into_view,
    chromium_page,
    open_notebook,
    run_all,
    running_lab,
)
from tools.notebooks import ROOT

for language in LANGUAGES:
    with (
        TemporaryDirectory() as scratch,
        running_lab(scratch, language) as lab,
        chromium_page({"width": 1366, "height": 690}) as page,
    ):
        open_notebook(page, lab, f"lessons/{language}/04-cumulative.ipynb")
        run_all(page)
        latent = bring_into_view(page.locator(".ordteach-explorer").nth(1))
        latent.get_by_role("button", name="x = 1").click()
        latent.get_by_text("0.457").first.wait_for()
        bring_into_view(latent)
        page.screenshot(path=ROOT / "docs/pictures" / f"screenshot-{language}.png")
