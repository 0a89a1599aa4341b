"""The table of estimates, and the test of all the slopes together."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import chdtrc, expit, logit, ndtr, ndtri

from ordteach.fitting.threads import one_thread
from ordteach.models import Array

if TYPE_CHECKING:
    from ordteach.fitting.result import Fit

Z_95 = float(ndtri(0.975))
_COLUMNS = pd.Index(
    [
        "term",
        "equation",
        "estimate",
        "se",
        "z",
        "p",
        "low",
        "high",
        "ratio",
        "ratio_low",
        "ratio_high",
    ]
)


class Parameter(NamedTuple):
    name: str  # such as alpha or Type[T.Atrium]
    equation: str | None  # None if the equations share it
    term: str | None  # of the formula, such as Type; None unless this is a slope


class ModelTest(NamedTuple):
    method: str
    statistic: float
    df: int
    p: float


def coefficient_table(fit: "Fit") -> pd.DataFrame:
    estimate, se = fit.params, np.linalg.norm(fit.peak.root, axis=1)
    names, equations, terms = zip(*fit.parameters, strict=True)
    slope = np.array([term is not None for term in terms])
    with np.errstate(all="ignore"):
        # A nest's λ is tested against 1, where the nest makes no difference.
        is_lambda = ~slope & np.array([name == "lambda" for name in names])
        z, low, high = (estimate - is_lambda) / se, estimate - Z_95 * se, estimate + Z_95 * se
        if fit.spec.random_intercept:
            # An sd cannot be negative, so z has no normal distribution and the interval is in logs.
            se[-1] = se[-1] if estimate[-1] >= 1e-4 else np.nan
            spread = np.exp(Z_95 * se[-1] / estimate[-1])
            z[-1], low[-1], high[-1] = np.nan, estimate[-1] / spread, estimate[-1] * spread
        ratios = np.where(
            slope & (fit.ratio_name is not None), np.exp([estimate, low, high]), np.nan
        )
    numbers = np.array([estimate, se, z, 2 * ndtr(-np.abs(z)), low, high, *ratios])
    labels = [pd.Series(column, dtype=object) for column in (names, equations)]
    table = pd.DataFrame(dict(enumerate([*labels, *numbers])), copy=False)
    table.columns = _COLUMNS
    return table


@one_thread()
def wald(fit: "Fit", positions: list[int]) -> float:
    """The χ² for these parameters all being 0; NaN if too few clusters leave it undefined."""
    root = fit.peak.root[positions]
    size = np.linalg.norm(root, axis=1)
    clusters = fit.clusters if fit.spec.cluster else None
    if not size.all() or (clusters is not None and clusters.max() < len(positions)):
        return np.nan
    solved = np.linalg.lstsq(root / size[:, None], fit.params[positions] / size)[0]
    return float(solved @ solved)


def model_test(fit: "Fit") -> ModelTest | None:
    """By likelihood ratio only where that has a χ² distribution against `loglik_null`."""
    slopes = [i for i, parameter in enumerate(fit.parameters) if parameter.term is not None]
    spec = fit.spec
    if not slopes or fit.curves_cross:
        return None
    if spec.cluster or spec.penalty or spec.random_intercept or spec.nests:
        method, statistic = "wald", wald(fit, slopes)
    else:
        method, statistic = "lr", max(2 * (fit.loglik - fit.loglik_null), 0.0)
    if np.isnan(statistic):
        return None
    return ModelTest(method, statistic, len(slopes), float(chdtrc(len(slopes), statistic)))


def probability_interval(p: Array, se: Array, z: float = Z_95) -> tuple[Array, Array]:
    """Symmetric in the log-odds, so that it cannot leave [0, 1]."""
    arm = z * se / np.maximum(p * (1 - p), 1e-300) * (p * (1 - p) > 0)
    return expit(logit(p) - arm), expit(logit(p) + arm)
