"""Every function, on every kind of fit: a table that displays, or a DataError."""

import re

import numpy as np
import pandas as pd
import pytest
from reference_cases import data_of, fit_of

import ordteach as ot

ORDINAL = {
    "brant": ot.parallel_test,
    "lr": lambda fit: ot.parallel_test(fit, "lr"),
    "score": lambda fit: ot.parallel_test(fit, "score"),
    "slopes": ot.threshold_slopes,
    "error": ot.parallel_error,
}
CALLS = ORDINAL | {
    "terms": ot.term_tests,
    "wald": lambda fit: ot.term_tests(fit, "wald"),
    "profile": lambda fit: ot.profile_intervals(fit, [term.name for term in fit.spec.terms[-1:]]),
    "average": ot.predicted_probabilities,
    "effects": ot.marginal_effects,
    "goodness": ot.goodness_of_fit,
    "iia": ot.hausman_mcfadden,
    "vif": ot.vif,
}
KINDS = {
    name: lambda name=name: fit_of(name)
    for name in [
        *("housing_loglog", "housing_cauchit", "housing_partial", "housing_nonparallel"),
        *("pneumo_continuation", "wine_adjacent", "wine_interaction", "wine_mixed", "wine_cluster"),
        *("alligators_multinomial", "respdis_multinomial_cluster", "tiny_complete_firth"),
        *("tiny_top_apart_cumulative", "travelmode_conditional_income", "travelmode_nested_two"),
    ]
} | {
    "firth": lambda: fit_of("wine_logit").refit(penalty="firth"),
    "firth adjacent": lambda: fit_of("wine_adjacent").refit(penalty="firth"),
    "clustered stages": lambda: fit_of("wine_cluster").refit(model="continuation", link="cloglog"),
    "crossing": lambda: fit_of("womenlf_logit").refit(varying=True),
    "no predictors": lambda: fit_of("wine_logit").refit(drop=True),
    "no predictors, multinomial": lambda: fit_of("womenlf_multinomial").refit(drop=True),
    "no predictors, choice": lambda: fit_of("travelmode_conditional").refit(drop=True),
    "two categories": lambda: ot.fit(
        "children ~ hincome", data_of("womenlf_logit"), order=["absent", "present"]
    ),
}


def refused_for(fit):
    refused = set() if fit.baseline is None else set(ORDINAL)
    refused |= set() if fit.spec.model in ("multinomial", "conditional") else {"iia"}
    return refused | ({"goodness"} if fit.spec.chooser else set())


@pytest.mark.parametrize("kind", KINDS)
def test_a_table_or_a_clear_error(kind):
    fit = KINDS[kind]()
    ot.set_language("zh")
    for name, call in CALLS.items():
        if name in refused_for(fit):
            with pytest.raises(ot.DataError, match="[一-鿿]"):
                call(fit)
            continue
        table = call(fit)
        assert re.search("[一-鿿]", str(table.caption)), name
        assert "nan" not in (repr(table) + table._repr_html_()).lower(), name
        figures = table.select_dtypes("float").drop(columns="common", errors="ignore")
        assert (table.note[figures.isna().any(axis=1)] != "").all(), name


@pytest.mark.parametrize("model", ["cumulative", "multinomial", "adjacent", "continuation"])
def test_weights_equal_repeated_rows(model):
    data = data_of("pneumo_logit")
    options = {"model": model, "order": ["normal", "mild", "severe"]}
    formula = "severity ~ center(exposure) + log(exposure)"
    weighted = ot.fit(formula, data, weights="count", **options)
    repeated = ot.fit(formula, data.loc[data.index.repeat(data["count"])], **options)
    for name in CALLS.keys() - refused_for(weighted):
        tables = CALLS[name](weighted), CALLS[name](repeated)
        pd.testing.assert_frame_equal(*tables, rtol=1e-4, atol=1e-7, obj=name)


def test_rows_with_a_missing_value_stay_out_of_every_refit():
    data = data_of("womenlf_logit")
    data["hincome"] = data.hincome.mask(data.index % 7 == 0)
    order = ["not.work", "parttime", "fulltime"]
    fits = [ot.fit("partic ~ hincome + children", d, order=order) for d in (data, data.dropna())]
    for name in CALLS.keys() - {"iia"}:
        pd.testing.assert_frame_equal(*map(CALLS[name], fits), obj=name)


def test_the_display(language):
    rng = np.random.default_rng(0)
    labels = rng.choice(["<b>", "$x$"], 400)
    y = np.digitize(3 * (labels == "<b>") + rng.logistic(size=400), [0, 2])
    fit = ot.fit("y ~ p + yuan", {"y": y, "p": labels, "yuan": rng.normal(size=400) * 1e5})
    effects = ot.marginal_effects(fit)
    html, text = effects._repr_html_(), repr(effects)
    assert "&lt;b&gt;" in html and "<b>" not in html and "tex2jax_ignore" in html
    assert "< 0.001" in text and not re.search(r"0\.000\b", text)
    assert {"zh": "标准误", "en": "SE"}[language] in effects[effects.category == 1].shown()[0]
    assert list(ot.predicted_probabilities(fit, "p").p_.unique()) == ["$x$", "<b>"]
    assert str(effects.caption) not in repr(effects.T)
