"""From a path or an upload to its bytes and their format."""

import os
import re
from pathlib import Path

from ordteach.analysis.opening.source import (
    Source,
    check_size,
    damaged_error,
    empty_error,
    password_error,
)
from ordteach.errors import DataError
from ordteach.text import listed, say

SUFFIXES = {
    ".csv": "csv",
    ".tsv": "csv",
    ".txt": "csv",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
    ".xls": "xls",
    ".sav": "sav",
    ".zsav": "sav",
    ".dta": "dta",
}
_SIGNATURES = {
    "xlsx": rb"PK\x03\x04",
    "xls": rb"\xd0\xcf\x11\xe0",
    "sav": rb"\$FL[23]",
    "dta": rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01",
    "html": rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|table|meta|\?xml)",
    "pdf": rb"%PDF",
}


def load(source: object, name: str | None) -> tuple[bytes, Source]:
    if isinstance(source, bytes | bytearray | memoryview) and name:
        check_size(len(source), Source(name))
        return bytes(source), Source(name)
    if not isinstance(source, str | os.PathLike):
        raise DataError(
            say(
                '请给出文件的路径；或给出文件的字节和文件名，如 read_table(content, name="问卷.csv")。',
                'Give the path of a file, or its bytes and its name: read_table(content, name="survey.csv").',
            )
        )
    path = Path(source)
    record = Source(name or path.name)
    try:
        path = path.expanduser()
        check_size(path.stat().st_size, record)
        return path.read_bytes(), record
    except (FileNotFoundError, RuntimeError) as error:  # RuntimeError: ~ names no user
        raise DataError(
            say(
                f"找不到文件“{path}”（当前文件夹是 {Path.cwd()}）。请检查文件名，或写出完整路径。",
                f"There is no file “{path}” (the current folder is {Path.cwd()}). Check the name, or give the full path.",
            )
        ) from error
    except OSError as error:
        raise DataError(
            say(
                f"打不开“{path}”。请确认它是文件而不是文件夹，你有权读取，且没有被别的程序占用。",
                f"“{path}” cannot be opened. Check that it is a file and not a folder, that you may read it, and that no other program holds it.",
            )
        ) from error


def format_of(raw: bytes, source: Source, suffixes: dict[str, str] = SUFFIXES) -> str:
    """The format that the name and the content agree on."""
    named = suffixes.get(Path(source.name).suffix.lower())
    if named is None:
        raise DataError(
            say(
                f"不支持“{source.name}”这种文件。请另存为以下格式之一：{listed(suffixes)}。",
                f"“{source.name}” is not a kind of file that can be read. Save it as one of: {listed(suffixes)}.",
            )
        )
    if not raw:
        raise empty_error(source)
    found = next((kind for kind, start in _SIGNATURES.items() if re.match(start, raw[:999])), "csv")
    locked = found == "xls" and "EncryptedPackage".encode("utf-16-le") in raw
    if locked or raw[8:17] == b"ENCRYPTED":
        raise password_error(source)
    if found == named or {found, named} == {"xls", "xlsx"}:
        return found
    if found in ("html", "pdf"):
        raise DataError(
            say(
                f"“{source.name}”其实是网页或文档（{found.upper()}），不是数据表。请重新下载；若 Excel 能打开它，请另存为 .xlsx。",
                f"“{source.name}” is really a web page or a document ({found.upper()}), not a table. Download it again or, if Excel opens it, save it as .xlsx.",
            )
        )
    if found == "csv" and b"\0" in raw[:999] and not raw.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise damaged_error(source)
    raise DataError(
        say(
            f"“{source.name}”的内容像是 .{found} 文件，与扩展名不符。请把扩展名改成 .{found}。",
            f"The content of “{source.name}” is like a .{found} file, not what its name says. Rename it to end in .{found}.",
        )
    )
