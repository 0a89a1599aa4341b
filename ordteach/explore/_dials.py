"""A control for each predictor of any fit, and the fit's predictions wherever they are set."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ordteach.errors import DataError
from ordteach.explore._record import Choice, Control, Slider, Values
from ordteach.models import Array

if TYPE_CHECKING:
    from ordteach.fitting import Fit

# In a choice model, only the most chosen alternatives get controls for their own attributes.
MOST_ALTERNATIVES = 6
# Curves go without intervals when rows × categories × parameters would slow a drag.
_BAND_BUDGET = 25_000


@dataclass(frozen=True)
class Dial:
    """`stops` are the values to draw a curve through: the levels, or a grid of numbers."""

    control: Control
    variable: str
    stops: Sequence[Any]
    discrete: bool
    alternative: slice


class Prediction(NamedTuple):
    """(row, category), with NaN where the model has no valid answer."""

    p: Array
    low: Array
    high: Array
    contrasts: Array  # (row, equation): what the coefficients add to, higher meaning "more"


def keyword(name: object, taken: Collection[str]) -> str:
    """Controls are set by keyword, so a name has to be text, unique, and not "self"."""
    text = str(name)
    return keyword(text + "_", taken) if text in taken or text == "self" else text


class Dials:
    def __init__(self, fit: "Fit") -> None:
        self.fit, self.is_choice = fit, fit.spec.chooser is not None
        self.width = len(fit.categories) if self.is_choice else 1  # rows for one prediction
        self.dials: dict[str, Dial] = {}
        self.held = {name: np.zeros(self.width) for name in fit.spec.variables}
        popular = np.argsort(-fit.counts, kind="stable")[:MOST_ALTERNATIVES]
        for name in fit.spec.variables:
            for label, rows, alternative in self._parts(name):
                values, weights = fit.sample.columns[name].values[rows], fit.sample.weights[rows]
                control, stops, discrete = self._control(name, label, values, weights)
                self.held[name][alternative] = self._code(name, control.value)
                if np.ptp(values) and alternative.start in (None, *popular):
                    self.dials[control.name] = Dial(control, name, stops, discrete, alternative)

    def _parts(self, name: str) -> Iterator[tuple[str, Any, slice]]:
        """One part, or one per alternative for an attribute that differs between them."""
        from ordteach.fitting.choice import ChoiceFit

        fit, values = self.fit, self.fit.sample.columns[name].values
        if isinstance(fit, ChoiceFit) and fit.layout.is_attribute(values):
            for j, category in enumerate(fit.categories):
                yield f"{name} · {category}", fit.layout.alternative == j, slice(j, j + 1)
        else:
            yield str(name), slice(None), slice(None)

    def _control(
        self, name: str, label: str, values: Array, weights: Array
    ) -> tuple[Control, Sequence[Any], bool]:
        """Levels start at the reference level, and numbers near their mean."""
        from ordteach.fitting.columns import Column

        key = keyword(label, self.dials)
        levels, seen = self.fit.sample.columns[name].levels, np.unique(values)
        if levels or name in self.fit.levels or len(seen) <= 2:
            stops = Column(values, levels).coded().labels
            reference = self.fit.reference.get(name)
            value = reference if reference in stops else stops[0]
            return Choice(key, label, value, {x: str(x) for x in stops}), stops, True
        whole = bool((seen % 1 == 0).all())
        power = int(np.floor(np.log10(np.ptp(seen) / 30)))
        step = 10 ** (max(power, 0) if whole else power)
        first, last = int(np.ceil(seen[0] / step - 1e-9)), int(np.floor(seen[-1] / step + 1e-9))
        marks = [round(i * step, max(-power, 0)) for i in range(first, last + 1)]
        # A spline refuses to go even a rounding error beyond the data.
        marks = [x for x in marks if seen[0] <= x <= seen[-1]]
        value = marks[np.abs(np.array(marks, float) - np.average(values, weights=weights)).argmin()]
        grid = [marks[i] for i in np.unique(np.linspace(0, len(marks) - 1, 33).round().astype(int))]
        if not -3 <= power <= 4:  # a slider's readout would show 0.000, or run off the row
            options = {x: f"{x:.12g}" for x in marks}
            return Choice(key, label, value, options, slider=True), grid, False
        slider = Slider(key, label, value, marks[0], marks[-1], step if whole else float(step))
        return slider, grid, False

    def _code(self, name: str, value: Any) -> float:
        levels = self.fit.sample.columns[name].levels
        return levels.index(value) if levels else value

    def predict(self, values: Values, along: str, stops: Sequence[Any]) -> Prediction:
        """A row for each of `stops` on the dial `along`, then one for the values as they are."""
        from ordteach.fitting.coefficients import probability_interval

        count = len(stops) + 1
        table: dict[str, Array] = {n: x[None].repeat(count, 0) for n, x in self.held.items()}
        for key, dial in self.dials.items():
            column = table[dial.variable]
            column[:, dial.alternative] = self._code(dial.variable, values[key])
            if key == along:
                codes = [[self._code(dial.variable, stop)] for stop in stops]
                column[:-1, dial.alternative] = codes
        fit = self.fit
        with np.errstate(all="ignore"):
            rows, encoded = self._encode_valid(table, np.arange(count))
            p, arm = np.full((2, count, len(fit.categories)), np.nan)
            contrasts = np.full((count, len(fit.equations)), np.nan)
            if len(rows):
                p[rows] = fit.probabilities(encoded).clip(1e-300, 1 - 1e-16)
                contrasts[rows] = self._contrasts(encoded, p[rows])
                if p.size * fit.n_params <= _BAND_BUDGET:
                    arm[rows] = self._standard_errors(encoded)
                elif rows[-1] == count - 1:
                    arm[-1] = self._standard_errors(self._last(encoded))[0]
            return Prediction(p, *probability_interval(p, arm), contrasts)

    def _encode_valid(self, table: dict[str, Array], rows: Any) -> tuple[Any, Any]:
        """A formula such as log(a − b) is not defined at every setting."""

        def attempt(some: Any) -> Any:
            try:
                return self._encode({name: x[some] for name, x in table.items()}, len(some))
            except DataError:
                return None

        if (encoded := attempt(rows)) is not None:
            return rows, encoded
        valid = rows[[attempt([row]) is not None for row in rows]]
        return valid, attempt(valid) if len(valid) else None

    def _encode(self, table: dict[str, Array], count: int) -> Any:
        import pandas as pd

        from ordteach.fitting.columns import Column
        from ordteach.fitting.sample import Sample

        fit, size, columns = self.fit, count * self.width, {}
        for name, values in table.items():
            own = fit.sample.columns[name]
            columns[name] = Column(values.ravel().astype(own.values.dtype), own.levels, own.ordered)
        if self.is_choice:
            chooser, alternative = np.divmod(np.arange(size), self.width)
            columns[str(fit.spec.chooser)] = Column(chooser, tuple(range(count)))
            columns.setdefault(str(fit.spec.alternative), Column(alternative, fit.categories))
        return fit.encode(Sample(columns, np.ones(size), pd.RangeIndex(size)))

    def _last(self, encoded: Any) -> Any:
        if not self.is_choice:
            return encoded.take(slice(-1, None))
        return type(encoded)(encoded.x[-1:], encoded.available[-1:], encoded.group, encoded.nests)

    def _contrasts(self, encoded: Any, p: Array) -> Array:
        fit = self.fit
        if not self.is_choice:
            return np.asarray(fit.spec.sign * encoded.eta(fit.peak.params).T)
        base = fit.categories.index(fit.baseline)
        return np.delete(np.log(p) - np.log(p[:, [base]]), base, axis=1)

    def _standard_errors(self, encoded: Any) -> Array:
        probabilities = partial(self.fit.probabilities, encoded)
        return self.fit.peak.delta(probabilities, batched=not self.is_choice)[1]
