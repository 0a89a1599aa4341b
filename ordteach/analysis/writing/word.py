"""The report as an editable Word file, with three-line tables."""

import io
import re
import zlib
from collections.abc import Sequence
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any
from xml.sax.saxutils import escape
from zipfile import BadZipFile, ZipFile

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH as ALIGN
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Inches, Pt, RGBColor

from ordteach.analysis.document import (
    Block,
    Document,
    Figure,
    Heading,
    Paragraph,
    Table,
    column_widths,
)

_TEXT_WIDTH = 9070  # A4 less two margins of 2.5 cm, in twentieths of a point
_PROPERTIES = "docProps/core.xml"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SUBSCRIPTS = {"ₖ": "k", "ⱼ": "j"}
# name: size, bold, alignment, space before and after, line spacing
_STYLES = {
    "Normal": (10.5, False, ALIGN.LEFT, 0, 6, 1.25),
    "Title": (16, True, ALIGN.CENTER, 0, 6, 1.1),
    "Heading 1": (13, True, ALIGN.LEFT, 14, 6, 1.1),
    "Caption": (10.5, True, ALIGN.CENTER, 8, 4, 1.0),
    "Subtitle": (10.5, False, ALIGN.CENTER, 0, 10, 1.1),
    "Text": (10.5, False, ALIGN.LEFT, 0, 6, 1.25),
    "Reading": (9.5, False, ALIGN.JUSTIFY, 6, 4, 1.15),
    "Finding": (10.5, False, ALIGN.LEFT, 4, 6, 1.25),
    "Caution": (10.5, False, ALIGN.LEFT, 4, 6, 1.25),
    "Equation": (11, False, ALIGN.CENTER, 2, 8, 1.0),
    "Code": (9, False, ALIGN.LEFT, 2, 6, 1.0),
    "Cell": (9, False, ALIGN.CENTER, 1.5, 1.5, 1.0),
    "Note": (9, False, ALIGN.LEFT, 3, 4, 1.0),
    "Picture": (10.5, False, ALIGN.CENTER, 8, 0, 1.0),
}


def as_file(document: Document) -> bytes:
    word = docx.Document()
    _set_up(word, document)
    page = word.element.body.sectPr.xml  # the page settings, which come last
    body = "".join(_block(block, word) for block in document.blocks) + page
    # In one piece: lxml takes quadratic time to move a long table into another tree.
    xml = f"<w:document {nsdecls('w')}><w:body>{body}</w:body></w:document>"
    word.part._element = parse_xml(xml)
    word.core_properties.identifier = _digest(_saved(word))
    return _saved(word)


def is_untouched(content: bytes) -> bool:
    """The file's properties hold a digest of its other parts, which any edit changes."""
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            return _digest(content).encode("ascii") in archive.read(_PROPERTIES)
    except (BadZipFile, KeyError, zlib.error, RuntimeError):
        return False


def _digest(content: bytes) -> str:
    with ZipFile(io.BytesIO(content)) as archive:
        parts = (archive.read(name) for name in sorted(archive.namelist()) if name != _PROPERTIES)
        return sha256(b"".join(parts)).hexdigest()


def _saved(word: Any) -> bytes:
    word.save(file := io.BytesIO())
    return file.getvalue()


def _set_up(word: Any, document: Document) -> None:
    chinese = document.language == "zh"
    about = word.core_properties
    about.title = _NOT_XML.sub(" ", document.title)[:255]
    about.author = about.last_modified_by = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    page = word.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2.5)
    styles = word.styles
    for name, (size, bold, side, before, after, spacing) in _STYLES.items():
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        # The template's own fonts, colours and rules would show through.
        for own in style.element.findall(qn("w:rPr")) + style.element.findall(qn("w:pPr")):
            style.element.remove(own)
        font, layout = style.font, style.paragraph_format
        font.name = "Consolas" if name == "Code" else "Times New Roman"
        font.size, font.bold, font.color.rgb = Pt(size), bold, RGBColor(0, 0, 0)
        properties = style.element.rPr
        properties.rFonts.set(qn("w:eastAsia"), "宋体")
        language = f'w:val="en-GB" w:eastAsia="{"zh-CN" if chinese else "en-GB"}"'
        properties.append(parse_xml(f"<w:lang {nsdecls('w')} {language}/>"))
        layout.space_before, layout.space_after = Pt(before), Pt(after)
        layout.alignment, layout.line_spacing, layout.widow_control = side, spacing, True
        layout.keep_with_next = name in ("Title", "Heading 1", "Equation", "Picture")
    styles["Heading 1"].element.pPr.append(parse_xml(f'<w:outlineLvl {nsdecls("w")} w:val="0"/>'))
    styles["Reading"].font.color.rgb = RGBColor(0x44, 0x44, 0x44)
    footer = page.footer.paragraphs[0]
    footer.style = styles["Cell"]
    footer._p.append(
        parse_xml(f'<w:fldSimple {nsdecls("w")} w:instr="PAGE">{_run("1")}</w:fldSimple>')
    )


def _block(block: Block, word: Any) -> str:
    if isinstance(block, Heading):
        return _paragraph(("Title", "Heading1")[block.level], _run(block.text))
    if isinstance(block, Paragraph):
        return _paragraph(block.kind.title(), _prose(block))
    if isinstance(block, Table):
        caption = _paragraph("Caption", _run(block.caption), "<w:keepNext/>")
        return caption + _table(block) + _paragraph("Note", _run(block.note)) * bool(block.note)
    if isinstance(block, Figure):
        return _paragraph("Picture", _picture(block, word)) + _paragraph(
            "Caption", _run(block.caption)
        )
    return ""


def _picture(figure: Figure, word: Any) -> str:
    # Adding it to the draft stores the image and gives the picture a number of its own.
    picture = word.add_picture(io.BytesIO(figure.png), Inches(min(0.85 * figure.inches, 6.2)))
    if (shrink := Cm(22) / picture.height) < 1:
        picture.width, picture.height = int(picture.width * shrink), Cm(22)
    picture._inline.docPr.set("descr", _NOT_XML.sub(" ", figure.caption))
    return f"<w:r><w:drawing>{picture._inline.xml}</w:drawing></w:r>"


def _run(text: str, style: str = "") -> str:
    lines = escape(_NOT_XML.sub(" ", text)).split("\n")
    inner = "<w:br/>".join(f'<w:t xml:space="preserve">{line}</w:t>' for line in lines)
    # Quotation marks belong to both scripts; beside Chinese they take its font.
    hint = '<w:rFonts w:hint="eastAsia"/>' * bool(re.search("[，。：]", text) and "“" in text)
    return f"<w:r><w:rPr>{hint}{style}</w:rPr>{inner}</w:r>" if text else ""


def _paragraph(style: str, runs: str, layout: str = "") -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{layout}</w:pPr>{runs}</w:p>'


def _prose(paragraph: Paragraph) -> str:
    """With p in italics and real subscripts, as journals print them."""
    if paragraph.kind == "code":
        return _run(paragraph.text)
    runs = _run(paragraph.label, "<w:b/>")
    for place, text in enumerate(re.split(r"((?<=[αβγ])[ₖⱼ]|\bp(?= [=<] \d))", paragraph.text)):
        if place % 2 and text in _SUBSCRIPTS:
            runs += _run(_SUBSCRIPTS[text], '<w:vertAlign w:val="subscript"/>')
        else:
            runs += _run(text, "<w:i/>" * (place % 2))
    return runs


def _rule(side: str, eighths: int) -> str:
    return f'<w:{side} w:val="single" w:sz="{eighths}" w:space="0" w:color="000000"/>'


def _table(table: Table) -> str:
    widths = _column_widths(table)

    def row(cells: Sequence[str], head: bool, indented: bool, keep: bool) -> str:
        inner, spans = "", len(cells) == 1
        for j, text in enumerate(cells):
            layout = "<w:keepNext/>" * keep + '<w:ind w:left="180"/>' * (indented and not j)
            layout += '<w:jc w:val="left"/>' * (j < table.labels)
            style = "<w:b/>" * (head or spans) + "<w:i/>" * (head and text in ("p", "z", "n"))
            inner += (
                f'<w:tc><w:tcPr><w:tcW w:w="{sum(widths) if spans else widths[j]}" w:type="dxa"/>'
                + f'<w:gridSpan w:val="{len(widths)}"/>' * spans
                + f"<w:tcBorders>{_rule('bottom', 6)}</w:tcBorders>" * head
                + f'<w:vAlign w:val="center"/></w:tcPr>{_paragraph("Cell", _run(text, style), layout)}</w:tc>'
            )
        return f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' * head}</w:trPr>{inner}</w:tr>"

    # A short table stays on one page; a long one breaks, but not just under a heading.
    last, short = len(table.rows) - 1, len(table.rows) <= 12
    rows = [
        row(cells, False, indented, bool(table.note) if i == last else short or len(cells) == 1)
        for i, (cells, indented) in enumerate(zip(table.rows, table.indented(), strict=True))
    ]
    grid = "".join(f'<w:gridCol w:w="{each}"/>' for each in widths)
    margins = '<w:left w:w="60" w:type="dxa"/><w:right w:w="60" w:type="dxa"/>'
    return (
        f'<w:tbl><w:tblPr><w:tblW w:w="{sum(widths)}" w:type="dxa"/><w:jc w:val="center"/>'
        f"<w:tblBorders>{_rule('top', 12)}{_rule('bottom', 12)}</w:tblBorders>"
        f'<w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar></w:tblPr>'
        f"<w:tblGrid>{grid}</w:tblGrid>{row(table.header, True, False, True)}{''.join(rows)}</w:tbl>"
    )


def _column_widths(table: Table) -> list[int]:
    """Numbers get the room that they need, and columns of words share the rest."""
    needs = column_widths(table.header, table.rows)
    words, numbers = [min(need + 2, 50) for need in needs[: table.labels]], needs[table.labels :]
    room = max(_TEXT_WIDTH / 88 - sum(numbers), 16)
    shares = [need * min(1, room / sum(words)) for need in words] + numbers
    return [int(_TEXT_WIDTH * share / sum(shares)) for share in shares]
