"""One student's raw answers, judged against the assignment's own key."""

import json
import re
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from ordteach.classroom.assignment import Assignment, Paper
from ordteach.classroom.frozen import right_answer, tabulated, thaw
from ordteach.classroom.notebook import blank_answer, prompt_html
from ordteach.classroom.submission import Answer, Submission
from ordteach.practice import Exercise, Outcome, Result
from ordteach.practice.reading import is_blank, quoted
from ordteach.practice.result import verdict
from ordteach.text import say

POINTS = {Outcome.CORRECT: 1.0, Outcome.NEARLY: 0.5}


class Mark(NamedTuple):
    answer: str
    result: Result
    notice: str = ""  # for the teacher

    @property
    def points(self) -> float:
        return POINTS.get(self.result.outcome, 0.0)


@dataclass
class Script:
    """A marked paper. `marks` is by the question's index, and lacks those that cannot be marked."""

    paper: Paper
    file: str
    saved: tuple[int, ...]
    marks: dict[int, Mark]
    notices: list[str] = field(default_factory=list)

    @property
    def points(self) -> float:
        return sum(mark.points for mark in self.marks.values())

    @property
    def percent(self) -> float:
        return round(100 * self.points / len(self.marks), 1)

    @property
    def answers(self) -> list[str]:
        return [mark.answer for mark in self.marks.values()]

    @property
    def answered(self) -> int:
        return sum(map(bool, self.answers))

    @property
    def is_blank(self) -> bool:
        return not any(mark.answer or mark.notice for mark in self.marks.values())


class Scorer:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self._exercise = cache(self._thaw)
        self._judge_values = cache(self._judge_values_anew)
        self.markable = [i for i in range(len(assignment.questions)) if self._can_mark(i)]

    def _thaw(self, index: int, variant: str, order: tuple[str, ...]) -> Exercise:
        frozen = self.assignment.questions[index]["variants"][variant]
        return thaw(frozen["form"], frozen["key"], order)

    def _can_mark(self, index: int) -> bool:
        """False if its entry is damaged, or is of a kind that this release does not know."""
        try:
            for paper in self.assignment.papers:
                self._exercise(index, paper.variants[index], tuple(paper.orders[index]))
            for variant, paper in {p.variants[index]: p for p in self.assignment.papers}.items():
                frozen = self.assignment.questions[index]["variants"][variant]
                right_answer(frozen, paper.orders[index])
                prompt_html(frozen, paper.orders[index]) + frozen["solution"]
        except (LookupError, TypeError, ValueError, AttributeError):
            return False
        return True

    def marks(self, paper: Paper, submission: Submission) -> dict[int, Mark]:
        return {i: self._mark(paper, i, submission) for i in self.markable}

    def _mark(self, paper: Paper, index: int, submission: Submission) -> Mark:
        key = index, paper.variants[index], tuple(paper.orders[index])
        frozen, exercise = self.assignment.frozen(paper, index), self._exercise(*key)
        # A call under a question that has none of its own was given the wrong number.
        answers = sorted(
            submission.answers.get(index + 1, []),
            key=lambda a: not a.under or a.under in submission.answers,
        )
        marks = [
            self._function(key, frozen["starter"], a)
            if "starter" in frozen
            else _value(exercise, a)
            for a in answers
        ]
        given = [mark for mark in marks if mark.result.outcome is not Outcome.NOT_ATTEMPTED]
        if not given:
            return _unanswered(submission.written.get(index + 1), blank_answer(index + 1, frozen))
        last = max(reversed(given), key=lambda mark: mark.result.outcome is not Outcome.UNREADABLE)
        if len({mark.answer for mark in given}) == 1:
            return last
        shown = quoted(last.answer)
        twice = say(
            f"答了不止一次，批改的是 {shown}", f"Answered more than once; {shown} was marked"
        )
        return last._replace(notice=say("。", ". ").join(filter(None, [twice, last.notice])))

    def _function(
        self, key: tuple[int, str, tuple[str, ...]], starter: str, answer: Answer
    ) -> Mark:
        """It ran on the student's computer, and only the values that it returned are here."""
        notice = "" if answer.is_fresh else _edited()
        if isinstance(answer.values, str):
            return Mark(answer.cell, self._judge_values(key, answer.values), notice)
        if answer.is_fresh and answer.recorded:
            feedback = say(
                "函数出错，或返回的不是数。单元格下面有详细的说明。",
                "The function failed, or did not return numbers. The details are under its cell.",
            )
            return Mark(answer.cell, verdict(Outcome.FAULT, feedback))
        if answer.is_fresh or starter in answer.cell and answer.cell.count("def ") == 1:
            return Mark("", verdict(Outcome.NOT_ATTEMPTED))
        return Mark(answer.cell, verdict(Outcome.UNREADABLE, _not_run()), _not_run())

    def _judge_values_anew(self, key: tuple[int, str, tuple[str, ...]], values: str) -> Result:
        form = self.assignment.questions[key[0]]["variants"][key[1]]["form"]
        try:
            return self._exercise(*key).judge(tabulated(form, json.loads(values)))
        except (ValueError, TypeError, RecursionError):
            return verdict(Outcome.UNREADABLE, _not_run())


def _value(exercise: Exercise, answer: Answer) -> Mark:
    """What the student saw recorded; if the cell has not run as it stands, what is typed in it."""
    if answer.is_fresh:
        result, shown = exercise.judge(answer.recorded), quoted(answer.recorded, 200)
        notice = say(f"读不出答案，记 0 分：{shown}", f"Could not be read, so it scored 0: {shown}")
        return Mark(answer.recorded or "", result, notice * (result.outcome is Outcome.UNREADABLE))
    result = exercise.judge(answer.typed)
    if answer.has_variable:
        result = verdict(Outcome.UNREADABLE, _not_run())
    if result.outcome is not Outcome.UNREADABLE:
        return Mark(answer.typed, result)
    if not is_blank(answer.recorded):
        return Mark(answer.recorded or "", exercise.judge(answer.recorded), _edited())
    return Mark(answer.typed, result, _not_run())


def _unanswered(written: str | None, handed_out: str) -> Mark:
    """The answer may be in a comment, a text cell or a broken call, which only a person can judge."""
    if not written or re.findall(r"\w+", written) in ([], re.findall(r"\w+", handed_out)):
        return Mark("", verdict(Outcome.NOT_ATTEMPTED))
    shown = quoted(written, 400)
    notice = say(
        f"没有记下答案，记 0 分；但题目下面写着：{shown}",
        f"No answer was recorded, so it scored 0, but under the question stands: {shown}",
    )
    return Mark("", verdict(Outcome.NOT_ATTEMPTED, notice), notice)


def _edited() -> str:
    return say(
        "单元格运行之后又改过，按上一次运行的结果批改",
        "The cell was edited after it ran; its last result was marked",
    )


def _not_run() -> str:
    return say(
        "单元格没有运行，读不出答案，记 0 分",
        "The cell was not run and holds no readable answer, so it scored 0",
    )
