"""The teacher's guides name only commands, exercises, slides, buttons and files that exist."""

import re
import shlex
from argparse import ArgumentParser
from itertools import pairwise
from pathlib import Path

import pytest

import ordteach as ot
from ordteach.classroom.choosing import choose
from ordteach.cli import options
from ordteach.lab.course import find_lesson
from ordteach.practice import Function, bank

DOCS = Path(__file__).parent.parent / "docs"
GUIDES = {
    "zh": (DOCS / "teaching.zh.md").read_text(encoding="utf-8"),
    "en": (DOCS / "teaching.md").read_text(encoding="utf-8"),
}
ROW = re.compile(r"^\| (\d+)–(\d+) \| (\d*) ?\| (.*) \|$", re.MULTILINE)
EXPLORER = re.compile(r"“([^“”]+)” ?[(（]`(\w+)`[)）]")


@pytest.fixture
def guide(language):
    return GUIDES[language]


def meetings(guide):
    return [section for section in guide.split("\n## ") if ROW.search(section)]


def parser_of(command):
    parser = ArgumentParser(allow_abbrev=False)
    parser.add_argument("--lang")
    getattr(options, f"for_{command}")(parser)
    return parser


def commands(text, name):
    lines = re.findall(rf"^ordteach {name} (.*)", text, re.MULTILINE)
    return [parser_of(name).parse_args(shlex.split(line)) for line in lines]


def chosen(command):
    return choose(command.lessons or (), command.levels or (), command.exercises or ())


def test_every_assign_command_chooses_exercises_in_the_guides_language(
    guide, language, monkeypatch
):
    monkeypatch.chdir(DOCS / "examples")
    found = commands(guide, "assign")
    assert len({command.out for command in found}) == len(found) == 7
    for command in found:
        assert chosen(command) and command.lang == language
    (marking,) = commands(guide, "mark")
    assert marking.key == found[0].out


def test_a_meetings_homework_is_8_to_12_questions_without_programming(guide):
    homework = [chosen(c) for meeting in meetings(guide) for c in commands(meeting, "assign")]
    assert len(homework) == 6
    for records in homework:
        assert 8 <= len(records) <= 12
        assert not any(isinstance(record, Function) for record in records)


def test_the_guides_hold_the_same_commands_plans_and_decimals():
    def facts(guide):
        lines = re.findall(r"^ordteach .*|ordteach present \d+", guide, re.MULTILINE)
        return (
            [re.sub(r"--lang \w+", "", line) for line in lines],
            [(*row[:3], re.findall(r"`\w+`", row[3])) for row in ROW.findall(guide)],
            sorted(re.findall(r"\d+\.\d+", guide)),
        )

    assert facts(GUIDES["zh"]) == facts(GUIDES["en"])


def test_each_meeting_fills_90_minutes_with_the_lessons_that_it_projects(guide):
    assert len(meetings(guide)) == 7
    for meeting in meetings(guide):
        rows = ROW.findall(meeting)
        spans = [(int(start), int(end)) for start, end, *_ in rows]
        assert spans[0][0] == 0 and spans[-1][1] == 90
        assert all(start < end for start, end in spans)
        assert all(earlier[1] == later[0] for earlier, later in pairwise(spans))
        projected = set(re.findall(r"ordteach present (\d+)", meeting))
        assert projected == {lesson for _, _, lesson, _ in rows if lesson}


def test_each_explorer_is_in_its_lesson_under_that_heading_with_those_buttons(guide):
    rows = [(lesson, text) for _, _, lesson, text in ROW.findall(guide) if "<kbd>" in text]
    assert len(rows) > 10
    for lesson, text in rows:
        ((heading, name),) = EXPLORER.findall(text)
        above, call, _ = find_lesson(lesson).read_text("utf-8").partition(f"ot.explore.{name}(")
        assert call, text
        last_heading = re.findall(r'"#{2,3} (.*)', above)[-1]
        assert last_heading.startswith(heading.replace("‘", "“").replace("’", "”"))
        explorer = ot.explore.catalog()[name]()
        labels = {*explorer.presets, *(c.description for c in explorer.controls.values())}
        assert set(re.findall(r"<kbd>(.*?)</kbd>", text)) <= labels


def test_each_class_exercise_is_in_its_lesson(guide):
    named = [
        (int(lesson), title)
        for _, _, lesson, text in ROW.findall(guide)
        for title in re.findall(r"(?:练习|[Ee]xercise )“(.*?)”", text)
    ]
    assert named
    for lesson, title in named:
        assert title in [str(record.title) for record in bank.records(lesson)]


def test_every_option_is_described(guide):
    for command in "assign", "mark":
        for option in set(re.findall(r"--\w+", parser_of(command).format_usage())):
            assert f"`{option}" in guide
