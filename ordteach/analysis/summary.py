"""The main numbers of a study as plain Python values, with None where there is no number."""

from collections.abc import Mapping
from math import isfinite
from typing import Any

import numpy as np
import pandas as pd

from ordteach.analysis.study import Study


def summarise(study: Study) -> dict[str, Any]:
    fit, test = study.fit, study.fit.model_test
    measures = ("accuracy", "recall", "precision", "f1", "auc")
    summary = {
        "n": fit.n,
        "loglik": fit.loglik,
        "coefficients": fit.coefficients,
        "n_rows_missing": fit.n_rows_missing,
        "n_params": fit.n_params,
        "aic": fit.aic,
        "bic": fit.bic,
        "outcome": fit.spec.outcome,
        "model": fit.spec.model,
        "link": fit.spec.link,
        "categories": fit.categories,
        "counts": fit.counts.tolist(),
        "baseline": fit.baseline,
        "reference": fit.reference,
        "model_test": test and test._asdict(),
        "term_tests": study.term_tests,
        "parallel_test": study.parallel_tests if fit.baseline is None else None,
        "in_sample": None
        if fit.curves_cross
        else {name: getattr(study.evaluation, name) for name in measures},
        "notes": [*map(str, study.source.notes), *study.cautions()],
    }
    return _plain(summary)


def _plain(value: Any) -> Any:
    if isinstance(value, pd.DataFrame):
        value = value.to_dict("records")
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if isinstance(value, float):
        return value if isfinite(value) else None
    return value if isinstance(value, int | None) else str(value)
