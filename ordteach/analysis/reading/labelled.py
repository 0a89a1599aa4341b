"""SPSS and Stata files, whose codes carry labels."""

import io
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ordteach.analysis.opening import cells
from ordteach.analysis.opening.source import MOST_BYTES, Source, check_size, empty_error
from ordteach.analysis.reading.columns import as_cells, by_value, typed
from ordteach.errors import DataError
from ordteach.text import say

_NOT_AN_ANSWER = re.compile(
    r"refus|declined|(don.?t|do not) know|no answer|not (applicable|asked|answered|stated)"
    r"|prefer not|missing|skipped|^(dk|na|n/a|iap)$"
    r"|拒[绝答]|不知道|不适用|[未不无没]作?回?答|无法(回答|选择)|缺失|跳过|漏[答填]",
    re.IGNORECASE,
)


def read_labelled(raw: bytes, source: Source, kind: str, encoding: str | None) -> pd.DataFrame:
    import pyreadstat  # slow to load, and most files do without it

    reader = pyreadstat.read_sav if kind == "sav" else pyreadstat.read_dta
    try:
        _, meta = reader(io.BytesIO(raw), metadataonly=True, encoding=encoding)
        width = sum(meta.variable_storage_width.values()) or 1
        check_size(width * (meta.number_rows or 0), source)
        # Some programs do not write the number of rows.
        most = 0 if meta.number_rows else MOST_BYTES // width + 1
        data, meta = reader(io.BytesIO(raw), encoding=encoding, row_limit=most)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        raise DataError(
            say(
                f'无法读取“{source.name}”：它已损坏，或文字不是 Unicode 编码。请用 SPSS 或 Stata 另存一份；旧的中文文件可以试试 encoding="gb18030"。',
                f'“{source.name}” is damaged, or its text is not in Unicode. Save a new copy from SPSS or Stata; for an old Chinese file, try encoding="gb18030".',
            )
        ) from error
    check_size(width * len(data), source)
    if data.empty:
        raise empty_error(source)
    source.rows = range(1, len(data) + 1)
    source.labels = {k: cells.trim(v) for k, v in meta.column_names_to_labels.items() if v}
    labels = meta.variable_value_labels
    return pd.DataFrame({name: _variable(data[name], labels.get(name), source) for name in data})


def is_refusal(label: str) -> bool:
    """A label such as "don't know", which is not an answer."""
    return bool(_NOT_AN_ANSWER.search(label))


def in_code_order(labels: list[str]) -> bool:
    """The codes give no order while a refusal stands at one end of them."""
    return not any(map(is_refusal, labels[:1] + labels[-1:]))


def _told_apart(labels: dict[Any, str], codes: Iterable[Any]) -> dict[Any, str]:
    """A label that several of these codes share gains its code."""
    shared = Counter(labels[code] for code in codes)
    return {
        code: f"{text} ({cells.as_text(code)})" if shared[text] > 1 else text
        for code, text in labels.items()
    }


def _variable(series: pd.Series, labels: dict[Any, str] | None, source: Source) -> Any:
    name = str(series.name)
    if series.dtype.kind in "mM":
        return series
    if not labels:
        return typed(as_cells(series.infer_objects().to_numpy(), "."), name, ".", source)
    series = series.mask(series == "").infer_objects()
    places, found = pd.factorize(series, sort=True)
    codes = found.tolist()
    labels = {code: cells.trim(text) for code, text in labels.items() if cells.trim(text)}
    bare = [code for code in codes if code not in labels]
    answers = [code for code in codes if code in labels and not is_refusal(labels[code])]
    if series.dtype.kind in "iuf" and bare and (len(bare) >= len(answers) or len(answers) <= 2):
        return _measurement(series, labels, bare, source)
    names = _told_apart({code: cells.as_text(code) for code in bare} | labels, codes)
    levels = [names[code] for code in codes]
    source.codes[name] = {text: code for code, text in names.items()} | dict(
        zip(levels, codes, strict=True)
    )
    return pd.Categorical.from_codes(places, levels, ordered=in_code_order(levels))


def _measurement(series: pd.Series, labels: dict[Any, str], bare: list[Any], source: Source) -> Any:
    """Numbers of which a few have labels: the ends of a scale, or codes such as 99 "refused"."""
    # A label on a code far from the rest stays as a word, so that the user is asked about it.
    reach = max(2, (bare[-1] - bare[0]) / 4)
    words = {
        code: text
        for code, text in labels.items()
        if not isinstance(code, str)
        and (
            is_refusal(text)
            or code < 0 <= bare[0] - 1
            or not bare[0] - reach <= code <= bare[-1] + reach
        )
    }
    name = str(series.name)
    source.codes[name] = {text: code for code, text in labels.items()}
    if not series.isin(list(words)).any():
        return typed(series.to_numpy(dtype=float), name, ".", source)
    source.mixed.add(name)
    words = _told_apart(words, words.keys())
    source.codes[name] |= {text: code for code, text in words.items()}
    return pd.Series(by_value(series, lambda x: words.get(x, float(x)), np.nan), dtype=object)
