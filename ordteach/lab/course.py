"""Finding a lesson, and copying the course to a learner's folder."""

import os
from pathlib import Path

from ordteach.errors import DataError
from ordteach.files import write_whole
from ordteach.text import get_language, say

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the notebooks inside the package; a clone has them beside it.
COURSE = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent


def start_page(language: str) -> str:
    return f"lessons/{language}/00-start.ipynb"


def copy_course(folder: Path) -> tuple[int, int]:
    """Add the notebooks that `folder` lacks. Returns how many were added and how many kept."""
    notebooks = [
        path for part in ("lessons", "exercises") for path in COURSE.glob(f"{part}/*/*.ipynb")
    ]
    added = 0
    for notebook in notebooks:
        target = folder / notebook.relative_to(COURSE)
        if os.path.lexists(target):
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        # A copy that is cut short must not pass for the learner's file on the next launch.
        write_whole(target, notebook.read_bytes())
        added += 1
    return added, len(notebooks) - added


def find_lesson(name: str) -> Path:
    """A notebook's path as given, or the lesson called 4, 04, 04-cumulative or cumulative."""
    path = Path(name).expanduser()
    if path.suffix.lower() == ".ipynb" and os.path.isfile(path):  # noqa: PTH113, never raises
        return path.resolve()
    lessons = sorted(COURSE.glob(f"lessons/{get_language()}/[0-9][0-9]-*.ipynb"))[1:]
    for lesson in lessons:
        number, topic = lesson.stem.split("-", 1)
        if name.lower() in (number, number.lstrip("0"), topic, lesson.stem):
            return lesson
    raise DataError(
        say(
            f"找不到“{name}”这一课。请给出笔记本（.ipynb）的路径，或下列某一课的编号或名字：",
            f"There is no lesson “{name}”. Give the path of a notebook (.ipynb), or the number or name of one of these:",
        )
        + "".join(f"\n  {lesson.stem}" for lesson in lessons)
    )
