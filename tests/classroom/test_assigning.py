import json
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from homework import question_text, read_notebook, sheets

import ordteach as ot
from ordteach import cli
from ordteach.classroom.assigning import assign
from ordteach.classroom.choosing import choose
from ordteach.classroom.frozen import freeze, thaw, without_key
from ordteach.classroom.roster import Student
from ordteach.practice import Choice, Exercise, Function, Outcome, bank
from ordteach.practice.markup import plain
from tools.notebooks import ROOT

ANN, BO = Student("0017", "Ann", ""), Student("0018", "Bo", "")


def answers_to_try(q):
    record = q.record
    if isinstance(record, Choice):
        return [*q.options, "A B", "Z", [x for x, o in record.lettered(q.case).items() if o.right]]
    solvers = [record.solver, *(wrong.solver for wrong in record.wrong)]
    if isinstance(record, Function):
        return solvers
    values = [np.array(solver(q.case.values), float) for solver in solvers]
    return [*values, values[0] * 100, values[0] + 7, "many", "1 2 3 4 5 6 7"]


@pytest.mark.parametrize("record", [*bank.records()], ids=lambda record: record.id)
def test_a_frozen_exercise_judges_as_the_live_one(record):
    q = Exercise(replace(record, why=None), "0017")
    frozen = json.loads(json.dumps(freeze(record, q.variant)))
    order = [o.name for o in record.lettered(q.case).values()] if q.options else []
    thawed, blank = thaw(frozen["form"], frozen["key"], order), without_key(frozen["form"])
    for answer in answers_to_try(q):
        live = q.judge(answer)
        assert thawed.judge(answer) == live
        unreadable = blank.judge(answer).outcome is Outcome.UNREADABLE
        assert unreadable == (live.outcome is Outcome.UNREADABLE)


def test_a_notebook_has_the_students_numbers_and_no_solution(tmp_path, language):
    records = choose(["2", "4"])
    assign([ANN, BO], records, tmp_path)
    path = tmp_path / "for-students" / "0017-Ann.ipynb"
    notebook, raw = read_notebook(path), path.read_text(encoding="utf-8")
    assert "Bo" not in raw and "ot.exercise" not in raw
    for number, record in enumerate(records, 1):
        q, text = ot.exercise(record.id, "0017"), question_text(notebook, number)
        for line in [q.case.fill(record.prompt).split("\n")[0], *q.options.values()]:
            assert plain(line).replace("−", "-") in text
        assert plain(q.solution()).split("\n")[-1].replace("−", "-") not in text
        assert not any(mistake.name in raw for mistake in record.mistakes())


def test_a_longer_roster_leaves_the_earlier_notebooks_as_they_were(tmp_path):
    assign([ANN], choose(["2"]), tmp_path / "a")
    assign([BO, ANN], choose(["2"]), tmp_path / "b")
    first, second = (tmp_path / name / "for-students" / "0017-Ann.ipynb" for name in "ab")
    assert first.read_bytes() == second.read_bytes()


def test_names_stay_text(tmp_path):
    names = ["../<b>x</b>$y$", "=1+1", "con", "Li Na", "LI-NA", "·"]
    assign([Student("", name, "") for name in names], choose(["1"]), tmp_path / "out", "<i>")
    paths = list((tmp_path / "out" / "for-students").iterdir())
    assert {p.stem for p in paths} == {"b-x-b-y", "1-1", "con_", "Li-Na", "LI-NA_", "student"}
    head = read_notebook(tmp_path / "out" / "for-students" / "b-x-b-y.ipynb").cells[0].source
    assert "<b>x" not in head and "$" not in head and "<i>" not in head
    key = sheets(tmp_path / "out" / "for-teacher" / "answer-key.xlsx")["Answers"]
    assert [row[1] for row in key[1:]] == names


def test_an_existing_folder_is_left_alone(tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    with pytest.raises(ot.DataError, match="--out"):
        assign([ANN], choose(["1"]), tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]


def test_choosing():
    def ids(*choice):
        return [record.id for record in choose(*choice)]

    assert ids(["02，4-5"]) == [id for n in (2, 4, 5) for id in ot.exercise_ids(n)]
    assert ids(["2"], [], ["double-one-ratio"]) == ot.exercise_ids(2)
    assert ids(["4"], [], ["double-one-ratio"]) == ["double-one-ratio", *ot.exercise_ids(4)]
    assert {record.level for record in choose(["1-15"], ["1", "3"])} == {1, 3}
    assert ids([], [], ["Sign-Convention,two-thresholds"]) == ["sign-convention", "two-thresholds"]


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ((), "--lessons"),
        ((["16"],), "no exercises"),
        ((["two"],), "such as 2"),
        ((["2"], ["4"]), "1, 2 and 3"),
        (([], [], ["double-one-rato"]), "Did you mean double-one-ratio"),
        (([], [], ["absent.py"]), "Cannot run"),
    ],
)
def test_a_bad_choice_names_the_way_out(choice, message):
    with pytest.raises(ot.DataError, match=message):
        choose(*choice)


def test_a_teachers_own_exercise(tmp_path, monkeypatch, language):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class.csv").write_text("Student ID,Name\n0017,Ann\n")
    own = ROOT / "docs" / "examples" / "my_exercise.py"
    assert cli.main(["assign", "class.csv", "--exercises", str(own)]) == 0
    text = question_text(read_notebook(tmp_path / "homework/for-students/0017-Ann.ipynb"), 1)
    p, ratio = (
        float(word.strip(".,"))
        for word in text.replace("。", " ").replace("，", " ").split()
        if "." in word[:-1] and word[0].isdigit()
    )
    odds = ratio * p / (1 - p)
    key = next(iter(sheets(tmp_path / "homework/for-teacher/answer-key.xlsx").values()))
    assert key[1][3] == f"{odds / (1 + odds):.3f}"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("v.odds / (1 + v.odds)", "v.ods", "needs mending: AttributeError"),
        ("variants=combinations", "variants=[], why=combinations", "needs mending"),
        ("v.odds / (1 + v.odds)", "[v.odds, 1]", "would not score"),
        ("lesson=4", "lesson='4'", "whole number"),
        ("level=1", "level=4", "1, 2 or 3"),
    ],
)
def test_a_mistake_in_ones_own_exercise_is_named(tmp_path, old, new, message):
    source = (ROOT / "docs" / "examples" / "my_exercise.py").read_text(encoding="utf-8")
    (own := tmp_path / "own.py").write_text(source.replace(old, new), encoding="utf-8")
    with pytest.raises(ot.DataError, match=message):
        assign([ANN], choose(["2"], [], [str(own)]), tmp_path / "out")


def test_the_listing_shows_every_exercise(capsys, language):
    assert cli.main(["exercises"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line.split()[0] for line in lines if line.startswith(" ")] == ot.exercise_ids()


def test_the_notebook_says_recorded_and_never_right_or_wrong(capsys):
    form = freeze(bank.find("double-one-ratio"), 0)["form"]
    homework = ot.Homework(json.dumps({"format": 1, "language": "en", "forms": [form, form]}))
    homework.answer(1, "1/3, 1/4, 5/12")
    homework.answer(1, 0, 0, 0)
    homework.answer(2, "0.3")
    assert capsys.readouterr().out.splitlines()[:3] == [
        "Recorded for question 1: `1/3, 1/4, 5/12`",
        "Recorded for question 1: `0, 0, 0`",
        "**? Could not read the answer**",
    ]
    homework.answer(1, "")  # the blank that was handed out, under a new cell with the answer
    assert repr(homework) == "1 answered. Still without an answer: 2."
    for call in [(), ("0.3",), (np.ones(3),), (3, "0.3")]:
        homework.answer(*call)
    assert capsys.readouterr().out.count("number first (1 to 2") == 4


def test_a_function_that_only_prints_is_told_to_return(capsys):
    form = freeze(bank.find("write-multinomial-probabilities"), 0)["form"]
    ot.Homework(json.dumps({"format": 1, "language": "en", "forms": [form]})).answer(1, print)
    assert "returns nothing yet" in capsys.readouterr().out


def test_a_roster_of_two_sheets_asks_which(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    book = openpyxl.Workbook()
    for page, name in [(book.active, "Ann"), (book.create_sheet("B"), "Bo")]:
        page.append(["Student ID", "Name"])
        page.append(["0017", name])
    book.save("class.xlsx")
    assert cli.main(["assign", "class.xlsx", "--lessons", "2"]) == 1
    assert "--sheet Sheet" in capsys.readouterr().err
    assert cli.main(["assign", "class.xlsx", "--lessons", "2", "--sheet", "B"]) == 0
    assert (tmp_path / "homework" / "for-students" / "0017-Bo.ipynb").is_file()
