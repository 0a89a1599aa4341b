"""Random counts by inversion, so that the same uniforms give nearby tables for nearby models."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc, ndtri

from ordteach.models import Array

# Above this variance the expansion's distribution function is within 0.0001 of the binomial's.
_SMOOTH = 100


def binomial_quantile(u: Array, n: Array, p: Array) -> Array:
    """The smallest k with P(X ≤ k) ≥ u, at a cost that does not grow with n."""
    u, n, p = np.broadcast_arrays(np.clip(u, 1e-15, 1 - 1e-15), n, p)
    if n.max(initial=0) <= 1:  # one record at each x, as with a continuous predictor
        return n * (u > 1 - p)
    shape, u, n, p = u.shape, u.ravel(), n.ravel(), p.ravel()
    z, variance = ndtri(u), n * p * (1 - p)
    sd, skew = np.sqrt(variance), 1 - 2 * p
    # Cornish and Fisher's expansion, with the correction for a lattice.
    bend = ((3 * skew**2 - 1) * (z**3 - 3 * z) / 48 - skew**2 * (2 * z**3 - 5 * z) / 36) - z / 24
    guess = n * p + sd * z + skew * (z**2 - 1) / 6 + bend / np.maximum(sd, 1)
    k = np.where(variance > 0, np.clip(np.round(guess), 0, n), n * p)

    def reaches(at: Array, i: NDArray[np.intp]) -> NDArray[np.bool_]:
        return betainc(n[i] - at, at + 1, 1 - p[i]) >= u[i]

    rough = (variance > 0) & (variance < _SMOOTH)
    i = np.flatnonzero(rough)
    while len(i := i[k[i] < n[i]]):
        i = i[~reaches(k[i], i)]
        k[i] += 1
        rough[i] = False
    i = np.flatnonzero(rough)
    while len(i := i[k[i] > 0]):
        i = i[reaches(k[i] - 1, i)]
        k[i] -= 1
    return k.reshape(shape)


def multinomial_counts(u: Array, n: Array, p: Array) -> Array:
    """n people spread over the last axis of `p`, from one uniform for each category but the last."""
    remaining = np.broadcast_to(n, u.shape[:-1]).astype(float)
    onwards = p[..., ::-1].cumsum(axis=-1)[..., ::-1]
    stops = p / np.where(onwards > 0, onwards, 1)
    counts = np.empty((*remaining.shape, p.shape[-1]))
    for k in range(p.shape[-1] - 1):
        counts[..., k] = binomial_quantile(u[..., k], remaining, stops[..., k])
        remaining -= counts[..., k]
    counts[..., -1] = remaining
    return counts


def pick(u: Array, p: Array) -> Array:
    """One category for each uniform. As a model shifts up, no record moves down."""
    total = p.cumsum(axis=-1)
    return (u[..., None] * total[..., -1:] >= total[..., :-1]).sum(axis=-1)
