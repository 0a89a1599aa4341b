"""Lesson 4: the cumulative logit."""

from math import exp
from typing import Any

import numpy as np

from ordteach.examples import SATISFACTION
from ordteach.models import LINKS, Array, Cumulative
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
from ordteach.text import Text

# The formatter is off, so that each sentence stands right above its translation.
# fmt: off

ONE_CUT = Section(4, "切一刀，就成了二分类", "One cut makes it binary")
CUTS_BY_HAND = Section(4, "用手算一遍", "Once by hand")
WHERE_IS_THE_2 = Section(4, "那个 2 藏在哪里？", "So where is the 2?")
PARALLEL_LINES = Section(4, "平行线", "Parallel lines")
LATENT_SCORE = Section(4, "等级背后的分数", "The score behind the rating")
TWO_SIGNS = Section(4, "同一个模型，两种符号", "One model, two signs")
ONE_SLOPE = Section(4, "一个斜率管不住的时候", "When one slope is not enough")
ODDS = Section(1, "温习：概率与优势", "A refresher: probability and odds")


def level_probabilities(alpha: Array, beta: float, x: float) -> Array:
    return Cumulative(range(len(alpha) + 1), alpha, beta).probabilities(x)[:]


def _steps(v: Values) -> dict[str, Any]:
    model = Cumulative(SATISFACTION, v.alpha, v.beta)
    return {"eta": model.eta(v.x), "below": model.cumulative(v.x)}


BY_HAND = Vector(
    id="thresholds-to-probabilities",
    lesson=4,
    level=2,
    section=CUTS_BY_HAND,
    title=Text("从阈值到概率", "From thresholds to probabilities"),
    variants=[
        {"alpha": alpha, "beta": beta, "x": x}
        for alpha, beta, x in [((-0.5, 1.5), 0.6, 2), ((-1, 0.8), 0.5, 3), ((0.2, 2), 0.4, 2), ((-0.4, 1.1), 0.3, 3), ((0.5, 2.6), 0.9, 2)]
    ] + combinations(
        alpha=[(-0.8, 1), (-0.3, 1.6), (0.4, 1.9), (-1.2, 0.6), (0.1, 2.3)], beta=[0.25, 0.35, 0.45, 0.7], x=[2, 3],
    ),
    derive=_steps,
    prompt=Text("满意度分低、中、高三档，模型是 logit P(Y ≤ k) = αₖ − βx，两个阈值为 {alpha}，β = {beta}。\n\n求 x = {x} 时**各档的概率**。",
                "Satisfaction is Low, Medium or High, and logit P(Y ≤ k) = αₖ − βx, with thresholds {alpha} and β = {beta}.\n\nFind **the probability of each level** at x = {x}."),
    labels=SATISFACTION,
    solver=lambda v: level_probabilities(v.alpha, v.beta, v.x),
    wrong=[
        Wrong("did-not-subtract", lambda v: [*v.below, 1],
              Text("这些是累计概率：第二个数把“低”也算进去了。还差一步。",
                   "These are cumulative: the second number includes Low. One step is left."),
              label=Text("把累计概率当成各档的概率", "Takes cumulative probabilities for each level’s own")),
        Wrong("middle-still-cumulative", lambda v: [*v.below, 1 - v.below[1]],
              Text("两头都对。中间那个数却是 P(Y ≤ 中)，里面还含着“低”。",
                   "Both ends are right. The middle number is P(Y ≤ Medium), which still includes Low."),
              label=Text("求中间一档的概率时没有相减", "Leaves the middle level’s probability cumulative")),
        Wrong("added-the-slope", lambda v: level_probabilities(v.alpha, -v.beta, v.x),
              Text("你把 βx 加上去了。按题目的方程，x 越大，“低”应当越少。",
                   "You added βx. Under this equation, a larger x should mean fewer at Low."),
              label=Text("把 α − βx 算成 α + βx", "Uses α + βx where the model has α − βx"), section=TWO_SIGNS),
        Wrong("left-out-x", lambda v: level_probabilities(v.alpha, v.beta, 1),
              Text("这是 x = 1 时的概率。要减去的是 β 与 x 的乘积。",
                   "These are the probabilities at x = 1. Subtract β times x."),
              label=Text("代入公式时忘了用 β 乘以 x", "Forgets to multiply β by x")),
    ],
    hints=[
        Text("三步：每一刀的优势，累计概率，相邻相减。",
             "Three steps: the odds at each cut, the cumulative probabilities, the gaps."),
        Text("两个累计 logit 是 {eta}。取指数得到优势，再用 优势 ÷ (1 + 优势)。",
             "The cumulative logits are {eta}. Exponentiate for the odds, then take odds ÷ (1 + odds)."),
    ],
    solution=Text("αₖ − βx 是 {eta}，对应的累计概率是 {below:.4f}。两头补上 0 和 1，相邻相减，得 **{answer:.3f}**。",
                  "αₖ − βx gives {eta}, so the cumulative probabilities are {below:.4f}. Put 0 and 1 at the ends and subtract neighbours: **{answer:.3f}**."),
)

ODDS_TO_SHARE = Number(
    id="cumulative-odds-to-share",
    lesson=4,
    level=2,
    section=WHERE_IS_THE_2,
    title=Text("痊愈的人会有多少？", "How many will be cured?"),
    variants=[
        {"p": p, "k": k}
        for p, k in [((0.4, 0.4, 0.2), 3), ((0.3, 0.4, 0.3), 2.5), ((0.45, 0.4, 0.15), 4), ((0.35, 0.3, 0.35), 1.8)]
    ] + combinations(
        p=[(0.55, 0.35, 0.1), (0.5, 0.38, 0.12), (0.42, 0.4, 0.18), (0.35, 0.43, 0.22), (0.3, 0.45, 0.25), (0.4, 0.32, 0.28), (0.25, 0.43, 0.32)],
        k=[1.5, 1.7, 2, 2.2, 2.6, 2.8],
    ),
    derive=lambda v: {"top": v.p[2], "odds": v.p[2] / (1 - v.p[2]), "new": v.k * v.p[2] / (1 - v.p[2])},
    prompt=Text("在一项虚构的试验里，对照组无效、好转、痊愈的概率是 {p}。比例优势成立，新疗法使疗效更好的**优势比**为 {k}。\n\n接受新疗法的患者，**痊愈的概率**是多少？",
                "In an invented trial, controls are no better, improved or cured with probabilities {p}. Proportional odds holds, and the new treatment has an **odds ratio** of {k} for a better outcome.\n\nWhat is the **probability of a cure** under the new treatment?"),
    solver=lambda v: v.new / (1 + v.new),
    wrong=[
        Wrong("multiplied-the-probability", lambda v: v.k * v.top,
              Text("优势比乘的是优势，不是概率。先把痊愈的概率换成优势。",
                   "An odds ratio multiplies odds, not a probability. Turn the chance of a cure into odds first."),
              label=Text("把优势比当成概率的倍数", "Reads an odds ratio as a ratio of probabilities")),
        Wrong("stopped-at-odds", lambda v: v.new,
              Text("这是新疗法下痊愈的优势，还要换回概率。",
                   "Those are the odds of a cure under the new treatment. Turn them back into a probability."),
              label=Text("算出优势后没有换回概率", "Gives the odds where a probability is wanted"), section=ODDS),
        Wrong("wrong-cut", lambda v: v.k * (1 - v.p[0]) / (v.p[0] + v.k * (1 - v.p[0])),
              Text("这是“好转或痊愈”的概率。要把痊愈单独分出来，该切哪一刀？",
                   "That is the probability of improved or cured. Which cut leaves cured on its own?"),
              label=Text("求最高一档的概率时用错了一刀", "Uses the wrong cut for the top level’s probability"), section=ONE_CUT),
    ],
    hints=[
        Text("在好转和痊愈之间切一刀，就成了二分类问题。",
             "Cut between improved and cured, and the problem is binary."),
        Text("对照组痊愈的优势是 {top} ÷ (1 − {top})。",
             "Among controls, the odds of a cure are {top} ÷ (1 − {top})."),
    ],
    solution=Text("对照组痊愈的优势是 {odds:.4f}，乘以 {k} 得 {new:.4f}。优势 ÷ (1 + 优势) = **{answer:.3f}**。",
                  "The controls’ odds of a cure are {odds:.4f}; times {k}, that is {new:.4f}. Odds ÷ (1 + odds) = **{answer:.3f}**."),
    why=Text("有了起点，优势比才能换算成读者关心的概率。",
             "Only with a starting point does an odds ratio become the probability that readers care about."),
)


def _factors(v: Values) -> dict[str, Any]:
    return {"up": exp(v.b), "down": exp(-v.b), "rise": exp(v.b) - 1}


SIGN_CONVENTION = Number(
    id="sign-convention",
    lesson=4,
    level=1,
    section=WHERE_IS_THE_2,
    title=Text("减号后面的系数", "The coefficient after the minus"),
    variants=[{"b": b} for b in (0.4, 0.6, 0.9, 0.3, 1.1)] + [
        {"b": n / 100} for n in range(31, 140, 2) if n % 5  # none of the next exercises', whose options show exp(b)
    ],
    derive=_factors,
    prompt=Text("一份报告给出的模型是 logit P(Y ≤ k) = αₖ − {b}x。\n\nx 每增加 1，处于**较高**等级的优势 P(Y > k)/P(Y ≤ k) 变为原来的多少倍？\n\n算完再想一想：方程若是 αₖ + {b}x，方向还一样吗？",
                "A report gives the model logit P(Y ≤ k) = αₖ − {b}x.\n\nWhen x goes up by 1, by what factor are the odds of the **higher** levels, P(Y > k)/P(Y ≤ k), multiplied?\n\nThen ask yourself: would the direction be the same if the equation were αₖ + {b}x?"),
    digits=2,
    solver=lambda v: v.up,
    wrong=[
        Wrong("odds-of-lower-categories", lambda v: v.down,
              Text("这是**较低**等级的优势所乘的倍数。方程左边是 P(Y ≤ k)，题目问的是另一侧。",
                   "That is the factor for the odds of the **lower** levels. The equation is about P(Y ≤ k), and the question about the other side."),
              label=Text("把“更高”与“更低”的优势弄反", "Swaps the odds of being higher and of being lower")),
        Wrong("probability-rises-by-percent", lambda v: v.rise,
              Text("你是想说“概率提高了这么多”吗？按固定比例增加的是**优势**，概率变多少要看起点。另外，题目问的是变为几倍，不是增加几成。",
                   "Do you mean that the probability rises by this much? It is the **odds** that grow by a fixed percentage; the probability’s change depends on where it starts. And the question wants the factor, not the increase."),
              label=Text("把增幅 exp(β) − 1 当成优势比", "Gives the increase, exp(β) − 1, for the odds ratio")),
        Wrong("did-not-exponentiate", lambda v: v.b,
              Text("这是对数优势的增加量。对数上加一个数，相当于优势乘以什么？",
                   "That is what is added to the log odds. What does adding to a log do to the odds themselves?"),
              label=Text("把 β 当成优势比，没有取指数", "Gives β as the odds ratio, without exponentiating")),
    ],
    hints=[
        Text("把 P(Y ≤ k)/P(Y > k) 上下颠倒，它的对数会怎样？",
             "Turn P(Y ≤ k)/P(Y > k) upside down. What happens to its log?"),
        Text("log P(Y > k)/P(Y ≤ k) = −αₖ + {b}x。",
             "log P(Y > k)/P(Y ≤ k) = −αₖ + {b}x."),
    ],
    solution=Text("较高等级的对数优势是 −αₖ + {b}x，所以在每一刀上，优势都乘以 exp({b}) = **{answer:.2f}**。增加 {rise:.0%} 的是优势，不是概率。\n\n方程若是 αₖ + {b}x，方向就反了：乘以 {up:.2f} 的是较低等级的优势，较高等级的优势乘以 {down:.2f}。",
                  "The log odds of the higher levels are −αₖ + {b}x, so at every cut the odds are multiplied by exp({b}) = **{answer:.2f}**. It is the odds that rise by {rise:.0%}, not the probability.\n\nWith αₖ + {b}x the direction reverses: the odds of the lower levels are multiplied by {up:.2f}, and those of the higher by {down:.2f}."),
    why=Text("换成加号，方向就相反。下一题正是这种情形。",
             "With a plus sign the direction reverses, as in the next exercise."),
)

PLUS_SIGN = Choice(
    id="plus-sign-convention",
    lesson=4,
    level=2,
    section=TWO_SIGNS,
    title=Text("换成加号以后", "Now with a plus"),
    variants=[{"b": b} for b in (0.5, 0.7, 1.4, 1.2)],  # none of the last exercise's: the options would answer it
    derive=_factors,
    prompt=Text("同事用 SAS 的默认设置分析疼痛程度（轻 < 中 < 重），得到 logit P(Y ≤ k) = αₖ + {b}x，其中 x = 1 表示服药。\n\n与未服药者相比，服药者怎样？",
                "A colleague analyses pain (mild < moderate < severe) with the defaults of SAS and gets logit P(Y ≤ k) = αₖ + {b}x, where x = 1 means taking a drug.\n\nHow do those on the drug compare with the rest?"),
    options=[
        Option("lower",
               Text("疼痛偏轻：处于较重等级的优势乘以 {down:.2f}。",
                    "Less pain: the odds of worse levels are multiplied by {down:.2f}."),
               Text("加号让 P(Y ≤ k) 随 x 增大，分布移向低等级。",
                    "With a plus, P(Y ≤ k) grows with x and the distribution moves down."), right=True),
        Option("positive-means-higher",
               Text("疼痛偏重：处于较重等级的优势乘以 {up:.2f}。",
                    "More pain: the odds of worse levels are multiplied by {up:.2f}."),
               Text("这是减号约定下的读法。在这个方程里，x 增大时 P(Y ≤ 轻) 是升还是降？",
                    "That is how the minus convention reads. In this equation, does P(Y ≤ mild) rise or fall with x?"),
               label=Text("不看方程，以为正系数总指向高等级", "Reads a positive slope as “higher” whatever the equation")),
        Option("odds-as-probability",
               Text("疼痛偏轻：轻度疼痛的概率乘以 {up:.2f}。",
                    "Less pain: the probability of mild pain is multiplied by {up:.2f}."),
               Text("假如原来就有九成人是轻度，这句话还可能成立吗？exp(b) 乘的是什么？",
                    "Could that hold if nine in ten had mild pain already? What does exp(b) multiply?"),
               label=Text("把优势比当成概率的倍数", "Reads an odds ratio as a ratio of probabilities"), section=WHERE_IS_THE_2),
        Option("needs-thresholds",
               Text("无法判断：偏轻还是偏重，取决于 αₖ 的正负。",
                    "There is no telling: the direction depends on the signs of the αₖ."),
               Text("把 x = 1 和 x = 0 的两个方程相减，αₖ 还在吗？",
                    "Subtract the equation at x = 0 from that at x = 1. Is αₖ still there?"),
               label=Text("以为效应的方向取决于阈值", "Thinks an effect’s direction depends on the thresholds"), section=LATENT_SCORE),
    ],
    hints=[Text("取 α₁ = 0，算一算 x = 0 和 x = 1 时的 P(Y ≤ 轻)。",
                "Take α₁ = 0 and find P(Y ≤ mild) at x = 0 and at x = 1.")],
    solution=Text("服药使 P(Y ≤ k)/P(Y > k) 乘以 exp({b}) = {up:.2f}，它的倒数，即较重等级的优势，就乘以 {down:.2f}。同一份数据交给 R 的 polr，打印的系数是 −{b}，结论不变。",
                  "On the drug, P(Y ≤ k)/P(Y > k) is multiplied by exp({b}) = {up:.2f}, so its reciprocal, the odds of worse levels, is multiplied by {down:.2f}. R’s polr would print −{b} for the same data, with the same conclusion."),
)

TWO_THRESHOLDS = Choice(
    id="two-thresholds",
    lesson=4,
    level=1,
    section=ONE_SLOPE,
    title=Text("两刀，两个优势比", "Two cuts, two odds ratios"),
    variants=[{"low": a, "high": b} for a, b in [(3, 1.1), (4, 1.2), (1.1, 3.5), (2.8, 0.9), (1.2, 5)]],
    derive=lambda v: {"mean": (v.low + v.high) / 2},
    prompt=Text("满意度分低、中、高。分两刀来看一项干预：高于“低”的优势比是 {low}，高于“中”的优势比是 {high}，样本很大，两个估计都很精确。同事打算在报告里只写一个共同的优势比。\n\n你怎么看？",
                "Satisfaction is Low, Medium or High. Taken cut by cut, an intervention has an odds ratio of {low} for being above Low and of {high} for being above Medium. The sample is large and both estimates are precise. A colleague plans to report just one common odds ratio.\n\nWhat do you say?"),
    options=[
        Option("hides-which-threshold",
               Text("不妥：一个数会掩盖变化主要发生在哪一刀上。",
                    "Unwise: one number would hide where the change happened."),
               Text("两刀讲的是两件不同的事，比例优势值得怀疑。",
                    "The two cuts tell different stories, which puts proportional odds in doubt."), right=True),
        Option("averages-the-ratios",
               Text("可以：取两者的平均数 {mean:.2f}，两刀就都照顾到了。",
                    "Fine: their average, {mean:.2f}, does justice to both cuts."),
               Text("把 {mean:.2f} 分别同 {low} 和 {high} 比一比：它描述对了哪一刀？模型的共同优势比也不是这样算的。",
                    "Hold {mean:.2f} against {low} and against {high}: which cut does it describe? Nor is that how the model finds a common ratio."),
               label=Text("用平均数概括相差很大的优势比", "Averages very different odds ratios across the cuts")),
        Option("order-implies-parallel",
               Text("可以：结果既然有序，真实的优势比就必定处处相等。",
                    "Fine: with an ordered outcome the true ratios must be equal."),
               Text("有序是结果的性质，比例优势是另加的假设。回想那家整治排队的门诊。",
                    "Order is a fact about the outcome; proportional odds is an extra assumption. Remember the clinic that cut its queues."),
               label=Text("以为结果有序，比例优势就成立", "Thinks an ordered outcome guarantees proportional odds")),
        Option("reports-the-larger",
               Text("不妥：应当只报告较大的那个，它才是干预的效果。",
                    "Unwise: report only the larger one, which is the real effect."),
               Text("读者会以为它适用于两刀。效果很小的那一刀，同样是研究结果。",
                    "Readers would apply it to both cuts. The cut where little happened is a finding too."),
               label=Text("只报告效应最大的那一刀", "Reports only the cut with the largest effect")),
    ],
    hints=[Text("院长问：“不满意的人少了吗？很满意的人多了吗？”一个数能同时答对这两问吗？",
                "The director asks, “Are fewer people unhappy? Are more delighted?” Can one number answer both rightly?")],
    solution=Text("{low} 和 {high} 相差很大：干预让许多人越过了其中一刀，在另一刀上却几乎不起作用。任何一个共同的数（包括平均数 {mean:.2f}）都会掩盖这一点。应当把两个优势比连同置信区间一起看，结合机制检查平行线假设（第 8 课），必要时换用更灵活的模型（第 9 课）。",
                  "{low} and {high} are far apart: the intervention moves people across one cut and hardly at all across the other. Any common number, the average of {mean:.2f} included, hides that. Look at both ratios with their intervals, think about the mechanism, check the parallel lines (lesson 8) and if need be use a more flexible model (lesson 9)."),
    why=Text("这个差距会不会只是抽样误差？第 8 课教你判断。",
             "Could the gap be sampling error alone? Lesson 8 shows how to tell."),
)

WRITE_UP = Choice(
    id="cumulative-write-up",
    lesson=4,
    level=3,
    section=WHERE_IS_THE_2,
    title=Text("给报告挑错", "Mark the write-up"),
    variants=[{"b": b} for b in (0.8, 0.45, 1.3, 0.65)],
    derive=_factors,
    prompt=Text("一份作业用 logit P(Y ≤ k) = αₖ − βx 比较会员（x = 1）与非会员的评分（一到五星），得到 β = {b}。假定模型正确。\n\n下面哪些句子**不能**由此推出？",
                "A student’s report compares the ratings (one to five stars) of members (x = 1) and non-members with logit P(Y ≤ k) = αₖ − βx, and finds β = {b}. Take the model as right.\n\nWhich of its sentences do **not** follow?"),
    multiple=True,
    options=[
        Option("odds-as-probability",
               Text("会员打五星的概率比非会员高 {rise:.0%}。",
                    "Members are {rise:.0%} more likely to give five stars."),
               Text("高出这么多的是优势，不是概率。", "It is the odds that are so much higher, not the probability."), right=True,
               label=Text("把优势比当成概率的倍数", "Reads an odds ratio as a ratio of probabilities")),
        Option("middle-level",
               Text("会员打四星的概率比非会员高。",
                    "Members are more likely to give exactly four stars."),
               Text("中间的等级有进有出，方向取决于阈值。", "A middle level both gains and loses; the thresholds decide the balance."), right=True,
               label=Text("以为 β 的符号能决定中间等级的升降", "Thinks β’s sign settles which way a middle level moves"), section=PARALLEL_LINES),
        Option("doubts-the-common-ratio",
               Text("会员打三星及以上的优势是非会员的 {up:.2f} 倍。",
                    "Members have {up:.2f} times the odds of three stars or more."),
               Text("“三星及以上”是在二星和三星之间切一刀。exp(β) 适用于哪几刀？",
                    "“Three stars or more” is a cut between two and three. At which cuts does exp(β) apply?"),
               label=Text("不知道 exp(β) 适用于每一刀", "Does not see that exp(β) applies at every cut")),
        Option("doubts-the-ends",
               Text("会员打一星的概率比非会员低。",
                    "Members are less likely to give exactly one star."),
               Text("一星是最低档，它的概率本身就是一个累计概率。",
                    "One star is the bottom level, so its probability is itself a cumulative one."),
               label=Text("不知道 β 的符号决定两端等级的升降", "Does not see that β’s sign settles the two end levels"), section=PARALLEL_LINES),
        Option("doubts-the-latent-shift",
               Text("在潜变量的尺度上，会员的分布整体右移了 {b}。",
                    "On the latent scale, the members’ distribution lies {b} higher."),
               Text("写出 Y* 的方程，分别代入 x = 0 和 x = 1。",
                    "Write the equation for Y*, and put in x = 0 and x = 1."),
               label=Text("不知道 β 是潜变量的平移量", "Does not see β as a shift of the latent variable"), section=LATENT_SCORE),
    ],
    hints=[Text("逐句问：说的是优势还是概率？是一刀的一侧，还是夹在两刀之间的一档？",
                "Ask of each: odds or probability? One side of a cut, or a level between two cuts?")],
    solution=Text("潜变量右移 {b}，每一刀上“更高”的优势都乘以 {up:.2f}，所以一星必定变少，五星必定变多。但五星的概率不会按 {up:.2f} 倍增加；四星是两个累计概率之差，可增可减。",
                  "The latent score shifts by {b} and the odds above every cut are multiplied by {up:.2f}, so one star must get rarer and five commoner. But the probability of five is not multiplied by {up:.2f}, and four stars, a difference of two cumulative probabilities, can go either way."),
)


def shift(p: Array, odds_ratio: float) -> Array:
    alpha = LINKS["logit"].quantile(np.cumsum(p)[:-1])
    return level_probabilities(alpha, np.log(odds_ratio), 1)


def _distribution(rng: np.random.Generator) -> tuple[Array, float]:
    levels = int(rng.integers(3, 7))
    shares = (1 + rng.multinomial(20 - levels, np.full(levels, 1 / levels))) / 20
    return shares, float(rng.choice([0.4, 0.5, 1.5, 2.5, 3]))


WRITE_THE_SHIFT = Function(
    id="write-proportional-odds-shift",
    lesson=4,
    level=3,
    section=CUTS_BY_HAND,
    title=Text("把优势比翻译成概率", "Translate an odds ratio into probabilities"),
    prompt=Text("论文常常只给对照组的分布和一个优势比。写一个函数 `shift(p, odds_ratio)`：`p` 是 numpy 数组，存放从低到高各档的概率，档数不限；每一刀上“更高”的优势都乘以 `odds_ratio`。返回新的各档概率。\n\n可以用门诊的例子自测：`shift(np.array([0.25, 0.5, 0.25]), 2)`。",
                "Papers often give only the control group’s distribution and an odds ratio. Write `shift(p, odds_ratio)`. `p` is a numpy array with the probabilities of any number of levels, from low to high, and the odds of being above each cut are multiplied by `odds_ratio`. Return the new probabilities.\n\nTry it on the clinic: `shift(np.array([0.25, 0.5, 0.25]), 2)`."),
    summary=Text("每一刀上“更高”的优势乘以 odds_ratio 之后，各档的概率。",
                 "Each level’s probability once the odds above every cut are multiplied by odds_ratio."),
    solver=shift,
    inputs=_distribution,
    edge_cases=[(np.array([0.6, 0.4]), 3.0)],
    wrong=[
        Wrong("wrong-direction", lambda p, k: shift(p, 1 / k),
              Text("方向反了。“更高”的优势变大时，“不超过”的优势该怎样变？",
                   "It moves the wrong way. When the odds of being above grow, what happens to the odds of being at or below?"),
              label=Text("把“更高”与“更低”的优势弄反", "Swaps the odds of being higher and of being lower"), section=WHERE_IS_THE_2),
        Wrong("did-not-subtract", lambda p, k: np.cumsum(shift(p, k)),
              Text("返回的是累计概率，还要相邻相减。",
                   "These are cumulative probabilities. Subtract neighbours."),
              label=Text("把累计概率当成各档的概率", "Takes cumulative probabilities for each level’s own")),
        Wrong("top-level-missing", lambda p, k: shift(p, k)[:-1],
              Text("少了最高一档。相减之前，两头都补齐了吗？",
                   "The top level is missing. Did you add both ends before subtracting?"),
              label=Text("累计概率相减时漏掉最高一档", "Loses the top level when subtracting cumulative probabilities")),
    ],
    hints=[
        Text("`np.cumsum(p)[:-1]` 是各刀的累计概率。把它们换成优势。",
             "`np.cumsum(p)[:-1]` gives the cumulative probability at each cut. Turn those into odds."),
        Text("改好优势以后，剩下的就是课文里 `cumulative_logit` 的第 ②、③ 步。",
             "Once the odds are changed, what is left is steps ② and ③ of the lesson’s `cumulative_logit`."),
    ],
    solution=Text("“更高”的优势乘以一个数，就是“不超过”的优势除以这个数：",
                  "Multiplying the odds of being above is dividing the odds of being at or below:"),
    code="""
        import numpy as np

        def shift(p, odds_ratio):
            at_or_below = np.cumsum(p)[:-1]
            odds = at_or_below / (1 - at_or_below) / odds_ratio
            return np.diff([0, *(odds / (1 + odds)), 1])
    """,
    why=Text("以后读到一个累计优势比，就可以用它看看概率究竟变了多少。",
             "Next time you meet a cumulative odds ratio, this will show what it does to the probabilities."),
)

EXERCISES = [BY_HAND, ODDS_TO_SHARE, SIGN_CONVENTION, PLUS_SIGN, TWO_THRESHOLDS, WRITE_UP, WRITE_THE_SHIFT]
