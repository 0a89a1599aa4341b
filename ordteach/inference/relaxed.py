"""An ordinal fit without its parallel-lines assumption: every column has a slope at every cut."""

from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ordteach.fitting import Fit
from ordteach.fitting.design import Design
from ordteach.fitting.families import get_family
from ordteach.fitting.firth import Firth
from ordteach.fitting.likelihood import sandwich
from ordteach.inference.common import rows_likelihood
from ordteach.models import Array
from ordteach.text import Text

FREEING = Text("估计各切点的斜率", "Fitting a slope at each cut")


class Relaxed(NamedTuple):
    """In the engine's rescaled parameters, which run column by column, each with its cuts."""

    theta: Array  # under separation, far enough out for the probabilities to have settled
    covariance: Array  # for separate fits, only within each cut
    infinite: NDArray[np.bool_]  # (column, cut): the real slope has no finite estimate
    settled: bool


_KNOWN: WeakKeyDictionary[Fit, Relaxed] = WeakKeyDictionary()


def widened(design: Design) -> Design:
    return Design(design.matrix, len(design.matrix), design.equations)


def spreading(design: Design) -> Array:
    """The matrix that copies each shared slope to every cut of the widened design."""
    own = np.arange(design.split)
    shared = np.arange(design.split, len(design.columns)).repeat(design.equations)
    return np.eye(len(design.columns))[np.concatenate([own, shared])]


def column_mix(fit: Fit) -> Array:
    """The matrix that takes one equation's rescaled coefficients to the real ones."""
    first = np.unique(rows_likelihood(fit).design.columns, return_index=True)[1]
    return fit.peak.transform[np.ix_(first, first)]


def relax(fit: Fit) -> Relaxed:
    """Cumulative cuts are fitted one by one, which works even where their curves would cross."""
    if fit not in _KNOWN:
        _KNOWN[fit] = _relax(fit)
    return _KNOWN[fit]


def _relax(fit: Fit) -> Relaxed:
    rows = rows_likelihood(fit)
    matrix, cuts = rows.design.matrix, rows.design.equations
    theta = spreading(rows.design) @ fit.peak.solution.theta
    if fit.spec.model == "cumulative":
        binary = replace(rows, family=get_family("cumulative", 2, fit.spec.link))
        binary = replace(binary, design=Design(matrix, 1, 1))
        parts = [(slice(k, None, cuts), replace(binary, y=1 * (rows.y > k))) for k in range(cuts)]
    else:
        parts = [(slice(None), replace(rows, design=widened(rows.design)))]
    plain, covariance = np.zeros((2, len(theta), len(theta)))
    settled = converged = True
    for own, likelihood in parts:
        penalised = Firth(likelihood) if fit.spec.penalty else None
        solution = likelihood.maximise(penalised, theta[own].copy())
        theta[own], settled = solution.theta, settled and bool(solution.level)
        converged &= bool(solution.converged)
        with np.errstate(all="ignore"):
            point = likelihood(solution.theta) if penalised else solution.point
        values, vectors = np.linalg.eigh(np.nan_to_num(point.information))
        # Along a direction of separation the information is 0, give or take rounding.
        covariance[own, own] = plain[own, own] = vectors / np.maximum(values, 1e-12) @ vectors.T
        if fit.clusters is not None:
            scores = likelihood.cluster_scores(solution.theta, fit.clusters)
            finite = vectors / np.where(values > 1e-8, values, np.inf) @ vectors.T
            covariance[own, own] = sandwich(finite, scores, len(scores))
    mix = column_mix(fit)
    mix /= np.linalg.norm(mix, axis=1, keepdims=True)
    variance = slope_variances(mix, plain) * min(1.0, fit.weights.max())
    return Relaxed(theta, covariance, (variance > 1e6) & (not converged) | (not settled), settled)


def slope_variances(mix: Array, covariance: Array) -> Array:
    """(column, cut): the variance of each mixture of the columns' coefficients."""
    cuts = len(covariance) // len(mix)
    return np.array([np.vecdot(mix @ covariance[k::cuts, k::cuts], mix) for k in range(cuts)]).T


def brant_covariance(fit: Fit, theta: Array) -> Array:
    """The covariance of all the separate binary fits, which share their records (Brant 1990)."""
    rows = rows_likelihood(fit)
    wide, link = widened(rows.design), rows.family.link
    cuts, size = wide.equations, len(wide.matrix)
    cross = np.zeros((cuts, cuts, size, size))
    for part, design in replace(rows, design=wide).parts(theta):
        eta, x = design.eta(theta), design.matrix
        density = link.pdf(eta)
        below, above = (density / np.maximum(tail(eta), 1e-300) for tail in (link.sf, link.cdf))
        for k, j in zip(*np.triu_indices(cuts), strict=True):
            # For the logit this weight is P(Y ≤ k) P(Y > j).
            cross[k, j] += (x * (rows.weights[part] * below[k] * above[j])) @ x.T
            cross[j, k] = cross[k, j]
    inverse = np.linalg.inv(cross[np.arange(cuts), np.arange(cuts)])
    covariance = inverse[:, None] @ cross @ inverse
    return covariance.transpose(2, 0, 3, 1).reshape(len(theta), len(theta))
