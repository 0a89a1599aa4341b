"""Lesson 13: scoring ordered categories."""

from functools import cache
from math import exp
from typing import Any

import numpy as np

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
from ordteach.tables import Table
from ordteach.text import Text, get_language, say

# The formatter is off, so that each sentence stands right above its translation.
# fmt: off

MEAN = Section(13, "均值里有两样东西", "A mean has two ingredients")
INTEGERS = Section(13, "办法一：整数", "First way: integers")
MIDPOINTS = Section(13, "办法二：中点", "Second way: midpoints")
NORMAL = Section(13, "办法三：正态得分", "Third way: normal scores")
AUXILIARY = Section(13, "办法四：辅助信息", "Fourth way: auxiliary information")
NEW_SCORES = Section(13, "换一套分数，什么会变？", "Change the scores: what moves?")
OUTCOME_OR_PREDICTOR = Section(13, "结果不必赋值，解释变量才要操心", "An outcome needs no scores; a predictor may")
LIKERT = Section(13, "李克特均值怎样骗人", "How Likert means mislead")
MISREADINGS = Section(13, "常见的误读", "The usual misreadings")
UNITS = Section(6, "单位：1.10 算小吗？", "Units: is 1.10 small?")

_z = LINKS["probit"].quantile


def _midpoints(v: Values) -> dict[str, Any]:
    from ordteach.inference.scores import midpoint

    return {"mid": midpoint([0, 10, 30, 60], upper=v.top).to_numpy(), "total": sum(v.n)}


MIDPOINT_MEAN = Number(
    id="mean-from-midpoints",
    lesson=13,
    level=1,
    section=MIDPOINTS,
    title=Text("平均通勤多久？", "How long is the average commute?"),
    variants=[{"n": n, "top": top} for n, top in [((20, 45, 25, 10), 120), ((10, 30, 40, 20), 100), ((35, 40, 15, 10), 150), ((15, 50, 20, 15), 140)]] + combinations(
        n=[(25, 40, 25, 10), (10, 45, 30, 15), (30, 35, 20, 15), (15, 35, 30, 20), (20, 30, 40, 10), (10, 35, 30, 25), (30, 45, 15, 10), (20, 40, 25, 15)],
        top=[90, 100, 120, 150, 180],
    ),
    derive=_midpoints,
    prompt=Text("一份虚构的问卷把通勤时间分成四档：0–10、10–30、30–60 和 60 分钟以上，人数依次是 {n}。\n\n把最后一档的上限定为 {top} 分钟，用**中点赋值**估计平均通勤多少分钟。",
                "An invented survey has four bands of commuting time: 0–10, 10–30, 30–60 and over 60 minutes. The counts are {n}.\n\nClose the last band at {top} minutes, and use **midpoint scores** to estimate the mean commute in minutes."),
    digits=1,
    solver=lambda v: v.mid @ v.n / v.total,
    wrong=[
        Wrong("top-as-score", lambda v: np.dot([*v.mid[:3], v.top], v.n) / v.total,
              Text("上限是最后一档的右端，不是它的分数。这一档也要取中点。",
                   "The top is where the last band ends, not its score. That band needs a midpoint too."),
              label=Text("把开口一档的上限当成它的分数", "Scores the open band by its top, not its midpoint")),
        Wrong("open-band-at-its-edge", lambda v: np.dot([*v.mid[:3], 60], v.n) / v.total,
              Text("你让最后一档的人都恰好花 60 分钟，可那是他们的最小值。",
                   "You gave everyone in the last band exactly 60 minutes, which is the least that they can take."),
              label=Text("把开口一档的下限当成它的分数", "Scores the open band by its lower edge")),
        Wrong("ignored-the-counts", lambda v: v.mid.mean(),
              Text("这是四个中点的简单平均。各档的人数并不一样多。",
                   "That is the plain mean of the four midpoints, but the bands hold different numbers of people."),
              label=Text("求均值时没有按各档人数加权", "Averages the scores without weighting by the counts"), section=MEAN),
        Wrong("integer-scores", lambda v: np.dot([1, 2, 3, 4], v.n) / v.total,
              Text("这是平均的档号，单位不是分钟。", "That is the mean band number, which is not in minutes."),
              label=Text("用档号代替中点求均值", "Averages band numbers instead of midpoints")),
    ],
    hints=[
        Text("先给每一档一个分数，再以人数为权数求平均。", "Score each band, then average with the counts as weights."),
        Text("最后一档从 60 到 {top}。", "The last band runs from 60 to {top}."),
    ],
    solution=Text("中点是 {mid}。分别乘以人数，相加后除以 {total}，得 **{answer:.2f}** 分钟。",
                  "The midpoints are {mid}. Multiply by the counts, add, and divide by {total}: **{answer:.2f}** minutes."),
    why=Text("上限是假定的。报告时写明它，并换一个值再算一次。",
             "The top is an assumption. State it, and try another."),
)


def _steps(v: Values) -> dict[str, Any]:
    shares = np.divide(v.n, sum(v.n))
    return {"shares": shares, "total": shares.cumsum(), "middle": shares.cumsum() - shares / 2}


NORMAL_SCORES = Vector(
    id="normal-scores-by-hand",
    lesson=13,
    level=2,
    section=NORMAL,
    title=Text("正态得分的五步", "Normal scores in five steps"),
    variants=[{"n": n} for n in [(20, 60, 120), (90, 80, 30), (12, 48, 140), (110, 50, 40), (36, 104, 60)]] + [
        # Ends of equal size would make the middle score 0 and the others mirror images.
        {"n": (low, middle, 200 - low - middle)}
        for low in (10, 24, 30, 40, 50, 64, 70, 80, 100) for middle in (40, 50, 60, 70, 84) if 2 * low + middle != 200
    ],
    derive=_steps,
    prompt=Text("某项虚构的治疗之后，无效、好转、痊愈的人数是 {n}。求三档的**正态得分**。",
                "After an invented treatment, the numbers who are no better, improved and cured are {n}. Find the three **normal scores**."),
    labels=[Text("无效", "No better"), Text("好转", "Improved"), Text("痊愈", "Cured")],
    probabilities=False,
    digits=2,
    solver=lambda v: _z(v.middle),
    wrong=[
        Wrong("stopped-at-shares", lambda v: v.middle,
              Text("这些是各档正中间的累计比例，算得没错。还要把它们换成 z 值。",
                   "These are the right cumulative shares for the middle of each level. Now turn them into z."),
              label=Text("正态得分只算到累计比例，没换成 z", "Gives cumulative shares as normal scores, not their z values")),
        Wrong("did-not-cumulate", lambda v: _z(v.shares),
              Text("z 取决于有多少人排在代表的**前面**，而不是本档有多少人。",
                   "z depends on how many people stand **below** the representative, not on how many share the level."),
              label=Text("用各档比例而非累计比例求正态得分", "Takes normal scores from shares that are not cumulated")),
        Wrong("from-the-top", lambda v: -_z(v.middle),
              Text("方向反了：要从最低一档往上累计，等级越高，分数越大。",
                   "These run backwards. Cumulate from the lowest level, so that higher ones score more."),
              label=Text("从最高一档往下累计，得分反了号", "Cumulates from the top, which flips the normal scores")),
    ],
    hints=[
        Text("比例，累计，退回半档，再用 `scipy.stats.norm.ppf`。", "Shares, cumulative shares, half a step back, then `scipy.stats.norm.ppf`."),
        Text("每档正中间的人，前面是所有更低的档，再加上本档的一半。",
             "Below the middle person stand all the lower levels and half of their own."),
    ],
    solution=Text("比例是 {shares}，累计得 {total}，各退回半档得 {middle}。对应的 z 值是 **{answer:.2f}**。",
                  "The shares are {shares}, which cumulate to {total}. Half a step back gives {middle}, whose z values are **{answer:.2f}**."),
    why=Text("台阶的高度完全由人数决定，与“好转”的含义无关。", "Head counts alone set these steps. What “improved” means played no part."),
)

WHAT_MOVES = Choice(
    id="what-rescoring-changes",
    lesson=13,
    level=1,
    section=OUTCOME_OR_PREDICTOR,
    title=Text("换了分数，哪些会变？", "New scores: what can change?"),
    variants=[{"s": s} for s in [(1, 2, 4, 8), (0, 5, 6, 7), (1, 3, 4, 9), (0, 1, 5, 6)]],
    prompt=Text("疼痛分为无、轻、中、重，原先记作 1、2、3、4，现在改记为 {s}。下面哪些结果**可能改变**？",
                "Pain is graded none, mild, moderate or severe. Its scores are changed from 1, 2, 3, 4 to {s}. Which of these results **can change**?"),
    multiple=True,
    options=[
        Option("which-mean-is-higher",
               Text("两个病区里，哪一个的平均疼痛分更高。", "Which of two wards has the higher mean pain score."),
               Text("两个病区在各刀上互有高低时，间距能决定输赢。", "When the cuts disagree, the spacing can pick the winner."), right=True,
               label=Text("以为换一套赋值不会改变哪组均值更高", "Thinks new scores cannot change which group’s mean is higher"), section=NEW_SCORES),
        Option("as-a-number-predictor",
               Text("以疼痛分为数值型解释变量时，模型的 AIC。", "The AIC of a model with the pain score as a numeric predictor."),
               Text("分数要乘上斜率，换间距就是换模型。", "The scores multiply a slope, so new spacing is a new model."), right=True,
               label=Text("以为解释变量怎样赋值不影响拟合", "Thinks a numeric predictor’s scores leave the fit alone")),
        Option("outcome-slope",
               Text("以疼痛为结果时，累计 logit 的斜率。", "The slope of a cumulative logit with pain as its outcome."),
               Text("这个模型只问每个人在一刀的哪一侧。有谁换了边吗？", "That model asks only which side of each cut a person is on. Has anyone changed sides?"),
               label=Text("以为结果的赋值会改变累计 logit 的斜率", "Thinks the outcome’s scores change a cumulative logit’s slope")),
        Option("outcome-thresholds",
               Text("以疼痛为结果时，累计 logit 的阈值。", "The thresholds of a cumulative logit with pain as its outcome."),
               Text("阈值是从累计比例估计出来的，并不在分数的尺子上。", "Thresholds are estimated from cumulative shares. They do not live on the ruler of scores."),
               label=Text("以为结果的赋值会改变累计 logit 的阈值", "Thinks the outcome’s scores change the thresholds")),
        Option("as-dummies",
               Text("把疼痛设成哑变量来解释别的结果时，预测的概率。", "The predictions of a model with dummies for pain as predictors."),
               Text("哑变量只记录一个人属于哪一档，不管那一档叫几分。", "A dummy records which grade a person is in, whatever it is called."),
               label=Text("以为用哑变量的模型也受赋值影响", "Thinks a model with dummies depends on the scores")),
    ],
    hints=[Text("哪些计算真的拿分数做了加法或乘法？", "Which calculations actually add or multiply the scores?")],
    solution=Text("均值和数值型解释变量都拿分数做算术，所以会变。累计 logit 只用结果的顺序，哑变量只用类别，两者都不受影响。",
                  "Means and numeric predictors do arithmetic with the scores, so they can change. A cumulative logit uses only its outcome’s order, and dummies only membership, so neither is touched."),
)


@cache
def _scored_fit(scores: tuple[int, ...], language: str) -> Any:
    from ordteach.datasets import load
    from ordteach.fitting import fit

    data, score = load("housing", language), say("影响力分数", "score")
    data[score] = np.take(scores, data[say("影响力", "Infl")].cat.codes)
    return fit(f"{say('满意度', 'Sat')} ~ {score}", data, weights=say("人数", "Freq"))


def _housing_fit(v: Values) -> dict[str, Any]:
    result = _scored_fit(v.s, get_language())
    return {"fit": result, "b": round(float(result.params[-1]), 3), "step": v.s[2] - v.s[1]}


SCORED_PREDICTOR = Number(
    id="odds-ratio-between-scores",
    lesson=13,
    level=2,
    section=OUTCOME_OR_PREDICTOR,
    title=Text("一个单位不是一档", "One unit is not one level"),
    variants=[{"s": s} for s in [(0, 2, 5), (1, 2, 4), (0, 3, 5), (1, 2, 5)]] + combinations(s=[
        # For these, a power of the printed odds ratio is close enough to exp(printed slope × step).
        (0, 1, 4), (0, 1, 6), (0, 2, 6), (0, 4, 6), (0, 3, 7), (0, 4, 7), (0, 5, 7), (0, 2, 8), (0, 3, 8), (0, 5, 8), (0, 6, 8),
        (0, 2, 9), (0, 4, 9), (0, 5, 9), (0, 6, 9), (0, 7, 9), (0, 2, 10), (0, 3, 10), (0, 4, 10), (0, 6, 10), (0, 7, 10), (0, 8, 10),
        (0, 7, 11), (0, 8, 11), (0, 9, 11), (0, 7, 12), (0, 10, 12), (1, 3, 6), (1, 4, 6), (1, 2, 7), (1, 3, 7), (1, 4, 8), (1, 5, 8),
        (1, 6, 8), (1, 4, 9), (1, 6, 9), (1, 7, 9), (1, 3, 10), (1, 5, 10), (1, 6, 10), (1, 8, 10),
    ]),
    derive=_housing_fit,
    prompt=Text("在哥本哈根的住房数据（Madsen 1976）里，把租户的影响力低、中、高赋值为 {s}，当作数值放进模型，输出如下。\n\n按这个模型，影响力**高**的租户与影响力**中**的相比，满意度更高的优势比是多少？",
                "In the Copenhagen housing data (Madsen 1976), tenants’ Low, Medium and High influence is scored {s} and entered as a number. The output is below.\n\nUnder this model, what is the odds ratio of higher satisfaction for **High** influence against **Medium**?"),
    exhibit=lambda v: v.fit,
    digits=2,
    solver=lambda v: exp(v.b * v.step),
    wrong=[
        Wrong("unit-as-level", lambda v: exp(v.b),
              Text("表里的优势比对应分数增加 1。从“中”到“高”，分数增加了多少？",
                   "The printed odds ratio is for a rise of 1 in the score. How far does the score rise from Medium to High?"),
              label=Text("把每单位的优势比当成每一档的", "Reads the odds ratio per unit of score as one per level")),
        Wrong("multiplied-the-ratio", lambda v: exp(v.b) * v.step,
              Text("每走一个单位，优势就再**乘**一次，所以要用乘方。",
                   "Each unit **multiplies** the odds once more, so you need a power."),
              label=Text("跨几个单位时把优势比乘以倍数，而非乘方", "Multiplies an OR by the number of units instead of using a power"), section=UNITS),
        Wrong("score-not-difference", lambda v: exp(v.b * v.s[2]),
              Text("这是拿“高”和分数为 0 的人比。要用的是两档分数之差。",
                   "That compares High with a score of 0. Use the difference between the two scores."),
              label=Text("用分数本身而非分数之差求优势比", "Uses a level’s score, not the difference of two, for an OR")),
        Wrong("stopped-at-log-odds", lambda v: v.b * v.step,
              Text("这是对数优势之差，还要取指数。", "That is the difference in log odds. Now exponentiate."),
              label=Text("把 β 当成优势比，没有取指数", "Gives β as the odds ratio, without exponentiating")),
    ],
    hints=[Text("两档的对数优势相差 β × 分数之差。", "The two levels’ log odds differ by β × the difference in their scores.")],
    solution=Text("斜率是 {b}，两档的分数相差 {step}，所以优势比是 exp({b} × {step}) = **{answer:.2f}**。",
                  "The slope is {b} and the scores differ by {step}, so the odds ratio is exp({b} × {step}) = **{answer:.2f}**."),
    why=Text("哪一级台阶的优势比更大，是赋值时就定下的；想让数据来定，就用哑变量。",
             "The scores decided which step has the larger odds ratio. To let the data decide, use dummies."),
)


def _two_shops(v: Values) -> Table:
    points, cuts = np.arange(1, 6), np.array([-3, -1, 1, 3])
    rows = []
    for name, spread in ((say("甲店", "Shop A"), 1), (say("乙店", "Shop B"), v.spread)):
        shares = np.asarray(Cumulative(points, cuts / spread, 1 / spread).probabilities(v.level))
        rows.append([name, *(f"{share:.1%}" for share in shares), float(shares @ points)])
    return Table(["", *points, say("均值", "Mean")], rows, digits=2)


DIAGNOSIS = Choice(
    id="likert-shares-diagnosis",
    lesson=13,
    level=3,
    section=LIKERT,
    title=Text("均值背后的比例", "The shares behind the means"),
    variants=[{"level": a, "spread": b} for a, b in [(2, 2.2), (1.5, 2), (2.2, 2.6), (1.8, 1.8)]],
    prompt=Text("两家虚构的网店各有几万条五星制评价，比例如下。哪一种处理最妥当？",
                "Two invented online shops each have tens of thousands of ratings from one to five stars, shared out as below. What is the soundest way to proceed?"),
    exhibit=_two_shops,
    options=[
        Option("report-the-cuts",
               Text("乙店的评价更分散，应当分别比较各刀上的比例。", "B’s ratings are more spread out, so compare the shops cut by cut."),
               Text("乙店的一星和五星都更多，一个数说不清。", "B has more of both extremes, which no one number can convey."), right=True),
        Option("large-sample-mends-it",
               Text("样本这么大，均值很精确，可以直接宣布甲店更受喜爱。", "With so many ratings the means are precise, so declare A the better liked."),
               Text("大样本消除的是抽样误差。再看看哪家的五星更多。", "A large sample removes only sampling error. Look at who has more five-star ratings."),
               label=Text("以为样本够大，李克特均值就不会误导", "Thinks a large sample makes Likert means safe to compare")),
        Option("ordinal-model-mends-it",
               Text("改用普通的累计 logit，它的一个优势比不受这类问题影响。", "Fit a plain cumulative logit, whose one odds ratio is immune to this trouble."),
               Text("共用一个斜率，就假定了各刀方向一致。比一比第 1 刀和最后一刀。", "One slope assumes that the cuts agree. Compare the first cut with the last."),
               label=Text("以为累计 logit 不怕两组分散程度不同", "Thinks a plain cumulative logit copes with unequal spreads")),
        Option("separate-normal-scores",
               Text("先给每家店各算一套正态得分，再比较两个均值。", "Work out normal scores for each shop by itself, then compare the means."),
               Text("各算各的，不论数据怎样，两个均值都会接近 0。", "Scored separately, both means come out near 0 whatever the data."),
               label=Text("各组分别算正态得分再比较均值", "Compares groups on normal scores made within each group"), section=NORMAL),
    ],
    hints=[Text("哪家的一星多？哪家的五星多？", "Which shop has more one-star ratings? Which has more five-star ones?")],
    solution=Text("乙店两头都多，各刀的方向不一致：均值的高低取决于赋值，平行线假设也不成立。这张表其实是用**相同的潜在均值**造出来的，两店只有分散程度不同。",
                  "B has more at both ends, so the cuts disagree: the order of the means depends on the scores, and the lines are not parallel. The table was in fact made from **equal latent means**, and only the spreads differ."),
)

WRITE_UP = Choice(
    id="scoring-write-up",
    lesson=13,
    level=2,
    section=MISREADINGS,
    title=Text("方法部分，哪几句有问题？", "Which sentences in the methods are wrong?"),
    variants=[{"high": a, "gain": b} for a, b in [(4.7, 0.1), (4.8, 0.1), (4.6, 0.2)]],
    prompt=Text("下面的句子摘自一份虚构的论文初稿，研究的是五级量表上的工作满意度。选出所有**站不住脚**的句子。",
                "These sentences come from an invented draft about job satisfaction on a five-point scale. Pick every one that is **unsound**."),
    multiple=True,
    options=[
        Option("ceiling-as-interaction",
               Text("经理的均分从 {high} 只涨了 {gain}，店员从 3.0 涨了 0.5，可见加薪对经理的感受影响较小。",
                    "Managers rose only {gain} from {high}, and clerks 0.5 from 3.0, so the pay rise moved managers’ feelings less."),
               Text("经理已经贴近天花板，同样的变化在均值上显得小。", "Managers are at the ceiling, where the same change shows as less."), right=True,
               label=Text("把天花板效应当成真实的效应较小", "Takes a ceiling effect for a truly smaller effect"), section=LIKERT),
        Option("parallel-test-proves-same-cuts",
               Text("平行线检验不显著，说明两国员工打分的宽严相同。", "The test of parallel lines was not significant, so staff in both countries mark equally hard."),
               Text("阈值整体平移以后，线仍然平行。", "Shift all the thresholds together and the lines stay parallel."), right=True,
               label=Text("以为平行线检验能查出两组打分的宽严", "Thinks a test of parallel lines can detect harder marking"), section=LIKERT),
        Option("integers-assume-nothing",
               Text("学历按 1 到 5 作为数值放入模型，以免对间距作任何假定。", "Education entered as the numbers 1 to 5, to avoid assuming anything about spacing."),
               Text("整数假定各级等距。", "Integers assume equal steps."), right=True,
               label=Text("不知道整数赋值假定了各等级等距", "Does not see that integer scores assume equally spaced levels"), section=INTEGERS),
        Option("outside-index",
               Text("职业等级按已发表的社会经济地位指数赋值，并注明了出处。", "Occupational grades were scored by a published status index, which we cite."),
               Text("辅助信息可以来自别的数据，写明来源即可。", "Auxiliary information may come from other data, if you say where."),
               label=Text("以为不能用外部的指数赋值", "Thinks scores may not come from an outside index"), section=AUXILIARY),
        Option("order-is-enough",
               Text("满意度是累计 logit 的结果，因此只规定了顺序，没有赋值。", "Satisfaction was the outcome of a cumulative logit, so we gave it an order but no scores."),
               Text("想一想这个模型在哪一步会用到结果的分数。", "At which step would that model use its outcome’s scores?"),
               label=Text("以为有序回归的结果必须先赋值", "Thinks an ordinal regression’s outcome needs scores"), section=OUTCOME_OR_PREDICTOR),
        Option("top-was-varied",
               Text("年龄按中点赋值，最高一档的上限取 65 岁，改取 75 岁结论不变。", "Age was scored by midpoints with a top of 65; a top of 75 led to the same conclusions."),
               Text("开口的一档总得定个上限，写明并换一个再试，正是该做的。", "An open band needs some top. Stating it and trying another is just what to do."),
               label=Text("以为不能给开口一档假定并试换上限", "Objects to assuming a top for an open band and varying it"), section=MIDPOINTS),
    ],
    hints=[Text("逐句问：它假定了什么？数据能检验这个假定吗？", "Ask of each sentence what it assumes, and whether the data could check that.")],
    solution=Text("有三句站不住：经理的涨幅可能只是被天花板压缩了；整体偏严和真的不满意，在回答上一模一样，平行线检验分不出；整数赋值假定等距，不作假定要用哑变量。",
                  "Three are unsound. The managers’ gain may just be squashed by the ceiling. Harder marking and real discontent give identical answers, which no test of parallel lines can separate. And integers assume equal steps; it is dummies that assume none."),
)


def auxiliary_scores(level: Any, income: Array) -> Array:
    from ordteach.inference.scores import auxiliary

    return np.asarray(auxiliary({"level": level, "income": income}, "level", "income"))


def _people(rng: np.random.Generator) -> tuple[Any, Array]:
    size = rng.integers(3, 6)
    level = rng.permutation(np.repeat(range(size), rng.integers(3, 6, size)))
    return level, (2 + 2 * level + rng.exponential(3, len(level))).round(1)


WRITE_AUXILIARY = Function(
    id="write-auxiliary-scores",
    lesson=13,
    level=3,
    section=AUXILIARY,
    title=Text("用收入给阶层赋值", "Score class by income"),
    prompt=Text("写一个函数 `auxiliary_scores(level, income)`。两个参数都是 numpy 数组，每人一个数：`level` 是阶层（0、1、…、K − 1，每档都有人），`income` 是收入。请从低到高返回 K 个分数，即各阶层的**平均收入**。",
                "Write `auxiliary_scores(level, income)`. Both are numpy arrays with one entry per person: `level` is their class (0, 1, …, K − 1, none empty) and `income` their income. Return the K scores from low to high: the **mean income** of each class."),
    summary=Text("各阶层的平均收入，从低到高。", "The mean income of each class, from low to high."),
    solver=auxiliary_scores,
    inputs=_people,
    edge_cases=[(np.array([1, 0]), np.array([9.0, 4.0]))],
    wrong=[
        Wrong("totals", lambda level, income: np.bincount(level, income),
              Text("这是各阶层的收入总和，人多的阶层会占便宜。", "These are total incomes, which favour a class for being large."),
              label=Text("用各档的总和而非均值赋值", "Scores each level by its total, not its mean")),
        Wrong("divided-by-everyone", lambda level, income: np.bincount(level, income) / len(level),
              Text("分母应当是本阶层的人数，而不是总人数。", "Divide by the number in that class, not by everyone."),
              label=Text("求各档均值时除以了总人数", "Divides a level’s total by the whole sample")),
        Wrong("one-per-person", lambda level, income: auxiliary_scores(level, income)[level],
              Text("你已经把分数赋给了每个人。这里只要每档一个。", "You have gone on to score every person. Return just one score per class."),
              label=Text("给出每人一个分数，而非每档一个", "Returns a score per person, not per level")),
    ],
    hints=[Text("`income[level == 0]` 取出最低阶层的收入；阶层共有 `level.max() + 1` 个。",
                "`income[level == 0]` picks out the lowest class, and there are `level.max() + 1` classes.")],
    solution=Text("逐档取出收入，求平均：", "Pick out each class’s incomes and average them:"),
    code="""
        def auxiliary_scores(level, income):
            return [income[level == k].mean() for k in range(level.max() + 1)]
    """,
    why=Text("分数不保证递增。要是高阶层的分数反而低，就该想想这把尺子是否合用。",
             "Nothing makes these scores increase. If they do not, ask whether the ruler suits."),
)

EXERCISES = [MIDPOINT_MEAN, NORMAL_SCORES, WHAT_MOVES, SCORED_PREDICTOR, DIAGNOSIS, WRITE_UP, WRITE_AUXILIARY]
