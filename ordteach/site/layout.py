"""What stands around a page's body: the bar, the menus and the links to its neighbours."""

import re
from urllib.parse import quote

from ordteach.site.notebook import Page
from ordteach.text import Text, get_language, say, speaking

_TAG = Text("zh-CN", "en")
_LESSON = re.compile(r"(?:第 \d+ 课|Lesson \d+\.) ")


def course_page(page: Page, lessons: list[Page], problem_sets: list[Page]) -> str:
    language, other = get_language(), say("en", "zh")
    twin = page.address.replace(f"/{language}/", f"/{other}/")
    live = say(
        f"<b>动手运行</b>：装好 ordteach 后执行 <code>ordteach --lang zh</code>，打开 <code>{page.notebook}</code>。文中说的运行、拖动和自动判题都在那里进行。",
        f"<b>Run it live</b>: with ordteach installed, run <code>ordteach --lang en</code> and open <code>{page.notebook}</code>. Cells, sliders and answer checks work there.",
    )
    heading, body = page.body.split("</h1>", 1)
    course = "".join(
        f'<li><a href="../../{lesson.address}"{_current(lesson, page)}>{_entry(lesson, short=True)}</a></li>'
        for lesson in lessons
    )
    return _document(
        page.title if page is lessons[0] else f"{page.title} · {lessons[0].title}",
        "../../",
        f"""<a class="skip" href="#text">{say("跳到正文", "Skip to the text")}</a>
<header>
<a class="open" href="#menu">{say("目录", "Contents")}</a>
<a class="home" href="../../index.html">{lessons[0].title}</a>
<a href="../../{twin}" lang="{say(_TAG.en, _TAG.zh)}" rel="alternate">{say("English", "中文")}</a>
</header>
<div id="menu">
<a id="close" href="#close">{say("关闭", "Close")}</a>
{_contents(page)}
<nav class="course" aria-label="{say("课程", "Course")}"><p>{say("课程", "Course")}</p><ul>{course}</ul></nav>
</div>
<main id="text">{heading}</h1>
<p class="live">{live}</p>
{body}
{_neighbours(page, lessons, problem_sets)}
</main>""",
    )


def front_page(editions: dict[str, list[Page]]) -> str:
    columns = []
    for language, (start, *lessons) in editions.items():
        with speaking(language):
            about = say(
                "答案不止两种的问题，怎样建模，怎样读结果，怎样写成报告。有图，有例题，有带提示和解答的练习。",
                "How to model a question with more than two answers, read the results and write them up. With pictures, worked examples and solved exercises.",
            )
            live = say(
                "想拖动滑块、运行代码：装好 ordteach 后执行 <code>ordteach --lang zh</code>。",
                "For sliders and running code: with ordteach installed, run <code>ordteach --lang en</code>.",
            )
            entries = "".join(
                f'<li><a href="{lesson.address}">{_entry(lesson)}</a></li>' for lesson in lessons
            )
            columns.append(f"""<section lang="{_TAG}" class="{language}">
<div class="cover"><h1>{start.title}</h1><p>{about}</p></div>
<p class="begin"><a href="{start.address}">{say("开始阅读中文版", "Start reading in English")} →</a></p>
<nav class="course" aria-label="{say("课程", "Course")}"><ul>{entries}</ul></nav>
<p class="live">{live}</p></section>""")
    with speaking("zh"):
        title = " · ".join(lessons[0].title for lessons in editions.values())
        return _document(title, "", f'<main class="front">{"".join(columns)}</main>')


def _document(title: str, root: str, body: str) -> str:
    return f"""<!doctype html>
<html lang="{_TAG}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{re.sub("<[^>]*>", "", title)}</title>
<link rel="icon" href="{root}assets/icon.svg">
<link rel="stylesheet" href="{root}assets/style.css">
</head>
<body>
{body}
</body>
</html>
"""


def _current(lesson: Page, page: Page) -> str:
    return ' aria-current="true"' if lesson.name == page.name else ""


def _entry(lesson: Page, short: bool = False) -> str:
    number = int(lesson.name[:2]) if lesson.name[:2].isdigit() else ""
    if number == 0:
        return f"<i></i>{say('从这里开始', 'Start here')}"
    title = _LESSON.sub("", lesson.title)
    return f"<i>{number}</i><span>{re.split('[:：.]', title)[0] if short else title}</span>"


def _contents(page: Page) -> str:
    label = say("本页", "On this page")
    entries = "".join(
        f'<li><a href="#{quote(anchor)}">{html}</a></li>'
        for anchor, (tag, html) in page.headings.items()
        if tag == "h2"
    )
    return f'<nav class="contents" aria-label="{label}"><p>{label}</p><ul>{entries}</ul></nav>'


def _neighbours(page: Page, lessons: list[Page], problem_sets: list[Page]) -> str:
    """A problem set stands between its lesson and the next."""
    at = [lesson.name for lesson in lessons].index(page.name)
    before = lessons[:at] if page is lessons[at] else [lessons[at]]
    problems = [other for other in problem_sets if other.name == page.name and other is not page]
    links = [
        ("prev", say("← 上一页", "← Previous"), before[-1:]),
        ("next", say("下一页 →", "Next →"), lessons[at + 1 : at + 2]),
        ("related", say("只看练习", "The exercises alone"), problems),
    ]
    cards = "".join(
        f'<a rel="{relation}" href="../../{target.address}"><small>{label}</small>{target.title}</a>'
        for relation, label, targets in links
        for target in targets
    )
    return f'<nav class="neighbours" aria-label="{say("翻页", "Neighbouring pages")}">{cards}</nav>'
