"""Lesson 2: straight log ratios make bent probabilities, which can fall under a positive slope."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ordteach import examples
from ordteach.drawing import palette
from ordteach.drawing.charts import probability_bars, swatch
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import Scene
from ordteach.explore._live import Live
from ordteach.explore._parameters import (
    Names,
    as_values,
    bracketed,
    change,
    moved_multinomial,
    multinomial_sliders,
    own_multinomial,
    probabilities_at,
)
from ordteach.explore._record import Explorer, Slider, Values
from ordteach.models import Array, Multinomial
from ordteach.text import number, say

GRID = np.linspace(-4, 4, 65)
ENDS = GRID[[0, -1]]


@dataclass(frozen=True)
class State:
    model: Multinomial
    x: float
    slopes: Array  # of every category, the baseline's 0 included
    lines: Array
    curves: Array
    probabilities: Array

    @property
    def average_slope(self) -> float:
        return float(self.probabilities @ self.slopes)


def multinomial_curves(
    categories: Names = None,
    alpha: ArrayLike | None = None,
    beta: ArrayLike | None = None,
    baseline: Any = None,
    **start: Any,
) -> Live:
    """Log ratios and probabilities along x. Controls: x, beta1, …, alpha1, …"""
    model = own_multinomial(examples.overtaken(), categories, alpha, beta, baseline)

    def compute(values: Values) -> State:
        moved, x = moved_multinomial(model, values), values["x"]
        lines = moved.eta(ENDS)
        slopes = (lines[1] - lines[0]) / (ENDS[1] - ENDS[0])
        everywhere = np.asarray(moved.probabilities([*GRID, x]))
        return State(moved, x, slopes, lines, everywhere[:-1], everywhere[-1])

    same = as_values("beta", [model.beta[0]] * len(model.beta))
    explorer = Explorer(
        "multinomial_curves",
        say("斜率为正，概率也会下降", "A positive slope, and a falling probability"),
        [Slider("x", "x", 0, -4, 4, 0.05), *multinomial_sliders(model)],
        {
            "x = −2": {"x": -2},
            "x = 0": {"x": 0},
            "x = 1": {"x": 1},
            say("x = 1，各 β 相同", "x = 1, equal β"): {"x": 1, **same},
        },
        compute,
        draw,
        read,
    )
    return Live(explorer, **start)


def draw(now: State, start: State) -> Scene:
    names, colours = now.model.categories, palette.unordered(len(now.slopes))
    scene = Scene(304 + 22 * len(names))
    title = say("① 对数比 α + βx：直线", "① Log ratios α + βx: straight")
    lines = Panel(scene, (40, 45, 210, 200), (-4, 4), (-6, 6), title)
    lines.axes([-4, -2, 0, 2, 4], [-6, -3, 0, 3, 6], "x")
    curves = Panel(
        scene, (305, 45, 270, 200), (-4, 4), title=say("② 概率：曲线", "② Probabilities: bent")
    )
    curves.axes([-4, -2, 0, 2, 4], [0, 0.5, 1], "x")
    lines.vline(now.x)
    curves.vline(now.x)
    eta, moved = now.model.eta(now.x), not np.array_equal(now.lines, start.lines)
    for j, colour in enumerate(colours):
        if moved:
            lines.ghost(ENDS, start.lines[:, j], colour)
            curves.ghost(GRID, start.curves[:, j], colour)
        lines.line(ENDS, now.lines[:, j], colour)
        curves.line(GRID, now.curves[:, j], colour)
        if abs(eta[j]) <= 6:
            lines.dot(now.x, eta[j], colour, 6)
        curves.dot(now.x, now.probabilities[j], colour, 6)
    title = probabilities_at(now.x)
    box = (630, 45, 265, 200)
    probability_bars(scene, box, title, names, now.probabilities, colours, start.probabilities)
    _draw_rates(scene, 303, now, colours)
    return scene


def _draw_rates(scene: Scene, top: float, now: State, colours: list[str]) -> None:
    average = now.average_slope
    rule = say("概率的变化率 = P × (β − 平均斜率)", "Rate of change = P × (β − average slope)")
    scene.text(10, top, rule, bold=True)
    scene.text(
        10, top + 22, say("平均斜率 = Σ P β = ", "average slope = Σ P β = ") + number(average, 2)
    )
    for j, colour in enumerate(colours):
        y, p, slope = top + 22 * j, now.probabilities[j], now.slopes[j]
        rate = p * (slope - average)
        swatch(scene, 375, y, now.model.categories[j], colour, room=100)
        scene.text(700, y, f"{number(p)} × ({number(slope, 2)} − {bracketed(average)}) =", "end")
        scene.text(758, y, number(rate), "end", bold=True)
        scene.text(772, y, _direction(rate))


def _direction(rate: float) -> str:
    if number(rate) == number(0):
        return say("几乎不变", "about level")
    return say("↑ 正在上升", "↑ rising") if rate > 0 else say("↓ 正在下降", "↓ falling")


def read(now: State, start: State) -> str:
    # The category whose slope starts in the middle is the one that surprises.
    j = int(np.argsort(start.slopes, kind="stable")[len(now.slopes) // 2])
    name, slope, average = now.model.categories[j], now.slopes[j], now.average_slope
    own, mean = number(slope, 2), number(average, 2)
    if own == mean:
        trend = say(
            "与平均斜率持平，曲线在这里是平的",
            "matches the average slope, so its curve is level here",
        )
    elif slope > average:
        trend = say(
            f"高于平均斜率 {mean}，曲线在这里上升",
            f"beats the average of {mean}, so its curve climbs here",
        )
    else:
        trend = say(
            f"低于平均斜率 {mean}，曲线在这里下降",
            f"trails the average of {mean}, so its curve drops here",
        )
    if np.allclose(now.probabilities, start.probabilities):
        return say(f"“{name}”的斜率 {own} {trend}。", f"The slope of “{name}”, {own}, {trend}.")
    moved = change(start.probabilities[j], now.probabilities[j])
    return say(
        f"“{name}”的概率{moved}；它的斜率 {own} {trend}。",
        f"The probability of “{name}” {moved}; its slope, {own}, {trend}.",
    )
