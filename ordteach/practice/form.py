"""The small form under a prompt. Hints and the solution reach the browser only when asked for."""

from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from ordteach.keyboard import form_style
from ordteach.practice.choices import Choice
from ordteach.practice.markup import Passage, plain
from ordteach.practice.numeric import Number
from ordteach.tables import NO_MATH
from ordteach.text import say, speaking

if TYPE_CHECKING:
    from ordteach.practice.question import Exercise

# ipywidgets keeps every label on one line of fixed height; options are whole sentences.
_CSS = """
.ordteach-exercise { max-width: 58em; padding: 0.4em 1em 0.7em; border-radius: 6px;
  border: 1px solid rgba(128, 128, 128, 0.45); box-sizing: border-box; }
.ordteach-exercise > * { flex-shrink: 0; }
.ordteach-exercise .widget-html-content, .ordteach-exercise label {
  font-size: var(--jp-content-font-size1, 14px); line-height: 1.6 !important; min-width: 0; }
.ordteach-exercise .widget-html-content { overflow-x: auto; }
.ordteach-exercise code, .ordteach-exercise pre { font-family: var(--jp-code-font-family, monospace);
  background: rgba(128, 128, 128, 0.15); border-radius: 3px; padding: 0.1em 0.3em; }
.ordteach-exercise pre { padding: 0.5em 0.8em; line-height: 1.4; }
.ordteach-exercise table { border-collapse: collapse; margin: 0.3em 0 0.7em; }
.ordteach-exercise th, .ordteach-exercise td { padding: 0.15em 0.9em; text-align: right;
  border-bottom: 1px solid rgba(128, 128, 128, 0.35); }
.ordteach-exercise .widget-checkbox, .ordteach-exercise .widget-radio { width: auto; height: auto; margin: 0 2px; }
.ordteach-exercise .widget-radio-box label, .ordteach-exercise .widget-checkbox .widget-label-basic {
  display: block; position: relative; height: auto; margin: 0; padding: 0.25em 0 0.25em 1.8em;
  white-space: normal; cursor: pointer; }
.ordteach-exercise input[type=radio], .ordteach-exercise input[type=checkbox] {
  position: absolute; left: 2px; top: calc(1.05em - 7px); height: 14px; width: 14px;
  margin: 0 !important; font-size: inherit; }
.ordteach-exercise .widget-text .widget-label { align-self: center; height: auto; }
.ordteach-exercise .widget-button { width: auto; min-width: 6em; border-radius: 4px; }
"""


class Form:
    def __init__(self, exercise: "Exercise") -> None:
        self.exercise = exercise
        self.feedback, self.hints, self.solution = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self.feedback.add_class("ordteach-feedback")
        self._hints_shown: list[Passage] = []
        self._entered = False
        with speaking(exercise.language):
            self.fields = self._fields()
            self.check_button = _button(say("检查", "Check"), self._check, "primary")
            self.hint_button = _button(say("提示", "Hint"), self._hint)
            self.solution_button = _button(say("解答", "Solution"), self._toggle_solution)
        buttons = [self.hint_button, self.solution_button]
        if self.fields:
            buttons.insert(0, self.check_button)
        if self.fields and (earlier := exercise.last_answer()):
            self._fill_in(earlier)
        for field in self.fields:
            field.observe(self._changed, "value")
        self.box = widgets.VBox(
            [
                widgets.HTML(form_style(_CSS, "ordteach-exercise") + exercise.stem.html),
                *self.fields,
                widgets.HBox(buttons, layout={"margin": "6px 0 4px", "flex_flow": "row wrap"}),
                self.feedback,
                self.hints,
                self.solution,
            ]
        )
        for name in ["ordteach-exercise", *NO_MATH.split()]:
            self.box.add_class(name)

    def _fields(self) -> list[Any]:
        record = self.exercise.record
        if isinstance(record, Number):
            box = widgets.Text(
                description=say("你的答案", "Your answer"),
                placeholder=say("按回车键检查", "Press Enter to check"),
                continuous_update=False,
                style={"description_width": "initial"},
                layout={"width": "32em", "max_width": "98%"},
            )
            box.on_msg(self._submitted)
            return [box]
        if not isinstance(record, Choice):
            return []
        labels = [f"{letter}. {plain(text)}" for letter, text in self.exercise.options.items()]
        if record.multiple:
            return [widgets.Checkbox(description=label, indent=False) for label in labels]
        options = list(zip(labels, self.exercise.options, strict=True))
        return [widgets.RadioButtons(options=options, value=None)]

    def _fill_in(self, answer: str) -> None:
        first, letters = self.fields[0], self.exercise.options
        if isinstance(first, widgets.Text):
            first.value = answer
        elif isinstance(first, widgets.Checkbox):
            for letter, box in zip(letters, self.fields, strict=True):
                box.value = letter in answer.split()
        elif answer in letters:
            first.value = answer
        self.feedback.value = self.exercise.judge(answer)._repr_html_()

    def _answer(self) -> Any:
        if isinstance(self.fields[0], widgets.Checkbox):
            boxes = zip(self.exercise.options, self.fields, strict=True)
            return [letter for letter, box in boxes if box.value]
        return self.fields[0].value

    def _submitted(self, _box: Any, content: dict[str, Any], _buffers: Any) -> None:
        if content.get("event") == "submit":
            self._entered = True
            self._check()

    def _changed(self, _change: Any) -> None:
        # The browser reports Enter first and the new text just after it.
        if self._entered:
            self._entered = False
            self._check()
        else:
            self.feedback.value = ""

    def _check(self) -> None:
        self.feedback.value = _announced(self.exercise.check(self._answer()))

    def _hint(self) -> None:
        hint = self.exercise.hint()
        earlier = "".join(shown._repr_html_() for shown in self._hints_shown if shown != hint)
        self.hints.value = earlier + _announced(hint)
        if hint not in self._hints_shown:
            self._hints_shown.append(hint)

    def _toggle_solution(self) -> None:
        self.solution.value = "" if self.solution.value else _announced(self.exercise.solution())


def _announced(content: Any) -> str:
    """A widget replaces its whole HTML, and only an alert is read out on being inserted."""
    return f'<div role="alert">{content._repr_html_()}</div>'


def _button(label: str, action: Any, style: str = "") -> Any:
    button = widgets.Button(description=label, button_style=style)
    button.on_click(lambda _button: action())
    return button
