"""The notebook that Voilà runs: the few cells that the slides need, with the slides as metadata."""

import re
from dataclasses import asdict
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from ordteach.errors import DataError
from ordteach.lab.course import COURSE
from ordteach.projector.blocks import Block, blocks, html
from ordteach.projector.slides import slides
from ordteach.text import Text, get_language, say, speaking

_WORDS = {
    "back": Text("上一步", "Back"),
    "next": Text("下一步", "Next"),
    "reveal": Text("揭晓答案", "Show answer"),
    "contents": Text("目录", "Contents"),
    "zoom": Text("只看图", "Picture only"),
    "full": Text("全屏", "Full screen"),
    "loading": Text("正在准备交互图…", "Getting the explorer ready…"),
    "failed": Text(
        "这张交互图没能启动。请在 JupyterLab 里运行这个笔记本，查看原因。",
        "This explorer could not start. Run the notebook in JupyterLab to see why.",
    ),
}


def deck(path: Path) -> nbformat.NotebookNode:
    lesson = _read(path)
    code = [block.text for block in lesson if block.kind in ("code", "live")]
    edition = re.search(r"""set_language\(["'](zh|en)""", "\n".join(code))
    language = edition[1] if edition else get_language()
    with speaking(language):
        shown = list(slides(lesson))
        words = {name: str(word) for name, word in _WORDS.items()}
    if len(shown) < 2:
        raise DataError(
            say(
                f"{path.name} 里没有可以放映的内容。请从某一课的笔记本改起，保留它的标题。",
                f"{path.name} has nothing to show. Start from a lesson's notebook, and keep its headings.",
            )
        )
    cells = []
    if not path.is_relative_to(COURSE / "lessons"):
        # A teacher's copy may read files that lie beside it.
        cells.append(new_code_cell(f"import os\nos.chdir({str(path.parent)!r})"))
    waiting = [at for at, slide in enumerate(shown) if slide.code]
    for block in _needed(lesson):
        place = {"slide": waiting.pop(0)} if block.kind == "live" else {}
        cells.append(new_code_cell(block.text, metadata=place))
    pages = [asdict(slide) | {"heading": html(slide.heading)} for slide in shown]
    return new_notebook(
        cells=cells,
        metadata={
            "kernelspec": {"name": "python3", "display_name": "Python", "language": "python"},
            "deck": {"slides": pages, "words": words, "language": language},
        },
    )


def _read(path: Path) -> list[Block]:
    try:
        return list(blocks(nbformat.read(path, as_version=4)))
    except (OSError, ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        raise DataError(
            say(
                f"无法把 {path} 当作笔记本读取。请在 JupyterLab 里打开它，重新保存一次。",
                f"Cannot read {path} as a notebook. Open it in JupyterLab and save it again.",
            )
        ) from error


def _needed(lesson: list[Block]) -> list[Block]:
    """The first cell and the live ones. One that uses other variables needs every cell before it."""
    code = [block for block in lesson if block.kind in ("code", "live")]
    last = 0
    for at, block in enumerate(code):
        if block.kind == "live" and _names(block.text) - _imported(code[0].text):
            last = at
    return [block for at, block in enumerate(code) if at <= last or block.kind == "live"]


def _names(code: str) -> set[str]:
    """The words that are not attributes, keyword arguments, strings or comments."""
    bare = re.sub(r"""#.*|".*?"|'.*?'""", "", code)
    return set(re.findall(r"(?<![.\w])[^\W\d]\w*\b(?!=)", bare))


def _imported(code: str) -> set[str]:
    return _names("\n".join(line for line in code.splitlines() if "import " in line))
