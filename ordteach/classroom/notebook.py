"""A student's homework notebook. It is built from forms and prompts, and never sees a key's answer."""

import json
from html import escape
from string import ascii_uppercase

from ordteach.classroom.answering import FORMAT
from ordteach.classroom.assignment import Assignment, Paper
from ordteach.classroom.frozen import Data
from ordteach.practice.markup import to_html
from ordteach.tables import NO_MATH
from ordteach.text import say


def prompt_html(frozen: Data, order: list[str]) -> str:
    """The question with its options, as this student saw it."""
    lettered = zip(ascii_uppercase, order, strict=False)
    options = (f"**{letter}.** {frozen['key'][name]['text']}" for letter, name in lettered)
    return frozen["prompt"] + to_html("\n\n".join(options))


def _raw(html: str) -> str:
    """On one line, Markdown leaves HTML alone."""
    return f'<div class="{NO_MATH}">{html}</div>'.replace("\n", "&#10;").replace("$", "&#36;")


def _text(source: str) -> Data:
    metadata = {"editable": False, "deletable": False}
    return {"cell_type": "markdown", "metadata": metadata, "source": source}


def _code(source: str, **metadata: object) -> Data:
    cell: Data = {"cell_type": "code", "execution_count": None, "outputs": [], "source": source}
    return cell | {"metadata": {"deletable": False, **metadata}}


def _instructions() -> str:
    return say(
        "这份作业里的数字是为你抽取的，和同学的多半不同。\n\n"
        "1. 先运行下面折叠着的单元格（选中它，按 Shift+Enter）。\n"
        '2. 把答案写在每题下面的引号里，再运行那个单元格，例如 `"0.125"`、`"1/8, 3/8, 1/2"` 或 `"A C"`。'
        "也可以去掉引号，让 Python 来算，例如 `np.exp(0.4)`。需要打草稿，就新建单元格。\n"
        "3. 做完后选**运行 → 运行所有单元格**。最后一个单元格会报告答了几道题；如果没有报告，请先改正上面出错的单元格，再全部运行一次。然后**保存**，把这个 `.ipynb` 文件交给老师。\n\n"
        "这里只告诉你答案是否记下了，不判对错。批改之后你会收到逐题的反馈。",
        "The numbers in this homework were drawn for you, and your classmates' are mostly different.\n\n"
        "1. Run the folded cell below (select it and press Shift+Enter).\n"
        '2. Type each answer between the quotes under its question, such as `"0.125"`, `"1/8, 3/8, 1/2"` or `"A C"`, and run that cell. '
        "Or drop the quotes and let Python work it out, as in `np.exp(0.4)`. Add cells for your working.\n"
        "3. When you have finished, choose **Run → Run All Cells**. The last cell then counts your answers; if it does not, mend the cell above it that failed, and run all again. Then **save**, and hand in this `.ipynb` file.\n\n"
        "The notebook tells you that an answer is recorded, not whether it is right. You get feedback on each one after marking.",
    )


def _question(number: int, frozen: Data, order: list[str]) -> list[Data]:
    hints = "".join(
        f"<details><summary>{say('提示', 'Hint')} {n}</summary>{to_html(hint)}</details>"
        for n, hint in enumerate(frozen["hints"], 1)
    )
    heading = say(f"## 第 {number} 题", f"## Question {number}")
    question = _text(f"{heading}\n\n{_raw(prompt_html(frozen, order) + hints)}")
    # Without the tag, one slip stops "Run All", which has already wiped the later receipts.
    return [question, _code(blank_answer(number, frozen), tags=["raises-exception"])]


def blank_answer(number: int, frozen: Data) -> str:
    if "starter" in frozen:
        return f"{frozen['starter']}\n\n\nhomework.answer({number}, {frozen['form']['name']})"
    return f'homework.answer({number}, "")'


def notebook(assignment: Assignment, paper: Paper) -> bytes:
    questions = [assignment.frozen(paper, i) for i in range(len(assignment.questions))]
    forms = [frozen["form"] for frozen in questions]
    description = {"format": FORMAT, "language": assignment.language, "forms": forms}
    who = escape(" · ".join(filter(None, [str(paper), paper.group])))
    setup = (
        say("# 先运行这个单元格；不要修改它\n", "# Run this cell first, and leave it as it is\n")
        + f"# {assignment.stamp(paper)}\nimport numpy as np\n\nimport ordteach as ot\n\n"
        + f"homework = ot.Homework({json.dumps(description, ensure_ascii=False)!r})"
    )
    cells = [
        _text(_raw(f"<h1>{escape(assignment.title)}</h1><p><b>{who}</b></p>")),
        _text(_instructions()),
        _code(setup, editable=False, jupyter={"source_hidden": True}),
    ]
    for number, (frozen, order) in enumerate(zip(questions, paper.orders, strict=True), 1):
        cells += _question(number, frozen, order)
    cells += [_text(say("## 交作业之前", "## Before you hand in")), _code("homework")]
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
        "ordteach": assignment.stamp(paper),
    }
    numbered = [cell | {"id": f"cell-{i}"} for i, cell in enumerate(cells)]
    content = {"cells": numbered, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(content, ensure_ascii=False).encode("utf-8")
