"""Delimited text: spellings of cells, and what stands round the table."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ordteach as ot
from ordteach.analysis.reading import labels_for, source_of, use_columns

CLEAN = pd.DataFrame(
    {"性别": ["男", "女", "女"] * 4, "年龄": range(20, 32), "满意度": ["低", "高", "中", "高"] * 3}
)
HEADER, *LINES = CLEAN.to_csv(index=False).splitlines()
BODY = "\n".join(LINES)
TABLE = f"{HEADER}\n{BODY}\n"


def read(text, encoding="utf-8", **options):
    return ot.read_table(text.encode(encoding), name="data.csv", warn=False, **options)


def one_column(values, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("id", "x"), *enumerate(values, 1)])
    return read(text.getvalue(), **options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
@pytest.mark.parametrize(("separator", "end"), [(",", "\r\n"), ("\t", "\n"), (";", "\r")])
def test_encodings_and_separators(encoding, separator, end):
    text = TABLE.replace(",", separator).replace("\n", end)
    pd.testing.assert_frame_equal(read(text, encoding), CLEAN)


@pytest.mark.parametrize(
    "text",
    [
        "sep=|\n" + TABLE.replace(",", "|"),
        "调查数据\n\n" + TABLE,
        '"调查\n数据",,\n,,\n' + TABLE,
        "导出人,小组甲\n样本量,12\n\n" + TABLE,
        "基本情况,基本情况,评价\n" + TABLE,
        "基本情况,,评价\n" + TABLE,
        f"{HEADER}\n,(岁),\n{BODY}",
        f"{HEADER}\n-,-,\n{BODY}",
        f"{HEADER}\n您的性别？,您的年龄？,您满意吗？\n{BODY}",
        TABLE.replace("\n", ",\n"),
        TABLE.replace("\n", "\n\n"),
        TABLE.replace(",", " ,\u3000"),
        "".join(f",,{line.replace(',', ',,', 1)}\n" for line in TABLE.splitlines()),
        TABLE + "合计,306,\n\n数据来源：问卷, 2024\n",
        TABLE + "Total,306,\n",
        TABLE + ",306,\n",
        TABLE + "\nMean,25.5,\n",
        TABLE + "仅供教学使用\n,,\n",
        "\n".join([HEADER, *LINES[:6], "小计,135,", "", HEADER, *LINES[6:]]),
    ],
)
def test_what_surrounds_the_table_changes_nothing(text):
    pd.testing.assert_frame_equal(read(text), CLEAN)


def test_skipped_rows_are_noted_and_row_numbers_kept(language):
    source = source_of(read(f"标题\n\n{HEADER}\n\n{BODY}\n合计,306,"))
    assert (source.row(0), source.row(11)) == (5, 16)
    title, total = map(str, source.notes)
    assert "标题" in title and "17" in total and "306" in total


@pytest.mark.parametrize("last", ["Average,4", "Poor,", "(空),", "Excellent,15"])
def test_an_unusual_last_record_is_kept(last):
    assert len(read("rating,n\n" + "Poor,1\nGood,2\n" * 5 + last)) == 11


def test_an_unusual_first_record_is_kept():
    frame = read("y,x\nlow,abc\n" + "high,2\nmid,3\n" * 4)
    with pytest.raises(ot.DataError, match="row 2 holds “abc”"):
        use_columns(frame, ["x"])


def test_years_can_name_columns():
    assert list(read("city,2019,2020\na,1,2\nb,3,4\nc,5,6\n")) == ["city", "2019", "2020"]


def test_empty_and_shared_names_get_the_column_letter():
    frame = read(",其他,其他,{{7*7}} =1+1\n1,2,3,4\n2,3,4,5\n")
    assert list(frame) == ["A", "其他_B", "其他_C", "{{7*7}} =1+1"]


def test_a_file_without_names_is_asked_about():
    with pytest.raises(ot.DataError, match="Row 1 .*header=0"):
        read(BODY)
    assert read(BODY, header=0)["B"].tolist() == list(range(20, 32))


@pytest.mark.parametrize(
    ("values", "separator", "expected"),
    [
        (["1", "1.0", "１２", "−3", "1e2", " 4 "], ",", [1, 1, 12, -3, 100, 4]),
        (["1,234", "12,345,678.5", "¥9", "(1,000.50)"], ",", [1234, 12345678.5, 9, -1000.5]),
        (["1,5", "1.234", "1 234,25"], ";", [1.5, 1234, 1234.25]),
        (["0,5", "12,25", "-3,1"], ",", [0.5, 12.25, -3.1]),
        (["7%", "12.5％", "0"], ",", [0.07, 0.125, 0]),
        (["1", "NA", "n/a", ".", "—", "#DIV/0!", "（跳过）", "(空)", ""], ",", [1] + [np.nan] * 8),
    ],
)
def test_spellings_of_numbers(values, separator, expected):
    np.testing.assert_array_equal(one_column(values, separator)["x"].to_numpy(), expected)


def test_an_unclear_decimal_mark_is_asked_about():
    values = ["1,234", "850", "2,500"]
    with pytest.raises(ot.DataError, match="“1,234” in row 2.*decimal="):
        use_columns(one_column(values, ";"), ["x"])
    assert one_column(values, ";", decimal=",")["x"].tolist() == [1.234, 850, 2.5]
    assert one_column(values, ";", decimal=".")["x"].tolist() == [1234, 850, 2500]


@pytest.mark.parametrize(
    "labels",
    [
        ["None", "无", "NA", "null", "Some"],
        ["AA", "Aa", "aa", "A", "a"],
        ["110101199003070011", "110101199003070012"],
        ["<script>", "=1+1", "$x$", 'two\nlines, "quoted"', "1_2"],
    ],
)
def test_labels_stay_as_they_are(labels):
    assert one_column(labels * 2)["x"].tolist() == labels * 2


def test_multiple_choices_are_not_decimals():
    answers = ["1,2", "1,3", "2,4", "1", "1,2,3"]
    assert use_columns(one_column(answers), ["x"], categorical=["x"])["x"].tolist() == answers


def test_case_and_width_take_the_commonest_spelling():
    frame = one_column(["male", "Male", "Male", "ＭＡＬＥ", "Female", "（空）"])
    assert frame["x"].value_counts().to_dict() == {"Male": 4, "Female": 1}
    assert "male → Male" in str(source_of(frame).notes[0])
    assert labels_for(frame, "x", ["female", "other"]) == ["Female", "other"]


@pytest.mark.parametrize("word", ["不详", "无", "约30", "inf", "45%"])
def test_a_stray_word_matters_only_where_it_is_used(word, language):
    frame = one_column([*range(400), word, 7])
    assert use_columns(frame, ["id"]).shape == (402, 1)
    with pytest.raises(ot.DataError, match=f"402.*{word}"):
        use_columns(frame[frame["id"] > 100], ["x"])
    if "%" not in word:
        cleared = use_columns(frame, ["x"], missing={"x": [word]})["x"]
        np.testing.assert_array_equal(cleared.to_numpy(), [*range(400), np.nan, 7])


def test_a_stray_word_on_the_way_straight_to_a_fit():
    lines = [f"{i % 3},{'不详' if i == 8 else i % 37}" for i in range(200)]
    with pytest.warns(UserWarning, match="row 10 holds “不详”"):
        frame = ot.read_table("\n".join(["y,age", *lines]).encode(), name="a.csv")
    with pytest.raises(ot.DataError, match="不详"):
        ot.fit("y ~ age", frame)
    fit = ot.fit("y ~ age", frame, missing=["不详"])
    assert (fit.n, fit.n_params) == (199, 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TABLE + "男,1,000,高\n", "Row 14 .*“高”"),
        (TABLE + "男,20,低\n" * 400 + "男,1,000,000,高\n", "Row 414 "),
        (TABLE + '男,20,"低\n' + BODY, "quote.* row 14 "),
        (TABLE + '男,20,"低\n' + BODY + '"\n', "quote.* row 14 "),
        (TABLE + "\n城市,人口,等级\n甲,3,一\n乙,4,二\n", "Another table .* row 15 "),
        (TABLE.replace(",", " "), "columns with “ ”"),
        (HEADER, "no data"),
        (" \n,,\n", "no data"),
    ],
    ids=range(8),
)
def test_unclear_text_is_refused_with_its_row(text, message):
    with pytest.raises(ot.DataError, match=message):
        read(text)


@given(
    records=st.lists(
        st.tuples(
            st.sampled_from(["None", "a,b", "x;y", 'say "no"', "甲\n乙", "低"]),
            st.integers(-(10**6), 10**6).map(lambda n: n / 100),
            st.integers(0, 5),
        ),
        min_size=2,
        max_size=15,
    ),
    above=st.lists(st.sampled_from([[], ["Survey"], ["", "A, B"], ["", "", ""]]), max_size=3),
    separator=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_written_table_comes_back(records, above, separator, quoting):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=quoting)
    writer.writerows([*above, ("label", "x", "y"), *records])
    frame = read(text.getvalue())
    assert list(frame.itertuples(index=False, name=None)) == records
    assert source_of(frame).row(0) == len(above) + 2


@given(st.text('ab1,;\t"\n .%-\0', max_size=40))
def test_any_text_gives_a_frame_or_a_message(text):
    try:
        frame = read(text)
    except ot.DataError as error:
        assert "data.csv" in str(error)
    else:
        assert len(frame) == len(source_of(frame).rows) > 0


def test_a_full_stop_makes_no_new_category():
    content = "town,n\nFlat,1\nFlat.,2\nFlat,3\n公寓,4\n公寓。,5\n公寓,6\n".encode()
    assert list(ot.read_table(content, name="a.csv")["town"]) == ["Flat"] * 3 + ["公寓"] * 3


@pytest.mark.parametrize(("above", "header"), [(2, None), (90, 91)])
def test_a_wide_table_is_read_beyond_the_rows_that_are_sampled(above, header):
    names = [f"q{j}" for j in range(400)]
    rows = [[f"{i}.{j}" for j in range(400)] for i in range(150)]
    rows[140][7] = "NA"
    lines = [f"Detail {i}" for i in range(above)] + [",".join(row) for row in [names, *rows]]
    data = ot.read_table("\n".join(lines).encode(), name="a.csv", header=header)
    assert (list(data), len(data), data.at[149, "q399"]) == (names, 150, 149.399)
    assert list(data.index[data["q7"].isna()]) == [140]
