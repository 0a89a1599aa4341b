"""One column of cells becomes numbers or labels. Text is handled once for each distinct value."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ordteach.analysis.opening import cells
from ordteach.analysis.opening.source import Source
from ordteach.fitting.notes import Note

Cells = NDArray[Any]  # floats with NaN for a gap, or objects: text with "" for a gap


def by_value(column: Any, change: Callable[[Any], Any], gap: Any = "") -> Cells:
    places, values = pd.factorize(column)
    return np.array([*map(change, values.tolist()), gap], dtype=object)[places]


def as_cells(column: NDArray[Any], mark: str | None) -> Cells:
    if column.dtype.kind in "iuf":
        if not (np.abs(column) >= 2**53).any():
            return column.astype(float)
        column = column.astype(object)
    return by_value(column, lambda value: cells.as_text(value, mark or "."))


def filled(column: Cells) -> NDArray[np.bool_]:
    return column != "" if column.dtype == object else ~np.isnan(column)


def typed(column: Cells, name: str, mark: str | None, source: Source) -> Any:
    """Numbers, text, or numbers with their stray words still among them."""
    if column.dtype != object:
        return _whole(column)
    places, texts = pd.factorize(column)
    counts = np.bincount(places)
    answered = np.array([bool(text) and not cells.NO_ANSWER.fullmatch(text) for text in texts])
    numbers = _numbers(texts, counts, mark)
    others = np.flatnonzero(answered & np.isnan(numbers))
    markers = [i for i in others if cells.NO_NUMBER.fullmatch(texts[i])]
    words = np.setdiff1d(others, markers) if markers else others
    known = ~np.isnan(numbers)
    if _are_ids(texts, numbers):
        return pd.Series(np.where(answered, texts, np.nan)).array.take(places)
    if not len(words) and (known.any() or not markers):
        return _whole(numbers[places])
    # A number under the other decimal mark is a stray word, but shows what the column is.
    known[[i for i in words[:1000] if cells.is_numeric(texts[i])]] = True
    plain = words[~known[words]]
    if counts[known].sum() > counts[plain].sum() or known.sum() > max(10, len(plain)):
        source.mixed.add(name)
        mixed = numbers.astype(object)
        mixed[words] = texts[words]
        return pd.Series(mixed[places], dtype=object)
    labels = np.full(len(texts), np.nan, dtype=object)
    labels[answered] = texts[answered]
    for i in np.flatnonzero(known):
        labels[i] = texts[i].removesuffix(".0")
    labels[answered] = _one_spelling(labels[answered], counts[answered], name, source)
    if markers:
        word = texts[markers[0]]
        zh = f"“{name}”里的“{word}”被当作一个类别。若它表示未作答，请把它列入 missing=。"
        en = f"In “{name}”, “{word}” is kept as a category. If it means no answer, list it in missing=."
        source.doubts[name] = Note(zh, en, "marker", name, word)
    return pd.Series(labels).array.take(places)  # pandas then checks each label only once


def _whole(numbers: NDArray[Any]) -> NDArray[Any]:
    whole = (np.abs(numbers) < 2**53).all() and (numbers == np.rint(numbers)).all()
    return numbers.astype(np.int64) if whole else numbers


def _are_ids(texts: Cells, numbers: NDArray[Any]) -> bool:
    return any(cells.LONG_ID.fullmatch(text) for text in texts[np.abs(numbers) >= 2**53])


def _numbers(texts: Cells, counts: NDArray[Any], mark: str | None) -> NDArray[Any]:
    numbers = np.full(len(texts), np.nan)
    if mark == ".":
        numbers[:] = pd.to_numeric(texts, errors="coerce")
    rest = np.flatnonzero(~np.isfinite(numbers))
    numbers[rest] = np.array([cells.to_number(text, mark) for text in texts[rest]], dtype=float)
    # Beside 45%, a bare 45 may or may not be a percentage, so the rarer form is left unread.
    percent = np.zeros(len(texts), dtype=bool)
    percent[rest] = [text.endswith(("%", "％")) for text in texts[rest]]
    percent, bare = percent & ~np.isnan(numbers), ~percent & (np.abs(numbers) > 0)
    numbers[percent if counts[percent].sum() < counts[bare].sum() else bare & percent.any()] = (
        np.nan
    )
    return numbers


def _one_spelling(labels: Cells, counts: NDArray[Any], name: str, source: Source) -> Cells:
    """Labels that differ only in width, spacing, case or a full stop take the commonest spelling."""
    groups = defaultdict(list)
    for i, label in enumerate(labels):
        groups[spelling_key(label)].append(i)
    merged = []
    for group in (group for group in groups.values() if len(group) > 1):
        usual = labels[min(group, key=lambda i: (-counts[i], labels[i]))]
        merged += [f"{labels[i]} → {usual}" for i in group if labels[i] != usual]
        labels[group] = usual
    if pairs := ", ".join(merged[:5]):
        zh = f"“{name}”里只差大小写、全半角、空格或句号的写法已合并：{pairs}。"
        en = f"In “{name}”, spellings that differ only in case, width, spacing or a full stop were merged: {pairs}."
        source.notes.append(Note(zh, en, "merged", name))
    return labels


def spelling_key(label: str) -> str:
    text = re.sub(r"(?<=[^\W\d])[.。]$", "", cells.narrow(label))
    lower = text.lower()
    # Case is the meaning in grades and genotypes (A, a; AA, Aa) and in random IDs (xK3p).
    if text == lower or len(set(lower)) == 1:
        return text
    return lower if text in (text.upper(), text.title(), text.capitalize()) else text
