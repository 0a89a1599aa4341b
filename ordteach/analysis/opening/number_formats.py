"""Whole numbers as a cell's format shows them: 1234 under 00000000 is 00001234."""

import io
import re
import warnings

from ordteach.analysis.opening.source import Source, damaged_error

_PIECE = re.compile(r'"[^"]*"|\[[^]]*]|[\\_*].|.')


def number_formats(raw: bytes, source: Source, last_row: int) -> dict[tuple[int, int], str]:
    """By row and column, from 0. calamine, which reads the values, does not give formats."""
    try:
        return (_of_xlsx if raw.startswith(b"PK") else _of_xls)(raw, source.sheet, last_row)
    except Exception as error:  # neither library has an error class for all that it cannot read
        raise damaged_error(source) from error


def _of_xlsx(raw: bytes, sheet: str | None, last_row: int) -> dict[tuple[int, int], str]:
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):  # about styles, which nobody can act on
        page = load_workbook(io.BytesIO(raw), read_only=True, data_only=True)[sheet]
        page.reset_dimensions()
        return {
            (cell.row - 1, cell.column - 1): cell.number_format
            for row in page.iter_rows(max_row=last_row + 1)
            for cell in row
            if isinstance(cell.value, int | float)
        }


def _of_xls(raw: bytes, sheet: str | None, last_row: int) -> dict[tuple[int, int], str]:
    from xlrd import open_workbook

    book = open_workbook(file_contents=raw, formatting_info=True, logfile=io.StringIO())
    return {
        (i, j): book.format_map[book.xf_list[cell.xf_index].format_key].format_str or ""
        for i, row in zip(range(last_row + 1), book.sheet_by_name(sheet), strict=False)
        for j, cell in enumerate(row)
    }


def formatted(digits: str, code: str) -> str:
    """Formats for amounts, with decimals, thousands or exponents, leave the digits as they are."""
    pieces = _PIECE.findall(code.split(";")[0])
    places = [i for i, piece in enumerate(pieces) if piece in ("0", "#")]
    if not places or {".", ",", "%", "E"} & {*pieces}:
        return digits
    shown = ["" if piece[0] in "[_*" else piece.strip('"').removeprefix("\\") for piece in pieces]
    for i in reversed(places):
        # The first place takes all the digits that are left.
        digits, own = ("", digits) if i == places[0] else (digits[:-1], digits[-1:])
        shown[i] = own or pieces[i].strip("#")
    return "".join(shown).strip()
