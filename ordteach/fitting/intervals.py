"""The log-probability that a latent error falls between two bounds, with its derivatives."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import log_ndtr, ndtr

from ordteach.models import Array, Link, get_link

FAR = 1e100  # stands for an infinite bound, and unlike infinity can be multiplied by 0

# log F, log (1 − F) and log f for outliers so far out that F or 1 − F underflows.
_LOG_TAILS = {
    "probit": (log_ndtr, lambda t: log_ndtr(-t), lambda t: -(t**2 + np.log(2 * np.pi)) / 2),
    "cloglog": (lambda t: t, lambda t: -np.exp(t), lambda t: t - np.exp(t)),
    "loglog": (lambda t: -np.exp(-t), lambda t: -t, lambda t: -t - np.exp(-t)),
}


class Interval(NamedTuple):
    log_p: Array
    lower_slope: Array  # derivatives of log p
    upper_slope: Array
    lower_bend: Array  # minus its second derivatives; the mixed one is the product of the slopes
    upper_bend: Array


def fast_link(name: str) -> Link:
    """The link, on scipy's compiled normal curve, which models/ may not load."""
    link = get_link(name)
    return replace(link, cdf=ndtr, sf=lambda t: ndtr(-t)) if name == "probit" else link


def interval(link: Link, lower: Array, upper: Array) -> Interval:
    """log [F(upper) − F(lower)], which is −∞ where the bounds have crossed."""
    if link.name == "logit":
        return _logistic_interval(lower, upper)
    (p,) = link.between(np.array([lower, upper]))
    log_p, down, up = np.log(p), -link.pdf(lower) / p, link.pdf(upper) / p
    if not p.min() > 1e-250:
        tiny = ~(p > 1e-250)
        log_p[tiny], down[tiny], up[tiny] = _far_out(link, lower[tiny], upper[tiny])
    return Interval(
        log_p,
        down,
        up,
        down * (down - link.log_pdf_slope(lower)),
        up * (up - link.log_pdf_slope(upper)),
    )


def _logistic_interval(lower: Array, upper: Array) -> Interval:
    """Here p = F(upper) × [1 − F(lower)] × (1 − e^(lower − upper)), with nothing to cancel."""
    low, high = np.maximum(np.minimum(lower, 200), -200), np.minimum(np.maximum(upper, -200), 200)
    odds_below, odds_above = np.exp(low), np.exp(-high)
    over, under = 1 / (1 + odds_below), 1 / (1 + odds_above)  # 1 − F(lower) and F(upper)
    gap = -np.expm1(np.maximum(np.minimum(lower - upper, 0), -200))
    # Beyond ±200 the log of a tail is a straight line.
    log_p = np.log(over * under * gap) + np.minimum(low - lower, 0) + np.minimum(upper - high, 0)
    squeeze = (1 - gap) / np.maximum(gap, 1e-100)
    down, up = odds_below * over + squeeze, odds_above * under + squeeze
    return Interval(log_p, -down, up, down * (over + squeeze), up * (under + squeeze))


def _far_out(link: Link, lower: Array, upper: Array) -> tuple[Array, Array, Array]:
    if link.name not in _LOG_TAILS:  # Cauchy tails never underflow, so these bounds have crossed
        return np.full_like(lower, -np.inf), 0 * lower, 0 * lower
    log_cdf, log_sf, log_pdf = _LOG_TAILS[link.name]
    large = np.where(lower > 0, log_sf(lower), log_cdf(upper))
    small = np.where(lower > 0, log_sf(upper), log_cdf(lower))
    log_p = large + np.log(-np.expm1(small - large))
    valid = (upper > lower) & np.isfinite(log_p)
    down, up = (np.where(valid, np.exp(log_pdf(t) - log_p), 0) for t in (lower, upper))
    return np.where(valid, log_p, -np.inf), -down, up
