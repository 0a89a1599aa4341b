"""The little markup of exercise texts: {fields}, paragraphs, `code`, **bold** and ``` blocks."""

import re
from collections.abc import Mapping
from functools import lru_cache
from html import escape
from string import Formatter
from typing import Any

import numpy as np

from ordteach.tables import NO_MATH
from ordteach.text import Text, listed

_BLOCK = re.compile(r"^```\w*\n(.*?)\n```$", re.DOTALL | re.MULTILINE)
# Markdown's own rule for ** fails beside Chinese punctuation; this one pairs the stars.
_INLINE = re.compile(r"`([^`]+)`|\*\*(.+?)\*\*")


class _Fields(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, np.ndarray):
            value = value.tolist()
        if isinstance(value, list | tuple):
            return listed(self.format_field(item, format_spec) for item in value)
        if isinstance(value, int | float | np.number):
            spec = format_spec or ("g" if isinstance(value, float) else "")
            shown = format(value, spec)
            if not re.search("[1-9i]", shown):  # never −0.00
                shown = format(abs(value), spec)
            return shown.replace("-", "−")
        return format(value, format_spec)


def fill(text: Text, values: Mapping[str, Any]) -> str:
    """The text in the current language with its fields filled. A vector becomes a list."""
    return _Fields().vformat(str(text), (), values)


def plain(text: str) -> str:
    return _INLINE.sub(lambda found: found[1] or plain(found[2]), text)


def _inline(escaped: str) -> str:
    return _INLINE.sub(
        lambda found: (
            f"<code>{found[1]}</code>" if found[1] else f"<strong>{_inline(found[2])}</strong>"
        ),
        escaped,
    )


@lru_cache(maxsize=4096)  # a class's homework repeats the same texts
def to_html(text: str) -> str:
    html = []
    for i, part in enumerate(_BLOCK.split(escape(text, quote=False))):
        if i % 2:
            html.append(f'<pre style="margin:0.5em 1em;white-space:pre-wrap">{part}</pre>')
            continue
        for paragraph in filter(str.strip, part.split("\n\n")):
            lines = _inline(paragraph.strip()).replace("\n", "<br>")
            html.append(f'<p style="margin:0.5em 0">{lines}</p>')
    return "".join(html)


def panel(html: str, colour: str) -> str:
    """A box marked at its edge. The text keeps the theme's colour, so it reads in the dark too."""
    style = f"border-left:4px solid {colour};padding:1px 0.9em;max-width:52em;line-height:1.6"
    return f'<div class="{NO_MATH}" style="{style}">{html}</div>'


class Passage(str):
    """A string that a notebook shows formatted."""

    html: str

    def __new__(cls, text: str, html: str | None = None) -> "Passage":
        passage = super().__new__(cls, text)
        passage.html = to_html(text) if html is None else html
        return passage

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return panel(self.html, "#8c8c8c")
