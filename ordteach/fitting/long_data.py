"""Choice data: which chooser and alternative each row belongs to, and which row was chosen."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ordteach.errors import DataError
from ordteach.fitting.columns import Column, key
from ordteach.fitting.families import Codes
from ordteach.fitting.sample import Sample
from ordteach.fitting.spec import MOST_CATEGORIES, Spec
from ordteach.models import Array
from ordteach.text import listed, say

_CHOSEN = {"1", "true", "yes", "y", "chosen", "是", "选中"}


class Layout(NamedTuple):
    chooser: Codes
    alternative: Codes
    names: tuple[Any, ...]  # of the choosers
    available: NDArray[np.bool_]  # (chooser, alternative)

    def is_attribute(self, values: NDArray[Any]) -> bool:
        """Whether the values differ between some chooser's alternatives."""
        one_each = np.empty(len(self.available))
        one_each[self.chooser] = values
        return bool((one_each[self.chooser] != values).any())


def mark_choices(spec: Spec, sample: Sample) -> Sample:
    """The sample with its outcome as 1 on a chosen row and 0 elsewhere."""
    column = sample.columns[spec.outcome].coded()
    chosen = np.array([key(label).casefold() in _CHOSEN for label in column.labels])
    if len(chosen) != 2 or chosen.sum() != 1:
        raise DataError(
            say(
                f"“{spec.outcome}”应标出每一行是否被选中（1/0、True/False、yes/no 或 是/否）；它的值是：{listed(column.labels)}。",
                f"“{spec.outcome}” must say whether each row was chosen (1/0, True/False or yes/no); it holds: {listed(column.labels)}.",
            )
        )
    return sample.with_column(spec.outcome, Column(1.0 * chosen[column.values]))


def lay_out(spec: Spec, columns: Mapping[str, Column], categories: Sequence[Any]) -> Layout:
    if not 2 <= len(categories) <= MOST_CATEGORIES:
        raise DataError(
            say(
                f"“{spec.alternative}”有 {len(categories)} 个选项；选项数应在 2 到 {MOST_CATEGORIES} 之间。请检查 chooser 和 alternative 是否写反了。",
                f"“{spec.alternative}” has {len(categories)} alternatives; there must be 2 to {MOST_CATEGORIES}. Check that chooser and alternative are not swapped.",
            )
        )
    choosers = columns[str(spec.chooser)].coded()
    alternative, unseen = columns[str(spec.alternative)].among(categories)
    if unseen:
        raise DataError(
            say(
                f"拟合所用的数据里没有这些选项：{listed(unseen)}。可用的选项：{listed(categories)}。",
                f"The fit never saw these alternatives: {listed(unseen)}. It knows: {listed(categories)}.",
            )
        )
    size, count = len(categories), len(choosers.labels)
    rows = np.bincount(choosers.values * size + alternative, None, count * size).reshape(-1, size)
    if (twice := np.unique((rows > 1).nonzero()[0])).size:
        names = listed(choosers.labels[i] for i in twice)
        raise DataError(
            say(
                f"这些选择者的同一个选项出现了不止一行：{names}。每一次选择都要有自己的“{spec.chooser}”。",
                f"These choosers have more than one row for an alternative: {names}. Each occasion of choice needs its own “{spec.chooser}”.",
            )
        )
    return Layout(choosers.values, alternative, choosers.labels, rows > 0)


def chosen_rows(spec: Spec, sample: Sample, layout: Layout) -> tuple[Codes, Array]:
    """Each chooser's alternative and weight."""
    chosen, count = sample.columns[spec.outcome].values > 0, len(layout.names)
    y, weights = np.zeros(count, dtype=np.intp), np.zeros(count)
    y[layout.chooser[chosen]] = layout.alternative[chosen]
    weights[layout.chooser[chosen]] = sample.weights[chosen]
    wrong = np.bincount(layout.chooser[chosen], minlength=count) != 1
    wrong[layout.chooser[weights[layout.chooser] != sample.weights]] = True
    if wrong.any():
        names = listed(layout.names[i] for i in np.flatnonzero(wrong))
        raise DataError(
            say(
                f"每个选择者必须恰好有一行被选中（如有权重，各行权重须相同）。请检查：{names}。",
                f"Each chooser needs exactly one chosen row (and, if weighted, one weight on all rows). Check: {names}.",
            )
        )
    return y, weights
