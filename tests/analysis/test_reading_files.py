"""The sample files, workbooks, SPSS and Stata files, and files that cannot be read."""

import argparse
import io
import json
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest

import ordteach as ot
from ordteach.analysis.reading import SheetError, labels_for, source_of, use_columns

FILES = Path(__file__).parents[1] / "files"
EXPECTED = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))
ROWS = [["group", "x"], ["a", 1], ["b", 2.5], ["a", 3], ["b", 4]]


def fit_entry(entry):
    parser = argparse.ArgumentParser()
    for option in ("outcome", "predictors", "order", "weights", "missing"):
        parser.add_argument(f"--{option}", nargs="+", default=[])
    args = parser.parse_args(entry["args"])
    columns = args.outcome + args.predictors + args.weights
    frame = use_columns(ot.read_table(FILES / entry["file"]), columns, args.missing)
    frame.columns = list("yabw")[: len(columns)]
    return ot.fit(
        "y ~ a + b", frame, order=args.order or None, weights="w" if args.weights else None
    )


@pytest.mark.parametrize("entry", EXPECTED, ids=lambda entry: entry["file"])
def test_sample_files(entry):
    if "refusal" in entry:
        with pytest.raises(ot.DataError) as refusal:
            fit_entry(entry)
        assert all(word in str(refusal.value) for word in entry["refusal"])
    else:
        fit = fit_entry(entry)
        assert (fit.n, fit.loglik) == (entry["n"], pytest.approx(entry["loglik"], abs=1e-4))


def test_home_folder_capitals_and_uploads(tmp_path, monkeypatch):
    raw = (FILES / "frequencies.xls").read_bytes()
    (tmp_path / "问卷 (1).XLS").write_bytes(raw)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    expected = pd.read_csv(FILES / "frequencies.csv", encoding="utf-8")
    for frame in ot.read_table("~/问卷 (1).XLS"), ot.read_table(memoryview(raw), name="a.xls"):
        pd.testing.assert_frame_equal(frame, expected)
        assert source_of(frame).row(0) == 5


def workbook(change=None, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    if change:
        change(book["data"])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def read_book(raw, **options):
    return ot.read_table(raw, name="a.xlsx", warn=False, **options)


def test_the_only_sheet_with_a_table_is_taken():
    frame = read_book(workbook(notes=[["About"], ["Made in May"]], data=ROWS))
    assert frame.to_numpy().tolist() == ROWS[1:]
    assert (source_of(frame).sheet, source_of(frame).sheets) == ("data", ["Sheet", "notes", "data"])


def test_several_tables_need_a_choice(language):
    raw = workbook(data=ROWS, 第二轮=ROWS[:3])
    with pytest.raises(SheetError, match="data.*第二轮.*sheet=") as refusal:
        read_book(raw)
    assert refusal.value.sheets == ["data", "第二轮"]
    assert len(read_book(raw, sheet="第二轮")) == 2
    with pytest.raises(SheetError, match="第三轮.*第二轮"):
        read_book(raw, sheet="第三轮")


def test_typed_cells_and_text_cells_agree():
    rows = [
        ["x", "y"],
        [1, 1],
        ["1.0", "1"],
        ["１,234", "甲"],
        ["#N/A", "乙"],
        [0.5, "甲"],
        [2, "乙"],
    ]
    frame = read_book(workbook(data=[[], [None, "标题"], *([None, *row] for row in rows)]))
    np.testing.assert_array_equal(frame["x"].to_numpy(), [1, 1, 1234, np.nan, 0.5, 2])
    assert frame["y"].tolist() == ["1", "1", "甲", "乙", "甲", "乙"]
    assert source_of(frame).row(0) == 4


def test_merged_cells():
    def merge(page):
        for cells in ("A1:A2", "B1:C1", "A3:A4", "A5:A6"):
            page.merge_cells(cells)

    rows = [["type", "answer"], [None, "level", "n"], ["a", "low", 1], [None, "high", 2]]
    frame = read_book(workbook(merge, data=[*rows, ["b", "low", 3], [None, "high", 4]]))
    assert frame.to_dict("list") == {
        "type": [*"aabb"],
        "level": ["low", "high"] * 2,
        "n": [1, 2, 3, 4],
    }


def test_far_cells():
    def far_format(page):
        page["XFD1048576"].number_format = "0.0"

    assert read_book(workbook(far_format, data=ROWS)).shape == (4, 2)
    assert read_book(workbook(lambda page: page.cell(900, 30, "x"), data=ROWS)).shape == (4, 2)
    with pytest.raises(ot.DataError, match="column XFD and row 1048576"):
        read_book(workbook(lambda page: page.cell(1048576, 16384, "x"), data=ROWS))


def spss(tmp_path, values, labels, **options):
    path = tmp_path / "a.sav"
    frame = pd.DataFrame({"x": values})
    pyreadstat.write_sav(frame, path, variable_value_labels={"x": labels}, **options)
    return ot.read_table(path, warn=False)


def test_labels_follow_their_codes():
    frame = ot.read_table(FILES / "labelled.sav")
    assert frame["y"].cat.ordered and list(frame["y"].cat.categories) == ["低", "中", "高"]
    assert source_of(frame).labels["y"] == "满意度"
    assert labels_for(frame, "y", ["3", 2, "低"]) == ["高", "中", "低"]
    assert source_of(frame[["y"]].copy()) is source_of(frame)
    codes = use_columns(frame, ["y"], numeric=["y"])["y"]
    assert codes.equals(pyreadstat.read_sav(FILES / "labelled.sav")[0]["y"])


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ({1: "low", 2: "mid", 4: "high"}, ["high", "low", "3", "mid"]),
        ({1: "low", 2: "mid", 3: "mid", 4: "high"}, ["high", "low", "mid (3)", "mid (2)"]),
        ({1: "not at all", 4: "fully", 99: "refused"}, [4, 1, 3, 2]),
    ],
)
def test_partial_and_shared_labels(tmp_path, labels, expected):
    column = spss(tmp_path, [4, 1, 3, 2], labels)["x"]
    assert column.tolist() == expected
    assert column.argsort().tolist() == [1, 3, 2, 0]


def test_string_codes(tmp_path):
    assert spss(tmp_path, ["m", "", "f"], {"f": "女", "m": "男"})["x"].dropna().tolist() == [
        "男",
        "女",
    ]


def test_a_refusal_code_in_a_measurement_is_never_a_number(tmp_path):
    ages, labels = [18, 45, 99, 97], {99: "refused"}
    frame = spss(tmp_path, ages, labels)
    with pytest.raises(ot.DataError, match="row 3 holds “99 = refused”"):
        use_columns(frame, ["x"])
    for cleared in (
        use_columns(frame, ["x"], missing=["99"]),
        use_columns(frame, ["x"], missing=["refused"]),
        spss(tmp_path, ages, labels, missing_ranges={"x": [99]}),
    ):
        np.testing.assert_array_equal(cleared["x"].to_numpy(), [18, 45, np.nan, 97])


def test_dont_know_is_not_the_top_of_a_scale(tmp_path):
    frame = spss(tmp_path, [1, 2, 3, 8], {1: "差", 2: "中", 3: "好", 8: "不知道"})
    assert not frame["x"].cat.ordered
    column = use_columns(frame, ["x"], missing=[8])["x"]
    assert column.cat.ordered and list(column.cat.categories) == ["差", "中", "好"]


def test_size_limits(tmp_path, monkeypatch):
    monkeypatch.setattr("ordteach.analysis.opening.source.MOST_BYTES", 50_000)
    (tmp_path / "a.csv").write_bytes(b"1,2\n" * 20_000)
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 60_000)
    pyreadstat.write_sav(pd.DataFrame({"x": np.ones(10_000)}), tmp_path / "a.zsav", compress=True)
    for path in tmp_path.iterdir():
        assert path.suffix == ".csv" or path.stat().st_size < 50_000
        with pytest.raises(ot.DataError, match="limit"):
            ot.read_table(path)


def start_of(name, size=None):
    return (FILES / name).read_bytes()[:size]


@pytest.mark.parametrize(
    ("name", "raw", "zh", "en"),
    [
        ("a.csv", b"", "没有数据", "no data"),
        ("a.xlsx", workbook(), "没有数据", "no data"),
        ("a.docx", b"PK", "不支持", "Save it as"),
        ("a.csv", start_of("title_rows.xlsx"), "改成 .xlsx", "end in .xlsx"),
        ("a.xls", start_of("frequencies.csv"), "改成 .csv", "end in .csv"),
        ("a.xls", b"<html><table>", "网页", "web page"),
        ("a.xlsx", start_of("title_rows.xlsx", 5000), "损坏", "damaged"),
        ("a.xls", start_of("frequencies.xls", 2000), "损坏", "damaged"),
        ("a.sav", start_of("labelled.sav", 5000), "损坏", "damaged"),
        ("a.dta", start_of("labelled.dta", 500), "损坏", "damaged"),
        ("a.csv", bytes(range(256)) * 9, "损坏", "damaged"),
        (
            "a.xlsx",
            b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
            "密码",
            "password",
        ),
        ("a.sav", b"\x1c" + bytes(7) + b"ENCRYPTEDSAV", "密码", "password"),
    ],
    ids=range(13),
)
def test_unreadable_files(name, raw, zh, en, language):
    with pytest.raises(ot.DataError, match=zh if language == "zh" else en) as refusal:
        ot.read_table(raw, name=name)
    assert name in str(refusal.value)


def test_missing_file_and_folder(tmp_path):
    with pytest.raises(ot.DataError, match="no file"):
        ot.read_table(tmp_path / "a.csv")
    with pytest.raises(ot.DataError, match="folder"):
        ot.read_table(tmp_path)
