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
    r"^[ \t]*homework\.answer *[(（]\s*(\d{1,4}) *[,，](.{0,2000}?)(?:[)）][ \t;]{0,80}(?:#[^\n]*)?$|\Z)",
    re.MULTILINE | re.DOTALL,
)
_QUOTES = "\"'“”‘’"
_QUOTED = re.compile(f"[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]")
_ASSIGNED = re.compile(r"^[\w, ]+(?==)", re.MULTILINE)
_HEADING = re.compile(
    r"## (?:(?:第|Question) (\d{1,4})\b[^<]{0,9}<div|交作业之前|Before you hand in)"
)


class Answer(NamedTuple):
    """What one cell says about one question."""

    typed: str = ""  # between the brackets
    recorded: str | None = None  # when the cell last ran
    values: str | None = None  # of a function, when the cell last ran
    is_fresh: bool = False  # the cell has not been edited since
    cell: str = ""
    under: int = 0  # the question whose heading is above the cell
    has_variable: bool = False  # so a typed b is not option B, nor x1 the number 1


@dataclass(frozen=True)
class Submission:
    assignment: str
    token: str
    answers: dict[int, list[Answer]]  # by question: from text cells, then code cells in order
    written: dict[int, str]  # all that stands under each question


def read_submission(content: bytes) -> Submission | None:
    """None if it is a notebook but no homework. Raises ValueError if it is damaged."""
    try:
        notebook = json.loads(content)
        cells = notebook["cells"]
        sources = ["".join(cell["source"]).replace("\r\n", "\n") for cell in cells]
        code = "\n".join(s for c, s in zip(cells, sources, strict=True) if c["cell_type"] == "code")
        # Some editors drop metadata that they do not know.
        stamp = STAMP.search(f"{notebook.get('metadata')} {code}")
        variables = set(re.findall(r"[^\W\d]\w*", " ".join(_ASSIGNED.findall(code))))
        answers: dict[int, list[Answer]] = defaultdict(list)
        written, under = defaultdict(list), 0
        for cell, source in zip(cells, sources, strict=True):
            if heading := _HEADING.match(source):
                under = int(heading[1] or 0)
                continue
            written[under].append(source)
            # A slip of the keyboard turns a code cell into text, so text cells are read too.
            for question, answer in _answers(source, cell.get("outputs", []), variables).items():
                place = len(answers[question]) if cell["cell_type"] == "code" else 0
                answers[question].insert(place, answer._replace(under=under))
    except (TypeError, KeyError, AttributeError, OverflowError, RecursionError) as error:
        raise ValueError("not a notebook") from error
    texts = {question: "\n".join(some)[:_MOST_CHARACTERS] for question, some in written.items()}
    return Submission(stamp[1], stamp[2], answers, texts) if stamp else None


def _answers(source: str, outputs: list[Any], variables: set[str]) -> dict[int, Answer]:
    """Of two calls for one question the later counts, unless it is blank."""
    blank = Answer(cell=source[:_MOST_CHARACTERS])
    answers: dict[int, Answer] = {}
    for number, call in _CALL.findall(source[: 25 * _MOST_CHARACTERS]):
        if (typed := _unquoted(call)) or int(number) not in answers:
            names = set(re.findall(r"\w+", _QUOTED.sub(" ", call)))
            answers[int(number)] = blank._replace(typed=typed, has_variable=bool(names & variables))
    for output in outputs:
        if receipt := output.get("data", {}).get(RECEIPT):
            question, is_fresh = int(receipt["question"]), receipt["cell"] == fingerprint(source)
            answer = answers.get(question, blank)
            recorded = str(receipt["answer"])[:_MOST_CHARACTERS]
            if (is_fresh or question in answers) and (recorded or not answer.recorded):
                answers[question] = answer._replace(
                    recorded=recorded, values=receipt.get("values"), is_fresh=is_fresh
                )
    return answers


def _unquoted(typed: str) -> str:
    """From "1/3", from "A", "C", and from a bare 0.25."""
    typed = typed.strip()
    if len(typed) > 1 and typed[0] == typed[-1] in _QUOTES and typed[0] not in typed[1:-1]:
        return typed[1:-1]
    bare = re.sub(f"[{_QUOTES}]", "", typed).strip()
    return "" if bare == "None" else bare
