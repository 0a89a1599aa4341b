"""A student at work on a homework notebook, and a teacher reading the result."""

import json
import re
from html import unescape

import nbformat
import openpyxl


def question_text(notebook, number):
    """What the student reads, without its markup."""
    cell = next(c for c in notebook.cells if re.match(rf"## \D+{number}\b", c.source))
    return unescape(re.sub(r"<[^>]+>", "", cell.source.replace("</p>", "\n"))).replace("−", "-")


def letter_of(notebook, number, words):
    return re.search(rf"^([A-Z])\. .*{re.escape(words)}", question_text(notebook, number), re.M)[1]


def answer_cell(notebook, number):
    return next(c for c in notebook.cells if f"homework.answer({number}," in c.source)


def type_in(notebook, number, argument):
    answer_cell(notebook, number).source = f"homework.answer({number}, {argument})"


def read_notebook(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    return notebook


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook, ensure_ascii=False), encoding="utf-8")


def sheets(path):
    book = openpyxl.load_workbook(path)
    assert not [c for page in book for row in page.iter_rows() for c in row if c.data_type == "f"]
    return {page.title: [list(row) for row in page.iter_rows(values_only=True)] for page in book}
