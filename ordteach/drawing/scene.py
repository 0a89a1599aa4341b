"""A picture as a list of four kinds of mark, in pixels from the top left corner."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ordteach.drawing.lettering import shrink_to_fit, text_width, wrap
from ordteach.drawing.palette import INK
from ordteach.models import Array

WIDTH = 900
TEXT_SIZE = 15
NOTE_SIZE = 13
LINE_HEIGHT = 22
# The opacity of the starting state, and of labels that matter less.
GHOST = 0.35
MUTED = 0.72

Anchor = Literal["start", "middle", "end"]


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str
    opacity: float
    outline: bool


class Path(NamedTuple):
    points: Array
    colour: str
    opacity: float
    width: float  # 0 fills the shape
    dashed: bool


class Dot(NamedTuple):
    x: float
    y: float
    radius: float
    colour: str
    opacity: float
    hollow: bool


class Label(NamedTuple):
    x: float
    y: float  # the middle of the line
    text: str
    size: float
    anchor: Anchor
    bold: bool
    colour: str
    opacity: float

    def box(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        width = text_width(self.text, self.size, self.bold)
        left = self.x - width * {"start": 0, "middle": 0.5, "end": 1}[self.anchor]
        return left, self.y - self.size * 0.55, left + width, self.y + self.size * 0.55


Mark = Rect | Path | Dot | Label


def _upright(x: float, y: float, width: float, height: float) -> tuple[float, float, float, float]:
    return min(x, x + width), min(y, y + height), abs(width), abs(height)


class Scene:
    """Marks drawn later lie on top of earlier ones."""

    def __init__(self, height: float) -> None:
        self.height = height
        self.marks: list[Mark] = []

    def rect(
        self, x: float, y: float, width: float, height: float, colour: str = INK, opacity: float = 1
    ) -> None:
        """A negative size extends the other way."""
        self.marks.append(Rect(*_upright(x, y, width, height), colour, opacity, False))

    def outline(self, x: float, y: float, width: float, height: float) -> None:
        """The dashed box that a bar leaves where it started."""
        self.marks.append(Rect(*_upright(x, y, width, height), INK, 0.55, True))

    def line(
        self,
        xs: ArrayLike,
        ys: ArrayLike,
        colour: str = INK,
        width: float = 1,
        opacity: float = 1,
        dashed: bool = False,
    ) -> None:
        self.marks.append(Path(np.array([xs, ys], dtype=float).T, colour, opacity, width, dashed))

    def area(self, xs: ArrayLike, ys: ArrayLike, colour: str = INK, opacity: float = 1) -> None:
        self.line(xs, ys, colour, 0, opacity)

    def dot(
        self,
        x: float,
        y: float,
        colour: str = INK,
        radius: float = 5,
        opacity: float = 1,
        hollow: bool = False,
    ) -> None:
        self.marks.append(Dot(x, y, radius, colour, opacity, hollow))

    def text(
        self,
        x: float,
        y: float,
        text: object,
        anchor: Anchor = "start",
        size: float = TEXT_SIZE,
        bold: bool = False,
        colour: str = INK,
        opacity: float = 1,
        room: float | None = None,
    ) -> float:
        """One line of text, shrunk or cut to `room` pixels if that is given. Returns its width."""
        words = str(text)
        if room is not None:
            words, size = shrink_to_fit(words, size, room, bold)
        if words:
            self.marks.append(Label(x, y, words, size, anchor, bold, colour, opacity))
        return text_width(words, size, bold)

    def heading(self, x: float, text: str, y: float = 15, room: float | None = None) -> None:
        self.text(x, y, text, bold=True, room=room)

    def note(
        self, x: float, y: float, text: object, anchor: Anchor = "start", room: float | None = None
    ) -> None:
        """Small, pale text: a tick, a key or a footnote."""
        self.text(x, y, text, anchor, NOTE_SIZE, opacity=MUTED, room=room)

    def pointer(self, x: float, y: float, size: float = 10, opacity: float = 1) -> None:
        """▲ with its tip at (x, y), or ▼ if `size` is negative."""
        self.area([x - size * 0.55, x, x + size * 0.55], [y + size, y, y + size], opacity=opacity)

    def paragraph(self, x: float, y: float, text: str, room: float) -> float:
        """Text wrapped to `room` pixels. Returns the y of the next free line."""
        for line in wrap(text, TEXT_SIZE, room):
            self.text(x, y, line)
            y += LINE_HEIGHT
        return y
