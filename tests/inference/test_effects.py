import numpy as np
import pandas as pd
import pytest
from reference_cases import CASES, data_of, fit_of, having, rows_at

import ordteach as ot

WOMEN = ["not.work", "parttime", "fulltime"]


def women(formula, data=None, **options):
    data = data_of("womenlf_logit") if data is None else data
    return ot.fit(formula, data, order=WOMEN, **options)


@pytest.mark.parametrize("name", having("marginal_effects"))
def test_marginal_effects_match_r(name):
    case, table = CASES[name], ot.marginal_effects(fit_of(name))
    found = {(r.variable, r.level, str(r.category)): r for r in table.itertuples()}
    assert len(found) == len(case["expected"]["marginal_effects"]) * len(case["outcome_levels"])
    for row in case["expected"]["marginal_effects"]:
        for category, se in row["se"].items():
            own, tolerance = found[row["variable"], row["level"], category], case["tolerance"]
            assert own.effect == pytest.approx(
                row["effect"][category], abs=tolerance["estimate"] * se
            )
            assert own.se == pytest.approx(se, rel=tolerance["se"])


@pytest.mark.parametrize("name", having("predictions"))
def test_predictions_match_r(name):
    fit, tolerance = fit_of(name, robust=False), CASES[name]["tolerance"]
    expected = CASES[name]["expected"]["predictions"]
    table = ot.predicted_probabilities(fit, pd.concat([rows_at(name, e["at"]) for e in expected]))
    prob, se = ([e[k][str(c)] for e in expected for c in fit.categories] for k in ("prob", "se"))
    assert list(table.probability) == pytest.approx(prob, abs=tolerance["prob"])
    assert list(table.se) == pytest.approx(se, rel=tolerance["se"], abs=1e-9)
    assert ((table.low >= 0) & (table.low < prob) & (table.high > prob) & (table.high <= 1)).all()


@pytest.mark.parametrize(
    ("name", "marginal"),
    [
        ("respdis_cluster", False),
        ("respdis_multinomial_cluster", False),
        ("respdis_mixed", False),
        ("respdis_mixed", True),
        ("housing_continuation_nonparallel", False),
        ("housing_adjacent", False),
        ("housing_cauchit", False),
        ("housing_partial", False),
    ],
)
def test_an_average_equals_predicting_for_everyone(name, marginal):
    fit = fit_of(name)
    variable = fit.spec.variables[0]
    table = ot.predicted_probabilities(fit, variable, marginal=marginal)
    level, shares = fit.levels[variable][1], fit.weights / fit.n
    encoded = fit.encode(fit.data.assign(**{variable: level}))
    p, se = fit.peak.delta(lambda theta: shares @ fit.probabilities(encoded, theta, marginal))
    own = table[table[variable] == level]
    assert [*own.probability, *own.se] == pytest.approx([*p, *se], rel=1e-5)


def test_average_shares_of_a_choice_fit_are_the_observed_ones():
    table = ot.predicted_probabilities(fit_of("travelmode_conditional"))
    assert list(table.probability) == pytest.approx(np.array([58, 63, 30, 59]) / 210)
    assert table.se.between(0.01, 0.04).all()


def test_the_interval_is_symmetric_in_the_log_odds():
    table = ot.predicted_probabilities(ot.fit("y ~ 1", {"y": [0] * 19 + [1]}), level=0.9)
    odds = np.exp(np.log(1 / 19) + np.array([-1, 1]) * 1.6448536 * np.sqrt(1 + 1 / 19))
    assert [table.low[1], table.high[1]] == pytest.approx(odds / (1 + odds))


def test_the_forms_of_at():
    fit = fit_of("womenlf_logit")
    grid = ot.predicted_probabilities(fit, {"hincome": [5, 20], "children": ["absent", "present"]})
    assert list(grid.probability) == pytest.approx(fit.predict(grid[::3]).to_numpy().ravel())
    along = ot.predicted_probabilities(fit, "hincome")
    assert (along.hincome.min(), along.hincome.max(), len(along)) == (1, 45, 45)
    rows = ot.predicted_probabilities(fit, [{"hincome": 45}])
    assert list(rows.probability) == pytest.approx(list(along.probability[-3:]))


@pytest.mark.parametrize(
    ("at", "message"),
    [
        ("income", "does not have"),
        ({"hincom": 3}, "does not have"),
        (pd.DataFrame({"hincom": [3], "children": "absent"}), "does not have"),
        ({"children": "many"}, "never saw"),
        ({"hincome": "high"}, "Give numbers"),
        ({"hincome": np.nan}, "missing value"),
        ({"hincome": []}, "0 combinations"),
        ({"hincome": range(20_000)}, "20,000 combinations"),
        (3, "DataFrame"),
    ],
)
def test_a_bad_at_is_named(at, message):
    with pytest.raises(ot.DataError, match=message):
        ot.predicted_probabilities(fit_of("womenlf_logit"), at)


def test_the_chain_rule_through_a_log_of_very_skewed_values():
    data = data_of("womenlf_logit").assign(money=lambda d: np.exp(d.hincome / 3))
    fit = women("partic ~ log(money)", data)
    top = fit.predict()["fulltime"]
    expected = (top * (1 - top) * fit.params[-1] / data.money).mean()
    assert ot.marginal_effects(fit).effect[2] == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("term", ["bs(hincome, df=3)", "poly(hincome, 3)"])
def test_one_cubic_written_in_several_ways(term):
    data = data_of("womenlf_logit").assign(year=lambda d: d.hincome + 1980)
    raw = ot.marginal_effects(women("partic ~ year + I(year**2) + I(year**3)", data))
    other = ot.marginal_effects(women(f"partic ~ {term}"))
    assert [*other.effect, *other.se] == pytest.approx([*raw.effect, *raw.se], rel=1e-3)


@pytest.mark.parametrize("term", ["I(hincome > 15)", "I(hincome // 10)", "I((hincome - 1) ** 0.5)"])
def test_no_derivative_is_made_up(term):
    table = ot.marginal_effects(women(f"partic ~ {term} + children"))
    assert list(table.effect.isna()) == list(table.note != "") == [True] * 3 + [False] * 3


def test_number_coded_levels_are_compared_with_their_reference():
    fit = ot.fit(
        "status ~ C(visit)", data_of("respdis_cluster"), "multinomial", reference={"visit": 4}
    )
    data = data_of("respdis_cluster")
    shares = pd.crosstab(data.visit, data.status, normalize="index")
    table = ot.marginal_effects(fit)
    assert list(table.level.unique()) == [1, 2, 3]
    for row in table.itertuples():
        expected = shares.loc[row.level, row.category] - shares.loc[4, row.category]
        assert row.effect == pytest.approx(expected, abs=1e-8)


def test_crossed_curves_give_no_average():
    table = ot.predicted_probabilities(
        women("partic ~ hincome + children", varying=True), "hincome"
    )
    crossed = table.probability.isna()
    assert crossed.any() and table.note[crossed].str.contains("crossed").all()
    assert table.se[crossed].isna().all() and (table.probability[~crossed] >= 0).all()


@pytest.mark.parametrize("nests", [None, {"ground": ["train", "bus", "car"]}])
def test_choice_effects_equal_moving_the_rows_and_predicting(nests):
    data = ot.datasets.travelmode("en")
    data = data[(data.choice == "yes") | (np.random.default_rng(0).random(840) < 0.8)]
    data = data.assign(slow=np.where(data.travel > 500, "yes", "no"))
    formula = "choice ~ log(gcost) + wait + slow + income"
    fit = ot.fit_choice(formula, data, "individual", "mode", varying=["income"], nests=nests)
    table, bus = ot.marginal_effects(fit), data["mode"] == "bus"
    for variable, alternative, up, down, width in [
        ("gcost", "bus", data.gcost + 0.01 * bus, data.gcost - 0.01 * bus, 0.02),
        ("slow", "bus", data.slow.mask(bus, "yes"), data.slow.mask(bus, "no"), 1),
        ("income", None, data.income + 0.01, data.income - 0.01, 0.02),
    ]:
        ends = [fit.encode(data.assign(**{variable: values})) for values in (up, down)]

        def change(theta, ends=ends, width=width):
            return np.subtract(*(fit.probabilities(e, theta).mean(axis=0) for e in ends)) / width

        own = table[(table.variable == variable) & table.alternative.isin([alternative])]
        assert [*own.effect, *own.se] == pytest.approx(np.ravel(fit.peak.delta(change)), rel=1e-4)


def test_a_conditional_logit_has_the_textbook_own_and_cross_effects():
    fit = fit_of("travelmode_conditional")
    p, slope = fit.predict().to_numpy(), fit.coefficients.set_index("term").estimate["gcost"]
    expected = slope * (np.diag(p.mean(axis=0)) - p.T @ p / len(p))
    assert ot.marginal_effects(fit, "gcost").effect.values == pytest.approx(expected.ravel(), 1e-5)
