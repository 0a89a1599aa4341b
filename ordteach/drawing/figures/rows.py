"""Estimates with their intervals, one to a row, under headings."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ordteach.drawing.figures.canvas import FAINT, INK, PAGE, RULE, Sheet, tick_labels
from ordteach.drawing.figures.typeface import fold, height, width
from ordteach.errors import DataError
from ordteach.text import number, say

MOST_ROWS = 400
_INDENT = 0.14


class Row(NamedTuple):
    label: str
    colour: str
    estimate: float
    low: float
    high: float


class Group(NamedTuple):
    heading: str  # empty for a row that stands alone
    rows: Sequence[Row]
    common: float = np.nan  # a value to compare the rows with


def draw_rows(groups: Sequence[Group], title: str, axis: str, note: str, ratios: bool) -> Figure:
    """With `ratios` the values are logs, and are labelled as their exponentials."""
    rows = [row for group in groups for row in group.rows]
    _check_count(len(rows))
    figures = [_figures(row, ratios) for row in rows]
    labels = [fold(row.label, 2.3) for row in rows]
    left = max(max(map(width, labels)) + _INDENT + 0.15, 1.0)
    right = max(map(width, figures)) + 0.15
    wide = max(PAGE, left + 2.4 + right)
    headings = [fold(group.heading, wide - 0.2, 2) for group in groups]
    tall = sum(height(text) + 0.06 for text in [*labels, *filter(None, headings)]) + 0.08 * len(
        groups
    )
    sheet = Sheet(wide, tall + 0.75, title, note)
    sheet.write(
        wide, 0.08, say("估计值 [95% 置信区间]", "Estimate [95% CI]"), ha="right", color=FAINT
    )
    axes = sheet.axes(left, 0.22, wide - left - right, tall)
    limits = _scale(axes, [v for row in rows for v in row[2:]] + [g.common for g in groups], ratios)
    axes.set(ylim=(tall, 0), yticks=[])
    axes.spines["left"].set_visible(False)
    sheet.write((wide + left - right) / 2, tall + 0.64, axis, ha="center")

    y, texts = 0.0, zip(labels, figures, strict=True)
    for group, heading in zip(groups, headings, strict=True):
        across = ([-left / (wide - left - right), 1 + right / (wide - left - right)], [y, y])
        axes.plot(*across, color=RULE, lw=0.7, clip_on=False, transform=axes.get_yaxis_transform())
        y += 0.04
        if heading:
            sheet.write(0, y + 0.25 + height(heading) / 2, heading)
            y += height(heading) + 0.06
        start = y
        for row, (label, numbers) in zip(group.rows, texts, strict=False):
            middle, y = y + height(label) / 2 + 0.03, y + height(label) + 0.06
            sheet.write(_INDENT * bool(heading), middle + 0.22, label)
            sheet.write(wide, middle + 0.22, numbers, ha="right")
            axes.plot(np.clip([row.low, row.high], *limits), [middle] * 2, color=row.colour, lw=1.8)
            axes.plot(row.estimate, middle, "o", color=row.colour, ms=6.5, mec="white", mew=0.7)
        # In pieces, so that no line runs through a long heading.
        axes.plot([0, 0], [start, y], color=FAINT, lw=0.8, zorder=1)
        axes.plot([group.common] * 2, [start, y], color=INK, lw=1.1, ls=(0, (3, 2)), zorder=1)
        y += 0.04
    return sheet.finish()


def _scale(axes: Axes, values: list[float], ratios: bool) -> tuple[float, float]:
    known = np.array([0, *filter(np.isfinite, values)])
    known = np.clip(known, -200, 200) if ratios else known
    pad = 0.06 * (np.ptp(known) or 1)
    low, high = known.min() - pad, known.max() + pad
    if ratios:
        ticks = _round_ratios(low, high)
        axes.set_xticks(np.log(ticks), [f"{tick:.12g}".replace("-", "−") for tick in ticks])
    else:
        plain = list(MaxNLocator(4, steps=[1, 2, 5, 10]).tick_values(low, high))
        axes.set_xticks(plain, tick_labels(plain))
    return axes.set_xlim(low, high)


def _round_ratios(low: float, high: float) -> np.ndarray:
    if high - low < 1.5:
        return np.array(
            MaxNLocator(4 if high - low > 1e-3 else 2, steps=[1, 2, 5, 10]).tick_values(
                np.exp(low), np.exp(high)
            )
        ).clip(1e-9)
    base = 2.0 if high - low < 4.2 else 10 ** np.ceil((high - low) / 11)
    return base ** np.arange(np.ceil(low / np.log(base)), high / np.log(base))


def _figures(row: Row, ratios: bool) -> str:
    if np.isnan(row.estimate):
        return "—"
    values = np.exp(np.minimum(row[2:], 700)) if ratios else np.array(row[2:])
    # Enough decimals to tell the limits apart, even for a slope per yuan.
    gap = values[2] - values[1]
    digits = int(np.clip(1 - np.floor(np.log10(gap)), 2, 10)) if gap > 0 else 2
    digits = digits if ratios else max(digits, 3)
    if digits > 6 and not ratios:
        return "{:.1e} [{:.1e}, {:.1e}]".format(*values).replace("-", "−")
    estimate, low, high = (f"{v:.1e}" if abs(v) >= 1e5 else number(v, digits) for v in values)
    return f"{estimate} [{low}, {high}]"


def _check_count(rows: int) -> None:
    if not rows:
        raise DataError(
            say(
                "模型里没有解释变量，没有可画的效应。请先加入解释变量。",
                "The model has no predictors, so there is no effect to draw. Add one first.",
            )
        )
    if rows > MOST_ROWS:
        raise DataError(
            say(
                f"这张图会有 {rows} 行，上限是 {MOST_ROWS} 行。请用第二个参数列出要画的变量。",
                f"This figure would have {rows} rows and the limit is {MOST_ROWS}. List the variables to draw as the second argument.",
            )
        )
