"""Survey files as people save them, read into a frame that is ready to fit."""

from ordteach.analysis.opening.source import Source, source_of
from ordteach.analysis.opening.workbooks import SheetError
from ordteach.analysis.reading.files import read_table
from ordteach.analysis.reading.using import labels_for, use_columns

__all__ = ["SheetError", "Source", "labels_for", "read_table", "source_of", "use_columns"]
