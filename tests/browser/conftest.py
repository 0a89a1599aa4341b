import os
import signal

import pytest
from browser.jupyter_page import chromium_page, find_chromium, running_lab

# A shell's background job ignores Ctrl-C, and so would the servers that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    if not find_chromium():
        reason = "no Chromium on PATH or in ORDTEACH_CHROMIUM"
        (pytest.fail if os.environ.get("ORDTEACH_REQUIRE_BROWSER") else pytest.skip)(reason)
    with running_lab(tmp_path_factory.mktemp("lab"), "zh") as running:
        yield running


@pytest.fixture
def page(lab):
    with chromium_page() as opened:
        yield opened
