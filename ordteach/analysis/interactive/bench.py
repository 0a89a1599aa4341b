"""The steps put together, and what a notebook shows and saves of them."""

import os
from collections.abc import Callable
from importlib.resources import files
from threading import RLock
from typing import Any

import pandas as pd

from ordteach.analysis.interactive import parts
from ordteach.analysis.interactive.coding_step import CodingStep
from ordteach.analysis.interactive.data_step import DataStep
from ordteach.analysis.interactive.missing_step import MissingStep
from ordteach.analysis.interactive.model_step import ModelStep
from ordteach.analysis.interactive.order_step import OrderStep
from ordteach.analysis.interactive.report_step import ReportStep
from ordteach.analysis.interactive.step import Plan
from ordteach.analysis.interactive.variables_step import VariablesStep
from ordteach.analysis.report import Report
from ordteach.keyboard import form_style
from ordteach.tables import NO_MATH
from ordteach.text import Text, get_language, say, speaking
from ordteach.waiting import waiting

_TITLE = Text("分析工作台", "Analysis workbench")


def workbench(source: str | os.PathLike[str] | pd.DataFrame | None = None) -> "Workbench":
    """From a file to a report in numbered steps, in a notebook. A path or a frame fills step 1."""
    return Workbench(source)


class Workbench:
    """`report` and `code` belong to the last run that succeeded; `stale` tells if it is out of date."""

    def __init__(self, source: Any) -> None:
        self._language = get_language()
        self._lock = RLock()  # callbacks may arrive on another thread
        self._busy = True
        self.data = DataStep(self._act)
        self.variables = VariablesStep(self._act)
        self.missing = MissingStep(self._act)
        self.order = OrderStep(self._act)
        self.coding = CodingStep(self._act)
        self.model = ModelStep(self._act)
        self.result = ReportStep(self._act, self.missing, self.model)
        self._steps = [self.data, self.variables, self.missing, self.order, self.coding]
        self._steps += [self.model, self.result]
        self.fault = parts.html()
        style = files(__package__).joinpath("style.css").read_text(encoding="utf-8")
        style = form_style(style, "ot-bench")
        title = parts.html(f'{style}<p style="font-size:17px"><b>{_TITLE}</b></p>')
        self._widget = parts.box("bench", [title, *(s.widget for s in self._steps), self.fault])
        for name in NO_MATH.split():
            self._widget.add_class(name)
        self._busy = False
        self._act(None if source is None else lambda: self.data.open(source))

    @property
    def report(self) -> Report | None:
        return self.result.report

    @property
    def code(self) -> str:
        return self.result.code

    @property
    def stale(self) -> bool:
        return self.result.stale

    def _act(self, action: Callable[[], object] | None) -> None:
        with self._lock, speaking(self._language), waiting(""):  # each step has its own message
            if self._busy:  # a step is setting its own widgets
                return
            self._busy, self.fault.value = True, ""
            try:
                try:
                    if action:
                        action()
                finally:
                    plan = Plan()
                    for step in self._steps:
                        step.update(plan)
            except Exception as error:
                # Jupyter sends the error of a callback to a log that nobody has open.
                cause = f"{type(error).__name__}: {error}"
                self.fault.value = parts.note(
                    say(
                        f"ordteach 内部出错了（{cause}）。你的选项都还在，可以改动一项再试。",
                        f"Something went wrong inside ordteach ({cause}). Your choices are kept; change one and try again.",
                    ),
                    "error",
                )
                self.result.run.disabled = True
                raise
            finally:
                self._busy = False

    def __repr__(self) -> str:
        return "<ordteach.workbench>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The widget, and fixed text to save: the widget's own repr would spell out the preview."""
        with speaking(self._language):
            steps = "".join(f"<li>{step.title}</li>" for step in self._steps)
            invitation = say(
                "用鼠标把一份问卷文件变成 Word 报告。运行这个单元格（Shift + Enter）即可开始。",
                "Point and click your way from a survey file to a Word report. Run this cell (Shift + Enter) to start.",
            )
            still = (
                '<div style="border:1px solid #999;padding:.6em 1.2em;max-width:40em">'
                f"<p><b>{_TITLE}</b></p><p>{invitation}</p><ol>{steps}</ol></div>"
            )
        return {
            **self._widget._repr_mimebundle_(**options),
            "text/plain": repr(self),
            "text/html": still,
        }
