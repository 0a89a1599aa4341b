"""The widgets and scraps of HTML that the steps are made of."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import ipywidgets as widgets

from ordteach.tables import NO_MATH, width

NOTHING = ""  # an empty choice; a dropdown cannot offer None


def html(markup: str = "", name: str = "text") -> widgets.HTML:
    return widgets.HTML(markup).add_class(f"ot-{name}")


def note(text: object, kind: str = "hint") -> str:
    """A paragraph of plain text: a "hint", or a "good", "ask" or "error" message."""
    role = {"error": ' role="alert"', "hint": ""}.get(kind, ' role="status"')
    return f'<p class="ot-{kind}"{role}>{escape(str(text))}</p>' if text else ""


def button(label: str, icon: str = "") -> widgets.Button:
    return widgets.Button(description=label, tooltip=label, icon=icon)


def dropdown(label: str, options: Sequence[tuple[str, Any]] = ()) -> widgets.Dropdown:
    return widgets.Dropdown(description=label, tooltip=label, options=list(options))


def toggles(options: Sequence[tuple[str, Any]], value: Any = None) -> widgets.ToggleButtons:
    return widgets.ToggleButtons(options=list(options), value=value)


def checkbox(label: str) -> widgets.Checkbox:
    return labelled(widgets.Checkbox(indent=False), label)


def labelled(tick: widgets.Checkbox, label: str) -> widgets.Checkbox:
    """A checkbox hands its label to MathJax, so one that could pass for a formula is shielded."""
    risky = "$" in label or "\\" in label
    # Its HTML filter lifts out $…$ and \(…\), and takes @@0@@ for a mark of its own.
    signs = {"$": "&#36;", "\\": "&#92;", "@": "<span>@</span>"}
    plain = escape(label).translate(str.maketrans(signs))
    shielded = f'<span class="{NO_MATH}" title=" ">{plain}</span>'
    with tick.hold_sync():
        tick.description, tick.description_allow_html = shielded if risky else label, risky
    return tick


def box(name: str, children: Iterable[widgets.Widget] = ()) -> widgets.Box:
    """Laid out by the class of this name in style.css."""
    return widgets.Box(list(children)).add_class(f"ot-{name}")


def show(widget: widgets.DOMWidget, visible: object) -> None:
    widget.layout.display = None if visible else "none"


def mark(widget: widgets.DOMWidget, name: str, on: object) -> None:
    (widget.add_class if on else widget.remove_class)(f"ot-{name}")


def offer(select: Any, options: Iterable[tuple[str, Any]], default: Any = NOTHING) -> None:
    """Change the options and keep the choice; failing that, take the default or the first."""
    options = tuple(options)
    if options != tuple(select.options):
        values = [value for _, value in options]
        wanted = [value for value in (select.value, default, *values[:1]) if value in values]
        # The browser forgets the choice when the options change, unless it is sent again.
        select.index = None
        select.options = options
        select.value = wanted[0] if wanted else None


def named(values: Iterable[Any]) -> list[tuple[str, Any]]:
    return [(short(value), value) for value in values]


def short(value: object, most: int = 64) -> str:
    """Cut in the middle, since the items of a grid question differ only at the end."""
    text = str(value)
    if width(text) <= most:
        return text
    half = max(1, len(text) * most // width(text) // 2)
    return f"{text[:half]}…{text[-half:]}"
