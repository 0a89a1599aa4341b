"""The columns that an analysis uses. Only in these is a stray word an error."""

from collections.abc import Collection, Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ordteach.analysis.opening import cells
from ordteach.analysis.opening.source import Source, source_of
from ordteach.analysis.reading.columns import by_value, spelling_key
from ordteach.analysis.reading.labelled import in_code_order
from ordteach.errors import DataError
from ordteach.fitting.formula import unknown_column
from ordteach.text import Text, say


def labels_for(frame: pd.DataFrame, column: str, values: Iterable[Any]) -> list[Any]:
    """These values as the column spells them: a code becomes its label, and "2" becomes 2."""
    series, codes = frame[column], source_of(frame).codes.get(column, {})
    held = series.dropna().unique().tolist()
    spelling = {_key(code): label for label, code in codes.items()}
    spelling |= {_key(label): code for label, code in codes.items() if code in held}
    spelling |= {_key(value): value for value in held}
    return [spelling.get(_key(value), value) for value in values]


def _key(value: Any) -> Any:
    if isinstance(value, int | float):
        return value
    number = cells.to_number(text := cells.as_text(value))
    return spelling_key(text) if number is None or abs(number) >= 2**53 else number


def _as_code(codes: Mapping[str, Any], value: Any) -> Any:
    number = _key(codes.get(value, value))
    return value if isinstance(number, str) else number


def use_columns(
    frame: pd.DataFrame,
    columns: Iterable[str],
    missing: Collection[Any] | Mapping[str, Collection[Any]] = (),
    categorical: Collection[str] = (),
    numeric: Collection[str] = (),
) -> pd.DataFrame:
    """These columns with the `missing` words, labels and codes blanked, ready to fit.

    A word among numbers is an error, unless its column is `categorical`. A labelled column that
    is `numeric` gives its codes.
    """
    source, used = source_of(frame), {}
    for name in columns:
        if name not in frame.columns:
            raise unknown_column(name, frame.columns)
        series, codes = frame[name], source.codes.get(name, {})
        if absent := missing.get(name, ()) if isinstance(missing, Mapping) else missing:
            absent = labels_for(frame, name, [absent] if isinstance(absent, str | int) else absent)
            series = series.mask(series.isin(absent))
        if codes and isinstance(series.dtype, pd.CategoricalDtype):
            series = series.cat.remove_unused_categories()
            if in_code_order(list(series.cat.categories)):
                series = series.cat.as_ordered()
        if name in numeric and series.dtype.kind not in "iufbmM":
            values = by_value(series, partial(_as_code, codes), np.nan)
            series = pd.Series(values, series.index, dtype=object, name=name)
        if series.dtype == object:
            series = _settled(series, name in categorical, name in numeric, source)
        used[name] = series
    result = pd.DataFrame(used)
    result.attrs = frame.attrs
    return result


def _settled(series: pd.Series, categorical: bool, numeric: bool, source: Source) -> pd.Series:
    if not (doubt := stray_words(series, source, numeric)):
        return series.infer_objects()
    if categorical:
        return pd.Series(by_value(series, cells.as_text, np.nan), series.index)
    raise DataError(
        str(doubt)
        + say(
            "若这一列本是分类变量，请把它列入 categorical=。",
            " If the column holds categories, list it in categorical=.",
        )
    )


def stray_words(series: pd.Series, source: Source, numeric: bool = False) -> Text | None:
    """What to tell the user if this column of numbers also holds words."""
    values = series.dropna().unique().tolist()
    words = [value for value in values if isinstance(value, str)]
    if not words or not (numeric or len(words) < len(values) or series.name in source.mixed):
        return None
    word, places = words[0], series.index[series.isin(words)]
    code = source.codes.get(str(series.name), {}).get(word)
    fields = {
        "name": series.name,
        "row": source.row(places[0]),
        "word": word if code is None else f"{cells.as_text(code)} = {word}",
        "more": Text("（这样的单元格共 {n} 个）", " (one of {n} such cells)").format(n=len(places))
        if len(places) > 1
        else "",
    }
    if code is None and cells.is_numeric(word) and "%" not in word and {",", "."} & {*word}:
        return Text(
            '“{name}”第 {row} 行的“{word}”{more}看不出哪个符号是小数点。请用 decimal="." 或 decimal="," 指明，或在文件里改正。',
            'In “{name}”, the decimal mark of “{word}” in row {row}{more} is unclear. State it with decimal="." or decimal=",", or correct the file.',
        ).format(**fields)
    return Text(
        "“{name}”是一列数，但第 {row} 行是“{word}”{more}。请在文件里改正；若它表示未作答，请把它列入 missing=。",
        "“{name}” is a column of numbers, but row {row} holds “{word}”{more}. Correct the file or, if it means no answer, list it in missing=.",
    ).format(**fields)
