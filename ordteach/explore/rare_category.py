"""Lesson 10: a rare category's precision comes from its own few members, not from the total."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ordteach.drawing import palette
from ordteach.drawing.charts import swatch
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import GHOST, Scene
from ordteach.examples import COMMUTE
from ordteach.explore._live import Live
from ordteach.explore._parameters import Names, change, own_names
from ordteach.explore._record import Choice, Explorer, Slider, Values
from ordteach.models import Array, Multinomial
from ordteach.text import Text, number, say

TOTALS = (500, 1000, 2000, 5000, 10_000, 20_000, 50_000)
FARTHEST, MOST = 10, 100
DISTANCES = np.arange(0.1, FARTHEST, 0.2)
# The two common modes: farther from work, a few more drive.
COMMON = Multinomial(["bus", "drive"], [-0.5], [0.1], baseline="bus")
COLOURS = (palette.BLUE, palette.GREEN, palette.RED)


@dataclass(frozen=True)
class State:
    names: list[str]  # the baseline, the other common category, the rare one
    total: int
    reach: float
    homes: Array  # of the rare category's members
    common: Array  # (distance, category)
    slopes: Array  # of the second and third categories
    se: Array
    spread: float  # the SD of distance in the rare category, as the fitted model has it


def rare_category(categories: Names = None, **start: Any) -> Live:
    """Two common categories and a rare one, named in that order. Controls: total, count, reach."""
    names = own_names(categories, [*COMMUTE[1:], Text("骑车", "Cycle")], same_count=True)
    explorer = Explorer(
        "rare_category",
        say("精度由谁决定？（虚构的通勤调查）", "What sets the precision? (an invented survey)"),
        [
            Choice("total", say("总人数", "Total"), 5000, {n: f"{n:,}" for n in TOTALS}, True),
            Slider("count", say(f"{names[2]}人数 m", f"{names[2]}: m"), 4, 2, MOST, 1),
            Slider("reach", say("范围（公里）", "Range (km)"), FARTHEST, 2, FARTHEST, 0.1),
        ],
        {
            say("总人数 × 10", "Ten times the total"): {"total": 50_000},
            say("500 人中的 40 人", "40 people in 500"): {"total": 500, "count": 40},
            say("都住在 2 公里内", "All within 2 km"): {"reach": 2},
        },
        lambda values: compute(names, values),
        draw,
        read,
    )
    return Live(explorer, **start)


def compute(names: list[str], values: Values) -> State:
    from ordteach.fitting import fit_counts

    total, count, reach = values["total"], values["count"], values["reach"]
    homes = (np.arange(count) + 0.5) / count * reach
    common = np.asarray(COMMON.probabilities(DISTANCES)) * (total - count) / len(DISTANCES)
    x = np.append(DISTANCES, homes)
    table = np.vstack([np.pad(common, [(0, 0), (0, 1)]), np.tile([0, 0, 1], (count, 1))])
    fit = fit_counts(x, table[None], "multinomial", baseline=0)
    expected = fit.probabilities()[0, :, 2] * table.sum(axis=1)
    spread = float(np.sqrt(np.cov(x, aweights=expected, ddof=0)))
    return State(names, total, reach, homes, common, fit.estimates[0, 2:], fit.se[0, 2:], spread)


def draw(now: State, start: State) -> Scene:
    scene = Scene(335)
    _draw_people(scene, now)
    _draw_intervals(scene, now, start)
    _draw_curve(scene, now, start)
    count = len(now.homes)
    rule = f"1 / (√m × s) = 1 / (√{count} × {now.spread:.2f}) = {1 / count**0.5 / now.spread:.3f}"
    scene.text(10, 298, say("标准误 ≈ ", "SE ≈ ") + rule, bold=True)
    scene.note(
        10,
        321,
        say(
            "m 是这一类的人数；s 是按拟合的模型，这一类人的距离的标准差。式子里没有总人数。",
            "m counts the rare category; s is the SD of distance within it, according to the fitted model. The total does not appear.",
        ),
        room=880,
    )
    return scene


def _draw_people(scene: Scene, now: State) -> None:
    title = say("① 谁住在哪里", "① Who lives where")
    panel = Panel(scene, (40, 45, 260, 190), (0, FARTHEST), (0, 3), title)
    panel.axes([0, 2, 4, 6, 8, 10], x_label=say("通勤距离（公里）", "Distance to work (km)"))
    counts = [*np.round(now.common.sum(axis=0) + np.array([1e-6, -1e-6])), len(now.homes)]
    for j, (name, count) in enumerate(zip(now.names, counts, strict=True)):
        label = say(f"{name}：{count:,.0f} 人", f"{name}: {count:,.0f} people")
        swatch(scene, panel.left, panel.y(2.95 - j), label, COLOURS[j], panel.width - 20, 14)
    for j in range(2):
        height = 0.6 * now.common[:, j] / now.common.max() * (now.total / TOTALS[-1]) ** 0.25
        panel.band(DISTANCES, 2.15 - j, 2.15 - j + height, COLOURS[j], 0.75)
    scene.rect(panel.left, panel.y(0.75), panel.x(now.reach) - panel.left, 42, COLOURS[2], 0.12)
    few = len(now.homes) <= 12
    for i, home in enumerate(now.homes):
        panel.dot(home, 0.42 if few else 0.18 + 0.12 * (i * 2 % 5), COLOURS[2], 5 if few else 2.5)


def _draw_intervals(scene: Scene, now: State, start: State) -> None:
    title = say("② 每公里的斜率及 95% 区间", "② Slope per km, with 95% interval")
    panel = Panel(scene, (360, 45, 270, 190), (-2.5, 1), (0, 3), title)
    panel.axes([-2, -1, 0, 1], x_label=say(f"相对“{now.names[0]}”", f"Against “{now.names[0]}”"))
    scene.note(panel.left, panel.y(2.5), say("（基准类）", "(the baseline)"))
    panel.vline(0, opacity=0.3, dashed=True)
    for j, colour in enumerate(COLOURS[1:]):
        label = now.names[j + 1] + say("：标准误 ", ": SE ") + number(now.se[j])
        scene.text(panel.left, panel.y(1.95 - j), label, size=14, bold=True, room=185)
        ghost = [(start, 1.45 - j, GHOST)] if not np.allclose(now.se, start.se) else []
        for state, y, opacity in [*ghost, (now, 1.65 - j, 1)]:
            ends = state.slopes[j] + np.array([-1.96, 1.96]) * state.se[j]
            panel.line(ends, [y, y], colour, 4, opacity)
            panel.dot(state.slopes[j], y, colour, 4, opacity)


def _draw_curve(scene: Scene, now: State, start: State) -> None:
    title = say("③ 标准误随 m 缩小", "③ The SE shrinks with m")
    panel = Panel(scene, (700, 45, 180, 190), (0, MOST), (0, 0.8), title)
    panel.axes([0, 25, 50, 75, 100], [0, 0.2, 0.4, 0.6, 0.8], "m")
    counts = np.geomspace(2, MOST, 30)
    panel.ghost(counts, 1 / np.sqrt(counts) / start.spread, COLOURS[2])
    panel.line(counts, 1 / np.sqrt(counts) / now.spread, COLOURS[2], 2)
    panel.dot(len(start.homes), start.se[1], COLOURS[2], opacity=GHOST)
    panel.dot(len(now.homes), now.se[1], COLOURS[2])


def read(now: State, start: State) -> str:
    _, common, rare = now.names
    count = len(now.homes)
    if (now.total, count, now.reach) == (start.total, len(start.homes), start.reach):
        times = now.se[1] / now.se[0]
        return say(
            f"同是这 {now.total:,} 人，“{rare}”的标准误是“{common}”的 {times:.0f} 倍：它只能依靠 {count} 个人。",
            f"In the same {now.total:,} people, the SE of “{rare}” is {times:.0f} times that of “{common}”: it rests on {count} of them.",
        )
    first, second = (change(start.se[j], now.se[j]) for j in range(2))
    return say(
        f"{now.total:,} 人中有 {count} 人选“{rare}”，都住在 {now.reach:g} 公里以内：“{rare}”的标准误{second}，“{common}”的{first}。",
        f"With {count} of {now.total:,} people in “{rare}”, all within {now.reach:g} km, its SE {second}, while that of “{common}” {first}.",
    )
