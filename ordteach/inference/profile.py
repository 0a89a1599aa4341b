"""Confidence intervals from the profile of the likelihood, which need not be symmetric."""

from typing import Any

import numpy as np
from scipy.special import ndtri

from ordteach.fitting import Fit
from ordteach.fitting.formula import term_names
from ordteach.fitting.peak import Peak
from ordteach.fitting.threads import one_thread
from ordteach.inference.common import CROSSED, UNSETTLED, check_fit, check_level
from ordteach.inference.frames import Labelled, labelled
from ordteach.text import Text
from ordteach.waiting import steps

_CLUSTERED = Text(
    "轮廓似然假定记录相互独立。请用拟合结果里的群组稳健区间。",
    "A profile likelihood assumes independent records. Use the fit's own cluster-robust intervals.",
)


@one_thread()
def profile_intervals(fit: Fit, terms: Any = None, level: float = 0.95) -> Labelled:
    """For each slope, sd and λ, the values that a likelihood-ratio test would not reject.

    terms: the terms whose slopes are wanted (default: everything but the intercepts).
    """
    check_fit(fit)
    percent, table = check_level(level), fit.coefficients
    wanted = None if terms is None else term_names(terms, fit.spec.terms)
    chosen = [
        i
        for i, (name, _, term) in enumerate(fit.parameters)
        if (term in wanted if wanted is not None else term is not None or name != "alpha")
    ]
    reason = _CLUSTERED if fit.spec.cluster else CROSSED if fit.curves_cross else None
    z = float(ndtri((1 + level) / 2))
    limits = np.full((len(chosen), 2), np.nan)
    if reason is None:
        for row, index in enumerate(steps(chosen, Text("轮廓似然", "Profiling"))):
            limits[row] = _limit(fit, index, -z), _limit(fit, index, z)
    table = table.loc[chosen, ["term", "equation", "estimate", "se", "ratio"]]
    ratio = table.pop("ratio")
    table[["low", "high"]] = limits
    if ratio.notna().any():
        with np.errstate(over="ignore"):
            ratios = np.where(ratio.notna().to_numpy()[:, None], np.exp(limits), np.nan)
        table = table.assign(ratio=ratio, ratio_low=ratios[:, 0], ratio_high=ratios[:, 1])
    table["note"] = np.where(np.isnan(limits).any(axis=1), str(reason or UNSETTLED), "")
    kind = (
        Text("惩罚轮廓似然", "penalised profile")
        if fit.spec.penalty
        else Text("轮廓似然", "profile")
    )
    caption = Text(
        "{percent} {kind}置信区间", "{percent} confidence intervals from the {kind} likelihood"
    )
    return labelled(table.reset_index(drop=True), caption.format(percent=percent, kind=kind))


def _direct_limit(peak: Peak, index: int, z: float) -> float | None:
    """Step to the limit of the parabola through each point (Venzon and Moolgavkar 1988).

    The peak's curvature serves for every step, so this is quick or, far from a parabola, fails.
    """
    held, covariance = peak.transform[index], peak.inverse_information
    arm = covariance @ held / np.sqrt(held @ covariance @ held)  # one standard error long
    theta, goal = peak.solution.theta + z * arm, peak.solution.point.loglik - z**2 / 2
    for _ in range(10):
        with np.errstate(all="ignore"):
            loglik, score, _ = peak.objective(theta, False)
            rise, slope = score @ covariance @ score, score @ arm
            reach = np.sign(z) * np.sqrt(2 * (loglik - goal) + rise)
        if not (np.isfinite(reach) and slope * z < 0):
            return None
        theta = theta + covariance @ score + reach * arm
        if abs(reach + slope) < 1e-3 and rise - slope**2 < 1e-5:
            return float(held @ theta)
    return None


def _limit(fit: Fit, index: int, z: float) -> float:
    """Where the signed root of the likelihood-ratio statistic reaches z.

    That root is nearly a straight line, so its tangent finds the place in a few steps.
    """
    peak, parameter = fit.peak, fit.parameters[index]
    if parameter.term is not None and (limit := _direct_limit(peak, index, z)) is not None:
        return limit
    estimate, top = peak.params[index], float(peak.solution.point.loglik)
    wald = z * float(np.linalg.norm(peak.root[index]))
    # Distances count in lengths of the Wald interval's arm.
    inside, outside, distance = 0.0, np.inf, 1.0
    if parameter.term is None and z < 0:  # neither an sd nor a λ goes below 0
        if parameter.name == "sd" and 2 * (top - peak.profile(index, 0.0).loglik) <= z**2:
            return 0.0
        outside = -estimate / wald
        distance = min(1.0, outside / 2)
    for _ in range(40):
        found = peak.profile(index, estimate + distance * wald)
        root = np.sqrt(max(2 * (top - found.loglik), 0.0)) if found.converged else np.inf
        inside, outside = (distance, outside) if root < abs(z) else (inside, distance)
        rate = -found.slope * wald / root if 0 < root < np.inf else 0.0
        step = (abs(z) - root) / rate if rate > 0 else np.inf
        if abs(step) < 1e-4:
            return float(estimate + (distance + step) * wald)
        if inside > 1e4:
            return z * np.inf
        ahead = min(outside, 4 * distance)
        distance = distance + step if inside < distance + step < ahead else (inside + ahead) / 2
    return np.nan
