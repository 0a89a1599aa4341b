"""Lesson 14: make one mode dearer or slower, and see where two fitted models send the travellers."""

from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ordteach.drawing import palette
from ordteach.drawing.charts import bars, horizontal_bar, swatch
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import MUTED, Scene
from ordteach.explore._live import Live
from ordteach.explore._parameters import bracketed
from ordteach.explore._record import Choice, Explorer, Preset, Slider, Values
from ordteach.models import Array
from ordteach.text import Text, number, say

if TYPE_CHECKING:
    from ordteach.fitting import Fit
    from ordteach.fitting.nested import Menus

MODES = {
    "air": Text("飞机", "air"),
    "train": Text("火车", "train"),
    "bus": Text("大巴", "bus"),
    "car": Text("自驾", "car"),
}
MODELS = (Text("条件 logit", "Conditional logit"), Text("嵌套 logit", "Nested logit"))
COLOURS = palette.unordered(len(MODES))
TRAVELLERS = 210
_BLOCKS = (47, 148)  # where each model's rows of factors begin


@dataclass(frozen=True)
class State:
    mode: int
    cost: int
    wait: int
    traveller: int  # numbered from 1
    before: Array  # (model, traveller, mode), with the costs and waits of the survey
    after: Array

    @property
    def shares(self) -> Array:
        return self.after.mean(axis=1)

    @property
    def factors(self) -> Array:
        """New share over old, by model and mode."""
        return self.shares / self.before.mean(axis=1)

    @property
    def own_factors(self) -> Array:
        return self.after[:, self.traveller - 1] / self.before[:, self.traveller - 1]

    @property
    def rivals(self) -> list[int]:
        return [j for j in range(len(MODES)) if j != self.mode]


@cache
def _fits() -> list[tuple["Fit", "Menus"]]:
    """Each model is fitted once: a slider changes only what the travellers face."""
    from ordteach.datasets import travelmode
    from ordteach.fitting import fit_choice

    plain = fit_choice(
        "choice ~ gcost + wait", travelmode("en"), chooser="individual", alternative="mode"
    )
    nested = plain.refit(nests={"ground": ["train", "bus", "car"]})
    return [(fit, fit.encode()) for fit in (plain, nested)]


def _column(fit: "Fit", term: str) -> int:
    return [parameter.name for parameter in fit.parameters].index(term)


def _probabilities(mode: int, cost: float, wait: float) -> Array:
    """(model, traveller, mode). Nobody's cost or wait falls below zero."""
    found = []
    for fit, menus in _fits():
        x, columns = menus.x.copy(), [_column(fit, "gcost"), _column(fit, "wait")]
        x[:, mode, columns] = np.maximum(x[:, mode, columns] + [cost, wait], 0)
        found.append(fit.probabilities(replace(menus, x=x)))
    return np.array(found)


def travel_shares(**start: Any) -> Live:
    """Change a mode of the travelmode data. Controls: mode, cost, wait, traveller."""
    surveyed = _probabilities(0, 0, 0)

    def compute(values: Values) -> State:
        mode, cost, wait = list(MODES).index(values["mode"]), values["cost"], values["wait"]
        after = _probabilities(mode, cost, wait)
        return State(mode, cost, wait, values["traveller"], surveyed, after)

    def change(mode: str, cost: int = 0, wait: int = 0) -> Preset:
        """A preset that stays with the same traveller."""
        return lambda _: {"mode": mode, "cost": cost, "wait": wait}

    explorer = Explorer(
        "travel_shares",
        say("涨价以后，旅客去了哪里？", "When the price goes up, where do the travellers go?"),
        [
            Choice("mode", say("改变", "Change"), "air", MODES),
            Slider("cost", say("成本 +（澳元）", "Cost + (dollars)"), 0, -30, 100, 1),
            Slider("wait", say("等候 +（分钟）", "Wait + (minutes)"), 0, -20, 30, 1),
            Slider("traveller", say("旅客编号", "Traveller no."), 1, 1, TRAVELLERS, 1),
        ],
        {
            say("机票涨 50", "Air fare +50"): change("air", cost=50),
            say("火车票涨 50", "Train fare +50"): change("train", cost=50),
            say("自驾贵 50", "Driving +50"): change("car", cost=50),
            say("火车少等 15 分钟", "Train wait −15"): change("train", wait=-15),
        },
        compute,
        draw,
        read,
    )
    return Live(explorer, **start)


def draw(now: State, _start: State) -> Scene:
    scene = Scene(345)
    names = [str(name) for name in MODES.values()]
    for m, left in enumerate((40, 265)):
        panel = Panel(scene, (left, 45, 188, 195), y=(0, 0.8), title=f"{'①②'[m]} {MODELS[m]}")
        panel.axes(y_ticks=[0, 0.4, 0.8])
        bars(panel, names, now.shares[m], COLOURS, now.before[m].mean(axis=0))
        _draw_utility(scene, 308 + 24 * m, now, m)
    scene.line([317, 317, 449, 449], [266, 271, 271, 266], opacity=0.6)
    lam = number(_fits()[1][0].params[-1])
    nest = say(f"地面巢，λ = {lam}", f"ground nest, λ = {lam}")
    scene.note(383, 282, nest, "middle")
    note = say("份额 = 平均概率；虚线是原样", "Share = mean probability; dashed: before")
    scene.note(10, 282, note)

    for m, top in enumerate(_BLOCKS):
        scene.text(480, top, MODELS[m], size=14, opacity=MUTED)
        for i, j in enumerate(now.rivals):
            swatch(scene, 480, top + 24 * (i + 1), names[j], COLOURS[j], size=14)
    one = say(f"③ {now.traveller} 号旅客的概率", f"③ Traveller {now.traveller}")
    _draw_factors(scene, 545, one, now.own_factors, now.rivals)
    everyone = say("④ 全体的份额", f"④ All {TRAVELLERS} together")
    _draw_factors(scene, 728, everyone, now.factors, now.rivals)
    note = say("其余方式变成原来的几倍", "The other modes: new ÷ old")
    scene.note(710, 282, note, "middle")
    return scene


def _draw_factors(scene: Scene, left: float, title: str, factors: Array, rivals: list[int]) -> None:
    scene.heading(left, title)
    panel = Panel(scene, (left + 12, 45, 96, 195), (0.5, 1.5))
    panel.axes({factor: f"×{factor:g}" for factor in (0.5, 1, 1.5)})
    for m, top in enumerate(_BLOCKS):
        for i, j in enumerate(rivals):
            y, factor = top + 24 * (i + 1), factors[m, j]
            horizontal_bar(panel, y, 1, factor, 17, COLOURS[j])
            scene.text(left + 122, y, number(factor, 3 if factor < 10 else 1), size=14, bold=True)
        scene.line([panel.x(1)] * 2, [top + 12, top + 84], width=1.5, opacity=0.6)


def _draw_utility(scene: Scene, y: float, now: State, m: int) -> None:
    fit = _fits()[m][0]
    cost, wait = (fit.params[_column(fit, term)] for term in ("gcost", "wait"))
    scene.text(10, y, MODELS[m], size=14, opacity=MUTED)
    formula = (
        f"ΔV({list(MODES.values())[now.mode]}) = {number(cost, 4)} × {bracketed(now.cost, 0)}"
        f" − {number(-wait, 4)} × {bracketed(now.wait, 0)} = {number(cost * now.cost + wait * now.wait, 2)}"
    )
    width = scene.text(135, y, formula)
    if now.wait < 0 and m == 0:
        floor = say("（等候时间最多减到 0）", "(less where the wait reaches 0)")
        scene.note(145 + width, y, floor)


def read(now: State, _start: State) -> str:
    names = list(MODES.values())
    if np.allclose(now.after, now.before):
        return say(
            "选一种方式，改变它的成本或等候时间（等候最多减到 0），看两个模型把旅客送到哪里。",
            "Pick a mode, change its cost or its wait (which stops at 0), and see where each model sends the travellers.",
        )
    own, everyone = now.own_factors[:, now.rivals], now.factors[0, now.rivals]
    same, first, last = map(number, (own[0, 0], own[1, 0], own[1, -1]))
    low, high = number(everyone.min()), number(everyone.max())
    plain = say(
        f"条件 logit：{now.traveller} 号旅客的其余方式同乘 {same}，全体份额的倍数却从 {low} 到 {high}。",
        f"Conditional logit: traveller {now.traveller}’s other modes are all multiplied by {same}, but the shares by {low} to {high}. ",
    )
    if now.mode == 0:
        return plain + say(
            f"嵌套 logit：这位旅客的地面三种方式也同乘 {last}，巢内 IIA 依然成立。",
            f"Nested logit: this traveller’s ground modes also share one factor, {last}, since IIA holds inside a nest.",
        )
    return plain + say(
        f"嵌套 logit：对这位旅客，与{names[now.mode]}同巢的乘 {last}，飞机乘 {first}。",
        f"Nested logit: for this traveller the rest of the {names[now.mode]}’s nest is multiplied by {last}, and air by {first}.",
    )
