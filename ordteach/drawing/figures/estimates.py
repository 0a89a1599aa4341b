"""Figures of estimates with intervals: odds ratios, slopes by cut, and marginal effects."""

from collections.abc import Mapping
from typing import Any

from matplotlib.figure import Figure

from ordteach.drawing import palette
from ordteach.drawing.figures.canvas import colours
from ordteach.drawing.figures.rows import Group, Row, draw_rows
from ordteach.errors import DataError
from ordteach.fitting import Fit, display
from ordteach.fitting.encoding import ModelColumn
from ordteach.fitting.formula import term_names
from ordteach.inference import effects, parallel
from ordteach.inference.common import check_fit
from ordteach.inference.evaluation import is_ordered
from ordteach.text import listed, say


def forest(fit: Fit, terms: Any = None, per: Mapping[str, float] | None = None) -> Figure:
    """Odds ratios on a log scale or, where exp(β) is not one, the slopes themselves.

    `per={"income": 1000}` shows a numeric predictor per 1,000 units.
    """
    columns, table = _columns(fit, terms), fit.coefficients
    ratios, colour_of = fit.ratio_name is not None, _equation_colours(fit)
    steps = _steps(fit, per)
    grouped: dict[str, list[Row]] = {}
    for parameter, row in zip(fit.parameters, table.itertuples(), strict=True):
        if parameter.term is None or parameter.name not in columns:
            continue
        heading, label = _heading_and_level(fit, columns[parameter.name])
        step = steps.get(parameter.name, 1)
        unit = _per(step) * (step != 1)
        heading, label = heading + unit, label + unit
        if (equation := parameter.equation) is not None:
            heading, label = _contrast(fit, columns[parameter.name]) + unit, equation
        values = (step * x for x in (row.estimate, row.low, row.high))
        found = Row(label, colour_of.get(equation, palette.BLUE), *values)
        grouped.setdefault(heading, []).append(found)
    groups = [Group("" if rows[0].label == h else h, rows) for h, rows in grouped.items()]
    axis = (
        say("优势比 OR（对数刻度）", "Odds ratio (log scale)")
        if ratios
        else say("系数 β", "Slope β")
    )
    if fit.baseline is None:
        order, side = " < ".join(map(str, fit.categories)), int(ratios)
        note = say(
            f"大于 {side} 表示偏向更高的类别。顺序：{order}。",
            f"Above {side} means higher categories. Order: {order}.",
        )
    else:
        note = say(
            f"各类别都与基准类比较：{fit.baseline}。",
            f"Each category is compared with the baseline: {fit.baseline}.",
        )
        note *= bool(fit.spec.varying)
    return draw_rows(groups, display.title(fit), axis, note, ratios)


def threshold_slopes(fit: Fit, terms: Any = None) -> Figure:
    """Each cut's own slope beside the common one: parallel lines put them all near it."""
    columns, table = _columns(fit, terms), parallel.threshold_slopes(fit)
    colour_of, groups = _equation_colours(fit), []
    for name, column in columns.items():
        own = table[table["term"] == name]
        rows = [
            Row(r.equation.replace("|", " | "), colour_of[r.equation], r.estimate, r.low, r.high)
            for r in own.itertuples()
        ]
        groups.append(Group(_contrast(fit, column), rows, own["common"].iloc[0]))
    title = say(f"各切点的斜率：{fit.spec.outcome}", f"The slope at each cut: {fit.spec.outcome}")
    note = say("虚线是共同斜率。", "The dashed line is the common slope. ") + _notes(table)
    return draw_rows(groups, title, say("斜率 β", "Slope β"), note, ratios=False)


def marginal_effects(
    fit: Fit, variables: Any = None, marginal: bool = False, per: Mapping[str, float] | None = None
) -> Figure:
    """The average change in each category's probability. `per` is as in `forest`."""
    table, steps = effects.marginal_effects(fit, variables, marginal=marginal), _steps(fit, per)
    size, shades, groups = len(fit.categories), colours(fit.categories, is_ordered(fit)), []
    for start in range(0, len(table), size):
        own = list(table.iloc[start : start + size].itertuples())
        name, level = own[0].variable, own[0].level
        step = steps.get(name, 1)
        heading = name + _per(step)
        if level is not None:
            heading = f"{name} = {level}" + _reference(fit, name)
        if (alternative := getattr(own[0], "alternative", None)) is not None:
            heading += f" · {alternative}"
        rows = [
            Row(str(r.category), c, step * r.effect, step * r.low, step * r.high)
            for r, c in zip(own, shades, strict=True)
        ]
        groups.append(Group(heading, rows))
    title = say(
        f"平均边际效应：{fit.spec.outcome}", f"Average marginal effects: {fit.spec.outcome}"
    )
    axis = say("概率的变化", "Change in probability")
    return draw_rows(groups, title, axis, _notes(table), ratios=False)


def _columns(fit: Fit, terms: Any) -> dict[str, ModelColumn]:
    check_fit(fit)
    wanted = term_names(True if terms is None else terms, fit.spec.terms)
    return {column.name: column for column in fit.encoder.columns[1:] if column.term in wanted}


def _steps(fit: Fit, per: Mapping[str, float] | None) -> Mapping[str, float]:
    numbers = [name for name in fit.spec.variables if name not in fit.levels]
    if per and not all(name in numbers and step > 0 for name, step in per.items()):
        raise DataError(
            say(
                f"per= 应为数值变量指定正的增量。数值变量有：{listed(numbers)}。",
                f"per= gives numeric predictors a positive step. They are: {listed(numbers)}.",
            )
        )
    return per or {}


def _per(step: float) -> str:
    if step == 1:
        return say("（每单位）", " (per unit)")
    return say(f"（每增加 {step:,.10g}）", f" (per {step:,.10g} units)")


def _equation_colours(fit: Fit) -> dict[str | None, str]:
    if fit.baseline is None:
        return dict(zip(fit.equations, palette.ordered(len(fit.categories))[1:], strict=True))
    return dict(
        zip(map(str, fit.categories), colours(fit.categories, is_ordered(fit)), strict=True)
    )


def _reference(fit: Fit, name: str) -> str:
    if name not in fit.reference:
        return ""
    return say(f"（参照：{fit.reference[name]}）", f" (reference: {fit.reference[name]})")


def _contrast(fit: Fit, column: ModelColumn) -> str:
    return fit.encoder.label(column) + _reference(fit, column.term)


def _heading_and_level(fit: Fit, column: ModelColumn) -> tuple[str, str]:
    if levels := fit.levels.get(column.term):
        return column.term + _reference(fit, column.term), str(levels[column.picks[0][1]])
    return fit.encoder.label(column), fit.encoder.label(column)


def _notes(table: Any) -> str:
    return " ".join(note for note in dict.fromkeys(table["note"]) if note)
