"""The workbench, worked through its widgets as a browser would set them."""

import base64
import io
import re
from datetime import UTC, datetime
from pathlib import Path

import docx
import ipywidgets as widgets
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pictures import CHINESE
from pytest import approx

import ordteach as ot
from ordteach.analysis.interactive import report_step
from ordteach.analysis.report import Report
from ordteach.text import speaking

FILES = Path(__file__).parents[1] / "files"
HOMES = ["住房类型", "邻里往来"]
ALL_ROWS, WITHOUT_SKIPS = -427.5927, -398.3278  # tests/files/expected.json


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def no_typesetting(request, monkeypatch):
    """Most tests need the fit alone, and a report's figures take most of the time."""
    if "typeset" not in request.fixturenames:
        monkeypatch.setattr(Report, "_prepare", lambda *_: None)
        monkeypatch.setattr(Report, "_repr_html_", lambda _: "")
        monkeypatch.setattr(Report, "to_bytes", lambda self, kind="docx": self.code.encode())


@pytest.fixture
def typeset():
    pass


def upload(bench, name, content=None, button=None):
    content = (FILES / name).read_bytes() if content is None else content
    file = {"name": name, "type": "", "size": len(content), "content": memoryview(content)}
    file = widgets.widget_upload.Bunch(file, last_modified=datetime.now(UTC))
    (button or bench.data.upload.button).value = (file,)
    return bench


def choose(bench, outcome, predictors, weights=""):
    bench.variables.outcome.value, bench.variables.weights.value = outcome, weights
    for name in predictors:
        bench.variables.ticks[name].value = True
    return bench


def run(bench):
    bench.order.confirmed.value = True
    bench.result.run.click()
    assert bench.report and not bench.stale, bench.result.message.value + bench.fault.value
    return bench.report.fit


def tree(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from tree(child)


def screen(bench):
    """All that the browser is sent, which is also all that saved widget state could hold."""
    return "\n".join(str(widget.get_state()) for widget in tree(bench._widget))


def repeated(bench, **names):
    exec(bench.code, names)
    Path("report.docx").unlink()
    return names["report"].fit


def thin():
    return pd.DataFrame({"y": [1, 2, 3] * 8 + [3] * 6, "x": ["a"] * 24 + ["b"] * 6})


def test_the_obesity_case_gives_the_printed_figures(typeset, language):
    bench = ot.workbench()
    bench.data.example.value = "obesity"
    for tick in bench.variables.ticks.copy().values():
        tick.value = True
    shares = []
    bench.result.progress.observe(lambda change: shares.append(change.new), "value")
    run(bench)
    assert len(shares) > 3 and shares == sorted(shares)
    link = re.search(r'download="[^"]+docx" href="[^,]+,([^"]+)', bench.result.downloads.value)
    word = docx.Document(io.BytesIO(base64.b64decode(link[1])))
    cells = {cell.text for table in word.tables for row in table.rows for cell in row.cells}
    for printed in ["0.100", "0.085", "0.843", "1.513", "0.245", "0.655", "0.354", "0.365"]:
        assert printed in cells and printed in bench.result.page.value
    fit = bench.report.fit
    assert [fit.model_test.statistic, fit.aic, fit.bic] == approx(
        [52.307, 1174.483, 1203.059], abs=1e-3
    )
    assert bool(CHINESE.search(screen(bench))) == (language == "zh")


@pytest.mark.parametrize(
    ("name", "outcome", "predictors", "weights", "loglik"),
    [
        ("excel_chinese.csv", "满意度", HOMES, "", ALL_ROWS),
        ("title_rows.xlsx", "满意度", HOMES, "", ALL_ROWS),
        ("frequencies.csv", "满意度", HOMES, "人数", ALL_ROWS),
        ("survey_text.xlsx", "3、总体而言，您的满意度？", ["1、您的住房类型是：", "2、您的邻里往来（单选）"], "", WITHOUT_SKIPS),
        ("labelled.sav", "y", ["a", "b"], "", WITHOUT_SKIPS),
        ("labelled.dta", "y", ["a", "b"], "", ALL_ROWS),
    ],
)  # fmt: skip
def test_an_upload_and_its_printed_code_give_the_known_fit(
    name, outcome, predictors, weights, loglik
):
    bench = choose(upload(ot.workbench(), name), outcome, predictors, weights)
    assert run(bench).loglik == approx(loglik, abs=1e-3)
    assert not list(Path().iterdir())
    Path(name).write_bytes((FILES / name).read_bytes())
    assert repeated(bench).loglik == approx(loglik, abs=1e-3)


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


def test_separation_is_explained_in_place_with_a_way_out():
    bench = choose(ot.workbench(thin()), "y", ["x"])
    bench.result.run.click()
    message = bench.result.message.value
    assert "separation" in message and "step 6" in message and "penalty=" not in message
    assert bench.variables.ticks["x"].value and bench.result.remedy.layout.display is None
    bench.result.remedy.click()
    assert bench.report.fit.spec.penalty == "firth" and bench.model.firth.value
    assert not bench.stale and not bench.result.message.value


def test_a_result_is_stale_exactly_while_the_choices_differ():
    bench = choose(upload(ot.workbench(), "excel_chinese.csv"), "满意度", HOMES)
    run(bench)
    bench.model.link.value = "probit"
    assert bench.stale and "earlier run" in bench.result.message.value
    bench.model.link.value = "logit"
    bench.data.look_again.click()
    assert not bench.stale
    upload(bench, "broken.xlsx", b"PK\x03\x04 and no more")
    assert bench.stale and "damaged" in bench.data.message.value
    upload(bench, "stray_spaces.csv")  # the same columns, so the choices still stand
    assert bench.stale and run(bench).loglik == approx(ALL_ROWS, abs=1e-3)


def test_a_file_in_the_folder_with_several_sheets():
    bench = ot.workbench()
    with pd.ExcelWriter("waves.xlsx") as book:
        thin().to_excel(book, sheet_name="pilot", index=False)
        ot.datasets.wine().to_excel(book, sheet_name="main", index=False)
    bench.data.look_again.click()
    bench.data.folder.value = "waves.xlsx"
    assert bench.data.table is None and "several sheets" in bench.data.message.value
    bench.data.reading["sheet"].value = "main"
    assert run(choose(bench, "rating", ["temp", "contact"])).loglik == approx(-86.49, abs=0.01)
    assert repeated(bench).n == 72


def test_reading_errors_name_the_controls():
    bench = upload(ot.workbench(), "bare.csv", b"1,2\n2,3\n1,4\n2,5\n")
    assert "Row of names" in bench.data.message.value and "header=" not in screen(bench)
    bench.data.reading["header"].value = 0
    assert bench.data.table.frame.shape == (4, 2)
    assert "There is no file" in ot.workbench("absent.csv").data.message.value
    twice = pd.DataFrame([[1, 2]], columns=["x", "x"])
    assert "More than one column" in ot.workbench(twice).data.message.value


def test_a_chinese_error_names_its_control_too():
    ot.set_language("zh")
    bench = choose(ot.workbench(thin().assign(who=[f"u{i}" for i in range(30)])), "y", ["who"])
    bench.result.run.click()
    assert "请用第 2 步的“群组”指定" in bench.result.message.value


def test_an_upload_past_the_limit_gets_a_way_out_and_a_fresh_button():
    bench = ot.workbench()
    stuck = bench.data.upload.button
    bench.data.upload.herald.files = [{"name": "census.csv", "size": 30 * 2**20}]
    assert "30.0 MB" in bench.data.message.value and "drag" in bench.data.message.value
    assert bench.data.upload.button is not stuck
    # A server with a higher limit does deliver the file.
    assert len(upload(bench, "excel_chinese.csv", button=stuck).data.table.frame) == 400


def test_saving_never_replaces_a_file():
    Path("report.docx").write_bytes(b"my thesis")
    bench = choose(upload(ot.workbench(), "excel_chinese.csv"), "满意度", HOMES)
    for link in ("logit", "logit", "probit"):
        bench.model.link.value = link
        run(bench)
        bench.result.save.click()
    assert Path("report.docx").read_bytes() == b"my thesis"
    assert ["probit" in Path(f"report-{n}.docx").read_text("utf-8") for n in (2, 3)] == [0, 1]
    assert "report-3.docx" in bench.result.saved.value


def test_binder_is_called_a_public_server(monkeypatch):
    assert "public server" not in screen(ot.workbench())
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "somewhere")
    assert "public server" in screen(ot.workbench())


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


def test_a_fault_of_its_own_is_shown_too(monkeypatch):
    monkeypatch.setattr(report_step, "analyze", lambda *_, **__: 1 / 0)
    bench = choose(ot.workbench(thin()), "y", ["x"])
    bench.result.run.click()
    assert "ZeroDivisionError" in bench.fault.value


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
