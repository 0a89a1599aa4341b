"""Lesson 3: a new baseline slides all the coefficients together and moves no probability."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ordteach import examples
from ordteach.drawing import palette
from ordteach.drawing.charts import probability_bars, swatch
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import GHOST, Scene
from ordteach.explore._live import Live
from ordteach.explore._parameters import (
    Names,
    bracketed,
    change,
    moved_multinomial,
    multinomial_sliders,
    own_multinomial,
    probabilities_at,
    short,
)
from ordteach.explore._record import Choice, Explorer, Slider, Values
from ordteach.models import Array, Multinomial
from ordteach.text import number, say

TOP, HEIGHT = 45, 215


@dataclass(frozen=True)
class State:
    as_given: Multinomial  # against the baseline that the sliders use
    rebased: Multinomial
    x: float
    probabilities: Array


def baseline(
    categories: Names = None,
    alpha: ArrayLike | None = None,
    beta: ArrayLike | None = None,
    baseline: Any = None,
    **start: Any,
) -> Live:
    """One model against each baseline. Controls: baseline, x, beta1, …, alpha1, …"""
    model = own_multinomial(examples.service(), categories, alpha, beta, baseline)

    def compute(values: Values) -> State:
        given = moved_multinomial(model, values)
        rebased, x = given.rebase(values["baseline"]), values["x"]
        return State(given, rebased, x, np.asarray(rebased.probabilities(x)))

    def against(category: str) -> Callable[[Values], Values]:
        """Keeps the sliders where they are, so that the bars are seen to stay still."""
        return lambda values: {**values, "baseline": category}

    names = {name: name for name in model.categories}
    limit = 1.5 if np.abs([model.alpha, model.beta]).max() <= 1.5 else 3
    sliders, count = multinomial_sliders(model, limit), len(model.others)
    explorer = Explorer(
        "baseline",
        say(
            "换基准类：系数在动，概率不动",
            "Change the baseline: coefficients move, probabilities do not",
        ),
        [
            Choice("baseline", say("基准类", "Baseline"), model.baseline, names),
            *sliders[:count],
            Slider("x", say("干预 x", "Intervention x"), 1, 0, 1, 0.01),
            *sliders[count:],
        ],
        {
            say(f"以“{other}”为基准", f"Against “{other}”"): against(other)
            for other in (model.others[-1], model.others[0])
        },
        compute,
        lambda now, first: draw(now, first, reach=2 * limit),
        read,
    )
    return Live(explorer, **start)


def _coefficients(model: Multinomial) -> Array:
    """α and β of every category, the baseline's zeros included."""
    at_zero, at_one = model.eta([0, 1])
    return np.array([at_zero, at_one - at_zero])


def draw(now: State, start: State, reach: float) -> Scene:
    scene, model = Scene(340), now.rebased
    names, colours = model.categories, palette.unordered(len(model.categories))
    rows = TOP + HEIGHT * (np.arange(len(names)) + 0.62) / len(names)
    for name, colour, y in zip(names, colours, rows, strict=True):
        swatch(scene, 10, y, name, colour, room=88)
    given, current, first = map(_coefficients, (now.as_given, model, start.rebased))
    base = names.index(model.baseline)
    titles = say("① 截距 α", "① Intercepts α"), say("② 斜率 β", "② Slopes β")
    for i, title in enumerate(titles):
        panel = Panel(scene, (134 + 243 * i, TOP, 215, HEIGHT), (-reach, reach), title=title)
        panel.axes(np.linspace(-reach, reach, 7).tolist())
        panel.vline(0, colours[base], opacity=0.9)
        # The outline that joins the dots keeps its shape: only its place changes.
        scene.line(panel.x(first[i]), rows, opacity=GHOST, width=1.5, dashed=True)
        scene.line(panel.x(current[i]), rows, opacity=0.5, width=1.5)
        for j, (colour, y) in enumerate(zip(colours, rows, strict=True)):
            x = panel.x(current[i, j])
            scene.dot(panel.x(first[i, j]), y, colour, 6, GHOST + 0.2, hollow=True)
            scene.line([panel.x(0), x], [y, y], colour, 4)
            scene.dot(x, y, colour, 7)
            # A dot at 0 has no outer side, so its number keeps clear of the hollow dot.
            side = -first[i, j] if abs(current[i, j]) < 0.005 else current[i, j]
            outward = 1 if side > -0.005 else -1
            label_x = min(max(x + 30 * outward, panel.left + 10), panel.right - 10)
            scene.text(label_x, y - 16, number(current[i, j], 2), "middle", bold=True)
    title = probabilities_at(now.x)
    box = (645, TOP, 250, HEIGHT)
    probability_bars(scene, box, title, names, now.probabilities, colours, start.probabilities)

    j = _followed(now)
    rule = say(
        f"滑块以“{now.as_given.baseline}”为基准；新系数 = 自己的系数 − 新基准类的系数",
        f"The sliders are against “{now.as_given.baseline}”; new coefficient = its own − the new baseline’s",
    )
    sum_ = f"{number(given[1, j])} − {bracketed(given[1, base], 3)} = {number(current[1, j])}"
    ratio = f"exp(β) = {short(np.exp(current[1, j]))}"
    scene.text(450, 303, rule, "middle", room=880)
    formula = f"β({names[j]} / {model.baseline}) = {sum_}{say('，', ',  ')}{ratio}"
    scene.text(450, 327, formula, "middle", 17, bold=True, room=880)
    return scene


def _followed(now: State) -> int:
    """A category to follow: where there is one, the first that is neither baseline."""
    others = now.rebased.others
    name = next((name for name in others if name != now.as_given.baseline), others[0])
    return now.rebased.categories.index(name)


def read(now: State, start: State) -> str:
    j, base = _followed(now), now.rebased.baseline
    name, slope = now.rebased.categories[j], _coefficients(now.rebased)[1, j]
    if not np.allclose(now.probabilities, start.probabilities):
        moved = change(start.probabilities[j], now.probabilities[j])
        return say(
            f"“{name}”的概率{moved}：这是滑块造成的；现在再换基准类，柱子不会动。",
            f"The probability of “{name}” {moved}: the sliders did that; change the baseline now and the bars will not move.",
        )
    if base == start.rebased.baseline:
        return say(
            f"基准类“{base}”站在 0 上，其他系数都是到它的距离；换一个基准类，看什么动、什么不动。",
            f"The baseline “{base}” stands at 0 and every coefficient is a distance from it; pick another and see what moves.",
        )
    moved = change(_coefficients(start.rebased)[1, j], slope, 2)
    return say(
        f"改以“{base}”为基准，所有的点一起平移，“{name}”的斜率{moved}，而每一个概率都没有变。",
        f"Against “{base}” all the dots slide together: the slope of “{name}” {moved}, and not one probability changes.",
    )
