"""Lesson 9: other ordinal models."""

from functools import cache
from math import exp
from typing import Any

import numpy as np

from ordteach.examples import SATISFACTION
from ordteach.models import LINKS, Adjacent, Array, Continuation, Cumulative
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

COMPARISONS = Section(9, "三个等级，不止一种比法", "Three levels, and more than one way to compare")
HURDLES = Section(9, "一关一关地过：连续比", "One hurdle at a time: the continuation ratio")
NEIGHBOURS = Section(9, "比较相邻的两档：相邻类别", "Neighbour against neighbour: adjacent categories")
LINK = Section(9, "换一座山：连接函数", "Another hill: the link")
FREEING = Section(9, "只给一个变量松绑：部分比例优势", "Freeing one predictor: partial proportional odds")
MECHANISM = Section(9, "按机制选，不按 p 值选", "Choose by mechanism, not by p-value")
MISREADINGS = Section(9, "常见的误读", "The usual misreadings")
ODDS = Section(1, "温习：概率与优势", "A refresher: probability and odds")
WEIGHTS = Section(2, "用手算一遍", "Once by hand")


def _among(p: Array, top: slice, bottom: slice) -> float:
    return float(p[top].sum() / p[bottom].sum())


def _ratio(v: Values, top: slice, bottom: slice) -> float:
    return _among(np.array(v.coached), top, bottom) / _among(np.array(v.alone), top, bottom)


SECOND_HURDLE = Number(
    id="second-hurdle-odds-ratio",
    lesson=9,
    level=2,
    section=HURDLES,
    title=Text("第二关的优势比", "The odds ratio at the second hurdle"),
    variants=[
        {"alone": a, "coached": b}
        for a, b in [((60, 80, 40, 20), (40, 40, 60, 60)), ((90, 50, 45, 15), (50, 30, 50, 70)), ((100, 60, 25, 15), (60, 50, 40, 50)), ((70, 80, 30, 20), (30, 60, 40, 70))]
    ] + combinations(
        alone=[(80, 70, 30, 20), (50, 90, 40, 20), (70, 70, 45, 15), (95, 60, 30, 15), (60, 75, 40, 25), (85, 65, 40, 10)],
        coached=[(40, 50, 50, 60), (30, 45, 55, 70), (50, 40, 45, 65), (35, 55, 60, 50), (45, 35, 50, 70), (55, 45, 40, 60), (25, 50, 60, 65)],
    ),
    derive=lambda v: {"on0": sum(v.alone[2:]), "on1": sum(v.coached[2:]), "stop0": v.alone[1], "stop1": v.coached[1]},
    prompt=Text("一次虚构的招聘依次有笔试、面试、试用三关，下表是每个人止步的地方。\n\n按**连续比**的比法，在**面试**这一关，受过辅导者相对于未受辅导者，通过的优势比是多少？",
                "An invented recruitment has three hurdles in turn: a test, an interview and a trial. The table shows where people stopped.\n\nWhat is the **continuation-ratio** odds ratio of passing the **interview**, for the coached against the uncoached?"),
    exhibit=lambda v: Table(say("人数,止步笔试,止步面试,止步试用,录用", "People,Out at test,Out at interview,Out at trial,Hired").split(","),
                            [[say("未受辅导", "Uncoached"), *v.alone], [say("受过辅导", "Coached"), *v.coached]]),
    digits=2,
    solver=lambda v: _ratio(v, slice(2, 4), slice(1, 2)),
    wrong=[
        Wrong("cumulative-comparison", lambda v: _ratio(v, slice(2, 4), slice(0, 2)),
              Text("这是累计优势比。止步笔试的人参加过面试吗？",
                   "That is the cumulative odds ratio. Did those who went out at the test ever have an interview?"),
              label=Text("算连续比时算上了没到这一关的人", "Counts people who stopped earlier in a continuation ratio"), section=COMPARISONS),
        Wrong("adjacent-comparison", lambda v: _ratio(v, slice(2, 3), slice(1, 2)),
              Text("这是相邻类别的优势比。最后被录用的人，也通过了面试。",
                   "That is the adjacent-category odds ratio. Those who were hired passed the interview too."),
              label=Text("算连续比时漏掉了走得更远的人", "Leaves those who went further out of a continuation ratio"), section=COMPARISONS),
        Wrong("ratio-of-pass-rates", lambda v: _ratio(v, slice(2, 4), slice(1, 4)),
              Text("人选对了，但这是通过率之比。优势的分母只有没通过的人。",
                   "The right people, but that is a ratio of pass rates. Odds divide by those who fail."),
              label=Text("该求优势比，却求了风险比", "Gives a risk ratio where an odds ratio is wanted"), section=ODDS),
    ],
    hints=[Text("每一组里，先找出参加了面试的人，再把他们分成通过的和止步的。",
                "In each group, find those who had an interview, and split them into those who went on and those who stopped.")],
    solution=Text("受过辅导者通过面试的优势是 {on1}/{stop1}，未受辅导者是 {on0}/{stop0}，相除得 **{answer:.2f}**。止步笔试的人不参加这一关的比较。",
                  "The odds of passing the interview are {on1}/{stop1} for the coached and {on0}/{stop0} for the rest, a ratio of **{answer:.2f}**. Those who went out at the test take no part."),
)


def _scaled(v: Values, factors: list[float]) -> Array:
    weights = np.array(v.p) * factors
    return weights / weights.sum()


ADJACENT_SHIFT = Vector(
    id="adjacent-ratio-to-probabilities",
    lesson=9,
    level=2,
    section=NEIGHBOURS,
    title=Text("每上一级，乘一次", "One factor for each step"),
    variants=[{"p": p, "k": k} for p, k in [((0.5, 0.3, 0.2), 1.5), ((0.4, 0.4, 0.2), 3), ((0.6, 0.3, 0.1), 2), ((0.3, 0.5, 0.2), 2.5)]] + combinations(
        p=[(0.5, 0.4, 0.1), (0.7, 0.2, 0.1), (0.4, 0.5, 0.1), (0.3, 0.4, 0.3), (0.45, 0.35, 0.2), (0.55, 0.3, 0.15), (0.6, 0.25, 0.15), (0.35, 0.4, 0.25), (0.65, 0.25, 0.1), (0.25, 0.6, 0.15)],
        k=[1.5, 2, 2.5, 3],
    ),
    derive=lambda v: {"weights": np.array(v.p) * [1, v.k, v.k**2]},
    prompt=Text("对照组低、中、高的概率是 {p}。在**相邻类别模型**里，干预的优势比（较高一档对较低一档）是 {k}。\n\n求干预组各档的概率。",
                "Controls are Low, Medium or High with probabilities {p}. In an **adjacent-category model**, an intervention has an odds ratio of {k} for the higher of two neighbouring levels.\n\nFind the probability of each level under the intervention."),
    labels=SATISFACTION,
    solver=lambda v: Adjacent(SATISFACTION, -np.diff(np.log(v.p)), np.log(v.k)).probabilities(1)[:],
    wrong=[
        Wrong("one-factor-for-both", lambda v: _scaled(v, [1, v.k, v.k]),
              Text("这样“高 ÷ 中”就没有变。从“低”到“高”跨了几级？",
                   "That leaves High against Medium unchanged. How many steps is High from Low?"),
              label=Text("跨两级也只乘一次相邻类别优势比", "Applies an adjacent-category OR only once across two steps")),
        Wrong("shifted-the-cumulative-odds", lambda v: Cumulative(SATISFACTION, LINKS["logit"].quantile(np.cumsum(v.p)[:-1]), np.log(v.k)).probabilities(1)[:],
              Text("这是比例优势模型的答案。这里的优势比乘在相邻两档之比上。",
                   "That is the answer under proportional odds. Here the factor applies to the ratio of two neighbours."),
              label=Text("把相邻类别优势比乘在累计优势上", "Applies an adjacent-category OR to cumulative odds"), section=COMPARISONS),
        Wrong("did-not-normalise", lambda v: v.weights,
              Text("这些是权重，合计还不是 1。", "Those are weights; they do not add up to 1 yet."),
              label=Text("把权重当成概率，没有归一化", "Takes weights for probabilities, without normalising"), section=WEIGHTS),
    ],
    hints=[Text("把三个概率当作权重，“低”不动。“中 ÷ 低”和“高 ÷ 中”都要乘以 {k}。",
                "Treat the probabilities as weights and leave Low alone. Medium ÷ Low and High ÷ Medium must each be multiplied by {k}.")],
    solution=Text("三个权重依次乘以 1、{k}、{k}²，得 {weights:.3f}。除以总和：**{answer:.3f}**。",
                  "Multiply the weights by 1, {k} and {k}² to get {weights:.3f}, and divide by their total: **{answer:.3f}**."),
)

WHERE_THEY_CROSS = Number(
    id="where-the-curves-cross",
    lesson=9,
    level=2,
    section=FREEING,
    title=Text("模型能用到多大剂量？", "Up to what dose does the model work?"),
    variants=[
        {"a1": a1, "a2": a2, "g1": g1, "g2": g2}
        for a1, a2, g1, g2 in [(-0.6, 1.5, 0.2, 0.5), (-1.0, 0.8, 0.1, 0.5), (0.4, 2.0, 0.3, 0.55), (-0.5, 1.9, 0.15, 0.45)]
    ] + [
        {"a1": a1, "a2": a2, "g1": g1, "g2": g2}
        for a1, a2 in [(-0.8, 0.9), (-1.2, 1.1), (-0.4, 1.5), (0.3, 1.7), (-1.5, 1.4), (-0.9, 1.7), (0.2, 2.4), (-1.3, 1.8)]
        for g1, g2 in [(0.2, 0.4), (0.35, 0.6), (0.3, 0.7), (0.25, 0.75), (0.4, 0.7)]
    ],
    prompt=Text("疗效分三档，z 是剂量，模型为 logit P(Y ≤ k) = αₖ − γₖz。两个阈值是 {a1} 和 {a2}，两个斜率是 {g1} 和 {g2}。\n\n剂量超过多少，模型就给不出合法的概率？",
                "An outcome has three levels, z is the dose, and logit P(Y ≤ k) = αₖ − γₖz. The thresholds are {a1} and {a2}, and the slopes {g1} and {g2}.\n\nAbove what dose does the model give no valid probabilities?"),
    digits=1,
    solver=lambda v: (v.a2 - v.a1) / (v.g2 - v.g1),
    wrong=[
        Wrong("lost-the-minus", lambda v: (v.a2 - v.a1) / (v.g1 - v.g2),
              Text("代回去看看，两个 logit 相等吗？留意 γₖz 前面的减号。",
                   "Put it back in: are the two logits equal? Mind the minus before γₖz."),
              label=Text("求累计曲线的交点时丢了斜率前的减号", "Drops the slope’s minus in finding where cumulative curves cross")),
        Wrong("used-odds-ratios", lambda v: (v.a2 - v.a1) / (exp(v.g2) - exp(v.g1)),
              Text("直线画在 logit 的尺度上，要用斜率本身，不用取指数。",
                   "The lines are straight on the logit scale. Use the slopes themselves, not their exponentials."),
              label=Text("用优势比代替斜率求累计曲线的交点", "Finds where cumulative curves cross from ORs, not slopes")),
        Wrong("logit-reaches-zero", lambda v: v.a2 / v.g2,
              Text("这里只是第二个 logit 等于 0，即累计概率为一半。logit 为负没有问题；出问题的是两条线的先后。",
                   "There the second logit is 0, a cumulative probability of a half. A negative logit is fine; the trouble is the order of the two lines."),
              label=Text("以为 logit 变负，模型就失效", "Thinks a model fails where a logit turns negative")),
    ],
    hints=[Text("中间一档的概率是两个累计概率之差。它什么时候恰好为 0？",
                "The middle level’s probability is the difference of two cumulative ones. When is it exactly 0?")],
    solution=Text("令 α₁ − γ₁z = α₂ − γ₂z，得 z = (α₂ − α₁)/(γ₂ − γ₁) = **{answer:.1f}**。剂量再大，P(Y ≤ 2) 就小于 P(Y ≤ 1) 了。",
                  "Set α₁ − γ₁z = α₂ − γ₂z, so z = (α₂ − α₁)/(γ₂ − γ₁) = **{answer:.1f}**. At any higher dose P(Y ≤ 2) would be less than P(Y ≤ 1)."),
    why=Text("接下来该问：数据里，或者你想预测的人里，有没有这么大的剂量？",
             "Now ask whether anyone in the data, or anyone you want to predict for, has such a dose."),
)

BY_MECHANISM = Choice(
    id="choose-by-mechanism",
    lesson=9,
    level=1,
    section=MECHANISM,
    title=Text("该用哪个模型？", "Which model?"),
    variants=[
        {"study": Text("一家网店记录每位访客走到哪一步：浏览、加入购物车、下单、付款。它想知道，在走到每一步的人当中，优惠券与继续往下走有多大关系。",
                       "An online shop records how far each visitor gets: browsing, basket, order, payment. It asks how a voucher relates to going further, among those who have reached each step.")},
        {"study": Text("一项调查记录最高学历：初中、高中、本科、研究生。它想知道，在读完每个阶段的人当中，家庭收入与继续升学有多大关系。",
                       "A survey records the last stage of education: lower school, upper school, a degree, a higher degree. It asks how family income relates to going further, among those who finish each stage.")},
        {"study": Text("一所驾校记录学员考到哪一步：理论、场地、路考、拿证。它想知道，在走到每一步的人当中，练习时间与继续过关有多大关系。",
                       "A driving school records how far learners get: theory, manoeuvres, road test, licence. It asks how practice relates to going further, among those who have reached each step.")},
    ],
    prompt=Text("{study}\n\n哪个方案最合适？", "{study}\n\nWhich plan suits it best?"),
    options=[
        Option("continuation",
               Text("连续比模型，因为各级只能依次到达。", "A continuation ratio, since the levels are reached in turn."),
               Text("它的每个方程正好只比较走到那一步的人。", "Each of its equations compares just those who got that far."), right=True),
        Option("ordered-means-cumulative",
               Text("累计 logit，因为结果是有序的。", "A cumulative logit, since the outcome has an order."),
               Text("累计的每一刀都把所有人算在内。题目问的是哪些人？", "Every cumulative cut counts everyone. Whom is the question about?"),
               label=Text("以为有序结果一律用累计 logit", "Thinks every ordered outcome calls for a cumulative logit")),
        Option("neighbours-only",
               Text("相邻类别模型，因为每次只前进一级。", "Adjacent categories, since people move one step at a time."),
               Text("它只比较最终停在相邻两级的人。走得更远的人，不也过了这一关吗？",
                    "It compares only those who end at two neighbouring levels. Did those who went further not pass this step too?"),
               label=Text("把逐关推进的过程当成相邻类别比较", "Takes a sequence of stages for an adjacent-category question")),
        Option("smallest-p",
               Text("三种都拟合，采用斜率 p 值最小的那个。", "Fit all three, and keep the one whose slope has the smallest p."),
               Text("三个斜率回答三个不同的问题，p 值不知道你问的是哪一个。",
                    "The three slopes answer three different questions, and a p-value does not know which is yours."),
               label=Text("按 p 值最小来选模型", "Chooses the model with the smallest p-value")),
    ],
    hints=[Text("写出研究者想要的那个优势：分子是谁，分母是谁，谁不参加？",
                "Write down the odds that the study wants. Who is on top, who below, and who sits out?")],
    solution=Text("“走到这一步的人里，继续的比停下的”正是连续比。各关的作用可能不同，可以用 `varying` 放开。",
                  "“Of those who got here, going on against stopping” is the continuation ratio. The effect may differ by stage, which `varying` allows."),
)


@cache
def _tenants(line: int, language: str) -> dict[str, Any]:
    from ordteach import datasets
    from ordteach.fitting import fit

    formula = say("满意度 ~ 影响力 + 住房类型 + 邻里交往", "Sat ~ Infl + Type + Cont")
    table = fit(formula, datasets.housing(language), model="adjacent", weights=say("人数", "Freq")).coefficients
    row = table.iloc[line]
    return {"term": row.term.replace("[T.", " = ").rstrip("]"), "b": row.estimate, "se": row.se, "k": row.ratio, "k2": row.ratio**2}


READ_ADJACENT = Choice(
    id="read-adjacent-output",
    lesson=9,
    level=2,
    section=NEIGHBOURS,
    title=Text("读一行真实的输出", "Read a line of real output"),
    variants=[
        {"row": 3, "who": Text("影响力高的租户与影响力低的", "tenants with high influence and those with low")},
        {"row": 7, "who": Text("住联排住宅的租户与住塔楼的", "tenants in terraces and those in towers")},
        {"row": 4, "who": Text("住公寓的租户与住塔楼的", "tenants in apartments and those in towers")},
    ],
    derive=lambda v: _tenants(v.row, get_language()),
    prompt=Text("下面是住房满意度（低 < 中 < 高）模型的一行输出，比较的是{who}。其他变量相同时，按照这个模型，哪些说法是对的？",
                "This line from a model of housing satisfaction (Low < Medium < High) compares {who}. Under the model, with the other predictors fixed, which statements about the first group against the second are right?"),
    exhibit=lambda v: Table(["", "β", say("标准误", "SE"), "exp(β)"], [[v.term, v.b, v.se, v.k]], "log P(Y = k+1)/P(Y = k) = βx − αₖ", digits=3),
    multiple=True,
    options=[
        Option("one-step", Text("前一组的 P(高)/P(中) 是后一组的 {k:.2f} 倍。", "P(High)/P(Medium) is {k:.2f} times as large."),
               Text("“高”和“中”是邻居。", "High and Medium are neighbours."), right=True,
               label=Text("不知道相邻类别优势比乘的是相邻两档之比", "Does not apply an adjacent-category OR to neighbouring levels")),
        Option("two-steps", Text("前一组的 P(高)/P(低) 是后一组的 {k2:.2f} 倍。", "P(High)/P(Low) is {k2:.2f} times as large."),
               Text("跨两级，乘两次。", "Two steps bring two factors."), right=True,
               label=Text("跨两级也只乘一次相邻类别优势比", "Applies an adjacent-category OR only once across two steps")),
        Option("read-as-cumulative", Text("前一组的 P(高)/P(低或中) 是后一组的 {k:.2f} 倍。", "P(High)/P(Low or Medium) is {k:.2f} times as large."),
               Text("这是累计 logit 的读法。看看表上方的方程。", "That is how a cumulative logit reads. Look at the equation above the table."),
               label=Text("把相邻类别优势比读成累计优势比", "Reads an adjacent-category OR as a cumulative one"), section=COMPARISONS),
        Option("read-as-continuation", Text("前一组的 P(中或高)/P(低) 是后一组的 {k:.2f} 倍。", "P(Medium or High)/P(Low) is {k:.2f} times as large."),
               Text("方程的分子里有几个类别？", "How many categories are on top of the equation’s fraction?"),
               label=Text("把相邻类别优势比读成连续比的优势比", "Reads an adjacent-category OR as a continuation-ratio one"), section=COMPARISONS),
        Option("odds-as-probability", Text("前一组的 P(高) 是后一组的 {k:.2f} 倍。", "P(High) is {k:.2f} times as large."),
               Text("exp(β) 乘的是两个概率之比，不是一个概率。", "exp(β) multiplies a ratio of two probabilities, not one probability."),
               label=Text("把优势比当成概率的倍数", "Reads an odds ratio as a ratio of probabilities"), section=ODDS),
    ],
    hints=[Text("先从方程认出模型，再数每个比较跨了几级。", "Name the model from its equation, then count the steps in each comparison.")],
    solution=Text("这是相邻类别模型：相邻两档之比乘以 {k:.2f}，相隔两级就乘以它的平方 {k2:.2f}。把几档合在一起的优势，以及单个概率，都不按这个倍数变。",
                  "This is an adjacent-category model: a ratio of neighbours is multiplied by {k:.2f}, and one across two steps by its square, {k2:.2f}. Odds that pool levels, and single probabilities, do not follow that factor."),
)

WRITE_UP = Choice(
    id="ordinal-models-write-up",
    lesson=9,
    level=1,
    section=MISREADINGS,
    title=Text("给报告挑错", "Mark the write-up"),
    variants=[{"b": b, "gap": gap} for b, gap in [(0.4, 0.6), (0.55, 0.9), (0.3, 0.4)]],
    derive=lambda v: {"k": exp(v.b)},
    prompt=Text("一份作业为同一个有序结果比较了几个模型。下面哪些句子**有错**？",
                "A student’s report compares several models for one ordered outcome. Which of its sentences are **wrong**?"),
    multiple=True,
    options=[
        Option("two-names-one-model",
               Text("累计 logit 的线不平行，所以我们改用比例优势模型。", "The cumulative logit’s lines were not parallel, so we moved to proportional odds."),
               Text("这是同一个模型的两个名字。", "Those are two names for one model."), right=True,
               label=Text("以为比例优势模型与累计 logit 是两个模型", "Thinks proportional odds differs from the cumulative logit")),
        Option("probit-odds-ratio",
               Text("累计 probit 的斜率是 {b}，即优势比为 {k:.2f}。", "The cumulative probit’s slope is {b}, which is an odds ratio of {k:.2f}."),
               Text("只有 logit 连接下，exp(β) 才是优势比。", "exp(β) is an odds ratio only under the logit link."), right=True,
               label=Text("把 probit 的 exp(β) 当成优势比", "Reads a probit’s exp(β) as an odds ratio"), section=LINK),
        Option("doubts-the-tie",
               Text("相邻类别模型的 AIC 只低 {gap}，不足以据此取舍。", "The adjacent-category model’s AIC is only {gap} lower, too little to choose by."),
               Text("回想住房数据：AIC 相差多少才算分出胜负？", "Think of the housing data. How large a gap in AIC settles anything?"),
               label=Text("以为 AIC 差不到 1 也能分出优劣", "Thinks an AIC gap below 1 picks the better model"), section=NEIGHBOURS),
        Option("doubts-the-range",
               Text("放开年龄后曲线在 130 岁相交，不影响 18 至 85 岁的预测。", "The curves cross at age 130, which spoils no prediction for ages 18 to 85."),
               Text("不平行的线总会相交。要紧的是什么？", "Lines that are not parallel always cross. What is it that matters?"),
               label=Text("以为曲线在数据范围外相交也不能用", "Rejects a model whose curves cross far outside the data"), section=FREEING),
        Option("doubts-the-multinomial",
               Text("多项 logit 不需要平行线假设，但参数更多。", "The multinomial logit needs no parallel lines, but has more parameters."),
               Text("它的每个方程有没有自己的斜率？", "Does each of its equations have slopes of its own?"),
               label=Text("以为多项 logit 也需要平行线假设", "Thinks a multinomial logit assumes parallel lines too"), section=NEIGHBOURS),
    ],
    hints=[Text("留意模型的名字，以及 exp(β) 在什么条件下才叫优势比。", "Watch the names of the models, and when exp(β) may be called an odds ratio.")],
    solution=Text("比例优势模型就是累计 logit，放松假设的是**部分**比例优势模型。probit 的斜率是潜变量的平移量，取指数得不到优势比。其余三句都站得住。",
                  "Proportional odds is the cumulative logit; it is **partial** proportional odds that relaxes it. A probit slope is a latent shift, and its exponential is no odds ratio. The other three sentences stand."),
)


def final_levels(go_on: Array) -> Array:
    with np.errstate(divide="ignore"):
        eta = np.log(1 - go_on) - np.log(go_on)
    return Continuation(range(len(go_on) + 1), np.zeros(len(go_on)), 0).from_eta(eta)


WRITE_THE_HURDLES = Function(
    id="write-continuation-probabilities",
    lesson=9,
    level=3,
    section=HURDLES,
    title=Text("从通过率到各级的概率", "From pass rates to probabilities"),
    prompt=Text("写一个函数 `final_levels(go_on)`。`go_on` 是 numpy 数组，依次存放每一关的通过率 P(Y > k | Y ≥ k)，关数不限。返回最终停在各级的概率，比关数多一个。\n\n可以用课文里的 0.6 和 0.5 自测。",
                "Write `final_levels(go_on)`. `go_on` is a numpy array of pass rates P(Y > k | Y ≥ k), one for each hurdle, and may be of any length. Return the probability of ending at each level. There is one more level than there are hurdles.\n\nTry it on the lesson’s 0.6 and 0.5."),
    summary=Text("由每一关的通过率，求最终停在各级的概率。", "The probability of ending at each level, from each hurdle’s pass rate."),
    solver=final_levels,
    inputs=lambda rng: (rng.integers(2, 19, int(rng.integers(2, 6))) / 20,),
    edge_cases=[(np.array([0.3]),)],
    wrong=[
        Wrong("forgot-to-get-there", lambda go_on: np.append(1 - go_on, go_on[-1]),
              Text("这些是条件概率。要停在某一关，得先通过前面所有的关。", "These are conditional. To stop at a hurdle, one must first pass all those before it."),
              label=Text("把某一关的条件概率当成最终概率", "Takes a hurdle’s conditional probability for the overall one")),
        Wrong("reached-not-stopped", lambda go_on: np.cumprod(np.append(1, go_on)),
              Text("这是**到达**各级的概率，其中还包括继续往上走的人。", "Those are the chances of **reaching** each level, and include people who go further."),
              label=Text("把到达某级的概率当成停在该级的概率", "Confuses reaching a level with ending there")),
        Wrong("top-level-missing", lambda go_on: final_levels(go_on)[:-1],
              Text("少了闯过所有关的人。", "Those who clear every hurdle are missing."),
              label=Text("连续比模型里漏掉最高一级的概率", "Leaves the top level out of a continuation-ratio model")),
    ],
    hints=[
        Text("停在某一级 = 到达这一级 × 没能再往上。", "Ending at a level = reaching it × not going on."),
        Text("`np.cumprod` 给出连乘积。人人都到达第一级；到了最高一级，人人都停下。",
             "`np.cumprod` gives running products. Everyone reaches the first level, and everyone at the top one stops."),
    ],
    solution=Text("到达的概率是前面各关通过率的连乘积，再乘以停下的概率：", "The chance of reaching a level is the product of the earlier pass rates. Multiply it by the chance of stopping:"),
    code="""
        import numpy as np

        def final_levels(go_on):
            reached = np.cumprod([1, *go_on])
            stops = np.append(1 - go_on, 1)
            return reached * stops
    """,
    why=Text("每个因子都在 0 和 1 之间，所以连续比模型永远不会给出负的概率。",
             "Every factor lies between 0 and 1, which is why a continuation ratio never gives a negative probability."),
)

EXERCISES = [SECOND_HURDLE, ADJACENT_SHIFT, WHERE_THEY_CROSS, BY_MECHANISM, READ_ADJACENT, WRITE_UP, WRITE_THE_HURDLES]
