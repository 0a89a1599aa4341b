"""All that marking needs, fixed on the day when the homework is set: assignment.json."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING
from unicodedata import normalize

from ordteach.classroom.answering import FORMAT, fingerprint
from ordteach.classroom.frozen import Data, freeze, right_answer, thaw
from ordteach.errors import DataError
from ordteach.practice import Choice, Record
from ordteach.practice.record import LEVELS, Case, Values
from ordteach.text import get_language, say
from ordteach.waiting import steps

if TYPE_CHECKING:
    from ordteach.classroom.roster import Student

FILE_NAME = "assignment.json"
STAMP = re.compile(r"ordteach-homework:(\w{16}):(\w{16})")


@dataclass(frozen=True)
class Paper:
    """One student's copy: for each question a variant and, for a choice, the options from A on."""

    number: str
    name: str
    group: str
    file: str  # without its ending
    token: str
    variants: list[str]
    orders: list[list[str]]

    def __str__(self) -> str:
        return " ".join(filter(None, [self.number, self.name]))


@dataclass(frozen=True)
class Assignment:
    id: str
    title: str
    language: str
    # id, title, lesson, level, section, misconceptions, and the frozen variants by number
    questions: list[Data]
    papers: list[Paper]

    def stamp(self, paper: Paper) -> str:
        """It stands in the notebook, so that the file's name does not matter."""
        return f"ordteach-homework:{self.id}:{paper.token}"

    def frozen(self, paper: Paper, index: int) -> Data:
        return self.questions[index]["variants"][paper.variants[index]]

    def to_bytes(self) -> bytes:
        head = {"format": FORMAT, "written_by": f"ordteach {version('ordteach')}"}
        stored = head | vars(self) | {"papers": list(map(asdict, self.papers))}
        return json.dumps(stored, ensure_ascii=False).encode("utf-8")


def draw_up(students: Sequence["Student"], records: Sequence[Record], title: str) -> Assignment:
    questions = []
    for record in records:
        with _setting(record):
            questions.append(_question(record))
    papers, taken = [], set[str]()
    for student in steps(students, say("出题", "Drawing numbers")):
        who = student.number or student.name + student.group
        variants, orders, seen = [], [], [who]
        for record, question in zip(records, questions, strict=True):
            with _setting(record):
                variant = str(record.variant_for(who))
                if variant not in question["variants"]:
                    question["variants"][variant] = _frozen(record, int(variant))
            variants.append(variant)
            orders.append(_order(record, who))
            frozen = question["variants"][variant]
            seen += [frozen["prompt"], *orders[-1], str(frozen["form"])]
        # Setting the same homework again, say for a longer roster, gives the same tokens.
        token = fingerprint("|".join(seen))
        papers.append(Paper(*student, _file_name(student, taken), token, variants, orders))
    id = fingerprint("|".join([title, get_language(), *(record.id for record in records)]))
    return Assignment(id, title, get_language(), questions, papers)


def _question(record: Record) -> Data:
    misconceptions = {
        name: {"label": label, "section": str(section or "")}
        for name, (label, section) in record.misconceptions().items()
    }
    return {
        "id": record.id,
        "title": str(record.title),
        "lesson": record.lesson,
        "level": str(LEVELS.get(record.level)),
        "section": str(record.section or ""),
        "misconceptions": misconceptions,
        "variants": {},
    }


def _frozen(record: Record, variant: int) -> Data:
    if not record.suits_a_student(variant):
        raise ValueError(
            say(
                "每一组数字下，都有错误做法的结果与别的做法分不开",
                "in every variant a wrong method cannot be told from another method",
            )
        )
    frozen, order = json.loads(json.dumps(freeze(record, variant))), _order(record, "")
    right = right_answer(frozen, order)
    if "starter" not in frozen and not thaw(frozen["form"], frozen["key"], order).judge(right):
        raise ValueError(
            say(
                f"它自己的答案“{right}”得不了分。请核对 solver 与 labels，或 right 与 multiple",
                f"its own answer, “{right}”, would not score. Check solver and labels, or right and multiple",
            )
        )
    return frozen


@contextmanager
def _setting(record: Record) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # a teacher's own exercise can fail in any way
        raise DataError(
            say(
                f"练习 {record.id} 无法布置，请修改它：{type(error).__name__}: {error}",
                f"The exercise {record.id} cannot be set, and needs mending: {type(error).__name__}: {error}",
            )
        ) from error


def _order(record: Record, who: str) -> list[str]:
    if not isinstance(record, Choice):
        return []
    return [o.name for o in record.lettered(Case(Values(), record.seed_for(who))).values()]


def _file_name(student: "Student", taken: set[str]) -> str:
    """Letters and digits only, and unique on a disk that ignores case."""
    words = re.findall(r"[^\W_]+", normalize("NFC", f"{student.number} {student.name}"))
    name = "-".join(words)[:60] or "student"
    while name.casefold() in taken or re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", name):
        name += "_"
    taken.add(name.casefold())
    return name


def load(place: Path) -> Assignment:
    """From the file, its folder, or the folder above that."""
    paths = [place, place / FILE_NAME, place / "for-teacher" / FILE_NAME]
    path = next(filter(Path.is_file, paths), None)
    if path is None:
        raise DataError(
            say(
                f"“{place}”里没有 {FILE_NAME}。请用 --key 指出 ordteach assign 生成的那个文件夹。",
                f"There is no {FILE_NAME} in “{place}”. Give --key the folder that “ordteach assign” made.",
            )
        )
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] <= FORMAT:
            papers = [Paper(**paper) for paper in stored["papers"]]
            return Assignment(
                stored["id"], stored["title"], stored["language"], stored["questions"], papers
            )
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise DataError(
            say(
                f"“{path}”已损坏，或不是 {FILE_NAME}。用原来的名单、题目和标题再运行一次 ordteach assign，可以重新得到它。",
                f"“{path}” is damaged, or is not an {FILE_NAME}. Running “ordteach assign” again with the same roster, exercises and title makes it anew.",
            )
        ) from error
    raise DataError(
        say(
            f"“{path}”是更新版本的 ordteach 写的，请先升级。",
            f"“{path}” was written by a newer ordteach. Upgrade to mark with it.",
        )
    )
