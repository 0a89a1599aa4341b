"""The point-and-click way into `analyze`."""

from ordteach.analysis.interactive.bench import workbench

__all__ = ["workbench"]
