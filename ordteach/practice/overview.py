"""The progress panel on the start page."""

import os
import time
from contextlib import suppress
from datetime import date
from html import escape
from itertools import groupby
from pathlib import Path
from threading import Thread
from typing import Any

import ipywidgets as widgets

from ordteach.errors import DataError
from ordteach.files import download_link
from ordteach.keyboard import form_style
from ordteach.practice import journal
from ordteach.practice.links import lesson_link, section_link
from ordteach.practice.markup import panel
from ordteach.practice.standing import Standing, State, standings
from ordteach.tables import NO_MATH
from ordteach.text import Text, get_language, say, speaking

_MOST_TO_REVIEW = 10
_MARKS = {
    State.SOLVED: ("✓", "#009e73", Text("答对", "solved")),
    State.HELPED: ("≈", "#b87a00", Text("看解答后答对", "solved with the solution")),
    State.UNSOLVED: ("✗", "#d55e00", Text("还没答对", "not yet")),
    State.UNTRIED: ("·", "#8c8c8c55", Text("没做过", "not tried")),
}
_CSS = """
.ordteach-progress { max-width: 58em; }
.ordteach-progress .jp-OutputPrompt, .ordteach-progress .jp-OutputArea-promptOverlay { display: none; }
.ordteach-progress .jp-RenderedHTMLCommon table { margin: 0.5em 0; font-size: inherit; table-layout: auto; }
.ordteach-progress .jp-RenderedHTMLCommon td { text-align: left; padding: 0.15em 0.8em; }
.ordteach-progress .widget-upload { width: auto; border-radius: 4px; }
.ordteach-progress a[download] { display: block; padding: 0 12px; border-radius: 4px;
  background: var(--jp-brand-color1); color: var(--jp-ui-inverse-font-color1); }
"""


class Progress:
    """Display it to see the panel. `states` and `review` hold the same for code."""

    def __init__(self) -> None:
        self.folder, self._language = journal.journal_folder(), get_language()

    @property
    def states(self) -> dict[str, State]:
        """The state of every exercise, by its id."""
        return {s.record.id: s.state for s in standings(journal.read(self.folder).attempts)}

    @property
    def review(self) -> list[str]:
        """The ids of the exercises to go back to."""
        return [id for id, state in self.states.items() if state in (State.HELPED, State.UNSOLVED)]

    def restore(self, path: str | os.PathLike[str]) -> int:
        """Add the answers in a downloaded file to those here. Returns how many were new."""
        file = Path(path).expanduser()
        try:
            return self._restore(file.read_bytes(), file.name)
        except OSError as error:
            raise DataError(
                say(
                    f"打不开“{file}”（{error.strerror}）。请检查文件名。",
                    f"Cannot open “{file}” ({error.strerror}). Check the name.",
                )
            ) from error

    def _restore(self, content: bytes, name: str) -> int:
        if self.folder is None:
            raise DataError(_nowhere())
        attempts = journal.from_bytes(content, name)
        return journal.add(self.folder, lambda _: attempts)[1]

    def __repr__(self) -> str:
        with speaking(self._language):
            return say("运行这个单元格，就能看到你的进度。", "Run this cell to see your progress.")

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        with speaking(self._language):
            return Panel(self).box._repr_mimebundle_() | {"text/plain": repr(self)}


def progress() -> Progress:
    """Your progress by lesson and what to review, from the answers that you have checked."""
    return Progress()


class Panel:
    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        # In an Output, unlike an HTML widget, JupyterLab opens links to notebooks in a tab.
        self.page, self.download, self.message = widgets.Output(), widgets.HTML(), widgets.Label()
        self.upload = widgets.FileUpload(
            description=say("恢复进度", "Restore progress"), accept=".json"
        )
        self.upload.observe(self._uploaded, "value")
        style = widgets.HTML(form_style(_CSS, "ordteach-progress"))
        buttons = widgets.HBox([self.download, self.upload, self.message, style])
        self.box = widgets.VBox([self.page, buttons]).add_class("ordteach-progress")
        seen = _changes(progress.folder)
        self.show()
        if progress.folder:
            Thread(target=self._follow, args=[seen], daemon=True).start()

    def _follow(self, seen: object) -> None:
        """Other notebooks save answers too, and the download must never lack them."""
        while self.box.comm:
            time.sleep(0.5)
            if seen != (seen := _changes(self.progress.folder)):
                self.show()

    def show(self) -> None:
        with speaking(self.progress._language):
            kept = journal.read(self.progress.folder)
            notices = kept.problems if self.progress.folder else [_nowhere()]
            html = "".join(panel(f"<p>{escape(notice)}</p>", "#d55e00") for notice in notices)
            html += _summary(standings(kept.attempts))
            data = {"text/html": f'<div class="{NO_MATH}">{html}</div>'}
            self.page.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)
            self.download.value = download_link(
                say("下载进度", "Download progress"),
                f"progress-{date.today()}.json",
                journal.to_bytes(kept.attempts),
            )

    def _uploaded(self, change: Any) -> None:
        if not change.new:
            return
        file, self.upload.value = change.new[0], ()
        with speaking(self.progress._language):
            try:
                new = self.progress._restore(bytes(file["content"]), file["name"])
                message = say(f"已恢复 {new} 条作答记录。", f"Answers restored: {new}.")
            except DataError as error:
                message = str(error)
        self.message.value = message
        self.show()


def _changes(folder: Path | None) -> object:
    with suppress(OSError):
        return {(path, path.stat().st_mtime_ns) for path in journal.files_in(folder)}
    return None


def _nowhere() -> str:
    return say(
        "这里不保存答案。请在课程文件夹里打开笔记本，或把环境变量 ORDTEACH_PROGRESS 设为一个文件夹。",
        "Answers are not saved here. Open the notebook in the course folder, or set the environment variable ORDTEACH_PROGRESS to a folder.",
    )


def _mark(state: State, title: str = "") -> str:
    sign, colour, _ = _MARKS[state]
    style = f"display:inline-block;width:1.4em;margin-right:3px;text-align:center;border-radius:3px;color:#fff;background:{colour}"
    return f'<span title="{escape(title)}" style="{style}">{sign}</span>'


def _solved(some: list[Standing]) -> int:
    return sum(standing.state is State.SOLVED for standing in some)


def _summary(everything: list[Standing]) -> str:
    lessons = {n: list(some) for n, some in groupby(everything, lambda s: s.record.lesson)}
    solved, total = _solved(everything), len(everything)
    lead = say(f"{total} 道题，已答对 <b>{solved}</b> 道。", f"<b>{solved}</b> of {total} solved.")
    # Someone who has skipped ahead wants to go on from there.
    reached = max((s.record.lesson for s in everything if s.state is not State.UNTRIED), default=0)
    unfinished = [n for n, some in lessons.items() if any(s.state is State.UNTRIED for s in some)]
    if unfinished:
        following = next((n for n in unfinished if n >= reached), unfinished[0])
        lead += say("接下来：", " Next: ") + lesson_link(following)
    rows = "".join(
        f"<tr><td>{lesson_link(n)}</td>"
        f"<td>{''.join(_mark(s.state, str(s.record.title)) for s in some)}</td>"
        f"<td>{_solved(some)}/{len(some)}</td></tr>"
        for n, some in lessons.items()
    )
    legend = "&emsp;".join(f"{_mark(state)} {words}" for state, (*_, words) in _MARKS.items())
    return f"<p>{lead}</p>{_review(everything)}<table>{rows}</table><p>{legend}</p>"


def _review(everything: list[Standing]) -> str:
    due = [standing for standing in everything if standing.reason]
    items = [
        f"<li><b>{escape(str(record.title))}</b> · {escape(reason)} → "
        + (section_link(at) if at else lesson_link(record.lesson))
        + "</li>"
        for record, _, reason, at in due[:_MOST_TO_REVIEW]
    ]
    if (more := len(due) - len(items)) > 0:
        items.append(f"<li>{say(f'另有 {more} 道，见下表', f'and {more} more, in the table')}</li>")
    heading = say("建议复习", "To review")
    return f"<p><b>{heading}</b></p><ul>{''.join(items)}</ul>" if items else ""
