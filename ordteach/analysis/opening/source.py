"""What is known about the file behind a frame, and the limits on that file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from numbers import Integral
from typing import TYPE_CHECKING, Any

from ordteach.errors import DataError
from ordteach.text import Text, say

if TYPE_CHECKING:
    import pandas as pd

    from ordteach.fitting.notes import Note

MOST_BYTES = 200 * 2**20
MOST_CELLS = MOST_BYTES // 8


@dataclass(eq=False)
class Source:
    """Kept in `frame.attrs["source"]`. Filled while the file is read, and not changed after."""

    name: str = ""
    sheet: str | None = None
    sheets: Sequence[str] = ()
    rows: Any = field(default=(), repr=False)  # the file's row number for each index value
    labels: dict[str, str] = field(default_factory=dict)  # column -> variable label
    codes: dict[str, dict[str, Any]] = field(default_factory=dict)  # column -> label -> code
    mixed: set[str] = field(default_factory=set)  # columns of numbers with stray words
    notes: list["Note"] = field(default_factory=list)  # what was skipped, renamed or merged
    doubts: dict[str, Text] = field(default_factory=dict)  # column -> what to check before use

    def __deepcopy__(self, memo: object) -> "Source":
        # pandas deep-copies attrs in nearly every operation.
        return self

    def row(self, index: Any) -> Any:
        """The number that a spreadsheet, SPSS or Stata shows beside the row with this index."""
        known = isinstance(index, Integral) and 0 <= int(index) < len(self.rows)
        return int(self.rows[index]) if known else index


def source_of(frame: "pd.DataFrame") -> Source:
    """The frame's record; an empty one if it did not come from `read_table`."""
    found = frame.attrs.get("source")
    return found if isinstance(found, Source) else Source()


def check_size(size: int, source: Source) -> None:
    if size > MOST_BYTES:
        raise DataError(
            say(
                f"“{source.name}”的数据（解压后）超过了 {MOST_BYTES >> 20} MB 的上限。请只保留要用的行和列，另存为 CSV 后再读。",
                f"“{source.name}” holds more than the limit of {MOST_BYTES >> 20} MB of data, once unpacked. Save only the rows and columns that you need, as CSV.",
            )
        )


def empty_error(source: Source) -> DataError:
    zh, en = (
        (f"的工作表“{source.sheet}”", f", sheet “{source.sheet}”,") if source.sheet else ("", "")
    )
    return DataError(
        say(
            f"“{source.name}”{zh}里没有数据。表格应有一行列名，下面每行一条记录；请重新导出。",
            f"“{source.name}”{en} holds no data. A table has a row of column names with one record in each row below; export it again.",
        )
    )


def damaged_error(source: Source) -> DataError:
    return DataError(
        say(
            f"“{source.name}”已损坏或不完整，无法读取。请重新下载，或用原来的软件打开后另存一份。",
            f"“{source.name}” is damaged or incomplete. Download it again, or open it in the program that made it and save a new copy.",
        )
    )


def password_error(source: Source) -> DataError:
    return DataError(
        say(
            f"“{source.name}”设有密码。请打开它，另存一份不带密码的副本。",
            f"“{source.name}” is protected by a password. Open it and save a copy without one.",
        )
    )
