"""Large tables take a quicker way to the peak, which must end where the plain one does."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from statsmodels.discrete.discrete_model import MNLogit
from threadpoolctl import threadpool_info, threadpool_limits

import ordteach as ot
from ordteach.fitting import fit_counts
from ordteach.fitting.likelihood import Likelihood

MODELS = ["cumulative", "multinomial", "continuation", "adjacent"]


def survey(rows, predictors, categories):
    rng = np.random.default_rng(rows)
    data = pd.DataFrame({f"x{j}": rng.integers(3, size=rows) for j in range(predictors)})
    cuts = np.linspace(-1, 2, categories - 1)
    return data.assign(y=np.digitize(data.x0 - data.x1 / 2 + rng.logistic(size=rows), cuts))


def test_many_parameters_against_statsmodels():
    data = survey(2000, 10, 8)
    theirs = MNLogit(data.y, data.assign(y=1.0).iloc[:, np.r_[10, :10]]).fit(disp=False)
    fit = ot.fit("y ~ .", data, "multinomial", baseline=0)
    assert fit.peak.likelihood.costly
    assert fit.params == approx(theirs.params.values.ravel(), abs=1e-7)
    assert fit.coefficients.se.values == approx(theirs.bse.values.ravel(), rel=1e-5)
    assert fit.loglik == approx(theirs.llf, abs=1e-7)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("options", [{}, {"varying": ["x0"]}, {"penalty": "firth"}])
def test_many_rows_equal_their_table_of_counts(model, options):
    data = survey(31_000, 2, 4)
    rows = ot.fit("y ~ x0 + x1", data, model, **options)
    table = ot.fit(
        "y ~ x0 + x1", data.value_counts().reset_index(), model, weights="count", **options
    )
    assert rows.peak.likelihood.costly and not table.peak.likelihood.costly
    assert rows.params == approx(table.params, abs=1e-7)
    assert rows.coefficients.se.values == approx(table.coefficients.se.values, rel=1e-5)


@pytest.mark.parametrize("model", MODELS)
def test_a_few_separated_rows_among_many_are_found(model):
    data = survey(31_000, 2, 3)
    data["rare"] = 1 * data.index.isin(data.index[data.y == 2][:3])
    with pytest.raises(ot.SeparationError, match="rare"):
        ot.fit("y ~ .", data, model)


@pytest.mark.parametrize("model", MODELS)
def test_a_batch_of_sparse_tables_equals_single_fits(model):
    rng = np.random.default_rng(0)
    x = rng.normal(size=700)
    y = np.digitize(x + rng.logistic(size=(2, 700)), [-1, 1])
    counts = (y[..., None] == np.arange(3))[:, None] * (np.arange(700) % 9 == np.c_[:9])[..., None]
    batch = fit_counts(x, [*counts, 0 * counts[0]], model)
    assert batch.converged.tolist() == [True, True, False]
    for i, own in enumerate(y):
        fit = ot.fit("y ~ x", {"y": own, "x": x, "g": np.arange(700) % 9}, model, cluster="g")
        assert batch.estimates[i] == approx(fit.params, abs=1e-6)
        assert batch.se[i] == approx(fit.coefficients.se.values, rel=1e-5)


def test_a_random_intercept_over_several_runs_of_rows_equals_its_table_of_counts():
    rng, data = np.random.default_rng(1), survey(9000, 2, 3)
    data["g"] = np.minimum(rng.integers(40, size=9000), 20)  # the last is larger than a run
    data["y"] = np.digitize(data.x0 + rng.normal(size=21)[data.g] + rng.logistic(size=9000), [0, 2])
    rows = ot.fit("y ~ x0", data, random_intercept="g")
    table = ot.fit(
        "y ~ x0", data.value_counts().reset_index(), weights="count", random_intercept="g"
    )
    assert rows.loglik == approx(table.loglik, abs=1e-6)
    assert rows.covariance == approx(table.covariance, rel=1e-4, abs=1e-9)


def test_a_fit_uses_one_thread_and_gives_the_others_back(monkeypatch):
    def threads():
        return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}

    seen, start = [], Likelihood.start
    monkeypatch.setattr(Likelihood, "start", lambda self: seen.append(threads()) or start(self))
    with threadpool_limits(2, "blas"):
        before = threads()
        ot.fit("y ~ .", survey(100, 2, 3))
        assert threads() == before
    assert seen and all(each <= {1} for each in seen)
