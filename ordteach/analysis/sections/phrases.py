"""Numbers and names as the report's sentences and tables write them."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ordteach.analysis.study import Study
from ordteach.fitting import Fit
from ordteach.text import number, p_value, say

DASH = "—"


def quoted(name: object) -> str:
    return f"“{name}”"


def named(names: Iterable[object], most: int = 12, word: str = "and") -> str:
    """“a”, “b” and “c”."""
    return joined([quoted(name) for name in names], word, most)


def joined(items: list[str], word: str = "and", most: int | None = None) -> str:
    if most and len(items) > most:
        return say(
            "、".join(items[:most]) + f"等 {len(items)} 项",
            ", ".join(items[:most]) + f" {word} {len(items) - most} more",
        )
    return say("、", ", ").join([*items[:-2], say("和", f" {word} ").join(items[-2:])])


def clauses(parts: Iterable[str]) -> str:
    """One sentence from clauses that hold commas of their own."""
    text = say("；", "; ").join(parts)
    return text and say(f"{text}。", f"{text[0].upper()}{text[1:]}.")


def count(n: float) -> str:
    return f"{n:,.0f}" if float(n).is_integer() else f"{n:,.1f}"


def percent(share: float) -> str:
    if 0 < share < 0.0005 or 0.9995 < share < 1:
        return "< 0.1%" if share < 0.5 else "> 99.9%"
    return f"{100 * share:.1f}%"


def points(change: float) -> str:
    """The size of a change in probability."""
    size = f"{100 * abs(change):.1f}"
    return say(f"{size} 个百分点", f"{size} percentage points")


def decimal(value: float, digits: int = 3) -> str:
    if np.isnan(value):
        return DASH
    return number(value, digits) if abs(value) < 1e7 else f"{value:.2e}".replace("-", "−")


def ratio(value: float, digits: int) -> str:
    return f"{value:.2e}".replace("-", "−") if value < 0.001 else decimal(value, digits)


def amount(value: float) -> str:
    """A value of a predictor, with no needless zeros."""
    return f"{value:z,.10g}".replace("-", "−")


def p_cell(p: float) -> str:
    """Never 0.000, and never 0.050 where that would hide the side of the line."""
    if np.isnan(p):
        return DASH
    return f"{p:.4f}" if p_value(p) == "0.050" else "> 0.999" if p > 0.999 else p_value(p)


def p_is(p: float) -> str:
    text = p_cell(p)
    return f"p {text}" if text[0] in "<>" else f"p = {text}"


def chi_square(test: Any) -> str:
    return f"χ²({test.df}) = {decimal(test.statistic)}{say('，', ', ')}{p_is(test.p)}"


def chi_square_table(
    names: Iterable[str], tests: pd.DataFrame
) -> tuple[list[str], list[list[str]]]:
    """The header and the rows of a table of χ² tests."""
    rows = [
        [name, decimal(test.statistic), str(test.df), p_cell(test.p)]
        for name, test in zip(names, tests.itertuples(), strict=True)
    ]
    return [say("变量", "Variable"), "χ²", say("自由度", "df"), "p"], rows


def model_name(fit: Fit) -> str:
    spec, link = fit.spec, fit.spec.link
    if spec.model == "multinomial":
        return say("多项 logit 模型", "multinomial logit model")
    if len(fit.categories) == 2:
        return say(f"二分类 {link} 模型", f"binary {link} model")
    if spec.model == "adjacent":
        return say("相邻类别 logit 模型", "adjacent-category logit model")
    if spec.model == "continuation":
        return say(f"连续比 {link} 模型", f"continuation-ratio {link} model")
    if link != "logit":
        return say(f"累计 {link} 模型", f"cumulative {link} model")
    if len(spec.varying) == len(spec.terms):
        return say("广义有序 logit 模型", "generalised ordered logit model")
    if spec.varying:
        return say("部分比例优势模型", "partial proportional odds model")
    return say("累计 logit（比例优势）模型", "cumulative logit (proportional odds) model")


def cut_name(fit: Fit, place: int) -> str:
    return f"{fit.categories[place]} | {fit.categories[place + 1]}"


def in_full(study: Study, name: str) -> str:
    """A short name with the question that it stands for."""
    title = study.titles[name]
    return name if title == name else say(f"{name}（{title}）", f"{name} ({title})")


def introduced(study: Study, name: str) -> str:
    """The same in a sentence, where the question comes first."""
    title = study.titles[name]
    return f"“{name}”" if title == name else say(f"“{title}”（{name}）", f"“{title}” ({name})")


def per_step(step: float) -> str:
    return say(f"每增加 {amount(step)}", "per unit" if step == 1 else f"per {amount(step)} units")
