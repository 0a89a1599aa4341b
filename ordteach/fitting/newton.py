"""Newton's method with step halving, for one data set or for a batch of them at once."""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ordteach.models import Array

UNKNOWN = np.array(np.nan)  # stands for an information that was not asked for


class Point(NamedTuple):
    """A log-likelihood with its gradient and minus its Hessian. Batch axes come first."""

    loglik: Array
    score: Array
    information: Array

    @staticmethod
    def total(parts: Iterable["Point"]) -> "Point":
        """The sum over independent parts of the data."""
        return reduce(lambda left, right: Point(*map(np.add, left, right)), parts)


class Objective(Protocol):
    """What is climbed. Unless `curved`, it may skip the information, which costs the most."""

    def __call__(self, theta: Array, curved: bool = True) -> Point: ...


class Solution(NamedTuple):
    theta: Array
    point: Point
    level: NDArray[np.bool_]  # no further rise is in sight
    converged: NDArray[np.bool_]  # and the place is a peak, not a slope that flattens for ever
    path: list[Array]


def newton(
    objective: Callable[[Array], Point],
    start: Array,
    reach: Array | float = 1.0,
    tolerance: float = 1e-11,
    noise: float = 1e-12,
    iterations: int = 200,
    halvings: int = 60,
) -> Solution:
    """Climb from `start` until a step promises a rise below `tolerance`.

    `reach` is the most that a unit of each parameter moves a linear predictor, and `noise` is
    the relative error of the objective.
    """
    with np.errstate(all="ignore"):  # a trial step may overflow; it is then halved
        theta, point, path = start, objective(start), [start]
        stuck = ~np.isfinite(point.loglik)
        while True:
            step = uphill(point)
            level = (np.vecdot(step, point.score) < tolerance) & ~stuck
            resting = level | stuck
            if resting.all() or len(path) > iterations:
                break
            step[resting] = 0
            floor = point.loglik - noise * np.abs(point.loglik)
            score = point.score
            for attempt in range(halvings + 2):
                point = objective(theta + step)
                # Landing on the far side, on as steep a slope, would only swing to and fro.
                swings = np.vecdot(step, point.score + 0.7 * score) < 0
                worse = ~(((point.loglik >= floor) & ~swings) | resting | stuck)
                if not worse.any():
                    break
                stuck = stuck | (worse & (attempt >= halvings))
                step[worse] *= 0.5 if attempt < halvings else 0.0
            theta = theta + step
            path.append(theta)
        # Under separation the rise dies away while the steps stay long.
        short = (np.abs(step) * reach).sum(axis=-1) < 1e-3
        converged = level & short & peaked(point.information, 1e-11)
    return Solution(theta + np.where(converged[..., None], step, 0), point, level, converged, path)


def coast(
    objective: Objective, theta: Array, covariance: Array, tolerance: float, iterations: int = 40
) -> tuple[Array, float] | None:
    """The peak and its height by cheap steps that need no information (BFGS), if they reach it.

    `covariance` is a guess at the information's inverse. Each step improves it, and none goes in
    a direction in which it has no variance.
    """
    with np.errstate(all="ignore"):
        loglik, score, _ = objective(theta, False)
        for _ in range(iterations if np.isfinite(loglik) else 0):
            step = covariance @ score
            if 0 <= (promise := step @ score) < tolerance:
                return theta + step, float(loglik + promise / 2)
            for _ in range(8):
                ahead = objective(theta + step, False)
                if ahead.loglik >= loglik - 1e-12 * abs(loglik):
                    break
                step /= 2
            else:
                return None
            change = score - ahead.score
            if (bend := step @ change) > 0:
                lean = covariance @ change / bend
                mend = step * (1 + change @ lean) / (2 * bend) - lean
                covariance = covariance + np.array([step, mend]).T @ np.array([mend, step])
            theta, loglik, score = theta + step, ahead.loglik, ahead.score
    return None


def uphill(point: Point) -> Array:
    """Newton's step, information⁻¹ × score, turned uphill where the surface is not concave."""
    information, score = _finite(point.information), _finite(point.score)[..., None]
    if score.shape[-2] == 1:
        return (score / np.maximum(np.abs(information), 1e-100))[..., 0]
    try:
        np.linalg.cholesky(information)
        return np.linalg.solve(information, score)[..., 0]
    except np.linalg.LinAlgError:
        values, vectors = np.linalg.eigh(information)
        values = np.abs(values)
        values = np.maximum(values, 1e-14 * values.max(axis=-1, keepdims=True) + 1e-100)
        return (vectors @ (vectors.mT @ score / values[..., None]))[..., 0]


def peaked(information: Array, least: float) -> NDArray[np.bool_]:
    """Whether the surface bends down in every direction, by `least` of its sharpest bend."""
    information, unit = _finite(information), np.eye(information.shape[-1])
    try:  # a quick proof, since no bend is sharper than the trace
        margin = least * np.abs(information.trace(axis1=-2, axis2=-1))
        np.linalg.cholesky(information - margin[..., None, None] * unit)
        return np.ones(information.shape[:-2], dtype=bool)
    except np.linalg.LinAlgError:
        bends = np.linalg.eigvalsh(information)
        return bends[..., 0] > least * bends[..., -1]


def _finite(values: Array) -> Array:
    return np.where(np.isfinite(values), values, 0.0)
