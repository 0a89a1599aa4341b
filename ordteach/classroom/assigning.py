"""`ordteach assign`: a notebook for each student, and the key for the teacher."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ordteach.classroom.assignment import FILE_NAME, Assignment, Paper, draw_up
from ordteach.classroom.frozen import right_answer
from ordteach.classroom.notebook import notebook
from ordteach.classroom.output import Sheet, refuse_if_taken, workbook, write_folder
from ordteach.practice import Record
from ordteach.practice.markup import plain
from ordteach.text import listed, say
from ordteach.waiting import steps

if TYPE_CHECKING:
    from ordteach.classroom.roster import Student


def assign(
    students: Sequence["Student"], records: Sequence[Record], out: Path, title: str | None = None
) -> str:
    """Writes the new folder `out`, and returns what to tell the teacher."""
    refuse_if_taken(out)
    lessons = listed(sorted({record.lesson for record in records}), 20)
    plural = "s" * ("," in lessons)
    title = title or say(f"第 {lessons} 课作业", f"Homework on lesson{plural} {lessons}")
    assignment = draw_up(students, records, title.encode("utf-8", "replace").decode())
    write_folder(out, _files(assignment))
    counts = len(students), len(records)
    return say(
        "{} 名学生，每人 {} 道题。\n".format(*counts)
        + f"发给学生：{out / 'for-students'}（每人一个笔记本）\n"
        + f"自己留着：{out / 'for-teacher'}（答案，以及批改要用的 {FILE_NAME}）\n"
        + f'收齐以后：ordteach mark 作业所在的文件夹或zip --key "{out}"',
        "Students: {}. Questions for each: {}.\n".format(*counts)
        + f"Hand out: {out / 'for-students'} (one notebook each)\n"
        + f"Keep: {out / 'for-teacher'} (the answers, and the {FILE_NAME} that marking needs)\n"
        + f'When the work is in: ordteach mark FOLDER_OR_ZIP --key "{out}"',
    )


def _files(assignment: Assignment) -> Iterator[tuple[str, bytes]]:
    yield f"for-teacher/{FILE_NAME}", assignment.to_bytes()
    yield "for-teacher/answer-key.xlsx", _answer_key(assignment)
    for paper in steps(assignment.papers, say("写笔记本", "Writing notebooks")):
        yield f"for-students/{paper.file}.ipynb", notebook(assignment, paper)


def student_headings() -> list[str]:
    return [say("学号", "Number"), say("姓名", "Name"), say("班级", "Class")]


def student_cells(paper: Paper) -> list[str]:
    return [paper.number, paper.name, paper.group]


def question_headings(assignment: Assignment) -> list[str]:
    return [f"{n}. {question['title']}" for n, question in enumerate(assignment.questions, 1)]


def _answer_key(assignment: Assignment) -> bytes:
    headings = question_headings(assignment)
    answers = [
        student_cells(paper)
        + [right_answer(assignment.frozen(paper, i), o) for i, o in enumerate(paper.orders)]
        for paper in assignment.papers
    ]
    first = assignment.papers[0]
    about = [
        [
            heading,
            q["id"],
            q["level"],
            q["section"],
            plain(
                assignment.frozen(first, i)["solution"]
                .replace("```python\n", "")
                .replace("```", "")
            ),
        ]
        for i, (heading, q) in enumerate(zip(headings, assignment.questions, strict=True))
    ]
    about_header = [say("题目", "Question"), "id", say("难度", "Level"), say("对应章节", "Section")]
    about_header.append(
        say(f"解答（以 {first} 的数字为例）", f"Solution, with the numbers of {first}")
    )
    return workbook(
        {
            say("答案", "Answers"): Sheet(student_headings() + headings, answers, 2),
            say("题目与解答", "Questions"): Sheet(about_header, about),
        }
    )
