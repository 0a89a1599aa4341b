"""The class's most common misconceptions, counted and drawn on one page."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ordteach.classroom.assignment import Assignment, Paper
from ordteach.classroom.scoring import Script
from ordteach.drawing.palette import RED
from ordteach.drawing.scene import MUTED, WIDTH, Scene
from ordteach.drawing.svg import to_svg
from ordteach.practice import Outcome
from ordteach.text import listed, say

MOST_DRAWN = 8
_MARGIN, _ROW, _BARS, _LONGEST = 24, 58, 560, 210


class Misconception(NamedTuple):
    question: int  # from 0
    name: str
    label: str
    section: str
    papers: list[Paper]


def count_misconceptions(assignment: Assignment, scripts: Sequence[Script]) -> list[Misconception]:
    """The commonest first."""
    holders = defaultdict(list)
    for script in scripts:
        for index, mark in script.marks.items():
            if mark.result.misconception:
                holders[index, mark.result.misconception].append(script.paper)
    found = [
        Misconception(
            index, name, papers=papers, **assignment.questions[index]["misconceptions"][name]
        )
        for (index, name), papers in holders.items()
    ]
    return sorted(found, key=lambda m: (-len(m.papers), m.question, m.name))


def _by_label(found: Sequence[Misconception]) -> list[tuple[Misconception, list[int], int]]:
    """A mistake that several questions catch: its commonest case, the questions, the students."""
    groups = defaultdict(list)
    for mistake in found:
        groups[mistake.label].append(mistake)
    merged = [
        (
            group[0],
            sorted({mistake.question + 1 for mistake in group}),
            len({paper.token for mistake in group for paper in mistake.papers}),
        )
        for group in groups.values()
    ]
    return sorted(merged, key=lambda row: -row[2])


def picture(
    assignment: Assignment, scripts: Sequence[Script], found: Sequence[Misconception]
) -> str:
    """It names no student, so it can be shown to the class."""
    kinds = _by_label(found)
    drawn, total, room = kinds[:MOST_DRAWN], len(scripts), WIDTH - 2 * _MARGIN
    scene = Scene(150 + _ROW * max(len(drawn), 1))
    title = say("全班最常见的误解", "The class’s most common misconceptions")
    scene.text(_MARGIN, 34, title, size=22, bold=True)
    about = say(
        f"{assignment.title} · 共 {total} 份作业", f"{assignment.title} · {total} handed in"
    )
    scene.text(_MARGIN, 64, about, opacity=MUTED, room=room)
    for row, (mistake, questions, count) in enumerate(drawn):
        y = 112 + _ROW * row
        scene.line([_MARGIN, WIDTH - _MARGIN], [y - 20, y - 20], opacity=0.15)
        scene.text(_MARGIN, y, mistake.label, size=16, bold=True, room=_BARS - _MARGIN - 12)
        plural = "s" * (len(questions) > 1)
        where = say(f"第 {listed(questions)} 题", f"Question{plural} {listed(questions)}")
        if mistake.section:
            where += say(f" → 回看{mistake.section}", f" → revisit {mistake.section}")
        scene.text(_MARGIN, y + 22, where, size=14, opacity=MUTED, room=room)
        length = _LONGEST * count / drawn[0][2]
        scene.rect(_BARS, y - 10, length, 20, RED)
        share = f"{count / total:.0%}"
        scene.text(_BARS + length + 8, y, say(f"{count} 人（{share}）", f"{count} ({share})"))
    if not drawn:
        scene.text(_MARGIN, 112, say("没有人落入已知的误解。", "Nobody gave a known wrong answer."))
    results = [mark.result for script in scripts for mark in script.marks.values()]
    wrong = sum(result.outcome is Outcome.WRONG for result in results)
    known = sum(len(mistake.papers) for mistake in found)
    foot = say(
        f"答错共 {wrong} 次，其中 {known} 次认得出原因，分属 {len(kinds)} 种误解。全部列在成绩册里。",
        f"Wrong answers: {wrong}. With a known cause: {known}, of {len(kinds)} kinds. The gradebook lists them all.",
    )
    scene.text(_MARGIN, scene.height - 28, foot, size=14, opacity=MUTED, room=room)
    return to_svg(scene, title, paper=True)
