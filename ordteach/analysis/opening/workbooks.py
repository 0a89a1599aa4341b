"""Opening an Excel workbook at the right sheet."""

import io
import re
import zlib
from collections.abc import Callable, Sequence
from math import prod
from zipfile import BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ordteach.analysis.opening.cells import column_letter
from ordteach.analysis.opening.source import (
    MOST_CELLS,
    Source,
    check_size,
    damaged_error,
    empty_error,
    password_error,
)
from ordteach.errors import DataError
from ordteach.text import listed, say

Suits = Callable[[CalamineSheet], bool]

_STATED_CORNER = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb' r="([A-Z]+)(\d+)"[^<>/]*>\s*<(?:\w+:)?[vif]')


class SheetError(DataError):
    """A sheet must be chosen from `sheets`."""

    def __init__(self, message: str, sheets: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.sheets = sheets


def open_sheet(raw: bytes, source: Source, wanted: str | None, suits: Suits) -> CalamineSheet:
    """The sheet with the wanted name, or else the only visible one that suits."""
    try:
        if raw.startswith(b"PK"):
            _check_before_loading(raw, source)
        page = _choose(CalamineWorkbook.from_filelike(io.BytesIO(raw)), wanted, suits, source)
    except PasswordError as error:
        raise password_error(source) from error
    except (CalamineError, BadZipFile, zlib.error, EOFError, OSError) as error:
        raise damaged_error(source) from error
    source.sheet = page.name
    return page


def _choose(
    book: CalamineWorkbook, wanted: str | None, suits: Suits, source: Source
) -> CalamineSheet:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    source.sheets = names = [sheet.name for sheet in sheets]

    def load(name: str) -> CalamineSheet:
        return book.get_sheet_by_name(name, load_merged_cells=True)

    if wanted is not None:
        for name in names:
            if name.strip().casefold() == str(wanted).strip().casefold():
                return load(name)
        raise SheetError(
            say(
                f"“{source.name}”里没有叫“{wanted}”的工作表。请用 sheet= 写出其中一个名字：{listed(names)}。",
                f"“{source.name}” has no sheet called “{wanted}”. Give sheet= one of these names: {listed(names)}.",
            ),
            names,
        )
    pages = [load(sheet.name) for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    pages = [page for page in pages if page.height > 1]
    tables = [page for page in pages if suits(page)] or pages
    if not tables:
        raise empty_error(source)
    if len(tables) > 1:
        names = [page.name for page in tables]
        raise SheetError(
            say(
                f"“{source.name}”里有几张工作表都有数据：{listed(names)}。请选一张，例如 sheet={names[0]!r}。",
                f"Several sheets of “{source.name}” hold data: {listed(names)}. Choose one, such as sheet={names[0]!r}.",
            ),
            names,
        )
    return tables[0]


def _check_before_loading(raw: bytes, source: Source) -> None:
    """calamine sets aside memory for the whole rectangle round a sheet's cells, empty or not."""
    with ZipFile(io.BytesIO(raw)) as archive:
        check_size(sum(part.file_size for part in archive.infolist()), source)
        for name in archive.namelist():
            if not re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                continue
            with archive.open(name) as part:
                stated = _STATED_CORNER.findall(part.read(4096))
            if stated and prod(_corner(stated)) <= MOST_CELLS:
                continue
            # The stated size also counts cells that are only formatted.
            column, row = _corner(_FILLED_CELL.findall(archive.read(name)))
            if column * row > MOST_CELLS:
                letter = column_letter(column - 1)
                raise DataError(
                    say(
                        f"“{source.name}”有一张工作表的内容远至 {letter} 列、第 {row} 行，超过了 {MOST_CELLS:,} 个单元格的上限。请按 Ctrl+End 找到远处多余的内容并删去，或把表格复制到新的工作簿。",
                        f"A sheet of “{source.name}” reaches column {letter} and row {row}, past the limit of {MOST_CELLS:,} cells. Press Ctrl+End to find the stray cell and delete it, or copy the table to a new workbook.",
                    )
                )


def _corner(places: list[tuple[bytes, bytes]]) -> tuple[int, int]:
    """The last column and the last row, from cell names in the order of the file."""
    letters = max({letters for letters, _ in places}, key=lambda x: (len(x), x), default=b"")
    column = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
    return column, int(places[-1][1]) if places else 0
