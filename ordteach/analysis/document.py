"""A report as a list of blocks of plain text in one language, which every writer can set."""

import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ordteach.errors import DataError
from ordteach.tables import width
from ordteach.text import get_language, say, speaking

_DPI = 200
_PAGE_WIDTH = 112  # in Latin letters of a table's small type
_LABEL_WIDTH = 16  # kept for the columns of words, which wrap


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 1  # 0 is the title


@dataclass(frozen=True)
class Paragraph:
    text: str
    kind: str = "text"  # or "subtitle", "reading", "finding", "caution", "equation", "code"
    label: str = ""  # set in bold before the text


@dataclass(frozen=True)
class Table:
    """A row of one cell heads the rows below it. A cell may hold a line break."""

    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    labels: int = 1  # how many columns, from the left, hold words

    def indented(self) -> list[bool]:
        first = next((i for i, row in enumerate(self.rows) if len(row) == 1), len(self.rows))
        return [i > first and len(row) > 1 for i, row in enumerate(self.rows)]


def column_widths(header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[int]:
    """What each column needs, with its padding. A long heading wraps."""
    columns = zip(header, *(row for row in rows if len(row) > 1), strict=True)
    return [
        max(min(width(head), 10), *map(width, {*"\n".join(cells).split("\n")})) + 3
        for head, *cells in columns
    ]


@dataclass(frozen=True)
class Figure:
    caption: str
    png: bytes

    @property
    def inches(self) -> float:
        return int.from_bytes(self.png[16:20]) / _DPI  # where a PNG states its width


@dataclass(frozen=True)
class Sketch:
    """A figure that is not drawn yet, since a text report needs none."""

    caption: str
    name: str  # of a function in `ordteach.figures`, which is slow to load
    arguments: Sequence[Any]
    options: Mapping[str, Any]

    def draw(self) -> bytes:
        """As a PNG, without the figure's own title."""
        from ordteach.drawing import figures

        picture, file = getattr(figures, self.name)(*self.arguments, **self.options), io.BytesIO()
        box = picture.below_title
        picture.savefig(file, format="png", dpi=_DPI, bbox_inches=box, metadata={"Software": None})
        return file.getvalue()


Block = Heading | Paragraph | Table | Figure | Sketch


def _prose(sentences: Iterable[str]) -> str:
    return say("", " ").join(filter(None, sentences))


@dataclass
class Document:
    title: str
    language: str = field(default_factory=get_language)
    blocks: list[Block] = field(default_factory=list)
    sections: int = 0
    tables: int = 0
    figures: int = 0
    cited: dict[str, int] = field(default_factory=dict)  # a table's key -> its number

    def heading(self, text: str) -> None:
        self.sections += 1
        self.blocks.append(Heading(f"{self.sections}  {text}"))

    def text(self, *sentences: str, kind: str = "text", label: str = "") -> None:
        if text := _prose(sentences):
            self.blocks.append(Paragraph(text, kind, label))

    def reading(self, *sentences: str) -> None:
        self.text(*sentences, kind="reading", label=say("怎么读：", "How to read it. "))

    def finding(self, *sentences: str) -> None:
        self.text(*sentences, kind="finding", label=say("本例结果：", "What it says here. "))

    def caution(self, *sentences: str) -> None:
        self.text(*sentences, kind="caution", label=say("注意：", "Caution. "))

    def table(
        self,
        caption: str,
        header: Sequence[str],
        rows: Sequence[Sequence[str]],
        notes: Iterable[str] = (),
        labels: int = 1,
        key: str = "",
    ) -> None:
        """A table too wide for a page continues below itself. Each note is given once."""
        note = _prose(dict.fromkeys(notes))
        self.tables += 1
        self.cited[key] = self.tables
        name = say(f"表 {self.tables}", f"Table {self.tables}")
        columns = range(labels, len(header))
        widths = column_widths(header, rows)
        room = _PAGE_WIDTH - min(sum(widths[:labels]), _LABEL_WIDTH)
        parts = -(-sum(widths[labels:]) // room) or 1
        size = -(-len(columns) // parts)
        for part in range(parts):
            kept = [*range(labels), *columns[part * size : (part + 1) * size]]
            head, *body = (
                [row[j] for j in kept] if len(row) > 1 else row for row in [header, *rows]
            )
            title = f"{name}  {caption}" + say("（续）", " (continued)") * (part > 0)
            foot = say("注：", "Note. ") + note if note and part == parts - 1 else ""
            self.blocks.append(Table(title, head, body, foot, labels))

    def figure(self, caption: str, name: str, *arguments: Any, **options: Any) -> None:
        self.blocks.append(Sketch(caption, name, arguments, options))

    def illustrated(self) -> "Document":
        """With each sketch drawn and numbered, or replaced by the reason why it cannot be."""
        with speaking(self.language):
            self.blocks = [self._drawn(b) if isinstance(b, Sketch) else b for b in self.blocks]
        return self

    def _drawn(self, sketch: Sketch) -> Block:
        try:
            png = sketch.draw()
        except DataError:
            text = say(
                f"{sketch.caption}：内容太多或无法估计，未能画成图；数值见表。",
                f"{sketch.caption}: there is too much to draw, or nothing valid; see the table.",
            )
            return Paragraph(text, "reading")
        self.figures += 1
        return Figure(f"{say('图', 'Figure')} {self.figures}  {sketch.caption}", png)
