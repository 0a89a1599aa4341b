"""The model's equation, the tests of all its slopes and of each variable, and its thresholds."""

import numpy as np

from ordteach.analysis.document import Document
from ordteach.analysis.sections.phrases import (
    chi_square,
    chi_square_table,
    clauses,
    cut_name,
    decimal,
    model_name,
    named,
    p_cell,
    percent,
)
from ordteach.analysis.study import ALPHA, Study
from ordteach.fitting import Fit, display
from ordteach.models import get_link
from ordteach.text import say


def equation(study: Study, document: Document) -> None:
    fit, varying = study.fit, named(study.fit.spec.varying)
    if fit.baseline is not None:
        meaning = say(
            f"其中 j 是基准类“{fit.baseline}”以外的各个类别，每个类别有自己的截距 αⱼ 和系数 βⱼ。",
            f"Here j is any category but the baseline, “{fit.baseline}”, and each has its own intercept αⱼ and slopes βⱼ.",
        ) + say(
            "模型假定任意两个类别的概率比与其他类别无关（无关选项独立性，IIA）；如果有两个类别几乎可以互相替代，应考虑合并它们。",
            " The model assumes that the ratio of any two categories' probabilities does not depend on the others (independence of irrelevant alternatives, IIA); if two categories are near substitutes, consider merging them.",
        ) * (len(fit.categories) > 2)
    else:
        meaning = say(
            "其中 k 是由低到高的第 k 个类别，αₖ 是阈值。系数为正，表示倾向于更高的类别。",
            "Here k counts the categories from low to high, and αₖ is a threshold. A positive coefficient means a tendency towards higher categories.",
        )
        if fit.spec.model == "cumulative":
            meaning += say(
                "注意系数前是减号（与 SPSS、Stata 和 R 的 polr 相同）；写成加号的教材或软件，系数的符号与这里相反。",
                " Note the minus sign before the coefficients, as in SPSS, Stata and R's polr; a text or a program that adds them gives the opposite signs.",
            )
        if fit.spec.varying:
            meaning += say(
                f"z 代表{varying}，其系数 γₖ 在每个切点单独估计。",
                f" z stands for {varying}, with a separate coefficient γₖ at each cut.",
            )
    document.text(display.equation(fit), kind="equation")
    document.text(say(f"这是{model_name(fit)}，", f"This is the {model_name(fit)}."), meaning)


def overall_name(fit: Fit) -> str:
    if fit.spec.cluster:
        return say("稳健 Wald ", "robust Wald ")
    return "Wald " if fit.spec.penalty else say("似然比 ", "likelihood-ratio ")


def overall(study: Study, document: Document) -> None:
    fit, test = study.fit, study.fit.model_test
    if test is None:
        document.caution(
            say(
                "无法作整体检验：累计概率曲线发生了交叉，或群组数少于系数的个数。",
                "There is no overall test: the cumulative curves cross, or there are too few clusters for this many coefficients.",
            )
        )
        return
    name, plain = overall_name(fit), not (fit.spec.cluster or fit.spec.penalty)
    columns = {
        f"{name[0].upper()}{name[1:]}χ²": decimal(test.statistic),
        say("自由度", "df"): str(test.df),
        "p": p_cell(test.p),
    }
    if plain:
        columns[say("对数似然", "Log-likelihood")] = decimal(fit.loglik)
        columns |= {"AIC": decimal(fit.aic), "BIC": decimal(fit.bic)}
        columns["McFadden R²"] = decimal(fit.pseudo_r2)
    note = say(
        "记录不独立或似然带有惩罚时，AIC、BIC 和伪 R² 不再有通常的含义，故不列出。",
        "AIC, BIC and pseudo-R² lose their usual meaning with clustered records or a penalised likelihood, and are left out.",
    )
    caption = say("模型的整体检验", "Overall test of the model")
    document.table(caption, [*columns], [[*columns.values()]], [] if plain else [note], labels=0)
    document.reading(
        say(
            "原假设是所有解释变量的系数都为 0。p < 0.05 只说明至少有一个变量与结果有关联，不说明模型设定正确，也不说明预测得准。",
            "The null hypothesis is that every predictor's coefficient is 0. A p below 0.05 says only that at least one predictor is associated with the outcome, not that the model is correctly specified or predicts well.",
        ),
        say(
            "AIC 和 BIC 只用于比较同一批记录上的不同模型，越小越好。McFadden R² 不是“解释的方差比例”，通常远小于线性回归的 R²。",
            "AIC and BIC serve only to compare models of the same records; smaller is better. McFadden's R² is not a share of variance explained, and is usually far below the R² of a linear regression.",
        )
        * plain,
    )
    document.finding(
        say(
            f"{name}{chi_square(test)}，解释变量整体上与“{fit.spec.outcome}”有关联。",
            f"Taken together, the predictors are associated with “{fit.spec.outcome}” ({name}{chi_square(test)}).",
        )
        if test.p < ALPHA
        else say(
            f"{name}{chi_square(test)}，没有足够的证据表明解释变量整体上与“{fit.spec.outcome}”有关联；下面即使有个别系数显著，也应谨慎对待。",
            f"There is not enough evidence that the predictors, taken together, are associated with “{fit.spec.outcome}” ({name}{chi_square(test)}). Treat any single significant coefficient below with caution.",
        )
    )


def term_method(fit: Fit) -> str:
    if fit.spec.cluster:
        return say("群组稳健 Wald 检验", "cluster-robust Wald tests")
    if fit.spec.penalty:
        return say("惩罚似然比检验", "penalised likelihood-ratio tests")
    return say("似然比检验", "likelihood-ratio tests")


def adjusted(study: Study) -> str:
    several = len(study.request.predictors) > 1
    return say("调整其他变量后，", "with the other predictors held fixed, ") * several


def terms(study: Study, document: Document) -> None:
    fit, tests = study.fit, study.term_tests
    document.table(
        say(
            f"各变量的联合检验（{term_method(fit)}）",
            f"Joint test of each predictor ({term_method(fit)})",
        ),
        *chi_square_table(tests["term"], tests),
        tests["note"],
        key="terms",
    )
    document.reading(
        say(
            "每一行把一个变量的全部系数放在一起检验，其他变量留在模型里。判断一个多水平的变量是否与结果有关，应看这里：它不随参照水平或基准类的选择而变。",
            "Each row tests all the coefficients of one predictor together, with the others kept in the model. Judge a predictor with several levels here, since this test does not depend on the choice of reference level or baseline.",
        )
    )
    found, unclear = study.significant, study.insignificant
    association = say(
        f"{named(found)}与结果的关联有统计学意义",
        f"the association with the outcome is statistically significant for {named(found)}",
    )
    document.finding(
        clauses([adjusted(study) + association]) * bool(found),
        say(
            f"{named(unclear)}未达到显著水平：这表示证据不足，不等于没有关联，请结合系数的置信区间来看。",
            f"The test is not significant for {named(unclear, word='or')}. That is a lack of evidence, not evidence of no association; see how wide the confidence intervals are.",
        )
        * bool(unclear),
    )


def thresholds(study: Study, document: Document) -> None:
    fit = study.fit
    if fit.baseline is not None:
        return
    table = fit.coefficients.iloc[: len(fit.equations)]
    document.table(
        say("阈值", "Thresholds"),
        [say("切点", "Cut"), say("阈值 α", "Threshold α"), say("标准误", "SE"), "95% CI"],
        [
            [
                cut_name(fit, k),
                decimal(r.estimate),
                decimal(r.se),
                f"[{decimal(r.low)}, {decimal(r.high)}]",
            ]
            for k, r in enumerate(table.itertuples())
        ],
    )
    cumulative = fit.spec.model == "cumulative" and not fit.spec.varying
    document.reading(
        say(
            "阈值是各切点的截距，决定分类变量都取参照水平、数值变量都取 0 时各类别的概率。通常只报告，不检验，也不作实质解释。",
            "The thresholds are the intercepts of the cuts. They fix the probabilities where every categorical predictor is at its reference level and every numeric one is 0. Report them, but there is seldom a reason to test or interpret them.",
        ),
        say(
            "把一条记录的 βx 与阈值比较，它落入的区间对应预测的中位类别，不一定是概率最大的类别。",
            "The interval between thresholds in which a record's βx falls gives its median category, which need not be its most probable one.",
        )
        * bool(cumulative and np.isclose(get_link(fit.spec.link).cdf(np.zeros(1))[0], 0.5)),
    )
    if outside := [
        x for x in study.numbers if not study.values(x).min() <= 0 <= study.values(x).max()
    ]:
        document.finding(
            say(
                f"{named(outside)}取 0 不在数据范围内，所以这里的阈值不对应任何真实的记录；概率请看后面的预测概率表。",
                f"Zero lies outside the data for {named(outside)}, so these thresholds describe no real record. For probabilities, see the table of predictions below.",
            )
        )
        return
    p = fit.family.probabilities(table["estimate"].to_numpy()[:, None])[0]
    if not np.isnan(p).any():
        shares = [
            f"“{c}”{say('为', '')} {percent(x)}" for c, x in zip(fit.categories, p, strict=True)
        ]
        document.finding(
            say(
                f"对分类变量都取参照水平、数值变量都取 0 的记录，各类别的概率：{'、'.join(shares)}。",
                f"With every predictor at its reference level or at 0, the probabilities are: {', '.join(shares)}.",
            )
        )
