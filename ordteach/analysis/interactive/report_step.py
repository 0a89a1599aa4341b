"""Step 7: the run, its report, the downloads and the Python that repeats it."""

from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from ordteach.analysis import saving
from ordteach.analysis.interactive import parts
from ordteach.analysis.interactive.data_step import on_binder
from ordteach.analysis.interactive.missing_step import MissingStep
from ordteach.analysis.interactive.model_step import ModelStep
from ordteach.analysis.interactive.parts import note
from ordteach.analysis.interactive.step import Act, Plan, Step
from ordteach.analysis.interactive.table import OpenTable
from ordteach.analysis.interactive.words import explained, wording
from ordteach.analysis.report import Report, analyze
from ordteach.analysis.skips import CodeError
from ordteach.errors import DataError, SeparationError
from ordteach.files import download_link
from ordteach.text import Text, listed, say

_FORMATS = {"docx": "Word", "html": "HTML"}


class ReportStep(Step):
    number, title = 7, Text("运行，阅读报告", "Run, and read the report")

    def __init__(self, act: Act, missing: MissingStep, model: ModelStep) -> None:
        self._missing, self._model = missing, model
        super().__init__(act)

    def build(self) -> list[widgets.Widget]:
        self.report: Report | None = None
        self.code, self.stale = "", False
        self._files: dict[str, bytes] = {}
        self._home, self._plan = Path.cwd(), Plan()
        self._reported: Any = None  # the choices behind the report
        self._tried: Any = None  # and behind the last press of Run
        self._error = ""
        self.run = self.watch(parts.button(say("运行", "Run"), "play"), self._run)
        self.run.button_style = "primary"
        self.progress, self._doing = widgets.FloatProgress(max=1), parts.html()
        firth = say("用 Firth 惩罚重新运行", "Run again with Firth's penalty")
        self.remedy = self.watch(parts.button(firth), self._run_with_firth)
        self.save = self.watch(
            parts.button(say("存到笔记本旁边", "Save beside the notebook"), "save"), self._save
        )
        self.message, self.saved = parts.html(), parts.html()
        self.downloads, self.page = parts.html(name="download"), parts.html()
        self._python = parts.html(name="code")
        taking = parts.box("row", [self.downloads, self.save])
        self._result = parts.box("column", [taking, self.saved, self.page, self._python])
        parts.show(self.progress, False)
        parts.show(self.remedy, False)
        parts.show(self.save, not on_binder())  # its folder is gone when the session ends
        running = parts.box("row", [self.run, self.progress, self._doing])
        return [running, self.message, parts.box("row", [self.remedy]), self._result]

    def applies(self, plan: Plan) -> bool:
        return bool(plan.arguments.get("predictors") or self.report)

    def fill(self, plan: Plan) -> str | None:
        self._plan = replace(plan, open_questions=[*plan.open_questions])
        choices = _choices(plan)
        self.stale = bool(self.report and (choices != self._reported or plan.open_questions))
        if choices != self._tried:
            self._error = ""
            parts.show(self.remedy, False)
        waiting = say("还不能运行。", "Not ready to run. ") + say("；", ". ").join(
            plan.open_questions
        )
        stale = say(
            "选项或数据已经改变，下面仍是上一次的结果。",
            "The choices or the data have changed, and what is below is from the earlier run.",
        )
        if not plan.open_questions:
            stale += say("点“运行”更新。", " Press Run to update it.")
        self.message.value = (
            note(waiting + say("。", "."), "ask") * bool(plan.open_questions)
            + note(self._error, "error")
            + note(stale, "ask") * self.stale
        )
        self.run.disabled = bool(plan.open_questions)
        parts.show(self._result, self.report)
        parts.mark(self._result, "stale", self.stale)
        if self.stale:
            return say("结果已过时", "The result is out of date")
        return None if self.report else say("尚未运行", "Not run yet")

    def _run(self) -> None:
        table, arguments = self._plan.table, self._plan.arguments
        if not table or self._plan.open_questions or _choices(self._plan) == self._reported:
            return
        self._tried, self._error, self.message.value = _choices(self._plan), "", ""
        parts.show(self.remedy, False)
        parts.show(self.progress, True)
        try:
            options = {**table.file, **arguments}
            report = analyze(table.frame, **options, progress=self._tell, wording=wording)
            self._tell(1, say("写入 Word 文件", "Writing the Word file"))
            self._present(report, table)
            self._reported = self._tried
        except CodeError as error:
            self._missing.ask(error.codes)
            self._error = explained(error)
        except DataError as error:
            self._error = explained(error)
            offered = isinstance(error, SeparationError) and "Firth" in str(error)
            parts.show(self.remedy, offered and not arguments["penalty"])
        finally:
            parts.show(self.progress, False)
            self._doing.value = ""

    def _run_with_firth(self) -> None:
        self._model.firth.value = True
        self._plan.arguments = {**self._plan.arguments, "penalty": "firth"}
        self._run()

    def _tell(self, share: float, step: str) -> None:
        self.progress.value, self._doing.value = share, note(f"{step}…")

    def _present(self, report: Report, table: OpenTable) -> None:
        name = say("分析报告", "report")
        self._files = {f"{name}.{kind}": report.to_bytes(kind) for kind in _FORMATS}
        self.report, self.code = report, table.imports + report.code_for(table.code)
        self.downloads.value = "".join(
            download_link(say(f"下载 {program} 报告", f"Download {program}"), *file)
            for program, file in zip(_FORMATS.values(), self._files.items(), strict=True)
        )
        # Some systems hide scroll bars, and the first page then looks like the whole report.
        scroll = say(
            "在框内向下滚动，阅读整份报告。", "Scroll inside the frame to read the whole report."
        )
        self.page.value = note(scroll) + (
            f'<div class="ot-scroll ot-report" tabindex="0">{report._repr_html_()}</div>'
        )
        keep = say(
            "工作台里的选项不随笔记本保存。把这几行 Python 复制到一个新单元格里，以后就能重做同样的分析。",
            "The workbench's choices are not saved with the notebook. Copy this Python into a new cell, and you can repeat the analysis at any time. ",
        )
        self._python.value = f"{note(keep + table.advice)}<pre>{escape(self.code)}</pre>"
        self.saved.value = ""

    def _save(self) -> None:
        try:
            # Even an unedited report may be another model's, so only an identical file is reused.
            names = [
                saving.save(content, self._home / name, content.__eq__).name
                for name, content in self._files.items()
            ]
            self.saved.value = note(say("已保存：", "Saved: ") + listed(names), "good")
        except DataError as error:
            self.saved.value = note(error, "error")


def _choices(plan: Plan) -> object:
    """A file that was read again with the same content has not changed."""
    return plan.table and (plan.table.content or plan.table, plan.table.file), plan.arguments
