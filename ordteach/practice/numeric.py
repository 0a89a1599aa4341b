"""Exercises whose answer is a number, or one number for each of several labels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from ordteach.models import Array
from ordteach.practice.reading import Unreadable, read_numbers
from ordteach.practice.record import Case, Record, Values, Wrong
from ordteach.practice.result import Outcome, Result, verdict
from ordteach.text import Text, listed, say


def _vector(value: Any) -> Array:
    return np.array(value, dtype=float).ravel()


@dataclass(frozen=True, kw_only=True)
class Number(Record):
    """`digits` is the number of decimals asked for. The solution may use the field {answer}."""

    solver: Callable[[Values], Any]
    wrong: Sequence[Wrong]
    digits: int = 3

    @property
    def tolerance(self) -> float:
        """Just under one unit in the last place, which forgives truncating and rounding on the way."""
        return 0.999 * (10.0**-self.digits if self.digits else 0.5)

    def mistakes(self) -> Sequence[Wrong]:
        return self.wrong

    def as_text(self, answer: Any, case: Case) -> str:
        if isinstance(answer, str):
            return answer
        return ", ".join(f"{value:.12g}" for value in self._read(answer))

    def is_telling(self, case: Case, public: Case | None = None) -> bool:
        solvers = [self.solver, *(wrong.solver for wrong in self.wrong)]
        answers = [_vector(solver(case.values)) for solver in solvers]
        pairs = [*combinations(answers, 2)]
        if public:
            pairs.append((answers[0], _vector(self.solver(public.values))))
        # Twice the tolerance, so that no typed answer is within reach of two of them.
        return all(np.abs(a - b).max() > 2 * self.tolerance for a, b in pairs)

    def instruction(self, case: Case) -> str:
        return say("请填一个数，", "Give one number, ") + self._precision()

    def worked(self, case: Case) -> str:
        return case.fill(self.solution, answer=self.solver(case.values))

    def judge(self, answer: Any, case: Case) -> Result:
        given, right = _vector(self._read(answer)), _vector(self.solver(case.values))
        if self._close(given, right):
            return verdict(Outcome.CORRECT)
        mistakes = [(wrong, _vector(wrong.solver(case.values))) for wrong in self.wrong]
        for wrong, value in mistakes:
            if self._close(given, value):
                return wrong.result(case)
        if slip := self._slip(given, right):
            return verdict(Outcome.NEARLY, slip)
        for wrong, value in mistakes:
            if self._slip(given, value):
                return wrong.result(case)
        return verdict(Outcome.WRONG, self._advice(given))

    def _read(self, answer: Any) -> list[float]:
        numbers = read_numbers(answer)
        if len(numbers) != 1:
            raise Unreadable(
                say(
                    f"这道题只要一个数，却读到了 {len(numbers)} 个。小数点请用“.”，数字中间不要加逗号。",
                    f"One number is wanted, and this reads as {len(numbers)}. Use “.” as the decimal point, and no commas inside a number.",
                )
            )
        return numbers

    def _precision(self) -> str:
        if not self.digits:
            return say("取整数。", "with no decimals.")
        places = "place" if self.digits == 1 else "places"
        return say(
            f"至少保留 {self.digits} 位小数；也可以写分数，概率还可以写成带 % 的百分数。",
            f"to at least {self.digits} decimal {places}; a fraction is fine, and so is a percentage (with %) for a probability.",
        )

    def _close(self, given: Array, value: Array) -> bool:
        return bool(np.all(np.abs(given - value) <= self.tolerance))

    def _rounds_to(self, given: float, value: float) -> bool:
        # Rounding 0.3 to 0, or 1.5 to 2, keeps too little to show that the working was right.
        places = range(0 if abs(value) >= 10 else 1, self.digits)
        return abs(given - value) <= self.tolerance or any(
            given != 0
            and abs(given - round(given, d)) < 1e-9
            and abs(given - value) <= 0.5001 / 10**d
            for d in places
        )

    def _slip(self, given: Array, value: Array) -> str:
        """What went amiss in writing `value` down, if that is all that is wrong."""
        if all(map(self._rounds_to, given.tolist(), value.tolist())):
            return say(
                f"数值很接近，但舍入得太粗了。请至少保留 {self.digits} 位小数。",
                f"That is close, but rounded too far. Keep at least {self.digits} decimal places.",
            )
        if self.digits and all(map(self._rounds_to, (given / 100).tolist(), value.tolist())):
            return say(
                "看起来你写的是百分数。请加上 % 号，或者改写成小数。",
                "This looks like a percentage. Add the % sign, or write it as a decimal.",
            )
        return ""

    def _advice(self, given: Array) -> str:
        return say(
            "请再核对一遍计算，中间步骤多保留几位小数；也可以看一条提示。",
            "Go through the working again, keeping more decimals on the way, or take a hint.",
        )


@dataclass(frozen=True, kw_only=True)
class Vector(Number):
    """One number per label. Set `probabilities=False` when they need not sum to one."""

    labels: Sequence[Text | str]
    probabilities: bool = True

    def instruction(self, case: Case) -> str:
        names = listed(self.labels)
        return (
            say(
                f"请按顺序（{names}）填 {len(self.labels)} 个数，用逗号隔开，",
                f"Give {len(self.labels)} numbers in order ({names}), with commas between, ",
            )
            + self._precision()
        )

    def _read(self, answer: Any) -> list[float]:
        numbers = read_numbers(answer, self.labels)
        if len(numbers) != len(self.labels):
            raise Unreadable(
                say(
                    f"需要 {len(self.labels)} 个数（{listed(self.labels)}），却读到了 {len(numbers)} 个。",
                    f"{len(self.labels)} numbers are wanted ({listed(self.labels)}), and this reads as {len(numbers)}.",
                )
            )
        return numbers

    def _slip(self, given: Array, value: Array) -> str:
        if self._close(np.sort(given), np.sort(value)):
            return say(
                f"数都对，但顺序不对。应当依次是：{listed(self.labels)}。",
                f"The numbers are right, but their order is not. It should be: {listed(self.labels)}.",
            )
        return super()._slip(given, value)

    def _advice(self, given: Array) -> str:
        if self.probabilities and not np.all((given >= 0) & (given <= 1)):
            return say("每个概率都应在 0 和 1 之间。", "Every probability lies between 0 and 1.")
        if self.probabilities and abs(given.sum() - 1) > max(0.015, len(given) * self.tolerance):
            return say(
                f"各类概率之和应为 1，而你的合计是 {given.sum():g}。",
                f"The probabilities must sum to 1, and yours sum to {given.sum():g}.",
            )
        return super()._advice(given)
