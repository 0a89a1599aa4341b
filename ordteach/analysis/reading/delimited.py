"""CSV, TSV and plain text."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import islice, zip_longest

import numpy as np
import pandas as pd

from ordteach.analysis.opening import cells
from ordteach.analysis.opening.source import Source, empty_error
from ordteach.analysis.opening.text_files import decode, long_row_error, quote_error
from ordteach.analysis.reading.columns import as_cells, filled
from ordteach.analysis.reading.header import find_header, head_size
from ordteach.analysis.reading.records import build_frame
from ordteach.errors import DataError
from ordteach.text import say

_SEPARATORS = "\t;,"


def read_delimited(
    raw: bytes, source: Source, header: int | None, decimal: str | None, encoding: str | None
) -> pd.DataFrame:
    text, separator = decode(raw, encoding, source)
    top = text[:4_000_000]
    separator = separator or max(_SEPARATORS, key=lambda s: _evenness(top, s))
    widest = max(map(len, _records(top, separator, 20)), default=0)
    records = _records(top, separator, head_size(widest, header))
    trimmed = {n: [cells.trim(cell) for cell in row] for n, row in enumerate(records, 1)}
    head = {n: row for n, row in trimmed.items() if any(row)}
    _refuse_other_separators(list(head.values()), source)
    found = find_header(head, header, source)
    below = [row for n, row in head.items() if n > found.last_row]
    if not below:
        raise empty_error(source)
    mark = decimal or cells.decimal_mark((cell for row in below for cell in row), separator)
    samples = {str(j): {*column} for j, column in enumerate(zip_longest(*below, fillvalue=""))}
    # Left as text, one NA would keep a whole column of numbers off the parser's fast path.
    gaps = {j: _gaps(sample) for j, sample in samples.items()}
    texts = {j: object for j, sample in samples.items() if _is_text(sample - {*gaps[j]})}

    def parse(width: int) -> pd.DataFrame:
        # The first line gives the parser its width, and `skiprows` counts the records after it.
        return pd.read_csv(
            io.BytesIO((separator.join(map(str, range(width))) + "\n" + text).encode("utf-8")),
            sep=separator,
            skiprows=range(1, found.last_row + 1),
            dtype=texts if mark else object,
            decimal=mark or ".",
            keep_default_na=False,
            na_values=gaps,
            skipinitialspace=True,
            skip_blank_lines=False,
            low_memory=False,
        )

    try:
        table = parse(max(map(len, records)) + 1)
    except pd.errors.ParserError as error:
        # pandas counts from the line that was put in front.
        if line := re.search(r"fields in line (\d+)", str(error)):
            raise long_row_error(int(line[1]) - 1, "", source) from error
        line = re.search(r"starting at row (\d+)", str(error))
        raise quote_error(line[1] if line else "?", source) from error
    rows = np.arange(len(table)) + found.last_row + 1
    columns = {j: column.to_numpy() for j, (_, column) in enumerate(table.items())}
    for j in range(len(records[found.row - 1]) if found.row else len(columns), len(columns)):
        extra = as_cells(columns.pop(j), mark)
        for i in np.flatnonzero(filled(extra))[:1]:
            raise long_row_error(rows[i], cells.as_text(extra[i]), source)
    if text.count("\n") > len(table) + found.last_row:
        _refuse_swallowed_rows(table, found.last_row + 1, separator, len(columns), source)
    return build_frame(columns, rows, found, mark, source)


def _records(text: str, separator: str, count: int) -> list[list[str]]:
    records: list[list[str]] = []
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    # An unclosed quote makes an endless cell. The full parse says where.
    with suppress(csv.Error):
        records.extend(islice(reader, count))
    return records


def _evenness(text: str, separator: str) -> tuple[int, int]:
    """How many rows this separator cuts into the same number of cells, then which to prefer."""
    widths = Counter(len(row) for row in _records(text[:200_000], separator, 50) if len(row) > 1)
    count = max(widths.values(), default=0)
    # A file with one column has no separator, whatever a few of its cells hold.
    return (count, separator != ",") if count > 1 else (0, separator == ",")


def _is_text(sample: set[str]) -> bool:
    return any(cells.LONG_ID.fullmatch(cell) or not cell.isascii() for cell in sample)


def _gaps(column: set[str]) -> list[str]:
    """What stands for a missing value in a column that starts with these cells."""
    markers = {c for c in column if cells.NO_NUMBER.fullmatch(c) or cells.NO_ANSWER.fullmatch(c)}
    rest = column - markers - {""}
    return ["", "NA", *markers] if len(rest) > 10 and all(map(cells.is_numeric, rest)) else [""]


def _refuse_other_separators(rows: list[list[str]], source: Source) -> None:
    for sign in " |，；":
        widths = {len([*filter(None, sign.join(row).split(sign))]) for row in rows}
        if len(rows) > 3 and max(map(len, rows)) == 1 and len(widths) == 1 and widths != {1}:
            raise DataError(
                say(
                    f"“{source.name}”像是用“{sign}”分列的。请改用英文逗号、分号或制表符，例如在 Excel 里“分列”后另存为 CSV。",
                    f"“{source.name}” seems to part its columns with “{sign}”. Use commas, semicolons or tabs: in Excel, choose Text to Columns and save as CSV.",
                )
            )


def _refuse_swallowed_rows(
    table: pd.DataFrame, first_row: int, separator: str, width: int, source: Source
) -> None:
    """Two stray quotes turn all the records between them into one cell."""
    for name in table.select_dtypes(exclude="number"):
        for cell in table[name].unique():
            if isinstance(cell, str) and "\n" in cell and width > 2:
                lines = cell.split("\n")[1:-1]
                if lines and all(line.count(separator) == width - 1 for line in lines):
                    raise quote_error(first_row + (table[name] == cell).argmax(), source)
