"""Result frames: fixed English column names for code, and a translated table for the reader."""

from collections.abc import Mapping
from html import escape
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from ordteach.fitting.ruled import UNDERLINED, cell, ruled_table
from ordteach.tables import NO_MATH, Table
from ordteach.text import Text, number, p_value, say

HEADINGS: dict[str, Text | str] = {
    "term": Text("项", "term"),
    "statistic": "χ²",
    "df": Text("自由度", "df"),
    "variable": Text("变量", "variable"),
    "level": Text("水平", "level"),
    "category": Text("类别", "category"),
    "equation": Text("方程", "equation"),
    "estimate": Text("估计值", "estimate"),
    "effect": Text("边际效应", "effect"),
    "probability": Text("概率", "probability"),
    "se": Text("标准误", "SE"),
    "low": Text("下限", "lower"),
    "high": Text("上限", "upper"),
    "ratio": "OR",
    "ratio_low": Text("OR 下限", "OR lower"),
    "ratio_high": Text("OR 上限", "OR upper"),
    "note": Text("注", "note"),
}
_MOST_ROWS = 120
_SIZED_BY_SE = ("estimate", "effect", "se", "low", "high", "common")


class Labelled(pd.DataFrame):
    """An ordinary DataFrame at full precision, which only displays differently."""

    _metadata = ["caption", "headings", "words", "first_columns"]
    caption: Text | str = ""
    headings: Mapping[str, Text | str] = {}
    words: Mapping[str, Mapping[Any, Text | str]] = {}
    first_columns: tuple[Any, ...] = ()

    @property
    def _constructor(self) -> type["Labelled"]:
        return Labelled

    def shown(self) -> tuple[list[str], list[list[str]], list[str]]:
        """The header, the cells and the footnotes, as text in the current language."""
        return self._shown(len(self))

    def _shown(self, most: int) -> tuple[list[str], list[list[str]], list[str]]:
        frame = pd.DataFrame(self).head(most)
        if frame.index.dtype.kind != "i" or frame.index.name is not None:
            frame = frame.reset_index(allow_duplicates=True)
        names = list(frame.columns)
        rows = [list(zip(names, row, strict=True)) for row in frame.to_numpy(dtype=object)]
        notes = [value for row in rows for name, value in row if name == "note" and value]
        marks = {note: f"[{i + 1}]" for i, note in enumerate(dict.fromkeys(notes))}
        blank = [rows and all(row[j][1] is None for row in rows) for j in range(len(names))]
        kept = [bool(marks) if name == "note" else not blank[j] for j, name in enumerate(names)]
        headings = {"index": "", **HEADINGS, **self.headings}
        header = [str(headings.get(name, name)) for name in compress(names, kept)]
        cells = [
            [
                marks.get(value, "") if name == "note" else self._cell(name, value, dict(row))
                for (name, value), keep in zip(row, kept, strict=True)
                if keep
            ]
            for row in rows
        ]
        footnotes = [f"{mark} {note}" for note, mark in marks.items()]
        if len(self) > most:
            footnotes.append(
                say(
                    f"共 {len(self):,} 行，只显示前 {most} 行。",
                    f"The first {most} of {len(self):,} rows are shown.",
                )
            )
        return header, cells, footnotes

    def _cell(self, name: Any, value: Any, row: Mapping[Any, Any]) -> str:
        if value is None:
            return ""
        if name in self.words and value in self.words[name]:
            return str(self.words[name][value])
        if not isinstance(value, float):
            return str(value)
        if np.isnan(value):
            return "—"
        if name == "p":
            return p_value(value)
        if abs(value) >= 1e9:
            return f"{value:.2e}".replace("-", "−").replace("inf", "∞")
        is_slope = name in _SIZED_BY_SE and "probability" not in row
        return number(value, digits_for(row.get("se")) if is_slope else 3)

    def _reshaped(self) -> bool:
        """After a pivot or a transpose, the caption and the rounding no longer fit."""
        return not any(name in self.first_columns for name in self.columns)

    def __repr__(self) -> str:
        if self._reshaped():
            return repr(pd.DataFrame(self))
        header, cells, footnotes = self._shown(_MOST_ROWS)
        table = repr(Table(header, cells, str(self.caption))).split("\n")
        return "\n".join([*(line.rstrip() for line in table), *footnotes])

    def _repr_html_(self) -> str:
        if self._reshaped():
            return f'<div class="{NO_MATH}">{pd.DataFrame(self)._repr_html_()}</div>'
        header, cells, footnotes = self._shown(_MOST_ROWS)
        sides = [
            "right" if all(row[j][:1] in "0123456789−—<∞" for row in cells) else "left"
            for j in range(len(header))
        ]

        def line(texts: list[str], tag: str = "td", style: str = "") -> list[str]:
            pairs = zip(texts, sides, strict=True)
            return [cell(text, f"text-align:{side};{style}", tag) for text, side in pairs]

        return (
            f'<div class="{NO_MATH}" style="line-height:1.5">'
            f'<div style="max-width:54em;font-weight:bold;margin:.3em 0">{escape(str(self.caption))}</div>'
            + ruled_table(line(header, "th", UNDERLINED), map(line, cells), ".4em")
            + "".join(
                f'<div style="max-width:54em;opacity:.75">{escape(note)}</div>'
                for note in footnotes
            )
            + "</div>"
        )


def digits_for(se: object) -> int:
    """Three decimals, or more where a slope per yuan would otherwise read 0.000."""
    if not isinstance(se, float) or not 0 < se < 0.002:
        return 3
    return min(1 - int(np.floor(np.log10(se))), 15)


def labelled(
    frame: Any,
    caption: Text | str,
    headings: Mapping[str, Text | str] | None = None,
    words: Mapping[str, Mapping[Any, Text | str]] | None = None,
) -> Labelled:
    """`headings` adds to HEADINGS, and `words` translates a column's fixed values, such as "all".

    NaN shows as a dash, None as nothing, and a `note` column as footnotes.
    """
    result = Labelled(frame)
    result.caption, result.headings, result.words = caption, headings or {}, words or {}
    result.first_columns = tuple(result.columns)
    return result
