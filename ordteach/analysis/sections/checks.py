"""Are the data thick enough for the model, and can its predictors be told apart?"""

import numpy as np

from ordteach.analysis.document import Document
from ordteach.analysis.sections.phrases import DASH, count, decimal, in_full, named
from ordteach.analysis.sections.sample import with_spread
from ordteach.analysis.study import Study
from ordteach.text import listed, say

HIGH_VIF = 5
_THIN_CELL, _THIN_CATEGORY, _PER_PARAMETER = 5, 10, 10


def sparseness(study: Study, document: Document) -> None:
    fit, cells, empty, thin = study.fit, [], [], 0
    for name in study.request.predictors:
        cells.append([in_full(study, name)])
        if name not in fit.levels:
            cells.append([say("均值（标准差）", "Mean (SD)"), *_means(study, name)])
            continue
        for level, counts in zip(fit.levels[name], study.crosstab(name), strict=True):
            shares = (f"{count(n)} ({100 * n / counts.sum():.1f})" for n in counts)
            cells.append([str(level), count(counts.sum()), *shares])
            empty += [f"“{name} = {level}”"] * (not counts.all())
            thin += int((counts < _THIN_CELL).sum())
    note = say(
        "分类变量为频数（行百分比）。", "For categorical predictors, counts (row percentages)."
    )
    document.table(
        say("各解释变量与结果的交叉分布", "The outcome by each predictor"),
        [say("变量", "Variable"), "n", *map(str, fit.categories)],
        cells,
        [note] if fit.levels else [],
    )
    document.reading(
        say(
            f"这是未经调整的原始分布，用来发现稀疏之处。按经验，每个类别至少应有 {_THIN_CATEGORY} 例，每个参数至少有 {_PER_PARAMETER} 例，少于 {_THIN_CELL} 例的格子不宜多。",
            f"These raw figures are adjusted for nothing; they show where the data are thin. As rules of thumb, look for at least {_THIN_CATEGORY} records per category and {_PER_PARAMETER} per parameter, and few cells below {_THIN_CELL}.",
        )
    )
    rare = [c for c, n in zip(fit.categories, fit.counts, strict=True) if n < _THIN_CATEGORY]
    each = fit.n / fit.n_params
    trouble = bool(rare or empty or each < _PER_PARAMETER)
    document.finding(
        say(
            f"最小的类别有 {count(fit.counts.min())} 例；模型有 {fit.n_params} 个参数，平均每个参数 {each:,.1f} 例。",
            f"The smallest category has a count of {count(fit.counts.min())}. The model has {fit.n_params} parameters, or {each:,.1f} records for each.",
        ),
        say(f"类别{named(rare)}太小。", f"There are too few records in {named(rare)}.")
        * bool(rare),
        say(
            f"有 {thin} 个格子少于 {_THIN_CELL} 例。",
            f"There are fewer than {_THIN_CELL} records in {thin} of the cells.",
        )
        * bool(thin),
        say(f"{listed(empty)}有空格子。", f"There is an empty cell at {listed(empty)}.")
        * bool(empty),
        say(
            "相关的估计不稳定，p 值和区间只是粗略的近似；可以合并含义相近的类别或水平，或减少解释变量。",
            "The estimates concerned are unstable, and their p-values and intervals only rough. Consider merging categories or levels of similar meaning, or using fewer predictors.",
        )
        * trouble,
        say("未见稀疏问题。", "Nothing here is too thin.") * (not trouble and not thin),
    )


def _means(study: Study, name: str) -> list[str]:
    fit, spread, cells = study.fit, study.moments(name)[1], []
    for k in range(len(fit.categories)):
        mean, sd = study.moments(name, fit.y == k)
        shown = DASH if np.isnan(sd) else with_spread(sd, spread)
        cells.append(f"{with_spread(mean, spread)}\n({shown})")
    return [count(fit.n), *cells]


def collinearity(study: Study, document: Document) -> None:
    if len(study.request.predictors) == 1:
        document.text(
            say(
                "只有一个解释变量，不存在变量间的共线性问题。",
                "With one predictor there is no collinearity to check.",
            )
        )
        return
    table = study.vif
    note = say(
        "GVIF 为广义方差膨胀因子；调整后 VIF 是它的 1/自由度 次方，自由度为 1 时即通常的 VIF。",
        "GVIF is the generalised variance inflation factor. The adjusted VIF is GVIF to the power 1/df; with 1 df it is the usual VIF.",
    )
    document.table(
        say("共线性诊断", "Collinearity"),
        [say("变量", "Variable"), say("自由度", "df"), "GVIF", say("调整后 VIF", "Adjusted VIF")],
        [[r.term, str(r.df), decimal(r.vif), decimal(r.adjusted)] for r in table.itertuples()],
        [note],
    )
    document.reading(
        say(
            f"1 表示该变量与其他解释变量不相关；调整后的值超过 {HIGH_VIF}，说明它的效应很难与其他变量分开。",
            f"A value of 1 means that a predictor is unrelated to the others. An adjusted value above {HIGH_VIF} means that its effect is hard to tell from theirs.",
        )
    )
    largest = decimal(table["adjusted"].max(), 2)
    if high := list(table["term"][table["adjusted"] > HIGH_VIF]):
        document.finding(
            say(
                f"{named(high)}的共线性较强（最大 {largest}）：系数的标准误因此变大，单独看可能不显著，但预测概率基本不受影响。若几个变量测的是同一件事，可只留一个，或合成一个指标。",
                f"Collinearity is strong for {named(high)} (up to {largest}). It widens the standard errors, so a predictor may look non-significant on its own, but it does little harm to predicted probabilities. If several predictors measure the same thing, keep one or combine them.",
            )
        )
    else:
        document.finding(
            say(
                f"最大的调整后 VIF 为 {largest}，未见严重的共线性。",
                f"The largest adjusted VIF is {largest}, so collinearity is not a concern.",
            )
        )
