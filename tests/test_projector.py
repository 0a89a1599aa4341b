import re
from html import unescape

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import ordteach as ot
from ordteach import cli
from ordteach.lab.course import COURSE, find_lesson
from ordteach.projector.blocks import formula_html
from ordteach.projector.deck import deck
from ordteach.text import LANGUAGES, speaking

DANGLING = (
    r"\*\*|(code|cell|picture) below|Run All|np\.|\.check\(|href=|下图|下面的代码|单元格|运行所有"
    r"|Optional|选读"
)


def words(html):
    return unescape(re.sub(r"(?s)<style.*?</style>|<[a-z/][^>]*>", "", html)).strip()


def deck_of(folder, *cells):
    path = folder / "我的 课.ipynb"
    made = [new_code_cell(c[1:]) if c[0] == "!" else new_markdown_cell(c) for c in cells]
    nbformat.write(new_notebook(cells=made), path)
    return deck(find_lesson(str(path)))


@pytest.mark.parametrize("name", ["4", "04", "04-cumulative", "cumulative", "Cumulative"])
def test_the_names_of_a_lesson(name):
    with speaking("zh"):
        assert find_lesson(name) == COURSE / "lessons" / "zh" / "04-cumulative.ipynb"


@pytest.mark.parametrize("name", ["16", "0", "", "guide", "*", "missing.ipynb", "x" * 5000])
def test_any_other_name_gets_the_list_of_lessons(name, capsys):
    assert cli.main(["present", name]) == 1
    assert len(re.findall(r"(?m)^  \d\d-", capsys.readouterr().err)) == 15


@pytest.mark.parametrize(
    "content",
    [b"", b"[]", b"{}", b"\xff\xfe", b'{"nbformat": 4}', nbformat.writes(new_notebook()).encode()],
)
def test_a_file_that_is_no_lesson_gets_one_message(content, tmp_path, capsys):
    (tmp_path / "broken.ipynb").write_bytes(content)
    assert cli.main(["present", str(tmp_path / "broken.ipynb")]) == 1
    assert "broken.ipynb" in capsys.readouterr().err


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("number", range(1, 16))
def test_every_lesson_makes_whole_slides(number, language):
    with speaking(language):
        path = find_lesson(str(number))
    made = deck(path)
    slides, cells = made.metadata.deck.slides, nbformat.read(path, 4).cells
    kinds = [slide.kind for slide in slides]
    assert made.metadata.deck.language == language
    assert kinds[:2] == ["title", "opening"] and kinds[-1] == "summary"
    assert "misreadings" in kinds and kinds.count("exercise") >= 4
    for slide in slides:
        assert words(slide.heading) and (len(words(slide.body)) > 5 or "<img" in slide.body)
        assert not re.search(DANGLING, slide.body), words(slide.body)
        assert not re.search(r"[:：]</p>\s*(</div>)*$", slide.body), words(slide.body)

    formulas = [cell for cell in cells if cell.source.startswith("$$")]
    assert sum(slide.body.count('class="formula"') for slide in slides) >= len(formulas)
    live = [i for i, cell in enumerate(cells) if re.match(r"ot\.(explore|workbench)", cell.source)]
    running = [cell for cell in made.cells if "slide" in cell.metadata]
    assert live and [cell.source for cell in running] == [cells[i].source for i in live]
    for i, cell in zip(live, running, strict=True):
        asked = len(re.findall(r"(?m)^> \d\. ", cells[i - 1].source))
        assert slides[cell.metadata.slide].body.count("step answer") == asked > 0


def test_a_teachers_notebook(tmp_path):
    made = deck_of(
        tmp_path,
        "# My class\nWho is right? See the code below.",
        '!import ordteach as ot\not.set_language("zh")',
        "!start = 1",
        "## Mine\n\n> **Predict first**\n>\n> 1. Up?\n> 2. Down?",
        "!ot.explore.cumulative(x=start)",
        "**What you saw**\n\n1. Yes.\n\n2. No.",
        "!slow = 2",
        "!ot.explore.latent(x=0.5)  # slow is not used",
    )
    title, opening, first, second = made.metadata.deck.slides
    assert (words(title.heading), words(opening.body)) == ("My class", "Who is right?")
    assert re.findall(r"Up|Down|Yes|No|先猜", first.body) == [
        "先猜",
        "Up",
        "Yes",
        "先猜",
        "Down",
        "No",
    ]
    code = "\n".join(cell.source for cell in made.cells)
    assert "start = 1" in code and "slow = 2" not in code and "我的" not in code
    assert repr(str(tmp_path)) in code


def test_a_teachers_own_explorer_is_live(tmp_path):
    saved = new_output("execute_result", {"text/plain": repr(ot.explore.weights())})
    cells = [new_markdown_cell("# Title"), new_code_cell("mine()", outputs=[saved])]
    nbformat.write(new_notebook(cells=cells), tmp_path / "mine.ipynb")
    assert deck(tmp_path / "mine.ipynb").metadata.deck.slides[-1].code == "mine()"


def test_a_class_question_holds_the_answer_back_and_a_function_exercise_is_left_out(tmp_path):
    questions = [ot.exercise(name) for name in ot.exercise_ids(lesson=2)]
    cells = [f'!q = ot.exercise("{question.id}")\nq' for question in questions]
    slides = deck_of(tmp_path, "# Title", *cells).metadata.deck.slides[1:]
    for slide, question in zip(slides, [q for q in questions if not q.starter], strict=True):
        asked, answer = slide.body.split('<div class="step answer">')
        assert question.title in words(slide.heading)
        assert asked.count("<summary>") == len(question.options)
        assert words(answer) in words(question.solution().html) and words(answer) not in asked


@pytest.mark.parametrize(
    ("tex", "parts"),
    [
        (r"a=1, \qquad b<2", ["a=1", "b<2"]),
        (r"\frac{a \qquad b}{c}", [r"\frac{a \qquad b}{c}"]),
        (r"\left( a \qquad b \right)", [r"\left( a \qquad b \right)"]),
    ],
)
def test_a_formula_wraps_only_between_whole_equations(tex, parts):
    found = re.findall(r"\$\$(.*?)\$\$", formula_html(f"$${tex}$$"))
    assert [unescape(part) for part in found] == parts
