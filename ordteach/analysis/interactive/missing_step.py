"""Step 3: which values mean "no answer". Suspects are asked about, never guessed."""

from collections.abc import Mapping
from heapq import nlargest, nsmallest
from html import escape
from typing import Any

import ipywidgets as widgets

from ordteach.analysis.interactive import parts
from ordteach.analysis.interactive.parts import NOTHING, note, short
from ordteach.analysis.interactive.preview import shown
from ordteach.analysis.interactive.step import Plan, Step
from ordteach.analysis.interactive.table import OpenTable
from ordteach.analysis.interactive.words import label
from ordteach.text import Text, say

_MOST_OFFERED = 60


class MissingStep(Step):
    number, title = 3, Text("哪些值表示未作答", "Values that mean no answer")

    def build(self) -> list[widgets.Widget]:
        self.answers: dict[tuple[str, Any], widgets.ToggleButtons] = {}  # by column and value
        self._rows: dict[tuple[str, Any], widgets.Box] = {}
        self._status, self._list = parts.html(), parts.box("column")
        self.column = self.watch(parts.dropdown(say("另有代码：在", "Another code: in")))
        self.value = parts.dropdown(say("里的", "the value"))
        self.add = self.watch(parts.button(say("记为未作答", "Mark as no answer")), self._mark)
        adding = [self.column.add_class("ot-narrow"), self.value.add_class("ot-narrow"), self.add]
        return [self._status, self._list, parts.box("row", adding)]

    def ask(self, codes: Mapping[str, list[Any]]) -> None:
        options = [(label("missing"), "missing"), (label("real"), "real")]
        for key in ((name, value) for name in codes for value in codes[name]):
            if key not in self.answers:
                self.answers[key] = self.watch(parts.toggles(options))
                self._rows[key] = parts.box("item", [parts.html(), self.answers[key]])

    def fill(self, plan: Plan) -> str | None:
        assert plan.table
        table, given = plan.table, plan.arguments
        used = [given["outcome"], *given["predictors"], *filter(None, [given["weights"]])]
        self.ask({name: table.suspect_words(name) for name in used})
        missing = self._answered("missing", self._asked(table, used))
        for name in [given["outcome"], *given["predictors"]]:
            blanked = tuple(missing.get(name, ()))
            self.ask({name: table.suspect_codes(name, blanked, name == given["outcome"])})
        asked = self._asked(table, used)
        given |= {"missing": missing, "real": self._answered("real", asked)}

        for name, value in asked:
            row, count = self._rows[name, value], table.tally(name)[value]
            where, what = escape(short(table.title(name))), f"<b>{escape(shown(value))}</b>"
            row.children[0].value = say(
                f"“{where}”里的 {what}（{count:,} 行）",
                f"{what} in “{where}” ({count:,} row{'s' * (count != 1)})",
            )
            parts.mark(row, "unanswered", self.answers[name, value].value is None)
        self._list.children = [self._rows[key] for key in asked]
        self._status.value = note(_introduction(bool(asked)))
        parts.offer(self.column, parts.named(dict.fromkeys(used)))
        values = [(shown(value), value) for value in _candidates(table.tally(self.column.value))]
        parts.offer(self.value, [(say("请选择…", "choose…"), NOTHING), *values])
        if any(self.answers[key].value is None for key in asked):
            return say("请说明每个可疑的值是什么", "Say what each doubtful value means")
        return None

    def _asked(self, table: OpenTable, used: list[str]) -> list[tuple[str, Any]]:
        return [(x, value) for x, value in self.answers if x in used and value in table.tally(x)]

    def _answered(self, answer: str, asked: list[tuple[str, Any]]) -> dict[str, list[Any]]:
        codes: dict[str, list[Any]] = {}
        for name, value in asked:
            if self.answers[name, value].value == answer:
                codes.setdefault(name, []).append(value)
        return codes

    def _mark(self) -> None:
        if self.value.value != NOTHING:
            self.ask({self.column.value: [self.value.value]})
            self.answers[self.column.value, self.value.value].value = "missing"
            self.value.index = 0


def _introduction(asked: bool) -> str:
    blanks = say(
        "空白、“(空)”和“(跳过)”已经算作未作答；所选变量里只要有一项未作答，这一行就不参加分析。",
        "Blank cells already count as no answer, and a row that lacks any chosen variable is left out.",
    )
    if asked:
        return say("请对照问卷回答。", "Check these against your questionnaire. ") + blanks
    return say("没有发现可疑的代码。", "No value looks like a skip code. ") + blanks


def _candidates(tally: Mapping[Any, int]) -> list[Any]:
    """Among many values, a code is a word, or lies at one end, or is common."""
    numbers = [value for value in tally if isinstance(value, int | float)]
    words = [value for value in tally if isinstance(value, str)]
    if len(numbers) > _MOST_OFFERED:
        some = _MOST_OFFERED // 3
        numbers = [*nsmallest(some, numbers), *nlargest(some, numbers), *numbers[:some]]
    return [*words[:_MOST_OFFERED], *sorted(set(numbers))]
