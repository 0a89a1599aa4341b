"""What the browser is sent and a notebook keeps: one language, no records, names as text."""

import re

import ipywidgets as widgets
import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st
from pictures import CHINESE
from workbench_user import choose, repeated, run, screen, thin, tree, upload

import ordteach as ot
from ordteach.text import speaking


def test_it_keeps_the_language_that_it_was_made_in():
    bench = ot.workbench(thin())
    with speaking("zh"):
        choose(bench, "y", ["x"]).result.run.click()
        assert not CHINESE.search(screen(bench) + bench._repr_mimebundle_()["text/html"])


def test_no_record_reaches_the_saved_notebook(typeset):
    rows = [f"Person{i},{13800000000 + i},{i % 3},{'ab'[i % 2]}" for i in range(40)]
    bench = upload(ot.workbench(), "class.csv", "\n".join(["name,phone,y,x", *rows]).encode())
    run(choose(bench, "y", ["x"]))
    assert not re.search("Person0|13800000", screen(bench))
    assert bench.data.upload.button.value == ()
    bench.data.records.value = True
    assert "Person0" in bench.data.preview.value
    shown, blank = bench._repr_mimebundle_(), ot.workbench()._repr_mimebundle_()
    assert [kind for kind in shown if shown[kind] != blank[kind]] == [
        "application/vnd.jupyter.widget-view+json"
    ]
    assert "Run this cell" in shown["text/html"]


ODD = ["<script>", "=1+1", "$x$", "{{7*7}}", "a'b\"c\\", "`x` ~ y", "第 1 题\n（单选）"]
names = st.sampled_from(ODD) | st.text(min_size=1, max_size=8).filter(str.strip)


@settings(max_examples=10)
@given(st.lists(names, min_size=3, max_size=3, unique=True))
def test_any_name_stays_text_and_the_printed_code_gives_the_same_fit(names):
    rng = np.random.default_rng(2)
    columns = [rng.choice(ODD[:3], 60), rng.choice(ODD[2:5], 60), rng.normal(size=60)]
    data = pd.DataFrame(dict(zip(names, columns, strict=True)))
    bench = choose(ot.workbench(data), names[0], names[1:])
    bench.data.records.value = True
    assert run(bench).params.tolist() == repeated(bench, data=data).params.tolist()
    for widget in tree(bench._widget):
        if isinstance(widget, widgets.HTML):
            assert "<script>" not in widget.value
        if isinstance(widget, widgets.Checkbox):
            assert "$" not in widget.description
            assert not (widget.description_allow_html and "<script>" in widget.description)
