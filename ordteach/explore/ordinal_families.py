"""Lesson 9: one change in three probabilities, as four families of model would measure it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ordteach import examples
from ordteach.drawing import palette
from ordteach.drawing.charts import ghost_strip, ribbons, strip
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import MUTED, Scene
from ordteach.explore._live import Live
from ordteach.explore._parameters import Names, own_names, short
from ordteach.explore._record import Choice, Explorer, Slider, Values
from ordteach.models import Adjacent, Array, Continuation, Cumulative
from ordteach.text import Text, say

MODELS = {"cumulative": Cumulative, "continuation": Continuation, "adjacent": Adjacent}
NAMES = {
    "cumulative": Text("累计", "Cumulative"),
    "continuation": Text("连续比", "Continuation ratio"),
    "adjacent": Text("相邻类别", "Adjacent category"),
    "multinomial": Text("多项", "Multinomial"),
}
# Each family's two comparisons: 1 puts a category above the fraction's bar, −1 below, 0 nowhere.
SIDES = {
    "cumulative": np.array([[-1, 1, 1], [-1, -1, 1]]),
    "continuation": np.array([[-1, 1, 1], [0, -1, 1]]),
    "adjacent": np.array([[-1, 1, 0], [0, -1, 1]]),
    "multinomial": np.array([[-1, 1, 0], [-1, 0, 1]]),
}
COLUMN, BLOCK = 222, 68
# The example is lesson 2's, and its categories keep their colours.
COLOURS = palette.unordered(3)


@dataclass(frozen=True)
class State:
    categories: list[str]
    family: str
    before: Array
    after: Array

    def ratios(self, family: str) -> Array:
        return odds(self.after, family) / odds(self.before, family)


def odds(p: Array, family: str) -> Array:
    return ((SIDES[family] > 0) @ p) / ((SIDES[family] < 0) @ p)


def ordinal_families(categories: Names = None, **start: Any) -> Live:
    """What each family compares, and its odds ratios for one change. Controls: family, ratio."""
    names = own_names(categories, examples.SERVICE, same_count=True)
    before = np.asarray(examples.service().probabilities(0))

    def compute(values: Values) -> State:
        family = values["family"]
        model = MODELS[family](names, -np.log(odds(before, family)), np.log(values["ratio"]))
        return State(names, family, before, np.asarray(model.probabilities(1)))

    families = {family: NAMES[family] for family in MODELS}
    explorer = Explorer(
        "ordinal_families",
        say("同一个变化，四种比法", "One change, four ways to compare"),
        [
            Choice("family", say("真实机制", "True mechanism"), "adjacent", families),
            Slider("ratio", say("共同的 OR", "Its common OR"), 2, 0.25, 4),
        ],
        {
            say("第 2 课的例子", "Lesson 2’s example"): {"family": "adjacent", "ratio": 2},
            say("比例优势，OR = 2", "Proportional odds, OR = 2"): {
                "family": "cumulative",
                "ratio": 2,
            },
            say("没有变化", "No change"): {"ratio": 1},
        },
        compute,
        draw,
        read,
    )
    return Live(explorer, **start)


def draw(now: State, start: State) -> Scene:
    scene = Scene(372)
    scene.heading(10, say("① 变化只有一个", "① The one change"))
    joints = []
    for top, shares, label in ((2, now.before, "x = 0"), (42, now.after, "x = 1")):
        scene.text(222, top + 13, label, "end")
        joints.append(strip(scene, (232, top, 660, 26), shares, COLOURS, now.categories))
    ribbons(scene, (28, 42), joints[0], joints[1], COLOURS)
    if not np.allclose(now.after, start.after):
        ghost_strip(scene, (232, 70, 660, 6), start.after, COLOURS)
    title = say(
        "② 拿谁除以谁（横线是分数线），这个优势从 x = 0 到 x = 1 乘了几倍",
        "② Who is divided by whom, and how those odds grow from x = 0 to x = 1",
    )
    scene.heading(10, title, y=90)
    for i, family in enumerate(SIDES):
        _draw_family(scene, 10 + COLUMN * i, family, now, start)
    return scene


def _draw_family(scene: Scene, left: float, family: str, now: State, start: State) -> None:
    ratios, middle = now.ratios(family), left + 1.5 * BLOCK
    equal = np.isclose(*ratios)
    scene.rect(left - 5, 104, COLUMN - 8, 266, palette.GREY, 0.2 if equal else 0.06)
    scene.text(middle, 118, NAMES[family], "middle", bold=True)
    before, after = odds(now.before, family), odds(now.after, family)
    for k, sides in enumerate(SIDES[family]):
        y = 156 + 80 * k
        _draw_fraction(scene, left, y, sides, now.categories)
        scene.text(left + 122, y + 37, f"{short(before[k])} → {short(after[k])}", "end", 14)
        scene.text(left + 136, y + 37, f"× {short(ratios[k])}", bold=True)
    ruler = Panel(scene, (left + 14, 296, 3 * BLOCK - 28, 28), (-np.log(16), np.log(16)))
    ruler.axes({-np.log(16): "1/16", -np.log(4): "1/4", 0: "1", np.log(4): "4", np.log(16): "16"})
    ruler.vline(0, opacity=0.3)
    for height, ratio, first in zip((0.8, 0.3), ratios, start.ratios(family), strict=True):
        ruler.line([0, np.log(ratio)], [height] * 2, width=2)
        ruler.dot(np.log(first), height, opacity=0.35, hollow=True)
        ruler.dot(np.log(ratio), height)
    verdict = (
        say("一个 OR 就够", "one OR is enough") if equal else say("需要两个 OR", "needs two ORs")
    )
    scene.text(middle, 358, verdict, "middle", 14, bool(equal), opacity=1 if equal else MUTED)


def _draw_fraction(scene: Scene, left: float, y: float, sides: Array, names: list[str]) -> None:
    """Each category keeps its own place from left to right, above the bar or below it."""
    scene.line([left, left + 3 * BLOCK], [y, y], width=1.5)
    for j, (side, colour) in enumerate(zip(sides, COLOURS, strict=True)):
        if side:
            # The last name is often the longest, so its block borrows a little room.
            x, width = left + (0, 62, 116)[j], (61, 53, 88)[j]
            scene.rect(x, y - 13 * side - 10, width, 20, colour)
            ink = palette.ink_on(colour)
            scene.text(x + width / 2, y - 13 * side, names[j], "middle", 12, colour=ink, room=width)


def read(now: State, start: State) -> str:
    if np.allclose(now.before, now.after):
        return say(
            "概率没有变，八个优势比就全是 1：只有这时，四种模型才说同一个数。",
            "With no change in the probabilities all eight odds ratios are 1: only then do the four families give the same number.",
        )
    other = "adjacent" if now.family == "cumulative" else "cumulative"
    common, (first, second) = short(now.ratios(now.family)[0]), map(short, now.ratios(other))
    own, name = NAMES[now.family], NAMES[other]
    return say(
        f"按“{own}”来比，两个优势比都是 {common}；同一个变化按“{name}”来比，却是 {first} 和 {second}。",
        f"Under “{own}” both odds ratios are {common}; under “{name}” the same change gives {first} and {second}.",
    )
