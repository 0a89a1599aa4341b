"""Seeded data from any model, and many refits of such data in one batch."""

from typing import Any

import numpy as np
import pandas as pd

from ordteach.errors import DataError
from ordteach.fitting import ChoiceFit, Fit
from ordteach.fitting.columns import key
from ordteach.fitting.families import ORDINAL_CLASSES
from ordteach.fitting.threads import one_thread
from ordteach.inference.arguments import generator, whole
from ordteach.inference.draws import multinomial_counts, pick
from ordteach.inference.folds import record_of_row
from ordteach.inference.population import (
    Population,
    allocate,
    kind_of,
    of_fit,
    of_model,
    refuse_design,
)
from ordteach.inference.refits import Refits
from ordteach.models import Array
from ordteach.text import Text, say
from ordteach.waiting import waiting

MOST_RECORDS = 10_000_000
MOST_CELLS = 10_000_000


@one_thread()
@waiting(Text("模拟数据", "Simulating"))
def simulate(
    truth: Any,
    x: Any = None,
    n: Any = None,
    seed: int | None = 0,
    clusters: int | None = None,
    sd: float = 0.0,
    within: bool = False,
) -> pd.DataFrame:
    """One data set, ready for `fit`. A Fit gives its own rows back with new outcomes.

    A model gives the columns x (or x1, x2, …), y and perhaps cluster.
    x: rows of predictors; of utilities, for a nested logit or a multinomial probit.
    n: the total, spread evenly over the rows of x, or a count for each (default: one each).
    clusters: how many. Each takes a run of consecutive records, so that x differs between
        them, or, if `within`, its share of every row of x.
    sd: of the normal intercept that each cluster adds to βx.
    """
    outcomes, intercepts = generator(seed).spawn(2)
    if isinstance(truth, Fit):
        refuse_design(clusters, sd, within, n if x is None else x)
        return _from_fit(truth, outcomes, intercepts)
    population = of_model(truth, x, sd, clusters)
    sizes = _sizes(n, np.ones(len(population.x)))
    total = whole(int(sizes.sum()), "n", 1, MOST_RECORDS)
    rows, order = np.arange(len(sizes)).repeat(sizes.astype(int)), np.arange(total)
    count = 1 if clusters is None else whole(clusters, "clusters", 2, total)
    cluster = order % count if within else order * count // total
    p = population.shifted(intercepts.standard_normal(count)[cluster], rows)
    data = pd.DataFrame(population.x[rows], columns=_column_names(x, population))
    ordered = kind_of(truth) in ORDINAL_CLASSES
    y = pd.Categorical.from_codes(pick(outcomes.random(total), p), list(truth.categories), ordered)
    return data.assign(y=y) if clusters is None else data.assign(y=y, cluster=cluster + 1)


@one_thread()
@waiting(Text("模拟数据", "Simulating"))
def refit_many(
    truth: Any,
    x: Any = None,
    n: Any = None,
    times: int = 500,
    seed: int | None = 0,
    clusters: int | None = None,
    sd: float = 0.0,
    within: bool = False,
    **changes: Any,
) -> Refits:
    """Simulate `times` tables of counts as `simulate` would, and fit them all.

    The fitted model has the form of the true one, unless `changes` sets model, link, varying
    (True, or columns of x) or penalty. For one seed the tables move smoothly with
    n and with the parameters, and the cost does not depend on n.
    """
    times, (outcomes, intercepts) = whole(times, "times"), generator(seed).spawn(2)
    options = _options(truth)
    if isinstance(truth, Fit):
        refuse_design(clusters, sd, within, x)
        population, sizes = _patterns(truth, n, times)
        names = [column.name for column in truth.encoder.columns[1:]]
    else:
        population = of_model(truth, x, sd, clusters)
        by_row, names = _sizes(n, np.ones(len(population.x))), _column_names(x, population)
        count = 1 if clusters is None else whole(clusters, "clusters", 2, by_row.sum())
        _check_cells(times * count * population.p.size)
        sizes = _by_cluster(by_row, count, within)
    # Clusters are drawn first, so that the earlier ones stay as they are when more are added.
    u = outcomes.random((len(sizes), times, *population.p[:, 1:].shape)).swapaxes(0, 1)
    v = intercepts.standard_normal((len(sizes), times)).T
    counts = multinomial_counts(u, sizes, population.shifted(v[..., None, None]))
    tables = counts if len(sizes) > 1 else counts[:, 0]
    return Refits(population, tuple(truth.categories), tuple(names), tables, options).refit(
        **changes
    )


def _from_fit(
    fit: Fit, outcomes: np.random.Generator, intercepts: np.random.Generator
) -> pd.DataFrame:
    """The people of a weighted row answer one by one, so it becomes a row for each answer."""
    spec, data, weights = fit.spec, fit.data, fit.weights
    if spec.random_intercept and fit.clusters is not None:
        p = of_fit(fit).shifted(intercepts.standard_normal(fit.clusters.max() + 1)[fit.clusters])
    else:
        p = fit.predict().to_numpy()
    several = weights.max() > 1 and (weights % 1 == 0).all()
    if several:
        counts = multinomial_counts(outcomes.random(p[:, 1:].shape), weights, p)
    else:
        counts = weights[:, None] * (pick(outcomes.random(len(p)), p)[:, None] == range(p.shape[1]))
    by_row = counts[record_of_row(fit)]
    rows, y = np.nonzero(by_row)
    data = data.iloc[rows].copy()
    if spec.weights:
        data[spec.weights] = by_row[rows, y].astype(np.int64 if several else float)
    if isinstance(fit, ChoiceFit):
        data[spec.outcome] = (fit.layout.alternative[rows] == y).astype(int)
        if several:
            data[spec.chooser] = [
                f"{key(i)}/{k + 1}" for i, k in zip(data[spec.chooser], y, strict=True)
            ]
    else:
        ordered = fit.sample.columns[spec.outcome].ordered
        data[spec.outcome] = pd.Categorical.from_codes(y, list(fit.categories), ordered)
    return data.reset_index(drop=True) if several else data


def _sizes(n: Any, shares: Array) -> Array:
    return allocate(round(shares.sum()) if n is None else n, shares)


def _by_cluster(sizes: Array, count: int, within: bool) -> Array:
    """(cluster, row): the deal that `simulate` makes, without listing the records."""
    ends, cluster = np.append(0, sizes.cumsum()), np.arange(count)[:, None]
    if within:
        return np.diff(np.ceil((ends - cluster) / count))
    first, after = (np.ceil(c * ends[-1] / count) for c in (cluster, cluster + 1))
    return np.diff(np.clip(ends, first, after))


def _patterns(fit: Fit, n: Any, times: int) -> tuple[Population, Array]:
    """The distinct rows of a fit, and the records at each as (cluster, row)."""
    every = of_fit(fit)
    x, first, pattern = np.unique(every.x, return_index=True, return_inverse=True, axis=0)
    cluster = np.zeros(len(fit.y), dtype=np.intp) if fit.clusters is None else fit.clusters
    cells = (int(cluster.max()) + 1) * len(x)
    _check_cells(times * cells * len(fit.categories))
    shares = np.bincount(cluster * len(x) + pattern.ravel(), fit.weights, cells).astype(float)
    population = Population(x, every.p[first], every.sd, every.family, every.eta[:, first])
    return population, _sizes(n, shares).reshape(-1, len(x))


def _options(truth: Any) -> dict[str, Any]:
    """How to fit the form of model that the data came from."""
    if isinstance(truth, Fit) and not isinstance(truth, ChoiceFit):
        model, link, penalty = truth.spec.model, truth.spec.link, truth.spec.penalty
        varying: Any = tuple(range(truth.encoder.varying - 1))
    elif kind := kind_of(truth):
        model, link, penalty = kind, getattr(truth, "link", "logit"), None
        varying = not getattr(truth, "parallel", True)
    else:
        raise DataError(
            say(
                "refit_many 适用于多项、累计、连续比和相邻类别模型。选择模型请用 ot.simulate 逐次生成数据，再逐次拟合。",
                "refit_many is for multinomial, cumulative, continuation-ratio and adjacent-category models. For a choice model, call ot.simulate and fit each data set in turn.",
            )
        )
    own = getattr(truth, "baseline", None)
    baseline = -1 if own is None else truth.categories.index(own)
    return {
        "model": model,
        "link": link,
        "varying": varying,
        "penalty": penalty,
        "baseline": baseline,
    }


def _column_names(x: Any, population: Population) -> list[str]:
    width = population.x.shape[1]
    if isinstance(x, pd.DataFrame) and x.shape[1] == width and not {"y", "cluster"} & set(x):
        return list(x.columns)
    return ["x"] if width == 1 else [f"x{j + 1}" for j in range(width)]


def _check_cells(cells: int) -> None:
    if cells > MOST_CELLS:
        raise DataError(
            say(
                f"模拟次数 × 群组数 × x 的行数 × 类别数 = {cells:,}，上限是 {MOST_CELLS:,}。请减少 times，或少用几个 x 的取值。",
                f"Runs × clusters × rows of x × categories is {cells:,}, and the limit is {MOST_CELLS:,}. Lower times, or use fewer values of x.",
            )
        )
