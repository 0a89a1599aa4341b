import ast
import os
import subprocess
import sys
from pathlib import Path

import pytest

import ordteach as ot
from ordteach.text import Text, number, p_value

PACKAGE = Path(ot.__file__).parent
LAYERS = [
    "text",
    "errors",
    "files",
    "waiting",
    "tables",
    "keyboard",
    "models",
    "examples",
    "datasets",
    "fitting",
    "inference",
]
LAYERS += ["drawing", "explore", "practice", "analysis", "classroom", "lab", "projector", "site"]
LAYERS += ["cli", "__main__", "__init__"]


def parts_imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                package, part, *_ = f"{prefix}{alias.name}.__init__".split(".")
                if package == "ordteach":
                    yield part


def test_a_part_imports_only_the_parts_before_it():
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).with_suffix("").parts[0]
        allowed = set(LAYERS[: LAYERS.index(own) + 1]) - (
            {"explore"} if own == "practice" else set()
        )
        assert set(parts_imported_by(path)) <= allowed, path


def test_every_public_name_exists():
    assert [name for name in ot.__all__ if not hasattr(ot, name)] == []


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "zh_CN.UTF-8", "ORDTEACH_LANG": "en"}, "en"),
        ({"LANG": "C", "ORDTEACH_LANG": "ZH"}, "zh"),
    ],
)
def test_the_default_language(variables, expected):
    clean = {k: v for k, v in os.environ.items() if not k.startswith(("LC_", "ORDTEACH_"))}
    command = [sys.executable, "-c", "import ordteach; print(ordteach.get_language())"]
    assert subprocess.check_output(command, env=clean | variables, text=True).strip() == expected


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match='"zh" or "en"'):
        ot.set_language("fr")


def test_a_text_inside_a_text_follows_each_language():
    filled = Text("选{it}", "pick {it}").format(it=Text("红{0}", "red{0}"))
    assert (filled.zh, filled.en) == ("选红{0}", "pick red{0}")


def test_numbers_as_print_shows_them():
    assert [number(-1e-9), number(-1.5, 1), p_value(4e-4)] == ["0.000", "−1.5", "< 0.001"]
