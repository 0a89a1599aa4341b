"""Reading files and writing reports: python benchmarks/report.py [files] [reports] [growth]

It needs Linux, for peak memory, and LibreOffice for the rows on Excel files.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyreadstat

import ordteach as ot

SCRATCH = tempfile.TemporaryDirectory()
PEERS: dict[str, Callable[[Path], object]] = {
    "csv": partial(pd.read_csv, encoding="gb18030"),
    "xlsx": partial(pd.read_excel, engine="calamine"),  # its quickest engine
    "xls": partial(pd.read_excel, engine="calamine"),
    "sav": pd.read_spss,
    "dta": pd.read_stata,
}


class Shape(NamedTuple):
    """Half of the predictors are numbers and half have four levels, or `levels` for the first."""

    rows: int
    predictors: int = 10
    categories: int = 5
    levels: int = 4
    clusters: int = 0
    unused: int = 0

    def __str__(self) -> str:
        odd = [f"{n:,} {k}" for k, n in self._asdict().items() if n != getattr(Shape(0), k)]
        return ", ".join(odd).replace("unused", "more columns")


def survey(shape: Shape) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    columns, latent = {}, rng.logistic(size=shape.rows)
    for j in range(shape.predictors + shape.unused):
        levels = shape.levels if j == 1 else 4
        x = rng.integers(0, levels, shape.rows) if j % 2 else rng.normal(size=shape.rows).round(3)
        latent += rng.normal(0, 0.3) * (x - x.mean()) / x.std() * (j < shape.predictors)
        names = [f"选项{n + 1}" for n in range(levels)]
        columns[f"q{j + 1}"] = pd.Categorical.from_codes(x, names) if j % 2 else x
    if shape.clusters:
        columns["school"] = rng.integers(1, shape.clusters + 1, shape.rows)
    return pd.DataFrame(columns | {"y": pd.qcut(latent, shape.categories, labels=False) + 1})


def saved(shape: Shape, kind: str) -> Path:
    path = Path(SCRATCH.name, f"{'-'.join(map(str, shape))}.{kind}")
    if path.exists():
        return path
    data = survey(shape)
    if kind == "csv":
        data.to_csv(path, index=False, encoding="gb18030")
    elif kind == "dta":
        data.to_stata(path, write_index=False, version=118)
    elif kind == "sav":
        coded = data.select_dtypes("category")
        labels = {name: dict(enumerate(coded[name].cat.categories)) for name in coded}
        data[coded.columns] = coded.apply(lambda column: column.cat.codes)
        pyreadstat.write_sav(data, path, variable_value_labels=labels)
    else:
        # Unlike openpyxl, LibreOffice is quick, writes .xls, and shares strings as Excel does.
        (path.parent / "office").mkdir(exist_ok=True)
        data.to_csv(text := path.parent / "office" / f"{path.stem}.csv", index=False)
        command = ["soffice", f"-env:UserInstallation={(path.parent / 'office').as_uri()}"]
        command += [
            "--headless",
            "--infilter=CSV:44,34,76",
            "--convert-to",
            kind,
            "--outdir",
            SCRATCH.name,
        ]
        subprocess.run([*command, text], check=True, capture_output=True)
    return path


def cpu_seconds(call: Callable[[], object]) -> float:
    """The best of as many calls as fit in a fifth of a second."""
    times: list[float] = []
    while sum(times) < 0.2:
        start = time.process_time()
        call()
        times.append(time.process_time() - start)
    return min(times)


def command(shape: Shape, kind: str, model: str, out: str) -> tuple[float, float, float]:
    """Seconds, CPU seconds and peak MB of a whole `ordteach analyze`."""
    words = ["analyze", saved(shape, kind), "--lang", "zh", "--model", model, "--outcome", "y"]
    words += ["--predictors", *(f"q{j + 1}" for j in range(shape.predictors))]
    words += ["--cluster", "school"] * bool(shape.clusters)
    words += {"text": [], "json": ["--json"]}.get(out, ["--out", f"{SCRATCH.name}/report.{out}"])
    # The peak that a parent is told of would include the parent's own memory.
    code = (
        "import sys; from ordteach.cli import main; assert not main(sys.argv[1:]);"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    start, before = time.perf_counter(), os.times()
    printed = subprocess.check_output([sys.executable, "-c", code, *words])
    cpu = sum(os.times()[2:4]) - sum(before[2:4])
    return time.perf_counter() - start, cpu, int(printed.split()[-1]) / 1024


def show(*cells: Any, header: bool = False) -> None:
    print("\n" * header + "| " + " | ".join(map(str, cells)) + " |", flush=True)
    if header:
        print("|---" * len(cells) + "|")


def can_save(shape: Shape, kind: str) -> bool:
    too_large = kind == "xls" and (shape.rows > 65_000 or shape.unused > 200)
    return not too_large and (not kind.startswith("xls") or bool(shutil.which("soffice")))


def files() -> None:
    target = "Ratio under 2, or under 100 ms"
    show("File", "Shape", "read_table, CPU ms", "pandas, CPU ms", "Ratio", target, header=True)
    shapes = [Shape(500), Shape(20_000, 20), Shape(200_000, 20), Shape(1_000, unused=1_200)]
    for kind, shape in ((k, s) for k in PEERS for s in shapes if can_save(s, k)):
        path = saved(shape, kind)
        own = cpu_seconds(partial(ot.read_table, path))
        if kind == "sav" and shape.unused:  # pandas takes about a minute
            show(kind, shape, f"{1000 * own:,.0f}", "not run", "—", "—")
            continue
        peer = cpu_seconds(partial(PEERS[kind], path))
        met = "yes" if own < max(2 * peer, 0.1) else "no"
        show(kind, shape, f"{1000 * own:,.0f}", f"{1000 * peer:,.0f}", f"{own / peer:.1f}", met)


def reports() -> None:
    usual, large = Shape(5_000), Shape(200_000, 20)
    cases = [(usual, "csv", "cumulative", out, 3) for out in ("docx", "html", "text", "json")]
    cases += [(usual, "csv", m, "docx", 3) for m in ("multinomial", "adjacent", "continuation")]
    odd = [{"categories": 15}, {"levels": 50}, {"clusters": 500}, {"unused": 1_200}]
    for change in [*odd, {"predictors": 60}]:
        for model in ("cumulative", "multinomial")[: 1 if "unused" in change else 2]:
            cases.append((usual._replace(**change), "csv", model, "docx", 5))
    cases += [(large, kind, "cumulative", "docx", 15) for kind in ("csv", "xlsx")]
    cases += [(large, "csv", "multinomial", "docx", 15)]
    header = "Shape", "File", "Model", "Report", "Seconds", "CPU seconds", "Peak MB", "Limit, s"
    show(*header, header=True)
    for shape, kind, model, out, limit in cases:
        if can_save(shape, kind):
            seconds, cpu, peak = command(shape, kind, model, out)
            show(shape, kind, model, out, f"{seconds:.1f}", f"{cpu:.1f}", f"{peak:.0f}", limit)


def growth() -> None:
    """Linear growth costs the same for each further row."""
    header = "CPU seconds", "Peak MB", "Seconds per 100,000 more rows", "MB per 100,000 more rows"
    show("Rows of a CSV, to a Word report", *header, header=True)
    before = None
    for rows in (5_000, 50_000, 150_000, 300_000):
        now = np.array([rows / 100_000, *command(Shape(rows), "csv", "cumulative", "docx")[1:]])
        rates = [] if before is None else (now - before)[1:] / (now - before)[0]
        show(f"{rows:,}", f"{now[1]:.1f}", f"{now[2]:.0f}", *[f"{x:.1f}" for x in rates] or "——")
        before = now


if __name__ == "__main__":
    # With compiled modules, as after a first run: without them the imports take four times as long.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ |= {"PYTHONPYCACHEPREFIX": f"{SCRATCH.name}/compiled", "ORDTEACH_QUIET": "1"}
    command(Shape(500), "csv", "cumulative", "docx")
    for part in (files, reports, growth):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
