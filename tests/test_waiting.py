import io
import re
import subprocess
import sys
import time

import pytest

from ordteach import waiting as module
from ordteach.text import Text, speaking
from ordteach.waiting import steps, waiting


class Terminal(io.StringIO):
    def isatty(self):
        return True

    def line(self):
        """What is on the screen after every carriage return has had its effect."""
        shown = ""
        for part in self.getvalue().split("\r"):
            shown = part + shown[len(part) :]
        return shown.strip()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.delenv("ORDTEACH_QUIET", raising=False)
    monkeypatch.delitem(sys.modules, "ipykernel.zmqshell", raising=False)
    monkeypatch.setattr(module, "PATIENCE", 0)
    monkeypatch.setattr(module, "TICK", 0.005)

    def writing_to(stream):
        monkeypatch.setattr(sys, "stderr", stream)
        return stream

    return writing_to


def until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never showed")


def test_a_blocked_call_shows_its_time_and_leaves_a_clean_line(impatient, capsys):
    screen = impatient(Terminal())
    with speaking("zh"), waiting(Text("拟合 {x}", "Fitting")):
        until(screen.line)
        assert re.fullmatch(r"拟合 \{x\}… 已用 00:\d\d", screen.line())
    assert screen.line() == "" and screen.getvalue().endswith("\r")
    assert capsys.readouterr().out == ""


def test_a_loop_counts_and_only_the_outermost_shows(impatient):
    screen = impatient(Terminal())
    for done in steps(range(3), "Folds"):
        with waiting("Inner"):
            until(lambda done=done: screen.line().startswith(f"Folds… {done}/3"))
    assert "Inner" not in screen.getvalue() and "left" in screen.getvalue()


def test_an_error_or_a_break_frees_the_line_for_the_next_work(impatient):
    screen = impatient(Terminal())
    with pytest.raises(ZeroDivisionError):
        [1 / item for item in steps([1, 0, 2], "First")]
    for _ in steps(iter("abc"), "Second"):
        break
    with waiting("Third"):
        until(lambda: screen.line().startswith("Third"))


def test_a_log_gets_one_line(impatient):
    log = impatient(io.StringIO())
    with waiting("Reading"):
        until(log.getvalue)
        time.sleep(0.05)
    assert re.fullmatch(r"Reading… 00:\d\d so far\n", log.getvalue())


def test_it_can_be_silenced(impatient, monkeypatch):
    screen = impatient(Terminal())
    monkeypatch.setenv("ORDTEACH_QUIET", "1")
    with waiting("Reading"):
        time.sleep(0.3)
    assert screen.getvalue() == ""


def test_an_empty_label_silences_the_work_inside_it(impatient):
    screen = impatient(Terminal())
    with waiting(""), waiting("Inner"):
        time.sleep(0.3)
    assert screen.getvalue() == ""


def test_quick_work_shows_nothing_and_leaves_tqdm_unloaded(monkeypatch):
    monkeypatch.delenv("ORDTEACH_QUIET", raising=False)
    code = (
        "import sys, time; from ordteach.waiting import steps\n"
        "print([time.sleep(0.1) or x for x in steps('abc', 'Quick')], 'tqdm' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("['a', 'b', 'c'] False\n", "")
