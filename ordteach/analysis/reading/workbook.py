"""Excel workbooks."""

from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from python_calamine import CalamineSheet

from ordteach.analysis.opening import cells
from ordteach.analysis.opening.source import Source, empty_error
from ordteach.analysis.opening.workbooks import open_sheet
from ordteach.analysis.reading.header import HEAD_ROWS, find_header, head_size
from ordteach.analysis.reading.records import build_frame


def read_workbook(
    raw: bytes, source: Source, sheet: str | None, header: int | None, decimal: str | None
) -> pd.DataFrame:
    page = open_sheet(raw, source, sheet, _holds_table)
    if page.start is None:
        raise empty_error(source)
    # The lines start at the sheet's first row, but at the first column that is in use.
    left, width = page.start[1], page.width
    rows, grid = _filled_rows(page)
    size = head_size(width, header)
    texts = {
        n: [""] * left + ["" if cell is None else cells.as_text(cell) for cell in row]
        for n, row in zip(rows[:size].tolist(), grid, strict=False)
    }
    found = find_header({n: row for n, row in texts.items() if any(row)}, header, source)
    # A label merged down several rows belongs to each of them.
    for (start, column), (end, _) in page.merged_cell_ranges or ():
        low, high = rows.searchsorted([start + 1, end + 2])
        if (
            found.last_row <= start
            and start + 1 in rows[low : low + 1]
            and 0 <= column - left < width
        ):
            grid[low:high, column - left] = grid[low, column - left]
    start = int(rows.searchsorted(found.last_row + 1))
    typed_in = (cell for cell in grid[start:size].flat if isinstance(cell, str))
    mark = decimal or cells.decimal_mark(typed_in) or "."
    columns = {left + j: _as_numbers(column) for j, column in enumerate(grid[start:].T)}
    return build_frame(columns, rows[start:], found, mark, source)


def _filled_rows(page: CalamineSheet) -> tuple[NDArray[Any], NDArray[Any]]:
    """Their numbers and their cells. Lists kept for every row would keep Python's collector busy."""
    numbers, values = [], list[Any]()
    for number, line in enumerate(page.iter_rows(empty_as_none=True), 1):
        if any(line) or 0 in line:
            numbers.append(number)
            values += line
    return np.array(numbers, int), np.fromiter(values, object, len(values)).reshape(-1, page.width)


def _as_numbers(column: NDArray[Any]) -> NDArray[Any]:
    column = np.ascontiguousarray(column)
    kinds = ("floating", "integer", "mixed-integer-float", "empty")
    return column.astype(float) if pd.api.types.infer_dtype(column) in kinds else column


def _holds_table(page: CalamineSheet) -> bool:
    """A page of notes has one cell to a row."""
    return sum(len(row) - row.count("") > 1 for row in islice(page.iter_rows(), HEAD_ROWS)) > 1
