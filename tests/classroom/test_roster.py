import csv
import io
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from ordteach import DataError
from ordteach.classroom.roster import read_roster

FILES = Path(__file__).parents[1] / "files"
THREE = [("0012", "王芳", ""), ("0345", "李小明", ""), ("6789", "欧阳娜娜", "")]


def as_csv(folder, rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    (path := folder / "名单.csv").write_bytes(text.getvalue().encode(encoding))
    return path


def as_xlsx(folder, rows, change=lambda page: None):
    book = Workbook()
    for row in rows:
        book.active.append([cell or None for cell in row])
    change(book.active)
    book.save(path := folder / "名单.xlsx")
    return path


@pytest.fixture(params=[as_csv, as_xlsx])
def read(request, tmp_path):
    return lambda text: read_roster(
        request.param(tmp_path, [line.split("|") for line in text.split("\n")])
    )


@pytest.mark.parametrize(
    "below",
    [
        "合计|3",
        "|合 计|3|",
        "共 3 人",
        "任课教师签名：||||日期：",
        "|任课教师|张三|2024-09-01",
        "制表人：|张三|2024-09-01",
        "|注：请于期末前交回。",
        "||2024年9月1日",
        "||年  月  日",
        "|Total: 3 students",
        "4\n5\n6",
    ],
)
def test_a_register_with_a_title_details_and_a_foot(read, below):
    text = f"""2024 级统计学点名册
课程名称：|回归分析|班级：|一班
姓名：|张老师

序号|学 号|姓　名|身份证号|备注
1|0012|王　芳|110101200001010011|
2|0345| 李小明 |110101200001010022|备注：重修

3|6789|欧阳娜娜|11010120000101003X|合计
{below}"""
    assert read(text) == THREE


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("No.|Student ID|Name|Class\n1|s01|Ann  Lee|B", [("s01", "Ann Lee", "B")]),
        ("Last name|First name|ID number\nLee|Ann|007", [("007", "Ann Lee", "")]),
        ("Name|Surname|Student #\nAnn|Lee|007", [("007", "Ann Lee", "")]),
        ("姓|名|行政班\n王|芳|1班", [("", "王芳", "1班")]),
        ("學號 Student No.|姓名(Name)\n００７|王芳", [("007", "王芳", "")]),
        ("ID|编号|学籍号|学号|家长姓名|姓名\n1|2|G3|004|王父|王芳", [("004", "王芳", "")]),
        ("学号|姓名|Name\n007|王芳|Fang Wang", [("007", "王芳", "")]),
        ("学号|姓名\nStudent ID|Name\n007|王芳", [("007", "王芳", "")]),
        ("姓名|Role\n王芳|Student\nAnn Page|Student", [("", "王芳", ""), ("", "Ann Page", "")]),
        ("姓名|班级\n王芳|1\n王芳|2", [("", "王芳", "1"), ("", "王芳", "2")]),
        ("学号|姓名\n|王芳", [("", "王芳", "")]),
        ("学号\n007\n1001.0\n'008", [("007", "", ""), ("1001", "", ""), ("008", "", "")]),
        ("学号|姓名\n007|王芳\n008|", [("007", "王芳", ""), ("008", "", "")]),
        ("姓名|学号\n王芳（备注：休学）|07", [("07", "王芳(备注:休学)", "")]),
        ("序号|学号|姓名||序号|学号|姓名\n1|0012|王芳||3|6789|欧阳娜娜\n2|0345|李小明", THREE),
        ("学号|姓名\n0012|王芳\n\n二班\n姓名|学号\n李小明|0345\n欧阳娜娜|6789", THREE),
        ("学号|姓名|||\n0012|王芳||学号|姓名\n0345|李小明||6789|欧阳娜娜", THREE),
        ("班级|姓名|姓名\nA|王芳|李明", [("", "王芳", "A"), ("", "李明", "A")]),
    ],
)
def test_headings_and_layouts(read, text, expected):
    assert read(text) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t，")
def test_encodings_and_separators(tmp_path, encoding, separator):
    rows = [["名单"], ["学号", "姓名", "班级"], *THREE]
    assert read_roster(as_csv(tmp_path, rows, separator, encoding)) == THREE


def test_numbers_are_read_as_their_cells_show_them(tmp_path):
    shown = {
        (1234, "00000000"): "00001234",
        (1001.0, "General"): "1001",
        (202400000001, "General"): "202400000001",
        (20240000, "0.00E+00"): "20240000",
        (1002, "0.0"): "1002",
        (1003, "0_ "): "1003",
        (12, '"S"0000'): "S0012",
        (240007, r"0000\-0000"): "0024-0007",
        (123456, "000"): "123456",
    }

    def dress(page):
        for row, (value, code) in enumerate(shown, 3):
            page.cell(row, 2, value).number_format = code

    path = as_xlsx(tmp_path, [[], ["", "学号"]], dress)
    assert [student.number for student in read_roster(path)] == list(shown.values())


def test_an_old_workbook_with_formatted_numbers_and_a_merged_class():
    assert read_roster(FILES / "roster.xls") == [
        ("00001234", "王芳", "统计1班"),
        ("00005678", "李小明", "统计1班"),
        ("20240003", "欧阳娜娜", "统计2班"),
    ]


def test_the_sheet_with_the_roster_is_found_and_two_are_asked_about(tmp_path):
    def add(rows):
        return lambda page: [*map(page.parent.create_sheet("二班").append, rows)]

    rows = [["学号", "姓名"], ["1", "王芳"]]
    assert len(read_roster(as_xlsx(tmp_path, rows, add([["周", "内容"], [1, "绪论"]])))) == 1
    path = as_xlsx(tmp_path, rows, add([["学号", "姓名"], ["2", "李明"]]))
    with pytest.raises(DataError, match="Several sheets.*二班"):
        read_roster(path)
    assert read_roster(path, "二班") == [("2", "李明", "")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("名单\n学号|姓名\n01|王芳\n\n01|李明", "Rows 3 and 5 .* number 01"),
        ("姓名\n王芳\n李明\n王　芳", "rows 2 and 4 .* told apart"),
        ("学号|姓名\n01|王芳\n|李明", "“李明” in row 3 .* no student number"),
        ("学号|姓名\n01|王芳\n旁听|李明", "“李明” in row 3 .* no student number"),
        ("学号|姓名\n01|王芳\nN/A|李明", "“李明” in row 3 .* no student number"),
        ("学号|姓名\n01|王芳\n-|李明", "“李明” in row 3 .* no student number"),
        ("学号|姓名\n01|王芳\n无:旁听|李明", "“李明” in row 3 .* no student number"),
        ("学号|姓名|姓名\n01|王芳|李明", "“李明” in row 2 .* no student number"),
        ("学号|姓名\n0001|王芳\n0002 李明", "Row 3 .* no name"),
        ("学号|姓名\n2.02E+11|王芳\n2.02E+11|李明", r"row 2 .* “2.02E\+11”.* as Text"),
        ("序号|身份证号\n1|110101200001010011", "no column .*row 1 holds: 序号, 身份证号"),
        ("0012|王芳\n0345|李明", "Put a row of headings"),
        ("学号|姓名\n合计|0", "no students below its headings in row 1"),
    ],
)
def test_what_is_wrong_is_named_with_its_row(read, text, message):
    with pytest.raises(DataError, match=message):
        read(text)


def test_digits_that_a_workbook_cannot_hold(tmp_path):
    with pytest.raises(DataError, match="row 2 .* digits may be lost"):
        read_roster(as_xlsx(tmp_path, [["学号"], [2024000000000001000]]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('学号,姓名,备注\n01,王芳,"转专业\n02,李明,\n03,张三,好"\n', "quote .* row 2"),
        ('姓名\n"王芳\n李明\n', "quote .* row 2"),
        ("Name,Student ID\nLee, Ann,01\n", "Row 2 .* more values"),
    ],
)
def test_a_broken_line_swallows_nobody(tmp_path, text, message):
    (path := tmp_path / "a.csv").write_text(text, encoding="utf-8")
    with pytest.raises(DataError, match=message):
        read_roster(path)


def test_the_limit(tmp_path):
    rows = [["学号"], *([f"{n:06}"] for n in range(5001))]
    assert len(read_roster(as_csv(tmp_path, rows[:-1]))) == 5000
    with pytest.raises(DataError, match="5,000 students"):
        read_roster(as_csv(tmp_path, rows))


@given(
    st.dictionaries(
        st.from_regex(r"[A-Z]?[0-9]{1,18}", fullmatch=True),
        st.text("王李张芳明班师注名学生日共年月", min_size=2, max_size=4),
        min_size=1,
    ),
    st.permutations(range(4)),
)
def test_everyone_with_a_number_and_a_name_is_read(tmp_path_factory, students, order):
    rows = [["序号", "学号", "姓名", "性别"]]
    rows += [[n, *student, "女"] for n, student in enumerate(students.items())]
    rows = [[row[j] for j in order] for row in rows]
    path = as_csv(tmp_path_factory.mktemp("roster"), rows)
    assert read_roster(path) == [(*student, "") for student in students.items()]


def test_it_loads_no_pandas():
    code = "import sys, ordteach.classroom.roster; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_an_encoding_can_be_named(tmp_path):
    (tmp_path / "class.csv").write_bytes("學號,姓名\n0017,陳靜\n".encode("big5"))
    assert read_roster(tmp_path / "class.csv", encoding="big5") == [("0017", "陳靜", "")]
