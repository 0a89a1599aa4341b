"""The whole analysis in prose: a few lines for the top, and paragraphs to adapt for a thesis."""

from importlib.metadata import version

from ordteach.analysis.document import Document
from ordteach.analysis.sections import parallel
from ordteach.analysis.sections.checks import HIGH_VIF
from ordteach.analysis.sections.model import adjusted, overall_name, term_method
from ordteach.analysis.sections.phrases import (
    chi_square,
    clauses,
    count,
    decimal,
    introduced,
    joined,
    model_name,
    named,
    percent,
)
from ordteach.analysis.sections.slopes import (
    MOST_DESCRIBED,
    described,
    only_the_strongest,
    slopes_of,
)
from ordteach.analysis.study import ALPHA, Study
from ordteach.text import say


def overview(study: Study) -> list[str]:
    found, unclear = study.significant, study.insignificant
    most = MOST_DESCRIBED if len(study.ranked) <= MOST_DESCRIBED else 5  # it must stay brief
    found = found if len(found) <= most else study.ranked[: len(found)]
    yes = joined([introduced(study, name) for name in found], "and", most)
    no = joined([introduced(study, name) for name in unclear], "or", most)
    parts = [
        say(f"{yes}与结果的关联有统计学意义", f"the outcome is significantly associated with {yes}")
    ] * bool(found)
    parts += [
        say(
            f"没有足够的证据表明{no}与结果有关联",
            f"there is not enough evidence of an association with {no}",
        )
    ] * bool(unclear)
    if not parts:
        return [
            say(
                "各变量的检验无法完成，原因见下文。",
                "The predictors could not be tested; see below.",
            )
        ]
    return [
        clauses([adjusted(study) + parts[0], *parts[1:]]),
        say(
            "数据明显偏离平行线假设，引用系数之前请先看该节的建议。",
            "The data depart markedly from parallel lines: read the advice in that section before quoting the coefficients.",
        )
        * parallel.is_serious(study),
    ]


def paragraphs(study: Study, document: Document) -> None:
    document.text(
        say(
            "下面的文字可作为论文的初稿。请补上研究设计、抽样方法、变量的单位和选择这些变量的理由，并按你的论文调整表号。",
            "The paragraphs below are a first draft. Add your design, your sampling, the units of the variables and your reasons for choosing them, and renumber the tables to suit your thesis.",
        ),
        kind="reading",
    )
    document.text(*_methods(study, document), label=say("统计方法：", "Methods. "))
    document.text(*_results(study), label=say("结果：", "Results. "))
    for sentences in _associations(study, _cited(document, "terms", "slopes")):
        document.text(*sentences)


def _cited(document: Document, *keys: str) -> str:
    numbers = [str(document.cited[key]) for key in keys if key in document.cited]
    plural = "s" * (len(numbers) > 1)
    return say(joined([f"表 {n} " for n in numbers]).strip(), f"Table{plural} {joined(numbers)}")


def _methods(study: Study, document: Document) -> list[str]:
    fit, spec = study.fit, study.fit.spec
    outcome = introduced(study, spec.outcome)
    predictors = joined([introduced(study, name) for name in study.request.predictors])
    if fit.baseline is None:
        scale = say("由低到高依次为", "from low to high: ") + named(fit.categories, 50)
    else:
        scale = say(f"以“{fit.baseline}”为基准类", f"with “{fit.baseline}” as the baseline")
    size, coding = len(fit.categories), _cited(document, "coding")
    levels = [
        say(f"“{name}”以“{x}”为参照", f"“{x}” for “{name}”") for name, x in fit.reference.items()
    ]
    references = say("，".join(levels), joined(levels))
    groups = 0 if fit.clusters is None else fit.clusters.max() + 1
    return [
        say(
            f"以{outcome}为结果变量（{size} 个类别，{scale}），以{predictors}为解释变量，建立{model_name(fit)}，变量赋值见{coding}。",
            f"The outcome {outcome} ({size} categories, {scale}) was regressed on {predictors} using the {model_name(fit)} (coding in {coding}).",
        ),
        say(
            f"分类解释变量以哑变量纳入，{references}。",
            f"Categorical predictors were dummy-coded; the reference {'levels were' if len(levels) > 1 else 'level was'} {references}.",
        )
        * bool(fit.levels),
        say(
            f"{named(study.numbers, 1000)}按数值纳入。",
            f"{named(study.numbers, 1000)} entered the model as {'numeric variables' if len(study.numbers) > 1 else 'a numeric variable'}.",
        )
        * bool(study.numbers),
        say(
            f"{named(spec.varying)}的系数允许随切点变化。",
            f"The coefficients of {named(spec.varying)} were allowed to differ between cuts.",
        )
        * bool(spec.varying and fit.baseline is None),
        say(
            "参数用 Firth 惩罚似然法估计。",
            "Parameters were estimated by Firth's penalised likelihood.",
        )
        if spec.penalty
        else say("参数用最大似然法估计。", "Parameters were estimated by maximum likelihood."),
        say(
            f"数据按“{spec.weights}”作频数加权。",
            f"Rows were weighted by the frequencies in “{spec.weights}”.",
        )
        * bool(spec.weights),
        say(
            f"考虑到同一“{spec.cluster}”的记录不独立，采用群组稳健标准误（{groups:,} 个群组），所得系数为总体平均效应。",
            f"Because records that share a value of “{spec.cluster}” are not independent, standard errors were cluster-robust ({groups:,} clusters); the coefficients are population-averaged.",
        )
        * bool(groups),
        say("有缺失值的记录整条剔除。", "Records with a missing value were excluded.")
        * bool(fit.n_rows_missing),
        say(
            f"各解释变量的总体效应采用{term_method(fit)}判断。",
            f"Predictors were assessed with {term_method(fit)}.",
        ),
        parallel.method_used(study),
        say(
            f"检验均为双侧，显著性水平为 {ALPHA}，未作多重比较校正。分析使用 Python 的 ordteach {version('ordteach')} 完成。",
            f"Tests were two-sided at the {ALPHA} level, without adjustment for multiple comparisons. The analysis used the Python package ordteach {version('ordteach')}.",
        ),
    ]


def _results(study: Study) -> list[str]:
    fit, sentences = study.fit, [_sample(study)]
    if len(study.request.predictors) > 1:
        largest = study.vif["adjusted"].max()
        sentences.append(
            say(
                f"解释变量的调整后方差膨胀因子最大为 {decimal(largest, 2)}，{'共线性较强' if largest > HIGH_VIF else '未见严重共线性'}。",
                f"The largest adjusted variance inflation factor was {decimal(largest, 2)}, indicating {'strong' if largest > HIGH_VIF else 'no serious'} collinearity.",
            )
        )
    if test := fit.model_test:
        result, significant = overall_name(fit) + chi_square(test), test.p < ALPHA
        sentences.append(
            say(
                f"模型整体检验{'有' if significant else '无'}统计学意义（{result}）。",
                f"The overall test of the model was {'' if significant else 'not '}significant ({result}).",
            )
        )
    if parallel.applies(study):
        accepted = study.parallel.p >= ALPHA
        sentences += [parallel.verdict(study), parallel.size(study) * (not accepted)]
        sentences.append(parallel.untested(study))
        sentences.append(
            say(
                "因此，共同的系数只能看作各切点效应的粗略平均。",
                "The common coefficients are therefore only rough averages over the cuts.",
            )
            * parallel.is_serious(study)
        )
    return sentences


def _sample(study: Study) -> str:
    fit, dropped = study.fit, study.fit.n_rows_missing
    shares = joined(
        [
            say(
                f"“{name}”有 {count(n)} 例（{percent(n / fit.n)}）",
                f"{count(n)} ({percent(n / fit.n)}) in “{name}”",
            )
            for name, n in zip(fit.categories, fit.counts, strict=True)
        ]
    )
    rows = say("行", "row" if dropped == 1 else "rows")
    after = say(
        f"剔除有缺失值的 {dropped:,} {rows}后，",
        f"after excluding {dropped:,} {rows} with missing values, ",
    )
    included = say(
        f"共纳入 {count(fit.n)} 例，其中{shares}",
        f"the analysis included {count(fit.n)} records: {shares}",
    )
    return clauses([after * bool(dropped) + included])


def _associations(study: Study, tables: str) -> list[list[str]]:
    """Paragraphs: the joint tests, each significant predictor, and the rest."""
    outcome, found, unclear = study.fit.spec.outcome, study.significant, study.insignificant
    tests = {row.term: chi_square(row) for row in study.term_tests.itertuples()}
    told, slopes = study.strongest(found, MOST_DESCRIBED), slopes_of(study.fit)

    def with_tests(names: list[str], word: str) -> str:
        tested = [say(f"“{x}”（{tests[x]}）", f"“{x}” ({tests[x]})") for x in names]
        return joined(tested, word, MOST_DESCRIBED)

    yes = with_tests([*told, *(name for name in found if name not in told)], "and")
    association = say(
        f"{yes}与“{outcome}”的关联有统计学意义，见{tables}",
        f"“{outcome}” was significantly associated with {yes}; see {tables}",
    )
    closing = [
        only_the_strongest() * (len(told) < len(found)),
        say(
            f"未发现{with_tests(unclear, 'or')}与“{outcome}”存在有统计学意义的关联。",
            f"No significant association was found with {with_tests(unclear, 'or')}.",
        )
        * bool(unclear),
        parallel.cancelling(study),
        say(
            "以上结果反映的是统计关联，能否作因果解释取决于研究设计。",
            "These results are associations; whether they can be read as causal depends on the design of the study.",
        ),
    ]
    return [
        [clauses([adjusted(study) + association]) * bool(found)],
        *(described(study, name, slopes[name], brief=True) for name in told),
        closing,
    ]
