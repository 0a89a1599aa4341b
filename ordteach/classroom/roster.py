"""A class list as teachers keep it, with titles, other columns and signatures round the students."""

import csv
import io
import os
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from python_calamine import CalamineSheet

from ordteach.analysis.opening import cells
from ordteach.analysis.opening.formats import SUFFIXES, format_of, load
from ordteach.analysis.opening.number_formats import formatted, number_formats
from ordteach.analysis.opening.source import Source
from ordteach.analysis.opening.text_files import decode, long_row_error, quote_error
from ordteach.analysis.opening.workbooks import open_sheet
from ordteach.classroom.headings import (
    HEAD_ROWS,
    Block,
    Rows,
    blocks_of,
    cell_text,
    find_header,
    heads_again,
)
from ordteach.errors import DataError
from ordteach.text import listed, say

MOST_STUDENTS = 5_000
_MOST_TEXT = 10 * 2**20  # bytes: 2 kB for each student
_MOST_ROWS = 2 * MOST_STUDENTS
_SUFFIXES = {suffix: kind for suffix, kind in SUFFIXES.items() if kind not in ("sav", "dta")}

_HAN = "[\u3400-\u9fff\U00020000-\U000323af]"
_LABEL = re.compile(
    r"([合总小共]计|总?人数|(应|实)[到考](人数)?|共\d+[人名].*|备?注|说明|.*(教师|老师|签[名字章]|日期|时间)"
    r"|(制表|审核|填表|负责)人?|[系班]主任|辅导员|平均分?|(grand)?total(students)?|count|average|notes?|date"
    r"|.*signature|signed|instructor|teacher|lecturer|pointspossible|\d+students)\W*(:.*|[\d(].*)?"
)
_PROSE = re.compile(
    r"[^(]*[:。].*|[^(]*[\u4e00-\u9fff]{10}.*|.*( [a-z]+,?){4}.*|\W*(以下空白)?\W*"  # sentences and rules
    r"|.*([\d一二三四五六七八九十)] ?班|名单|名册|[记绩勤到]表)|第.*页|(?i:page) \d.*"  # titles and pages
    r"|\W*\d*\W*年[\d ]*月.*|20\d\d[-/.]\d\d?[-/.]\d\d?|\d\d?[/.]\d\d?[/.]20\d\d"  # dates
)


class Student(NamedTuple):
    """A field is "" where the roster has none."""

    number: str
    name: str
    group: str


class _Entry(NamedTuple):
    row: int
    column: int  # of the number
    student: Student


class _List(NamedTuple):
    block: Block
    entries: list[_Entry]


def read_roster(
    path: str | os.PathLike[str], sheet: str | None = None, encoding: str | None = None
) -> list[Student]:
    """The students in order. Their numbers differ or, without numbers, their names and groups."""
    raw, source = load(path, None)
    if format_of(raw, source, _SUFFIXES) == "csv":
        rows = _text_rows(raw, encoding, source)
    else:
        page = open_sheet(raw, source, sheet, lambda page: bool(find_header(_sheet_rows(page))[1]))
        rows = _sheet_rows(page)
    entries = _entries(rows, source)
    numeric = [e for e in entries if e.column >= 0 and type(rows[e.row][e.column]) in (int, float)]
    if numeric:
        codes = number_formats(raw, source, max(entry.row for entry in numeric) - 1)
        shown = {e: _as_shown(e, codes.get((e.row - 1, e.column), ""), source) for e in numeric}
        entries = [shown.get(entry, entry) for entry in entries]
    _check_each(entries, source)
    _check_distinct(entries, source)
    return [entry.student for entry in entries]


def _numbered(lines: Iterator[list[Any]], most: int = _MOST_ROWS + 1) -> Rows:
    filled = ((n, line) for n, line in enumerate(lines, 1) if line.count("") < len(line))
    return dict(islice(filled, most))


def _sheet_rows(page: CalamineSheet) -> Rows:
    if page.start is None:
        return {}
    left = [""] * page.start[1]
    rows = _numbered(left + line for line in page.iter_rows())
    # A class merged down several rows belongs to each of them.
    groups = {block.get("group") for block in find_header(rows)[1]}
    for (top, column), (bottom, _) in page.merged_cell_ranges or ():
        if column in groups and top + 1 in rows:
            for n in rows.keys() & range(top + 2, bottom + 2):
                rows[n][column] = rows[top + 1][column]
    return rows


def _text_rows(raw: bytes, encoding: str | None, source: Source) -> Rows:
    if len(raw) > _MOST_TEXT:
        raise _too_many(source)
    text, stated = decode(raw, encoding, source)

    def lines(separator: str) -> Iterator[list[str]]:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            yield from reader
        except csv.Error as error:
            raise quote_error("?", source) from error

    def merit(separator: str) -> tuple[int, int]:
        head = _numbered(lines(separator), HEAD_ROWS)
        start, blocks = find_header(head)
        return sum(map(len, blocks)), len(head[start]) if blocks else max(
            map(len, head.values()), default=0
        )

    separator = stated or max("\t,;，|", key=merit)
    rows = _numbered(lines(separator))
    start, blocks = find_header(rows)
    width = len(rows.get(start, ()))
    for n, row in rows.items() if blocks else ():
        # A stray quote makes one cell of all the students up to the next.
        inner = [line for cell in row for line in cell.strip().split("\n")[1:]]
        if n > start and any(line.count(separator) >= min(width - 1, 2) for line in inner):
            raise quote_error(n, source)
        if n > start and (extra := "".join(row[width:]).strip()) and _student(row, blocks[0]):
            raise long_row_error(n, extra, source)
    return rows


def _entries(rows: Rows, source: Source) -> list[_Entry]:
    if len(rows) > _MOST_ROWS:
        raise _too_many(source)
    start, blocks = find_header(rows)
    if not blocks:
        n, row = max(islice(rows.items(), 10), key=lambda x: len({*x[1]}), default=(1, []))
        shown = listed(filter(None, map(cell_text, row)), 6)
        raise DataError(
            say(
                f"在“{source.name}”里找不到学号或姓名所在的列（第 {n} 行是：{shown}）。请在名单上方加一行列名，写上“学号”“姓名”，至少写一个。",
                f"“{source.name}” has no column of student numbers or names (row {n} holds: {shown}). Put a row of headings above the list, with “Student ID”, “Name” or both.",
            )
        )
    lists = current = [_List(block, []) for block in blocks]
    for n, row in rows.items():
        if n <= start:
            continue
        # Another page or another class may start with headings of its own.
        again = heads_again(row, blocks[0], rows[start])
        new = [_List(block, []) for block in blocks_of(row)] if again else []
        taken = {j for each in new for j in each.block.values()}
        current = [each for each in current if taken.isdisjoint(each.block.values())]
        for block, entries in current:
            if student := _student(row, block):
                entries.append(_Entry(n, block.get("number", -1), student))
        lists, current = lists + new, current + new
    if not (found := [entry for _, entries in lists for entry in entries]):
        raise DataError(
            say(
                f"“{source.name}”第 {start} 行的列名下面没有学生。请每行写一名学生。",
                f"“{source.name}” has no students below its headings in row {start}. Put one student in each row.",
            )
        )
    if len(found) > MOST_STUDENTS:
        raise _too_many(source)
    return found


def _student(row: list[Any], block: Block) -> Student | None:
    """None for a gap, a total, a note or a signature."""
    own = {kind: cell_text(row[j]) for kind, j in block.items() if j < len(row)}
    group = own.pop("group", "")
    if not any(own.values()):
        return None
    first = min(block[kind] for kind in own if own[kind])
    number = re.sub(r"""^=?["'](.*?)"?$""", r"\1", own.get("number", ""))  # guards against Excel
    number, name = re.sub(r"^(\d+)\.0$", r"\1", number).strip(), _name(own)
    before = [cell_text(cell) for cell in row[max(0, first - 2) : first]]
    opening = number if first == block.get("number") else name
    if any(map(_is_label, [*before, opening])):
        # A remark may stand before a student, too.
        is_student = re.fullmatch(r"[A-Za-z]*\d{4,}\w*", number) and name and not _is_label(name)
    else:
        counted = any(cell.isdigit() for cell in before)  # 序号
        is_student = counted or not all(map(_PROSE.fullmatch, filter(None, [number, name])))
    return Student(number, name, group) if is_student else None


def _is_label(text: str) -> bool:
    return text.endswith(":") or bool(_LABEL.fullmatch(text.lower().replace(" ", "")))


def _name(own: dict[str, str]) -> str:
    name, first, last = (own.get(kind, "") for kind in ("name", "first", "last"))
    if not name or (last and not first and last not in name):
        given = first or name
        name = f"{last}{given}" if re.match(_HAN, last) else f"{given} {last}".strip()
    return re.sub(f"(?<={_HAN}) (?={_HAN})", "", name)  # 王　芳 is padded to three characters


def _as_shown(entry: _Entry, code: str, source: Source) -> _Entry:
    number = entry.student.number
    if not number.isdigit() or len(number) > 15:  # Excel keeps 15 digits
        raise _spoilt(entry, source)
    return entry._replace(student=entry.student._replace(number=formatted(number, code)))


def _check_each(entries: list[_Entry], source: Source) -> None:
    numbered = any(entry.student.number for entry in entries)
    lengths = {len(entry.student.number) for entry in entries if entry.student.name}
    for entry in entries:
        row, (number, name, _) = entry.row, entry.student
        if re.fullmatch(r"\d[.,]\d+E\+?\d+|\dE\+\d+|\d+(,\d{3})+|###+", number, re.IGNORECASE):
            raise _spoilt(entry, source)
        if numbered and (cells.NO_NUMBER.fullmatch(number) or not re.search("[0-9A-Za-z]", number)):
            raise DataError(
                say(
                    f"“{source.name}”第 {row} 行的“{name or number}”没有学号。请补上学号（旁听生可以自编一个）；若这一行不是学生，请删去。",
                    f"“{name or number}” in row {row} of “{source.name}” has no student number. Add one (make one up for a guest) or, if this is no student, delete the row.",
                )
            )
        if lengths and not name and len(number) not in lengths:
            raise DataError(
                say(
                    f"“{source.name}”第 {row} 行只有“{number}”，没有姓名。请补上姓名；若这一行不是学生，请删去。",
                    f"Row {row} of “{source.name}” has “{number}” but no name. Add the name or, if this is no student, delete the row.",
                )
            )


def _check_distinct(entries: list[_Entry], source: Source) -> None:
    seen: dict[object, _Entry] = {}
    for entry in entries:
        number, name, group = entry.student
        other = seen.setdefault(number.casefold() or (name.casefold(), group.casefold()), entry)
        if other is entry:
            continue
        a, b = other.row, entry.row
        raise DataError(
            say(
                f"“{source.name}”第 {a} 行和第 {b} 行的学号都是 {number}。请改正学号，或删去重复的一行。",
                f"Rows {a} and {b} of “{source.name}” both have the student number {number}. Correct one, or delete the repeated row.",
            )
            if number
            else say(
                f"“{source.name}”第 {a} 行和第 {b} 行的学生都叫“{name}”，无法区分。请加一列“学号”，或在姓名后加上记号，如“{name}（2）”。",
                f"The students in rows {a} and {b} of “{source.name}” are both called “{name}” and cannot be told apart. Add a “Student ID” column, or mark one name, as in “{name} (2)”.",
            )
        )


def _spoilt(entry: _Entry, source: Source) -> DataError:
    row, number = entry.row, entry.student.number
    return DataError(
        say(
            f"“{source.name}”第 {row} 行的学号成了“{number}”：Excel 把它当作了数值，原来的数字可能已经丢失。请改用原始的名单，或把这一列设为“文本”格式后重新粘贴学号。",
            f"The student number in row {row} of “{source.name}” has become “{number}”: Excel took it for an amount, and digits may be lost. Use the original roster, or format the column as Text and paste the numbers again.",
        )
    )


def _too_many(source: Source) -> DataError:
    return DataError(
        say(
            f"“{source.name}”太大：一份名单最多 {MOST_STUDENTS:,} 名学生。请按班级分成几份。",
            f"“{source.name}” is too large: a roster may hold {MOST_STUDENTS:,} students. Split it by class.",
        )
    )
