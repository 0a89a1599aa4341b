"""From a survey file to a report."""

from importlib import import_module
from typing import Any

# Loaded on first use: a roster needs no pandas, and a report no widgets.
_HOMES = {
    "CodeError": "skips",
    "Report": "report",
    "analyze": "report",
    "read_table": "reading",
    "reworded": "wording",
    "workbench": "interactive",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
