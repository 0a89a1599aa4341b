"""The model in probabilities: predictions with intervals, and average marginal effects."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from math import prod
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import ndtr, ndtri

from ordteach.errors import DataError
from ordteach.fitting import ChoiceFit, Fit
from ordteach.fitting.coefficients import probability_interval
from ordteach.fitting.columns import Column, as_frame, read_column
from ordteach.fitting.formula import as_list
from ordteach.fitting.threads import one_thread
from ordteach.inference.averages import Averager
from ordteach.inference.common import check_fit, check_level
from ordteach.inference.frames import Labelled, labelled
from ordteach.models import Array
from ordteach.text import Text, listed, say
from ordteach.waiting import steps

GRID_POINTS = 15
MOST_SETTINGS = 10_000
_RESERVED = ("category", "probability", "se", "low", "high", "note", "p")
_CROSSED = Text(
    "对样本中的一部分记录，累计概率曲线在这里已经交叉，给不出合法的概率。",
    "Here the cumulative curves have crossed for some of the records, so there is no valid probability.",
)
_NO_SLOPE = Text(
    "公式对这个变量的变换有跳跃或无穷大的斜率，导数没有意义。请用 ot.predicted_probabilities 比较它的几个取值。",
    "The formula transforms this variable with a jump or an infinite slope, so a derivative means nothing. Compare some of its values with ot.predicted_probabilities.",
)


@one_thread()
def predicted_probabilities(
    fit: Fit, at: Any = None, level: float = 0.95, marginal: bool = False
) -> Labelled:
    """A row for each setting and category, with an interval that stays inside [0, 1].

    at: a frame or a list of rows; {variable: values} for every combination; or the names of
    variables, for their levels or range. Predictors that it leaves out are averaged over the sample.
    marginal: average over a random intercept, which is otherwise 0.
    """
    check_fit(fit)
    percent, settings = check_level(level), _settings(fit, at)
    free = [name for name in fit.spec.variables if name not in settings.columns]
    crossed = np.zeros(len(settings) * len(fit.categories), dtype=bool)
    if len(settings.columns) and (isinstance(fit, ChoiceFit) or not free) and not _is_names(at):
        table = fit.predict(settings, marginal)
        p, se = table.to_numpy().ravel(), fit.predict_se(settings, marginal).to_numpy().ravel()
        if isinstance(fit, ChoiceFit):
            settings, crossed = table.index.to_frame(), np.zeros(len(p), dtype=bool)
    else:
        p, se = _averages(fit, settings, free, marginal)
        crossed = np.isnan(p)
    p = np.minimum(p, 1)
    low, high = probability_interval(p, se, ndtri((1 + level) / 2))
    names = {name: f"{name}_" if name in _RESERVED else name for name in settings.columns}
    repeated = np.arange(len(settings)).repeat(len(fit.categories))
    frame = settings.rename(columns=names).iloc[repeated].reset_index(drop=True)
    frame = frame.assign(category=list(fit.categories) * len(settings), probability=p, se=se)
    frame = frame.assign(low=low, high=high)
    frame["note"] = np.where(crossed, str(_CROSSED), "")
    averaged = Text(
        "未给定的变量按样本中的实际取值平均。",
        " Predictors that are not set are averaged over the sample.",
    )
    caption = Text(
        "预测概率及 {percent} 置信区间。{averaged}{cluster}",
        "Predicted probabilities with {percent} confidence intervals.{averaged}{cluster}",
    ).format(percent=percent, averaged=averaged if free else "", cluster=_cluster(fit, marginal))
    return labelled(frame, caption, {new: str(old) for old, new in names.items()})


@one_thread()
def marginal_effects(
    fit: Fit, variables: Any = None, level: float = 0.95, marginal: bool = False
) -> Labelled:
    """How each category's probability moves with each variable, on average over the sample.

    For a number this is the derivative, through every term that it enters; for a `level` of a
    categorical variable, the change from the reference level. In a choice fit an attribute moves
    for one `alternative` at a time.
    """
    check_fit(fit)
    percent = check_level(level)
    averager = Averager(fit, marginal, fit.spec.variables)
    found: list[tuple[str, Any, Any, Array, Text]] = []
    unknown = np.full((len(fit.categories), 1 + fit.n_params), np.nan)
    keys = fit.spec.chooser, fit.spec.alternative
    names = [x for x in _known(fit, as_list(variables) or fit.spec.variables) if x not in keys]
    moves = [(name, *move) for name in names for move in _moves(averager, name)]
    for name, alternative, rows in steps(moves, Text("计算边际效应", "Averaging the effects")):
        if (levels := _levels(fit, name)) is None:
            slope = _slope(averager, name, rows)
            why = _NO_SLOPE if slope is None else _CROSSED
            found.append((name, None, alternative, unknown if slope is None else slope, why))
            continue
        reference = fit.reference.get(name, levels[0])
        totals = {x: averager.totals({name: _set(averager, name, x, rows)}) for x in levels}
        base = totals.pop(reference)
        found += [(name, x, alternative, total - base, _CROSSED) for x, total in totals.items()]
    effect, se = averager.estimates([unknown[:0], *(total for *_, total, _ in found)])
    se = np.where(np.isnan(effect), np.nan, se)
    labels = [(*what, c, str(why)) for *what, _, why in found for c in fit.categories]
    columns = ["variable", "level", "alternative", "category", "note"]
    frame = pd.DataFrame(labels, columns=columns, dtype=object)
    if not isinstance(fit, ChoiceFit):
        del frame["alternative"]
    note, arm = frame.pop("note").where(np.isnan(effect), ""), ndtri((1 + level) / 2) * se
    with np.errstate(all="ignore"):
        frame = frame.assign(effect=effect, se=se, p=2 * ndtr(-np.abs(effect / se)))
    caption = Text(
        "平均边际效应及 {percent} 置信区间：概率随数值变量的变化率（每单位），或某水平与参照水平的概率之差，在样本上取平均。{cluster}",
        "Average marginal effects with {percent} confidence intervals: the change in probability per unit of a number, or from the reference level, averaged over the sample.{cluster}",
    ).format(percent=percent, cluster=_cluster(fit, marginal))
    frame = frame.assign(low=effect - arm, high=effect + arm, note=note)
    return labelled(frame, caption, {"alternative": Text("改动的选项", "changed for")})


def _moves(averager: Averager, name: str) -> list[tuple[Any, NDArray[np.bool_]]]:
    """The rows in which a variable moves together: all of them, or those of one alternative."""
    fit, values = averager.fit, averager.sample.columns[name].values
    if isinstance(fit, ChoiceFit) and fit.layout.is_attribute(values):
        offered = fit.layout.alternative
        return [(alternative, offered == j) for j, alternative in enumerate(fit.categories)]
    return [(None, np.ones(len(values), dtype=bool))]


def _cluster(fit: Fit, marginal: bool) -> Text | str:
    if not fit.spec.random_intercept:
        return ""
    if marginal:
        return Text("已对随机截距取平均。", " The random intercept is averaged over.")
    return Text(
        "随机截距取 0，即一个典型的群组。", " The random intercept is 0: a typical cluster."
    )


def _known(fit: Fit, names: list[Any]) -> list[str]:
    if unknown := [name for name in names if name not in fit.spec.variables]:
        raise DataError(
            say(
                f"模型里没有这些变量：{listed(unknown)}。它的解释变量是：{listed(fit.spec.variables)}。",
                f"The model does not have these variables: {listed(unknown)}. Its predictors are: {listed(fit.spec.variables)}.",
            )
        )
    return names


def _levels(fit: Fit, name: str) -> tuple[Any, ...] | None:
    column = fit.sample.columns[name]
    return fit.levels.get(name) or (column.coded().labels if column.levels else None)


def _usual_values(fit: Fit, name: str) -> Any:
    if levels := _levels(fit, name):
        return levels
    values = np.unique(fit.sample.columns[name].values)
    if len(values) > GRID_POINTS:
        return np.linspace(values[0], values[-1], GRID_POINTS)
    return Column(values).coded().labels


def _is_names(at: Any) -> bool:
    return isinstance(at, str | list | tuple) and all(isinstance(x, str) for x in as_list(at))


def _settings(fit: Fit, at: Any) -> pd.DataFrame:
    """A row for each setting, and a column for each variable that is set."""
    if at is None:
        return pd.DataFrame(index=[0])
    if isinstance(fit, ChoiceFit):
        return as_frame(at)
    if _is_names(at):
        at = {name: _usual_values(fit, name) for name in _known(fit, as_list(at))}
    if isinstance(at, Mapping):
        values = [as_list(at[name]) for name in _known(fit, list(at))]
        _check_count(prod(map(len, values)))
        return pd.DataFrame(list(product(*values)), columns=list(at))
    frame = as_frame(at)
    given = [name for name in frame.columns.unique() if name in fit.spec.variables]
    if len(given) < len(fit.spec.variables):  # then a stray column is probably a misspelt one
        _known(fit, list(frame.columns))
        _check_count(len(frame))
    return frame[given]


def _check_count(settings: int) -> None:
    if not 0 < settings <= MOST_SETTINGS:
        raise DataError(
            say(
                f"at 给出了 {settings:,} 种取值组合；应在 1 到 {MOST_SETTINGS:,} 之间。",
                f"at gives {settings:,} combinations of values; there must be 1 to {MOST_SETTINGS:,}.",
            )
        )


def _averages(
    fit: Fit, settings: pd.DataFrame, free: list[str], marginal: bool
) -> tuple[Array, Array]:
    averager = Averager(fit, marginal, free)
    columns = {name: read_column(settings, name, fit.spec.missing) for name in settings.columns}
    if gaps := [name for name, column in columns.items() if column.absent().any()]:
        raise DataError(
            say(
                f"at 里的 {listed(gaps)} 有缺失值。请给出具体的取值。",
                f"In at, {listed(gaps)} has a missing value. Give the value to use.",
            )
        )
    totals = []
    for i in steps(range(len(settings)), Text("计算预测概率", "Averaging the probabilities")):
        everyone = np.full(len(averager.shares), i)
        totals.append(averager.totals({name: c.take(everyone) for name, c in columns.items()}))
    p, se = averager.estimates(totals)
    return p, np.where(np.isnan(p), np.nan, se)


def _set(averager: Averager, name: str, level: Any, rows: NDArray[np.bool_]) -> Column:
    """The column with this level in these rows."""
    column = averager.sample.columns[name]
    value = float(level) if column.levels is None else column.levels.index(level)
    return replace(column, values=np.where(rows, value, column.values))


def _slope(averager: Averager, name: str, rows: NDArray[np.bool_]) -> Array | None:
    """The average derivative by a central difference, or None if there is no derivative."""
    columns, shares = (
        averager.sample.columns,
        averager.sample.weights / averager.sample.weights.sum(),
    )
    x = columns[name].values
    spread = np.sqrt(shares @ (x - shares @ x) ** 2) or 1.0
    codings = averager.fit.encoder.codings.values()
    transforms = [c for c in codings if c.factor.code and name in c.factor.variables]
    # A spline ends where the data end, and a log bends ever faster towards 0.
    ends = (x.min(), x.max()) if transforms and np.ptp(x) else (-np.inf, np.inf)
    # A shorter step would drown in the rounding of a term such as a calendar year cubed.
    step = 3e-4 * (np.clip(x, 1e-5 * spread, spread) if ends[0] > 0 else spread)

    def around(times: int) -> tuple[Column, Column, Array]:
        up, down = np.clip(x + times * step, *ends), np.clip(x - times * step, *ends)
        return Column(up), Column(down), up - down

    for coding in transforms:
        if coding.levels:
            return None
        near, far = (
            (coding.encode({**columns, name: up}) - coding.encode({**columns, name: down})) / width
            for up, down, width in (around(1), around(2))
        )
        if not near.any() or np.abs(near - far).max() > 0.1 * np.abs(near).max():
            return None
    up, down, width = around(1)
    if isinstance(averager.fit, ChoiceFit):
        up, down = (Column(np.where(rows, end.values, x)) for end in (up, down))
        width, by_row = np.full(len(averager.shares), np.inf), width
        width[averager.fit.layout.chooser[rows]] = by_row[rows]
    weights = averager.shares / width
    return averager.totals({name: up}, weights) - averager.totals({name: down}, weights)
