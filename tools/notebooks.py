"""Turn a lesson's source into the cells of one edition, and the bank into problem sets."""

import re
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

import jupytext
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import ordteach as ot
from ordteach.text import LANGUAGES, get_language, say, speaking

ROOT = Path(__file__).resolve().parent.parent
SOURCES = sorted((ROOT / "lessons" / "src").glob("*.md"))
NUMBERED = [source for source in SOURCES if source.stem[:2].isdigit()]

# <<中文|English>> inside shared code or a shared formula.
_BOTH = re.compile(r"<<([^|\n]*)\|([^\n]*?)>>")
_METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def editions(source: Path) -> Iterator[tuple[Path, NotebookNode]]:
    """Every notebook that comes from this source, with its place, not yet run."""
    name = f"{source.stem}.ipynb"
    for language in LANGUAGES:
        with speaking(language):
            built = {"lessons": _notebook([*_lesson_cells(source), _links(source)])}
            if _lesson_number(source):
                built["exercises"] = _notebook(_problem_set_cells(source))
        for folder, notebook in built.items():
            yield ROOT / folder / language / name, notebook


def _lesson_number(source: Path) -> int:
    return int(source.stem[:2]) if source in NUMBERED else 0


def _lesson_cells(source: Path) -> Iterator[NotebookNode]:
    for cell in jupytext.read(source, fmt="md").cells:
        region = cell.metadata.get("title")
        if region == "exercises":
            yield from _exercise_cells(_lesson_number(source), heading="###")
        elif region in (None, get_language()) and cell.source.strip():
            text = _BOTH.sub(lambda both: say(both[1], both[2]), cell.source.strip())
            yield new_code_cell(text) if cell.cell_type == "code" else new_markdown_cell(text)
        elif region not in (None, *LANGUAGES):
            raise ValueError(f"{source.name}: a region is zh, en or exercises, not {region}")


def _title(source: Path) -> str:
    return next(_lesson_cells(source)).source.splitlines()[0].removeprefix("# ")


def _links(source: Path) -> NotebookNode:
    name, links = f"{source.stem}.ipynb", []
    at = NUMBERED.index(source) if source in NUMBERED else None
    if at is not None and at > 1:
        links.append(f"[← {_title(NUMBERED[at - 1])}]({NUMBERED[at - 1].stem}.ipynb)")
    if at != 0:
        links.append(f"[{say('课程地图', 'Course map')}]({NUMBERED[0].stem}.ipynb)")
    if at:
        links.append(f"[{say('习题集', 'Problem set')}](../../exercises/{get_language()}/{name})")
    links.append(say(f"[English](../en/{name})", f"[Chinese edition](../zh/{name})"))
    if at is not None and at + 1 < len(NUMBERED):
        links.append(f"[{_title(NUMBERED[at + 1])} →]({NUMBERED[at + 1].stem}.ipynb)")
    return new_markdown_cell("---\n\n" + " · ".join(links))


def _exercise_cells(lesson: int, heading: str, arguments: str = "") -> Iterator[NotebookNode]:
    for i, name in enumerate(ot.exercise_ids(lesson=lesson), start=1):
        exercise = ot.exercise(name)
        yield new_markdown_cell(f"{heading} {say('练习', 'Exercise')} {i}")
        yield new_code_cell(f'q{i} = ot.exercise("{name}"{arguments})\nq{i}')
        if exercise.starter:
            function, stub = exercise.starter
            yield new_code_cell(f"{stub.rstrip()}\n\n\nq{i}.check({function})")


def _problem_set_cells(source: Path) -> list[NotebookNode]:
    lesson = f"../../lessons/{get_language()}/{source.stem}.ipynb"
    introduction = say(
        f"# 习题集：{_title(source)}\n\n"
        f"这些题配合[这一课]({lesson})使用。先选菜单里的“运行 → 运行所有单元格”，再在每道题下面作答。"
        "把下面的 `numbers` 改成别的字母，再重新运行，就能换一组数字再练。\n\n"
        "检查过的答案都会计入[你的进度](../../lessons/zh/00-start.ipynb)。",
        f"# Problem set: {_title(source)}\n\n"
        f"These problems go with [the lesson]({lesson}). Choose Run → Run All Cells, then answer "
        "under each question. Change `numbers` below to another letter and run again to practise on other numbers.\n\n"
        "Every answer that you check counts towards "
        "[your progress](../../lessons/en/00-start.ipynb).",
    )
    setup = f'import numpy as np\n\nimport ordteach as ot\n\not.set_language("{get_language()}")'
    return [
        new_markdown_cell(introduction),
        new_code_cell(f'{setup}\nnumbers = "A"'),
        *_exercise_cells(_lesson_number(source), heading="##", arguments=", numbers"),
        new_markdown_cell(f"---\n\n[← {_title(source)}]({lesson})"),
    ]


def _notebook(cells: list[NotebookNode]) -> NotebookNode:
    # An id made from the text stays put when other cells are added around it.
    seen: Counter[str] = Counter()
    for cell in cells:
        seen[cell.source] += 1
        cell.id = sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:10]
    return new_notebook(cells=cells, metadata=_METADATA)
