"""A saved notebook as the body of a page."""

import json
import re
from base64 import b64decode
from dataclasses import dataclass, field
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

from ordteach.practice import exercise
from ordteach.practice.markup import to_html
from ordteach.site.prose import code_html, prose_html
from ordteach.text import say

_EXERCISE = re.compile(r'(\w+) = ot\.exercise\("([^"]+)"[^\n]*\)\n\1')
_STUB = re.compile(r"return \.\.\.\n+\w+\.check\(\w+\)$")
_FOOT_LINKS = "---\n\n["


@dataclass
class Page:
    notebook: str  # its place in the course, such as lessons/zh/00-start.ipynb
    body: str = ""
    headings: dict[str, tuple[str, str]] = field(default_factory=dict)
    pictures: dict[str, bytes] = field(default_factory=dict)

    @property
    def address(self) -> str:
        return f"{self.notebook.removesuffix('.ipynb')}.html"

    @property
    def name(self) -> str:
        return Path(self.notebook).stem

    @property
    def title(self) -> str:
        return next(html for _, html in self.headings.values())


def read_page(path: Path) -> Page:
    page = Page("/".join(path.parts[-3:]))
    for cell in json.loads(path.read_bytes())["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            if not source.startswith(_FOOT_LINKS):  # the layout has links of its own
                page.body += prose_html(source, page.headings)
        elif asked := _EXERCISE.fullmatch(source):
            page.body += _exercise(asked[2])
        elif _STUB.search(source):  # its output only says that it is unanswered
            page.body += code_html(source)
        else:
            outputs = "".join(_output(output, source, page) for output in cell["outputs"])
            page.body += code_html(source) + outputs
    page.body = re.sub(
        r"<table.*?</table>", r'<div class="scroll">\g<0></div>', page.body, flags=re.DOTALL
    )
    return page


def _exercise(id: str) -> str:
    question = exercise(id)
    record, case = question.record, question.case
    folds = {
        say(f"提示 {n}", f"Hint {n}"): case.fill(hint) for n, hint in enumerate(record.hints, 1)
    }
    folds[say("解答", "Solution")] = record.worked(case)
    options = "".join(f"<li>{to_html(option)}</li>" for option in question.options.values())
    return (
        f'<section class="exercise" id="{id}">{question.stem.html}'
        + (f'<ol type="A">{options}</ol>' if options else "")
        + "".join(
            f"<details><summary>{label}</summary>{to_html(text)}</details>"
            for label, text in folds.items()
        )
        + "</section>"
    )


def _output(output: dict[str, Any], source: str, page: Page) -> str:
    data = output.get("data") or {"text/plain": output["text"]}
    if svg := "".join(data.get("image/svg+xml", "")):
        caption = say(
            "交互图的静态画面，运行笔记本即可调节。",
            "A still of a live picture. Run the notebook to work its controls.",
        )
        return _figure(svg, 900, caption)
    if "image/png" in data:
        return _png(b64decode("".join(data["image/png"])), output["metadata"], source, page)
    if html := "".join(data.get("text/html", "")):
        html = re.sub(r"<style.*?</style>", "", html, flags=re.DOTALL)
        return f'<div class="output">{html}</div>'
    return f'<pre class="output">{escape("".join(data["text/plain"]).rstrip())}</pre>'


def _png(png: bytes, metadata: dict[str, Any], source: str, page: Page) -> str:
    name = f"pictures/{sha256(png).hexdigest()[:12]}.png"
    page.pictures[name] = png
    wide, tall = int.from_bytes(png[16:20]), int.from_bytes(png[20:24])
    about = metadata.get("image/png", {})
    shown = about.get("width", wide)
    section, call = list(page.headings)[-1].replace("-", " "), source.splitlines()[-1]
    alt = about.get("alt") or say(
        f"“{section}”一节的插图，由 {call} 画出", f"Figure for “{section}”, drawn by {call}"
    )
    size = f'width="{shown}" height="{round(shown * tall / wide)}"'
    return _figure(f'<img src="../../{name}" alt="{escape(alt)}" {size}>', shown)


def _figure(picture: str, pixels: int, caption: str = "") -> str:
    """A tap ticks the box, and the style sheet then shows the picture at its full width."""
    enlarge = say("放大图片", "Enlarge the picture")
    tip = say("点按可放大，左右滑动查看。", "Tap to enlarge, then swipe.")
    return (
        f'<figure style="--full:{pixels}px"><label class="scroll">'
        f'<input type="checkbox" aria-label="{enlarge}">{picture}</label>'
        f'<figcaption>{caption} <span class="tip">{tip}</span></figcaption></figure>'
    )
