"""The report as HTML: one self-contained page, or pieces for a notebook."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from html import escape
from itertools import groupby
from typing import Any

from ordteach.analysis.document import Block, Document, Figure, Heading, Paragraph, Table
from ordteach.tables import NO_MATH

# Styles are inline, since a notebook strips <style> from untrusted output, and colours come from
# the page's own, so that either theme works.
_STYLES = {
    "text": "",
    "subtitle": "opacity:.75",
    "reading": "opacity:.8;font-size:.93em",
    "finding": "padding:.1em .8em;border-left:3px solid #2B87C8",
    "caution": "padding:.1em .8em;border-left:3px solid #E69F00",
    "equation": "text-align:center;font-size:1.1em",
    "code": "white-space:pre-wrap;font-family:monospace;font-size:.9em;padding:.7em 1em;background:rgba(128,128,128,.12)",
}
_CAPTION = "text-align:center;font-weight:bold;margin:{}"
_PAGE = """<!DOCTYPE html>
<html lang="{language}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{margin:2.5em auto;padding:0 1.2em;max-width:52em;color:#1a1a1a;background:#fff;
  font-family:"Helvetica Neue",Arial,"PingFang SC","Microsoft YaHei","Noto Sans CJK SC",sans-serif}}
tr, img {{break-inside:avoid}} h2 {{break-after:avoid}}
</style></head><body>
{body}
</body></html>
"""


def as_file(document: Document) -> bytes:
    language = {"zh": "zh-CN", "en": "en"}[document.language]
    body = as_fragment(document.blocks)
    page = _PAGE.format(language=language, title=escape(document.title), body=body)
    return _sealed(page.encode("utf-8"))


def is_untouched(content: bytes) -> bool:
    return content == _sealed(content[: -len(_sealed(b""))])


def _sealed(page: bytes) -> bytes:
    return page + f"<!-- ordteach {sha256(page).hexdigest()} -->\n".encode("ascii")


def as_fragment(blocks: Iterable[Block]) -> str:
    inner = "\n".join(map(_block, blocks))
    style = "max-width:52em;line-height:1.7;overflow-wrap:break-word"
    return f'<div class="{NO_MATH}" style="{style}">\n{inner}\n</div>'


def as_outputs(document: Document) -> Iterator[tuple[dict[str, str], dict[str, Any]]]:
    """A notebook's outputs, each with its metadata.

    Pictures are outputs of their own, so the HTML is the same on any machine.
    """
    for is_figure, blocks in groupby(document.blocks, lambda block: isinstance(block, Figure)):
        if not is_figure:
            yield {"text/html": as_fragment(blocks), "text/plain": document.title}, {}
            continue
        for figure in (block for block in blocks if isinstance(block, Figure)):
            picture = b64encode(figure.png).decode("ascii")
            # Pictures are drawn for print, at more dots than a screen has.
            size = {"image/png": {"width": round(96 * figure.inches)}}
            yield {"image/png": picture, "text/plain": figure.caption}, size
            caption = Paragraph("", label=figure.caption)
            yield {"text/html": as_fragment([caption]), "text/plain": figure.caption}, {}


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        tag, size = (("h1", 1.6), ("h2", 1.25))[block.level]
        style = f"font-size:{size}em;font-weight:bold;line-height:1.4;margin:1.4em 0 .5em"
        return f'<{tag} style="{style}">{escape(block.text)}</{tag}>'
    if isinstance(block, Paragraph):
        label = f"<b>{escape(block.label)}</b>" if block.label else ""
        return f'<p style="margin:.7em 0;{_STYLES[block.kind]}">{label}{escape(block.text)}</p>'
    if isinstance(block, Table):
        return _table(block)
    if not isinstance(block, Figure):
        return ""
    caption, picture = escape(block.caption), b64encode(block.png).decode("ascii")
    return (
        f'<img alt="{caption}" src="data:image/png;base64,{picture}" '
        f'style="display:block;margin:1.2em auto 0;max-width:100%;width:{block.inches * 6.6:.0f}em">'
        f'<div style="{_CAPTION.format(".3em 0 1em")}">{caption}</div>'
    )


def _table(table: Table) -> str:
    def line(cells: Iterable[str], tag: str, style: str = "", indented: bool = False) -> str:
        inner = ""
        for j, text in enumerate(cells):
            side = "left" if j < table.labels else "center" + ";white-space:nowrap" * (tag == "td")
            padding = ".2em .6em" + " .2em 1.8em" * (indented and not j)
            text = escape(text).replace("\n", "<br>")
            inner += f'<{tag} style="padding:{padding};text-align:{side}{style}">{text}</{tag}>'
        return f'<tr style="background:none">{inner}</tr>'

    body = "\n".join(
        line(row, "td", indented=indented)
        if len(row) > 1
        else line(row, "th").replace("<th ", f'<th colspan="{len(table.header)}" ', 1)
        for row, indented in zip(table.rows, table.indented(), strict=True)
    )
    note = f'<div style="font-size:.85em;opacity:.8;margin:.3em 0">{escape(table.note)}</div>'
    return (
        f'<div style="{_CAPTION.format("1.4em 0 .3em")}">{escape(table.caption)}</div>'
        '<div style="overflow-x:auto"><table style="width:100%;margin:0;border-collapse:collapse;'
        "table-layout:auto;font-size:.93em;line-height:1.45;font-variant-numeric:tabular-nums;"
        f'border-top:2px solid;border-bottom:2px solid">'
        f"<thead>{line(table.header, 'th', ';border-bottom:1px solid')}</thead>"
        f"<tbody>\n{body}</tbody></table></div>{note * bool(table.note)}"
    )
