"""A real JupyterLab, started by the `ordteach` command and driven in Chromium."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from playwright.sync_api import expect, sync_playwright

WINDOW = {"width": 1366, "height": 768}
expect.set_options(timeout=30_000)


def find_chromium():
    names = (os.environ.get("ORDTEACH_CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    return next((path for name in names if name and (path := shutil.which(name))), None)


@dataclass
class Lab:
    folder: Path
    port: int
    token: str
    process: psutil.Popen

    def url(self, path=""):
        return f"http://127.0.0.1:{self.port}/{path}{'&' if '?' in path else '?'}token={self.token}"


@contextmanager
def running_lab(scratch, language="en", command=None, ready="api/status"):
    """`command` replaces `ordteach open`; it is given --port and --no-browser, and serves `ready`."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    folder, token = Path(scratch, "course"), secrets.token_hex(16)
    Path(scratch).mkdir(parents=True, exist_ok=True)
    private = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    environment = {**os.environ, **{name: str(Path(scratch, name)) for name in private}}
    command = command or [sys.executable, "-m", "ordteach", folder, "--lang", language]
    with Path(scratch, "lab.log").open("wb") as log:
        process = psutil.Popen(
            [*command, "--no-browser", f"--port={port}"],
            env={**environment, "JUPYTER_TOKEN": token},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    lab = Lab(folder, port, token, process)
    try:
        _wait_for(lab, Path(scratch, "lab.log"), ready)
        yield lab
    finally:
        with suppress(psutil.NoSuchProcess):
            for child in [*process.children(recursive=True), process]:
                child.kill()
        process.wait()


def _wait_for(lab, log, ready):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(600):
        with suppress(OSError), direct.open(lab.url(ready), timeout=5):
            return
        if lab.process.poll() is not None:
            break
        time.sleep(0.1)
    raise RuntimeError("JupyterLab did not start:\n" + log.read_text(encoding="utf-8"))


@contextmanager
def chromium_page(window=WINDOW):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        yield browser.new_page(viewport=window)
        browser.close()


def running_projector(scratch, lesson, language):
    command = [sys.executable, "-m", "ordteach", "present", str(lesson), "--lang", language]
    return running_lab(scratch, command=command, ready="voila/static/voila.js")


def open_slides(page, projector):
    page.goto(projector.url(), timeout=90_000)
    expect(page.locator(".stage:not(:has(.widget-button, .failed))")).to_have_count(0)


def open_notebook(page, lab, path):
    page.goto(lab.url(f"lab/workspaces/{secrets.token_hex(4)}/tree/{path}"))
    wait_until_idle(page)


def wait_until_idle(page):
    page.locator("#jp-main-statusbar").get_by_text(re.compile(r"\| (Idle|空闲)")).wait_for(
        timeout=90_000
    )


def run_all(page):
    page.locator("#jp-MainMenu .lm-MenuBar-item").nth(3).click()
    page.locator(".lm-Menu-item[data-command='runmenu:run-all']").click()
    page.locator(".jp-OutputArea .jupyter-widgets").first.wait_for(state="attached", timeout=90_000)
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0, timeout=120_000)
    wait_until_idle(page)


# JupyterLab 4.4 hides the cells outside the window, and a hidden one cannot be scrolled to.
SCROLL_UNTIL_SHOWN = """async element => {
    const pane = element.closest(".jp-WindowedPanel-outer");
    for (let y = 0; pane && y < pane.scrollHeight && !element.checkVisibility(); y += 400) {
        pane.scrollTop = y;
        await new Promise(done => setTimeout(done, 100));
    }
}"""


def bring_into_view(locator):
    locator.wait_for(state="attached")
    locator.evaluate(SCROLL_UNTIL_SHOWN)
    # JupyterLab lays cells out as they come near the window, which moves the ones after them.
    for _ in range(3):
        locator.evaluate("element => element.scrollIntoView({block: 'center'})")
        locator.page.wait_for_timeout(150)
    return locator


def drag(slider, share, steps=10):
    """Drag a slider's handle to a share of its track."""
    page, track = slider.page, slider.locator(".noUi-base").bounding_box()
    slider.locator(".noUi-handle").hover()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] * share, track["y"] + 2, steps=steps)
    page.mouse.up()
