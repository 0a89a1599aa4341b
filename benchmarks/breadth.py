"""Every model and every calculation on a fit, on data of many shapes, with no peer.

Run: python -m benchmarks.breadth. Figures are processor time on one thread. Ten times the rows
should take at most about ten times the time and the memory.
"""

import tracemalloc
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import ordteach as ot
from benchmarks.fits import (
    FACTOR,
    LARGE,
    MODELS,
    SMALL,
    TALL,
    TEN,
    THIRTY,
    USUAL,
    WIDE,
    Shape,
    best,
    met,
    ours,
    survey,
)

SECONDS = 0.03
LINEAR = 15  # ten, and room for the rows that no longer fit in the processor's cache

CALLS: dict[str, Callable[[ot.Fit], Any]] = {
    "term_tests": ot.term_tests,
    "compare": lambda fit: ot.compare(fit.refit(drop="x0"), fit),
    "parallel_test": ot.parallel_test,
    "parallel_test, lr": partial(ot.parallel_test, method="lr"),
    "parallel_test, score": partial(ot.parallel_test, method="score"),
    "parallel_error": ot.parallel_error,
    "goodness_of_fit": ot.goodness_of_fit,
    "hausman_mcfadden": ot.hausman_mcfadden,
    "vif": ot.vif,
    "profile_intervals": ot.profile_intervals,
    "marginal_effects": ot.marginal_effects,
    "predicted_probabilities": lambda fit: ot.predicted_probabilities(
        fit, None if fit.spec.chooser else "x0"
    ),
    "predict_se": lambda fit: fit.predict_se(),
    "evaluate": lambda fit: ot.evaluate(fit).table(),
    "cross_validate": lambda fit: ot.cross_validate(fit).table(),
    "simulate": ot.simulate,
    "refit_many, 10 times": lambda fit: ot.refit_many(fit, times=10).se,
}


def milliseconds(function: Callable[[], Any]) -> str:
    """A dash where the calculation does not apply to the model."""
    try:
        seconds = best(function, SECONDS)[0]
    except ot.DataError:
        return "—"
    return f"{seconds * 1e3:,.{int(seconds < 0.01)}f}"


def show(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(title: str, columns: Iterable[object]) -> None:
    names = list(columns)
    print()
    show(title, *names)
    show("---", *["--:"] * len(names))


def fitting(model: str, shape: Shape) -> Callable[[], ot.Fit]:
    return partial(ours, model, *survey(model, shape))


def afresh(name: str, fit: ot.Fit) -> Any:
    """On a copy, which remembers nothing from the run before."""
    return CALLS[name](replace(fit))


def fits() -> None:
    shapes = [SMALL, USUAL, TEN, THIRTY, FACTOR, WIDE, LARGE]
    header("Fit, ms", shapes)
    for model in MODELS:
        show(model, *(f"{best(fitting(model, s), SECONDS)[0] * 1e3:,.1f}" for s in shapes))


def calculations() -> None:
    for title, cases in {
        f"{USUAL}, ms": {
            model: (model, USUAL)
            for model in MODELS
            if "link" not in MODELS[model] and model != "nested"
        },
        "Cumulative, ms": {s: ("cumulative", s) for s in (SMALL, THIRTY, FACTOR, WIDE, TALL)},
        "Multinomial, ms": {s: ("multinomial", s) for s in (SMALL, THIRTY, FACTOR, WIDE, TALL)},
    }.items():
        header(title, cases)
        found = [fitting(*case)() for case in cases.values()]
        for name in CALLS:
            show(name, *(milliseconds(partial(afresh, name, fit)) for fit in found))


def megabytes(function: Callable[[], Any]) -> float:
    """The most that a call allocates, beyond its input."""
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def growth(name: str, few: Callable[[], Any], many: Callable[[], Any]) -> None:
    # The first large runs also pay for the system to find them fresh memory.
    times = [min(best(f, SECONDS)[0] for _ in range(3)) * 1e3 for f in (few, many)]
    sizes = [megabytes(function) for function in (few, many)]
    ratios = [after / before for before, after in (times, sizes)]
    figures = (f"{x:,.1f}" for x in (*times, ratios[0], *sizes, ratios[1]))
    show(name, *figures, LINEAR, met(max(ratios) <= LINEAR))


def scaling() -> None:
    shapes = [USUAL._replace(rows=rows) for rows in (10_000, 100_000)]
    columns = ["ms", "ms at 10n", "Ratio", "MB", "MB at 10n", "Ratio", "At most", "Met"]
    header(f"n: {shapes[0]}", columns)
    for model in MODELS:
        growth(model, *(fitting(model, shape) for shape in shapes))
    found = {m: [fitting(m, shape)() for shape in shapes] for m in ("cumulative", "multinomial")}
    for name in CALLS:
        pair = found["multinomial" if name == "hausman_mcfadden" else "cumulative"]
        growth(name, *(partial(afresh, name, fit) for fit in pair))
    for model in found:
        growth(
            f"{model}, n: {LARGE._replace(rows=100_000)}",
            *(fitting(model, LARGE._replace(rows=rows)) for rows in (100_000, 1_000_000)),
        )


if __name__ == "__main__":
    fitting("cumulative", SMALL)()  # loads the libraries
    fits()
    calculations()
    scaling()
