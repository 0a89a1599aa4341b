"""Assign, answer in real kernels, mark. The answers are worked here from what each student reads."""

import re
import shutil
from math import exp

import openpyxl
from homework import answer_cell, letter_of, question_text, read_notebook, save, sheets, type_in
from nbclient import NotebookClient

from ordteach import cli

ROSTER = [
    ("00101", "王芳"),
    ("00102", "李雷"),
    ("00103", "欧阳娜"),
    ("00104", "张伟"),
    ("00105", "陈静"),
]
EXERCISES = [
    "double-one-ratio",
    "log-ratios-to-probabilities",
    "separate-binary-fits",
    "write-multinomial-probabilities",
]
RIGHT_FUNCTION = "w = np.append(np.exp(eta), 1)\n    return w / w.sum()"
NO_BASELINE = "return np.exp(eta) / np.exp(eta).sum()"


def decimals(numbers, digits=4):
    return '"' + ", ".join(f"{x:.{digits}f}" for x in numbers) + '"'


def shares(notebook):
    found = re.search(
        r"概率是 ([\d.]+)、([\d.]+)、([\d.]+)。.*原来的 ([\d.]+) 倍", question_text(notebook, 1)
    )
    return map(float, found.groups())


def log_ratios(notebook):
    return map(float, re.findall(r"P\(普通\) = (-?[\d.]+)", question_text(notebook, 2)))


def write_function(notebook, body):
    cell = answer_cell(notebook, 4)
    cell.source = cell.source.replace("return ...", body)


def all_right(notebook):
    (a, b, c, k), (low, high) = shares(notebook), log_ratios(notebook)
    type_in(notebook, 1, decimals(x / (k * a + b + c) for x in (k * a, b, c)))
    cell = answer_cell(notebook, 2)
    cell.source = f"w = np.exp([{low}, 0, {high}])\nhomework.answer(2, w / w.sum());"
    type_in(notebook, 3, repr(letter_of(notebook, 3, "各有各的分母").lower()))
    write_function(notebook, RIGHT_FUNCTION)


def known_mistakes(notebook):
    (a, b, c, k), (low, high) = shares(notebook), log_ratios(notebook)
    type_in(notebook, 1, f"{k} * {a}, {b}, {c}")
    type_in(notebook, 2, decimals([exp(low), 1, exp(high)]))
    type_in(notebook, 3, repr(letter_of(notebook, 3, "样本太小")))
    write_function(notebook, NO_BASELINE)


def a_mixture(notebook):
    (a, b, c, k), (low, high) = shares(notebook), log_ratios(notebook)
    type_in(notebook, 1, decimals([k * a, b, c]))
    total = exp(low) + 1 + exp(high)
    type_in(notebook, 2, decimals(100 * w / total for w in (exp(low), 1, exp(high))))
    type_in(notebook, 3, '"=SUM(A1:A3)"')


def test_a_class_from_roster_to_gradebook(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    book = openpyxl.Workbook()
    for row in [["统计学 点名册"], [], ["序号", "学号", "姓名"]]:
        book.active.append(row)
    for i, student in enumerate(ROSTER, 1):
        book.active.append([i, *student])
    book.save("名单.xlsx")
    assert cli.main(["assign", "名单.xlsx", "--exercises", *EXERCISES, "--lang", "zh"]) == 0

    handed_out = sorted((tmp_path / "homework" / "for-students").iterdir())
    assert [path.stem for path in handed_out] == [f"{number}-{name}" for number, name in ROSTER]
    notebooks = list(map(read_notebook, handed_out))
    assert len({question_text(notebook, 1) for notebook in notebooks}) > 2
    work = [
        all_right,
        known_mistakes,
        a_mixture,
        lambda notebook: None,
    ]  # the fifth hands in nothing
    for notebook, answer, path in zip(notebooks, work, handed_out, strict=False):
        answer(notebook)
        NotebookClient(notebook, timeout=60).execute()
        save(notebook, tmp_path / "收到" / path.name)
    assert "都已作答" in notebooks[0].cells[-1].outputs[0].data["text/plain"]
    assert "3、4" in notebooks[2].cells[-1].outputs[0].data["text/plain"]
    shutil.make_archive("作业", "zip", "收到")
    assert cli.main(["mark", "作业.zip", "--lang", "en"]) == 0
    assert "Marked 4 of 5" in capsys.readouterr().out

    marks = tmp_path / "homework" / "marks"
    gradebook = sheets(marks / "gradebook.xlsx")
    assert gradebook["成绩"][1:] == [
        ["00101", "王芳", None, 100, 4, None, 1, 1, 1, 1],
        ["00102", "李雷", None, 0, 0, None, 0, 0, 0, 0],
        ["00103", "欧阳娜", None, 12.5, 0.5, "第 3 题", 0, 0.5, 0, 0],
        ["00104", "张伟", None, 0, 0, "空白", 0, 0, 0, 0],
        ["00105", "陈静", None, None, None, "未交", None, None, None, None],
    ]
    assert [(row[4], row[2], row[5]) for row in gradebook["误解"][1:]] == [
        ("doubled-the-probability", 2, "00102 李雷、00103 欧阳娜"),
        ("stopped-at-weights", 1, "00102 李雷"),
        ("blames-sample-size", 1, "00102 李雷"),
        ("forgot-the-baseline", 1, "00102 李雷"),
    ]
    # correct, nearly, wrong, not attempted, unreadable, fault
    assert [row[2:] for row in gradebook["各题"][1:]] == [
        [1, 0, 2, 1, 0, 0],
        [1, 1, 1, 1, 0, 0],
        [1, 0, 1, 1, 1, 0],
        [1, 0, 1, 2, 0, 0],
    ]
    assert gradebook["原始答案"][3][5] == "=SUM(A1:A3)"
    assert [row[:2] for row in gradebook["需留意"][1:]] == [
        ["第 3 题", "00103 欧阳娜"],
        ["空白", "00104 张伟"],
        ["未交", "00105 陈静"],
    ]

    picture = (marks / "misconceptions.svg").read_text(encoding="utf-8")
    label, section = gradebook["误解"][1][1], gradebook["误解"][1][3]
    assert section.startswith("第 2 课")
    assert label in picture and section in picture and "2 人（50%）" in picture
    assert "李雷" not in picture
    assert len(list((marks / "feedback").iterdir())) == 4
    feedback = (marks / "feedback" / "00102-李雷.html").read_text(encoding="utf-8")
    assert "把你的三个数加起来看看" in feedback and section in feedback and "王芳" not in feedback

    key = sheets(tmp_path / "homework" / "for-teacher" / "answer-key.xlsx")["答案"]
    for row, notebook in zip(key[1:], notebooks, strict=True):
        a, b, c, k = shares(notebook)
        assert f'"{row[3]}"' == decimals((x / (k * a + b + c) for x in (k * a, b, c)), 3)
        assert row[5] == letter_of(notebook, 3, "各有各的分母")
