"""Lesson 12: balancing the categories flatters recall and standard errors, and spoils probabilities."""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ordteach.drawing import palette
from ordteach.drawing.charts import bars, horizontal_bar
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import GHOST, Scene
from ordteach.examples import SERVICE
from ordteach.explore._live import Live
from ordteach.explore._parameters import Names, change, own_names
from ordteach.explore._record import Choice, Explorer, Slider, Values
from ordteach.models import Array, Multinomial
from ordteach.text import number, say

if TYPE_CHECKING:
    from ordteach.inference.rebalancing import Studies
    from ordteach.inference.refits import Rate

N, RUNS, BATCHES = 600, 200, 10
X = np.linspace(-1.5, 1.5, 10)
SLOPES = (0.8, -0.6)  # of the first and last categories, against the middle one
RARE_SLOPE = 2  # its place among a fit's parameters, after the two intercepts
COLOURS = palette.unordered(3)


@dataclass(frozen=True)
class State:
    names: list[str]
    method: str
    amount: float
    original: Array  # the mean size of each category
    sizes: Array  # and after resampling
    predicted: Array  # the rare category's mean fitted probability at each x
    actual: Array
    # Recall of the rare category, accuracy and log loss, on endless fresh data.
    measures: Array
    errors: Array  # their Monte Carlo standard errors
    baseline: Array
    printed_se: float
    real_sd: float
    coverage: "Rate"


def resampling(categories: Names = None, **start: Any) -> Live:
    """Balance three categories, the first of them rare. Controls: amount, rare, method."""
    names = own_names(categories, SERVICE, same_count=True)
    methods = {
        "over": say("过采样", "Oversample"),
        "under": say("欠采样", "Undersample"),
        "rule": say("只改判定规则", "Change only the rule"),
    }
    shares = {share: f"{share:.0%}" for share in (0.02, 0.05, 0.1, 0.2)}
    explorer = Explorer(
        "resampling",
        say("把类别拉平，得到什么，失去什么", "What balancing buys, and what it costs"),
        [
            Slider("amount", say("拉平的程度", "Balancing"), 0, 0, 1, 0.02),
            Choice("rare", say("稀有类占比", "Rare share"), 0.05, shares, slider=True),
            Choice("method", say("办法", "Method"), "over", methods),
        ],
        {
            say("复制到一样多", "Copy until equal"): {"amount": 1, "method": "over"},
            say("删到一样少", "Discard until equal"): {"amount": 1, "method": "under"},
            say("数据不动，放低门槛", "Keep the data, lower the bar"): {
                "amount": 1,
                "method": "rule",
            },
        },
        lambda values: compute(names, values),
        draw,
        read,
    )
    return Live(explorer, **start)


@cache
def _world(rare: float) -> tuple[Array, "Studies"]:
    """The true probabilities at each x, and the studies that are drawn from them."""
    from ordteach.inference.rebalancing import draw_studies

    intercept = 0.0
    for _ in range(40):  # until the first category has its share
        model = Multinomial(range(3), [intercept, -0.5], SLOPES, baseline=1)
        truth = np.asarray(model.probabilities(X))
        intercept += np.log(rare / truth[:, 0].mean())
    return truth, draw_studies(truth, N, RUNS, seed=12)


def _judge(truth: Array, forecasts: Array, deciding: Array) -> list[float]:
    """The mean measures of several studies' (x, category) probabilities."""
    from ordteach.inference.metrics import Scorecard

    fresh = np.tile(truth, (len(forecasts), 1))
    card, labels = (Scorecard.of_counts(fresh, p.reshape(-1, 3)) for p in (forecasts, deciding))
    return [labels.by_category["recall"][0], labels.accuracy, card.log_loss]


def compute(names: list[str], values: Values) -> State:
    from ordteach.fitting import fit_counts
    from ordteach.fitting.coefficients import Z_95
    from ordteach.inference.refits import rate

    method, amount, (truth, studies) = values["method"], values["amount"], _world(values["rare"])
    targets = studies.targets(amount, grow=method != "under")
    sizes = studies.sizes if method == "rule" else targets
    batch = fit_counts(X, studies.tables(sizes), "multinomial", baseline=1)
    good = batch.converged
    deciding = forecasts = batch.probabilities()[good]
    if method == "rule":  # the factors that copying would have used, applied only to the verdict
        deciding = forecasts * (targets[good] / sizes[good])[:, None]
        deciding /= deciding.sum(axis=-1, keepdims=True)
    parts = np.array_split(np.arange(len(forecasts)), BATCHES)
    measures = np.array([_judge(truth, forecasts[part], deciding[part]) for part in parts])
    plain = np.broadcast_to(truth.mean(axis=0), (1, *truth.shape))
    slopes, se = batch.estimates[good, RARE_SLOPE], batch.se[good, RARE_SLOPE]
    return State(
        names,
        method,
        amount,
        studies.sizes.mean(axis=0),
        sizes.mean(axis=0),
        forecasts[..., 0].mean(axis=0),
        truth[:, 0],
        measures.mean(axis=0),
        measures.std(axis=0, ddof=1) / BATCHES**0.5,
        np.array(_judge(truth, plain, plain)),
        float(se.mean()),
        float(slopes.std(ddof=1)),
        rate(np.abs(slopes - SLOPES[0]) <= Z_95 * se),
    )


def draw(now: State, start: State) -> Scene:
    scene, rare = Scene(346), now.names[0]
    title = say("① 交给模型的行数", "① Rows given to the fit")
    sizes = Panel(scene, (40, 45, 225, 205), y=(0, 420), title=title)
    sizes.axes(y_ticks=[0, 200, 400])
    bars(sizes, now.names, now.sizes, COLOURS, now.original, digits=0)
    _draw_calibration(scene, now, start)
    _draw_measures(scene, now, start)
    _draw_errors(scene, now, start)
    said, real = number(now.predicted.mean()), number(now.actual.mean())
    words = say(
        f"“{rare}”：模型平均预测 {said}，新数据里实际是 {real}",
        f"“{rare}”: predicted {said} on average; in fresh data, {real}",
    )
    scene.text(10, 310, words, size=14, bold=True, room=530)
    lost = RUNS - now.coverage.runs
    words = say(
        f"模拟 {RUNS} 次，每次 {N} 人，{lost} 次无法拟合；± 后是蒙特卡洛标准误",
        f"{RUNS} studies of {N} people, {lost} not fitted; ± is the Monte Carlo error",
    )
    scene.note(10, 333, words)
    return scene


def _draw_calibration(scene: Scene, now: State, start: State) -> None:
    title = say("② 校准：稀有类的实际比例", "② Calibration: actual rare share")
    panel = Panel(scene, (325, 45, 205, 205), (0, 0.8), (0, 0.8), title)
    ticks = [0, 0.2, 0.4, 0.6, 0.8]
    panel.axes(ticks, ticks, say("预测的概率", "Predicted probability"))
    panel.line([0, 0.8], [0, 0.8], width=1, opacity=0.6)
    scene.note(panel.x(0.66), panel.y(0.72), say("说到做到", "as promised"), "end")
    for state, opacity in ((start, GHOST / 2), (now, 1)):
        panel.line(state.predicted, state.actual, COLOURS[0], 2, opacity)
        for x, y in zip(state.predicted, state.actual, strict=True):
            panel.dot(x, y, COLOURS[0], 3.5, opacity)


def _gauge(
    scene: Scene, y: float, label: str, value: str, ends: tuple[float, float, float], colour: str
) -> Panel:
    """A labelled bar. `ends` are those of the bar, of its ghost and of the axis."""
    end, before, limit = ends
    panel = Panel(scene, (570, y, 305, 0), (0, limit))
    scene.text(panel.left, y, label, size=14, room=190)
    scene.text(panel.right, y, value, "end", 14, True)
    scene.rect(panel.left, y + 11, panel.width, 12, opacity=0.07)
    horizontal_bar(panel, y + 17, 0, end, 12, colour, before)
    return panel


def _draw_measures(scene: Scene, now: State, start: State) -> None:
    scene.heading(560, say("③ 在新数据上", "③ On fresh data"))
    scene.note(875, 15, say("▲ 基线", "▲ baseline"), "end")
    rows = [
        (say("稀有类的召回率", "Recall of the rare category"), 1, COLOURS[0]),
        (say("准确率", "Accuracy"), 1, palette.GREY),
        (say("对数损失（越小越好）", "Log loss (lower is better)"), 1.3, palette.ORANGE),
    ]
    errors = np.ceil(now.errors * 1000) / 1000  # a small error is not none
    for i, (label, limit, colour) in enumerate(rows):
        y, value = 43 + 48 * i, f"{number(now.measures[i])} ± {number(errors[i])}"
        panel = _gauge(scene, y, label, value, (now.measures[i], start.measures[i], limit), colour)
        scene.pointer(panel.x(now.baseline[i]), y + 23, 9)


def _draw_errors(scene: Scene, now: State, start: State) -> None:
    scene.heading(560, say("④ 稀有类的斜率有多准", "④ The rare category’s slope"), y=201)
    rows = [
        (say("打印出的标准误", "Printed standard error"), now.printed_se, start.printed_se),
        (say("估计值实际的标准差", "Real SD of the estimates"), now.real_sd, start.real_sd),
    ]
    for i, (label, value, before) in enumerate(rows):
        _gauge(scene, 227 + 40 * i, label, number(value), (value, before, 0.6), palette.SKY)
    label = say("95% 区间的覆盖率", "95% intervals that cover")
    ends = (now.coverage.value, start.coverage.value, 1)
    _gauge(scene, 307, label, repr(now.coverage), ends, palette.GREY)


def read(now: State, start: State) -> str:
    rare, (recall, _, loss) = now.names[0], now.measures
    if now.amount == 0:
        return say(
            f"数据原封不动：概率是校准的，可是“{rare}”的召回率只有 {number(recall)}。把类别拉平试试。",
            f"With the data untouched the probabilities are calibrated, yet the recall of “{rare}” is only {number(recall)}. Try balancing.",
        )
    untouched = start.amount == 0 and np.array_equal(now.actual, start.actual)
    recalls = change(start.measures[0], recall) if untouched else say("是 ", "is ") + number(recall)
    losses = change(start.measures[2], loss) if untouched else say("是 ", "is ") + number(loss)
    verdict = {
        "over": say(
            "复制的行不是新的人，标准误却当真了。",
            "The standard error mistakes copies for new people.",
        ),
        "under": say(
            "删掉的是真实的人，估计更不稳了。",
            "Real people were thrown away, so the estimates wobble more.",
        ),
        "rule": say(
            "概率和标准误都没有动。", "The probabilities and standard errors are untouched."
        ),
    }[now.method]
    return say(
        f"“{rare}”的召回率{recalls}，对数损失{losses}。{verdict}",
        f"The recall of “{rare}” {recalls}, and log loss {losses}. {verdict}",
    )
