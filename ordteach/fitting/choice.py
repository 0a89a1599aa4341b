"""Conditional and nested logit, from one row per chooser and alternative."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ordteach.errors import DataError
from ordteach.fitting.coefficients import Parameter
from ordteach.fitting.columns import key
from ordteach.fitting.design import Design, standardise
from ordteach.fitting.encoding import Encoder
from ordteach.fitting.families import Codes
from ordteach.fitting.formula import as_list
from ordteach.fitting.long_data import Layout, chosen_rows, lay_out
from ordteach.fitting.nested import ChoiceLikelihood, Menus
from ordteach.fitting.peak import Peak, invert
from ordteach.fitting.result import Fit
from ordteach.fitting.sample import Sample
from ordteach.fitting.separation import Margins, find_separation, separation_error
from ordteach.fitting.spec import Spec
from ordteach.fitting.threads import one_thread
from ordteach.models import Array, NestedLogit
from ordteach.models.probabilities import position
from ordteach.text import Text, listed, say
from ordteach.waiting import waiting


class ChoiceFit(Fit):
    """`y`, `weights` and predictions have one entry per chooser; `data` keeps the long rows."""

    @cached_property
    def layout(self) -> Layout:
        return lay_out(self.spec, self.sample.columns, self.categories)

    @cached_property
    def _choices(self) -> tuple[Codes, Array]:
        return chosen_rows(self.spec, self.sample, self.layout)

    @property
    def y(self) -> Codes:
        return self._choices[0]

    @property
    def weights(self) -> Array:
        return self._choices[1]

    @cached_property
    def parameters(self) -> list[Parameter]:
        lambdas = [Parameter("lambda", nest, None) for nest in _nests(self.spec, self.categories)]
        return _utility_parameters(self.spec, self.encoder, self.categories) + lambdas

    @cached_property
    def loglik_null(self) -> float:
        """With the constants alone, which needs a fit of its own when the choice sets differ."""
        if not self.spec.intercept:
            return float(-self.weights @ np.log(self.layout.available.sum(axis=1)))
        return self.refit(drop=True, nests=None).loglik

    def encode(self, rows: Any = None) -> Menus:
        columns, _ = self._read(rows)
        keys = str(self.spec.chooser), str(self.spec.alternative)
        own = all(columns[name] is self.sample.columns[name] for name in keys)
        layout = self.layout if own else lay_out(self.spec, columns, self.categories)
        return _menus(self.spec, self.encoder, columns, layout, self.categories)

    def probabilities(
        self, encoded: Any, params: ArrayLike | None = None, marginal: bool = False
    ) -> Array:
        return encoded.probabilities(self.params if params is None else np.asarray(params, float))

    @one_thread()
    def _predicted(self, rows: Any, compute: Callable[[Any], Array]) -> pd.DataFrame:
        columns, index = self._read(rows)
        given, chooser = Sample(columns, np.ones(len(index)), index), str(self.spec.chooser)
        complete = given.take(~given.incomplete(chooser))
        values = compute(self.encode(complete)) if len(complete.index) else None
        named = given.take(~columns[chooser].absent())
        found, wanted = (list(s.columns[chooser].coded().labels) for s in (complete, named))
        table = pd.DataFrame(values, found, list(self.categories), dtype=float)
        return table.reindex(pd.Index(wanted, name=chooser))

    def without(self, alternatives: Any) -> Self:
        """Fit again as if these alternatives, and those who chose them, were not there."""
        gone = [position(key(name), self.categories) for name in as_list(alternatives)]
        rows = ~np.isin(self.layout.alternative, gone) & ~np.isin(self.y, gone)[self.layout.chooser]
        lost = self.categories.index(self.baseline) in gone
        left = {key(name) for j, name in enumerate(self.categories) if j not in gone}
        nests = {n: [m for m in ms if key(m) in left] for n, ms in (self.spec.nests or {}).items()}
        kept = {name: members for name, members in nests.items() if members}
        return self.refit(rows=rows, baseline=None if lost else self.baseline, nests=kept)

    def to_model(self) -> NestedLogit:
        """The model that turns utilities into probabilities, with the estimated λs."""
        nests = _nests(self.spec, self.categories)
        lambdas = self.params[self.n_params - len(nests) :]
        return NestedLogit(self.categories, nests, dict(zip(nests, lambdas, strict=True)))


def _nests(spec: Spec, categories: tuple[Any, ...]) -> dict[str, tuple[Any, ...]]:
    """The nests that have a λ: those with more than one alternative."""
    given = {name: [key(m) for m in as_list(ms)] for name, ms in (spec.nests or {}).items()}
    return {n: ms for n, ms in NestedLogit(categories, given).nests.items() if len(ms) > 1}


def _utility_parameters(
    spec: Spec, encoder: Encoder, categories: tuple[Any, ...]
) -> list[Parameter]:
    others = [str(name) for name in categories if name != spec.baseline]
    return encoder.parameters(others)[0 if spec.intercept else len(others) :]


def _menus(
    spec: Spec, encoder: Encoder, columns: Any, layout: Layout, categories: tuple[Any, ...]
) -> Menus:
    size = len(categories)
    z, shared = np.split(encoder.matrix(columns, len(layout.chooser)), [encoder.varying])
    z = z[0 if spec.intercept else 1 :]
    x = np.zeros((*layout.available.shape, len(z) * (size - 1) + len(shared)))
    x[layout.chooser, layout.alternative, len(z) * (size - 1) :] = shared.T
    # A column of z has a parameter for each alternative but the baseline.
    baseline = categories.index(spec.baseline)
    rows = np.flatnonzero(layout.alternative != baseline)
    chooser, alternative = layout.chooser[rows], layout.alternative[rows]
    for j, column in enumerate(z):
        x[chooser, alternative, j * (size - 1) + alternative - (alternative > baseline)] = column[
            rows
        ]
    nests = _nests(spec, categories)
    group = np.full(size, len(nests))
    for g, members in enumerate(nests.values()):
        group[[position(member, categories) for member in members]] = g
    return Menus(x, layout.available, group, len(nests))


@one_thread()
@waiting(Text("拟合模型", "Fitting the model"))
def estimate_choice(spec: Spec, sample: Sample) -> ChoiceFit:
    categories = sample.columns[str(spec.alternative)].coded().labels
    layout = lay_out(spec, sample.columns, categories)
    y, weights = chosen_rows(spec, sample, layout)
    baseline = categories[-1 if spec.baseline is None else position(key(spec.baseline), categories)]
    nests = _nests(spec, categories)
    model = "nested" if nests else "conditional"
    spec = replace(spec, baseline=baseline, model=model, nests=spec.nests if nests else None)
    encoder = Encoder(spec, sample, len(categories) - 1)
    menus = _menus(spec, encoder, sample.columns, layout, categories)
    parameters = _utility_parameters(spec, encoder, categories)

    x = _differences(menus, y)
    _check_identified(x, parameters, menus)
    flat = x.reshape(-1, len(parameters)).T
    transform = np.eye(len(parameters) + len(nests))
    transform[: len(flat), : len(flat)] = standardise(flat, [p.name for p in parameters], False)

    likelihood = ChoiceLikelihood(Menus(x, menus.available, 0 * menus.group, 0), y, weights)
    solution = likelihood.maximise(np.zeros(len(flat)))
    if not solution.converged:
        raw = _menus(spec, encoder, sample.columns, layout, categories)
        _refuse_separation(_differences(raw, y), parameters, categories)
    if nests:
        likelihood = ChoiceLikelihood(menus, y, weights)
        solution = likelihood.maximise(np.append(solution.theta, np.ones(len(nests))))
        solution = solution._replace(level=solution.converged)
    advice = say("请换一种分巢方式，或简化模型。", "Try other nests, or a simpler model.")
    covariance = invert(solution, solution.point.information, advice)
    peak = Peak(likelihood, likelihood, solution, transform, covariance)
    notes = [
        Text(
            f"巢“{name}”的 λ 大于 1，与效用最大化不完全相容；这种分巢方式可能不合适。",
            f"λ of the nest {name} is above 1, which does not always agree with utility maximisation; these may be the wrong nests.",
        )
        for name, lam in zip(nests, peak.params[len(flat) :], strict=True)
        if lam > 1
    ]
    loglik = float(solution.point.loglik)
    return ChoiceFit(spec, sample, encoder, categories, peak, loglik, notes, estimate_choice)


def _differences(menus: Menus, y: Codes) -> Array:
    """Only differences between a chooser's alternatives matter: take them, in place, from y."""
    x = menus.x
    x -= x[np.arange(len(y)), y, None]
    x[~menus.available] = 0
    return x


def _check_identified(differences: Array, parameters: list[Parameter], menus: Menus) -> None:
    differs = (differences != 0).any(axis=0).any(axis=0)
    same = [p.name for p, does in zip(parameters, differs, strict=True) if not does]
    if same or not parameters:
        raise DataError(
            say(
                f"{listed(same) or '效用'} 在同一个人的各选项之间没有差别，影响不了选择。选择者的特征（如收入）请列入 varying=。",
                f"{listed(same) or 'The utility'} does not differ between a chooser's alternatives, so it cannot affect the choice. List a trait of the chooser, such as income, in varying=.",
            )
        )
    if menus.nests and not menus.group.any():
        raise DataError(
            say(
                "一个巢包含了全部选项，它的 λ 无法估计。请至少把一个选项留在巢外。",
                "One nest holds every alternative, so its λ cannot be estimated. Leave at least one outside it.",
            )
        )


def _refuse_separation(
    differences: Array, parameters: list[Parameter], categories: tuple[Any, ...]
) -> None:
    chooser, rival = np.nonzero(differences.any(axis=-1))
    design, rows = Design(-differences[chooser, rival].T, 1, 1), np.arange(len(rival))
    owners = np.array([parameter.term for parameter in parameters], dtype=object)
    terms = {term: np.flatnonzero(owners == term) for term in owners if term is not None}
    if found := find_separation(Margins(design, np.ones((1, 1)), 0 * rows, rows, rival), terms):
        raise separation_error(found, categories)
