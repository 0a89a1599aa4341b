"""Progress and homework, as a student meets them in JupyterLab."""

import pytest
from browser.jupyter_page import bring_into_view, open_notebook, run_all, running_lab
from homework import read_notebook, save, sheets, type_in
from playwright.sync_api import expect

import ordteach as ot
from ordteach.classroom.assigning import assign
from ordteach.classroom.choosing import choose
from ordteach.classroom.marking import mark
from ordteach.classroom.roster import Student


@pytest.fixture(scope="module")
def saving_lab(lab, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("ORDTEACH_PROGRESS")
        with running_lab(tmp_path_factory.mktemp("saving"), "zh") as running:
            yield running


def test_progress_is_shown_downloaded_and_restored(saving_lab, page, tmp_path):
    open_notebook(page, saving_lab, "lessons/zh/00-start.ipynb")
    run_all(page)
    panel = bring_into_view(page.locator(".ordteach-progress"))
    expect(panel).to_contain_text("已答对 0 道")

    lesson = page.context.browser.new_page()
    open_notebook(lesson, saving_lab, "lessons/zh/02-multinomial.ipynb")
    run_all(lesson)
    form = bring_into_view(lesson.locator(".ordteach-exercise", has_text="让一个概率比加倍"))
    form.locator("input").fill("0.4, 0.3, 0.5")
    form.locator("input").press("Enter")
    expect(form).to_contain_text("还不对")

    expect(panel).to_contain_text("建议复习")
    page.screenshot(path=tmp_path / "progress.png")
    with page.expect_download() as download:
        panel.get_by_text("下载进度").click()
    download.value.save_as(tmp_path / "kept.json")
    (saving_lab.folder / "progress.json").unlink()
    expect(panel).not_to_contain_text("建议复习")
    with page.expect_file_chooser() as chooser:
        panel.get_by_text("恢复进度").click()
    chooser.value.set_files(tmp_path / "kept.json")
    expect(panel).to_contain_text("已恢复 1 条")
    panel.locator("li a").click()
    heading = page.locator(".jp-MarkdownCell h2", has_text="到底是什么翻了一倍")
    expect(heading).to_be_in_viewport()


def test_homework_is_typed_saved_and_marked(lab, page, tmp_path):
    ot.set_language("zh")
    folder = lab.folder / "homework"
    assign([Student("0017", "王芳", "统计 1 班")], choose(["2"]), folder)
    right = sheets(folder / "for-teacher" / "answer-key.xlsx")["答案"][1][3]
    notebook = read_notebook(path := folder / "for-students" / "0017-王芳.ipynb")
    type_in(notebook, 2, "0.1，0.2")  # a syntax error, which must not stop "Run All"
    save(notebook, path)
    open_notebook(page, lab, "homework/for-students/0017-王芳.ipynb")
    cell = page.locator(".cm-content", has_text="homework.answer(1,")
    bring_into_view(cell).click()
    for key in ("End", "ArrowLeft", "ArrowLeft"):
        page.keyboard.press(key)
    page.keyboard.type(right)
    page.locator("#jp-MainMenu .lm-MenuBar-item").nth(3).click()
    page.locator(".lm-Menu-item[data-command='runmenu:run-all']").click()
    expect(page.locator(".jp-OutputArea", has_text="已作答 1 道")).to_be_attached(timeout=90_000)
    with page.expect_response(
        lambda response: response.request.method == "PUT" and "contents" in response.url
    ):
        page.keyboard.press("Control+s")
    bring_into_view(page.locator(".jp-MarkdownCell h1"))
    page.screenshot(path=tmp_path / "homework.png")
    mark(folder / "for-students", folder)
    assert sheets(folder / "marks" / "gradebook.xlsx")["成绩"][1][4:8] == [1, "第 2 题", 1, 0]
