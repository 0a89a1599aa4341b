"""The table of coefficients, and each of them in words."""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np

from ordteach.analysis.document import Document
from ordteach.analysis.sections.phrases import (
    amount,
    clauses,
    cut_name,
    decimal,
    in_full,
    p_cell,
    p_is,
    per_step,
    ratio,
)
from ordteach.analysis.study import ALPHA, Study
from ordteach.fitting import Fit
from ordteach.inference.frames import digits_for
from ordteach.text import say

MOST_DESCRIBED = 10  # predictors; the table has the rest
_MOST_DRAWN = 36


class Slope(NamedTuple):
    variable: str
    level: Any  # None for a number
    equation: int | None  # None if the equations share it
    row: Any  # of fit.coefficients


def slopes_of(fit: Fit) -> dict[str, list[Slope]]:
    """By predictor, and within it by equation."""
    columns, found = {column.name: column for column in fit.encoder.columns}, defaultdict(list)
    places: dict[Any, int] = {equation: k for k, equation in enumerate(fit.equations)}
    for parameter, row in zip(fit.parameters, fit.coefficients.itertuples(), strict=True):
        if (name := parameter.term) is not None:
            levels = fit.levels.get(name)
            level = levels[columns[parameter.name].picks[0][1]] if levels else None
            found[name].append(Slope(name, level, places.get(parameter.equation), row))
    return {name: sorted(own, key=lambda slope: slope.equation or 0) for name, own in found.items()}


def coefficients(study: Study, document: Document) -> None:
    fit, ratios = study.fit, study.fit.ratio_name is not None
    header = [say("变量", "Variable"), "β", say("标准误", "SE"), "z", "p"]
    header += ["OR", say("OR 的 95% CI", "95% CI of OR")] if ratios else ["95% CI"]
    slopes = slopes_of(fit)
    notes = [say("CI 为 Wald 置信区间。", "CI is the Wald confidence interval.")]
    if fit.spec.cluster:
        notes.append(say("标准误为群组稳健标准误。", "Standard errors are cluster-robust."))
    if fit.spec.penalty:
        notes.append(say("采用 Firth 惩罚似然估计。", "Estimated with Firth's penalty."))
    notes += [
        say(
            f"“{name}”的 β 除以 {amount(step)} 即为每单位的系数。",
            f"For the slope per unit of “{name}”, divide its β by {amount(step)}.",
        )
        for name, step in study.steps.items()
        if step != 1
    ]
    rows = (
        _multinomial_rows(study, slopes)
        if fit.baseline is not None
        else _ordinal_rows(study, slopes)
    )
    caption = say(f"“{fit.spec.outcome}”的回归结果", f"Regression results for “{fit.spec.outcome}”")
    document.table(caption, header, rows, notes, key="slopes")
    document.reading(*_reading(study))
    told = study.strongest(study.request.predictors, MOST_DESCRIBED)
    first, *others = (described(study, name, slopes[name]) for name in told)
    document.finding(*first)
    for sentences in others:
        document.text(*sentences, kind="finding")
    if len(told) < len(slopes):
        document.text(only_the_strongest(), kind="finding")
    if sum(map(len, slopes.values())) <= _MOST_DRAWN:
        what = say("优势比", "Odds ratios") if ratios else say("系数", "Coefficients")
        caption = say(f"{what}及其 95% 置信区间", f"{what} with 95% confidence intervals")
        document.figure(caption, "forest", fit, per=study.steps)


def _cells(row: Any, ratios: bool, step: float = 1.0) -> list[str]:
    digits = digits_for(step * row.se)
    estimate, se = decimal(step * row.estimate, digits), decimal(step * row.se, digits)
    size, low, high = _effect(row, ratios, step)
    cells = [estimate, se, decimal(row.z), p_cell(row.p)]
    if ratios and np.isnan(row.ratio):  # an intercept
        return [*cells, "", ""]
    return [*cells, *[size] * ratios, f"[{low}, {high}]"]


def _effect(row: Any, ratios: bool, step: float) -> list[str]:
    """The odds ratio, or else the slope, and the ends of its interval."""
    values, digits = step * np.array([row.estimate, row.low, row.high]), digits_for(step * row.se)
    with np.errstate(over="ignore"):
        return [ratio(np.exp(x), digits) if ratios else decimal(x, digits) for x in values]


def _rows(study: Study, slopes: list[Slope], prefix: str = "") -> list[list[str]]:
    """One predictor in one equation, under its reference level."""
    fit, name = study.fit, slopes[0].variable
    ratios = fit.ratio_name is not None
    if name not in fit.levels:
        step = study.steps[name]
        return [[prefix + per_step(step), *_cells(slopes[0].row, ratios, step)]]
    reference = f"{prefix}{fit.reference[name]}{say('（参照）', ' (reference)')}"
    rows = [[f"{prefix}{slope.level}", *_cells(slope.row, ratios)] for slope in slopes]
    return [[reference, "0", "", "", "", *["1"] * ratios, ""], *rows]


def _ordinal_rows(study: Study, slopes: dict[str, list[Slope]]) -> list[list[str]]:
    fit, rows = study.fit, []
    for name, own in slopes.items():
        for k in dict.fromkeys(slope.equation for slope in own):
            cut = (
                ""
                if k is None
                else say(f"（切点 {cut_name(fit, k)}）", f" (cut {cut_name(fit, k)})")
            )
            rows += [
                [in_full(study, name) + cut],
                *_rows(study, [s for s in own if s.equation == k]),
            ]
    return rows


def _multinomial_rows(study: Study, slopes: dict[str, list[Slope]]) -> list[list[str]]:
    fit, rows = study.fit, []
    for k, (category, row) in enumerate(
        zip(fit.equations, fit.coefficients.itertuples(), strict=False)
    ):
        rows.append(
            [say(f"“{category}”相对于“{fit.baseline}”", f"“{category}” against “{fit.baseline}”")]
        )
        rows.append([say("截距", "Intercept"), *_cells(row, True)])
        for name, own in slopes.items():
            prefix = name.rstrip(":：") + say("：", ": ")
            rows += _rows(study, [s for s in own if s.equation == k], prefix)
    return rows


def _event(fit: Fit, k: int | None) -> str:
    """What the odds are the odds of."""
    model, names = fit.spec.model, fit.categories
    if fit.baseline is not None:
        category = fit.equations[k or 0]
        return say(
            f"属于“{category}”而非“{fit.baseline}”", f"“{category}” rather than “{fit.baseline}”"
        )
    if len(names) == 2 or (k is not None and model == "adjacent"):
        low, high = names[k or 0], names[(k or 0) + 1]
        return say(f"属于“{high}”而非“{low}”", f"“{high}” rather than “{low}”")
    if k is not None and model == "cumulative":
        return say(f"结果高于“{names[k]}”", f"being above “{names[k]}”")
    if k is not None:
        return say(f"达到“{names[k]}”后继续往上", f"going beyond “{names[k]}” once it is reached")
    return {
        "cumulative": say("处于更高类别", "being in a higher category"),
        "adjacent": say(
            "在相邻两类中处于较高一类", "being in the higher of two neighbouring categories"
        ),
        "continuation": say("达到某一类别后继续往上", "going beyond a category once it is reached"),
    }[model]


def _reading(study: Study) -> list[str]:
    fit = study.fit
    if fit.ratio_name is None:
        return [
            say(
                f"β 为正表示倾向于更高的类别，为负则相反；区间不含 0 即 p < 0.05。在 {fit.spec.link} 连接下，exp(β) 不是优势比，效应的大小请看后面的预测概率。",
                f"A positive β means a tendency towards higher categories, and a negative one the opposite; an interval that excludes 0 means p < 0.05. Under the {fit.spec.link} link exp(β) is not an odds ratio, so judge the size of an effect by the predicted probabilities below.",
            )
        ]
    event = _event(fit, None)
    if fit.baseline is not None:
        event = say("属于某一类别而非基准类", "a category rather than the baseline")
    return [
        say(
            f"OR = exp(β) 是优势比：其他变量不变时，某水平与参照水平相比（或数值变量每增加表中所列的量），{event}的优势变为多少倍。OR 大于 1 表示优势更高，小于 1 表示更低；区间不含 1 即 p < 0.05。优势不是概率：OR = 2 不表示概率翻倍。",
            f"OR = exp(β) is an odds ratio: the factor by which the odds of {event} differ between a level and the reference level (or for the stated increase in a number), with the other predictors held fixed. Above 1 the odds are higher and below 1 they are lower; an interval that excludes 1 means p < 0.05. Odds are not probabilities: an OR of 2 does not double a probability.",
        ),
        say(
            "OR 大于 1 也不保证该类别本身的概率上升，因为别的类别可能升得更快。有的软件把它叫作 RRR。",
            "Nor does an OR above 1 mean that the category's own probability rises, since another may rise faster. Some programs call it the RRR.",
        )
        * (fit.baseline is not None and len(fit.categories) > 2),
        say(
            "数据稀疏时，Wald 检验和区间不太可靠；与惩罚似然比检验不一致时，以后者为准。",
            "In thin data Wald tests and intervals are rough; where they disagree with the penalised likelihood-ratio tests, trust those.",
        )
        * bool(fit.spec.penalty),
    ]


def only_the_strongest() -> str:
    return say(
        f"以上是联合检验 p 值最小的 {MOST_DESCRIBED} 个变量，其余变量的系数见表。",
        f"These are the {MOST_DESCRIBED} predictors with the smallest joint p-values; the table has the others.",
    )


def described(study: Study, name: str, slopes: list[Slope], brief: bool = False) -> list[str]:
    """Sentences on one predictor. `brief` leaves out the coefficients that are not significant."""
    clear = [slope for slope in slopes if slope.row.p < ALPHA]
    shown = slopes if len(slopes) <= 3 and not brief else clear
    most = 6 if len(study.request.predictors) <= 5 else 3  # clauses for each predictor
    if len(shown) > most:
        kept = sorted(abs(slope.row.z) for slope in shown)[-most]
        shown = [slope for slope in shown if abs(slope.row.z) >= kept]
    parts = [
        _clause(study, slope, brief, before)
        for slope, before in zip(shown, [None, *shown], strict=False)
    ]
    sentences = [clauses([_opening(study, name) + parts[0], *parts[1:]])] if parts else []
    if len(shown) < len(clear):
        sentences.append(
            say("其余显著的系数见表。", "The table has the other significant coefficients.")
        )
    elif not brief and not shown:
        sentences.append(
            say(f"“{name}”的各个系数均不显著。", f"No coefficient of “{name}” is significant.")
        )
    elif not brief and len(shown) < len(slopes):
        sentences.append(
            say("该变量的其余系数不显著。", "Its other coefficients are not significant.")
        )
    if clear and not brief and name in study.insignificant:
        sentences.append(
            say(
                "不过该变量的联合检验不显著，这一结果只宜作为线索。",
                "However, the joint test of this predictor is not significant, so take this only as a hint.",
            )
        )
    return sentences


def _is_pair(study: Study, name: str) -> bool:
    """A number such as 0 or 1, which compares two groups."""
    pair = study.pair(name)
    return bool(pair) and pair[1] - pair[0] == study.steps[name]


def _opening(study: Study, name: str) -> str:
    if name in study.fit.levels:
        return say(f"就“{name}”而言，与“{study.fit.reference[name]}”组相比，", f"for “{name}”, ")
    step = study.steps[name]
    if _is_pair(study, name):
        low, high = map(amount, study.pair(name))
        return say(
            f"“{name}”取 {high} 与取 {low} 相比，",
            f"a value of {high} rather than {low} for “{name}” ",
        )
    units = "one unit" if step == 1 else f"{amount(step)} units"
    return say(f"“{name}”每增加 {amount(step)} 个单位，", f"an increase of {units} in “{name}” ")


def _clause(study: Study, slope: Slope, past: bool, before: Slope | None) -> str:
    """`before` is the slope of the clause that this one follows."""
    fit, row, level = study.fit, slope.row, slope.level
    ratios, event = fit.ratio_name is not None, _event(fit, slope.equation)
    size, low, high = _effect(row, ratios, study.steps.get(slope.variable, 1.0))
    interval = say(
        f"95% CI：{low}～{high}，{p_is(row.p)}", f"95% CI {low} to {high}, {p_is(row.p)}"
    )
    figure, clear, up = f"{'OR' if ratios else 'β'} = {size}", row.p < ALPHA, row.estimate > 0
    what = ("" if level is None else f"“{level}”组") + f"{event}的{'优势' if ratios else '可能性'}"
    other = "参照组" if level is not None else "后者" if _is_pair(study, slope.variable) else "原来"
    if not clear:
        zh = f"{what}没有显著{'变化' if other == '原来' else '差别'}（{figure}，{interval}）"
    elif ratios:
        zh = f"{what}较{'高' if up else '低'}，是{other}的 {size} 倍（{interval}）"
    else:
        zh = f"{what}较{'大' if up else '小'}（{figure}，{interval}）"

    noun, direction = "odds" if ratios else "chances", "higher" if up else "lower"
    if level is None:
        link = f"associated with {direction}" if clear else "not significantly associated with the"
        en = f"{'it ' * bool(before)}{'was' if past else 'is'} {link} {noun} of {event}"
    else:
        subject = (
            "they" if before and before.equation == slope.equation else f"the {noun} of {event}"
        )
        verb, groups = "were" if past else "are", (level, fit.reference[slope.variable])
        en = f"{subject} {verb} " + (
            f"{direction} in group “{groups[0]}” than in group “{groups[1]}”"
            if clear
            else f"not significantly different in groups “{groups[0]}” and “{groups[1]}”"
        )
    return say(zh, f"{en} ({figure}, {interval})")
