"""One cell: its text, and the number that it spells."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any
from unicodedata import normalize

_BLANKS = "".join(c for c in map(chr, range(0x3001)) if c.isspace()) + "\0\u200b\u2060\ufeff"
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0xFFE5: 0xA5}

# No answer in any column: 问卷星's two markers, and spreadsheet errors.
NO_ANSWER = re.compile(
    r"[(（](空|跳过)[)）]|#(N/A|DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!|SPILL!|CALC!)"
)
# No answer among numbers. Among words, some of these are real categories.
NO_NUMBER = re.compile(
    r"na|n/a|n\.a\.|<na>|nan|null|missing|缺失|空|[-–—－./\\?？]+", re.IGNORECASE
)


def _pattern(point: str, comma: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{comma} '’]\d{{3}})+|\d+"
    digits = rf"(?:{whole})(?:[{point}]\d*)?|[{point}]\d+"
    return re.compile(rf"([-+]?)(?:[¥$€£] ?)?(-?)({digits})(e[-+]?\d+)? ?([%€]?)")


_NUMBER = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_HAS_DIGIT = re.compile(r"\d").search
_PLAIN = re.compile(r"-?[0-9]+(\.[0-9]+)?").fullmatch  # nearly every number, so it is tried first
_MINUS = re.compile("[−–]")
# Accountants' negatives. Without a mark, (1) and 60- are more likely to be labels.
_DEBIT = re.compile(r"\((\D?\d+[.,][\d.,]+)\)|(\d+[.,][\d.,]+)-")
_TWO_WAYS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")  # a thousand and more, or one and a bit
LONG_ID = re.compile(r"\d{16,}")  # a float would lose its last digits


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)


def trim(text: str) -> str:
    return normalize("NFC", text.strip(_BLANKS))


def as_text(value: Any, mark: str = ".") -> str:
    """A cell of any type as trimmed text, in which 1.0 is 1."""
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0").replace(".", mark)
    return trim(str(value))


def narrow(text: str) -> str:
    """Full-width letters, digits and signs as plain ones, and runs of spaces as one."""
    return " ".join((text if text.isascii() else text.translate(_NARROW)).split())


def to_number(text: str, mark: str | None = ".") -> float | None:
    """`mark` is the decimal mark. If it is not known, 1,234 and 1.234 are not read."""
    if mark == "." and _PLAIN(text):
        return float(text)
    if not _HAS_DIGIT(text):
        return None
    text = _MINUS.sub("-", narrow(text)).lower()
    if debit := _DEBIT.fullmatch(text):
        text = f"-{debit[1] or debit[2]}"
    found = _NUMBER[mark or "."].fullmatch(text)
    if not found or (mark is None and _TWO_WAYS.fullmatch(text)):
        return None
    sign, inner_sign, digits, exponent, unit = found.groups("")
    whole, _, fraction = digits.partition(mark or ".")
    power = int(exponent[1:] or 0) - 2 * (unit == "%")
    return float(f"{sign or inner_sign}0{''.join(filter(str.isdigit, whole))}.{fraction}e{power}")


@lru_cache(maxsize=4096)
def is_numeric(text: str) -> bool:
    return to_number(text, ".") is not None or to_number(text, ",") is not None


def decimal_mark(cells: Iterable[str], separator: str = "") -> str | None:
    """The mark that these cells show to be in use, or None if they leave it open."""
    marked = {cell for cell in cells if "," in cell or "." in cell}
    points = {cell for cell in marked if to_number(cell, ".") is not None}
    commas = {cell for cell in marked if to_number(cell, ",") is not None}
    either, points, commas = points & commas, points - commas, commas - points
    if separator != ";" and all(map(_lists_choices, commas)):
        commas = set()
    if len(commas) > len(points):
        return "," if separator == ";" or len(commas) > 2 else None
    unsure = separator == ";" or (separator == "\t" and any("," in cell for cell in either))
    return None if unsure and either and not points else "."


def _lists_choices(text: str) -> bool:
    """A multiple-choice answer such as 1,3."""
    found = re.fullmatch(r"([1-9]\d?),([1-9]\d?)", text)
    return found is not None and int(found[1]) < int(found[2]) <= 30
