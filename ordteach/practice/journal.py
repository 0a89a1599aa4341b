"""The learner's answers, kept in progress.json in the course folder."""

import json
import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ordteach.errors import DataError
from ordteach.files import numbered, write_whole
from ordteach.text import LANGUAGES, say

FORMAT = 1
MOST_MEGABYTES = 50
_LOCK_SECONDS = 10

# time, exercise, student, variant, answer, outcome, misconception, saw_solution
Attempt = dict[str, Any]


def notebook_folder() -> Path:
    """Where the notebook's kernel started, whatever os.chdir has done since."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return Path(shell.starting_dir) if shell and hasattr(shell, "kernel") else Path.cwd()


def course_folder() -> Path | None:
    """The folder that holds the lessons, at or above the notebook's or else the current one."""
    for folder in (f for here in (notebook_folder(), Path.cwd()) for f in (here, *here.parents)):
        if any((folder / "lessons" / language).is_dir() for language in LANGUAGES):
            return folder
    return None


def journal_folder() -> Path | None:
    """Where answers are kept, if anywhere."""
    chosen = os.environ.get("ORDTEACH_PROGRESS")
    if chosen is None:
        return course_folder()
    return notebook_folder() / Path(chosen).expanduser() if chosen else None


@dataclass
class Journal:
    """The attempts in all of a folder's progress files, oldest first, and what is amiss there."""

    attempts: list[Attempt] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    files: dict[Path, list[Attempt]] = field(default_factory=dict)


def to_bytes(attempts: Iterable[Attempt]) -> bytes:
    lines = ",\n".join(map(json.JSONEncoder(ensure_ascii=False).encode, attempts))
    text = f'{{"format": {FORMAT}, "attempts": [\n{lines}\n]}}\n'
    return text.encode("utf-8", "backslashreplace")


def from_bytes(content: bytes, name: str) -> list[Attempt]:
    if len(content) > MOST_MEGABYTES << 20:
        raise DataError(
            say(
                f"“{name}”超过了进度文件 {MOST_MEGABYTES} MB 的上限。",
                f"“{name}” is over the limit of {MOST_MEGABYTES} MB for a progress file.",
            )
        )
    try:
        stored = json.loads(content)
        is_newer = stored["format"] > FORMAT
        if not is_newer and all(map(_is_attempt, attempts := [] + stored["attempts"])):
            return attempts
    except (ValueError, TypeError, KeyError, RecursionError):
        is_newer = False
    if is_newer:
        raise DataError(
            say(
                f"“{name}”是更新版本的 ordteach 写的，请升级后再读。",
                f"“{name}” was written by a newer ordteach. Upgrade to read it.",
            )
        )
    raise DataError(
        say(f"“{name}”已损坏，或不是进度文件。", f"“{name}” is damaged, or is not a progress file.")
    )


def _is_attempt(attempt: Attempt) -> bool:
    return all(isinstance(attempt[key], str) for key in ("time", "exercise", "answer", "outcome"))


def _merged(*lists: Iterable[Attempt]) -> list[Attempt]:
    by_time = {(a["time"], a["exercise"], a["answer"]): a for some in lists for a in some}
    return [by_time[key] for key in sorted(by_time)]


def files_in(folder: Path | None) -> list[Path]:
    return sorted(folder.glob("progress*.json")) if folder else []


def read(folder: Path | None) -> Journal:
    journal = Journal()
    for path in files_in(folder):
        kept = say(
            "它保持原样，新的答案存在它旁边的文件里。修好它或把它移走，这条提醒就会消失。",
            " It is left as it is, and new answers go to a file beside it. Mend it or move it away to end this notice.",
        )
        try:
            with path.open("rb") as file:
                journal.files[path] = from_bytes(file.read((MOST_MEGABYTES << 20) + 1), path.name)
        except DataError as error:
            journal.problems.append(f"{error}{kept}")
        except OSError:
            locked = say(f"打不开“{path.name}”。", f"“{path.name}” cannot be opened.")
            journal.problems.append(locked + kept)
    journal.attempts = _merged(*journal.files.values())
    return journal


def add(folder: Path, choose: Callable[[Journal], list[Attempt]]) -> tuple[Journal, int]:
    """Add the attempts that `choose` gives. Returns the journal as it was, and how many were new."""
    from filelock import FileLock

    try:
        folder.mkdir(parents=True, exist_ok=True)
        # The system releases this lock when its holder dies.
        with FileLock(folder / ".progress.lock", timeout=_LOCK_SECONDS):
            journal = read(folder)
            attempts = choose(journal)
            if new := len(_merged(journal.attempts, attempts)) - len(journal.attempts):
                names = numbered(folder / "progress.json")
                path = next(p for p in names if p in journal.files or not os.path.lexists(p))
                write_whole(path, to_bytes(_merged(journal.files.get(path, []), attempts)))
            return journal, new
    except OSError as error:
        cause = error.strerror or say("别的笔记本正占用它", "another notebook is holding it")
        raise DataError(
            say(
                f"没能存入 {folder} 里的进度文件（{cause}）。请确认这个文件夹可以写入，再试一次。",
                f"Could not save to the progress file in {folder} ({cause}). Check that the folder can be written to, and try again.",
            )
        ) from error


def save(attempt: Attempt) -> list[str]:
    """Keep an answer that has just been checked. Returns what the learner has to be told."""
    folder = journal_folder()
    if folder is None:
        return []

    def unless_repeated(journal: Journal) -> list[Attempt]:
        # Running a notebook again repeats its answers.
        earlier = [a for a in journal.attempts if a["exercise"] == attempt["exercise"]]
        if earlier and attempt.items() <= earlier[-1].items():
            return []
        return [{"time": datetime.now(UTC).isoformat(timespec="microseconds"), **attempt}]

    try:
        return add(folder, unless_repeated)[0].problems
    except DataError as error:
        return [str(error)]
