"""Likelihood-ratio and Wald tests, of each term and between nested fits."""

from dataclasses import replace

import numpy as np
from scipy.special import chdtrc

from ordteach.errors import DataError
from ordteach.fitting import Fit
from ordteach.fitting.coefficients import wald
from ordteach.fitting.likelihood import Likelihood
from ordteach.fitting.threads import one_thread
from ordteach.inference.common import (
    CLUSTERED,
    CROSSED,
    UNSETTLED,
    check_fit,
    check_method,
    chi_square,
    rows_likelihood,
)
from ordteach.inference.frames import Labelled, labelled
from ordteach.inference.nesting import restrictions, same_clusters
from ordteach.models import Array
from ordteach.text import Text, say
from ordteach.waiting import steps, waiting

_ADDED = Text("增加的全部参数", "all added parameters")
_FEW_CLUSTERS = Text(
    "群组的个数太少，不足以同时检验这么多参数。",
    "There are too few clusters to test this many parameters together.",
)
_BOUNDARY = Text(
    "标准差不能为负，sd = 0 位于取值范围的边界上：p 值取自 χ²(df − 1) 与 χ²(df) 的等权混合。",
    "An sd cannot be negative, so sd = 0 lies on a boundary: p comes from an equal mixture of χ²(df − 1) and χ²(df).",
)
_NO_WALD = Text(
    'sd = 0 位于取值范围的边界上，Wald 检验不适用。请用 method="lr"。',
    'sd = 0 lies on a boundary, where a Wald test does not apply. Use method="lr".',
)


@one_thread()
def term_tests(fit: Fit, method: str | None = None) -> Labelled:
    """Test each term, all its columns together, with the other terms kept in the model.

    method: "lr" or "wald". The default is "lr", or "wald" for a fit with `cluster`.
    A term that is part of an interaction has no test of its own.
    """
    check_fit(fit)
    method = _method(fit, method)
    terms = fit.spec.terms
    tested = [term.name for term in terms if not any(term.parts < t.parts for t in terms)]
    rows = []
    for name in steps(tested, Text("逐项检验", "Testing each term")):
        own = [i for i, parameter in enumerate(fit.parameters) if parameter.term == name]
        rows.append({"term": name, **chi_square(_term_statistic(fit, name, own, method), len(own))})
    if not terms:
        reason = say("模型里没有解释变量。", "The model has no predictors.")
        rows.append({"term": "alpha", **chi_square(reason, 0)})
    caption = Text(
        "各项的{test}。原假设：其他项不变时，该项的系数全为 0。{left}",
        "{test} of each term. Null hypothesis: all its coefficients are 0, given the other terms.{left}",
    )
    left = Text(
        "包含在交互项里的项不单独检验。", " A term inside an interaction is not tested alone."
    )
    return labelled(
        rows, caption.format(test=_name(fit, method), left=left if len(tested) < len(terms) else "")
    )


@one_thread()
@waiting(Text("比较模型", "Comparing the models"))
def compare(small: Fit, large: Fit, method: str | None = None) -> Labelled:
    """Test a model against a larger one that contains it, fitted to the same rows.

    method: as in `term_tests`.
    """
    check_fit(small)
    check_fit(large)
    small, large = sorted((small, large), key=lambda fit: fit.n_params)
    matrix, origin = restrictions(small, large)
    robust = small.spec.cluster or large.spec.cluster
    alike = small.spec.cluster and large.spec.cluster and same_clusters(small, large)
    if small.spec.penalty != large.spec.penalty or (robust and not alike):
        raise DataError(
            say(
                "两个拟合的 penalty 和 cluster 必须相同。请用同样的设置重新拟合。",
                "Both fits must have the same penalty and cluster. Fit them with the same settings.",
            )
        )
    method, df = _method(large, method), len(matrix)
    boundary = large.spec.random_intercept and not small.spec.random_intercept
    outcome: float | Text
    if small.curves_cross or large.curves_cross:
        outcome = CROSSED
    elif method == "wald":
        solution = large.peak.solution._replace(theta=large.peak.solution.theta - origin)
        contrasts = replace(large, peak=replace(large.peak, solution=solution, transform=matrix))
        outcome = _NO_WALD if boundary else _wald(contrasts, list(range(df)))
    elif robust:
        outcome = CLUSTERED
    else:
        outcome = _fall(large, matrix) if large.spec.penalty else 2 * (large.loglik - small.loglik)
    row = chi_square(outcome, df)
    if boundary and not row["note"]:
        fewer = chdtrc(df - 1, row["statistic"]) if df > 1 else 0
        p = (row["p"] + fewer) / 2 if row["statistic"] > 1e-6 else 1.0
        row |= {"p": float(p), "note": str(_BOUNDARY)}
    caption = Text(
        "嵌套模型的{test}（{few} 个参数对 {many} 个）。原假设：较小的模型已经足够。",
        "{test} of nested models ({few} parameters against {many}). Null hypothesis: the smaller model is enough.",
    ).format(test=_name(large, method), few=small.n_params, many=large.n_params)
    return labelled([{"term": "all", **row}], caption, words={"term": {"all": _ADDED}})


def _method(fit: Fit, method: str | None) -> str:
    default = "wald" if fit.spec.cluster else "lr"
    return check_method(default if method is None else method, ("lr", "wald"))


def _name(fit: Fit, method: str) -> Text:
    if method == "wald":
        robust = Text("群组稳健 Wald 检验", "Cluster-robust Wald test")
        return robust if fit.spec.cluster else Text(" Wald 检验", "Wald test")
    if fit.spec.penalty:
        return Text("惩罚似然比检验", "Penalised likelihood-ratio test")
    return Text("似然比检验", "Likelihood-ratio test")


def _wald(fit: Fit, positions: list[int]) -> float | Text:
    statistic = wald(fit, positions)
    return _FEW_CLUSTERS if np.isnan(statistic) else statistic


def _term_statistic(fit: Fit, name: str, own: list[int], method: str) -> float | Text:
    spec = fit.spec
    if fit.curves_cross:
        return CROSSED
    if method == "wald":
        return _wald(fit, own)
    if spec.cluster:
        return CLUSTERED
    may_cross = spec.model == "cumulative" and spec.varying
    several_peaks = spec.random_intercept or spec.nests or spec.link == "cauchit"
    if spec.penalty or not (may_cross or several_peaks):
        return _fall(fit, fit.peak.transform[own])
    try:
        small = fit.refit(drop=[name])
    except DataError:
        return UNSETTLED
    return CROSSED if small.curves_cross else 2 * (fit.loglik - small.loglik)


def _fall(fit: Fit, held: Array) -> float | Text:
    """Twice the fall in the log-likelihood when these mixtures of its parameters are held at 0.

    Starting beside the peak is quicker than a refit, and keeps the full model's Firth penalty,
    without which two penalised likelihoods cannot be compared.
    """
    rows = rows_likelihood(fit)
    no_slopes = rows.start() if isinstance(rows, Likelihood) else np.zeros(fit.n_params)
    fall = float(fit.peak.solution.point.loglik) - fit.peak.height_without(held, no_slopes)
    return UNSETTLED if np.isnan(fall) else 2 * fall
