"""Steps 2 to 6: what the workbench asks, and that each answer reaches the fit."""

import re

import numpy as np
import pandas as pd
from pytest import approx
from workbench_user import (
    ALL_ROWS,
    FILES,
    HOMES,
    WITHOUT_SKIPS,
    choose,
    repeated,
    run,
    tree,
    upload,
)

import ordteach as ot


def test_the_sample_waits_for_three_answers_and_its_code_runs_anywhere():
    bench = ot.workbench()
    bench.data.example.value = "sample"
    _, home, *others, outcome = bench.data.table.frame.columns
    choose(bench, outcome, [home, *others])
    assert re.findall(r"Step (\d)", bench.result.message.value) == ["3", "4", "5"]
    assert set(bench.missing.answers) == {(outcome, "Refused"), (home, -3)}
    for answer in bench.missing.answers.values():
        answer.value = "missing"
    bench.coding.rows[home].kind.value = "categorical"
    assert run(bench).loglik == approx(-3479.149 / 2)  # MASS::polr
    assert repeated(bench).loglik == bench.report.fit.loglik

    bench.model.link.value, bench.model.relax.value = "probit", True
    bench.model.model.value, bench.model.firth.value = "multinomial", True
    upload(bench, "excel_chinese.csv")  # none of that is meant for another outcome
    assert bench.stale and "Press Run" not in bench.result.message.value
    assert run(choose(bench, "满意度", HOMES)).loglik == approx(ALL_ROWS, abs=1e-3)


def test_a_skip_code_is_asked_about_and_either_answer_is_followed():
    bench = choose(ot.workbench(FILES / "survey_codes.csv"), "满意度", HOMES)
    bench.result.run.click()
    assert bench.result.run.disabled and bench.report is None
    bench.missing.answers["满意度", -3].value = "missing"
    assert run(bench).loglik == approx(WITHOUT_SKIPS, abs=1e-3)
    bench.missing.answers["满意度", -3].value = "real"
    assert list(run(bench).categories) == [-3, 1, 2, 3]


def test_a_word_among_numbers_and_a_code_of_ones_own():
    rows = [f"{i % 3},{'unsure' if i == 7 else 20 + i % 25}" for i in range(100)]
    bench = upload(ot.workbench(), "ages.csv", "\n".join(["y,age", *rows]).encode())
    choose(bench, "y", ["age"]).missing.answers["age", "unsure"].value = "missing"
    assert (run(bench).n, bench.report.fit.n_params) == (99, 3)
    bench.missing.column.value = "age"
    bench.missing.value.value = 44
    bench.missing.add.click()
    assert run(bench).n == 95


def test_words_are_never_run_in_an_unconfirmed_order():
    data = pd.DataFrame({"y": ["tin", "gold", "silver"] * 10, "x": np.sin(range(30))})
    bench = choose(ot.workbench(data), "y", ["x"])
    bench.result.run.click()
    assert bench.report is None and "arbitrary" in bench.order.message.value
    bench.order.confirmed.value = True
    bench.order.levels.value = "tin"
    for _ in range(3):
        bench.order.up.click()
    assert bench.result.run.disabled
    bench.order.levels.value = "gold"
    bench.order.down.click()
    assert list(run(bench).categories) == ["tin", "silver", "gold"]


def test_a_scale_that_was_sorted_as_text_is_put_right_and_must_be_confirmed():
    y = pd.Categorical(["Low", "Medium", "High"] * 10, ordered=True)
    bench = choose(ot.workbench(pd.DataFrame({"y": y, "x": np.sin(range(30))})), "y", ["x"])
    assert bench.order.order == ["Low", "Medium", "High"] and bench.result.run.disabled


def test_every_choice_of_model_reaches_the_fit_and_the_code():
    bench = ot.workbench()
    bench.data.example.value = "respdis"
    choose(bench, "status", ["treatment", "visit"]).coding.rows["visit"].kind.value = "numeric"
    bench.coding.rows["treatment"].reference.value = "active"
    bench.model.model.value, bench.model.link.value = "continuation", "cloglog"
    bench.model.relax.value = True
    bench.model.varying["treatment"].value = True
    data, formula = ot.datasets.respdis(), "status ~ treatment + visit"
    shared = {"cluster": "patient", "reference": {"treatment": "active"}}
    direct = ot.fit(formula, data, "continuation", link="cloglog", varying=["treatment"], **shared)
    for fit in (run(bench), repeated(bench)):
        assert fit.covariance == approx(direct.covariance)

    bench.order.ordered.value = False
    bench.model.baseline.value = "good"
    direct = ot.fit(formula, data, "multinomial", baseline="good", **shared)
    assert run(bench).params == approx(direct.params)
    bench.order.ordered.value = True
    assert bench.model.model.value == "cumulative"


def test_bundled_counts_are_weighted_and_an_uploaded_count_is_pointed_out():
    bench = ot.workbench()
    bench.data.example.value = "alligators"
    bench.variables.ticks["size"].value = True
    assert (run(bench).n, bench.report.fit.spec.model) == (219, "multinomial")
    assert "人数" in upload(bench, "frequencies.csv").variables.reminder.value


def test_three_hundred_questions_are_searched_and_not_all_drawn():
    names = [f"{j}. How satisfied were you, last year, with {'this ' * 20}item {j}" for j in range(300)]  # fmt: skip
    data = pd.DataFrame(np.random.default_rng(1).integers(1, 4, (80, 300)), columns=names)
    bench = ot.workbench(data)
    assert len(list(tree(bench._widget))) < 150
    assert len({text for text, _ in bench.variables.outcome.options}) == 301
    bench.variables.search.value = "ITEM 299"
    choose(bench, names[0], [names[299]]).variables.search.value = ""
    bench.coding.rows[names[299]].kind.value = "numeric"
    assert run(bench).spec.variables == [names[299]]
