"""The data that are open in the workbench, and what the steps need to know about their columns."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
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
    _known: dict[object, Any] = field(default_factory=dict, repr=False)

    @property
    def source(self) -> Source:
        return source_of(self.frame)

    def title(self, name: str) -> str:
        label = self.source.labels.get(name)
        return f"{name} [{label}]" if label and label != name else name

    def tally(self, name: str) -> dict[Any, int]:
        """The number of rows with each value, commonest first."""
        if ("tally", name) not in self._known:
            counts = self.frame[name].value_counts()
            self._known["tally", name] = {tidy(x): int(n) for x, n in counts[counts > 0].items()}
        return self._known["tally", name]

    def levels(self, name: str, arguments: Mapping[str, Any]) -> Levels:
        """The values that are left once the missing codes are blanked."""
        missing, weights = arguments["missing"].get(name, []), arguments["weights"]
        key = ("levels", name, weights, *missing)
        if key not in self._known:
            self._known[key] = Levels({})
            with suppress(DataError):  # a column of dates, which the run explains
                used = use_columns(self.frame, [name], {name: missing}, categorical=[name])
                column = read_column(used, name)
                answered = ~column.absent()
                column, each = column.take(answered).coded(), None
                if weights:
                    each = pd.to_numeric(self.frame[weights], errors="coerce").fillna(0)[answered]
                counts = np.bincount(column.values, each).tolist()
                counted = dict(zip(column.labels, counts, strict=True))
                self._known[key] = Levels(counted, column.ordered)
        return self._known[key]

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

    def suspect_codes(self, name: str, missing: Sequence[Any], outcome: bool) -> list[Any]:
        """The codes that `analyze` would ask about."""
        key = ("codes", name, outcome, *missing)
        if key not in self._known:
            column = self.frame[[name]]
            self._known[key] = suspects(column[~column[name].isin(missing)], name, outcome)
        return self._known[key]
