"""The rows under a header, without those that are not records: gaps, totals and notes."""

import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ordteach.analysis.opening import cells
from ordteach.analysis.opening.source import Source, empty_error
from ordteach.analysis.reading.columns import Cells, as_cells, filled, typed
from ordteach.analysis.reading.header import Header, note_skipped, unique_names
from ordteach.errors import DataError
from ordteach.text import listed, say

_LAST_ROWS = 20
_ALWAYS_TOTAL = {"合计", "总计", "小计", "Grand Total", "Grand total"}
_TOTAL = re.compile(
    r"(合 ?计|总 ?计|共计|总和|总数|汇总|(grand )?totals?|sum)( ?[:(].*)?", re.IGNORECASE
)
_SUMMARY = re.compile(
    r"(平均[值数分]?|均值|标准差|中位数|mean|average|median|sd|count):?", re.IGNORECASE
)
_NOTE = re.compile(r"(备?注|说明|(数据|资料)?来源|(data )?source|notes?) ?\d?:", re.IGNORECASE)


class _Body:
    def __init__(self, columns: dict[int, Cells], rows: NDArray[Any], mark: str | None) -> None:
        self.columns, self.rows, self.mark = columns, rows, mark

    def keep(self, kept: Any) -> None:
        self.columns = {j: column[kept] for j, column in self.columns.items()}
        self.rows = self.rows[kept]

    def row(self, i: int) -> dict[int, str]:
        values = {j: column[i] for j, column in self.columns.items()}
        mark = self.mark or "."
        return {j: cells.as_text(v, mark) for j, v in values.items() if v != "" and pd.notna(v)}

    def is_new_word(self, j: int, text: str) -> bool:
        column = self.columns[j]
        if column.dtype != object or cells.is_numeric(text) or cells.NO_ANSWER.fullmatch(text):
            return False
        return bool((column == text).sum() == 1)

    def above(self, j: int, i: int, most: int) -> list[str]:
        column = self.columns[j][max(0, i - most) : i]
        return [cells.as_text(value) for value in column[filled(column)]]

    def is_sum(self, j: int, i: int) -> bool:
        column = self.columns[j][: i + 1]
        if column.dtype == object:
            column = pd.to_numeric(column, errors="coerce")
        numbers = np.nan_to_num(column)
        # In a short column of small codes, the last can equal the sum of the others by chance.
        telling = np.count_nonzero(numbers) > 5 and numbers[-1] > 10
        return bool(telling and abs(numbers[:-1].sum() - numbers[-1]) < 1e-6)

    def is_footer(self, i: int) -> bool:
        row = self.row(i)
        (j, first), *rest = row.items()
        if not self.is_new_word(j, first):
            return all(self.is_sum(k, i) for k in row)
        word, gaps = cells.narrow(first), np.diff(self.rows[: i + 1])
        apart = gaps[-1] > np.median(gaps)
        if _NOTE.match(word) or (not rest and len(self.columns) > 1):
            return True
        if all(cells.is_numeric(text) or cells.NO_NUMBER.fullmatch(text) for _, text in rest):
            # "Average" may also be a rating that only the last person gave.
            out_of_place = apart or all(map(cells.is_numeric, self.above(j, i, 5)[:1]))
            if _TOTAL.fullmatch(word) or (_SUMMARY.fullmatch(word) and out_of_place):
                return True
        answers = any(not cells.is_numeric(x) and not self.is_new_word(k, x) for k, x in rest)
        return bool(apart) and not answers and len(row) <= len(self.columns) / 2

    def starts_a_table(self, i: int) -> bool:
        row = self.row(i)
        if len(row) < 2 or not all(self.is_new_word(j, text) for j, text in row.items()):
            return False
        earlier = [self.above(j, i, 40) for j in row]
        regular = [x for x in earlier if x and (cells.is_numeric(x[-1]) or len({*x}) <= len(x) / 2)]
        return len(regular) >= 2


def build_frame(
    raw: dict[int, NDArray[Any]],
    rows: NDArray[Any],
    header: Header,
    mark: str | None,
    source: Source,
) -> pd.DataFrame:
    """`raw` holds the cells under the header by column position, and `rows` their row numbers."""
    names = {j: name for j, name in enumerate(header.names) if name}
    columns = {j: as_cells(column, mark) for j, column in raw.items()}
    body = _Body({j: c for j, c in columns.items() if j in names or filled(c).any()}, rows, mark)
    if not body.columns:
        raise empty_error(source)
    used = np.zeros(len(rows), dtype=bool)
    for column in body.columns.values():
        used = used if used.all() else used | filled(column)
    if not used.all():
        body.keep(used)
    _drop_repeats_and_totals(body, names, source)
    _drop_footer(body, source)
    _refuse_second_table(body, source)
    if not len(body.rows):
        raise empty_error(source)
    source.rows = body.rows
    kept = {j: names.get(j, "") for j, c in body.columns.items() if j in names or filled(c).any()}
    named = unique_names(kept, source).items()
    return pd.DataFrame({name: typed(body.columns[j], name, mark, source) for j, name in named})


def _drop_repeats_and_totals(body: _Body, names: dict[int, str], source: Source) -> None:
    texts = {j: column for j, column in body.columns.items() if column.dtype == object}
    drop = np.zeros(len(body.rows), dtype=bool)
    if names and names.keys() <= texts.keys():
        drop = np.all([texts[j] == name for j, name in names.items()], axis=0)
    for column in texts.values():
        for total in _ALWAYS_TOTAL.intersection(column):
            drop |= column == total
    for i in np.flatnonzero(drop):
        note_skipped(body.rows[i], list(body.row(int(i)).values()), source)
    if drop.any():
        body.keep(~drop)


def _drop_footer(body: _Body, source: Source) -> None:
    end = len(body.rows)
    while end > max(1, len(body.rows) - _LAST_ROWS) and body.is_footer(end - 1):
        end -= 1
    for i in range(end, len(body.rows)):
        note_skipped(body.rows[i], list(body.row(i).values()), source)
    body.keep(slice(end))


def _refuse_second_table(body: _Body, source: Source) -> None:
    for i in (np.flatnonzero(np.diff(body.rows[:-1]) > 1)[:_LAST_ROWS] + 1).tolist():
        if body.starts_a_table(i):
            row, shown = body.rows[i], listed(body.row(i).values(), 4)
            raise DataError(
                say(
                    f"“{source.name}”从第 {row} 行（{shown}）起像是另一张表。请把它删去，或移到别的工作表。",
                    f"Another table seems to start at row {row} of “{source.name}” ({shown}). Delete it, or move it to a sheet of its own.",
                )
            )
