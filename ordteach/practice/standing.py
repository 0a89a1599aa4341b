"""What a learner's attempts add up to."""

from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from ordteach.practice.bank import records
from ordteach.practice.journal import Attempt
from ordteach.practice.record import Record, Section
from ordteach.practice.result import Outcome
from ordteach.text import say


class State(StrEnum):
    SOLVED = "solved"
    HELPED = "solved after reading the solution"
    UNSOLVED = "not solved yet"
    UNTRIED = "not tried"


class Standing(NamedTuple):
    """Where a learner is with one exercise and, if it needs review, why and where to read."""

    record: Record
    state: State
    reason: str = ""
    section: Section | None = None


def standings(attempts: Iterable[Attempt]) -> list[Standing]:
    """One for each exercise in the bank, in teaching order."""
    by_exercise = defaultdict(list)
    for attempt in attempts:
        by_exercise[attempt["exercise"]].append(attempt)
    return [_standing(record, by_exercise[record.id]) for record in records()]


def _standing(record: Record, attempts: list[Attempt]) -> Standing:
    if not attempts:
        return Standing(record, State.UNTRIED)
    # The numbers tried last decide. Once solved, trying wrong answers on them costs nothing.
    latest = [a for a in attempts if a.get("student") == attempts[-1].get("student")]
    right = [a for a in latest if a["outcome"] == Outcome.CORRECT]
    if right and not right[0].get("saw_solution"):
        return Standing(record, State.SOLVED)
    if right:
        reason = say(
            "看过解答才答对，请到习题集里换一组数字再试",
            "Solved after reading the solution: try other numbers in the problem set",
        )
        return Standing(record, State.HELPED, reason, record.section)
    known = record.misconceptions()
    for attempt in reversed(latest):
        if (name := str(attempt.get("misconception"))) in known:
            return Standing(record, State.UNSOLVED, *known[name])
    return Standing(record, State.UNSOLVED, say("还没答对", "Not solved yet"), record.section)
