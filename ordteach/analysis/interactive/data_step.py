"""Step 1: where the data come from, how the file is read, and the preview."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd

from ordteach import datasets
from ordteach.analysis.interactive import parts, preview
from ordteach.analysis.interactive.parts import NOTHING, note
from ordteach.analysis.interactive.step import Plan, Step
from ordteach.analysis.interactive.table import OpenTable
from ordteach.analysis.interactive.upload import MOST_MEGABYTES, Upload
from ordteach.analysis.interactive.words import explained, label
from ordteach.analysis.opening.formats import SUFFIXES, load
from ordteach.analysis.reading import SheetError, read_table
from ordteach.analysis.sample import survey_file
from ordteach.errors import DataError
from ordteach.files import download_link
from ordteach.fitting.columns import as_frame, read_column
from ordteach.text import Text, get_language, say

_SAMPLE = "sample"
_ENCODINGS = ["utf-8", "gb18030", "big5", "shift_jis", "euc-kr", "utf-16", "cp1252", "cp1251"]
_MOST_NOTES = 6


def on_binder() -> bool:
    return any(name.startswith("BINDER_") for name in os.environ)


class DataStep(Step):
    number, title = 1, Text("打开数据", "Open your data")

    def build(self) -> list[widgets.Widget]:
        self.table: OpenTable | None = None
        self._opener: Callable[[], OpenTable] | None = None
        self._home = Path.cwd()
        self.upload = Upload(
            say("上传文件", "Upload a file"),
            lambda *file: self._act(partial(self._open_upload, *file)),
            lambda *file: self._act(partial(self._too_large, *file)),
        )
        self.folder = self.watch(parts.dropdown(""), self._open_from_folder)
        self.look_again = self.watch(parts.button(say("刷新", "Refresh"), "refresh"), self._refresh)
        self._list_folder()
        # Travel choices have a row for each option, which is fit_choice's job.
        names = [name for name in datasets.names() if name != "travelmode"]
        examples = [
            (say("或选一份自带的数据…", "or a bundled data set…"), NOTHING),
            (say("问卷导出示例（第 15 课）", "A survey export (lesson 15)"), _SAMPLE),
            *((str(datasets.info(name).title), name) for name in names),
        ]
        self.example = self.watch(parts.dropdown("", examples), self._open_example)
        automatic = (say("自动", "automatic"), NOTHING)
        rows = [(say("0（没有列名）", "0 (no names)"), 0), *parts.named(range(1, 51))]
        self.reading = {
            "sheet": parts.dropdown(label("sheet"), [automatic]).add_class("ot-narrow"),
            "header": parts.dropdown(label("header"), [automatic, *rows]),
            "decimal": parts.dropdown(label("decimal"), [automatic, *parts.named(".,")]),
            "encoding": parts.dropdown(label("encoding"), [automatic, *parts.named(_ENCODINGS)]),
        }
        for control in self.reading.values():
            self.watch(control, self._read)
        views = [(say("各列概况", "Columns"), False), (say("前 5 行", "First 5 rows"), True)]
        self.records = self.watch(parts.toggles(views, False), self._draw)
        self.message, self.preview = parts.html(), parts.html(name="preview")
        self._link = parts.html(name="link")
        self._options = parts.box("row", self.reading.values())
        for control in (self.folder, self.example):
            control.add_class("ot-narrow").tooltip = control.options[0][0]
        sources = parts.box("row", [self.upload.widget, self.folder, self.look_again, self.example])
        return [
            parts.html(self._introduction()),
            *(sources, self.message, self._link, self._options, self.records, self.preview),
        ]

    def _introduction(self) -> str:
        formats = say(
            f"Excel、CSV、SPSS 或 Stata 文件都可以。超过 {MOST_MEGABYTES} MB 的，请拖进左侧的文件列表，点“刷新”，再从文件夹里选。",
            f"Excel, CSV, SPSS or Stata. Over {MOST_MEGABYTES} MB? Drag the file into the file list on the left, press Refresh and pick it from the folder.",
        )
        public = say(
            "你正在使用 Binder：上传的文件会传到一台公共服务器上。含有个人信息或须保密的数据请不要上传，改在自己的电脑上安装 ordteach。",
            "You are on Binder: an upload goes to a public server. Do not upload personal or confidential data; install ordteach on your own computer for those.",
        )
        return note(public, "ask") * on_binder() + note(formats)

    def applies(self, plan: Plan) -> bool:
        return True

    def fill(self, plan: Plan) -> str | None:
        plan.table = self.table
        parts.show(self.records, self.table)
        parts.show(self._options, self._opener and (not self.table or self.table.file))
        parts.show(self.reading["sheet"], len(self.reading["sheet"].options) > 2)
        return None if self.table else say("请打开一份数据", "Open some data")

    def open(self, source: Any) -> None:
        """A path or a frame."""
        if isinstance(source, str | os.PathLike):
            self._start(partial(self._from_path, source, repr(os.fspath(source))))
        else:
            self._start(partial(_from_frame, source))

    def _open_upload(self, name: str, content: bytes) -> None:
        advice = say(
            f"上传的文件只在内存里。运行这段代码之前，请把“{name}”放进笔记本所在的文件夹。",
            f"An upload is held in memory only. Put “{name}” in the notebook's folder before you run this code.",
        )
        self._start(lambda: replace(self._from_bytes(content, name), advice=advice))

    def _too_large(self, name: str, size: int) -> None:
        self._start(None)
        megabytes = f"{size / 2**20:.1f}"
        self.message.value = note(
            say(
                f"“{name}”有 {megabytes} MB，而 Jupyter 通常只让 {MOST_MEGABYTES} MB 以内的文件通过这个按钮。如果预览没有随即出现，请把文件拖进左侧的文件列表（与笔记本同一个文件夹），点“刷新”，再从文件夹里选它。",
                f"“{name}” is {megabytes} MB, and Jupyter normally lets only {MOST_MEGABYTES} MB through this button. Unless a preview appears in a moment, drag the file into the file list on the left (the notebook's folder), press Refresh and pick it from the folder.",
            ),
            "ask",
        )

    def _list_folder(self) -> None:
        # Excel keeps a lock file, ~$name.xlsx, beside an open workbook.
        files = [path for path in self._home.glob("[!.~]*") if path.suffix.lower() in SUFFIXES]
        prompt = say("或选文件夹里的文件…", "or a file in this folder…")
        names = sorted(path.name for path in files)
        parts.offer(self.folder, [(prompt, NOTHING), *parts.named(names)])

    def _refresh(self) -> None:
        """The open file is read again too, since it may have been corrected."""
        self._list_folder()
        if self._opener and not self.example.value:
            self._read()

    def _open_from_folder(self) -> None:
        if name := self.folder.value:
            self._start(partial(self._from_path, self._home / name, repr(name)), self.folder)

    def _open_example(self) -> None:
        if self.example.value == _SAMPLE:
            self._start(partial(self._from_path, survey_file(), ""), self.example)
        elif self.example.value:
            self._start(partial(_from_bundle, self.example.value), self.example)

    def _start(self, opener: Callable[[], OpenTable] | None, chosen_in: Any = None) -> None:
        for control in (self.folder, self.example, *self.reading.values(), self.records):
            if control is not chosen_in:
                control.index = 0
        self._offer_sheets([])
        self._opener = opener
        self._read()

    def _read(self) -> None:
        self.table, self.preview.value, self._link.value = None, "", ""
        if not self._opener:
            return
        self.message.value = note(say("正在读取…", "Reading…"), "good")
        try:
            self.table = self._opener()
        except SheetError as error:
            self._offer_sheets(error.sheets)
            several = say(
                "这个文件有几张工作表。请在下面选择要分析的那一张。",
                "This file has several sheets. Choose the one to analyse below.",
            )
            self.message.value = note(several, "ask")
        except DataError as error:
            self.message.value = note(explained(error), "error")
        else:
            self._offer_sheets(self.table.source.sheets)
            self.message.value = self._findings(self.table)
            self._draw()

    def _offer_sheets(self, sheets: Any) -> None:
        control = self.reading["sheet"]
        parts.offer(control, [control.options[0], *parts.named(sheets)])

    def _given(self) -> dict[str, Any]:
        return {name: c.value for name, c in self.reading.items() if c.value != NOTHING}

    def _from_bytes(self, content: bytes, name: str) -> OpenTable:
        frame = read_table(content, name=name, warn=False, **self._given())
        return OpenTable(frame, repr(name), {"name": name, **self._given()}, content)

    def _from_path(self, path: Any, code: str) -> OpenTable:
        content, source = load(path, None)
        table = replace(self._from_bytes(content, source.name), code=code)
        if Path(path) == survey_file():
            text = say("下载这个文件，用 Excel 打开看看", "Download this file to see it in Excel")
            self._link.value = download_link(text, source.name, content)
            table.about = datasets.credit("housing")
            table.code = f"survey_file({get_language()!r})"
            table.imports = "from ordteach.analysis.sample import survey_file\n"
        return table

    def _findings(self, table: OpenTable) -> str:
        source, (rows, columns) = table.source, table.frame.shape
        where = source.name + f" › {source.sheet}" * (len(source.sheets) > 1)
        size = say(f"{rows:,} 行，{columns:,} 列。", f"{rows:,} rows and {columns:,} columns. ")
        notes = [explained(text) for text in [*source.notes, *source.doubts.values()]]
        more = "".join(map(note, notes[_MOST_NOTES:]))
        return (
            note(where + say("：", ": ") * bool(where) + size + table.about, "good")
            + "".join(map(note, notes[:_MOST_NOTES]))
            + f"<details><summary>{say('更多', 'More')}</summary>{more}</details>" * bool(more)
        )

    def _draw(self) -> None:
        if self.table:
            draw = preview.first_rows if self.records.value else preview.by_column
            self.preview.value = draw(self.table)


def _from_frame(data: Any) -> OpenTable:
    frame: pd.DataFrame = as_frame(data).rename(columns=str).copy()
    for name in frame.columns[frame.columns.duplicated()]:
        read_column(frame, name)  # explains what to do about two columns of one name
    advice = say("data 是你交给工作台的那张表。", "data is the frame that you gave the workbench.")
    return OpenTable(frame, "data", advice=advice)


def _from_bundle(name: str) -> OpenTable:
    info = datasets.info(name)
    roles = {"outcome": str(info.outcome), "weights": str(info.weights or NOTHING)}
    if name == "respdis":
        roles["cluster"] = str(info.variables[0].name)
    about = say("", " ").join([str(info.summary), str(info.credit)])
    code = f"ot.datasets.{name}({get_language()!r})"
    return OpenTable(datasets.load(name), code, roles=roles, about=about)
