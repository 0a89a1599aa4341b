"""The rule that turns a lesson's blocks into slides."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile, takewhile, zip_longest

from ordteach.drawing.lettering import text_width
from ordteach.practice import Choice, Function, exercise
from ordteach.practice.markup import to_html
from ordteach.projector.blocks import (
    Block,
    for_a_class,
    formula_html,
    html,
    items,
    output_html,
    without_lead_in,
)
from ordteach.tables import NO_MATH
from ordteach.text import say

# The text that fits one screen in large type, in ems.
_ROOM = 330
_PROSE = ("text", "table", "list")
_PICTURE = re.compile(r"[Pp]icture|[Pp]anel|workbench|图|工作台")


@dataclass
class Slide:
    """In `body`, each element of class "step" waits for a click. `code` shows the live part."""

    kind: str
    heading: str
    body: str
    code: str = ""


def slides(lesson: list[Block]) -> Iterator[Slide]:
    heading = ""
    for at, block in enumerate(lesson):
        before, after = lesson[:at], lesson[at + 1 :]
        if block.kind == "heading":
            heading = block.text.lstrip("# ")
            yield from _section(heading, block.text.startswith("# "), after)
        elif block.kind == "formula":
            yield from _formula(heading, before, block, after)
        elif block.kind == "live":
            yield _explorer(heading, before, block, after)
        elif block.kind == "question" and not (after and after[0].kind == "live"):
            yield from _question(heading, before, block, after)
        elif block.kind == "code":
            for name in re.findall(r"""(?m)^[^#\n]*\bexercise\(["']([\w-]+)""", block.text):
                yield from _exercise(heading, name)


def _section(heading: str, is_title: bool, after: list[Block]) -> Iterator[Slide]:
    """The sections that are shown for their heading's sake."""
    prose = _prose(after)
    if is_title:
        label, name, subtitle = re.findall(
            r"(?:(第 ?\d+ ?课|Lesson \d+)\.? )?(.+?)(?:(?:：|: )(.+))?$", heading
        )[0]
        yield Slide("title", name, f'<div class="label">{label}</div>{html(subtitle)}')
        yield from _screens("opening", say("先想一想", "To begin with"), prose)
    elif re.search("误读$|misreadings$", heading):
        yield from _misreadings(heading, after)
    elif heading in ("小结", "Summary"):
        points = [item for block in prose if block.kind == "list" for item in items(block.text)]
        steps = (f'<li class="{"step" * bool(i)}">{html(p)}</li>' for i, p in enumerate(points))
        if points:
            yield Slide("summary", heading, f"<ol>{''.join(steps)}</ol>")
    elif re.match(r"(输出|Outputs?) ?\d", heading):
        section = list(takewhile(lambda block: block.kind != "heading", after))
        if outputs := "".join(map(output_html, section)):
            yield Slide("report", heading, outputs)
        else:
            yield from _screens("report", heading, prose)


def _formula(
    heading: str, before: list[Block], formula: Block, after: list[Block]
) -> Iterator[Slide]:
    """With the paragraph that leads to it, and the one that explains its symbols."""
    explanation = _prose(after)[:2]
    if [block.kind for block in explanation] != ["text", "list"]:
        explanation = [
            Block("text", without_lead_in(block.text))
            for block in explanation[:1]
            if block.kind == "text" and re.search(r"[$α-ω]|\*\*", block.text)
        ]
    yield from _screens("formulas", heading, [*_context(before), formula, *explanation])


def _explorer(heading: str, before: list[Block], live: Block, after: list[Block]) -> Slide:
    """Beside the picture: what it shows, then each question with its answer, then the moral."""
    questions, answers, moral = [], [], []
    if before and before[-1].kind == "question":
        questions, before = items(_unquoted(before[-1])), before[:-1]
    if after and after[0].kind == "seen" and (seen := _prose(after[1:])):
        answers = items(seen[0].text)
        moral = [b for b in seen[1:2] if b.kind == "text" and b.text == without_lead_in(b.text)]
        if len(after) > 3 and after[3].kind == "formula":
            moral = []
    about = _prose(before[::-1])[::-1]
    about = list(dropwhile(lambda block: not _PICTURE.search(block.text), about)) or about[-1:]

    notes = [(say("先看一看", "Look first"), html(_beside(block.text))) for block in about]
    for i, (question, answer) in enumerate(zip_longest(questions, answers), start=1):
        label = f"{say('先猜一猜', 'Predict first')} {i} / {max(len(questions), len(answers))}"
        asked = f'<div class="asked">{html(question or "")}</div>'
        notes.append((label, asked + (_answer(html(answer)) if answer else "")))
    notes += [(say("再想一步", "One step further"), html(block.text)) for block in moral]
    aside = "".join(
        f'<div class="note {"step" * bool(i)}"><div class="label">{label}</div>{text}</div>'
        for i, (label, text) in enumerate(notes)
    )
    return Slide(
        "workbench" if "workbench(" in live.text else "explorer", heading, aside, live.text
    )


def _question(
    heading: str, before: list[Block], question: Block, after: list[Block]
) -> Iterator[Slide]:
    """A question with no explorer, answered by the saved output of the code after it."""
    asked = [Block("asked", text) for text in _unquoted(question).split("\n\n")]
    yield from _screens("question", heading, [*_context(before), *asked])
    code = list(takewhile(lambda block: block.kind == "code", after))
    if output := "".join(map(output_html, code)):
        comment = _prose(after[len(code) :])[:1]
        said = [html(without_lead_in(block.text)) for block in comment if block.kind == "text"]
        yield Slide("result", heading, output + "".join(said))


def _misreadings(heading: str, after: list[Block]) -> Iterator[Slide]:
    """Each wrong sentence is shown, and its correction waits."""
    for table in (block for block in _prose(after) if block.kind == "table"):
        head, *rows = re.findall(r"(?s)<tr>.*?</tr>", html(table.text))
        rows = [re.sub(r"(?s)(.*)<td", r'\1<td class="step answer"', row) for row in rows]
        count = -(-len(rows) // 3)
        for i in range(count):
            some = "".join(rows[i * len(rows) // count : (i + 1) * len(rows) // count])
            yield Slide("misreadings", heading, f"<table>{head}{some}</table>")
        return
    section = takewhile(lambda block: not block.text.startswith("## "), after)
    if names := [block.text.lstrip("# ") for block in section if block.kind == "heading"]:
        yield Slide("misreadings", heading, html("\n".join(f"- {name}" for name in names)))


def _exercise(heading: str, name: str) -> Iterator[Slide]:
    question = exercise(name)
    record, case = question.record, question.case
    # An exercise in writing or mending code is for a keyboard.
    if isinstance(record, Function) or re.search(r"\bot\.\w+\(", str(record.prompt)):
        return
    exhibit = record.exhibit(case.values)._repr_html_() if record.exhibit else ""
    options = ""
    if isinstance(record, Choice):
        options = f'<div class="label">{record.instruction(case)}</div>' + "".join(
            f'<details name="option" class="{"right" if option.right else "wrong"}"><summary>'
            f"<b>{letter}</b>{to_html(case.fill(option.text))}</summary>"
            f"{to_html(case.fill(option.feedback))}</details>"
            for letter, option in record.lettered(case).items()
        )
    body = (
        f'<div class="{NO_MATH}">{to_html(case.fill(record.prompt))}<div class="pair">'
        f'<div class="output">{exhibit}</div>'
        f"<div>{options}{_answer(to_html(record.worked(case)))}</div></div></div>"
    )
    yield Slide("exercise", f"{heading} · {question.title}", body)


def _prose(row: list[Block]) -> list[Block]:
    """The paragraphs, tables and lists that the row starts with."""
    found = takewhile(lambda block: block.kind in _PROSE, row)
    kept = (Block("text", for_a_class(b.text)) if b.kind == "text" else b for b in found)
    return [block for block in kept if block.text]


def _context(before: list[Block]) -> list[Block]:
    """The prose since the heading. In the middle of a section, only the last paragraph."""
    prose = _prose(before[::-1])[::-1]
    start = next((block for block in before[::-1] if block.kind not in _PROSE), None)
    if start and start.kind == "heading":
        return prose
    if start and (not prose or any(block.kind == "table" for block in prose)):
        # A bare question, or a table that is worked through, speaks of the output above it.
        return [Block("output", output_html(start)), *prose]
    return prose[-1:]


def _screens(kind: str, heading: str, row: list[Block]) -> Iterator[Slide]:
    """Spread blocks evenly over as few screens as will hold them."""
    row = [block for block in row if block.text]
    sizes = [_size(block) for block in row]
    share = sum(sizes) / (sum(sizes) // _ROOM + 1)
    screens: dict[float, str] = {}
    screen = 0.0
    for at, block in enumerate(row):
        # A formula, table or list stays with the words that lead to it.
        if block.kind in ("text", "asked") and not block.text.startswith(">"):
            screen = (sum(sizes[:at]) + sizes[at] / 2) // share
        render = formula_html if block.kind == "formula" else html
        shown = block.text if block.kind == "output" else render(block.text)
        screens[screen] = screens.get(screen, "") + f'<div class="{block.kind}-block">{shown}</div>'
    return (Slide(kind, heading, body) for body in screens.values())


def _size(block: Block) -> float:
    if block.kind == "formula":
        return 80
    if block.kind == "output":
        return 35 * block.text.count("<tr")
    if block.kind == "table":
        return 35 * block.text.count("\n")
    return 20 + text_width(re.sub(r"\\[a-z]+|[$*{}^_]", "", block.text), 1)


def _beside(text: str) -> str:
    """On a slide the picture is not below its description."""
    text = re.sub(r"(picture|hill|workbench|column|dot|[①-⑨]) below", r"\1", text)
    return text.replace("下图", "这张图").replace("下面的工作台", "工作台")


def _unquoted(question: Block) -> str:
    return re.sub(r"(?m)^> ?", "", question.text)


def _answer(shown: str) -> str:
    return f'<div class="step answer">{shown}</div>'
