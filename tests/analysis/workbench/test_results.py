"""Step 7: the run, its report, its code and its files."""

import base64
import io
import re
from pathlib import Path

import docx
import pytest
from pictures import CHINESE
from pytest import approx
from workbench_user import (
    ALL_ROWS,
    FILES,
    HOMES,
    WITHOUT_SKIPS,
    choose,
    repeated,
    run,
    screen,
    thin,
    upload,
)

import ordteach as ot
from ordteach.analysis.interactive import report_step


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


def test_a_fault_of_its_own_is_shown_too(monkeypatch):
    monkeypatch.setattr(report_step, "analyze", lambda *_, **__: 1 / 0)
    bench = choose(ot.workbench(thin()), "y", ["x"])
    bench.result.run.click()
    assert "ZeroDivisionError" in bench.fault.value
