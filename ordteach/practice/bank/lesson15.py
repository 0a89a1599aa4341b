"""Lesson 15: from a survey file to a report."""

from math import exp
from typing import Any

import numpy as np

from ordteach.models import Array
from ordteach.practice import Choice, Function, Number, Option, Section, Values, Wrong, combinations
from ordteach.tables import Table
from ordteach.text import Text, say

# The formatter is off, so that each sentence stands right above its translation.
# fmt: off

PLAN = Section(15, "先写计划，再打开文件", "Write the plan before you open the file")
LOOK = Section(15, "看一眼文件", "Look at the file")
CODES = Section(15, "陷阱一：未作答的代码", "Trap 1: codes for no answer")
NUMBERS = Section(15, "陷阱二：用数字表示的类别", "Trap 2: categories written as numbers")
ORDER = Section(15, "陷阱三：文字没有顺序", "Trap 3: words have no order")
WORKBENCH = Section(15, "工作台：用鼠标做一遍", "The workbench: once with the mouse")
YOURS_TO_WRITE = Section(15, "报告写不了的，要你自己写", "What no report can write for you")
PROTECT = Section(15, "保护受访者", "Protect your respondents")
MISREADINGS = Section(15, "常见的误读", "The usual misreadings")
ODDS_MISREAD = Section(7, "误读 1（A）：把优势当成概率", "Misreading 1 (A): odds taken for probability")
P_MISREAD = Section(7, "误读 6（H）：让 p 值说了它没说的话", "Misreading 6 (H): making p say what it did not")

ROWS_USED = Number(
    id="rows-in-the-analysis",
    lesson=15,
    level=2,
    section=WORKBENCH,
    title=Text("样本量该写多少？", "What is your n?"),
    variants=[
        {"n": n, "y": y, "x": x, "both": both, "other": other}
        for n, y, x, both, other in [(520, 18, 47, 11, 60), (386, 23, 35, 9, 41), (745, 31, 88, 14, 52), (612, 27, 54, 16, 73)]
    ] + [
        {"n": n, "y": y, "x": x, "both": both, "other": other}
        for n in (348, 415, 463, 537, 584, 659, 702, 826)
        for y, x, both, other in [(16, 39, 7, 45), (21, 52, 12, 38), (25, 43, 8, 67), (29, 64, 17, 56), (14, 58, 6, 81)]
    ],
    prompt=Text("你收回 {n} 份问卷，要用收入和性别解释满意度。满意度有 {y} 人拒答，收入有 {x} 人填了 −3（跳过），其中 {both} 人两题都没答；性别人人都填了。另有 {other} 人只空着最后的“意见与建议”，这一题不在模型里。\n\n正确设定未作答的代码之后，分析用到多少行？",
                "You have {n} questionnaires and want to explain satisfaction by income and sex. {y} people refused the question on satisfaction and {x} have −3 (skipped) for income; {both} of them did both. Everyone gave their sex. Another {other} left only the closing “Any comments?” blank, which is not in the model.\n\nOnce the missing-value codes are declared, how many rows does the analysis use?"),
    digits=0,
    solver=lambda v: v.n - v.y - v.x + v.both,
    wrong=[
        Wrong("dropped-twice", lambda v: v.n - v.y - v.x,
              Text("两题都没答的人被你剔除了两次。", "You have dropped the people who missed both questions twice."),
              label=Text("算样本量时把缺两题的人减了两次", "Takes people who lack two answers off the sample size twice")),
        Wrong("kept-the-skip-code", lambda v: v.n - v.y,
              Text("−3 不是收入。解释变量缺失的行也用不上。", "−3 is no income. A row that lacks a predictor cannot be used either."),
              label=Text("把未作答的代码当成真实回答", "Takes a missing-value code for a real answer"), section=CODES),
        Wrong("dropped-for-unused-column", lambda v: v.n - v.y - v.x + v.both - v.other,
              Text("不在模型里的题空着，不妨碍这一行参加分析。", "A blank in a question outside the model does not cost you the row."),
              label=Text("因模型之外的变量缺失而剔除整行", "Drops rows for blanks in a variable outside the model")),
        Wrong("rows-read", lambda v: v.n,
              Text("这是读入的行数，还没有剔除任何一行。", "That is the number of rows read, before any is dropped."),
              label=Text("把收回的份数当成分析的样本量", "Reports the rows read as the sample analysed")),
    ],
    hints=[
        Text("只看模型里的变量：缺了其中任何一个，整行就不用。", "Look only at the model’s variables: a row that lacks any of them is dropped."),
        Text("至少缺一题的人数 = 两题各自缺失的人数之和 − 两题都缺的人数。", "Those missing at least one = the two counts added up − those missing both."),
    ],
    solution=Text("至少缺一题的有 {y} + {x} − {both} 人，从 {n} 里减去，得 **{answer:.0f}**。“意见与建议”不在模型里，不影响样本量。",
                  "{y} + {x} − {both} people lack at least one answer. Taking them from {n} leaves **{answer:.0f}**. The comments are not in the model and cost nothing."),
    why=Text("论文里两个数都要写：收回多少，分析了多少。", "Report both numbers: how many came back, and how many were analysed."),
)


def mean_answer(values: Array, codes: list[int]) -> float:
    return float(values[~np.isin(values, codes)].mean())


def _answers(rng: np.random.Generator) -> tuple[Array, list[int]]:
    codes = [[-3, 99], [-9, -8, 98], [9, -1]][rng.integers(3)]
    values = np.concatenate([rng.integers(1, 6, rng.integers(4, 9)), codes])
    return rng.permutation(values), codes


MEAN_ANSWER = Function(
    id="write-mean-answer",
    lesson=15,
    level=3,
    section=CODES,
    title=Text("不让代码混进平均数", "Keep the codes out of the mean"),
    prompt=Text("写一个函数 `mean_answer(values, codes)`，返回**真实回答**的平均数。`values` 是 numpy 数组，`codes` 是表示未作答的代码的列表；真实回答至少有一个。\n\n注意，有的量表从 −2 到 2，负数不一定是代码。",
                "Write `mean_answer(values, codes)`, which returns the mean of the **real answers**. `values` is a numpy array and `codes` lists the codes for no answer. There is at least one real answer.\n\nMind that some scales run from −2 to 2, so a negative number need not be a code."),
    summary=Text("不在 codes 里的那些值的平均数。", "The mean of the values that are not among the codes."),
    solver=mean_answer,
    inputs=_answers,
    edge_cases=[(np.array([-2, -1, 0, 2, 2, 99]), [99]), (np.array([97, 99, 62]), [-3])],
    wrong=[
        Wrong("codes-counted", lambda values, codes: values.mean(),
              Text("代码也被当作回答算进去了。", "The codes were averaged in as if they were answers."),
              label=Text("把未作答的代码当成真实回答", "Takes a missing-value code for a real answer")),
        Wrong("codes-as-zero", lambda values, codes: np.where(np.isin(values, codes), 0, values).mean(),
              Text("未作答不等于答了 0：这些人也不该留在分母里。", "No answer is not an answer of 0: those people must leave the denominator too."),
              label=Text("把未作答当成 0", "Treats no answer as an answer of 0")),
        Wrong("first-code-only", lambda values, codes: values[values != codes[0]].mean(),
              Text("`codes` 里可能不止一个代码。", "`codes` may hold more than one code."),
              label=Text("有几个未作答的代码却只去掉一个", "Removes only one of several missing-value codes")),
        Wrong("dropped-negatives", lambda values, codes: values[values >= 0].mean(),
              Text("不要凭正负来猜。哪些是代码，只有 `codes` 说了算。", "Do not guess from the sign. Only `codes` says what is a code."),
              label=Text("凭正负号猜哪些是未作答的代码", "Guesses the missing-value codes from their sign")),
    ],
    hints=[
        Text("`np.isin(values, codes)` 对每个值回答“它是不是代码”。", "`np.isin(values, codes)` says of each value whether it is a code."),
        Text("`~` 把真假对调；`values[条件]` 只留下条件为真的值。", "`~` swaps true and false, and `values[condition]` keeps the values where it is true."),
    ],
    solution=Text("先挑出真实回答，再求平均：", "Pick out the real answers, then average them:"),
    code="""
        import numpy as np

        def mean_answer(values, codes):
            return values[~np.isin(values, codes)].mean()
    """,
)

REVERSED = Number(
    id="scale-ran-backwards",
    lesson=15,
    level=1,
    section=ORDER,
    title=Text("量表是倒着编的", "The scale ran backwards"),
    variants=[{"ratio": ratio} for ratio in (0.4, 0.32, 0.625, 0.25, 0.16)] + combinations(ratio=[k / 100 for k in range(21, 66) if k not in (25, 32, 40, 50)]),
    prompt=Text("你按代码 1 < 2 < 3 < 4 < 5 拟合了累计 logit 模型，住校生相对走读生的 OR 是 {ratio}。交稿前你发现，问卷上 1 是“非常满意”，5 是“非常不满意”。\n\n住校生**更满意**的优势是走读生的多少倍？",
                "You fitted a cumulative logit with the codes in the order 1 < 2 < 3 < 4 < 5, and the OR of boarders against day students is {ratio}. Just before handing in, you notice that 1 was “very satisfied” and 5 “very dissatisfied”.\n\nWhat is the boarders’ odds ratio for being **more satisfied**?"),
    digits=2,
    solver=lambda v: 1 / v.ratio,
    wrong=[
        Wrong("order-does-not-matter", lambda v: v.ratio,
              Text("这是“代码更大”的优势比，而代码越大越不满意。", "That is the odds ratio for a larger code, and a larger code is less satisfied."),
              label=Text("以为结果的顺序颠倒后优势比不变", "Thinks reversing the outcome leaves the odds ratio as it is")),
        Wrong("one-minus", lambda v: 1 - v.ratio,
              Text("用 1 去减，适用于概率。事件反过来时，优势怎么变？", "Subtracting from 1 works for a probability. What do odds do when the event is turned round?"),
              label=Text("顺序颠倒时用 1 减优势比", "Reverses an odds ratio by taking it from 1"), section=WORKBENCH),
        Wrong("negated-the-ratio", lambda v: -v.ratio,
              Text("变号的是 β。OR = exp(β) 永远是正数。", "It is β that changes sign. OR = exp(β) is always positive."),
              label=Text("顺序颠倒时给优势比加负号", "Reverses an odds ratio by changing its sign"), section=WORKBENCH),
        Wrong("mirrored-about-one", lambda v: 2 - v.ratio,
              Text("优势比按乘法对称，不按加法对称：减半的反面是加倍。", "Odds ratios mirror by multiplying, not adding: the opposite of halving is doubling."),
              label=Text("以为优势比在 1 两侧按加减对称", "Mirrors an odds ratio about 1 by adding, not dividing"), section=WORKBENCH),
    ],
    hints=[
        Text("顺序颠倒，β 变成 −β。", "Reversing the order turns β into −β."),
        Text("exp(−β) 和 exp(β) 是什么关系？", "How is exp(−β) related to exp(β)?"),
    ],
    solution=Text("顺序颠倒后 β 变号，OR 变成倒数：1/{ratio} = **{answer:.2f}**。住校生更满意，和原先的读法正好相反。",
                  "Reversing the order changes the sign of β, so the OR becomes its reciprocal: 1/{ratio} = **{answer:.2f}**. Boarders are more satisfied, the opposite of your first reading."),
    why=Text("p 值一点没变，所以只有核对赋值表才能发现这种错。", "The p-value is unchanged, so only a look at the coding table reveals this mistake."),
)


def _coding(v: Values) -> Table:
    number, categories = say("数值", "Number"), say("分类", "Categorical")
    rows = [
        [say("健康自评", "Self-rated health"), say("有序结果", "Ordinal outcome"), say("差 < 一般 < 好 < 不知道", "Poor < Fair < Good < Don’t know")],
        [say("年龄（岁）", "Age in years"), number, say(f"{v.youngest} 至 99", f"{v.youngest} to 99")],
        [say("所在城区", "District"), number, say(f"1 至 {v.districts}", f"1 to {v.districts}")],
        [say("性别", "Sex"), categories, say("2（参照），1", "2 (reference), 1")],
        [say("锻炼频率", "Exercise"), categories, say(f"1（参照），2，3，{v.code}", f"1 (reference), 2, 3, {v.code}")],
    ]
    return Table([say("变量", "Variable"), say("处理方式", "Treated as"), say("赋值", "Coding")], rows)


CODING_TABLE = Choice(
    id="check-the-coding-table",
    lesson=15,
    level=2,
    section=LOOK,
    title=Text("给赋值表挑错", "Check the coding table"),
    variants=[{"youngest": a, "districts": d, "code": c} for a, d, c in [(60, 6, 9), (65, 8, 8), (70, 5, 99), (55, 7, 98)]],
    prompt=Text("下面是一项虚构的老年人调查的变量赋值表。编码说明写着：年龄人人都填了；城区按名称编号；锻炼频率有三个选项，{code} 表示拒答。\n\n哪些地方**必须**改了再运行？",
                "This is the coding table of an invented survey of older people. The codebook says that everyone gave an age, districts are numbered by name, and exercise has three options, with {code} for a refusal.\n\nWhat **must** be changed before it is run again?"),
    exhibit=_coding,
    multiple=True,
    options=[
        Option("dont-know-on-top",
               Text("把健康自评里的“不知道”记为未作答。", "Mark “Don’t know” in health as no answer."),
               Text("它现在被当成了比“好”更好的一级。", "As it stands, it ranks as better than Good."), right=True,
               label=Text("把“不知道”“不适用”也排进等级", "Counts “don’t know” or “does not apply” as a level of the scale"), section=CODES),
        Option("district-as-number",
               Text("把所在城区改为分类变量。", "Treat district as categories."),
               Text("城区的编号换一种编法，意思不变。", "The districts could be renumbered and nothing would be lost."), right=True,
               label=Text("把用数字编码的类别当成数值", "Enters categories coded as numbers as a quantity"), section=NUMBERS),
        Option("refusal-as-level",
               Text("把锻炼频率里的 {code} 记为未作答。", "Mark {code} in exercise as no answer."),
               Text("它现在被当成了第四种锻炼频率。", "As it stands, it is a fourth amount of exercise."), right=True,
               label=Text("把未作答的代码当成真实回答", "Takes a missing-value code for a real answer"), section=CODES),
        Option("every-99-is-a-code",
               Text("把年龄里的 99 记为未作答。", "Mark 99 in age as no answer."),
               Text("再读一遍编码说明，想想调查的是谁。", "Read the codebook again, and recall who was surveyed."),
               label=Text("不查编码说明，见到 99 就当缺失", "Treats every 99 as missing, whatever the codebook says"), section=CODES),
        Option("reference-must-be-first",
               Text("把性别的参照水平改为 1。", "Make 1 the reference level of sex."),
               Text("换参照水平会改变模型的预测吗？", "Does another reference level change what the model predicts?"),
               label=Text("以为参照水平必须是第一个", "Thinks the reference level must be the first one"), section=WORKBENCH),
    ],
    hints=[
        Text("对每一行问三件事：有没有未作答的代码？数字是不是类别？顺序对不对？", "Ask three things of each row. Any code for no answer? Are the numbers categories? Is the order right?"),
    ],
    solution=Text("“不知道”不是量表上的一级，{code} 不是一种锻炼频率，城区的编号不是数量。99 岁在这里是真实的年龄；参照水平选哪个都对，写清楚就行。",
                  "“Don’t know” is no step of the scale, {code} is no amount of exercise, and a district’s number is no quantity. Here 99 is a real age, and either reference level is right so long as you state it."),
)

FISHING = Number(
    id="chance-of-a-star",
    lesson=15,
    level=2,
    section=PLAN,
    title=Text("总能找到一颗星", "There is always a star"),
    variants=[
        # Tries × level stays below 1, so that adding the chances up still looks like a probability.
        *combinations(tries=[12, 8, 15, 10, 18, 5, 6, 7, 9, 11, 13, 14, 16, 17, 19], alpha=[0.05]),
        *combinations(tries=range(4, 10), alpha=[0.1]),
        *combinations(tries=range(24, 61, 2), alpha=[0.01]),
    ],
    derive=lambda v: {"quiet": 1 - v.alpha},
    prompt=Text("一位同学没有计划，把 {tries} 道题逐个放进模型，只报告 p < {alpha:.2f} 的。假设这些题其实都与结果无关，各次检验也相互独立。\n\n他**至少找到一个**“显著”结果的概率是多少？",
                "A student with no plan tries {tries} questions in the model, one at a time, and reports those with p < {alpha:.2f}. Suppose that none is really related to the outcome and that the tests are independent.\n\nWhat is the probability of **at least one** “significant” result?"),
    digits=2,
    solver=lambda v: 1 - v.quiet**v.tries,
    wrong=[
        Wrong("one-test", lambda v: v.alpha,
              Text("这是只做一次检验时的概率。", "That is the probability for a single test."),
              label=Text("以为检验再多，假阳性的概率也不变", "Thinks many tests risk a false positive no more than one")),
        Wrong("added-up", lambda v: v.alpha * v.tries,
              Text("这是显著结果的期望个数。照这样加下去，概率会超过 1。", "That is the expected number of stars. Keep adding like this and the probability passes 1."),
              label=Text("把各次检验的假阳性概率直接相加", "Adds up the tests’ chances of a false positive")),
        Wrong("none-at-all", lambda v: v.quiet**v.tries,
              Text("这是一个也没找到的概率。还差一步。", "That is the probability of finding none. One step is left."),
              label=Text("把“全不显著”当成“至少一个显著”", "Gives the chance of no false positive, not of at least one")),
    ],
    hints=[Text("先求每一次都不显著的概率。", "First find the probability that every test comes out not significant.")],
    solution=Text("一个都不显著的概率是 {quiet} 的 {tries} 次方。用 1 去减，得 **{answer:.2f}**。",
                  "The probability of no star is {quiet} to the power {tries}. Taking it from 1 gives **{answer:.2f}**."),
    why=Text("所以要先写计划，并且把试过的分析都报告出来。", "Hence the plan comes first, and every analysis that you tried gets reported."),
)


def _result(v: Values) -> dict[str, Any]:
    def ratio(beta: float, se: float) -> list[float]:
        return [exp(beta), exp(beta - 1.96 * se), exp(beta + 1.96 * se)]

    club, job = ratio(v.club, 0.19), ratio(v.job, 0.27)
    return {"rows": [club, job], "ratio": club[0], "low": job[1], "high": job[2], "used": v.n - v.lost}


def _results_table(v: Values) -> Table:
    names = [say("参加社团（对不参加）", "In a club (against not)"), say("做兼职（对不做）", "Has a job (against not)")]
    header = [say("变量", "Variable"), "OR", say("95% 区间下限", "95% lower"), say("95% 区间上限", "95% upper")]
    return Table(header, [[name, *row] for name, row in zip(names, v.rows, strict=True)], digits=2)


WRITE_UP = Choice(
    id="ready-to-hand-in",
    lesson=15,
    level=2,
    section=MISREADINGS,
    title=Text("交稿前的最后一遍", "One last read before handing in"),
    variants=[
        {"club": club, "job": job, "n": n, "lost": lost}
        for club, job, n, lost in [(0.74, -0.31, 460, 38), (0.59, -0.22, 515, 44), (0.92, 0.28, 392, 27), (0.66, -0.4, 604, 51)]
    ],
    derive=_result,
    prompt=Text("一项虚构的调查在班级群里发链接，收回 {n} 份，其中 {lost} 份有缺失。校园生活满意度（低 < 中 < 高）的累计 logit 结果如下。哪些句子**可以**留在论文里？",
                "An invented survey posted its link in class group chats and got {n} replies, {lost} of them incomplete. Below is the cumulative logit for satisfaction with campus life (Low < Medium < High). Which sentences **can stay** in the thesis?"),
    exhibit=_results_table,
    multiple=True,
    options=[
        Option("odds",
               Text("兼职情况相同时，社团成员满意度更高的优势是非成员的 {ratio:.2f} 倍。", "With jobs held fixed, club members had {ratio:.2f} times the odds of higher satisfaction."),
               Text("说的是优势，也交代了调整的变量。", "It speaks of odds, and says what was adjusted for."), right=True,
               label=Text("认不出调整后优势比的正确写法", "Rejects a correct statement of an adjusted odds ratio"), section=ODDS_MISREAD),
        Option("sampling",
               Text("分析的 {used} 人是自愿填答的，不是随机样本。", "The {used} students analysed were volunteers, not a random sample."),
               Text("这正是软件不知道、要由你来写的事。", "That is just what the software cannot know and you must write."), right=True,
               label=Text("不知道报告要交代样本是怎么来的", "Does not see that a report must say how the sample was drawn"), section=YOURS_TO_WRITE),
        Option("odds-as-probability",
               Text("兼职情况相同时，社团成员高度满意的概率是非成员的 {ratio:.2f} 倍。", "With jobs held fixed, club members were {ratio:.2f} times as likely to be highly satisfied."),
               Text("OR 乘的是概率吗？", "Is it a probability that an OR multiplies?"),
               label=Text("把优势比当成概率的倍数", "Reads an odds ratio as a ratio of probabilities"), section=ODDS_MISREAD),
        Option("not-significant-is-no-effect",
               Text("兼职的区间包含 1，可见兼职与满意度没有关系。", "The interval for jobs includes 1, so jobs are unrelated to satisfaction."),
               Text("区间从 {low:.2f} 到 {high:.2f}。除了 1，它还包含哪些值？", "The interval runs from {low:.2f} to {high:.2f}. What else does it include, besides 1?"),
               label=Text("把不显著当成没有作用", "Reads “not significant” as “no effect”"), section=P_MISREAD),
        Option("association-as-cause",
               Text("调整兼职情况之后，参加社团仍然提高了学生的满意度。", "Even after adjusting for jobs, joining a club raised satisfaction."),
               Text("会不会是本来就满意的学生更愿意参加社团？", "Might students who were already satisfied be keener to join?"),
               label=Text("把关联当成因果", "Reads association as cause"), section=P_MISREAD),
    ],
    hints=[Text("逐句检查：优势还是概率？关联还是因果？“没发现”还是“没有”？", "Check each sentence. Odds or probability? Association or cause? “Not found” or “not there”?")],
    solution=Text("关于优势和抽样的两句可以留下。OR 不是概率的倍数；{low:.2f} 到 {high:.2f} 的区间既容得下没有关联，也容得下不小的关联；一次性的调查说明不了因果。",
                  "The sentences on odds and on sampling can stay. An OR is no ratio of probabilities; an interval from {low:.2f} to {high:.2f} allows both no association and a sizeable one; and a single survey does not show cause."),
)

PRIVACY = Choice(
    id="where-the-data-may-go",
    lesson=15,
    level=1,
    section=PROTECT,
    title=Text("这份文件能传到哪里？", "Where may this file go?"),
    variants=[{"n": n} for n in (240, 180, 315)],
    prompt=Text("你的文件里有 {n} 名同学的姓名、学号、班级、出生日期和抑郁量表等级，你向他们承诺过保密。应当怎样分析它？",
                "Your file holds the name, student number, class, date of birth and depression grade of {n} classmates, and you promised them confidentiality. How should you analyse it?"),
    options=[
        Option("own-computer",
               Text("在自己的电脑上，分析一份删去身份信息的副本。", "On your own computer, from a copy without identifying columns."),
               Text("数据不离开本机，副本里也只有分析要用的东西。", "The data stay with you, and the copy holds only what the analysis needs."), right=True),
        Option("unticked-is-not-sent",
               Text("传到 Binder，但不勾选姓名和学号这两列。", "On Binder, leaving the name and the student number unticked."),
               Text("上传发生在勾选之前。传上去的是哪些列？", "The upload comes before the ticking. Which columns does it carry?"),
               label=Text("以为没勾选的列就不会上传", "Thinks that unticked columns are not uploaded")),
        Option("no-name-is-anonymous",
               Text("删去姓名一列，文件就匿名了，再传到 Binder。", "On Binder, after deleting the names to make the file anonymous."),
               Text("凭学号，或者凭班级加生日，能不能认出一个人？", "Could a student number, or a class and a birthday, pick someone out?"),
               label=Text("以为删去姓名就算匿名", "Thinks deleting names makes data anonymous")),
        Option("outputs-travel-too",
               Text("在自己的电脑上，显示前几行核对，再把笔记本发给同学看。", "On your own computer, showing the first rows in a notebook that you share."),
               Text("文件没有发出去。可是显示过的那几行，保存在哪里？", "The file stays with you. But where are the rows that you displayed saved?"),
               label=Text("忘了显示过的数据会随笔记本保存", "Forgets that displayed rows are saved in a notebook")),
    ],
    hints=[Text("分开想两件事：文件去了哪里，文件里有什么。", "Think of two things separately: where the file goes, and what is in it.")],
    solution=Text("Binder 是公共服务器，上传的是整个文件；去掉姓名之后，学号或生日照样能认出人；显示过的行会跟着笔记本走。请在本机分析，并且只保留要用的列。",
                  "Binder is a public server and an upload sends the whole file. Without names, a student number or a birthday still identifies people, and displayed rows travel with a notebook. Work on your own computer, and keep only the columns that you need."),
)

EXERCISES = [ROWS_USED, MEAN_ANSWER, CODING_TABLE, REVERSED, FISHING, WRITE_UP, PRIVACY]
