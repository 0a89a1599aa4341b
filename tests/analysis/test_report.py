import io
import re
from pathlib import Path

import docx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ordteach as ot
from ordteach.analysis.document import Figure, Paragraph, Table
from ordteach.analysis.writing import web

FILES = Path(__file__).parents[1] / "files"
LABELS = ["<script>", "=1+1", "$x$", "{{7*7}}"]


def obesity(language="en", **options):
    data = ot.datasets.obesity("en")
    return ot.analyze(data, "obesity", ["sex", "exercise"], language=language, **options)


def simulated(n, slopes, seed=0):
    """Three categories, with x's own slope at each of the two cuts."""
    rng = np.random.default_rng(seed)
    x, noise = rng.integers(0, 2, n), rng.logistic(size=n)
    y = sum(slope * x + noise > cut for slope, cut in zip(slopes, [-1, 1], strict=True))
    return pd.DataFrame({"y": y, "x": x, "z": rng.normal(size=n), "g": np.arange(n) % 40})


def prose(report):
    return " ".join(b.text for b in report.document.blocks if isinstance(b, Paragraph))


def table(report, caption):
    return next(b for b in report.document.blocks if isinstance(b, Table) and caption in b.caption)


@pytest.fixture(scope="module")
def awkward():
    """Chinese, with labels and names that a careless writer would run."""
    data = ot.datasets.obesity("en").astype(int)
    data = pd.DataFrame(
        {
            "<b>y</b>": np.array(LABELS)[data["obesity"] - 1],
            "a'\"\\ & $z$": np.array(LABELS)[data["exercise"] - 1],
            "`+`\t": data["sex"],
        }
    )
    return ot.analyze(data, data.columns[0], data.columns[1:], order=LABELS, language="zh")


def test_the_obesity_case_in_the_tables():
    report = obesity()
    overall = table(report, "Overall test").rows[0]
    assert overall[:5] == ["52.307", "4", "< 0.001", "−580.241", "1174.483"]
    assert table(report, "Regression results").rows[-1][:3] == ["4", "1.513", "0.245"]
    assert table(report, "Regression results").rows[1][0] == "0 (reference)"
    assert [row[1] for row in table(report, "Thresholds").rows] == ["−0.650", "0.655", "1.904"]
    assert [row[1] for row in table(report, "Measures").rows[1:3]] == ["0.354", "0.265"]
    assert "they were higher in group “4” than in group “1” (OR = 4.54" in prose(report)
    assert "see Tables 7 and 8" in prose(report)
    assert "not small" not in prose(report)


def test_reversing_the_order_reverses_the_words():
    assert "are lower in group “4” than in group “1” (OR = 0.220" in prose(
        obesity(order=[4, 3, 2, 1])
    )
    assert "“4”组处于更高类别的优势较低，是参照组的 0.220 倍" in prose(
        obesity("zh", order=[4, 3, 2, 1])
    )


@pytest.mark.parametrize(
    ("options", "english"),
    [
        ({}, "higher odds of being in a higher category"),
        ({"model": "multinomial", "baseline": 0}, "higher odds of “2” rather than “0”"),
        ({"model": "multinomial"}, "lower odds of “0” rather than “2”"),
        ({"model": "adjacent"}, "higher odds of being in the higher of two neighbouring"),
        ({"model": "continuation", "varying": ["x"]}, "higher odds of going beyond “1” once"),
        ({"varying": True}, "higher odds of being above “0”"),
        ({"link": "cloglog"}, "higher chances of being in a higher category (β"),
        ({"cluster": "g"}, "cluster-robust (40 clusters)"),
        ({"penalty": "firth"}, "penalised likelihood-ratio tests"),
    ],
)
def test_every_model_is_described_in_its_own_terms(options, english, language):
    report = ot.analyze(simulated(600, [1, 1]), "y", ["x", "z"], **options)
    text, words = str(report), prose(report)
    assert language == "zh" or english in words
    assert language == "zh" or not re.search("[一-鿿，。]", text)
    assert not re.search(r"\bnan\b|None|p = 0\.000|cannot be computed|无法计算|ot\.\w+ ", text)
    assert ("OR =" in words) == ("link" not in options)
    assert ("AIC" in table(report, "整体检验" if language == "zh" else "Overall").header) == (
        not {"cluster", "penalty"} & set(options)
    )


@pytest.mark.parametrize(
    ("n", "slopes", "advice"),
    [
        (6000, [1, 1], "The departure is small, so keep"),
        (40000, [1, 0.8], "significant but small"),
        (2000, [0, 1.5], "varying=['x']"),
        (2000, [0.6, -0.6], "may be cancelling out"),
        (60, [1, 1], "no evidence of a departure"),
    ],
)
def test_advice_on_parallel_lines_weighs_the_size(n, slopes, advice):
    assert advice in prose(ot.analyze(simulated(n, slopes), "y", ["x", "z"]))


def test_a_slope_per_yuan_is_told_per_thousand():
    data = simulated(500, [1, 1]).assign(income=lambda d: 9000 + 3000 * (d["x"] + d["z"] / 2))
    report = ot.analyze(data, "y", ["income"])
    odds = np.exp(1000 * report.fit.params[-1])
    assert "1,000 units in “income” is associated with higher odds" in prose(report)
    assert f"OR = {odds:.3f}" in prose(report)
    rows = table(report, "Regression results").rows
    assert [(row[0], row[5]) for row in rows[1:]] == [("per 1,000 units", f"{odds:.3f}")]
    assert len([b for b in report.document.illustrated().blocks if isinstance(b, Figure)]) == 4


def test_figures_use_the_step_of_the_text_and_leave_the_title_to_the_caption(monkeypatch):
    drawn = []
    for name in ["forest", "marginal_effects"]:
        draw = getattr(ot.figures, name)
        monkeypatch.setattr(
            ot.figures, name, lambda *a, f=draw, **k: drawn.append(f(*a, **k)) or drawn[-1]
        )
    data = simulated(500, [1, 1]).assign(income=lambda d: 9000 + 3000 * (d["x"] + d["z"] / 2))
    report = ot.analyze(data, "y", ["income"])
    png = next(b.png for b in report.document.illustrated().blocks if isinstance(b, Figure))
    forest, effects = (" ".join(text.get_text() for text in each.texts) for each in drawn)
    assert "income (per 1,000 units)" in effects
    assert f"{np.exp(1000 * report.fit.params[-1]):.2f} [" in forest
    title = drawn[0].texts[0].get_window_extent()
    assert int.from_bytes(png[20:24]) / 200 < title.y0 / drawn[0].dpi
    with pytest.raises(ot.DataError, match="income"):
        ot.figures.forest(report.fit, per={"incom": 1000})


def test_a_rare_one_among_zeros_is_compared_with_zero():
    data = simulated(3000, [1, 1]).assign(x=np.arange(3000) < 20).astype({"x": int})
    report = ot.analyze(data, "y", ["x"])
    assert "A value of 1 rather than 0 for “x”" in prose(report)
    assert f"OR = {np.exp(report.fit.params[-1]):.3f}" in prose(report)


@pytest.mark.parametrize(("slopes", "warned"), [([0.6, -0.6], True), ([1, 1], False)])
def test_slopes_far_apart_are_noticed_in_clustered_data(slopes, warned):
    text = prose(ot.analyze(simulated(2000, slopes), "y", ["x", "z"], cluster="g"))
    for words in ["depart markedly", "may be cancelling out", "varying=['x']"]:
        assert (words in text) == warned


def test_predictors_without_evidence_are_joined_by_or():
    text = prose(ot.analyze(simulated(300, [0, 0]), "y", ["x", "z"]))
    assert "evidence of an association with “x” or “z”" in text
    assert "not significant for “x” or “z”" in text


def test_a_short_question_loses_its_number_and_colon():
    data = simulated(300, [1, 1]).rename(columns={"z": "2、您的年龄："})
    text = prose(ot.analyze(data, "y", ["2、您的年龄："], language="zh"))
    assert "以“您的年龄”为解释变量" in text
    assert "“2、" not in text


def test_a_part_that_cannot_be_computed_says_why():
    data = simulated(200, [1, 1])
    data.loc[0, "y"] = 3
    text = prose(ot.analyze(data, "y", ["z"]))
    assert "Cross-validation could not be done" in text
    assert "too few records in “3”" in text
    assert "The analysis included 200 records" in text


def test_crossing_curves_and_two_categories_still_give_a_report():
    data = simulated(400, [1, 1])
    assert "no lines to be parallel" in prose(ot.analyze(data.assign(y=data["y"] // 2), "y", ["x"]))
    data["y"] = np.where((data["y"] == 1) & (data["z"] > 0), 2, data["y"])
    report = ot.analyze(data, "y", ["z"], varying=True)
    assert report.fit.curves_cross
    assert "curves cross" in prose(report)
    assert report.to_dict()["in_sample"] is None


def test_long_questions_get_short_names_but_the_fit_keeps_its_own():
    question = "12、总体而言，您对所在社区的物业服务是否满意？"
    data = simulated(300, [1, 1]).rename(columns={"x": question})
    report = ot.analyze(data, "y", [question], language="zh")
    assert f"“{question}”（Q12）" in prose(report)
    assert report.fit.spec.variables == [question]


def test_the_report_holds_no_record_cluster_or_folder(tmp_path):
    data = simulated(300, [1, 1]).assign(g=lambda d: "Ward-" + d["g"].astype(str))
    data["name"] = ["Wang", "WANG", "Li"] * 100
    (path := tmp_path / "survey.csv").write_text(
        "Exported by Zhang\n" + data.to_csv(index=False), "utf-8"
    )
    report = ot.analyze(path, "y", ["x", "z"], cluster="g")
    text = str(report) + str(report.to_dict())
    assert "were skipped: 1" in text
    assert not [word for word in ["Ward-", "Wang", "Zhang", tmp_path.name] if word in text]


@settings(max_examples=15)
@given(st.lists(st.text(min_size=1, max_size=40), min_size=2, max_size=2, unique=True))
def test_the_code_repeats_the_analysis_for_any_names(names):
    data = simulated(120, [1, 1])[["y", "x"]].set_axis(names, axis=1)
    report = ot.analyze(data, names[0], names[1:], reference={names[1]: 1}, missing={names[1]: 7})
    scope = {"data": data}
    exec(report.code.removesuffix("report.save('report.docx')"), scope)
    assert scope["report"].to_dict() == report.to_dict()


def test_labels_stay_text_in_html_and_word(awkward):
    page = awkward.to_bytes("html").decode("utf-8")
    assert not re.search("<script|<b>y|https?:", page)
    assert all(label in page for label in ["&lt;script&gt;", *LABELS[1:]])
    word = docx.Document(io.BytesIO(awkward.to_bytes("docx")))
    assert [row.cells[0].text for row in word.tables[1].rows[1:5]] == LABELS
    assert len(word.inline_shapes) == page.count("<img") == 4
    assert word.core_properties.author == word.core_properties.last_modified_by == ""


def test_word_tables_have_three_lines_and_a_caption_above(awkward):
    word = docx.Document(io.BytesIO(awkward.to_bytes("docx")))
    for number, each in enumerate(word.tables, 1):
        rules = each._tbl.xpath(".//w:tblBorders/* | .//w:tcBorders/*")
        found = [(rule.tag.split("}")[1], *rule.xpath("@*[local-name()='sz']")) for rule in rules]
        assert found == [("top", "12"), ("bottom", "12")] + [("bottom", "6")] * len(each.columns)
        assert each._tbl.getprevious().text.startswith(f"表 {number} ")
    assert word.styles["Cell"].element.xpath(".//w:rFonts/@w:eastAsia") == ["宋体"]


def test_the_notebook_form_keeps_pictures_out_of_its_html(awkward):
    outputs = [output for output, _ in web.as_outputs(awkward.document.illustrated())]
    assert sum("image/png" in output for output in outputs) == 4
    assert not any("base64" in output.get("text/html", "") for output in outputs)


@pytest.mark.parametrize("suffix", [".docx", ".html"])
def test_only_an_untouched_report_is_replaced(awkward, suffix, tmp_path):
    path = tmp_path / f"report{suffix}"
    assert awkward.save(path) == awkward.save(path) == path
    if suffix == ".docx":
        word = docx.Document(path)
        word.add_paragraph("My discussion")
        word.save(path)
    else:
        path.write_bytes(path.read_bytes().replace(b"438", b"439"))
    edited = path.read_bytes()
    with pytest.warns(UserWarning, match="report-2"):
        assert awkward.save(path) == tmp_path / f"report-2{suffix}"
    assert path.read_bytes() == edited
    assert len(list(tmp_path.iterdir())) == 2


def test_saving_refuses_the_data_file_and_a_missing_folder(awkward, tmp_path):
    for path in [tmp_path / "data.csv", tmp_path / "nowhere/report.html"]:
        with pytest.raises(ot.DataError, match=path.name):
            awkward.save(path)
    assert not list(tmp_path.iterdir())


def test_an_upload_reports_its_progress():
    shares, content = [], (FILES / "labelled.dta").read_bytes()
    report = ot.analyze(content, "y", ["a"], name="up.dta", progress=lambda x, _: shares.append(x))
    assert (shares[0], shares[-1], shares) == (0, 1, sorted(shares))
    assert any(isinstance(block, Figure) for block in report.document.blocks)
    assert "'up.dta'" in report.code


def test_a_short_name_is_explained_where_it_first_appears():
    long = "4、总的来说，您对目前所住房屋的各个方面是否感到满意？"
    data = simulated(300, [1, 1]).rename(columns={"y": long})
    text = str(ot.analyze(data.mask(data.index.to_series() < 9, axis=0), long, ["x"]))
    assert text[: text.index("Q4")].endswith(f"“{long}” (")


def test_a_whole_number_in_the_code_has_no_decimal_point():
    data = simulated(300, [1, 1]).assign(g=[1, 2, None] * 100)
    assert "reference={'g': 2}" in ot.analyze(data, "y", ["g"], reference={"g": 2}).code


def test_many_categories_and_predictors_still_fit_a_page():
    rng = np.random.default_rng(1)
    data = pd.DataFrame(rng.normal(size=(1500, 14))).add_prefix("v")
    data["y"] = pd.qcut(data @ np.linspace(0.3, 1, 14) + rng.logistic(size=1500), 15, labels=False)
    report = ot.analyze(data, "y", list(data)[:-1])
    assert len(re.findall("increase of one unit", prose(report), re.IGNORECASE)) == 2 * 10
    assert "“v13”" in prose(report).partition("and 4 more")[0]
    parts = [b for b in report.document.blocks if isinstance(b, Table) and "marginal" in b.caption]
    assert [name for part in parts for name in part.header[1:]] == [*map(str, range(15))]
    assert max(len(part.header) for part in parts) <= 7


def test_thin_data_with_parallel_lines_are_not_said_to_depart():
    rng = np.random.default_rng(1)
    data = pd.DataFrame({"x": rng.normal(size=400), "g": rng.integers(0, 12, 400)})
    latent = data["x"] + data["g"] / 3 + rng.logistic(size=400)
    report = ot.analyze(
        data.assign(y=pd.qcut(latent, 7, labels=False)), "y", ["x"], categorical=["g"]
    )
    assert report.to_dict()["parallel_test"][0]["p"] < 0.05
    assert "test is unreliable" in prose(report) and "markedly" not in prose(report)
