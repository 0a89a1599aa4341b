"""Many data sets with one design, fitted together: what makes a simulation fast."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ordteach.errors import DataError
from ordteach.fitting.design import Design, standardise
from ordteach.fitting.families import Family, get_family
from ordteach.fitting.firth import Firth
from ordteach.fitting.likelihood import Likelihood, sandwich
from ordteach.fitting.spec import check_penalty
from ordteach.fitting.threads import one_thread
from ordteach.models import Array
from ordteach.models.checks import finite
from ordteach.text import Text, say
from ordteach.waiting import steps, waiting

_REFITTING = Text("反复拟合", "Refitting")


@dataclass(frozen=True)
class Batch:
    """One row per data set, and NaN where it has no finite estimate.

    The parameters are in the order of a Fit's: intercepts or thresholds, the varying columns
    (each with one entry per equation), then the shared ones.
    """

    estimates: Array
    covariance: Array  # cluster-robust if the counts came by cluster
    model_covariance: Array
    loglik: Array  # never includes the penalty
    converged: NDArray[np.bool_]
    family: Family
    design: Design

    @property
    def se(self) -> Array:
        return np.sqrt(self.covariance.diagonal(axis1=-2, axis2=-1))

    @property
    def model_se(self) -> Array:
        return np.sqrt(self.model_covariance.diagonal(axis1=-2, axis2=-1))

    def probabilities(self) -> Array:
        """(data set, pattern, category), and NaN where the curves cross."""
        return self.family.probabilities(self.design.eta(self.estimates))


@one_thread()
def fit_counts(
    x: ArrayLike,
    counts: ArrayLike,
    model: str = "cumulative",
    link: str = "logit",
    varying: bool | Sequence[int] = False,
    baseline: int = -1,
    penalty: str | None = None,
) -> Batch:
    """Fit each table of `counts`, which is (data set, pattern, category).

    `x` has a row of predictors per pattern. `varying` is True, or the positions of the columns
    that get a slope per equation. Counts as (data set, cluster, pattern, category) give
    cluster-robust errors.
    """
    check_penalty(penalty)
    columns, tables = np.atleast_2d(finite(x, "x").T), finite(counts, "counts")
    shaped = tables.ndim in (3, 4) and tables.shape[-2] == columns.shape[1]
    if not shaped or tables.shape[-1] < 2 or not tables.any() or tables.min() < 0:
        raise DataError(
            say(
                "counts 必须是非负的频数，形状为（数据集，x 的行，类别）或（数据集，群组，x 的行，类别）。",
                "counts must be frequencies, none negative, shaped (data set, row of x, category) or (data set, cluster, row of x, category).",
            )
        )
    patterns, size = tables.shape[-2:]
    every = range(len(columns))
    own = sorted({*(every if varying is True or model == "multinomial" else varying or ())})
    order = own + [j for j in every if j not in own]
    sign = 1 if model == "multinomial" else -1
    raw = Design(np.vstack([np.ones(patterns), sign * columns[order]]), 1 + len(own), size - 1)

    matrix = raw.matrix.repeat(size, axis=1)
    transform = raw.expand(standardise(matrix, ["alpha", *(f"x[{j}]" for j in order)]))
    by_cluster = tables.reshape(len(tables), -1, patterns * size)
    family, y = get_family(model, size, link, baseline), np.tile(np.arange(size), patterns)
    design = Design(matrix, raw.varying, raw.equations)
    likelihood = Likelihood(family, design, y, by_cluster.sum(axis=1))
    clusters = by_cluster if tables.ndim == 4 else None
    if len(y) < 2000 or np.count_nonzero(likelihood.weights) > likelihood.weights.size / 2:
        theta, robust, plain, loglik, good = _solve(likelihood, clusters, penalty)
    else:  # most cells are empty, and each data set is quicker by itself without them
        found = []
        for i in steps(range(len(tables)), _REFITTING):
            rows = np.append(0, 1 + np.flatnonzero(likelihood.weights[i, 1:]))  # never none
            alone = replace(likelihood, weights=likelihood.weights[i]).take(rows)
            found.append(_solve(alone, None if clusters is None else clusters[i][:, rows], penalty))
        theta, robust, plain, loglik, good = map(np.array, zip(*found, strict=True))
    return Batch(
        np.where(good[:, None], theta @ transform.T, np.nan),
        transform @ robust @ transform.T,
        transform @ plain @ transform.T,
        np.where(good, loglik, np.nan),
        good,
        family,
        raw,
    )


@waiting(_REFITTING)
def _solve(
    likelihood: Likelihood, by_cluster: Array | None, penalty: str | None
) -> tuple[Any, ...]:
    solution = likelihood.maximise(Firth(likelihood) if penalty else None)
    with np.errstate(all="ignore"):
        point = likelihood(solution.theta) if penalty else solution.point
        good = solution.converged[..., None, None]
        usable = np.where(good, point.information, np.eye(solution.theta.shape[-1]))
        robust = plain = np.where(good, np.linalg.inv(usable), np.nan)
        if by_cluster is not None:
            clusters = by_cluster.any(axis=-1).sum(axis=-1)[..., None, None]
            scores = by_cluster @ likelihood.row_scores(solution.theta)
            robust = sandwich(plain, scores, np.where(clusters > 1, clusters, np.nan))
    return solution.theta, robust, plain, point.loglik, solution.converged
