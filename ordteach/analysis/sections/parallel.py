"""Are the slopes the same at every cut, how much does it matter, and what should be done?"""

import numpy as np

from ordteach.analysis.document import Document
from ordteach.analysis.sections.phrases import (
    DASH,
    chi_square,
    chi_square_table,
    cut_name,
    decimal,
    named,
    per_step,
    points,
)
from ordteach.analysis.study import ALPHA, Study
from ordteach.analysis.wording import reworded
from ordteach.text import Text, say

# A rule of thumb: the departure is small if 95% of the records' probabilities are within this.
SMALL_ERROR = 0.05
_ORDINARY = 0.25  # above this p, the slopes differ as noise often makes them
METHODS = {
    "brant": Text(" Brant 检验", "Brant test"),
    "wald": Text(" Wald 检验", "Wald test"),
    "score": Text("得分检验", "score test"),
}


def applies(study: Study) -> bool:
    fit = study.fit
    shares_a_slope = len(fit.spec.varying) < len(fit.spec.terms)
    return fit.baseline is None and len(fit.categories) > 2 and shares_a_slope


def assumption(study: Study, document: Document) -> None:
    tests, method = study.parallel_tests, study.parallel.method
    if not applies(study):
        document.text(study.parallel.note)
        return
    if np.isnan(study.parallel.p):
        document.text(
            say("这里不作平行线检验。", "No test of parallel lines is given."), _why_not(study)
        )
    else:
        everything = (
            say("共用斜率的全部变量", "All shared slopes")
            if study.fit.spec.varying
            else say("全部变量", "All predictors")
        )
        names = [everything, *tests["term"].iloc[1:]]
        why_score = say(
            "数据有空格子，无法逐个切点单独拟合，故采用得分检验；数据稀疏时它偏于拒绝原假设。",
            "Empty cells rule out a separate fit at each cut, so the score test is used; in thin data it rejects too often.",
        )
        document.table(
            say(
                f"平行线检验（{METHODS[method].zh.strip()}）", f"Parallel lines ({METHODS[method]})"
            ),
            *chi_square_table(names, tests),
            [why_score] if method == "score" else [],
        )
        document.reading(
            say(
                "模型假定每个变量的斜率在所有切点上都相同，这就是原假设。p < 0.05 表示有偏离的证据。小样本容易漏掉真实的偏离，大样本又会查出无关紧要的偏离，所以还要看偏离有多大。",
                "The model assumes that a predictor has the same slope at every cut, and that is the null hypothesis: p < 0.05 is evidence of a departure. Small samples miss real departures and large ones flag trifles, so the size of the departure matters too.",
            )
        )
        document.finding(verdict(study), _culprits_sentence(study), cancelling(study))
    if study.fit.curves_cross:
        return
    _slopes(study, document)
    document.finding(size(study), study.parallel_error["note"], untested(study))
    document.text(_advice(study), kind="finding", label=say("建议：", "What to do. "))


def _why_not(study: Study) -> str:
    if study.fit.spec.cluster:
        return say(
            "通常的检验假定记录相互独立，而同一群组内的记录并不独立；下面直接看偏离的大小。",
            "The usual tests assume independent records, and those in one cluster are not; the size of the departure is shown instead.",
        )
    return str(study.parallel.note)


def _slopes(study: Study, document: Document) -> None:
    fit, table, rows = study.fit, study.cut_slopes, []
    cuts = len(fit.equations)
    for j, column in enumerate(fit.encoder.columns[1:]):
        own = table.iloc[j * cuts : (j + 1) * cuts]
        if column.term not in fit.spec.varying:
            step = study.steps.get(column.term, 1.0)
            common, label = step * own["common"].iloc[0], fit.encoder.label(column)
            label += say(f"（{per_step(step)}）", f" ({per_step(step)})") * (step != 1)
            cells = [
                DASH if np.isnan(slope) else f"{decimal(slope)}\n({decimal(se)})"
                for slope, se in step * own[["estimate", "se"]].to_numpy()
            ]
            rows.append([label, decimal(common), *cells])
    document.table(
        say("各切点单独估计的斜率", "The slopes, estimated separately at each cut"),
        [
            say("变量", "Variable"),
            say("共同斜率", "Common slope"),
            *(cut_name(fit, k) for k in range(cuts)),
        ],
        rows,
        [say("括号内为标准误。", "Standard errors are in brackets."), *table["note"]],
    )
    document.reading(
        say(
            f"假设成立时，同一行的各个斜率应当接近。偏离是否要紧，看它使预测概率改变多少：作为经验标准，95% 的记录改变不超过 {100 * SMALL_ERROR:.0f} 个百分点，就算小。",
            f"If the assumption holds, the slopes in a row are alike. Whether a departure matters depends on how far it moves the predicted probabilities; as a rule of thumb it is small if 95% of the records move by no more than {100 * SMALL_ERROR:.0f} percentage points.",
        )
    )


def method_used(study: Study) -> str:
    if not applies(study) or np.isnan(study.parallel.p):
        return ""
    name = METHODS[study.parallel.method]
    return say(
        f"平行线假设采用{name}评估。",
        f"The parallel-lines assumption was examined with the {name}.",
    )


def verdict(study: Study) -> str:
    test, name = study.parallel, METHODS[study.parallel.method]
    if np.isnan(test.p):
        return ""
    if _cannot_tell(study):
        return say(
            f"{name.zh}的结果为 {chi_square(test)}，但数据对这么多自由度而言过于稀疏，检验不可靠。",
            f"The {name} gave {chi_square(test)}, but the data were too thin for so many degrees of freedom, and the test is unreliable.",
        )
    if test.p < ALPHA:
        return say(
            f"{name.zh.strip()}拒绝了平行线假设（{chi_square(test)}）。",
            f"The {name} rejected the parallel-lines assumption ({chi_square(test)}).",
        )
    return say(
        f"{name.zh.strip()}未拒绝平行线假设（{chi_square(test)}）。",
        f"The {name} did not reject the parallel-lines assumption ({chi_square(test)}).",
    )


def _cannot_tell(study: Study) -> bool:
    """With few records for each free slope, the score test rejects lines that are parallel."""
    test = study.parallel
    return test.method == "score" and test.p < ALPHA and study.fit.n < 10 * test.df


def size(study: Study) -> str:
    error = study.parallel_error
    if np.isnan(error["p95"]):
        return ""
    return say(
        f"与各切点斜率自由的模型相比，预测概率平均相差 {points(error['typical'])}，95% 的记录相差不超过 {points(error['p95'])}（每条记录取相差最大的类别）。",
        f"Against a model with a free slope at every cut, the predicted probabilities differed by {points(error['typical'])} on average, and by at most {points(error['p95'])} for 95% of the records (taking each record's worst category).",
    )


def is_serious(study: Study) -> bool:
    """Both beyond noise and large."""
    clear = applies(study) and (study.parallel.p < ALPHA or _apart(study))
    return bool(clear and not _cannot_tell(study) and study.parallel_error["p95"] > SMALL_ERROR)


def _apart(study: Study) -> list[str]:
    """Where there is no test: the predictors whose intervals at two cuts do not overlap."""
    fit = study.fit
    if not np.isnan(study.parallel.p) or fit.curves_cross:
        return []
    ends = study.cut_slopes.groupby("term").agg({"low": "max", "high": "min"})
    split = ends.index[ends["low"] > ends["high"]]
    names = dict.fromkeys(column.term for column in fit.encoder.columns if column.name in split)
    return [name for name in names if name not in fit.spec.varying]


def untested(study: Study) -> str:
    names = _apart(study)
    return say(
        f"{named(names)}在不同切点的斜率，其 95% 置信区间互不重叠。",
        f"For {named(names)}, the 95% confidence intervals of the slopes at different cuts do not overlap.",
    ) * bool(names)


def cancelling(study: Study) -> str:
    """Slopes of opposite sign at different cuts can average out to a common slope near 0."""
    if not is_serious(study):
        return ""
    names = [name for name in _culprits(study) if name in study.insignificant]
    return say(
        f"{named(names)}的共同系数不显著，可能是各切点的效应相互抵消所致，不能据此认为与结果无关。",
        f"The common coefficient is not significant for {named(names)}, but effects at different cuts may be cancelling out, so this does not show that there is no association.",
    ) * bool(names)


def _culprits(study: Study) -> list[str]:
    tests = study.parallel_tests.iloc[1:]
    return list(tests["term"][tests["p"] < ALPHA]) or _apart(study)


def _culprits_sentence(study: Study) -> str:
    names = [] if _cannot_tell(study) else _culprits(study)
    return say(
        f"逐个变量看，{named(names)}的斜率随切点而变（p < 0.05，未作多重比较校正）。",
        f"Taken one by one, the slopes differ between cuts for {named(names)} (p < 0.05, not adjusted for multiple tests).",
    ) * bool(names)


def _advice(study: Study) -> str:
    p, error = study.parallel.p, study.parallel_error["p95"]
    if np.isnan(error) or _cannot_tell(study):
        return say(
            "数据太稀疏，无法可靠地估计偏离的大小。可以合并稀少的类别或水平后再检查。",
            "The data are too thin for a sound estimate of the departure. Merge rare categories or levels and check again.",
        )
    if error <= SMALL_ERROR and p < ALPHA:
        return say(
            "偏离虽然显著，但幅度很小。可以保留现在的模型，把系数理解为各切点的平均效应，并在论文中同时报告检验结果和偏离的大小。",
            "The departure is significant but small. You can keep this model and read each coefficient as an average over the cuts; report both the test and the size of the departure.",
        )
    if error <= SMALL_ERROR:
        return say(
            "偏离很小，可以保留现在的模型。这不等于证明了假设成立，论文中宜写“未发现明显偏离”。",
            "The departure is small, so keep this model. That does not prove the assumption: write that no marked departure was found.",
        )
    if np.isnan(p) and not _apart(study):
        return say(
            "估计出的偏离不算小，但没有检验来区分它与抽样波动。请把上表同一行各斜率的差距与标准误对照；再用多项 logit 模型做敏感性分析，若主要结论改变，就不要只报告共同斜率。",
            "The estimated departure is not small, but there is no test to tell it from sampling noise. Set the gaps between the slopes in each row above against their standard errors, and fit a multinomial logit model as a sensitivity check; if the main conclusions change, do not report the common slopes alone.",
        )
    if p >= _ORDINARY and not _culprits(study):
        return say(
            "即使平行线假设完全成立，这样大小的样本也常出现这么大的差距，所以它不是偏离的证据，可以保留现在的模型。这不等于证明了假设成立，小样本可能漏掉真实的偏离；论文中宜写“未发现偏离平行线假设的证据”。",
            "Even where the lines are exactly parallel, a sample of this size often shows a gap like this one, so it is no evidence of a departure: keep this model. That does not prove the assumption, since a small sample can miss a real departure; write that no evidence of a departure was found.",
        )
    if p >= ALPHA:
        return say(
            "估计出的偏离不算小，但不能排除它只是抽样波动：每个切点单独估计，本来就不够精确。可以暂时保留现在的模型，同时用多项 logit 模型做敏感性分析，看主要结论是否改变。",
            "The estimated departure is not small, but it may be sampling noise, since separate slopes are imprecise. Keep this model for now, and fit a multinomial logit model as a sensitivity check to see whether the main conclusions change.",
        )
    tests = study.parallel_tests.iloc[1:]
    names = _culprits(study) or [tests["term"][tests["p"].fillna(1).idxmin()]]
    columns = [study.columns[name] for name in [*study.request.varying, *names]]
    free, other = (
        reworded(x, study.wording) for x in (f"varying={columns}", 'model="multinomial"')
    )
    return say(
        f"偏离既明确又不小，一个共同的系数会掩盖各切点之间的差别。请让{named(names)}在每个切点有自己的斜率（{free}），或改用多项 logit 模型（{other}），再比较结论。",
        f"The departure is both clear and sizeable: one common coefficient hides real differences between the cuts. Give {named(names)} a separate slope at each cut ({free}), or use a multinomial logit model ({other}), and compare the conclusions.",
    )
