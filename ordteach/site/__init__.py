"""The course as web pages, made from the saved notebooks. docs/start.md describes them."""

from pathlib import Path

from ordteach.lab.course import COURSE
from ordteach.site.folder import publish
from ordteach.site.layout import course_page, front_page
from ordteach.site.notebook import Page, read_page
from ordteach.text import LANGUAGES, speaking

__all__ = ["build_site"]

ASSETS = Path(__file__).parent / "assets"


def build_site(folder: Path) -> Path:
    """Write both editions into `folder`, and return the page to open first."""
    folder = Path(folder)
    files = {f"assets/{path.name}": path.read_bytes() for path in ASSETS.iterdir()}
    editions = {}
    for language in LANGUAGES:
        with speaking(language):
            lessons = editions[language] = _pages("lessons", language)
            problem_sets = _pages("exercises", language)
            for page in lessons + problem_sets:
                files[page.address] = course_page(page, lessons, problem_sets).encode()
                files |= page.pictures
    files["index.html"] = front_page(editions).encode()
    publish(files, folder)
    return folder.resolve() / "index.html"


def _pages(part: str, language: str) -> list[Page]:
    return [read_page(path) for path in sorted((COURSE / part / language).glob("*.ipynb"))]
