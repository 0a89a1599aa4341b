import psutil
import pytest
from browser.explorer_page import run_cells, set_theme
from browser.jupyter_page import bring_into_view, drag, open_notebook, run_all, wait_until_idle
from playwright.sync_api import expect

import ordteach as ot

# Labels as the browser really sets them: those outside the frame, and pairs that collide.
LABEL_FAULTS = """svg => {
    const frame = svg.getBoundingClientRect();
    const labels = [...svg.querySelectorAll('text')].map(t => [t.textContent, t.getBoundingClientRect()]);
    const middle = box => (box.top + box.bottom) / 2;
    const collide = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
        && Math.abs(middle(a) - middle(b)) < 12;
    return labels.flatMap(([text, box], i) => [
        ...(box.left < frame.left - 1 || box.right > frame.right + 1 ? [text] : []),
        ...labels.slice(0, i).filter(([, other]) => collide(box, other)).map(([t]) => [t, text]),
    ]);
}"""
CUT_LABELS = """box => [...box.querySelectorAll('.widget-label, .widget-readout, button')]
    .filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent)"""
SETUP = """
import numpy as np, pandas as pd, ordteach as ot
ot.set_language("{}")
wide = pd.DataFrame(np.random.default_rng(0).normal(size=(300, 25))).add_prefix("x")
wide["y"] = wide.index % 3
"""


def test_the_launcher_opens_the_start_page_behind_a_token_on_loopback(lab, page):
    listening = [c for c in lab.process.net_connections() if c.status == psutil.CONN_LISTEN]
    assert {connection.laddr.ip for connection in listening} == {"127.0.0.1"}
    assert page.request.get(f"http://127.0.0.1:{lab.port}/api/contents").status == 403

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(lab.url())
    wait_until_idle(page)
    expect(page.locator(".jp-Notebook h1")).to_contain_text("多分类与有序 Logistic 回归")
    still = bring_into_view(page.locator(".jp-OutputArea img"))
    assert still.evaluate("image => image.naturalWidth") > 0
    assert {url.split("/")[2] for url in requests if url.startswith("http")} == {
        f"127.0.0.1:{lab.port}"
    }


def test_a_learner_drags_a_slider_and_answers_an_exercise(lab, page):
    open_notebook(page, lab, "lessons/zh/02-multinomial.ipynb")
    run_all(page)
    explorer = bring_into_view(page.locator(".ordteach-explorer").first)
    picture, (x, _, beta, *_) = explorer.locator("svg"), explorer.locator(".widget-slider").all()
    expect(picture).to_contain_text("投诉 0.200")
    drag(x, 1.05)
    expect(picture).to_contain_text("推荐 0.615")

    drag(beta, 0.9)
    expect(picture).not_to_contain_text("推荐 0.615")
    explorer.get_by_role("button", name="干预后").click()
    expect(beta.locator(".widget-readout")).to_have_text("0.69")
    page.wait_for_timeout(500)  # long enough for the browser to send its rounded value back
    expect(picture).to_contain_text("2.00 ÷ 3.25 =0.615")

    x.locator(".noUi-handle").focus()
    page.keyboard.press("ArrowLeft")
    expect(picture).to_contain_text("× 0.99")

    cells = page.locator(".jp-Cell").count()
    for control in (x.locator(".noUi-handle"), explorer.get_by_role("button", name="干预后")):
        control.press("x")  # JupyterLab's key for cutting the cell
        expect(page.locator(".jp-Cell")).to_have_count(cells)
    control.press("Shift+Enter")  # still runs the cell, which starts the explorer afresh
    expect(x.locator(".widget-readout")).to_have_text("0.00")

    form = bring_into_view(page.locator(".ordteach-exercise", has_text="让一个概率比加倍"))
    for answer, verdict in (("0.8，0.6，1", "✗"), ("１／３, 25%, 0.417", "✓")):
        form.locator("input").fill(answer)
        form.locator("input").press("Enter")
        expect(form.locator(".ordteach-feedback")).to_contain_text(verdict)

    options = page.locator(".ordteach-exercise [type=radio]")
    bring_into_view(options.first).focus()
    cells = page.locator(".jp-Cell").count()  # on JupyterLab 4.4 it changes with scrolling
    for key in ("x", "b", "ArrowDown"):
        page.keyboard.press(key)
    expect(options.nth(1)).to_be_checked()
    expect(page.locator(".jp-Cell")).to_have_count(cells)


def test_every_explorer_fits_a_small_window_with_its_labels_whole(lab, page, language):
    calls = {name: f"{name}()" for name in ot.explore.catalog()}
    calls["many predictors"] = "fitted(ot.fit('y ~ .', wide))"
    run_cells(page, lab, [SETUP.format(language), *(f"ot.explore.{c}" for c in calls.values())])

    explorers = page.locator(".ordteach-explorer")
    expect(explorers).to_have_count(len(calls))
    room, faults = page.locator(".jp-WindowedPanel-outer").bounding_box()["height"], {}
    for name, explorer in zip(calls, explorers.all(), strict=True):
        bring_into_view(explorer)
        found = explorer.locator("svg").evaluate(LABEL_FAULTS) + explorer.evaluate(CUT_LABELS)
        if (height := explorer.bounding_box()["height"]) > room - 20:
            found.append(f"{height} px high")
        if found:
            faults[name] = found
    assert faults == {}


@pytest.mark.parametrize(
    ("theme", "ink"), [("Light", "rgba(0, 0, 0, 0.87)"), ("Dark", "rgb(255, 255, 255)")]
)
def test_pictures_take_the_ink_of_the_theme(lab, page, theme, ink):
    set_theme(page, lab, theme)
    open_notebook(page, lab, "lessons/en/00-start.ipynb")
    run_all(page)
    label = page.locator(".ordteach-explorer svg text").first
    expect(label).to_have_css("fill", ink)
    set_theme(page, lab, "Light")
