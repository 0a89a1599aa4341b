"""An exercise as one learner meets it."""

import reprlib
from dataclasses import replace
from functools import cached_property
from typing import Any

from ordteach.practice import journal
from ordteach.practice.choices import Choice
from ordteach.practice.functions import Function, Starter
from ordteach.practice.markup import Passage, to_html
from ordteach.practice.reading import Unreadable, is_blank, quoted
from ordteach.practice.record import LEVELS, Record, student_key
from ordteach.practice.result import Outcome, Result, verdict
from ordteach.text import get_language, say, speaking

_MOST_STORED = 4000  # characters of one answer


class Exercise:
    """Display it to get a form, or call `check`. It keeps the language that it was made in."""

    def __init__(
        self, record: Record, student: str | int | None = None, variant: int | None = None
    ) -> None:
        if variant is None:
            variant = record.variant_for(student)
        self.record, self.student, self.variant = record, student, variant
        self.id, self.lesson, self.title = record.id, record.lesson, str(record.title)
        self.language = get_language()
        self.case = record.case(variant, record.seed_for(student))
        self.level = record.level
        self._hints_given, self._saw_solution = 0, False

    @cached_property
    def options(self) -> dict[str, str]:
        """The text of each option by its letter; empty unless this is a choice."""
        lettered = self.record.lettered(self.case) if isinstance(self.record, Choice) else {}
        with speaking(self.language):
            return {letter: self.case.fill(option.text) for letter, option in lettered.items()}

    @cached_property
    def stem(self) -> Passage:
        """The prompt without its options."""
        with speaking(self.language):
            heading = f"**{self.title}** · {LEVELS[self.level]}"
            parts = [Passage(f"{heading}\n\n{self.case.fill(self.record.prompt)}")]
            if self.record.exhibit:
                exhibit = self.record.exhibit(self.case.values)
                parts.append(Passage(repr(exhibit), exhibit._repr_html_()))
            instruction = self.record.instruction(self.case)
        quiet = f'<div style="opacity:0.8;font-size:0.93em">{to_html(instruction)}</div>'
        return _joined(*parts, Passage(instruction, quiet))

    @property
    def prompt(self) -> Passage:
        options = "\n".join(f"{letter}. {text}" for letter, text in self.options.items())
        return _joined(self.stem, Passage(options)) if options else self.stem

    @property
    def starter(self) -> Starter | None:
        """For a function exercise, the function's `name` and the `source` of a stub."""
        with speaking(self.language):
            return self.record.starter(self.case) if isinstance(self.record, Function) else None

    def check(self, answer: Any = None) -> Result:
        """Judge an answer, and save it with the learner's progress."""
        result = self.judge(answer)
        if result.outcome is Outcome.NOT_ATTEMPTED:
            return result
        attempt = self._identity() | {
            "answer": self.as_text(answer),
            "outcome": str(result.outcome),
            "misconception": result.misconception,
            "saw_solution": self._saw_solution,
        }
        with speaking(self.language):
            notices = [f"⚠ {notice}" for notice in journal.save(attempt)]
        return replace(result, feedback="\n\n".join([result.feedback, *notices]).strip())

    def last_answer(self) -> str | None:
        """What was last checked for this exercise with these numbers."""
        mine = self._identity().items()
        attempts = reversed(journal.read(journal.journal_folder()).attempts)
        return next((a["answer"] for a in attempts if mine <= a.items()), None)

    def _identity(self) -> journal.Attempt:
        return {"exercise": self.id, "student": student_key(self.student), "variant": self.variant}

    def as_text(self, answer: Any) -> str:
        try:
            text = self.record.as_text(answer, self.case)
        except Exception:  # an answer can be any object at all
            text = answer if isinstance(answer, str) else reprlib.repr(answer)
        return text[:_MOST_STORED]

    def judge(self, answer: Any) -> Result:
        """Whatever the answer is, this returns, so that "Run All" goes on."""
        with speaking(self.language):
            try:
                result = self._judge(answer)
            except Unreadable as problem:
                return verdict(Outcome.UNREADABLE, str(problem))
            except Exception as error:  # an answer can be any object at all
                advice = self.record.instruction(self.case)
                problem_name = quoted(type(error).__name__)
                return verdict(Outcome.UNREADABLE, f"{advice} ({problem_name})")
            if result.correct and self.record.why:
                why = self.case.fill(self.record.why)
                return replace(result, feedback=f"{result.feedback}\n\n{why}".strip())
            return result

    def hint(self) -> Passage:
        """The next hint. The last one repeats."""
        count = len(self.record.hints)
        self._hints_given = n = min(self._hints_given + 1, count)
        with speaking(self.language):
            label = say(f"提示 {n}（共 {count} 条）：", f"Hint {n} of {count}:")
            return Passage(f"**{label}** {self.case.fill(self.record.hints[n - 1])}")

    def solution(self) -> Passage:
        """The worked solution."""
        self._saw_solution = True
        with speaking(self.language):
            return Passage(f"**{say('解答', 'Solution')}**\n\n{self.record.worked(self.case)}")

    def _judge(self, answer: Any) -> Result:
        if is_blank(answer):
            return verdict(Outcome.NOT_ATTEMPTED, self.record.instruction(self.case))
        return self.record.judge(answer, self.case)

    def __repr__(self) -> str:
        return f"<Exercise {self.id}: {self.title}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        """The form where widgets run, and the bare prompt in a saved notebook."""
        from ordteach.practice.form import Form  # marking answers needs no widgets

        static = {"text/plain": repr(self), "text/html": self.prompt._repr_html_()}
        return Form(self).box._repr_mimebundle_() | static


def _joined(*parts: Passage) -> Passage:
    return Passage("\n\n".join(parts), "".join(part.html for part in parts))
