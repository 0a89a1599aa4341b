"""The peak of a likelihood: estimates, their covariance, and the surface around them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import null_space

from ordteach.errors import DataError
from ordteach.fitting.newton import Objective, Point, Solution, coast, newton, peaked
from ordteach.fitting.threads import one_thread
from ordteach.models import Array
from ordteach.text import say


class Profile(NamedTuple):
    params: Array
    loglik: float  # penalised, if the fit was
    slope: float  # of that log-likelihood in the parameter held fixed
    converged: bool


@dataclass(frozen=True)
class Peak:
    """The search runs on rescaled columns; `transform` turns its parameters into the real ones.

    Every method takes and returns the real ones.
    """

    likelihood: Objective
    objective: Objective  # the likelihood with its penalty, if there is one
    solution: Solution
    transform: Array
    scaled_covariance: Array

    @cached_property
    def params(self) -> Array:
        return self.transform @ self.solution.theta

    @property
    def path(self) -> Array:
        """The parameters after each of Newton's steps, from the start to the end."""
        return np.array(self.solution.path) @ self.transform.T

    @cached_property
    @one_thread()
    def root(self) -> Array:
        """root × root′ is the covariance. It keeps digits that a year and its cube would lose."""
        try:
            return self.transform @ np.linalg.cholesky(self.scaled_covariance)
        except np.linalg.LinAlgError:  # with fewer clusters than parameters
            size = np.sqrt(self.scaled_covariance.diagonal()) + 1e-150
            values, vectors = np.linalg.eigh(self.scaled_covariance / size / size[:, None])
            return self.transform @ (size[:, None] * vectors * np.sqrt(np.maximum(values, 0)))

    @cached_property
    def inverse_information(self) -> Array:
        """Of the objective, in the rescaled parameters."""
        return np.linalg.inv(self.solution.point.information)

    @cached_property
    def _inverse(self) -> Array:
        return np.linalg.inv(self.transform)

    @one_thread()
    def at(self, params: ArrayLike) -> Point:
        """The log-likelihood, score and observed information at one vector or at a grid of them."""
        theta = np.asarray(params, dtype=float) @ self._inverse.T
        with np.errstate(all="ignore"):
            loglik, score, information = self.likelihood(theta)
            return Point(
                loglik, score @ self._inverse, self._inverse.T @ information @ self._inverse
            )

    @one_thread()
    def climb(self, start: ArrayLike) -> Array:
        """Newton's successive steps from any start, one to a row."""
        path = newton(self.objective, self._inverse @ np.asarray(start, dtype=float)).path
        return np.array(path) @ self.transform.T

    @one_thread()
    def profile(self, index: int, value: float) -> Profile:
        """The best fit with one parameter held at `value`."""
        held = self.transform[index]
        free, lean = null_space(held[None]), self.scaled_covariance @ held
        theta, reached = self.solution.theta, 0.0
        # Walk out from the peak, in shorter stages if a long one puts the thresholds out of order.
        for _ in range(30):
            stride = 1.0
            while True:
                start = theta + stride * (value - held @ theta) * lean / (held @ lean)
                with np.errstate(all="ignore"):
                    if stride < 1e-6 or np.isfinite(self.objective(start, False).loglik):
                        break
                stride /= 2
            theta, level = self._best_along(free, start)
            if (reached := stride) == 1:
                break
        with np.errstate(all="ignore"):
            loglik, score, _ = self.objective(theta, False)
        slope = float(score @ held / (held @ held))
        return Profile(self.transform @ theta, float(loglik), slope, level and reached == 1)

    def height_without(self, held: Array, *other_starts: Array) -> float:
        """The objective's peak where these mixtures of the rescaled parameters are 0, or NaN."""
        theta, covariance = self.solution.theta, self.inverse_information
        held = np.linalg.qr(held.T)[0].T
        lean = np.linalg.solve(held @ covariance @ held.T, held @ covariance).T
        start = theta - lean @ (held @ theta)
        fall = float((theta - start) @ self.solution.point.information @ (theta - start))
        within = covariance - lean @ (held @ covariance)
        if found := coast(self.objective, start, within, 1e-8 * max(fall, 1)):
            return found[1]
        free = null_space(held)
        for guess in (start, *other_starts):
            best, level = self._best_along(free, free @ (guess @ free))
            if level:
                return float(self.objective(best, False).loglik)
        return np.nan

    def _best_along(self, free: Array, start: Array) -> tuple[Array, bool]:
        def along(shift: Array) -> Point:
            loglik, score, information = self.objective(start + free @ shift)
            return Point(loglik, score @ free, free.T @ information @ free)

        if not free.size:
            return start, True
        best = newton(along, np.zeros(free.shape[1]), tolerance=1e-9, noise=1e-10)
        return start + free @ best.theta, bool(best.level)

    @one_thread()
    def delta(
        self, function: Callable[[Array], ArrayLike], batched: bool = False
    ) -> tuple[Array, Array]:
        """The delta method: a function of the parameters, and its standard errors.

        A `batched` function also takes a stack of parameter vectors, which is quicker for a few rows.
        """
        value = np.asarray(function(self.params), dtype=float)
        variance, shifts = np.zeros_like(value), 1e-4 * self.root.T
        for shift in [shifts] if batched else shifts:
            change = np.subtract(function(self.params + shift), function(self.params - shift))
            variance += ((change / 2e-4) ** 2).sum(axis=0 if batched else ())
        return value, np.sqrt(variance)


def invert(solution: Solution, information: Array, advice: str) -> Array:
    """The covariance of the estimates, if the search did end on a peak."""
    if solution.level and np.isfinite(information).all() and (information.diagonal() > 0).all():
        size = np.sqrt(information.diagonal())
        if peaked(information / size / size[:, None], 3e-14):
            return np.linalg.inv(information)
    raise DataError(
        say(
            "迭代没有收敛：这些数据定不出模型的全部参数。",
            "The fit did not converge: these data do not determine all of the model's parameters. ",
        )
        + advice
    )
