"""Lesson 4: one slope at every cut makes parallel lines, and bands that shift together."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ordteach import examples
from ordteach.drawing import palette
from ordteach.drawing.charts import probability_bars
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import Scene
from ordteach.explore._live import Live
from ordteach.explore._parameters import (
    Names,
    before_and_after,
    bracketed,
    change,
    numbered,
    own_cumulative,
    short,
    threshold_sliders,
)
from ordteach.explore._record import Explorer, Slider, Values
from ordteach.models import Array, Cumulative
from ordteach.text import number, say, subscript

GRID = np.linspace(-4, 4, 49)
ENDS = GRID[[0, -1]]


@dataclass(frozen=True)
class State:
    model: Cumulative
    x: float
    curves: Array
    probabilities: Array
    odds: Array


def cumulative(
    categories: Names = None,
    alpha: ArrayLike | None = None,
    beta: float | None = None,
    **start: Any,
) -> Live:
    """Cumulative logits, cumulative curves and their gaps. Controls: x, beta, alpha1, …"""
    model = own_cumulative(examples.satisfaction(), categories, alpha, beta)

    def compute(values: Values) -> State:
        moved = Cumulative(model.categories, numbered(values, "alpha"), values["beta"])
        x = values["x"]
        probabilities = np.asarray(moved.probabilities(x))
        return State(moved, x, moved.cumulative(GRID), probabilities, moved.odds_above(x))

    thresholds, slope = threshold_sliders(model), model.beta.tolist()
    explorer = Explorer(
        "cumulative",
        say("一个斜率，管住每一刀", "One slope for every cut"),
        [Slider("x", "x", 0, -4, 4, 0.05), Slider("beta", "β", slope, -3, 3), *thresholds],
        {
            **before_and_after(),
            say("β 反号", "Reverse β"): lambda now: {"x": 1, "beta": -now["beta"]},
            "β = 0": {"x": 1, "beta": 0},
        },
        compute,
        draw,
        read,
        increasing=[slider.name for slider in thresholds],
    )
    return Live(explorer, **start)


def draw(now: State, start: State) -> Scene:
    model = now.model
    names, colours = model.categories, palette.ordered(len(model.categories))
    scene = Scene(300 + 23 * len(model.cuts))
    title = say("① 累计 logit：平行线", "① Cumulative logits: parallel")
    lines = Panel(scene, (40, 45, 200, 205), (-4, 4), (-6, 6), title)
    lines.axes([-4, -2, 0, 2, 4], [-6, -3, 0, 3, 6], "x")
    title = say("② P(Y ≤ k)：曲线之间是各档", "② P(Y ≤ k): categories lie between")
    bands = Panel(scene, (325, 45, 270, 205), (-4, 4), title=title)
    edges = [0, *now.curves.T, 1]
    for j, colour in enumerate(colours):
        bands.band(GRID, edges[j], edges[j + 1], colour, 0.3)
    bands.axes([-4, -2, 0, 2, 4], [0, 0.5, 1], "x")
    lines.vline(now.x)

    at_x = np.cumsum([0, *now.probabilities])
    for j, colour in enumerate(colours):
        top, bottom = bands.y(at_x[j + 1]), bands.y(at_x[j])
        scene.rect(bands.x(now.x) - 7, top, 14, bottom - top, colour)
    ends, first_ends, eta = model.eta(ENDS), start.model.eta(ENDS), model.eta(now.x)
    for k in range(len(model.cuts)):
        if not np.array_equal(ends, first_ends):
            lines.ghost(ENDS, first_ends[:, k])
            bands.ghost(GRID, start.curves[:, k])
        lines.line(ENDS, ends[:, k], width=2)
        bands.line(GRID, now.curves[:, k], width=2)
        if abs(eta[k]) <= 6:
            lines.dot(now.x, eta[k])
        bands.dot(now.x, at_x[k + 1])
        _draw_cut(scene, 308 + 23 * k, now, k)
    lines.end_labels([f"α{subscript(k + 1)}" for k in range(len(eta))], ends[1])
    title = say(f"③ 相减：x = {number(now.x, 2)} 处的概率", f"③ The gaps at x = {number(now.x, 2)}")
    box = (650, 45, 245, 205)
    probability_bars(scene, box, title, names, now.probabilities, colours, start.probabilities)
    return scene


def _draw_cut(scene: Scene, y: float, now: State, k: int) -> None:
    model, name = now.model, now.model.categories[k]
    sum_ = f"{number(model.alpha[k], 2)} − {bracketed(float(model.beta))} × {bracketed(now.x)}"
    below = number(now.probabilities[: k + 1].sum())
    scene.text(135, y, f"P(Y ≤ {name})", "end", room=130)
    scene.text(141, y, f"= logistic({sum_}) = {below}")
    scene.text(650, y, say(f"高于“{name}”的优势", f"odds above “{name}”"), "end", room=180)
    at_zero = model.odds_above(0)[k]
    product = f"= {short(at_zero)} × {short(now.odds[k] / at_zero)} = {short(now.odds[k])}"
    scene.text(656, y, product, bold=True, room=240)


def read(now: State, start: State) -> str:
    names, beta = now.model.categories, float(now.model.beta)
    if np.allclose(now.probabilities, start.probabilities) and now.x == start.x:
        return say(
            f"x 每增加 1，每一刀上“更高”的优势都乘以 exp(β) = {short(np.exp(beta))}；拖动 x，看各档概率是否也按同一个倍数变。",
            f"Each step of 1 in x multiplies the odds of being higher by exp(β) = {short(np.exp(beta))} at every cut; drag x and see whether the probabilities follow suit.",
        )
    factor = short(np.exp(beta * now.x))
    low, high = (change(start.probabilities[j], now.probabilities[j]) for j in (0, -1))
    ends = say(
        f"与起点相比，“{names[0]}”的概率{low}，“{names[-1]}”{high}。",
        f"Since the start, the probability of “{names[0]}” {low} and that of “{names[-1]}” {high}.",
    )
    if now.x == 0:
        return ends
    return say(
        f"与 x = 0 相比，每一刀上“更高”的优势都乘以 {factor}。{ends}",
        f"Against x = 0 the odds above every cut are multiplied by {factor}. {ends}",
    )
