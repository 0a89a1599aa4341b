"""Scenes written as SVG."""

from functools import lru_cache
from html import escape

from ordteach.drawing.scene import WIDTH, Dot, Label, Path, Rect, Scene

FONTS = "Arial,'Liberation Sans','PingFang SC','Microsoft YaHei','Noto Sans CJK SC',sans-serif"
_DASHES = ' stroke-dasharray="5 4"'
# A position such as 12.25 would round up on one machine and down on the next, and saved
# notebooks are compared exactly.
_NUDGE = 1e-4


def to_svg(scene: Scene, description: str, paper: bool = False) -> str:
    """On a page the picture takes the page's colours; on `paper` it brings its own."""
    colours = ' color="#1A1A1A"' if paper else ""
    background = '<rect width="100%" height="100%" fill="#FFFFFF"/>' if paper else ""
    marks = [_path(mark) if isinstance(mark, Path) else _element(mark) for mark in scene.marks]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {scene.height:.0f}"'
        f' width="{WIDTH}" height="{scene.height:.0f}" style="max-width:100%;height:auto"'
        f' font-family="{FONTS}" stroke-linejoin="round"{colours}'
        f' role="img" aria-label="{escape(description)}">'
        f"{background}{''.join(marks)}</svg>"
    )


@lru_cache(maxsize=1024)
def _paint(colour: str, opacity: float, stroke: float = 0) -> str:
    paint = f'fill="{colour}"'
    if stroke:
        paint = f'fill="none" stroke="{colour}" stroke-width="{stroke:g}"'
    return paint if opacity == 1 else f'{paint} opacity="{opacity:.2f}"'


def _px(value: float) -> str:
    return f"{value + _NUDGE:z.1f}"


def _path(path: Path) -> str:
    points, colour, opacity, width, dashed = path
    pairs = ("%.1f,%.1f " * len(points)) % tuple((points + _NUDGE).ravel().tolist())
    return f'<polyline points="{pairs[:-1]}" {_paint(colour, opacity, width)}{_DASHES * dashed}/>'


@lru_cache(maxsize=2048)  # most marks of one frame are in the next
def _element(mark: Label | Rect | Dot) -> str:
    match mark:
        case Label(x, y, text, size, anchor, bold, colour, opacity):
            weight = ' font-weight="bold"' if bold else ""
            return (
                f'<text x="{_px(x)}" y="{_px(y + size * 0.35)}" font-size="{size:g}"{weight}'
                f' text-anchor="{anchor}" {_paint(colour, opacity)}>{escape(text)}</text>'
            )
        case Rect(x, y, width, height, colour, opacity, outline):
            paint = _paint(colour, opacity, 1.5 * outline) + _DASHES * outline
            size_px = f'width="{_px(width)}" height="{_px(height)}"'
            return f'<rect x="{_px(x)}" y="{_px(y)}" {size_px} {paint}/>'
        case Dot(x, y, radius, colour, opacity, hollow):
            paint = _paint(colour, opacity, 2 * hollow)
            return f'<circle cx="{_px(x)}" cy="{_px(y)}" r="{_px(radius)}" {paint}/>'
