"""Firth's penalty: half the log-determinant of the expected information (Jeffreys' prior)."""

from dataclasses import dataclass

import numpy as np

from ordteach.fitting.likelihood import Likelihood
from ordteach.fitting.newton import Point
from ordteach.models import Array


@dataclass(frozen=True)
class Firth:
    likelihood: Likelihood

    def __call__(self, theta: Array, curved: bool = True) -> Point:
        family, weights = self.likelihood.family, self.likelihood.weights[..., None, :]
        loglik, score, information = self.likelihood(theta, curved)
        expected: Array = np.zeros(())
        for rows, design in self.likelihood.parts(theta):
            bends = family.expected(design.eta(theta)) * weights[..., rows]
            expected = expected + design.information(family, bends)
        sign, log_det = np.linalg.slogdet(expected)
        valid = (sign > 0) & np.isfinite(log_det)
        inverse = np.linalg.inv(np.where(valid[..., None, None], expected, np.eye(score.shape[-1])))

        twice = 1 + (family.first != family.second)[:, None]  # entries off the diagonal
        for rows, design in self.likelihood.parts(theta):
            # d log det I = trace(I⁻¹ dI), and a row's share of I depends on its own η alone.
            eta, spread = design.eta(theta), design.covariances(family, inverse)
            spread *= twice * weights[..., rows]
            score = score + design.gradient(family.expected_slopes(eta, spread)) / 2
            if curved:
                # The penalty bends the surface about as much as half a record in each category
                # would, shared out by leverage. This steers the steps and does not move the peak.
                each = family.expected(eta)
                added = (spread * each).sum(axis=-2, keepdims=True) * family.size / family.equations
                information = information + design.information(family, each * added / 2)
        return Point(np.where(valid, loglik + log_det / 2, -np.inf), score, information)
