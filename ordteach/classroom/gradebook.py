"""The teacher's workbook of marks."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ordteach.classroom.assigning import question_headings, student_cells, student_headings
from ordteach.classroom.assignment import Assignment
from ordteach.classroom.misconceptions import Misconception
from ordteach.classroom.output import Sheet, workbook
from ordteach.classroom.scoring import Script
from ordteach.practice import Outcome
from ordteach.text import listed, say


class Problem(NamedTuple):
    kind: str
    student: str = ""
    file: str = ""
    detail: str = ""

    def __str__(self) -> str:
        text = " · ".join(filter(None, self))
        return "".join(c if c.isprintable() else " " for c in text)


def gradebook(
    assignment: Assignment,
    scripts: Sequence[Script],
    misconceptions: Sequence[Misconception],
    problems: Sequence[Problem],
) -> bytes:
    markable, by_token = list(scripts[0].marks), {s.paper.token: s for s in scripts}
    questions = [question_headings(assignment)[i] for i in markable]
    marks, answers = [], []
    for paper in assignment.papers:
        row: list[object] = [*student_cells(paper)]
        if script := by_token.get(paper.token):
            points = [mark.points for mark in script.marks.values()]
            status = listed(dict.fromkeys(script.notices))
            marks.append([*row, script.percent, script.points, status, *points])
            answers.append([*row, *script.answers, script.file])
        else:
            # No mark is not a mark of 0.
            marks.append([*row, None, None, say("未交", "Missing"), *[None] * len(markable)])
    totals = [
        say("百分制", "Percent"),
        say(f"得分（满分 {len(markable)}）", f"Points (of {len(markable)})"),
        say("需留意", "To look at"),
    ]
    by_question = []
    for index, heading in zip(markable, questions, strict=True):
        counts = Counter(script.marks[index].result.outcome for script in scripts)
        mean = sum(script.marks[index].points for script in scripts) / len(scripts)
        by_question.append([heading, round(mean, 2), *(counts[outcome] for outcome in Outcome)])
    chinese = ["答对", "就差一点", "答错", "未作答", "读不出", "函数出错"]
    outcomes = [say(zh, outcome.capitalize()) for zh, outcome in zip(chinese, Outcome, strict=True)]
    question, file = say("题目", "Question"), say("文件", "File")
    common = [
        [
            questions[markable.index(m.question)],
            m.label,
            len(m.papers),
            m.section,
            m.name,
            listed(m.papers, 5000),
        ]
        for m in misconceptions
    ]
    common_header = [question, say("误解", "Misconception"), say("人数", "Students")]
    common_header += [say("对应章节", "Section"), "id", say("学生", "Who")]
    problem_header = [say("情况", "What"), say("学生", "Student"), file, say("说明", "Details")]
    return workbook(
        {
            say("成绩", "Marks"): Sheet(student_headings() + totals + questions, marks, 2),
            say("需留意", "To look at"): Sheet(problem_header, problems),
            say("各题", "Questions"): Sheet(
                [question, say("平均分", "Mean"), *outcomes], by_question
            ),
            say("误解", "Misconceptions"): Sheet(common_header, common),
            say("原始答案", "Answers"): Sheet([*student_headings(), *questions, file], answers, 2),
        }
    )
