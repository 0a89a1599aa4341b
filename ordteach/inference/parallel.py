"""The parallel-lines assumption: its tests, the slopes without it, and the error that it causes."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.linalg import block_diag
from scipy.special import ndtri

from ordteach.errors import DataError, SeparationError
from ordteach.fitting import Fit
from ordteach.fitting.mixed import Mixed
from ordteach.fitting.threads import one_thread
from ordteach.inference.common import (
    CLUSTERED,
    CROSSED,
    PENALISED,
    UNSETTLED,
    check_fit,
    check_level,
    check_method,
    chi_square,
    quadratic_form,
    rows_likelihood,
)
from ordteach.inference.frames import Labelled, labelled
from ordteach.inference.relaxed import (
    FREEING,
    brant_covariance,
    column_mix,
    relax,
    slope_variances,
    spreading,
    widened,
)
from ordteach.text import Text, say
from ordteach.waiting import steps, waiting

Test = Callable[[list[str]], float | Text]  # from the terms to free, to a statistic or a reason

_ALL = {"all": Text("全部", "all")}
_INFINITE = Text(
    '某个切点的一侧有空格子，那里单独的斜率是无穷大。可试 method="score"，或合并稀少的类别。',
    'An empty cell on one side of a cut makes a separate slope infinite there. Try method="score", or merge rare categories.',
)
_NO_SLOPE = Text(
    "这个切点的一侧有空格子（分离），斜率没有有限的估计。",
    "An empty cell on one side of this cut (separation) leaves the slope with no finite estimate.",
)
_SINGULAR = Text(
    "数据太稀疏，检验所需的矩阵不是正定的。可以合并稀少的类别，或换一种方法。",
    "The data are so thin that the test's matrix is not positive definite. Merge rare categories, or try another method.",
)
_CLUSTERS = Text(
    '{why}请看 ot.threshold_slopes 的稳健区间；随机截距模型可用 method="lr"。',
    '{why} See the robust intervals of ot.threshold_slopes; a random-intercept fit can use method="lr".',
).format(why=CLUSTERED)
_NAMES = {
    "brant": Text(" Brant 检验", "Brant test"),
    "wald": Text(" Wald 检验", "Wald test"),
    "lr": Text("似然比检验", "Likelihood-ratio test"),
    "score": Text("得分检验", "Score test"),
}
_AVERAGED = Text(
    "按不含随机截距的总体平均模型计算。",
    " This is for the population-averaged model, without the random intercept.",
)


@one_thread()
def parallel_test(fit: Fit, method: str | None = None) -> Labelled:
    """Test that the shared slopes are the same at every cut: `all` of them, then term by term.

    method: "brant" (the default; a Wald test outside the cumulative model), "lr" (the default
    with a random intercept) or "score" (with the observed information).
    """
    _check_ordinal(fit)
    default = "lr" if fit.spec.random_intercept else "brant"
    method = check_method(default if method is None else method, ("brant", "lr", "score"))
    shared, cuts = _shared_terms(fit), len(fit.equations)
    reasons = [
        (True, _nothing_to_relax(fit)),
        (fit.spec.cluster or (fit.spec.random_intercept and method == "brant"), _CLUSTERS),
        (fit.spec.penalty, PENALISED),
        (fit.curves_cross, CROSSED),
    ]
    reason = next((text for applies, text in reasons if applies and text), None)
    test = {"brant": _brant, "lr": _likelihood_ratio, "score": _score}[method]
    with waiting(FREEING):
        outcome = (lambda _: reason) if reason else test(fit)
    groups = [("all", shared)] + [(name, [name]) for name in shared if cuts > 1]
    rows = []
    for name, terms in steps(groups, Text("检验平行线假设", "Testing parallel lines")):
        df = len(_columns(fit, terms)) * (cuts - 1)
        rows.append({"term": name, **chi_square(outcome(terms), df)})
    name = "wald" if method == "brant" and fit.spec.model != "cumulative" else method
    caption = Text(
        "平行线假设的{test}。原假设：斜率在每个切点都相同。",
        "{test} of parallel lines. Null hypothesis: the slopes are the same at every cut.",
    )
    return labelled(rows, caption.format(test=_NAMES[name]), words={"term": _ALL})


@one_thread()
@waiting(FREEING)
def threshold_slopes(fit: Fit, level: float = 0.95) -> Labelled:
    """Each column's slope at each cut, beside the `common` slope of the fit.

    For a cumulative model they come from a separate binary fit at each cut.
    """
    _check_ordinal(fit)
    percent, averaged = check_level(level), _AVERAGED if fit.spec.random_intercept else ""
    fit = _population_averaged(fit)
    free, mix, cuts = relax(fit), column_mix(fit), len(fit.equations)
    estimate = np.where(free.infinite, np.nan, mix @ free.theta.reshape(-1, cuts))[1:].ravel()
    variance = np.where(free.infinite, np.nan, slope_variances(mix, free.covariance))
    se = np.sqrt(np.maximum(variance[1:].ravel(), 0))
    common = spreading(rows_likelihood(fit).design) @ fit.params
    common[: fit.encoder.varying * cuts] = np.nan
    labels = [(column.name, cut) for column in fit.encoder.columns[1:] for cut in fit.equations]
    arm, why = ndtri((1 + level) / 2) * se, _NO_SLOPE if free.settled else UNSETTLED
    frame = pd.DataFrame(labels, columns=["term", "equation"]).assign(
        estimate=estimate, se=se, low=estimate - arm, high=estimate + arm, common=common[cuts:]
    )
    frame["note"] = np.where(np.isnan(estimate), str(why), "")
    caption = Text(
        "每个切点单独估计的斜率及 {percent} 置信区间。若平行线假设成立，它们都应接近共同斜率。{averaged}",
        "The slope at each cut by itself, with {percent} confidence intervals. If the lines are parallel, all are near the common slope.{averaged}",
    ).format(percent=percent, averaged=averaged)
    headings = {"equation": Text("切点", "cut"), "common": Text("共同斜率", "common slope")}
    return labelled(frame, caption, headings)


@one_thread()
@waiting(FREEING)
def parallel_error(fit: Fit) -> Labelled:
    """How far the fit's probabilities are from those with a free slope at every cut.

    Over the records of the fit: the `largest` distance, the one that 95% stay within (`p95`) and
    the mean (`typical`). The row `all` takes each record's worst category; the categories follow.
    """
    _check_ordinal(fit)
    averaged = _AVERAGED if fit.spec.random_intercept else ""
    fit = _population_averaged(fit)
    figures = np.zeros((1 + len(fit.categories), 3))
    note = _nothing_to_relax(fit)
    if note is None and (fit.curves_cross or not relax(fit).settled):
        figures[:], note = np.nan, CROSSED if fit.curves_cross else UNSETTLED
    elif note is None:
        rows, free = rows_likelihood(fit), relax(fit)
        eta = widened(rows.design).eta(free.theta)
        if fit.spec.model == "cumulative":
            eta.sort(axis=0)  # where separate curves cross, they are put back in order
        fitted = rows.family.probabilities(rows.design.eta(fit.peak.solution.theta))
        distances = np.abs(fitted - rows.family.probabilities(eta)).T
        for row, distance in zip(figures, [distances.max(axis=0), *distances], strict=True):
            most = np.quantile(distance, 0.95, weights=fit.weights, method="inverted_cdf")
            row[:] = distance.max(), most, np.average(distance, weights=fit.weights)
        if free.infinite.any():
            note = Text(
                "数据有空格子，自由斜率会把那里的概率估成 0；这部分差距可能只是样本太小所致。",
                "The data have an empty cell, where free slopes give a probability of 0; that part of the distance may only reflect a small sample.",
            )
    frame = pd.DataFrame(figures, columns=["largest", "p95", "typical"])
    frame.insert(0, "category", ["all", *fit.categories])
    frame["note"] = [str(note or "")] + [""] * len(fit.categories)
    caption = Text(
        "平行线假设造成的概率误差：每条记录的拟合概率，与各切点斜率自由时的概率相差多少。{averaged}",
        "Error in probability from assuming parallel lines: how far each record's fitted probabilities are from those with a free slope at every cut.{averaged}",
    ).format(averaged=averaged)
    headings = {
        "largest": Text("最大误差", "largest"),
        "p95": Text("95% 的记录不超过", "95% within"),
        "typical": Text("平均误差", "typical (mean)"),
    }
    return labelled(frame, caption, headings, {"category": {"all": Text("任一类别", "any")}})


def _check_ordinal(fit: Fit) -> None:
    check_fit(fit)
    if fit.baseline is not None:
        raise DataError(
            say(
                "平行线假设只属于有序模型；多项模型和选择模型没有这个假设。它们的 IIA 假设可用 ot.hausman_mcfadden 检验。",
                "Only ordinal models assume parallel lines; multinomial and choice models do not. ot.hausman_mcfadden tests their assumption of IIA.",
            )
        )


def _population_averaged(fit: Fit) -> Fit:
    name = fit.spec.random_intercept
    return fit.refit(random_intercept=None, cluster=name) if name else fit


def _shared_terms(fit: Fit) -> list[str]:
    return [term.name for term in fit.spec.terms if term.name not in fit.spec.varying]


def _columns(fit: Fit, terms: list[str]) -> list[int]:
    return [j for j, column in enumerate(fit.encoder.columns) if j and column.term in terms]


def _nothing_to_relax(fit: Fit) -> Text | None:
    if len(fit.categories) == 2:
        return Text(
            "两个类别只有一个切点，谈不上是否平行。",
            "Two categories have one cut, so there are no lines to be parallel.",
        )
    if not _shared_terms(fit):
        return Text(
            "模型里没有各切点共用的斜率，因此没有作平行线假设。",
            "The model has no slope that the cuts share, so it does not assume parallel lines.",
        )
    return None


def _brant(fit: Fit) -> Test:
    free, mix = relax(fit), column_mix(fit)
    if free.infinite.any():
        return lambda _: _INFINITE if free.settled else UNSETTLED
    separate = fit.spec.model == "cumulative"
    covariance = brant_covariance(fit, free.theta) if separate else free.covariance
    changes = np.diff(np.eye(len(fit.equations)), axis=0)

    def test(terms: list[str]) -> float | Text:
        contrasts = np.kron(np.linalg.qr(mix[_columns(fit, terms)].T)[0].T, changes)
        statistic = quadratic_form(contrasts @ free.theta, contrasts @ covariance @ contrasts.T)
        return _SINGULAR if statistic is None else statistic

    return test


def _likelihood_ratio(fit: Fit) -> Test:
    def test(terms: list[str]) -> float | Text:
        try:
            free = fit.refit(varying=[*fit.spec.varying, *terms])
        except SeparationError:
            return _INFINITE
        except DataError:
            return UNSETTLED
        return CROSSED if free.curves_cross else 2 * (free.loglik - fit.loglik)

    return test


def _score(fit: Fit) -> Test:
    """Needs only the parallel fit: how steeply does the likelihood rise as the slopes part?"""
    rows, own = rows_likelihood(fit), fit.peak.likelihood
    wide, present = replace(rows, design=widened(rows.design)), spreading(rows.design)
    objective = replace(own, fixed=wide) if isinstance(own, Mixed) else wide
    if isinstance(own, Mixed):
        present = block_diag(present, 1)
    with np.errstate(all="ignore"):
        _, score, information = objective(present @ fit.peak.solution.theta)
    unmix, later_cuts = np.linalg.inv(column_mix(fit)), np.eye(len(fit.equations))[:, 1:]
    unmix[: fit.encoder.varying] = 0  # those columns are free already

    def test(terms: list[str]) -> float | Text:
        parting = np.kron(np.linalg.qr(unmix[:, _columns(fit, terms)])[0], later_cuts)
        basis = np.hstack([present, np.pad(parting, ((0, len(present) - len(parting)), (0, 0)))])
        statistic = quadratic_form(score @ basis, basis.T @ information @ basis)
        return _SINGULAR if statistic is None else statistic

    return test
