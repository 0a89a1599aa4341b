"""Lesson 11: records that come in clusters."""

from functools import cache
from math import sqrt
from typing import Any

import numpy as np

from ordteach.models import Array
from ordteach.practice import Choice, Function, Number, Option, Section, Values, Wrong
from ordteach.tables import Table
from ordteach.text import Text, say

# The formatter is off, so that each sentence stands right above its translation.
# fmt: off

ROWS = Section(11, "行数不等于信息量", "Rows are not information")
BY_HAND = Section(11, "用手算一遍", "Once by hand")
COVERAGE = Section(11, "95% 的区间，真有 95% 吗？", "Is a 95% interval right 95% of the time?")
ROBUST = Section(11, "甲和乙", "Ann and Ben")
TWO_RATIOS = Section(11, "两个优势比，两个问题", "Two odds ratios, two questions")
NINE_JUDGES = Section(11, "只有九位评委", "Only nine judges")
MISREADINGS = Section(11, "常见的误读", "The usual misreadings")
ODDS = Section(1, "温习：概率与优势", "A refresher: probability and odds")
INDEPENDENCE = Section(5, "此“独立”非彼“独立”", "Two kinds of independence")

EFFECTIVE_SIZE = Number(
    id="effective-sample-size",
    lesson=11,
    level=1,
    section=BY_HAND,
    title=Text("这些记录顶多少人？", "How many people are these records worth?"),
    variants=[{"g": g, "m": m, "rho": rho} for g, m, rho in [(30, 41, 0.1), (24, 26, 0.2), (48, 21, 0.15), (36, 31, 0.1)]] + [
        # Design effects of 3, 4 and 6 divide these sizes, so that nobody has to guess how to round.
        {"g": g, "m": m, "rho": rho}
        for m, rho in [(21, 0.1), (41, 0.05), (9, 0.25), (26, 0.08), (16, 0.2), (61, 0.05), (26, 0.12), (13, 0.25), (51, 0.1), (21, 0.25)]
        for g in (24, 36, 48, 60)
    ],
    derive=lambda v: {"n": v.g * v.m, "effect": 1 + (v.m - 1) * v.rho},
    prompt=Text("一项虚构的调查抽了 {g} 家医院，每家 {m} 位患者，共 {n:,} 人，用来估计“满意”的比例。同院两位患者的回答，相关系数是 {rho}。\n\n**有效样本量**是多少？",
                "An invented survey takes {m} patients from each of {g} hospitals, {n:,} in all, to estimate the share who are satisfied. The answers of two patients in one hospital have a correlation of {rho}.\n\nWhat is the **effective sample size**?"),
    digits=0,
    solver=lambda v: v.n / v.effect,
    wrong=[
        Wrong("counted-rows", lambda v: v.n,
              Text("只有 ρ = 0 时，每一行才顶一个人。", "Each row is worth a whole person only when ρ = 0."),
              label=Text("把同一群组的记录当成相互独立", "Treats the records of one cluster as independent"), section=ROWS),
        Wrong("counted-clusters", lambda v: v.g,
              Text("太悲观了。只有 ρ = 1 时，一家医院才只顶一个人。", "Too gloomy. A hospital is worth just one person only when ρ = 1."),
              label=Text("以为一个群组只顶一条记录", "Thinks a whole cluster is worth only one record")),
        Wrong("took-off-rho", lambda v: v.n * (1 - v.rho),
              Text("损失还取决于群组有多大：每个人都和同院的其余所有人相关。",
                   "The loss depends on the size of a cluster too: each patient is correlated with all the others there."),
              label=Text("只按 ρ 给样本量打折，不管群组大小", "Discounts the sample by ρ alone, ignoring cluster size")),
        Wrong("counted-oneself", lambda v: v.n / (1 + v.m * v.rho),
              Text("很接近了。每位患者是和同院的多少个**别人**相关？", "Close. With how many **other** patients is each one correlated?"),
              label=Text("设计效应里用了 m 而不是 m − 1", "Uses m for m − 1 in the design effect")),
        Wrong("stopped-at-design-effect", lambda v: v.effect,
              Text("这是设计效应。用它把记录数打个折扣。", "That is the design effect. Now use it to discount the number of records."),
              label=Text("把设计效应当成有效样本量", "Gives the design effect as the effective sample size")),
        Wrong("root-of-design-effect", lambda v: v.n / sqrt(v.effect),
              Text("开平方得到的是标准误的倍数。样本量对应的是方差。", "The square root is the factor for the standard error. Sample size goes with the variance."),
              label=Text("用设计效应的平方根折算样本量", "Divides the sample size by the root of the design effect")),
    ],
    hints=[Text("先求设计效应 1 + (m − 1)ρ，m 是每家医院的人数。", "First find the design effect, 1 + (m − 1)ρ, where m is the number in each hospital.")],
    solution=Text("设计效应是 1 + ({m} − 1) × {rho} = {effect}，有效样本量是 {n}/{effect} ≈ **{answer:.0f}**。",
                  "The design effect is 1 + ({m} − 1) × {rho} = {effect}, so the effective size is {n}/{effect} ≈ **{answer:.0f}**."),
    why=Text("群组一大，看似很小的相关也能吃掉大半个样本。", "In large clusters, a correlation that looks small can eat most of the sample."),
)


def _residuals(v: Values) -> dict[str, Any]:
    users = len(v.highs)
    n = users * v.weeks
    p = sum(v.highs) / n
    totals = np.array(v.highs) - sum(v.highs) / users
    return {"users": users, "n": n, "p": p, "totals": totals, "squares": float(totals @ totals), "factor": users / (users - 1)}


ROBUST_BY_HAND = Number(
    id="robust-se-by-hand",
    lesson=11,
    level=3,
    section=BY_HAND,
    title=Text("先相加，再平方", "Add first, then square"),
    variants=[{"highs": h, "weeks": w} for h, w in [((6, 5, 3, 1, 0), 6), ((4, 4, 1, 1, 0), 4), ((8, 7, 1, 0), 8), ((5, 3, 1, 1, 0), 5)]] + [
        # In each, the mean count is whole and the robust SE is well above the naive one.
        {"highs": highs, "weeks": weeks} for weeks, surveys in {
            4: [(3, 2, 0, 0, 0), (4, 3, 3, 0, 0), (4, 4, 3, 3, 1), (3, 3, 2, 0), (4, 4, 4, 3, 0), (4, 4, 2, 0, 0), (4, 2, 2, 0)],
            5: [(5, 4, 4, 1, 1), (5, 4, 2, 1), (4, 2, 1, 1), (5, 4, 4, 2, 0), (5, 2, 1, 0), (3, 3, 3, 1, 0), (5, 4, 1, 0, 0)],
            6: [(6, 5, 2, 1, 1), (6, 4, 2, 2, 1), (5, 4, 2, 1), (6, 3, 2, 1), (5, 4, 3, 3, 0), (6, 5, 4, 0, 0), (5, 3, 3, 1), (6, 4, 2, 0), (6, 5, 1, 0)],
            8: [(8, 5, 5, 4, 3), (8, 5, 2, 1), (8, 8, 8, 5, 1), (7, 4, 4, 0, 0), (8, 8, 4, 0), (7, 5, 5, 3, 0), (8, 4, 3, 3, 2), (7, 6, 4, 3, 0), (6, 5, 4, 1)],
            10: [(10, 9, 4, 2, 0), (5, 4, 3, 0), (6, 5, 2, 2, 0), (9, 3, 3, 0, 0), (8, 8, 5, 3), (7, 6, 4, 2, 1), (7, 7, 6, 5, 0), (10, 9, 9, 7, 0)],
        }.items() for highs in surveys
    ],
    derive=_residuals,
    prompt=Text("{users} 位虚构的用户各评了 {weeks} 周，打“高”的次数分别是 {highs}。\n\n以用户为群组，“高”的比例的**群组稳健标准误**是多少？请带上 G/(G − 1) 的修正。",
                "In an invented survey, {users} users each give a rating once a week for {weeks} weeks. Their counts of High are {highs}.\n\nWith users as the clusters, what is the **cluster-robust standard error** of the share of High? Include the factor G/(G − 1)."),
    solver=lambda v: sqrt(v.factor * v.squares) / v.n,
    wrong=[
        Wrong("naive-se", lambda v: sqrt(v.p * (1 - v.p) / v.n),
              Text("这是普通标准误，它把每一周都当成一个新的人。", "That is the naive standard error, which takes every week for a new person."),
              label=Text("把同一群组的记录当成相互独立", "Treats the records of one cluster as independent")),
        Wrong("no-correction", lambda v: sqrt(v.squares) / v.n,
              Text("只差 G/(G − 1) 了，它在根号里面。", "Only G/(G − 1) is missing. It goes under the root."),
              label=Text("稳健标准误漏了 G/(G − 1) 的修正", "Leaves G/(G − 1) out of the robust SE")),
        Wrong("divided-by-clusters", lambda v: sqrt(v.factor * v.squares) / v.users,
              Text("比例是对全部记录求的，所以最后要除以记录数。", "The share is taken over all the records, so it is their number that you divide by."),
              label=Text("稳健标准误除以群组数而非记录数", "Divides the robust SE by the clusters, not the records")),
    ],
    hints=[
        Text("一位用户的残差之和 = 他打“高”的次数 − 周数 × 总的比例。", "A user’s residuals add up to their count of High, less the number of weeks × the overall share."),
        Text("各人的残差之和是 {totals}。", "The users’ totals are {totals}."),
    ],
    solution=Text("总的比例是 {p}，各人的残差之和是 {totals}，平方和为 {squares}。√({factor:.3f} × {squares})/{n} = **{answer:.3f}**。",
                  "The overall share is {p}. The users’ residuals add up to {totals}, whose squares sum to {squares}. Then √({factor:.3f} × {squares})/{n} = **{answer:.3f}**."),
)

BETWEEN_OR_WITHIN = Choice(
    id="between-or-within",
    lesson=11,
    level=2,
    section=COVERAGE,
    title=Text("标准误会往哪边变？", "Which way will the SEs move?"),
    variants=[{"people": n, "drinks": k} for n, k in [(120, 6), (90, 8), (200, 4), (150, 10)]],
    prompt=Text("在一项虚构的试饮中，{people} 人各评 {drinks} 杯饮料，每个人喝到的都是一半加糖、一半不加。有人打分宽松，有人十分挑剔，但糖对每个人的作用差不多。模型里有“加糖”和品尝者的“性别”。\n\n把普通标准误换成以品尝者为群组的稳健标准误，最可能看到什么？",
                "In an invented tasting, {people} people each rate {drinks} drinks, and everyone gets half of theirs with sugar and half without. Some raters are generous and some harsh, but sugar does much the same for all. The model has sugar and the taster’s sex.\n\nWhat will you most likely see on replacing the naive SEs with ones clustered by taster?"),
    options=[
        Option("sex-up-sugar-down",
               Text("性别的标准误变大，加糖的变小。", "The SE of sex grows and that of sugar shrinks."),
               Text("一个在人与人之间变化，一个在每个人内部变化。", "One varies between people, and the other within each person."), right=True),
        Option("always-larger",
               Text("性别和加糖的标准误都变大。", "The SEs of sex and of sugar both grow."),
               Text("挑剔的人给两种饮料都打低分。比较加糖与否时，这份挑剔还剩下多少？",
                    "A harsh rater marks both kinds of drink down. How much of the harshness is left when you compare them?"),
               label=Text("以为稳健标准误总比普通的大", "Thinks robust SEs are always larger")),
        Option("levels-swapped",
               Text("加糖的标准误变大，性别的变小。", "The SE of sugar grows and that of sex shrinks."),
               Text("同一个人多喝几杯，能给性别的比较添一个新的人吗？", "Does another drink for the same taster add a new person to the comparison of the sexes?"),
               label=Text("记反了群组间与群组内变量的标准误变化", "Swaps how SEs move for between- and within-cluster predictors")),
        Option("coefficients-move",
               Text("标准误不变，两个系数都向 0 缩小。", "The SEs stay put and both slopes shrink towards 0."),
               Text("回想甲和乙：两人的结果里，哪一列是相同的？", "Think of Ann and Ben. Which column did their results share?"),
               label=Text("以为稳健标准误会改变系数", "Thinks robust SEs change the coefficients"), section=ROBUST),
    ],
    hints=[Text("对每个变量问一句：在同一个人的几行里，它变不变？", "Ask of each variable: does it change within one person’s rows?")],
    solution=Text("性别在每个人的 {drinks} 行里都一样，真正可比的只有 {people} 个人，普通标准误偏小。加糖是自己和自己比，个人的宽严抵消了，普通标准误偏大。系数不受影响。",
                  "Sex is the same in all {drinks} of a person’s rows, so there are only {people} people to compare and the naive SE is too small. Sugar is compared within each person, where harshness cancels, so its naive SE is too large. The slopes do not change."),
)

FEW_CLUSTERS = Choice(
    id="more-clusters-or-more-rows",
    lesson=11,
    level=1,
    section=COVERAGE,
    title=Text("经费花在哪里？", "Where should the money go?"),
    variants=[{"g": g, "m": m} for g, m in [(6, 200), (8, 150), (12, 100), (10, 120)]],
    derive=lambda v: {"twice": 2 * v.m, "many": 6 * v.g, "each": v.m // 10},
    prompt=Text("一项虚构的试验打算把 {g} 所学校整校随机分组，每校调查 {m} 名学生，结果分五个等级。各校之间差别明显。\n\n怎样修改方案，对得到**又窄又可信**的区间最有帮助？",
                "An invented trial plans to randomise {g} whole schools and survey {m} pupils in each, on a five-point scale. Schools differ markedly.\n\nWhich change does most for an interval that is **both narrow and trustworthy**?"),
    options=[
        Option("more-clusters",
               Text("改为 {many} 所学校，每校只查 {each} 人。", "Use {many} schools, with only {each} pupils in each."),
               Text("学生少了，独立的单位却多了。", "Fewer pupils, but more independent units."), right=True),
        Option("more-rows",
               Text("学校不变，每校加到 {twice} 人。", "Keep the schools, and take {twice} pupils in each."),
               Text("每所学校会量得更准，可是“哪几所分到了干预”带来的波动变了吗？", "Each school is measured better. But what of the luck in which schools were treated?"),
               label=Text("以为群组内多加人能代替多加群组", "Thinks larger clusters make up for too few clusters")),
        Option("robust-cures-all",
               Text("方案不变，按学校计算稳健标准误。", "Keep the plan, and cluster the SEs by school."),
               Text("这是该做的，但它靠各群组的合计来估计波动。这里有几个合计？", "So you should, but those SEs are estimated from the clusters’ totals. How many are there?"),
               label=Text("以为群组很少时稳健标准误也可靠", "Trusts robust SEs with very few clusters"), section=NINE_JUDGES),
        Option("cluster-too-low",
               Text("方案不变，按班级计算稳健标准误，群组就多了。", "Keep the plan, and cluster by class to get more clusters."),
               Text("群组之间必须独立。同一所学校的两个班独立吗？", "Clusters must be independent of each other. Is that true of two classes in the same school?"),
               label=Text("把互不独立的小单位当成群组", "Clusters by smaller units that are not independent"), section=BY_HAND),
    ],
    hints=[Text("被随机分组的是学生，还是学校？", "Was it pupils that were randomised, or schools?")],
    solution=Text("干预只在学校之间变化，精度主要取决于学校的数目。{many} 所学校既降低了实际的波动，也让稳健标准误有足够的群组可用，尽管学生总数更少。",
                  "The intervention varies only between schools, so their number largely sets the precision. {many} schools both reduce the real scatter and give robust SEs enough clusters to work with, although there are fewer pupils."),
)


@cache
def _three_fits(left_out: int) -> dict[str, Any]:
    from ordteach.datasets import respdis
    from ordteach.fitting import fit

    trial = respdis("en")
    kept = trial[trial.visit != left_out]
    ways: list[dict[str, Any]] = [{}, {"cluster": "patient"}, {"random_intercept": "patient"}]
    slopes = [fit("status ~ treatment", kept, **way).coefficients.iloc[2] for way in ways]
    lines = [[float(row[name]) for name in ("estimate", "se", "ratio", "ratio_low", "ratio_high")] for row in slopes]
    return {"lines": lines, "marginal": lines[1][2], "conditional": lines[2][2], "low": lines[0][3], "high": lines[0][4]}


def _output(v: Values) -> Table:
    names = [say("普通", "Naive"), say("群组稳健", "Cluster-robust"), say("随机截距", "Random intercept")]
    header = [say("试验药相对安慰剂", "Drug against placebo"), "β", "SE", "OR", say("95% 下限", "95% lower"), say("95% 上限", "95% upper")]
    return Table(header, [[name, *line] for name, line in zip(names, v.lines, strict=True)], digits=2)


READ_THE_OUTPUT = Choice(
    id="read-three-clustered-fits",
    lesson=11,
    level=2,
    section=TWO_RATIOS,
    title=Text("三行输出，各说什么？", "Three rows of output"),
    variants=[{"left_out": visit} for visit in (1, 2, 3, 4)],
    derive=lambda v: _three_fits(v.left_out),
    prompt=Text("课里的呼吸系统疾病试验去掉第 {left_out} 次随访，只用“治疗”作解释变量，拟合了三次累计 logit。哪些说法是**对的**？",
                "Here are three cumulative logits for the lesson’s respiratory trial, without visit {left_out} and with treatment as the only predictor. Which statements are **right**?"),
    exhibit=_output,
    multiple=True,
    options=[
        Option("population",
               Text("就整个人群而言，用药后状况更好的优势估计为安慰剂的 {marginal:.2f} 倍。",
                    "Across the population, the drug multiplies the odds of a better status by about {marginal:.2f}."),
               Text("这是总体平均效应。", "That is the population-averaged effect."), right=True,
               label=Text("不知道群组稳健模型的 OR 是总体平均效应", "Does not read a cluster-robust fit’s OR as population-averaged")),
        Option("same-patient",
               Text("对底子相同的患者，用药后状况更好的优势估计为安慰剂的 {conditional:.2f} 倍。",
                    "At a given constitution, the drug multiplies the odds of a better status by about {conditional:.2f}."),
               Text("这是条件效应。", "That is the conditional effect."), right=True,
               label=Text("不知道随机截距模型的 OR 是条件效应", "Does not read a random-intercept model’s OR as conditional")),
        Option("narrowest-is-best",
               Text("应当报告区间 {low:.2f} 到 {high:.2f}，因为三者之中它最精确。",
                    "The interval to report is {low:.2f} to {high:.2f}, since it is the most precise of the three."),
               Text("窄不等于准。这一行以为自己有多少个独立的人？", "Narrow is not the same as right. How many independent people does that row believe it has?"),
               label=Text("以为最窄的区间最可信", "Trusts the narrowest interval, though it ignores clusters"), section=ROBUST),
        Option("conditional-is-truer",
               Text("{marginal:.2f} 低估了药效，随机截距消除了患者差异造成的混杂。",
                    "{marginal:.2f} understates the effect; the random intercept removes confounding by patient."),
               Text("治疗是随机分配的。回想“每个人都是 9”的那张表：那里有混杂吗？", "Treatment was randomised. Recall the table where it was 9 for everyone: was anything confounded there?"),
               label=Text("把条件效应与总体平均效应之差当成混杂", "Blames confounding when conditional and marginal ORs differ")),
        Option("odds-as-probability",
               Text("对底子相同的患者，用药后得“优”的概率是安慰剂的 {conditional:.2f} 倍。",
                    "At a given constitution, the drug multiplies the probability of excellent by about {conditional:.2f}."),
               Text("加了随机截距，exp(β) 乘的仍然不是概率。", "Even with a random intercept, it is not a probability that exp(β) multiplies."),
               label=Text("把优势比当成概率的倍数", "Reads an odds ratio as a ratio of probabilities"), section=ODDS),
    ],
    hints=[Text("先问每一行比较的是谁和谁，再问它的标准误有没有把重复随访算进去。",
                "Ask whom each row compares, and then whether its standard error allows for the repeated visits.")],
    solution=Text("{marginal:.2f} 是总体平均的优势比，应配稳健区间；{conditional:.2f} 是条件优势比。两者不同，是因为优势比不能求平均，与混杂无关。普通区间把每次随访当成一个新的人，窄得没有根据。",
                  "{marginal:.2f} is the population-averaged odds ratio, to be given with the robust interval, and {conditional:.2f} is the conditional one. They differ because odds ratios do not average, not through confounding. The naive interval takes each visit for a new person, and has not earned its narrowness."),
)

WRITE_UP = Choice(
    id="clusters-write-up",
    lesson=11,
    level=2,
    section=MISREADINGS,
    title=Text("给方法部分挑错", "Mark the methods section"),
    variants=[{"g": g, "p": p} for g, p in [(64, 0.47), (85, 0.31), (52, 0.58), (110, 0.26)]],
    prompt=Text("下面的句子摘自几篇虚构的多中心研究。哪些句子的**推理有错**？",
                "These sentences come from invented studies of many hospitals. In which is the **reasoning wrong**?"),
    multiple=True,
    options=[
        Option("iia-for-independence",
               Text("IIA 检验的 p = {p}，因此同院患者可以视为相互独立。",
                    "A test of IIA gave p = {p}, so patients of one hospital count as independent."),
               Text("IIA 关乎选项，不关乎记录。", "IIA concerns alternatives, not records."), right=True,
               label=Text("把 IIA 当成观测独立", "Confuses IIA with independence of observations"), section=INDEPENDENCE),
        Option("robust-removes-confounding",
               Text("医院自愿参加干预，但稳健标准误已经排除了医院水平的混杂。",
                    "Hospitals chose their own treatment, but robust SEs remove any confounding by hospital."),
               Text("稳健标准误不改变系数，有偏的仍然有偏。", "Robust SEs leave the coefficient, and any bias in it, as it was."), right=True,
               label=Text("以为稳健标准误能消除混杂", "Thinks robust SEs remove confounding")),
        Option("lr-test-still-holds",
               Text("我们以 {g} 家医院为群组，用稳健 Wald 检验代替了似然比检验。",
                    "With {g} hospitals as clusters, we used robust Wald tests in place of LR tests."),
               Text("记录不独立时，连乘得到的还是真正的似然吗？", "When the records are dependent, is their product still the real likelihood?"),
               label=Text("以为记录不独立时似然比检验照样能用", "Thinks the usual LR test holds for dependent records"), section=ROBUST),
        Option("odds-ratios-always-comparable",
               Text("我们的 OR 来自随机截距模型，不宜直接与文献中总体平均的 OR 比大小。",
                    "Our OR is from a random-intercept model, so we do not set it against published population-averaged ones."),
               Text("即使药效完全相同，这两种优势比也会不同。", "The two kinds of odds ratio differ even when the treatment works exactly as well."),
               label=Text("混淆条件优势比与总体平均的优势比", "Confuses conditional and population-averaged odds ratios"), section=TWO_RATIOS),
    ],
    hints=[Text("每句话都提到一种方法。那种方法究竟处理的是什么问题？", "Each sentence names a method. Which problem does that method actually deal with?")],
    solution=Text("错的有两句。IIA 检验无论结果如何，都没有涉及记录之间的关系。稳健标准误只修正不确定性，不修正混杂。改用 Wald 检验、区分条件效应与总体平均效应，都是对的。",
                  "Two are wrong. Whatever its result, a test of IIA says nothing about how records are related. Robust SEs mend the uncertainty, not confounding. Turning to Wald tests, and keeping conditional and population-averaged effects apart, are both right."),
)


def _odds(p: Any) -> Any:
    return p / (1 - p)


def _treated(control: Array, odds_ratio: float) -> Array:
    odds = _odds(control) * odds_ratio
    return np.asarray(odds / (1 + odds))


def marginal_or(control: Array, odds_ratio: float) -> float:
    return float(_odds(_treated(control, odds_ratio).mean()) / _odds(control.mean()))


MARGINAL = Function(
    id="write-marginal-odds-ratio",
    lesson=11,
    level=3,
    section=TWO_RATIOS,
    title=Text("从条件效应到总体平均效应", "From conditional to population-averaged"),
    prompt=Text("几家医院一样大。`control` 是 numpy 数组，存放不干预时各院评“高”的概率；在每家医院内部，干预的优势比都是 `odds_ratio`。\n\n写一个函数 `marginal_or(control, odds_ratio)`，返回**总体平均**的优势比。可以用课里的表来检查：`np.array([0.1, 0.5])` 和 9 应得到 5.44。",
                "Several hospitals are of equal size. `control` is a numpy array with each one’s probability of High without the intervention. Within every hospital, the intervention’s odds ratio is `odds_ratio`.\n\nWrite `marginal_or(control, odds_ratio)`, which returns the **population-averaged** (marginal) odds ratio. Check it on the lesson’s table: `np.array([0.1, 0.5])` and 9 should give 5.44."),
    summary=Text("把各院合在一起以后的优势比。", "The odds ratio once the hospitals are pooled."),
    solver=marginal_or,
    inputs=lambda rng: (rng.uniform(0.05, 0.9, rng.integers(2, 6)).round(2), round(rng.uniform(1.5, 8), 1)),
    edge_cases=[(np.array([0.3, 0.3]), 4.0), (np.array([0.2, 0.8]), 0.5)],
    wrong=[
        Wrong("averaged-the-odds", lambda control, odds_ratio: odds_ratio,
              Text("又得到了条件优势比。平均的应当是概率，而且要先算完各院干预后的概率再平均。",
                   "That gives the conditional odds ratio back. Average probabilities, and only after finding each hospital’s under the intervention."),
              label=Text("混淆条件优势比与总体平均的优势比", "Confuses conditional and population-averaged odds ratios")),
        Wrong("risk-ratio", lambda control, odds_ratio: _treated(control, odds_ratio).mean() / control.mean(),
              Text("两个平均概率是对的，但它们直接相除得到的是风险比。", "The two average probabilities are right, but their quotient is a risk ratio."),
              label=Text("该求优势比，却求了风险比", "Gives a risk ratio where an odds ratio is wanted"), section=ODDS),
        Wrong("upside-down", lambda control, odds_ratio: 1 / marginal_or(control, odds_ratio),
              Text("分子和分母写反了。", "That ratio is upside down."),
              label=Text("把优势比里的两组弄反", "Swaps the two groups in an odds ratio")),
    ],
    hints=[
        Text("对每家医院：概率 → 优势 → 乘以优势比 → 概率。", "For each hospital: probability → odds → times the odds ratio → probability."),
        Text("干预前后各求一个平均概率，再把这两个数换成优势。", "Take the average probability with and without the intervention, then turn those two into odds."),
    ],
    solution=Text("在各院内部乘优势，在各院之间平均概率：", "Multiply odds within hospitals, and average probabilities across them:"),
    code="""
        def marginal_or(control, odds_ratio):
            odds = control / (1 - control) * odds_ratio
            before, after = control.mean(), (odds / (1 + odds)).mean()
            return (after / (1 - after)) / (before / (1 - before))
    """,
    why=Text("各院完全一样时，两种优势比相等；差别越大，总体平均的那个越靠近 1。",
             "With identical hospitals the two odds ratios agree. The more they differ, the closer the population-averaged one is to 1."),
)

EXERCISES = [EFFECTIVE_SIZE, ROBUST_BY_HAND, BETWEEN_OR_WITHIN, FEW_CLUSTERS, READ_THE_OUTPUT, WRITE_UP, MARGINAL]
