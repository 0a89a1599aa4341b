"""Exercises that check themselves. docs/start.md says how to answer, docs/api.md how to write one."""

from ordteach.practice.bank import find, records
from ordteach.practice.choices import Choice, Option
from ordteach.practice.functions import Function, Starter
from ordteach.practice.numeric import Number, Vector
from ordteach.practice.question import Exercise
from ordteach.practice.record import Record, Section, Values, Wrong, combinations
from ordteach.practice.result import Outcome, Result

__all__ = [
    "Choice",
    "Exercise",
    "Function",
    "Number",
    "Option",
    "Outcome",
    "Record",
    "Result",
    "Section",
    "Starter",
    "Values",
    "Vector",
    "Wrong",
    "combinations",
    "exercise",
    "exercise_ids",
]


def exercise(id: str, student: str | int | None = None) -> Exercise:
    """An exercise with the classroom's numbers or, given a name or number, that student's."""
    return Exercise(find(id), student)


def exercise_ids(lesson: int | None = None) -> list[str]:
    """The exercises of one lesson, or of the whole course, in teaching order."""
    return [record.id for record in records(lesson)]
