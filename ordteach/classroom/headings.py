"""Which row of a class list names its columns, and which of them hold numbers, names and classes."""

import re
from functools import lru_cache
from itertools import islice, pairwise, zip_longest
from typing import Any

from ordteach.analysis.opening import cells

HEAD_ROWS = 100

# Headings without spaces, signs or capitals. The second pattern counts only if the first is absent.
_HEADINGS = {
    "number": (
        r"(学生|学员|[您你]的)?学号|学工号|学号工号|工号学号|学[生员](编号|号|id)"
        r"|(student|matric|matriculation|enrol+ment|registration|roll|university|sisuser)"
        r"(id|no|num|nr|number|code|idno|idnumber)|sid|xuehao",
        r"(准?考证?|考生|学籍|学生证|座位?|编|[账帐])号|用户名|id|id(no|number)|(user|net|login)id|username",
    ),
    "name": (
        r"(学生|学员|考生|中文|真实|[您你]的)?姓名|(students?)?(full)?names?|nameofstudent|xingming",
        r"名字|中文名|学生|学员|(学生)?名单|students?|(chinese|english|display)name",
    ),
    "first": (r"名|(student)?(first|given|fore)names?", "first"),
    "last": (r"姓氏?|(student)?(last|family|sur)name", "last"),
    "group": (
        r"(行政|专业|所在|所属|自然)?班级?(名称)?|班[别号]|class(name)?",
        r"教学班级?(名称)?|小?组别?|分组|(class)?sections?|groups?",
    ),
}
_PATTERNS = [
    (kind, doubt, re.compile(pattern), re.compile("|".join([*both, "no|number"])).fullmatch)
    for kind, both in _HEADINGS.items()
    for doubt, pattern in enumerate(both)
]
_TRADITIONAL = str.maketrans("學號級編員證組別", "学号级编员证组别")

Rows = dict[int, list[Any]]  # by row number, without the empty ones
Block = dict[str, int]  # the column of each kind of heading


def cell_text(value: Any) -> str:
    text = cells.narrow(re.sub(r"[\x00-\x1f]", " ", cells.as_text(value)))
    return "" if cells.NO_ANSWER.fullmatch(text) else text


@lru_cache(maxsize=1000)
def _heading(value: Any) -> tuple[str, int] | None:
    """The kind of column that this cell heads, and 0 if it surely does or 1 if it may."""
    if not isinstance(value, str) or len(value) > 60 or re.search(r"身份证|\d{3}", value):
        return None
    text = re.sub(r"(?<=\w)\s*\(.*?\)", "", cell_text(value).lower().translate(_TRADITIONAL))
    text = re.sub(r"[\W\d_]", "", text.replace("#", "no"))
    # A heading in two languages says the same in both.
    halves = [half for half in (re.sub("[a-z]", "", text), re.sub("[^a-z]", "", text)) if half]
    for kind, doubt, pattern, anyhow in _PATTERNS if halves else ():
        if pattern.fullmatch(text) or (pattern.fullmatch(halves[0]) and anyhow(halves[-1])):
            return kind, doubt
    return None


def blocks_of(row: list[Any]) -> list[Block]:
    """The lists of students, from left to right, that this row would head."""
    found = {j: heading for j, value in enumerate(row) if (heading := _heading(value))}
    columns: dict[str, list[int]] = {}
    for j, (kind, doubt) in found.items():
        if not doubt or (kind, 0) not in found.values():
            columns.setdefault(kind, []).append(j)
    groups = columns.pop("group", [])
    places = list(zip_longest(*columns.values(), fillvalue=-1))
    if len(columns) == 1 or any(max(a) > min(b) for a, b in pairwise(places)):
        # 姓名 beside Name gives each student twice, but 姓名 beside 姓名 starts another list.
        words = {j: re.sub(r"[\s\d.]", "", row[j]).lower() for j in found}
        alike = ([j for j in own if words[j] == words[own[0]]] for own in columns.values())
        places = list(zip_longest(*alike, fillvalue=-1))
    blocks = [{k: j for k, j in zip(columns, own, strict=True) if j >= 0} for own in places]
    groups = groups if len(groups) == len(blocks) else groups[:1] * len(blocks)
    for block, j in zip(blocks, groups, strict=False):
        block["group"] = j
    return blocks


def find_header(rows: Rows) -> tuple[int, list[Block]]:
    """The first of the rows that name the most. Details such as "Name:" stand above it."""

    def merit(n: int) -> tuple[int, bool]:
        own = {kind: j for kind, j in heads[n][0].items() if kind != "group"}
        label = rows[n][min(own.values())].rstrip().endswith((":", "："))
        return ("number" in own) + bool(own.keys() - {"number"}), not label

    heads = {n: blocks for n in islice(rows, HEAD_ROWS) if (blocks := blocks_of(rows[n]))}
    start = max(heads, key=merit, default=0)
    return start, heads.get(start, [])


def heads_again(row: list[Any], block: Block, header: list[Any]) -> bool:
    # One heading proves nothing: "Student" may be a role, and 名 a name.
    kinds = {heading[0] for heading in map(_heading, row) if heading} - {"group"}
    keys = [j for kind, j in block.items() if kind != "group"]
    return len(kinds) > 1 or all(row[j : j + 1] == header[j : j + 1] for j in keys)
