"""Lesson 5: under a logit, whatever one option gains, all the others lose in proportion."""

from dataclasses import dataclass
from math import log
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ordteach import examples
from ordteach.drawing import palette
from ordteach.drawing.charts import horizontal_bar, probability_bars, swatch
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import MUTED, Scene
from ordteach.errors import DataError
from ordteach.explore._live import Live
from ordteach.explore._parameters import Names, change, numbered, own_names, short
from ordteach.explore._record import Explorer, Slider, Values
from ordteach.models import Array, softmax
from ordteach.models.checks import one_each
from ordteach.text import listed, number, say


@dataclass(frozen=True)
class State:
    names: list[str]  # the newcomer is last
    boosts: Array
    weights: Array
    probabilities: Array


def substitution(
    categories: Names = None,
    shares: ArrayLike | None = None,
    newcomer: str | None = None,
    **start: Any,
) -> Live:
    """Improve an option or open a new one. Controls: boost1, …, new_weight."""
    names = own_names(categories, examples.COMMUTE)
    if shares is None:
        shares = examples.TOWN_SHARES if len(names) == 3 else np.full(len(names), 1 / len(names))
    first = one_each(shares, "shares", names)
    if first.min() < 0.001 or abs(first.sum() - 1) > 0.01:
        raise DataError(
            say(
                "shares 的每一项至少是 0.001，合计为 1。",
                "shares must each be at least 0.001, and add up to 1.",
            )
        )
    new = say("地铁", "Metro") if newcomer is None else str(newcomer)

    def compute(values: Values) -> State:
        boosts = np.array(numbered(values, "boost"))
        weights = np.append(first * np.exp(boosts), values["new_weight"])
        with np.errstate(divide="ignore"):  # an option that is not open has utility −∞
            return State([*names, new], boosts, weights, softmax(np.log(weights)))

    explorer = Explorer(
        "substitution",
        say("有人得到，其他人按比例失去", "One gains, and the rest lose in proportion"),
        [
            *(
                Slider(f"boost{j + 1}", say(f"{name}效用 +", f"{name} utility +"), 0, -2, 2)
                for j, name in enumerate(names)
            ),
            Slider("new_weight", say(f"{new}的权重", f"{new} weight"), 0, 0, 2, 0.01),
        ],
        {
            say(f"“{names[1]}”的权重加倍", f"Double the weight of “{names[1]}”"): {
                "boost2": log(2)
            },
            say(f"“{names[0]}”的权重减半", f"Halve the weight of “{names[0]}”"): {
                "boost1": -log(2)
            },
            say(f"新增“{new}”", f"Add “{new}”"): {"new_weight": 0.25},
        },
        compute,
        draw,
        read,
    )
    return Live(explorer, **start)


def draw(now: State, start: State) -> Scene:
    scene, names = Scene(340), now.names
    colours = palette.unordered(len(names))
    title = say("① 份额（虚线是起点）", "① Shares (dashed: the start)")
    box = (40, 45, 370, 205)
    probability_bars(scene, box, title, names, now.probabilities, colours, start.probabilities)

    _draw_changes(scene, now, start, colours)
    a, b = _pair(now, start)
    total = short(now.weights.sum())
    top, bottom = number(now.weights[a]), number(now.weights[b])
    scene.text(300, 312, f"P({names[a]}) / P({names[b]}) =", "end", 17, room=290)
    for y, weight in ((299, top), (326, bottom)):
        scene.text(365, y, f"{weight} ÷", "end", 17)
        width = scene.text(371, y, total, size=17, opacity=MUTED)
        scene.line([369, 373 + width], [y + 7, y - 7], palette.RED, 2)
    scene.line([306, 415], [312, 312], width=1.5)
    ratio = short(now.probabilities[a] / now.probabilities[b])
    scene.text(424, 312, f"= {ratio}", size=17, bold=True)
    note = say("共同的分母约掉了，别的选项插不上手", "The total cancels: no other option has a say")
    scene.note(520, 312, note)
    return scene


def _draw_changes(scene: Scene, now: State, start: State, colours: list[str]) -> None:
    title = say("② 每个份额是原来的几倍", "② Each share as a multiple of its start")
    scene.heading(455, title)
    panel = Panel(scene, (570, 45, 240, 205), (0, 2))
    panel.axes({factor: f"×{factor:g}" for factor in (0, 0.5, 1, 1.5, 2)})
    factors = now.probabilities[:-1] / start.probabilities[:-1]
    for j, factor in enumerate(factors):
        y = panel.top + panel.height * (j + 0.5) / len(factors)
        swatch(scene, 455, y, now.names[j], colours[j], room=92)
        horizontal_bar(panel, y, 1, factor, 26, colours[j])
        scene.text(895, y, f"× {number(factor, 3 if factor < 10 else 1)}", "end", bold=True)
    panel.vline(1)
    if len(same := _untouched(now, start)) > 1:
        panel.vline(factors[same[0]], dashed=True)


def _untouched(now: State, start: State) -> list[int]:
    return np.flatnonzero(np.isclose(now.boosts, start.boosts)).tolist()


def _pair(now: State, start: State) -> tuple[int, int]:
    """Two options whose ratio to show: untouched ones, if there are two."""
    same = _untouched(now, start)
    return (same[-1], same[0]) if len(same) > 1 else (len(now.boosts) - 1, 0)


def read(now: State, start: State) -> str:
    same, (a, b) = _untouched(now, start), _pair(now, start)
    ratio = change(start.weights[a] / start.weights[b], now.weights[a] / now.weights[b], 2)
    pair = f"{now.names[a]} / {now.names[b]}"
    if np.allclose(now.weights, start.weights):
        return say(
            f"让一个选项更吸引人，或者新增“{now.names[-1]}”：看它的份额是从谁那里拿来的。",
            f"Make one option more attractive, or add “{now.names[-1]}”, and see whom it takes its share from.",
        )
    if len(same) < 2:
        return say(
            f"{pair} 的概率比{ratio}：它只听这两个选项自己的效用。",
            f"The ratio {pair} {ratio}: it answers only to the utilities of those two options.",
        )
    factor = number(now.probabilities[a] / start.probabilities[a])
    others = listed(now.names[j] for j in same)
    return say(
        f"没被动过的选项（{others}）份额都乘以同一个数 {factor}，所以 {pair} 的概率比{ratio}。",
        f"The options left alone ({others}) all have their shares multiplied by the same {factor}, so the ratio {pair} {ratio}.",
    )
