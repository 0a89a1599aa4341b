import os
import re
import signal
import time

import nbformat
import psutil
import pytest
from browser.jupyter_page import chromium_page, drag, find_chromium, open_slides, running_projector
from playwright.sync_api import expect

from ordteach.lab.course import COURSE

LESSON = COURSE / "lessons" / "zh" / "04-cumulative.ipynb"
SCREENS = [(1920, 1080), (1366, 768), (1024, 768)]
EVERY_STEP = """() => slides.flatMap((slide, i) => [0, ...stepsOf(slide)].map((_, step) => {
    go(i, step);
    const words = slide.querySelector(".words");
    const cut = words.scrollHeight > words.clientHeight + 1 || words.scrollWidth > words.clientWidth + 1;
    return {cut, size: parseFloat(getComputedStyle(words).fontSize), text: slide.innerText};
}))"""


@pytest.fixture(scope="module")
def projector(tmp_path_factory):
    """Lesson 4 as a teacher edited it, with a slip in the last explorer."""
    if not find_chromium():
        reason = "no Chromium on PATH or in ORDTEACH_CHROMIUM"
        (pytest.fail if os.environ.get("ORDTEACH_REQUIRE_BROWSER") else pytest.skip)(reason)
    folder = tmp_path_factory.mktemp("我的 课")
    notebook = nbformat.read(LESSON, 4)
    for cell in notebook.cells:
        cell.source = cell.source.replace("explore.signs()", "explore.sings()")
    nbformat.write(notebook, folder / "mine.ipynb")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ORDTEACH_PROGRESS", str(folder))
        with running_projector(tmp_path_factory.mktemp("p"), folder / "mine.ipynb", "en") as up:
            yield up
    assert [path.name for path in folder.iterdir()] == ["mine.ipynb"]


@pytest.fixture(scope="module")
def page(projector):
    with chromium_page() as page:
        page.addresses = []
        page.on("request", lambda request: page.addresses.append(request.url))
        page.on("websocket", lambda socket: page.addresses.append(socket.url))
        # A request that the page's own policy refuses would otherwise go unseen.
        page.expose_function("refused", lambda address: page.addresses.append(address))
        page.add_init_script(
            "addEventListener('securitypolicyviolation', e => refused(e.blockedURI))"
        )
        open_slides(page, projector)
        yield page


def jump(page, heading):
    page.get_by_role("button", name="目录").click()
    page.locator(f"#contents button{heading}").first.click()
    return page.locator(".slide.current")


def kernels(projector):
    children = projector.process.children(recursive=True)
    return [child for child in children if child.status() != psutil.STATUS_ZOMBIE]


def test_a_clicker_moves_one_screen_at_a_time(page):
    position = page.locator("#position")
    expect(page.locator(".slide:visible")).to_contain_text(["第 4 课"])
    for key, number in [("PageDown", 2), ("ArrowRight", 3), ("PageUp", 2), ("ArrowLeft", 1)]:
        page.keyboard.press(key)
        assert position.inner_text().startswith(f"{number} / ")
    page.get_by_role("button", name="下一步").click()
    assert page.locator(".slide:visible").count() == 1
    assert page.locator(".slide:visible mjx-container").count() > 0
    assert "token" not in page.url


def test_an_explanation_waits_and_a_slider_keeps_the_arrows_but_not_the_clicker(page):
    slide = jump(page, ".live")
    question, answer = slide.locator(".asked").first, slide.locator(".answer").first
    while not question.is_visible():
        page.keyboard.press("PageDown")
    slider = slide.locator(".widget-slider").first
    drag(slider, 0.5)
    page.keyboard.press("ArrowRight")
    expect(slider.locator(".widget-readout")).not_to_have_text("0.00")
    moved = slider.locator(".widget-readout").inner_text()
    expect(answer).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(answer).to_be_visible()
    expect(question).to_be_visible()
    assert slider.locator(".widget-readout").inner_text() == moved


def test_a_class_question_keeps_its_answer_until_asked(page):
    slide = jump(page, ":has-text('练习')")
    expect(slide.locator(".answer")).to_be_hidden()
    page.get_by_role("button", name="揭晓答案").click()
    expect(slide.locator(".answer")).to_be_visible()


@pytest.mark.parametrize(("width", "height"), SCREENS)
def test_everything_fits_in_large_type_and_a_scaled_slider_drags_true(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    for step in page.evaluate(EVERY_STEP):
        assert not step["cut"] and step["size"] >= height / 42, step
        assert not any(code in step["text"] for code in ("ot.explore", "Error", "$", "In [")), step
    slide = jump(page, ".live")
    stage, box = (slide.locator(part).bounding_box() for part in (".stage", ".ordteach-explorer"))
    for start, size in (("x", "width"), ("y", "height")):
        assert stage[start] - 1 <= box[start] <= stage[start] + stage[size] - box[size] + 1
    assert max(box[size] / stage[size] for size in ("width", "height")) > 0.95
    # x runs from −4 to 4, and a pixel is about one step of 0.05.
    slider = slide.locator(".widget-slider").first
    for share, x in ((0.25, r"−(1\.95|2\.00|2\.05)"), (0.75, r"(1\.95|2\.00|2\.05)")):
        drag(slider, share)
        expect(slide.locator(".stage svg")).to_contain_text(re.compile(f"x = {x}"))


def test_a_broken_explorer_says_so(page):
    expect(page.locator(".failed")).to_contain_text(["没能启动"])


def test_it_stays_on_this_computer_behind_a_token(page, projector):
    hosts = {url.split("/")[2] for url in page.addresses if not url.startswith(("data:", "blob:"))}
    assert hosts == {f"127.0.0.1:{projector.port}"}
    listening = [c.laddr for c in projector.process.net_connections() if c.status == "LISTEN"]
    assert listening == [("127.0.0.1", projector.port)]
    stranger = page.context.browser.new_context().request
    assert stranger.get(f"http://127.0.0.1:{projector.port}/", max_redirects=0).status == 302
    (kernel,) = kernels(projector)
    assert kernel.environ()["ORDTEACH_PROGRESS"] == ""


def test_reloading_keeps_the_place_and_no_kernel_outlives_its_page_or_the_command(page, projector):
    place = page.locator("#position").inner_text()
    page.reload(timeout=90_000)
    expect(page.locator(".ordteach-explorer")).to_have_count(2)
    assert page.locator("#position").inner_text() == place
    for _ in range(100):
        if len(kernels(projector)) == 1:
            break
        time.sleep(0.1)
    (kernel,) = kernels(projector)
    projector.process.send_signal(signal.SIGINT)
    assert projector.process.wait(30) == 0
    assert not kernel.is_running()
    assert "Traceback" not in (projector.folder.parent / "lab.log").read_text(encoding="utf-8")
