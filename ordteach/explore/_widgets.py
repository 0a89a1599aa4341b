"""The ipywidgets behind an explorer's controls, and their look."""

from collections.abc import Iterable
from typing import Any

import ipywidgets as widgets
from traitlets import CFloat, CInt

from ordteach.drawing.lettering import text_width
from ordteach.drawing.scene import WIDTH
from ordteach.drawing.svg import FONTS
from ordteach.explore._record import Choice, Control
from ordteach.keyboard import form_style

# Controls stand in three columns, in the picture's typeface; a fourth row of them scrolls.
# The options of a choice are joined and the presets are round, so that they can be told apart.
_CSS = """
& {max-width: PAGE; font-family: FONTS}
& button {font-family: inherit; padding: 0 8px}
& .ordteach-row {flex-flow: row wrap; align-items: center; flex: none; margin-left: 8px}
& .ordteach-controls {max-height: 110px; overflow-y: auto}
& .widget-slider, & .widget-toggle-buttons {box-sizing: border-box; min-width: max(33.3%, 250px);
    margin: 2px 0; padding: 0 12px 0 2px; display: flex; flex: none}
& .widget-slider {width: 33.3%}
& .ordteach-wide {width: 66.6%}
& .widget-label {flex: none; width: auto; max-width: 200px; margin-right: 8px}
& .widget-readout {flex: none; min-width: 40px; width: auto; margin: 0 0 0 7px; text-align: left}
& .widget-toggle-buttons {max-width: 100%}
& .widget-toggle-buttons button {width: auto; margin: 0 1px 0 0; border-radius: 0}
& .widget-toggle-buttons button.mod-active {box-shadow: none;
    background: var(--jp-brand-color1); color: var(--jp-ui-inverse-font-color0)}
& .ordteach-presets button {border: 1px solid var(--jp-border-color1); border-radius: 14px;
    background: none; padding: 0 11px; line-height: 26px}
& button:focus-visible {outline: 2px solid var(--jp-ui-font-color1) !important; outline-offset: -2px}
& .ordteach-picture {margin: 2px; line-height: 0}
& svg {pointer-events: none}
& .ordteach-picture p {font-size: 15px; line-height: 22px; min-height: 44px; margin: 4px 8px 0;
    padding-left: 9px; border-left: 3px solid var(--jp-brand-color1); background: #8881;
    display: flex; align-items: center}
"""
STYLE = form_style(
    _CSS.replace("&", ".ordteach-explorer")
    .replace("FONTS", FONTS)
    .replace("PAGE", f"{WIDTH + 8}px"),
    "ordteach-explorer",
)


# The browser knows where it put a control; an echo would be one more message per frame.
_NO_ECHO = {"sync": True, "echo_update": False}


class Buttons(widgets.ToggleButtons):
    index = CInt().tag(**_NO_ECHO)


class StopSlider(widgets.SelectionSlider):
    index = CInt().tag(**_NO_ECHO)


class WholeSlider(widgets.IntSlider):
    value = CInt().tag(**_NO_ECHO)


class ExactSlider(widgets.FloatSlider):
    """Keeps a value such as log 2, which the browser rounds to the nearest step and sends back."""

    value = CFloat().tag(**_NO_ECHO)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        if abs(sync_data.get("value", float("inf")) - self.value) > 0.51 * self.step:
            super().set_state(sync_data)


def control_widget(control: Control, value: object) -> widgets.ValueWidget:
    common = {"value": value, "description": control.label, "tooltip": control.label}
    readout = 40.0
    if isinstance(control, Choice):
        options = [(str(label), value) for value, label in control.options.items()]
        widths = [text_width(label, 13) for label, _ in options]
        # Never a menu: JupyterLab takes the arrow keys away from one.
        if not control.slider and sum(widths) + 30 * len(widths) <= 700:
            return Buttons(options=options, **common)
        slider, readout = StopSlider(options=options, **common), max(readout, *widths)
    else:
        limits = {"min": control.low, "max": control.high, "step": control.step}
        if isinstance(control.step, int):
            slider = WholeSlider(**limits, **common)
        else:
            digits = len(f"{control.step:.9f}".rstrip("0").partition(".")[2])
            slider = ExactSlider(readout_format=f".{digits}f", **limits, **common)
    # Long words take a wider place, so that the track stays long enough to drag.
    if text_width(control.label, 13) + readout > 165:
        slider.add_class("ordteach-wide")
    return slider


def button(label: str, icon: str = "") -> widgets.Button:
    return widgets.Button(description=label, tooltip=label, icon=icon, layout={"width": "auto"})


def row(children: Iterable[widgets.Widget], kind: str) -> widgets.Box:
    return widgets.Box(list(children)).add_class("ordteach-row").add_class(f"ordteach-{kind}")
