"""The READMEs and the manual are true: their code runs, and their values, names and links hold."""

import ast
import re
import shlex
import shutil
from argparse import ArgumentParser
from pathlib import Path

import numpy as np
import pytest

import ordteach as ot
from ordteach.cli import _parser
from ordteach.text import LANGUAGES

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


def python_of(page):
    return "\n".join(code for label, code in FENCE.findall(read(page)) if label == "python")


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=[str(p.relative_to(ROOT)) for p in pages])


def agrees(value, stated):
    """Numbers must round to the stated ones, at the most decimals shown."""
    expected = ast.literal_eval(stated)
    if np.asarray(expected).dtype.kind not in "if":
        return value == expected
    decimals = max(map(len, re.findall(r"\.(\d+)", stated)), default=9)
    return np.array_equal(np.asarray(value, dtype=float).round(decimals), expected)


def run(code):
    """Run it a statement at a time, and check each `expression  # → value`."""
    lines, names, checked = code.splitlines(), {}, 0
    for statement in ast.parse(code).body:
        source = ast.unparse(statement)
        _, _, stated = lines[statement.end_lineno - 1].partition("# → ")
        if stated:
            value = eval(source, names)
            assert agrees(value, stated), f"{source} is {value!r}, not {stated}"
            checked += 1
        else:
            exec(source, names)
    assert checked == code.count("# →")


@each([page for page in PAGES if python_of(page)])
def test_the_python_runs_and_gives_the_stated_values(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "tests/files", tmp_path / "tests/files")
    shutil.copytree(ROOT / "docs/examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    code = python_of(page)
    assert not re.findall(r"# (?!→).*\d.*", code), "a number in a comment needs the arrow"
    run(code)


@pytest.mark.parametrize(
    "line", ["2 / 3  # → 0.666", "[1, 1]  # → 1", "2.4  # → 2", "'a'  # → 'b'", "# → 1"]
)
def test_a_wrong_value_is_caught(line):
    with pytest.raises(AssertionError):
        run(line)


@each(PAGES)
def test_the_commands_parse(page):
    language = ArgumentParser(add_help=False, allow_abbrev=False)
    language.add_argument("--lang", choices=LANGUAGES)
    parser, commands = _parser(language)
    text = read(page).replace("\\\n", " ")
    fenced = "\n".join(code for label, code in FENCE.findall(text) if label != "python")
    shown = re.findall(r"(?m)(?:^ *|uv run )ordteach( .*|$)", fenced)
    shown += re.findall(r"`ordteach( [^`]*)`", text)
    for line in shown:
        _, words = language.parse_known_args(shlex.split(line, comments=True))
        if len(words) == 1 and words[0] in (*commands, "--help"):
            continue  # a command's name, in a sentence
        # A folder alone would parse too, and so hide a misspelt command.
        parser.parse_args(words if words and words[0][0] != "-" else ["open", *words])
        assert all((ROOT / word).exists() for word in words if word.startswith("tests/"))


def test_the_table_of_commands_is_complete():
    _, commands = _parser(ArgumentParser(add_help=False))
    assert [name for name in commands if f"`ordteach {name}" not in read("docs/start.md")] == []


def test_the_api_page_names_everything_public():
    page = read("docs/api.md")
    assert set(re.findall(r"\bot\.(\w+)", page)) == set(ot.__all__)
    listed = re.findall(r"(?m)^\| \d+ \| `(\w+)`", page)
    assert sorted(listed) == sorted(ot.explore.catalog())
    others = [*ot.figures.__all__, *ot.scores.__all__, *ot.datasets.names()]
    assert [name for name in others if not re.search(rf"[`.]{name}[`(]", page)] == []


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.*)", FENCE.sub("", read(page)))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@each([*PAGES, *sorted(ROOT.glob("tests/*/README.md"))])
def test_links_lead_to_files_and_headings(page):
    for link in re.findall(r"\]\((?!https:)(.*?)\)", FENCE.sub("", read(page))):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
