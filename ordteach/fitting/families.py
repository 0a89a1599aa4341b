"""A family turns K − 1 linear predictors η into probabilities, and supplies their derivatives.

Arrays run (batch..., equation, row): with the rows last, numpy's loops are long and fast.
"""

from abc import ABC, abstractmethod
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ordteach.errors import DataError
from ordteach.fitting.intervals import FAR, fast_link, interval
from ordteach.fitting.newton import UNKNOWN, Point
from ordteach.models import Adjacent, Array, Continuation, Cumulative, softmax
from ordteach.text import listed, say

Codes = NDArray[np.intp]
MODELS = ("cumulative", "multinomial", "continuation", "adjacent")


class Family(ABC):
    """A row's information in η is a symmetric matrix, kept as its entries at `pairs` alone."""

    def __init__(self, size: int, pairs: list[tuple[int, int]], link: str = "logit") -> None:
        self.size, self.equations, self.link = size, size - 1, fast_link(link)
        self.first, self.second = np.array(pairs).T
        self.cut = np.arange(size - 1)[:, None]
        # Multiplying the entries by this gives the row sums of the matrix.
        self.row_sums = 1.0 * ((self.first == self.cut) | (self.second == self.cut))

    @abstractmethod
    def probabilities(self, eta: Array) -> Array:
        """(batch..., row, category), and NaN in a row that has no valid probabilities."""

    @abstractmethod
    def derivatives(self, eta: Array, y: Codes, curved: bool = True) -> Point:
        """log P(y), its gradient in η and, at least if `curved`, its observed information."""

    @abstractmethod
    def expected(self, eta: Array) -> Array:
        """The information of one row, averaged over its possible outcomes."""

    @abstractmethod
    def expected_slopes(self, eta: Array, mix: Array) -> Array:
        """The gradient in η of the sum of `mix` × `expected`."""

    @abstractmethod
    def intercepts(self, counts: Array) -> Array:
        """The η that reproduces the shares of the categories."""

    @abstractmethod
    def gains(self, y: int) -> dict[int, Array]:
        """For each rival category, the direction in η that favours y over it."""


class CumulativeFamily(Family):
    def __init__(self, size: int, link: str) -> None:
        pairs = [(k, k) for k in range(size - 1)] + [(k, k + 1) for k in range(size - 2)]
        super().__init__(size, pairs, link)
        self._model = Cumulative(range(size), range(size - 1), 0, link)
        self._model._link = self.link

    def probabilities(self, eta: Array) -> Array:
        crossed = (np.diff(eta, axis=-2) < 0).any(axis=-2, keepdims=True)
        return self._model.from_eta(np.where(crossed, np.nan, eta).mT)

    def bounds(self, eta: Array, y: Codes) -> tuple[Array, Array]:
        """The cuts below and above each row's own category."""
        n = len(y)
        edges = np.empty((*eta.shape[:-2], self.size + 1, n))
        edges[..., 0, :], edges[..., 1:-1, :], edges[..., -1, :] = -FAR, eta, FAR
        flat, own = edges.reshape(*eta.shape[:-2], -1), y * n + np.arange(n)
        return flat.take(own, axis=-1), flat.take(own + n, axis=-1)

    def derivatives(self, eta: Array, y: Codes, curved: bool = True) -> Point:
        log_p, down, up, down_bend, up_bend = interval(self.link, *self.bounds(eta, y))
        bends = self.bends(y, down_bend, up_bend, down * up) if curved else UNKNOWN
        return Point(log_p, self.slopes(y, down, up), bends)

    def slopes(self, y: Codes, down: Array, up: Array) -> Array:
        """Derivatives in each row's two bounds, as derivatives in all the cuts."""
        return (y == self.cut) * up[..., None, :] + (y == self.cut + 1) * down[..., None, :]

    def bends(self, y: Codes, down: Array, up: Array, mixed: Array) -> Array:
        """The same for the information."""
        beside = (y == self.cut[1:]) * mixed[..., None, :]
        return np.concatenate([self.slopes(y, down, up), beside], axis=-2)

    def _densities(self, eta: Array) -> tuple[Array, Array, Array]:
        """f at each cut, and f over the probability of the category below and of the one above."""
        p, f = np.maximum(self.probabilities(eta).mT, 1e-300), self.link.pdf(eta)
        return f, f / p[..., :-1, :], f / p[..., 1:, :]

    def expected(self, eta: Array) -> Array:
        f, up, down = self._densities(eta)
        return np.concatenate([f * (up + down), -f[..., :-1, :] * up[..., 1:, :]], axis=-2)

    def expected_slopes(self, eta: Array, mix: Array) -> Array:
        (f, up, down), steepens = self._densities(eta), self.link.log_pdf_slope(eta)
        own, beside = np.split(mix, [self.equations], axis=-2)
        slopes = own * f * (up + down) * (2 * steepens + down - up)
        # A middle category's probability moves with the cuts on both of its sides.
        low, high = np.s_[..., :-1, :], np.s_[..., 1:, :]
        shared = f[low] * up[high]
        slopes[low] += shared * (own[high] * up[high] - beside * (steepens[low] + down[low]))
        slopes[high] -= shared * (own[low] * down[low] + beside * (steepens[high] - up[high]))
        return slopes

    def intercepts(self, counts: Array) -> Array:
        total = counts.cumsum(axis=-1)
        return self.link.quantile(total[..., :-1] / total[..., -1:])

    def gains(self, y: int) -> dict[int, Array]:
        unit = np.eye(self.equations)
        return {j: (j - y) * unit[min(j, y)] for j in (y - 1, y + 1) if 0 <= j < self.size}


class ContinuationFamily(Family):
    """One binary regression per stage, among those who reach it."""

    def __init__(self, size: int, link: str) -> None:
        super().__init__(size, [(k, k) for k in range(size - 1)], link)
        self._model = Continuation(range(size), range(size - 1), 0, link)
        self._model._link = self.link

    def probabilities(self, eta: Array) -> Array:
        return self._model.from_eta(eta.mT)

    def derivatives(self, eta: Array, y: Codes, curved: bool = True) -> Point:
        goes_on, stops = y > self.cut, y == self.cut
        if self.link.name == "logit":
            against = np.where(stops, -eta, eta)  # the log-odds against what happened
            tail, reached = np.exp(-np.abs(eta)), goes_on | stops
            log_p = -reached.astype(float) * (np.maximum(against, 0) + np.log1p(tail))
            missed = np.where(against > 0, 1, tail) / (1 + tail)
            slope, bend = missed * (1.0 * stops - goes_on), reached * tail / (1 + tail) ** 2
        else:
            bounds = np.where(goes_on, eta, -FAR), np.where(stops, eta, FAR)
            log_p, down, up, down_bend, up_bend = interval(self.link, *bounds)
            slope, bend = down + up, down_bend + up_bend
        return Point(log_p.sum(axis=-2), slope, bend)

    def hazards(self, eta: Array) -> tuple[Array, Array]:
        """The slopes of log P(stop) and of −log P(go on) at each stage."""
        f = self.link.pdf(eta)
        return f / np.maximum(self.link.cdf(eta), 1e-300), f / np.maximum(self.link.sf(eta), 1e-300)

    def expected(self, eta: Array) -> Array:
        stop, go = self.hazards(eta)
        reached = np.ones_like(eta)
        reached[..., 1:, :] = self.link.sf(eta[..., :-1, :]).cumprod(axis=-2)
        return reached * stop * go

    def expected_slopes(self, eta: Array, mix: Array) -> Array:
        (stop, go), terms = self.hazards(eta), mix * self.expected(eta)
        later = np.triu(np.ones((self.equations,) * 2), 1) @ terms
        return terms * (self.link.log_pdf_slope(eta) * 2 + go - stop) - go * later

    def intercepts(self, counts: Array) -> Array:
        reached = counts[..., ::-1].cumsum(axis=-1)[..., ::-1]
        return self.link.quantile(counts[..., :-1] / reached[..., :-1])

    def gains(self, y: int) -> dict[int, Array]:
        unit = np.eye(self.equations)
        return {k: -unit[k] for k in range(y)} | ({y + 1: unit[y]} if y < self.equations else {})


class SoftmaxFamily(Family):
    """Category j has the weight exp(loadings[j] · η): multinomial and adjacent-category logits."""

    def __init__(self, loadings: Array) -> None:
        size = len(loadings)
        super().__init__(size, [(k, j) for k in range(size - 1) for j in range(k, size - 1)])
        self.loadings = loadings
        self._products = (loadings[:, self.first] * loadings[:, self.second]).T
        self._from_logs = np.linalg.pinv(loadings - loadings.mean(axis=0)).T

    def probabilities(self, eta: Array) -> Array:
        return softmax((self.loadings @ eta).mT)

    def derivatives(self, eta: Array, y: Codes, curved: bool = True) -> Point:
        logs = self.loadings @ eta
        logs -= logs.max(axis=-2, keepdims=True)
        p = np.exp(logs)
        total = p.sum(axis=-2, keepdims=True)
        p /= total
        own = logs.reshape(*eta.shape[:-2], -1).take(y * len(y) + np.arange(len(y)), axis=-1)
        slopes = self.loadings.T @ ((y == np.arange(self.size)[:, None]) - p)
        bends = self._covariance(p) if curved else UNKNOWN
        return Point(own - np.log(total[..., 0, :]), slopes, bends)

    def expected(self, eta: Array) -> Array:
        return self._covariance(self.probabilities(eta).mT)

    def _covariance(self, p: Array) -> Array:
        mean = self.loadings.T @ p
        return self._products @ p - mean.take(self.first, axis=-2) * mean.take(self.second, axis=-2)

    def expected_slopes(self, eta: Array, mix: Array) -> Array:
        p = self.probabilities(eta).mT
        mean, ends = self.loadings.T @ p, (self.first, self.second)
        pull = sum((a == self.cut) @ (mix * mean.take(b, axis=-2)) for a, b in (ends, ends[::-1]))
        by_p = self._products.T @ mix - self.loadings @ pull
        return self.loadings.T @ (p * (by_p - (p * by_p).sum(axis=-2, keepdims=True)))

    def intercepts(self, counts: Array) -> Array:
        return np.log(counts) @ self._from_logs

    def gains(self, y: int) -> dict[int, Array]:
        return {j: self.loadings[y] - self.loadings[j] for j in range(self.size) if j != y}


@lru_cache(maxsize=64)
def get_family(model: str, size: int, link: str = "logit", baseline: int = -1) -> Family:
    if model == "cumulative":
        return CumulativeFamily(size, link)
    if model == "continuation":
        return ContinuationFamily(size, link)
    if model not in MODELS:
        raise DataError(
            say(
                f"没有“{model}”这个模型。可选：{listed(MODELS)}。部分比例优势模型请用 varying=[...]。",
                f"There is no model “{model}”. Choose from: {listed(MODELS)}. For partial proportional odds use varying=[...].",
            )
        )
    if link != "logit":
        raise DataError(
            say(
                f'{model} 模型只有 logit 连接。请用 link="logit"，或改用 model="cumulative"。',
                f'The {model} model has the logit link only. Use link="logit", or switch to model="cumulative".',
            )
        )
    if model == "adjacent":
        return SoftmaxFamily(-np.tri(size, size - 1, -1))
    return SoftmaxFamily(np.delete(np.eye(size), baseline, axis=1))


ORDINAL_CLASSES: dict[str, Any] = {
    "cumulative": Cumulative,
    "continuation": Continuation,
    "adjacent": Adjacent,
}
