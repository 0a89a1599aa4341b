"""A Fit as a reader sees it: what was fitted, the estimates, and how to read them."""

from html import escape
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ordteach.fitting.families import ORDINAL_CLASSES
from ordteach.fitting.ruled import UNDERLINED, cell, ruled_table
from ordteach.fitting.spec import Spec
from ordteach.models import Multinomial
from ordteach.tables import NO_MATH, Table
from ordteach.text import Text, listed, number, p_value, say

if TYPE_CHECKING:
    from ordteach.fitting.result import Fit

_TITLES = {
    "cumulative": Text("累计 {link} 模型", "Cumulative {link} model"),
    "multinomial": Text("多项 logit 模型", "Multinomial logit model"),
    "continuation": Text("连续比 {link} 模型", "Continuation-ratio {link} model"),
    "adjacent": Text("相邻类别 logit 模型", "Adjacent-category logit model"),
    "conditional": Text("条件 logit 模型", "Conditional logit model"),
    "nested": Text("嵌套 logit 模型", "Nested logit model"),
}
_ODDS = {
    "cumulative": Text("处于更高类别", "being in a higher category"),
    "continuation": Text("到达某一阶段后继续往上", "going on from a stage once it is reached"),
    "adjacent": Text("相邻两类中取较高一类", "the higher of two neighbouring categories"),
    "multinomial": Text("该类别相对于基准类", "a category against the baseline"),
    "conditional": Text("选择该选项而非另一选项", "choosing an alternative over another"),
}


class Row(NamedTuple):
    label: str
    cells: list[str]  # none in a heading


def ratio_name(spec: Spec) -> Text | None:
    """exp(β) is an odds ratio under the logit link alone, and not across nests."""
    return Text("优势比 OR", "odds ratio") if spec.link == "logit" and not spec.nests else None


def title(fit: "Fit") -> str:
    return (
        f"{_TITLES[fit.spec.model].format(link=fit.spec.link)}{say('：', ': ')}{fit.spec.outcome}"
    )


def equation(fit: "Fit") -> str:
    spec = fit.spec
    if spec.model == "multinomial":
        return Multinomial.equation(fit.baseline)
    if spec.chooser is not None:
        utility = ["αⱼ"] * spec.intercept + ["βxⱼ"] + ["γⱼz"] * bool(spec.varying)
        nested = say("P(j) = P(巢) × P(j | 巢)", "P(j) = P(nest) × P(j | nest)")
        return f"{nested if spec.nests else 'P(j) ∝ exp(Vⱼ)'},  Vⱼ = {' + '.join(utility)}"
    slopes = ["βx"] * (len(spec.varying) < len(spec.terms)) + ["γₖz"] * bool(spec.varying)
    slopes += ["u,  u ~ N(0, sd²)"] * bool(spec.random_intercept)
    return ORDINAL_CLASSES[spec.model].equation(spec.link, slopes)


def _facts(fit: "Fit") -> list[tuple[str, str]]:
    spec, used = fit.spec, f"n = {fit.n:,.10g}"
    if spec.weights:
        rows, empty = len(fit.sample.weights), fit.sample.n_rows_weightless
        left = say(f"；另有 {empty:,} 行频数为 0", f"; {empty:,} more with frequency 0") * bool(
            empty
        )
        used += say(
            f"（{rows:,} 行，频数：{spec.weights}{left}）",
            f" ({rows:,} rows, frequencies: {spec.weights}{left})",
        )
    dropped = fit.n_rows_missing
    used += say(f"；因缺失剔除 {dropped:,} 行", f"; rows dropped as missing: {dropped:,}")
    facts = [(say("方程", "Equation"), equation(fit))]
    if fit.baseline is None:
        facts.append((say("顺序", "Order"), " < ".join(map(str, fit.categories))))
    else:
        others = listed(fit.categories, len(fit.categories))
        baseline = say(f"；基准类：{fit.baseline}", f"; baseline: {fit.baseline}")
        facts.append((say("类别", "Categories"), others + baseline))
    if spec.nests:
        nests = (f"{name} = {{{listed(members)}}}" for name, members in spec.nests.items())
        facts.append((say("巢", "Nests"), listed(nests)))
    facts.append((say("样本", "Sample"), used))
    if (clusters := fit.clusters) is not None:
        kind = (
            say("稳健标准误", "Robust errors")
            if spec.cluster
            else say("随机截距", "Random intercept")
        )
        name, count = spec.cluster or spec.random_intercept, clusters.max() + 1
        facts.append((kind, say(f"按“{name}”分为 {count} 个群组", f"{count} clusters of {name}")))
    if spec.penalty:
        facts.append(
            (say("估计方法", "Estimation"), say("Firth 惩罚似然", "Firth's penalised likelihood"))
        )
    return facts + _figures(fit)


def _figures(fit: "Fit") -> list[tuple[str, str]]:
    figures = []
    if test := fit.model_test:
        name = say("似然比", "LR") if test.method == "lr" else "Wald"
        p = p_value(test.p) if test.p < 0.001 else f"= {p_value(test.p)}"
        result = f"{name} χ²({test.df}) = {number(test.statistic)}, p {p}"
        figures.append((say("全部斜率的检验", "Test of all slopes"), result))
    if fit.spec.penalty:
        values = {say("惩罚对数似然", "penalised log-likelihood"): fit.loglik_penalised}
    elif fit.spec.cluster:
        values = {say("伪对数似然", "pseudo-log-likelihood"): fit.loglik}
    else:
        values = {say("对数似然", "log-likelihood"): fit.loglik, "AIC": fit.aic, "BIC": fit.bic}
        if not fit.spec.random_intercept:
            values["McFadden R²"] = fit.pseudo_r2
    shown = say("，", ", ").join(f"{name} = {number(value)}" for name, value in values.items())
    return [*figures, (say("拟合", "Fit"), shown)]


def _figure(value: float) -> str:
    """Three decimals, or three digits where a slope per yuan would otherwise read 0.000."""
    if np.isnan(value):
        return ""
    if 0 < abs(value) < 0.001 or 1e6 <= abs(value) < np.inf:
        return f"{value:.2e}".replace("-", "−")
    return number(value)


def _cells(row: Any, slope: bool, ratios: bool) -> list[str]:
    # What is left of an exact 0 is rounding noise, which differs between machines.
    estimate = row.estimate if abs(row.estimate) > 1e-5 * row.se else 0.0
    tested = ["", ""] if np.isnan(row.z) else [number(row.z), p_value(row.p)]
    limits = (row.ratio_low, row.ratio_high) if ratios else (row.low, row.high)
    interval = "" if np.isnan(limits[0]) else f"[{_figure(limits[0])}, {_figure(limits[1])}]"
    ratio = [_figure(row.ratio) if slope else ""] * ratios
    return [_figure(estimate), _figure(row.se), *tested, *ratio, interval]


def _heading(fit: "Fit", name: str, equation: str | None, slope: bool) -> tuple[int, str]:
    """Where a parameter stands in the table, and under what."""
    if not slope and name != "alpha":
        return 99, say("随机截距", "Random intercept") if name == "sd" else say(
            "巢参数 λ（z 检验 λ = 1）", "Nest parameters λ (z tests λ = 1)"
        )
    if not slope and fit.spec.model != "multinomial":
        return 98, say("阈值 α", "Thresholds α") if fit.baseline is None else say(
            "选项常数 α", "Constants α"
        )
    if equation is None:
        return -1, say("斜率 β", "Slopes β")
    place = fit.equations.index(equation)
    if fit.baseline is None:
        return place, say(f"{equation} 处的斜率 γ", f"Slopes γ at {equation}")
    return place, say(f"“{equation}”相对于“{fit.baseline}”", f"{equation} against {fit.baseline}")


def _table(fit: "Fit") -> tuple[list[str], list[Row]]:
    ratios = fit.ratio_name is not None
    header = ["", say("估计值", "estimate"), say("标准误", "SE"), "z", "p"]
    header += (
        [str(fit.ratio_name), say("OR 的 95% 置信区间", "95% CI of OR")]
        if ratios
        else [say("95% 置信区间", "95% CI")]
    )
    labels = {column.name: fit.encoder.label(column) for column in fit.encoder.columns}
    entries = [
        (_heading(fit, p.name, p.equation, p.term is not None), p, row)
        for p, row in zip(fit.parameters, fit.coefficients.itertuples(), strict=True)
    ]
    rows, reference = [], fit.reference
    for (_, heading), group in groupby(sorted(entries, key=lambda e: e[0]), lambda e: e[0]):
        rows.append(Row(heading, []))
        previous = None
        for _, parameter, row in group:
            term = parameter.term
            if term != previous and term in reference:
                cells = ["0", "", "", "", *["1"] * ratios, say("参照水平", "reference")]
                rows.append(Row(f"{term} = {reference[term]}", cells))
            if term is not None:
                label = labels[parameter.name]
            elif fit.spec.model == "multinomial":
                label = say("截距 α", "intercept α")
            else:
                label = parameter.equation or parameter.name
            rows.append(Row(label, _cells(row, term is not None, ratios)))
            previous = term
    return header, rows


def _reading(fit: "Fit") -> list[str]:
    if not fit.spec.terms:
        return []
    if fit.ratio_name is None:
        higher = say(
            "斜率为正，表示倾向于更高的类别。", "A positive slope means higher categories. "
        )
        return [
            higher * (fit.baseline is None)
            + say(
                "在这个模型里，exp(斜率) 不是优势比。",
                "In this model exp(slope) is not an odds ratio.",
            )
        ]
    event = _ODDS[fit.spec.model]
    same = (
        say("群组和其他变量", "the cluster and the other predictors")
        if fit.spec.random_intercept
        else say("其他变量", "the other predictors")
    )
    reading = say(
        f"OR = exp(斜率)：{same}不变时，变量每增加 1（或与参照水平相比），“{event}”的优势乘以 OR。优势不是概率。",
        f"OR = exp(slope) multiplies the odds of {event}, per unit or against the reference level, with {same} held fixed. Odds are not probabilities.",
    )
    if any(len(term.factors) > 1 for term in fit.spec.terms):
        reading += say(
            "有交互项时，单个变量的 OR 只适用于与它交互的变量取 0 或参照水平的情形；交互项的 OR 是两个 OR 之比。",
            " With an interaction, a variable's own OR holds where its partner is 0 or at its reference level, and the interaction's is a ratio of two ORs.",
        )
    return [reading]


def as_text(fit: "Fit") -> str:
    header, rows = _table(fit)
    blank = [""] * (len(header) - 1)
    cells = [[row.label, *row.cells] if row.cells else [f"[{row.label}]", *blank] for row in rows]
    facts = [f"{name}{say('：', ': ')}{value}" for name, value in _facts(fit)]
    table = [line.rstrip() for line in repr(Table(header, cells)).split("\n")]
    return "\n".join([title(fit), *facts, "", *table, "", *fit.notes, *_reading(fit)]).rstrip()


def as_html(fit: "Fit") -> str:
    header, rows = _table(fit)
    facts = "".join(
        f'<div style="opacity:.7">{escape(name)}</div><div>{escape(value)}</div>'
        for name, value in _facts(fit)
    )
    head = [cell(text, f"text-align:right;{UNDERLINED}", "th") for text in header]
    body = (_row_html(row, len(header)) for row in rows)
    notes = "".join(
        f'<div style="margin:.5em 0;padding-left:.7em;border-left:3px solid #e69f00">{escape(note)}</div>'
        for note in fit.notes
    )
    reading = "".join(f'<div style="opacity:.7">{escape(text)}</div>' for text in _reading(fit))
    return (
        f'<div class="{NO_MATH}" style="max-width:54em;line-height:1.5">'
        f'<div style="font-weight:bold;font-size:1.15em;margin:.3em 0">{escape(title(fit))}</div>'
        f'<div style="display:grid;grid-template-columns:max-content auto;gap:0 1.2em">{facts}</div>'
        f"{ruled_table(head, body, '.7em')}{notes}{reading}</div>"
    )


def _row_html(row: Row, width: int) -> list[str]:
    if not row.cells:
        return [cell(row.label, "text-align:left;background:rgba(128,128,128,.13)", "th", width)]
    figures = (cell(text, "text-align:right;white-space:nowrap") for text in row.cells)
    return [cell(row.label, "text-align:left;padding-left:1.7em"), *figures]
