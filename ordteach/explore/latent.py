"""Lesson 4: a hidden score slides under fixed thresholds, and its areas are the probabilities."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ordteach import examples
from ordteach.drawing import palette
from ordteach.drawing.charts import probability_bars, swatch
from ordteach.drawing.lettering import spread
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
    threshold_sliders,
)
from ordteach.explore._record import Choice, Explorer, Slider, Values
from ordteach.models import LINKS, Array, Cumulative
from ordteach.text import number, say, subscript

REACH = 7
GRID = np.linspace(-REACH, REACH, 113)


@dataclass(frozen=True)
class State:
    model: Cumulative
    x: float
    shift: float
    probabilities: Array

    def density(self, score: Array) -> Array:
        return LINKS[self.model.link].pdf(score - self.shift)


def latent(
    categories: Names = None,
    alpha: ArrayLike | None = None,
    beta: float | None = None,
    **start: Any,
) -> Live:
    """Density → areas → bars. Controls: x, beta, link, alpha1, …"""
    model = own_cumulative(examples.satisfaction(), categories, alpha, beta)

    def compute(values: Values) -> State:
        x, slope = values["x"], values["beta"]
        moved = Cumulative(model.categories, numbered(values, "alpha"), slope, values["link"])
        return State(moved, x, slope * x, np.asarray(moved.probabilities(x)))

    thresholds = threshold_sliders(model)
    explorer = Explorer(
        "latent",
        say("看不见的分数，看得见的等级", "A hidden score behind the rating"),
        [
            Slider("x", "x", 0, -2, 2, 0.05),
            Slider("beta", "β", model.beta.tolist(), -3, 3),
            *thresholds,
            Choice("link", say("连接函数", "Link"), "logit", {name: name for name in LINKS}),
        ],
        {
            **before_and_after(),
            say("正态误差（probit）", "Normal errors (probit)"): {"link": "probit"},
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
    scene = Scene(290 + 22 * len(names))
    title = say(
        "① 潜变量的密度，被阈值切成几块", "① The density of the hidden score, cut at the thresholds"
    )
    panel = Panel(scene, (40, 45, 550, 190), (-REACH, REACH), (0, 0.41), title)
    score = f"Y* = βx + ε = {number(float(model.beta), 2)} × {bracketed(now.x)} + ε"
    panel.axes(range(-6, 7, 2), [0, 0.2, 0.4], score)
    edges = [-REACH, *model.alpha, REACH]
    for j, colour in enumerate(colours):
        low, high = edges[j : j + 2]
        scores = np.array([low, *GRID[(low < GRID) & (high > GRID)], high])
        panel.band(scores, 0, now.density(scores), colour, 0.9)
    if (now.shift, model.link) != (start.shift, start.model.link):
        panel.ghost(GRID, start.density(GRID))
    panel.line(GRID, now.density(GRID), width=2)
    label_xs = spread(panel.x(model.alpha).tolist(), 24, panel.left, panel.right)
    for k, label_x in enumerate(label_xs):
        panel.vline(start.model.alpha[k], opacity=0.3, dashed=True)
        panel.vline(model.alpha[k], opacity=0.9)
        scene.text(label_x, panel.top - 10, f"α{subscript(k + 1)}", "middle")
    scene.pointer(panel.x(now.shift), panel.bottom - 12, 12)
    title = say("② 每块的面积就是概率", "② Each area is a probability")
    box = (650, 45, 245, 190)
    probability_bars(scene, box, title, names, now.probabilities, colours, start.probabilities)
    _draw_differences(scene, 296, now, colours)
    return scene


def _draw_differences(scene: Scene, top: float, now: State, colours: list[str]) -> None:
    terms = ["0", *(f"F({number(a, 2)} − {bracketed(now.shift)})" for a in now.model.alpha), "1"]
    values = ["0", *map(number, now.model.cumulative(now.x)), "1"]
    for j, colour in enumerate(colours):
        y = top + 22 * j
        swatch(scene, 120, y, now.model.categories[j], colour, room=100)
        scene.text(390, y, terms[j + 1], "end")
        scene.text(396, y, f"− {terms[j]}")
        scene.text(560, y, f"= {values[j + 1]} − {values[j]}")
        scene.text(685, y, f"= {number(now.probabilities[j])}", bold=True)


def read(now: State, start: State) -> str:
    top = now.model.categories[-1]
    moved = change(start.probabilities[-1], now.probabilities[-1])
    step = now.shift - start.shift
    causes = []
    if abs(step) > 0.005:
        side = say("右", "right") if step > 0 else say("左", "left")
        distance = number(abs(step), 2)
        causes.append(
            say(f"整座山向{side}平移了 {distance}", f"the whole hill slid {side} by {distance}")
        )
    if not np.allclose(now.model.alpha, start.model.alpha):
        causes.append(say("阈值挪了位置", "the thresholds moved"))
    if now.model.link != start.model.link:
        causes.append(say("误差 ε 换了一种分布", "the error ε took another shape"))
    if not causes:
        return say(
            "每个人的分数是 βx（▲）加上自己的误差 ε，落在哪两道阈值之间就报哪一档；拖动 x，山会移动，阈值不动。",
            "Each person’s score is βx (▲) plus their own error ε, and the thresholds it lands between decide the rating; drag x and the hill moves while the thresholds stay.",
        )
    return say(
        f"{'，'.join(causes)}，“{top}”的面积{moved}。",
        f"The area of “{top}” {moved}: {' and '.join(causes)}.",
    )
