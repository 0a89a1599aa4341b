"""Every exercise in the bank, in every variant and both languages."""

import re
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import ordteach as ot
from ordteach.practice import Choice, Exercise, Function, Number, Outcome, Vector
from ordteach.practice.bank import lessons, records
from ordteach.tables import width
from tools.notebooks import NUMBERED

RECORDS = list(records())
CHINESE = re.compile(r"[\u3000-\u303f\u4e00-\u9fff\uff00-\uffef]")


def telling_variants(record):
    return list(filter(record.suits_a_student, range(len(record.variants))))


def written(value, digits):
    return ", ".join(f"{x:.{digits}f}" for x in np.ravel(value))


def numbers_in(text):
    found = re.findall(r"(-?\d+(?:\.\d+)?)(?:/([1-9]\d*))?(%?)", text.replace("−", "-"))
    return np.array([float(a) / float(b or 1) / (100 if sign else 1) for a, b, sign in found])


def try_numbers(q, hints):
    record, values = q.record, q.case.values
    right = np.ravel(record.solver(values))
    assert q.check(right).correct
    assert q.check(written(right, record.digits)).correct
    if isinstance(record, Vector) and record.probabilities:
        assert right.sum() == pytest.approx(1), "set probabilities=False"
    answers = {"right": right} | {w.name: np.ravel(w.solver(values)) for w in record.wrong}
    for a, b in combinations(answers, 2):
        gap = np.abs(answers[a] - answers[b]).max()
        assert gap > 2 * record.tolerance, f"variant {q.variant}: {a} and {b} are too close"
    feedback = []
    for wrong in record.wrong:
        for answer in (answers[wrong.name], written(answers[wrong.name], record.digits)):
            result = q.check(answer)
            assert (result.outcome, result.misconception) == (Outcome.WRONG, wrong.name)
        feedback.append(result.feedback)

    def appears(value, text):
        return bool(np.any(np.abs(numbers_in(text) - value) <= record.tolerance))

    assert all(appears(value, q.solution()) for value in right), "the solution lacks the answer"
    secrets = [value for value in right if not appears(value, q.prompt)]
    for text in hints + feedback:
        leaked = [value for value in secrets if appears(value, text)]
        # One round entry of a vector, such as 0.5, may well turn up by chance.
        telling = [value for value in leaked if abs(value - round(value, 1)) > 1e-9]
        assert not telling and not (leaked and len(leaked) == len(right)), f"leak: {text}"
    return feedback


def try_choice(q, hints):
    options = q.record.lettered(q.case)
    right = [letter for letter, option in options.items() if option.right]
    assert 0 < len(right) < len(options) and (q.record.multiple or len(right) == 1)
    assert len(set(q.options.values())) == len(options)
    assert q.check(right).correct
    feedback = []
    for letter in options.keys() - right:
        result = q.check([letter, *right] if q.record.multiple else letter)
        assert (result.outcome, result.misconception) == (Outcome.WRONG, options[letter].name)
        feedback.append(result.feedback)
    for letter in right:
        result = q.check([other for other in right if other != letter])
        assert result.misconception == (f"missed-{options[letter].name}" if right[1:] else None)
        assert not result.correct
        answer = q.options[letter].rstrip("。.")
        if len(answer) > 8 and answer not in q.stem:
            assert not any(answer in text for text in hints + feedback), f"leak: {answer}"
    return [*feedback, q.check(right).feedback]


def try_function(q, hints):
    def defined(source):
        namespace = {}
        exec(source, namespace)
        return namespace[q.starter.name]

    code = re.search(r"```python\n(.*)\n```", q.solution(), re.DOTALL)[1]
    assert q.check(q.record.solver).correct
    assert q.check(defined(code)).correct
    assert q.check(defined(q.starter.source)).outcome is Outcome.NOT_ATTEMPTED
    feedback = []
    for wrong in q.record.wrong:
        result = q.check(wrong.solver)
        assert (result.outcome, result.misconception) == (Outcome.WRONG, wrong.name)
        feedback.append(result.feedback)
    last_line = code.splitlines()[-1].strip().removeprefix("return ")
    if len(last_line) > 15:
        assert not any(last_line in text for text in hints + feedback), f"leak: {last_line}"
    return [*feedback, q.case.fill(q.record.summary)]


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record.id)
def test_every_variant(record, language):
    tries = {Number: try_numbers, Choice: try_choice, Function: try_function}
    attempt = next(tries[kind] for kind in tries if isinstance(record, kind))
    prompts = set()
    variants = telling_variants(record)
    assert variants[0] == 0, "the classroom's numbers do not tell the methods apart"
    for variant in variants:
        q = Exercise(record, variant=variant)
        hints = [q.case.fill(hint) for hint in record.hints]
        feedback = attempt(q, hints)
        prose = [q.title, q.case.fill(record.prompt), *hints, *feedback]
        prose += [q.case.fill(record.why)] if record.why else []
        prose += [q.solution(), str(record.solution)]
        for text in prose:
            assert bool(CHINESE.search(text)) == (language == "zh"), text
        if language == "en":
            assert not CHINESE.search(q.prompt + q.prompt.html)
        else:  # an option may be a bare formula, but not an English sentence
            for text in q.options.values():
                assert CHINESE.search(text) or not re.search(r"([a-z]{2,} ){4}", text), text
        for html in (q.prompt.html, q.solution().html):
            assert "**" not in re.sub(r"<(code|pre|table).*?</\1>", "", html, flags=re.DOTALL)
        assert q.check(...).outcome is Outcome.NOT_ATTEMPTED
        prompts.add(q.prompt.html)
    assert len(prompts) == len(variants), "two variants read the same"


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record.id)
def test_record_is_complete(record):
    names = [item.name for item in (record.options if isinstance(record, Choice) else record.wrong)]
    assert names and record.hints and len(set(names)) == len(names)
    assert all(re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name) for name in [record.id, *names])


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record.id)
def test_a_numeric_exercise_gives_a_class_thirty_variants(record):
    if isinstance(record, Number):
        cases = [record.case(variant, "") for variant in telling_variants(record)[1:]]
        assert len(cases) >= 30
        answers = {written(record.solver(case.values), record.digits) for case in cases}
        assert len(answers) >= 20, "too many students could swap answers"


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record.id)
def test_each_misconception_has_a_label_and_a_section_of_a_lesson(record):
    items = record.mistakes()
    for item in items:
        assert CHINESE.search(item.label.zh) and not CHINESE.search(item.label.en)
        assert width(item.label.zh) <= 48 and len(item.label.en) <= 64, item.label
        assert "{" not in item.label.zh + item.label.en
    for section in [record.section, *(item.section for item in items if item.section)]:
        source = NUMBERED[section.lesson].read_text(encoding="utf-8")
        headings = re.findall(r"^##+ (.+)", source, re.MULTILINE)
        assert section.zh in headings and section.en in headings


@pytest.mark.parametrize("lesson", lessons())
def test_each_lesson_has_all_three_levels(lesson):
    assert {record.level for record in records(lesson)} == {1, 2, 3}


@pytest.mark.parametrize("lesson", lessons())
def test_each_lesson_has_five_exercises_of_its_own(lesson):
    assert len(ot.exercise_ids(lesson=lesson)) >= 5
    assert {record.lesson for record in records(lesson)} == {lesson}


def test_ids_are_unique():
    assert [id for id, count in Counter(ot.exercise_ids()).items() if count > 1] == []


def test_the_right_option_has_no_favourite_place():
    choices = [record for record in RECORDS if isinstance(record, Choice) and not record.multiple]
    places = Counter(
        letter
        for record in choices
        for letter, option in record.lettered(Exercise(record).case).items()
        if option.right
    )
    assert max(places.values()) <= 3 + 0.4 * len(choices)
