"""A fitted model: its estimates, its predictions, and the means to fit it again."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ordteach.errors import DataError
from ordteach.fitting import display
from ordteach.fitting.coefficients import Parameter, coefficient_table, model_test
from ordteach.fitting.columns import Column, as_frame, key, read_column
from ordteach.fitting.design import Design, blocks
from ordteach.fitting.encoding import Encoder
from ordteach.fitting.families import ORDINAL_CLASSES, Codes, Family, get_family
from ordteach.fitting.formula import term_names
from ordteach.fitting.mixed import average_over_intercepts
from ordteach.fitting.peak import Peak
from ordteach.fitting.sample import Sample
from ordteach.fitting.spec import Spec
from ordteach.fitting.threads import one_thread
from ordteach.models import Array, Multinomial
from ordteach.models.probabilities import position
from ordteach.text import Text, listed, say
from ordteach.waiting import waiting


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    spec: Spec
    sample: Sample
    encoder: Encoder
    categories: tuple[Any, ...]
    peak: Peak
    loglik: float  # never includes a penalty
    remarks: Sequence[Text]  # the notes, in both languages
    fitter: Callable[[Spec, Sample], Any]
    curves_cross: bool = False

    # The rows that were used

    @property
    def y(self) -> Codes:
        """Each row's position among the categories."""
        return self.sample.columns[self.spec.outcome].values

    @property
    def weights(self) -> Array:
        return self.sample.weights

    @property
    def clusters(self) -> Codes | None:
        name = self.spec.cluster or self.spec.random_intercept
        return None if name is None else self.sample.columns[name].coded().values

    @property
    def data(self) -> pd.DataFrame:
        columns = {name: column.to_pandas() for name, column in self.sample.columns.items()}
        return pd.DataFrame(columns, index=self.sample.index)

    @property
    def n(self) -> float:
        total = float(self.weights.sum())
        return int(total) if total.is_integer() else total

    @property
    def n_rows_missing(self) -> int:
        return self.sample.n_rows_missing

    @property
    def counts(self) -> Array:
        return np.bincount(self.y, self.weights, len(self.categories)).astype(float)

    @property
    def levels(self) -> dict[str, tuple[Any, ...]]:
        """The levels of each categorical predictor."""
        return {name: c.levels for name, c in self.encoder.codings.items() if c.levels}

    @property
    def reference(self) -> dict[str, Any]:
        return {name: c.levels[c.reference] for name, c in self.encoder.codings.items() if c.levels}

    # The estimates

    @property
    def baseline(self) -> Any:
        return self.spec.baseline

    @property
    def equations(self) -> list[str]:
        if self.baseline is None:
            return [f"{low}|{high}" for low, high in pairwise(self.categories)]
        return [str(category) for category in self.categories if category != self.baseline]

    @cached_property
    def parameters(self) -> list[Parameter]:
        """What each entry of `params`, and each row of `coefficients`, stands for."""
        found = self.encoder.parameters(self.equations)
        return found + [Parameter("sd", None, None)] * bool(self.spec.random_intercept)

    @property
    def params(self) -> Array:
        return self.peak.params.copy()

    @property
    def covariance(self) -> Array:
        """From the observed information, or cluster-robust if the fit has `cluster`."""
        return self.peak.root @ self.peak.root.T

    @property
    def coefficients(self) -> pd.DataFrame:
        """term, equation, estimate, se, z, p, the 95% interval, and exp(estimate) with its own."""
        return coefficient_table(self)

    @property
    def ratio_name(self) -> Text | None:
        """What exp(slope) is called in this model, if it has a meaning."""
        return display.ratio_name(self.spec)

    @property
    def notes(self) -> list[str]:
        return [str(remark) for remark in self.remarks]

    @property
    def n_params(self) -> int:
        return len(self.peak.transform)

    @property
    def loglik_null(self) -> float:
        counts = self.counts
        return float(counts @ np.log(counts / counts.sum()))

    @property
    def loglik_penalised(self) -> float:
        """With Firth's penalty, if the fit has it."""
        rescaling = np.linalg.slogdet(self.peak.transform)[1] if self.spec.penalty else 0
        return float(self.peak.solution.point.loglik - rescaling)

    @property
    def aic(self) -> float:
        """NaN under a penalty, like `bic` and `pseudo_r2`: they need the likelihood's own peak."""
        return np.nan if self.spec.penalty else 2 * self.n_params - 2 * self.loglik

    @property
    def bic(self) -> float:
        return self.aic + float(np.log(self.n) - 2) * self.n_params

    @property
    def pseudo_r2(self) -> float:
        """McFadden's."""
        return np.nan if self.spec.penalty else 1 - self.loglik / self.loglik_null

    @property
    def model_test(self) -> Any:
        """All slopes against none: method ("lr" or "wald"), statistic, df and p; or None."""
        return model_test(self)

    # Predictions

    @property
    def family(self) -> Family:
        baseline = -1 if self.baseline is None else self.categories.index(self.baseline)
        return get_family(self.spec.model, len(self.categories), self.spec.link, baseline)

    def encode(self, rows: Any = None) -> Any:
        """Complete rows (default: the fit's own), ready for `probabilities`."""
        columns, index = self._read(rows)
        matrix = self.encoder.matrix(columns, len(index), self.spec.sign)
        return Design(matrix, self.encoder.varying, len(self.categories) - 1)

    def probabilities(
        self, encoded: Any, params: ArrayLike | None = None, marginal: bool = False
    ) -> Array:
        """(row, category) at any parameters, with NaN in a row where the curves cross."""
        theta = self.peak.params if params is None else np.asarray(params, dtype=float)
        if marginal and self.spec.random_intercept:
            return average_over_intercepts(self.family, encoded.eta(theta), theta[-1])
        return self.family.probabilities(encoded.eta(theta))

    def predict(self, rows: Any = None, marginal: bool = False) -> pd.DataFrame:
        """One column per category, and NaN for a row with a missing predictor.

        A random intercept is set to 0 or, if `marginal`, averaged over.
        """
        return self._predicted(rows, lambda encoded: self.probabilities(encoded, None, marginal))

    def predict_se(self, rows: Any = None, marginal: bool = False) -> pd.DataFrame:
        """The standard errors of `predict`."""
        return self._predicted(
            rows, lambda e: self.peak.delta(lambda theta: self.probabilities(e, theta, marginal))[1]
        )

    def _read(self, rows: Any) -> tuple[Mapping[str, Column], pd.Index]:
        if rows is None or isinstance(rows, Sample):
            return (rows or self.sample).columns, (rows or self.sample).index
        frame, spec = as_frame(rows), self.spec
        columns = {name: read_column(frame, name, spec.missing) for name in spec.variables}
        keys = [name for name in (spec.chooser, spec.alternative) if name is not None]
        return columns | {name: read_column(frame, name) for name in keys}, frame.index

    @one_thread()
    @waiting(Text("计算预测概率", "Predicting"))
    def _predicted(self, rows: Any, compute: Callable[[Any], Array]) -> pd.DataFrame:
        columns, index = self._read(rows)
        given = Sample(columns, np.ones(len(index)), index)
        complete = ~given.incomplete()
        values = np.full((len(index), len(self.categories)), np.nan)
        if complete.any():
            encoded = self.encode(given.take(complete))
            parts = blocks(int(complete.sum()), 4 * len(self.categories))
            values[complete] = np.concatenate([compute(encoded.take(part)) for part in parts])
        if (crossed := complete & np.isnan(values).any(axis=1)).any():
            labels = listed(index[crossed])
            where = say(f"行标签为 {labels} 的行", f"in the rows labelled {labels}")
            where = where if len(index) > 1 else say("这组取值处", "at these values")
            raise DataError(
                say(
                    f"累计概率曲线在{where}已经交叉，模型在那里给不出合法的概率。请减少 varying= 中的项，或改用相邻类别、连续比或多项模型。",
                    f"The cumulative curves have crossed {where}, so the model has no valid probabilities there. List fewer terms in varying=, or use an adjacent-category, continuation-ratio or multinomial model.",
                )
            )
        return pd.DataFrame(values, index, list(self.categories))

    # Other forms of the model

    def refit(self, drop: Any = (), rows: Any = None, **changes: Any) -> Self:
        """Fit again, on the same rows or on `rows` (a mask or positions among them).

        `drop` names terms to leave out. `changes` may set varying, model, link, baseline,
        penalty, nests, or cluster and random_intercept to None or to the fit's own column.
        """
        spec, dropped = self.spec, term_names(drop, self.spec.terms)
        terms = tuple(term for term in spec.terms if term.name not in dropped)
        if spec.model == "multinomial" and changes.get("model", spec.model) != spec.model:
            spec = replace(spec, baseline=None, varying=())
        varying = changes.pop("varying", [name for name in spec.varying if name not in dropped])
        spec = replace(spec, terms=terms, varying=term_names(varying, terms), **changes)
        return self.fitter(spec, self.sample if rows is None else self.sample.take(rows))

    def rebase(self, category: Any) -> Self:
        """The same fit, written against another baseline category."""
        if self.baseline is None:
            raise DataError(
                say(
                    "有序模型没有基准类；只有多项模型和选择模型可以更换基准类。",
                    "An ordinal model has no baseline category; only multinomial and choice models can be rebased.",
                )
            )
        size, new = len(self.categories), position(key(category), self.categories)
        everyone = np.delete(np.eye(size), self.categories.index(self.baseline), axis=1)
        against_new = np.delete(everyone - everyone[new], new, axis=0)
        own = np.kron(np.eye(self.encoder.varying - (not self.spec.intercept)), against_new)
        transform = self.peak.transform.copy()
        transform[: len(own)] = own @ transform[: len(own)]
        spec = replace(self.spec, baseline=self.categories[new])
        return replace(self, spec=spec, peak=replace(self.peak, transform=transform))

    def to_model(self) -> Any:
        """The `ordteach.models` object with these estimates; its x follows `encoder.columns[1:]`."""
        count, own = len(self.categories) - 1, self.encoder.varying
        table = self.params[: own * count].reshape(own, count).T
        shared = self.params[own * count :][: len(self.encoder.columns) - own]
        beta = shared if own == 1 else np.hstack([table[:, 1:], np.tile(shared, (count, 1))])
        if self.spec.model == "multinomial":
            return Multinomial(self.categories, table[:, 0], table[:, 1:], self.baseline)
        link = {} if self.spec.model == "adjacent" else {"link": self.spec.link}
        return ORDINAL_CLASSES[self.spec.model](self.categories, table[:, 0], beta, **link)

    def __repr__(self) -> str:
        return display.as_text(self)

    def _repr_html_(self) -> str:
        return display.as_html(self)
