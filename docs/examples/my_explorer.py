"""An explorer of your own. In a notebook beside this file: from my_explorer import odds_ratio"""

import numpy as np

from ordteach.drawing import Panel, Scene, palette, probability_bars
from ordteach.explore import Explorer, Live, Slider


def compute(values):
    p, ratio = values["p"], values["ratio"]
    return {"p": p, "ratio": ratio, "after": after(p, ratio)}


def after(p, ratio):
    return ratio * p / (1 - p + ratio * p)


def draw(now, start):
    scene, grid = Scene(290), np.linspace(0, 1, 51)
    panel = Panel(scene, (40, 45, 480, 195), title="① Probability after")
    panel.axes([0, 0.5, 1], [0, 0.5, 1], "Probability before")
    panel.ghost(grid, after(grid, start["ratio"]))
    panel.line(grid, after(grid, now["ratio"]), palette.BLUE)
    panel.dot(now["p"], now["after"], palette.BLUE)
    names, heights = ["Before", "After"], [now["p"], now["after"]]
    colours = [palette.GREY, palette.BLUE]
    probability_bars(scene, (610, 45, 280, 195), "② Side by side", names, heights, colours)
    return scene


def read(now, start):
    return f"The odds are multiplied by {now['ratio']:.2f}, the probability by {now['after'] / now['p']:.2f}."


def odds_ratio(**start):
    sliders = [Slider("p", "Before", 0.5, 0.01, 0.99), Slider("ratio", "Odds ratio", 2, 0.1, 8)]
    presets = {"A rare event": {"p": 0.02}, "A common event": {"p": 0.9}}
    title = "An odds ratio is not a risk ratio"
    return Live(Explorer("odds_ratio", title, sliders, presets, compute, draw, read), **start)
