"""The page that a student gets back."""

from html import escape

from ordteach.classroom.assignment import Assignment
from ordteach.classroom.frozen import right_answer
from ordteach.classroom.notebook import prompt_html
from ordteach.classroom.output import web_page
from ordteach.classroom.scoring import Script
from ordteach.practice.choices import with_letters
from ordteach.practice.markup import to_html
from ordteach.text import say


def feedback_page(assignment: Assignment, script: Script) -> bytes:
    points, most = f"{script.points:g}", len(script.marks)
    total = say(
        f"得分 <b>{points}</b> / {most}（{script.percent:g} 分）",
        f"<b>{points}</b> of {most} points ({script.percent:g}%)",
    )
    sections = dict.fromkeys(_section(assignment, script, index) for index in script.marks)
    review = "".join(f"<li>{escape(section)}</li>" for section in sections if section)
    body = f"<p>{escape(str(script.paper))} · {total}</p>"
    if review:
        body += f"<p><b>{say('建议复习', 'To review')}</b></p><ul>{review}</ul>"
    body += "".join(_question(assignment, script, index) for index in script.marks)
    return web_page(assignment.title, body)


def _section(assignment: Assignment, script: Script, index: int) -> str:
    """Where to read up on a question that earned nothing."""
    question, mark = assignment.questions[index], script.marks[index]
    known = question["misconceptions"].get(mark.result.misconception, question)
    return "" if mark.points else known["section"]


def _question(assignment: Assignment, script: Script, index: int) -> str:
    mark, order = script.marks[index], script.paper.orders[index]
    frozen = assignment.frozen(script.paper, index)
    heading = say(f"第 {index + 1} 题", f"Question {index + 1}")
    html = f"<h2>{heading}<span>{mark.points:g} / 1</span></h2>{prompt_html(frozen, order)}"
    if mark.answer:
        tag = "pre" if "\n" in mark.answer else "code"
        html += f"<div style='margin:0.5em 0'>{say('你的答案：', 'Your answer: ')}<{tag}>{escape(mark.answer)}</{tag}></div>"
    html += mark.result._repr_html_()
    if section := _section(assignment, script, index):
        html += f"<p>{say('回看', 'Revisit ')}{escape(section)}</p>"
    solution = frozen["solution"]
    if order:
        solution = with_letters(right_answer(frozen, order), solution)
    shown = "" if mark.result.correct else " open"
    return f"{html}<details{shown}><summary>{say('解答', 'Solution')}</summary>{to_html(solution)}</details>"
