"""Codes for "no answer": which ones to blank in each column, and which ones to ask about."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ordteach.analysis.opening import cells
from ordteach.analysis.reading import labels_for, source_of
from ordteach.analysis.reading.labelled import is_refusal
from ordteach.analysis.request import Request, general_codes, own_codes
from ordteach.errors import DataError
from ordteach.fitting import stray_codes
from ordteach.fitting.columns import tidy
from ordteach.text import listed, say

_MOST_CODES = 14  # a variable with more values than this is a measurement
_USUAL = re.compile(r"-[1-9]|-?(9{2,}|8{2,}|7{2,}|9+[5-8])").fullmatch


class CodeError(DataError):
    """Each value in `codes` ({column: values}) must be declared missing or real."""

    def __init__(self, message: str, codes: Mapping[str, list[Any]] | None = None) -> None:
        super().__init__(message)
        self.codes = codes or {}


def missing_by_column(frame: pd.DataFrame, request: Request) -> dict[str, list[Any]]:
    """The values to blank. A code that names no column is blanked only where it is clearly one."""
    general = general_codes(request.missing)
    numbers = [code for code in general if not np.isnan(_number(code))]
    words = [code for code in general if code not in numbers]
    blank = {name: own_codes(request.missing, name) for name in request.variables + request.roles}
    for name in blank.keys() - {request.cluster}:
        blank[name] = held(frame, name, blank[name] + words)
    present = {name: held(frame, name, numbers) for name in request.variables}
    unclear: dict[str, list[Any]] = {}
    for name in (name for name in present if present[name]):
        tally = _tally(frame, name).drop(blank[name], errors="ignore")
        rest = tally.drop(present[name], errors="ignore")["number"].dropna().to_numpy()
        real = held(frame, name, own_codes(request.real, name))
        elsewhere = [_code(frame, x, value) for x in present if x != name for value in present[x]]
        for value in (value for value in present[name] if value not in blank[name] + real):
            code = _code(frame, name, value)
            refusal = isinstance(value, str) and is_refusal(value)
            if refusal or _is_clear(code, rest, value in _suspects(tally), code not in elsewhere):
                blank[name].append(value)
            else:
                unclear.setdefault(name, []).append(value)
    if unclear:
        where, codes = _described(frame, unclear)
        raise CodeError(
            say(
                f"{where} 被列为缺失代码，但在这里也可能是真实的取值。若确是缺失，请按列写明 missing={codes}；若是真实的取值，请加上 real={codes}。",
                f"{where} is listed as a code for no answer, but here it could be a real value. If it is missing here too, say so with missing={codes}; if it is real, add real={codes}.",
            ),
            unclear,
        )
    return blank


def check_codes(data: pd.DataFrame, request: Request) -> None:
    """Ask about values that look like skip codes and were declared neither missing nor real."""
    found = {}
    for name in request.variables:
        real = request.real_codes(name) + list(request.order or ()) * (name == request.outcome)
        if doubtful := suspects(data, name, name == request.outcome):
            real = labels_for(data, name, real)
            found[name] = [value for value in doubtful if value not in real]
    if found := {name: values for name, values in found.items() if values}:
        where, codes = _described(data, found)
        general = list(dict.fromkeys(code for own in codes.values() for code in own))
        measured = any(data[name].nunique() > _MOST_CODES for name in found)
        raise CodeError(
            say(
                f"{where} 与其余的值不相连，像是“未作答”的代码。如果是，请加上 missing={codes if measured else general}；如果是真实的取值，请加上 real={codes}。",
                f"{where} stands apart from the other values, like a code for no answer. If it is one, add missing={codes if measured else general}; if it is a real value, add real={codes}.",
            ),
            found,
        )


def suspects(data: pd.DataFrame, name: str, outcome: bool) -> list[Any]:
    """The values of a column that look like skip codes."""
    return _suspects(_tally(data, name), outcome)


def _number(value: Any) -> float:
    number = None if isinstance(value, bool) else cells.to_number(cells.as_text(value))
    return np.nan if number is None else number


def _code(frame: pd.DataFrame, name: str, value: Any) -> Any:
    """The number behind a value or its label; NaN for a word."""
    return tidy(_number(source_of(frame).codes.get(name, {}).get(value, value)))


def held(frame: pd.DataFrame, name: str, codes: list[Any]) -> list[Any]:
    """Those of the codes that occur in the column, as it spells them."""
    values = dict.fromkeys(labels_for(frame, name, codes) if codes else ())
    return [tidy(value) for value in values if frame[name].isin([value]).any()]


def _tally(frame: pd.DataFrame, name: str) -> pd.DataFrame:
    """For each value that occurs, its `number` and how many `rows` hold it, from low to high."""
    counts = frame[name].value_counts(sort=False)
    counts = counts[counts > 0]
    plain = counts.index.dtype.kind in "iuf"
    numbers = counts.index if plain else [_code(frame, name, value) for value in counts.index]
    tally = pd.DataFrame({"number": np.array(numbers, dtype=float), "rows": counts.to_numpy()})
    return tally.set_axis(counts.index if plain else list(counts.index)).sort_values("number")


def _is_measured(numbers: Any) -> bool:
    return len(numbers) > _MOST_CODES or bool((numbers % 1).any())


def _is_clear(code: float, rest: Any, suspect: bool, only_here: bool) -> bool:
    if not len(rest):
        return True
    low, high = rest[0], rest[-1]
    if code < 0 <= low and low - code > 1:
        return True
    if _is_measured(rest):
        return (suspect and only_here) or not 2 * low - high <= code <= 2 * high - low
    return suspect or only_here or not low - 1 <= code <= high + 1


def _suspects(tally: pd.DataFrame, outcome: bool = False) -> list[Any]:
    coded = tally[np.isfinite(tally["number"])]
    numbers, rows = coded["number"].to_numpy(), coded["rows"].to_numpy()
    if len(coded) < len(tally) and len(coded) < 3:  # a code or two among words
        stray = [number for number in numbers if _USUAL(f"{number:g}")]
    elif _is_measured(numbers):
        stray = _in_measurement(numbers, rows)
    else:
        stray = stray_codes(numbers.tolist())
        if stray and not outcome and not _is_rating(numbers, rows, stray):
            stray = [number for number in stray if _USUAL(f"{number:g}")]
    return [tidy(value) for value in coded.index[np.isin(numbers, stray)]]


def _is_rating(numbers: Any, rows: Any, stray: list[float]) -> bool:
    """Unlike doses, ratings go up in ones; unlike counts, they have no thin tail."""
    usual = ~np.isin(numbers, stray)
    top = rows[usual][-1]
    tail = top < 0.03 * rows.sum() and rows[~usual].max() <= max(top, 2)
    return bool((np.diff(numbers[usual]) == 1).all() and not tail)


def _in_measurement(numbers: Any, rows: Any) -> list[float]:
    """Only the usual codes count here, and only beyond the ends of the other values."""
    below, above = int((numbers < 0).sum()), 0
    if below > 4 or not all(_USUAL(f"{number:g}") for number in numbers[:below]):
        below = int(numbers[0] < -9 and bool(_USUAL(f"{numbers[0]:g}")))
    while above < min(3, len(numbers)) and _USUAL(f"{numbers[-1 - above]:.12g}"):
        above += 1
    rest = numbers[below : len(numbers) - above]
    if len(rest) < 2:
        return []
    span, step, stray = rest[-1] - rest[0], np.median(np.diff(rest)), []
    # A temperature runs on through zero; an age or an income does not.
    runs_on = below and step == 1 and rest[0] - numbers[below - 1] <= 2
    for number, count in zip(numbers[:below], rows[:below], strict=True):
        impossible = rest[0] >= 0 and not runs_on and (count > 1 or rest[0] - number > span / 4)
        stray += [number] * bool(impossible or rest[0] - number > span)
    for number, count in zip(numbers[::-1][:above], rows[::-1][:above], strict=True):
        heaped = count > 2 and number - rest[-1] > span / 5
        stray += [number] * bool(heaped or number - rest[-1] > span)
    return stray


def _described(
    frame: pd.DataFrame, found: Mapping[str, list[Any]]
) -> tuple[str, dict[str, list[Any]]]:
    codes = {name: [_code(frame, name, value) for value in found[name]] for name in found}
    places = []
    for name, values in found.items():
        shown = listed(
            code if _number(value) == code else say(f"{code}（{value}）", f"{code} ({value})")
            for code, value in zip(codes[name], values, strict=True)
        )
        places.append(say(f"“{name}”里的 {shown}", f"{shown} in “{name}”"))
    return say("", "The value ") + say("，", " and ").join(places), codes
