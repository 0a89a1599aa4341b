"""The log-likelihood of independent rows, and the covariance of its estimates."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import prod

import numpy as np
from scipy.sparse import csr_array

from ordteach.fitting.design import Design, blocks
from ordteach.fitting.families import Codes, Family
from ordteach.fitting.newton import UNKNOWN, Objective, Point, Solution, coast, newton
from ordteach.models import Array

_MANY_ROWS = 30_000


@dataclass(frozen=True)
class Likelihood:
    """A batch of data sets shares its rows and differs in `weights`, which is (batch..., row)."""

    family: Family
    design: Design
    y: Codes
    weights: Array

    def take(self, rows: Codes) -> "Likelihood":
        return Likelihood(self.family, self.design.take(rows), self.y[rows], self.weights[rows])

    def parts(self, theta: Array, curved: bool = True) -> Iterator[tuple[slice, Design]]:
        pairs, own = len(self.family.first), self.design.varying
        width = max(pairs, min(pairs, own) * own) if curved else 4 * self.family.size
        width = max(width, len(self.design.matrix)) * prod(theta.shape[:-1])
        return ((rows, self.design.take(rows)) for rows in blocks(len(self.y), width))

    def __call__(self, theta: Array, curved: bool = True) -> Point:
        return Point.total(self._part(*part, theta, curved) for part in self.parts(theta, curved))

    def _part(self, rows: slice, design: Design, theta: Array, curved: bool) -> Point:
        log_p, slopes, bends = self.family.derivatives(design.eta(theta), self.y[rows], curved)
        w = self.weights[..., rows]
        # Only a category that was observed needs a positive probability.
        return Point(
            np.vecdot(np.where(w > 0, log_p, 0), w),
            design.gradient(slopes * w[..., None, :]),
            design.information(self.family, bends * w[..., None, :]) if curved else UNKNOWN,
        )

    def start(self) -> Array:
        """The fit without predictors."""
        counts = self.weights @ (self.y[:, None] == np.arange(self.family.size))
        theta = np.zeros((*counts.shape[:-1], len(self.design.columns)))
        intercepts = self.family.intercepts(np.where(counts > 0, counts, 0.5))
        theta[..., : self.design.equations] = intercepts / self.design.matrix[0, 0]
        return theta

    def maximise(self, penalised: Objective | None = None, start: Array | None = None) -> Solution:
        """Climb this likelihood, or a penalised form of it."""
        matrix = self.design.matrix
        reach = np.maximum(matrix.max(axis=1), -matrix.min(axis=1))[self.design.columns]
        # Under a penalty the steps are only roughly Newton's, so the last one gains fewer digits.
        tolerance = (1e-14 if penalised else 1e-11) * min(1.0, self.weights.max())
        # In a large table this places the peak as finely as `tolerance` does in a small one.
        enough = min(3e-12 * self.weights.sum(), 1e-6)
        if self.costly and (near := self._approach(start, enough)) is not None:
            solution = newton(penalised or self, near, reach, tolerance if penalised else enough)
            if solution.converged:
                return solution
        return newton(penalised or self, self.start() if start is None else start, reach, tolerance)

    @property
    def costly(self) -> bool:
        """Whether it pays to take many steps without the information, and few with it."""
        rows, design = len(self.y), self.design
        products = len(self.family.first) * (design.varying**2 + 10) + len(design.matrix) ** 2
        return self.weights.ndim == 1 and (rows >= _MANY_ROWS or rows * products > 3e6)

    def _approach(self, start: Array | None, tolerance: float) -> Array | None:
        """Coast to the peak from the fit to a few of the rows, or from the one without slopes."""
        matrix, theta, information = self.design.matrix, self.start(), None
        if len(self.y) >= _MANY_ROWS:
            rows = np.arange(0, len(self.y), 13)
            if (rough := self.take(rows).maximise(start=start)).converged:
                theta, information = rough.theta, 13 * rough.point.information
        if information is None:
            # Without slopes all rows bend alike, so any with the same cross-products will do.
            values, vectors = np.linalg.eigh(matrix * self.weights @ matrix.T)
            alike = replace(self.design, matrix=vectors * np.sqrt(np.maximum(values, 1e-8)))
            bends = self.family.expected(self.design.take(slice(1)).eta(theta))
            information = alike.information(self.family, bends.repeat(len(matrix), axis=1))
        theta = theta if start is None else start
        found = coast(self, theta, np.linalg.inv(information), tolerance)
        return None if found is None else found[0]

    def second_opinion(self, first: Solution, penalised: Objective | None = None) -> Solution:
        """The cauchit likelihood can have one peak that follows an outlier and one that does not."""
        distance = np.abs(self.design.matrix)
        usual = np.array([np.quantile(column[column > 0], 0.8) for column in distance])
        inliers = (distance <= 3 * usual[:, None]).all(axis=0)
        if inliers.all() or not inliers.any():
            return first
        start = replace(self, weights=self.weights * inliers).maximise().theta
        second = self.maximise(penalised, start)
        return second if second.level and second.point.loglik > first.point.loglik + 1e-8 else first

    def row_scores(self, theta: Array, rows: slice = slice(None)) -> Array:
        """The score of one record in each row: (batch..., row, parameter)."""
        design = self.design.take(rows)
        with np.errstate(all="ignore"):
            slopes = self.family.derivatives(design.eta(theta), self.y[rows], False).score
        return design.row_gradients(slopes).mT

    def cluster_scores(self, theta: Array, clusters: Codes) -> Array:
        totals = np.zeros((clusters.max() + 1, len(theta)))
        for rows in blocks(len(self.y), len(theta)):
            present, codes = np.unique(clusters[rows], return_inverse=True)
            summing = csr_array((self.weights[rows], (codes, np.arange(len(codes)))))
            totals[present] += summing @ self.row_scores(theta, rows)
        return totals


def sandwich(covariance: Array, cluster_scores: Array, clusters: Array | int) -> Array:
    """The cluster-robust covariance, with the factor G/(G − 1)."""
    influence = cluster_scores @ covariance
    return influence.mT @ influence * clusters / (clusters - 1)
