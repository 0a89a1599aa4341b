"""What every kind of exercise holds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from itertools import product
from types import SimpleNamespace
from typing import Any
from unicodedata import normalize

from ordteach.practice.markup import fill
from ordteach.practice.result import Outcome, Result, verdict
from ordteach.text import Text, say

Values = SimpleNamespace
LEVELS = {1: Text("基础", "Basic"), 2: Text("应用", "Applied"), 3: Text("挑战", "Challenge")}


@dataclass(frozen=True)
class Case:
    """One student's copy of a record: its numbers, and the seed of whatever is shuffled."""

    values: Values
    seed: str

    def fill(self, text: Text, **more: Any) -> str:
        return fill(text, vars(self.values) | more)


def draw(*keys: object) -> int:
    """A random-looking number that is the same on every machine and in every release."""
    return int.from_bytes(sha256("\n".join(map(str, keys)).encode("utf-8")).digest()[:8])


def student_key(student: object) -> str:
    """The same for 1001, 1001.0 and "１００１", and for a name in any case or spacing."""
    if isinstance(student, float) and student.is_integer():
        student = int(student)
    return "" if student is None else "".join(normalize("NFKC", str(student)).casefold().split())


def combinations(**values: Iterable[Any]) -> list[dict[str, Any]]:
    """Variants with every combination of the values: `combinations(p=[0.2, 0.3], k=[2, 3])`."""
    return [dict(zip(values, one, strict=True)) for one in product(*values.values())]


@dataclass(frozen=True)
class Section:
    """A heading in a lesson."""

    lesson: int
    zh: str
    en: str

    def __str__(self) -> str:
        return say(f"第 {self.lesson} 课 · {self.zh}", f"Lesson {self.lesson} · {self.en}")


@dataclass(frozen=True)
class Wrong:
    """A misconception: its name, how someone who holds it would answer, and what to tell them.

    `label` says it in a few words for a teacher. `section` treats it, if the exercise's does not.
    """

    name: str
    solver: Callable[..., Any]
    feedback: Text
    label: Text | None = None
    section: Section | None = None

    def result(self, case: Case) -> Result:
        return verdict(Outcome.WRONG, case.fill(self.feedback), self.name)


@dataclass(frozen=True, kw_only=True)
class Record(ABC):
    """The first variant is the classroom's. `derive` adds computed values to a variant's own."""

    id: str
    lesson: int
    title: Text
    prompt: Text
    hints: Sequence[Text]
    solution: Text
    why: Text | None = None
    level: int = 2
    section: Section | None = None
    variants: Sequence[Mapping[str, Any]] = ({},)
    derive: Callable[[Values], Mapping[str, Any]] | None = None
    exhibit: Callable[[Values], Any] | None = None

    def case(self, variant: int, seed: str) -> Case:
        values = Values(**self.variants[variant])
        if self.derive:
            vars(values).update(self.derive(values))
        return Case(values, seed)

    def seed_for(self, student: object) -> str:
        return f"{self.id}\n{student_key(student)}"

    def variant_for(self, student: object) -> int:
        """Each variant draws a lot, so one added later moves only the students whom it wins."""
        if not student_key(student):
            return 0
        seed, count = self.seed_for(student), len(self.variants)
        # The classroom's answer is public, so it is left out when there are enough others.
        lots = sorted(range(1 if count > 2 else 0, count), key=lambda i: -draw(seed, i))
        return next(filter(self.suits_a_student, lots), 0)

    @cached_property
    def suits_a_student(self) -> Callable[[int], bool]:
        """Remembered for each variant, since a class asks about the same ones."""
        classroom = self.case(0, "")
        return cache(lambda i: self.is_telling(self.case(i, ""), classroom if i else None))

    def misconceptions(self) -> dict[str, tuple[str, Section | None]]:
        """By name: the mistake in a few words, and the section that treats it."""
        return {
            mistake.name: (str(mistake.label or mistake.name), mistake.section or self.section)
            for mistake in self.mistakes()
        }

    def is_telling(self, case: Case, public: Case | None = None) -> bool:
        """Whether these numbers tell the methods apart, and working from copying `public`."""
        return True

    def worked(self, case: Case) -> str:
        """The worked solution."""
        return case.fill(self.solution)

    @abstractmethod
    def mistakes(self) -> Sequence[Any]:
        """Its wrong methods or wrong options."""

    @abstractmethod
    def as_text(self, answer: Any, case: Case) -> str:
        """An answer as it is stored. May raise `Unreadable`."""

    @abstractmethod
    def instruction(self, case: Case) -> str:
        """How to give the answer."""

    @abstractmethod
    def judge(self, answer: Any, case: Case) -> Result:
        """Judge an answer that is not blank. May raise `Unreadable`."""
