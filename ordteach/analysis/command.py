"""What `ordteach analyze` does with its arguments."""

import argparse
import inspect
import json
import re
import sys
from pathlib import Path
from typing import Any

from ordteach.analysis import saving
from ordteach.analysis.report import ANALYSING, analyze
from ordteach.analysis.wording import command_line
from ordteach.errors import DataError
from ordteach.text import say
from ordteach.waiting import waiting


def run(arguments: argparse.Namespace) -> None:
    known = inspect.signature(analyze).parameters
    options = {k: v for k, v in vars(arguments).items() if k in known and v is not None}
    names = [arguments.outcome, *arguments.predictors]
    for option in ("missing", "real"):
        options[option] = [code for word in options.get(option, ()) for code in _codes(word, names)]
    options["reference"] = dict(_reference(word, names) for word in options.get("reference", ()))
    if arguments.out is not None:
        saving.kind_of(arguments.out)
    with waiting(ANALYSING):  # one line for all the steps, which is gone before anything is printed
        report = analyze(arguments.file, wording=command_line, **options)
        saved = arguments.out and report.save(arguments.out, warn=False)
        printed = json.dumps(report.to_dict(), allow_nan=False) if arguments.json else ""
        printed = printed if printed or saved else str(report)
    if saved:
        wanted = Path(arguments.out)
        message = say(f"报告已保存：{saved}", f"Saved the report as {saved}")
        message = message if saved.name == wanted.name else saving.kept_message(wanted, saved)
        print(*report.cautions, message, sep="\n", file=sys.stderr if printed else sys.stdout)
    if printed:
        print(printed)


def _split(word: str, names: list[str]) -> tuple[str, str]:
    """COLUMN=VALUE, of which either may hold an equals sign of its own."""
    word = word if "=" in word else word.replace("＝", "=")
    for name in sorted(names, key=len, reverse=True):
        if word.startswith(f"{name}="):
            return name, word[len(name) + 1 :]
    name, _, value = word.partition("=")
    return (name, value) if value and name.strip("<>") else ("", word)


def _codes(word: str, names: list[str]) -> list[Any]:
    name, value = _split(word, names)
    values = re.split("[,，]", value) if re.fullmatch(r"-?\d+([,，]-?\d+)+", value) else [value]
    codes = [int(code) if re.fullmatch(r"-?[1-9]\d{0,14}|0", code) else code for code in values]
    return [{name: codes}] if name else codes


def _reference(word: str, names: list[str]) -> tuple[str, str]:
    name, level = _split(word, names)
    if not name:
        raise DataError(
            say(
                f"--reference 应写成 变量=水平，例如 --reference 性别=女；收到的是“{word}”。",
                f"--reference takes PREDICTOR=LEVEL, as in --reference sex=female; got “{word}”.",
            )
        )
    return name, level
