"""Lesson 10: move one patient until the likelihood loses its peak."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from ordteach.drawing import palette
from ordteach.drawing.charts import swatch
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import GHOST, MUTED, Scene
from ordteach.examples import SATISFACTION
from ordteach.explore._live import Live
from ordteach.explore._parameters import Names, own_names
from ordteach.explore._record import Explorer, Slider, Values
from ordteach.models import Array
from ordteach.text import number, say

# Nine patients in perfect order. The tenth is in the top category, at a dose that can be moved.
DOSES, LEVELS = np.arange(1.0, 10), np.arange(3).repeat(3)
LOWEST, BORDER, HIGHEST = 3, 6, 9
STEEPEST = 6
SLOPES = np.linspace(0, 1, 25) ** 1.5 * STEEPEST
GRID = np.linspace(0.5, 9.5, 73)
PLAIN, FIRTH = palette.RED, palette.BLUE


class Estimate(NamedTuple):
    slope: float  # infinite under separation
    se: float
    top: Array  # P(top category) along GRID
    profile: Array  # the log-likelihood along SLOPES, less its highest value


@dataclass(frozen=True)
class State:
    names: list[str]
    dose: float
    plain: Estimate
    firth: Estimate


def separation(categories: Names = None, **start: Any) -> Live:
    """Maximum likelihood and Firth's estimate as three ordered categories separate. Control: dose."""
    names = own_names(categories, SATISFACTION, same_count=True)

    def compute(values: Values) -> State:
        dose = round(values["dose"], 6)
        return State(names, dose, *_estimates(dose))

    explorer = Explorer(
        "separation",
        say(
            "挪动一个人，山顶就没了（虚构的试验）",
            "Move one person and the peak is gone (an invented trial)",
        ),
        [Slider("dose", say("小王的剂量", "Sam’s dose"), 4, LOWEST, HIGHEST, 0.1)],
        {
            say("只差一点（5.9）", "Only just overlapping (5.9)"): {"dose": 5.9},
            say("恰好相碰（6）", "Touching (6)"): {"dose": BORDER},
            say("完全分开（8）", "Clear apart (8)"): {"dose": 8},
        },
        compute,
        draw,
        read,
    )
    return Live(explorer, **start)


@lru_cache(maxsize=256)
def _estimates(dose: float) -> tuple[Estimate, Estimate]:
    import pandas as pd

    from ordteach.fitting import fit
    from ordteach.inference.ridge import last_slope_profile

    data = pd.DataFrame({"x": [*DOSES, dose], "y": [*LEVELS, 2]})
    rows, firth = pd.DataFrame({"x": GRID}), fit("y ~ x", data, penalty="firth")
    # Each search starts with its cuts where the categories meet.
    border = (BORDER + min(dose, BORDER + 1)) / 2
    starts = np.column_stack([3.5 * SLOPES - 0.5, max(border, 5) * SLOPES + 0.5, SLOPES])
    plain, penalised = (last_slope_profile(firth.peak, starts, on) for on in (False, True))

    def estimate(found: Any, profile: Array) -> Estimate:
        top = found.probabilities(found.encode(rows))[:, 2]
        height = float(found.peak.solution.point.loglik)
        return Estimate(found.params[-1], found.covariance[-1, -1] ** 0.5, top, profile - height)

    if dose < BORDER:
        return estimate(firth.refit(penalty=None), plain), estimate(firth, penalised)
    # The limit is a step. Two patients tied on the border can only be given a half each.
    ceiling = 2 * np.log(0.5) * (dose == BORDER)
    step = np.heaviside(GRID - border, 0.5)
    return Estimate(np.inf, np.inf, step, plain - ceiling), estimate(firth, penalised)


@cache
def _tracks() -> tuple[Array, Array, Array]:
    """Doses of the tenth patient, and both estimates at each."""
    from ordteach.fitting import fit_counts

    doses = np.array([3, 3.5, 4, 4.5, 5, 5.25, 5.5, 5.7, 5.8, 5.9, 5.95, 5.99, 5.999, 6.25, 6.5])
    doses = np.append(doses, [6.75, 7, 7.5, 8, 9])
    nine = np.tile(np.eye(3)[LEVELS], (len(doses), 1, 1))
    tables = np.hstack([nine, np.eye(len(doses))[..., None] * [0, 0, 1]])
    x, overlap = np.append(DOSES, doses), doses < BORDER
    plain = fit_counts(x, tables[overlap]).estimates[:, -1]
    return doses, plain, fit_counts(x, tables, penalty="firth").estimates[:, -1]


def draw(now: State, start: State) -> Scene:
    scene = Scene(365)
    _draw_data(scene, now, start)
    _draw_likelihood(scene, now, start)
    _draw_tracks(scene, now, start)
    rows = (
        (say("最大似然", "Maximum likelihood"), "log L", now.plain, PLAIN),
        ("Firth", "log L + ½ log det I", now.firth, FIRTH),
    )
    for y, (name, climbs, found, colour) in zip((328, 352), rows, strict=True):
        swatch(scene, 10, y, name, colour)
        scene.text(190, y, say("最大化 ", "maximises ") + climbs, opacity=MUTED)
        result = say("不存在有限的估计", "no finite estimate exists")
        if np.isfinite(found.slope):
            result = f"β = {number(found.slope, 2)}" + say("，标准误 ", ", SE ") + f"{found.se:.2f}"
        scene.text(440, y, result, bold=True)
    return scene


def _draw_data(scene: Scene, now: State, start: State) -> None:
    top = now.names[2]
    title = say(f"① 十位患者，和 P({top})", f"① Ten patients, and P({top})")
    scene.heading(10, title, room=320)
    people = Panel(scene, (70, 45, 250, 70), (0.5, 9.5), (-0.5, 2.5))
    curves = Panel(scene, (70, 135, 250, 130), (0.5, 9.5))
    curves.axes(list(range(1, 10)), [0, 0.5, 1], say("剂量", "Dose"))
    colours = palette.ordered(3)
    if now.dose < BORDER:
        scene.rect(people.x(now.dose), 45, people.x(BORDER) - people.x(now.dose), 47, PLAIN, 0.15)
    for level, name in enumerate(now.names):
        people.hline(level, opacity=0.13)
        scene.text(people.left - 7, people.y(level), name, "end", 13, room=60)
    for dose, level in zip(DOSES, LEVELS.tolist(), strict=True):
        people.dot(dose, level, colours[level], 6)
    people.dot(start.dose, 2, colours[2], 6, GHOST)
    people.dot(now.dose, 2, colours[2], 6)
    people.dot(now.dose, 2, radius=9, hollow=True)
    scene.text(people.x(now.dose), 37, say("小王", "Sam"), "middle", 13, bold=True)
    curves.ghost(GRID, start.plain.top, PLAIN)
    curves.line(GRID, now.firth.top, FIRTH)
    curves.line(GRID, now.plain.top, PLAIN)


def _draw_likelihood(scene: Scene, now: State, start: State) -> None:
    title = say("② 对数似然（以最高处为 0）", "② Log-likelihood (0 at its highest)")
    panel = Panel(scene, (385, 45, 240, 220), (0, STEEPEST), (-6, 0.4), title)
    panel.axes(list(range(STEEPEST + 1)), [-6, -4, -2, 0], say("斜率 β", "Slope β"))
    panel.ghost(SLOPES, start.plain.profile, PLAIN)
    for found, colour in ((now.firth, FIRTH), (now.plain, PLAIN)):
        panel.line(SLOPES, found.profile, colour)
        if found.slope <= STEEPEST:
            panel.dot(found.slope, 0, colour, 6)
    if np.isinf(now.plain.slope):
        words = say("还在上升 →", "still rising →")
        scene.text(panel.right, 41, words, "end", 14, True, PLAIN)


def _draw_tracks(scene: Scene, now: State, start: State) -> None:
    title = say("③ β 的估计值", "③ The estimate of β")
    panel = Panel(scene, (690, 45, 195, 220), (LOWEST, HIGHEST), (0, STEEPEST), title)
    panel.axes(list(range(3, 10)), [0, 2, 4, 6], say("小王的剂量", "Sam’s dose"))
    panel.band(np.array([BORDER, HIGHEST]), 0, STEEPEST, palette.GREY, 0.15)
    scene.text(panel.x(7.5), panel.y(4.5), say("分离", "separated"), "middle", 14, opacity=MUTED)
    doses, plain, firth = _tracks()
    panel.line(doses[: len(plain)], plain, PLAIN, 2)
    panel.line(doses, firth, FIRTH, 2)
    panel.dot(start.dose, start.plain.slope, PLAIN, opacity=GHOST)
    panel.dot(now.dose, now.firth.slope, FIRTH, 6)
    if np.isfinite(now.plain.slope):
        panel.dot(now.dose, now.plain.slope, PLAIN, 6)
    else:
        scene.text(panel.x(now.dose), 41, "∞", "middle", 20, True, PLAIN)


def read(now: State, start: State) -> str:
    (_, middle, top), firth = now.names, number(now.firth.slope, 2)
    if now.dose < BORDER:
        slope = number(now.plain.slope, 2)
        return say(
            f"小王的等级是“{top}”，剂量却比一位“{middle}”的患者低。正是这点重叠不许曲线无限变陡，似然在 β = {slope} 处有山顶。",
            f"Sam is “{top}” on a lower dose than a patient who is “{middle}”. That overlap is all that stops the curve from steepening for ever, so the likelihood peaks at β = {slope}.",
        )
    if now.dose == BORDER:
        return say(
            f"准完全分离：除了剂量 6 上打平的两个人，等级全由剂量决定。似然已经没有山顶；Firth 估计是 {firth}。",
            f"Quasi-complete separation: but for the two patients tied at dose 6, the dose settles every rating. The likelihood has lost its peak; Firth’s estimate is {firth}.",
        )
    return say(
        f"完全分离：按剂量排队，十个人的等级一个不乱。曲线越陡似然越高，永远到不了顶；Firth 估计是 {firth}。",
        f"Complete separation: lined up by dose, all ten ratings are in order. A steeper curve is always better, so there is no peak; Firth’s estimate is {firth}.",
    )
