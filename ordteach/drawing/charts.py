"""Parts that many explorers share: bars, strips and legends."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ordteach.drawing.lettering import SMALLEST, text_width, wrap
from ordteach.drawing.palette import ink_on
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import GHOST, WIDTH, Scene
from ordteach.text import number


def bars(
    panel: Panel,
    names: Sequence[object],
    values: ArrayLike,
    colours: Sequence[str],
    ghost: ArrayLike | None = None,
    digits: int = 3,
) -> None:
    """Upright bars, each with its value above and its name below; `ghost` is a dashed outline."""
    scene, slot = panel.scene, panel.width / len(names)
    now = np.asarray(values).tolist()
    before = now if ghost is None else np.asarray(ghost).tolist()
    for i, (name, colour) in enumerate(zip(names, colours, strict=True)):
        middle, width = panel.left + slot * (i + 0.5), min(slot * 0.66, 64)
        top, ghost_top = panel.y(now[i]), panel.y(before[i])
        scene.rect(middle - width / 2, top, width, panel.bottom - top, colour)
        if top - ghost_top >= 22 and width < 48:
            # The sides of a narrow outline would run through the number.
            scene.rect(middle - width / 2, ghost_top, width, top - ghost_top, opacity=0.08)
            ends = [middle - width / 2, middle + width / 2]
            scene.line(ends, [ghost_top] * 2, width=1.5, opacity=0.55, dashed=True)
        elif abs(top - ghost_top) > 0.5:
            height = panel.bottom - ghost_top
            scene.outline(middle - width / 2, ghost_top, width, height)
        # Above the ghost where its dashes would run through the number.
        label_y = (ghost_top if 0 < top - ghost_top < 22 else top) - 11
        scene.text(middle, label_y, number(now[i], digits), "middle", bold=True, room=slot - 2)
        _name_below(scene, middle, panel.bottom + 15, str(name), slot - 1)


def _name_below(scene: Scene, x: float, y: float, name: str, room: float) -> None:
    """On two lines if need be: cut short, “Strongly agree” and “Strongly disagree” look alike."""
    first = wrap(name, SMALLEST, room)[0]
    rest = name.strip().removeprefix(first).strip()
    scene.text(x, y, first, "middle", SMALLEST if rest else 14, room=room)
    scene.text(x, y + 14, rest, "middle", SMALLEST, room=room)


def probability_bars(
    scene: Scene,
    box: tuple[float, float, float, float],
    title: str,
    names: Sequence[object],
    values: ArrayLike,
    colours: Sequence[str],
    ghost: ArrayLike | None = None,
) -> None:
    """A whole panel of bars on an axis from 0 to 1."""
    panel = Panel(scene, box, title=title)
    panel.axes(y_ticks=[0, 0.5, 1])
    bars(panel, names, values, colours, ghost)


def horizontal_bar(
    panel: Panel,
    y: float,
    start: float,
    end: float,
    thickness: float,
    colour: str,
    ghost: float | None = None,
) -> None:
    """A bar along the x axis at pixel row `y`. An arrowhead says that it runs past the axis.

    `ghost` is where it ended at first.
    """
    left, right = panel.x(start), panel.x(end)
    panel.scene.rect(left, y - thickness / 2, right - left, thickness, colour)
    if ghost is not None and abs(panel.x(ghost) - right) > 0.5:
        panel.scene.outline(left, y - thickness / 2, panel.x(ghost) - left, thickness)
    if not panel.x_range[0] <= end <= panel.x_range[1]:
        way = 1 if end > start else -1
        tip = [right + 3 * way, right + 13 * way, right + 3 * way]
        panel.scene.area(tip, [y - thickness / 2, y, y + thickness / 2], colour)


def strip(
    scene: Scene,
    box: tuple[float, float, float, float],
    shares: ArrayLike,
    colours: Sequence[str],
    names: Sequence[object] | None = None,
    opacity: float = 1,
    digits: int | None = 3,
) -> list[float]:
    """Shares laid end to end, labelled where there is room. Returns the pixels of the joints."""
    left, top, width, height = box
    values = np.asarray(shares).tolist()
    joints = [left + width * total for total in [0.0, *np.cumsum(values).tolist()]]
    for i, (share, colour) in enumerate(zip(values, colours, strict=True)):
        room = joints[i + 1] - joints[i]
        scene.rect(joints[i], top, max(room - 1, 0), height, colour, opacity)
        value = "" if digits is None else number(share, digits)
        choices = [f"{names[i]} {value}".strip(), value] if names is not None else [value]
        label = next((c for c in choices if text_width(c, 14, bold=True) < room - 6), "")
        middle = joints[i] + room / 2
        scene.text(middle, top + height / 2, label, "middle", 14, True, ink_on(colour))
    return joints


def ghost_strip(
    scene: Scene, box: tuple[float, float, float, float], shares: ArrayLike, colours: Sequence[str]
) -> None:
    """The thin, pale strip that remembers the starting shares."""
    strip(scene, box, shares, colours, opacity=GHOST, digits=None)


def ribbons(
    scene: Scene,
    rows: tuple[float, float],
    above: ArrayLike,
    below: ArrayLike,
    colours: Sequence[str],
) -> None:
    """Pale links from the joints of one strip to those of the next, between two pixel rows."""
    (top, bottom), upper, lower = rows, np.asarray(above), np.asarray(below)
    for j, colour in enumerate(colours):
        corners = [upper[j], upper[j + 1], lower[j + 1], lower[j]]
        scene.area(corners, [top, top, bottom, bottom], colour, 0.22)


def legend(
    scene: Scene,
    x: float,
    y: float,
    names: Sequence[object],
    colours: Sequence[str],
    room: float | None = None,
) -> None:
    """A row of swatches and names within `room` pixels, by default up to the right edge."""
    room = WIDTH - 10 - x if room is None else room
    crowded = sum(text_width(str(name), 14) + 34 for name in names) > room
    for name, colour in zip(names, colours, strict=True):
        each = room / len(names) - 34 if crowded else None
        x += swatch(scene, x, y, name, colour, each, size=14) + 16


def swatch(
    scene: Scene,
    x: float,
    y: float,
    name: object,
    colour: str,
    room: float | None = None,
    size: float = 15,
) -> float:
    """A square of colour and a name of at most `room` pixels. Returns their width."""
    scene.rect(x, y - 6, 12, 12, colour)
    return 18 + scene.text(x + 18, y, name, size=size, room=room)
