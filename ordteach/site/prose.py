"""Markdown as HTML, with formulas as MathML, coloured code and links that lead to pages."""

import re
from itertools import cycle, pairwise, takewhile
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from math_core import LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import find_lexer_class_by_name, get_all_lexers

from ordteach.tables import width

_LATEX = LatexToMathML()
_LEXERS = {alias for _, aliases, _, _ in get_all_lexers(plugins=False) for alias in aliases}
_NOTEBOOK = re.compile(r"^([^:#]*)\.ipynb(?=#|$)")
# A browser would break the line between a formula and the punctuation beside it.
_FORMULA = re.compile(r"[（(“]?<math>.*?</math>[，。、；：？！）”,.;:?!)]*", re.DOTALL)


def code_html(source: str, language: str = "python") -> str:
    lexer = find_lexer_class_by_name(language if language in _LEXERS else "text")()
    coloured = highlight(source, lexer, HtmlFormatter(nowrap=True)).rstrip()
    # Names and punctuation keep the colour of the text, and are half of the markup.
    coloured = re.sub(r'<span class="[npow]">([^<]*)</span>', r"\1", coloured)
    return f'<pre class="code"><code>{coloured}</code></pre>'


def prose_html(source: str, headings: dict[str, tuple[str, str]]) -> str:
    """Adds each heading to `headings`, as anchor → (tag, HTML)."""
    tokens = _MARKDOWN.parse(source)
    for at, (token, inside) in enumerate(pairwise(tokens)):
        if token.type == "heading_open":
            anchor = inside.content.replace(" ", "-")  # as Jupyter names it
            while anchor in headings:
                anchor += "-"
            token.attrSet("id", anchor)
            headings[anchor] = token.tag, _MARKDOWN.renderInline(inside.content)
        elif token.type == "table_open":
            _prepare_table(tokens[at:])
        for child in inside.children or ():
            if child.type == "link_open":
                child.attrSet("href", _NOTEBOOK.sub(r"\1.html", str(child.attrGet("href"))))
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return _FORMULA.sub(r'<span class="formula"><span>\g<0></span></span>', html)


def _prepare_table(tokens: list[Token]) -> None:
    """Long cells may wrap. On a phone, a table of sentences becomes a list of labelled entries."""
    inside = takewhile(lambda token: token.type != "table_close", tokens)
    cells = [(cell, text) for cell, text in pairwise(inside) if text.type == "inline"]
    for cell, text in cells:
        if _length(text) > 20:
            cell.attrSet("class", "wraps")
    if any(_length(text) > 44 for cell, text in cells if cell.tag == "td"):
        tokens[0].attrSet("class", "wordy")
        labels = [_MARKDOWN.renderInline(text.content) for cell, text in cells if cell.tag == "th"]
        for (cell, text), label in zip(cells, cycle(["", *labels[1:]])):
            if cell.tag == "td" and label and text.children:
                span = f'<span class="label">{label}</span>'
                text.children.insert(0, Token("html_inline", "", 0, content=span))


def _length(text: Token) -> int:
    """Roughly how wide it shows, in letters."""
    shown = "".join(child.content for child in text.children or () if child.type != "html_inline")
    return width(re.sub(r"\\[a-zA-Z]+|[{}]", "", shown))


def _formula(_renderer: Any, tokens: list[Token], at: int, *_: Any) -> str:
    displayed = tokens[at].type != "math_inline"
    math = _LATEX.convert_with_local_state(tokens[at].content, displaystyle=displayed)
    # Chromium shrinks a large bracket that carries a power, unless it has a row of its own.
    math = re.sub(r"(?<=<msup>)<mo minsize.*?</mo>", r"<mrow>\g<0><mi></mi></mrow>", math)
    # The font's primes are raised already.
    math = re.sub(r"<msup>(<mi>.</mi>)<mo>([′″])</mo></msup>", r"<mrow>\1<mn>\2</mn></mrow>", math)
    return f'<span class="scroll equation">{math}</span>' if displayed else math


def _fence(_renderer: Any, tokens: list[Token], at: int, *_: Any) -> str:
    return code_html(tokens[at].content, tokens[at].info.strip().lower())


_MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin, double_inline=True)
_MARKDOWN.add_render_rule("fence", _fence)
for _kind in ("math_inline", "math_inline_double", "math_block"):
    _MARKDOWN.add_render_rule(_kind, _formula)
