import subprocess
import sys
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from hashlib import sha256
from itertools import count
from math import exp, log

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ordteach as ot
from ordteach.practice import Exercise, Outcome
from ordteach.practice.markup import fill, to_html
from ordteach.practice.reading import read_numbers
from ordteach.practice.record import draw
from ordteach.text import Text

RIGHT = [1 / 3, 1 / 4, 5 / 12]
FUNCTION = "write-multinomial-probabilities"


@pytest.mark.parametrize(
    "answer",
    [
        RIGHT,
        "1/3, 1/4, 5/12",
        "0.333 .25 0.416",
        "33.3%, 25 %, 41.7％",
        "０．３３３，０．２５，０．４１７",
        "0。333、0。25、0。417。",
        "（⅓；¼；5 / 12）",
        "c = 5/12, A=1/3, B：0.25",
        ["1/3", Fraction(1, 4), Decimal("0.417")],
        np.array([RIGHT]),
        {"C": 5 / 12, "a": "1/3", "B": 0.25},
        pd.Series(RIGHT),
        pd.Series(RIGHT[::-1], index=["C", "B", "A"]),
        pd.DataFrame([RIGHT[::-1]], columns=["C", "B", "A"]),
        ot.Multinomial(["B", "A", "C"], np.log([0.6, 0.4]), [0, log(2)]).probabilities(1),
    ],
)
def test_right_however_it_is_written(answer):
    assert ot.exercise("double-one-ratio").check(answer).correct


@pytest.mark.parametrize(
    ("answer", "outcome", "words"),
    [
        *[(blank, "not attempted", "") for blank in (..., None, " ", "…", [], [..., ...], {})],
        (".33, .25, .42", "nearly", "rounded"),
        ("33.3, 25, 41.7", "nearly", "% sign"),
        ("1/4, 1/3, 5/12", "nearly", "order"),
        (".3, .3, .3", "wrong", "sum to 0.9"),
        ("-.2, .7, .5", "wrong", "between"),
        (".335, .25, .415", "wrong", "working"),
        ("1/3, 1/4", "unreadable", "3 numbers"),
        ("1/0, 1, 1", "unreadable", "1/0"),
        ("1e999, nan, 1", "unreadable", "1e999"),
        ("2², 1, 1", "unreadable", "2²"),
        ("exit(), 1, 1", "unreadable", "exit"),
        ("1" * 10**6, "unreadable", "too long"),
        (count(), "unreadable", "too long"),
        ([10**400, 1, 1], "unreadable", ""),
        ({"A": 1, "B": 0, "D": 0}, "unreadable", "each of"),
        (set(RIGHT), "unreadable", "no order"),
        (len, "unreadable", ""),
    ],
    ids=lambda value: str(value)[:12] if isinstance(value, str) else "",
)
def test_outcomes(answer, outcome, words):
    result = ot.exercise("double-one-ratio").check(answer)
    assert (result.outcome, result.correct, result.misconception) == (outcome, False, None)
    assert words in result.feedback


def test_the_two_known_mistakes():
    q = ot.exercise("double-one-ratio")
    assert q.check(".4, .3, .5").misconception == "doubled-the-probability"
    assert q.check([0.8, 0.6, 1]).misconception == "did-not-normalise"


def test_answers_worked_by_hand():
    q = ot.exercise("ratio-is-not-risk")
    assert q.check((3 / 4.2) / 0.4).correct and q.check("1.79 倍").correct
    assert q.check(1.8).outcome is Outcome.NEARLY
    assert q.check(2).outcome is Outcome.WRONG
    assert q.check("1,79").outcome is Outcome.UNREADABLE
    by_name = {"推荐": 0.5465, "投诉": 0.1220, "普通": 0.3315}
    assert ot.exercise("log-ratios-to-probabilities").check(by_name).correct


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=5))
def test_numbers_survive_a_chinese_keyboard(values):
    wide = {ord(c): ord(c) + 0xFEE0 for c in "0123456789.,"} | {ord("-"): "−"}
    assert read_numbers(",".join(map(repr, values)).translate(wide)) == values


@given(st.recursive(st.text() | st.floats() | st.none() | st.binary(), st.lists, max_leaves=5))
def test_no_answer_raises_or_becomes_html(answer):
    for id in ot.exercise_ids(lesson=2):
        q = ot.exercise(id)
        assert q.check(answer).heading in q.check(answer)._repr_html_()
        assert "<img" not in q.check(f"<img>{answer}")._repr_html_()


def test_letters():
    q = ot.exercise("read-multinomial-slopes")
    a, b = (letter for letter, option in q.record.lettered(q.case).items() if option.right)
    wide = chr(ord(a) + 0xFEE0)
    for answer in (b + a, f"{a} {b}".lower(), [a, b], {a, b}, f"{wide}、{b}", f"{a} and {b}"):
        assert q.check(answer).correct
    assert q.check(a).outcome is Outcome.WRONG
    assert q.check("Z").outcome is q.check(1).outcome is Outcome.UNREADABLE
    assert ot.exercise("separate-binary-fits").check("AB").outcome is Outcome.UNREADABLE


def test_a_function_may_spoil_its_input():
    def in_place(eta):
        eta[:] = [exp(value) for value in eta]
        return [weight / (1 + sum(eta)) for weight in [*eta, 1]]

    q = ot.exercise(FUNCTION)
    assert q.check(in_place).correct and q.check(in_place).correct
    assert q.check(lambda eta: np.round(in_place(eta), 3)).outcome is Outcome.NEARLY
    assert q.check(lambda eta: [1 / 3] * 3).outcome is Outcome.WRONG
    assert q.check(lambda eta: None).outcome is Outcome.NOT_ATTEMPTED
    assert q.check(lambda eta: "text").outcome is q.check([0.5]).outcome is Outcome.UNREADABLE


def test_a_fault_names_its_line_and_input(language):
    def broken(eta):
        return np.stack([eta, eta[:-1]])

    q = ot.exercise(FUNCTION)
    result = q.check(broken)
    assert result.outcome is Outcome.FAULT
    for part in ("ValueError", "np.stack([eta, eta[:-1]])", "probabilities(np.array(["):
        assert part in result.feedback
    assert f" {broken.__code__.co_firstlineno + 1} " in result.feedback
    assert q.check(lambda eta: sys.exit()).outcome is q.check(lambda: 1).outcome is Outcome.FAULT


def test_students_keep_their_numbers():
    assert draw("abc") == 0xBA7816BF8F01CFEA  # the start of SHA-256's published test vector
    prompts = {ot.exercise("double-one-ratio", name).prompt for name in (7, "7", 7.0, " ７ ")}
    assert len(prompts) == 1
    record = ot.exercise("double-one-ratio").record
    record = replace(record, variants=record.variants[:6])
    variants = [Exercise(record, n).variant for n in range(100)]
    assert set(variants) == {1, 2, 3, 4, 5}
    # Students keep their numbers by this rule, so it may never change.
    lots = {k: sha256(f"double-one-ratio\n张三\n{k}".encode()).digest() for k in range(1, 6)}
    assert Exercise(record, "张 三").variant == max(lots, key=lots.get)
    longer = replace(record, variants=[*record.variants, record.variants[0]])
    assert all(Exercise(longer, n).variant in (variants[n], 6) for n in range(100))
    copies = [ot.exercise("separate-binary-fits", n) for n in range(40)]
    assert {letter for q in copies for letter in "ABCD" if q.check(letter).correct} == set("ABCD")


def test_nobody_gets_numbers_that_hide_a_wrong_method_or_have_the_classrooms_answer():
    # With P(A) = 0 there is nothing to double, and every method gives the same answer.
    record = ot.exercise("double-one-ratio").record
    hiding = {"p": (0.0, 0.0, 1.0), "k": 2}
    record = replace(record, variants=[*record.variants[:3], hiding, record.variants[0]])
    assert {Exercise(record, n).variant for n in range(60)} == {1, 2}


def test_hints_come_in_order_and_the_last_repeats():
    q = ot.exercise("double-one-ratio")
    assert [q.hint()[:8] for _ in range(3)] == ["**Hint 1", "**Hint 2", "**Hint 2"]


def test_unknown_names_are_explained():
    with pytest.raises(ot.DataError, match="Did you mean double-one-ratio"):
        ot.exercise("double-ratio")
    with pytest.raises(ot.DataError, match="Lesson 99"):
        ot.exercise_ids(lesson=99)


def test_markup():
    html = to_html("是**“权重”**，`a**2 < b**2`\n\n<b>")
    assert "是<strong>“权重”</strong>，<code>a**2 &lt; b**2</code></p>" in html
    assert "&lt;b&gt;" in html
    values = {"v": np.array([-0.5, -0.0001]), "k": 0.1 + 0.2}
    assert fill(Text("", "{v:.2f}; {k}"), values) == "−0.50, 0.00; 0.3"


def test_loading_stays_light():
    code = """
import sys, ordteach as ot
ot.exercise_ids()
for id in ot.exercise_ids(lesson=2):
    q = ot.exercise(id)
    q._repr_mimebundle_(), q.check("1"), q.hint(), q.solution()
print([name for name in ("pandas", "scipy", "matplotlib") if name in sys.modules])
"""
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert run.stdout.strip() == "[]", run.stderr
