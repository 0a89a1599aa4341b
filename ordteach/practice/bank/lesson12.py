"""Lesson 12: judging predictions."""

from functools import cache
from typing import Any

import numpy as np

from ordteach.examples import SERVICE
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
from ordteach.text import Text, get_language, say

# The formatter is off, so that each sentence stands right above its translation.
# fmt: off

CONFUSION = Section(12, "先数对错：混淆矩阵", "Counting hits: the confusion matrix")
RANKING = Section(12, "再看排序：AUC", "Ranking people: AUC")
MARKING = Section(12, "给概率打分", "Marking the probabilities")
RETRIAL = Section(12, "交给 ordteach：重审那个模型", "Hand it to ordteach: the model's retrial")
EXAM = Section(12, "别用做过的题考试", "Do not set the exam from the homework")
SAME_DATA = Section(12, "它们都管不了的事", "What none of them can mend")
RESAMPLING = Section(12, "类别不平衡，要不要重抽样？", "Should unbalanced categories be resampled?")


def _matrix(names: Any, counts: Any) -> Table:
    header = ["", *(say(f"预测{name}", f"Predicted: {name}") for name in names)]
    return Table(header, [[say(f"实际{name}", f"Actual: {name}"), *map(int, row)] for name, row in zip(names, counts, strict=True)])


def _margins(v: Values) -> dict[str, Any]:
    hits, row, column = v.table[0][0], sum(v.table[0]), sum(row[0] for row in v.table)
    return {"hits": hits, "row": row, "column": column, "r": hits / row, "p": hits / column, "f": 2 * hits / (row + column)}


ROW_AND_COLUMN = Vector(
    id="recall-precision-f1",
    lesson=12,
    level=1,
    section=CONFUSION,
    title=Text("横着看，竖着看", "Along the row, down the column"),
    variants=[{"table": table} for table in [
        ((9, 2, 1), (14, 30, 8), (6, 10, 20)), ((4, 12, 3), (1, 38, 9), (0, 11, 22)),
        ((11, 2, 0), (19, 25, 6), (7, 8, 22)), ((5, 13, 5), (1, 35, 7), (1, 9, 24)),
    ]] + [
        {"table": (complain, *others)}
        for complain in [(8, 3, 1), (10, 4, 1), (12, 3, 2), (7, 5, 2), (13, 4, 1), (9, 5, 2), (14, 5, 2)]
        for others in [((2, 36, 8), (0, 12, 25)), ((1, 40, 7), (0, 9, 27)), ((12, 31, 6), (4, 9, 23)), ((15, 28, 7), (5, 8, 21)), ((17, 26, 5), (6, 11, 19)), ((11, 33, 9), (3, 7, 24))]
    ],
    derive=_margins,
    prompt=Text("下面是一家虚构商店的混淆矩阵。求“**投诉**”这一类的召回率、精确率和 F1。",
                "Here is an invented shop’s confusion matrix. Find the recall, precision and F1 of **Complain**."),
    exhibit=lambda v: _matrix(SERVICE, v.table),
    labels=[Text("召回率", "Recall"), Text("精确率", "Precision"), "F1"],
    probabilities=False,
    solver=lambda v: [v.r, v.p, v.f],
    wrong=[
        Wrong("row-for-column", lambda v: [v.p, v.r, v.f],
              Text("前两个弄反了。召回率从真正投诉的人出发，精确率从被预测为投诉的人出发。",
                   "The first two are swapped. Recall starts from those who really complained, and precision from those predicted to."),
              label=Text("混淆召回率与精确率", "Confuses recall with precision")),
        Wrong("arithmetic-mean", lambda v: [v.r, v.p, (v.r + v.p) / 2],
              Text("前两个对了。F1 是调和平均，比普通的平均更靠近较小的那个。",
                   "The first two are right. F1 is the harmonic mean, which leans towards the smaller of them."),
              label=Text("用算术平均算 F1", "Takes F1 for the plain mean of recall and precision")),
        Wrong("forgot-the-two", lambda v: [v.r, v.p, v.f / 2],
              Text("F1 应当落在召回率和精确率之间。检查一下分子。",
                   "F1 must lie between recall and precision. Check its numerator."),
              label=Text("F1 的分子漏了 2", "Leaves the 2 out of F1")),
    ],
    hints=[Text("三个数都从左上角的格子出发。先求第一行和第一列的合计。",
                "All three start from the top left cell. Find the totals of the first row and the first column.")],
    solution=Text("召回率是 {hits}/{row}，精确率是 {hits}/{column}，F1 是 2 × {hits}/({row} + {column})，即 **{answer:.3f}**。",
                  "Recall is {hits}/{row}, precision is {hits}/{column}, and F1 is 2 × {hits}/({row} + {column}): **{answer:.3f}**."),
    why=Text("基线从不预测“投诉”，这三个数都记作 0。", "The baseline never predicts Complain, and scores 0 on all three."),
)


_HOMES = [Text("塔楼", "towers"), Text("公寓", "apartments"), Text("庭院住宅", "atrium houses"), Text("联排住宅", "terraces")]


@cache
def _evaluation(terms: str, homes: tuple[int, ...], language: str) -> Any:
    from ordteach.datasets import load
    from ordteach.fitting import fit
    from ordteach.inference.evaluation import evaluate

    data = load("housing", language)
    kept = data[data[say("住房类型", "Type")].cat.codes.isin(homes)]
    return evaluate(fit(f"{say('满意度', 'Sat')} ~ {terms}", kept, weights=say("人数", "Freq")))


def _housing(v: Values) -> dict[str, Any]:
    result = _evaluation(str(v.terms), v.homes, get_language())
    table = result.card.confusion
    *others, last = (str(_HOMES[home]) for home in v.homes)
    where = "" if len(v.homes) == len(_HOMES) else say(f"住{'、'.join(others)}或{last}的", f" in {', '.join(others)} or {last}")
    return {"result": result, "where": where, "hits": int(table.trace()), "most": int(table.sum(axis=1).max()), "said": table.sum(axis=0).max(), "n": int(table.sum())}


_TERMS = [Text(zh, en) for zh, en in [
    ("影响力 + 住房类型", "Infl + Type"), ("影响力", "Infl"), ("住房类型 + 邻里交往", "Type + Cont"), ("影响力 + 住房类型 + 邻里交往", "Infl + Type + Cont"),
]]
_MODELS = combinations(terms=_TERMS, homes=[(0, 1, 2, 3)])

BEAT_THE_BASELINE = Number(
    id="accuracy-over-baseline",
    lesson=12,
    level=2,
    section=CONFUSION,
    title=Text("比门卫强多少？", "How far ahead of the doorman?"),
    # Towers with atrium houses are left out: there, no model beats the baseline.
    variants=_MODELS + combinations(terms=_TERMS, homes=[(0, 1, 2), (0, 1, 3), (0, 2, 3), (1, 2, 3), (0, 1), (0, 3), (1, 2), (1, 3), (2, 3)]),
    derive=_housing,
    prompt=Text("用 `{terms}` 预测哥本哈根 {n:,} 名{where}租户的满意度（Madsen 1976），样本内的混淆矩阵如下。\n\n模型的准确率比不用解释变量的**基线**高多少？请给出两个比例之差。",
                "A model predicts the satisfaction of {n:,} Copenhagen tenants{where} (Madsen 1976) from `{terms}`. Its in-sample confusion matrix is below.\n\nBy how much does its accuracy beat the no-predictor **baseline**? Give the difference of the two proportions."),
    exhibit=lambda v: _matrix(v.result.categories, v.result.card.confusion),
    solver=lambda v: (v.hits - v.most) / v.n,
    wrong=[
        Wrong("no-baseline", lambda v: v.hits / v.n,
              Text("这是模型自己的准确率。其中有多少是不看任何解释变量也能得到的？",
                   "That is the model’s own accuracy. How much of it could you have had with no predictors?"),
              label=Text("不拿准确率与“总猜最多的一类”比", "Does not compare accuracy with guessing the commonest category")),
        Wrong("baseline-guesses-at-random", lambda v: v.hits / v.n - 1 / 3,
              Text("基线不是掷骰子：它总是报人最多的那一类。", "The baseline does not roll a die. It always names the commonest category."),
              label=Text("把随机猜的 1/K 当成准确率的基线", "Takes a random guess, 1/K, as the accuracy to beat")),
        Wrong("baseline-from-predictions", lambda v: (v.hits - v.said) / v.n,
              Text("列合计是模型预测的人数。基线猜对多少，要看各类**实际**有多少人。",
                   "Column totals count the model’s predictions. The baseline’s hits depend on how many are **really** in each category."),
              label=Text("用预测人数而非实际人数算基线的准确率", "Finds the baseline accuracy from predicted counts, not actual")),
    ],
    hints=[Text("模型猜对的人在对角线上。基线猜对的人都在同一行。", "The model’s hits are on the diagonal. The baseline’s are all in one row.")],
    solution=Text("模型猜对 {hits} 人；基线总猜人最多的一类，猜对 {most} 人。({hits} − {most})/{n} = **{answer:.3f}**。",
                  "The model gets {hits} right. The baseline always names the commonest category and gets {most}. ({hits} − {most})/{n} = **{answer:.3f}**."),
    why=Text("这还只是样本内的领先，换一批人往往要小一些。", "And that lead is in-sample. On new people it tends to be smaller."),
)

LOG_LOSS = Number(
    id="log-loss-of-three",
    lesson=12,
    level=1,
    section=MARKING,
    title=Text("三份预报的罚分", "Fines for three forecasts"),
    variants=[{"p": p} for p in [
        ((0.1, 0.6, 0.3), (0.2, 0.5, 0.3), (0.1, 0.2, 0.7)), ((0.05, 0.55, 0.4), (0.1, 0.7, 0.2), (0.2, 0.3, 0.5)),
        ((0.2, 0.5, 0.3), (0.1, 0.3, 0.6), (0.05, 0.15, 0.8)), ((0.5, 0.3, 0.2), (0.3, 0.6, 0.1), (0.2, 0.7, 0.1)),
    ]] + [
        # The complaint is always the big surprise, and costs more than the other two together.
        {"p": (first, second, third)}
        for first in [(0.05, 0.35, 0.6), (0.08, 0.52, 0.4), (0.12, 0.58, 0.3), (0.15, 0.6, 0.25)]
        for second in [(0.1, 0.4, 0.5), (0.15, 0.55, 0.3), (0.1, 0.65, 0.25)]
        for third in [(0.05, 0.5, 0.45), (0.1, 0.3, 0.6), (0.05, 0.2, 0.75), (0.05, 0.1, 0.85)]
    ],
    derive=lambda v: {"own": np.diagonal(v.p), "fines": -np.log(np.diagonal(v.p))},
    prompt=Text("模型对三位虚构的顾客给出下面的概率，最后一列是他们实际的评价。求平均的**对数损失**（用自然对数）。",
                "A model gives three invented customers the probabilities below, and the last column is what they really said. Find the mean **log loss** (natural logs)."),
    exhibit=lambda v: Table([say("顾客", "Customer"), *SERVICE, say("实际", "Said")], [[i + 1, *p, SERVICE[i]] for i, p in enumerate(v.p)], digits=2),
    solver=lambda v: v.fines.mean(),
    wrong=[
        Wrong("largest-probability", lambda v: -np.log(np.max(v.p, axis=1)).mean(),
              Text("你用的是模型最看好的类别。罚分看的是实际发生的那一类。",
                   "You used the model’s favourite category. The fine depends on the one that happened."),
              label=Text("算对数损失时用最大概率代替实际类别的概率", "Scores log loss on the likeliest category, not the actual one")),
        Wrong("summed", lambda v: v.fines.sum(), Text("这是三人的罚分之和，还要求平均。", "That is the total of the three fines. Now average."),
              label=Text("对数损失只求和，没有求平均", "Sums the log loss instead of averaging it")),
        Wrong("log-of-the-mean", lambda v: -np.log(v.own.mean()),
              Text("先取对数，再平均。次序反了，一次大错就被冲淡了。", "Take logs first, then average. The other way round dilutes one bad miss."),
              label=Text("对数损失先平均概率再取对数", "Averages the probabilities before taking logs for log loss")),
        Wrong("lost-the-minus", lambda v: -v.fines.mean(),
              Text("这是平均的对数似然。损失是它的相反数。", "That is the mean log-likelihood. A loss has the opposite sign."),
              label=Text("对数损失漏了负号", "Leaves the minus sign out of log loss")),
        Wrong("base-ten", lambda v: -np.log10(v.own).mean(), Text("你用了以 10 为底的对数。请用 `np.log`。", "Those are logs to base 10. Use `np.log`."),
              label=Text("对数损失用了以 10 为底的对数", "Uses logs to base 10 for log loss")),
    ],
    hints=[Text("每一行只用得上一个概率。", "Only one probability in each row matters.")],
    solution=Text("实际发生的类别得到的概率是 {own}，罚分 −log p 是 {fines:.3f}，平均为 **{answer:.3f}**。",
                  "What happened was given probabilities {own}. The fines, −log p, are {fines:.3f}, with mean **{answer:.3f}**."),
    why=Text("一次很意外的结果，罚得比另外两次加起来还多。", "One big surprise costs more than the other two together."),
)

COMPARABLE = Choice(
    id="which-aics-compare",
    lesson=12,
    level=2,
    section=SAME_DATA,
    title=Text("哪些 AIC 可以比？", "Which AICs can be compared?"),
    variants=[{"n": n, "lost": lost} for n, lost in [(800, 90), (1200, 150), (650, 70)]],
    prompt=Text("你用年龄和性别给 {n:,} 人的五级满意度拟合了累计 logit。下面每种改动都让 AIC 变小了。哪些可以据此说**新模型更好**？",
                "You fit a cumulative logit to {n:,} people’s five-point satisfaction, on age and sex. Each change below lowers the AIC. For which is that evidence of **a better model**?"),
    multiple=True,
    options=[
        Option("added-a-term", Text("加入年龄的平方项。", "Adding the square of age as a predictor."),
               Text("人没变，结果也没变。", "The people and the outcome are the same."), right=True,
               label=Text("不知道 AIC 能比较同一批人上的嵌套模型", "Does not see that AIC compares nested models on the same data"), section=EXAM),
        Option("another-family", Text("改用多项 logit，仍然是五类。", "Switching to a multinomial logit of the five categories."),
               Text("AIC 不要求一个模型包含另一个。", "AIC does not need one model to contain the other."), right=True,
               label=Text("以为 AIC 只能比较嵌套的模型", "Thinks AIC can compare only nested models"), section=EXAM),
        Option("merged-categories", Text("把五级合并成三级。", "Merging the five levels into three."),
               Text("类别少了，本来就更好猜。两个似然说的还是同一件事吗？", "Fewer categories are easier to guess anyway. Are the two likelihoods about the same thing?"),
               label=Text("比较合并类别前后的 AIC", "Compares AIC before and after merging categories")),
        Option("fewer-people", Text("加入收入，有 {lost} 人因为没填而被剔除。", "Adding income, which drops the {lost} who left it blank."),
               Text("每个人都给 −2 log L 添一份罚分。人少了，它会怎样？", "Every person adds a fine to −2 log L. What happens to it with fewer people?"),
               label=Text("比较样本不同的两个模型的 AIC", "Compares AICs of models fitted to different people")),
        Option("undersampled", Text("先欠采样，让五类人数相等。", "Undersampling first, until the five categories are equal."),
               Text("数据都换了，AIC 量的就不是同一张卷子。", "With different data, the two AICs mark different exams."),
               label=Text("比较重抽样前后的 AIC", "Compares AIC before and after resampling")),
    ],
    hints=[Text("改动前后，是不是同一批人、同一个结果？", "Are the people and the outcome the same before and after?")],
    solution=Text("只有加平方项和改用多项 logit 保持了同一批人、同一个结果。合并类别换了结果，剔除缺失和欠采样换了人，AIC 自然会变小，与模型好坏无关。BIC 也是如此。",
                  "Only the squared term and the multinomial logit keep the same people and outcome. Merging changes the outcome, and dropping or undersampling changes the people, so AIC falls whatever the model’s merits. The same goes for BIC."),
)


def _undone(v: Values) -> dict[str, Any]:
    weights = np.divide(v.p, [v.k, 1, 1])
    return {"w": weights, "total": weights.sum()}


UNDO_COPIES = Vector(
    id="undo-oversampling",
    lesson=12,
    level=2,
    section=RESAMPLING,
    title=Text("把复印件撤回来", "Take the photocopies back"),
    variants=[{"p": p, "k": k} for p, k in [((0.6, 0.3, 0.1), 8), ((0.5, 0.2, 0.3), 12), ((0.45, 0.4, 0.15), 6), ((0.7, 0.2, 0.1), 15)]] + combinations(
        p=[(0.4, 0.35, 0.25), (0.5, 0.35, 0.15), (0.55, 0.25, 0.2), (0.6, 0.15, 0.25), (0.65, 0.25, 0.1), (0.35, 0.25, 0.4), (0.45, 0.2, 0.35), (0.75, 0.15, 0.1)],
        k=[4, 5, 6, 8, 10],
    ),
    derive=_undone,
    prompt=Text("同事嫌投诉太少，让每条投诉记录出现 {k} 次，其余不动，再拟合多项 logit。对某位顾客，模型给出投诉、普通、推荐的概率是 {p}。\n\n撤销过采样的影响，这位顾客的三个概率应当是多少？",
                "Finding complaints too rare, a colleague makes each one appear {k} times, leaves the rest alone, and fits a multinomial logit. For one customer it gives Complain, Neutral and Recommend probabilities of {p}.\n\nWith the oversampling undone, what are this customer’s three probabilities?"),
    labels=SERVICE,
    solver=lambda v: v.w / v.total,
    wrong=[
        Wrong("resampling-is-harmless", lambda v: v.p,
              Text("模型以为投诉真有那么常见。这些概率描述的是复制过的数据，不是顾客。",
                   "The model believes that complaints really are that common. These probabilities describe the copied data, not the customers."),
              label=Text("以为过采样不改变预测概率", "Thinks oversampling leaves the probabilities unchanged")),
        Wrong("did-not-normalise", lambda v: v.w, Text("权重还原对了，但它们的合计还不是 1。", "Those are the right weights, but they do not yet sum to 1."),
              label=Text("把权重当成概率，没有归一化", "Takes weights for probabilities, without normalising")),
        Wrong("copied-again", lambda v: np.multiply(v.p, [v.k, 1, 1]) / np.dot(v.p, [v.k, 1, 1]),
              Text("你又复制了一遍。还原以后，投诉应当更少见。", "You have copied them again. Undoing it should make Complain rarer."),
              label=Text("还原过采样时该除却乘", "Multiplies instead of dividing to undo oversampling")),
        Wrong("divided-the-probability", lambda v: [v.w[0], *(v.w[1:] * (1 - v.w[0]) / (1 - v.p[0]))],
              Text("复制放大的是权重，不是概率。分母变了，投诉的概率也要跟着重算。",
                   "Copying multiplies a weight, not a probability. The denominator changes for Complain too."),
              label=Text("以为过采样放大的是概率而非权重", "Thinks oversampling multiplies a probability, not a weight")),
    ],
    hints=[Text("把三个概率当作权重。复制对哪一个做了什么？", "Treat the three probabilities as weights. What did the copying do, and to which?")],
    solution=Text("把投诉的权重除以 {k}，三个权重变为 {w:.4f}。再除以总和 {total:.4f}，得 **{answer:.3f}**。",
                  "Divide the weight of Complain by {k}, so that the weights are {w:.4f}. Dividing by the total, {total:.4f}, gives **{answer:.3f}**."),
    why=Text("概率还能还原，打印出的标准误却仍然太小。最好用原始数据重新拟合。",
             "The probabilities can be recovered, but the printed standard errors are still too small. Better to refit the original data."),
)


def _figures(v: Values) -> dict[str, Any]:
    result = _housing(v)["result"]
    return {"result": result, "accuracy": result.accuracy, "auc": result.auc, "loss": result.log_loss, "plain": result.baseline.log_loss}


WRITE_UP = Choice(
    id="prediction-write-up",
    lesson=12,
    level=2,
    section=RETRIAL,
    title=Text("哪些话可以写进报告？", "Which sentences can go in the report?"),
    variants=_MODELS,
    derive=_figures,
    prompt=Text("用 `{terms}` 预测住房满意度（Madsen 1976），`ot.evaluate` 的输出如下。模型从未预测过人数最少的“中”。哪些话**站得住**？",
                "Housing satisfaction (Madsen 1976) is predicted from `{terms}`, and `ot.evaluate` prints this. The model never predicts Medium, the smallest category. Which sentences are **sound**?"),
    exhibit=lambda v: v.result,
    multiple=True,
    options=[
        Option("loss-with-baseline",
               Text("样本内的对数损失为 {loss:.3f}，略好于基线的 {plain:.3f}。", "In-sample log loss was {loss:.3f}, a little better than the baseline’s {plain:.3f}."),
               Text("写明了样本内，也给出了基线。", "It says in-sample, and gives the baseline."), right=True,
               label=Text("不会拿对数损失与基线比", "Does not judge log loss against the no-predictor baseline"), section=MARKING),
        Option("never-the-favourite",
               Text("“中”在哪类租户里都不是最可能的，但它的概率仍可使用。", "Medium is nobody’s most probable category, but its probabilities are still of use."),
               Text("从不夺冠，不等于概率估错了。", "Never coming first does not make a probability wrong."), right=True,
               label=Text("以为某类从不被预测，它的概率就没用", "Thinks a category never predicted has useless probabilities")),
        Option("in-sample-without-baseline",
               Text("模型能猜对 {accuracy:.1%} 的新租户，预测效果良好。", "The model gets {accuracy:.1%} of new tenants right, which is a good result."),
               Text("这个数是在拟合用的那批人身上算的，不是新租户；而且不和基线比，就谈不上好坏。",
                    "That figure comes from the people in the fit, not from new ones. And without the baseline beside it, “good” means nothing."),
               label=Text("把样本内准确率当成新数据上的表现", "Takes in-sample accuracy for accuracy on new people"), section=EXAM),
        Option("resample-to-balance",
               Text("类别不平衡，应先对“中”过采样，使概率估计更可靠。", "The categories are unbalanced, so oversample Medium for more reliable probabilities."),
               Text("复制不带来新信息，只会抬高“中”的概率、压低标准误。想多预测“中”，改判定规则就行。",
                    "Copies bring no information. They inflate the probability of Medium and shrink the standard errors. To name Medium more often, change the rule."),
               label=Text("以为类别不平衡就该重抽样", "Thinks unbalanced categories call for resampling"), section=RESAMPLING),
        Option("auc-as-accuracy",
               Text("AUC 为 {auc:.3f}，即 {auc:.1%} 的租户被分对了类。", "The AUC is {auc:.3f}, so {auc:.1%} of tenants are put in the right category."),
               Text("AUC 数的是排对了的“对子”，不是分对了的人。", "AUC counts pairs ranked rightly, not people labelled rightly."),
               label=Text("把 AUC 读成准确率", "Reads AUC as the share classified correctly"), section=RANKING),
        Option("calibration-is-everything",
               Text("基线的校准误差更小，所以它的预测比模型更有用。", "The baseline has less calibration error, so its forecasts are the more useful."),
               Text("对谁都报总体比例，当然校准。它分得出谁是谁吗？", "Quoting the overall shares to everyone is bound to be calibrated. Can it tell anyone apart?"),
               label=Text("以为校准好，预测就有用", "Thinks good calibration alone makes forecasts useful")),
    ],
    hints=[Text("每个数是在哪些人身上算的？和谁比？评的是类别、排序还是概率？", "On whom was each figure computed, and against what? Does it judge labels, ranking or probabilities?")],
    solution=Text("站得住的是对数损失那一句，以及“中”的概率仍可使用那一句。样本内的准确率不能冒充新数据上的，还得和基线比；过采样会扭曲概率和标准误；AUC 评的是排序；只校准而分不开人的预测用处不大。",
                  "The sentences on log loss and on Medium’s probabilities are sound. In-sample accuracy cannot stand for new data, and needs its baseline. Oversampling distorts probabilities and standard errors. AUC judges ranking. And calibration is of little use without telling people apart."),
)


def auc(cases: Array, others: Array) -> float:
    from ordteach.inference.metrics import Scorecard

    p, y = np.append(cases, others), np.repeat([0, 1], [len(cases), len(others)])
    return float(Scorecard(y, np.column_stack([p, 1 - p])).auc_by_category[0])


WRITE_AUC = Function(
    id="write-auc",
    lesson=12,
    level=3,
    section=RANKING,
    title=Text("把 AUC 写成函数", "Write AUC as a function"),
    prompt=Text("写一个函数 `auc(cases, others)`。两个 numpy 数组里都是模型给出的 P(重度)：`cases` 是真正重度的人，`others` 是其余的人，长度不一定相同。请两两配对，返回 AUC，别忘了平局。",
                "Write `auc(cases, others)`. Both numpy arrays hold a model’s P(severe): `cases` for those who really are severe, and `others` for the rest. Their lengths may differ. Play every pair and return the AUC, minding the ties."),
    summary=Text("重度的人得到更高概率的对子占多大比例。", "The share of pairs in which the case has the higher probability."),
    solver=auc,
    inputs=lambda rng: (rng.integers(2, 9, rng.integers(2, 6)) / 10, rng.integers(1, 7, rng.integers(3, 8)) / 10),
    edge_cases=[(np.full(2, 0.2), np.full(3, 0.2))],
    wrong=[
        Wrong("ties-lose", lambda cases, others: np.greater.outer(cases, others).mean(),
              Text("你把平局算成了输。这样基线会得 0 分，它本该得多少？", "You count a tie as a loss. That gives the baseline 0; what should it get?"),
              label=Text("算 AUC 时把平局算成输", "Counts a tie as a loss in AUC")),
        Wrong("ties-win", lambda cases, others: np.greater_equal.outer(cases, others).mean(),
              Text("你把平局算成了赢。这样对谁都报同一个数就能得满分。", "You count a tie as a win, so giving everyone one number would earn full marks."),
              label=Text("算 AUC 时把平局算成赢", "Counts a tie as a win in AUC")),
        Wrong("upside-down", lambda cases, others: 1 - auc(cases, others),
              Text("输赢反了：重度的人概率更高才算赢。", "Wins and losses are swapped: the case should have the higher probability."),
              label=Text("算 AUC 时把输赢弄反", "Swaps wins and losses in AUC")),
        Wrong("wins-not-share", lambda cases, others: auc(cases, others) * len(cases) * len(others),
              Text("这是赢的场数，还要除以总场数。", "That is the number of wins. Divide by the number of pairs."),
              label=Text("算 AUC 时没有除以对子总数", "Counts wins for AUC without dividing by the pairs")),
    ],
    hints=[Text("用两层循环。赢记 1，平记一半，输记 0，再求平均。", "Use two loops. Score 1 for a win, a half for a tie and 0 for a loss, then average.")],
    solution=Text("每一对比一场，再求平均：", "Play each pair once, and average:"),
    code="""
        def auc(cases, others):
            points = [(a > b) + (a == b) / 2 for a in cases for b in others]
            return sum(points) / len(points)
    """,
    why=Text("函数里只有比大小，所以 AUC 看不出概率是否校准。", "The function only compares, which is why AUC is blind to calibration."),
)

EXERCISES = [ROW_AND_COLUMN, BEAT_THE_BASELINE, LOG_LOSS, COMPARABLE, UNDO_COPIES, WRITE_UP, WRITE_AUC]
