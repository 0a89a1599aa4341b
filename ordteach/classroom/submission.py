"""The raw answers in a notebook that was handed in. It is read as text, and nothing in it is run."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from ordteach.classroom.answering import RECEIPT, fingerprint
from ordteach.classroom.assignment import STAMP

_MOST_CHARACTERS = 4000
# Up to the first bracket that ends a line. A Chinese keyboard's brackets and commas count too.
_CALL = re.compile(
    r"^[ \t]*homework\.answer *[(（] *(\d{1,4}) *[,，](.{0,2000}?)(?:[)）][ \t;]{0,80}(?:#[^\n]*)?$|\Z)",
    re.MULTILINE | re.DOTALL,
)
_QUOTES = "\"'“”‘’"


class Answer(NamedTuple):
    """What one cell says about one question."""

    typed: str = ""  # between the brackets
    recorded: str | None = None  # when the cell last ran
    values: str | None = None  # of a function, when the cell last ran
    is_fresh: bool = False  # the cell has not been edited since
    cell: str = ""


@dataclass(frozen=True)
class Submission:
    assignment: str
    token: str
    answers: dict[int, list[Answer]]  # by question, in the order of the cells


def read_submission(content: bytes) -> Submission | None:
    """None if it is a notebook but no homework. Raises ValueError if it is damaged."""
    try:
        notebook = json.loads(content)
        cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
        sources = ["".join(cell["source"]).replace("\r\n", "\n") for cell in cells]
        # Some editors drop metadata that they do not know.
        stamp = STAMP.search(" ".join([str(notebook.get("metadata")), *sources]))
        answers = defaultdict(list)
        for cell, source in zip(cells, sources, strict=True):
            for question, answer in _answers(source, cell.get("outputs", [])).items():
                answers[question].append(answer)
    except (TypeError, KeyError, AttributeError, OverflowError, RecursionError) as error:
        raise ValueError("not a notebook") from error
    return Submission(stamp[1], stamp[2], answers) if stamp else None


def _answers(source: str, outputs: list[Any]) -> dict[int, Answer]:
    cell = source[:_MOST_CHARACTERS]
    calls = _CALL.findall(source[: 25 * _MOST_CHARACTERS])
    answers = {int(n): Answer(_unquoted(typed), cell=cell) for n, typed in calls}
    for output in outputs:
        if receipt := output.get("data", {}).get(RECEIPT):
            question, is_fresh = int(receipt["question"]), receipt["cell"] == fingerprint(source)
            if is_fresh or question in answers:
                typed = answers.get(question, Answer()).typed
                recorded = str(receipt["answer"])[:_MOST_CHARACTERS]
                answers[question] = Answer(typed, recorded, receipt.get("values"), is_fresh, cell)
    return answers


def _unquoted(typed: str) -> str:
    """From "1/3", from "A", "C", and from a bare 0.25."""
    typed = typed.strip()
    if len(typed) > 1 and typed[0] == typed[-1] in _QUOTES and typed[0] not in typed[1:-1]:
        return typed[1:-1]
    bare = re.sub(f"[{_QUOTES}]", "", typed).strip()
    return "" if bare == "None" else bare
