"""The data that are open in the workbench, and what the steps need to know about their columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ordteach.analysis.opening import cells
from ordteach.analysis.reading import Source, source_of, use_columns
from ordteach.analysis.reading.labelled import is_refusal
from ordteach.analysis.skips import suspects
from ordteach.errors import DataError
from ordteach.fitting.columns import read_column, tidy
from ordteach.fitting.spec import MOST_CATEGORIES

_MOST_WORDS = 8  # to ask about in one column


class Levels(NamedTuple):
    counts: dict[Any, float]  # in the order that a fit would give them
    ordered: bool = False


@dataclass(eq=False)
class OpenTable:
    frame: pd.DataFrame
    code: str  # Python for the data
    file: Mapping[str, Any] = field(default_factory=dict)  # its name, and how it was read
    content: bytes = field(default=b"", repr=False)
    imports: str = ""  # for that Python
    advice: str = ""  # what else it needs in order to run
    about: str = ""
    roles: Mapping[str, str] = field(default_factory=dict)  # known for bundled data

    def __post_init__(self) -> None:
        # Every click asks again. Each table has caches of its own, so that they go when it does.
        self.tally = cache(partial(_tally, self.frame))
        self.suspect_codes = cache(partial(_suspect_codes, self.frame))
        self._levels = cache(partial(_levels, self.frame))

    @property
    def source(self) -> Source:
        return source_of(self.frame)

    def title(self, name: str) -> str:
        label = self.source.labels.get(name)
        return f"{name} [{label}]" if label and label != name else name

    def levels(self, name: str, arguments: Mapping[str, Any]) -> Levels:
        """The values that are left once the missing codes are blanked."""
        return self._levels(name, tuple(arguments["missing"].get(name, ())), arguments["weights"])

    def suspect_words(self, name: str) -> list[str]:
        """Words among numbers, and labels such as “refused” or “NA”."""
        if self.frame[name].dtype.kind in "iufb":
            return []
        words = [value for value in self.tally(name) if isinstance(value, str)]
        if name in self.source.mixed:
            return words[:_MOST_WORDS]
        if len(words) > MOST_CATEGORIES:
            return []
        return [w for w in words if is_refusal(w) or cells.NO_NUMBER.fullmatch(w)]


def _tally(frame: pd.DataFrame, name: str) -> dict[Any, int]:
    """The number of rows with each value, commonest first."""
    counts = frame[name].value_counts()
    return {tidy(x): int(n) for x, n in counts[counts > 0].items()}


def _levels(frame: pd.DataFrame, name: str, missing: Sequence[Any], weights: str | None) -> Levels:
    try:
        column = read_column(use_columns(frame, [name], missing, categorical=[name]), name)
    except DataError:  # a column of dates, which the run explains
        return Levels({})
    answered = ~column.absent()
    column = column.take(answered).coded()
    each = pd.to_numeric(frame[weights], errors="coerce").fillna(0)[answered] if weights else None
    counts = np.bincount(column.values, each).tolist()
    return Levels(dict(zip(column.labels, counts, strict=True)), column.ordered)


def _suspect_codes(
    frame: pd.DataFrame, name: str, missing: Sequence[Any], outcome: bool
) -> list[Any]:
    """The codes that `analyze` would ask about."""
    return suspects(frame.loc[~frame[name].isin(missing), [name]], name, outcome)
