"""Lesson 2: the multinomial logit."""

from math import exp
from typing import Any

import numpy as np

from ordteach.examples import SERVICE
from ordteach.models import Array, Multinomial, softmax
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
from ordteach.text import Text, say

# The formatter is off, so that each sentence stands right above its translation.
# fmt: off

TWO_TO_THREE = Section(2, "从两类到三类", "From two categories to three")
WEIGHTS_BY_HAND = Section(2, "用手算一遍", "Once by hand")
DENOMINATOR = Section(2, "共同的分母", "The shared denominator")
WHAT_DOUBLED = Section(2, "到底是什么翻了一倍？", "So what did double?")
FALLING = Section(2, "斜率为正，概率却在下降", "A positive slope, and a falling probability")
THREE_BINARY = Section(2, "为什么不分别做三个二分类回归？", "Why not three binary regressions?")


def _weights(v: Values) -> dict[str, Any]:
    weights = np.exp([v.eta1, 0, v.eta3])
    return {"w": weights, "total": weights.sum()}


FROM_LOG_RATIOS = Vector(
    id="log-ratios-to-probabilities",
    lesson=2,
    level=1,
    section=WEIGHTS_BY_HAND,
    title=Text("从对数比到概率", "From log ratios to probabilities"),
    variants=[{"eta1": a, "eta3": b} for a, b in [(-1, 0.5), (-0.5, 1), (-1.5, 0.8), (0.4, 1.2), (-0.8, 0.3)]] + combinations(
        eta1=[-1.8, -1.2, -0.7, -0.4, -0.2, 0.3, 0.6], eta3=[-0.6, 0.2, 0.7, 0.9, 1.1, 1.4],
    ),
    derive=_weights,
    prompt=Text("以“普通”为基准，模型对某位顾客给出：\n\nlog P(投诉)/P(普通) = {eta1}\nlog P(推荐)/P(普通) = {eta3}\n\n这位顾客三种评价的**概率**各是多少？（log 是自然对数。）",
                "With Neutral as the baseline, a model says of one customer:\n\nlog P(Complain)/P(Neutral) = {eta1}\nlog P(Recommend)/P(Neutral) = {eta3}\n\nWhat is the **probability** of each rating? (log is the natural logarithm.)"),
    labels=SERVICE,
    solver=lambda v: v.w / v.total,
    wrong=[
        Wrong("stopped-at-weights", lambda v: v.w,
              Text("这些是权重，合计不等于 1。离概率还差一步。",
                   "These are the weights, which do not sum to 1. One step is left."),
              label=Text("把权重当成概率，没有归一化", "Takes weights for probabilities, without normalising")),
        Wrong("baseline-weight-zero", lambda v: v.w * [1, 0, 1] / (v.total - 1),
              Text("基准类的对数比是 0，权重却不是 0：e⁰ 等于多少？",
                   "The baseline’s log ratio is 0, but its weight is not: what is e⁰?"),
              label=Text("以为基准类的权重是 0", "Gives the baseline category a weight of 0"), section=TWO_TO_THREE),
        Wrong("baseline-left-out-of-total", lambda v: v.w / (v.total - 1),
              Text("分母漏掉了基准类。它没有自己的方程，但有自己的权重。",
                   "The total leaves out the baseline, which has no equation but does have a weight."),
              label=Text("总权重里漏掉基准类", "Leaves the baseline category out of the total weight")),
    ],
    hints=[
        Text("分三步：求权重，求总和，再相除。",
             "Three steps: find the weights, add them up, divide."),
        Text("每类的权重是 exp(对数比)。基准类和自己比，对数比是 0。",
             "Each weight is exp(log ratio). The baseline’s log ratio, against itself, is 0."),
    ],
    solution=Text("对 {eta1}、0、{eta3} 取指数，得到权重 {w:.4f}，总和为 {total:.4f}。各自除以总和，得 **{answer:.3f}**。",
                  "The exponentials of {eta1}, 0 and {eta3} are the weights {w:.4f}, with total {total:.4f}. Dividing by it gives **{answer:.3f}**."),
    why=Text("多项 logit 的每一次预测，都是这三步。",
             "Every prediction of a multinomial logit is these three steps."),
)


def _scaled(v: Values) -> dict[str, Any]:
    before = np.array(v.p) / v.p[2]
    after = before * [v.k, 1, 1]
    return {"before": before, "after": after, "total": after.sum()}


DOUBLE_ONE_RATIO = Vector(
    id="double-one-ratio",
    lesson=2,
    level=2,
    section=WEIGHTS_BY_HAND,
    title=Text("让一个概率比加倍", "Doubling one ratio"),
    variants=[
        {"p": p, "k": 2}
        for p in [(0.2, 0.3, 0.5), (0.1, 0.4, 0.5), (0.3, 0.3, 0.4), (0.15, 0.6, 0.25), (0.35, 0.45, 0.2), (0.25, 0.35, 0.4)]
    ] + [
        {"p": (a, round(1 - a - c, 2), c), "k": 2}
        for a in (0.12, 0.13, 0.16, 0.18, 0.22, 0.24, 0.26, 0.28, 0.32, 0.34) for c in (0.2, 0.25, 0.4, 0.5)
    ],
    derive=_scaled,
    prompt=Text("一项干预实施之前，A、B、C 三类的概率是 {p}。取 C 为基准类：干预使**概率比** P(A)/P(C) 变为原来的 {k} 倍，而 P(B)/P(C) 保持原样。\n\n求干预之后三类的概率。",
                "Before an intervention, categories A, B and C have probabilities {p}. With C as the baseline, the intervention multiplies the **ratio** P(A)/P(C) by {k} and leaves P(B)/P(C) alone.\n\nFind the three probabilities afterwards."),
    labels=["A", "B", "C"],
    solver=lambda v: v.after / v.total,
    wrong=[
        Wrong("doubled-the-probability", lambda v: np.multiply(v.p, [v.k, 1, 1]),
              Text("你加倍的是 A 的**概率**，而题目加倍的是 A 与 C 的**概率比**。把你的三个数加起来看看。",
                   "You doubled the **probability** of A, but what doubles is its **ratio** to C. Try adding up your three numbers."),
              label=Text("把概率比的倍数当成概率的倍数", "Reads a multinomial exp(β) as the factor for one probability"), section=WHAT_DOUBLED),
        Wrong("did-not-normalise", lambda v: v.after,
              Text("这是干预后的权重，算得没错。但权重还不是概率：它们的合计不是 1。",
                   "These are the right weights after the intervention. They are not yet probabilities: they do not sum to 1."),
              label=Text("把权重当成概率，没有归一化", "Takes weights for probabilities, without normalising")),
        Wrong("shrank-the-rest", lambda v: [v.k * v.p[0], *np.multiply(v.p[1:], (1 - v.k * v.p[0]) / (1 - v.p[0]))],
              Text("合计是 1 了，但用你的答案算一算 P(A)/P(C)：它增加了不止一倍。",
                   "These sum to 1, but work out P(A)/P(C) from them: it has more than doubled."),
              label=Text("该让概率比翻倍，却让概率翻倍再压缩其余", "Doubles a probability, not its ratio, and squeezes the rest"), section=WHAT_DOUBLED),
    ],
    hints=[
        Text("把 C 的权重定为 1。干预前，A 和 B 的权重各是多少？",
             "Give C a weight of 1. What are the weights of A and B before the intervention?"),
        Text("干预前的权重是 {before}。只改其中一个，再除以新的总和。",
             "The weights start as {before}. Change just one, then divide by the new total."),
    ],
    solution=Text("各概率除以 P(C)，得到权重 {before}。干预把 A 的权重乘以 {k}，权重变为 {after}，总和 {total}。\n\n除以总和，得 **{answer:.3f}**。",
                  "Dividing by P(C) gives the weights {before}. The intervention multiplies that of A by {k}, giving {after}, with total {total}.\n\nDividing by the total gives **{answer:.3f}**."),
    why=Text("B 和 C 的权重没有变，概率却都下降了：三类共用一个分母。",
             "B and C kept their weights and still lost probability: all three share one denominator."),
)


def _risks(v: Values) -> dict[str, Any]:
    after = np.multiply(v.w, [v.k1, 1, v.k3])
    return {"after": after, "p0": v.w[2] / sum(v.w), "p1": after[2] / after.sum()}


RISK_RATIO = Number(
    id="ratio-is-not-risk",
    lesson=2,
    level=2,
    section=WHAT_DOUBLED,
    title=Text("概率究竟变成了几倍？", "How many times as likely?"),
    variants=[
        {"w": (0.5, 1, 1), "k1": 0.4, "k3": 3},
        {"w": (1, 1, 0.5), "k1": 0.5, "k3": 4},
        {"w": (0.8, 1, 1.2), "k1": 0.25, "k3": 2.5},
        {"w": (1.5, 1, 1.5), "k1": 0.6, "k3": 3},
    ] + combinations(
        w=[(0.6, 1, 0.9), (1.2, 1, 0.8), (0.4, 1, 1.6), (0.9, 1, 0.6)], k1=[0.3, 0.5, 0.8], k3=[2, 2.8, 3.2, 3.5],
    ),
    derive=_risks,
    prompt=Text("干预之前，三类评价（投诉、普通、推荐）的权重是 {w}。软件以“普通”为基准，报告干预的 exp(β)：投诉为 {k1}，推荐为 {k3}，并把这一列标作 relative risk ratio。\n\n干预后推荐的**概率**是干预前的多少倍？",
                "Without an intervention, Complain, Neutral and Recommend have weights {w}. Against Neutral, the software reports the intervention’s exp(β) as {k1} for Complain and {k3} for Recommend, under the heading “relative risk ratio”.\n\nBy what factor does the intervention multiply the **probability** of Recommend?"),
    digits=2,
    solver=lambda v: v.p1 / v.p0,
    wrong=[
        Wrong("ratio-as-risk-ratio", lambda v: v.k3,
              Text("这是 P(推荐)/P(普通) 的倍数。P(普通) 自己也在变，所以它不是 P(推荐) 的倍数。",
                   "That is the factor for P(Recommend)/P(Neutral). P(Neutral) moves too, so it is not the factor for P(Recommend)."),
              label=Text("把概率比的倍数当成概率的倍数", "Reads a multinomial exp(β) as the factor for one probability")),
        Wrong("one-weight-moved", lambda v: v.k3 * sum(v.w) / (v.w[0] + 1 + v.after[2]),
              Text("干预也改变了投诉的权重，而它同样在分母里。",
                   "The intervention also changes the weight of Complain, which is in the denominator too."),
              label=Text("忘了其他类别的权重也会改变分母", "Forgets that other categories’ weights move the total"), section=DENOMINATOR),
        Wrong("probability-not-factor", lambda v: v.p1,
              Text("这是干预后的概率。还要拿它和干预前比一比。",
                   "That is the probability afterwards. Now compare it with the one before."),
              label=Text("该求风险比，却只求了新的概率", "Gives the new probability where a risk ratio is wanted")),
    ],
    hints=[
        Text("分别算出干预前、干预后的 P(推荐)，再相除。",
             "Find P(Recommend) before and after, then divide."),
        Text("每个权重乘以自己的 exp(β)，基准类不变，得到 {after}。",
             "Each weight is multiplied by its own exp(β), and the baseline’s stays: {after}."),
    ],
    solution=Text("干预前 P(推荐) = {p0:.4f}。干预后权重为 {after}，P(推荐) = {p1:.4f}。两者之比（风险比）是 **{answer:.2f}**，而不是 {k3}。",
                  "Before, P(Recommend) = {p0:.4f}. After, the weights are {after} and P(Recommend) = {p1:.4f}. Their quotient, the risk ratio, is **{answer:.2f}**, not {k3}."),
    why=Text("不管软件怎么称呼 exp(β)，写报告时都要说清“相对于哪一类”。",
             "Whatever the software calls exp(β), a report must say “relative to which category”."),
)


def _overtaken(v: Values) -> dict[str, Any]:
    model = Multinomial(SERVICE, [0, 0], [v.slow, v.fast], baseline=SERVICE[0])
    return {"p0": model.probabilities(0)[1], "p1": model.probabilities(1)[1]}


POSITIVE_SLOPE = Choice(
    id="positive-slope-falling",
    lesson=2,
    level=2,
    section=FALLING,
    title=Text("斜率为正，概率却下降", "A positive slope, a falling probability"),
    variants=[{"slow": a, "fast": b} for a, b in [(0.4, 1.8), (0.3, 1.5), (0.6, 2.5), (0.2, 1.2)]],
    derive=_overtaken,
    prompt=Text("以“投诉”为基准，两个截距都是 0，“普通”的斜率是 {slow}，“推荐”的斜率是 {fast}。可是 x 从 0 增加到 1 时，P(普通) 从 {p0:.3f} **降到**了 {p1:.3f}。\n\n这是怎么回事？",
                "Against Complain, both intercepts are 0, Neutral has slope {slow} and Recommend has slope {fast}. Yet as x goes from 0 to 1, P(Neutral) **falls** from {p0:.3f} to {p1:.3f}.\n\nWhat is going on?"),
    options=[
        Option("outgrown",
               Text("普通的权重在增长，但总权重增长得更快。",
                    "Neutral’s weight grows, but the total weight grows faster."),
               Text("推荐的权重把分母撑大了。", "The weight of Recommend swells the denominator."), right=True),
        Option("slope-sign-is-direction",
               Text("一定是算错了：斜率为正，概率就应当上升。",
                    "It must be a slip: a positive slope always raises the probability."),
               Text("二分类时确实如此。有三类时，这个斜率比较的是哪两个概率？",
                    "With two categories it does. With three, which two probabilities does this slope compare?"),
               label=Text("以为斜率为正，概率就一定上升", "Thinks a positive slope always raises the probability")),
        Option("slope-below-one",
               Text("斜率小于 1，所以普通的权重在缩小。",
                    "The slope is below 1, so Neutral’s weight shrinks."),
               Text("以 1 为界的是 exp(β)，β 以 0 为界。算一算 exp({slow})。",
                    "1 is the dividing line for exp(β); for β it is 0. Work out exp({slow})."),
               label=Text("判断方向时拿 β 和 1 比，而不是和 0 比", "Judges an effect’s direction by comparing β with 1, not 0"), section=WEIGHTS_BY_HAND),
        Option("baseline-gains",
               Text("基准类“投诉”的概率上升，挤占了普通。",
                    "The baseline, Complain, gains probability at Neutral’s expense."),
               Text("投诉的权重始终是 1，另外两个权重都在变大。它的份额可能上升吗？",
                    "The weight of Complain stays at 1 while both others grow. Can its share rise?"),
               label=Text("以为其他权重增大时基准类概率会升", "Thinks the baseline category can gain as all other weights grow"), section=DENOMINATOR),
    ],
    hints=[
        Text("写出 x = 0 和 x = 1 时的三个权重。",
             "Write down the three weights at x = 0 and at x = 1."),
        Text("概率是一个分数。分子变成了几倍？分母呢？",
             "A probability is a fraction. By what factor has its top changed? And its bottom?"),
    ],
    solution=Text("斜率 {slow} 只说明 P(普通)/P(投诉) 上升。权重从 1、1、1 变为 1、exp({slow})、exp({fast})：普通胜过了投诉，却被推荐远远甩开，在总和中的份额因此缩小。",
                  "The slope of {slow} says only that P(Neutral)/P(Complain) rises. The weights go from 1, 1, 1 to 1, exp({slow}), exp({fast}): Neutral gains on Complain but is left far behind by Recommend, so its share shrinks."),
    why=Text("想知道某类概率是升是降，要算概率，不能只看系数的符号。",
             "To learn whether a probability rises, compute it. The coefficient’s sign will not tell you."),
)


def _output(v: Values) -> Table:
    rows = [[name, beta, exp(beta)] for name, beta in [(SERVICE[0], v.b1), (SERVICE[2], v.b3)]]
    return Table(
        [say("类别（相对普通）", "Category (against Neutral)"), "β", "exp(β)"], rows, digits=2
    )


READ_THE_OUTPUT = Choice(
    id="read-multinomial-slopes",
    lesson=2,
    level=3,
    section=WHAT_DOUBLED,
    title=Text("哪些话可以写进报告？", "Which sentences can go in the report?"),
    variants=[{"b1": a, "b3": b} for a, b in [(-0.92, 0.47), (-0.51, 0.59), (-1.2, 0.34), (-0.36, 0.92)]],
    derive=lambda v: {"k1": exp(v.b1), "k3": exp(v.b3), "rise": exp(v.b3) - 1},
    prompt=Text("某商店比较会员（x = 1）与非会员（x = 0）的评价，以“普通”为基准，x 的系数如下。按照这个模型，哪些说法**一定成立**？",
                "A shop compares the ratings of members (x = 1) and non-members (x = 0), with Neutral as the baseline. The slopes of x are below. Under this model, which statements **must be true**?"),
    exhibit=_output,
    multiple=True,
    options=[
        Option("ratio",
               Text("会员的 P(推荐)/P(普通) 是非会员的 {k3:.2f} 倍。",
                    "P(Recommend)/P(Neutral) is {k3:.2f} times as large for members."),
               Text("这正是 exp(β) 的含义。", "That is just what exp(β) means."), right=True,
               label=Text("不知道 exp(β) 是相对基准类的概率比的倍数", "Does not read exp(β) as the factor for a ratio to the baseline")),
        Option("largest-slope",
               Text("会员推荐的概率比非会员高。",
                    "Members are more likely to recommend than non-members."),
               Text("推荐的斜率在三类中最大，所以它的份额必定上升。",
                    "Recommend has the largest of the three slopes, so its share must rise."), right=True,
               label=Text("不知道斜率最大的类别概率必定上升", "Does not see that the category with the largest slope must gain"), section=FALLING),
        Option("ratio-as-risk-ratio",
               Text("会员推荐的概率比非会员高 {rise:.0%}。",
                    "Members are {rise:.0%} more likely to recommend than non-members."),
               Text("exp(β) 乘的是权重。分母也变了，概率就不会按同样的倍数变化。",
                    "exp(β) multiplies a weight. The denominator changes too, so the probability need not follow suit."),
               label=Text("把概率比的倍数当成概率的倍数", "Reads a multinomial exp(β) as the factor for one probability")),
        Option("baseline-is-fixed",
               Text("普通是基准类，所以两组人给出普通评价的概率相同。",
                    "Neutral is the baseline, so it is equally likely in the two groups."),
               Text("固定不变的是基准类的权重，而不是它的概率。",
                    "It is the baseline’s weight that is fixed, not its probability."),
               label=Text("以为基准类的概率不会变", "Thinks the baseline category’s probability cannot change"), section=DENOMINATOR),
        Option("against-all-others",
               Text("会员的 P(投诉)/P(不投诉) 是非会员的 {k1:.2f} 倍。",
                    "P(Complain)/P(not Complain) is {k1:.2f} times as large for members."),
               Text("这是二分类模型的读法。这里每个方程只和基准类比，而不是和其余所有类比。",
                    "That is how a binary model reads. Here each equation compares with the baseline alone, not with all the rest."),
               label=Text("把“相对基准类”读成“相对其余各类”", "Reads “against the baseline” as “against all the rest”")),
    ],
    hints=[
        Text("exp(β) 的分子和分母各是哪一类？",
             "Which category is on top of the ratio that exp(β) multiplies, and which is below?"),
        Text("任取一组起始权重，比如 1、1、1，算出两组的概率，再逐句检验。",
             "Pick any starting weights, say 1, 1, 1. Find both groups’ probabilities and test each sentence."),
    ],
    solution=Text("与非会员相比，会员的三个权重分别乘以 {k1:.2f}、1、{k3:.2f}，所以 P(推荐)/P(普通) 乘以 {k3:.2f}。推荐的权重增长最快，概率必定上升；升多少、P(普通) 怎么变，则取决于表中没有给出的截距。“不投诉”包含两类，{k1:.2f} 只针对其中的普通。",
                  "For members the three weights are multiplied by {k1:.2f}, 1 and {k3:.2f}, so P(Recommend)/P(Neutral) is multiplied by {k3:.2f}. Recommend’s weight grows fastest, so its probability must rise; by how much, and what P(Neutral) does, depends on the intercepts, which the table omits. “Not Complain” holds two categories, and {k1:.2f} concerns only Neutral."),
)

SEPARATE_FITS = Choice(
    id="separate-binary-fits",
    lesson=2,
    level=1,
    section=THREE_BINARY,
    title=Text("三个二分类模型", "Three binary models"),
    variants=[{"p": p} for p in [(0.12, 0.41, 0.55), (0.18, 0.27, 0.48), (0.09, 0.36, 0.61), (0.22, 0.44, 0.29)]],
    derive=lambda v: {"total": sum(v.p)},
    prompt=Text("一位同学用等待时间分别拟合了三个二分类 Logistic 回归：“是否投诉”“是否普通”“是否推荐”。对同一位顾客，三个模型预测的概率是 {p}，合计 {total}。\n\n为什么合计不是 1？",
                "A student fits three binary logistic regressions on waiting time: Complain or not, Neutral or not, Recommend or not. For one customer they predict {p}, which sum to {total}.\n\nWhy is the sum not 1?"),
    options=[
        Option("no-shared-denominator",
               Text("三个模型各有各的分母，彼此没有约束。",
                    "Each model has its own denominator, and nothing ties them together."),
               Text("多项 logit 让各类共用一个分母，合计才总是 1。",
                    "A multinomial logit shares one denominator, which is why it always sums to 1."), right=True),
        Option("blames-sample-size",
               Text("样本太小；数据足够多时，合计就会处处等于 1。",
                    "The sample is small; with enough data the sum would be 1 everywhere."),
               Text("更多数据让每条曲线更稳定，却改变不了曲线的形状：三条倾斜的 S 形曲线能处处合计为 1 吗？",
                    "More data steadies each curve but cannot change its shape. Can three sloping S-curves sum to 1 everywhere?"),
               label=Text("以为样本够大，分开拟合的概率就合计为 1", "Expects separate binary fits to sum to 1 in a large sample")),
        Option("blames-rounding",
               Text("这只是舍入误差，多保留几位小数就好了。",
                    "It is only rounding error, and more decimal places would remove it."),
               Text("三个两位小数的舍入误差，加起来最多 0.015。",
                    "Rounding three numbers to two places moves their sum by 0.015 at most."),
               label=Text("把分开拟合的概率合计不为 1 归咎于舍入", "Blames rounding when separate binary fits do not sum to 1")),
        Option("categories-overlap",
               Text("概率本来就不必合计为 1，因为类别不止两个。",
                    "With more than two categories, probabilities do not have to sum to 1."),
               Text("每位顾客恰好给出一种评价，所以不论有几类，真实概率的合计都是 1。",
                    "Each customer gives exactly one rating, so the true probabilities sum to 1 however many there are."),
               label=Text("以为多个类别的概率不必合计为 1", "Thinks the probabilities of many categories need not sum to 1"), section=TWO_TO_THREE),
    ],
    hints=[
        Text("多项 logit 靠哪一步保证合计为 1？这三个模型里有这一步吗？",
             "Which step makes a multinomial logit sum to 1? Do these three models take it?")
    ],
    solution=Text("每个二分类模型只保证“是”与“否”合计为 1，并不知道另外两个模型的存在。多项 logit 同时估计各个方程，并用同一个总权重去除，预测才构成一个概率分布。",
                  "Each binary model makes only its own “yes” and “no” sum to 1, and knows nothing of the other two. A multinomial logit fits the equations together and divides by one total weight, so its predictions form a distribution."),
)


def probabilities(eta: Array) -> Array:
    return softmax(np.append(eta, 0))


WRITE_THE_FORMULA = Function(
    id="write-multinomial-probabilities",
    lesson=2,
    level=3,
    section=WEIGHTS_BY_HAND,
    title=Text("把公式写成函数", "Write the formula as a function"),
    prompt=Text("写一个函数 `probabilities(eta)`。`eta` 是 numpy 数组，存放 K − 1 个非基准类的对数比，K 可以是任意类别数。请返回全部 K 个概率，**基准类放在最后**。\n\n例如 `eta` 是 `np.array([0.0, 0.0])` 时，三个概率应当相等。",
                "Write `probabilities(eta)`. `eta` is a numpy array with the log ratios of the K − 1 categories other than the baseline, for any K. Return all K probabilities, with **the baseline last**.\n\nFor `np.array([0.0, 0.0])`, say, the three probabilities are equal."),
    summary=Text("由 K − 1 个对数比求 K 个概率，基准类在最后。",
                 "K probabilities from K − 1 log ratios, the baseline last."),
    solver=probabilities,
    inputs=lambda rng: (rng.normal(0, 1.5, rng.integers(2, 6)).round(1),),
    edge_cases=[(np.array([0.7]),)],
    wrong=[
        Wrong("forgot-the-baseline", softmax,
              Text("少了一类。基准类不在 `eta` 里，但它也有权重，也要进入分母。",
                   "One category is missing. The baseline is not in `eta`, but it has a weight and belongs in the total."),
              label=Text("总权重里漏掉基准类", "Leaves the baseline category out of the total weight")),
        Wrong("baseline-not-returned", lambda eta: probabilities(eta)[:-1],
              Text("这些概率都对，只是漏了基准类自己的概率。",
                   "These probabilities are right, but the baseline’s own is missing."),
              label=Text("漏掉基准类自己的概率", "Omits the baseline category’s own probability")),
        Wrong("baseline-first", lambda eta: np.roll(probabilities(eta), 1),
              Text("数值都对，但基准类应当放在最后。",
                   "The values are right, but the baseline should come last."),
              label=Text("把基准类的概率放错位置", "Puts the baseline category’s probability in the wrong place")),
        Wrong("baseline-log-ratio-one", lambda eta: softmax(np.append(eta, 1)),
              Text("等于 1 的是基准类的**权重**。它的对数比是多少？",
                   "It is the baseline’s **weight** that is 1. What is its log ratio?"),
              label=Text("以为基准类的对数比是 1", "Gives the baseline category a log ratio of 1"), section=TWO_TO_THREE),
        Wrong("stopped-at-weights", lambda eta: np.exp(np.append(eta, 0)),
              Text("函数返回的是权重，合计还不是 1。",
                   "The function returns the weights, which do not yet sum to 1."),
              label=Text("把权重当成概率，没有归一化", "Takes weights for probabilities, without normalising")),
    ],
    hints=[
        Text("先得到 K 个权重，再除以它们的总和。",
             "First get K weights, then divide by their total."),
        Text("`np.exp` 对每个元素取指数；`np.append(a, b)` 把 `b` 接在数组 `a` 的末尾。",
             "`np.exp` works on every element, and `np.append(a, b)` puts `b` at the end of the array `a`."),
    ],
    solution=Text("基准类的权重是 e⁰ = 1，把它接在最后，再归一化：",
                  "The baseline’s weight is e⁰ = 1. Put it last, then normalise:"),
    code="""
        import numpy as np

        def probabilities(eta):
            weights = np.append(np.exp(eta), 1)
            return weights / weights.sum()
    """,
    why=Text("只有两类时，它就是你熟悉的二分类 Logistic 公式。",
             "With only two categories, this is the binary logistic formula that you already know."),
)

EXERCISES = [
    FROM_LOG_RATIOS,
    DOUBLE_ONE_RATIO,
    RISK_RATIO,
    POSITIVE_SLOPE,
    SEPARATE_FITS,
    READ_THE_OUTPUT,
    WRITE_THE_FORMULA,
]
