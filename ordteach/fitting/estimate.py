"""From a model and its rows to a Fit, or to the reason why there is none."""

from dataclasses import replace
from functools import reduce

import numpy as np

from ordteach.errors import DataError
from ordteach.fitting.columns import key
from ordteach.fitting.design import Design, blocks, standardise
from ordteach.fitting.encoding import Encoder
from ordteach.fitting.families import Codes, get_family
from ordteach.fitting.firth import Firth
from ordteach.fitting.likelihood import Likelihood, sandwich
from ordteach.fitting.mixed import Mixed, maximise_mixed
from ordteach.fitting.newton import Objective
from ordteach.fitting.notes import notes_on
from ordteach.fitting.peak import Peak, invert
from ordteach.fitting.result import Fit
from ordteach.fitting.sample import Sample, occupied
from ordteach.fitting.separation import Margins, find_separation, separation_error
from ordteach.fitting.spec import Spec, check_penalty
from ordteach.fitting.threads import one_thread
from ordteach.models import Array
from ordteach.models.probabilities import position
from ordteach.text import Text, say
from ordteach.waiting import waiting


@one_thread()
@waiting(Text("拟合模型", "Fitting the model"))
def estimate(spec: Spec, sample: Sample) -> Fit:
    _check_options(spec)
    outcome, notes = occupied(spec.outcome, sample.columns[spec.outcome])
    sample, categories, baseline = sample.with_column(spec.outcome, outcome), outcome.labels, -1
    if spec.model == "multinomial":
        baseline = -1 if spec.baseline is None else position(key(spec.baseline), categories)
        everything = tuple(term.name for term in spec.terms)
        spec = replace(spec, baseline=categories[baseline], varying=everything)
    family = get_family(spec.model, len(categories), spec.link, baseline)
    encoder = Encoder(spec, sample, family.equations)
    matrix = encoder.matrix(sample.columns, len(sample.weights), spec.sign)
    design = Design(matrix, encoder.varying, family.equations)
    transform = design.expand(standardise(matrix, [column.name for column in encoder.columns]))
    clusters = _clusters(spec, sample)

    fixed = Likelihood(family, design, outcome.values, sample.weights)
    likelihood: Objective = fixed
    penalised = Firth(fixed) if spec.penalty else None
    solution = fixed.maximise(penalised)
    if not (solution.converged or spec.penalty):
        _refuse_separation(spec, sample, encoder, fixed)
    if spec.link == "cauchit":
        solution = fixed.second_opinion(solution, penalised)
    if spec.random_intercept and clusters is not None:
        likelihood, solution = maximise_mixed(Mixed(fixed, clusters), solution.theta)
        transform = np.pad(transform, (0, 1))
        transform[-1, -1] = 1
    with np.errstate(all="ignore"):
        point = fixed(solution.theta) if spec.penalty else solution.point
    covariance = invert(solution, point.information, _advice(spec))
    if spec.cluster and clusters is not None:
        scores = fixed.cluster_scores(solution.theta, clusters)
        covariance = sandwich(covariance, scores, len(scores))

    crossed = (
        _crossed_rows(fixed, solution.theta) if spec.model == "cumulative" and spec.varying else 0
    )
    peak = Peak(likelihood, penalised or likelihood, solution, transform, covariance)
    notes += notes_on(spec, sample, encoder, clusters, crossed, peak.params[-1])
    loglik = float(point.loglik)
    return Fit(spec, sample, encoder, categories, peak, loglik, notes, estimate, crossed > 0)


def _check_options(spec: Spec) -> None:
    check_penalty(spec.penalty)
    if spec.random_intercept and (spec.model != "cumulative" or spec.penalty or spec.cluster):
        raise DataError(
            say(
                "random_intercept= 只适用于累计模型，且不能与 cluster= 或 penalty= 同用。其他模型请用 cluster= 得到群组稳健标准误。",
                "random_intercept= is for the cumulative model, without cluster= or penalty=. For the other models, cluster= gives cluster-robust errors.",
            )
        )
    if spec.baseline is not None and spec.model != "multinomial":
        raise DataError(
            say(
                '有序模型没有基准类。请用 order= 指定顺序，或改用 model="multinomial"。',
                'An ordinal model has no baseline category. Give its order with order=, or use model="multinomial".',
            )
        )
    if not spec.intercept:
        raise DataError(
            say(
                "模型总是带有截距或阈值。请去掉公式里的“- 1”或“0 +”。",
                "The model always has intercepts or thresholds. Remove “- 1” or “0 +” from the formula.",
            )
        )


def _clusters(spec: Spec, sample: Sample) -> Codes | None:
    name = spec.cluster or spec.random_intercept
    if name is None:
        return None
    clusters, y = sample.columns[name].coded().values, sample.columns[spec.outcome].values
    if clusters.max() == 0:
        raise DataError(
            say(
                f"“{name}”只有一个群组；至少需要两个，最好有几十个。",
                f"“{name}” has only one cluster; at least two are needed, and dozens are better.",
            )
        )
    if spec.random_intercept and len(np.unique(clusters * (y.max() + 1) + y)) == clusters.max() + 1:
        raise DataError(
            say(
                f"在“{name}”的每个群组内，结果都只有一个取值，随机截距的标准差无法估计。请改用 cluster=，或检查这一列。",
                f"The outcome never varies within a cluster of “{name}”, so the sd of a random intercept cannot be estimated. Use cluster= instead, or check that column.",
            )
        )
    return clusters


def _refuse_separation(spec: Spec, sample: Sample, encoder: Encoder, fixed: Likelihood) -> None:
    # On the raw columns a direction can be put down to the terms that it moves.
    raw = replace(fixed.design, matrix=encoder.matrix(sample.columns, len(fixed.y), spec.sign))
    owners = np.array([column.term for column in encoder.columns], dtype=object)[raw.columns]
    terms = {term.name: np.flatnonzero(owners == term.name) for term in spec.terms}
    found = find_separation(Margins.of(replace(fixed, design=raw)), terms)
    if found is None:
        return
    parts = {part for term in spec.terms if term.name in found.terms for part in term.parts}
    codings = [coding for name, coding in encoder.codings.items() if name in parts]
    cells = np.array([], dtype=object)
    if codings and all(coding.levels for coding in codings):
        described = [
            np.array([f"{c.factor.name} = {level}" for level in c.levels or ()], dtype=object)[
                c.encode(sample.columns)[found.rows]
            ]
            for c in codings
        ]
        cells = reduce(lambda left, right: left + " & " + right, described)
    labels = sample.columns[spec.outcome].labels
    raise separation_error(found, labels, cells.tolist(), firth=not spec.random_intercept)


def _advice(spec: Spec) -> str:
    if spec.penalty and spec.varying and spec.model == "cumulative":
        return say(
            '非平行的累计曲线相碰时，Firth 惩罚也没有最高点。请减少 varying= 中的项、合并类别，或改用 model="adjacent"。',
            'Where non-parallel cumulative curves meet, even Firth\'s penalty has no peak. List fewer terms in varying=, merge categories, or use model="adjacent".',
        )
    if spec.random_intercept:
        return say(
            "群组内的结果可能几乎没有变化。请改用 cluster=，或换一个连接函数。",
            "The outcome may hardly vary within clusters. Use cluster= instead, or another link.",
        )
    return say(
        "请检查极端值、合并稀少的类别，或简化模型。",
        "Check for extreme values, merge rare categories, or simplify the model.",
    )


def _crossed_rows(fixed: Likelihood, theta: Array) -> int:
    etas = (fixed.design.take(rows).eta(theta) for rows in blocks(len(fixed.y), 1))
    return sum(int((np.diff(eta, axis=0) < 0).any(axis=0).sum()) for eta in etas)
