"""Exercises answered by choosing one option, or all that apply."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Any

from ordteach.practice.reading import Unreadable, read_letters
from ordteach.practice.record import Case, Record, Section, draw
from ordteach.practice.result import Outcome, Result, verdict
from ordteach.text import Text, listed, say


def with_letters(right: str, solution: str) -> str:
    """A solution, led by the letters that this student's copy gives the right options."""
    return say(f"应选 **{right}**。", f"Choose **{right}**.") + "\n\n" + solution


@dataclass(frozen=True)
class Option:
    """A wrong option's name is its misconception. A right one's feedback follows a right answer.

    Where several are right, leaving one out is the misconception `missed-NAME`, with its label.
    """

    name: str
    text: Text
    feedback: Text
    right: bool = False
    label: Text | None = None
    section: Section | None = None


@dataclass(frozen=True, kw_only=True)
class Choice(Record):
    """The options are always shuffled, so no text may call one by its letter or place."""

    options: Sequence[Option]
    multiple: bool = False

    def lettered(self, case: Case) -> dict[str, Option]:
        shuffled = sorted(self.options, key=lambda option: draw(case.seed, option.name))
        return dict(zip(ascii_uppercase, shuffled, strict=False))

    def mistakes(self) -> Sequence[Option]:
        missed = [replace(o, name=f"missed-{o.name}") for o in self.options if o.right]
        return [o for o in self.options if not o.right] + missed * self.multiple

    def as_text(self, answer: Any, case: Case) -> str:
        return " ".join(sorted(read_letters(answer, ascii_uppercase[: len(self.options)])))

    def instruction(self, case: Case) -> str:
        if self.multiple:
            return say("多选：请选出所有符合题意的选项。", "Choose all that apply.")
        return say("单选：请选出一项。", "Choose one.")

    def worked(self, case: Case) -> str:
        right = listed(letter for letter, option in self.lettered(case).items() if option.right)
        return with_letters(right, super().worked(case))

    def judge(self, answer: Any, case: Case) -> Result:
        options = self.lettered(case)
        letters = read_letters(answer, "".join(options))
        if len(letters) > 1 and not self.multiple:
            raise Unreadable(say("这是单选题，请只选一项。", "Choose only one option here."))

        def feedback(letter: str) -> str:
            label = f"**{letter}.** " if self.multiple else ""
            return label + case.fill(options[letter].feedback)

        # One mistake at a time: naming them all would leave nothing to think about.
        for letter in sorted(letters):
            if not options[letter].right:
                return verdict(Outcome.WRONG, feedback(letter), options[letter].name)
        if missed := [o.name for letter, o in options.items() if o.right and letter not in letters]:
            return verdict(
                Outcome.WRONG,
                say(
                    "已选的没有错，但还没有选全。再看看其余各项。",
                    "Right so far, but there is more to choose. Look at the other options again.",
                ),
                f"missed-{min(missed)}",
            )
        return verdict(Outcome.CORRECT, "\n".join(map(feedback, sorted(letters))))
