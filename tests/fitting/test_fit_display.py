"""What a Fit shows."""

import re

import numpy as np
import pytest
from reference_cases import fit_of, having, obesity_fit

import ordteach as ot
from ordteach.fitting import Variables
from ordteach.tables import NO_MATH


@pytest.mark.parametrize("name", having("coefficients"))
def test_every_fit_shows_in_one_language_with_no_gap(name, language):
    fit = fit_of(name)
    for shown in (repr(fit), fit._repr_html_()):
        assert bool(re.search("[一-鿿]", shown)) == (language == "zh")
        assert not re.search(r"\bnan\b|None|p = 0\.000", shown)
        assert all(str(category) in shown for category in fit.categories)


def test_the_obesity_case_reads_as_published():
    shown = " ".join(repr(obesity_fit()).split())
    for text in [
        "logit P(Y ≤ k) = αₖ − βx",
        "1 < 2 < 3 < 4",
        "LR χ²(4) = 52.307, p < 0.001",
        "AIC = 1174.483",
        "锻炼情况 = 1 0 1 reference",
        "锻炼情况 = 4 1.513 0.245",
    ]:
        assert text in shown


@pytest.mark.parametrize("name", ["wine_cluster", "tiny_zero_cell_firth"])
def test_no_likelihood_ratio_where_it_is_invalid(name):
    shown = repr(fit_of(name))
    assert "Wald χ²" in shown and not re.search("LR|AIC|BIC|R²", shown)


def test_only_logit_slopes_have_odds_ratios():
    logit, probit = fit_of("wine_logit").coefficients, fit_of("wine_probit")
    assert logit.ratio.isna().tolist() == (logit.term == "alpha").tolist()
    assert np.allclose(logit.ratio[4:], np.exp(logit.estimate[4:]))
    assert probit.coefficients.ratio.isna().all() and "of OR" not in repr(probit)
    assert fit_of("travelmode_nested").ratio_name is None


def test_a_slope_per_yuan_keeps_its_digits():
    pneumo = ot.datasets.pneumo().assign(x=lambda d: d.log_exposure * 1e6)
    assert "2.60e−06" in repr(ot.fit("severity ~ x", pneumo, weights="count"))


def test_users_text_stays_text():
    wine = ot.datasets.wine().rename(columns={"temp": "<b>$x$", "rating": "<i>"})
    order = [1, 2, 3, 4, 5, "<script>"]
    html = ot.fit(Variables("<i>", ["<b>$x$"]), wine, order=order)._repr_html_()
    assert not re.search("<b>|<i>|<script>", html)
    assert "&lt;b&gt;$x$ = warm" in html and "&lt;script&gt;" in html and NO_MATH in html


def test_the_heading_counts_the_rows_of_weight_zero():
    data = {"y": [0, 1, 2, 0, 1, 2], "w": [3, 4, 5, 0, 0, None]}
    assert "(3 rows, frequencies: w; 2 more with frequency 0); rows dropped as missing: 1" in repr(
        ot.fit("y ~ 1", data, weights="w")
    )
    assert "frequency 0" not in repr(ot.fit("y ~ 1", data | {"w": [1] * 6}, weights="w"))
