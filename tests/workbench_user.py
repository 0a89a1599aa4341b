"""Working the workbench through its widgets, as a browser would set them."""

from datetime import UTC, datetime
from pathlib import Path

import ipywidgets as widgets
import pandas as pd

FILES = Path(__file__).parent / "files"
HOMES = ["住房类型", "邻里往来"]
ALL_ROWS, WITHOUT_SKIPS = -427.5927, -398.3278  # tests/files/expected.json


def upload(bench, name, content=None, button=None):
    content = (FILES / name).read_bytes() if content is None else content
    file = {"name": name, "type": "", "size": len(content), "content": memoryview(content)}
    file = widgets.widget_upload.Bunch(file, last_modified=datetime.now(UTC))
    (button or bench.data.upload.button).value = (file,)
    return bench


def choose(bench, outcome, predictors, weights=""):
    bench.variables.outcome.value, bench.variables.weights.value = outcome, weights
    for name in predictors:
        bench.variables.ticks[name].value = True
    return bench


def run(bench):
    bench.order.confirmed.value = True
    bench.result.run.click()
    assert bench.report and not bench.stale, bench.result.message.value + bench.fault.value
    return bench.report.fit


def tree(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from tree(child)


def screen(bench):
    """All that the browser is sent, which is also all that saved widget state could hold."""
    return "\n".join(str(widget.get_state()) for widget in tree(bench._widget))


def repeated(bench, **names):
    exec(bench.code, names)
    Path("report.docx").unlink()
    return names["report"].fit


def thin():
    return pd.DataFrame({"y": [1, 2, 3] * 8 + [3] * 6, "x": ["a"] * 24 + ["b"] * 6})
