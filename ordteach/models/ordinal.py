"""Models for ordered categories. In all three a positive slope means higher categories."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ordteach.errors import DataError
from ordteach.models.base import Model, slope_names
from ordteach.models.checks import finite, one_each, predictor_rows
from ordteach.models.links import get_link
from ordteach.models.multinomial import softmax
from ordteach.models.probabilities import Array, Probabilities
from ordteach.tables import Table
from ordteach.text import Text, listed, say


class Ordinal(Model):
    """`alpha` holds one threshold per cut between neighbouring categories.

    `beta` is one slope, or a list with one per predictor, shared by all the cuts. A table with
    one row per cut, such as [[1.1], [0.1]], gives each cut its own slopes.
    """

    name: Text

    def __init__(
        self, categories: Iterable[Any], alpha: ArrayLike, beta: ArrayLike, link: str = "logit"
    ) -> None:
        super().__init__(categories)
        self.cuts = tuple(f"{low}|{high}" for low, high in pairwise(self.categories))
        self.alpha = one_each(alpha, "alpha", self.cuts)
        slopes = finite(beta, "beta")
        self.parallel = slopes.ndim < 2
        self.beta = slopes[()] if self.parallel else one_each(beta, "beta", self.cuts, max_ndim=2)
        self.link = get_link(link).name
        self._link = get_link(link)

    def eta(self, x: ArrayLike) -> Array:
        """α_k − βx at every cut."""
        return self.alpha - predictor_rows(x, self.beta.shape[-1:]) @ self._slopes().T

    def probabilities(self, x: ArrayLike) -> Probabilities:
        """One probability per category, for one x or for many."""
        return Probabilities(self.from_eta(self.eta(x)), self.categories, np.array(x, dtype=float))

    @abstractmethod
    def from_eta(self, eta: Array) -> Array:
        """Category probabilities from the values of α_k − βx."""

    @staticmethod
    @abstractmethod
    def equation(link: str, slopes: Sequence[str] = ("βx",)) -> str: ...

    def table(self) -> Table:
        slopes = self._slopes()
        order = " < ".join(map(str, self.categories))
        return Table(
            [say("阈值", "cut"), "α", *slope_names(slopes.shape[1])],
            [[cut, a, *b] for cut, a, b in zip(self.cuts, self.alpha, slopes, strict=True)],
            say(
                f"{self.name}：{self.equation(self.link)}，顺序：{order}",
                f"{self.name}: {self.equation(self.link)}, order: {order}",
            ),
        )

    def _slopes(self) -> Array:
        rows = np.atleast_2d(self.beta)
        return np.broadcast_to(rows, (len(self.cuts), rows.shape[1]))


def _framed(values: Array, first: float, last: float) -> Array:
    edge = np.ones((*values.shape[:-1], 1))
    return np.concatenate([first * edge, values, last * edge], axis=-1)


class Cumulative(Ordinal):
    """link P(Y ≤ k) = α_k − βx."""

    name = Text("累计模型", "Cumulative model")

    def __init__(
        self, categories: Iterable[Any], alpha: ArrayLike, beta: ArrayLike, link: str = "logit"
    ) -> None:
        super().__init__(categories, alpha, beta, link)
        # With a slope per cut the order depends on x, so it is checked with the probabilities.
        if self.parallel and (np.diff(self.alpha) <= 0).any():
            given = listed(f"{a:g}" for a in self.alpha)
            raise DataError(
                say(
                    f"阈值 alpha 必须从小到大严格递增，否则中间的类别得不到正的概率；收到的是：{given}。",
                    f"The thresholds in alpha must be strictly increasing, or a middle category gets no positive probability; got: {given}.",
                )
            )

    def cumulative(self, x: ArrayLike) -> Array:
        """P(Y ≤ k) at every cut."""
        return self._link.cdf(self.eta(x))

    def odds_above(self, x: ArrayLike) -> Array:
        """P(Y > k) / P(Y ≤ k) at every cut."""
        eta = self.eta(x)
        with np.errstate(divide="ignore", over="ignore"):
            return self._link.sf(eta) / self._link.cdf(eta)

    def from_eta(self, eta: Array) -> Array:
        if (np.diff(eta) < 0).any():
            raise DataError(
                say(
                    "累计概率曲线在这个 x 处已经交叉，模型给不出合法的概率。请换一个 x，或让各阈值共用斜率。",
                    "The cumulative curves have crossed at this x, so the model has no valid probabilities there. Use another x, or share the slopes.",
                )
            )
        return self._link.between(_framed(eta, -np.inf, np.inf).T).T

    @staticmethod
    def equation(link: str, slopes: Sequence[str] = ("βx",)) -> str:
        return " − ".join([f"{link} P(Y ≤ k) = αₖ", *slopes])


class Continuation(Ordinal):
    """link P(Y = k | Y ≥ k) = α_k − βx: at each stage one stops or goes on."""

    name = Text("连续比模型", "Continuation-ratio model")

    def from_eta(self, eta: Array) -> Array:
        reached = _framed(np.cumprod(self._link.sf(eta), axis=-1), 1, 0)[..., :-1]
        stops = _framed(self._link.cdf(eta), 0, 1)[..., 1:]
        return reached * stops

    @staticmethod
    def equation(link: str, slopes: Sequence[str] = ("βx",)) -> str:
        if link == "logit":
            return f"logit P(Y > k | Y ≥ k) = {' + '.join(slopes)} − αₖ"
        return " − ".join([f"{link} P(Y = k | Y ≥ k) = αₖ", *slopes])


class Adjacent(Ordinal):
    """log P(Y = k+1)/P(Y = k) = βx − α_k."""

    name = Text("相邻类别模型", "Adjacent-category model")

    def __init__(self, categories: Iterable[Any], alpha: ArrayLike, beta: ArrayLike) -> None:
        super().__init__(categories, alpha, beta)

    def from_eta(self, eta: Array) -> Array:
        return softmax(_framed(np.cumsum(-eta, axis=-1), 0, 0)[..., :-1])

    @staticmethod
    def equation(link: str, slopes: Sequence[str] = ("βx",)) -> str:
        return f"log P(Y = k+1)/P(Y = k) = {' + '.join(slopes)} − αₖ"
