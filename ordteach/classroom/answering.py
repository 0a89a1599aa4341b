"""What runs in a student's homework notebook. It holds no right answer."""

import json
from dataclasses import dataclass
from hashlib import sha256
from numbers import Integral
from typing import Any

from ordteach.classroom.frozen import trials_of, values_of, without_key
from ordteach.errors import DataError
from ordteach.practice import Outcome
from ordteach.practice.markup import Passage, panel, to_html
from ordteach.practice.reading import quoted
from ordteach.text import listed, say, speaking

FORMAT = 1
RECEIPT = "application/vnd.ordteach.answer+json"


def fingerprint(code: str) -> str:
    """Tells whether a cell has been edited since it ran."""
    return sha256("".join(code.split()).encode("utf-8", "replace")).hexdigest()[:16]


@dataclass(frozen=True, repr=False)
class _Receipt:
    """Shown under an answer's cell, and so saved in the notebook with the raw answer inside."""

    message: str
    colour: str
    content: dict[str, Any]

    def __repr__(self) -> str:
        return self.message

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return {"text/html": panel(to_html(self.message), self.colour), RECEIPT: self.content}


class Homework:
    """Made by the first cell of a homework notebook. Display it to see what is still to do."""

    def __init__(self, description: str) -> None:
        given = json.loads(description)
        if given["format"] > FORMAT:
            raise DataError(
                say(
                    "这份作业是更新版本的 ordteach 布置的，请先升级。",
                    "This homework was set with a newer ordteach. Upgrade to run it.",
                )
            )
        self._language, self._forms = given["language"], dict(enumerate(given["forms"], 1))
        self._answered: set[int] = set()

    def answer(self, question: Any = None, *values: Any) -> None:
        """Record an answer. It is read, so that a slip in typing shows now, but not marked."""
        from IPython import get_ipython
        from IPython.display import display

        shell = get_ipython()
        code = shell.history_manager.input_hist_raw[-1] if shell else ""
        with speaking(self._language):
            if isinstance(question, Integral) and (number := int(question)) in self._forms:
                display(self._receipt(number, values[0] if len(values) == 1 else values, code))
                return
            # An error would stop "Run All", and leave the later answers unrecorded.
            count = len(self._forms)
            advice = say(
                f"**没有记下。**括号里先写题号（1 到 {count}，不加引号），再写答案。",
                f"**Not recorded.** Give the question's number first (1 to {count}, without quotes), then the answer.",
            )
            display(_Receipt(advice, "#d55e00", {}))

    def _receipt(self, question: int, answer: Any, code: str) -> _Receipt:
        form = self._forms[question]
        exercise = without_key(form)
        result = exercise.judge(answer)
        content = {"question": question, "cell": fingerprint(code), "answer": ""}
        if result.outcome is Outcome.NOT_ATTEMPTED:
            # A function that prints, and returns nothing, looks finished to its author.
            advice = f"\n\n{result.feedback}" if callable(answer) else ""
            return _Receipt(result.heading + advice, "#8c8c8c", content)
        self._answered.discard(question)
        content["answer"] = text = exercise.as_text(answer)
        if result.outcome in (Outcome.UNREADABLE, Outcome.FAULT):
            return _Receipt(f"**{result.heading}**\n\n{result.feedback}", "#d55e00", content)
        shown = quoted(text, 120)
        if form["kind"] == "function":
            # As text, because a notebook's own JSON may not hold NaN.
            content["values"] = json.dumps(values_of(answer, trials_of(form)))
            count = len(form["trials"])
            shown = say(f"函数在 {count} 组输入上的结果", f"its results on {count} inputs")
        self._answered.add(question)
        message = say(
            f"第 {question} 题已记下：{shown}", f"Recorded for question {question}: {shown}"
        )
        return _Receipt(message, "#3d9bd9", content)

    def __repr__(self) -> str:
        done, left = len(self._answered), [n for n in self._forms if n not in self._answered]
        with speaking(self._language):
            if not left:
                return say(
                    f"{done} 道题都已作答。保存这个笔记本，然后交给老师。",
                    f"All {done} answered. Save this notebook and hand it in.",
                )
            return say(
                f"已作答 {done} 道。还没有答案的题：{listed(left, 200)}。",
                f"{done} answered. Still without an answer: {listed(left, 200)}.",
            )

    def _repr_html_(self) -> str:
        return Passage(repr(self))._repr_html_()
