"""The likelihood of the nested logit. With no nest it is the conditional logit."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ordteach.fitting.design import blocks
from ordteach.fitting.families import Codes
from ordteach.fitting.newton import UNKNOWN, Point, Solution, newton
from ordteach.models import Array, log_sum_exp


class Shares(NamedTuple):
    lam: Array  # by group
    scaled: Array  # V/λ
    log_within: Array  # log P(alternative | group)
    inclusive: Array  # log of the total of exp(V/λ) in each group
    log_group: Array


@dataclass(frozen=True)
class Menus:
    """What each chooser could choose from. The last `nests` parameters are the λs."""

    x: Array  # (chooser, alternative, parameter of the utility)
    available: NDArray[np.bool_]
    group: Codes  # each alternative's nest, or `nests` for those that stand alone, with λ = 1
    nests: int

    def shares(self, theta: Array) -> Shares:
        beta, lam = np.split(np.append(theta, 1.0), [self.x.shape[-1]])
        scaled = np.tensordot(self.x, beta, 1) / lam[self.group]
        offered = np.where(self.available, scaled, -np.inf)
        groups = [log_sum_exp(offered[:, self.group == g]) for g in range(len(lam))]
        is_open = np.isfinite(groups).T
        inclusive = np.where(is_open, np.transpose(groups), 0)
        value = np.where(is_open, lam * inclusive, -np.inf)
        log_group = value - log_sum_exp(value)[:, None]
        return Shares(lam, scaled, offered - inclusive[:, self.group], inclusive, log_group)

    def probabilities(self, theta: Array) -> Array:
        shares = self.shares(theta)
        return np.exp(shares.log_within + shares.log_group[:, self.group])

    def gradients(self, shares: Shares) -> tuple[Array, Array, Array]:
        """Of V/λ, the inclusive values and log P(group), with the parameters on the last axis."""
        lam, scaled, log_within, inclusive, log_group = shares
        member, d_scaled = np.arange(len(lam))[:, None] == self.group, self.x
        if self.nests:
            d_scaled = np.dstack([d_scaled, -scaled[..., None] * member[:-1].T])
            d_scaled /= lam[self.group, None]
        d_inclusive = (np.exp(log_within)[:, None] * member) @ d_scaled
        d_value = lam[:, None] * d_inclusive
        d_value[..., self.x.shape[-1] :] += inclusive[..., None] * np.eye(len(lam), self.nests)
        return d_scaled, d_inclusive, d_value - np.exp(log_group)[:, None] @ d_value

    def take(self, rows: slice) -> "Menus":
        return Menus(self.x[rows], self.available[rows], self.group, self.nests)


@dataclass(frozen=True)
class ChoiceLikelihood:
    menus: Menus
    y: Codes
    weights: Array

    def __call__(self, theta: Array, curved: bool = True) -> Point:
        parts = blocks(len(self.y), self.menus.x[0].size + 1)
        return Point.total(self._part(theta, rows, curved) for rows in parts)

    def maximise(self, start: Array) -> Solution:
        reach = np.maximum(self.menus.x.max(axis=0), -self.menus.x.min(axis=0)).max(axis=0)
        return newton(self, start, np.append(reach, np.ones(self.menus.nests)))

    def _part(self, theta: Array, rows: slice, curved: bool) -> Point:
        menus, y, w = self.menus.take(rows), self.y[rows], self.weights[rows]
        lam, _, log_within, _, log_group = shares = menus.shares(theta)
        each, own = np.arange(len(y)), menus.group[y]
        loglik = w @ (log_within[each, y] + log_group[each, own]) if lam.min() > 0 else -np.inf
        d_scaled, d_inclusive, d_group = menus.gradients(shares)
        d_within = d_scaled[each, y] - d_inclusive[each, own]
        score = w @ (d_within + d_group[each, own])
        if not curved:
            return Point(np.asarray(loglik), score, UNKNOWN)

        between, inside = np.exp(log_group), own[:, None] == np.arange(len(lam))
        by_group = w[:, None] * (lam * between + (1 - lam) * inside)
        information = _squares(d_scaled, np.exp(log_within) * by_group[:, menus.group])
        information -= _squares(d_inclusive, by_group)
        if menus.nests:
            crossed = np.zeros_like(information)
            crossed[-menus.nests :] = (inside[:, :-1].T * w / lam[own]) @ d_within
            information += _squares(d_group, w[:, None] * between) + crossed + crossed.T
        return Point(np.asarray(loglik), score, information)


def _squares(vectors: Array, weights: Array) -> Array:
    flat = vectors.reshape(weights.size, -1)
    return flat.T @ (flat * weights.reshape(-1, 1))
