"""Which of a sheet's first rows names the columns, and where the records start."""

import re
from collections import Counter
from dataclasses import dataclass

from ordteach.analysis.opening import cells
from ordteach.analysis.opening.source import Source, empty_error
from ordteach.errors import DataError
from ordteach.fitting.notes import Note
from ordteach.text import listed, say

HEAD_ROWS = 300
Rows = dict[int, list[str]]  # by row number; trimmed, and without the empty rows


@dataclass(frozen=True)
class Header:
    row: int  # 0 if there is none
    names: list[str]
    last_row: int  # the records start below this one


class _Head:
    """What the first rows show about each column."""

    def __init__(self, rows: Rows) -> None:
        self.rows = {n: {j: c for j, c in enumerate(row) if c} for n, row in rows.items()}
        later = list(self.rows.values())[len(rows) // 2 :][:40]
        use = Counter(j for row in later for j in row)
        self.width = sum(count > len(later) / 2 for count in use.values())
        numeric = Counter(j for row in later for j, c in row.items() if cells.is_numeric(c))
        self.numeric = {j for j in use if numeric[j] > use[j] / 2}
        kinds = Counter(j for j, _ in {cell for row in later for cell in row.items()})
        self.repeating = {j for j in use if kinds[j] <= use[j] / 2}
        # A header may be printed again further down, so equal rows count once.
        distinct = {tuple(row.items()) for row in self.rows.values()}
        self.seen = Counter(cell for row in distinct for cell in row)
        self.copies = Counter(tuple(row.items()) for row in self.rows.values())

    def is_wide(self, n: int) -> bool:
        return len(self.rows[n]) > self.width / 2

    def data_cells(self, n: int) -> list[bool]:
        return [
            self.seen[j, cell] > 1
            or cells.is_numeric(cell)
            or bool(cells.NO_ANSWER.fullmatch(cell))
            for j, cell in self.rows[n].items()
        ]

    def is_wording(self, n: int) -> bool:
        return not any(self.data_cells(n))

    def names(self, n: int) -> dict[int, str]:
        """Under a heading that spans two rows, a column may be named in either."""
        above = self.rows.get(n - 1, {})
        return (above if len(above) > 1 and self.is_wording(n - 1) else {}) | self.rows[n]

    def merit(self, n: int) -> tuple[int, bool, int]:
        """Names of groups are few, and details of the export stand apart from the table."""
        return len({*self.names(n).values()}), n > 1 and n - 1 not in self.rows, -n

    def is_subheading(self, n: int) -> bool:
        """Units, or the questions in full, under the names."""
        row = {j: c for j, c in self.rows[n].items() if not cells.NO_NUMBER.fullmatch(c)}
        new = all(self.seen[j, c] == 1 and not cells.is_numeric(c) for j, c in row.items())
        if not row:
            return not any(cell.strip("-–—/") for cell in self.rows[n].values())
        if not new or self.copies[tuple(self.rows[n].items())] > 1:
            return False
        if all(re.fullmatch(r"[(（\[].*[)）\]]", c) for c in row.values()):
            return not any(map(cells.NO_ANSWER.fullmatch, row.values()))
        regular = row.keys() & (self.numeric | self.repeating)
        return len(regular) >= 3 or row.keys() <= self.numeric


def head_size(width: int, header: int | None) -> int:
    """How many rows are looked at cell by cell. A wide table shows as much in fewer."""
    return min(max(60, 12_000 // max(width, 1)), HEAD_ROWS) + (header if type(header) is int else 0)


def find_header(rows: Rows, chosen: int | None, source: Source) -> Header:
    if not rows:
        raise empty_error(source)
    if chosen == 0:
        return Header(0, [], 0)
    if chosen is not None and chosen not in rows:
        raise DataError(
            say(
                f"header={chosen!r} 不对：请给出列名所在的行号（从 1 数起）；没有列名则写 header=0。",
                f"header={chosen!r} is not a row with names. Give its number, counting from 1, or header=0 if there is none.",
            )
        )
    head = _Head(rows)
    row = last = chosen or _likeliest(head, source)
    while last < row + 2 and last + 1 in rows and last + 2 in rows and head.is_subheading(last + 1):
        last += 1
    names = head.names(row)
    for n in range(row + 1, last + 1):
        names = head.rows[n] | names
    for n in rows:
        if n <= last and n != row:
            note_skipped(n, rows[n], source)
    return Header(row, [names.get(j, "") for j in range(max(names) + 1)], last)


def _likeliest(head: _Head, source: Source) -> int:
    wide = [n for n in head.rows if head.is_wide(n)][:40]
    wording = [head.is_wording(n) for n in wide]
    # The records start where three rows running look like data.
    end = next((i for i in range(len(wide)) if not any(wording[i : i + 3])), len(wide))
    candidates = [n for n, is_wording in zip(wide[:end], wording, strict=False) if is_wording]
    if candidates and head.numeric | head.repeating:
        return max(candidates, key=head.merit)
    first = (candidates or wide)[0]
    if all(head.data_cells(first)):
        shown = listed(head.rows[first].values(), 4)
        raise DataError(
            say(
                f"“{source.name}”的第 {first} 行（{shown}）像是数据，不是列名。请加一行列名；或用 header=0 表示没有列名，用 header={first} 表示这一行就是列名。",
                f"Row {first} of “{source.name}” ({shown}) looks like data, not column names. Add a row of names, or pass header=0 if there is none, or header={first} if these are the names.",
            )
        )
    return first


def note_skipped(number: int, row: list[str], source: Source) -> None:
    text = " | ".join(filter(None, row))
    text = text if len(text) <= 60 else text[:59] + "…"
    zh = f"第 {number} 行不是记录，已跳过：{text}"
    en = f"Row {number} is not a record and was skipped: {text}"
    source.notes.append(Note(zh, en, "skipped", value=number))


def unique_names(names: dict[int, str], source: Source) -> dict[int, str]:
    """An empty name becomes the column's letter; a shared one gains it, so none is picked blindly."""
    names = {j: re.sub(r"\s*[\r\n]\s*", " ", name) for j, name in names.items()}
    counts = Counter(names.values())
    for j, name in names.items():
        if not name or counts[name] > 1:
            letter = cells.column_letter(j)
            new = f"{name}_{letter}" if name else letter
            while new in counts:
                new += "_"
            names[j] = new
            zh = f"{letter} 列没有列名或与别的列重名，现名为“{new}”。"
            en = f"Column {letter} has no name of its own, and is now called “{new}”."
            source.notes.append(Note(zh, en, "renamed", new))
    return names
