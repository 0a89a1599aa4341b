"""What really arrives from a class, and what marking makes of it."""

import io
import json
import os
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from homework import answer_cell, read_notebook, save, sheets, type_in
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

import ordteach as ot
from ordteach.classroom import gathering
from ordteach.classroom.answering import RECEIPT, fingerprint
from ordteach.classroom.assigning import assign
from ordteach.classroom.marking import mark
from ordteach.classroom.roster import Student
from ordteach.classroom.submission import read_submission
from ordteach.practice import Number, Wrong, bank
from ordteach.text import Text

STUDENTS = [
    Student("0001", "Ann Lee", "A"),
    Student("0002", "王芳", "A"),
    Student("0003", "Al", "B"),
]
SAME = Text("{{题}}", "{{words}}")
QUARTER = Number(
    id="quarter",
    lesson=1,
    title=Text("四分之一", "A quarter"),
    prompt=SAME,
    hints=[SAME],
    solution=SAME,
    solver=lambda v: 0.25,
    wrong=[Wrong("upside-down", lambda v: 4, SAME)],
)


class Course:
    """A homework of one fixed number and one function."""

    def __init__(self, folder):
        self.key, self.inbox = folder / "homework", folder / "inbox"
        assign(STUDENTS, [QUARTER, bank.find("write-multinomial-probabilities")], self.key)
        self.paths = sorted((self.key / "for-students").iterdir())

    def hand_in(self, student, argument, name=None):
        notebook = read_notebook(self.paths[student])
        type_in(notebook, 1, argument)
        save(notebook, self.inbox / (name or self.paths[student].name))
        return notebook

    def mark(self, handed_in=None):
        mark(handed_in or self.inbox, self.key)
        book = sheets(self.key / "marks" / "gradebook.xlsx")
        self.points = [row[4] for row in book["Marks"][1:]]
        self.problems = [tuple(row[:3]) for row in book["To look at"][1:] if row[0] != "Missing"]
        return book


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


@pytest.mark.parametrize(
    "argument", ['"0.25"', "1/4", "'25%'", "“０．２５”", '"1/4")  # (easy', "\n  0.25\n", "[0.25]"]
)
def test_a_typed_answer_counts_though_its_cell_never_ran(course, argument):
    course.hand_in(0, argument)
    course.mark()
    assert (course.points, course.problems) == ([1, None, None], [])


def test_no_student_code_runs(course, tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')"
    notebook = course.hand_in(0, trap)
    cell = answer_cell(notebook, 2)
    cell.source = cell.source.replace("return ...", f"return {trap}")
    save(notebook, course.inbox / course.paths[0].name)
    course.mark()
    assert not (tmp_path / "ran").exists()
    assert course.points[0] == 0
    assert [problem[0] for problem in course.problems] == ["Question 1", "Question 2"]


def test_an_edit_after_the_last_run_is_what_counts(course):
    notebook = course.hand_in(0, "0.25")
    receipt = {"question": 1, "cell": "an earlier text", "answer": "4", "correct": True}
    output = {"output_type": "display_data", "metadata": {}}
    answer_cell(notebook, 1).outputs = [
        output | {"data": {"application/vnd.ordteach.answer+json": receipt}}
    ]
    save(notebook, course.inbox / course.paths[0].name)
    assert course.mark()["Answers"][1][3] == "0.25"


def ran(source, *answers, then=""):
    """A cell that recorded these answers to question 1, and then had something added."""
    receipts = [{"question": 1, "cell": fingerprint(source), "answer": a} for a in answers]
    outputs = [new_output("display_data", {RECEIPT: receipt}) for receipt in receipts]
    return new_code_cell(source + then, outputs=outputs)


RIGHT, BLANK = 'homework.answer(1, "0.25")', 'homework.answer(1, "")'
CARELESS = {
    "above the blank": ([ran(f"{RIGHT}\n{BLANK}", "0.25", "")], 1, None),
    "above the blank, not run": ([ran(f"{RIGHT}\n{BLANK}")], 1, None),
    "over several lines": ([ran('homework.answer(\n    1,\n    "0.25",\n)')], 1, None),
    "turned into text": ([new_markdown_cell(RIGHT)], 1, None),
    "set aside as text": (
        [ran(RIGHT), new_markdown_cell("homework.answer(1, 4)")],
        1,
        "`0.25` was",
    ),
    "in prose": ([ran(BLANK, ""), new_markdown_cell("I get 0.25")], 0, "I get 0.25"),
    "in a comment": ([ran(f"{BLANK}  # 0.25", "")], 0, "# 0.25"),
    "without its number": ([ran('homework.answer("0.25")')], 0, "0.25"),
    "with words": ([ran('homework.answer(1, "about 0.25")', "about 0.25")], 0, "about 0.25"),
    "then a doodle": ([ran(RIGHT, "0.25"), ran('homework.answer(1, "?")', "?")], 1, "`0.25` was"),
    "variable": ([ran("x4 = 0.25"), ran("homework.answer(1, x4)")], 0, "not run"),
    "variable, edited": (
        [ran("x4 = 0.25\nhomework.answer(1, x4)", "0.25", then=" #")],
        1,
        "edited",
    ),
}


@pytest.mark.parametrize("case", CARELESS)
def test_a_careless_answer_is_marked_or_shown_to_the_teacher(course, case):
    cells, points, notice = CARELESS[case]
    notebook = read_notebook(course.paths[0])
    notebook.cells[4:5] = cells
    save(notebook, course.inbox / "work.ipynb")
    details = [row[3] for row in course.mark()["To look at"][1:] if row[0] != "Missing"]
    assert course.points[0] == points
    assert [notice in detail for detail in details] == [True] * bool(notice)


def test_a_call_with_the_wrong_number_does_not_spoil_the_right_one(course):
    notebook = course.hand_in(0, "0.25")
    answer_cell(notebook, 2).source = "homework.answer(1, 7)"
    save(notebook, course.inbox / course.paths[0].name)
    course.mark()
    assert course.points[0] == 1
    assert [problem[0] for problem in course.problems] == ["Question 1", "Question 2"]


def test_marking_the_homeworks_own_folder_gives_no_zero_to_the_missing(course):
    course.inbox = course.key / "handed-in"
    course.hand_in(0, "0.25")
    course.hand_in(1, '""')
    mark(course.key, course.key, course.key / "marks-2")
    course.mark(course.key)
    assert course.points == [1, 0, None]
    assert course.problems == [("Blank", "0002 王芳", "handed-in/0002-王芳.ipynb")]


def test_bad_files_are_listed_and_the_rest_is_marked(course, tmp_path):
    whole = json.dumps(course.hand_in(0, "0.25"))
    (course.inbox / "cut.ipynb").write_text(whole[:500])
    (course.inbox / "empty.ipynb").touch()
    (course.inbox / "essay.docx").write_bytes(b"PK")
    (course.inbox / "broken.zip").write_bytes(b"PK\x03\x04")
    (course.inbox / "lesson.ipynb").write_text('{"cells": []}')
    assign(STUDENTS, [QUARTER], tmp_path / "other")
    shutil.copy(next((tmp_path / "other" / "for-students").iterdir()), course.inbox / "old.ipynb")
    course.hand_in(0, "4", ".ipynb_checkpoints/0001-checkpoint.ipynb")
    book = course.mark()
    assert course.points == [1, None, None]
    assert [(kind, file) for kind, _, file in course.problems] == [
        ("Damaged", "cut.ipynb"),
        ("Damaged", "empty.ipynb"),
        ("Foreign", "lesson.ipynb"),
        ("Foreign", "old.ipynb"),
        ("Not read", "broken.zip"),
        ("Not read", "essay.docx"),
    ]
    assert [row[1] for row in book["To look at"] if row[0] == "Missing"] == ["0002 王芳", "0003 Al"]


def test_of_several_files_the_owners_latest_answers_are_marked(course):
    for seconds, (argument, name) in enumerate(
        [("4", "first.ipynb"), ("0.25", "final.ipynb"), ('""', "blank.ipynb"), ("4", "王芳.ipynb")]
    ):
        course.hand_in(0, argument, name)
        os.utime(course.inbox / name, (1e9 + 60 * seconds,) * 2)
    course.mark()
    assert course.points == [1, None, None]
    assert sorted(course.problems) == [
        ("Duplicate", "0001 Ann Lee", "blank.ipynb"),
        ("Duplicate", "0001 Ann Lee", "first.ipynb"),
        ("Duplicate", "0001 Ann Lee", "王芳.ipynb"),
        ("Wrong name", "0001 Ann Lee", "王芳.ipynb"),
    ]


def test_a_windows_zip_of_zips(course, tmp_path):
    inner = io.BytesIO()
    with zipfile.ZipFile(inner, "w") as archive:
        archive.writestr("homework.IPYNB.txt", "\ufeff" + json.dumps(course.hand_in(1, "0.25")))
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("../@@@@@@@@.zip", inner.getvalue())
        archive.writestr("__MACOSX/._homework.ipynb", b"\0")
    content = (tmp_path / "all.zip").read_bytes().replace(b"@" * 8, "王芳作业".encode("gbk"))
    (tmp_path / "all.zip").write_bytes(content)
    book = course.mark(tmp_path / "all.zip")
    assert (course.points, course.problems) == ([None, 1, None], [])
    assert book["Answers"][1][-1] == "../王芳作业.zip/homework.IPYNB.txt"


def test_a_file_past_the_limit_is_listed(course, monkeypatch):
    monkeypatch.setattr(gathering, "MOST_MEGABYTES", 1)
    course.hand_in(0, "0.25")
    with zipfile.ZipFile(course.inbox / "big.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("big.ipynb", b" " * (2 << 20))
    assert "Over the limit of 1 MB" in course.mark()["To look at"][1][3]


def test_a_students_text_stays_text(course):
    course.hand_in(0, "'=HYPERLINK(\"<b>x</b>\")\x07'")
    assert course.mark()["Answers"][1][3] == '=HYPERLINK("<b>x</b>")\ufffd'
    page = (course.key / "marks" / "feedback" / "0001-Ann-Lee.html").read_text(encoding="utf-8")
    assert "<b>x" not in page and "&lt;b&gt;x" in page


def test_the_picture_counts_a_student_once_for_a_mistake_made_twice(tmp_path):
    assign(STUDENTS, [QUARTER, replace(QUARTER, id="again")], tmp_path)
    paths = sorted((tmp_path / "for-students").iterdir())
    for path, answers in zip(paths, [(4, 4), (0.25, 4), (7, 0.25)], strict=True):
        notebook = read_notebook(path)
        for number, answer in enumerate(answers, 1):
            type_in(notebook, number, answer)
        save(notebook, path)
    mark(tmp_path / "for-students", tmp_path)
    picture = (tmp_path / "marks" / "misconceptions.svg").read_text(encoding="utf-8")
    for words in (">Questions 1, 2<", ">2 (67%)<", "Wrong answers: 4. With a known cause: 3"):
        assert words in picture


def test_marking_again_keeps_the_first_gradebook(course):
    course.hand_in(0, "0.25")
    course.mark()
    (course.key / "marks" / "gradebook.xlsx").write_text("the teacher's edits")
    assert "marks-2" in mark(course.inbox, course.key)
    with pytest.raises(ot.DataError, match="exists already"):
        mark(course.inbox, course.key, course.key / "marks")
    assert (course.key / "marks" / "gradebook.xlsx").read_text() == "the teacher's edits"


def test_a_question_that_cannot_be_marked_is_named_and_left_out(course):
    course.hand_in(0, "0.25")
    path = course.key / "for-teacher" / "assignment.json"
    path.write_text(path.read_text("utf-8").replace('"function"', '"essay"'), "utf-8")
    book = course.mark()
    assert "Question 2 (write-multinomial-probabilities)" in book["To look at"][1][3]
    assert book["Marks"][0][4] == "Points (of 1)" and book["Marks"][1][3] == 100


@pytest.mark.parametrize(
    ("content", "message"), [('{"format": 2}', "newer"), ("{", "damaged"), ("[]", "damaged")]
)
def test_a_key_that_cannot_be_read(course, content, message):
    (course.key / "for-teacher" / "assignment.json").write_text(content)
    with pytest.raises(ot.DataError, match=message):
        course.mark()


def test_nothing_to_mark_writes_nothing(course, tmp_path):
    with pytest.raises(ot.DataError, match="There is no"):
        course.mark()
    course.inbox.mkdir()
    with pytest.raises(ot.DataError, match="holds no work"):
        course.mark()
    assert not (course.key / "marks").exists()


def test_format_1_is_marked_without_the_bank(tmp_path, monkeypatch):
    """The files in format1 are as users stored them. They never change."""
    stored = Path(__file__).parent / "format1"
    monkeypatch.setattr(bank, "import_module", None)
    mark(stored / "handed-in.zip", stored / "assignment.json", tmp_path)
    assert [row[6:] for row in sheets(tmp_path / "gradebook.xlsx")["成绩"][1:4]] == [
        [1, 1, 1, 1],
        [0, 0, 0, 0],
        [0, 0.5, 0, 0],
    ]


KEYS = st.sampled_from(
    ["cells", "cell_type", "source", "outputs", "data", "question", "cell", "answer", "metadata"]
)
JSON = st.recursive(
    st.none() | st.floats() | st.sampled_from(["code", "homework.answer(1, 2)"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner),
)


@given(JSON, JSON)
def test_any_json_is_read_or_called_damaged(source, receipt):
    output = {"data": {"application/vnd.ordteach.answer+json": receipt}}
    cell = {"cell_type": "code", "source": source, "outputs": [output]}
    for content in (source, {"cells": [cell]}):
        try:
            assert read_submission(json.dumps(content).encode()) is None
        except ValueError as error:
            assert str(error) == "not a notebook"
