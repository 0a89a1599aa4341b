"""The arguments of each command."""

from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from ordteach.text import say


def _option(parser: ArgumentParser, name: str, value: str, zh: str, en: str, **more: Any) -> None:
    parser.add_argument(f"--{name}", metavar=value, help=say(zh, en), **more)


def _adders(parser: ArgumentParser) -> tuple[partial[None], partial[None]]:
    """For options that take one value, and several."""
    return partial(_option, parser), partial(_option, parser, nargs="+", action="extend")


def _serving(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--no-browser", action="store_true", help=say("只显示网址", "only print the address")
    )
    _option(parser, "port", "N", "使用的端口", "the port to listen on", type=int)


def for_init(parser: ArgumentParser, **more: Any) -> None:
    about = say("存放课程的文件夹", "the folder for the course")
    parser.add_argument("folder", metavar="DIR", type=Path, help=about, **more)


def for_open(parser: ArgumentParser) -> None:
    for_init(parser, nargs="?", default="ordteach-course")
    _serving(parser)


def for_present(parser: ArgumentParser) -> None:
    about = say("第几课，或一个笔记本文件", "the lesson's number, or a notebook")
    parser.add_argument("lesson", metavar="LESSON", help=about)
    _serving(parser)


def for_site(parser: ArgumentParser) -> None:
    about = say("存放网页的文件夹", "the folder for the pages")
    parser.add_argument(
        "folder", metavar="DIR", type=Path, nargs="?", default="ordteach-site", help=about
    )


def for_exercises(parser: ArgumentParser) -> None:
    about = say("只列出这几课的，如 2 4-6", "only these lessons, as in 2 4-6")
    parser.add_argument("lessons", metavar="LESSON", nargs="*", help=about)


def for_assign(parser: ArgumentParser) -> None:
    one, several = _adders(parser)
    about = say("学生名单：Excel 或 CSV", "the list of students: Excel or CSV")
    parser.add_argument("roster", metavar="ROSTER", type=Path, help=about)
    several("lessons", "N", "布置这几课的练习，如 2 4-6", "set these lessons, as in 2 4-6")
    several(
        "levels",
        "L",
        "从这几课中只取这些难度：1 基础，2 应用，3 挑战",
        "of those lessons, only these levels: 1 basic, 2 applied, 3 challenge",
    )
    several(
        "exercises",
        "ID",
        "单独的练习（见 ordteach exercises），或你自己写的 .py 文件",
        "single exercises (see ordteach exercises), or a .py file of your own",
    )
    one("title", "TEXT", "作业的标题", "the homework's title")
    one("sheet", "NAME", "名单所在的工作表", "the roster's sheet")
    one("encoding", "NAME", "CSV 名单的编码，如 big5", "a CSV roster's encoding, such as big5")
    one(
        "out",
        "DIR",
        "新建的文件夹（默认 homework）",
        "a new folder (default: homework)",
        type=Path,
        default="homework",
    )


def for_mark(parser: ArgumentParser) -> None:
    one, _ = _adders(parser)
    about = say("学生交来的文件：文件夹或 zip", "what the students handed in: a folder or a zip")
    parser.add_argument("handed_in", metavar="HANDED_IN", type=Path, help=about)
    one(
        "key",
        "DIR",
        "assign 生成的文件夹（默认 homework）",
        "the folder that assign made (default: homework)",
        type=Path,
        default="homework",
    )
    one(
        "out",
        "DIR",
        "新建的文件夹（默认放在答案旁边）",
        "a new folder (default: beside the answer key)",
        type=Path,
    )


def for_analyze(parser: ArgumentParser) -> None:
    one, several = _adders(parser)
    parser.add_argument("file", metavar="FILE", help="CSV, Excel, SPSS, Stata")
    one("outcome", "Y", "结果变量的列名", "the column of the outcome", required=True)
    several("predictors", "X", "解释变量的列名", "the columns of the predictors", required=True)
    several("categorical", "X", "以数字编码的分类变量", "predictors whose numbers are categories")
    several(
        "numeric", "X", "带值标签、但要按数值处理的变量", "labelled predictors to use as numbers"
    )
    several("order", "LEVEL", "结果的类别，从低到高", "the outcome's categories from low to high")
    several(
        "reference", "X=LEVEL", "参照水平（默认第一个）", "reference levels (default: the first)"
    )
    several(
        "missing",
        "[X=]CODE",
        "表示未作答的代码，如 --missing=-3",
        "codes for no answer, as in --missing=-3",
    )
    several(
        "real", "[X=]CODE", "像这类代码、却是真实取值的数", "values that only look like such codes"
    )
    models = "cumulative, multinomial, continuation, adjacent"
    one("model", "M", f"{models}（默认第一个）", f"{models} (default: the first)")
    links = "logit, probit, cloglog, loglog, cauchit"
    one("link", "LINK", f"{links}（默认第一个）", f"{links} (default: the first)")
    one(
        "baseline",
        "LEVEL",
        "多项模型的基准类（默认最后一个）",
        "of a multinomial model (default: the last)",
    )
    several("varying", "X", "每个切点各有斜率的变量", "predictors with a slope at each cut")
    one("weights", "W", "频数所在的列", "a column of frequencies")
    one("cluster", "G", "标记相关记录的列，用于稳健标准误", "a column that marks related records")
    one("penalty", "firth", "出现分离时使用 Firth 惩罚", "Firth's penalty, for separation")
    one("sheet", "NAME", "工作表的名字", "the sheet of a workbook")
    one(
        "header",
        "ROW",
        "列名所在的行号；0 表示没有列名",
        "the row of column names; 0 for none",
        type=int,
    )
    one("decimal", "MARK", "小数点：. 或 ,", "the decimal mark: . or ,")
    one("encoding", "NAME", "文本编码，如 big5", "the text encoding, such as big5")
    one("out", "REPORT", "把报告存为 .docx 或 .html", "save the report as .docx or .html")
    parser.add_argument(
        "--json",
        action="store_true",
        help=say("以 JSON 输出主要数值", "print the main numbers as JSON"),
    )
