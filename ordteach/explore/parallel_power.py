"""Lesson 8: a test of parallel lines answers to the sample size; the error it looks for does not."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ordteach import examples
from ordteach.drawing import palette
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import Scene
from ordteach.explore._live import Live
from ordteach.explore._parameters import Names, own_names
from ordteach.explore._record import Choice, Explorer, Values
from ordteach.explore._two_cuts import example_ratios, ratio_sliders, with_ratios
from ordteach.models import LINKS, Array
from ordteach.text import number, say

if TYPE_CHECKING:
    from ordteach.inference.refits import Rate

SIDE, LEVEL, SEED = 20, 0.05, 8
RUNS = SIDE**2
SIZES = [60, 80, *(k * 10**e for e in (1, 2, 3) for k in (10, 15, 20, 30, 50, 70)), 100_000]
GRID = np.linspace(np.log10(SIZES[0]), np.log10(SIZES[-1]), 45)
AXIS = (1.65, 5.15)
TICKS = {2.0: "100", 3.0: "1,000", 4.0: "10,000", 5.0: "100,000"}


@dataclass(frozen=True)
class State:
    middle: str
    n: int
    p_values: Array  # NaN where a model had no finite estimate
    rejected: "Rate"
    power: Array  # by large-sample theory, over GRID
    errors: Array  # each study's fitted probability of the middle level at x = 1, less the true one
    bias: float  # where those errors settle as the studies grow


def parallel_power(categories: Names = None, **start: Any) -> Live:
    """400 simulated studies, each tested for parallel lines. Controls: n, ratio1, ratio2."""
    from ordteach.inference.simulation import refit_many

    names = own_names(categories, examples.SATISFACTION, same_count=True)

    def compute(values: Values) -> State:
        truth, n = with_ratios(names, values), values["n"]
        parallel = refit_many(truth, [0, 1], n, RUNS, SEED, varying=False)
        free = parallel.refit(varying=True)
        true = truth.probabilities(1)[1]
        errors = parallel.batch.probabilities()[parallel.batch.converged, 1, 1] - true
        bias = round(float(parallel.limit.probabilities()[0, 1, 1] - true), 7)
        per_person = 2 * (free.limit.loglik[0] - parallel.limit.loglik[0]) / n
        rejected = parallel.rejection(alpha=LEVEL, against=free)
        p_values = parallel.p_values(against=free)
        return State(names[1], n, p_values, rejected, _power(per_person), errors, bias)

    sizes = {n: f"{n:,}" for n in SIZES}
    explorer = Explorer(
        "parallel_power",
        say("检验看的是偏离，还是样本量？", "Does the test see the departure, or the sample size?"),
        [Choice("n", say("样本量 n", "Sample size"), 60, sizes, slider=True), *ratio_sliders()],
        {
            say("大偏离，小样本", "Big gap, small study"): {**example_ratios(), "n": 60},
            say("大偏离，大样本", "Big gap, big study"): {**example_ratios(), "n": 50_000},
            say("小偏离，大样本", "Small gap, big study"): {
                "ratio1": 2,
                "ratio2": 1.8,
                "n": 50_000,
            },
            say("真的平行", "Truly parallel"): lambda now: {"ratio1": 2, "ratio2": 2},
        },
        compute,
        draw,
        read,
    )
    return Live(explorer, **start)


def _power(per_person: float) -> Array:
    """With one degree of freedom the statistic is the square of a shifted normal."""
    normal, shift = LINKS["probit"], np.sqrt(max(round(per_person, 10), 0) * 10**GRID)
    critical = normal.quantile(np.array(1 - LEVEL / 2))
    return normal.cdf(shift - critical) + normal.cdf(-shift - critical)


def draw(now: State, start: State) -> Scene:
    scene = Scene(366)
    _draw_studies(scene, now)
    at, rate = np.log10(now.n), now.rejected

    title = say("② 拒绝“平行”的比例", "② Share that reject “parallel”")
    power = Panel(scene, (300, 45, 250, 205), AXIS, title=title)
    power.axes(TICKS, [0.05, 0.5, 1], say("样本量 n", "Sample size n"))
    if not np.allclose(now.power, start.power):
        power.ghost(GRID, start.power, palette.RED)
    power.line(GRID, now.power, palette.RED, 2)
    power.line([at, at], [rate.value - 2 * rate.error, rate.value + 2 * rate.error], width=2)
    power.dot(at, rate.value)
    share = f"{number(rate.value)} ± {number(rate.error)}"
    scene.text(270, 308, say(f"模拟：{share}", f"Simulated: {share}"), bold=True)
    _notes(
        scene,
        270,
        say("± 蒙特卡洛标准误；竖线是它的两倍", "± Monte Carlo SE; the bar is ± 2 SE"),
        say("曲线：大样本理论值", "Curve: large-sample theory"),
    )

    title = say(f"③ x = 1 时 P({now.middle}) 的误差", f"③ Error in P({now.middle}) at x = 1")
    error = Panel(scene, (625, 45, 250, 205), AXIS, (-0.3, 0.3), title)
    error.axes(TICKS, [-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3], say("样本量 n", "Sample size n"))
    error.hline(0)
    if now.bias != start.bias:
        error.ghost(GRID[[0, -1]], [start.bias] * 2, palette.BLUE)
    error.line(GRID[[0, -1]], [now.bias] * 2, palette.BLUE, 2)
    error.line([at, at], np.quantile(now.errors, [0.05, 0.95]), width=9, opacity=0.3)
    error.dot(at, now.errors.mean())
    spread = now.errors.std(ddof=1) / np.sqrt(len(now.errors))
    mean = f"{number(now.errors.mean())} ± {number(spread)}"
    scene.text(595, 308, say(f"模拟的平均：{mean}", f"Simulated mean: {mean}"), bold=True)
    _notes(
        scene,
        595,
        say("灰条：中间 90% 的研究", "Grey bar: the middle 90% of studies"),
        say("横线：样本无限大时，", "Line: with endless data, ") + number(now.bias),
    )
    return scene


def _notes(scene: Scene, left: float, *lines: str) -> None:
    for i, line in enumerate(lines):
        scene.note(left, 331 + 22 * i, line, room=300)


def _draw_studies(scene: Scene, now: State) -> None:
    scene.heading(10, say(f"① {RUNS} 项模拟研究", f"① {RUNS} simulated studies"))
    kinds = np.where(np.isnan(now.p_values), 2, now.p_values >= LEVEL)
    styles = [(palette.RED, 1, False), (palette.GREY, 0.45, False), (palette.INK, 0.7, True)]
    for i, kind in enumerate(kinds.tolist()):
        colour, opacity, hollow = styles[kind]
        scene.dot(17 + 11.5 * (i % SIDE), 47 + 11.5 * (i // SIDE), colour, 4, opacity, hollow)
    labels = [
        say("p < 0.05，拒绝：", "p < 0.05, rejected: "),
        say("没有拒绝：", "not rejected: "),
        say("无法拟合，不计入：", "no fit, left out: "),
    ]
    for kind, (label, (colour, opacity, hollow)) in enumerate(zip(labels, styles, strict=True)):
        y = 308 + 22.5 * kind
        scene.dot(17, y, colour, 5, opacity, hollow)
        scene.text(30, y, f"{label}{(kinds == kind).sum()}", size=14)


def read(now: State, start: State) -> str:
    share, bias = f"{now.rejected.value:.0%}", number(abs(now.bias))
    if np.allclose(now.power, LEVEL):
        return say(
            f"两条线真的平行，n = {now.n:,} 时仍有 {share} 的研究拒绝了它：这些是误报，名义水平是 5%。",
            f"The lines really are parallel, yet at n = {now.n:,} the test rejects in {share} of studies: false alarms, at a nominal 5%.",
        )
    return say(
        f"n = {now.n:,} 时，{share} 的研究拒绝了平行线假设。这个假设给 P({now.middle}) 造成的误差是 {bias}，不随 n 改变。",
        f"At n = {now.n:,}, {share} of studies reject parallel lines. The assumption puts P({now.middle}) out by {bias}, whatever n is.",
    )
