"""Exercises answered by writing a function, which is tried on inputs that the learner has not seen."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from inspect import getsource, signature
from textwrap import dedent
from traceback import extract_tb
from typing import Any, NamedTuple

import numpy as np

from ordteach.models import Array
from ordteach.practice.reading import Unreadable, quoted
from ordteach.practice.record import Case, Record, Wrong, draw
from ordteach.practice.result import Outcome, Result, verdict
from ordteach.text import Text, say

TRIALS = 12

Arguments = tuple[Any, ...]


class Starter(NamedTuple):
    """A stub for the learner to complete."""

    name: str
    source: str


@dataclass(frozen=True, kw_only=True)
class Function(Record):
    """`solver` is the right function, and lends the stub its name and parameters.

    `inputs` draws one tuple of arguments; `edge_cases` are tried as well. Results are numbers
    or arrays. `summary` is the stub's docstring, and `code` the answer shown under the solution.
    """

    solver: Callable[..., Any]
    summary: Text
    code: str
    inputs: Callable[[np.random.Generator], Arguments]
    wrong: Sequence[Wrong]
    edge_cases: Sequence[Arguments] = ()

    def starter(self, case: Case) -> Starter:
        name, parameters = self.solver.__name__, ", ".join(signature(self.solver).parameters)
        summary = case.fill(self.summary)
        return Starter(name, f'def {name}({parameters}):\n    """{summary}"""\n    return ...')

    def mistakes(self) -> Sequence[Wrong]:
        return self.wrong

    def as_text(self, answer: Any, case: Case) -> str:
        return getsource(answer)

    def instruction(self, case: Case) -> str:
        name = self.solver.__name__
        return say(
            f"请在代码单元格里写好函数 `{name}` 再提交。它会用你没见过的输入来检验。",
            f"Write the function `{name}` in a code cell and submit it. It is tried on inputs that you have not seen.",
        )

    def worked(self, case: Case) -> str:
        return f"{super().worked(case)}\n\n```python\n{dedent(self.code).strip()}\n```"

    def trials(self, case: Case) -> list[Arguments]:
        rng = np.random.default_rng(draw(case.seed))
        return [*(self.inputs(rng) for _ in range(TRIALS)), *self.edge_cases]

    def judge(self, answer: Any, case: Case) -> Result:
        if not callable(answer):
            raise Unreadable(
                say(
                    f"请传入函数本身，不要加引号，也不要调用它：只写 `{self.solver.__name__}`。",
                    f"Pass the function itself, without quotes and without calling it: just `{self.solver.__name__}`.",
                )
            )
        trials, returned = self.trials(case), []
        for arguments in trials:
            try:
                returned.append(result_of(answer, arguments))
            except KeyboardInterrupt:
                raise  # the learner's way out of an endless loop
            except BaseException as error:
                return verdict(Outcome.FAULT, self._fault(error, arguments))
        if all(value is None or value is ... for value in returned):
            return verdict(
                Outcome.NOT_ATTEMPTED,
                say(
                    "函数还没有返回结果。请把结果写在 `return` 后面，再运行一次。",
                    "The function returns nothing yet. Put your result after `return` and run it again.",
                ),
            )
        given = [self._numbers(*pair) for pair in zip(returned, trials, strict=True)]
        return self._compare(given, trials, case)

    def _compare(self, given: list[Array], trials: list[Arguments], case: Case) -> Result:
        def results(solver: Callable[..., Any]) -> list[Array]:
            return [np.array(result_of(solver, arguments), dtype=float) for arguments in trials]

        right = results(self.solver)
        agree = list(map(_same, given, right))
        if all(agree):
            return verdict(Outcome.CORRECT)
        for wrong in self.wrong:
            if all(map(_same, given, results(wrong.solver))):
                return wrong.result(case)
        if all(_same(a, b, within=0.005) for a, b in zip(given, right, strict=True)):
            return verdict(
                Outcome.NEARLY,
                say(
                    "结果很接近，但不够精确。函数内部请不要四舍五入。",
                    "The results are close but not exact. Do not round inside the function.",
                ),
            )
        i = agree.index(False)
        call, value = self._written(trials[i]), quoted(given[i].round(4).tolist(), 200)
        feedback = say(
            f"{call} 返回了 {value}，这不对。", f"{call} gave {value}, which is not right."
        )
        if given[i].shape != right[i].shape:
            feedback += say(
                f"结果的形状应为 `{right[i].shape}`，而不是 `{given[i].shape}`。",
                f" Its shape should be `{right[i].shape}`, not `{given[i].shape}`.",
            )
        return verdict(Outcome.WRONG, feedback)

    def _numbers(self, value: Any, arguments: Arguments) -> Array:
        try:
            if value is not None and not isinstance(value, str):
                return np.array(value, dtype=float)
        except (TypeError, ValueError):
            pass
        raise Unreadable(
            say(
                f"{self._written(arguments)} 返回了 {quoted(repr(value))}。请返回一个数，或由数组成的列表、数组。",
                f"{self._written(arguments)} gave {quoted(repr(value))}. Return a number, or a list or array of numbers.",
            )
        )

    def _written(self, arguments: Arguments) -> str:
        """A call that the learner can paste into a cell."""
        shown = (
            f"np.array({a.tolist()})"
            if isinstance(a, np.ndarray)
            else repr(a.item() if isinstance(a, np.generic) else a)
            for a in arguments
        )
        return quoted(f"{self.solver.__name__}({', '.join(shown)})", 400)

    def _fault(self, error: BaseException, arguments: Arguments) -> str:
        problem = quoted(f"{type(error).__name__}: {error}".rstrip(": "), 300)
        call = self._written(arguments)
        feedback = say(f"调用 {call} 时出错：{problem}", f"{call} raised {problem}")
        frames = [frame for frame in extract_tb(error.__traceback__) if frame.filename != __file__]
        if not frames:
            return feedback
        # The last line in the learner's own cell, not one deep inside a library.
        frame = [frame for frame in frames if frame.filename == frames[0].filename][-1]
        place = say(f"出错位置：第 {frame.lineno} 行", f"At line {frame.lineno}")
        return f"{feedback}\n{place} {quoted(frame.line, 200) if frame.line else ''}".rstrip()


def result_of(function: Callable[..., Any], arguments: Arguments) -> Any:
    """Each call gets its own copy of the inputs, and so cannot spoil them for the next."""
    with np.errstate(all="ignore"):
        value = function(*deepcopy(arguments))
    return value.copy() if isinstance(value, list | np.ndarray) else value


def _same(a: Array, b: Array, within: float = 1e-8) -> bool:
    a, b = np.squeeze(a), np.squeeze(b)
    return a.shape == b.shape and np.allclose(a, b, rtol=1e-6, atol=within, equal_nan=True)
