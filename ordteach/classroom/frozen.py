"""A variant of an exercise as plain data, which can be judged without the bank.

Its `form` says how to answer and goes to the student. Its `key` stays with the teacher.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

import numpy as np

from ordteach.practice import Choice, Exercise, Function, Number, Option, Record, Vector, Wrong
from ordteach.practice.functions import Arguments, result_of
from ordteach.practice.record import Case
from ordteach.text import Text

Data = dict[str, Any]


def freeze(record: Record, variant: int) -> Data:
    """In the current language."""
    exercise = Exercise(record, variant=variant)
    case = exercise.case
    frozen: Data = {
        "prompt": exercise.stem.html,
        "hints": [case.fill(hint) for hint in record.hints],
        "solution": case.fill(record.solution)
        if isinstance(record, Choice)
        else record.worked(case),
    }
    if isinstance(record, Choice):
        options = {
            o.name: {"text": case.fill(o.text), "feedback": case.fill(o.feedback), "right": o.right}
            for o in record.options
        }
        form = {"kind": "choice", "options": len(options), "multiple": record.multiple}
        return frozen | {"form": form, "key": options}
    if isinstance(record, Function):
        trials, starter = record.trials(case), record.starter(case)
        form = {"kind": "function", "name": starter.name, "trials": list(map(_packed, trials))}
        key = _key(record, case, lambda solver: values_of(solver, trials))
        return frozen | {"form": form, "key": key, "starter": starter.source}
    assert isinstance(record, Number)
    form = {"kind": "number", "digits": record.digits}
    if isinstance(record, Vector):
        labels = [[x.zh, x.en] if isinstance(x, Text) else [x, x] for x in record.labels]
        form |= {"kind": "vector", "labels": labels, "probabilities": record.probabilities}
    return frozen | {"form": form, "key": _key(record, case, lambda f: _plain(f(case.values)))}


def right_answer(frozen: Data, order: Sequence[str]) -> str:
    form, key = frozen["form"], frozen["key"]
    if form["kind"] == "choice":
        return " ".join(ascii_uppercase[i] for i, name in enumerate(order) if key[name]["right"])
    if form["kind"] == "function":
        return f"{form['name']}(…)"
    return ", ".join(f"{value:z.{form['digits']}f}" for value in np.ravel(key["right"]))


def _key(record: Number | Function, case: Case, solve: Callable[[Any], Any]) -> Data:
    wrong = {
        wrong.name: {"value": solve(wrong.solver), "feedback": case.fill(wrong.feedback)}
        for wrong in record.wrong
    }
    return {"right": solve(record.solver), "wrong": wrong}


def _plain(value: Any) -> Any:
    return np.array(value, dtype=float).tolist()


def values_of(function: Callable[..., Any], trials: Sequence[Arguments]) -> list[Any]:
    return [_plain(result_of(function, arguments)) for arguments in trials]


def _packed(arguments: Arguments) -> list[Any]:
    return [
        {"array": a.tolist()}
        if isinstance(a, np.ndarray)
        else {"value": a.item() if isinstance(a, np.generic) else a}
        for a in arguments
    ]


def trials_of(form: Data) -> list[Arguments]:
    return [
        tuple(np.array(a["array"]) if "array" in a else a["value"] for a in arguments)
        for arguments in form["trials"]
    ]


def tabulated(form: Data, values: Sequence[Any]) -> Callable[..., Any]:
    """A function that is known only by its values on the form's trials."""
    table = dict(zip(map(json.dumps, form["trials"]), values, strict=True))

    def function(*arguments: Any) -> Any:
        return table[json.dumps(_packed(arguments))]

    function.__name__ = form["name"]
    return function


@dataclass(frozen=True, kw_only=True)
class _FixedChoice(Choice):
    def lettered(self, case: Case) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.options, strict=False))


@dataclass(frozen=True, kw_only=True)
class _FixedFunction(Function):
    def trials(self, case: Case) -> list[Arguments]:
        return list(self.edge_cases)


def _literal(words: str) -> Text:
    return Text(*[words.replace("{", "{{").replace("}", "}}")] * 2)


def thaw(form: Data, key: Data, order: Sequence[str] = ()) -> Exercise:
    """An exercise that judges as the frozen one did. `order` names its options from A on."""
    none = Text("", "")
    fields: Data = dict.fromkeys(["title", "prompt", "solution"], none)
    fields |= {"id": "", "lesson": 0, "hints": ()}
    if form["kind"] == "choice":
        options = [Option(n, none, _literal(key[n]["feedback"]), key[n]["right"]) for n in order]
        return Exercise(_FixedChoice(options=options, multiple=form["multiple"], **fields))

    def solver(value: Any) -> Callable[..., Any]:
        numbers = list(map(_plain, value)) if form["kind"] == "function" else _plain(value)
        return tabulated(form, numbers) if form["kind"] == "function" else lambda _: numbers

    fields["solver"] = solver(key["right"])
    fields["wrong"] = [
        Wrong(name, solver(wrong["value"]), _literal(wrong["feedback"]))
        for name, wrong in key["wrong"].items()
    ]
    if form["kind"] == "function":
        fields |= {"summary": none, "code": "", "inputs": None, "edge_cases": trials_of(form)}
        return Exercise(_FixedFunction(**fields))
    if form["kind"] == "vector":
        labels = [Text(*label) for label in form["labels"]]
        fields |= {"labels": labels, "probabilities": form["probabilities"]}
    kind = {"number": Number, "vector": Vector}[form["kind"]]
    return Exercise(kind(digits=form["digits"], **fields))


def without_key(form: Data) -> Exercise:
    """It tells whether an answer can be read, and its other verdicts mean nothing."""
    if form["kind"] == "choice":
        letters = ascii_uppercase[: form["options"]]
        return thaw(form, dict.fromkeys(letters, {"feedback": "", "right": False}), letters)
    count = len(form.get("trials") or form.get("labels") or [0])
    return thaw(form, {"right": [0.0] * count, "wrong": {}})
