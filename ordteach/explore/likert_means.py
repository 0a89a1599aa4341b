"""Lesson 13: what a five-point mean makes of two groups, and what a cumulative logit makes of them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ordteach.drawing import palette
from ordteach.drawing.charts import horizontal_bar
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import Scene
from ordteach.explore._live import Live
from ordteach.explore._parameters import Names, own_names
from ordteach.explore._record import Explorer, Slider, Values
from ordteach.models import LINKS, Array, Cumulative
from ordteach.text import number, say

POINTS = np.arange(1, 6)
REACH = 9
GRID = np.linspace(-6, 6, 41)
GROUP_COLOURS = (palette.BLUE, palette.RED)


@dataclass(frozen=True)
class State:
    names: list[str]
    centres: Array  # each group's latent mean
    spreads: Array
    cuts: Array  # (group, cut)
    shares: Array  # (group, point)
    curves: Array  # (group, GRID): the Likert mean at each latent mean
    beta: float  # of a plain cumulative logit, fitted to an endless sample

    @property
    def means(self) -> Array:
        return self.shares @ POINTS

    @property
    def gaps(self) -> list[float]:
        """The second group less the first: in truth, by Likert means, and by the model."""
        return [float(np.diff(self.centres)[0]), float(np.diff(self.means)[0]), self.beta]


def likert_means(groups: Names = None, **start: Any) -> Live:
    """Two groups on a five-point scale. Controls: level, gap, uneven, spread, strict."""
    a, b = names = own_names(groups, [say("甲", "A"), say("乙", "B")], same_count=True)

    def compute(values: Values) -> State:
        from ordteach.fitting import fit_counts

        centres = values["level"] + np.array([0, values["gap"]])
        spreads, middle = np.array([1, values["spread"]]), 1 + 1.5 * values["uneven"]
        cuts = np.array([-3, -middle, middle, 3]) + np.array([[0], [values["strict"]]])
        models = [Cumulative(POINTS, c / s, 1 / s) for c, s in zip(cuts, spreads, strict=True)]
        shares = np.array([m.probabilities(x) for m, x in zip(models, centres, strict=True)])
        curves = np.array([np.asarray(m.probabilities(GRID)) @ POINTS for m in models])
        beta = fit_counts([0, 1], 1e4 * shares[None]).estimates[0, -1]
        # Rounded, so that a slope of nothing is drawn alike on every machine.
        return State(names, centres, spreads, cuts, shares, curves, round(float(beta), 6))

    explorer = Explorer(
        "likert_means",
        say("五级量表的均值，量到了什么？", "What does a five-point mean measure?"),
        [
            Slider("level", say(f"{a}的潜在均值", f"{a}’s latent mean"), 0, -4, 4, 0.05),
            Slider("gap", say("真实差距", "True gap"), 1, -1.5, 1.5, 0.05),
            Slider("uneven", say("阈值不等距", "Uneven cuts"), 0, 0, 1, 0.05),
            Slider("spread", say(f"{b}的分散程度", f"{b}’s spread"), 1, 0.6, 3, 0.05),
            Slider("strict", say(f"{b}的阈值右移", f"{b}’s cuts moved"), 0, -1.5, 1.5, 0.05),
        ],
        {
            say("天花板", "Ceiling"): {"level": 4},
            say("“3”特别宽", "A wide “3”"): {"uneven": 1},
            say("均值相同，分散不同", "Same mean, more spread"): {
                "level": 4,
                "gap": 0,
                "spread": 2,
            },
            say("名次颠倒", "Reversal"): {"level": 4, "gap": 0.5, "spread": 2.5},
            say("打分更严", "Harder markers"): {"gap": 0, "strict": 1},
        },
        compute,
        draw,
        read,
    )
    return Live(explorer, **start)


def draw(now: State, start: State) -> Scene:
    scene = Scene(346)
    title = say("① 心里的感受，被阈值切成 1 到 5", "① Feelings, cut into answers 1 to 5")
    scene.heading(10, title)
    for group in (0, 1):
        _draw_hill(scene, group, now, start)
    _draw_curves(scene, now, start)
    _draw_gaps(scene, now, start)
    return scene


def _density(state: State, group: int, x: Array) -> Array:
    spread = state.spreads[group]
    return LINKS["logit"].pdf((x - state.centres[group]) / spread) / spread


def _draw_hill(scene: Scene, group: int, now: State, start: State) -> None:
    panel = Panel(scene, (20, 50 + 118 * group, 350, 82), (-REACH, REACH), (0, 0.42))
    edges = [-REACH, *now.cuts[group], REACH]
    for k, colour in enumerate(palette.ordered(5)):
        x = np.linspace(edges[k], edges[k + 1], 22)
        panel.band(x, 0, _density(now, group, x), colour, 0.85)
        scene.note(panel.x(x.mean()), panel.top - 8, k + 1, "middle")
    for cut in now.cuts[group]:
        panel.vline(cut, opacity=0.4)
    x = np.linspace(-REACH, REACH, 73)
    if not np.allclose(_density(now, group, x), _density(start, group, x)):
        panel.ghost(x, _density(start, group, x))
    last = group == 1
    panel.axes([-6, -3, 0, 3, 6] * last, x_label=say("潜变量", "Latent variable") * last)
    panel.dot(now.centres[group], 0, GROUP_COLOURS[group], 6)
    scene.text(10, panel.top + 14, now.names[group], bold=True, room=90)

    y = 310 + 23 * group
    terms = " + ".join(f"{k} × {p:.3f}" for k, p in zip(POINTS, now.shares[group], strict=True))
    scene.dot(16, y, GROUP_COLOURS[group], 6)
    name = now.names[group]
    scene.text(28, y, say(f"{name}的量表均值", f"{name}’s Likert mean"), size=14, room=150)
    width = scene.text(180, y, f"= {terms} =", size=14)
    scene.text(186 + width, y, number(now.means[group], 2), bold=True)


def _draw_curves(scene: Scene, now: State, start: State) -> None:
    title = say("② 量表均值", "② Likert mean")
    panel = Panel(scene, (425, 45, 205, 205), (-6, 6), (1, 5), title)
    panel.axes([-6, -3, 0, 3, 6], [1, 2, 3, 4, 5], say("潜在均值", "Latent mean"))
    for group, colour in enumerate(GROUP_COLOURS):
        same = np.allclose(now.curves[0], now.curves[1])
        panel.line(GRID, now.curves[group], palette.GREY if same else colour, 2)
    for group, colour in enumerate(GROUP_COLOURS):
        x, y = now.centres[group], now.means[group]
        panel.dot(start.centres[group], start.means[group], colour, opacity=0.3)
        panel.line([x, x, -6], [1, y, y], colour, 1, dashed=True)
        panel.dot(x, y, colour, 6)


def _draw_gaps(scene: Scene, now: State, start: State) -> None:
    a, b = now.names
    panel = Panel(scene, (690, 45, 195, 205), (-2, 2), title=f"③ {b} − {a}")
    panel.axes([-2, -1, 0, 1, 2])
    labels = [
        say("真实差距", "True gap"),
        say("量表均值之差", "Gap in Likert means"),
        say("累计 logit 的 β", "Cumulative logit’s β"),
    ]
    for i, colour in enumerate((palette.GREY, palette.ORANGE, palette.GREEN)):
        y, zero, gap = 52 + 68 * i, panel.x(0), now.gaps[i]
        scene.text(panel.left - 10, y, labels[i], size=14)
        scene.text(panel.right + 5, y, number(gap, 2), "end", bold=True)
        horizontal_bar(panel, y + 27, 0, gap, 22, colour, start.gaps[i])
        scene.line([zero] * 2, [y + 11, y + 43], opacity=0.6)


def read(now: State, start: State) -> str:
    truth, likert, beta = (number(gap, 2) for gap in now.gaps)
    if now.cuts[0, 0] != now.cuts[1, 0]:
        verdict = say(
            "两组的阈值不同：均值和模型都把打分的宽严当成了感受的高低。",
            "The groups use different cuts, and both methods mistake a way of marking for a feeling.",
        )
    elif now.spreads[0] != now.spreads[1]:
        verdict = say(
            "两组的分散程度不同，平行线假设不成立，普通的累计 logit 也靠不住。",
            "The spreads differ, so the lines are not parallel and the plain model cannot be trusted either.",
        )
    else:
        verdict = say(
            "两座山形状相同，β 总等于真实差距；均值之差却还要看山落在量表的哪一段。",
            "With hills of one shape, β is the true gap, while the Likert gap also depends on where the cuts fall.",
        )
    return say(
        f"真实差距是 {truth}，量表均值差 {likert}，β = {beta}。{verdict}",
        f"The true gap is {truth}, the Likert gap {likert}, and β = {beta}. {verdict}",
    )
