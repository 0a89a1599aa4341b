"""Fits beside their peers, from data frame and formula to coefficients with standard errors.

Run: python benchmarks/fits.py. It needs Rscript with the packages ordinal, rms, VGAM, nnet and
survival. Each figure is the best processor time of a few runs on one thread. "Short by" is how far
the peer's log-likelihood ends below ordteach's. scikit-learn and nnet give no standard errors.
"""

import os

os.environ.setdefault("OMP_NUM_THREADS", "1")  # one thread for everyone, R included
os.environ["ORDTEACH_QUIET"] = "1"

import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

import ordteach as ot
from ordteach.fitting import fit_counts

SECONDS = 0.25


class Shape(NamedTuple):
    rows: int
    predictors: int
    categories: int
    levels: int = 0  # of one more predictor, a factor
    clusters: int = 500

    def __str__(self) -> str:
        factor = f" + {self.levels} levels" if self.levels else ""
        return f"{self.rows:,} × {self.predictors}{factor}, K = {self.categories}"


SMALL, USUAL, LARGE = Shape(438, 4, 4, clusters=40), Shape(5_000, 10, 5), Shape(200_000, 20, 5)
TALL, WIDE, FACTOR = Shape(50_000, 10, 5), Shape(5_000, 100, 5), Shape(5_000, 4, 5, levels=50)
TEN, THIRTY = Shape(5_000, 10, 10), Shape(5_000, 10, 30)

MODELS: dict[str, dict[str, Any]] = {
    "cumulative": {},
    **{link: {"link": link} for link in ("probit", "cloglog", "loglog", "cauchit")},
    "partial": {"varying": ["x0", "x1"]},
    **{model: {"model": model} for model in ("continuation", "adjacent", "multinomial")},
    "Firth": {"penalty": "firth"},
    "cluster-robust": {"cluster": "g"},
    "random intercept": {"random_intercept": "g"},
    "conditional": {"chooser": "g", "alternative": "option"},
    "nested": {"chooser": "g", "alternative": "option", "nests": {"pair": [0, 1]}},
}

# The model, its shapes, its peers, and how many times as fast as each it is to be.
RACES = [
    ("cumulative", [SMALL, USUAL], ["clm", "lrm", "orm", "OrderedModel"], 2),
    ("cumulative", [THIRTY, FACTOR, WIDE], ["clm", "lrm", "orm"], 2),
    ("cumulative", [LARGE], ["lrm"], 2),
    ("probit", [SMALL, USUAL], ["clm_probit", "orm_probit"], 2),
    ("cloglog", [SMALL, USUAL], ["clm_cloglog"], 2),
    ("cluster-robust", [SMALL, USUAL], ["robcov"], 2),
    ("partial", [SMALL, USUAL], ["clm_nominal"], 2),
    ("partial", [SMALL, USUAL, TEN, TALL], ["vglm_partial"], 5),
    ("continuation", [SMALL, USUAL, TEN, TALL], ["vglm_sratio"], 5),
    ("adjacent", [SMALL, USUAL, TEN, TALL], ["vglm_acat"], 5),
    ("random intercept", [SMALL, USUAL], ["clmm"], 2),  # 15 nodes, the fewest that ordteach ends on
    ("multinomial", [SMALL, USUAL, TEN, FACTOR], ["multinom", "MNLogit"], 2),
    ("multinomial", [LARGE], ["MNLogit"], 2),
    (
        "multinomial",
        [SMALL, USUAL, THIRTY, FACTOR, WIDE, LARGE],
        ["newton-cholesky 1e-4", "lbfgs 1e-4", "lbfgs 1e-8"],  # 1e-4 is the default tolerance
        2,
    ),
    ("conditional", [SMALL, USUAL], ["clogit"], 2),
]


def survey(model: str, shape: Shape) -> tuple[str, pd.DataFrame]:
    """Predictors that correlate by 0.3, as answers to a survey do, and an outcome y."""
    rng, choice = np.random.default_rng(shape.rows), "chooser" in MODELS[model]
    rows, count, size = shape.rows * shape.categories**choice, shape.predictors, shape.categories
    common = 0.3**0.5 * rng.normal(size=rows)
    data = pd.DataFrame({f"x{j}": common + 0.7**0.5 * rng.normal(size=rows) for j in range(count)})
    latent = sum(rng.normal(0, count**-0.5) * data[name].to_numpy() for name in data)
    if shape.levels:
        level = rng.integers(shape.levels, size=rows)
        data["f"] = pd.Categorical.from_codes(level, [f"L{i}" for i in range(shape.levels)])
        latent += rng.normal(0, 0.4, shape.levels)[level]
    formula = "y ~ " + " + ".join(data.columns)
    if choice:
        utility = (latent + rng.gumbel(size=rows)).reshape(-1, size)
        data["g"], data["option"] = np.divmod(np.arange(rows), size)
        return formula, data.assign(y=1 * (utility == utility.max(axis=1)[:, None]).ravel())
    data["g"] = rng.integers(shape.clusters, size=rows)
    if model == "random intercept":
        latent += rng.normal(size=shape.clusters)[data.g]
    latent += rng.logistic(size=rows)
    data["y"] = np.digitize(latent, np.quantile(latent, np.arange(1, size) / size))
    return formula, data


def best(function: Callable[[], Any], seconds: float = SECONDS) -> tuple[float, Any]:
    times: list[float] = []
    while sum(times) < seconds * (6 if len(times) < 2 else 1):  # a first run is often slow
        start = time.process_time()
        result = function()
        times.append(time.process_time() - start)
    return min(times), result


def ours(model: str, formula: str, data: pd.DataFrame) -> ot.Fit:
    fit = (ot.fit_choice if "chooser" in MODELS[model] else ot.fit)(formula, data, **MODELS[model])
    assert len(fit.coefficients)
    return fit


def statsmodels(peer: str, formula: str, data: pd.DataFrame) -> tuple[float, float]:
    from statsmodels.discrete.discrete_model import MNLogit
    from statsmodels.miscmodels.ordinal_model import OrderedModel

    def run() -> float:
        if peer == "MNLogit":
            fit = MNLogit.from_formula(formula, data).fit(disp=False)
        else:
            model = OrderedModel.from_formula(formula, data, distr="logit")
            fit = model.fit(method="bfgs", disp=False)
        assert len(fit.bse)
        return fit.llf

    return best(run)


def scikit_learn(peer: str, data: pd.DataFrame) -> tuple[float, float]:
    """It has no formulas, so its dummies are made before the clock starts."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import log_loss

    solver, tolerance = peer.split()
    x = pd.get_dummies(data.drop(columns=["y", "g"]), drop_first=True, dtype=float)
    model = LogisticRegression(C=np.inf, solver=solver, tol=float(tolerance), max_iter=10_000)
    seconds, fit = best(partial(model.fit, x, data.y))
    return seconds, -log_loss(data.y, fit.predict_proba(x), normalize=False)


def races(r: Any, folder: Path) -> Iterator[str]:
    for model, shapes, peers, target in RACES:
        for shape in shapes:
            formula, data = survey(model, shape)
            seconds, fit = best(partial(ours, model, formula, data))
            path = folder / f"{model} {hash(shape)}.csv"
            for peer in peers:
                if peer in ("MNLogit", "OrderedModel"):
                    name, (theirs, loglik) = "statsmodels", statsmodels(peer, formula, data)
                elif " " in peer:
                    name, (theirs, loglik) = "scikit-learn", scikit_learn(peer, data)
                else:
                    if not path.exists():
                        data.to_csv(path, index=False, encoding="utf-8")
                    print(path, formula, peer, sep="|", file=r.stdin, flush=True)
                    name, (theirs, loglik) = "R", map(float, r.stdout.readline().split())
                short = fit.loglik - loglik
                assert -1e-5 < short < -1e-5 * loglik, (peer, fit.loglik, loglik)
                yield row(f"{model}, {shape}", f"{name} {peer}", seconds, theirs, target, short)


def refits() -> str:
    from statsmodels.miscmodels.ordinal_model import OrderedModel

    truth = ot.Cumulative(["low", "mid", "high"], [-1.1, 1.1], 0.7)
    counts = np.random.default_rng(0).multinomial(100, truth.probabilities([0, 1]), size=(1000, 2))
    seconds, batch = best(lambda: fit_counts([0, 1], counts))

    def one(table: np.ndarray) -> tuple[float, float]:
        x, y = np.divmod(np.arange(6).repeat(table.ravel()), 3)
        fit = OrderedModel(y, x[:, None], distr="logit").fit(method="bfgs", disp=False)
        return fit.bse[0], fit.llf

    theirs, found = best(lambda: np.array([one(table) for table in counts]))
    assert np.allclose(batch.se[:, -1], found[:, 0], rtol=1e-3)
    short = (batch.loglik - found[:, 1]).max()
    return row("1,000 two-group refits", "statsmodels OrderedModel", seconds, theirs, 100, short)


def row(task: str, peer: str, seconds: float, theirs: float, target: int, short: float) -> str:
    ratio = theirs / seconds
    figures = f"{seconds * 1e3:,.1f} | {theirs * 1e3:,.1f} | {max(short, 0):.0e} | {ratio:.1f}"
    return f"| {task} | {peer} | {figures} | {target} | {met(ratio >= target)} |"


def met(reached: bool) -> str:
    return "yes" if reached else "NO"


def main() -> None:
    ours("cumulative", *survey("cumulative", SMALL))  # loads the libraries
    print("| Task | Peer | ordteach, ms | Peer, ms | Short by | Ratio | Target | Met |")
    print("|---|---|--:|--:|--:|--:|--:|---|")
    command = ["Rscript", str(Path(__file__).with_suffix(".R")), str(SECONDS)]
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, encoding="utf-8", **pipes) as r,
    ):
        for line in races(r, Path(folder)):
            print(line, flush=True)
    print(refits())


if __name__ == "__main__":
    main()
