"""Dealing records into folds. The deal ignores the predictors, so rival models share it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from ordteach.errors import DataError
from ordteach.fitting import ChoiceFit, Fit
from ordteach.fitting.families import Codes
from ordteach.inference.arguments import whole
from ordteach.models import Array
from ordteach.text import say

# A longer queue of people gets the same shuffled deck again, so memory does not follow the weights.
_DECK = 2**17


def stratified(y: Codes, weights: Array, folds: int, rng: np.random.Generator) -> Iterator[Array]:
    """For each fold, how much of each row's weight it holds out.

    The people of a category queue in the order of their rows, and each is dealt a fold. A weight
    that is not a whole number counts no people, so then the rows are dealt whole.
    """
    people = weights if (weights % 1 == 0).all() else np.ones(len(y))
    whole(folds, "folds", 2, min(people.sum(), _DECK))
    queues, dealt = [], 0
    for category in np.unique(y):
        rows = np.flatnonzero(y == category)
        ends = np.append(0, people[rows].cumsum()).astype(np.int64)
        deck = (dealt + np.arange(min(ends[-1], _DECK // folds * folds))) % folds
        queues.append((rows, ends, rng.permutation(deck)))
        dealt += ends[-1]
    for fold in range(folds):
        held = np.zeros(len(y))
        for rows, ends, deck in queues:
            places = np.flatnonzero(deck == fold)
            rounds, rest = np.divmod(ends, len(deck))
            held[rows] = np.diff(rounds * len(places) + places.searchsorted(rest))
        yield held * (weights / people)


def grouped(groups: Codes, weights: Array, folds: int, rng: np.random.Generator) -> Iterator[Array]:
    """The same, with every group whole in one fold."""
    count = int(groups.max()) + 1
    if folds > count:
        raise DataError(
            say(
                f"只有 {count} 个群组，分不成 {folds} 折。folds 不能多于群组数，而且至少是 2。",
                f"There are only {count} groups, too few for {folds} folds. folds must be at least 2 and at most the number of groups.",
            )
        )
    fold_of = rng.permutation(np.arange(count) % folds)[groups]
    return (weights * (fold_of == fold) for fold in range(folds))


def record_of_row(fit: Fit) -> Codes:
    """Which entry of `fit.y` each row of the data belongs to: a chooser has several rows."""
    return fit.layout.chooser if isinstance(fit, ChoiceFit) else np.arange(len(fit.y))


def read_groups(fit: Fit, groups: Any) -> Codes | None:
    """Each record's group, from a column of the fit, a Series, or one label per row used."""
    if groups is None or groups is False:
        return fit.clusters if groups is None else None
    index = fit.sample.index
    if isinstance(groups, str) and groups in fit.sample.columns:
        groups = fit.sample.columns[groups].values
    if isinstance(groups, pd.Series) and groups.index.is_unique and index.is_unique:
        groups = groups.reindex(index)
    if np.ndim(groups) != 1 or len(groups) != len(index) or pd.isna(np.asarray(groups)).any():
        raise DataError(
            say(
                f'groups 要为拟合用到的 {len(index)} 行各给一个群组，不能缺失。模型里没有的列，请整列传入，如 groups=data["医院"]。',
                f'groups must give a group, none missing, for each of the {len(index)} rows in the fit. Pass a column that is not in the model whole, as in groups=data["hospital"].',
            )
        )
    codes, records = pd.Series(groups).factorize()[0], record_of_row(fit)
    found = np.zeros(len(fit.y), dtype=np.intp)
    found[records] = codes
    if (found[records] != codes).any():
        raise DataError(
            say(
                "同一个选择者的各行必须属于同一个群组。请检查 groups。",
                "All the rows of one chooser must be in the same group. Check groups.",
            )
        )
    return found
