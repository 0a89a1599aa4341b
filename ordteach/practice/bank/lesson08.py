"""Lesson 8: are the lines parallel?"""

from functools import cache
from math import sqrt
from typing import Any

import numpy as np

from ordteach.examples import SATISFACTION
from ordteach.models import Array
from ordteach.practice import (
    Choice,
    Function,
    Number,
    Option,
    Section,
    Values,
    Vector,
    Wrong,
    combinations,
)
from ordteach.tables import Table
from ordteach.text import Text, get_language, say

# The formatter is off, so that each sentence stands right above its translation.
# fmt: off

CUT_BY_CUT = Section(8, "一刀一刀地看", "One cut at a time")
HOW_WRONG = Section(8, "硬用一个斜率，会错多少？", "Insist on one slope: how wrong is it?")
SAME_PEOPLE = Section(8, "两个斜率，出自同一批人", "Two slopes from the same people")
THREE_TESTS = Section(8, "三种检验，同一个问题", "Three tests, one question")
NOTHING_AMISS = Section(8, "真实数据一：看不出问题", "Real data 1: nothing amiss")
REPEATED = Section(8, "把研究重做 400 遍", "Repeat the study 400 times")
IT_MATTERS = Section(8, "真实数据二：问题要紧", "Real data 2: it matters")
NEXT_STEPS = Section(8, "接下来怎么办", "What to do next")
ODDS = Section(1, "温习：概率与优势", "A refresher: probability and odds")
DUMMIES = Section(6, "解释变量是类别时：哑变量", "When a predictor is a category: dummies")


def _above(counts: Any) -> Array:
    return 1 - np.cumsum(counts)[:-1] / sum(counts)


def _odds(counts: Any) -> Array:
    return _above(counts) / (1 - _above(counts))


EACH_CUT = Vector(
    id="odds-ratio-at-each-cut",
    lesson=8,
    level=2,
    section=CUT_BY_CUT,
    title=Text("每一刀的优势比", "The odds ratio at each cut"),
    variants=[
        {"old": old, "new": new}
        for old, new in [((40, 40, 20), (36, 19, 45)), ((30, 50, 20), (12, 66, 22)), ((20, 55, 25), (35, 25, 40)), ((45, 40, 15), (40, 22, 38))]
    ] + [
        {"old": (low, 100 - low - high, high), "new": (low + a, 100 - low - a - high - b, high + b)}
        for low, high in [(32, 22), (36, 20), (28, 24), (42, 18), (34, 26), (38, 21), (30, 28)]
        for a, b in [(-16, 2), (-2, 20), (-19, 1), (-3, 24), (-14, -2), (2, 17)]  # the odds move at one cut, and hardly at the other
    ],
    derive=lambda v: {"odds0": _odds(v.old), "odds1": _odds(v.new)},
    prompt=Text("一家虚构的食堂换了菜单，前后的满意度如下表。\n\n分别求两刀上“更高”的**优势比**（新菜单相对于旧菜单）。",
                "An invented canteen changes its menu, and the table shows satisfaction before and after.\n\nFind the **odds ratio** for being higher at each cut, new menu against old."),
    exhibit=lambda v: Table([say("人数", "Diners"), *SATISFACTION], [[say("旧菜单", "Old menu"), *v.old], [say("新菜单", "New menu"), *v.new]]),
    labels=(Text("第 1 刀", "first cut"), Text("第 2 刀", "second cut")),
    probabilities=False,
    digits=2,
    solver=lambda v: v.odds1 / v.odds0,
    wrong=[
        Wrong("neighbours-only", lambda v: np.exp(np.diff(np.log(v.new)) - np.diff(np.log(v.old))),
              Text("你只比了相邻的两档。每一刀都要把所有人分到两边。",
                   "You compared neighbouring levels only. A cut puts everyone on one side or the other."),
              label=Text("求累计优势时只比相邻两档", "Builds cumulative odds from two neighbouring levels only")),
        Wrong("risk-ratios", lambda v: _above(v.new) / _above(v.old),
              Text("这是风险比。优势的分母是刀下方的人数，不是总人数。",
                   "Those are risk ratios. Odds divide by the people below the cut, not by everyone."),
              label=Text("该求优势比，却求了风险比", "Gives a risk ratio where an odds ratio is wanted"), section=ODDS),
        Wrong("odds-not-ratios", lambda v: v.odds1,
              Text("这是新菜单一组的优势。优势比还要和另一组比。",
                   "Those are the odds under the new menu. An odds ratio sets them against the other group’s."),
              label=Text("混淆优势与优势比", "Confuses one group’s odds with an odds ratio"), section=ODDS),
        Wrong("upside-down", lambda v: v.odds0 / v.odds1,
              Text("方向反了：要的是“更高”的优势，新菜单除以旧菜单。",
                   "Upside down: take the odds of being higher, new menu over old."),
              label=Text("把优势比里的两组弄反", "Swaps the two groups in an odds ratio")),
    ],
    hints=[Text("每一刀把表并成一张四格表：低｜中、高，以及低、中｜高。",
                "Each cut makes a two-by-two table: Low against the rest, then the rest against High.")],
    solution=Text("旧菜单在两刀上的优势是 {odds0:.4f}，新菜单是 {odds1:.4f}。对应相除，得 **{answer:.2f}**。",
                  "The odds at the two cuts are {odds0:.4f} on the old menu and {odds1:.4f} on the new. Divide: **{answer:.2f}**."),
    why=Text("试着用一句话告诉食堂经理：两刀上的变化有什么不同？",
             "Try telling the manager in one sentence how the change differs between the two cuts."),
)


def _difference(v: Values) -> dict[str, Any]:
    apart = v.se1**2 + v.se2**2
    return {"square": (v.b1 - v.b2) ** 2, "apart": apart, "variance": apart - 2 * v.cov}


def _covariance_decides(v: Values) -> bool:
    """Whether χ² clearly passes 3.84 only with the covariance, at a believable correlation."""
    d = Values(**_difference(v))
    return v.cov < 0.7 * v.se1 * v.se2 and d.square / d.apart < 3.75 and d.square / d.variance > 3.95


BRANT_BY_HAND = Number(
    id="brant-by-hand",
    lesson=8,
    level=2,
    section=SAME_PEOPLE,
    title=Text("别忘了协方差", "Remember the covariance"),
    variants=[
        {"b1": b1, "b2": b2, "se1": se1, "se2": se2, "cov": cov}
        for b1, b2, se1, se2, cov in [(0.9, 0.4, 0.2, 0.25, 0.025), (0.2, 0.8, 0.3, 0.25, 0.04), (1.1, 0.7, 0.2, 0.2, 0.022), (-0.1, 0.6, 0.3, 0.35, 0.05)]
    ] + [
        v for v in combinations(b1=[0.1, 1.2], b2=[0.5, 0.7], se1=[0.18, 0.23, 0.28], se2=[0.2, 0.24, 0.32], cov=[0.018, 0.024, 0.03, 0.045])
        if _covariance_decides(Values(**v))
    ],
    derive=_difference,
    prompt=Text("对同一批人在两刀上分别拟合，斜率是 {b1} 和 {b2}，标准误是 {se1} 和 {se2}，两个估计的协方差是 {cov}。\n\n求 Brant 检验的 **χ²**。（5% 水平的临界值是 3.84。）",
                "Separate fits at two cuts, to the same people, give slopes of {b1} and {b2}, with standard errors {se1} and {se2} and a covariance of {cov}.\n\nFind the **χ²** of the Brant test. (The critical value at 5% is 3.84.)"),
    digits=2,
    solver=lambda v: v.square / v.variance,
    wrong=[
        Wrong("treated-as-independent", lambda v: v.square / v.apart,
              Text("这是把两刀当成了两项独立的研究。它们用的是同一批人。",
                   "That treats the cuts as two separate studies. They use the same people."),
              label=Text("把各刀的斜率估计当成相互独立", "Treats the slopes at different cuts as independent")),
        Wrong("added-the-covariance", lambda v: v.square / (v.apart + 2 * v.cov),
              Text("这是两者之**和**的方差。同涨同落的两个数，相减以后波动更大还是更小？",
                   "You used the variance of their **sum**. When two numbers move together, does their difference vary more or less?"),
              label=Text("求差的方差时加上了协方差", "Adds the covariance in the variance of a difference")),
        Wrong("covariance-once", lambda v: v.square / (v.apart - v.cov),
              Text("把 (a − b)² 展开，交叉项前面的系数是几？", "Expand (a − b)². What stands in front of the cross term?"),
              label=Text("求差的方差时协方差忘了乘以 2", "Subtracts the covariance once instead of twice")),
        Wrong("stopped-at-z", lambda v: sqrt(v.square / v.variance),
              Text("这是 z 的绝对值，离 χ² 还差一步。", "That is the size of z, one step short of χ²."),
              label=Text("把 z 值当成 χ²，没有平方", "Gives z as χ², without squaring")),
    ],
    hints=[Text("方差是标准误的平方。先求两个斜率之差的方差。", "A variance is a squared standard error. Start with the variance of the difference.")],
    solution=Text("差的方差是 {se1}² + {se2}² − 2 × {cov} = {variance:.4f}，χ² = {square:.2f} ÷ {variance:.4f} = **{answer:.2f}**，超过 3.84。漏掉协方差，就发现不了这个差别。",
                  "The difference has variance {se1}² + {se2}² − 2 × {cov} = {variance:.4f}, so χ² = {square:.2f} ÷ {variance:.4f} = **{answer:.2f}**, above 3.84. Without the covariance you would have missed it."),
)

DEGREES = Number(
    id="parallel-test-df",
    lesson=8,
    level=2,
    section=THREE_TESTS,
    title=Text("多出几个参数？", "How many extra parameters?"),
    variants=[{"k": k, "regions": regions} for k, regions in [(5, 4), (6, 4), (7, 3), (6, 6)]] + combinations(
        k=[4, 5, 6, 7, 9, 10], regions=[5, 7, 8, 9, 10, 11, 12],
    ),
    derive=lambda v: {"slopes": v.regions + 1, "dummies": v.regions - 1, "extra": v.k - 2},
    prompt=Text("结果有 {k} 个等级。解释变量是年龄（数值）、性别（两类）和地区（{regions} 类），没有交互项。\n\n平行线检验“全部”一行的**自由度**是多少？",
                "An outcome has {k} levels. The predictors are age (a number), sex (two groups) and region ({regions} groups), with no interactions.\n\nHow many **degrees of freedom** has the test of parallel lines in its row “all”?"),
    digits=0,
    solver=lambda v: v.slopes * v.extra,
    wrong=[
        Wrong("counted-every-slope", lambda v: v.slopes * (v.k - 1),
              Text("这是放开以后斜率的总数。平行模型本来就有一些。", "That is all the slopes of the free model. The parallel model had some already."),
              label=Text("把斜率总数当成平行线检验的自由度", "Counts every slope in the df of a test of parallel lines")),
        Wrong("counted-variables", lambda v: 3 * v.extra,
              Text("地区是一个变量，却不止一个斜率。", "Region is one variable, but more than one slope."),
              label=Text("按变量而不是按参数数自由度", "Counts variables, not parameters, for the df"), section=DUMMIES),
        Wrong("test-of-all-slopes", lambda v: v.slopes,
              Text("这是检验“斜率全为零”的自由度。现在每个斜率要拆成每刀一个。",
                   "That is for the test that all slopes are zero. Here each slope is split into one per cut."),
              label=Text("混淆平行线检验与斜率为 0 的检验", "Confuses the test of parallel lines with a test of no effect")),
    ],
    hints=[Text("先数平行模型的斜率（哑变量各算一个），再数每个斜率放开后多出几个。",
                "Count the parallel model’s slopes, one for each dummy. Then count how many each gains when it is freed.")],
    solution=Text("年龄 1 个，性别 1 个，地区 {dummies} 个，共 {slopes} 个斜率；每个多出 {k} − 2 = {extra} 个，自由度是 **{answer:.0f}**。",
                  "Age has 1 slope, sex 1 and region {dummies}, making {slopes}. Each gains {k} − 2 = {extra}, so there are **{answer:.0f}** degrees of freedom."),
)


@cache
def _voters(other: str, language: str) -> Any:
    from ordteach import datasets
    from ordteach.fitting import fit
    from ordteach.inference.parallel import parallel_test

    formula = f"{say('政党认同', 'PID')} ~ {say('自身立场', 'selfLR')} + {other}"
    return parallel_test(fit(formula, datasets.anes96(language)))


READ_THE_TEST = Choice(
    id="read-brant-output",
    lesson=8,
    level=2,
    section=THREE_TESTS,
    title=Text("读一张真实的检验表", "Read a real test"),
    variants=[{"other": other} for other in (Text("教育", "educ"), Text("收入", "income"))],
    prompt=Text("还是那 944 名选民，这次用“自身立场”（政治上偏自由还是偏保守）和“{other}”解释政党认同。\n\n**单凭这张表**，能得出哪个结论？",
                "The same 944 voters again, with party identification now explained by political views (selfLR) and {other}.\n\nWhat can you conclude **from this table alone**?"),
    exhibit=lambda v: _voters(str(v.other), get_language()),
    options=[
        Option("views-differ-by-cut",
               Text("有证据表明，“自身立场”的斜率在各刀不全相同。", "There is evidence that the slope of views differs between cuts."),
               Text("至于差多少、要不要紧，还得看各刀的斜率和概率。", "How much, and whether it matters, takes the slopes and the probabilities."), right=True),
        Option("read-as-test-of-effect",
               Text("没有证据表明“{other}”与政党认同有关联。", "There is no evidence that {other} is related to party identification."),
               Text("这张表的原假设是斜率为 0 吗？", "Is this table’s null hypothesis that a slope is 0?"),
               label=Text("混淆平行线检验与斜率为 0 的检验", "Confuses the test of parallel lines with a test of no effect")),
        Option("accepts-the-null",
               Text("已经证实，“{other}”的斜率在各刀完全相同。", "It is established that the slope of {other} is the same at all cuts."),
               Text("回想 60 人的那项研究：没有拒绝，说明了多少？", "Think of the study of 60 people. How much did not rejecting show?"),
               label=Text("以为检验不显著就证明了平行", "Takes a large p-value as proof of parallel lines"), section=REPEATED),
        Option("p-as-size",
               Text("平行模型的预测概率误差很大，不能使用。", "The parallel model’s probabilities are too far out to be used."),
               Text("表里哪一列是概率的误差？χ² 里还混着什么？", "Which column is an error in probability? What else goes into χ²?"),
               label=Text("把 p 值小当成严重偏离平行线", "Reads a small p-value as a large departure from parallel lines"), section=NOTHING_AMISS),
    ],
    hints=[Text("先读表的标题：原假设是什么？", "Read the caption first. What is the null hypothesis?")],
    solution=Text("“自身立场”一行的 p 很小，是反对它各刀斜率相同的证据。“{other}”一行的 p 大，既不证明平行，也与它有没有效应无关。误差的大小，这张表没有说。",
                  "The small p for views is evidence against one slope at every cut. The large p for {other} neither proves parallel lines nor bears on whether it has an effect. On the size of the error the table is silent."),
)

WHAT_NEXT = Choice(
    id="parallel-lines-what-next",
    lesson=8,
    level=1,
    section=NEXT_STEPS,
    title=Text("大样本的 p 值", "A p-value from a huge survey"),
    variants=[{"n": n, "low": low, "high": high, "error": error} for n, low, high, error in [(80_000, 1.62, 1.48, 0.008), (120_000, 2.31, 2.14, 0.007), (95_000, 0.74, 0.68, 0.007)]],
    prompt=Text("一项虚构的调查有 {n:,} 人。平行线检验 p < 0.001，两刀的优势比是 {low} 和 {high}，预测概率的最大误差是 {error}。研究事先约定：各档概率相差 0.02 以内，不影响任何决定。\n\n下一步怎么做最合适？",
                "In an invented survey of {n:,} people, the test of parallel lines gives p < 0.001. The odds ratios at the two cuts are {low} and {high}, and the largest error in a probability is {error}. It was agreed in advance that differences under 0.02 would change no decision.\n\nWhat is the best next step?"),
    options=[
        Option("keep-and-report",
               Text("保留模型，把检验结果和误差一并报告。", "Keep the model, and report both the test and the error."),
               Text("偏离是真的，但小到不影响这项研究。", "The departure is real, but too small to affect this study."), right=True),
        Option("p-as-size",
               Text("放弃模型，这么小的 p 说明偏离很严重。", "Drop the model, as so small a p shows a severe departure."),
               Text("把住房数据的人数乘以 10 时，p 变了，偏离变了吗？", "When we multiplied the tenants by 10, p changed. Did the departure?"),
               label=Text("把 p 值小当成严重偏离平行线", "Reads a small p-value as a large departure from parallel lines"), section=NOTHING_AMISS),
        Option("shrinks-the-sample",
               Text("随机抽 500 人重做，让检验能够通过。", "Redo it on a random 500 people, so that the test passes."),
               Text("这只是蒙上了检验的眼睛，误差一点没少，精度却丢了。", "That only blindfolds the test. The error stays, and the precision goes."),
               label=Text("为了通过检验而缩小样本", "Shrinks the sample so that a test will pass"), section=REPEATED),
        Option("hides-the-test",
               Text("保留模型，并写明平行线假设成立。", "Keep the model, and state that the lines are parallel."),
               Text("数据支持“成立”这个说法吗？够用和成立是两回事。", "Do the data support that statement? Good enough is not the same as true."),
               label=Text("把“偏离不要紧”写成“假设成立”", "Reports a harmless departure as “the assumption holds”")),
    ],
    hints=[Text("分开回答两个问题：有没有偏离？偏离要不要紧？", "Answer two questions separately. Is there a departure? Does it matter?")],
    solution=Text("样本这么大，{low} 和 {high} 的差别也查得出来。但 {error} 远小于事先约定的 0.02，一个共同的优势比足以概括。如实写出检验和误差，让读者自己判断。",
                  "A sample this large can tell {low} from {high}. But {error} is well under the agreed 0.02, so one odds ratio is an adequate summary. Give the test and the error, and readers can judge for themselves."),
)

WRITE_UP = Choice(
    id="parallel-lines-write-up",
    lesson=8,
    level=1,
    section=REPEATED,
    title=Text("给报告挑错", "Mark the write-up"),
    variants=[{"n": n, "p": p} for n, p in [(70, 0.31), (56, 0.44), (84, 0.19)]],
    prompt=Text("一份作业分析了 {n} 人的三档评分，平行线检验 p = {p}。下面哪些句子**有错**？",
                "A student’s report analyses three-level ratings from {n} people, and its test of parallel lines gives p = {p}. Which of its sentences are **wrong**?"),
    multiple=True,
    options=[
        Option("accepts-the-null",
               Text("检验不显著，可见两刀的真实斜率相等。", "The test is not significant, so the two true slopes are equal."),
               Text("这么小的样本，很大的偏离也常常查不出。", "A sample this small often misses even a large departure."), right=True,
               label=Text("以为检验不显著就证明了平行", "Takes a large p-value as proof of parallel lines")),
        Option("more-data-cures-it",
               Text("即使不平行，扩大样本也能消除它造成的误差。", "Even if they differ, a larger sample would remove the resulting error."),
               Text("大样本消除的是抽样误差，不是模型的误差。", "More data remove sampling error, not the model’s error."), right=True,
               label=Text("以为扩大样本能消除模型设定的误差", "Thinks more data remove the error of a wrong model")),
        Option("doubts-the-correlation",
               Text("两刀的斜率来自同一批人，两个估计并不独立。", "The two slopes come from the same people and are not independent."),
               Text("评“高”的人进入了哪几刀的拟合？", "In which cuts’ fits does someone who says High appear?"),
               label=Text("把各刀的斜率估计当成相互独立", "Treats the slopes at different cuts as independent"), section=SAME_PEOPLE),
        Option("doubts-the-low-power",
               Text("样本较小，不能排除有实际意义的偏离。", "With so few people, a departure that matters cannot be ruled out."),
               Text("优势比是 3 和 1.1 时，60 人的研究有几成能发现？", "With odds ratios of 3 and 1.1, how many studies of 60 people noticed?"),
               label=Text("忽视小样本的检验效能很低", "Overlooks a small sample’s low power")),
        Option("doubts-the-comparison",
               Text("我们另用放开斜率的模型核对了主要的预测概率。", "We also checked the main probabilities against a model with free slopes."),
               Text("要知道偏离要不要紧，该比较什么？", "What should you compare to learn whether a departure matters?"),
               label=Text("不知道可用放开斜率的模型核对概率", "Sees no use in checking probabilities against free slopes"), section=IT_MATTERS),
    ],
    hints=[Text("回想那 400 项研究：拖动 n 时，什么在变，什么不变？", "Think of the 400 studies. As you dragged n, what changed and what did not?")],
    solution=Text("没有拒绝不等于成立，何况只有 {n} 人。扩大样本会提高检验效能，却不会减少错误假设造成的误差。其余三句都是好的做法。",
                  "Not rejecting is not proving, least of all with {n} people. A larger sample gives the test more power, and does nothing to the error from a wrong assumption. The other three sentences are sound."),
)


def effect_error(free: Array, parallel: Array) -> Array:
    return np.diff(parallel - free, axis=0)[0]


def _two_tables(rng: np.random.Generator) -> tuple[Array, Array]:
    levels = int(rng.integers(3, 6))
    free, parallel = (1 + rng.multinomial(100 - levels, np.full(levels, 1 / levels), (2, 2))) / 100
    return free, parallel


WRITE_THE_ERROR = Function(
    id="write-effect-error",
    lesson=8,
    level=3,
    section=HOW_WRONG,
    title=Text("效应被说错了多少？", "How far out is the effect?"),
    prompt=Text("研究关心的往往是干预使各档概率**变化**了多少。写一个函数 `effect_error(free, parallel)`。两个参数都是两行的 numpy 数组，分别来自放开斜率的模型和平行模型：第一行是 x = 0 时各档的概率，第二行是 x = 1 时的。\n\n对每一档，返回平行模型给出的变化减去放开的模型给出的变化，保留正负号。",
                "What a study usually cares about is how much an intervention **changes** each probability. Write `effect_error(free, parallel)`. Both are numpy arrays of two rows, from the model with free slopes and the parallel one: each level’s probability at x = 0, then at x = 1.\n\nFor each level, return the parallel model’s change minus the free model’s change, with its sign."),
    summary=Text("每一档：平行模型给出的变化，减去放开的模型给出的变化。", "For each level, the parallel model’s change minus the free model’s."),
    solver=effect_error,
    inputs=_two_tables,
    wrong=[
        Wrong("one-group-only", lambda free, parallel: parallel[1] - free[1],
              Text("这只是 x = 1 一组的误差。平行模型把 x = 0 那一组也带偏了。", "That is the error at x = 1 alone. The parallel model is off at x = 0 too."),
              label=Text("把一组概率的误差当成效应的误差", "Takes one group’s error for the error in the effect")),
        Wrong("wrong-way-round", lambda free, parallel: -effect_error(free, parallel),
              Text("符号反了。平行模型夸大了增幅时，结果应当为正。", "The signs are reversed. Where the parallel model overstates a rise, the result should be positive."),
              label=Text("把模型的高估与低估弄反", "Swaps a model’s overstating and understating")),
        Wrong("dropped-the-sign", lambda free, parallel: np.abs(effect_error(free, parallel)),
              Text("请保留正负号：高估和低估是不同的错。", "Keep the sign: overstating and understating are different faults."),
              label=Text("只看误差的大小，丢掉了方向", "Keeps the size of an error and drops its direction")),
    ],
    hints=[Text("`free[0]` 是 x = 0 的那一行。先对每个模型各求一次变化。", "`free[0]` is the row for x = 0. First find the change under each model.")],
    solution=Text("先在每个模型里相减，再在两个模型之间相减：", "Subtract within each model, and then between them:"),
    code="""
        def effect_error(free, parallel):
            claimed = parallel[1] - parallel[0]
            actual = free[1] - free[0]
            return claimed - actual
    """,
    why=Text("两组的误差方向相反时，效应的误差比任何一个概率的误差都大。门诊的“中”正是这样。",
             "When the two groups err in opposite directions, the effect is further out than any one probability, as with the clinic’s Medium."),
)

EXERCISES = [EACH_CUT, BRANT_BY_HAND, DEGREES, READ_THE_TEST, WHAT_NEXT, WRITE_UP, WRITE_THE_ERROR]
