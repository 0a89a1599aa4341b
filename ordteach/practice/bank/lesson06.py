"""Lesson 6: from data to estimates."""

from functools import cache
from math import log
from typing import Any

import numpy as np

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
from ordteach.practice.bank._real_fits import housing_fit
from ordteach.text import Text, get_language

# The formatter is off, so that each sentence stands right above its translation.
# fmt: off

LIKELIHOOD = Section(6, "用手算一遍：给参数打分", "Once by hand: giving parameters a score")
NEWTON = Section(6, "牛顿法：摸一摸脚下，跳一大步", "Newton's method: feel the ground, then leap")
FITTING = Section(6, "交给 ordteach", "Hand it to ordteach")
TWO_TESTS = Section(6, "两种检验：β 会不会其实是 0？", "Two tests: might β really be 0?")
UNIT_OF_X = Section(6, "单位：1.10 算小吗？", "Units: is 1.10 small?")
DUMMIES = Section(6, "解释变量是类别时：哑变量", "When a predictor is a category: dummies")
TWO_VIEWS = Section(6, "同一个模型，两种说法", "One model, two views")
MARGINAL = Section(6, "边际效应：把各人的变化平均起来", "Marginal effects: average everyone's change")
TWO_TO_THREE = Section(2, "从两类到三类", "From two categories to three")


def log_likelihood(p: Array, counts: Array) -> float:
    return float((counts * np.log(p)).sum())


def _log_of_product(p: Array, counts: Array) -> float:
    with np.errstate(divide="ignore", under="ignore"):
        return float(np.log((p**counts).prod()))


def _table(rng: np.random.Generator) -> tuple[Array, Array]:
    groups, size = rng.integers(2, 4), rng.integers(3, 5)
    p = (1 + rng.multinomial(20 - size, np.ones(size) / size, groups)) / 20
    return p, 1.0 * rng.integers(0, 9, p.shape)


WRITE_THE_LIKELIHOOD = Function(
    id="write-log-likelihood",
    lesson=6,
    level=3,
    section=LIKELIHOOD,
    title=Text("给一张频数表打分", "Score a table of counts"),
    prompt=Text("写一个函数 `log_likelihood(p, counts)`。两个参数是形状相同的 numpy 数组，每组人一行，每个类别一列：`p` 是模型给出的概率（都大于 0），`counts` 是实际人数。请返回**全体**的对数似然。\n\n人数可能成千上万。",
                "Write `log_likelihood(p, counts)`. Both are numpy arrays of one shape, with a row per group and a column per category: `p` holds the model’s probabilities (all above 0) and `counts` the numbers of people. Return the log-likelihood of **everyone**.\n\nThe counts may run into thousands."),
    summary=Text("一张频数表的对数似然。", "The log-likelihood of a table of counts."),
    solver=log_likelihood,
    inputs=_table,
    edge_cases=[(np.array([[0.2, 0.5, 0.3]]), np.array([[2000.0, 0.0, 3000.0]]))],
    wrong=[
        Wrong("ignored-the-counts", lambda p, counts: np.log(p).sum(),
              Text("每个格子只算了一次。格子里有八个人，就该有八项；没有人，就一项也没有。",
                   "Each cell is counted once. A cell with eight people should give eight terms, and an empty one none."),
              label=Text("算对数似然时没有乘以人数", "Ignores the counts in a log-likelihood")),
        Wrong("added-probabilities", lambda p, counts: (p * counts).sum(),
              Text("你加的是概率。独立事件的概率要相乘，取了对数才变成相加。",
                   "You added probabilities. Those of independent events multiply; only their logs add."),
              label=Text("算似然时把概率相加", "Adds probabilities to get a likelihood")),
        Wrong("averaged", lambda p, counts: log_likelihood(p, counts) / counts.sum(),
              Text("这是人均值。对数似然是总和：人越多，证据越多。",
                   "That is the average per person. A log-likelihood is a total: more people, more evidence."),
              label=Text("把对数似然算成人均值", "Averages the log-likelihood instead of summing")),
        Wrong("multiplied-first", _log_of_product,
              Text("数学上没错，人少时也算得对。可是几千个概率连乘，会小到被存成 0，再取对数就晚了。",
                   "The mathematics is right, and it works for a few people. But a product of thousands of probabilities is stored as 0, and by then it is too late for the log."),
              label=Text("先连乘再取对数，导致数值下溢", "Multiplies before taking logs, and underflows")),
        Wrong("sign-flipped", lambda p, counts: -log_likelihood(p, counts),
              Text("符号反了。概率小于 1，它的对数是正还是负？",
                   "The sign is reversed. A probability is below 1, so is its log positive or negative?"),
              label=Text("把对数似然的符号弄反", "Reverses the sign of the log-likelihood")),
    ],
    hints=[
        Text("一个人贡献的是他那一格的对数概率。同一格里的人，贡献都一样。",
             "A person contributes the log of the probability in their cell. Everyone in a cell contributes the same."),
        Text("先取对数再求和；先连乘，结果会小到变成 0。`a * b` 把两个数组逐格相乘。",
             "Take logs first, since a long product shrinks to 0. `a * b` multiplies two arrays cell by cell."),
    ],
    solution=Text("每格的对数概率乘以人数，再全部加起来：", "Multiply each cell’s log probability by its count, and add them all up:"),
    code="""
        import numpy as np

        def log_likelihood(p, counts):
            return (counts * np.log(p)).sum()
    """,
    why=Text("`weights` 做的就是这件事：一行顶好几个人。", "This is all that `weights` does: one row stands for several people."),
)

NEWTON_STEP = Number(
    id="one-newton-step",
    lesson=6,
    level=1,
    section=NEWTON,
    title=Text("替软件走一步", "Take a step for the software"),
    variants=[{"beta": b, "gradient": g, "bend": c} for b, g, c in [(1.2, -18, 40), (0.3, 21, 60), (0.9, -7, 25), (-0.4, 33, 30)]] + [
        {"beta": b, "gradient": g, "bend": c}
        for b in (-0.9, 0.2, 0.5, 0.8, 1.5)
        for g, c in [(-12, 50), (9, 20), (-26, 40), (14, 25), (-11, 20), (24, 75), (-19, 50), (27, 45)]
    ],
    prompt=Text("模型只有一个参数。在 β = {beta} 处，对数似然的坡度 ℓ′ 是 {gradient}，弯曲度 −ℓ″ 是 {bend}。\n\n牛顿法下一步会跳到哪个 β？",
                "A model has one parameter. At β = {beta} the log-likelihood has gradient ℓ′ = {gradient} and bend −ℓ″ = {bend}.\n\nTo which β does Newton’s method leap next?"),
    digits=2,
    solver=lambda v: v.beta + v.gradient / v.bend,
    wrong=[
        Wrong("walked-downhill", lambda v: v.beta - v.gradient / v.bend,
              Text("你在下山。坡度的符号告诉你哪一边更高。", "You are walking downhill. The gradient’s sign tells you which side is higher."),
              label=Text("牛顿法朝似然下降的方向走", "Takes Newton’s step downhill")),
        Wrong("step-not-place", lambda v: v.gradient / v.bend,
              Text("这是步长。这一步是从哪里迈出去的？", "That is the step. Where is it taken from?"),
              label=Text("把牛顿法的步长当成新的估计值", "Gives Newton’s step as the new estimate")),
        Wrong("step-upside-down", lambda v: v.beta + v.bend / v.gradient,
              Text("分数写倒了。快到山顶时坡度接近 0，步子应当变小，而不是变大。",
                   "The fraction is upside down. Near the peak the gradient is almost 0, and the step should shrink, not grow."),
              label=Text("把牛顿步长的分子分母写反", "Divides the bend by the gradient in Newton’s step")),
    ],
    hints=[Text("坡越陡，山顶越远；弯得越急，山顶越近。", "The steeper the ground, the farther the peak; the sharper the bend, the nearer.")],
    solution=Text("新的 β = {beta} + ({gradient}) ÷ {bend} = **{answer:.2f}**。", "The new β is {beta} + ({gradient}) ÷ {bend} = **{answer:.2f}**."),
    why=Text("如果山真是抛物线，这一步就到顶了；否则再摸一次，再跳一次。", "If the hill is a parabola, that is the peak. If not, feel the ground again and leap again."),
)


TERMS = {"size": Text("体型", "size"), "gender": Text("性别", "sex"), "size + gender": Text("体型和性别", "size and sex")}
LAKES = {"Hancock": "汉考克湖", "Oklawaha": "奥克拉瓦哈湖", "Trafford": "特拉福德湖", "George": "乔治湖"}
RARE_FOODS = {"Reptile": Text("爬行动物", "reptiles"), "Bird": Text("鸟类", "birds")}
IN_WORDS = {2: Text("两", "two"), 3: Text("三", "three"), 4: Text("四", "four"), 5: Text("五", "five"),
            6: Text("六", "six"), 8: Text("八", "eight"), 12: Text("十二", "twelve")}


@cache
def _peak(terms: str, lake: str | None, food: str | None) -> float:
    """The log-likelihood as printed, for the alligators without those of this lake and this food."""
    from ordteach import datasets
    from ordteach.fitting import fit

    data = datasets.alligators("en").astype({"lake": str, "foodchoice": str})
    data = data[(data["lake"] != lake) & (data["foodchoice"] != food)]
    return round(fit(f"foodchoice ~ {terms}", data, model="multinomial", weights="freq").loglik, 2)


def _left_out(lake: str | None, food: str | None) -> Text:
    if not lake:
        return Text("", "")
    if not food:
        return Text(f"本题不用{LAKES[lake]}的记录。", f"Lake {lake} is left out here. ")
    return Text(f"本题不用{LAKES[lake]}的记录，也不用以{RARE_FOODS[food].zh}为主食的记录。",
                f"Lake {lake} is left out here, and so are the alligators that ate mainly {RARE_FOODS[food].en}. ")


def _two_peaks(v: Values) -> dict[str, Any]:
    from ordteach import datasets

    small, large = (_peak(terms, v.lake, v.food) for terms in (v.terms, f"{v.terms} + lake"))
    dummies, equations = (2 if v.lake else 3), (3 if v.food else 4)
    return {"small": small, "large": large, "drop": large - small, "credit": datasets.credit("alligators"),
            "dummies": dummies, "equations": equations, "df": dummies * equations,
            "kept": TERMS[v.terms], "left_out": _left_out(v.lake, v.food),
            "lakes": IN_WORDS[dummies + 1], "foods": IN_WORDS[equations + 1], "n_dummies": IN_WORDS[dummies],
            "n_equations": IN_WORDS[equations], "n_slopes": IN_WORDS[dummies * equations]}


LR_TEST = Vector(
    id="likelihood-ratio-by-hand",
    lesson=6,
    level=2,
    section=TWO_TESTS,
    title=Text("湖泊有没有关系？", "Does the lake matter?"),
    variants=combinations(terms=TERMS, lake=[None], food=[None]) + combinations(terms=TERMS, lake=LAKES, food=[None, *RARE_FOODS]),
    derive=_two_peaks,
    prompt=Text("{left_out}短吻鳄的食物有{foods}类，用多项 logit 拟合。只含{kept}时，对数似然是 {small:.2f}；再加入湖泊（{lakes}个湖），是 {large:.2f}。\n\n求湖泊的似然比 χ² 和它的自由度。\n\n{credit}",
                "{left_out}The alligators’ food has {foods} categories, and is fitted with a multinomial logit. With {kept} alone the log-likelihood is {small:.2f}; adding the lake (there are {lakes}) makes it {large:.2f}.\n\nFind the LR χ² for lake, and its degrees of freedom.\n\n{credit}"),
    labels=["χ²", Text("自由度", "df")],
    probabilities=False,
    digits=1,
    solver=lambda v: [2 * v.drop, v.df],
    wrong=[
        Wrong("forgot-to-double", lambda v: [v.drop, v.df],
              Text("自由度对了。第一个数只是落差，离 χ² 还差一步。", "The df are right. Your first number is only the drop, one step short of χ²."),
              label=Text("似然比 χ² 忘了乘以 2", "Forgets the factor of 2 in the LR χ²")),
        Wrong("one-equation-only", lambda v: [2 * v.drop, v.dummies],
              Text("χ² 对了。可多项 logit 不止一个方程，每个方程里都有这些哑变量。", "χ² is right. But a multinomial logit has several equations, and the dummies are in each."),
              label=Text("多项模型的自由度只数了一个方程", "Counts the df of only one multinomial equation"), section=DUMMIES),
        Wrong("one-df-per-variable", lambda v: [2 * v.drop, 1],
              Text("χ² 对了。自由度数的是参数，不是变量。", "χ² is right. Degrees of freedom count parameters, not variables."),
              label=Text("按变量而不是按参数数自由度", "Counts variables, not parameters, for the df"), section=DUMMIES),
        Wrong("dummy-for-the-reference", lambda v: [2 * v.drop, v.df + v.equations],
              Text("χ² 对了。参照水平有自己的哑变量吗？", "χ² is right. Does the reference level have a dummy of its own?"),
              label=Text("给参照水平也设一个哑变量", "Gives the reference level a dummy of its own"), section=DUMMIES),
        Wrong("equation-for-the-baseline", lambda v: [2 * v.drop, v.df + v.dummies],
              Text("χ² 对了。基准类有自己的方程吗？", "χ² is right. Does the baseline have an equation of its own?"),
              label=Text("以为 K 个类别需要 K 个方程", "Counts K equations for K categories"), section=TWO_TO_THREE),
    ],
    hints=[
        Text("两个山顶的高度差多少？χ² 和它是什么关系？", "How far apart are the heights of the two peaks? How is χ² related to that?"),
        Text("{lakes}个湖要几个哑变量？{foods}类食物要几个方程？", "How many dummies do {lakes} lakes need? How many equations do {foods} foods need?"),
    ],
    solution=Text("落差是 {drop:.2f}，乘以 2 得 χ²。{n_dummies}个哑变量在{n_equations}个方程里各有一个系数。所以 χ² = **{answer[0]:.1f}**，自由度是 **{answer[1]:.0f}**。",
                  "The drop is {drop:.2f}, and χ² is twice that. Each of {n_dummies} dummies has a coefficient in each of {n_equations} equations. So χ² = **{answer[0]:.1f}**, with **{answer[1]:.0f}** df."),
    why=Text("一个变量，{n_slopes}个系数，一次检验；换基准类或参照水平都不影响它。", "One variable, {n_slopes} coefficients, one test, whatever the baseline or the reference level."),
)

UNITS = Number(
    id="odds-ratio-in-new-units",
    lesson=6,
    level=1,
    section=UNIT_OF_X,
    title=Text("换一把尺子", "Change the ruler"),
    variants=[{"ratio": r, "k": k} for r, k in [(1.04, 15), (1.06, 10), (1.03, 20), (1.08, 12)]] + combinations(
        ratio=[1.025, 1.035, 1.045, 1.05, 1.055, 1.065, 1.07], k=[8, 10, 14, 15, 18, 20],
    ),
    derive=lambda v: {"beta": log(v.ratio)},
    prompt=Text("在一项虚构的听力调查里，年龄每大 1 岁，听力损失更重的优势乘以 {ratio}。\n\n其他条件相同，年龄相差 {k} 岁的两个人，优势比（年长者对年轻者）是多少？",
                "In an invented survey of hearing, each year of age multiplies the odds of worse hearing loss by {ratio}.\n\nOther things equal, what is the odds ratio between two people {k} years apart (the older against the younger)?"),
    digits=2,
    solver=lambda v: v.ratio**v.k,
    wrong=[
        Wrong("simple-interest", lambda v: 1 + (v.ratio - 1) * v.k,
              Text("你算的是单利。每一年都乘在上一年的优势上，是复利。", "That is simple interest. Each year multiplies the previous year’s odds, so it compounds."),
              label=Text("把每单位的优势增幅相加而不是连乘", "Adds the odds’ rise per unit instead of compounding it")),
        Wrong("multiplied-the-ratio", lambda v: v.ratio * v.k,
              Text("随单位成倍放大的是 β，不是 exp(β)。", "It is β that scales with the unit, not exp(β)."),
              label=Text("跨几个单位时把优势比乘以倍数，而非乘方", "Multiplies an OR by the number of units instead of using a power")),
        Wrong("stopped-at-the-slope", lambda v: v.beta * v.k,
              Text("这是新单位下的斜率，还不是优势比。", "That is the slope in the new unit, and not yet an odds ratio."),
              label=Text("把 β 当成优势比，没有取指数", "Gives β as the odds ratio, without exponentiating")),
    ],
    hints=[Text("相差两岁，优势要乘几次？", "For two years, how many times are the odds multiplied?")],
    solution=Text("β = log {ratio} = {beta:.4f}。相差 {k} 岁，优势比是 exp({k}β)，即 {ratio} 的 {k} 次方：**{answer:.2f}**。",
                  "β = log {ratio} = {beta:.4f}. Over {k} years the odds ratio is exp({k}β), or {ratio} to the power {k}: **{answer:.2f}**."),
    why=Text("接近 1 的优势比未必小，先看单位。", "An odds ratio near 1 need not be small. Look at the unit first."),
)

THE_CALL = Choice(
    id="mend-the-call",
    lesson=6,
    level=2,
    section=DUMMIES,
    title=Text("这行代码缺了什么？", "What does this call lack?"),
    multiple=True,
    variants=[{"k": k} for k in (4, 5, 6)],
    prompt=Text("一份虚构的问卷，一人一行。`health` 是文字：差、一般、好；`region` 是地区编号 1 到 {k}；`age` 是年龄（岁）。同学写道：\n\n```\not.fit(\"health ~ region + age\", survey)\n```\n\n哪些修改是**必须**的？",
                "An invented survey has one row per person. `health` is text: poor, fair, good. `region` is a code from 1 to {k}, and `age` is in years. A classmate writes:\n\n```\not.fit(\"health ~ region + age\", survey)\n```\n\nWhich changes are **needed**?"),
    options=[
        Option("give-the-order",
               Text("用 `order=[...]` 从低到高列出健康的三档。", "Use `order=[...]` to list the levels of health from low to high."),
               Text("文字本身没有高低。", "Words carry no order of their own."), right=True,
               label=Text("没有给文字型的结果指定顺序", "Does not give the order of an outcome stored as text"), section=FITTING),
        Option("declare-the-codes",
               Text("写成 `C(region)`，让地区变成哑变量。", "Write `C(region)`, so that the regions become dummies."),
               Text("否则编号会被当成距离。", "Otherwise the codes are taken for distances."), right=True,
               label=Text("把用数字编码的类别当成数值", "Enters categories coded as numbers as a quantity")),
        Option("units-change-the-test",
               Text("把年龄除以 10，否则它的 p 值会偏大。", "Divide age by 10, or its p-value will come out too large."),
               Text("换单位时，β 和标准误按同一个倍数变。那么 z 呢？", "A new unit scales β and its standard error alike. What happens to z?"),
               label=Text("以为换单位会改变 p 值", "Thinks a predictor’s unit changes its p-value"), section=UNIT_OF_X),
        Option("dummy-for-every-level",
               Text("给全部 {k} 个地区各加一个哑变量，一个不少。", "Add a dummy for every one of the {k} regions, with none left out."),
               Text("知道了其余的哑变量，最后一个还带来新信息吗？总得留一个作参照。", "Once the other dummies are known, does the last add anything? One level must be the reference."),
               label=Text("给参照水平也设一个哑变量", "Gives the reference level a dummy of its own")),
        Option("weights-for-single-rows",
               Text("加上 `weights=\"age\"`，让模型照顾到年龄。", "Add `weights=\"age\"`, so that the model allows for age."),
               Text("`weights` 是一行代表的人数。这样写，一位六十岁的人就成了六十个人。", "`weights` is how many people a row stands for. A sixty-year-old would become sixty people."),
               label=Text("把频数权重当成调整变量的办法", "Uses frequency weights to adjust for a variable"), section=FITTING),
    ],
    hints=[Text("逐列想一想：软件看到的是文字还是数？它会怎样理解？", "Go column by column. Does the software see words or numbers, and what will it make of them?")],
    solution=Text("结果是文字，要给顺序；地区是用数字编码的类别，要用 `C()` 声明，软件会留出一个参照水平。年龄的单位只影响系数好不好读；一人一行不需要权重。",
                  "The outcome is text and needs its order. Region is a category stored as numbers and needs `C()`; the software leaves out a reference level. The unit of age affects only how the coefficient reads, and one row per person needs no weights."),
    why=Text("漏了顺序，ordteach 会停下来问；漏了 `C()`，却可能照样得到一张表。", "Forget the order and ordteach stops to ask. Forget `C()` and you may get a table all the same."),
)


@cache  # `language` keeps each language's labels apart
def _effects(j: int, language: str) -> dict[str, Any]:
    from ordteach.inference.effects import marginal_effects

    f = housing_fit()
    name, levels = list(f.levels.items())[1]
    effects = marginal_effects(f, name)
    rows = effects[effects["level"] == levels[j]]
    fall = -rows["effect"].iloc[-1]
    return {"rows": rows, "home": levels[j], "fall": fall, "points": 100 * fall}


READ_EFFECTS = Choice(
    id="read-marginal-effects",
    lesson=6,
    level=2,
    section=MARGINAL,
    title=Text("读一张边际效应表", "Read a table of marginal effects"),
    variants=[{"j": j} for j in (3, 1, 2)],
    derive=lambda v: _effects(v.j, get_language()),
    prompt=Text("下表来自住房满意度模型（Madsen 1976 的数据），比较“{home}”与塔楼。关于“高”满意度，哪一句读得对？",
                "This table comes from the housing model (data from Madsen 1976) and compares “{home}” with Tower. Which sentence about High satisfaction reads it rightly?"),
    exhibit=lambda v: v.rows,
    options=[
        Option("average-points",
               Text("它的概率平均低 {points:.1f} 个百分点。", "Its probability averages {points:.1f} percentage points less."),
               Text("这是两个概率之差，在样本上取了平均。", "It is a difference of two probabilities, averaged over the sample."), right=True),
        Option("points-as-percent",
               Text("它的概率平均比塔楼的少了 {fall:.1%}，即乘以 1 − {fall:.3f}。", "Its probability is on average {fall:.1%} smaller: 1 − {fall:.3f} times as large."),
               Text("边际效应是相减得来的，不是相除。从一半降到四成，是降了十个百分点，却少了两成。", "A marginal effect comes from subtracting, not dividing. From a half to four in ten is ten percentage points, but a fifth less."),
               label=Text("把百分点当成百分比", "Reads percentage points as per cent")),
        Option("same-for-everyone",
               Text("对每一类租户，它的概率都低 {points:.1f} 个百分点。", "For every kind of tenant its probability is {points:.1f} percentage points less."),
               Text("对谁都相同的是优势比。概率变多少，要看起点。", "It is the odds ratio that is the same for all. The change in a probability depends on where it starts."),
               label=Text("以为平均边际效应对每个人都一样", "Thinks an average marginal effect holds for everyone"), section=TWO_VIEWS),
        Option("effect-as-slope",
               Text("它的优势是塔楼的 exp(−{fall:.3f}) 倍。", "Its odds are exp(−{fall:.3f}) times those in a tower."),
               Text("这张表已经是概率了，不是系数，不用再取指数。", "This table is already in probabilities. They are not coefficients, and need no exponential."),
               label=Text("把边际效应当成系数去取指数", "Exponentiates a marginal effect as if it were a slope")),
    ],
    hints=[Text("回想这个数是怎么算的：算两遍，然后呢？", "Recall how the figure is made: compute twice, and then what?")],
    solution=Text("把每位租户先后设为住塔楼和住“{home}”，两个概率相减，再取平均，得 −{fall:.3f}，即低 {points:.1f} 个百分点。各人的差值并不相同。",
                  "Put each tenant in Tower and then in “{home}”, subtract the two probabilities, and average: −{fall:.3f}, or {points:.1f} percentage points less. The difference is not the same for each tenant."),
)

EXERCISES = [NEWTON_STEP, LR_TEST, UNITS, THE_CALL, READ_EFFECTS, WRITE_THE_LIKELIHOOD]
