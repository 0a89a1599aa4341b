"""Set it with: ordteach assign roster.xlsx --exercises my_exercise.py"""

from ordteach.practice import Number, Section, Wrong, combinations
from ordteach.text import Text

# fmt: off
NEW_SHARE = Number(
    id="share-after-an-odds-ratio",
    lesson=4,
    level=1,
    section=Section(4, "那个 2 藏在哪里？", "So where is the 2?"),
    title=Text("优势比之后的概率", "The share after an odds ratio"),
    variants=combinations(p=[0.15, 0.2, 0.25, 0.3, 0.35, 0.4], ratio=[1.2, 1.4, 1.6, 1.8, 2.2, 2.4]),
    derive=lambda v: {"odds": v.ratio * v.p / (1 - v.p)},
    prompt=Text("评“高”的概率原是 {p}，干预的优势比是 {ratio}。干预之后的**概率**是多少？",
                "High had probability {p}, and an intervention has odds ratio {ratio}. What is the **probability** now?"),
    solver=lambda v: v.odds / (1 + v.odds),
    wrong=[
        Wrong("multiplied-the-probability", lambda v: v.ratio * v.p,
              Text("优势比乘的是优势，不是概率。", "An odds ratio multiplies the odds, not the probability."),
              label=Text("把优势比乘在概率上", "Multiplies a probability by an odds ratio")),
    ],
    hints=[Text("先把概率换成优势。", "First turn the probability into odds.")],
    solution=Text("新的优势是 {odds:.4f}，概率是 **{answer:.3f}**。",
                  "The new odds are {odds:.4f}, and the probability is **{answer:.3f}**."),
)
