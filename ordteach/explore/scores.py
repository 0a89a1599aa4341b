"""Lesson 13: four ways to score one table move its means, and leave its cumulative fit alone."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ordteach.drawing import palette
from ordteach.drawing.charts import strip
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import GHOST, MUTED, Scene
from ordteach.explore._live import Live
from ordteach.explore._parameters import bracketed, change
from ordteach.explore._record import Choice, Explorer, Slider, Values
from ordteach.models import LINKS, Array
from ordteach.text import Text, listed, number, say

# An invented survey of monthly income, in thousands. Both tables add up to 99, 116, 114, 109.
TABLES = {
    "shifted": np.array([[63, 64, 52, 40], [36, 52, 62, 69]]),
    "crossing": np.array([[37, 66, 76, 40], [62, 50, 38, 69]]),
}
EDGES = np.array([0, 3, 6, 10])
BANDS = ("0–3", "3–6", "6–10", "10+")
TOWNS = (Text("东镇", "East"), Text("西镇", "West"))
METHODS = {
    "integer": Text("整数", "Integer"),
    "midpoint": Text("中点", "Midpoint"),
    "normal": Text("正态得分", "Normal"),
    "auxiliary": Text("辅助信息", "Auxiliary"),
}
COLOURS = palette.ordered(4)
PICTURE = (30, 34, 450, 92)


@dataclass(frozen=True)
class State:
    method: str
    upper: float
    skew: float
    counts: Array  # (town, band)
    band_means: Array  # the real mean income in each band
    scores: Array
    means: Array
    sd: float  # of the scores of both towns together
    odds_ratio: float
    fitted: Array  # (town, band)

    @property
    def gap(self) -> float:
        """West less East, in standard deviations, so that the methods can be compared."""
        return float(self.means[1] - self.means[0]) / self.sd


def scores(**start: Any) -> Live:
    """Four ways of scoring income bands. Controls: method, table, upper, skew."""
    tables = {"shifted": say("整体平移", "Shifted"), "crossing": say("两极分化", "Polarised")}
    explorer = Explorer(
        "scores",
        say("换一套分数，什么会变？", "Change the scores: what moves?"),
        [
            Choice("method", say("赋值", "Scores"), "midpoint", METHODS),
            Choice("table", say("数据", "Data"), "shifted", tables),
            Slider("upper", say("假定的上限", "Assumed top"), 20, 11, 40, 1),
            Slider("skew", say("档内偏态", "Skew in bands"), 0, 0, 1, 0.05),
        ],
        {
            say("上限取 40", "A top of 40"): {"method": "midpoint", "upper": 40},
            say("挤在每档下端", "Crowded low in each band"): {"method": "midpoint", "skew": 1},
            "1, 2, 3, 4": {"method": "integer"},
            say("正态得分的五步", "The five steps"): {"method": "normal"},
            say("查到真实收入", "Real incomes"): {"method": "auxiliary", "skew": 1},
            say("两极分化，上限 12", "Polarised, top of 12"): {
                "method": "midpoint",
                "table": "crossing",
                "upper": 12,
            },
        },
        compute,
        draw,
        read,
    )
    return Live(explorer, **start)


def _shape(skew: float) -> tuple[float, float]:
    """Incomes are beta(1, b) across a closed band, and exponential with this mean in the last."""
    return 1 + 2 * skew, 5 + 5 * skew


def compute(values: Values) -> State:
    from ordteach.fitting import fit
    from ordteach.inference import scores as scoring

    method, upper, skew = values["method"], values["upper"], values["skew"]
    counts, (b, tail) = TABLES[values["table"]], _shape(skew)
    band_means, totals = EDGES + np.append(np.diff(EDGES) / (1 + b), tail), counts.sum(axis=0)
    ways = {
        "integer": lambda: scoring.integer(4),
        "midpoint": lambda: scoring.midpoint(EDGES.tolist(), upper=upper),
        "normal": lambda: scoring.normal(totals),
        "auxiliary": lambda: band_means,
    }
    given = np.asarray(ways[method]())
    # The scores really are the outcome of this fit, so that its standing still proves something.
    data = {"score": np.tile(given, 2), "west": np.repeat([0, 1], 4), "n": counts.ravel()}
    model = fit("score ~ west", data, order=given.tolist(), weights="n")
    means, sd = counts @ given / counts.sum(axis=1), np.cov(given, fweights=totals) ** 0.5
    ratio, fitted = np.exp(model.params[-1]), model.predict({"west": [0, 1]}).to_numpy()
    return State(method, upper, skew, counts, band_means, given, means, float(sd), ratio, fitted)


def draw(now: State, start: State) -> Scene:
    scene = Scene(346)
    scene.heading(10, say("① 分数从哪里来", "① Where the scores come from"))
    explain = {"integer": _integer, "normal": _normal}.get(now.method, _incomes)
    rows = explain(scene, now)
    for k, band in enumerate(BANDS):
        scene.rect(182 + 82 * k, 183, 76, 3, COLOURS[k])
        scene.text(220 + 82 * k, 172, band, "middle", 14)
    scene.text(10, 172, say("月收入（千元）", "Monthly income (000s)"), size=14, opacity=MUTED)
    for i, (label, cells) in enumerate(rows):
        y, last = 199 + 20 * i, i == len(rows) - 1
        scene.text(10, y, label, size=14, bold=last, room=170)
        for k, cell in enumerate(cells):
            scene.text(220 + 82 * k, y, cell, "middle", 14, last, room=80)
    _draw_means(scene, now, start)
    _draw_fit(scene, now)
    return scene


Rows = list[tuple[str, list[str]]]


def _cells(values: Array, digits: int) -> list[str]:
    return [number(value, digits) for value in values]


def _integer(scene: Scene, now: State) -> Rows:
    panel, totals = Panel(scene, PICTURE, (0.5, 4.5), (0, 150)), now.counts.sum(axis=0)
    for score, total, colour in zip(now.scores, totals, COLOURS, strict=True):
        panel.band(score + np.array([-0.47, 0.47]), 0, total, colour, 0.55)
        panel.dot(score, 0)
    panel.axes([1, 2, 3, 4])
    return [
        (say("人数", "People"), _cells(totals, 0)),
        (say("比前一档多", "Step from the last"), ["", *_cells(np.diff(now.scores), 0)]),
        (say("分数 = 名次", "Score = position"), _cells(now.scores, 0)),
    ]


def _normal(scene: Scene, now: State) -> Rows:
    panel, normal = Panel(scene, PICTURE, (-3, 3), (0, 0.42)), LINKS["probit"]
    shares = now.counts.sum(axis=0) / now.counts.sum()
    total = shares.cumsum()
    cuts = [-3, *normal.quantile(total[:-1]), 3]
    for k, colour in enumerate(COLOURS):
        z = np.linspace(cuts[k], cuts[k + 1], 16)
        panel.band(z, 0, normal.pdf(z), colour, 0.55)
        panel.line([now.scores[k]] * 2, [0, normal.pdf(now.scores)[k]], width=1.5, dashed=True)
        panel.dot(now.scores[k], 0)
    panel.axes([-3, -2, -1, 0, 1, 2, 3])
    return [
        (say("1. 比例", "1. Share"), _cells(shares, 3)),
        (say("2. 累计比例", "2. Cumulative share"), _cells(total, 3)),
        (say("3. 退回半档", "3. Less half the share"), _cells(total - shares / 2, 3)),
        (say("4. 查 z 值；5. 赋值", "4. Find z; 5. assign it"), _cells(now.scores, 3)),
    ]


def _incomes(scene: Scene, now: State) -> Rows:
    panel, (b, tail) = Panel(scene, PICTURE, (0, 40), (0, 1.05)), _shape(now.skew)
    u, ends = np.linspace(0, 1, 25), [*EDGES[1:], 40]
    for k, colour in enumerate(COLOURS):
        x = EDGES[k] + u * (ends[k] - EDGES[k])
        height = (1 - u) ** (b - 1) if k < 3 else np.exp((EDGES[k] - x) / tail)
        panel.band(x, 0, height, colour, 0.55)
        panel.line([now.band_means[k]] * 2, [0, 1], width=1.5, dashed=True)
        panel.dot(now.scores[k], 0)
    panel.axes([0, 3, 6, 10, 20, 30, 40])
    key = say("● 分数　虚线：档内真实均值", "● score; dashed: real mean")
    scene.note(panel.right + 20, 15, key, "end")
    real = (say("档内真实均值", "Real mean in the band"), _cells(now.band_means, 2))
    if now.method == "auxiliary":
        return [real, (say("分数 = 查到的均值", "Score = that mean"), real[1])]
    panel.vline(now.upper, palette.RED, 1)
    scene.text(panel.x(now.upper) + 5, 42, say("上限", "top"), size=13)
    sums = [f"({low}+{high})/2" for low, high in zip(EDGES, [*EDGES[1:], now.upper], strict=True)]
    return [
        real,
        (say("中点比它高", "Midpoint is over by"), _cells(now.scores - now.band_means, 2)),
        (say("两端的平均", "Average of the ends"), sums),
        (say("分数 = 中点", "Score = midpoint"), _cells(now.scores, 2)),
    ]


def _draw_means(scene: Scene, now: State, start: State) -> None:
    scene.heading(540, say("② 均值：跟着分数走", "② The means follow the scores"))
    ruler = Panel(scene, (565, 80, 305, 0), (now.scores[0], now.scores[-1]))
    before = Panel(scene, (565, 80, 305, 0), (start.scores[0], start.scores[-1]))
    scene.line([ruler.left, ruler.right], [80, 80], width=2, opacity=0.5)
    for k, colour in enumerate(COLOURS):
        scene.dot(before.x(start.scores[k]), 80, colour, 9, GHOST, hollow=True)
        scene.dot(ruler.x(now.scores[k]), 80, colour, 7)
    for town, way in enumerate((-1, 1)):
        for panel, state, opacity in ((before, start, GHOST / 2), (ruler, now, 1)):
            x = panel.x(state.means[town])
            scene.pointer(x, 80 + 10 * way, 14 * way, opacity)
        mean = number(now.means[town], 2)
        scene.text(x, 80 + 38 * way, f"{TOWNS[town]} {mean}", "middle", bold=True)
        pairs = zip(now.counts[town], now.scores, strict=True)
        terms = " + ".join(f"{n} × {bracketed(score)}" for n, score in pairs)
        y = 305 + 24 * town
        scene.text(10, y, TOWNS[town], size=14, bold=True)
        scene.text(50, y, f"({terms}) ÷ {now.counts[town].sum()} = {mean}", size=14, room=480)
    gap, sds = number(now.means[1] - now.means[0], 2), number(now.gap, 2)
    words = say(f"西镇 − 东镇 = {gap}，合 {sds} 个标准差", f"West − East = {gap}, or {sds} SD")
    scene.text(717, 148, words, "middle", 14)


def _draw_fit(scene: Scene, now: State) -> None:
    title = say("③ 累计 logit：用不着分数", "③ The cumulative logit needs no scores")
    scene.heading(540, title, y=190)
    for town, counts in enumerate(now.counts):
        y = 208 + 42 * town
        scene.text(540, y + 13, TOWNS[town], size=14)
        strip(scene, (585, y, 305, 26), now.fitted[town], COLOURS, digits=2)
        strip(scene, (585, y + 28, 305, 6), counts / counts.sum(), COLOURS, digits=None)
    below = now.counts.cumsum(axis=1)[:, :-1]
    odds = now.counts.sum(axis=1, keepdims=True) / below - 1
    ratio, own = number(now.odds_ratio, 2), listed(_cells(odds[1] / odds[0], 2))
    words = say(f"拟合（粗条）：OR = {ratio}", f"Fitted (thick): OR = {ratio}")
    scene.text(540, 305, words, size=14, bold=True)
    words = say(f"数据（细条）：各刀的 OR 是 {own}", f"Data (thin), at each cut: {own}")
    scene.text(540, 329, words, size=14)


def read(now: State, start: State) -> str:
    ratio, gap = number(now.odds_ratio, 2), number(abs(now.gap), 2)
    leader = TOWNS[int(now.gap > 0)]
    if now.method == "midpoint" and now.skew != start.skew:
        low, top = _cells(now.scores - now.band_means, 2)[::3]
        return say(
            f"档内的人挪了位置，中点却看不见：最低一档的中点与真实均值差 {low}，最高一档差 {top}。优势比是 {ratio}，与分数无关。",
            f"People have moved within their bands, and midpoints cannot see it: they are off by {low} in the lowest band and {top} in the highest. The odds ratio is {ratio} whatever the scores.",
        )
    if now.counts is not start.counts or np.allclose(now.scores, start.scores):
        return say(
            f"按这套分数，{leader}的均值高出 {gap} 个标准差，累计 logit 的优势比是 {ratio}；换一套分数，看哪个数会变。",
            f"On these scores {leader} leads by {gap} standard deviations, and the cumulative odds ratio is {ratio}; change the scores and see which of the two moves.",
        )
    gaps = change(np.diff(start.means)[0], np.diff(now.means)[0], 2)
    sds, ratios = change(start.gap, now.gap, 2), change(start.odds_ratio, now.odds_ratio, 2)
    return say(
        f"没有一个人改过答案。西镇减东镇{gaps}，折成标准差则{sds}；用新分数重新拟合，优势比{ratios}。",
        f"Nobody has changed an answer. West minus East {gaps}, and in SDs it {sds}; refitted to the new scores, the odds ratio {ratios}.",
    )
