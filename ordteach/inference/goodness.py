"""Pearson's and the deviance test: observed against expected counts in each covariate pattern."""

import numpy as np
from scipy.special import gammaln, xlogy

from ordteach.errors import DataError
from ordteach.fitting import ChoiceFit, Fit
from ordteach.fitting.threads import one_thread
from ordteach.inference.averages import patterns
from ordteach.inference.common import CLUSTERED, CROSSED, PENALISED, check_fit, chi_square
from ordteach.inference.frames import Labelled, labelled
from ordteach.models import Array
from ordteach.text import Text, say

_SATURATED = Text(
    "模型是饱和的：它必然再现每个组合的比例，没有剩余的自由度可供检验。",
    "The model is saturated: it must reproduce every pattern's shares, and no degree of freedom is left to test.",
)
_SPARSE = Text(
    "各格的期望频数太小（有连续变量时通常如此），统计量不服从 χ² 分布。请改看校准图，或用 ot.compare 与更大的模型比较。",
    "The expected counts are too small, as is usual with a continuous predictor, so the statistic has no χ² distribution. Look at calibration, or use ot.compare with a larger model.",
)
_NAMES: dict[str, Text | str] = {"pearson": "Pearson", "deviance": Text("偏差", "deviance")}


@one_thread()
def goodness_of_fit(fit: Fit) -> Labelled:
    """Two rows, "pearson" and "deviance", over the combinations of the predictors' values."""
    check_fit(fit)
    if isinstance(fit, ChoiceFit):
        raise DataError(
            say(
                "在选择数据里，每个人面对的选项各不相同，无法汇总成频数表来做拟合优度检验。请用 ot.compare 与更大的模型比较。",
                "In choice data each chooser faces different options, so there is no table of counts to test. Use ot.compare with a larger model.",
            )
        )
    sample, pattern = patterns(fit, fit.spec.variables)
    size, count = len(fit.categories), len(sample.weights)
    observed = np.bincount(pattern * size + fit.y, fit.weights, count * size).reshape(count, size)
    expected = sample.weights[:, None] * fit.probabilities(fit.encode(sample))
    df = count * (size - 1) - fit.n_params + bool(fit.spec.random_intercept)
    reasons = [
        (fit.clusters is not None, CLUSTERED),
        (fit.spec.penalty, PENALISED),
        (fit.curves_cross, CROSSED),
        (df <= 0, _SATURATED),
    ]
    if reason := next((text for applies, text in reasons if applies), None):
        rows = [chi_square(reason, df)] * 2
    else:
        expected = np.maximum(expected, 1e-300)
        squares = (observed - expected) ** 2 / expected
        deviance = 2 * (xlogy(observed, observed) - xlogy(observed, expected)).sum()
        rows = [chi_square(squares.sum(), df), chi_square(deviance, df)]
        sparse = (expected < 1).mean() >= 0.5
        # One record where a hundredth was expected can make Pearson's statistic large by itself.
        excess = (squares[expected < 1] - 1).sum()
        off = [
            sparse or excess > np.sqrt(2 * df),
            sparse or abs(_deviance_bias(expected)) > np.sqrt(2 * df) / 2,
        ]
        for row in (row for row, invalid in zip(rows, off, strict=True) if invalid):
            row |= {"p": np.nan, "note": str(_SPARSE)}
    caption = Text(
        "拟合优度检验。原假设：在解释变量的每个取值组合里，模型给出的概率都正确。",
        "Goodness of fit. Null hypothesis: the model's probabilities are right in every pattern of the predictors.",
    )
    return labelled(
        [{"test": name, "patterns": count, **row} for name, row in zip(_NAMES, rows, strict=True)],
        caption,
        {"test": Text("检验", "test"), "patterns": Text("组合数", "patterns")},
        {"test": _NAMES},
    )


def _deviance_bias(expected: Array) -> float:
    """How far small counts move the mean of the deviance from its degrees of freedom.

    The shift is slight in one cell, but it adds up over many faster than the spread grows.
    """
    small = expected[expected < 10]
    mean = sum(
        np.exp(xlogy(k, small) - small - gammaln(k + 1)) * 2 * (xlogy(k, k) - xlogy(k, small))
        for k in range(1, 40)
    )
    large, totals = expected[expected >= 10], expected.sum(axis=1)
    return float(np.sum(mean - 1) + ((1 / large).sum() - (1 / totals).sum()) / 6)
