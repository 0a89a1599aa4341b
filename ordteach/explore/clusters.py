"""Lesson 11: how often naive and cluster-robust intervals cover, as clusters grow alike."""

from dataclasses import dataclass
from math import pi, sqrt
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ordteach import examples
from ordteach.drawing import palette
from ordteach.drawing.charts import legend
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import Scene
from ordteach.explore._live import Live
from ordteach.explore._parameters import Names, change, own_cumulative
from ordteach.explore._record import Choice, Explorer, Slider, Values
from ordteach.models import Array, Cumulative
from ordteach.text import number, say

if TYPE_CHECKING:
    from ordteach.inference.refits import Rate

RUNS, SHOWN = 400, 40
AXIS = (-1.5, 2.5)


class Intervals(NamedTuple):
    limits: Array  # (run, 2), and NaN where a run could not be fitted
    coverage: "Rate"
    se: float  # the median over the runs


@dataclass(frozen=True)
class State:
    model: Cumulative
    values: Values
    first_study: Array  # (cluster, x, category)
    marginal: float  # the slope that a fit without a random intercept aims at
    scatter: float  # the SD of the estimates
    naive: Intervals
    robust: Intervals


def clusters(categories: Names = None, **start: Any) -> Live:
    """Simulated trials in hospitals. Controls: rho, hospitals, patients, design."""
    model = own_cumulative(examples.satisfaction(), categories, None, None)
    designs = {
        "between": say("整家医院一起", "Whole hospitals"),
        "within": say("每家各一半", "Half of each"),
    }
    explorer = Explorer(
        "clusters",
        say(
            "95% 区间真有 95% 吗？（模拟）", "Is a 95% interval right 95% of the time? (simulated)"
        ),
        [
            Slider("rho", say("群内相关 ρ", "Correlation ρ"), 0, 0, 0.8, 0.01),
            Slider("hospitals", say("医院数", "Hospitals"), 40, 4, 60, 2),
            Slider("patients", say("每家人数", "Patients each"), 10, 2, 30, 2),
            Choice("design", say("谁受干预", "Treated"), "between", designs),
        ],
        {
            "ρ = 0.5": {"rho": 0.5},
            say("ρ = 0.5，院内对比", "ρ = 0.5, compared within"): {"rho": 0.5, "design": "within"},
            say("ρ = 0.5，只有 6 家", "ρ = 0.5, only 6 hospitals"): {"rho": 0.5, "hospitals": 6},
        },
        lambda values: compute(model, values),
        draw,
        read,
    )
    return Live(explorer, **start)


def compute(model: Cumulative, values: Values) -> State:
    from ordteach.inference.simulation import refit_many

    rho, count = values["rho"], values["hospitals"]
    # ρ is the hospitals' share of the latent variance; a logistic error's variance is π²/3.
    sd, within = pi * sqrt(rho / (1 - rho) / 3), values["design"] == "within"
    n = count * values["patients"]
    runs = refit_many(model, [0, 1], n, RUNS, clusters=count, sd=sd, within=within)
    good = runs.batch.converged
    naive, robust = (
        Intervals(runs.intervals(naive=on), runs.coverage(naive=on), float(np.median(se[good, -1])))
        for on, se in ((True, runs.batch.model_se), (False, runs.se))
    )
    scatter = float(runs.estimates[good, -1].std(ddof=1))
    return State(model, values, runs.counts[0], float(runs.target[-1]), scatter, naive, robust)


def draw(now: State, start: State) -> Scene:
    scene = Scene(350)
    _draw_study(scene, now)
    naive = say("② 普通区间：假定记录独立", "② Naive: as if independent")
    _draw_intervals(scene, 370, naive, now, now.naive, start.naive)
    robust = say("③ 群组稳健区间", "③ Cluster-robust")
    _draw_intervals(scene, 655, robust, now, now.robust, start.robust)
    marginal, conditional = number(now.marginal, 2), number(float(np.ravel(now.model.beta)[0]), 2)
    lost = RUNS - now.naive.coverage.runs
    scene.note(
        10,
        338,
        say(
            f"实线：总体平均的真值 {marginal}；虚线：同一家医院内的 {conditional}。画出 {RUNS} 次模拟的前 {SHOWN} 次，{lost} 次无法拟合；± 是蒙特卡洛误差。",
            f"Solid: the marginal truth, {marginal}. Dashed: {conditional}, within a hospital. First {SHOWN} of {RUNS} runs; {lost} could not be fitted; ± is Monte Carlo error.",
        ),
        room=880,
    )
    return scene


def _draw_study(scene: Scene, now: State) -> None:
    title = say("① 一次研究：每列是一家医院", "① One study: a column per hospital")
    panel = Panel(scene, (40, 45, 280, 200), title=title)
    colours = palette.ordered(len(now.model.categories))
    width = panel.width / len(now.first_study)
    for x, name in enumerate([say("对照", "Control"), say("干预", "Treated")]):
        top = 54 + 108 * x
        scene.text(panel.left, top - 11, name, size=14)
        scene.rect(panel.left, top, panel.width, 82, palette.GREY, 0.1)
        for i, counts in enumerate(now.first_study[:, x]):
            below = np.append(0, counts.cumsum()) / max(counts.sum(), 1) * 82
            for k in np.flatnonzero(counts):
                left, height = panel.left + i * width, below[k + 1] - below[k]
                scene.rect(left, top + 82 - below[k + 1], width - 1, height, colours[k])
    legend(scene, panel.left, 260, now.model.categories, colours, room=300)
    scene.text(10, 288, say("估计值实际的标准差", "Actual SD of the estimates"), size=14)
    scene.text(320, 288, number(now.scatter, 2), "end", bold=True)
    scene.note(10, 310, say("标准误应当接近这个数", "An honest SE is close to this"))


def _draw_intervals(
    scene: Scene, left: float, title: str, now: State, found: Intervals, before: Intervals
) -> None:
    panel = Panel(scene, (left, 45, 230, 200), AXIS, (SHOWN, -1), title)
    panel.axes({-1: "−1", 0: "β = 0", 1: "1", 2: "2"})
    for i, (low, high) in enumerate(found.limits[:SHOWN]):
        if not np.isnan(low):
            covers = low <= now.marginal <= high
            colour, opacity = (palette.BLUE, 0.55) if covers else (palette.RED, 1)
            panel.line([low, high], [i, i], colour, 2 if covers else 3, opacity)
    panel.vline(float(np.ravel(now.model.beta)[0]), opacity=0.5, dashed=True)
    panel.vline(now.marginal, opacity=1)
    scene.text(left, 288, say("标准误（中位数）", "Median SE"), size=14)
    scene.text(panel.right, 288, number(found.se, 2), "end", bold=True)
    value, error, _ = found.coverage
    scene.text(left, 310, say("覆盖率", "Coverage"), size=14)
    scene.text(panel.right, 310, f"{_percent(value)}% ± {_percent(error)}", "end", bold=True)
    if found.coverage != before.coverage:
        was = say("起初的覆盖率 ", "coverage at first ") + f"{_percent(before.coverage.value)}%"
        scene.note(panel.right, 35, was, "end")


def _percent(share: float) -> str:
    return number(100 * share, 1)


def read(now: State, start: State) -> str:
    naive, robust = (_percent(found.coverage.value) for found in (now.naive, now.robust))
    if now.values == start.values:
        return say(
            f"每条横线是一次研究的区间，红色的没有盖住真值。普通区间盖住了 {naive}%，稳健区间盖住了 {robust}%。",
            f"Each line is one study’s interval, and the red ones miss the truth. Naive intervals cover it in {naive}% of studies, robust ones in {robust}%.",
        )
    moved = change(100 * start.naive.coverage.value, 100 * now.naive.coverage.value, 1)
    ratio = number(now.naive.se / now.scatter, 2)
    return say(
        f"普通标准误是实际波动的 {ratio} 倍，覆盖率（%）{moved}；稳健区间盖住了 {robust}%。",
        f"The naive SE is {ratio} times the actual scatter, and its coverage (%) {moved}; robust intervals cover in {robust}% of studies.",
    )
