"""Step 5: each predictor as a number or as categories, with its reference level."""

from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd

from ordteach.analysis.interactive import parts
from ordteach.analysis.interactive.preview import shown
from ordteach.analysis.interactive.step import Plan, Step
from ordteach.analysis.interactive.table import OpenTable
from ordteach.analysis.interactive.words import label
from ordteach.fitting.columns import as_number
from ordteach.fitting.spec import MOST_CATEGORIES, MOST_PARAMETERS
from ordteach.text import Text, listed, say

_FEW = 12


class Coding:
    """The row of one predictor."""

    def __init__(self, step: Step) -> None:
        self._chosen: str | None = None  # the user's own choice, which outlives a new proposal
        kinds = [(label("categorical"), "categorical"), (label("numeric"), "numeric")]
        self.kind = step.watch(parts.toggles(kinds), self._remember)
        self.reference = step.watch(parts.dropdown(label("reference")), self._keep_reference)
        self._text, self._own_reference = parts.html(), False
        self.widget = parts.box("item", [self._text, self.kind, self.reference])

    def _remember(self) -> None:
        self._chosen = self.kind.value

    def _keep_reference(self) -> None:
        self._own_reference = True

    def fill(self, table: OpenTable, name: str, given: dict[str, Any]) -> None:
        levels, dtype = list(table.levels(name, given).counts), table.frame[name].dtype
        source, declared = table.source, isinstance(dtype, pd.CategoricalDtype)
        numbers = np.array([as_number(level) for level in levels[:MOST_PARAMETERS]])
        has_numbers = not np.isnan(numbers).any() or name in {*source.codes, *source.mixed}
        proposed = _proposal(numbers) if has_numbers and not declared else "categorical"
        kind = self.kind.value = (has_numbers and self._chosen) or proposed
        self.kind.disabled = not has_numbers
        options = [(shown(level), level) for level in levels[:MOST_PARAMETERS]]
        parts.offer(self.reference, options if kind == "categorical" else self.reference.options)
        if kind == "categorical" and levels:
            if not self._own_reference:
                self.reference.index = 0
            given["reference"][name] = self.reference.value
        # Only what the column does not already say for itself goes into the code.
        if kind == "categorical" and has_numbers and not declared:
            given["categorical"].append(name)
        if kind == "numeric" and dtype.kind not in "iufb":
            given["numeric"].append(name)
        self.reference.layout.visibility = None if kind == "categorical" else "hidden"
        parts.mark(self.widget, "unanswered", kind is None)
        values = (
            listed(map(shown, levels))
            if len(levels) <= _FEW
            else say(f"{len(levels):,} 个不同的值", f"{len(levels):,} different values")
        )
        self._text.value = (
            f'{escape(table.title(name))}<br><span class="ot-hint">{escape(values)}</span>'
        )


def _proposal(numbers: Any) -> str | None:
    """None where only the user can know: 1, 2, 3, 4 may be counts, or codes for towns."""
    if len(numbers) <= 2:
        return "categorical"
    known = numbers[np.isfinite(numbers)]
    coded = len(numbers) <= _FEW or (len(numbers) <= MOST_CATEGORIES and (known <= 1).any())
    return None if coded and not (known % 1).any() else "numeric"


class CodingStep(Step):
    number, title = 5, Text("解释变量是分类还是数值", "Categories or numbers?")
    needs = "predictors"

    def build(self) -> list[widgets.Widget]:
        self.rows: dict[str, Coding] = {}
        self._list = parts.box("column")
        advice = say(
            "“分类”：每个水平各与参照水平比较，适用于 1 = 塔楼、2 = 公寓这类代码。“数值”：假定每增加 1 的效应都相同，适用于年龄、收入。",
            "Categories: each level is compared with the reference; right for codes such as 1 = tower, 2 = apartment. Number: every step of 1 has the same effect; right for age or income.",
        )
        return [parts.html(parts.note(advice)), self._list]

    def fill(self, plan: Plan) -> str | None:
        assert plan.table
        plan.arguments |= {"categorical": [], "numeric": [], "reference": {}}
        names = plan.arguments["predictors"]
        for name in names:
            if name not in self.rows:
                self.rows[name] = Coding(self)
            self.rows[name].fill(plan.table, name, plan.arguments)
        self._list.children = [self.rows[name].widget for name in names]
        if any(self.rows[name].kind.value is None for name in names):
            return say("请说明这些数字是不是类别的代码", "Say whether the numbers are codes")
        return None
