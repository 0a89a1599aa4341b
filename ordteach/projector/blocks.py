"""A lesson notebook as a row of blocks: headings, paragraphs, formulas, code and so on."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape

from nbconvert.filters.markdown_mistune import markdown2html_mistune
from nbformat import NotebookNode

# The first pattern that matches names a block of Markdown.
_KINDS = {
    "heading": r"#+ ",
    "formula": r"\$\$",
    "question": r"> \*\*(先|Predict first|Find them first)",
    "seen": r"\*\*(你看到了什么|What you saw)\*\*$",
    "table": r"\|",
    "list": r"(\d+\.|-) ",
    "rule": r"---$",
    "text": "",
}
_LIVE = re.compile(r"^[^#\n]*\b(explore\.\w+|workbench)\(", re.MULTILINE)
_SENTENCE_END = re.compile(r"(?<=[。？！])(?![”）*])|(?<=[。？！]\*\* )|(?<=[.?!] )(?=[^a-z])")
_FOR_A_READER = re.compile(
    r"`ot\.|`[^`]*[(=][^`]*`|^`\w+` |\b(the code|a function)\b|(?<!的)代码|写成函数|单元格|"
    r"you (read|go) on|^Here are |as in the table|往下[看读]|^下面[是用]|[上和与跟]表(里|中|格)"
)


@dataclass
class Block:
    kind: str
    text: str
    outputs: list[NotebookNode] = field(default_factory=list)


def blocks(notebook: NotebookNode) -> Iterator[Block]:
    for cell in notebook.cells:
        if cell.cell_type == "code":
            # A teacher's own explorer is known by what it showed when the notebook was saved.
            shown = (output.get("data", {}).get("text/plain", "") for output in cell.outputs)
            is_live = _LIVE.search(cell.source) or any("<ordteach.explore." in s for s in shown)
            yield Block("live" if is_live else "code", cell.source, cell.outputs)
        elif cell.cell_type == "markdown":
            source = re.sub(r"(?ms)^```.*?^```", "", cell.source)
            source = re.sub(r"(?m)^(\d+\. .*\n)\n(?=\d+\. )", r"\1", source)
            source = re.sub(r"(?m)^(#+ .*)$", r"\n\1\n", source)
            for text in filter(None, map(str.strip, re.split(r"\n\s*\n", source))):
                yield Block(next(k for k, start in _KINDS.items() if re.match(start, text)), text)


def items(text: str) -> list[str]:
    """The items of a numbered list, or the whole text if it has none."""
    return [item.strip() for item in re.split(r"(?m)^\d+\. ", text)[1:]] or [text]


def for_a_class(paragraph: str) -> str:
    """Leave out the sentences for someone who has the notebook open."""
    if re.search(r"Run All|运行所有|^\W*(Optional|选读)", paragraph):
        return ""
    kept = (s for s in _SENTENCE_END.split(paragraph) if not _FOR_A_READER.search(s))
    return "".join(kept).strip()


def without_lead_in(paragraph: str) -> str:
    """Leave out a last sentence that introduces something else."""
    *before, last = _SENTENCE_END.split(paragraph)
    return "".join(before).strip() if last.endswith((":", "：")) else paragraph


def html(markdown: str) -> str:
    # A link would lead away from the slides.
    return markdown2html_mistune(re.sub(r"!?\[([^][]*)\]\([^)\s]*\)", r"\1", markdown))


def formula_html(formula: str) -> str:
    """Equations that stand side by side may wrap, and so stay large."""
    parts, tex = [""], re.sub(r"(arrow)\\qquad", r"\1\\quad", formula.strip("$"))
    for piece in re.split(r"(?:,\s*)?(?:\\qquad(?!\\Long)\s*)+|(?=\\q?quad\\[Ll]ong)", tex):
        last = parts[-1]
        pairs = (("{", "}"), (r"\begin", r"\end"), (r"\left", r"\right"))
        if any(last.count(opening) != last.count(closing) for opening, closing in pairs):
            parts[-1] += r"\qquad " + piece
        else:
            parts.append(piece)
    shown = "".join(f"<div>$${escape(part)}$$</div>" for part in parts if part.strip())
    return f'<div class="formula">{shown}</div>'


def output_html(code: Block) -> str:
    """What a cell showed when the notebook was saved."""
    shown = []
    for output in code.outputs:
        data = output.get("data", {"text/plain": output.get("name") == "stdout" and output.text})
        if "text/html" in data:
            shown.append(data["text/html"])
        elif "image/png" in data:
            shown.append(f'<img alt="" src="data:image/png;base64,{data["image/png"]}">')
        elif data.get("text/plain"):
            shown.append(f"<pre>{escape(data['text/plain'])}</pre>")
    return f'<div class="output">{"".join(shown)}</div>' if shown else ""
