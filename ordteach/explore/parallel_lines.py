"""Lesson 8: the one slope that a fit reports when the cuts have two, and what that gets wrong."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ordteach import examples
from ordteach.drawing import palette
from ordteach.drawing.charts import horizontal_bar, strip, swatch
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import Scene
from ordteach.explore._live import Live
from ordteach.explore._parameters import Names, own_names, short, signed
from ordteach.explore._record import Explorer, Values
from ordteach.explore._two_cuts import CUT_COLOURS, example_ratios, ratio_sliders, with_ratios
from ordteach.models import Array, Cumulative
from ordteach.text import number, say

GROUPS = np.array([0.0, 1.0])


@dataclass(frozen=True)
class State:
    truth: Cumulative
    fitted: Cumulative  # where a parallel fit settles, given two equal and endless groups
    errors: Array  # (group, category): fitted less true

    @property
    def common(self) -> float:
        return float(np.exp(self.fitted.beta))


def parallel_lines(categories: Names = None, **start: Any) -> Live:
    """Two true odds ratios against the one that is fitted. Controls: ratio1, ratio2."""
    from ordteach.fitting import fit_counts

    names = own_names(categories, examples.SATISFACTION, same_count=True)

    def compute(values: Values) -> State:
        truth = with_ratios(names, values)
        p = np.asarray(truth.probabilities(GROUPS))
        *alpha, beta = fit_counts(GROUPS, 1000 * p[None]).estimates[0].round(9)
        fitted = Cumulative(names, alpha, beta)
        return State(truth, fitted, (fitted.probabilities(GROUPS) - p).round(7))

    explorer = Explorer(
        "parallel_lines",
        say("两个优势比，硬塞进一个斜率", "Two odds ratios squeezed into one slope"),
        ratio_sliders(),
        {
            say("3 和 1.1", "3 and 1.1"): example_ratios(),
            say("平行（2 和 2）", "Parallel (2 and 2)"): {"ratio1": 2, "ratio2": 2},
            say("差别很小（2 和 1.8）", "A small gap (2 and 1.8)"): {"ratio1": 2, "ratio2": 1.8},
            say("两极分化（0.5 和 2）", "Polarised (0.5 and 2)"): {"ratio1": 0.5, "ratio2": 2},
        },
        compute,
        draw,
        read,
    )
    return Live(explorer, **start)


def draw(now: State, start: State) -> Scene:
    scene = Scene(366)
    _draw_lines(scene, now, start)
    _draw_shares(scene, now)
    _draw_errors(scene, now, start)
    true, fitted = (np.diff(m.probabilities(GROUPS)[:], axis=0)[0] for m in (now.truth, now.fitted))
    scene.text(395, 304, say("干预带来的变化", "Change from x = 0 to 1"), "start", bold=True)
    scene.text(570, 328, say("真实", "true"), "end")
    scene.text(570, 352, say("一个斜率", "one slope"), "end")
    for j, colour in enumerate(palette.ordered(3)):
        left = 600 + 100 * j
        swatch(scene, left, 304, now.truth.categories[j], colour, room=76)
        scene.text(left, 328, signed(true[j], 3))
        scene.text(left, 352, signed(fitted[j], 3), bold=True)
    return scene


def _draw_lines(scene: Scene, now: State, start: State) -> None:
    title = say("① 高于每一刀的对数优势", "① Log odds above each cut")
    panel = Panel(scene, (40, 45, 190, 210), (-0.08, 1.08), (-2.2, 3.2), title)
    panel.axes({0: "x = 0", 1: "x = 1"}, [-2, -1, 0, 1, 2, 3])
    true, fitted, first = (-m.eta(GROUPS) for m in (now.truth, now.fitted, start.truth))
    for k, colour in enumerate(CUT_COLOURS):
        if not np.allclose(true[:, k], first[:, k]):
            panel.line(GROUPS, first[:, k], colour, 2, opacity=0.25)
        panel.line(GROUPS, true[:, k], colour)
        panel.line(GROUPS, fitted[:, k], width=2, dashed=True)
        for x, y in zip(GROUPS, true[:, k], strict=True):
            panel.dot(x, y, colour)
        name, ratio = now.truth.categories[k], short(np.exp(now.truth.beta[k, 0]))
        words = say(f"真实，高于“{name}”：OR = {ratio}", f"true, above “{name}”: OR = {ratio}")
        swatch(scene, 10, 304 + 24 * k, words, colour, room=330)
    scene.line([6, 24], [352, 352], width=2, dashed=True)
    fit = f"OR = exp({number(float(now.fitted.beta))}) = {short(now.common)}"
    scene.text(28, 352, say("一个斜率：", "one slope: ") + fit, bold=True)


def _draw_shares(scene: Scene, now: State) -> None:
    scene.heading(265, say("② 各档的概率", "② Each level’s probability"))
    rows = ((say("真实", "true"), now.truth), (say("一个斜率", "one slope"), now.fitted))
    for group, x in enumerate(GROUPS):
        top = 70 + 112 * group
        scene.text(265, top - 14, f"x = {x:g}", bold=True)
        for i, (label, model) in enumerate(rows):
            y, p = top + 28 * i, model.probabilities(x)
            scene.text(335, y + 13, label, "end", 14)
            joints = strip(scene, (343, y, 305, 26), p, palette.ordered(3), digits=None)
            # The numbers stand outside the strips, where even a thin share has room for its own.
            places = (362, np.clip((joints[1] + joints[2]) / 2, 410, 581), 629)
            for place, share in zip(places, p, strict=True):
                scene.text(place, top - 11 + 76 * i, number(share), "middle", 14)


def _draw_errors(scene: Scene, now: State, start: State) -> None:
    title = say("③ 误差：拟合 − 真实", "③ Error: fitted − true")
    panel = Panel(scene, (700, 45, 135, 210), (-0.2, 0.2), title=title)
    panel.axes([-0.2, 0, 0.2])
    panel.vline(0)
    for group, j in np.ndindex(now.errors.shape):
        error, first = float(now.errors[group, j]), float(start.errors[group, j])
        y = 73 + 112 * group + 24 * j
        horizontal_bar(panel, y, 0, error, 17, palette.ordered(3)[j], first)
        scene.text(895, y, number(error), "end", 14, bold=True)


def read(now: State, start: State) -> str:
    first, second = map(short, np.exp(now.truth.beta[:, 0]))
    if first == second:
        return say(
            f"两刀的优势比都是 {first}，一个斜率恰好够用，概率没有误差。",
            f"The odds ratio is {first} at both cuts, so one slope is just right and the probabilities have no error.",
        )
    common, worst = short(now.common), number(np.abs(now.errors).max())
    return say(
        f"真实的优势比是 {first} 和 {second}，模型却只报告一个 {common}；即使样本无限大，概率也会错出 {worst} 之多。",
        f"The true odds ratios are {first} and {second}, but the model reports {common}; even with endless data, a probability is out by {worst}.",
    )
