"""What docs/api.md tells a teacher to do."""

import runpy
from dataclasses import replace
from pathlib import Path

import pytest
from pictures import assert_sound, settings

import ordteach as ot
from ordteach.explore import Slider

DOCS = Path(__file__).parents[2] / "docs"
odds_ratio = runpy.run_path(str(DOCS / "examples/my_explorer.py"))["odds_ratio"]


def test_the_example_is_sound_and_right():
    explorer = odds_ratio(p=0.25, ratio=3)  # odds of 1/3 become 1
    assert explorer.sentence.endswith("the probability by 2.00.")
    for values in settings(explorer):
        explorer.set(**values)
        assert_sound(explorer)


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ({"presets": {"Typo": {"q": 0.5}}}, "no control called q"),
        ({"presets": {"Too far": {"p": 2}}}, "from 0.01 to 0.99"),
        ({"controls": [Slider("p", "p", 0, 0, 1)] * 2}, "used twice: p"),
    ],
)
def test_a_slip_is_named_before_anything_is_clicked(slip, cause):
    with pytest.raises(ot.DataError, match=cause):
        replace(odds_ratio().explorer, **slip)
