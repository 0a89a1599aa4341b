"""Lesson 2: weights, their total, and the probabilities that come of dividing."""

from dataclasses import dataclass
from math import ceil, log
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ordteach import examples
from ordteach.drawing import palette
from ordteach.drawing.charts import ghost_strip, horizontal_bar, ribbons, strip, swatch
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import GHOST, Scene
from ordteach.explore._live import Live
from ordteach.explore._parameters import (
    Names,
    as_values,
    before_and_after,
    change,
    moved_multinomial,
    multinomial_sliders,
    own_multinomial,
    short,
    signed,
)
from ordteach.explore._record import Explorer, Slider, Values
from ordteach.models import Array, Multinomial
from ordteach.text import number, say

LEFT, RIGHT, ROW = 400, 880, 25


@dataclass(frozen=True)
class State:
    model: Multinomial
    x: float
    weights: Array
    probabilities: Array


def weights(
    categories: Names = None,
    alpha: ArrayLike | None = None,
    beta: ArrayLike | None = None,
    baseline: Any = None,
    **start: Any,
) -> Live:
    """From α + βx to probabilities in three steps. Controls: x, beta1, …, alpha1, …"""
    model = own_multinomial(examples.service(), categories, alpha, beta, baseline)

    def compute(values: Values) -> State:
        moved, x = moved_multinomial(model, values), values["x"]
        return State(moved, x, np.exp(moved.eta(x)), np.asarray(moved.probabilities(x)))

    last = model.others[-1]
    only_last = as_values("beta", [0] * (len(model.others) - 1) + [log(2)])
    explorer = Explorer(
        "weights",
        say("权重 → 总和 → 概率", "Weights → total → probabilities"),
        [Slider("x", say("干预 x", "Intervention x"), 0, 0, 1, 0.01), *multinomial_sliders(model)],
        {
            **before_and_after(),
            say(f"只让“{last}”的权重加倍", f"Double only “{last}”"): {"x": 1, **only_last},
        },
        compute,
        draw,
        read,
    )
    return Live(explorer, **start)


def draw(now: State, start: State) -> Scene:
    count = len(now.weights)
    total_top = 42 + ROW * count
    shares_top = total_top + 100
    scene = Scene(shares_top + 15 + ROW * max(count, 3))
    # The scale is set by the starting state, so it holds still while the sliders move.
    longest = max(5, 5 * ceil(start.weights.sum() * 1.3 / 5))
    ruler = Panel(scene, (LEFT, 22, RIGHT - LEFT, 0), (0, longest))
    for tick in np.linspace(0, longest, 6):
        scene.line([ruler.x(tick)] * 2, [24, total_top + 44], opacity=0.13)
        scene.note(ruler.x(tick), 15, f"{tick:g}", "middle")
    _draw_weights(ruler, now, start)
    joints = _draw_total(ruler, total_top, now, start)
    _draw_shares(scene, shares_top, joints, now, start)
    return scene


def _draw_weights(ruler: Panel, now: State, start: State) -> None:
    scene, model = ruler.scene, now.model
    scene.heading(10, say("① 权重 = exp(α + βx)", "① Weight = exp(α + βx)"))
    for j, colour in enumerate(palette.unordered(len(now.weights))):
        name, weight, y = model.categories[j], now.weights[j], 39 + ROW * j
        swatch(scene, 10, y, name, colour, room=92)
        if name == model.baseline:
            formula = say("基准类，恒为", "the baseline, always")
        else:
            i = model.others.index(name)
            formula = f"exp({number(model.alpha[i], 2)} {signed(model.beta[i])} × {now.x:.2f}) ="
        scene.text(330, y, formula, "end")
        scene.text(336, y, short(weight), bold=True)
        horizontal_bar(ruler, y, 0, weight, 18, colour, start.weights[j])


def _draw_total(ruler: Panel, top: float, now: State, start: State) -> Array:
    scene, total = ruler.scene, now.weights.sum()
    scene.heading(10, say("② 加起来：共同的分母", "② Add up: the shared denominator"), y=top + 4)
    scene.text(330, top + 31, " + ".join(map(short, now.weights)) + " =", "end", room=320)
    scene.text(336, top + 31, short(total), bold=True)
    horizontal_bar(ruler, top + 31, 0, total, 16, palette.GREY)
    for state, y, height, opacity in ((start, top + 5, 8, GHOST), (now, top + 16, 30, 1)):
        joints = ruler.x(np.cumsum([0, *state.weights]))
        shares, colours = np.diff(joints) / ruler.width, palette.unordered(len(now.weights))
        strip(scene, (LEFT, y, ruler.width, height), shares, colours, opacity=opacity, digits=None)
    return joints


def _draw_shares(scene: Scene, top: float, from_joints: Array, now: State, start: State) -> None:
    names, colours = now.model.categories, palette.unordered(len(now.weights))
    scene.heading(
        10, say("③ 各自除以总和：概率", "③ Divide by the total: probabilities"), y=top - 12
    )
    width = RIGHT - LEFT
    joints = strip(scene, (LEFT, top + 4, width, 44), now.probabilities, colours, names)
    ghost_strip(scene, (LEFT, top + 51, width, 8), start.probabilities, colours)
    ribbons(scene, (top - 54, top + 4), from_joints, joints, colours)
    Panel(scene, (LEFT, top + 62, width, 0)).axes([0, 0.2, 0.4, 0.6, 0.8, 1])
    for j, colour in enumerate(colours):
        y = top + 15 + ROW * j
        swatch(scene, 10, y, names[j], colour, room=92)
        scene.text(330, y, f"{short(now.weights[j])} ÷ {short(now.weights.sum())} =", "end")
        scene.text(336, y, number(now.probabilities[j]), bold=True)


def read(now: State, start: State) -> str:
    total, base = now.weights.sum(), now.model.baseline
    if np.allclose(now.weights, start.weights):
        return say(
            f"权重合计 {short(total)}，每一类的概率就是它在其中所占的份额；拖动 x，留意“{base}”。",
            f"The weights add up to {short(total)}, and each probability is a share of that total; drag x and keep an eye on “{base}”.",
        )
    j = now.model.categories.index(base)
    totals = change(start.weights.sum(), total, 2)
    shares = change(start.probabilities[j], now.probabilities[j])
    return say(
        f"“{base}”的权重一直是 1，而总和{totals}，所以它的概率{shares}。",
        f"“{base}” keeps its weight of 1 while the total {totals}, so its probability {shares}.",
    )
