"""Lesson 14: real choices."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ordteach.models import Array, softmax
from ordteach.practice import Choice, Function, Number, Option, Section, Vector, Wrong, combinations
from ordteach.tables import Table
from ordteach.text import Text, get_language, say

# The formatter is off, so that each sentence stands right above its translation.
# fmt: off

LONG_DATA = Section(14, "一个人，四行", "One person, four rows")
BY_HAND = Section(14, "用手算一遍", "Once by hand")
SLOPES = Section(14, "交给 ordteach", "Hand it to ordteach")
LAMBDA = Section(14, "从数据里估计 λ", "Estimating λ")
FARE_RISE = Section(14, "涨价以后", "After the fare rise")
EACH_NOT_ALL = Section(14, "人人按比例，合起来却不是", "In proportion for each, but not for all")
HAUSMAN = Section(14, "检验 IIA：Hausman–McFadden", "Testing IIA: Hausman and McFadden")
ONE_TEST = Section(14, "一个检验说了不算", "One test does not settle it")
SAMPLING = Section(14, "最后一个陷阱：这 210 人是怎么来的？", "One last trap: where did these 210 come from?")
PROPORTION = Section(5, "用手算一遍", "Once by hand")
WALD = Section(6, "两种检验：β 会不会其实是 0？", "Two tests: might β really be 0?")

CHOOSER_TRAIT = Choice(
    id="trait-of-the-chooser",
    lesson=14,
    level=1,
    section=LONG_DATA,
    title=Text("哪一列要放进 varying？", "Which column belongs in varying?"),
    variants=[
        {"things": Text("三家医院", "three hospitals"), "own": Text("年龄", "age"), "pair": Text("离家的距离", "distance from home"), "price": Text("挂号费", "the consultation fee")},
        {"things": Text("三个食堂", "three canteens"), "own": Text("每月生活费", "monthly allowance"), "pair": Text("从宿舍走过去的时间", "walking time from one’s room"), "price": Text("套餐的价格", "the price of lunch")},
        {"things": Text("三家健身房", "three gyms"), "own": Text("体重", "body weight"), "pair": Text("已在那里的朋友人数", "the number of friends who go there"), "price": Text("报给此人的年费", "the fee quoted")},
    ],
    prompt=Text("一项虚构的研究里，每人从{things}中选一个，数据是长格式。解释变量有三个：{price}、{pair}、{own}。\n\n哪一个**不能**只用一个各选项共用的斜率？",
                "In an invented study each person picks one of {things}, and the data are long. There are three predictors: {price}, {pair} and {own}.\n\nWhich **cannot** have a single slope shared by all the alternatives?"),
    options=[
        Option("same-in-all-rows",
               Text("只有{own}不能。", "Only {own}."),
               Text("它在一个人的三行里都一样，而给每个效用加同一个数，概率不会变。", "It is the same in a person’s three rows, and adding one amount to every utility changes nothing."), right=True),
        Option("personal-means-chooser",
               Text("只有{pair}不能。", "Only {pair}."),
               Text("它确实因人而异。可是对同一个人，三个选项的这个值一样吗？",
                    "It does differ from person to person. But for one person, is it the same for all three alternatives?"),
               label=Text("以为因人而异的变量都是选择者的特征", "Takes whatever differs between people for a chooser’s trait")),
        Option("kinds-swapped",
               Text("只有{price}不能。", "Only {price}."),
               Text("选项之间有差别，乘上同一个斜率，效用之间也就有了差别。这不正是我们要的吗？",
                    "A difference between alternatives, times one slope, is a difference in utility. Is that not what we want?"),
               label=Text("把选项的特征和选择者的特征弄反", "Swaps traits of the alternative and traits of the chooser")),
        Option("all-can-share",
               Text("三个都可以。", "All three can."),
               Text("写出一个人的三个效用，两两相减。有没有哪一项消失了？",
                    "Write down one person’s three utilities and subtract one from another. Does any term vanish?"),
               label=Text("以为选择者的特征也能共用一个斜率", "Thinks a chooser’s trait can have one shared slope")),
    ],
    hints=[Text("想象同一个人的三行数据，竖着看每一列。", "Picture one person’s three rows, and read down each column.")],
    solution=Text("{own}是选择者的特征，共用斜率时会在效用之差里消掉，所以要放进 `varying`。另外两个在同一个人的各选项之间有差别，是选项的特征，即使它们也因人而异。",
                  "A trait of the chooser, here {own}, cancels from every difference in utility if its slope is shared, so it goes in `varying`. The other two differ between one person’s alternatives. They are traits of the alternative, even though they differ between people too."),
)

EXCHANGE_RATE = Number(
    id="fare-cut-for-a-longer-wait",
    lesson=14,
    level=2,
    section=SLOPES,
    title=Text("多等一会儿，该便宜多少？", "What is a longer wait worth?"),
    variants=[
        {"cost": cost, "wait": wait, "minutes": minutes}
        for cost, wait, minutes in [(-0.08, -0.05, 12), (-0.12, -0.09, 10), (-0.05, -0.08, 6), (-0.2, -0.07, 15)]
    ] + combinations(cost=[-0.05, -0.08, -0.1, -0.2], wait=[-0.03, -0.06, -0.07, -0.09], minutes=[5, 8, 14]),
    derive=lambda v: {"loss": -v.wait * v.minutes},
    prompt=Text("一个虚构的条件 logit 里，票价（元）的斜率是 {cost}，等候时间（分钟）的斜率是 {wait}。大巴减少班次，每个人都要多等 {minutes} 分钟。\n\n按照模型，票价要**降多少元**，大巴的份额才能保持不变？",
                "In an invented conditional logit, the slope of the fare (dollars) is {cost} and that of waiting (minutes) is {wait}. The bus cuts its timetable, and everyone waits {minutes} minutes longer.\n\nBy the model, how many **dollars off the fare** would keep its share as it was?"),
    digits=2,
    solver=lambda v: v.minutes * v.wait / v.cost,
    wrong=[
        Wrong("rate-upside-down", lambda v: v.minutes * v.cost / v.wait,
              Text("你用的汇率是“每元合几分钟”。这里要把分钟换成钱。", "Your rate is in minutes per dollar. Here minutes have to be turned into money."),
              label=Text("把时间换成钱时，两个斜率除反了", "Divides the slopes the wrong way round to price time")),
        Wrong("one-minute-only", lambda v: v.wait / v.cost,
              Text("这是一分钟的价钱。大家要多等几分钟？", "That is the price of one minute. How many are there?"),
              label=Text("把时间换成钱时，忘了乘以分钟数", "Forgets the number of minutes when turning time into money")),
        Wrong("utility-not-money", lambda v: v.loss,
              Text("这是损失的效用，还不是钱。每降一元能补回多少效用？", "That is the utility lost, not yet money. How much does each dollar win back?"),
              label=Text("把效用的变化当成金额", "Gives a change in utility as an amount of money")),
    ],
    hints=[Text("大巴的效用不变，每个人的概率就都不变。等候让效用少了多少？",
                "If the bus’s utility is unchanged, so are everyone’s probabilities. How much utility does the wait take away?")],
    solution=Text("多等 {minutes} 分钟，效用减少 {loss:.2f}。除以票价斜率的绝对值，得 **{answer:.2f}** 元。",
                  "Waiting {minutes} minutes longer takes {loss:.2f} off the utility. Dividing by the size of the fare’s slope gives **{answer:.2f}** dollars."),
)

_MODES = [Text("飞机", "air"), Text("火车", "train"), Text("自驾", "car")]


def _without_air(p: ArrayLike) -> Array:
    left = np.asarray(p)[..., 1:]
    return left / left.sum(axis=-1, keepdims=True)


AIRPORT_CLOSES = Vector(
    id="the-airport-closes",
    lesson=14,
    level=3,
    section=EACH_NOT_ALL,
    title=Text("机场关闭了", "The airport closes"),
    variants=[
        {"a": a, "b": b}
        for a, b in [((0.7, 0.06, 0.24), (0.1, 0.63, 0.27)), ((0.6, 0.04, 0.36), (0.2, 0.64, 0.16)), ((0.8, 0.15, 0.05), (0.1, 0.18, 0.72)), ((0.75, 0.05, 0.2), (0.05, 0.855, 0.095))]
    ] + combinations(
        a=[(0.6, 0.1, 0.3), (0.5, 0.06, 0.44), (0.7, 0.09, 0.21), (0.75, 0.04, 0.21), (0.8, 0.08, 0.12), (0.5, 0.17, 0.33)],
        b=[(0.25, 0.57, 0.18), (0.1, 0.72, 0.18), (0.2, 0.52, 0.28), (0.25, 0.54, 0.21), (0.1, 0.81, 0.09), (0.25, 0.69, 0.06), (0.2, 0.68, 0.12)],
    ),
    derive=lambda v: {"mean": np.mean([v.a, v.b], axis=0), "new_a": _without_air(v.a), "new_b": _without_air(v.b)},
    prompt=Text("一条虚构的线路上，商务旅客和学生各占一半，条件 logit 给出的概率如下。现在机场关闭，所有人照常出行。\n\n火车和自驾在**全体旅客**中的份额各是多少？",
                "On an invented route half the travellers are on business and half are students, and a conditional logit gives the probabilities below. The airport closes, and everyone still travels.\n\nWhat are the shares of train and car among **all travellers**?"),
    exhibit=lambda v: Table(["", *_MODES], [[say("商务旅客", "Business"), *v.a], [say("学生", "Students"), *v.b]], digits=3),
    labels=_MODES[1:],
    solver=lambda v: (v.new_a + v.new_b) / 2,
    wrong=[
        Wrong("iia-on-the-totals", lambda v: _without_air(v.mean),
              Text("你先平均，再按比例分。可是 IIA 说的是每个人：原来坐飞机的主要是谁，他们的退路是什么？",
                   "You averaged first and then shared out in proportion. But IIA is about each person. Who was flying, and what is their fallback?"),
              label=Text("把 IIA 用在总份额上，而不是每个人", "Applies IIA to total shares, not to each person")),
        Wrong("split-equally", lambda v: v.mean[1:] + v.mean[0] / 2,
              Text("你把飞机的份额平分了。对每个人，不变的应当是“火车 ÷ 自驾”。",
                   "You split the share of air equally. What should stay fixed, for each person, is train ÷ car."),
              label=Text("把 IIA 的按比例替代当成平均分摊", "Shares a change out equally, where IIA shares it in proportion"), section=PROPORTION),
        Wrong("passengers-vanish", lambda v: v.mean[1:],
              Text("这是原来的份额。本来要坐飞机的人去哪里了？", "Those are the old shares. Where have the air passengers gone?"),
              label=Text("以为 IIA 是说其余选项的概率不变", "Thinks IIA fixes the other probabilities, not their ratios"), section=PROPORTION),
    ],
    hints=[Text("先分别算出两类人的新概率，最后才平均。", "Find the new probabilities for each kind of traveller, and average last.")],
    solution=Text("商务旅客变为 {new_a:.2f}，学生变为 {new_b:.2f}，各自的概率比都没变。两者平均，得 **{answer:.3f}**。",
                  "Business travellers move to {new_a:.2f} and students to {new_b:.2f}, each keeping their own ratio. The average is **{answer:.3f}**."),
)


@cache
def _nest_estimate(terms: str, varying: tuple[str, ...], nest: tuple[str, ...]) -> dict[str, object]:
    from ordteach.datasets import travelmode
    from ordteach.fitting import fit_choice

    fit = fit_choice(f"choice ~ {terms}", travelmode("en"), chooser="individual", alternative="mode", varying=varying, nests={"nest": list(nest)})
    row = fit.coefficients.iloc[-1]
    return {"lam": round(row.estimate, 3), "se": round(row.se, 3)}


_PUBLIC = {"nest": ("train", "bus"), "names": Text("火车和大巴", "train and bus")}
_GROUND = {"nest": ("train", "bus", "car"), "names": Text("火车、大巴和自驾", "train, bus and car")}
_ROAD = {"nest": ("bus", "car"), "names": Text("大巴和自驾", "bus and car")}
_WITH_TIME = {"terms": "vcost + travel + wait", "words": Text("票价、行程时间和等候时间", "fare, travel time and wait")}
_WITH_COST = {"terms": "gcost + wait", "words": Text("综合成本和等候时间", "generalised cost and wait")}
_TIME_ONLY = {"terms": "travel + wait", "words": Text("行程时间和等候时间", "travel time and wait")}
_NO_TRAIT: dict[str, Any] = {"trait": "", "varying": (), "plus": ""}
_TRAITS: list[dict[str, Any]] = [
    {"trait": " + income_air", "varying": (), "plus": Text("，另加收入（只用于飞机）", ", plus income (for air only)")},
    {"trait": " + income", "varying": ("income",), "plus": Text("，另加收入（每种方式一个斜率）", ", plus income (a slope per mode)")},
    {"trait": " + size", "varying": ("size",), "plus": Text("，另加同行人数（每种方式一个斜率）", ", plus party size (a slope per mode)")},
]

TEST_LAMBDA = Number(
    id="z-for-lambda",
    lesson=14,
    level=1,
    section=LAMBDA,
    title=Text("这个巢有必要吗？", "Is this nest needed?"),
    variants=[
        _NO_TRAIT | model
        for model in (_PUBLIC | _WITH_COST, _GROUND | _WITH_TIME, _PUBLIC | _WITH_TIME, _ROAD | _WITH_COST, _ROAD | _WITH_TIME, _ROAD | _TIME_ONLY, _GROUND | _WITH_COST, _GROUND | _TIME_ONLY, _PUBLIC | _TIME_ONLY)
    ] + [
        trait | nest | terms for trait in _TRAITS for nest in (_PUBLIC, _GROUND, _ROAD) for terms in (_WITH_COST, _WITH_TIME, _TIME_ONLY)
    ],
    derive=lambda v: _nest_estimate(v.terms + v.trait, v.varying, v.nest),
    prompt=Text("用本课的数据，以{words}为解释变量{plus}，把{names}放进一个巢，λ 的估计如下。\n\n要检验“**条件 logit 已经足够**”，Wald 检验的 z 是多少（带正负号）？",
                "The lesson’s data are fitted on {words}{plus}, with {names} in one nest. The estimate of λ is below.\n\nWhat is the Wald z, with its sign, for the hypothesis that **the conditional logit is enough**?"),
    exhibit=lambda v: Table(["", say("估计值", "estimate"), say("标准误", "SE")], [["λ", v.lam, v.se]], digits=3),
    digits=2,
    solver=lambda v: (v.lam - 1) / v.se,
    wrong=[
        Wrong("tested-against-zero", lambda v: v.lam / v.se,
              Text("这检验的是 λ = 0，即巢内选项像红蓝公交一样没有区别。条件 logit 对应的 λ 是几？",
                   "That tests λ = 0, where the nest’s members are as alike as the red and blue buses. Which λ gives the conditional logit?"),
              label=Text("检验巢参数 λ 时和 0 比，而不是和 1 比", "Tests a nest’s λ against 0 instead of 1")),
        Wrong("sign-reversed", lambda v: (1 - v.lam) / v.se,
              Text("大小对了。z 的分子是估计值减去原假设的值。", "The size is right. The top of z is the estimate minus the value under the hypothesis."),
              label=Text("Wald z 的分子减反了", "Subtracts the wrong way round in a Wald z")),
        Wrong("not-standardised", lambda v: v.lam - 1,
              Text("这是差距本身。它相当于几个标准误？", "That is the gap itself. How many standard errors is it?"),
              label=Text("算 z 值时没有除以标准误", "Forgets to divide by the standard error to get z"), section=WALD),
    ],
    hints=[Text("λ 取什么值时，巢就不起作用了？", "At what value of λ does the nest stop doing anything?")],
    solution=Text("z = ({lam} − 1)/{se} = **{answer:.2f}**。绝对值超过 1.96，才能在 5% 的水平上拒绝条件 logit；没超过，也不证明它正确。",
                  "z = ({lam} − 1)/{se} = **{answer:.2f}**. It must exceed 1.96 in size to reject the conditional logit at the 5% level, and falling short would not prove that model right."),
)


@cache
def _hausman_output(formula: str, language: str) -> object:
    from ordteach.datasets import travelmode
    from ordteach.fitting import fit_choice
    from ordteach.inference.iia import hausman_mcfadden

    chooser, alternative = say("旅客", "individual"), say("方式", "mode")
    return hausman_mcfadden(fit_choice(formula, travelmode(language), chooser=chooser, alternative=alternative))


READ_HAUSMAN = Choice(
    id="read-hausman-output",
    lesson=14,
    level=2,
    section=HAUSMAN,
    title=Text("四行检验，一个结论", "Four tests, one conclusion"),
    variants=[
        {"formula": Text("选择 ~ 票价 + 行程时间 + 等候时间", "choice ~ vcost + travel + wait"),
         "words": _WITH_TIME["words"]},
        {"formula": Text("选择 ~ 综合成本 + 等候时间 + 收入_飞机", "choice ~ gcost + wait + income_air"),
         "words": Text("综合成本、等候时间和收入（只用于飞机）", "generalised cost, wait and (for air only) income")},
    ],
    prompt=Text("用本课的数据拟合条件 logit，解释变量是{words}，得到下面的输出。\n\n哪个结论最恰当？",
                "A conditional logit on {words}, fitted to the lesson’s data, gives the output below.\n\nWhich conclusion is soundest?"),
    exhibit=lambda v: _hausman_output(str(v.formula), get_language()),
    options=[
        Option("unstable-without-air",
               Text("去掉飞机后系数明显改变，这个模型可疑。", "The coefficients move when air is deleted, so the model is in doubt."),
               Text("可以解释的检验发现了不稳定；至于原因，还要另找。", "A test that can be read finds instability. Its cause is still to be found."), right=True),
        Option("negative-supports-iia",
               Text("有拒绝的，也有负值支持 IIA，证据相互抵消。", "One test rejects and a negative one supports IIA, so they cancel out."),
               Text("χ² 分布能取负值吗？一次没做成的检验，能算哪一方的证据？", "Can a χ² be negative? Whose side is a test on when it has failed to work?"),
               label=Text("把负的 Hausman 统计量当成支持 IIA", "Takes a negative Hausman statistic as support for IIA")),
        Option("largest-statistic",
               Text("χ² 最大的那一行，指出了最违反 IIA 的选项。", "The row with the largest χ² names the mode that breaks IIA most."),
               Text("先看那一行有没有 p 值，再读表下的注。", "See whether that row has a p-value, and read the note under the table."),
               label=Text("把无效的 Hausman 统计量当成证据", "Treats a large but invalid Hausman statistic as evidence")),
        Option("rejection-proves-nests",
               Text("飞机一行显著，证明地面巢的嵌套 logit 是正确的。", "The row for air is significant, which proves the ground nest right."),
               Text("这项检验拟合过嵌套 logit 吗？还有什么会让系数不稳？", "Did this test ever fit a nested logit? What else can unsettle coefficients?"),
               label=Text("以为拒绝 IIA 就证明了某个嵌套模型", "Thinks rejecting IIA proves a particular nested logit"), section=ONE_TEST),
    ],
    hints=[Text("先划掉不能解释的行。剩下的检验，原假设是什么？", "Cross out the rows that cannot be read. What is the null hypothesis of what remains?")],
    solution=Text("没有 p 值的行，不论统计量是正是负、是大是小，都不是证据。去掉飞机的检验有效且显著，说明模型有问题：可能是 IIA，也可能是漏了变量或函数形式不对。它并不指定该换成哪个模型。",
                  "A row without a p-value is no evidence, whatever the sign or size of its statistic. The test without air is valid and significant, so something is amiss: IIA, a missing predictor or the form of an effect. It does not say which model to use instead."),
)

WRITE_UP = Choice(
    id="choice-study-write-up",
    lesson=14,
    level=2,
    section=SAMPLING,
    title=Text("给出行报告挑错", "Mark the travel report"),
    variants=[
        {"each": each, "n": 3 * each, "rows": 9 * each, "lam": lam}
        for each, lam in [(100, 1.8), (150, 2.1), (80, 1.6), (120, 2.4)]
    ],
    prompt=Text("一项虚构的调查在机场、火车站和高速服务区各访问了 {each} 人，记下每人三种方式的票价和时间，再拟合带常数的选择模型。报告里哪些句子**有错**？",
                "An invented survey interviews {each} people each at an airport, a railway station and a motorway café, and records everyone’s fares and times for all three modes. Choice models with constants are fitted. Which sentences of the report are **wrong**?"),
    multiple=True,
    options=[
        Option("sample-share-as-market",
               Text("平均预测概率各为三分之一，可见三种方式平分市场。", "Each mean probability is one third, so the modes split the market evenly."),
               Text("三分之一是调查者自己定的。", "The survey itself fixed those thirds."), right=True,
               label=Text("把基于选择的抽样的份额当成市场份额", "Takes a choice-based sample’s shares for market shares")),
        Option("large-lambda-as-alike",
               Text("地面巢的 λ = {lam}，可见火车和自驾格外相像。", "The ground nest has λ = {lam}, so train and car are unusually alike."),
               Text("表示相像的是小于 1 的 λ。", "It is a λ below 1 that means likeness."), right=True,
               label=Text("以为 λ 越大，巢内选项越相像", "Thinks a larger λ makes a nest’s alternatives more alike"), section=LAMBDA),
        Option("doubts-sample-size",
               Text("数据共 {rows:,} 行，样本量是 {n}。", "The data have {rows:,} rows, and the sample size is {n}."),
               Text("再看样本量那一句：一共做了多少次选择？", "Look again at the sample size. How many choices were made?"),
               label=Text("把长格式数据的行数当成样本量", "Takes the rows of long data for the sample size"), section=LONG_DATA),
        Option("doubts-slopes",
               Text("若条件 logit 正确，这样抽样仍能估计票价的斜率。", "If the conditional logit is right, this design still estimates the fare’s slope."),
               Text("再看斜率那一句：基于选择的抽样造成的偏差，落在哪些系数上？", "Look again at the slope. On which coefficients does the bias of such a sample land?"),
               label=Text("以为基于选择的抽样使条件 logit 斜率有偏", "Thinks choice-based sampling biases conditional logit slopes")),
        Option("doubts-uneven-totals",
               Text("条件 logit 预测，机票涨价后另两种方式的份额增幅不同。", "If air fares rise, the conditional logit predicts unequal growth rates for the other shares."),
               Text("再看增幅那一句：按比例变化的，是每个人的概率还是总份额？", "Look again at the rates. Is it each person’s probabilities that move in proportion, or the totals?"),
               label=Text("把 IIA 用在总份额上，而不是每个人", "Applies IIA to total shares, not to each person"), section=EACH_NOT_ALL),
    ],
    hints=[Text("受访者是怎样找到的？λ 的哪一段表示相像？", "How were the respondents found? Which range of λ means likeness?")],
    solution=Text("这是基于选择的抽样，常数让平均预测概率等于样本份额，与市场无关；模型正确时斜率仍可估计。λ = {lam} 大于 1，提示巢或效用设定有问题。样本量是选择的次数。人与人不同，总份额不必按比例变化。",
                  "The sample is choice-based. The constants make the mean probabilities match the sample, which says nothing of the market, though a correct model still gives the slopes. λ = {lam} is above 1, which points to the wrong nests or utility. The sample size counts choices. And since people differ, total shares need not move in proportion."),
)


def forecast(costs: Array, alpha: Array, beta: float) -> Array:
    return np.mean(softmax(alpha + beta * costs), axis=0)


def _pooled(costs: Array, alpha: Array, beta: float) -> Array:
    weights = np.exp(alpha + beta * costs)
    return np.asarray(weights.sum(axis=0) / weights.sum())


def _market(rng: np.random.Generator) -> tuple[Array, Array, float]:
    people, modes = int(rng.integers(2, 5)), int(rng.integers(3, 5))
    alpha = np.append(rng.integers(-10, 11, modes - 1) / 10, 0)
    return rng.integers(1, 10, (people, modes)) * 10.0, alpha, -int(rng.integers(3, 9)) / 100


WRITE_FORECAST = Function(
    id="write-share-forecast",
    lesson=14,
    level=3,
    section=FARE_RISE,
    title=Text("自己预测份额", "Forecast the shares yourself"),
    prompt=Text("`costs` 是 numpy 数组，每行一位旅客，每列一种方式；`alpha` 是各方式的常数，`beta` 是成本的斜率。\n\n写一个函数 `forecast(costs, alpha, beta)`，返回条件 logit 预测的各方式的份额。",
                "`costs` is a numpy array with a row per traveller and a column per mode. `alpha` holds the modes’ constants, and `beta` is the slope of cost.\n\nWrite `forecast(costs, alpha, beta)`, which returns each mode’s share under the conditional logit."),
    summary=Text("条件 logit 预测的各方式的份额。", "Each mode’s share under a conditional logit."),
    solver=forecast,
    inputs=_market,
    edge_cases=[(np.array([[20.0, 50.0]]), np.array([0.5, 0.0]), -0.05)],
    wrong=[
        Wrong("average-traveller", lambda costs, alpha, beta: softmax(alpha + beta * costs.mean(axis=0)),
              Text("这是一位“平均旅客”的概率。公式不是直线，先平均成本和最后平均概率，结果不一样。",
                   "Those are the probabilities of an average traveller. The formula is not a straight line, so averaging costs is not averaging probabilities."),
              label=Text("把“平均的人”的概率当成份额", "Takes the average person’s probabilities for the shares")),
        Wrong("one-denominator", _pooled,
              Text("你让所有人共用了一个分母。每位旅客都要有自己的总权重。", "You gave everyone one denominator. Each traveller needs their own total weight."),
              label=Text("算选择概率时让所有人共用一个分母", "Gives all choosers’ probabilities one shared denominator"), section=BY_HAND),
        Wrong("counts-not-shares", lambda costs, alpha, beta: len(costs) * forecast(costs, alpha, beta),
              Text("这是预期的人数。份额加起来应当是 1。", "Those are expected numbers of people. Shares should add up to 1."),
              label=Text("把预期人数当成份额", "Gives expected counts instead of shares")),
        Wrong("sign-twice", lambda costs, alpha, beta: forecast(costs, alpha, -beta),
              Text("`beta` 已经带着负号了，再减一次就成了越贵越好。", "`beta` carries its own minus sign. Subtract it, and dearer becomes better."),
              label=Text("给已带负号的斜率再加一个负号", "Subtracts a slope that is already negative"), section=BY_HAND),
    ],
    hints=[
        Text("对每一行做一遍课文里 `choose` 做的事，最后才平均。", "Do for each row what the lesson’s `choose` does, and average last."),
        Text("可以用循环；也可以用 `weights.sum(axis=1, keepdims=True)` 一次得到每个人的总权重。",
             "A loop will do. Or `weights.sum(axis=1, keepdims=True)` gives everyone’s total weight at once."),
    ],
    solution=Text("每一行各自归一化，再对旅客求平均：", "Normalise each row by itself, then average over travellers:"),
    code="""
        import numpy as np

        def forecast(costs, alpha, beta):
            weights = np.exp(alpha + beta * costs)
            each = weights / weights.sum(axis=1, keepdims=True)
            return each.mean(axis=0)
    """,
)

EXERCISES = [CHOOSER_TRAIT, EXCHANGE_RATE, AIRPORT_CLOSES, TEST_LAMBDA, READ_HAUSMAN, WRITE_UP, WRITE_FORECAST]
