"""Lesson 6: fit a model by hand, then let Newton's method finish the climb."""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ordteach.drawing import palette
from ordteach.drawing.charts import legend
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import MUTED, Scene
from ordteach.explore._live import Live
from ordteach.explore._parameters import change, signed
from ordteach.explore._record import Explorer, Slider, Values
from ordteach.models import Array, Cumulative
from ordteach.text import get_language, number, say

if TYPE_CHECKING:
    from ordteach.fitting.newton import Point

YEARS = np.linspace(0, 55, 34)
ALPHAS, BETAS = (0, 7), (-0.5, 2)
DEPTHS = (400, 150, 60, 20, 3)  # of the contours, below the peak
RIDGE = 0.27  # roughly its slope on the map; the contours are labelled on its upper side
MOST_STEPS = 8


class Hill:
    """The miners' log-likelihood over α₁ and β, with α₂ − α₁ held at its estimate."""

    def __init__(self, language: str) -> None:
        from ordteach import datasets
        from ordteach.fitting import fit

        miners = datasets.pneumo(language).set_axis(["years", "log", "y", "n"], axis=1)
        self.fit = fit("y ~ I(years / 10)", miners, weights="n")
        table = miners.pivot(index="years", columns="y", values="n")
        self.years, self.counts = table.index.to_numpy(), table.to_numpy()
        first, second, beta = self.fit.params
        self.gap, self.top = second - first, np.array([first, beta])
        self.contours = self._contours()

    def __call__(self, place: ArrayLike) -> "Point":
        from ordteach.fitting.newton import Point

        spread = np.array([[1, 1, 0], [0, 0, 1]])
        loglik, score, information = self.fit.peak.at(place @ spread + [0, self.gap, 0])
        return Point(loglik, score @ spread.T, spread @ information @ spread.T)

    def probabilities(self, place: Array, years: Array) -> Array:
        model = Cumulative(self.fit.categories, [place[0], place[0] + self.gap], place[1])
        return np.asarray(model.probabilities(years / 10))

    def _contours(self) -> list[Array]:
        """The hill is concave, so each ray from the peak meets each contour once."""
        angles, radii = np.linspace(0, 2 * np.pi, 121), np.linspace(0, 9, 28) ** 2
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        rays = circle @ np.linalg.inv(np.linalg.cholesky(self(self.top).information))
        falls = self.fit.loglik - self(self.top + rays[:, None] * radii[:, None]).loglik
        roots = np.sqrt(np.maximum(falls, 0))
        reach = np.array([np.interp(np.sqrt(DEPTHS), root, radii) for root in roots])
        return [self.top + rays * radius[:, None] for radius in reach.T]


_hill = cache(Hill)


@dataclass(frozen=True)
class State:
    hill: Hill
    path: Array  # the learner's place, then the steps taken from it
    logliks: Array
    curves: Array
    parts: Array  # of the log-likelihood, by category

    @property
    def shortfall(self) -> float:
        return float(self.hill.fit.loglik - self.logliks[-1])


def likelihood(**start: Any) -> Live:
    """The log-likelihood of the coal miners' data as a hill. Controls: alpha, beta, steps."""
    from ordteach.fitting.newton import newton

    hill = _hill(get_language())

    def compute(values: Values) -> State:
        path = np.array([[values["alpha"], values["beta"]]])
        if values["steps"]:
            path = np.array(newton(hill, path[0], tolerance=1e-4).path[: values["steps"] + 1])
        parts = (hill.counts * np.log(hill.probabilities(path[-1], hill.years))).sum(axis=0)
        return State(hill, path, hill(path).loglik, hill.probabilities(path[-1], YEARS), parts)

    explorer = Explorer(
        "likelihood",
        say("爬上似然的山顶", "Climbing the likelihood"),
        [
            Slider("alpha", "α₁", 1, *ALPHAS),
            Slider("beta", say("β（每 10 年）", "β (per decade)"), 0, *BETAS),
            Slider("steps", say("牛顿法步数", "Newton’s steps"), 0, 0, MOST_STEPS, 1),
        ],
        {
            say("牛顿法：走一步", "Newton: one step"): lambda now: {
                "steps": min(now["steps"] + 1, MOST_STEPS)
            },
            say("牛顿法：走到底", "Newton: all the way"): lambda _: {"steps": MOST_STEPS},
            say("回到手调", "Back to my guess"): lambda _: {"steps": 0},
            say("糟糕的起点", "A dreadful start"): {"alpha": 0.5, "beta": 1.8, "steps": 0},
        },
        compute,
        draw,
        read,
    )
    return Live(explorer, **start)


def draw(now: State, start: State) -> Scene:
    scene, names = Scene(350), now.hill.fit.categories
    _draw_shares(scene, now, start)
    _draw_hill(scene, now, start)
    _draw_steps(scene, now)
    legend(scene, 40, 307, names, palette.ordered(3), room=290)
    note = say(
        f"数字：比山顶低多少。α₂ = α₁ + {now.hill.gap:.2f}",
        f"Numbers: depth below the peak. α₂ = α₁ + {now.hill.gap:.2f}",
    )
    scene.note(380, 307, note)
    terms = " ".join(f"{signed(p)} ({name})" for p, name in zip(now.parts, names, strict=True))
    total = say("对数似然 ", "Log-likelihood ") + number(now.logliks[-1], 2)
    scene.text(185, 335, total, "end", bold=True)
    scene.text(192, 335, say("= Σ 人数 × log 概率 = ", "= Σ count × log probability = ") + terms)
    return scene


def _draw_shares(scene: Scene, now: State, start: State) -> None:
    title = say("① 点：实际比例；线：模型", "① Dots: observed. Lines: model")
    panel = Panel(scene, (40, 45, 280, 205), (0, 55), title=title)
    panel.axes(range(0, 51, 10), [0, 0.5, 1], say("接尘年数", "Years at the coal face"))
    totals = now.hill.counts.sum(axis=1)
    for j, colour in enumerate(palette.ordered(3)):
        if not np.array_equal(now.curves, start.curves):
            panel.ghost(YEARS, start.curves[:, j], colour)
        for years, count, total in zip(now.hill.years, now.hill.counts[:, j], totals, strict=True):
            panel.dot(years, count / total, colour, 1.5 + 0.6 * total**0.5, 0.75)
        panel.line(YEARS, now.curves[:, j], colour)


def _draw_hill(scene: Scene, now: State, start: State) -> None:
    title = say("② 俯瞰对数似然（纵轴：β）", "② The hill from above (β upwards)")
    panel = Panel(scene, (385, 45, 280, 205), ALPHAS, BETAS, title)
    for contour in now.hill.contours:
        scene.area(panel.x(contour[:, 0]), panel.y(contour[:, 1]), palette.BLUE, 0.17)
    panel.axes(range(8), [0, 1, 2], "α₁")
    for depth, contour in zip(DEPTHS, now.hill.contours, strict=True):
        offset = contour - now.hill.top
        upper = contour[offset[:, 1] > RIDGE * offset[:, 0]]
        alpha, beta = upper[np.abs(upper[:, 0] - (3.0 if depth > 3 else 4.6)).argmin()]
        if beta < BETAS[1] - 0.1:
            scene.text(panel.x(alpha), panel.y(beta), depth, "middle", 12, opacity=MUTED)
    scene.pointer(panel.x(now.hill.top[0]), panel.y(now.hill.top[1]) - 5)
    panel.dot(start.path[0, 0], start.path[0, 1], opacity=0.4, hollow=True)
    scene.line(panel.x(now.path[:, 0]), panel.y(now.path[:, 1]), palette.RED, 2)
    for step, (alpha, beta) in enumerate(now.path, 1):
        panel.dot(alpha, beta, palette.RED, 6 if step == len(now.path) else 3.5)


def _draw_steps(scene: Scene, now: State) -> None:
    scene.heading(690, say("③ 每一步", "③ Step by step"))
    rows = [["", "α₁", "β", say("对数似然", "log-lik.")]]
    for step, (place, loglik) in enumerate(zip(now.path, now.logliks, strict=True)):
        cells = (number(value, 2) for value in (*place, loglik))
        rows.append([str(step) if step else say("手调", "you"), *cells])
    for i, row in enumerate(rows):
        for x, cell in zip((718, 768, 818, 894), row, strict=True):
            scene.text(x, 50 + 22 * i, cell, "end", 14, bold=i == len(rows) - 1)


def read(now: State, start: State) -> str:
    taken, left = len(now.path) - 1, number(now.shortfall, 2)
    height = number(now.logliks[-1], 2)
    if now.shortfall < 0.005:
        alpha, beta = (number(value, 2) for value in now.path[-1])
        return say(
            f"到山顶了：α₁ = {alpha}，β = {beta}，对数似然 {height}。这就是最大似然估计，再往哪边走都是下坡。",
            f"This is the peak: α₁ = {alpha}, β = {beta}, log-likelihood {height}. These are the maximum-likelihood estimates: every way from here is down.",
        )
    if taken:
        moved = change(now.logliks[-2], now.logliks[-1], 2)
        return say(
            f"牛顿法第 {taken} 步：对数似然{moved}，离山顶还差 {left}。",
            f"In Newton’s step {taken} the log-likelihood {moved}, which leaves {left} to climb.",
        )
    if np.array_equal(now.path, start.path):
        return say(
            f"371 名矿工的对数似然是 {height}，离山顶（▲）还差 {left}。拖动 α₁ 和 β，让曲线穿过圆点。",
            f"The log-likelihood of the 371 miners is {height}, which is {left} below the peak (▲). Drag α₁ and β until the curves pass through the dots.",
        )
    moved = change(start.logliks[-1], now.logliks[-1], 2)
    return say(
        f"与起点相比，对数似然{moved}，离山顶（▲）还差 {left}。",
        f"Since the start, the log-likelihood {moved}, which leaves {left} to climb to the peak (▲).",
    )
