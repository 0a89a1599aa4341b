"""The model in probabilities, which is what most readers want to know."""

from typing import Any

import numpy as np
import pandas as pd

from ordteach.analysis.document import Document
from ordteach.analysis.sections.phrases import (
    DASH,
    amount,
    clauses,
    decimal,
    in_full,
    per_step,
    percent,
    points,
)
from ordteach.analysis.study import Study
from ordteach.inference.effects import marginal_effects, predicted_probabilities
from ordteach.text import Text, say

_MOST_TOLD = 3
_MOST_TABULATED = 8
_MOST_DRAWN = 20
_MOST_LEVELS_DRAWN = 8
_BRACKETS = Text("方括号内为 95% 置信区间。", "95% confidence intervals are in brackets.")


def _leading(study: Study) -> list[str]:
    """The few significant predictors that the prose speaks of; else the nearest to it."""
    return [x for x in study.ranked[:_MOST_TOLD] if x in study.significant] or study.ranked[:1]


def _settings(study: Study, name: str) -> list[Any]:
    """A categorical predictor's levels, or a low, a middle and a high value of a number."""
    if name in study.fit.levels:
        return list(study.fit.levels[name])
    x = study.values(name)
    values = np.quantile(x, [0.1, 0.5, 0.9], weights=study.fit.weights, method="inverted_cdf")
    values = values if values[0] < values[-1] else np.array([x.min(), x.max()])
    digits = 1 - int(np.floor(np.log10(study.moments(name)[1])))
    return np.unique(values.round(digits)).tolist()


def _cells(table: pd.DataFrame, value: str, size: int, step: float = 1.0) -> list[list[str]]:
    """A row for each setting, with a percentage for each of the `size` categories."""
    cells = [
        DASH if np.isnan(x) else f"{decimal(x, 1)}\n[{decimal(low, 1)}, {decimal(high, 1)}]"
        for x, low, high in 100 * step * table[[value, "low", "high"]].to_numpy()
    ]
    return [cells[start : start + size] for start in range(0, len(cells), size)]


def predicted(study: Study, document: Document) -> None:
    fit, size = study.fit, len(study.fit.categories)
    rows, told, notes = [], {}, []
    shown = study.strongest(study.request.predictors, _MOST_TABULATED)
    for name in shown:
        values = _settings(study, name)
        table = predicted_probabilities(fit, {name: values})
        labels = [str(x) if name in fit.levels else amount(x) for x in values]
        rows.append([in_full(study, name)])
        rows += [
            [x, *own] for x, own in zip(labels, _cells(table, "probability", size), strict=True)
        ]
        told[name] = _contrast(
            study, name, labels, table["probability"].to_numpy().reshape(-1, size)
        )
        notes += list(table["note"])
    only = say(
        f"只列出联合检验 p 值最小的 {len(shown)} 个变量；全部变量的边际效应见下表。",
        f"Only the {len(shown)} predictors with the smallest joint p-values are shown; the next table covers them all.",
    ) * (len(shown) < len(study.request.predictors))
    spots = say(
        "数值变量一般取第 10、50、90 百分位数附近的值。",
        "Numeric predictors are set near their 10th, 50th and 90th percentiles, where those differ.",
    )
    document.table(
        say("各类别的平均预测概率（%）", "Average predicted probability of each category (%)"),
        [say("变量", "Variable"), *map(str, fit.categories)],
        rows,
        [str(_BRACKETS), only, spots * bool(study.numbers), *notes],
    )
    document.reading(
        say(
            "把所有记录的某个变量都设为左边的值，其他变量保持原样，算出各类别的概率再取平均。每行合计 100%。",
            "Every record is given the value on the left and keeps its other values; the predicted probabilities are then averaged. Each row adds up to 100%.",
        )
    )
    leading = _leading(study)
    document.finding(*(told[name] for name in leading), _caveat(study))
    # A figure of many levels would shrink to fit the page, until nothing in it could be read.
    for name in [x for x in leading if len(fit.levels.get(x, ())) <= _MOST_LEVELS_DRAWN][:1]:
        caption = say(f"各类别的预测概率与“{name}”的关系", f"Predicted probabilities by “{name}”")
        document.figure(caption, "probability_curves", fit, name)


def _caveat(study: Study) -> str:
    return say(
        "不过没有证据表明这些差别超出了抽样波动。",
        "There is no evidence, though, that these differences exceed sampling noise.",
    ) * (not study.significant)


def _telling_category(study: Study, changes: Any) -> int:
    """The one that moves most, and the higher of equals. In an order, one of the two ends."""
    last = len(changes) - 1
    choices = (last, 0) if study.fit.baseline is None else range(last, -1, -1)
    return max(choices, key=lambda k: round(changes[k], 9))


def _contrast(study: Study, name: str, labels: list[str], p: Any) -> str:
    """One category's probability at the two settings between which it differs most."""
    if np.isnan(p).any():
        return ""
    k = _telling_category(study, np.ptp(p, axis=0))
    first, last = sorted([p[:, k].argmin(), p[:, k].argmax()])
    a, b = (
        f"“{labels[i]}”" if name in study.fit.levels else say(f" {labels[i]} ", labels[i])
        for i in (first, last)
    )
    category, p_a, p_b = study.fit.categories[k], percent(p[first, k]), percent(p[last, k])
    return say(
        f"“{name}”为{a}时，结果为“{category}”的概率是 {p_a}，为{b}时则是 {p_b}。",
        f"The probability of “{category}” is {p_a} when “{name}” is {a}, and {p_b} when it is {b}.",
    )


def effects(study: Study, document: Document) -> None:
    fit, size = study.fit, len(study.fit.categories)
    table, rows, told = marginal_effects(fit), [], {}
    for name in study.request.predictors:
        own, levels = table[table["variable"] == name], name in fit.levels
        step = study.steps.get(name, 1.0)
        reference = say(
            f"（参照：{fit.reference.get(name)}）", f" (reference: {fit.reference.get(name)})"
        )
        rows.append([in_full(study, name) + reference * levels])
        labels = map(str, own["level"].iloc[::size]) if levels else [per_step(step)]
        rows += [
            [x, *cells] for x, cells in zip(labels, _cells(own, "effect", size, step), strict=True)
        ]
        told[name] = _largest_effect(study, name, own, step)
    document.table(
        say("平均边际效应（百分点）", "Average marginal effects (percentage points)"),
        [say("变量", "Variable"), *map(str, fit.categories)],
        rows,
        [str(_BRACKETS), *table["note"]],
    )
    document.reading(
        say(
            "每个数是某水平与参照水平的概率之差，或概率随数值变量的变化率，在样本上取平均。每行合计为 0：一些类别多出的，正是另一些少掉的。这里的“效应”是模型中的关联，不一定是因果作用。",
            "Each figure is a difference in probability from the reference level, or a rate of change with a numeric predictor, averaged over the sample. Each row adds up to 0: what some categories gain, others lose. “Effect” here means an association in the model, which need not be causal.",
        )
    )
    document.finding(*(told[name] for name in _leading(study)), _caveat(study))
    name = _leading(study)[0]
    if (table["variable"] == name).sum() <= _MOST_DRAWN:
        caption = say(
            f"“{name}”的平均边际效应（0.01 即 1 个百分点）",
            f"Average marginal effects of “{name}” (0.01 is one percentage point)",
        )
        document.figure(caption, "marginal_effects", fit, [name], per=study.steps)


def _largest_effect(study: Study, name: str, table: pd.DataFrame, step: float) -> str:
    if table["effect"].isna().all():
        return ""
    sizes = table["effect"].abs().fillna(0).to_numpy().reshape(-1, len(study.fit.categories))
    k = _telling_category(study, sizes.max(axis=0))
    row = table.iloc[sizes[:, k].argmax() * sizes.shape[1] + k]
    change, up, category = points(step * row["effect"]), row["effect"] > 0, row["category"]
    if name in study.fit.levels:
        level, reference = row["level"], study.fit.reference[name]
        return say(
            f"“{name}”为“{level}”时，与“{reference}”相比，结果为“{category}”的概率平均{'高' if up else '低'} {change}。",
            f"When “{name}” is “{level}” rather than “{reference}”, the probability of “{category}” is on average {change} {'higher' if up else 'lower'}.",
        )
    return clauses(
        [
            say(
                f"“{name}”每增加 {amount(step)} 个单位，结果为“{category}”的概率平均约{'高' if up else '低'} {change}",
                f"for each increase of {amount(step)} in “{name}”, the probability of “{category}” is on average about {change} {'higher' if up else 'lower'}",
            )
        ]
    )
