"""The text of a CSV file, and what can be wrong with its rows."""

import re

from charset_normalizer import from_bytes

from ordteach.analysis.opening.source import Source
from ordteach.errors import DataError
from ordteach.text import say

_ENCODINGS = ["utf_8", "gb18030", "utf_16", "cp1252"]


def decode(raw: bytes, encoding: str | None, source: Source) -> tuple[str, str]:
    """The text, and the separator if a first line such as sep=; names one."""
    match = from_bytes(raw, cp_isolation=[encoding] if encoding else _ENCODINGS).best()
    if match is None or "\n\0" in str(match):
        raise DataError(
            say(
                f"无法把“{source.name}”读成文字：它已损坏，或用了别的编码。请在 Excel 里另存为“CSV UTF-8”，或用 encoding= 指明编码。",
                f"“{source.name}” cannot be read as text: it is damaged, or in another encoding. Save it from Excel as “CSV UTF-8”, or name the encoding with encoding=.",
            )
        )
    text = str(match).removeprefix("\ufeff").replace("\0", "")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    hint = re.match(r'"?sep=(.)"?.*', text, re.IGNORECASE)
    return (text[hint.end() :], hint[1]) if hint else (text, "")


def quote_error(row: object, source: Source) -> DataError:
    return DataError(
        say(
            f'“{source.name}”第 {row} 行的引号（"）没有闭合。请删去它，或补上另一半。',
            f'A quote (") in row {row} of “{source.name}” is not closed. Delete it, or add the other one.',
        )
    )


def long_row_error(row: int, value: str, source: Source) -> DataError:
    zh, en = (f"（多出“{value}”）", f" (“{value}” is left over)") if value else ("", "")
    return DataError(
        say(
            f"“{source.name}”第 {row} 行的值比列名多{zh}。若某个值里含有分隔符，请给它加上双引号；否则请补上缺少的列名。",
            f"Row {row} of “{source.name}” has more values than there are column names{en}. If a value holds the separator, put it in double quotes; otherwise add the missing name.",
        )
    )
