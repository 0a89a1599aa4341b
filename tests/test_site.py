import json
import re
from pathlib import Path
from unicodedata import east_asian_width
from urllib.parse import unquote, urlsplit

import lxml.html
import pytest
from fontTools.ttLib import TTFont

import ordteach as ot
from ordteach.cli import main
from ordteach.lab.course import COURSE
from ordteach.practice.markup import plain
from ordteach.site import folder as publishing
from ordteach.site.folder import publish
from ordteach.site.prose import prose_html

NOTEBOOKS = [path for part in ("lessons", "exercises") for path in COURSE.glob(f"{part}/*/*.ipynb")]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "课程 pages"
    assert main(["site", str(folder)]) == 0
    return folder


@pytest.fixture(scope="module")
def pages(site):
    return {path: lxml.html.fromstring(path.read_text("utf-8")) for path in site.rglob("*.html")}


@pytest.fixture(scope="module")
def pairs(site, pages):
    """Each notebook's place, its cells and the text area of its page."""
    places = [path.relative_to(COURSE) for path in NOTEBOOKS]
    assert len(pages) == len(places) + 1
    return [
        (
            place,
            json.loads((COURSE / place).read_bytes())["cells"],
            pages[site / place.with_suffix(".html")].find(".//main"),
        )
        for place in places
    ]


def squeezed(text):
    return "".join(text.split())


def test_every_link_is_relative_and_leads_somewhere(site, pages):
    reached = set()
    for path, page in pages.items():
        ids = page.xpath("//@id")
        assert len(ids) == len(set(ids)), path
        for link in map(urlsplit, page.xpath("//@href | //@src")):
            assert not (link.scheme or link.netloc or link.path.startswith("/")), (path, link)
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            assert target.is_file() and site in target.parents, (path, link)
            assert not link.fragment or unquote(link.fragment) in pages[target].xpath("//@id")
            reached |= {target} - {path}
    assert reached >= pages.keys()


def test_the_index_puts_chinese_first(site, pages):
    starts = pages[site / "index.html"].xpath("//*[@class='begin']/a/@href")
    assert starts == ["lessons/zh/00-start.html", "lessons/en/00-start.html"]


@pytest.mark.parametrize(
    ("page", "relation", "target"),
    [
        ("lessons/zh/02-multinomial", "prev", "lessons/zh/01-categories"),
        ("lessons/zh/02-multinomial", "next", "lessons/zh/03-baseline"),
        ("lessons/zh/02-multinomial", "related", "exercises/zh/02-multinomial"),
        ("lessons/zh/02-multinomial", "alternate", "lessons/en/02-multinomial"),
        ("exercises/en/02-multinomial", "prev", "lessons/en/02-multinomial"),
        ("exercises/en/02-multinomial", "alternate", "exercises/zh/02-multinomial"),
    ],
)
def test_neighbours(site, pages, page, relation, target):
    links = pages[site / f"{page}.html"].xpath(f"//a[@rel='{relation}']/@href")
    assert links == [f"../../{target}.html"]


def test_each_page_says_how_to_run_it(pairs):
    for place, _, page in pairs:
        named = page.xpath("p[@class='live']/code/text()")
        assert named == [f"ordteach --lang {place.parent.name}", place.as_posix()]


def test_every_formula_is_rendered_and_no_markup_is_left(pairs):
    for place, cells, page in pairs:
        prose = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
        prose = re.sub(r"```.*?```|`[^`]*`", "", prose, flags=re.DOTALL)
        formulas = page.xpath(".//math[not(ancestor::*[@class='label'])]")
        assert len(formulas) == len(re.findall(r"\$\$[^$]+\$\$|\$[^$]+\$", prose)), place
        text = "".join(page.xpath(".//text()[not(ancestor::code or ancestor::pre)]"))
        assert not re.findall(r".{0,20}(?:\$|\*\*|\\[a-z]|\]\(|\|--).{0,20}", text), place


def test_the_font_has_every_sign_in_the_formulas(site, pages):
    font = TTFont(site / "assets" / "math.woff")
    signs = {sign for page in pages.values() for sign in "".join(page.xpath("//math//text()"))}
    assert "MATH" in font and {"β", "优"} <= signs
    missing = {sign for sign in signs if ord(sign) not in font.getBestCmap()}
    assert {sign for sign in missing if east_asian_width(sign) not in "WF"} == set()


def test_every_picture_is_there_and_described(pairs):
    for place, cells, page in pairs:
        kinds = [
            kind for c in cells for out in c.get("outputs", []) for kind in out.get("data", [])
        ]
        described = page.xpath(".//figure//svg/@aria-label | .//figure//img/@alt")
        assert len(described) == sum(kind.startswith("image/") for kind in kinds), place
        assert all(len(words) > 10 for words in described), place


def test_exercises_show_the_prompt_and_fold_the_help(pairs):
    for place, cells, page in pairs:
        ot.set_language(place.parent.name)
        ids = re.findall(r"<Exercise ([\w-]+):", str(cells))
        assert page.xpath("section/@id") == ids, place
        for id in ids:
            question, box = ot.exercise(id), page.get_element_by_id(id)
            *hints, solution = (squeezed(fold.text_content()) for fold in box.findall("details"))
            assert solution == squeezed(
                lxml.html.fromstring(question.solution().html).text_content()
            )
            assert len(hints) == len(question.record.hints) and not box.xpath("details[@open]")
            assert all(hint[-8:] in squeezed(plain(question.hint())) for hint in hints)
            shown = squeezed("".join(box.xpath(".//text()[not(ancestor::details)]")))
            for text in [question.title, *question.options.values()]:
                assert squeezed(plain(text)) in shown


def test_prose():
    headings = {}
    source = "## A b\n\n## A b\n\n[x](../en/a.ipynb#A-b) [y](https://example.org/a.ipynb) `$<b>$`"
    page = lxml.html.fromstring(prose_html(source, headings))
    assert page.xpath("//h2/@id") == list(headings) == ["A-b", "A-b-"]
    assert page.xpath("//@href") == ["../en/a.html#A-b", "https://example.org/a.ipynb"]
    assert page.findtext(".//code") == "$<b>$"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_rebuild_replaces_and_removes_only_its_own_files(tmp_path):
    (tmp_path / ".gitignore").write_bytes(b"mine")
    publish({"index.html": b"1", "a/old.html": b"1", "a/edited.html": b"1"}, tmp_path)
    (tmp_path / "CNAME").write_bytes(b"mine")
    (tmp_path / "a/edited.html").write_bytes(b"mine")
    publish({"index.html": b"2"}, tmp_path)
    found = contents(tmp_path)
    del found[".ordteach-site"]
    mine = dict.fromkeys([".gitignore", "CNAME", "a/edited.html"], b"mine")
    assert found == {"index.html": b"2", **mine}


@pytest.mark.parametrize(
    ("built", "name", "cause"),
    [
        (False, "thesis.docx", "holds other files"),
        (False, "index.html", "holds other files"),
        (True, "index.html", "changed these files.*index.html"),
        (True, "new.html", "changed these files.*new.html"),
    ],
)
def test_a_persons_file_is_never_overwritten(tmp_path, built, name, cause):
    if built:
        publish({"index.html": b"1", "other.html": b"1"}, tmp_path)
    (tmp_path / name).write_bytes(b"mine")
    before = contents(tmp_path)
    with pytest.raises(ot.DataError, match=cause):
        publish(dict.fromkeys(["other.html", "index.html", "new.html"], b"2"), tmp_path)
    assert contents(tmp_path) == before


def test_a_file_in_place_of_the_folder_is_refused(tmp_path):
    (tmp_path / "notes").write_bytes(b"mine")
    with pytest.raises(ot.DataError, match="Choose another folder"):
        publish({"index.html": b"1"}, tmp_path / "notes")
    assert contents(tmp_path) == {"notes": b"mine"}


def test_a_build_that_was_cut_short_can_be_run_again(tmp_path, monkeypatch):
    def until_the_disk_is_full(path: Path, content):
        if path.name == "b":
            raise OSError(28, "No space left on device")
        path.write_bytes(content)

    publish({"a": b"1", "b": b"1"}, tmp_path)
    with monkeypatch.context() as patch, pytest.raises(ot.DataError, match="No space"):
        patch.setattr(publishing, "write_whole", until_the_disk_is_full)
        publish({"a": b"2", "b": b"2"}, tmp_path)
    publish({"a": b"3", "b": b"3"}, tmp_path)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes() == b"3"
