"""Lesson 5: paint half the buses blue, and ask three models how many people still drive."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from ordteach import examples
from ordteach.drawing import palette
from ordteach.drawing.charts import ghost_strip, legend, strip
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import GHOST, Scene
from ordteach.explore._live import Live
from ordteach.explore._parameters import Names, change, own_names
from ordteach.explore._record import Explorer, Slider, Values
from ordteach.models import Array, softmax
from ordteach.text import number, say

COLOURS = [palette.GREEN, palette.RED, palette.BLUE]
EQUAL_UTILITIES = np.zeros(3)
LAMBDAS = np.linspace(0.01, 1, 25)
# Closer together near 1, where the curve turns sharply.
RHOS = 1 - np.linspace(1, 0.1, 25) ** 2


@dataclass(frozen=True)
class State:
    names: list[str]
    lam: float
    rho: float
    nested: Array
    probit: Array


def _nested(lam: float) -> Array:
    return examples.nested_buses(lam).probabilities(EQUAL_UTILITIES)[:]


def _probit(rho: float) -> Array:
    return examples.correlated_buses(rho).probabilities(EQUAL_UTILITIES)[:]


@cache
def _car_curves() -> tuple[list[float], list[float]]:
    return [_nested(lam)[0] for lam in LAMBDAS], [_probit(rho)[0] for rho in RHOS]


def red_blue_bus(categories: Names = None, **start: Any) -> Live:
    """One distinct option and two alike, under three models. Controls: lam, rho."""
    names = own_names(categories, examples.BUSES, same_count=True)

    def compute(values: Values) -> State:
        lam, rho = values["lam"], values["rho"]
        return State(names, lam, rho, _nested(lam), _probit(rho))

    explorer = Explorer(
        "red_blue_bus",
        say("多了一个几乎一样的选项", "One more option, almost the same as another"),
        [
            Slider("lam", say("嵌套 logit 的 λ", "Nested logit λ"), 1, 0.01, 1, 0.01),
            Slider("rho", say("probit 的 ρ", "Probit ρ"), 0, 0, 0.99, 0.01),
        ],
        {
            say("两者毫不相干", "Nothing in common"): {"lam": 1, "rho": 0},
            say("有些相像（λ = ρ = 0.5）", "Partly alike (λ = ρ = 0.5)"): {"lam": 0.5, "rho": 0.5},
            say("几乎一模一样", "All but identical"): {"lam": 0.01, "rho": 0.99},
        },
        compute,
        draw,
        read,
    )
    return Live(explorer, **start)


def draw(now: State, start: State) -> Scene:
    scene, (car, _, blue) = Scene(365), now.names
    scene.heading(10, say("① 各模型给出的份额", "① The shares that each model gives"))
    nested = f"1 / (1 + 2^{now.lam:.2f}) = {number(now.nested[0])}"
    probit = f"¼ + arcsin((1 + {now.rho:.2f}) / 2) / 2π = {number(now.probit[0])}"
    two, three = np.append(softmax(EQUAL_UTILITIES[:2]), 0), softmax(EQUAL_UTILITIES)
    rows = (
        (say(f"还没有“{blue}”时", f"Before “{blue}”"), "1 / 2", two, two),
        (say("普通 logit", "Plain logit"), "1 / 3", three, three),
        (say("嵌套 logit", "Nested logit"), nested, now.nested, start.nested),
        (say("多项 probit", "Multinomial probit"), probit, now.probit, start.probit),
    )
    for i, (label, formula, shares, first) in enumerate(rows):
        top = 52 + 76 * i
        scene.text(10, top - 11, label, bold=True, size=14, room=200)
        scene.text(530, top - 11, formula, "end")
        strip(scene, (10, top, 520, 32), shares, COLOURS, now.names)
        if not np.allclose(shares, first):
            ghost_strip(scene, (10, top + 34, 520, 6), first, COLOURS)
        scene.pointer(269.5, top + 33)
    legend(scene, 10, 345, now.names, COLOURS, room=370)
    scene.note(530, 345, say("▲ 原来的 1/2", "▲ the original 1/2"), "end")

    by_lambda, by_rho = _car_curves()
    title = say(f"② “{car}”的份额", f"② The share of “{car}”")
    nested_panel = Panel(scene, (610, 45, 275, 105), (0, 1), (0.3, 0.52), title)
    probit_panel = Panel(scene, (610, 212, 275, 105), (0, 1), (0.3, 0.52))
    labels = (
        say("λ（越小越像）", "λ (smaller: more alike)"),
        say("ρ（越大越像）", "ρ (larger: more alike)"),
    )
    for panel, label, xs, curve, first_dot, dot in (
        (nested_panel, labels[0], LAMBDAS, by_lambda, (start.lam, start.nested[0]), (now.lam, now.nested[0])),
        (probit_panel, labels[1], RHOS, by_rho, (start.rho, start.probit[0]), (now.rho, now.probit[0])),
    ):  # fmt: skip
        panel.axes([0, 0.5, 1], {1 / 3: "1/3", 1 / 2: "1/2"}, label)
        panel.line(xs, curve, COLOURS[0])
        panel.dot(*first_dot, radius=6, opacity=GHOST, hollow=True)
        panel.dot(*dot, radius=6)
    return scene


def read(now: State, start: State) -> str:
    car, red, blue = now.names
    if (now.lam, now.rho) == (1, 0):
        return say(
            f"把“{red}”和“{blue}”当成毫不相干，三个模型都让“{car}”从 1/2 掉到 1/3；调小 λ 或调大 ρ，告诉模型它们很像。",
            f"With “{red}” and “{blue}” treated as unrelated, all three models cut “{car}” from 1/2 to 1/3; lower λ or raise ρ to tell them that the two are alike.",
        )
    nested, probit = change(start.nested[0], now.nested[0]), change(start.probit[0], now.probit[0])
    return say(
        f"“{car}”的份额在嵌套 logit 下{nested}，在 probit 下{probit}；普通 logit 无从表达“相像”，只能停在 1/3。",
        f"The share of “{car}” {nested} under nested logit and {probit} under probit; plain logit has no way to say “alike” and is stuck at 1/3.",
    )
