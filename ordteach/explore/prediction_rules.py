"""Lesson 7: two ways to turn four probabilities into one predicted category."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from ordteach.drawing import palette
from ordteach.drawing.charts import bars, strip
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import MUTED, Scene
from ordteach.explore._live import Live
from ordteach.explore._record import Choice, Explorer, Slider, Values
from ordteach.models import Array, Cumulative
from ordteach.text import Text, number, say

ENDS = (-1.5, 3.0)
GRID = np.linspace(*ENDS, 46)
RULES = {
    "most_probable": Text("概率最大", "Most probable"),
    "threshold": Text("阈值（中位）", "Threshold (median)"),
}
COLOURS = palette.ordered(4)


class Case:
    """The synthetic obesity fit as a function of βx, and all that no control changes."""

    def __init__(self) -> None:
        from ordteach import datasets
        from ordteach.fitting import fit
        from ordteach.inference.evaluation import evaluate
        from ordteach.inference.metrics import choose

        f = fit("obesity ~ sex + exercise", datasets.obesity("en"))
        self.model = Cumulative(f.categories, f.params[:3], 1)
        # βx of the eight groups, as (sex, exercise).
        self.groups = np.add.outer([0, f.params[3]], [0, *f.params[4:]])
        self.curves = np.asarray(self.model.probabilities(GRID))
        self.results = {rule: evaluate(f, rule=rule) for rule in RULES}
        self.baseline = self.results["most_probable"].baseline.accuracy
        fine = np.asarray(self.model.probabilities(np.linspace(*ENDS, 900)))
        self.stretches = {rule: np.bincount(choose(fine, rule)) / len(fine) for rule in RULES}


_case = cache(Case)


@dataclass(frozen=True)
class State:
    case: Case
    score: float
    rule: str
    probabilities: Array
    predicted: dict[str, int]  # the category under each rule
    confusion: Array
    accuracy: float
    steps_off: float


def prediction_rules(**start: Any) -> Live:
    """The most probable category against the median one. Controls: score (βx), rule."""
    from ordteach.inference.metrics import choose

    case = _case()

    def compute(values: Values) -> State:
        score, rule = values["score"], values["rule"]
        p, result = np.asarray(case.model.probabilities(score)), case.results[rule]
        predicted = {name: int(choose(p, name)) + 1 for name in RULES}
        counts, distance = result.card.confusion, np.abs(np.subtract.outer(range(4), range(4)))
        steps_off = float(np.average(distance, weights=counts))
        return State(case, score, rule, p, predicted, counts, result.accuracy, steps_off)

    explorer = Explorer(
        "prediction_rules",
        say("同一个模型，两种预测（合成数据）", "One model, two predictions (synthetic data)"),
        [
            Slider("score", "βx", 0, *ENDS),
            Choice("rule", say("规则", "Rule"), "most_probable", RULES),
        ],
        {
            say(f"性别 0，锻炼情况 {j + 1}", f"sex 0, exercise {j + 1}"): (
                lambda _, score=score: {"score": score}
            )
            for j, score in enumerate(case.groups[0].tolist())
        },
        compute,
        draw,
        read,
    )
    return Live(explorer, **start)


def draw(now: State, start: State) -> Scene:
    scene = Scene(365)
    _draw_map(scene, now)
    _draw_person(scene, now, start)
    _draw_confusion(scene, now)
    return scene


def _point_at(scene: Scene, x: float, top: float) -> None:
    """Notches in both edges of a strip, which leave its label readable."""
    scene.line([x, x], [top - 4, top + 5], width=3)
    scene.line([x, x], [top + 17, top + 26], width=3)


def _draw_map(scene: Scene, now: State) -> None:
    title = say("① 四档的概率随 βx 变化", "① The four probabilities along βx")
    panel = Panel(scene, (40, 45, 300, 150), ENDS, (0, 0.8), title)
    panel.axes([-1, 0, 1, 2, 3], [0, 0.4, 0.8])
    panel.vline(now.score)
    for j, colour in enumerate(COLOURS):
        panel.line(GRID, now.case.curves[:, j], colour)
        panel.dot(now.score, now.probabilities[j], colour)
    panel.end_labels(range(1, 5), now.case.curves[-1], COLOURS)
    x = panel.x(now.score)
    for y, rule in zip((245, 298), RULES, strict=True):
        chosen = rule == now.rule
        label = f"{RULES[rule]} → {now.predicted[rule]}"
        scene.text(40, y - 12, label, size=14, bold=chosen, opacity=1 if chosen else MUTED)
        box = (panel.left, y, panel.width, 22)
        strip(scene, box, now.case.stretches[rule], COLOURS, range(1, 5), digits=None)
        _point_at(scene, x, y)
    for score in now.case.groups.ravel():
        scene.pointer(panel.x(score), 325, 8, opacity=0.7)
    note = say("▲ 数据里八个组的位置", "▲ where the eight groups in the data lie")
    scene.note(40, 350, note)


def _draw_person(scene: Scene, now: State, start: State) -> None:
    title = say(f"② βx = {number(now.score, 2)} 的人", f"② A person at βx = {number(now.score, 2)}")
    panel = Panel(scene, (415, 45, 210, 150), y=(0, 0.8), title=title)
    panel.axes(y_ticks=[0, 0.4, 0.8])
    bars(panel, range(1, 5), now.probabilities, COLOURS, start.probabilities)
    tallest, median = now.predicted.values()
    text = say(f"↑ 最高的柱子：{tallest}", f"↑ The tallest bar: {tallest}")
    scene.text(415, 233, text, size=14, bold=now.rule == "most_probable")
    text = say(f"↓ 首尾相接，正中间是：{median}", f"↓ End to end, the middle is in: {median}")
    scene.text(415, 278, text, size=14, bold=now.rule == "threshold")
    strip(scene, (415, 298, 210, 22), now.probabilities, COLOURS, range(1, 5), digits=None)
    _point_at(scene, 520, 298)
    scene.note(520, 338, "0.5", "middle")


def _draw_confusion(scene: Scene, now: State) -> None:
    left, top, size = 712, 68, 44
    scene.heading(665, f"③ {RULES[now.rule]}" + say("，", ", ") + "n = 438", room=232)
    scene.note(left + 2 * size, 38, say("预测", "Predicted"), "middle")
    scene.note(left - 5, 57, say("实际", "Observed"), "end")
    for i, row in enumerate(now.confusion):
        scene.text(left + size * (i + 0.5), 57, i + 1, "middle", 14)
        scene.text(left - 12, top + size * (i + 0.5), i + 1, "end", 14)
        for j, count in enumerate(row):
            x, y = left + size * j, top + size * i
            scene.rect(x, y, size - 2, size - 2, palette.BLUE, round(0.04 + count / 100, 2))
            if i == j:
                far_x, far_y = x + size - 2, y + size - 2
                scene.line([x, far_x, far_x, x, x], [y, y, far_y, far_y, y], width=1.5)
            scene.text(x + size / 2 - 1, y + size / 2 - 1, int(count), "middle", bold=i == j)
    lines = [
        (say("准确率（样本内）", "Accuracy (in-sample)"), number(now.accuracy)),
        (say("基线：全猜 2", "Baseline: always 2"), number(now.case.baseline)),
        (say("平均差几档", "Mean levels off"), number(now.steps_off, 2)),
    ]
    for i, (label, value) in enumerate(lines):
        scene.text(675, 272 + 26 * i, label, size=14)
        scene.text(886, 272 + 26 * i, value, "end", bold=i != 1)


def read(now: State, start: State) -> str:
    tallest, median = now.predicted.values()
    person = say(
        f"对这个人，概率最大的是 {tallest}，阈值规则却给出 {median}。",
        f"For this person level {tallest} is the most probable, yet the threshold rule says {median}. ",
    )
    if tallest == median:
        person = say(f"对这个人，两种规则都预测 {median}。", f"Here both rules predict {median}. ")
    right, off = int(np.trace(now.confusion)), number(now.steps_off, 2)
    name = str(RULES[now.rule]).lower()
    return person + say(
        f"用“{name}”规则，438 人里猜中 {right} 人，平均差 {off} 档。",
        f"The “{name}” rule gets {right} of the 438 right, and is {off} levels off on average.",
    )
