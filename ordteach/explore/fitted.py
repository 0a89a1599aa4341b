"""Lesson 6: any fitted model as probabilities, with a control for each predictor."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from ordteach.drawing import palette
from ordteach.drawing.charts import horizontal_bar, swatch
from ordteach.drawing.lettering import shrink_to_fit
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import MUTED, Scene
from ordteach.explore._dials import MOST_ALTERNATIVES, Dial, Dials, Prediction, keyword
from ordteach.explore._live import Live
from ordteach.explore._parameters import change, short, signed
from ordteach.explore._record import Choice, Explorer, Values
from ordteach.models import Array
from ordteach.text import listed, number, say

if TYPE_CHECKING:
    from ordteach.fitting import Fit

MOST_LEVELS = 8  # on the axis at once
MOST_ROWS = 11  # of labelled bars


@dataclass(frozen=True)
class State:
    fit: "Fit"
    settings: Values
    along: Dial | None
    stops: Sequence[Any]
    curves: Prediction
    here: Prediction


def fitted(f: "Fit | None" = None, **start: Any) -> Live:
    """The probabilities of any fit, by default that of the housing data, with 95% intervals.

    Controls: each predictor by its name, and `along`, the one on the horizontal axis.
    """
    from ordteach.inference.common import check_fit

    fit = _housing() if f is None else f
    check_fit(fit)
    board = Dials(fit)
    dials, axis = board.dials, keyword("along", board.dials)
    controls, first = [dial.control for dial in dials.values()], next(iter(dials), "")
    if len(dials) > 1:
        names = {key: key for key in dials}
        # A long list of controls scrolls, and this one has to stay in sight.
        place = len(dials) if len(dials) < 6 else 0
        controls.insert(place, Choice(axis, say("① 的横轴", "Axis of ①"), first, names))

    def compute(values: Values) -> State:
        key = values.get(axis, first)
        dial, stops = dials.get(key), dials[key].stops if dials else ()
        if dial and dial.discrete:
            page = stops.index(values[key]) // MOST_LEVELS * MOST_LEVELS
            stops = stops[page : page + MOST_LEVELS]
        rows = board.predict(values, key, stops)
        curves, here = (Prediction(*(part[at] for part in rows)) for at in (slice(-1), -1))
        return State(fit, {key: values[key] for key in dials}, dial, stops, curves, here)

    def seek(way: int, values: Values) -> Values:
        """Turn each dial in turn to where the last category is most, or least, probable."""
        for key, dial in dials.items():
            p = board.predict(values, key, dial.stops).p[:-1, -1]
            if np.isfinite(p).any():
                values = {**values, key: dial.stops[int(np.nanargmax(way * p))]}
        return values

    last = _cut(fit.categories[-1])
    presets = {
        say(f"让“{last}”多一些", f"Towards “{last}”"): partial(seek, 1),
        say(f"让“{last}”少一些", f"Away from “{last}”"): partial(seek, -1),
    }
    outcome = _cut(fit.spec.alternative or fit.spec.outcome, 300)
    title = say(f"把系数变成概率：{outcome}", f"From coefficients to probabilities: {outcome}")
    explorer = Explorer("fitted", title, controls, presets if dials else {}, compute, draw, read)
    return Live(explorer, **start)


def _housing() -> "Fit":
    from ordteach import datasets
    from ordteach.fitting import Variables, fit

    data = datasets.housing()
    outcome, *predictors, weights = data.columns
    return fit(Variables(outcome, predictors), data, weights=weights)


def _cut(name: object, room: float = 110) -> str:
    return shrink_to_fit(" ".join(str(name).split()), 12, room)[0]


def _shown(value: Any) -> str:
    return f"{value:.10g}".replace("-", "−") if isinstance(value, float) else _cut(value)


def draw(now: State, start: State) -> Scene:
    scene, count = Scene(364), len(now.fit.categories)
    colours = (palette.ordered if now.fit.baseline is None else palette.unordered)(count)
    top = 1.0
    if count > MOST_ROWS:  # so many categories leave each a sliver of an axis from 0 to 1
        shown = np.concatenate([now.curves.p.ravel(), now.here.high, start.here.p])
        top = next(x for x in (0.1, 0.2, 0.5, 1.0) if not (shown > x).any())
    if now.along:
        _draw_curves(scene, now, now.along, colours, top)
    if np.isnan(now.here.p).any():
        scene.text(690, 140, say("这里没有合法的概率", "No valid probabilities here"), "middle")
    elif count > MOST_ROWS:
        _draw_columns(scene, now, start, colours, top)
    else:
        _draw_rows(scene, now, start, colours)
    _draw_two_views(scene, now, start)
    scene.note(10, 354, _footnote(now.fit), room=880)
    return scene


def _draw_curves(scene: Scene, now: State, dial: Dial, colours: list[str], top: float) -> None:
    title = say("① 只改变一个变量，其余不动", "① One predictor moves, the others stay put")
    value, count = now.settings[dial.control.name], len(now.stops)
    xs = np.arange(count) + 0.5 if dial.discrete else np.array(now.stops, dtype=float)
    ends = (0, count) if dial.discrete else (xs[0], xs[-1])
    panel = Panel(scene, (40, 45, 390, 195), ends, (0, top), title)
    ticks = dict(zip(xs, now.stops, strict=True))
    if not dial.discrete:
        ticks = {xs[i]: now.stops[i] for i in (0, count // 2, -1)}
    room = 380 / count - 4 if dial.discrete else 80
    labels = {x: shrink_to_fit(_shown(stop), 12, room * 12 / 13)[0] for x, stop in ticks.items()}
    panel.axes(labels, [0, top / 2, top], _cut(dial.control.label, 300))
    at = xs[now.stops.index(value)] if dial.discrete else value
    panel.vline(at, opacity=0.35)
    (p, low, high, _), few = now.curves, len(colours) <= MOST_ROWS
    valid = np.flatnonzero(np.isfinite(p).all(axis=1))
    runs = [run for run in np.split(valid, np.flatnonzero(np.diff(valid) > 1) + 1) if len(run)]
    for j, colour in enumerate(colours):
        # Set a little apart, so that the intervals of one level do not hide each other.
        dodge = dial.discrete * few * (j - (len(colours) - 1) / 2) * min(0.05, 0.5 / len(colours))
        for run in runs:
            banded = few and np.isfinite(low[run, j]).all()
            if banded and not dial.discrete:
                panel.band(xs[run], low[run, j], high[run, j], colour, 0.2)
            width = 3 if few and not dial.discrete else 1.2
            panel.line(xs[run] + dodge, p[run, j], colour, width)
            for i in run if few and dial.discrete else ():
                if banded:
                    panel.line([xs[i] + dodge] * 2, [low[i, j], high[i, j]], colour, 2.5)
                panel.dot(xs[i] + dodge, p[i, j], colour, 3.5)
        if np.isfinite(now.here.p[j]):
            panel.dot(at + dodge, now.here.p[j], colour, 6 if few else 2.5)


def _bars_title() -> str:
    return say("② 当前的概率及 95% 置信区间", "② Probabilities here, with 95% intervals")


def _estimate(here: Prediction, j: int) -> str:
    limits = f" [{number(here.low[j])}, {number(here.high[j])}]"
    return number(here.p[j]) + limits * bool(np.isfinite(here.low[j]))


def _draw_rows(scene: Scene, now: State, start: State, colours: list[str]) -> None:
    panel, here = Panel(scene, (585, 35, 170, 205)), now.here
    scene.heading(470, _bars_title())
    panel.axes([0, 0.5, 1])
    slot = panel.height / len(colours)
    thick = min(0.66 * slot, 32)
    for j, (name, colour) in enumerate(zip(now.fit.categories, colours, strict=True)):
        y = panel.top + slot * (j + 0.5)
        swatch(scene, 470, y, _cut(name), colour, 92, 14)
        horizontal_bar(panel, y, 0, here.p[j], thick, colour, start.here.p[j])
        if np.isfinite(here.low[j]):
            scene.line(panel.x(np.array([here.low[j], here.high[j]])), [y, y], width=2.5)
        scene.text(895, y, _estimate(here, j), "end", 14)


def _draw_columns(scene: Scene, now: State, start: State, colours: list[str], top: float) -> None:
    count, here, names = len(colours), now.here, now.fit.categories
    panel = Panel(scene, (500, 45, 385, 195), (-0.5, count - 0.5), (0, top), _bars_title())
    named = np.linspace(count // 12, count - 1 - count // 12, 6).astype(int)
    best = int(here.p.argmax())
    label = say("最大：", "Largest: ") + f"“{_cut(names[best])}” {_estimate(here, best)}"
    panel.axes({j: _cut(names[j], 48) for j in named}, [0, top / 2, top], label)
    width = 0.8 * panel.width / count
    for j, colour in enumerate(colours):
        x, y = panel.x(j), panel.y(here.p[j])
        scene.rect(x - width / 2, y, width, panel.bottom - y, colour)
        if np.isfinite(here.low[j]):
            scene.line([x, x], [panel.y(here.low[j]), panel.y(here.high[j])], width=1.2)
    if now.settings != start.settings and np.isfinite(start.here.p).all():
        panel.ghost(np.arange(count), start.here.p)


def _draw_two_views(scene: Scene, now: State, start: State) -> None:
    """The change since the start, as the coefficients tell it and as the probabilities do."""
    fit, shift = now.fit, now.here.contrasts - start.here.contrasts
    gain = now.here.p - start.here.p
    if np.isnan(gain).any():
        return
    if fit.baseline is not None:
        base = _cut(fit.baseline, 70)
        heading = say(f"相对“{base}”的概率比", f"Ratio to “{base}”")
    elif fit.spec.link != "logit":
        heading = say("βx 的变化", "Change in βx")
    elif fit.spec.model == "cumulative":
        heading = say("高于每一刀的优势", "Odds above each cut")
    else:
        heading = say("再上一档的优势", "Odds of going up")
    factors = np.exp(shift.clip(-700, 700))
    moves = [f"× {short(x)}" for x in factors] if fit.spec.link == "logit" else map(signed, shift)
    rows: list[tuple[str, Sequence[Any], list[str], Array]] = [
        (heading, fit.equations, list(moves), shift),
        (say("概率的变化", "Change in probability"), fit.categories, [signed(x, 3) for x in gain], gain),
    ]  # fmt: skip
    scene.heading(10, say("③ 与起点比", "③ Since the start"), y=304)
    for y, (label, names, cells, sizes) in zip((304, 329), rows, strict=True):
        scene.text(150, y, label, size=14, opacity=MUTED, room=150)
        largest = sorted(np.argsort(-np.abs(sizes).round(9), kind="stable")[:5])
        slot = 590 / max(len(largest), 3)
        for i, j in enumerate(largest):
            x = 305 + slot * i
            name = _cut(names[j], slot - 76) + ":"
            width = scene.text(x, y, name, size=14, room=slot - 70)
            scene.text(x + width + 5, y, cells[j], size=14, bold=True, room=60)


def _footnote(fit: "Fit") -> str:
    notes = [say("关联不等于因果。", "Association is not cause.")]
    if len(fit.categories) > 5:
        notes.append(say("③ 只列出最大的五项。", "③ lists the five largest."))
    if fit.spec.random_intercept:
        notes.append(say("随机截距取 0（典型的群组）。", "Random intercept: 0, a typical cluster."))
    if fit.spec.chooser and len(fit.categories) > MOST_ALTERNATIVES:
        notes.append(
            say(
                "较少被选的选项，属性固定在均值或参照水平。",
                "Attributes of the rarer alternatives stay at their means or reference levels.",
            )
        )
    return say("", " ").join(notes)


def read(now: State, start: State) -> str:
    p, names = now.here.p, now.fit.categories
    if np.isnan(now.here.contrasts).any():
        return say(
            "模型的公式在这组取值上没有定义（例如要对负数取对数）。请换一组取值。",
            "The model’s formula is not defined at these values (it may need the log of a negative number). Try others.",
        )
    if np.isnan(p).any():
        return say(
            "累计概率曲线在这里已经交叉，会算出负的概率。请换一组取值，或让更少的项随阈值变化。",
            "The cumulative curves have crossed here, which would make a probability negative. Try other values, or let fewer terms vary.",
        )
    moved = [f"{_cut(k)} = {_shown(x)}" for k, x in now.settings.items() if x != start.settings[k]]
    if not moved or np.isnan(start.here.p).any():
        j = int(p.round(9).argmax())
        return say(
            f"在这组取值下，最可能的类别是“{_cut(names[j])}”，概率为 {_estimate(now.here, j)}。",
            f"At these values the most probable category is “{_cut(names[j])}”, with probability {_estimate(now.here, j)}.",
        )
    j = int(np.abs(p - start.here.p).round(9).argmax())
    what, how = listed(moved, most=2), change(start.here.p[j], p[j])
    return say(
        f"改为 {what} 后，变化最大的是“{_cut(names[j])}”：概率{how}。",
        f"With {what}, the largest change is in “{_cut(names[j])}”, whose probability {how}.",
    )
