"""Lesson 9: lines with different slopes meet, and beyond that point there are no probabilities."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ordteach import examples
from ordteach.drawing import palette
from ordteach.drawing.charts import probability_bars, swatch
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import Scene
from ordteach.explore._live import Live
from ordteach.explore._parameters import Names, bracketed, own_names, probabilities_at
from ordteach.explore._record import Explorer, Slider, Values
from ordteach.explore._two_cuts import CUT_COLOURS, example_ratios, ratio_sliders, with_ratios
from ordteach.models import Array, Cumulative
from ordteach.text import number, say

LIMIT = 5
GRID = np.linspace(-LIMIT, LIMIT, 51)
TICKS = [-4, -2, 0, 2, 4]


@dataclass(frozen=True)
class State:
    model: Cumulative
    x: float
    meeting: float | None  # None if the lines are parallel
    probabilities: Array | None  # None beyond the meeting point


def meeting_point(model: Cumulative) -> float | None:
    parting = np.diff(model.beta[:, 0])[0]
    return float(np.diff(model.alpha)[0] / parting) if abs(parting) > 1e-9 else None


def crossing(categories: Names = None, **start: Any) -> Live:
    """Where cumulative curves with their own slopes cross. Controls: x, ratio1, ratio2."""
    names = own_names(categories, examples.SATISFACTION, same_count=True)

    def compute(values: Values) -> State:
        model = with_ratios(names, values)
        eta = model.eta(values["x"])
        # Right on the meeting point, rounding may leave the cuts a hair out of order.
        p = model.from_eta(np.sort(eta)) if eta[1] - eta[0] > -1e-9 else None
        return State(model, values["x"], meeting_point(model), p)

    example, meeting = example_ratios(), meeting_point(examples.unequal_thresholds())
    explorer = Explorer(
        "crossing",
        say("不平行的线，迟早会相交", "Lines that are not parallel must meet"),
        [Slider("x", "x", 0, -LIMIT, LIMIT), *ratio_sliders()],
        {
            say("干预后（x = 1）", "After (x = 1)"): {**example, "x": 1},
            say("正好在交点", "At the crossing"): {**example, "x": meeting},
            say("越过交点（x = −3）", "Beyond it (x = −3)"): {**example, "x": -3},
            say("对调两个 OR", "Swap the two ORs"): {"ratio1": 1.1, "ratio2": 3},
            say("差别很小（2 和 1.8）", "A small gap (2 and 1.8)"): {"ratio1": 2, "ratio2": 1.8},
        },
        compute,
        draw,
        read,
    )
    return Live(explorer, **start)


def draw(now: State, start: State) -> Scene:
    scene, model = Scene(368), now.model
    names, colours = model.categories, palette.ordered(3)
    title = say("① 累计 logit", "① Cumulative logits")
    lines = Panel(scene, (40, 45, 235, 195), (-LIMIT, LIMIT), (-6, 6), title)
    lines.axes(TICKS, [-6, -3, 0, 3, 6], "x")
    title = say("② 累计概率：曲线之间是各档", "② Cumulative probabilities")
    curves = Panel(scene, (335, 45, 280, 195), (-LIMIT, LIMIT), title=title)
    edge = float(np.clip(LIMIT if now.meeting is None else now.meeting, -LIMIT, LIMIT))
    valid = np.linspace(-LIMIT * np.sign(edge), edge, 41)
    edges = [0, *model.cumulative(valid).T, 1]
    for j, colour in enumerate(colours):
        curves.band(valid, edges[j], edges[j + 1], colour, 0.3)
    curves.axes(TICKS, [0, 0.5, 1], "x")

    moved = not np.array_equal(model.beta, start.model.beta)
    for panel, xs, height, first in (
        (lines, GRID[[0, -1]], model.eta, start.model.eta),
        (curves, GRID, model.cumulative, start.model.cumulative),
    ):
        if abs(edge) < LIMIT:
            _rule_out(panel, edge)
        panel.vline(now.x)
        for k, colour in enumerate(CUT_COLOURS):
            if moved:
                panel.ghost(xs, first(xs)[:, k], colour)
            panel.line(xs, height(xs)[:, k], colour, 2.5)
            if abs(height(now.x)[k]) <= 6:
                panel.dot(now.x, height(now.x)[k], colour, hollow=now.probabilities is None)

    title = probabilities_at(now.x)
    box = (675, 45, 220, 195)
    if now.probabilities is None:
        Panel(scene, box, title=title)
        scene.outline(*box)
        scene.text(785, 128, say("不存在", "There are none"), "middle", 20, bold=True)
        scene.text(785, 158, say("模型在这里不成立", "The model fails here"), "middle")
    else:
        probability_bars(scene, box, title, names, now.probabilities, colours, start.probabilities)
    _draw_sums(scene, now)
    return scene


def _rule_out(panel: Panel, edge: float) -> None:
    """Hatch the side of the meeting point that lies away from x = 0."""
    left, right = sorted((panel.x(edge), panel.x(LIMIT * np.sign(edge))))
    scene = panel.scene
    scene.rect(left, panel.top, right - left, panel.height, palette.GREY, 0.15)
    for foot in np.arange(left - panel.height, right, 14):
        xs = np.clip([foot, foot + panel.height], left, right)
        scene.line(xs, panel.bottom - (xs - foot), palette.GREY, opacity=0.5)
    panel.vline(edge, dashed=True)
    middle = np.clip((left + right) / 2, panel.left + 34, panel.right - 34)
    scene.text(middle, panel.top - 9, say("不可能", "impossible"), "middle", 13, bold=True)


def _draw_sums(scene: Scene, now: State) -> None:
    model, below = now.model, now.model.cumulative(now.x)
    for k, colour in enumerate(CUT_COLOURS):
        y, eta = 304 + 24 * k, f"{number(model.alpha[k], 2)} − {bracketed(model.beta[k, 0])}"
        swatch(scene, 10, y, f"P(Y ≤ {model.categories[k]})", colour, room=115)
        scene.text(148, y, f"= logistic({eta} × {bracketed(now.x)}) = {number(below[k])}")
    gap = f"{number(below[1])} − {number(below[0])}"
    if now.probabilities is None:
        words = say(f"相减：{gap} < 0，不是概率", f"Subtract: {gap} < 0, not a probability")
    else:
        words = f"P({model.categories[1]}) = {gap} = {number(now.probabilities[1])}"
    scene.text(28, 352, words, bold=True, room=480)
    scene.text(560, 304, say("交点：α₁ − β₁x = α₂ − β₂x", "They meet where α₁ − β₁x = α₂ − β₂x"))
    if now.meeting is None:
        words = say("β₁ = β₂，没有交点", "β₁ = β₂, so they never do")
    else:
        rise, run = np.diff(model.alpha)[0], np.diff(model.beta[:, 0])[0]
        words = f"x = {number(rise)} ÷ {bracketed(run, 3)} = {number(now.meeting, 2)}"
    scene.text(560, 328, words, bold=True)


def read(now: State, start: State) -> str:
    if now.meeting is None:
        return say(
            "两个优势比相等，两条线平行：无论 x 取多少，三档概率都合法。",
            "The two odds ratios are equal and the lines parallel, so every x has valid probabilities.",
        )
    (low, middle, _), at = now.model.categories, number(now.meeting, 2)
    if now.probabilities is None:
        return say(
            f"越过了交点 x = {at}：“不超过{middle}”的人竟比“{low}”的人还少。这不可能，所以模型在这里给不出任何概率。",
            f"Past the crossing at x = {at}, fewer people would be “{middle} or below” than “{low}”. That cannot be, so the model gives no probabilities here.",
        )
    if abs(now.meeting) > LIMIT:
        return say(
            f"两条线仍会相交，但交点远在 x = {at}；图中这段范围内的概率都合法。",
            f"The lines still meet, but far away at x = {at}; every x in the picture has valid probabilities.",
        )
    share = number(now.probabilities[1])
    return say(
        f"“{middle}”的概率是两条曲线之间的高度，现在是 {share}；在交点 x = {at} 处，它恰好被挤成 0。",
        f"The probability of “{middle}” is the height between the curves, now {share}; at the crossing, x = {at}, it is squeezed to exactly 0.",
    )
