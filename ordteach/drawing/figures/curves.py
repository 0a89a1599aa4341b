"""Each category's probability as one variable changes."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ordteach.drawing.figures.canvas import PAGE, RULE, Sheet, colours, tick_labels
from ordteach.drawing.figures.panels import panels
from ordteach.drawing.figures.rows import Group, Row, draw_rows
from ordteach.drawing.figures.typeface import fold, height, width
from ordteach.errors import DataError
from ordteach.fitting import ChoiceFit, Fit
from ordteach.inference.common import check_fit
from ordteach.inference.effects import predicted_probabilities
from ordteach.inference.evaluation import is_ordered
from ordteach.models import Array
from ordteach.text import listed, say

# More curves than this are hard to tell apart by colour, so each gets a panel.
_TOGETHER = 7
_UNSEEN = 0.002  # of the plot's height: how far a straight piece may stray from its curve


def probability_curves(fit: Fit, variable: str | None = None, marginal: bool = False) -> Figure:
    """Curves with 95% bands for a number, and points with intervals for a categorical variable.

    `variable` defaults to the first predictor. The others are averaged over the sample.
    """
    check_fit(fit)
    if isinstance(fit, ChoiceFit) or not fit.spec.variables:
        raise DataError(
            say(
                "概率曲线需要一个带解释变量的 ot.fit 结果。选择模型请改动数据后用 predict 比较。",
                "Probability curves need a result of ot.fit that has a predictor. For a choice model, change the data and compare predict.",
            )
        )
    name = fit.spec.variables[0] if variable is None else variable
    column = fit.sample.columns.get(name) if name in fit.spec.variables else None
    levels = column is None or name in fit.levels or column.levels is not None
    if column is not None and not levels:
        x = np.unique(column.values)
        coded = any(c.levels and name in c.factor.variables for c in fit.encoder.codings.values())
        levels = len(x) == 2 or (coded and len(x) <= 15)
    values, bands, note = _at(fit, [name], marginal) if levels else _along(fit, name, x, marginal)
    size = len(fit.categories)
    shades = colours(fit.categories, is_ordered(fit))
    title = say(
        f"各类别的概率：{fit.spec.outcome}", f"Probability of each category: {fit.spec.outcome}"
    )
    axis, labels = say("预测概率", "Predicted probability"), [str(value) for value in values]
    long = max(map(width, labels)) * len(values) > 9
    if levels and (len(values) > 8 or (long and size * len(values) <= 40)):
        groups = [
            Group(
                f"{name} = {label}",
                [Row(str(c), shades[k], *bands[k, :, i]) for k, c in enumerate(fit.categories)],
            )
            for i, label in enumerate(labels)
        ]
        return draw_rows(groups, title, axis, note, ratios=False)
    if size > _TOGETHER:
        if levels and max(map(width, labels)) * len(values) > 1.2:  # inches across a panel
            key = (f"{i} = {fold(label, 2.0, 1)}" for i, label in enumerate(labels, 1))
            note = f"{listed(key)}{say('。', '. ')}{note}"
            labels = [str(i + 1) for i in range(len(labels))]
        sheet, plots = panels(fit.categories, title, name, axis, note)
        for axes in plots if levels else ():
            axes.set_xticks(range(len(labels)), labels)
    else:
        sheet, axes = _one_plot(fit, shades, labels if levels else [], title, name, axis, note)
        plots = [axes] * size
    top = min(1.0, 1.08 * float(np.nanmax(bands, initial=0.01)))
    for k, (axes, colour, (p, low, high)) in enumerate(zip(plots, shades, bands, strict=True)):
        if levels:
            shift = (k - (size - 1) / 2) * min(0.08, 0.5 / size) * (size <= _TOGETHER)
            places = np.arange(len(values)) + shift
            if column is not None and column.ordered:
                axes.plot(places, p, color=colour, lw=1, alpha=0.5)
            axes.vlines(places, low, high, color=colour, lw=1.8)
            axes.plot(places, p, "o", color=colour, ms=7, mec="white", mew=0.7)
            axes.set_xlim(-0.5, len(values) - 0.5)
        else:
            axes.fill_between(values, low, high, color=colour, alpha=0.18, lw=0)
            axes.plot(values, p, color=colour, lw=2)
            ticks = list(
                MaxNLocator(2 if size > _TOGETHER else 6).tick_values(values[0], values[-1])
            )
            axes.set(xticks=ticks, xticklabels=tick_labels(ticks), xlim=(values[0], values[-1]))
        ticks = list(MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(0, top))
        axes.set(yticks=ticks, yticklabels=tick_labels(ticks), ylim=(0, top))
    return sheet.finish()


def _at(fit: Fit, at: Any, marginal: bool) -> tuple[list[Any], Array, str]:
    """The values, their bands as (category, probability | low | high, value), and the caption."""
    table, size = predicted_probabilities(fit, at, marginal=marginal), len(fit.categories)
    bands = table[["probability", "low", "high"]].to_numpy().reshape(-1, size, 3).transpose(1, 2, 0)
    return table.iloc[::size, 0].tolist(), bands, str(table.caption)


def _along(fit: Fit, name: str, x: Array, marginal: bool) -> tuple[list[Any], Array, str]:
    """Each point is a pass over the sample, so points are added only until no corner shows."""
    values, bands, note = _at(fit, {name: np.linspace(x[0], x[-1], 15).tolist()}, marginal)
    while len(values) < 50 and not np.abs(np.diff(bands, 2)).max() / 8 < _UNSEEN * bands.max():
        middles, places = np.convolve(values, [0.5, 0.5], "valid"), np.arange(1, len(values))
        bands = np.insert(bands, places, _at(fit, {name: middles.tolist()}, marginal)[1], axis=2)
        values = np.insert(values, places, middles).tolist()
    return values, bands, note


def _one_plot(
    fit: Fit,
    shades: list[str],
    levels: list[str],
    title: str,
    x_title: str,
    y_title: str,
    note: str,
) -> tuple[Sheet, Axes]:
    """Shared axes, with a key that runs from the highest category down."""
    names = [fold(name, 1.6) for name in fit.categories]
    wide = PAGE - 1.1 - max(map(width, names))
    tall = max(2.9, sum(height(name) + 0.08 for name in names))
    labels = [fold(label, wide / len(levels) - 0.08, 4) for label in levels]
    x_title = fold(x_title, wide)
    below = tall + 0.17 + max(map(height, labels or [""]))
    sheet = Sheet(PAGE, below + height(x_title), title, note)
    axes = sheet.axes(0.6, 0, wide, tall)
    axes.grid(axis="y", color=RULE, linewidth=0.6)
    axes.set_xticks(range(len(labels)), labels)
    sheet.write(0.08, tall / 2, y_title, rotation=90, ha="center")
    sheet.write(0.6 + wide / 2, below, x_title, ha="center", va="top")
    y = 0.0
    for name, colour in list(zip(names, shades, strict=True))[:: -1 if is_ordered(fit) else 1]:
        sheet.write(wide + 0.85, y + height(name) / 2, "●", color=colour)
        sheet.write(wide + 1.05, y + height(name) / 2, name)
        y += height(name) + 0.08
    return sheet, axes
