"""From parameters to linear predictors and back: the chain rule, written once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ordteach.errors import DataError
from ordteach.fitting.families import Codes, Family
from ordteach.models import Array
from ordteach.text import listed, say


@dataclass(frozen=True)
class Design:
    """η_k = z′γ_k + x′β. `matrix` is (column, row); its first `varying` columns are z.

    The parameters run through z column by column, each with one entry per equation, then β.
    """

    matrix: Array
    varying: int
    equations: int

    @property
    def split(self) -> int:
        """Where β starts among the parameters."""
        return self.varying * self.equations

    @property
    def columns(self) -> Codes:
        """The column that each parameter multiplies."""
        index = np.arange(len(self.matrix))
        return index.repeat(np.where(index < self.varying, self.equations, 1))

    def take(self, rows: slice | Codes) -> "Design":
        part = self.matrix[:, rows] if isinstance(rows, slice) else self.matrix.take(rows, axis=1)
        return Design(part, self.varying, self.equations)

    def eta(self, theta: Array) -> Array:
        z, x = self.matrix[: self.varying], self.matrix[self.varying :]
        gamma = theta[..., : self.split].reshape(*theta.shape[:-1], self.varying, -1).mT
        eta = gamma * z if self.varying == 1 else gamma @ z  # an outer product is slow as @
        if len(x):
            eta += (theta[..., self.split : self.split + len(x)] @ x)[..., None, :]
        return eta

    def gradient(self, slopes: Array) -> Array:
        """The gradient in the parameters of a sum over rows, from its gradient in η."""
        z, x = self.matrix[: self.varying], self.matrix[self.varying :]
        own = (z @ slopes.mT).reshape(*slopes.shape[:-2], -1)
        return np.concatenate([own, slopes.sum(axis=-2) @ x.T], axis=-1)

    def row_gradients(self, slopes: Array) -> Array:
        """The same for each row by itself: (batch..., parameter, row)."""
        z, x = self.matrix[: self.varying], self.matrix[self.varying :]
        own = (z[:, None] * slopes[..., None, :, :]).reshape(*slopes.shape[:-2], self.split, -1)
        return np.concatenate([own, x * slopes.sum(axis=-2, keepdims=True)], axis=-2)

    def information(self, family: Family, bends: Array) -> Array:
        """The information in the parameters, from each row's information in η."""
        z, x = self.matrix[: self.varying], self.matrix[self.varying :]
        batch, split, q, m = bends.shape[:-2], self.split, self.varying, self.equations
        blocks: Array
        if q < len(family.first):  # the same sums, in the order that takes fewer products
            first, second, place = _pairs(q)
            flat = (
                bends.reshape(-1, z.shape[1]) @ (z.take(first, axis=0) * z.take(second, axis=0)).T
            )
            blocks = flat.take(place, axis=1).reshape(*bends.shape[:-1], q, q)
        else:
            blocks = weighted_products(bends, z, z)
        total = np.zeros((*batch, split + len(x), split + len(x)))
        own = total[..., :split, :split].reshape(*batch, q, m, q, m)
        # The two lists of equations take the first axis between them.
        by_pair = np.moveaxis(blocks, -3, 0) if batch else blocks
        own[..., family.first, :, family.second] = own[..., family.second, :, family.first] = (
            by_pair
        )
        if len(x):
            sums = family.row_sums @ bends
            mixed = weighted_products(sums, z, x).swapaxes(-3, -2).reshape(*batch, split, -1)
            total[..., :split, split:], total[..., split:, :split] = mixed, mixed.mT
            total[..., split:, split:] = (x * sums.sum(axis=-2, keepdims=True)) @ x.T
        return total

    def covariances(self, family: Family, covariance: Array) -> Array:
        """Each row's covariance of η at the family's pairs, from that of the parameters."""
        z, x = self.matrix[: self.varying], self.matrix[self.varying :]
        batch, split, q, m = covariance.shape[:-2], self.split, self.varying, self.equations
        own = covariance[..., :split, :split].reshape(-1, q, m, q, m).transpose(0, 2, 4, 1, 3)
        blocks = own[:, family.first, family.second].reshape(*batch, -1, q, q)
        total = _quadratic_forms(blocks, z, z)
        if len(x):
            mixed = covariance[..., :split, split:].reshape(*batch, q, m, -1).swapaxes(-3, -2)
            each = _quadratic_forms(mixed, z, x)
            each += _quadratic_forms(covariance[..., None, split:, split:], x, x) / 2
            total += each.take(family.first, axis=-2) + each.take(family.second, axis=-2)
        return total

    def expand(self, mix: Array) -> Array:
        """A matrix that mixes columns, as one that mixes their parameters."""
        equation = np.arange(len(self.columns)) % self.equations
        together = equation[:, None] == equation
        together[:, self.split :] = True
        return mix[self.columns[:, None], self.columns] * together


@cache
def _pairs(count: int) -> tuple[Codes, Codes, Codes]:
    """The pairs i ≤ j, and for any (i, j) its place among them."""
    first, second = np.triu_indices(count)
    place = np.empty((count, count), dtype=np.intp)
    place[first, second] = place[second, first] = np.arange(len(first))
    return first, second, place


def weighted_products(weights: Array, left: Array, right: Array) -> Array:
    """left × diag(w) × right′ for each row w of `weights`, as one matrix product."""
    if len(left) > len(right):
        return weighted_products(weights, right, left).mT
    scaled = weights[..., None, :] * left
    return (scaled.reshape(-1, left.shape[1]) @ right.T).reshape(*scaled.shape[:-1], len(right))


def _quadratic_forms(matrices: Array, left: Array, right: Array) -> Array:
    """left′ × M × right in each row, for each M of `matrices`."""
    turned = matrices.reshape(-1, len(right)) @ right
    return np.einsum("...ir,ir->...r", turned.reshape(*matrices.shape[:-1], -1), left)


def blocks(rows: int, width: int) -> Iterator[slice]:
    """Runs of rows short enough that `width` numbers for each stay in the processor's cache."""
    length = min(max(2**17 // width, 256), 8192)
    return (slice(start, start + length) for start in range(0, rows, length))


def standardise(matrix: Array, names: Sequence[str], intercept: bool = True) -> Array:
    """Rescale the columns in place, and return the matrix that takes their coefficients back.

    Income in yuan and a year cubed then fit as well as any column. Collinear ones are refused.
    """
    count, rows = matrix.shape
    mix = np.eye(count)
    if intercept:
        some = np.sort(matrix[1:, :: rows // 64 + 1])
        middle = some[:, some.shape[1] // 2]  # unlike the mean, not dragged away by an outlier
        matrix[1:] -= middle[:, None]
        mix[0, 1:] = -middle
    gram = matrix @ matrix.T / rows
    size = np.sqrt(gram.diagonal())
    if (flat := size <= 1e-14 * np.abs(mix[0] - np.eye(count)[0])).any():
        raise constant_error([name for name, bad in zip(names, flat, strict=True) if bad])
    matrix /= size[:, None]
    mix /= size
    if np.linalg.eigvalsh(gram / size / size[:, None])[0] > 1e-5:
        return mix
    # Nearly collinear: QR keeps the digits that the cross-products above have lost.
    root = np.zeros((count, count))
    for part in blocks(rows, 1):
        root[:] = np.linalg.qr(np.vstack([root, matrix[:, part].T / np.sqrt(rows)]), mode="r")
    if (redundant := np.abs(root.diagonal()) < 1e-9).any():
        last = int(redundant.argmax())
        share = np.append(np.linalg.solve(root[:last, :last], root[:last, last]), 1)
        found = listed(names[j] for j in range(intercept, last + 1) if abs(share[j]) > 1e-6)
        raise DataError(
            say(
                f"这些列完全共线，其中一列可由其余各列（和截距）算出：{found}。请去掉其中一列；一整套哑变量要留出一个作参照。",
                f"These columns are exactly collinear: {found}. One follows from the others (and the intercept), so drop one; a full set of dummies must leave one out as the reference.",
            )
        )
    unmix = np.linalg.inv(root)
    for part in blocks(rows, count):
        matrix[:, part] = unmix.T @ matrix[:, part]
    return mix @ unmix


def constant_error(names: Sequence[str]) -> DataError:
    return DataError(
        say(
            f"在用到的行里，{listed(names)} 是常数，无法估计其效应。请从模型中去掉它；若是交互项的空格子，也可以合并水平。",
            f"{listed(names)} is constant in the rows used, so its effect cannot be estimated. Drop it, or merge levels if it is an empty cell of an interaction.",
        )
    )
