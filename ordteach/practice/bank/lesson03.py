"""Lesson 3: changing the baseline."""

from math import log, sqrt
from typing import Any

import numpy as np

from ordteach.examples import COMMUTE, SERVICE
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

REBASE_BY_HAND = Section(3, "用手算一遍", "Once by hand")
SUBTRACTION = Section(3, "换基准类，就是做减法", "A new baseline is a subtraction")
WHAT_MOVES = Section(3, "什么在动，什么不动", "What moves and what stays")
STARS = Section(3, "为了星号挑基准类", "Picking a baseline for its stars")
INSTEAD = Section(3, "那该怎么做？", "What to do instead")

NEW_SLOPES = Vector(
    id="slopes-against-new-baseline",
    lesson=3,
    level=1,
    section=SUBTRACTION,
    title=Text("换一个基准类", "Switch the baseline"),
    variants=[{"bus": a, "drive": b} for a, b in [(0.35, 0.9), (0.8, 0.25), (0.45, 1.2), (-0.2, 0.65), (0.6, 0.95)]] + combinations(
        bus=[-0.3, 0.15, 0.25, 0.4, 0.55, 0.7, 0.85], drive=[0.45, 0.5, 0.75, 1.05, 1.15, 1.3],
    ),
    prompt=Text("以“步行”为基准，距离的斜率是：公交 {bus}，驾车 {drive}。\n\n改以“**驾车**”为基准，步行和公交的斜率各是多少？",
                "Against Walk, the slopes of distance are {bus} for Bus and {drive} for Drive.\n\nWhat are the slopes of Walk and Bus against **Drive**?"),
    labels=COMMUTE[:2],
    probabilities=False,
    digits=2,
    solver=lambda v: [-v.drive, v.bus - v.drive],
    wrong=[
        Wrong("subtracted-backwards", lambda v: [v.drive, v.drive - v.bus],
              Text("减反了。你算的是驾车相对于这两类的斜率。", "The subtraction is backwards: these are the slopes of Drive against the other two."),
              label=Text("换基准类时把减法做反", "Subtracts the wrong way round when changing the baseline")),
        Wrong("old-baseline-stays-zero", lambda v: [0, v.bus - v.drive],
              Text("公交对了。步行已经不是基准类，也要跟着平移。", "Bus is right. Walk is no longer the baseline, so it must slide with the rest."),
              label=Text("以为旧基准类的系数仍是 0", "Leaves the old baseline’s coefficient at 0")),
        Wrong("bystander-unchanged", lambda v: [-v.drive, v.bus],
              Text("步行对了。公交原来是和步行比的，现在比较的对象也换了。", "Walk is right. Bus was compared with Walk, and now it too has a new partner."),
              label=Text("以为换基准类不影响其余类别的系数", "Thinks a new baseline leaves other categories’ slopes alone")),
        Wrong("flipped-every-sign", lambda v: [-v.drive, -v.bus],
              Text("只有两类时，换基准类才只是变号。公交对驾车，要用到两个旧斜率。", "A new baseline merely flips signs only with two categories. Bus against Drive needs both old slopes."),
              label=Text("以为换基准类只是让系数变号", "Thinks a new baseline only flips the signs")),
    ],
    hints=[
        Text("先写出全部三个斜率，包括旧基准类的。", "Write down all three slopes, the old baseline’s included."),
        Text("三个数同减一个数，让驾车变成 0。", "Take the same amount from all three, so that Drive lands on 0."),
    ],
    solution=Text("三个斜率是 0、{bus}、{drive}。都减去驾车的 {drive}，步行和公交就成了 **{answer:.2f}**。",
                  "The three slopes are 0, {bus} and {drive}. Taking Drive’s {drive} from each leaves Walk and Bus at **{answer:.2f}**."),
)

UNPRINTED_RATIO = Number(
    id="the-ratio-not-printed",
    lesson=3,
    level=2,
    section=REBASE_BY_HAND,
    title=Text("表里没印的那项比较", "The comparison that was not printed"),
    variants=[{"k1": a, "k3": b} for a, b in [(0.6, 2.1), (0.4, 1.5), (1.2, 3.3), (0.8, 1.8), (0.75, 2.7)]] + combinations(
        k1=[0.35, 0.45, 0.5, 0.55, 0.65, 0.7, 0.85], k3=[1.4, 1.6, 1.9, 2.2, 2.5, 2.8],
    ),
    prompt=Text("一篇论文以“普通”为基准，报告会员身份的 **exp(β)**：投诉为 {k1}，推荐为 {k3}。\n\n会员的 P(推荐)/P(投诉) 是非会员的多少倍？",
                "With Neutral as the baseline, a paper reports **exp(β)** for membership: {k1} for Complain and {k3} for Recommend.\n\nHow many times as large is P(Recommend)/P(Complain) for members as for non-members?"),
    digits=2,
    solver=lambda v: v.k3 / v.k1,
    wrong=[
        Wrong("subtracted-the-factors", lambda v: v.k3 - v.k1,
              Text("相减的是 β。题目给的是 exp(β)，对应的是什么运算？", "It is the slopes β that subtract. What does that become for exp(β)?"),
              label=Text("换基准类时把 exp(β) 相减", "Subtracts values of exp(β) instead of dividing"), section=SUBTRACTION),
        Wrong("upside-down", lambda v: v.k1 / v.k3,
              Text("这是投诉相对推荐的倍数。看看题目里谁在分母上。", "That is the factor for Complain against Recommend. Check which one the question puts below the line."),
              label=Text("把两个类别的比较方向弄反", "Compares two categories the wrong way round")),
        Wrong("multiplied-the-factors", lambda v: v.k1 * v.k3,
              Text("投诉在分母上：假如它的权重变小，这个概率比应当变大还是变小？", "Complain is in the denominator. If its weight shrinks, should the ratio rise or fall?"),
              label=Text("换基准类时把 exp(β) 相乘", "Multiplies values of exp(β) instead of dividing")),
        Wrong("old-comparison", lambda v: v.k3,
              Text("这是推荐相对**普通**的倍数。投诉的权重也在变。", "That compares Recommend with **Neutral**. The weight of Complain changes too."),
              label=Text("比较对象换了，仍沿用原来的 exp(β)", "Keeps the old exp(β) for a new pair of categories")),
    ],
    hints=[Text("设非会员的三个权重都是 1。会员的权重是多少？", "Suppose that a non-member’s three weights are all 1. What are a member’s?")],
    solution=Text("分子乘以 {k3}，分母乘以 {k1}，概率比就乘以 {k3}/{k1} = **{answer:.2f}**。系数相减，就是 exp(β) 相除。",
                  "The top is multiplied by {k3} and the bottom by {k1}, so the ratio is multiplied by {k3}/{k1} = **{answer:.2f}**. Subtracting coefficients divides their exponentials."),
    why=Text("不需要原始数据，你就能读出任何一对类别的比较；不过它的标准误读不出来。",
             "You can recover any pair’s comparison without the data, though not its standard error."),
)

WHAT_STAYS = Choice(
    id="what-survives-rebasing",
    lesson=3,
    level=1,
    section=WHAT_MOVES,
    title=Text("什么不会变？", "What stays the same?"),
    variants=[{"old": COMMUTE[a], "new": COMMUTE[b], "third": COMMUTE[c]} for a, b, c in [(0, 2, 1), (1, 0, 2), (2, 1, 0)]],
    prompt=Text("用距离预测出行方式。把多项 logit 的基准类从“{old}”换成“{new}”，重新拟合。哪些东西**一定不变**？",
                "A multinomial logit predicts travel mode from distance. You change the baseline from {old} to {new} and refit. Which of these are **sure to stay the same**?"),
    multiple=True,
    options=[
        Option("probability", Text("住在 5 公里处的人选择“{third}”的预测概率。", "The predicted probability of {third} at 5 km."),
               Text("所有权重同除以一个数，份额不变。", "Dividing all the weights by one number changes no share."), right=True,
               label=Text("以为换基准类会改变预测概率", "Thinks a new baseline changes the predicted probabilities")),
        Option("overall-test", Text("距离的整体似然比检验的 p 值。", "The p-value of the overall likelihood-ratio test of distance."),
               Text("“各类斜率都相同”与基准类无关。", "“All the slopes are equal” mentions no baseline."), right=True,
               label=Text("以为整体检验随基准类而变", "Thinks the overall test depends on the baseline category"), section=INSTEAD),
        Option("difference", Text("“{third}”的斜率减去“{new}”的斜率。", "The slope of {third} minus the slope of {new}."),
               Text("整体平移不改变两点的距离。", "Sliding two dots together keeps their distance."), right=True,
               label=Text("以为换基准类会改变斜率之差", "Thinks a new baseline changes differences between slopes")),
        Option("sign-is-fixed", Text("“{third}”的斜率是正还是负。", "Whether the slope of {third} is positive or negative."),
               Text("一个类别可以跑得比旧基准类快，却比新基准类慢。", "A category can outrun the old baseline and still trail the new one."),
               label=Text("以为系数的正负与基准类无关", "Thinks a slope’s sign is the same under every baseline")),
        Option("stars-are-fixed", Text("系数表里“{third}”那一行斜率的 p 值。", "The p-value beside the slope of {third} in the table."),
               Text("这一行的名字没变，可它检验的还是同一对类别吗？", "The row keeps its name, but does it still test the same pair?"),
               label=Text("以为单个系数的 p 值与基准类无关", "Thinks a slope’s p-value is the same under every baseline"), section=STARS),
    ],
    hints=[Text("逐项问：说清这个量，需不需要提到基准类？", "Ask of each quantity: can you define it without mentioning the baseline?")],
    solution=Text("概率、斜率之差和整体检验属于模型本身。单个斜率和它的 p 值属于一项比较：原来是“{third}”对“{old}”，现在是“{third}”对“{new}”。",
                  "Probabilities, differences of slopes and the overall test belong to the model. One slope and its p-value belong to a comparison, which was {third} against {old} and is now {third} against {new}."),
)


def _contrast(v: Values) -> dict[str, Any]:
    variance = [1 / a + 1 / b for a, b in zip(v.before, v.after, strict=True)]
    change = [log(b / a) for a, b in zip(v.before, v.after, strict=True)]
    return {"slope": change[0] - change[2], "se": sqrt(variance[0] + variance[2]),
            "variance": variance, "against_neutral": change[0] - change[1]}


def _one_star(v: Values) -> bool:
    """Whether Complain clearly has a star against Recommend, and clearly none against Neutral."""
    c = Values(**_contrast(v))
    return abs(c.slope / c.se) > 2 and abs(c.against_neutral) / sqrt(c.variance[0] + c.variance[1]) < 1.9


Z_BY_HAND = Number(
    id="z-from-four-counts",
    lesson=3,
    level=3,
    section=STARS,
    title=Text("这颗星是怎么来的？", "Where does the star come from?"),
    variants=[{"before": a, "after": b} for a, b in [
        ((30, 50, 40), (18, 48, 54)), ((25, 45, 30), (15, 43, 42)), ((40, 60, 50), (25, 60, 65)), ((24, 30, 26), (14, 28, 38)),
    ]] + [
        v for v in combinations(
            before=[(28, 42, 30), (32, 48, 40), (35, 45, 40), (26, 40, 34), (36, 54, 45), (30, 44, 36), (34, 56, 38)],
            after=[(15, 38, 46), (20, 44, 56), (15, 35, 50), (22, 48, 60), (18, 36, 48), (17, 40, 58), (21, 39, 64)],
        ) if _one_star(Values(**v))
    ],
    derive=_contrast,
    prompt=Text("一次试验的人数如下。以“**推荐**”为基准，求“投诉”方程里 x 的斜率的 **z 值**（带正负号）。",
                "A trial gives the counts below. With **Recommend** as the baseline, find **z**, with its sign, for the slope of x in the equation for Complain."),
    exhibit=lambda v: Table([say("人数", "Customers"), *SERVICE], [["x = 0", *v.before], ["x = 1", *v.after]]),
    digits=2,
    solver=lambda v: v.slope / v.se,
    wrong=[
        Wrong("slope-not-z", lambda v: v.slope,
              Text("这是斜率，还要除以它的标准误。", "That is the slope. Now divide by its standard error."),
              label=Text("算 z 值时没有除以标准误", "Forgets to divide by the standard error to get z")),
        Wrong("sign-reversed", lambda v: -v.slope / v.se,
              Text("大小对了。x 从 0 到 1，投诉相对推荐是变多还是变少？", "The size is right. From x = 0 to x = 1, does Complain gain or lose against Recommend?"),
              label=Text("把两个类别的比较方向弄反", "Compares two categories the wrong way round")),
        Wrong("no-square-root", lambda v: v.slope / v.se**2,
              Text("倒数之和是方差，标准误还要开方。", "The summed reciprocals are the variance. The standard error is its square root."),
              label=Text("把方差当成标准误", "Uses the variance as the standard error")),
        Wrong("against-neutral", lambda v: v.against_neutral / sqrt(v.variance[0] + v.variance[1]),
              Text("这是投诉对“普通”的 z 值。基准类换了，要取的列也换了。", "That is z for Complain against Neutral. A different baseline needs a different column."),
              label=Text("计算时用错了基准类", "Works against the wrong baseline category")),
    ],
    hints=[
        Text("只用“投诉”和“推荐”两列的四个人数。", "Use only the four counts under Complain and Recommend."),
        Text("斜率 = log(x = 1 时的概率比 ÷ x = 0 时的概率比)；标准误 = 四个倒数之和的平方根。",
             "The slope is log(ratio at x = 1 ÷ ratio at x = 0). Its SE is the root of the sum of four reciprocals."),
    ],
    solution=Text("由“投诉”和“推荐”两列，斜率是 {slope:.4f}，标准误是 {se:.4f}，相除得 z = **{answer:.2f}**。",
                  "The Complain and Recommend columns give a slope of {slope:.4f} with standard error {se:.4f}, so z = **{answer:.2f}**."),
    why=Text("再算算投诉对“普通”：同一张表，那项比较没有星。", "Now try Complain against Neutral: in the same table, that comparison has no star."),
)

PAIRS_TO_PICK = Number(
    id="adjust-for-every-pair",
    lesson=3,
    level=2,
    section=INSTEAD,
    title=Text("抽了几次奖？", "How many raffle tickets?"),
    variants=[{"k": k, "p": p} for k, p in [(4, 0.021), (6, 0.012), (4, 0.034), (7, 0.008)]] + combinations(
        k=[4, 5, 6, 7], p=[0.007, 0.009, 0.011, 0.013, 0.014, 0.016, 0.017, 0.018, 0.019, 0.023],
    ),
    derive=lambda v: {"others": v.k - 1, "pairs": v.k * (v.k - 1) // 2},
    prompt=Text("结果有 {k} 类，解释变量只有一个。一位同学把每一类都当了一次基准类，在所有斜率里找到的最小 p 值是 {p}。\n\n按他看过的**不同**比较的个数做 Bonferroni 校正，p 值是多少？",
                "An outcome has {k} categories, and there is one predictor. A student tries each category as the baseline, and the smallest p-value of any slope is {p}.\n\nWhat is that p-value after a Bonferroni adjustment for all the **distinct** comparisons seen?"),
    solver=lambda v: v.p * v.pairs,
    wrong=[
        Wrong("one-table-only", lambda v: v.p * v.others,
              Text("这只算了最后那张表里的比较。别的表他也看过。", "That counts the comparisons in the final table. The student saw the other tables too."),
              label=Text("多重比较只校正最后报告的那几项", "Adjusts only for the comparisons finally reported")),
        Wrong("counted-baselines", lambda v: v.p * v.k,
              Text("要数的是类别两两成对有多少对，不是基准类有几个。", "Count the pairs of categories, not the baselines."),
              label=Text("把类别数当成两两比较的个数", "Counts categories instead of pairs of them"), section=STARS),
        Wrong("pairs-counted-twice", lambda v: 2 * v.p * v.pairs,
              Text("A 对 B 和 B 对 A 只差一个正负号，是同一项检验。", "A against B and B against A differ only in sign: they are one test."),
              label=Text("把同一对类别算作两次比较", "Counts each pair of categories twice"), section=STARS),
        Wrong("divided-the-p-value", lambda v: v.p / v.pairs,
              Text("看得越多，证据应当越打折扣，p 值不该变小。", "More looks should weaken the evidence, so p ought not to shrink."),
              label=Text("Bonferroni 校正时把 p 值除以比较次数", "Divides p by the number of tests in Bonferroni’s adjustment")),
    ],
    hints=[Text("把类别叫作 A、B、C……，列出所有不重复的两两组合。", "Call the categories A, B, C and so on, and list every pair once.")],
    solution=Text("{k} 类共有 {k} × {others} ÷ 2 = {pairs} 对，{p} × {pairs} = **{answer:.3f}**。",
                  "{k} categories make {k} × {others} ÷ 2 = {pairs} pairs, and {p} × {pairs} = **{answer:.3f}**."),
)

FAULTY_WRITE_UP = Choice(
    id="baseline-write-up",
    lesson=3,
    level=2,
    section=INSTEAD,
    title=Text("审一份报告", "Referee a report"),
    variants=[{"p": a, "overall": b} for a, b in [(0.041, 0.12), (0.033, 0.09), (0.046, 0.13)]],
    prompt=Text("一项研究事先定好以“普通”为基准，结果两个斜率都不显著，整体检验 p = {overall}。改以“推荐”为基准后，“投诉”的斜率 p = {p}。报告里的哪一句**必须改**？",
                "A study planned to use Neutral as the baseline. Neither slope was significant, and the overall test gave p = {overall}. Against Recommend, the slope of Complain has p = {p}. Which sentence of the report **has to go**?"),
    options=[
        Option("stars-as-fit",
               Text("以“推荐”为基准的模型拟合得更好，故予采用。", "We use Recommend as the baseline, since that model fits better."),
               Text("两种写法的预测概率完全相同，无所谓谁拟合得更好。", "The two versions predict identical probabilities, so neither fits better."), right=True),
        Option("exploring-is-forbidden",
               Text("“投诉”对“推荐”是事后的比较，未校正的 p = {p}。", "Complain against Recommend, compared afterwards, had an unadjusted p = {p}."),
               Text("这句可以留：多看一项比较没有错，它如实交代了经过。", "This can stay. An extra comparison is no sin, and the sentence says how it came about."),
               label=Text("以为事后比较即使注明也不能报告", "Thinks a declared post hoc comparison cannot be reported")),
        Option("overall-test-moves",
               Text("无论以哪一类为基准，整体检验都是 p = {overall}。", "The overall test gives p = {overall} under every baseline."),
               Text("这句可以留：整体检验的假设里有基准类吗？", "This can stay. Does the overall hypothesis mention a baseline?"),
               label=Text("以为整体检验随基准类而变", "Thinks the overall test depends on the baseline category")),
        Option("not-significant-is-no-effect",
               Text("这些数据并不能排除干预有作用。", "These data do not rule out an effect of the intervention."),
               Text("这句可以留：不显著不等于没有作用。", "This can stay: not significant does not mean no effect."),
               label=Text("把不显著当成没有作用", "Reads “not significant” as “no effect”")),
    ],
    hints=[Text("换基准类以后，变的是模型，还是表里印出来的比较？", "Does a new baseline change the model, or the comparisons that get printed?")],
    solution=Text("“拟合得更好”不成立：这是同一个模型，多出来的星只是另一对类别的比较。应当保留事先定好的基准类，报告整体检验，并注明哪些比较是事后做的。",
                  "“Fits better” is false: it is the same model, and the new star belongs to another pair of categories. Keep the planned baseline, report the overall test, and label the comparisons made afterwards."),
)


def new_slopes(beta: Array, new: int) -> Array:
    everyone = np.append(beta, 0)
    return np.delete(everyone - everyone[new], new)


WRITE_REBASING = Function(
    id="write-new-slopes",
    lesson=3,
    level=3,
    section=SUBTRACTION,
    title=Text("替软件换基准类", "Rebase a program’s output"),
    prompt=Text("软件只印 K − 1 个斜率。写一个函数 `new_slopes(beta, new)`：`beta` 是 numpy 数组，存放以**最后一类**为基准的 K − 1 个斜率；`new` 是新基准类在全部 K 类中的位置（从 0 数起，也可能仍是最后一类）。按类别原来的顺序，返回其余 K − 1 类的新斜率。\n\n例如 `new_slopes(np.array([1.0, 3.0]), 0)` 应当得到 2 和 −1。",
                "Software prints only K − 1 slopes. Write `new_slopes(beta, new)`, where `beta` is a numpy array of the K − 1 slopes against the **last** category, and `new` is the new baseline’s position among all K (counting from 0; it may be the last again). Return the new slopes of the other K − 1 categories, in their original order.\n\nFor example, `new_slopes(np.array([1.0, 3.0]), 0)` should give 2 and −1."),
    summary=Text("把以最后一类为基准的斜率，改写成以第 new 类为基准。", "Slopes against the last category, rewritten against category `new`."),
    solver=new_slopes,
    inputs=lambda rng: (rng.normal(0, 1, rng.integers(3, 6)).round(2), int(rng.integers(0, 3))),
    edge_cases=[(np.array([0.7]), 0), (np.array([0.4, -1.1]), 2)],
    wrong=[
        Wrong("new-baseline-kept", lambda beta, new: np.append(beta, 0) - np.append(beta, 0)[new],
              Text("减法对了。新基准类自己的那个 0 不用返回。", "The subtraction is right. Leave out the new baseline’s own 0."),
              label=Text("换基准类后仍列出新基准类的 0", "Still lists the new baseline’s 0 among the slopes")),
        Wrong("subtracted-backwards", lambda beta, new: -new_slopes(beta, new),
              Text("正负号全反了：是自己的斜率减去新基准类的。", "Every sign is reversed: take the new baseline’s slope from each category’s own."),
              label=Text("换基准类时把减法做反", "Subtracts the wrong way round when changing the baseline")),
        Wrong("old-baseline-forgotten", lambda beta, new: beta - np.append(beta, 0)[new],
              Text("旧基准类不在 `beta` 里，现在它需要一个斜率；新基准类则不再需要。", "The old baseline is not in `beta` and now needs a slope, while the new baseline no longer does."),
              label=Text("换基准类时漏掉旧基准类", "Forgets the old baseline when changing to a new one")),
    ],
    hints=[
        Text("三步：补上旧基准类的斜率，做减法，去掉新基准类。", "Three steps: put in the old baseline’s slope, subtract, and drop the new baseline."),
        Text("`np.append(a, 0)` 在末尾补一个 0；`np.delete(a, i)` 去掉位置 `i` 上的数。", "`np.append(a, 0)` adds a 0 at the end, and `np.delete(a, i)` drops position `i`."),
    ],
    solution=Text("先凑齐 K 个斜率，整体平移，再去掉变成 0 的那一个：", "Gather all K slopes, slide them, and drop the one that lands on 0:"),
    code="""
        import numpy as np

        def new_slopes(beta, new):
            everyone = np.append(beta, 0)
            return np.delete(everyone - everyone[new], new)
    """,
    why=Text("同一个函数也能用来换截距。", "The same function rebases the intercepts."),
)

EXERCISES = [NEW_SLOPES, UNPRINTED_RATIO, WHAT_STAYS, Z_BY_HAND, PAIRS_TO_PICK, FAULTY_WRITE_UP, WRITE_REBASING]
