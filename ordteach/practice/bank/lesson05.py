"""Lesson 5: independence of irrelevant alternatives."""

import numpy as np

from ordteach.examples import COMMUTE
from ordteach.models import NestedLogit
from ordteach.practice import Choice, Function, Number, Option, Section, Vector, Wrong
from ordteach.text import Text

# The formatter is off, so that each sentence stands right above its translation.
# fmt: off

CANCELS = Section(5, "分母约掉了", "The denominator cancels")
SHARES_BY_HAND = Section(5, "用手算一遍", "Once by hand")
PAINT = Section(5, "一桶油漆", "A tin of paint")
ALIKE = Section(5, "告诉模型“它们很像”", "Telling the model that they are alike")
NO_BUSES = Section(5, "我的数据里没有公交车", "But there are no buses in my data")
INDEPENDENCE = Section(5, "此“独立”非彼“独立”", "Two kinds of independence")

METRO_CLOSES = Vector(
    id="the-metro-closes",
    lesson=5,
    level=1,
    section=SHARES_BY_HAND,
    title=Text("地铁停运了", "The metro closes"),
    variants=[
        {"p": p}
        for p in [(0.1, 0.2, 0.4, 0.3), (0.15, 0.25, 0.2, 0.4), (0.05, 0.3, 0.4, 0.25), (0.2, 0.1, 0.35, 0.35), (0.1, 0.3, 0.15, 0.45)]
    ] + [
        {"p": (walk, bus, round(1 - walk - bus - metro, 2), metro)}
        for walk in (0.08, 0.12, 0.16) for bus in (0.18, 0.24, 0.32) for metro in (0.15, 0.22, 0.28, 0.36)
    ],
    derive=lambda v: {"rest": np.array(v.p[:3]), "left": 1 - v.p[3]},
    prompt=Text("某人选择步行、公交、驾车、地铁的概率是 {p}。今天地铁停运，其他一切照旧。\n\n按照**多项 logit**，此人选择其余三种方式的概率各是多少？",
                "A commuter walks, takes the bus, drives or takes the metro with probabilities {p}. Today the metro is closed and nothing else has changed.\n\nWhat probabilities does a **multinomial logit** give the other three?"),
    labels=COMMUTE,
    solver=lambda v: v.rest / v.left,
    wrong=[
        Wrong("probabilities-stay", lambda v: v.rest,
              Text("IIA 保持不变的是概率之比，不是概率。把你的三个数加起来看看。",
                   "IIA keeps the ratios, not the probabilities. Try adding up your three numbers."),
              label=Text("以为 IIA 是说其余选项的概率不变", "Thinks IIA fixes the other probabilities, not their ratios"), section=CANCELS),
        Wrong("split-equally", lambda v: v.rest + v.p[3] / 3,
              Text("你把地铁的份额平分了。算一算“驾车 ÷ 步行”，它还和原来一样吗？",
                   "You split the metro’s share equally. Is Drive ÷ Walk still what it was?"),
              label=Text("把 IIA 的按比例替代当成平均分摊", "Shares a change out equally, where IIA shares it in proportion")),
        Wrong("all-to-the-bus", lambda v: v.rest + np.array([0, v.p[3], 0]),
              Text("现实也许更接近这样，但多项 logit 并不知道地铁和公交相像。",
                   "Real life may be nearer to this, but a multinomial logit does not know that a metro is like a bus."),
              label=Text("以为多项 logit 知道哪些选项相像", "Thinks a multinomial logit knows which alternatives are alike")),
    ],
    hints=[Text("把原来的概率当作权重。去掉地铁以后，总权重是多少？",
                "Use the old probabilities as weights. What is their total without the metro?")],
    solution=Text("其余三个权重仍是 {rest}，总和变为 {left}。各自除以总和，得 **{answer:.3f}**，两两之比都没有变。",
                  "The other weights are still {rest}, and their total is now {left}. Dividing by it gives **{answer:.3f}**, with every ratio as it was."),
)

WHO_PAYS = Number(
    id="who-loses-share",
    lesson=5,
    level=2,
    section=SHARES_BY_HAND,
    title=Text("新顾客从哪里来？", "Where do the new customers come from?"),
    variants=[
        {"a": a, "b": b, "c": c, "new": new}
        for a, b, c, new in [(0.2, 0.6, 0.2, 0.45), (0.1, 0.7, 0.2, 0.3), (0.3, 0.5, 0.2, 0.55), (0.25, 0.6, 0.15, 0.4)]
    ] + [
        {"a": a, "b": round(1 - a - c, 2), "c": c, "new": round(a + gain, 2)}
        for a in (0.12, 0.15, 0.22, 0.28, 0.35) for c in (0.15, 0.2, 0.25) for gain in (0.12, 0.18, 0.25)
    ],
    derive=lambda v: {"gain": v.new - v.a, "factor": (1 - v.new) / (1 - v.a)},
    prompt=Text("一位学生去 A、B、C 三个食堂的概率是 {a}、{b}、{c}。A 降价以后，去 A 的概率升到 {new}；B 和 C 没有任何改变。\n\n若 IIA 成立，现在去 **B** 的概率是多少？",
                "A student eats at canteens A, B and C with probabilities {a}, {b} and {c}. A cuts its prices and its probability rises to {new}, while B and C change nothing.\n\nIf IIA holds, what is the probability of **B** now?"),
    solver=lambda v: v.b * v.factor,
    wrong=[
        Wrong("equal-points", lambda v: v.b - v.gain / 2,
              Text("B 和 C 损失的不是相同的百分点，而是相同的比例。",
                   "B and C lose the same fraction, not the same number of percentage points."),
              label=Text("把 IIA 的按比例替代当成平均分摊", "Shares a change out equally, where IIA shares it in proportion")),
        Wrong("probabilities-stay", lambda v: v.b,
              Text("B 的权重没变，可是 A 多出来的概率总得有个来处。",
                   "B keeps its weight, but A’s gain has to come from somewhere."),
              label=Text("以为 IIA 是说其余选项的概率不变", "Thinks IIA fixes the other probabilities, not their ratios"), section=CANCELS),
        Wrong("probability-as-weight", lambda v: v.b / (1 + v.gain),
              Text("{new} 已经是 A 的新概率，不是权重，不用再归一化。它给 B 和 C 留下了多少？",
                   "{new} is already A’s new probability, not a weight to normalise. How much does it leave for B and C?"),
              label=Text("把新的概率当成权重，再归一化一次", "Treats a new probability as a weight and normalises again")),
    ],
    hints=[Text("B 和 C 合起来还剩多少？两者之比又该是多少？",
                "How much is left for B and C together? And what must their ratio be?")],
    solution=Text("B 和 C 的合计从 1 − {a} 变为 1 − {new}，即乘以 {factor:.4f}。两者之比不变，所以各自都乘这个数：{b} × {factor:.4f} = **{answer:.4f}**。",
                  "B and C together go from 1 − {a} to 1 − {new}, a factor of {factor:.4f}. Their ratio is fixed, so each takes that factor: {b} × {factor:.4f} = **{answer:.4f}**."),
)

FIND_LAMBDA = Number(
    id="lambda-from-car-share",
    lesson=5,
    level=3,
    section=ALIKE,
    title=Text("两种公交有多像？", "How alike are the buses?"),
    variants=[{"car": car} for car in (0.45, 0.37, 0.47, 0.36, 0.44)] + [
        {"car": n / 1000} for n in range(341, 480, 3)
        if n % 10 and n not in (425, 428, 449)  # where λ is too near the share itself, or the classroom's answer
    ],
    derive=lambda v: {"nest": (1 - v.car) / v.car},
    prompt=Text("驾车、红公交、蓝公交的效用相等，两种公交同在一个巢里。驾车的份额是 {car}。\n\n嵌套 logit 的 **λ** 是多少？",
                "Car, Red bus and Blue bus have equal utilities, and the buses share a nest. The share of Car is {car}.\n\nWhat is the nested logit’s **λ**?"),
    digits=2,
    solver=lambda v: np.log2(v.nest),
    wrong=[
        Wrong("stopped-at-nest-weight", lambda v: v.nest,
              Text("这是公交巢的权重，也就是 2 的 λ 次方。还差一步。",
                   "That is the weight of the nest, 2 to the power λ. One step is left."),
              label=Text("把巢的权重当成 λ", "Takes the nest’s weight for λ")),
        Wrong("natural-log", lambda v: np.log(v.nest),
              Text("巢的权重是 2 的 λ 次方，不是 e 的 λ 次方。对数该以几为底？",
                   "The nest’s weight is a power of 2, not of e. Which logarithm undoes it?"),
              label=Text("由巢的权重求 λ 时用错对数的底", "Uses the wrong base of logarithm to find a nest’s λ")),
        Wrong("dial-reversed", lambda v: 1 - np.log2(v.nest),
              Text("方向反了：λ 越小，两种公交越像，驾车越接近一半。",
                   "The dial turns the other way: the smaller λ, the more alike the buses and the nearer Car is to half."),
              label=Text("以为 λ 越大，巢内选项越相像", "Thinks a larger λ makes a nest’s alternatives more alike")),
    ],
    hints=[
        Text("驾车的权重是 1。公交巢的权重要多大，驾车才占 {car}？",
             "Car has weight 1. What must the nest weigh for Car to get {car}?"),
        Text("解方程 1/(1 + 2^λ) = {car}，可以用 `np.log2`；再用 λ 滑块核对。",
             "Solve 1/(1 + 2^λ) = {car} with `np.log2`, and check with the λ slider."),
    ],
    solution=Text("由 1/(1 + 2^λ) = {car} 得 2^λ = {nest:.4f}：两种公交只顶得上这么多个选项。取以 2 为底的对数，λ = **{answer:.2f}**。",
                  "1/(1 + 2^λ) = {car} gives 2^λ = {nest:.4f}: the two buses are worth only that many alternatives. Taking logs to base 2, λ = **{answer:.2f}**."),
    why=Text("份额偏离 logit 的预测多远，透露了选项有多像。",
             "How far the shares stray from the logit’s forecast reveals how alike the alternatives are."),
)

CLOSE_RIVAL = Choice(
    id="newcomer-with-a-twin",
    lesson=5,
    level=2,
    section=PAINT,
    title=Text("预测会往哪边偏？", "Which way will the forecast err?"),
    variants=[
        {"twin": Text("拿铁", "latte"), "other": Text("绿茶", "green tea"), "new": Text("澳白咖啡", "flat white")},
        {"twin": Text("可乐", "cola"), "other": Text("牛奶", "milk"), "new": Text("另一个牌子的可乐", "a second brand of cola")},
        {"twin": Text("橙汁", "orange juice"), "other": Text("咖啡", "coffee"), "new": Text("橘子汁", "tangerine juice")},
    ],
    prompt=Text("小店原来只卖{twin}和{other}，每位顾客买一杯。现在新增{new}，喜欢它的基本就是喜欢{twin}的那批人。店主用普通的多项 logit 做预测，而且恰好猜准了新品的份额。\n\n对两种老饮品的预测会怎样？",
                "A kiosk sells {twin} and {other}, one drink to a customer. It adds {new}, which appeals to much the same people as {twin}. The owner forecasts with a plain multinomial logit, and happens to get the newcomer’s share just right.\n\nWhat of the forecasts for the two old drinks?"),
    options=[
        Option("twin-overstated",
               Text("{twin}偏高，{other}偏低。", "Too high for {twin}, too low for {other}."),
               Text("最像的对手损失最大，logit 却让两者按同一比例损失。",
                    "The closest rival loses most, but the logit takes the same fraction from both."), right=True),
        Option("direction-reversed",
               Text("{twin}偏低，{other}偏高。", "Too low for {twin}, too high for {other}."),
               Text("想想红蓝公交：logit 给驾车留下的份额，比实际多还是少？",
                    "Think of the buses. Did the logit leave the car more than its true share, or less?"),
               label=Text("把违反 IIA 时预测偏差的方向弄反", "Reverses the direction of the bias when IIA fails")),
        Option("iia-taken-as-fact",
               Text("两个预测都准确。", "Right for both of the old drinks."),
               Text("这要求新品从两边抢走相同比例的顾客。题目里是这样吗？",
                    "That needs the newcomer to take the same fraction from each. Does it?"),
               label=Text("选项明明相像，仍相信 IIA 成立", "Trusts IIA even when two alternatives are alike")),
        Option("both-too-high",
               Text("两个预测都偏高。", "Too high for both of the old drinks."),
               Text("三个份额合计为 1，而新品的份额是准的。另外两个能同时偏高吗？",
                    "The three shares sum to 1 and the newcomer’s is right. Can both others be too high?"),
               label=Text("忘了各选项的份额合计为 1", "Forgets that the shares sum to 1"), section=SHARES_BY_HAND),
    ],
    hints=[Text("这里谁是红公交，谁是蓝公交，谁是驾车？",
                "Which drink is the red bus, which the blue bus, and which the car?")],
    solution=Text("新品的顾客其实主要来自{twin}。logit 却按比例从两边扣，于是{twin}扣少了，{other}扣多了。把新品和{twin}放进同一个巢，就能表达这种替代关系。",
                  "The newcomer’s customers really come mostly from {twin}. The logit takes them from both in proportion, so it takes too few from {twin} and too many from {other}. Nesting the newcomer with {twin} would capture this."),
)

WEEKLY_RATINGS = Choice(
    id="weekly-ratings",
    lesson=5,
    level=1,
    section=INDEPENDENCE,
    title=Text("每周一次的评价", "A rating every week"),
    variants=[{"users": n, "weeks": w} for n, w in [(200, 12), (150, 8), (80, 20), (300, 6)]],
    derive=lambda v: {"rows": v.users * v.weeks},
    prompt=Text("某应用请 {users} 位用户每周从四类评价里选一类，连续 {weeks} 周，共得到 {rows:,} 条记录。分析者说：“我用的是多项 logit，观测独立的问题已经解决了。”\n\n这话对吗？",
                "An app asks {users} users to pick one of four ratings every week for {weeks} weeks, which makes {rows:,} records. The analyst says, “I used a multinomial logit, so independence of observations is taken care of.”\n\nIs that right?"),
    options=[
        Option("needs-cluster-methods",
               Text("不对：同一用户的记录相关，要用群组稳健标准误或随机截距。",
                    "No: a user’s records are related; use cluster-robust SEs or random intercepts."),
               Text("选哪种类别概率模型，改变不了数据是怎样收集的。",
                    "The choice of model for the categories cannot change how the data were collected."), right=True),
        Option("confused-with-iia",
               Text("对：多项 logit 具有 IIA 性质，它保证了各条记录相互独立。",
                    "Yes: a multinomial logit has the IIA property, which makes the records independent."),
               Text("两个“独立”不是一回事。IIA 说的是一次选择里各个选项的关系，它提到过不同的记录吗？",
                    "These are two kinds of independence. IIA relates the alternatives within one choice. Does it say anything about different records?"),
               label=Text("把 IIA 当成观测独立", "Confuses IIA with independence of observations")),
        Option("iia-remedy-for-records",
               Text("不对：重复评价违反的是 IIA，要把四类评价分巢，改用嵌套 logit。",
                    "No: repeated ratings violate IIA, so group the four ratings in a nested logit."),
               Text("这是把它和 IIA 混在一起了。巢里放的是相像的选项；这里彼此相像的是什么？",
                    "That confuses it with IIA. A nest holds alternatives that are alike. What is alike here?"),
               label=Text("想用嵌套 logit 处理重复测量", "Treats repeated measures with a nested logit")),
        Option("many-rows-suffice",
               Text("对：记录多达 {rows:,} 条，样本这么大，相关性可以忽略。",
                    "Yes: with as many as {rows:,} records, any correlation can be ignored."),
               Text("假如每个人每周都给同样的评价，你手里究竟有多少份信息？",
                    "If everyone gave the same rating every week, how many pieces of information would you have?"),
               label=Text("以为记录够多就能忽略相关性", "Thinks that many rows make correlated records harmless")),
    ],
    hints=[Text("知道某位用户上周的评价，能帮你猜中这周的吗？模型知道哪些记录来自同一个人吗？",
                "Would a user’s rating last week help you guess this week’s? Does the model know which records are the same person’s?")],
    solution=Text("没有解决。多项 logit 只规定一条记录的四个概率，通常的标准误仍把 {rows:,} 条记录当成互不相关，而它们只来自 {users} 个人。想问整个人群，就以用户为群组算稳健标准误；想问同一个人，就加随机截距，也就是混合模型（第 11 课）。IIA 约束的是类别之间的概率比，那是另一回事。",
                  "It is not. A multinomial logit describes the four probabilities of one record, and its usual standard errors still treat {rows:,} records as unrelated, though they come from {users} people. To ask about the population, cluster the standard errors by user; to ask about one person, add a random intercept, which makes a mixed model (lesson 11). IIA constrains ratios between categories, which is a separate matter."),
)

WRITE_UP = Choice(
    id="iia-write-up",
    lesson=5,
    level=2,
    section=NO_BUSES,
    title=Text("给方法部分挑错", "Mark the methods section"),
    variants=[{"p": p, "lam": lam} for p, lam in [(0.41, 0.3), (0.27, 0.2), (0.63, 0.4), (0.18, 0.25)]],
    prompt=Text("下面的句子摘自几篇虚构的出行研究。哪些句子的**推理有错**？",
                "These sentences come from invented studies of travel. In which is the **reasoning wrong**?"),
    multiple=True,
    options=[
        Option("test-proves-iia",
               Text("IIA 检验的 p = {p}，可见各选项没有共同的未测因素。",
                    "A test of IIA gave p = {p}, so the modes share no unmeasured factors."),
               Text("没有发现偏离，不等于没有偏离。", "Finding no departure is not showing that there is none."), right=True,
               label=Text("以为检验不显著就证明了 IIA", "Takes a large p-value as proof of IIA")),
        Option("any-probit-will-do",
               Text("两种公交很像，所以我们改用误差相互独立的多项 probit。",
                    "The two buses are alike, so we used a probit with independent errors."),
               Text("误差独立的 probit 同样表达不了相像。", "With independent errors a probit cannot say “alike” either."), right=True,
               label=Text("以为误差独立的 probit 能处理相像的选项", "Thinks a probit with independent errors handles close rivals"), section=ALIKE),
        Option("doubts-small-lambda",
               Text("轨道交通巢的 λ = {lam}，提示巢内选项之间替代性较强。",
                    "The rail nest has λ = {lam}, which suggests close substitutes within it."),
               Text("再看看 λ 那一句：λ = 1 是普通 logit，λ 变小意味着什么？",
                    "Look again at the sentence on λ. 1 is the plain logit; what does a smaller value mean?"),
               label=Text("不知道 λ 小表示巢内选项相像", "Does not read a small λ as close substitutes"), section=ALIKE),
        Option("doubts-merging",
               Text("两家公司的公交对乘客没有区别，所以我们把它们并为一类。",
                    "Riders cannot tell the two firms’ buses apart, so we merged them."),
               Text("再看看合并那一句：如果一开始就不区分红蓝，还会有那个难题吗？",
                    "Look again at the merger. Had red and blue never been separated, would there be a puzzle?"),
               label=Text("以为没有区别的选项也不能合并", "Objects to merging alternatives that do not differ")),
        Option("doubts-more-predictors",
               Text("距离同时影响步行和骑车，所以我们把它放进了模型。",
                    "Distance affects both walking and cycling, so we put it in the model."),
               Text("再看看距离那一句：放进模型以后，它还是“未测”因素吗？",
                    "Look again at distance. Once in the model, is it still an unmeasured factor?"),
               label=Text("不知道补上解释变量能缓解 IIA 问题", "Does not see that adding a shared predictor helps IIA")),
    ],
    hints=[Text("逐句问：这个做法真的处理了共有的未测因素吗？这个证据撑得起这个结论吗？",
                "Ask of each: does this step really deal with shared unmeasured factors? Can this evidence bear this conclusion?")],
    solution=Text("p = {p} 只说明检验没有发现偏离，也可能是样本太小。误差独立的 probit 在红蓝公交问题上同样给出 1/3，必须允许误差相关才行。合并没有区别的类别、补上共有的因素都是合理的做法；λ 远小于 1，确实表示巢内选项相像。",
                  "p = {p} says only that the test found no departure, perhaps for want of data. A probit with independent errors also gives the car 1/3; the errors must be allowed to correlate. Merging identical categories and adding a shared factor are both sound, and a λ well below 1 does mean that the nest’s members are alike."),
)


def car_share(colours: int, lam: float) -> float:
    model = NestedLogit(range(colours + 1), {"bus": range(1, colours + 1)}, lam)
    return float(model.probabilities(np.zeros(colours + 1))[0])


WRITE_THE_NEST = Function(
    id="write-car-share",
    lesson=5,
    level=3,
    section=ALIKE,
    title=Text("再多刷几种颜色", "More colours of paint"),
    prompt=Text("公交现在有 `colours` 种颜色，全在同一个巢里，巢的参数是 `lam`；驾车自成一巢。所有选项的效用都是 0。\n\n写一个函数 `car_share(colours, lam)`，返回嵌套 logit 下驾车的份额。试着自己推出公式，不调用课文里的 `nested`。",
                "The buses now come in `colours` colours, all in one nest with parameter `lam`, and the car stands alone. Every utility is 0.\n\nWrite `car_share(colours, lam)`, the car’s share under the nested logit. Try to derive the formula, without calling the lesson’s `nested`."),
    summary=Text("公交有 colours 种颜色时，嵌套 logit 给驾车的份额。",
                 "The car’s share under a nested logit when buses come in this many colours."),
    solver=car_share,
    inputs=lambda rng: (int(rng.integers(3, 10)), int(rng.integers(1, 10)) / 10),
    edge_cases=[(1, 0.5), (4, 1.0)],
    wrong=[
        Wrong("plain-logit", lambda colours, lam: car_share(colours, 1),
              Text("这是普通 logit 的答案，`lam` 没有起作用。",
                   "That is the plain logit’s answer: `lam` does nothing."),
              label=Text("把嵌套 logit 算成普通 logit", "Ignores λ and computes a plain logit")),
        Wrong("always-two-colours", lambda colours, lam: car_share(2, lam),
              Text("课文公式里的 2 是从哪里来的？现在它还是 2 吗？",
                   "Where did the 2 in the lesson’s formula come from? Is it still 2?"),
              label=Text("照搬巢里只有两个选项时的公式", "Uses the formula for a nest of two whatever its size")),
        Wrong("multiplied-by-lambda", lambda colours, lam: 1 / (1 + colours * lam),
              Text("λ 是指数，不是乘数。只有一种颜色时，不论 λ 是多少，驾车都该占一半。",
                   "λ is a power, not a multiplier. With one colour, the car should get half whatever λ is."),
              label=Text("把巢参数 λ 当成乘数而不是指数", "Uses a nest’s λ as a multiplier, not a power")),
        Wrong("share-of-the-buses", lambda colours, lam: 1 - car_share(colours, lam),
              Text("这是所有公交合起来的份额。", "That is the share of all the buses together."),
              label=Text("把巢的份额与巢外选项的份额弄反", "Gives the nest’s share for that of the alternative outside")),
    ],
    hints=[
        Text("效用为 0 时，巢里每个成员的 exp(V/λ) 是多少？加起来呢？",
             "With utility 0, what is exp(V/λ) for each member of the nest? And their sum?"),
        Text("把这个和取 λ 次方（Python 里写作 `**`），就是巢的权重；驾车的权重是 1。",
             "That sum to the power λ (`**` in Python) is the nest’s weight. The car’s is 1."),
    ],
    solution=Text("每种颜色贡献 e⁰ = 1，所以巢的权重是颜色数的 λ 次方：",
                  "Each colour adds e⁰ = 1, so the nest weighs the number of colours to the power λ:"),
    code="""
        def car_share(colours, lam):
            return 1 / (1 + colours**lam)
    """,
    why=Text("λ 接近 0 时，刷多少种颜色，开车的人都还是一半左右。",
             "With λ near 0, about half still drive after all that paint."),
)

EXERCISES = [METRO_CLOSES, WHO_PAYS, CLOSE_RIVAL, FIND_LAMBDA, WEEKLY_RATINGS, WRITE_UP, WRITE_THE_NEST]
