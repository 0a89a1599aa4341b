"""`ordteach mark`: from what a class handed in to its marks."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ordteach.classroom.assignment import Assignment, Paper, load
from ordteach.classroom.feedback import feedback_page
from ordteach.classroom.gathering import File, gather
from ordteach.classroom.gradebook import Problem, gradebook
from ordteach.classroom.misconceptions import count_misconceptions, picture
from ordteach.classroom.output import refuse_if_taken, write_folder
from ordteach.classroom.scoring import Scorer, Script
from ordteach.classroom.submission import read_submission
from ordteach.errors import DataError
from ordteach.files import free_name
from ordteach.text import listed, say, speaking
from ordteach.waiting import steps

_MOST_PRINTED = 15
# What assign and mark wrote, met again when the homework's own folder is marked.
_OWN = re.compile(
    r"(^|/)(for-teacher/(assignment\.json|answer-key\.xlsx)"
    r"|marks(-\d+)?/(gradebook\.xlsx|misconceptions\.svg|feedback/[^/]+\.html))$"
)


def mark(handed_in: Path, key: Path, out: Path | None = None) -> str:
    """Writes a new folder, in the homework's language, and returns what to tell the teacher."""
    assignment = load(key)
    out = out or free_name((key if key.is_dir() else key.parent) / "marks")
    refuse_if_taken(out)
    with speaking(assignment.language):
        marking = Marking(assignment)
        for file in steps(gather(handed_in), say("批改", "Marking")):
            if not _OWN.search(file.name):
                marking.take(file, (handed_in.resolve() / file.name).parent.name)
        scripts = marking.finish()
        if scripts:
            write_folder(out, _files(assignment, scripts, marking.problems))
    lines = [f"  {problem}" for problem in marking.problems]
    if not scripts:
        lead = say(
            f"“{handed_in}”里没有《{assignment.title}》的作业。请检查文件夹和 --key。",
            f"“{handed_in}” holds no work on “{assignment.title}”. Check the folder and --key.",
        )
        raise DataError("\n".join([lead, *lines[:5]]))
    mean = sum(script.percent for script in scripts) / len(scripts)
    lead = say(
        f"{len(assignment.papers)} 名学生，已批改 {len(scripts)} 份，平均 {mean:.1f} 分。结果在 {out}：\n"
        "  gradebook.xlsx（成绩册）、misconceptions.svg（常见误解）、feedback（每人一份反馈）",
        f"Marked {len(scripts)} of {len(assignment.papers)}, with a mean of {mean:.1f}%. In {out}:\n"
        "  gradebook.xlsx, misconceptions.svg, and feedback (a page for each student)",
    )
    if lines:
        lead += say(
            f"\n有 {len(lines)} 项需要留意，全部列在成绩册里：",
            f"\nThings to look at, all listed in the gradebook: {len(lines)}",
        )
    return "\n".join([lead, *lines[:_MOST_PRINTED], *["  …"] * (len(lines) > _MOST_PRINTED)])


def _files(
    assignment: Assignment, scripts: list[Script], problems: list[Problem]
) -> Iterator[tuple[str, bytes]]:
    counts = count_misconceptions(assignment, scripts)
    yield "gradebook.xlsx", gradebook(assignment, scripts, counts, problems)
    yield "misconceptions.svg", picture(assignment, scripts, counts).encode("utf-8")
    for script in steps(scripts, say("写反馈", "Writing feedback")):
        name = re.sub(r"[^\w-]", "_", script.paper.file)
        yield f"feedback/{name}.html", feedback_page(assignment, script)


class Marking:
    """Takes files one at a time, and keeps a list of whatever the teacher should look at."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment, self.scorer = assignment, Scorer(assignment)
        self._papers = {paper.token: paper for paper in assignment.papers}
        self._scripts: dict[str, list[Script]] = defaultdict(list)
        self._files: list[Problem] = []
        self.problems = [
            Problem(
                say("无法批改", "Cannot mark"),
                detail=say(
                    f"第 {i + 1} 题（{question.get('id')}）在 assignment.json 里的记录已损坏，或属于更新的版本；不计入总分",
                    f"Question {i + 1} ({question.get('id')}) is damaged in assignment.json, or is from a newer release; it is left out of the total",
                ),
            )
            for i, question in enumerate(assignment.questions)
            if i not in self.scorer.markable
        ]
        if not self.scorer.markable:
            raise DataError("\n".join(map(str, self.problems)))

    def take(self, file: File, folder: str) -> None:
        def refuse(kind: str, detail: str) -> None:
            self._files.append(Problem(kind, "", file.name, detail))

        foreign = say("无关文件", "Foreign")
        if file.problem:
            return refuse(say("未读取", "Not read"), file.problem)
        try:
            submission = read_submission(file.content)
        except ValueError:
            detail = say("不是完整的笔记本，请让学生重交", "Not a whole notebook: ask for it again")
            return refuse(say("文件损坏", "Damaged"), detail)
        if submission is None:
            return refuse(foreign, say("不是作业笔记本", "A notebook, but not homework"))
        if submission.assignment != self.assignment.id:
            return refuse(foreign, say("是另一份作业", "From another assignment"))
        if (paper := self._papers.get(submission.token)) is None:
            detail = say(
                "这名学生不在本次布置的名单里，或题目与本次布置的不同",
                "The student is not on this roster, or was set other numbers",
            )
            return refuse(foreign, detail)
        script = Script(paper, file.name, file.saved, self.scorer.marks(paper, submission))
        # A blank that still lies where it was handed out would turn "missing" into a mark of 0.
        if not (script.is_blank and folder == "for-students"):
            self._scripts[paper.token].append(script)

    def finish(self) -> list[Script]:
        """One script for each student who handed in, in the roster's order."""
        self.problems += sorted(self._files)
        scripts = [self._chosen(paper) for paper in self.assignment.papers]
        return [script for script in scripts if script]

    def _chosen(self, paper: Paper) -> Script | None:
        if not (scripts := self._scripts[paper.token]):
            self.problems.append(Problem(say("未交", "Missing"), str(paper)))
            return None
        # Not a classmate's copy of the notebook, nor the blank that was handed out, nor a draft.
        *others, script = sorted(
            scripts,
            key=lambda s: (not s.is_blank, not self._named_for(s), s.answered, s.saved, s.file),
        )

        def note(kind: str, file: str, detail: str) -> None:
            self.problems.append(Problem(kind, str(paper), file, detail))
            script.notices.append(kind)

        for other in others:
            same = say("答案相同", "the answers are the same")
            differs = say(
                f"这一份得 {other.percent:g} 分", f"this one would score {other.percent:g}%"
            )
            detail = same if other.answers == script.answers else differs
            marked = say(
                f"批改的是“{script.file}”；{detail}", f"“{script.file}” was marked; {detail}"
            )
            note(say("重复", "Duplicate"), other.file, marked)
        for one in scripts:
            if names := listed(self._named_for(one)):
                detail = say(
                    f"文件名写的是 {names}，里面却是 {paper} 的题",
                    f"The file is named for {names}, but holds the questions of {paper}",
                )
                note(say("名字不符", "Wrong name"), one.file, detail)
        if script.is_blank:
            detail = say("一道题也没答，也许交之前没有保存", "No answers: perhaps it was not saved")
            note(say("空白", "Blank"), script.file, detail)
        for index, mark in script.marks.items():
            if mark.notice:
                note(say(f"第 {index + 1} 题", f"Question {index + 1}"), script.file, mark.notice)
        return script

    def _named_for(self, script: Script) -> list[Paper]:
        """The other students whom a file's path names, unless its last name is its owner's."""
        for part in reversed(script.file.casefold().split("/")):
            if _names(script.paper, part):
                break
            if others := [paper for paper in self.assignment.papers if _names(paper, part)]:
                return others
        return []


def _names(paper: Paper, text: str) -> bool:
    """Only whole numbers and words count, and no number as short as the 2 in homework-2."""
    number, name = paper.number.casefold(), paper.name.casefold()
    if len(number) > 3 and number in text and re.search(rf"(?<!\d){re.escape(number)}(?!\d)", text):
        return True
    text = text.replace("-", " ").replace("_", " ")
    whole = rf"(?<![a-z]){re.escape(name)}(?![a-z])"
    return len(name) > 1 and name in text and bool(re.search(whole, text))
