"""Writing a report to disk without ever losing what is there."""

import os
from collections.abc import Callable
from pathlib import Path

from ordteach.errors import DataError
from ordteach.files import numbered, write_whole
from ordteach.text import say

_KINDS = {".docx": "docx", ".html": "html", ".htm": "html"}


def kind_of(name: str | os.PathLike[str]) -> str:
    suffix = Path(name).suffix.lower()
    if suffix not in _KINDS:
        raise DataError(
            say(
                f"报告只能存为 .docx 或 .html 文件，不能存为“{name}”。需要 PDF 时，请用 Word 另存。",
                f"A report is saved as a .docx or .html file, not as “{name}”. For a PDF, export it from Word.",
            )
        )
    return _KINDS[suffix]


def save(content: bytes, wanted: Path, is_untouched: Callable[[bytes], bool]) -> Path:
    """Replace only a report that is still as it was written; else take a numbered name."""
    try:
        path = next(p for p in numbered(wanted) if not p.exists() or is_untouched(p.read_bytes()))
        write_whole(path, content)
    except OSError as error:
        raise DataError(
            say(
                f"无法写入“{wanted}”（{error.strerror}）。请确认文件夹存在且可以写入；如果文件正在 Word 里打开，请先关闭。",
                f"Cannot write “{wanted}” ({error.strerror}). Check that the folder exists and can be written to; if the file is open in Word, close it.",
            )
        ) from error
    return path


def kept_message(wanted: Path, saved: Path) -> str:
    return say(
        f"“{wanted.name}”已被修改过，或不是 ordteach 写的，因此保持原样；新报告另存为“{saved.name}”。",
        f"“{wanted.name}” has been edited, or was not written by ordteach, so it was left as it is; the new report is “{saved.name}”.",
    )
