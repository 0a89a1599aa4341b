"""Which rows were used, how the outcome is spread, and how each variable was coded."""

from typing import Any

import numpy as np

from ordteach.analysis.document import Document
from ordteach.analysis.sections.phrases import count, in_full, introduced, percent, quoted
from ordteach.analysis.study import Study
from ordteach.fitting.columns import read_column, tidy
from ordteach.text import listed, say


def rows(study: Study, document: Document) -> None:
    fit, total = study.fit, len(study.data)
    used, dropped = len(fit.y), fit.n_rows_missing
    lines = [
        (say("读入的行", "Rows read"), total),
        (say("因缺失而剔除", "Dropped for a missing value"), dropped),
        *[(say("权重为 0", "With a weight of 0"), total - used - dropped)]
        * (total > used + dropped),
        (say("纳入分析的行", "Rows used"), used),
    ]
    cells = [[name, count(n), f"{100 * n / total:.1f}"] for name, n in lines]
    if fit.spec.weights:
        cells.append(
            [say("这些行代表的记录数 n", "Records that they stand for, n"), count(fit.n), ""]
        )
    if fit.clusters is not None:
        cells.append([say("群组数", "Clusters"), count(fit.clusters.max() + 1), ""])
    header = [say("项目", "Item"), say("数量", "Number"), say("百分比（%）", "Per cent")]
    notes = map(str, study.source.notes)
    document.table(say("样本的纳入与剔除", "Rows used and dropped"), header, cells, notes)
    document.reading(
        say(
            "一行只要在任何一个用到的变量上缺失，就整行剔除；后面各表用的都是同一批记录。",
            "A row is dropped if any variable in the analysis is missing there, so every table below rests on the same records.",
        )
    )
    if not dropped:
        document.finding(say("没有因缺失而剔除的行。", "No row had a missing value."))
        return
    gaps = {
        introduced(study, name): int(read_column(study.data, name).absent().sum())
        for name in study.data
    }
    where = listed(say(f"{name}缺失 {n:,} 行", f"{n:,} in {name}") for name, n in gaps.items() if n)
    document.finding(
        say(
            f"{total:,} 行中剔除了 {dropped:,} 行（{percent(dropped / total)}），其中{where}。",
            f"Of {total:,} rows, {dropped:,} ({percent(dropped / total)}) had to be dropped. Missing values: {where}.",
        ),
        say(
            "剔除的比例不小：如果未作答的人与作答的人有系统差别，结果可能有偏，论文中应当讨论这一点。",
            "That is a sizeable share: if those who did not answer differ from those who did, the results may be biased, and the thesis should discuss this.",
        )
        * (dropped > 0.05 * total),
    )


def outcome(study: Study, document: Document) -> None:
    fit, name = study.fit, introduced(study, study.fit.spec.outcome)
    shares, ordered = fit.counts / fit.n, fit.baseline is None
    header = [say("类别", "Category"), say("频数", "Count"), say("百分比（%）", "Per cent")]
    header += [say("累计百分比（%）", "Cumulative per cent")] * ordered
    cells = [
        [str(category), count(n), f"{100 * share:.1f}", *[f"{100 * below:.1f}"] * ordered]
        for category, n, share, below in zip(
            fit.categories, fit.counts, shares, shares.cumsum(), strict=True
        )
    ]
    cells.append([say("合计", "Total"), count(fit.n), "100.0", *[""] * ordered])
    caption = say(f"结果变量{name}的分布", f"Distribution of the outcome, {name}")
    document.table(caption, header, cells)
    document.reading(
        say(
            "类别自上而下由低到高。请核对这个顺序：后文的“更高”都指向表的下方，顺序反了，所有方向也都反了。",
            "The categories run from low at the top to high at the bottom. Check this order: “higher” means further down the table throughout, and a reversed order reverses every direction.",
        )
        if ordered
        else say(
            f"模型不使用类别的顺序，而是把每个类别与基准类“{fit.baseline}”比较。换一个基准类，系数会变，预测概率不变。",
            f"The model uses no order: it compares each category with the baseline, “{fit.baseline}”. Another baseline would change the coefficients, but not the predicted probabilities.",
        )
    )
    most, least = (
        say(
            f"{quoted(fit.categories[k])}（{count(fit.counts[k])} 例，{percent(shares[k])}）",
            f"{quoted(fit.categories[k])} ({count(fit.counts[k])}, {percent(shares[k])})",
        )
        for k in (shares.argmax(), shares.argmin())
    )
    document.finding(
        say("各类别的频数相同。", "The categories are equally common.")
        if most == least
        else say(
            f"最多的是{most}，最少的是{least}。",
            f"The commonest category is {most} and the rarest is {least}.",
        ),
        say(
            "类别不均衡本身不是问题，不要为此做过采样或欠采样：那会扭曲概率和标准误。",
            "Unequal categories are no fault in themselves. Do not over- or undersample to even them out: that distorts probabilities and standard errors.",
        )
        * bool(shares.max() > 4 * shares.min()),
    )


def coding(study: Study, document: Document) -> None:
    fit, request, cells = study.fit, study.request, []
    for name in request.variables:
        kind, values = _coding_of(study, name)
        if blanked := [_with_code(study, name, value) for value in study.blanked[name]]:
            values += say(f"；{listed(blanked)} 记为缺失", f"; missing: {listed(blanked)}")
        cells.append([in_full(study, name), kind, values])
    roles = [
        (request.weights, say("频数权重", "Weights"), say("每行代表的记录数", "Records per row")),
        (
            request.cluster,
            say("群组", "Cluster"),
            say("同一群组的记录可以相关", "Records in one cluster may be related"),
        ),
    ]
    cells += [[name, kind, values] for name, kind, values in roles if name]
    header = [say("变量", "Variable"), say("类型", "Treated as"), say("赋值", "Coding")]
    document.table(
        say("变量赋值表", "Coding of the variables"), header, cells, labels=3, key="coding"
    )
    document.reading(
        say(
            "分类变量设为哑变量，每个水平与参照水平比较；数值变量按原值纳入，假定每增加一个单位的效应处处相同。",
            "A categorical predictor enters as dummies, each level against the reference level. A numeric one enters as it is, so each extra unit is assumed to have the same effect.",
        )
    )
    coded = [n for n, levels in fit.levels.items() if all(type(x) in (int, float) for x in levels)]
    document.finding(
        *(
            say(f"{listed(map(quoted, names))}{zh}", f"{en}: {listed(map(quoted, names))}.")
            for names, zh, en in [
                (
                    coded,
                    "以数字编码，按分类变量处理。",
                    "Coded in numbers but treated as categories",
                ),
                (
                    [n for n in fit.levels if n not in coded],
                    "按分类变量处理。",
                    "Treated as categories",
                ),
                (study.numbers, "按数值处理。", "Treated as numbers"),
            ]
            if names
        )
    )


def _coding_of(study: Study, name: str) -> tuple[str, str]:
    fit = study.fit
    if name == fit.spec.outcome and fit.baseline is None:
        steps = " < ".join(_with_code(study, name, category) for category in fit.categories)
        return say("有序结果", "Ordinal outcome"), steps
    if name == fit.spec.outcome:
        mark = say("（基准类）", " (baseline)")
        levels = (_with_code(study, name, c) + mark * (c == fit.baseline) for c in fit.categories)
        return say("无序结果", "Nominal outcome"), listed(levels, len(fit.categories))
    if name in fit.levels:
        mark, reference = say("（参照）", " (reference)"), fit.reference[name]
        levels = (_with_code(study, name, x) + mark * (x == reference) for x in fit.levels[name])
        return say("分类变量", "Categorical"), listed(levels, len(fit.levels[name]))
    moments = study.moments(name)
    mean, sd = (with_spread(value, moments[1]) for value in moments)
    values = say(f"原值（均值 {mean}，标准差 {sd}）", f"As recorded (mean {mean}, SD {sd})")
    if codes := study.pair(name):
        low, high = map(tidy, codes)
        values = say(f"取 {low} 或 {high}，按原值纳入", f"{low} or {high}, as recorded")
    return say("数值变量", "Numeric"), values


def with_spread(value: float, sd: float) -> str:
    """With as many decimals as three digits of the spread need."""
    return f"{value:z,.{int(np.clip(2 - np.floor(np.log10(sd)), 0, 12))}f}".replace("-", "−")


def _with_code(study: Study, name: str, value: Any) -> str:
    code = tidy(study.source.codes.get(name, {}).get(value, value))
    return str(value) if str(code) == str(value) else f"{code} = {value}"
