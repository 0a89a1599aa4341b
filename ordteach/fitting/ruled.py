"""A table between two rules, as journals print it. Its colour is the page's, for either theme."""

from collections.abc import Iterable
from html import escape

UNDERLINED = "border-bottom:1px solid currentColor"


def cell(text: str, style: str, tag: str = "td", span: int = 1) -> str:
    return f'<{tag} colspan="{span}" style="padding:.25em .7em;{style}">{escape(text)}</{tag}>'


def ruled_table(head: Iterable[str], body: Iterable[Iterable[str]], margin: str) -> str:
    """From the cells of the header and of each row."""
    first, *rows = (f'<tr style="background:none">{"".join(row)}</tr>' for row in (head, *body))
    return (
        f'<table style="margin:{margin} 0;border-collapse:collapse;table-layout:auto;font-size:inherit;font-variant-numeric:tabular-nums;border-top:2px solid currentColor;border-bottom:2px solid currentColor">'
        f"<thead>{first}</thead><tbody>{''.join(rows)}</tbody></table>"
    )
