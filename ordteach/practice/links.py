"""Links into the learner's own copy of the lessons, which may be missing or changed in any way."""

import json
import os
from contextlib import suppress
from html import escape
from pathlib import Path
from urllib.parse import quote

from ordteach.practice.journal import course_folder, notebook_folder
from ordteach.practice.record import Section
from ordteach.text import get_language, say


def _open(lesson: int) -> tuple[str, dict[str, str]]:
    """The notebook's address from here, and the id of the cell that holds each heading."""
    folder = (course_folder() or Path()) / "lessons" / get_language()
    with suppress(OSError, ValueError, LookupError, TypeError):
        path = min(folder.glob(f"{lesson:02d}-*.ipynb"), key=lambda path: len(path.name))
        cells = [c for c in json.loads(path.read_bytes())["cells"] if c["cell_type"] == "markdown"]
        lines = ((line, cell) for cell in cells for line in "".join(cell["source"]).splitlines())
        headings = {line.lstrip("# "): cell["id"] for line, cell in lines if line.startswith("#")}
        return quote(Path(os.path.relpath(path, notebook_folder())).as_posix()), headings
    return "", {}


def _link(address: str, text: object) -> str:
    return f'<a href="{address}">{escape(str(text))}</a>' if address else escape(str(text))


def lesson_link(lesson: int) -> str:
    address, headings = _open(lesson)
    title = next(iter(headings), say(f"第 {lesson} 课", f"Lesson {lesson}"))
    return _link(address, title.replace("：", ":").split(":")[0])


def section_link(section: Section) -> str:
    address, headings = _open(section.lesson)
    # JupyterLab does not find a heading in Chinese by its own anchor.
    cell = headings.get(say(section.zh, section.en))
    return _link(f"{address}#cell-id={quote(str(cell))}" if cell else address, section)
