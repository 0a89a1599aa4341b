"""Hausman and McFadden's test of the independence of irrelevant alternatives."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.linalg import eigh

from ordteach.errors import DataError
from ordteach.fitting import ChoiceFit, Fit
from ordteach.fitting.columns import key
from ordteach.fitting.families import get_family
from ordteach.fitting.formula import as_list
from ordteach.fitting.likelihood import Likelihood
from ordteach.fitting.nested import ChoiceLikelihood
from ordteach.fitting.newton import Objective, Solution
from ordteach.fitting.threads import one_thread
from ordteach.inference.common import CLUSTERED, PENALISED, UNSETTLED, check_fit, chi_square
from ordteach.inference.frames import Labelled, labelled
from ordteach.models import Array
from ordteach.models.probabilities import position
from ordteach.text import Text, say
from ordteach.waiting import steps

_TOO_FEW = Text(
    "去掉一个选项后至少还要剩下两个。",
    "At least two alternatives must be left after one is omitted.",
)
_SINGULAR = Text(
    "两次估计的协方差之差是奇异的（例如模型已饱和，去掉选项不会改变其余的估计），无从检验。",
    "The difference between the two covariances is singular (as in a saturated model, where omitting an alternative changes no other estimate), so there is nothing to test.",
)
_INDEFINITE = Text(
    "两次估计的协方差之差不是正定的，统计量不服从 χ² 分布，甚至可能为负。这既不支持也不否定 IIA。",
    "The difference between the two covariances is not positive definite, so the statistic has no χ² distribution and can even be negative. This is no evidence for or against IIA.",
)


@one_thread()
def hausman_mcfadden(fit: Fit, omit: Any = None) -> Labelled:
    """Omit each alternative in turn (or those in `omit`), and test whether the estimates move.

    The test covers all the parameters that can still be estimated, constants included.
    """
    check_fit(fit)
    if fit.spec.model not in ("multinomial", "conditional"):
        raise DataError(
            say(
                "Hausman–McFadden 检验只适用于多项 logit 和条件 logit 模型。有序模型请用 ot.parallel_test；嵌套 logit 请用 ot.compare 与条件 logit 比较。",
                "The Hausman–McFadden test is for multinomial and conditional logit fits. For an ordinal model use ot.parallel_test; for a nested logit, ot.compare with the conditional one.",
            )
        )
    names = as_list(omit) or fit.categories
    places = [position(key(name), fit.categories) for name in names]
    caption = Text(
        "IIA 的 Hausman–McFadden 检验。原假设：去掉一个选项，其余选项的系数不变。",
        "Hausman–McFadden test of IIA. Null hypothesis: omitting an alternative leaves the coefficients of the others unchanged.",
    )
    # The two covariances nearly cancel, so each is taken exactly at its peak.
    full = np.linalg.inv(fit.peak.likelihood(fit.peak.solution.theta).information)
    rows = []
    for j in steps(places, Text("逐个去掉选项", "Omitting each alternative")):
        rows.append({"omitted": fit.categories[j], **_test(fit, full, j)})
    return labelled(rows, caption, {"omitted": Text("去掉的选项", "omitted")})


def _test(fit: Fit, full: Array, omitted: int) -> dict[str, Any]:
    if len(fit.categories) < 3:
        return chi_square(_TOO_FEW, 0)
    refit = _choices_without if isinstance(fit, ChoiceFit) else _categories_without
    kept, likelihood, solution = refit(fit, omitted)
    if fit.spec.cluster or fit.spec.penalty:
        return chi_square(CLUSTERED if fit.spec.cluster else PENALISED, len(kept))
    if solution is None or not solution.converged:
        return chi_square(UNSETTLED, len(kept))
    shift = solution.theta - kept @ fit.peak.solution.theta
    covariance = np.linalg.inv(likelihood(solution.theta).information)
    # Measured against the covariance itself, so that the verdict does not depend on units.
    values, vectors = eigh(covariance - kept @ full @ kept.T, covariance)
    if np.abs(values).max() < 1e-6 or np.abs(values).min() < 1e-10:
        return chi_square(_SINGULAR, len(kept))
    statistic = float((shift @ vectors) ** 2 @ (1 / values))
    if values.min() < 0:
        return chi_square(_INDEFINITE, len(kept)) | {"statistic": statistic}
    return chi_square(statistic, len(kept))


def _categories_without(fit: Fit, omitted: int) -> tuple[Array, Objective, Solution | None]:
    """The matrix that takes the full model's parameters to those that are left, and their refit."""
    full: Any = fit.peak.likelihood
    left = np.delete(full.family.loadings, omitted, axis=0)
    kept = np.kron(np.eye(full.design.varying), left[:-1] - left[-1])
    rows = np.flatnonzero(full.y != omitted)
    design = replace(full.design.take(rows), equations=len(left) - 1)
    y = full.y[rows] - (full.y[rows] > omitted)
    likelihood = Likelihood(get_family("multinomial", len(left)), design, y, full.weights[rows])
    return kept, likelihood, likelihood.maximise(start=kept @ fit.peak.solution.theta)


def _choices_without(fit: Fit, omitted: int) -> tuple[Array, Objective, Solution | None]:
    full: Any = fit.peak.likelihood
    rows = full.y != omitted
    available = full.menus.available[rows] & (np.arange(len(fit.categories)) != omitted)
    x = full.menus.x[rows] * available[..., None]
    flat = x.reshape(-1, x.shape[-1])
    # The omitted alternative's own constant and slopes no longer move any utility.
    values, vectors = np.linalg.eigh(flat.T @ flat)
    kept = vectors[:, values > 1e-11 * values[-1]].T
    if not len(kept):
        return kept, full, None
    menus = replace(full.menus, x=np.tensordot(x, kept.T, 1), available=available)
    likelihood = ChoiceLikelihood(menus, full.y[rows], full.weights[rows])
    return kept, likelihood, likelihood.maximise(kept @ fit.peak.solution.theta)
