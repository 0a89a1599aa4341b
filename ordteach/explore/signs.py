"""Lesson 4: five programs print one model, and a slope read with the wrong sign turns it round."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ordteach import examples
from ordteach.drawing import palette
from ordteach.drawing.charts import legend, strip
from ordteach.drawing.scene import MUTED, Scene
from ordteach.explore._live import Live
from ordteach.explore._parameters import Names, change, own_cumulative, short
from ordteach.explore._record import Choice, Explorer, Slider, Values
from ordteach.models import Array, Cumulative
from ordteach.text import number, say

# Each program's usual command, and the sign before bx in its equation for logit P(Y ≤ k).
PROGRAMS = {
    "R": ("polr, clm", -1),
    "Stata": ("ologit", -1),
    "SPSS": ("PLUM", -1),
    "SAS": ("PROC LOGISTIC", +1),
    "statsmodels": ("OrderedModel", -1),
}
EQUATIONS = {-1: "α − bx", +1: "α + bx"}


@dataclass(frozen=True)
class State:
    model: Cumulative
    program: str
    reading: int
    before: Array
    after: Array
    as_read: Array

    def printed_slope(self, program: str) -> float:
        return -PROGRAMS[program][1] * float(self.model.beta)

    def printed_thresholds(self, program: str) -> Array:
        alpha = self.model.alpha
        return np.append(alpha[0], np.log(np.diff(alpha))) if program == "statsmodels" else alpha


def signs(
    categories: Names = None,
    alpha: ArrayLike | None = None,
    beta: float | None = None,
    **start: Any,
) -> Live:
    """One model as each program prints it. Controls: program, reading (−1 or 1), beta."""
    model = own_cumulative(examples.satisfaction(), categories, alpha, beta)

    def compute(values: Values) -> State:
        program, reading = values["program"], values["reading"]
        truth = Cumulative(model.categories, model.alpha, values["beta"])
        before, after = truth.probabilities([0, 1])[:]
        # Reading with the other sign is the same as walking x the other way.
        as_read = truth.probabilities(reading * PROGRAMS[program][1])[:]
        return State(truth, program, reading, before, after, as_read)

    explorer = Explorer(
        "signs",
        say("先看方程，再读系数", "Read the equation before the coefficient"),
        [
            Choice("program", say("输出来自", "Output from"), "R", {p: p for p in PROGRAMS}),
            Choice("reading", say("你以为方程是", "You assume"), -1, EQUATIONS),
            Slider("beta", say("真实的 β", "True β"), model.beta.tolist(), -3, 3),
        ],
        {
            say("用 R 的习惯读 SAS", "SAS read the R way"): {"program": "SAS", "reading": -1},
            say("用 SAS 的习惯读 SPSS", "SPSS read the SAS way"): {"program": "SPSS", "reading": 1},
            say("正确地读 SAS", "SAS read rightly"): {"program": "SAS", "reading": 1},
        },
        compute,
        draw,
        read,
    )
    return Live(explorer, **start)


def draw(now: State, start: State) -> Scene:
    scene = Scene(345)
    _draw_printouts(scene, now)
    names, colours = now.model.categories, palette.ordered(len(now.before))
    scene.heading(10, say("② 由此算出的概率", "② The probabilities that follow"), y=200)
    legend(scene, 300, 199, names, colours)
    slope, sign = number(now.printed_slope(now.program), 2), EQUATIONS[now.reading][2]
    rows = (
        ("x = 0", now.before),
        (say("x = 1，真实情况", "x = 1, in truth"), now.after),
        (say("x = 1，你算的：", "x = 1, your way: ") + f"α {sign} ({slope})", now.as_read),
    )
    for joint in 244.5 + 615 * np.cumsum(now.before)[:-1]:
        scene.line([joint, joint], [210, 342], opacity=0.6, width=1.5)
    for i, (label, shares) in enumerate(rows):
        top = 218 + 42 * i
        scene.text(235, top + 16, label, "end", bold=i == 2)
        strip(scene, (245, top, 615, 32), shares, colours, names)
    scene.text(880, 318, "✓" if np.allclose(now.after, now.as_read) else "✗", "middle", 24, True)
    return scene


def _draw_printouts(scene: Scene, now: State) -> None:
    scene.heading(10, say("① 同一个模型，五份输出", "① One model, five printouts"))
    headings = (
        "logit P(Y ≤ k) =",
        say("打印的 b", "printed b"),
        say("打印的阈值", "printed thresholds"),
    )
    for x, heading in zip((270, 410, 510), headings, strict=True):
        scene.note(x, 37, heading)
    for i, (program, (command, sign)) in enumerate(PROGRAMS.items()):
        y, chosen = 61 + 26 * i, program == now.program
        if chosen:
            scene.rect(6, y - 13, 888, 26, palette.SKY, 0.25)
        scene.text(14, y, program, bold=chosen)
        scene.text(125, y, command, size=14, opacity=MUTED)
        scene.text(270, y, EQUATIONS[sign], bold=chosen)
        scene.text(465, y, number(now.printed_slope(program)), "end", bold=chosen)
        thresholds = ", ".join(map(number, now.printed_thresholds(program)))
        width = scene.text(510, y, thresholds, bold=chosen, room=240)
        if program == "statsmodels" and len(now.before) > 2:
            note = say("← α₁，然后是 log(间距)", "← α₁, then log(gaps)")
            scene.note(520 + width, y, note, room=372 - width)


def read(now: State, start: State) -> str:
    top, slope = now.model.categories[-1], number(now.printed_slope(now.program))
    truth = change(now.before[-1], now.after[-1])
    if np.allclose(now.after, now.as_read):
        factor = short(np.exp(float(now.model.beta)))
        return say(
            f"{now.program} 打印 b = {slope}，你算得对：更高等级的优势乘以 {factor}，“{top}”的概率{truth}。",
            f"{now.program} prints b = {slope} and you get it right: the odds of higher categories are multiplied by {factor}, and the probability of “{top}” {truth}.",
        )
    claim = change(now.before[-1], now.as_read[-1])
    return say(
        f"{now.program} 打印 b = {slope}，你把方向读反了：你会报告“{top}”的概率{claim}，其实它{truth}。",
        f"{now.program} prints b = {slope} and you have it backwards: you would report that the probability of “{top}” {claim}, when it {truth}.",
    )
