"""Probabilities averaged over the sample, as it is or with some predictors set to other values."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ordteach.fitting import ChoiceFit, Fit
from ordteach.fitting.columns import Column
from ordteach.fitting.design import Design, blocks, weighted_products
from ordteach.fitting.families import Codes, CumulativeFamily, Family, SoftmaxFamily
from ordteach.fitting.mixed import intercept_grid
from ordteach.fitting.nested import Menus
from ordteach.fitting.sample import Sample
from ordteach.models import Array


def patterns(fit: Fit, variables: Sequence[str]) -> tuple[Sample, Codes]:
    """One row for each combination of these variables, with its total weight; and each row's own."""
    pattern = np.zeros(len(fit.weights), dtype=np.intp)
    for name in variables:
        codes, values = pd.factorize(fit.sample.columns[name].values)
        pattern = pd.factorize(pattern * len(values) + codes)[0]
        if pattern[-1] == len(pattern) - 1:  # every row is already one of a kind
            return fit.sample, pattern
    first = np.unique(pattern, return_index=True)[1]
    weights = np.bincount(pattern, fit.weights).astype(float)
    return replace(fit.sample.take(first), weights=weights), pattern


class Averager:
    """Gives "totals": (category, 1 + parameter), a weighted sum of probabilities and its gradient.

    Totals can be added and subtracted, so any contrast of them has a standard error too.
    """

    def __init__(self, fit: Fit, marginal: bool, variables: Sequence[str]) -> None:
        self.fit, self.marginal = fit, bool(marginal and fit.spec.random_intercept)
        self.sample = fit.sample if isinstance(fit, ChoiceFit) else patterns(fit, variables)[0]
        weights = fit.weights if isinstance(fit, ChoiceFit) else self.sample.weights
        self.shares, self.encoded = weights / weights.sum(), fit.encode(self.sample)

    def totals(self, changes: Mapping[str, Column], weights: Array | None = None) -> Array:
        fit, weights = self.fit, self.shares if weights is None else weights
        if isinstance(fit, ChoiceFit):
            menus = fit.encode(replace(self.sample, columns={**self.sample.columns, **changes}))
            parts = blocks(len(weights), menus.x[0].size)
            return np.sum(
                [_choice_totals(menus.take(r), fit.params, weights[r]) for r in parts], axis=0
            )
        places, changed = self._changed_columns(changes)
        total = np.zeros((len(fit.categories), 1 + fit.n_params))
        family, theta = fit.family, fit.params
        for rows in blocks(len(weights), 4 * family.size + len(self.encoded.matrix)):
            design = replace(self.encoded, matrix=self.encoded.matrix[:, rows].copy())
            design.matrix[places] = changed[:, rows]
            if isinstance(family, CumulativeFamily):
                total += _cumulative_totals(family, design, theta, weights[rows], self.marginal)
            else:
                total += _other_totals(family, design, theta, weights[rows])
        return total

    def estimates(self, totals: Sequence[Array]) -> tuple[Array, Array]:
        """The values of these totals and their standard errors, one after another."""
        stacked, peak = np.concatenate(totals), self.fit.peak
        return stacked[:, 0], np.linalg.norm(stacked[:, 1:] @ peak.root, axis=1)

    def _changed_columns(self, changes: Mapping[str, Column]) -> tuple[list[int], Array]:
        """Only the model's columns that these variables enter are computed again."""
        part = copy(self.fit.encoder)
        moved = {n for n, c in part.codings.items() if set(c.factor.variables) & set(changes)}
        places = [j for j, c in enumerate(part.columns) if moved & {name for name, _ in c.picks}]
        part.columns = [part.columns[j] for j in [0, *places]]
        used = {name for column in part.columns for name, _ in column.picks}
        part.codings = {name: part.codings[name] for name in used}
        columns = {**self.sample.columns, **changes}
        return places, part.matrix(columns, len(self.shares), self.fit.spec.sign)[1:]


def _cumulative_totals(
    family: Family, design: Design, theta: Array, weights: Array, marginal: bool
) -> Array:
    """P(Y = j) = F(ηⱼ) − F(ηⱼ₋₁), and each F depends on its own η alone."""
    eta = design.eta(theta)
    p = density = by_sd = np.zeros(())
    grid = zip(*intercept_grid(theta[-1]), strict=True) if marginal else [(0, 1)]
    for v, share in grid:
        shifted = eta - theta[-1] * v
        f = share * family.link.pdf(shifted)
        p = p + share * weights @ family.probabilities(shifted)
        density, by_sd = density + f, by_sd - v * (f @ weights)
    by_column = (density * weights) @ design.matrix.T
    own = by_column[:, : design.varying, None] * np.eye(design.equations)[:, None]
    by_cut = np.column_stack([own.reshape(len(own), -1), by_column[:, design.varying :], by_sd])
    return np.column_stack([p, np.diff(by_cut[:, : len(theta)], axis=0, prepend=0, append=0)])


def _other_totals(family: Any, design: Design, theta: Array, weights: Array) -> Array:
    """The gradient of P is P times that of log P."""
    eta = design.eta(theta)
    p = family.probabilities(eta).T
    # In both families d log Pⱼ/dηₖ has two terms, each (a table by j and k) × (values by k and row).
    shape = family.size, family.equations
    if isinstance(family, SoftmaxFamily):
        tables, values = [family.loadings, -np.ones(shape)], [0 * eta + 1, family.loadings.T @ p]
    else:
        tables, values = [np.eye(*shape), -np.tri(*shape, -1)], family.hazards(eta)
    terms, weighted = [*zip(tables, values, strict=True)], p * weights
    z, x = np.split(design.matrix, [design.varying])
    own = sum(table[:, None] * weighted_products(weighted, z, by) for table, by in terms)
    shared = (weighted * sum(table @ by for table, by in terms)) @ x.T
    return np.column_stack([weighted.sum(axis=1), np.reshape(own, (family.size, -1)), shared])


def _choice_totals(menus: Menus, theta: Array, weights: Array) -> Array:
    d_scaled, d_inclusive, d_group = menus.gradients(menus.shares(theta))
    p = menus.probabilities(theta) * weights[:, None]
    log_slopes = d_scaled + (d_group - d_inclusive)[:, menus.group]
    return np.column_stack([p.sum(axis=0), np.einsum("ca,cap->ap", p, log_slopes)])
