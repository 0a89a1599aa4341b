"""Lesson 7: reading a report."""

from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from ordteach.examples import SATISFACTION
from ordteach.models import LINKS, Array
from ordteach.practice import Choice, Function, Number, Option, Section, Values, Wrong, combinations
from ordteach.practice.bank._real_fits import housing_credit, housing_fit, slopes_table
from ordteach.tables import Table
from ordteach.text import Text, get_language, listed, say

# The formatter is off, so that each sentence stands right above its translation.
# fmt: off

FIVE_FIGURES = Section(7, "输出 6：五个分类指标", "Output 6: five classification figures")
ADJUSTING = Section(7, "为什么要把性别放进模型？", "Why is sex in the model?")
MISREADINGS = Section(7, "七种常见的误读", "Seven common misreadings")
MISREAD_ODDS = Section(7, "误读 1（A）：把优势当成概率", "Misreading 1 (A): odds taken for probability")
MISREAD_SIGN = Section(7, "误读 2（C）：公式和输出用了相反的符号", "Misreading 2 (C): the formula has one sign and the output the other")
MISREAD_RULE = Section(7, "误读 3（D）：说的是一条规则，算的是另一条", "Misreading 3 (D): one rule described, another one used")
MISREAD_TABLE = Section(7, "误读 4（E）：照抄表头和 0.000", "Misreading 4 (E): copying the headings, and the 0.000")
RESAMPLING = Section(7, "误读 5（G）：类别不平衡就重抽样", "Misreading 5 (G): resampling to balance the categories")
MISREAD_P = Section(7, "误读 6（H）：让 p 值说了它没说的话", "Misreading 6 (H): making p say what it did not")
UNCHECKED = Section(7, "误读 7（I）：提了假设，却没有检查", "Misreading 7 (I): an assumption named, and never checked")
ONE_CUT = Section(4, "切一刀，就成了二分类", "One cut makes it binary")
CUTS_BY_HAND = Section(4, "用手算一遍", "Once by hand")
DUMMIES = Section(6, "解释变量是类别时：哑变量", "When a predictor is a category: dummies")

logistic = LINKS["logit"].cdf


@cache  # here and below, `language` keeps each language's labels apart
def _row(row: int, language: str) -> dict[str, Any]:
    f = housing_fit()
    label = f.encoder.label(f.encoder.columns[row - 1])
    return {"label": label, **f.coefficients.round(3).iloc[row].to_dict()}


def _misprinted(v: Values) -> Table:
    headings = ["", "β", "p", "OR", say("95% CI 上限", "95% CI upper"), say("95% CI 下限", "95% CI lower")]
    return Table(headings, [[v.label, v.estimate, f"{v.p:.3f}", v.ratio, v.ratio_low, v.ratio_high]], housing_credit(), digits=2)


ONE_ROW = Choice(
    id="say-what-the-row-says",
    lesson=7,
    level=2,
    section=MISREAD_ODDS,
    title=Text("把一行译成一句话", "Put a row into words"),
    variants=[{"row": row} for row in (4, 6, 3)],
    derive=lambda v: _row(v.row, get_language()),
    prompt=Text("一个粗心的软件，把住房满意度累计 logit 模型里的一行印成了这样。其他变量相同时，关于“{label}”的租户，哪些话**可以写进报告**？",
                "A careless program prints this row of the cumulative logit model of housing satisfaction. Other things equal, which sentences about tenants with “{label}” **can go in the report**?"),
    exhibit=_misprinted,
    multiple=True,
    options=[
        Option("odds-against-reference",
               Text("这些租户满意度更高的优势，是参照水平的 {ratio:.2f} 倍。", "Their odds of higher satisfaction are {ratio:.2f} times the reference level’s."),
               Text("比的是优势，对象是参照水平。", "It compares odds, and with the reference level."), right=True,
               label=Text("不会把哑变量的 OR 读成与参照水平的比较", "Does not read a dummy’s OR as odds against the reference level")),
        Option("odds-as-probability",
               Text("这些租户满意度更高的概率，是参照水平的 {ratio:.2f} 倍。", "Their chance of higher satisfaction is {ratio:.2f} times the reference level’s."),
               Text("概率的倍数随起点而变，每一刀也不同，一个数说不了。", "The factor for a probability changes with the start and with the cut, so no one number can give it."),
               label=Text("把优势比当成概率的倍数", "Reads an odds ratio as a ratio of probabilities")),
        Option("odds-ratio-as-odds",
               Text("在这些租户里，高于某一刀的概率是不高于它的 {ratio:.2f} 倍。", "Among them, being above a cut is {ratio:.2f} times as probable as being below it."),
               Text("这是一组人的优势。优势比需要两组人。", "That describes one group’s odds. An odds ratio takes two groups."),
               label=Text("混淆优势与优势比", "Confuses one group’s odds with an odds ratio")),
        Option("dummy-rises-by-a-unit",
               Text("这个变量每升高一个单位，满意度更高的优势就乘以 {ratio:.2f}。", "Each unit by which this predictor rises multiplies the odds by {ratio:.2f}."),
               Text("类别没有单位。这一行是哑变量：它在拿谁和谁比？", "Categories have no unit. This row is a dummy: whom does it compare with whom?"),
               label=Text("把哑变量读成“每增加一个单位”", "Reads a dummy as “each extra unit”")),
        Option("limits-mended",
               Text("优势比的 95% 置信区间不包含 1。", "The 95% interval for the odds ratio does not include 1."),
               Text("不管表头怎么印，两端都在 1 的同一侧。", "Whatever the headings say, both ends lie on the same side of 1."), right=True,
               label=Text("看不出优势比的区间是否包含 1", "Cannot tell whether an odds ratio’s interval includes 1"), section=MISREAD_TABLE),
        Option("limits-swapped",
               Text("优势比的下限是 {ratio_high:.2f}，上限是 {ratio_low:.2f}。", "The odds ratio has lower limit {ratio_high:.2f} and upper limit {ratio_low:.2f}."),
               Text("你照抄了表头。下限能比估计值还大吗？", "You followed the headings. Can a lower limit exceed the estimate?"),
               label=Text("照抄印反了的置信区间上下限", "Copies confidence limits that are printed the wrong way round"), section=MISREAD_TABLE),
        Option("p-is-zero",
               Text("他们与参照水平的差别显著（p = 0.000）。", "They differ significantly from the reference level (p = 0.000)."),
               Text("再大的 z，也有一点点机会碰巧出现；那串 0 只是舍入。", "Any z has some chance of arising by luck; the zeros are only rounding."),
               label=Text("把很小的 p 值写成 p = 0.000", "Reports a tiny p-value as p = 0.000"), section=MISREAD_TABLE),
    ],
    hints=[Text("比的是什么量，哪两组人？再看表里印的，有没有不可能的事？", "What quantity is compared, and between which two groups? And does the table print anything impossible?")],
    solution=Text("OR = {ratio:.2f}，是这一水平的优势除以参照水平的优势。两个表头印反了，区间是 {ratio_low:.2f} 到 {ratio_high:.2f}。p 很小但不是 0，写作 p < 0.001。",
                  "The OR of {ratio:.2f} is this level’s odds divided by the reference level’s. The headings are swapped: the interval runs from {ratio_low:.2f} to {ratio_high:.2f}. And p is small but not 0: write p < 0.001."),
)

PREDICTORS = [Text("影响力", "Infl"), Text("住房类型", "Type"), Text("邻里交往", "Cont")]
REFERENCES = [Text("影响力低", "low influence"), Text("塔楼", "Tower"), Text("邻里交往少", "low contact")]
# A tenant is a level of each predictor: 0 is the reference, and None leaves the predictor out of the model.
FIRST_TENANTS = [(0, 1, 0), (1, 0, 0), (0, 0, 1), (0, 2, 0)]
MORE_TENANTS = [
    tenant for tenant in product([0, 1, 2, None], [0, 1, 2, 3, None], [0, 1, None])
    if tenant not in FIRST_TENANTS and tenant.count(None) <= 1 and sum(map(bool, tenant)) in (1, 2)
]


@cache
def _output(kept: tuple[int, ...], language: str) -> tuple[Array, Table, list[int]]:
    """The housing model with these predictors: its thresholds, its slopes, and each one's number of dummies."""
    from ordteach import datasets
    from ordteach.fitting import fit

    formula = say("满意度 ~ ", "Sat ~ ") + " + ".join(str(PREDICTORS[i]) for i in kept)
    f = fit(formula, datasets.housing(language), weights=say("人数", "Freq"))
    references = listed(REFERENCES[i] for i in kept)
    caption = say(f"参照水平：{references}。", f"Reference levels: {references}. ") + housing_credit()
    return f.params[:2].round(3), replace(slopes_table(f), caption=caption), [len(levels) - 1 for levels in f.levels.values()]


def _tenant(v: Values) -> dict[str, Any]:
    kept = tuple(i for i, level in enumerate(v.tenant) if level is not None)
    alpha, table, dummies = _output(kept, get_language())
    rows: list[Any] = [table.rows[sum(dummies[:at]) + v.tenant[i] - 1] for at, i in enumerate(kept) if v.tenant[i]]
    slopes = [round(float(row[1]), 3) for row in rows]
    return {"alpha": alpha, "table": table, "estimate": sum(slopes),
            "label": say("”且“", "” and “").join(row[0] for row in rows),
            "rest": Text("，其余变量都在参照水平", " and is at the reference level of the other predictors") if 0 in v.tenant else "",
            "exponent": " + ".join(f"{x:.3f}" for x in [*slopes, -alpha[1]]).replace("+ -", "− ").replace("-", "−")}


TOP_LEVEL = Number(
    id="top-level-from-output",
    lesson=7,
    level=2,
    section=MISREAD_SIGN,
    title=Text("把输出代进公式", "From output to formula"),
    variants=combinations(tenant=FIRST_TENANTS + MORE_TENANTS),
    derive=_tenant,
    prompt=Text("下表来自 `ot.fit`，满意度的顺序是低 < 中 < 高，两个阈值是 {alpha:.3f}。一位租户“{label}”{rest}。\n\n他的满意度为“高”的概率是多少？",
                "This table comes from `ot.fit`, with satisfaction ordered Low < Medium < High and thresholds {alpha:.3f}. A tenant has “{label}”{rest}.\n\nWhat is the probability of High satisfaction?"),
    exhibit=lambda v: v.table,
    solver=lambda v: logistic(v.estimate - v.alpha[1]),
    wrong=[
        Wrong("added-the-slope", lambda v: logistic(-v.estimate - v.alpha[1]),
              Text("你用了 α + βx，而这份输出的方程是减号。检查一下方向：βx 为正，“高”应当比全在参照水平的租户多；为负，就应当少。",
                   "You used α + βx, but this output’s equation subtracts. Check the direction: a positive βx should mean more High than at the reference levels, and a negative one less."),
              label=Text("把 α − βx 算成 α + βx", "Uses α + βx where the model has α − βx")),
        Wrong("stopped-at-cumulative", lambda v: logistic(v.alpha[1] - v.estimate),
              Text("这是“中”及以下的概率。", "That is the probability of Medium or below."),
              label=Text("把累计概率当成各档的概率", "Takes cumulative probabilities for each level’s own"), section=CUTS_BY_HAND),
        Wrong("used-the-first-cut", lambda v: logistic(v.estimate - v.alpha[0]),
              Text("这是高于“低”的概率，把“中”也算进去了。", "That is the probability of being above Low, which takes in Medium too."),
              label=Text("求最高一档的概率时用错了一刀", "Uses the wrong cut for the top level’s probability"), section=ONE_CUT),
    ],
    hints=[Text("方程是 logit P(Y ≤ k) = αₖ − βx。“高”在哪一刀之上？", "The equation is logit P(Y ≤ k) = αₖ − βx. Above which cut is High?")],
    solution=Text("高于第 2 刀的优势是 exp({exponent})，再用“优势 ÷ (1 + 优势)”换成概率：**{answer:.3f}**。",
                  "The odds of being above the second cut are exp({exponent}), and odds ÷ (1 + odds) gives **{answer:.3f}**."),
)


def threshold_rule(p: Array) -> int:
    return int((np.cumsum(p) < 0.5).sum()) + 1


def _shares(rng: np.random.Generator) -> tuple[Array]:
    size = rng.integers(3, 7)
    # An odd number of parts, so that no running total is exactly a half.
    return ((1 + rng.multinomial(125 - size, rng.dirichlet(np.ones(size)))) / 125,)


WRITE_THE_RULE = Function(
    id="write-threshold-rule",
    lesson=7,
    level=3,
    section=MISREAD_RULE,
    title=Text("不用阈值的阈值规则", "The threshold rule without thresholds"),
    prompt=Text("写一个函数 `threshold_rule(p)`。`p` 是 numpy 数组，从低到高存放一个人各档的概率。请返回**阈值规则**会预测的那一档，从 1 数起。",
                "Write `threshold_rule(p)`. `p` is a numpy array of one person’s probabilities, from the lowest level to the highest. Return the level that the **threshold rule** would predict, counting from 1."),
    summary=Text("阈值规则预测的是第几档，从 1 数起。", "The level that the threshold rule predicts, counting from 1."),
    solver=threshold_rule,
    inputs=_shares,
    edge_cases=[(np.array([0.4, 0.25, 0.35]),), (np.array([0.55, 0.05, 0.05, 0.35]),)],
    wrong=[
        Wrong("most-probable-instead", lambda p: np.argmax(p) + 1,
              Text("这是另一条规则：概率最大的一档。最大的概率未必过半。", "That is the other rule, the most probable level. The largest probability need not be a majority."),
              label=Text("混淆阈值规则与最大概率规则", "Confuses the threshold rule with the most probable level")),
        Wrong("counted-from-zero", lambda p: threshold_rule(p) - 1,
              Text("位置找对了，只是 Python 从 0 数起。", "The place is right, but Python counts from 0."),
              label=Text("把从 0 数起的下标当成第几档", "Gives an index from 0 as the level")),
        Wrong("rounded-the-mean", lambda p: round(p @ np.arange(1, len(p) + 1)),
              Text("这是平均编号，它把各档当成了等距的。阈值规则只用顺序。", "That is the mean code, which takes the levels as evenly spaced. The threshold rule uses their order alone."),
              label=Text("用平均编号代替中位类别", "Predicts the mean code instead of the median level")),
    ],
    hints=[
        Text("βx ≤ αₖ 时，P(Y ≤ k) 至少是多少？", "When βx ≤ αₖ, P(Y ≤ k) is at least what?"),
        Text("`np.cumsum(p)` 给出累计概率。它在哪一档第一次达到一半？", "`np.cumsum(p)` gives the running totals. At which level do they first reach a half?"),
    ],
    solution=Text("阈值规则给出中位类别。数一数有几档的累计概率还不到一半，下一档就是它：", "The threshold rule gives the median. Count the levels whose running total is short of a half, and take the next:"),
    code="""
        import numpy as np

        def threshold_rule(p):
            return (np.cumsum(p) < 0.5).sum() + 1
    """,
)


@cache
def _scores(language: str) -> dict[str, Any]:
    from ordteach.inference.evaluation import evaluate

    f = housing_fit()
    result = evaluate(f)
    table = Table([say("实际＼预测", "observed \\ predicted"), *f.categories], result.confusion.reset_index().to_numpy(), housing_credit())
    base = result.baseline.accuracy
    return {"table": table, "accuracy": result.accuracy, "base": base, "gain": 100 * (result.accuracy - base),
            "over_third": 100 * (result.accuracy - 1 / 3), "median": evaluate(f, rule="threshold").accuracy}


ACCURACY = Choice(
    id="what-the-accuracy-shows",
    lesson=7,
    level=2,
    section=MISREAD_RULE,
    title=Text("这个准确率说明了什么？", "What does this accuracy show?"),
    derive=lambda v: _scores(get_language()),
    prompt=Text("住房满意度模型给参与拟合的 1,681 名租户各预测概率最大的一档，混淆矩阵如下，准确率是 {accuracy:.3f}。哪些说法是对的？",
                "The housing model predicts the most probable level for each of the 1,681 tenants to whom it was fitted. Here is the confusion matrix; the accuracy is {accuracy:.3f}. Which statements are right?"),
    exhibit=lambda v: v.table,
    multiple=True,
    options=[
        Option("beats-the-commonest",
               Text("它比不用解释变量的最佳猜法高约 {gain:.0f} 个百分点。", "It is about {gain:.0f} percentage points above the best guess that uses no predictors."),
               Text("一律猜“高”，准确率是 {base:.3f}。", "Always guessing High scores {base:.3f}."), right=True,
               label=Text("不拿准确率与“总猜最多的一类”比", "Does not compare accuracy with guessing the commonest category")),
        Option("middle-never-found",
               Text("“中”这一档的召回率是 0。", "The recall of Medium is 0."),
               Text("“中”从来不是概率最大的一档。", "Medium is never the most probable level."), right=True,
               label=Text("不会从混淆矩阵读出召回率", "Cannot read a recall from a confusion matrix"), section=FIVE_FIGURES),
        Option("no-proper-baseline",
               Text("三档的基线是三分之一，所以解释变量贡献了 {over_third:.0f} 个百分点。", "With three levels the baseline is a third, so the predictors add {over_third:.0f} percentage points."),
               Text("三档的人数并不相等。把每一行加起来：一律猜最大的那一档，能对多少？", "The levels are not equally large. Add up each row: what does always guessing the largest score?"),
               label=Text("把随机猜的 1/K 当成准确率的基线", "Takes a random guess, 1/K, as the accuracy to beat")),
        Option("in-sample-as-new",
               Text("这是模型对没见过的租户的成绩，可以直接推广。", "It is the model’s score on tenants it has not seen, and will carry over."),
               Text("拟合和评分用的是同一批人，这样的成绩通常偏高。", "The same people were used to fit and to mark, and such a score tends to flatter."),
               label=Text("把样本内准确率当成新数据上的表现", "Takes in-sample accuracy for accuracy on new people")),
        Option("rules-are-the-same",
               Text("模型没变，所以改用阈值规则也会得到这张表。", "The model is the same, so the threshold rule would give this table too."),
               Text("阈值规则取中位类别，而不是最高的柱子；在这里它的准确率是 {median:.3f}。", "The threshold rule takes the median, not the tallest bar. Here its accuracy is {median:.3f}."),
               label=Text("混淆阈值规则与最大概率规则", "Confuses the threshold rule with the most probable level")),
    ],
    hints=[Text("问三件事：哪条规则？哪些人？和什么比？", "Ask three things: which rule, which people, and compared with what?")],
    solution=Text("最大的一档是“高”，占 {base:.3f}，这才是基线，模型比它高约 {gain:.0f} 个百分点。“中”那一列全是 0，所以召回率为 0。这是样本内的成绩；换成阈值规则，准确率是 {median:.3f}。",
                  "The largest level is High, with {base:.3f}. That is the baseline, and the model is about {gain:.0f} percentage points above it. The column for Medium is empty, so its recall is 0. The score is in-sample, and under the threshold rule it is {median:.3f}."),
)

CONFOUNDER = Choice(
    id="before-and-after-adjusting",
    lesson=7,
    level=1,
    section=ADJUSTING,
    title=Text("调整前后", "Before and after adjusting"),
    variants=[{"crude": a, "adjusted": b} for a, b in [(2.4, 1.05), (1.9, 0.98), (2.8, 1.08)]],
    prompt=Text("一项虚构的调查发现，喝咖啡的人睡眠更差的优势比是 {crude}。把“是否上夜班”加进模型后，它变成了 {adjusted}。哪种解释最说得通？",
                "In an invented survey, coffee drinkers have an odds ratio of {crude} for worse sleep. With night work added to the model it becomes {adjusted}. Which account fits best?"),
    options=[
        Option("confounded",
               Text("上夜班的人更常喝咖啡，而且本来就睡得更差。", "Night workers drink more coffee, and sleep worse anyway."),
               Text("夜班和两头都有关系，这正是混杂。", "Night work is tied to both ends, which is what confounding takes."), right=True),
        Option("outcome-link-is-enough",
               Text("上夜班的人睡得更差，喝咖啡的比例则和别人一样。", "Night workers sleep worse, and drink just as much coffee as others."),
               Text("那样的话，喝与不喝的两组里夜班的比例相同，哪来的虚假差别？", "Then drinkers and others would have the same share of night workers. Where would a false gap come from?"),
               label=Text("以为只要与结果有关就是混杂因素", "Thinks any predictor of the outcome is a confounder")),
        Option("adjusting-always-shrinks",
               Text("每多放一个变量，原有的优势比都会被摊薄。", "Every added predictor dilutes the odds ratios already there."),
               Text("调整后，优势比可能变小，也可能变大或几乎不变。回想案例里加入性别的结果。", "Adjusting can shrink an odds ratio, enlarge it or leave it be. Recall what adding sex did in the case."),
               label=Text("以为多放变量总会使优势比缩小", "Thinks adjusting always shrinks an odds ratio")),
        Option("adjusted-means-causal",
               Text("混杂已经排除，这证明了咖啡不影响睡眠。", "Confounding is now ruled out, which proves that coffee leaves sleep alone."),
               Text("只调整了一个变量，而且你还没有看到区间。", "Only one variable was adjusted for, and you have not seen the interval."),
               label=Text("把关联当成因果", "Reads association as cause"), section=MISREAD_P),
    ],
    hints=[Text("小镇的健身班为什么显得有用？需要哪两件事同时成立？", "Why did the town’s fitness class seem to work? Which two things had to be true together?")],
    solution=Text("{crude} 比较的两组人，夜班的比例不同；{adjusted} 是在班次相同的人之间比较。混杂因素必须同时关系到解释变量和结果。",
                  "The {crude} compares groups with different shares of night workers, and the {adjusted} compares people on the same shifts. A confounder must be tied to both the predictor and the outcome."),
)


@cache
def _tests(language: str) -> dict[str, Any]:
    from ordteach import datasets
    from ordteach.fitting import fit
    from ordteach.inference.terms import term_tests

    formula = say("食物 ~ 体型 + 湖泊 + 性别", "foodchoice ~ size + lake + gender")
    f = fit(formula, datasets.alligators(language), model="multinomial", weights=say("数量", "freq"))
    return {"table": term_tests(f), "test": f.model_test, "credit": datasets.credit("alligators")}


P_VALUES = Choice(
    id="what-the-tests-allow",
    lesson=7,
    level=2,
    section=MISREAD_P,
    title=Text("检验允许你说什么？", "What do the tests let you say?"),
    derive=lambda v: _tests(get_language()),
    prompt=Text("用体型、湖泊和性别为 219 条野生短吻鳄的食物拟合多项 logit。整体的似然比 χ²({test.df}) = {test.statistic:.1f}，p < 0.001；各项的检验如下。哪些话**有依据**？\n\n{credit}",
                "A multinomial logit relates the food of 219 wild alligators to size, lake and gender. Overall, LR χ²({test.df}) = {test.statistic:.1f} with p < 0.001, and each term’s test is below. Which sentences are **supported**?\n\n{credit}"),
    exhibit=lambda v: v.table,
    multiple=True,
    options=[
        Option("associated",
               Text("湖泊和性别相同时，食物仍与体型有关。", "Food is related to size at the same lake and gender."),
               Text("每项检验都保留着其他各项。", "Each test keeps the other terms in."), right=True,
               label=Text("不知道各项检验已调整了其他变量", "Does not read a term’s test as adjusted for the other terms"), section=DUMMIES),
        Option("beats-the-null",
               Text("这个模型比没有解释变量的模型拟合得好。", "The model fits better than one with no predictors."),
               Text("整体检验比的正是这两个模型。", "Those are the two models that the overall test compares."), right=True,
               label=Text("不知道整体检验是与只有截距的模型比较", "Does not read the overall test as against intercepts alone")),
        Option("significant-means-valid",
               Text("整体检验显著，说明模型的设定是有效的。", "The overall test is significant, which suggests that the model is valid."),
               Text("赢了一个什么都不用的对手，不等于自己没有毛病。这个检验没有检查任何假设。", "Beating a rival that uses nothing does not make a model faultless. This test checks no assumption."),
               label=Text("以为整体检验显著，模型就正确", "Reads a significant overall test as a valid model")),
        Option("not-significant-means-none",
               Text("体型和湖泊相同时，雌雄的食物没有差别。", "At the same size and lake, males and females do not differ in food."),
               Text("没有发现差别，不等于发现了没有差别。这些鳄鱼也许只是太少。", "Finding no difference is not finding that there is none. There may just be too few alligators."),
               label=Text("把不显著当成没有作用", "Reads “not significant” as “no effect”")),
        Option("association-as-cause",
               Text("把一条鳄鱼迁到另一个湖，它的食物会像模型预测的那样改变。", "Moved to another lake, an alligator would change its food as the model predicts."),
               Text("没有谁把鳄鱼随机分到各个湖里。各湖的鳄鱼，可能还有别的不同。", "Nobody assigned alligators to lakes at random. Those of different lakes may differ in other ways."),
               label=Text("把关联当成因果", "Reads association as cause")),
    ],
    hints=[Text("先写下每个检验的原假设。拒绝它，或没能拒绝它，各说明了什么？", "Write down each test’s null hypothesis. What follows from rejecting it, or from failing to?")],
    solution=Text("数据支持两点：模型胜过只有截距的模型；调整其他变量后，体型与食物有关。模型设定对不对、性别是否毫无关系、迁湖会怎样，这些检验都回答不了。",
                  "The data support two things: the model beats one with intercepts alone, and size is related to food after adjustment. Whether the model is right, whether gender is wholly unrelated, and what a move would do are all beyond these tests."),
)

METHODS = Choice(
    id="review-the-methods",
    lesson=7,
    level=2,
    section=MISREADINGS,
    title=Text("审一段“方法”", "Review a methods section"),
    variants=[{"counts": counts} for counts in [(620, 250, 130), (540, 310, 110), (710, 220, 150)]],
    prompt=Text("一项虚构的研究，疼痛分轻、中、重三档，人数是 {counts}。下面是它“方法”一节里的句子。哪些**可以保留**？",
                "An invented study grades pain as mild, moderate or severe, with {counts} people. These sentences are from its methods section. Which **can stay**?"),
    multiple=True,
    options=[
        Option("states-the-equation",
               Text("模型为 logit P(Y ≤ k) = αₖ − βx，正的斜率表示疼痛更重。", "The model is logit P(Y ≤ k) = αₖ − βx, so a positive slope means worse pain."),
               Text("方程和方向都交代了。", "It gives both the equation and the direction."), right=True,
               label=Text("认不出方程与效应方向的正确写法", "Rejects a correct statement of the equation and its direction"), section=MISREAD_SIGN),
        Option("adjusts-by-design",
               Text("年龄是事先选定的混杂因素，不论是否显著都留在模型里。", "Age was chosen beforehand as a confounder, and stays in whether significant or not."),
               Text("调整谁，由研究设计决定。", "The design decides what to adjust for."), right=True,
               label=Text("以为不显著的混杂因素应当删掉", "Thinks a confounder should go if it is not significant"), section=ADJUSTING),
        Option("resample-to-balance",
               Text("各档人数不等，故先把中、重两档过采样到与轻档一样多。", "As the grades are unequal, we first oversampled the two smaller ones to match."),
               Text("模型会以为三档一样常见，还以为人比实际多。概率和标准误会怎样？", "The model will think the grades equally common, and the people more numerous than they are. What of its probabilities and standard errors?"),
               label=Text("以为类别不平衡就该重抽样", "Thinks unbalanced categories call for resampling"), section=RESAMPLING),
        Option("error-term-in-logit",
               Text("为反映个体差异，每个累计 logit 的方程都另加一个误差项 ε。", "To allow for chance, each cumulative logit’s equation ends in an error term ε."),
               Text("方程左边是概率，不是观测值。ε 属于哪一个方程？", "The left side is about a probability, not an observation. To which equation does ε belong?"),
               label=Text("在 logit 方程里加误差项", "Puts an error term in the logit equation"), section=MISREAD_SIGN),
        Option("proportional-odds-is-another-model",
               Text("若累计 logit 的平行线假设不成立，就改用比例优势模型。", "If the cumulative logit’s lines are not parallel, we use proportional odds instead."),
               Text("“比例优势”说的是每一刀的优势比相同。这和“平行线”有区别吗？", "“Proportional odds” says that every cut has the same odds ratio. How does that differ from parallel lines?"),
               label=Text("以为比例优势模型与累计 logit 是两个模型", "Thinks proportional odds differs from the cumulative logit"), section=UNCHECKED),
        Option("assumption-left-unchecked",
               Text("软件对每个变量只给出一个斜率，可见平行线假设成立。", "The software gave one slope per predictor, so the lines are evidently parallel."),
               Text("只有一个斜率是模型规定的。数据同不同意，要另做检查，并报告结果。", "One slope is what the model imposes. Whether the data agree needs a check of its own, shown in the report."),
               label=Text("以为输出只有一个斜率，平行线就成立", "Takes a single printed slope as proof of parallel lines"), section=UNCHECKED),
    ],
    hints=[Text("对照本课的误读 2、5、7，以及小镇的例子。", "Hold each against misreadings 2, 5 and 7, and against the invented town.")],
    solution=Text("交代方程和方向、按设计保留混杂因素，都是对的。重抽样会扭曲概率和标准误；logit 方程没有误差项；比例优势模型就是这个模型；平行线假设要检查，不能想当然。",
                  "It is right to state the equation and its direction, and to keep a confounder by design. Resampling distorts probabilities and standard errors; the logit equation has no error term; proportional odds is this very model; and parallel lines must be checked, not taken for granted."),
)


def _matrix(v: Values) -> dict[str, Any]:
    counts = np.array([v.low, v.medium, v.high])
    return {"counts": counts, "hits": v.medium[1], "observed": sum(v.medium), "predicted": counts[:, 1].sum()}


RECALL = Number(
    id="recall-from-the-matrix",
    lesson=7,
    level=1,
    section=FIVE_FIGURES,
    title=Text("“中”找出了多少？", "How much of Medium was found?"),
    variants=combinations(
        low=[(48, 9, 5)],
        medium=[(left, hits, right) for hits in (14, 18, 22, 27, 31, 35, 39) for left, right in [(21, 15), (12, 17), (19, 23), (16, 9), (24, 22), (18, 15)]],
        high=[(6, 11, 52)],
    ),
    derive=_matrix,
    prompt=Text("一个虚构的满意度模型，混淆矩阵如下。\n\n“中”这一档的**召回率**是多少？",
                "Here is the confusion matrix of an invented model of satisfaction.\n\nWhat is the **recall** of Medium?"),
    exhibit=lambda v: Table([say("实际＼预测", "observed \\ predicted"), *SATISFACTION],
                            [[level, *row] for level, row in zip(SATISFACTION, v.counts, strict=True)]),
    solver=lambda v: v.hits / v.observed,
    wrong=[
        Wrong("precision-not-recall", lambda v: v.hits / v.predicted,
              Text("这是精确率：它的分母是被预测为“中”的人。", "That is the precision, which divides by those predicted to be Medium."),
              label=Text("混淆召回率与精确率", "Confuses recall with precision")),
        Wrong("divided-by-everyone", lambda v: v.hits / v.counts.sum(),
              Text("分母不是所有人。模型本该找出的是哪些人？", "Do not divide by everyone. Whom should the model have found?"),
              label=Text("求召回率时除以总人数", "Divides by the whole sample to get a recall")),
        Wrong("accuracy-not-recall", lambda v: v.counts.trace() / v.counts.sum(),
              Text("这是三档合起来的准确率。召回率每档各有一个。", "That is the accuracy over all three levels. Each level has a recall of its own."),
              label=Text("把准确率当成某一类的召回率", "Gives the overall accuracy as one level’s recall")),
    ],
    hints=[Text("实际为“中”的人在一行里，还是在一列里？其中预测对的在哪一格？",
                "Are those really at Medium in a row or in a column? Which cell holds the ones predicted rightly?")],
    solution=Text("实际为“中”的那一行共 {observed} 人，其中 {hits} 人预测对了：{hits} ÷ {observed} = **{answer:.3f}**。",
                  "The row of those really at Medium holds {observed} people, and {hits} were predicted rightly: {hits} ÷ {observed} = **{answer:.3f}**."),
    why=Text("准确率会掩盖薄弱的那一档，所以每档的召回率都要看。", "Accuracy can hide a weak level, so look at every level’s recall."),
)

EXERCISES = [ONE_ROW, TOP_LEVEL, ACCURACY, CONFOUNDER, P_VALUES, METHODS, WRITE_THE_RULE, RECALL]
