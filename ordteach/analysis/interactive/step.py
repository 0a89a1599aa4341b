"""What every step has in common, and the plan that the steps fill in one after another."""

from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from typing import Any

import ipywidgets as widgets

from ordteach.analysis.interactive import parts
from ordteach.analysis.interactive.table import OpenTable
from ordteach.text import Text, say

# Does something for the user (or nothing), then brings every step up to date.
Act = Callable[[Callable[[], object] | None], None]


@dataclass
class Plan:
    table: OpenTable | None = None
    arguments: dict[str, Any] = field(default_factory=dict)  # for `analyze`
    open_questions: list[str] = field(default_factory=list)


class Step:
    number: int
    title: Text
    needs = "outcome"  # the argument that an earlier step has to give first

    def __init__(self, act: Act) -> None:
        self._act = act
        self._heading, self._body = parts.html(name="heading"), parts.box("body")
        self.widget = parts.box("step", [self._heading, self._body])
        self._body.children = self.build()

    def build(self) -> list[widgets.Widget]:
        raise NotImplementedError

    def applies(self, plan: Plan) -> bool:
        return bool(plan.arguments.get(self.needs))

    def fill(self, plan: Plan) -> str | None:
        """Follow the earlier steps and add to the plan. Returns what the user has yet to do."""
        raise NotImplementedError

    def update(self, plan: Plan) -> None:
        applies = self.applies(plan)
        question = self.fill(plan) if applies else None
        if question:
            where = say(f"第 {self.number} 步：", f"Step {self.number}: ")
            plan.open_questions.append(where + question)
        state = "open" if question else "done" if applies else "later"
        for name in ("open", "done", "later"):
            parts.mark(self.widget, name, name == state)
        parts.show(self._body, applies)
        self._heading.value = (
            f'<h3><span class="ot-number">{self.number}</span>{self.title}'
            f'<span class="ot-state">{escape(parts.short(question or "", 90))}</span></h3>'
        )

    def watch(self, widget: Any, action: Callable[[], object] | None = None) -> Any:
        if isinstance(widget, widgets.Button):
            widget.on_click(lambda _: self._act(action))
        else:
            widget.observe(lambda _: self._act(action), "value")
        return widget
