"""A sheet of white paper with a title and a note, on which axes are placed in inches."""

from base64 import b64encode
from collections.abc import Sequence
from io import BytesIO
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from ordteach.drawing import palette
from ordteach.drawing.figures.typeface import SIZE, families, fold, height

INK, FAINT, RULE, PAPER = "#222222", "#666666", "#E4E4E4", "#FFFFFF"
PAGE = 6.6  # the width of text on an A4 page
MARGIN = 0.15
_TITLE, _NOTE = 11.5, 8.5


class Picture(Figure):
    """Shows itself in a notebook without pyplot. `savefig` gives 300 dpi."""

    below_title: Bbox  # the `bbox_inches` for a page that has a caption of its own

    def __repr__(self) -> str:
        return "<Figure>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        png, (inches, tall) = BytesIO(), self.get_size_inches()
        self.savefig(
            png, format="png", dpi=min(144, 2000 / (inches * tall) ** 0.5), facecolor=PAPER
        )
        shown = {"image/png": b64encode(png.getvalue()).decode("ascii")}
        return shown, {"image/png": {"width": round(96 * inches)}}


class Sheet:
    """Positions are inches from the top left corner of the room between the title and the note."""

    def __init__(self, wide: float, tall: float, title: str, note: str) -> None:
        title, note = fold(title, wide, 3, _TITLE), fold(note, wide, 6, _NOTE)
        self.top = MARGIN + height(title, _TITLE) + 0.1
        self.wide = wide + 2 * MARGIN
        self.tall = self.top + tall + 0.1 + height(note, _NOTE) * bool(note) + MARGIN
        self.figure = Picture((self.wide, self.tall), 300, facecolor=PAPER)
        self.figure.set_layout_engine("none")
        self.figure.below_title = Bbox.from_bounds(0, 0, self.wide, self.tall - self.top + 0.08)
        self.write(0, MARGIN - self.top, title, size=_TITLE, va="top")
        self.write(0, tall + 0.1, note, size=_NOTE, va="top", color=FAINT)

    def place(self, x: float, y: float) -> tuple[float, float]:
        return (MARGIN + x) / self.wide, 1 - (self.top + y) / self.tall

    def write(self, x: float, y: float, text: str, **style: Any) -> None:
        plain: dict[str, Any] = {"size": SIZE, "color": INK, "va": "center", "linespacing": 1.25}
        self.figure.text(*self.place(x, y), text, **plain | style)

    def axes(self, x: float, y: float, wide: float, tall: float) -> Axes:
        box = (*self.place(x, y + tall), wide / self.wide, tall / self.tall)
        axes = self.figure.add_axes(box, facecolor="none", axisbelow=True)
        axes.grid(False)
        axes.spines[["top", "right"]].set_visible(False)
        axes.spines[:].set(color=FAINT, linewidth=0.7)
        axes.tick_params(color=FAINT, labelcolor=INK, labelsize=SIZE - 1, length=3, width=0.7)
        return axes

    def finish(self) -> Figure:
        """Every text gets the font, and stays text even if it holds $x$."""
        for text in self.figure.findobj(Text):
            text.set(fontfamily=families(text.get_text()), parse_math=False, usetex=False)
        return self.figure


def tick_labels(values: Sequence[float]) -> list[str]:
    return [f"{round(value, 14):z.8g}".replace("-", "−") for value in values]


def colours(categories: Sequence[Any], ordered: bool) -> list[str]:
    return (palette.ordered if ordered else palette.unordered)(len(categories))
