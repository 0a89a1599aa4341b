"""Photograph explorers in real JupyterLab, side by side, to look them over.

python -m tools.gallery FOLDER [NAME ...]   writes FOLDER/LANGUAGE-THEME-SHEET.png: every explorer
at its start, or those named at their start and at each preset.
"""

import sys
from io import BytesIO
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

import ordteach as ot
from tests.browser.explorer_page import run_cells, set_theme
from tests.browser.jupyter_page import bring_into_view, chromium_page, running_lab

COLUMNS, ROWS = 2, 3


def photographs(page, with_presets):
    for explorer in page.locator(".ordteach-explorer").all():
        yield Image.open(BytesIO(bring_into_view(explorer).screenshot()))
        for preset in explorer.locator(".ordteach-presets button").all() * with_presets:
            preset.click()
            page.wait_for_timeout(800)
            yield Image.open(BytesIO(explorer.screenshot()))


def sheet(pictures):
    width, height = (max(picture.size[axis] for picture in pictures) + 8 for axis in (0, 1))
    whole = Image.new("RGB", (COLUMNS * width, ROWS * height), "grey")
    for i, picture in enumerate(pictures):
        whole.paste(picture, (i % COLUMNS * width, i // COLUMNS * height))
    return whole


def main(folder, *names):
    calls = [f"ot.explore.{name}()" for name in names or ot.explore.catalog()]
    Path(folder).mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch, running_lab(scratch) as lab, chromium_page() as page:
        for language, theme in product(("zh", "en"), ("Light", "Dark")):
            set_theme(page, lab, theme)
            run_cells(page, lab, [f"import ordteach as ot\not.set_language('{language}')", *calls])
            pictures = list(photographs(page, with_presets=bool(names)))
            for number, first in enumerate(range(0, len(pictures), COLUMNS * ROWS), 1):
                path = Path(folder, f"{language}-{theme.lower()}-{number}.png")
                sheet(pictures[first : first + COLUMNS * ROWS]).save(path)
                print(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
