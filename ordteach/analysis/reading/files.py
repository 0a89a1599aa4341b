"""From a path or an upload to the reader for its format."""

import os
import warnings

import pandas as pd

from ordteach.analysis.opening.formats import format_of, load
from ordteach.analysis.reading.delimited import read_delimited
from ordteach.analysis.reading.labelled import read_labelled
from ordteach.analysis.reading.using import stray_words
from ordteach.analysis.reading.workbook import read_workbook
from ordteach.errors import DataError
from ordteach.text import say
from ordteach.waiting import waiting


def read_table(
    source: str | os.PathLike[str] | bytes | memoryview,
    sheet: str | None = None,
    *,
    name: str | None = None,
    header: int | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    warn: bool = True,
) -> pd.DataFrame:
    """Read a CSV, Excel, SPSS or Stata file from a path, or from its bytes and `name`.

    `sheet` is the name of a sheet, `header` the number of the row of column names (0 if there is
    none) and `decimal` "." or ",". Each is needed only if the file leaves it open.
    `attrs["source"]` tells what was skipped, and holds labels, codes and row numbers.
    """
    if decimal not in (None, ".", ","):
        raise DataError(say('decimal= 只能是 "." 或 ","。', 'decimal= must be "." or ",".'))
    raw, record = load(source, name)
    kind = format_of(raw, record)
    with waiting(say(f"正在读取 {record.name}", f"Reading {record.name}")):
        if kind == "csv":
            frame = read_delimited(raw, record, header, decimal, encoding)
        elif kind in ("sav", "dta"):
            frame = read_labelled(raw, record, kind, encoding)
        else:
            frame = read_workbook(raw, record, sheet, header, decimal)
    for column in frame.columns[frame.columns.isin(record.mixed)]:
        if doubt := stray_words(frame[column], record):
            record.doubts[column] = doubt
    if warn and record.doubts:
        warnings.warn("\n".join(map(str, record.doubts.values())), stacklevel=2)
    frame.attrs["source"] = record
    return frame
