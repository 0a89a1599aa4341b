import base64
import subprocess
import sys
from math import log
from xml.etree import ElementTree

import pytest
from pictures import assert_sound, settings, words

import ordteach as ot
from ordteach.drawing.scene import Scene
from ordteach.explore._live import Live
from ordteach.explore._record import Explorer, Slider

ANY_COUNT = ["weights", "multinomial_curves", "baseline", "cumulative", "latent", "signs"]
ANY_COUNT += ["substitution"]
THREE_ONLY = ["recode", "red_blue_bus"]
AWKWARD = ["<script>alert(1)</script>", "$x$ & {{7*7}}", "非常非常不满意而且名字特别长的类别"]


@pytest.mark.parametrize("count", [2, 5])
@pytest.mark.parametrize("name", ANY_COUNT)
def test_a_teacher_can_bring_two_to_five_categories(name, count, language):
    names = ["Strongly disagree", "非常不满意", "Neither", "Agree", "WWWWWWWWWWWW"][:count]
    explorer = ot.explore.catalog()[name](categories=names)
    assert "非常不满意" in explorer.svg()
    for values in settings(explorer, corners=8, inside=4):
        explorer.set(**values)
        assert_sound(explorer)


def test_long_names_under_the_bars_can_be_told_apart():
    names = ["Strongly disagree", "Disagree", "Neither", "Agree", "Strongly agree"]
    assert {"Strongly", "disagree", "agree"} <= set(words(ot.explore.baseline(names)))


@pytest.mark.parametrize("name", ANY_COUNT + THREE_ONLY)
def test_names_stay_text(name):
    explorer = ot.explore.catalog()[name](categories=AWKWARD)
    assert_sound(explorer)
    assert "<script" not in explorer.picture.value + explorer._repr_mimebundle_()["text/html"]
    assert any("$x$" in text for text in words(explorer))


def test_own_parameters_mean_what_they_mean_in_the_model():
    explorer = ot.explore.weights(["A", "B", "C"], [log(0.4), log(0.6)], [log(2), 0], x=1)
    assert explorer.state.probabilities == pytest.approx([1 / 3, 1 / 4, 5 / 12])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"x": 9}, "from -4 to 4"),
        ({"gamma": 1}, "no control called gamma"),
        ({"alpha": [1, -1]}, "strictly increasing"),
        ({"beta": [1, 2]}, "beta must be a number"),
        ({"categories": list("abcdef")}, "2–5 categories"),
    ],
)
def test_bad_starting_values_name_their_cause(arguments, cause):
    with pytest.raises(ot.DataError, match=cause):
        ot.explore.cumulative(**arguments)


def test_a_threshold_pushes_its_neighbours_along():
    explorer = ot.explore.latent(categories=list("abcd"))
    explorer.controls["alpha1"].value = 2.0
    assert explorer.state.model.alpha == pytest.approx([2.0, 2.1, 2.2])
    explorer.controls["alpha3"].value = -3.0
    assert [explorer.controls[f"alpha{k}"].value for k in (1, 2)] == pytest.approx([-3.2, -3.1])


def test_a_preset_draws_once():
    explorer, drawn = ot.explore.weights(), []
    explorer.picture.observe(drawn.append, "value")
    explorer.presets["Double only “Recommend”"].click()
    assert len(drawn) == 1


def test_an_explorer_keeps_the_language_that_it_was_made_in():
    ot.set_language("zh")
    explorer = ot.explore.weights()
    ot.set_language("en")
    explorer.controls["x"].value = 1
    assert "从 0.400 降到 0.308" in explorer.sentence


def test_a_setting_that_cannot_be_drawn_says_so_on_the_page():
    record = Explorer(
        "inverse", "Inverse", [Slider("n", "n", 1, 0, 9, 1)], {}, lambda values: 1 / values["n"],
        lambda now, start: Scene(50), lambda now, start: f"1/n is {now}",
    )  # fmt: skip
    explorer = Live(record)
    with pytest.raises(ZeroDivisionError):
        explorer.controls["n"].value = 0
    assert "ZeroDivisionError" in explorer.picture.value
    explorer.controls["n"].value = 2
    assert "1/n is 0.5" in explorer.picture.value


def test_saving_never_overwrites(tmp_path):
    (tmp_path / "图.svg").write_text("mine", encoding="utf-8")
    saved = ot.explore.weights(x=1).save(tmp_path / "图.svg")
    assert (tmp_path / "图.svg").read_text(encoding="utf-8") == "mine"
    assert saved.name == "图-2.svg"
    assert "0.615" in "".join(ElementTree.parse(saved).getroot().itertext())
    with pytest.raises(ot.DataError, match="a.svg"):
        ot.explore.weights().save(tmp_path / "a.png")


def test_the_display_carries_a_still_picture_and_its_description():
    explorer = ot.explore.weights()
    bundle = explorer._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert base64.b64encode(bundle["image/svg+xml"].encode()).decode() in bundle["text/html"]
    assert explorer.sentence in ElementTree.fromstring(explorer.svg()).get("aria-label")


def test_closed_form_work_loads_no_heavy_library():
    code = (
        "import sys, ordteach as ot\n"
        f"for name in {ANY_COUNT + THREE_ONLY}: ot.explore.catalog()[name]().svg()\n"
        "ot.exercise('double-one-ratio').check('1/3, 1/4, 5/12')\n"
        "print(sorted({'pandas', 'scipy', 'matplotlib'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
