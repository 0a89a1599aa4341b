"""Lesson 10: rare categories, separation and sample size."""

from math import erfc, exp, log, sqrt
from typing import Any

import numpy as np

from ordteach.examples import SERVICE
from ordteach.models import Array
from ordteach.practice import Choice, Function, Number, Option, Section, Values, Wrong, combinations
from ordteach.tables import Table
from ordteach.text import Text, p_value, say

# The formatter is off, so that each sentence stands right above its translation.
# fmt: off

SMALLEST_CELL = Section(10, "最小的格子说了算", "The smallest cell has the last word")
MORE_PEOPLE = Section(10, "加人有用吗？", "Would more people help?")
SEPARATION = Section(10, "一个人搬了家", "One person moves house")
ORDINAL_SEPARATION = Section(10, "有序模型也会分离", "Ordinal models separate too")
FIRTH = Section(10, "出路一：Firth 惩罚", "One way out: Firth's penalty")
MERGING = Section(10, "出路二：少问一点", "Another way out: ask for less")
PLANNING = Section(10, "事先算一算：需要多少人？", "Plan ahead: how many people?")
SCREENING = Section(10, "变量靠设计来选，不靠 p 值来筛", "Choose variables by design, not by screening")
ODDS = Section(1, "温习：概率与优势", "A refresher: probability and odds")


def _counts(v: Values) -> Table:
    rows = [[say("会员", "Members"), *v.top], [say("非会员", "Non-members"), *v.bottom]]
    return Table(["", *SERVICE], rows)


def _cells(v: Values) -> dict[str, Any]:
    (a, b, _), (c, d, _) = v.top, v.bottom
    return {"a": a, "b": b, "c": c, "d": d, "total": sum(v.top) + sum(v.bottom)}


def _variance(*cells: float) -> float:
    return sum(1 / cell for cell in cells)


FOUR_CELLS = Number(
    id="se-from-four-cells",
    lesson=10,
    level=1,
    section=SMALLEST_CELL,
    title=Text("这个系数有多准？", "How precise is this coefficient?"),
    variants=[
        {"top": top, "bottom": bottom}
        for top, bottom in [((2, 800, 1200), (6, 1100, 900)), ((3, 600, 900), (9, 900, 700)), ((5, 1400, 1500), (4, 1200, 800)), ((2, 500, 700), (12, 950, 650))]
    ] + combinations(
        top=[(1, 400, 600), (2, 650, 850), (3, 750, 1050), (4, 900, 1300), (7, 1000, 1400), (10, 1300, 1600)],
        bottom=[(2, 700, 500), (3, 850, 600), (5, 1000, 750), (8, 1150, 900), (11, 1250, 800), (16, 1400, 1100), (24, 1600, 1200)],
    ),
    derive=_cells,
    prompt=Text("一家虚构的商店调查了 {total:,} 位顾客。以“普通”为基准类拟合多项 logit，唯一的解释变量是会员身份。\n\n在“投诉”的方程里，会员系数 β 的**标准误**是多少？",
                "An invented shop surveys {total:,} customers and fits a multinomial logit, with Neutral as the baseline and membership as the only predictor.\n\nIn the equation for Complain, what is the **standard error** of the slope β?"),
    exhibit=_counts,
    digits=2,
    solver=lambda v: sqrt(_variance(v.a, v.b, v.c, v.d)),
    wrong=[
        Wrong("used-the-total", lambda v: 1 / sqrt(v.total),
              Text("总人数不在公式里。这项比较用到的是哪几个格子？",
                   "The total is not in the formula. Which cells does this comparison use?"),
              label=Text("用总人数算系数的标准误", "Works out a slope’s standard error from the total sample")),
        Wrong("variance-not-se", lambda v: _variance(v.a, v.b, v.c, v.d),
              Text("这是方差，离标准误还差一步。",
                   "That is the variance, one step short of the standard error."),
              label=Text("把方差当成标准误", "Uses the variance as the standard error")),
        Wrong("pooled-the-rare-cells", lambda v: sqrt(_variance(v.a + v.c, v.b + v.d)),
              Text("你把两组的人数加在了一起。比较两组时，每个格子各算各的倒数。",
                   "You added the two groups together. To compare them, each cell needs its own reciprocal."),
              label=Text("先合并两组人数再算标准误", "Pools the two groups’ counts before finding the SE")),
        Wrong("wrong-equation", lambda v: sqrt(_variance(*v.top[1:], *v.bottom[1:])),
              Text("这是“推荐”那个方程的标准误，它可不缺人。",
                   "That is the standard error for Recommend, which is not short of people."),
              label=Text("用了另一个类别的格子算标准误", "Takes the SE from the cells of another category")),
    ],
    hints=[
        Text("只看“投诉”和基准类这两列。", "Look only at the columns of Complain and the baseline."),
        Text("把四个人数的倒数加起来，得到方差。", "The reciprocals of the four counts add up to the variance."),
    ],
    solution=Text("√(1/{a} + 1/{b} + 1/{c} + 1/{d}) = **{answer:.2f}**。去掉两个大格子，结果几乎不变。",
                  "√(1/{a} + 1/{b} + 1/{c} + 1/{d}) = **{answer:.2f}**. Leave out the two large cells and it barely changes."),
)

BEST_SURVEY = Choice(
    id="which-survey-is-sharpest",
    lesson=10,
    level=1,
    section=MORE_PEOPLE,
    title=Text("该用哪份调查？", "Which survey should you use?"),
    variants=[{"small": n, "many": m, "few": f} for n, m, f in [(800, 45, 9), (600, 50, 7), (900, 60, 12), (700, 36, 6)]],
    prompt=Text("你想估计年龄对“乘轮渡（相对公交）”的斜率。四份虚构的调查都覆盖 20 至 70 岁的人，坐公交的都很多。哪一份的**标准误最小**？",
                "You want the slope of age for taking the ferry rather than the bus. Four invented surveys each cover ages 20 to 70 and have plenty of bus riders. Which gives the **smallest standard error**?"),
    options=[
        Option("many-and-spread",
               Text("共 {small} 人；{many} 人乘轮渡，老少都有。", "{small} people; {many} take the ferry, of all ages."),
               Text("这一类人多，分布又广。", "The category is well filled and well spread."), right=True),
        Option("trusts-the-total",
               Text("共 40,000 人；{few} 人乘轮渡，老少都有。", "40,000 people; {few} take the ferry, of all ages."),
               Text("多出来的几万人都不乘轮渡。他们能告诉你乘轮渡的人多大年纪吗？",
                    "The extra thousands do not take the ferry. Can they tell you how old its passengers are?"),
               label=Text("以为总样本大，稀有类别就估得准", "Thinks a large total makes a rare category’s slope precise")),
        Option("ignores-the-spread",
               Text("共 5,000 人；{many} 人乘轮渡，都不到 25 岁。", "5,000 people; {many} take the ferry, all under 25."),
               Text("人数够了，可他们全挤在年龄的一端。回想缩小“范围”时标准误怎么变。",
                    "The count is good, but they crowd at one end of the ages. Recall what shrinking the range did."),
               label=Text("只看类别人数，不看解释变量的分布", "Counts a category but ignores where its members lie on x")),
        Option("trusts-the-share",
               Text("共 100 人；15 人乘轮渡，老少都有。", "100 people; 15 take the ferry, of all ages."),
               Text("这一份里轮渡的占比最高，但进入标准误的是人数，不是占比。",
                    "The ferry has its largest share here, but it is counts that enter a standard error."),
               label=Text("以为精度取决于类别的占比而非人数", "Thinks precision comes from a category’s share, not its count")),
    ],
    hints=[Text("标准误大约是 1/(√m × s)。m 和 s 各指什么？", "The SE is about 1/(√m × s). What are m and s?")],
    solution=Text("标准误主要看乘轮渡的有多少人，以及他们是否挤在年龄的一端。{many} 位老少都有的乘客两样都过关，总人数再多也代替不了。",
                  "The SE depends mainly on how many take the ferry, and on whether they crowd at one end of the ages. {many} passengers of all ages do well on both counts, and no total can stand in for that."),
)

WHICH_SEPARATE = Choice(
    id="which-tables-separate",
    lesson=10,
    level=2,
    section=ORDINAL_SEPARATION,
    title=Text("哪些表会分离？", "Which tables separate?"),
    variants=[{"a": a, "b": b, "c": c} for a, b, c in [(8, 5, 7), (12, 4, 9), (6, 7, 10), (15, 6, 11)]],
    prompt=Text("下面是四项虚构的试验，数字依次是“低、中、高”的人数。用**累计 logit** 比较两组，哪些表**没有**有限的最大似然估计？",
                "Here are four invented trials, with the counts of Low, Medium and High. If a **cumulative logit** compares the two groups, which tables have **no** finite maximum likelihood estimate?"),
    multiple=True,
    options=[
        Option("complete",
               Text("对照 {a}、{b}、0；干预 0、0、{c}", "Control {a}, {b}, 0; treated 0, 0, {c}"),
               Text("两组毫不重叠。", "The groups do not overlap at all."), right=True,
               label=Text("看不出两组毫不重叠就是完全分离", "Does not see separation where two groups do not overlap")),
        Option("touching",
               Text("对照 {a}、{b}、0；干预 0、3、{c}", "Control {a}, {b}, 0; treated 0, 3, {c}"),
               Text("两组只在“中”打平，没有人排反。", "The groups only tie at Medium; nobody is out of order."), right=True,
               label=Text("看不出两组只在一档打平也是分离", "Does not see separation where two groups only tie at one level")),
        Option("any-empty-cell",
               Text("对照 {a}、{b}、0；干预 2、3、{c}", "Control {a}, {b}, 0; treated 2, 3, {c}"),
               Text("一个空格子足以难倒多项 logit，累计 logit 却未必。干预组里有没有人比某位对照还低？",
                    "One empty cell stops a multinomial logit, but need not stop a cumulative one. Is anyone treated rated below a control?"),
               label=Text("以为有空格子，累计 logit 就会分离", "Thinks any empty cell separates a cumulative logit")),
        Option("strong-is-separated",
               Text("对照 {a}、1、1；干预 1、1、{c}", "Control {a}, 1, 1; treated 1, 1, {c}"),
               Text("效应很强不等于分离。只要有例外，斜率就不能无限变陡。",
                    "A strong effect is not separation. While there are exceptions, the slope cannot steepen for ever."),
               label=Text("把效应很强当成分离", "Takes a strong effect for separation")),
    ],
    hints=[Text("在每张表里找一个“小王”：一位对照，等级比某位受干预的人还高。",
                "Look in each table for a Sam: a control who is rated higher than someone treated.")],
    solution=Text("干预组没有“低”、对照组没有“高”的两张表里，对照的最高等级不高于干预的最低等级，斜率越大似然越高。两组在“中”打平的是准完全分离，毫不重叠的是完全分离。另两张表里都有人排反，估计是有限的。",
                  "In the two tables with no treated Low and no control High, the controls’ highest rating is no higher than the lowest of the treated, so a larger slope is always better. A tie at Medium makes it quasi-complete, and no overlap makes it complete. The other two have people out of order, and finite estimates."),
)


def _stopped_early(v: Values) -> Table:
    """What a program prints if it stops at `beta`: the empty cell gets its tiny fitted count."""
    (b, e), (c, d, f) = (210, 260), (v.few, 240, 190)
    a_fitted = b * c / d * exp(v.beta)
    lines = [(SERVICE[0], v.beta, (a_fitted, b, c, d)), (SERVICE[2], log(e / b / (f / d)), (e, b, f, d))]
    rows = [[name, beta, se, p_value(erfc(abs(beta) / se / sqrt(2)))] for name, beta, cells in lines for se in [sqrt(_variance(*cells))]]
    return Table([say("会员的系数（相对普通）", "Slope of member (against Neutral)"), "β", "SE", "p"], rows, digits=2)


READ_THE_OUTPUT = Choice(
    id="read-separated-output",
    lesson=10,
    level=2,
    section=SEPARATION,
    title=Text("软件没有报错", "The program raised no error"),
    variants=[{"beta": beta, "few": few} for beta, few in [(-17.3, 9), (-15.8, 12), (-18.6, 7), (-14.9, 11)]],
    prompt=Text("某软件对一份虚构的顾客调查拟合多项 logit，印出了下表，没有任何警告。怎样理解“投诉”这一行？",
                "A program fits a multinomial logit to an invented survey of customers and prints this, without a warning. What do you make of the row for Complain?"),
    exhibit=_stopped_early,
    options=[
        Option("empty-cell",
               Text("会员里没有人投诉；这个 β 只是迭代停下的地方。",
                    "No member complained, and this β is just where the search stopped."),
               Text("先看交叉表，再考虑合并或 Firth 惩罚。", "Look at the cross-table, then think of merging or Firth’s penalty."), right=True),
        Option("huge-means-strong",
               Text("效应极强：会员投诉的优势还不到非会员的百万分之一。",
                    "The effect is immense: members have under a millionth of the odds of complaining."),
               Text("一次顾客调查能量出百万分之一吗？让软件再多迭代几步，这个数会怎样？",
                    "Can a survey of customers measure a millionth? What would a few more iterations do to it?"),
               label=Text("把分离造成的巨大系数当成强效应", "Reads a huge coefficient under separation as a strong effect")),
        Option("large-p-means-none",
               Text("p 接近 1，说明会员和非会员一样爱投诉。",
                    "With p close to 1, members complain just as readily as anyone else."),
               Text("这个 p 来自 β ÷ 标准误。标准误大到这个地步时，它还说明得了什么？",
                    "That p comes from β ÷ SE. What can it tell you when the SE is this large?"),
               label=Text("把分离时的大 p 值当成没有效应", "Reads a large p-value under separation as no effect")),
        Option("iterate-longer",
               Text("迭代次数不够；把上限调高，β 就会稳定下来。",
                    "It needs more iterations; raise the limit and β will settle down."),
               Text("那得先有一个山顶可到。回想课里每多走五步发生了什么。",
                    "That needs a peak to arrive at. Recall what each five more steps did in the lesson."),
               label=Text("以为多迭代几步就能解决分离", "Thinks more iterations cure separation")),
    ],
    hints=[Text("比一比两行的标准误。什么样的格子会让倒数之和大成这样？",
                "Compare the two standard errors. What kind of cell makes a sum of reciprocals so large?")],
    solution=Text("离谱的系数配上更离谱的标准误，是分离的典型长相：会员里没有人投诉，有限的估计不存在。{beta} 和它的 p 值都不能解读；应报告各格人数，并给出 Firth 估计和轮廓似然区间。",
                  "An absurd coefficient with a more absurd SE is the look of separation: no member complained, and no finite estimate exists. Neither {beta} nor its p-value can be interpreted. Report the counts, and Firth’s estimate with a profile interval."),
)


def _ratio(v: Values, *added: float) -> float:
    a, b, c, d = np.add([v.a, v.b, v.c, v.d], added)
    return float((a / b) / (c / d))


FIRTH_BY_HAND = Number(
    id="firth-by-hand",
    lesson=10,
    level=2,
    section=FIRTH,
    title=Text("手算 Firth 估计", "Firth’s estimate by hand"),
    variants=[
        {"top": top, "bottom": bottom}
        for top, bottom in [((5, 20, 31), (0, 30, 18)), ((3, 12, 25), (0, 28, 14)), ((7, 25, 22), (0, 18, 35)), ((4, 16, 40), (0, 33, 21))]
    ] + combinations(
        top=[(2, 14, 27), (3, 19, 24), (4, 21, 33), (5, 17, 28), (6, 23, 30), (8, 26, 37), (2, 18, 29)],
        bottom=[(0, 16, 22), (0, 20, 15), (0, 24, 19), (0, 27, 32), (0, 31, 17), (0, 22, 25)],
    ),
    derive=_cells,
    prompt=Text("在这张虚构的表里，非会员无人投诉。以“普通”为基准类，用 Firth 惩罚拟合多项 logit。\n\n在“投诉”的方程里，会员相对非会员的**优势比**是多少？",
                "In this invented table, no non-member complained. Fit a multinomial logit with Firth’s penalty and Neutral as the baseline.\n\nIn the equation for Complain, what is the **odds ratio** of members against non-members?"),
    exhibit=_counts,
    digits=2,
    solver=lambda v: _ratio(v, 0.5, 0.5, 0.5, 0.5),
    wrong=[
        Wrong("only-the-empty-cell", lambda v: _ratio(v, 0, 0, 0.5, 0),
              Text("惩罚不只照顾空格子，它对每个格子一视同仁。", "The penalty does not single out the empty cell. It treats every cell alike."),
              label=Text("Firth 估计只给空格子加 0.5", "Adds Firth’s half to the empty cell only")),
        Wrong("added-a-whole-person", lambda v: _ratio(v, 1, 1, 1, 1),
              Text("加多了。留意惩罚项前面的那个系数。", "That adds too much. Note the factor in front of the penalty."),
              label=Text("Firth 估计给每格加 1 而不是 0.5", "Adds 1 to each cell for Firth’s estimate, not a half")),
        Wrong("upside-down", lambda v: 1 / _ratio(v, 0.5, 0.5, 0.5, 0.5),
              Text("这是非会员相对会员。哪一组投诉得更多？", "That is non-members against members. Which group complains more?"),
              label=Text("把优势比里的两组弄反", "Swaps the two groups in an odds ratio"), section=SMALLEST_CELL),
        Wrong("slope-not-ratio", lambda v: log(_ratio(v, 0.5, 0.5, 0.5, 0.5)),
              Text("这是 β，题目要的是 exp(β)。", "That is β, and the question asks for exp(β)."),
              label=Text("把 β 当成优势比，没有取指数", "Gives β as the odds ratio, without exponentiating"), section=ODDS),
    ],
    hints=[Text("只有两组时，Firth 惩罚相当于对表格做一个小改动，然后照常计算。",
                "With two groups, Firth’s penalty amounts to a small change to the table, after which you calculate as usual.")],
    solution=Text("每格加半个人：({a}.5/{b}.5) ÷ (0.5/{d}.5) = **{answer:.2f}**。",
                  "Add half a person to every cell: ({a}.5/{b}.5) ÷ (0.5/{d}.5) = **{answer:.2f}**."),
    why=Text("数是有限的了，区间仍会很宽，报告时别漏掉它。", "The number is finite, but its interval will be wide. Do not report one without the other."),
)

WRITE_UP = Choice(
    id="thin-data-write-up",
    lesson=10,
    level=2,
    section=SCREENING,
    title=Text("给分析报告挑错", "Mark the analysis"),
    variants=[{"tried": t, "kept": k, "vif": vif} for t, k, vif in [(25, 3, 14), (40, 4, 22), (18, 2, 17), (32, 5, 11)]],
    prompt=Text("下面的句子摘自几份虚构的报告。哪些句子的**推理有错**？",
                "These sentences come from invented reports. In which is the **reasoning wrong**?"),
    multiple=True,
    options=[
        Option("screened-by-p",
               Text("我们从 {tried} 个变量中筛出 {kept} 个显著的，重新拟合后仍显著，效应由此得到证实。",
                    "Of {tried} variables we kept the {kept} significant ones; a refit confirmed their effects."),
               Text("用同一份数据挑选再检验，算不上证实。", "Picking and testing on the same data confirms nothing."), right=True,
               label=Text("以为按 p 值筛出变量再拟合就算证实", "Thinks a refit confirms predictors picked by their p-values")),
        Option("collinear-means-useless",
               Text("税前收入和税后收入（VIF = {vif}）同在模型中时都不显著，可见收入与结果无关。",
                    "Gross and net income (VIF = {vif}) were both non-significant, so income is irrelevant."),
               Text("两个变量互相抢功，标准误都被撑大了。", "The two compete for the credit, which inflates both standard errors."), right=True,
               label=Text("把共线性造成的不显著当成没有作用", "Reads non-significance under collinearity as no effect")),
        Option("merging-is-cheating",
               Text("“很差”只有 2 人，我们按预定方案把它并入了相邻的“差”。",
                    "Only 2 people said Very poor, so we merged it with Poor, as planned."),
               Text("相邻、意思相近，又是事先定好的，这样合并没有问题。", "Neighbours, close in meaning, and planned in advance: that is a sound merger."),
               label=Text("以为按预定方案合并相邻类别也不行", "Objects to a planned merger of sparse neighbouring levels"), section=MERGING),
        Option("drop-if-not-significant",
               Text("年龄不显著，但它是已知的混杂因素，所以仍留在模型里。",
                    "Age was not significant, but we kept it because it is a known confounder."),
               Text("变量该不该留，是由 p 值决定的吗？", "Is it the p-value that decides whether a variable belongs?"),
               label=Text("以为不显著的混杂因素应当删掉", "Thinks a confounder should go if it is not significant")),
        Option("intervals-must-be-symmetric",
               Text("因为数据稀疏，我们报告了轮廓似然区间，它在 β 两侧并不对称。",
                    "The data being sparse, we give profile intervals, which are not symmetric about β."),
               Text("数据薄时似然本来就一边陡一边缓，区间理应如此。", "Thin data make the likelihood lopsided, and the interval should follow it."),
               label=Text("以为置信区间必须对称", "Thinks a confidence interval must be symmetric"), section=FIRTH),
    ],
    hints=[Text("逐句问：这个决定是看结果之前做的，还是之后？“不显著”被当成了什么？",
                "Ask of each: was this decided before seeing the outcome, or after? And what is “not significant” taken to mean?")],
    solution=Text("错的有两句。从 {tried} 个变量里筛出来的效应偏大，重新拟合的 p 值也没有把筛选算进去。VIF 高达 {vif} 时，不显著只说明两种收入难分彼此，应留下一个再看。其余三句都是妥当的做法。",
                  "Two are wrong. Effects picked from {tried} candidates are exaggerated, and the refit’s p-values ignore the picking. With a VIF of {vif}, non-significance says only that the two incomes are hard to tell apart: keep one and look again. The other three are good practice."),
)


def total_needed(shares: Array, odds_ratio: float) -> float:
    return float(12 * 2.8**2 / (log(odds_ratio) ** 2 * (1 - (shares**3).sum())))


def _plan(rng: np.random.Generator) -> tuple[Array, float]:
    size = int(rng.integers(3, 6))
    return (1 + rng.multinomial(20 - size, [1 / size] * size)) / 20, round(rng.uniform(1.3, 3), 1)


WHITEHEAD = Function(
    id="write-sample-size",
    lesson=10,
    level=3,
    section=PLANNING,
    title=Text("把样本量公式写成函数", "Write the sample size as a function"),
    prompt=Text("写一个函数 `total_needed(shares, odds_ratio)`，按 Whitehead 公式返回两组的**总**人数，不要取整。`shares` 是各等级比例的 numpy 数组，等级数不限。显著性水平 0.05、检验效能 80%，直接用 1.96 + 0.84 = 2.8。",
                "Write `total_needed(shares, odds_ratio)`, which returns Whitehead’s **total** for both groups, unrounded. `shares` is a numpy array with the shares of any number of levels. For a test at 0.05 with 80% power, use 1.96 + 0.84 = 2.8."),
    summary=Text("两组人数相等时所需的总人数。", "The total needed for two equal groups."),
    solver=total_needed,
    inputs=_plan,
    edge_cases=[(np.array([0.5, 0.5]), 0.5)],
    wrong=[
        Wrong("per-group", lambda shares, odds_ratio: total_needed(shares, odds_ratio) / 2,
              Text("这是每组的人数。", "That is the number in each group."),
              label=Text("混淆每组人数与总样本量", "Confuses the size of each group with the total")),
        Wrong("forgot-the-log", lambda shares, odds_ratio: total_needed(shares, exp(odds_ratio)),
              Text("分母里的效应是 β，不是优势比本身。", "The effect in the denominator is β, not the odds ratio itself."),
              label=Text("样本量公式里的优势比没有取对数", "Forgets the log of the OR in the sample size formula")),
        Wrong("squared-the-shares", lambda shares, odds_ratio: total_needed(shares ** (2 / 3), odds_ratio),
              Text("再看看各比例的指数。", "Look again at the power that the shares are raised to."),
              label=Text("样本量公式里把比例的立方写成平方", "Squares the shares in the sample size formula, not cubes")),
        Wrong("rounded-up", lambda shares, odds_ratio: np.ceil(total_needed(shares, odds_ratio)),
              Text("招人时的确要向上取整，不过这里请返回取整之前的数。", "You would round up before recruiting, but return the unrounded number here."),
              label=Text("要求不取整时仍把样本量取整", "Rounds the sample size when asked not to")),
    ],
    hints=[Text("`np.log` 是自然对数；`shares**3` 对每个元素求立方。", "`np.log` is the natural logarithm, and `shares**3` cubes every element.")],
    solution=Text("分母有两个因子：效应有多大，等级分得有多开。", "The denominator has two factors: how large the effect is, and how well the levels spread people out."),
    code="""
        import numpy as np

        def total_needed(shares, odds_ratio):
            spread = 1 - (shares**3).sum()
            return 12 * 2.8**2 / (np.log(odds_ratio) ** 2 * spread)
    """,
    why=Text("试试 0.9、0.05、0.05：几乎人人都在同一档时，需要的人会多得多。",
             "Try 0.9, 0.05, 0.05. When nearly everyone is at one level, you need far more people."),
)

EXERCISES = [FOUR_CELLS, BEST_SURVEY, WHICH_SEPARATE, READ_THE_OUTPUT, FIRTH_BY_HAND, WRITE_UP, WHITEHEAD]
