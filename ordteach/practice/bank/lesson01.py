"""Lesson 1: categories, their codes, odds, and the choice of a model."""

from typing import Any

import numpy as np

from ordteach.examples import COMMUTE, SATISFACTION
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
from ordteach.text import Text, say

# The formatter is off, so that each sentence stands right above its translation.
# fmt: off

CODES_BY_HAND = Section(1, "用手算一遍", "Once by hand")
OTHER_CODES = Section(1, "换一套编号", "Try other codes")
SPACING = Section(1, "有顺序，不等于有间距", "Order is not spacing")
ODDS = Section(1, "温习：概率与优势", "A refresher: probability and odds")
WHICH_MODEL = Section(1, "选哪个模型？", "Which model?")


def _changes(v: Values) -> dict[str, Any]:
    gained = np.subtract(v.far, v.near)
    return {"first": gained @ [1, 2, 3], "second": gained @ [3, 1, 2],
            "near_means": np.dot([[1, 2, 3], [3, 1, 2]], v.near) / 20,
            "far_means": np.dot([[1, 2, 3], [3, 1, 2]], v.far) / 20}


TWO_CODINGS = Vector(
    id="two-codings-two-slopes",
    lesson=1,
    level=2,
    section=CODES_BY_HAND,
    title=Text("两套编号，两个斜率", "Two codings, two slopes"),
    variants=[{"near": a, "far": b} for a, b in [
        ((12, 5, 3), (2, 9, 9)), ((14, 4, 2), (2, 12, 6)), ((11, 6, 3), (3, 8, 9)), ((15, 3, 2), (1, 9, 10)),
    ]] + combinations(
        near=[(13, 5, 2), (16, 3, 1), (12, 6, 2), (14, 3, 3), (15, 4, 1), (17, 2, 1)],
        far=[(1, 12, 7), (2, 7, 11), (3, 13, 4), (4, 8, 8), (2, 11, 7), (5, 10, 5), (1, 7, 12), (6, 8, 6)],
    ),
    derive=_changes,
    prompt=Text("40 位通勤者住在 1 公里或 3 公里处，人数如下。甲把步行、公交、驾车编为 1、2、3，乙编为 3、1、2。\n\n两人各自用编号对距离（公里）做线性回归，**斜率**分别是多少？",
                "Forty commuters live 1 km or 3 km from work, as counted below. Ann codes Walk, Bus and Drive as 1, 2, 3; Ben codes them as 3, 1, 2.\n\nEach regresses the code on distance in km. What **slope** does each get?"),
    exhibit=lambda v: Table([say("公里", "km"), *COMMUTE], [[1, *v.near], [3, *v.far]]),
    labels=[Text("甲", "Ann"), Text("乙", "Ben")],
    probabilities=False,
    digits=2,
    solver=lambda v: [v.first / 40, v.second / 40],
    wrong=[
        Wrong("not-per-kilometre", lambda v: [v.first / 20, v.second / 20],
              Text("这是两处平均编号之差。斜率是**每公里**的变化，两处相隔多远？",
                   "Those are the differences between the mean codes. A slope is the change **per kilometre**: how far apart are the groups?"),
              label=Text("把两组均值之差当成斜率", "Takes a difference of means for the slope")),
        Wrong("codes-do-not-matter", lambda v: [v.first / 40, v.first / 40],
              Text("甲的对了。人虽然没变，乙的平均编号却不一样，请重新算一遍。",
                   "Ann’s is right. The people are the same, but Ben’s mean codes are not: work them out afresh."),
              label=Text("以为类别怎样编号不影响斜率", "Thinks the coding of categories leaves the slope alone"), section=OTHER_CODES),
        Wrong("only-the-sign-flips", lambda v: [v.first / 40, -v.first / 40],
              Text("把编号整个倒过来，斜率才只是变号。乙的编号是倒过来的吗？",
                   "The slope merely changes sign when the codes are reversed. Are Ben’s the reverse of Ann’s?"),
              label=Text("以为换一套编号只会让斜率变号", "Thinks recoding categories only flips the slope’s sign"), section=OTHER_CODES),
    ],
    hints=[
        Text("只有两个距离时，直线正好穿过两处的平均编号。",
             "With only two distances, the line passes through the mean code at each."),
        Text("平均编号 = 各类的人数乘以编号，加起来，再除以这一行的总人数。",
             "For a mean code, multiply each count by its code, add up, and divide by the row’s total."),
    ],
    solution=Text("甲、乙的平均编号在 1 公里处是 {near_means:.2f}，在 3 公里处是 {far_means:.2f}。相减，再除以 2 公里，得 **{answer:.2f}**。",
                  "The mean codes (Ann’s, then Ben’s) are {near_means:.2f} at 1 km and {far_means:.2f} at 3 km. Subtract and divide by 2 km: **{answer:.2f}**."),
    why=Text("同一批人，斜率的大小和正负都变了：斜率不只取决于数据，也取决于编号。",
             "The same people give slopes of different size and sign: a slope depends on the codes as well as the data."),
)


def _leads(v: Values) -> dict[str, Any]:
    low, medium, high = np.subtract(v.east, v.west).tolist()
    return {"low": -low, "medium": medium, "high": -high, "needed": -low - 5 * high}


MAKE_A_DRAW = Number(
    id="spacing-makes-a-draw",
    lesson=1,
    level=3,
    section=SPACING,
    title=Text("让两家店打成平手", "Fix the match"),
    variants=[{"east": a, "west": b} for a, b in [
        ((10, 60, 30), (25, 35, 40)), ((15, 65, 20), (25, 25, 50)), ((5, 75, 20), (40, 25, 35)), ((20, 60, 20), (35, 35, 30)),
    ]] + combinations(
        east=[(10, 65, 25), (15, 70, 15), (6, 72, 22), (12, 66, 22), (8, 74, 18), (18, 62, 20)],
        west=[(30, 25, 45), (22, 40, 38), (35, 30, 35), (28, 30, 42), (24, 28, 48), (38, 32, 30), (42, 30, 28)],
    ),
    derive=_leads,
    prompt=Text("两家店各有 100 位顾客打分。“低”记 1 分，“高”记 5 分。\n\n“中”记多少分，两家店的**平均分恰好相等**？",
                "Two restaurants are each rated by 100 diners. Low scores 1 and High scores 5.\n\nWhat score for Medium makes the two **means exactly equal**?"),
    exhibit=lambda v: Table(["", *SATISFACTION], [[say("东店", "East"), *v.east], [say("西店", "West"), *v.west]]),
    digits=2,
    solver=lambda v: v.needed / v.medium,
    wrong=[
        Wrong("equal-spacing", lambda v: 3,
              Text("这是等间距的记法。代进去算一算，两家的平均分相等吗？",
                   "That is equal spacing. Put it in and see whether the two means agree."),
              label=Text("默认各等级的间距相等", "Assumes that ordered levels are equally spaced")),
        Wrong("low-left-out", lambda v: 5 * v.high / v.medium,
              Text("打“低”的顾客也贡献分数，而两家店打“低”的人数不一样。",
                   "Diners who say Low add to the score too, and the restaurants have different numbers of them."),
              label=Text("算平均分时漏掉最低一档", "Leaves the lowest level out of a mean score")),
    ],
    hints=[
        Text("设“中”记 m 分，写出两家店各自的总分。", "Call the score m, and write down each restaurant’s total."),
        Text("两家人数相同，所以令总分相等，解出 m。", "They have equally many diners, so set the totals equal and solve for m."),
    ],
    solution=Text("西店多 {low} 个“低”和 {high} 个“高”，合 {needed} 分；东店多 {medium} 个“中”。所以 m = {needed}/{medium} = **{answer:.2f}**。",
                  "West has {low} more Lows and {high} more Highs, worth {needed} points; East has {medium} more Mediums. So m = {needed}/{medium} = **{answer:.2f}**."),
    why=Text("比它高一点，东店赢；低一点，西店赢。两种记法都没有违反顺序。",
             "A little higher and East wins; a little lower and West does. Both respect the order."),
)

APPLY_AN_ODDS_RATIO = Number(
    id="odds-there-and-back",
    lesson=1,
    level=2,
    section=ODDS,
    title=Text("从概率到优势，再回来", "To odds and back"),
    variants=[{"p": p, "k": k} for p, k in [(0.3, 3), (0.35, 2.5), (0.15, 4), (0.45, 1.8), (0.22, 3.5)]] + [
        v for v in combinations(p=[0.12, 0.16, 0.18, 0.24, 0.28, 0.32, 0.36, 0.4], k=[1.5, 2, 2.4, 2.7, 3.2, 4.5])
        if v["p"] * v["k"] < 1  # so that multiplying the probability does not give itself away
    ],
    derive=lambda v: {"before": v.p / (1 - v.p), "after": v.k * v.p / (1 - v.p)},
    prompt=Text("非会员给出好评的概率是 {p}。会员相对非会员的**优势比**是 {k}。\n\n会员给出好评的**概率**是多少？",
                "A non-member leaves a good review with probability {p}. The **odds ratio** for members against non-members is {k}.\n\nWhat is the **probability** that a member leaves a good review?"),
    solver=lambda v: v.after / (1 + v.after),
    wrong=[
        Wrong("multiplied-the-probability", lambda v: v.k * v.p,
              Text("优势比乘的是优势，不是概率。照你的算法，起点再高一些，概率就超过 1 了。",
                   "An odds ratio multiplies the odds, not the probability. Your way, a higher start would give a probability above 1."),
              label=Text("把优势比当成概率的倍数", "Reads an odds ratio as a ratio of probabilities")),
        Wrong("stopped-at-odds", lambda v: v.after,
              Text("这是会员的优势，还要换回概率。", "Those are a member’s odds. Now turn them back into a probability."),
              label=Text("算出优势后没有换回概率", "Gives the odds where a probability is wanted")),
        Wrong("probability-taken-as-odds", lambda v: v.k * v.p / (1 + v.k * v.p),
              Text("最后一步对了，可是起点 {p} 是概率，要先换成优势。",
                   "The last step is right, but {p} is a probability. Turn it into odds first."),
              label=Text("把概率直接当成优势来用", "Uses a probability as if it were odds")),
    ],
    hints=[
        Text("三步：换成优势，乘以优势比，换回概率。", "Three steps: go to odds, multiply, and come back."),
        Text("优势 = p/(1 − p)；p = 优势/(1 + 优势)。", "odds = p/(1 − p), and p = odds/(1 + odds)."),
    ],
    solution=Text("非会员的优势是 {before:.4f}，乘以 {k} 得 {after:.4f}。换回概率：{after:.4f}/(1 + {after:.4f}) = **{answer:.4f}**。",
                  "A non-member’s odds are {before:.4f}; times {k}, they are {after:.4f}. As a probability, {after:.4f}/(1 + {after:.4f}) = **{answer:.4f}**."),
)

WHICH_ARE_ORDERED = Choice(
    id="which-outcomes-are-ordered",
    lesson=1,
    level=1,
    section=WHICH_MODEL,
    title=Text("哪些研究适合有序模型？", "Which studies suit an ordered model?"),
    variants=[
        {"ordered": Text("疼痛（无、轻、中、重）", "pain (none, mild, moderate, severe)"),
         "nominal": Text("专业（1 文、2 理、3 工、4 医）", "subject (1 arts, 2 science, 3 law, 4 medicine)")},
        {"ordered": Text("锻炼频率（从不、偶尔、经常）", "exercise (never, sometimes, often)"),
         "nominal": Text("付款方式（1 现金、2 刷卡、3 手机）", "payment (1 cash, 2 card, 3 phone)")},
        {"ordered": Text("疗效（无效、好转、痊愈）", "recovery (no better, improved, cured)"),
         "nominal": Text("早餐饮品（1 茶、2 咖啡、3 豆浆）", "breakfast drink (1 tea, 2 coffee, 3 juice)")},
    ],
    prompt=Text("哪些研究的结果变量**至少有三个类别，而且全都排得出高低**，可以直接从累计 logit 入手？",
                "In which studies does the outcome have **three or more categories, all of them in order**, so that a cumulative logit is the place to start?"),
    multiple=True,
    options=[
        Option("one-predictor",
               Text("只用年龄预测{ordered}。", "Predicting {ordered} from age alone."),
               Text("结果有顺序；只有一个解释变量也无妨。", "The outcome is ordered, and one predictor is enough."), right=True,
               label=Text("以为有序模型需要多个解释变量", "Thinks an ordered model needs several predictors")),
        Option("unordered-predictor",
               Text("用所在城市和职业预测态度（反对、中立、赞成）。", "Predicting opinion (against, neutral, in favour) from city and occupation."),
               Text("解释变量无序没有关系，要看的是结果。", "Unordered predictors are no obstacle: it is the outcome that counts."), right=True,
               label=Text("按解释变量而不是结果来选模型", "Chooses the model by the predictors, not the outcome")),
        Option("codes-as-order",
               Text("用收入预测{nominal}。", "Predicting {nominal} from income."),
               Text("把这些编号打乱，会丢掉任何信息吗？", "Would anything be lost if these codes were shuffled?"),
               label=Text("以为类别有编号就有顺序", "Takes numeric codes for a real order")),
        Option("predictor-is-ordered",
               Text("用学历（小学、中学、大学）、年龄和性别预测是否吸烟。", "Predicting smoking (yes, no) from education (primary, secondary, degree), age and sex."),
               Text("这是多变量模型，有顺序的是解释变量。结果有几类？", "This model is multivariable, and the ordered thing is a predictor. How many categories has the outcome?"),
               label=Text("按解释变量而不是结果来选模型", "Chooses the model by the predictors, not the outcome")),
        Option("stowaway-category",
               Text("用年龄预测评价（1 差、2 一般、3 好、4 没用过）。", "Predicting a rating (1 poor, 2 fair, 3 good, 4 never used it) from age."),
               Text("最后一个选项比“好”更好吗？得先决定怎样处理它。", "Is the last answer better than “good”? You must first decide what to do with it."),
               label=Text("把“不知道”“不适用”也排进等级", "Counts “don’t know” or “does not apply” as a level of the scale")),
    ],
    hints=[Text("先找出每项研究要预测的是什么，再遮住编号，只读类别的名字。",
                "Find what each study predicts. Then cover the codes and read only the names.")],
    solution=Text("{ordered}和态度都有真实的顺序。{nominal}只有编号，没有顺序；是否吸烟只有两类；“没用过”不在好坏的尺度上。解释变量的个数和类型与此无关。",
                  "Opinion and {ordered} have a real order, while {nominal} has only codes. Smoking has two categories, and “never used it” is not on the scale from poor to good. The number and kind of predictors play no part."),
)

COUNT_PARAMETERS = Vector(
    id="price-of-ignoring-order",
    lesson=1,
    level=1,
    section=WHICH_MODEL,
    title=Text("不用顺序，要多花几个参数？", "The price of ignoring the order"),
    variants=[{"k": k, "m": m} for k, m in [(7, 5), (4, 8), (6, 9), (5, 11)]] + combinations(
        k=[3, 4, 5, 6, 7], m=[2, 3, 4, 7, 10, 12, 13, 14],
    ),
    derive=lambda v: {"cuts": v.k - 1},
    prompt=Text("结果是 {k} 级量表，有 {m} 个数值型解释变量。连同截距在内，多项 logit 和累计 logit 各要估计**多少个参数**？",
                "The outcome is a {k}-point scale, and there are {m} numeric predictors. Counting intercepts, **how many parameters** does each model need: a multinomial logit and a cumulative logit?"),
    labels=[Text("多项", "multinomial"), Text("累计", "cumulative")],
    probabilities=False,
    digits=0,
    solver=lambda v: [v.cuts * (1 + v.m), v.cuts + v.m],
    wrong=[
        Wrong("one-equation-per-category", lambda v: [v.k * (1 + v.m), v.k + v.m],
              Text("概率合计为 1，最后一类不需要自己的方程。", "The probabilities sum to 1, so the last category needs no equation of its own."),
              label=Text("以为 K 个类别需要 K 个方程", "Counts K equations for K categories")),
        Wrong("intercepts-left-out", lambda v: [v.cuts * v.m, v.m],
              Text("斜率数对了，还有截距呢。", "That counts the slopes. Now add the intercepts."),
              label=Text("数参数时漏掉截距", "Leaves out the intercepts when counting parameters")),
        Wrong("intercept-shared-too", lambda v: [v.cuts * (1 + v.m), 1 + v.m],
              Text("累计 logit 共用的只是斜率，每一刀仍有自己的截距。", "A cumulative logit shares only its slopes. Each cut keeps its own intercept."),
              label=Text("以为累计 logit 只有一个截距", "Gives the cumulative logit a single intercept")),
    ],
    hints=[Text("两个模型各有几个方程？哪些参数每个方程一份，哪些共用？",
                "How many equations has each model? Which parameters belong to one equation, and which are shared?")],
    solution=Text("两个模型都有 {cuts} 个截距。多项 logit 另有 {cuts} × {m} 个斜率，累计 logit 只有 {m} 个，合计为 **{answer:.0f}**。",
                  "Both have {cuts} intercepts. The multinomial logit adds {cuts} × {m} slopes and the cumulative logit only {m}, for totals of **{answer:.0f}**."),
    why=Text("省下的参数，是用“各刀的优势比相同”这个假设换来的。",
             "The saving is paid for by assuming one odds ratio at every cut."),
)

FAULTY_PLAN = Choice(
    id="faulty-analysis-plan",
    lesson=1,
    level=2,
    section=WHICH_MODEL,
    title=Text("分析计划里的错话", "The wrong sentence in the plan"),
    variants=[{"n": n, "few": few} for n, few in [(8000, 5), (6000, 3), (12000, 6)]],
    prompt=Text("一项调查有 {n:,} 人，记录了出行方式（步行、公交、驾车、轮渡）和五级的通勤满意度，其中 {few} 人坐轮渡。分析计划里，哪一句是**错的**？",
                "A survey of {n:,} people records travel mode (walk, bus, drive, ferry) and satisfaction on a five-point scale; {few} people take the ferry. Which sentence in the analysis plan is **wrong**?"),
    options=[
        Option("total-is-enough",
               Text("样本有 {n:,} 人，各出行方式之间的比较都能估得很准。", "With {n:,} people, each comparison of travel modes will be precise."),
               Text("涉及轮渡的比较，只有 {few} 个人撑着。", "Any comparison with the ferry rests on {few} people."), right=True),
        Option("unordered-model-forbidden",
               Text("满意度也能用多项 logit 分析，只是用不上顺序。", "A multinomial logit could model satisfaction, but would waste its order."),
               Text("这句没错：无序模型照样给出合法的概率，只是参数更多。", "This one is sound: an unordered model still gives valid probabilities, with more parameters."),
               label=Text("以为有序结果不能用多项 logit", "Thinks an ordered outcome cannot have a multinomial logit")),
        Option("cannot-be-both",
               Text("用距离和收入预测出行方式，既是多分类，又是多变量。", "A model of mode on distance and income is multicategory and multivariable."),
               Text("这句没错：一个词说结果，一个词说解释变量。", "This one is sound: one word describes the outcome and the other the predictors."),
               label=Text("分不清多分类与多变量", "Confuses multicategory with multivariable")),
        Option("ordered-needs-spacing",
               Text("累计 logit 不要求满意度的各级间距相等。", "A cumulative logit needs no equal steps between the levels."),
               Text("这句没错：它只问在不在每一刀之上。", "This one is sound: the model asks only who is above each cut."),
               label=Text("以为累计 logit 要求各级等距", "Thinks a cumulative logit needs equally spaced levels"), section=SPACING),
    ],
    hints=[Text("逐句问一问：这句话靠的是题目里的哪条信息？有没有哪条信息被忽略了？",
                "Ask which fact each sentence relies on. Has any fact in the question been ignored?")],
    solution=Text("错在拿总样本量作保证。每项比较的精度主要取决于人少的那一边；坐轮渡的只有 {few} 人，别的类别人再多也补不上。",
                  "The mistake is to trust the total. A comparison’s precision depends mostly on its smaller side, and no crowd elsewhere makes up for a ferry with {few} passengers."),
)


def odds_above(counts: Array) -> Array:
    below = np.cumsum(counts)[:-1]
    return (np.sum(counts) - below) / below


ODDS_AT_EACH_CUT = Function(
    id="write-odds-above",
    lesson=1,
    level=3,
    section=ODDS,
    title=Text("每一刀上的优势", "The odds at every cut"),
    prompt=Text("写一个函数 `odds_above(counts)`。`counts` 是 numpy 数组，按从低到高的顺序存放 K 个等级的人数（都大于 0）。请从第 1 刀起，返回“高于这一刀”的 K − 1 个**优势**。\n\n例如 `np.array([10, 70, 20])` 应当得到 9 和 0.25。",
                "Write `odds_above(counts)`. `counts` is a numpy array with the number of people (never 0) at each of K levels, lowest first. Return the K − 1 **odds** of being above each cut, starting with the lowest.\n\nFor example, `np.array([10, 70, 20])` should give 9 and 0.25."),
    summary=Text("由 K 个等级的人数，求高于各刀的 K − 1 个优势。", "The K − 1 odds of being above each cut, from K counts."),
    solver=odds_above,
    inputs=lambda rng: (rng.integers(3, 60, rng.integers(3, 7)),),
    edge_cases=[(np.array([30, 10]),)],
    wrong=[
        Wrong("probabilities-not-odds", lambda counts: 1 - np.cumsum(counts)[:-1] / np.sum(counts),
              Text("这些是概率。优势的分母不是所有人，而是其余的人。", "These are probabilities. Odds divide by everyone else, not by everyone."),
              label=Text("该求优势，却求了概率", "Gives a probability where odds are wanted")),
        Wrong("odds-of-below", lambda counts: 1 / odds_above(counts),
              Text("分子和分母反了：要的是每一刀**之上**的优势。", "Upside down: we want the odds of being **above** each cut."),
              label=Text("把“更高”与“更低”的优势弄反", "Swaps the odds of being higher and of being lower")),
        Wrong("neighbours-only", lambda counts: counts[1:] / counts[:-1],
              Text("你只比了相邻的两级。一刀切下去，每个人都要归到某一边。", "That compares two neighbouring levels. A cut puts every person on one side or the other."),
              label=Text("求累计优势时只比相邻两档", "Builds cumulative odds from two neighbouring levels only"), section=SPACING),
        Wrong("cut-above-the-top", lambda counts: np.append(odds_above(counts), 0),
              Text("多了一个数：最高一级的上面不用再切。", "One number too many: there is no cut above the top level."),
              label=Text("以为 K 个等级有 K 刀", "Counts K cuts for K levels"), section=SPACING),
    ],
    hints=[
        Text("对每一刀，数出下面有多少人、上面有多少人。", "For each cut, count the people below it and the people above it."),
        Text("`np.cumsum` 给出逐级累加的人数；`[:-1]` 去掉最后一个。", "`np.cumsum` gives running totals, and `[:-1]` drops the last."),
    ],
    solution=Text("累加得到每一刀之下的人数，剩下的就在这一刀之上：", "Running totals count those below each cut, and the rest are above:"),
    code="""
        import numpy as np

        def odds_above(counts):
            below = np.cumsum(counts)[:-1]
            return (counts.sum() - below) / below
    """,
    why=Text("函数里没有任何编号，只用到了顺序。第 4 课的模型就建在这些优势上。",
             "Your function uses the order and no codes. Lesson 4 builds its model on these odds."),
)

EXERCISES = [TWO_CODINGS, MAKE_A_DRAW, APPLY_AN_ODDS_RATIO, WHICH_ARE_ORDERED, COUNT_PARAMETERS, FAULTY_PLAN, ODDS_AT_EACH_CUT]
