"""A part of a scene with fixed axes, drawn on in the units of the data."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ordteach.drawing.lettering import spread
from ordteach.drawing.palette import INK
from ordteach.drawing.scene import GHOST, Scene
from ordteach.models import Array

Ticks = Sequence[float] | Mapping[float, str]


class Panel:
    """`box` is left, top, width and height in pixels.

    Leave 45 pixels above it for the title, 40 to its left and 45 below it for the axes.
    Nothing is drawn outside the axes: curves are cut there, and dots stop at the edge.
    """

    def __init__(
        self,
        scene: Scene,
        box: tuple[float, float, float, float],
        x: tuple[float, float] = (0, 1),
        y: tuple[float, float] = (0, 1),
        title: str = "",
    ) -> None:
        self.scene, self.x_range, self.y_range = scene, x, y
        self.left, self.top, self.width, self.height = box
        self.right, self.bottom = self.left + self.width, self.top + self.height
        scene.heading(self.left - 30, title, self.top - 30, room=self.width + 40)

    def x(self, value: Any) -> Any:
        """The pixel of an x value, or of an array of them."""
        low, high = self.x_range
        return self.left + _clipped((value - low) / (high - low)) * self.width

    def y(self, value: Any) -> Any:
        low, high = self.y_range
        return self.bottom - _clipped((value - low) / (high - low)) * self.height

    def axes(self, x_ticks: Ticks = (), y_ticks: Ticks = (), x_label: str = "") -> None:
        """Ticks are numbers, or a dict of position to label. The title names the y axis."""
        scene = self.scene
        for value, label in _labelled(y_ticks):
            y = self.y(value)
            scene.line([self.left, self.right], [y, y], opacity=0.13)
            scene.note(self.left - 7, y, label, "end")
        scene.line([self.left, self.right], [self.bottom] * 2, opacity=0.5)
        for value, label in _labelled(x_ticks):
            x = self.x(value)
            scene.line([x, x], [self.bottom, self.bottom + 4], opacity=0.5)
            scene.note(x, self.bottom + 15, label, "middle")
        middle = self.left + self.width / 2
        scene.text(middle, self.bottom + 33, x_label, "middle", 14, room=self.width + 30)

    def line(
        self,
        xs: ArrayLike,
        ys: ArrayLike,
        colour: str = INK,
        width: float = 3,
        opacity: float = 1,
        dashed: bool = False,
    ) -> None:
        points = np.array([xs, ys], dtype=float).T
        for run in _runs_between(points, *sorted(self.y_range)):
            self.scene.line(self.x(run[:, 0]), self.y(run[:, 1]), colour, width, opacity, dashed)

    def ghost(self, xs: ArrayLike, ys: ArrayLike, colour: str = INK) -> None:
        """A curve of the starting state."""
        self.line(xs, ys, colour, width=2, opacity=GHOST + 0.1, dashed=True)

    def band(
        self, xs: Array, lower: ArrayLike, upper: ArrayLike, colour: str, opacity: float = 1
    ) -> None:
        """The area between two curves; either may be a constant."""
        below, above = (np.broadcast_to(edge, xs.shape) for edge in (lower, upper))
        outline_x, outline_y = np.concatenate([xs, xs[::-1]]), np.concatenate([above, below[::-1]])
        self.scene.area(self.x(outline_x), self.y(outline_y), colour, opacity)

    def dot(
        self,
        x: float,
        y: float,
        colour: str = INK,
        radius: float = 5,
        opacity: float = 1,
        hollow: bool = False,
    ) -> None:
        self.scene.dot(self.x(x), self.y(y), colour, radius, opacity, hollow)

    def vline(
        self, x: float, colour: str = INK, opacity: float = 0.6, dashed: bool = False
    ) -> None:
        self.scene.line([self.x(x)] * 2, [self.top, self.bottom], colour, 1.5, opacity, dashed)

    def hline(self, y: float, colour: str = INK, opacity: float = 0.6) -> None:
        self.scene.line([self.left, self.right], [self.y(y)] * 2, colour, 1.5, opacity)

    def end_labels(
        self, names: Sequence[object], ys: ArrayLike, colours: Sequence[str] = (), room: float = 90
    ) -> None:
        """Names to the right of the panel, beside the curves that end at `ys`, never overlapping."""
        heights = spread(self.y(np.asarray(ys, dtype=float)).tolist(), 18, self.top, self.bottom)
        indent = 18 if colours else 6
        for y, colour in zip(heights, colours, strict=False):
            self.scene.rect(self.right + 9, y - 7, 5, 14, colour)
        for name, y in zip(names, heights, strict=True):
            self.scene.text(self.right + indent, y, name, size=14, room=room - indent)


def _clipped(share: Any) -> Any:
    return share.clip(0, 1) if isinstance(share, np.ndarray) else min(max(share, 0), 1)


def _labelled(ticks: Ticks) -> list[tuple[float, str]]:
    if isinstance(ticks, Mapping):
        return list(ticks.items())
    return [(value, f"{value:g}".replace("-", "−")) for value in ticks]


def _runs_between(points: Array, low: float, high: float) -> list[Array]:
    """The parts of a curve with low ≤ y ≤ high, each ending exactly on the edge."""
    ys = points[:, 1]
    if low - 1e-9 <= ys.min() and ys.max() <= high + 1e-9:
        return [points]
    runs: list[list[tuple[float, float]]] = []
    for (x0, y0), (x1, y1) in pairwise(points.tolist()):
        if max(y0, y1) < low or min(y0, y1) > high:
            continue
        start, end = (
            (x, y) if y == edge else (x0 + (x1 - x0) * (edge - y0) / (y1 - y0), edge)
            for x, y in ((x0, y0), (x1, y1))
            for edge in [min(max(y, low), high)]
        )
        if not runs or runs[-1][-1] != start:
            runs.append([start])
        runs[-1].append(end)
    return [np.array(run) for run in runs]
