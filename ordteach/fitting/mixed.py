"""The cumulative model with a random intercept, by adaptive Gauss–Hermite quadrature."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple, cast

import numpy as np
from scipy.sparse import csr_array
from scipy.special import roots_hermitenorm

from ordteach.fitting.design import Design
from ordteach.fitting.families import Codes, CumulativeFamily, Family
from ordteach.fitting.intervals import interval
from ordteach.fitting.likelihood import Likelihood
from ordteach.fitting.newton import UNKNOWN, Point, Solution, newton, uphill
from ordteach.models import Array, softmax


def intercept_grid(sd: float) -> tuple[Array, Array]:
    """Values of a standard normal v, finer than the link bends in sd × v, and their weights."""
    v = np.linspace(-8, 8, 33 + int(48 * abs(sd)))
    return v, softmax(-(v**2) / 2)


def average_over_intercepts(family: Family, eta: Array, sd: float) -> Array:
    """The probabilities in the whole population of clusters."""
    v, weights = intercept_grid(sd)
    parts = (w * family.probabilities(eta - u) for w, u in zip(weights, sd * v, strict=True))
    return np.asarray(sum(parts))


@cache
def _rule(nodes: int) -> tuple[Array, Array]:
    """The nodes as a column, and the logs of their weights over the normal curve."""
    places, weights = roots_hermitenorm(nodes)
    return places[:, None], (np.log(weights / weights.sum()) + places**2 / 2)[:, None]


class Run(NamedTuple):
    """Some whole clusters, with their rows one cluster after another."""

    design: Design
    y: Codes
    weights: Array
    sizes: Codes
    starts: Codes

    def each(self, values: Array) -> Array:
        """From a value for each cluster to one for each row."""
        return values.repeat(self.sizes, axis=-1)

    def total(self, values: Array) -> Array:
        """And back, as a weighted sum."""
        return np.add.reduceat(values * self.weights, self.starts, axis=-1)

    def products(self, values: Array, columns: Array) -> Array:
        """(node, cluster, column): the totals of (node, row) values times (column, row) ones."""
        nodes, rows = values.shape
        ends = np.append(self.starts + rows * np.arange(nodes)[:, None], values.size)
        summing = csr_array(
            ((values * self.weights).ravel(), np.tile(np.arange(rows), nodes), ends)
        )
        return (summing @ columns.T).reshape(nodes, len(self.sizes), -1)


@dataclass(frozen=True)
class Mixed:
    """Each cluster adds sd × v to x′β, with v standard normal. The last parameter is sd.

    The likelihood is the same at sd and −sd, so sd needs no bound and 0 is an ordinary point.
    """

    fixed: Likelihood
    clusters: Codes
    nodes: int = 7

    @property
    def family(self) -> CumulativeFamily:
        return cast(CumulativeFamily, self.fixed.family)

    @cached_property
    def _runs(self) -> list[Run]:
        """A few thousand rows at a time, so that memory does not grow with rows × nodes."""
        fixed, order, sizes = self.fixed, self.clusters.argsort(), np.bincount(self.clusters)
        ends = np.append(0, sizes.cumsum())
        firsts = np.unique(ends[:-1] // 4096, return_index=True)[1]
        runs = []
        for first, after in pairwise([*firsts, len(sizes)]):
            rows, starts = order[ends[first] : ends[after]], ends[first:after] - ends[first]
            own = fixed.design.take(rows), fixed.y[rows], fixed.weights[rows]
            runs.append(Run(*own, sizes[first:after], starts))
        return runs

    def __call__(self, theta: Array, curved: bool = True) -> Point:
        return Point.total(self._part(run, theta, curved) for run in self._runs)

    def _nodes(self, run: Run, lower: Array, upper: Array, sd: float) -> tuple[Array, Array]:
        """(node, cluster): values of v where each integrand has its mass, and their log-weights."""

        def posterior(v: Array) -> Point:
            shift = run.each(sd * v[:, 0])
            log_p, down, up, *bends = interval(self.family.link, lower - shift, upper - shift)
            bend = sd**2 * np.maximum(run.total(bends[0] + bends[1] + 2 * down * up), 0) + 1
            slope = -sd * run.total(down + up)[:, None] - v
            return Point(run.total(log_p) - v[:, 0] ** 2 / 2, slope, bend[:, None, None])

        peak = newton(posterior, np.zeros((len(run.sizes), 1)), tolerance=1e-9, iterations=30)
        width, (places, logs) = peak.point.information[:, 0, 0] ** -0.5, _rule(self.nodes)
        v = peak.theta[:, 0] + width * places
        return v, logs + np.log(width) - v**2 / 2

    def _part(self, run: Run, theta: Array, curved: bool) -> Point:
        """Given v this is a fixed-effects model with one more column, −v. Averaging over v, the
        score is its mean score, and the information its mean information less the score's variance.
        """
        family, design, y, sd = self.family, run.design, run.y, theta[-1]
        lower, upper = family.bounds(design.eta(theta), y)
        v, logs = self._nodes(run, lower, upper, sd)
        shift = run.each(sd * v)
        log_p, down, up, down_bend, up_bend = interval(family.link, lower - shift, upper - shift)
        logs += run.total(log_p)
        logliks = np.logaddexp.reduce(logs)
        share = np.exp(logs - logliks)

        def mean(weights: Array, *values: Array) -> list[Array]:
            by_row = run.each(weights)
            return [np.einsum("nr,nr->r", by_row, each) * run.weights for each in values]

        both = down + up
        by_sd = -v * run.total(both)
        score = design.gradient(family.slopes(y, *mean(share, down, up)))
        score = np.append(score, np.vdot(share, by_sd))
        if not curved:
            return Point(logliks.sum(), score, UNKNOWN)

        mixed, information = down * up, np.empty((len(theta), len(theta)))
        bends = family.bends(y, *mean(share, down_bend, up_bend, mixed))
        information[:-1, :-1] = design.information(family, bends)
        down_bend, up_bend = down_bend + mixed, up_bend + mixed
        beside = family.slopes(y, *mean(-share * v, down_bend, up_bend))
        information[-1, :-1] = information[:-1, -1] = design.gradient(beside)
        information[-1, -1] = np.vdot(share * v**2, run.total(down_bend + up_bend))

        z, x = np.split(design.matrix, [design.varying])
        below, above = ((z[:, None] * (y == family.cut + k)).reshape(-1, len(y)) for k in (1, 0))
        by_cut = run.products(down, below) + run.products(up, above)
        scores = np.dstack([by_cut, run.products(both, x), by_sd])
        scores -= np.einsum("nc,ncp->cp", share, scores)
        spread = (scores * np.sqrt(share)[..., None]).reshape(-1, len(theta))
        return Point(logliks.sum(), score, information - spread.T @ spread)


def maximise_mixed(mixed: Mixed, fixed_estimates: Array) -> tuple[Mixed, Solution]:
    """Fit, and double the nodes until more of them no longer change the log-likelihood."""
    start = np.append(fixed_estimates, 1.0)
    theta, rough, *_ = newton(mixed, start, tolerance=1e-4, noise=1e-7, iterations=8, halvings=2)
    before = float(rough.loglik + uphill(rough) @ rough.score / 2)
    while True:
        mixed = replace(mixed, nodes=2 * mixed.nodes + 1)
        theta[-1] = abs(theta[-1])
        solution = newton(mixed, theta, tolerance=1e-9, noise=1e-7, iterations=20, halvings=6)
        theta, loglik = solution.theta, float(solution.point.loglik)
        error, before = abs(loglik - before) / max(100, -loglik), loglik
        if (solution.level and error < 1e-8) or mixed.nodes > 200:
            break
    if theta[-1] < 0:
        theta[-1] *= -1
        solution = solution._replace(point=mixed(theta))
    return mixed, solution._replace(level=solution.level & (error < 1e-5))
