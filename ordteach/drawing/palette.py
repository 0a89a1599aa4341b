"""One set of colours, safe for colour-blind readers and visible on light and dark pages."""

from functools import cache

import numpy as np

# Whatever colour the page gives its text.
INK = "currentColor"

# Okabe and Ito's colours, for categories with no order and for things being compared.
RED, BLUE, GREEN, ORANGE = "#D55E00", "#2B87C8", "#009E73", "#E69F00"
PINK, SKY, YELLOW, GREY = "#CC79A7", "#56B4E9", "#D9CB30", "#8C8C8C"
_UNORDERED = (RED, BLUE, GREEN, ORANGE, PINK, SKY, YELLOW, GREY)

# Steadily darker, so that the order survives in grey print.
_RAMP = ("#E8BE3A", "#6CB85F", "#21918C", "#3F6DB8", "#7049AE")


def unordered(count: int) -> list[str]:
    return [_UNORDERED[i % len(_UNORDERED)] for i in range(count)]


def ordered(count: int) -> list[str]:
    """Colours from light (the lowest category) to dark (the highest)."""
    return list(_ramp(count))


@cache
def _ramp(count: int) -> list[str]:
    stops = np.array([_rgb(colour) for colour in _RAMP])
    at = np.linspace(0, len(_RAMP) - 1, count)
    channels = [np.interp(at, range(len(_RAMP)), channel) for channel in stops.T]
    return ["#" + bytes(round(c) for c in rgb).hex().upper() for rgb in zip(*channels, strict=True)]


@cache
def ink_on(colour: str) -> str:
    """Black or white, whichever reads better on this colour."""
    return "#000000" if luminance(colour) > 0.18 else "#FFFFFF"


def luminance(colour: str) -> float:
    red, green, blue = ((channel / 255) ** 2.2 for channel in _rgb(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _rgb(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))
