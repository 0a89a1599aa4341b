"""The five links of the cumulative model, each as the distribution of a latent error."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from ordteach.errors import DataError
from ordteach.models.probabilities import Array
from ordteach.text import listed, say

Curve = Callable[[Array], Array]


@dataclass(frozen=True)
class Link:
    name: str
    cdf: Curve  # F(t)
    sf: Curve  # 1 − F(t), computed directly so that the upper tail keeps its digits
    pdf: Curve  # f(t)
    log_pdf_slope: Curve  # f′(t) / f(t)
    quantile: Curve  # the link itself: the inverse of F

    def between(self, edges: Array) -> Array:
        """The rise of F from each edge to the next one down the first axis.

        It is taken from whichever tail loses no digits.
        """
        below, above = self.cdf(edges), self.sf(edges)
        return np.where(edges[:-1] > 0, above[:-1] - above[1:], below[1:] - below[:-1])


def _each(function: Callable[[float], float], values: ArrayLike) -> Array:
    array = np.asarray(values, dtype=float)
    results = np.fromiter(map(function, array.ravel().tolist()), float, array.size)
    return results.reshape(array.shape)


def _exp(t: Array) -> Array:
    # e^709 is the last power that a float holds; beyond it every curve here is already flat.
    return np.exp(np.minimum(t, 709.0))


def _logistic(t: Array) -> Array:
    return 1 / (1 + _exp(-t))


def _logistic_pdf(t: Array) -> Array:
    tail = np.exp(-np.abs(t))
    return tail / (1 + tail) ** 2


def _normal(t: Array) -> Array:
    return _each(math.erfc, -t / math.sqrt(2)) / 2


def _gumbel_pdf(t: Array) -> Array:
    growth = _exp(t)
    return growth * np.exp(-growth)


LINKS = {
    link.name: link
    for link in (
        Link(
            "logit",
            cdf=_logistic,
            sf=lambda t: _logistic(-t),
            pdf=_logistic_pdf,
            log_pdf_slope=lambda t: -np.tanh(t / 2),
            quantile=lambda p: np.log(p) - np.log1p(-p),
        ),
        Link(
            "probit",
            cdf=_normal,
            sf=lambda t: _normal(-t),
            pdf=lambda t: np.exp(-(t**2) / 2) / math.sqrt(2 * math.pi),
            log_pdf_slope=lambda t: -t,
            quantile=lambda p: _each(NormalDist().inv_cdf, p),
        ),
        Link(
            "cloglog",
            cdf=lambda t: -np.expm1(-_exp(t)),
            sf=lambda t: np.exp(-_exp(t)),
            pdf=_gumbel_pdf,
            log_pdf_slope=lambda t: 1 - _exp(t),
            quantile=lambda p: np.log(-np.log1p(-p)),
        ),
        Link(
            "loglog",
            cdf=lambda t: np.exp(-_exp(-t)),
            sf=lambda t: -np.expm1(-_exp(-t)),
            pdf=lambda t: _gumbel_pdf(-t),
            log_pdf_slope=lambda t: _exp(-t) - 1,
            quantile=lambda p: -np.log(-np.log(p)),
        ),
        Link(
            "cauchit",
            cdf=lambda t: np.arctan2(1, -t) / math.pi,
            sf=lambda t: np.arctan2(1, t) / math.pi,
            pdf=lambda t: 1 / (math.pi * (1 + t**2)),
            log_pdf_slope=lambda t: -2 * t / (1 + t**2),
            quantile=lambda p: np.tan(math.pi * (p - 0.5)),
        ),
    )
}


def get_link(name: str) -> Link:
    if not isinstance(name, str) or name not in LINKS:
        raise DataError(
            say(
                f"没有“{name}”这个连接函数。可选：{listed(LINKS)}。",
                f"There is no link “{name}”. Choose from: {listed(LINKS)}.",
            )
        )
    return LINKS[name]
