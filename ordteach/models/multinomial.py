"""The multinomial logit: log P(j)/P(baseline) = α_j + β_j x."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ordteach.models.base import Model, slope_names
from ordteach.models.checks import one_each, predictor_rows
from ordteach.models.probabilities import Array, Probabilities, position
from ordteach.tables import Table
from ordteach.text import say


def softmax(eta: Array) -> Array:
    """Weights e^η over their total. Taking out the largest η changes no ratio and stops overflow."""
    weights = np.exp(eta - eta.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def log_sum_exp(eta: Array) -> Array:
    """The log of the total weight."""
    largest = np.nan_to_num(eta.max(axis=-1, initial=-np.inf), neginf=0)
    with np.errstate(divide="ignore"):  # no weight at all has the log −∞
        return largest + np.log(np.exp(eta - largest[..., None]).sum(axis=-1))


class Multinomial(Model):
    """`alpha` and `beta` hold one entry per category other than the baseline, in order.

    With several predictors each entry of `beta` is a row of slopes. The default baseline is
    the last category.
    """

    def __init__(
        self, categories: Iterable[Any], alpha: ArrayLike, beta: ArrayLike, baseline: Any = None
    ) -> None:
        super().__init__(categories)
        last = len(self.categories) - 1
        self._base = last if baseline is None else position(baseline, self.categories)
        self.baseline = self.categories[self._base]
        self.others = self.categories[: self._base] + self.categories[self._base + 1 :]
        self.alpha = one_each(alpha, "alpha", self.others)
        self.beta = one_each(beta, "beta", self.others, max_ndim=2)

    def eta(self, x: ArrayLike) -> Array:
        """The linear predictor of every category; the baseline's is 0."""
        rows = predictor_rows(x, self.beta.shape[1:])
        return np.insert(self.alpha + rows @ self._slopes().T, self._base, 0.0, axis=-1)

    def probabilities(self, x: ArrayLike) -> Probabilities:
        """One probability per category, for one x or for many."""
        return Probabilities(softmax(self.eta(x)), self.categories, np.array(x, dtype=float))

    def rebase(self, category: Any) -> "Multinomial":
        """The same probabilities, written against another baseline."""
        new = position(category, self.categories)

        def against_new(values: Array) -> Array:
            everyone = np.insert(values, self._base, 0.0, axis=0)
            return np.delete(everyone - everyone[new], new, axis=0)

        alpha, beta = against_new(self.alpha), against_new(self.beta)
        return Multinomial(self.categories, alpha, beta, self.categories[new])

    @staticmethod
    def equation(baseline: Any) -> str:
        return f"log P(Y = j)/P(Y = {baseline}) = αⱼ + βⱼx"

    def table(self) -> Table:
        slopes, equation = self._slopes(), self.equation(self.baseline)
        return Table(
            ["j", "α", *slope_names(slopes.shape[1])],
            [[j, a, *b] for j, a, b in zip(self.others, self.alpha, slopes, strict=True)],
            say(
                f"多项 logit：{equation}，基准类：{self.baseline}",
                f"Multinomial logit: {equation}, baseline: {self.baseline}",
            ),
        )

    def _slopes(self) -> Array:
        return self.beta if self.beta.ndim == 2 else self.beta[:, None]
