import json
import subprocess
import sys
import time
from base64 import b64decode
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

import ordteach as ot
from ordteach.lab.course import copy_course
from ordteach.practice import journal
from ordteach.practice.form import Form
from ordteach.practice.overview import Panel

RATIO, RIGHT, DOUBLED = "double-one-ratio", "1/3, 1/4, 5/12", "0.4, 0.3, 0.5"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A course folder, with the learner in a lesson."""
    (tmp_path / "lessons" / "en").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "lessons" / "en")
    monkeypatch.delenv("ORDTEACH_PROGRESS")
    return tmp_path


def stored(path):
    return [a["answer"] for a in json.loads(path.read_text(encoding="utf-8"))["attempts"]]


def learner(code):
    return subprocess.Popen([sys.executable, "-c", f"import ordteach as ot, os\n{code}"])


def test_answers_are_saved_as_they_are_checked(folder):
    q = ot.exercise(RATIO)
    for answer in (None, "", DOUBLED, DOUBLED, "不知道", [1 / 3, 0.25, 5 / 12]):
        q.check(answer)
    assert stored(folder / "progress.json") == [
        DOUBLED,
        "不知道",
        "0.333333333333, 0.25, 0.416666666667",
    ]
    assert "不知道" in (folder / "progress.json").read_text(encoding="utf-8")


def test_nothing_is_saved_outside_a_course(folder, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(elsewhere := tmp_path_factory.mktemp("elsewhere"))
    assert ot.exercise(RATIO).check(RIGHT).correct
    assert not list(elsewhere.iterdir())
    assert "not saved here" in str(Panel(ot.progress()).page.outputs)


def test_a_notebook_saves_and_links_after_changing_its_directory(folder, tmp_path_factory):
    copy_course(folder)
    code = f"""
import os
os.chdir({str(tmp_path_factory.mktemp("data"))!r})
import ordteach as ot
from ordteach.practice.links import lesson_link
ot.set_language("en")
ot.exercise({RATIO!r}).check({RIGHT!r})
print(lesson_link(2))
"""
    notebook = NotebookClient(new_notebook(cells=[new_code_cell(code)])).execute()
    assert stored(folder / "progress.json") == [RIGHT]
    assert 'href="02-multinomial.ipynb"' in notebook.cells[0].outputs[-1].text


def test_what_to_review(folder):
    ot.exercise(RATIO).check(DOUBLED)
    assert ot.progress().review == [RATIO]
    ot.exercise(RATIO).check(RIGHT)
    ot.exercise(RATIO).check(DOUBLED)
    assert ot.progress().review == [] and ot.progress().states[RATIO] == "solved"
    other = ot.exercise(RATIO, "again")
    other.solution()
    other.check(other.record.solver(other.case.values))
    assert ot.progress().states[RATIO] == "solved after reading the solution"


def test_the_panel_links_a_mistake_to_its_section_and_follows_other_notebooks(folder):
    copy_course(folder)
    panel = Panel(ot.progress())
    assert "<b>0</b> of" in str(panel.page.outputs) and "Lesson 4. Cumulative" in str(
        panel.page.outputs
    )
    q = ot.exercise(RATIO)
    q.check(DOUBLED)
    label, section = q.record.misconceptions()["doubled-the-probability"]
    for _ in range(300):
        download = b64decode(panel.download.value.split("base64,")[1].split('"')[0])
        if DOUBLED.encode() in download:
            break
        time.sleep(0.1)
    panel.box.close()
    assert download == (folder / "progress.json").read_bytes()
    cells = json.loads(Path("02-multinomial.ipynb").read_bytes())["cells"]
    cell = next(cell for cell in cells if f"## {section.en}\n" in cell["source"])
    html = panel.page.outputs[0]["data"]["text/html"]
    assert label in html and f'href="02-multinomial.ipynb#cell-id={cell["id"]}"' in html


def test_a_form_comes_back_with_its_answer(folder):
    ot.exercise(RATIO).check(RIGHT)
    ot.exercise("read-multinomial-slopes").check("a and c")
    ot.exercise("separate-binary-fits").check("b")
    form = Form(ot.exercise(RATIO))
    assert form.fields[0].value == RIGHT and "Correct" in form.feedback.value
    assert Form(ot.exercise(RATIO, "someone")).fields[0].value == ""
    boxes = Form(ot.exercise("read-multinomial-slopes")).fields
    assert [box.value for box in boxes] == [True, False, True, False, False]
    assert Form(ot.exercise("separate-binary-fits")).fields[0].value == "B"


@pytest.mark.parametrize(
    "content",
    [b"", b'{"format": 1, "attempts": [{"ti', b"\xff\x00\x01", b"[]", b'{"format": 2, "new": 1}']
    + [b'{"format": 1, "attempts": [3]}', b'{"format": 1, "attempts": {}}'],
)
def test_a_file_that_cannot_be_read_is_kept_and_reported(folder, content):
    (folder / "progress.json").write_bytes(content)
    result = ot.exercise(RATIO).check(RIGHT)
    assert result.correct and "“progress.json”" in result.feedback
    assert ("newer" in result.feedback) == (b"new" in content)
    assert (folder / "progress.json").read_bytes() == content
    assert stored(folder / "progress-2.json") == [RIGHT]
    panel = Panel(ot.progress())
    panel.box.close()
    assert "“progress.json”" in str(panel.page.outputs) and "<b>1</b> of" in str(panel.page.outputs)


def test_a_folder_that_cannot_be_written_is_reported(folder, monkeypatch):
    (folder / "file").touch()
    monkeypatch.setenv("ORDTEACH_PROGRESS", str(folder / "file" / "below"))
    result = ot.exercise(RATIO).check(RIGHT)
    assert result.correct and "Could not save" in result.feedback


def test_restoring_adds_to_what_is_there(folder):
    """progress-format1.json is as a user stored it. It never changes."""
    download = Path(__file__).parent / "progress-format1.json"
    ot.exercise("sign-convention").check("1.49")
    assert [ot.progress().restore(download) for _ in range(2)] == [3, 0]
    states = ot.progress().states
    assert states[RATIO] == states["sign-convention"] == "solved"
    assert ot.progress().review == ["separate-binary-fits"]
    with pytest.raises(ot.DataError, match="not a progress file"):
        ot.progress().restore(__file__)


def test_several_notebooks_at_once_lose_nothing(folder):
    code = "for i in range(25): ot.exercise('sign-convention').check(f'{os.getpid()}.{i}')"
    assert [process.wait() for process in [learner(code) for _ in range(4)]] == [0] * 4
    assert len(set(stored(folder / "progress.json"))) == 100


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_kernel_killed_while_saving_loses_no_earlier_answer(folder, step):
    from jupyter_client.manager import start_new_kernel

    manager, client = start_new_kernel()
    try:
        client.execute_interactive(
            f"import os, time, ordteach as ot\nq = ot.exercise({RATIO!r})\nq.check({DOUBLED!r})\n"
            f"os.{step} = lambda *_: (open('saving', 'w').close(), time.sleep(100))",
            timeout=60,
        )
        client.execute("q.check('1, 0, 0')")
        for _ in range(600):
            if Path("saving").exists():
                break
            time.sleep(0.05)
        assert list(folder.glob(".*.part"))
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert stored(folder / "progress.json") == [DOUBLED]
    assert "⚠" not in ot.exercise(RATIO).check(RIGHT).feedback
    assert stored(folder / "progress.json") == [DOUBLED, RIGHT]


@given(st.lists(st.text(st.characters(exclude_categories=["Cs"]))))
def test_any_text_survives_the_file(answers):
    attempts = [
        {"time": "", "exercise": "", "outcome": "", "answer": a + "\udc80"} for a in answers
    ]
    assert journal.from_bytes(journal.to_bytes(attempts), "") == attempts
