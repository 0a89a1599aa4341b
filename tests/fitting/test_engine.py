"""The engine against other software, against first principles, and against itself."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from reference_cases import fit_of
from scipy import integrate, optimize, stats
from statsmodels.discrete.discrete_model import Logit, MNLogit
from statsmodels.miscmodels.ordinal_model import OrderedModel
from statsmodels.tools.numdiff import approx_fprime

import ordteach as ot
from ordteach.fitting import fit_counts

MODELS = ["cumulative", "multinomial", "continuation", "adjacent"]
FAMILIES = [(model, "logit") for model in MODELS] + [
    ("continuation", "cloglog"),
    *(("cumulative", link) for link in ("probit", "cloglog", "loglog", "cauchit")),
]


def survey(seed, rows=200, cuts=(-1, 0, 1.5)):
    rng = np.random.default_rng(seed)
    data = pd.DataFrame(rng.normal(size=(rows, 2)), columns=["a", "b"])
    return data.assign(y=np.digitize(data.a - data.b / 2 + rng.logistic(size=rows), cuts))


@settings(max_examples=8)
@given(st.integers(0, 10**6))
def test_against_statsmodels(seed):
    data = survey(seed)
    theirs = MNLogit.from_formula("y ~ a + b", data).fit(disp=False)
    ours = ot.fit("y ~ a + b", data, "multinomial", baseline=0).coefficients
    assert ours.estimate.values == approx(theirs.params.values.ravel(), abs=1e-6)
    assert ours.p.values == approx(theirs.pvalues.values.ravel(), abs=1e-5)
    theirs = OrderedModel(data.y, data[["a", "b"]]).fit(method="bfgs", disp=False)
    ours = ot.fit("y ~ a + b", data, link="probit").coefficients[-2:]
    assert ours.estimate.values == approx(theirs.params.values[:2], abs=1e-3)
    assert ours.se.values == approx(theirs.bse.values[:2], rel=1e-3)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("rows", [200, 40_000])
def test_two_categories_are_logistic_regression(model, rows):
    data = survey(1, rows, cuts=[0])
    theirs = Logit.from_formula("y ~ a + b", data).fit(disp=False)
    fit = ot.fit("y ~ a + b", data, model, baseline=0 if model == "multinomial" else None)
    assert fit.params[1:] == approx(theirs.params.values[1:])
    assert fit.coefficients.se.values == approx(theirs.bse.values, rel=1e-5)
    assert (fit.pseudo_r2, fit.model_test.statistic) == approx((theirs.prsquared, theirs.llr))


@pytest.mark.parametrize(
    "name", ["wine_partial", "housing_cauchit", "wine_mixed", "travelmode_nested_two"]
)
def test_score_and_information_are_derivatives_away_from_the_peak(name):
    fit = fit_of(name)
    theta = fit.params + 0.2 * fit.coefficients.se.values
    point = fit.peak.at(theta)
    assert point.score == approx(
        approx_fprime(theta, lambda t: fit.peak.at(t).loglik, centered=True), rel=1e-4, abs=1e-5
    )
    slopes = approx_fprime(theta, lambda t: fit.peak.at(t).score, centered=True)
    assert point.information == approx(-slopes, rel=1e-4, abs=1e-4)


def test_the_surface_and_the_steps_up_it():
    fit = fit_of("pneumo_logit")
    for path in (fit.peak.path, fit.peak.climb([0, 1, -1])):
        heights = fit.peak.at(path).loglik
        assert (np.diff(heights) > -1e-9).all() and heights[-1] == approx(fit.loglik)
    assert fit.peak.at(fit.peak.path[0]).loglik == approx(fit.loglik_null)
    assert fit.peak.at([1, 0, 0]).loglik == -np.inf


def test_a_slope_held_at_zero_is_a_dropped_term():
    fit = fit_of("wine_logit")
    assert fit.peak.profile(5, 0).loglik == approx(fit.refit(drop="contact").loglik)
    far, further = fit.peak.profile(0, 4), fit.peak.profile(0, 4.0001)
    assert far.converged and far.params[0] == approx(4)
    assert far.slope == approx((further.loglik - far.loglik) / 0.0001, rel=1e-3)


@pytest.mark.parametrize("link, tail", [("logit", stats.logistic), ("probit", stats.norm)])
def test_a_probability_too_small_for_a_float_keeps_its_logarithm(link, tail):
    fit = ot.fit("y ~ x", {"x": [0, 0, 1, 1], "y": [0, 1, 0, 1]}, link=link)
    expected = 2 * np.log(0.5) + tail.logcdf(-900)
    point = fit.peak.at([0, 900])
    assert point.loglik == approx(expected)
    assert point.score[1] == approx(-np.exp(tail.logpdf(-900) - tail.logcdf(-900)))


@pytest.mark.parametrize("model, link", FAMILIES)
@pytest.mark.parametrize("separated", [True, False])
def test_firth_maximises_the_likelihood_times_jeffreys_prior(model, link, separated):
    data = pd.DataFrame({"x": [1.0, 2, 4, 5, 6, 8, 9, 10], "y": [0, 0, 0, 1, 1, 2, 2, 2]})
    data, varying = (data, []) if separated else (survey(0, 150).eval("b = 1 * (b > 0)"), ["b"])
    fit = ot.fit("y ~ .", data, model, link=link, varying=varying, penalty="firth")
    rows = fit.encode()

    def penalised(theta):
        p = fit.probabilities(rows, theta)
        slopes = approx_fprime(
            theta, lambda t: fit.probabilities(rows, t).ravel(), 1e-5, centered=True
        )
        information = slopes.T @ (slopes / np.maximum(p.reshape(-1, 1), 1e-300))
        return np.log(p[data.index, data.y]).sum() + np.linalg.slogdet(information)[1] / 2

    assert fit.loglik_penalised == approx(penalised(fit.params), abs=1e-6)
    assert approx_fprime(fit.params, penalised, 1e-4, centered=True) == approx(0, abs=1e-3)
    assert np.isnan(fit.aic) and fit.model_test.method == "wald"


@pytest.mark.parametrize("model, link", FAMILIES)
def test_firth_gives_an_estimate_in_tiny_samples(model, link):
    for seed in range(25):
        data = survey(seed, 10, cuts=[-1, 1]).assign(y=[0, 1, 2, 1, 0, 2, 1, 1, 0, 2])
        fit = ot.fit("y ~ a + b", data, model, link=link, penalty="firth")
        assert fit.coefficients.se.max() < 100


def test_a_large_random_intercept_against_direct_integration():
    rng, data = np.random.default_rng(2), survey(2, 120).assign(g=np.arange(120) // 4)
    data["y"] = np.digitize(
        data.a + 5 * rng.normal(size=30)[data.g] + rng.logistic(size=120), [-2, 2]
    )
    fit = ot.fit("y ~ a", data, random_intercept="g")
    model, (slope, sd), u = fit.to_model(), fit.params[-2:], np.linspace(-60, 60, 2001)
    p = np.asarray(model.probabilities(data.a.values + u[:, None] / slope))[:, data.index, data.y]
    each = p.reshape(-1, 30, 4).prod(axis=-1) * stats.norm.pdf(u, scale=sd)[:, None]
    assert sd > 3
    assert fit.loglik == approx(np.log(integrate.trapezoid(each, u, axis=0)).sum(), abs=1e-5)


def test_identical_clusters_have_an_sd_of_zero():
    data = pd.concat([survey(3, 20).assign(g=g) for g in range(6)])
    fit, plain = ot.fit("y ~ a", data, random_intercept="g"), ot.fit("y ~ a", data)
    assert fit.params == approx([*plain.params, 0], abs=1e-6)
    assert fit.coefficients.se[:-1].values == approx(plain.coefficients.se.values, rel=1e-5)
    assert "estimated at 0" in fit.notes[0]


@pytest.mark.parametrize(
    "name", ["housing_multinomial", "travelmode_conditional_income", "travelmode_nested"]
)
def test_rebasing_equals_refitting(name):
    fit = fit_of(name)
    rebased, again = fit.rebase(fit.categories[1]), fit.refit(baseline=fit.categories[1])
    pd.testing.assert_frame_equal(rebased.coefficients, again.coefficients, rtol=1e-4)
    assert rebased.predict().values == approx(fit.predict().values)
    assert rebased.peak.at(rebased.params).loglik == approx(fit.loglik)


@pytest.mark.parametrize("model, link", FAMILIES)
@pytest.mark.parametrize("varying", [(), ["a"]])
def test_the_model_object_gives_the_same_probabilities(model, link, varying):
    fit = ot.fit("y ~ a + b", survey(4), model, link=link, varying=varying)
    expected = np.asarray(fit.to_model().probabilities([0.3, -0.2]))
    assert fit.predict({"b": -0.2, "a": 0.3}).values[0] == approx(expected)


def test_refits_on_some_rows_and_with_other_slopes():
    data = survey(5)
    fit = ot.fit("y ~ a + b", data)
    assert fit.refit(rows=data.a.values > -1).params == approx(
        ot.fit("y ~ a + b", data[data.a > -1]).params
    )
    assert fit.refit(varying="b").loglik == approx(ot.fit("y ~ a + b", data, varying=["b"]).loglik)
    assert fit.refit(model="multinomial").refit(model="cumulative").params == approx(fit.params)


def choose(data, formula="choice ~ gcost + wait", **options):
    return ot.fit_choice(formula, data, "individual", "mode", **options)


@pytest.mark.parametrize("nests", [None, {"public": ["train", "bus"]}])
def test_unbalanced_choice_sets_against_a_plain_likelihood(nests):
    data = ot.datasets.travelmode()
    data = data[(data.choice == "yes") | (np.random.default_rng(0).random(840) < 0.7)]
    fit = choose(data.sample(frac=1, random_state=0), nests=nests)
    wide = data.assign(y=1.0 * (data.choice == "yes")).pivot(index="individual", columns="mode")
    cost, wait, y = (
        wide[name][list(fit.categories)].to_numpy(float) for name in ("gcost", "wait", "y")
    )

    def minus_loglik(theta):
        v = np.append(theta[:3], 0) + theta[3] * cost + theta[4] * wait
        model = ot.NestedLogit(fit.categories, nests or {}, theta[-1] if nests else 1)
        return -np.log(np.asarray(model.probabilities(np.nan_to_num(v, nan=-500)))[y == 1]).sum()

    assert fit.loglik == approx(-minus_loglik(fit.params))
    assert optimize.minimize(minus_loglik, fit.params).fun == approx(-fit.loglik, abs=1e-6)
    assert ((fit.predict() == 0).values == np.isnan(y)).all()


def test_choices_without_an_alternative_with_weights_and_with_gaps():
    data = ot.datasets.travelmode()
    flew = data.individual.isin(data.individual[(data["mode"] == "air") & (data.choice == "yes")])
    assert choose(data).without("air").params == approx(
        choose(data[~flew & (data["mode"] != "air")]).params
    )
    twice = pd.concat([data, data.assign(individual=-data.individual)])
    assert choose(data.assign(w=2), weights="w").covariance == approx(choose(twice).covariance)
    gap = data.assign(wait=data.wait.mask(data.index == 0))
    assert (choose(gap).n, choose(gap).n_rows_missing) == (209, 4)
    assert choose(data).predict(gap[:8]).isna().all(axis=1).tolist() == [True, False]
    assert choose(data, "choice ~ gcost - 1").loglik_null == approx(210 * np.log(0.25))


def test_bad_choice_data():
    data = ot.datasets.travelmode()
    for rows, formula, options, cause in [
        (data, "choice ~ income", {}, "varying"),
        (data.drop(index=3), "choice ~ wait", {}, "exactly one"),
        (pd.concat([data, data[:1]]), "choice ~ wait", {}, "more than one row"),
        (data, "size ~ wait", {}, "whether each row was chosen"),
        (data, "choice ~ wait", {"nests": {"all": ["air", "train", "bus", "car"]}}, "every alt"),
        (data, "choice ~ wait", {"nests": {"n": ["air", "ship"]}}, "ship"),
        (data.assign(leak=1 * (data.choice == "yes")), "choice ~ wait + leak", {}, "by leak"),
    ]:
        with pytest.raises(ot.DataError, match=cause):
            choose(rows, formula, **options)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("options", [{}, {"varying": True}, {"penalty": "firth"}])
def test_a_batch_equals_single_fits(model, options):
    shares = [[0.3, 0.4, 0.3], [0.2, 0.4, 0.4]]
    counts = np.random.default_rng(6).multinomial(4, shares, size=(3, 8, 2))
    batch = fit_counts([0, 10], counts, model, **options)
    cluster, x, y = np.indices(counts.shape[1:]).reshape(3, -1)
    for i, table in enumerate(counts):
        data = {"g": cluster, "x": 10 * x, "y": y, "w": table.ravel()}
        fit = ot.fit("y ~ x", data, model, weights="w", cluster="g", **options)
        assert batch.estimates[i] == approx(fit.params, abs=1e-6)
        assert batch.se[i] == approx(fit.coefficients.se.values, rel=1e-4)
        assert batch.loglik[i] == approx(fit.loglik)
        assert batch.probabilities()[i] == approx(fit.predict({"x": [0, 10]}).values, abs=1e-6)


@pytest.mark.parametrize("link", ot.models.LINKS)
def test_a_batch_marks_the_sets_without_an_estimate(link):
    good, apart, no_middle = [[5, 4, 3], [2, 4, 6]], [[5, 4, 0], [0, 0, 6]], [[5, 0, 3], [2, 0, 6]]
    one_group, nobody = [[5, 4, 3], [0, 0, 0]], [[0, 0, 0]] * 2
    batch = fit_counts([0, 1], [good, apart, no_middle, one_group, nobody], link=link)
    assert batch.converged.tolist() == [True, False, False, False, False]
    assert np.isnan(batch.estimates[1:]).all() and np.isnan(batch.se[1:]).all()
    assert batch.estimates[0] == approx(fit_counts([0, 1], [good], link=link).estimates[0])


@pytest.mark.parametrize(
    "model, truth",
    [
        ("cumulative", ot.Cumulative(range(3), [-1, 1], 0.7)),
        ("continuation", ot.Continuation(range(3), [-1, 0.5], 0.7)),
        ("adjacent", ot.Adjacent(range(3), [-0.5, 0.5], 0.7)),
        ("multinomial", ot.Multinomial(range(3), [-0.5, 0.5], [-0.3, 0.7])),
    ],
)
def test_simulated_intervals_cover(model, truth):
    x = [-1, 0, 1]
    counts = np.random.default_rng(7).multinomial(100, truth.probabilities(x), size=(4000, 3))
    batch = fit_counts(x, counts, model)
    errors = np.abs(batch.estimates - np.append(truth.alpha, truth.beta))
    assert (errors < 1.96 * batch.se).mean(axis=0) == approx(0.95, abs=0.012)


def test_robust_intervals_cover_where_naive_ones_do_not():
    rng = np.random.default_rng(8)
    shares = ot.Cumulative(range(3), [-1, 1], 1).probabilities(rng.normal(0, 1.5, (2000, 80)))
    in_arm = (np.arange(80)[:, None] % 2 == [0, 1])[..., None]
    batch = fit_counts([0, 1], rng.multinomial(10, shares)[:, :, None] * in_arm)
    slopes = np.abs(batch.estimates[:, -1])
    assert (slopes < 1.96 * batch.se[:, -1]).mean() == approx(0.95, abs=0.02)
    assert (slopes < 1.96 * batch.model_se[:, -1]).mean() < 0.8
