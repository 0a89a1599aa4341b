"""Lessons, explorers and fits for multinomial and ordinal logistic regression."""

from importlib import import_module
from typing import Any

from ordteach.errors import DataError, SeparationError
from ordteach.text import get_language, set_language

# Loaded on first use: pandas, scipy and matplotlib cost every student seconds and memory.
_LAZY_MODULES = {
    "datasets": "datasets",
    "examples": "examples",
    "explore": "explore",
    "figures": "drawing.figures",
    "models": "models",
    "scores": "inference.scores",
}
_LAZY_NAMES = {
    "tables": ["Table"],
    "models": [
        "Adjacent",
        "Continuation",
        "Cumulative",
        "Multinomial",
        "MultinomialProbit",
        "NestedLogit",
    ],
    "fitting": ["Fit", "fit", "fit_choice"],
    "inference.collinearity": ["vif"],
    "inference.effects": ["marginal_effects", "predicted_probabilities"],
    "inference.evaluation": ["classify", "cross_validate", "evaluate"],
    "inference.goodness": ["goodness_of_fit"],
    "inference.iia": ["hausman_mcfadden"],
    "inference.parallel": ["parallel_error", "parallel_test", "threshold_slopes"],
    "inference.planning": ["power", "sample_size"],
    "inference.profile": ["profile_intervals"],
    "inference.simulation": ["refit_many", "simulate"],
    "inference.terms": ["compare", "term_tests"],
    "practice": ["exercise", "exercise_ids"],
    "practice.overview": ["progress"],
    "analysis": ["analyze", "read_table", "workbench"],
    "classroom.answering": ["Homework"],
}

__all__ = ["DataError", "SeparationError", "get_language", "set_language"]
__all__ += [*_LAZY_MODULES, *(name for names in _LAZY_NAMES.values() for name in names)]


def __getattr__(name: str) -> Any:
    if name in _LAZY_MODULES:
        return import_module(f"ordteach.{_LAZY_MODULES[name]}")
    for part, names in _LAZY_NAMES.items():
        if name in names:
            return getattr(import_module(f"ordteach.{part}"), name)
    raise AttributeError(f"module 'ordteach' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
