"""The rows that a fit uses, chosen once, and the categories of their outcome."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ordteach.errors import DataError
from ordteach.fitting.columns import Column, as_number, check_finite, key, read_column, tidy
from ordteach.fitting.formula import as_list, unknown_column
from ordteach.fitting.scales import propose_order, stray_codes
from ordteach.fitting.spec import MOST_CATEGORIES, Spec
from ordteach.models import Array
from ordteach.models.checks import category_names
from ordteach.text import Text, listed, say


@dataclass(frozen=True)
class Sample:
    columns: Mapping[str, Column]
    weights: Array
    index: pd.Index
    n_rows_missing: int = 0
    n_rows_weightless: int = 0

    def take(self, rows: Any) -> "Sample":
        columns = {name: column.take(rows) for name, column in self.columns.items()}
        return replace(self, columns=columns, weights=self.weights[rows], index=self.index[rows])

    def incomplete(self, group: str | None = None) -> NDArray[np.bool_]:
        """The rows with a missing value, and all the rows in the same `group` as one of them."""
        absent = np.zeros(len(self.weights), dtype=bool)
        for column in self.columns.values():
            absent |= column.absent()
        if group is not None:
            absent |= np.isin(self.columns[group].values, self.columns[group].values[absent])
        return absent

    def with_column(self, name: str, column: Column) -> "Sample":
        return replace(self, columns={**self.columns, name: column})


def read_sample(spec: Spec, data: pd.DataFrame) -> Sample:
    """The complete rows with a positive weight. A chooser is kept or dropped as a whole."""
    if spec.outcome in spec.variables:
        raise DataError(
            say(
                f"“{spec.outcome}”是结果变量，不能同时作解释变量。",
                f"“{spec.outcome}” is the outcome, so it cannot also be a predictor.",
            )
        )
    for name in spec.missing if isinstance(spec.missing, Mapping) else ():
        if name not in data.columns:
            raise unknown_column(name, data.columns)
    roles = spec.weights, spec.cluster, spec.random_intercept, spec.chooser, spec.alternative
    if any(np.ndim(name) for name in roles if name is not None):
        raise DataError(
            say(
                "权重、群组和选择者都要用数据里的列名来指定，而不是一列数值。",
                "Give weights, clusters and choosers as the name of a column, not as its values.",
            )
        )
    columns = {name: read_column(data, name) for name in roles if name is not None}
    for name in [spec.outcome, *spec.variables]:
        columns[name] = read_column(data, name, spec.missing)
    weights = np.ones(len(data)) if spec.weights is None else _weights(spec.weights, columns)
    absent = Sample(columns, weights, data.index).incomplete(spec.chooser)
    used = ~absent & (weights > 0)
    if not used.any():
        gaps = listed(name for name, column in columns.items() if column.absent().any())
        raise DataError(
            say(
                "没有可用的行："
                + (f"这些列有缺失值：{gaps}。" if gaps else "数据是空的，或权重全为 0。"),
                "No rows to fit: "
                + (
                    f"values are missing in {gaps}."
                    if gaps
                    else "the data are empty, or every weight is 0."
                ),
            )
        )
    sample = Sample(columns, weights, data.index, int(absent.sum()), int((~absent & ~used).sum()))
    return sample if used.all() else sample.take(used)


def _weights(name: str, columns: Mapping[str, Column]) -> Array:
    values = columns[name].values
    if columns[name].levels is not None or (values < 0).any() or np.isinf(values).any():
        raise DataError(
            say(
                f"权重“{name}”是每一行代表的人数，必须是有限的数，且不能为负。",
                f"The weights in “{name}” count the records in each row, so they must be finite numbers and none negative.",
            )
        )
    return values


def looks_like_id(levels: int, sample: Sample) -> bool:
    return levels > 10 and levels > max(len(sample.weights), sample.weights.sum()) / 2


def order_outcome(spec: Spec, sample: Sample, order: Any) -> Sample:
    """The sample with its outcome as categories in order, some of which may be empty."""
    name, column = spec.outcome, sample.columns[spec.outcome]
    check_finite(column.values, name)
    seen = column.coded()
    if len(seen.labels) > MOST_CATEGORIES or (
        order is None and looks_like_id(len(seen.labels), sample)
    ):
        raise DataError(
            say(
                f"结果变量“{name}”有 {len(seen.labels)} 个不同的值，像是编号或连续变量（类别数上限是 {MOST_CATEGORIES}）。请换一列，或先把它分成几类。",
                f"The outcome “{name}” has {len(seen.labels)} different values, like an ID or a measurement (the limit is {MOST_CATEGORIES} categories). Choose another column, or group it first.",
            )
        )
    if order is None:
        column = seen if column.levels is None else column
        if len(seen.labels) > 1:
            _check_codes(name, column.labels, seen.labels)
            if spec.model != "multinomial":
                _check_order(name, seen)
        return sample.with_column(name, column)
    levels = category_names(order if isinstance(order, str | set) else map(tidy, as_list(order)))
    codes, unknown = seen.among(levels)
    if unknown:
        raise DataError(
            say(
                f"“{name}”里有 order= 未列出的值：{listed(unknown)}。请把它们加进 order=；若表示未作答，则列入 missing=。",
                f"“{name}” has values that order= does not list: {listed(unknown)}. Add them to order= or, if they mean no answer, to missing=.",
            )
        )
    return sample.with_column(name, Column(codes, levels, ordered=True))


def _check_codes(name: str, declared: tuple[Any, ...], seen: tuple[Any, ...]) -> None:
    numbers = [tidy(as_number(label)) for label in declared]
    if not np.isfinite(np.array(numbers, dtype=float)).all():
        return
    if stray := [code for code in stray_codes(numbers) if key(code) in map(key, seen)]:
        raise DataError(
            say(
                f"“{name}”里的 {listed(stray)} 与其余编码不相连，像是“未作答”的代码。如果是，请写 missing={stray}；如果确是一个类别，请在 order=[...] 里列出全部类别。",
                f"In “{name}”, {listed(stray)} stands apart from the other codes, like a code for no answer. If it is one, pass missing={stray}; if it is a real category, list all the categories in order=[...].",
            )
        )


def _check_order(name: str, seen: Column) -> None:
    labels, usual = list(seen.labels), propose_order(seen.labels)
    numbers = not np.isnan([as_number(label) for label in labels]).any()
    if numbers:
        usual = sorted(labels, key=as_number)
    if not (seen.ordered or (numbers and labels == usual)):
        example = f"order={usual}" if usual else "order=[...]"
        raise DataError(
            say(
                f'“{name}”的类别是文字，看不出高低顺序：{listed(labels, MOST_CATEGORIES)}。请用 {example} 从低到高列出；若本无顺序，请用 model="multinomial"。',
                f'The labels of “{name}” do not give their order: {listed(labels, MOST_CATEGORIES)}. List them from low to high with {example}, or use model="multinomial" if they have none.',
            )
        )
    if usual is None and len(labels) > 3 and labels == sorted(labels, key=str):
        # One label that is no step, such as "don't know", must not hide a scale sorted as text.
        for other in labels:
            rest = [label for label in labels if label != other]
            if (steps := propose_order(rest)) and steps != rest:
                usual = [*steps, other]
    # From high to low can be meant, unless it is just what sorting the text gives.
    if usual and labels != usual and (labels != usual[::-1] or labels == sorted(labels, key=str)):
        given = " < ".join(map(str, labels))
        raise DataError(
            say(
                f"“{name}”的类别顺序是 {given}，不是这种量表的通常顺序，可能是按文字排序的结果。请写明顺序，例如 order={usual}。",
                f"“{name}” is ordered {given}, which is not the usual order of this scale and may come from sorting the text. State the order, such as order={usual}.",
            )
        )


def occupied(name: str, column: Column) -> tuple[Column, list[Text]]:
    """The outcome without its empty categories, and a note if there were any."""
    seen = column.coded()
    if len(seen.labels) < 2:
        raise DataError(
            say(
                f"在用到的行里，“{name}”只有一个类别（{listed(seen.labels)}）；至少需要两个。",
                f"“{name}” has only one category ({listed(seen.labels)}) in the rows used; at least two are needed.",
            )
        )
    empty = [str(label) for label in column.labels if label not in seen.labels]
    note = Text(
        f"没有记录属于类别 {'、'.join(empty)}，拟合时未包含。",
        f"No record is in the category {', '.join(empty)}, so the model was fitted without it.",
    )
    return seen, [note] if empty else []
