"""Judge a fit by its predictions: on its own rows, on other rows, or by cross-validation."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ordteach.errors import DataError, SeparationError
from ordteach.fitting import ChoiceFit, Fit
from ordteach.fitting.columns import Column, as_frame
from ordteach.fitting.long_data import mark_choices
from ordteach.fitting.sample import Sample, read_sample
from ordteach.fitting.threads import one_thread
from ordteach.inference.arguments import generator, whole
from ordteach.inference.assessment import Evaluation
from ordteach.inference.common import check_fit
from ordteach.inference.folds import grouped, read_groups, record_of_row, stratified
from ordteach.inference.metrics import Scorecard, choose, rule_named
from ordteach.models import Array
from ordteach.text import Text, listed, say
from ordteach.waiting import steps, waiting

_OPTIMISTIC = Text(
    "这些记录也用于拟合，所以结果偏乐观；样本外的表现请用交叉验证估计。",
    "The model was fitted to these same records, so the figures flatter it; cross-validation estimates how it does on new ones.",
)
_AVERAGED = Text(
    "概率已对随机截距取平均，相当于预测一个新的群组。",
    "The probabilities are averaged over the random intercept, as for a new cluster.",
)


def classify(fit: Fit, data: Any = None, rule: str = "most_probable") -> pd.Series:
    """Each row's predicted category; missing where a predictor is.

    "most_probable" is right most often. "threshold" (or "median") takes the first category at
    which P(Y ≤ k) reaches one half, and is off by the fewest steps.
    """
    _check(fit, rule)
    p = fit.predict(data, marginal=True)
    codes = np.where(p.isna().any(axis=1), -1, choose(p, rule))
    labels = pd.Categorical.from_codes(codes, list(fit.categories), is_ordered(fit))
    return pd.Series(labels, p.index, name=fit.spec.alternative or fit.spec.outcome)


@one_thread()
@waiting(Text("评价预测", "Judging the predictions"))
def evaluate(fit: Fit, data: Any = None, rule: str = "most_probable") -> Evaluation:
    """The measures of prediction on the fit's own rows, or on `data`, beside a baseline.

    The baseline gives everyone the shares of the categories in the rows of the fit.
    """
    _check(fit, rule)
    judged = fit if data is None else _on_rows(fit, as_frame(data))
    p, plain = _predictions(fit, judged.sample)
    own = data is None or _same_records(fit, judged)
    source, notes = Text("样本内", "In-sample"), [_OPTIMISTIC]
    if not own:
        source = Text("在另给的数据上", "On the data given")
        notes = [
            Text(
                "只有这些记录未参与拟合，才算样本外。",
                "This is out-of-sample only if these records took no part in the fit.",
            )
        ]
    if data is not None and (count := judged.n_rows_missing):
        notes.append(
            Text(f"{count} 行因缺失值未计入。", f"Rows left out for missing values: {count}.")
        )
    cards = [Scorecard(judged.y, each, judged.weights, rule) for each in (p, plain)]
    return _result(fit, cards, own, source, notes)


@one_thread()
def cross_validate(
    fit: Fit, folds: int = 5, seed: int | None = 0, groups: Any = None, rule: str = "most_probable"
) -> Evaluation:
    """Predict each record from a fit, and a baseline, that never saw it.

    Folds are stratified by the outcome, unless `groups` (default: the fit's clusters; False for
    none) names records that must stay together. One seed gives rival models the same folds.
    """
    _check(fit, rule)
    folds, rng, together = whole(folds, "folds", 2), generator(seed), read_groups(fit, groups)
    if together is None:
        source = Text(f"{folds} 折分层交叉验证", f"Stratified {folds}-fold cross-validation")
        deal = stratified(fit.y, fit.weights, folds, rng)
    else:
        source = Text(f"{folds} 折按群组交叉验证", f"Grouped {folds}-fold cross-validation")
        deal = grouped(together, fit.weights, folds, rng)
    records, parts = record_of_row(fit), []
    for fold in steps(range(folds), Text("交叉验证", "Cross-validating")):
        held = next(deal)
        out = held > 0
        try:
            trained = _trained_on(fit, fit.weights - held)
            predictions = _predictions(trained, fit.sample.take(out[records]))
        except DataError as error:
            raise _fold_error(error, fold, folds) from None
        parts.append((fit.y[out], held[out], np.full(out.sum(), fold), *predictions))
    y, weights, fold_of, *both = map(np.concatenate, zip(*parts, strict=True))
    note = Text(
        "每条记录都由没见过它的模型和基线来预测（样本外）。",
        "Each record is predicted out-of-sample, by a model and a baseline that never saw it.",
    )
    return _result(
        fit, [Scorecard(y, p, weights, rule, fold_of) for p in both], False, source, [note]
    )


def is_ordered(fit: Fit) -> bool:
    """A multinomial model ignores the order of its outcome, but the outcome may have one."""
    if isinstance(fit, ChoiceFit):
        return False
    return fit.baseline is None or fit.sample.columns[fit.spec.outcome].ordered


def _check(fit: Fit, rule: str) -> None:
    check_fit(fit)
    if rule_named(rule) == "threshold" and not is_ordered(fit):
        raise DataError(
            say(
                '阈值规则取的是中位类别，而这些类别没有顺序。请用 rule="most_probable"。',
                'The threshold rule takes the median category, and these categories have no order. Use rule="most_probable".',
            )
        )


def _result(
    fit: Fit, cards: list[Scorecard], in_sample: bool, source: Text, notes: list[Text]
) -> Evaluation:
    baseline = Evaluation(cards[1], fit.categories, is_ordered(fit), in_sample, source)
    remarks = (*notes, *[_AVERAGED] * bool(fit.spec.random_intercept))
    return replace(baseline, card=cards[0], remarks=remarks, baseline=baseline)


def _predictions(fit: Fit, rows: Sample) -> tuple[Array, Array]:
    """The model's probabilities and the baseline's."""
    p = fit.predict(rows, marginal=True).to_numpy()
    if isinstance(fit, ChoiceFit):  # the shares will not do when choosers have different options
        return p, fit.refit(drop=True, nests=None, intercept=True).predict(rows).to_numpy()
    return p, np.broadcast_to(fit.counts / fit.n, p.shape)


def _on_rows(fit: Fit, data: pd.DataFrame) -> Fit:
    """The same estimates with other records, which need no cluster or weight column."""
    spec, missing = fit.spec, fit.spec.missing
    if isinstance(missing, Mapping):
        missing = {name: codes for name, codes in missing.items() if name in data.columns}
    weights = spec.weights if spec.weights in data.columns else None
    sample = read_sample(
        replace(spec, weights=weights, cluster=None, random_intercept=None, missing=missing), data
    )
    if isinstance(fit, ChoiceFit):
        return replace(fit, sample=mark_choices(spec, sample))
    codes, unseen = sample.columns[spec.outcome].among(fit.categories)
    if unseen:
        raise DataError(
            say(
                f"拟合所用的数据里，“{spec.outcome}”没有这些类别：{listed(unseen)}。模型只能预测：{listed(fit.categories)}。请去掉这些行，或连同它们重新拟合。",
                f"The fit never saw these categories of “{spec.outcome}”: {listed(unseen)}. It can predict only: {listed(fit.categories)}. Drop those rows, or fit again with them.",
            )
        )
    return replace(fit, sample=sample.with_column(spec.outcome, Column(codes, fit.categories)))


def _same_records(fit: Fit, judged: Fit) -> bool:
    if not np.array_equal(fit.counts, judged.counts):
        return False
    p = judged.predict(marginal=True)
    own = Scorecard(fit.y, fit.predict(marginal=True), fit.weights)
    return bool(np.isclose(Scorecard(judged.y, p, judged.weights).log_loss, own.log_loss, 1e-12, 0))


def _trained_on(fit: Fit, weights: Array) -> Fit:
    counts = np.bincount(fit.y, weights, len(fit.categories))
    if lost := [name for name, count in zip(fit.categories, counts, strict=True) if not count]:
        raise DataError(
            say(
                f"类别 {listed(lost)} 的记录全在这一折里，其余记录无从预测它。请把它并入别的类别。",
                f"Every record of the category {listed(lost)} is in this fold, so the rest cannot predict it. Merge it with another category.",
            )
        )
    by_row = weights[record_of_row(fit)]
    return fit.fitter(fit.spec, replace(fit.sample, weights=by_row).take(by_row > 0))


def _fold_error(error: DataError, fold: int, folds: int) -> DataError:
    kind = SeparationError if isinstance(error, SeparationError) else DataError
    wrapped = kind(
        say(
            f"交叉验证做不下去：留出第 {fold + 1} 折（共 {folds} 折）后，剩下的数据太稀疏。可以合并稀少的类别或水平，或增加折数。具体原因：{error}",
            f"Cross-validation cannot go on: without fold {fold + 1} of {folds}, the remaining data are too thin. Merge rare categories or levels, or use more folds. The cause: {error}",
        )
    )
    vars(wrapped).update(vars(error))
    return wrapped
