import os
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from browser.jupyter_page import WINDOW, chromium_page, find_chromium
from playwright.sync_api import expect

from ordteach.site import build_site

PHONE = {"width": 360, "height": 740}
pytestmark = pytest.mark.skipif(
    not (find_chromium() or os.environ.get("ORDTEACH_REQUIRE_BROWSER")),
    reason="no Chromium on PATH or in ORDTEACH_CHROMIUM",
)
TOO_WIDE = """() => {
    document.querySelectorAll("details").forEach(fold => fold.open = true);
    return document.documentElement.scrollWidth - document.documentElement.clientWidth;
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_site(tmp_path_factory.mktemp("host") / "some" / "path").parent


@pytest.fixture(scope="module")
def window():
    with chromium_page() as opened:
        yield opened


@pytest.fixture
def page(window):
    """Stands in for the fixture that starts JupyterLab."""
    window.set_viewport_size(PHONE)
    window.emulate_media(media="screen", color_scheme="light")
    return window


@pytest.fixture
def requests(page):
    """What was asked for, and what of that failed, other than by leaving the page."""
    asked, failed = [], []
    listeners = {
        "request": lambda request: asked.append(request.url),
        "requestfailed": lambda r: "ABORTED" in r.failure or failed.append(r.url),
        "response": lambda response: response.status < 400 or failed.append(response.url),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    yield asked, failed
    for event, listener in listeners.items():
        page.remove_listener(event, listener)


def visit(page, path):
    page.goto(path.as_uri())
    page.evaluate("document.fonts.ready")


def test_offline_on_a_phone_every_page_fits_and_asks_only_for_its_own_files(page, site, requests):
    # The problem sets hold the same exercises as the lessons, so one stands for all.
    paths = [site / "index.html", site / "exercises/en/02-multinomial.html"]
    for path in paths + sorted(site.glob("lessons/*/*.html")):
        visit(page, path)
        assert page.evaluate(TOO_WIDE) == 0, path
    asked, failed = requests
    assert [url for url in asked if not url.startswith(site.as_uri())] == failed == []


def test_a_reader_finds_the_way_under_a_sub_path_of_a_host(page, site, requests):
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        root = f"http://127.0.0.1:{server.server_port}/some/path/"
        try:
            page.goto(root)
            page.get_by_text("开始阅读中文版").click()
            page.locator("[rel=next]").click()
            page.get_by_role("link", name="English").click()
            expect(page.locator("h1")).to_contain_text("Lesson 1.")
            page.get_by_role("link", name="Contents").click()
            page.locator("#menu").get_by_role("link", name="Exercises").click()
            expect(page.locator("#menu")).to_be_hidden()
            expect(page.locator("h2#Exercises")).to_be_in_viewport()

            place = page.evaluate("scrollY")
            page.get_by_role("link", name="Contents").dispatch_event("click")
            page.get_by_role("link", name="Close").click()
            expect(page.locator("#menu")).to_be_hidden()
            assert page.evaluate("scrollY") == place
        finally:
            server.shutdown()
    asked, failed = requests
    assert f"{root}assets/math.woff" in asked
    assert [url for url in asked if not url.startswith(root)] == failed == []


def test_a_tap_enlarges_a_picture_inside_its_box(page, site):
    visit(page, site / "lessons/zh/00-start.html")
    picture = page.locator("figure svg").first
    assert picture.bounding_box()["width"] < PHONE["width"]
    picture.click()
    assert picture.bounding_box()["width"] == 900
    assert page.evaluate(TOO_WIDE) == 0


def test_formulas_need_no_font_of_the_system(page, site):
    visit(page, site / "lessons/zh/02-multinomial.html")
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    found = tools.send(
        "DOM.querySelectorAll", {"nodeId": root, "selector": ".equation :is(mi, mn)"}
    )
    fonts = [tools.send("CSS.getPlatformFontsForNode", {"nodeId": n}) for n in found["nodeIds"]]
    assert {font["isCustomFont"] for used in fonts for font in used["fonts"]} == {True}


def test_a_still_follows_the_dark_theme_and_prints_dark_on_white(page, site):
    def brightness(selector, paint):
        colour = page.locator(selector).first.evaluate(f"e => getComputedStyle(e).{paint}")
        return int(colour.removeprefix("rgb(").split(",")[0])

    page.set_viewport_size(WINDOW)
    page.emulate_media(color_scheme="dark")
    visit(page, site / "lessons/en/02-multinomial.html")
    ink = "figure text[fill=currentColor]"
    assert brightness("body", "backgroundColor") < 50 and brightness(ink, "color") > 200
    expect(page.locator("figure svg > rect").first).to_have_css("fill", "none")
    expect(page.locator("nav.course")).to_be_visible()

    page.emulate_media(media="print")
    assert brightness("body", "backgroundColor") == 255 and brightness(ink, "color") < 50
    expect(page.locator("nav.course")).to_be_hidden()
