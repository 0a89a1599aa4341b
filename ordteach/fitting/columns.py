"""One column of a data frame, as numbers or as coded labels, with its missing values marked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ordteach.errors import DataError
from ordteach.fitting.families import Codes
from ordteach.fitting.formula import as_list, unknown_column
from ordteach.fitting.scales import propose_order
from ordteach.fitting.spec import MOST_CATEGORIES
from ordteach.text import say


@dataclass(frozen=True)
class Column:
    """Numbers (NaN is missing) or, with `levels`, positions among them (−1 is missing)."""

    values: NDArray[Any]
    levels: tuple[Any, ...] | None = None
    ordered: bool = False

    def absent(self) -> NDArray[np.bool_]:
        return np.isnan(self.values) if self.levels is None else self.values < 0

    def take(self, rows: Any) -> "Column":
        return replace(self, values=self.values[rows])

    def coded(self) -> "Column":
        """With only the levels that occur. Numbers become levels in their own order."""
        if self.levels is None:
            numbers = np.sort(pd.unique(self.values))
            whole = (np.abs(numbers) < 2**53).all() and not (numbers % 1).any()
            levels = tuple(numbers.astype(int).tolist() if whole else map(tidy, numbers.tolist()))
            return Column(numbers.searchsorted(self.values), levels, ordered=True)
        occurs = np.bincount(self.values, minlength=len(self.levels)) > 0
        levels = tuple(level for level, kept in zip(self.levels, occurs, strict=True) if kept)
        return Column((occurs.cumsum() - 1)[self.values], levels, self.ordered)

    @property
    def labels(self) -> tuple[Any, ...]:
        return self.levels or ()

    def among(self, levels: Sequence[Any]) -> tuple[Codes, list[Any]]:
        """Each row's position among these levels, and the labels that are not among them."""
        own, place = self.coded(), {key(level): i for i, level in enumerate(levels)}
        places = np.array([place.get(key(label), -1) for label in own.labels], dtype=np.intp)
        return places[own.values], [own.labels[i] for i in np.flatnonzero(places < 0)]

    def to_pandas(self) -> Any:
        if self.levels is None:
            return self.values
        return pd.Categorical.from_codes(self.values, list(self.levels), self.ordered)


def tidy(label: Any) -> Any:
    """The code 1 is the same label whether it was read as 1 or as 1.0."""
    label = label.item() if isinstance(label, np.generic) else label
    return int(label) if isinstance(label, float) and label.is_integer() else label


def key(label: Any) -> str:
    """Labels are compared as text."""
    return str(tidy(label))


def as_number(label: Any) -> float:
    try:
        return float(label)
    except (TypeError, ValueError):
        return np.nan


def as_frame(data: Any) -> pd.DataFrame:
    if isinstance(data, pd.DataFrame):
        return data
    try:
        if isinstance(data, Mapping | pd.Series) and all(np.ndim(v) == 0 for _, v in data.items()):
            return pd.DataFrame([dict(data)])
        return pd.DataFrame(data)
    except (ValueError, TypeError) as error:
        raise DataError(
            say(
                "数据应是 pandas 的 DataFrame，或各列等长的字典。文件请先用 ot.read_table 读入。",
                "The data must be a pandas DataFrame, or a dict of columns of equal length. Read a file with ot.read_table first.",
            )
        ) from error


def read_column(data: pd.DataFrame, name: str, missing: Any = ()) -> Column:
    """`missing` lists the codes that mean no answer, or maps column names to such lists."""
    if not pd.api.types.is_hashable(name) or name not in data.columns:
        raise unknown_column(name, data.columns)
    series = data[name]
    if series.ndim > 1:
        raise DataError(
            say(
                f"有不止一列叫“{name}”。请给它们起不同的名字。",
                f"More than one column is called “{name}”. Give each its own name.",
            )
        )
    codes = as_list(missing.get(name) if isinstance(missing, Mapping) else missing)
    if series.dtype.kind in "mM":
        raise DataError(
            say(
                f"“{name}”是日期或时长。请先把它换算成数（如天数或年份）或文字。",
                f"“{name}” holds dates or durations. Turn it into numbers (such as days or years) or text first.",
            )
        )
    if series.dtype.kind in "iuf":
        values = np.array(series.array, dtype=float)
        if codes:
            values[np.isin(values, [as_number(code) for code in codes])] = np.nan
        if series.dtype.kind == "f" or not (np.abs(values) >= 2**53).any():
            return Column(values)
        series = series.astype("category")  # long ID numbers, which floats would run together

    declared = isinstance(series.dtype, pd.CategoricalDtype)
    places, found = (
        (series.array.codes, series.dtype.categories) if declared else series.factorize()
    )
    labels, skipped = [tidy(label) for label in found.tolist()], {key(code) for code in codes}
    keys = [str(label) for label in labels]
    kept = {k: x for k, x in zip(keys, labels, strict=True) if k not in skipped and k.strip()}
    if not declared and all(isinstance(x, Real) and not isinstance(x, bool) for x in kept.values()):
        return Column(np.array([as_number(kept.get(k)) for k in keys] + [np.nan])[places])
    levels, ordered = list(kept.values()), declared and bool(series.dtype.ordered)
    if not declared:
        # Numbers kept as text, and False and True, have an order. Other text has none; it is
        # arranged only so that the result does not depend on the order of the rows.
        ordered = not any(np.isnan(as_number(level)) for level in levels)
        known = propose_order(levels) if len(levels) <= MOST_CATEGORIES else None
        levels = known or sorted(levels, key=as_number if ordered else str)
    place = {str(level): i for i, level in enumerate(levels)}
    recoded = np.array([place.get(k, -1) for k in keys] + [-1], dtype=np.intp)
    return Column(recoded[places], tuple(levels), ordered)


def check_finite(values: NDArray[Any], name: str) -> None:
    if not np.isfinite(values).all():
        raise DataError(
            say(
                f"“{name}”含有无穷大或无定义的值（例如对 0 或负数取对数）。请改正这些值，或把它们列入 missing=。",
                f"“{name}” has infinite or undefined values (such as the log of 0 or of a negative number). Correct them, or list them in missing=.",
            )
        )
