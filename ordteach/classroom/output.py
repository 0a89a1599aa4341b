"""The folders, workbooks and pages that a teacher gets."""

import io
import os
import re
import shutil
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from html import escape
from math import ceil
from pathlib import Path
from typing import NamedTuple

from ordteach.errors import DataError
from ordteach.tables import width
from ordteach.text import get_language, say

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CSS = """
body { font: 16px/1.6 system-ui, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif;
  max-width: 50em; margin: 2em auto; padding: 0 1em; color: #1a1a1a; overflow-wrap: anywhere; }
h1 { font-size: 1.5em; } h2 { font-size: 1.15em; margin: 1.8em 0 0.3em; border-top: 1px solid #ccc; padding-top: 0.8em; }
h2 span { float: right; font-weight: normal; } summary { cursor: pointer; color: #1f65a0; margin-top: 0.5em; }
code, pre { background: #f0f0f0; border-radius: 3px; padding: 0.1em 0.3em; white-space: pre-wrap; }
table { border-collapse: collapse; } th, td { padding: 0.15em 0.8em; border-bottom: 1px solid #ddd; text-align: right; }
"""


class Sheet(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    frozen_columns: int = 0


def workbook(sheets: Mapping[str, Sheet]) -> bytes:
    """Text stays text, even when it begins with = or has leading zeros."""
    import xlsxwriter

    file = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(file, options) as book:
        look = {"align": "left", "valign": "top", "text_wrap": True}
        heading = book.add_format(look | {"bold": True, "bottom": 1})
        text, figure = book.add_format(look | {"num_format": "@"}), book.add_format(look)
        for name, (header, rows, frozen_columns) in sheets.items():
            page = book.add_worksheet(name)
            rooms = [_room(column) for column in zip(header, *rows[:400], strict=True)]
            for j, room in enumerate(rooms):
                page.set_column(j, j, room)
            for i, row in enumerate([header, *rows]):
                # Not every spreadsheet program fits a row to its text by itself.
                page.set_row(i, 15 * min(max(map(_lines, row, rooms)), 12))
                for j, value in enumerate(row):
                    if isinstance(value, int | float):
                        page.write_number(i, j, value, figure)
                    elif value:
                        shown = _NOT_IN_XML.sub("\ufffd", str(value))
                        page.write_string(i, j, shown, text if i else heading)
            page.freeze_panes(1, frozen_columns)
            page.set_landscape()
            page.set_paper(9)  # A4
            page.repeat_rows(0)
            page.fit_to_pages(1 + len(header) // 25, 0)
            if frozen_columns:
                page.repeat_columns(0, frozen_columns - 1)
    return file.getvalue()


@lru_cache(maxsize=4096)
def _widths(value: object) -> list[int]:
    return [width(line) for line in str(value or "")[:1000].split("\n")]


def _room(column: Sequence[object]) -> int:
    """A column's width in letters. Its heading may take several lines."""
    title, *cells = (max(_widths(value)) for value in column)
    return min(max([min(title, 12), *cells]) + 3, 60)


def _lines(value: object, room: int) -> int:
    return sum(1 if w < room else ceil(1.2 * w / room) for w in _widths(value))


def web_page(title: str, body: str) -> bytes:
    return (
        f'<!doctype html><html lang="{get_language()}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{_CSS}</style><h1>{escape(title)}</h1>{body}</html>"
    ).encode("utf-8", "replace")


def refuse_if_taken(folder: Path) -> None:
    if os.path.lexists(folder) and not (folder.is_dir() and not any(folder.iterdir())):
        raise DataError(
            say(
                f"“{folder}”已经存在，里面的内容保持原样。请用 --out 另起一个文件夹名。",
                f"“{folder}” exists already, and is left as it is. Name a new folder with --out.",
            )
        )


def write_folder(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """A new folder that appears whole or not at all."""
    refuse_if_taken(folder)
    draft = folder.resolve().with_name(f".{os.urandom(8).hex()}.part")
    try:
        for name, content in files:
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(content)
        folder.mkdir(exist_ok=True)
        for part in draft.iterdir():
            part.rename(folder / part.name)
    except OSError as error:
        raise DataError(
            say(
                f"无法写入“{folder}”（{error.strerror}）。请用 --out 换一个文件夹。",
                f"Cannot write to “{folder}” ({error.strerror}). Choose another folder with --out.",
            )
        ) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
