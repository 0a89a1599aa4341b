import logging
import subprocess
import sys
from base64 import b64decode
from io import BytesIO
from itertools import combinations
from pathlib import Path

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.font_manager import findfont, get_font
from matplotlib.image import imread
from matplotlib.text import Text

import ordteach as ot
from ordteach.drawing import palette
from ordteach.drawing.figures.typeface import FAMILIES, FONT

pytestmark = pytest.mark.filterwarnings("error:Glyph")
QUESTION = (
    "$x$ {}、总体而言，您对學校喆堃食堂的饭菜质量是否满意 and how would you rate it overall？" * 2
)


def housing(**options):
    data = ot.datasets.housing()
    outcome, *predictors, weights = data.columns
    return ot.fit(f"{outcome} ~ {'+'.join(predictors)}", data, weights=weights, **options)


def drawn_texts(figure):
    """What is really drawn, with its box: axes keep spare tick labels that never show."""
    figure.set_dpi(72)
    renderer, found = FigureCanvasAgg(figure).get_renderer(), {}
    draw = Text.draw

    def record(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text():
            found[text] = text.get_window_extent(renderer)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Text, "draw", record)
        figure.draw(renderer)
    return found


def assert_legible(figure):
    boxes = drawn_texts(figure)
    for text, box in boxes.items():
        assert all(figure.bbox.contains(*corner) for corner in box.corners()), text
        assert text.get_fontfamily() == list(FAMILIES) and not text.get_parse_math()
    shrunk = [(text, box.padded(-1)) for text, box in boxes.items()]
    assert [(a, b) for (a, one), (b, two) in combinations(shrunk, 2) if one.overlaps(two)] == []
    return [text.get_text() for text in boxes]


@pytest.mark.parametrize("name", ot.figures.__all__)
def test_every_figure_is_legible_in_the_bundled_font(name, language, caplog):
    before = dict(matplotlib.rcParams.copy())
    with caplog.at_level(logging.WARNING):
        texts = assert_legible(getattr(ot.figures, name)(housing()))
    assert not caplog.records and dict(matplotlib.rcParams.copy()) == before
    assert Path(findfont(FAMILIES[0], fallback_to_default=False)) == FONT
    chinese = {c for c in "".join(texts) if "一" <= c <= "鿿"}
    assert bool(chinese) == (language == "zh")
    assert all(get_font(FONT).get_char_index(ord(c)) for c in chinese)


@pytest.mark.parametrize(
    ("name", "size", "terms"),
    [("forest", 2, 60), ("confusion", 50, 1), ("calibration", 10, 1)]
    + [("probability_curves", 8, 1), ("threshold_slopes", 2, 1)]
    + [(name, 3, 1) for name in ot.figures.__all__],
)
def test_long_labels_and_large_models(name, size, terms):
    rng = np.random.default_rng(0)
    names, order = ([QUESTION.format(i, i) for i in range(count)] for count in (terms, size))
    data = pd.DataFrame(rng.normal(size=(600, terms)), columns=names)
    data["$y$"] = pd.Categorical.from_codes(np.arange(600) % size, order, ordered=True)
    assert "$x$" in "".join(assert_legible(getattr(ot.figures, name)(ot.fit("`$y$` ~ .", data))))


def test_the_figures_show_the_fit():
    fit = ot.fit("obesity ~ sex + exercise", ot.datasets.obesity())
    assert "4.54 [2.81, 7.34]" in [text.get_text() for text in ot.figures.forest(fit).texts]
    cells = [int(text.get_text()) for text in ot.figures.confusion(fit).axes[0].texts]
    assert np.reshape(cells, (4, 4)).sum(axis=1).tolist() == [99, 116, 114, 109]
    assert "Slope β" in [
        text.get_text() for text in ot.figures.forest(housing(link="probit")).texts
    ]
    fit = ot.fit("severity ~ exposure", ot.datasets.pneumo(), weights="count")
    lines = ot.figures.probability_curves(fit).axes[0].lines
    assert [line.get_color() for line in lines] == palette.ordered(3)
    assert lines[2].get_ydata() == pytest.approx(
        fit.predict({"exposure": lines[2].get_xdata()}).severe
    )


def test_a_slope_per_yuan_keeps_its_digits():
    data = ot.datasets.pneumo().eval("exposure = exposure * 1e6")
    figure = ot.figures.forest(ot.fit("severity ~ exposure", data, weights="count"))
    ticks = [label.get_text() for label in figure.axes[0].get_xticklabels()]
    assert len(set(ticks)) == len(ticks) > 1 and assert_legible(figure)


def test_a_notebook_gets_one_opaque_picture_without_pyplot():
    script = """
import sys, ordteach as ot
from IPython.core.formatters import DisplayFormatter
shown = DisplayFormatter().format(ot.figures.forest(ot.fit("rating ~ temp", ot.datasets.wine("en"))))[0]
assert sorted(shown) == ["image/png", "text/plain"] and shown["text/plain"] == "<Figure>"
assert "matplotlib.pyplot" not in sys.modules
print(shown["image/png"])
"""
    png = b64decode(subprocess.check_output([sys.executable, "-c", script]))
    assert len(png) < 60_000 and (imread(BytesIO(png))[0, 0] == 1).all()


def test_the_effects_of_an_attribute_say_whose_it_is():
    data = ot.datasets.travelmode("en")
    choice = ot.fit_choice("choice ~ wait + income", data, "individual", "mode", varying=["income"])
    headings = {text.get_text() for text in ot.figures.marginal_effects(choice).findobj(Text)}
    assert {"wait (per unit) · air", "wait (per unit) · car", "income (per unit)"} <= headings


def test_what_cannot_be_drawn_is_refused(language):
    data = ot.datasets.travelmode("en")
    choice = ot.fit_choice("choice ~ wait + income", data, "individual", "mode", varying=["income"])
    assert_legible(ot.figures.forest(choice))
    for call in [
        lambda: ot.figures.probability_curves(choice),
        lambda: ot.figures.probability_curves(housing(), "nothing"),
        lambda: ot.figures.threshold_slopes(choice),
        lambda: ot.figures.forest(housing().refit(drop=True)),
        lambda: ot.figures.confusion(data),
    ]:
        with pytest.raises(ot.DataError):
            call()


@pytest.mark.parametrize("slope", [0.2, 2.5])
def test_a_curve_shows_no_corners_however_steep(slope):
    rng = np.random.default_rng(0)
    x = rng.normal(size=2000)
    fit = ot.fit("y ~ x", {"x": x, "y": np.digitize(slope * x + rng.logistic(size=2000), [-1, 1])})
    fine = np.linspace(x.min(), x.max(), 500)
    drawn = np.interp(fine, *ot.figures.probability_curves(fit).axes[0].lines[1].get_data())
    assert drawn == pytest.approx(fit.predict({"x": fine}).iloc[:, 1].to_numpy(), abs=0.003)
