"""From a teacher's choice of lessons, levels, ids and files to a list of exercises."""

import re
import runpy
from collections.abc import Iterable
from unicodedata import normalize

from ordteach.errors import DataError
from ordteach.practice import Choice, Function, Record, bank
from ordteach.practice.record import LEVELS
from ordteach.text import listed, say


def _split(words: Iterable[object]) -> list[str]:
    return re.findall(r"[^\s,、;]+", normalize("NFKC", " ".join(map(str, words))))


def _numbers(words: Iterable[object]) -> list[int]:
    """From 2, 04, 2,3 and 4-6."""
    numbers: list[int] = []
    for word in _split(words):
        span = re.fullmatch(r"(\d{1,2})(?:[-–~](\d{1,2}))?", word)
        if not span or int(span[1]) > int(span[2] or span[1]):
            raise DataError(
                say(
                    f"看不懂“{word}”。请写数字或范围，如 2 或 4-6。",
                    f"Cannot read “{word}”. Give a number or a range, such as 2 or 4-6.",
                )
            )
        numbers += range(int(span[1]), int(span[2] or span[1]) + 1)
    return numbers


def choose(
    lessons: Iterable[object] = (), levels: Iterable[object] = (), exercises: Iterable[str] = ()
) -> list[Record]:
    """The lessons' exercises at those levels, and the ones named, each once."""
    wanted = _numbers(levels) or list(LEVELS)
    if not set(wanted) <= LEVELS.keys():
        raise DataError(say("难度只有 1、2、3 三级。", "The levels are 1, 2 and 3."))
    chosen = [r for lesson in _numbers(lessons) for r in bank.records(lesson) if r.level in wanted]
    for word in exercises:
        is_file = word.lower().endswith(".py")
        chosen += _own(word) if is_file else [bank.find(id.lower()) for id in _split([word])]
    if not chosen:
        raise DataError(
            say(
                "请用 --lessons 或 --exercises 选题，例如 --lessons 2 4。ordteach exercises 会列出全部练习。",
                "Choose with --lessons or --exercises, as in --lessons 2 4. “ordteach exercises” lists them all.",
            )
        )
    by_id = {record.id: record for record in chosen}
    if twice := {record.id for record in chosen if by_id[record.id] is not record}:
        raise DataError(
            say(
                f"有两道不同的练习都叫 {listed(twice)}。请给你自己的那道换一个 id。",
                f"Two different exercises are called {listed(twice)}. Give your own another id.",
            )
        )
    # Named exercises alone keep the teacher's order.
    return sorted(by_id.values(), key=lambda record: record.lesson if lessons else 0)


def _own(path: str) -> list[Record]:
    """The teacher's own file, which is run as Python."""
    try:
        names = runpy.run_path(path)
    except Exception as error:
        raise DataError(
            say(
                f"无法运行“{path}”：{type(error).__name__}: {error}",
                f"Cannot run “{path}”: {type(error).__name__}: {error}",
            )
        ) from error
    if not (records := [value for value in names.values() if isinstance(value, Record)]):
        raise DataError(
            say(
                f"“{path}”里没有练习。请写成 MINE = Number(…) 的样子。",
                f"“{path}” holds no exercise. Write one as MINE = Number(…).",
            )
        )
    if not all(isinstance(r.lesson, int) and r.level in list(LEVELS) for r in records):
        raise DataError(
            say(
                f"“{path}”里的 lesson 应是整数，level 应是 1、2 或 3，都不加引号。",
                f"In “{path}”, lesson must be a whole number and level 1, 2 or 3, without quotes.",
            )
        )
    return records


def listing(lessons: Iterable[object] = ()) -> str:
    lines = []
    for lesson in _numbers(lessons) or bank.lessons():
        lines.append(say(f"\n第 {lesson} 课", f"\nLesson {lesson}"))
        for record in bank.records(lesson):
            kinds = {Choice: say("选择", "choice"), Function: say("编程", "code")}
            kind = kinds.get(type(record), say("计算", "number"))
            level = f"{record.level} {LEVELS[record.level]}"
            lines.append(
                f"  {record.id:<36}{level:{say('6', '13')}}{kind:{say('4', '8')}}{record.title}"
            )
    return "\n".join(lines).lstrip()
