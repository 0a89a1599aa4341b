"""Lesson 1: renumber the categories, and a straight-line fit tells another story."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ordteach import examples
from ordteach.drawing import palette
from ordteach.drawing.charts import legend, strip
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import Scene
from ordteach.explore._live import Live
from ordteach.explore._parameters import Names, as_values, numbered, own_names, signed
from ordteach.explore._record import Explorer, Slider, Values
from ordteach.models import Array
from ordteach.text import number, say

DISTANCE, MODE = examples.commuters()
COLOURS = palette.unordered(3)
ENDS = np.array([0.0, 8.0])


@dataclass(frozen=True)
class State:
    names: list[str]
    codes: Array
    slope: float
    intercept: float


def recode(categories: Names = None, **start: Any) -> Live:
    """Thirty commuters, and three codes to choose. Controls: code1, code2, code3."""
    names = own_names(categories, examples.COMMUTE, same_count=True)

    def compute(values: Values) -> State:
        codes = np.array(numbered(values, "code"))
        slope, intercept = np.polyfit(DISTANCE, codes[MODE], 1)
        return State(names, codes, slope, intercept)

    explorer = Explorer(
        "recode",
        say("换一套编号，直线就换一个结论", "New codes, and the line draws a new conclusion"),
        [
            Slider(f"code{j + 1}", say(f"{name}的编号", f"Code: {name}"), j + 1, 0, 5, 0.1)
            for j, name in enumerate(names)
        ],
        {
            say("编号 ", "Codes ") + ", ".join(map(str, codes)): as_values("code", codes)
            for codes in ([1, 2, 3], [3, 2, 1], [2, 1, 3], [1, 2, 5])
        },
        compute,
        draw,
        read,
    )
    return Live(explorer, **start)


def draw(now: State, start: State) -> Scene:
    scene = Scene(350)
    title = say("① 对编号拟合直线：随编号而变", "① A line through the codes: it moves with them")
    panel = Panel(scene, (40, 45, 400, 225), (0, 8), (-0.3, 5.3), title)
    panel.axes(list(examples.COMMUTERS), range(6), say("通勤距离（公里）", "Distance (km)"))
    panel.ghost(ENDS, start.intercept + start.slope * ENDS)
    panel.line(ENDS, now.intercept + now.slope * ENDS)
    # People who share a point stand side by side around it, so that each can be counted.
    for distance, code in sorted(set(zip(DISTANCE, now.codes[MODE], strict=True))):
        modes = MODE[(distance == DISTANCE) & (now.codes[MODE] == code)]
        for place, mode in enumerate(modes):
            panel.dot(distance + (place - (len(modes) - 1) / 2) * 0.21, code, COLOURS[mode])
    panel.end_labels(now.names, now.codes, COLOURS, room=80)
    line = f"{number(now.intercept, 2)} {signed(now.slope, 3)}"
    formula = say(f"预测的编号 = {line} × 距离", f"predicted code = {line} × distance")
    scene.text(240, 333, formula, "middle", 17, bold=True)

    title = say("② 各类所占比例：与编号无关", "② Shares: the codes never enter")
    scene.heading(545, title)
    for row, (distance, counts) in enumerate(examples.COMMUTERS.items()):
        top = 60 + 72 * row
        scene.text(590, top + 24, say(f"{distance} 公里", f"{distance} km"), "end", 14)
        strip(scene, (600, top, 290, 48), np.divide(counts, sum(counts)), COLOURS, digits=1)
    legend(scene, 600, 285, now.names, COLOURS)
    return scene


def read(now: State, start: State) -> str:
    slope = number(now.slope)
    if slope == number(0):
        story = say("距离与出行方式毫无关系", "distance has nothing to do with how people travel")
    elif now.slope > 0:
        story = say(
            "住得越远，出行方式越“大”", "people who live farther away travel in a “bigger” way"
        )
    else:
        story = say(
            "住得越远，出行方式越“小”", "people who live farther away travel in a “smaller” way"
        )
    if np.array_equal(now.codes, start.codes):
        return say(
            f"斜率是 {slope}，直线声称{story}；换一套编号，看它还认不认。",
            f"With a slope of {slope} the line claims that {story}; change the codes and see if it still does.",
        )
    return say(
        f"没有一个人改变出行方式，斜率原来是 {number(start.slope)}，现在是 {slope}：直线声称{story}。",
        f"Nobody changed how they travel, yet the slope that was {number(start.slope)} is now {slope}: the line claims that {story}.",
    )
