"""One analysis: the data that it uses, its fit, and the statistics that the report draws on."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ordteach.analysis.opening import cells
from ordteach.analysis.reading import Source, labels_for, source_of, use_columns
from ordteach.analysis.request import Request, general_codes
from ordteach.analysis.skips import check_codes, held, missing_by_column
from ordteach.analysis.wording import Wording, reworded
from ordteach.errors import DataError
from ordteach.fitting import Fit, Variables, fit
from ordteach.fitting.encoding import NumbersAsTextError
from ordteach.fitting.notes import Note
from ordteach.inference.assessment import Evaluation
from ordteach.inference.collinearity import vif
from ordteach.inference.evaluation import evaluate
from ordteach.inference.parallel import parallel_error, parallel_test, threshold_slopes
from ordteach.inference.terms import term_tests
from ordteach.tables import width
from ordteach.text import Text, listed, say

ALPHA = 0.05
_LONGEST_NAME = 30
_NUMBERED = re.compile(r"^[Qq第]?(\d{1,3})\s*[、.．)）题](?!\d)")


@dataclass(frozen=True, eq=False)
class Study:
    request: Request
    source: Source
    data: pd.DataFrame  # the columns used, with every row of the file
    blanked: Mapping[str, list[Any]]  # the codes that were taken as missing, by column
    fit: Fit
    titles: Mapping[str, str]  # for each column, its SPSS label or its whole question
    columns: Mapping[str, str]  # for each column, what the data call it
    wording: Wording | None

    def for_reading(self) -> "Study":
        """The same study under names fit for a sentence: SPSS labels, and Q3 for a long question."""
        old, new = self.request, self._short_names()
        if all(name == short for name, short in new.items()):
            return self
        request = replace(
            old,
            outcome=new[old.outcome],
            predictors=[new[name] for name in old.predictors],
            categorical=[new[name] for name in old.categorical],
            varying=[new[name] for name in old.varying],
            reference={new[name]: level for name, level in old.reference.items()},
        )

        def renamed(mapping: Mapping[str, Any]) -> dict[str, Any]:
            return {new[name]: value for name, value in mapping.items() if name in new}

        data, source = self.data.rename(columns=new), self.source
        source = replace(source, codes=renamed(source.codes))
        blanked, titles = renamed(self.blanked), renamed(self.titles)
        titles = {name: name if name == _bare(title) else title for name, title in titles.items()}
        columns, fitted = renamed(self.columns), _fit(data, request)
        return Study(request, source, data, blanked, fitted, titles, columns, self.wording)

    def _short_names(self) -> dict[str, str]:
        names = {name: name for name in self.data.columns}
        for place, name in enumerate(self.request.variables):
            title = self.titles[name]
            if width(title) <= _LONGEST_NAME:
                choices = [_bare(title), title]
            else:
                numbered = _NUMBERED.match(title)
                choices = [name] * (width(name) <= _LONGEST_NAME)
                choices += [f"Q{numbered[1]}"] if numbered else []
                choices += [f"X{place}" if place else "Y"]
            taken = [short for other, short in names.items() if other != name]
            names[name] = next((short for short in choices if short not in taken), name)
        return names

    @property
    def numbers(self) -> list[str]:
        """The predictors that enter as numbers."""
        return [name for name in self.request.predictors if name not in self.fit.levels]

    def values(self, name: str) -> Any:
        return self.fit.sample.columns[name].values

    def moments(self, name: str, rows: Any = slice(None)) -> tuple[float, float]:
        """The mean and the standard deviation of a numeric predictor."""
        x, weights = self.values(name)[rows], self.fit.weights[rows]
        mean, n = np.average(x, weights=weights), weights.sum()
        return mean, np.sqrt(weights @ (x - mean) ** 2 / (n - 1)) if n > 1 else np.nan

    def pair(self, name: str) -> list[float]:
        """The two values of a number that takes only two."""
        x = self.values(name)
        low, high = x.min(), x.max()
        return [low, high] if ((x == low) | (x == high)).all() else []

    @cached_property
    def steps(self) -> dict[str, float]:
        """For each number, a change worth talking about: a year of age, but 1,000 yuan of income."""
        steps = dict.fromkeys(self.numbers, 1.0)
        for name in steps:
            sd = self.moments(name)[1]
            if sd >= 50 or (sd < 0.1 and (self.values(name) % 1).any()):
                steps[name] = 10.0 ** int(np.floor(np.log10(sd)))
        return steps

    def crosstab(self, name: str) -> Any:
        """(level, category): the number of records."""
        levels, size = self.fit.levels[name], len(self.fit.categories)
        cell = self.fit.sample.columns[name].among(levels)[0] * size + self.fit.y
        return np.bincount(cell, self.fit.weights, len(levels) * size).reshape(-1, size)

    def cautions(self) -> list[str]:
        """What to check before trusting the results, in the words of the interface."""
        request = self.request
        # Codes among numbers have been asked about already.
        notes = [str(r) for r in self.fit.remarks if not (isinstance(r, Note) and r.kind == "code")]
        notes += [str(doubt) for doubt in self.source.doubts.values()]
        for name in self.numbers:
            codes = pd.unique(self.values(name))
            if 2 < len(codes) <= 7 and not (codes % 1).any() and np.ptp(codes) == len(codes) - 1:
                shown = listed(int(code) for code in sorted(codes))
                notes.append(
                    say(
                        f"“{name}”只取 {shown}，已按数值处理，即假定每升一级的效应相同。如果这些数只是类别的代码，请把它列入 categorical= 后重新分析。",
                        f"“{name}” takes only the values {shown} and was treated as a number, so every step is assumed to have the same effect. If these are codes for categories, list it in categorical= and analyse again.",
                    )
                )
        for name in request.roles:
            if held(self.data, name, general_codes(request.missing)):
                notes.append(
                    say(
                        f"缺失代码只用于结果变量和解释变量；“{name}”里相同的值按真实取值保留。",
                        f"The codes for no answer apply to the outcome and the predictors; the same values in “{name}” were kept as real.",
                    )
                )
        return [reworded(note, self.wording) for note in notes]

    @cached_property
    def term_tests(self) -> pd.DataFrame:
        return term_tests(self.fit)

    @cached_property
    def significant(self) -> list[str]:
        """The predictors whose joint test is significant."""
        return list(self.term_tests["term"][self.term_tests["p"] < ALPHA])

    @cached_property
    def insignificant(self) -> list[str]:
        return list(self.term_tests["term"][self.term_tests["p"] >= ALPHA])

    @cached_property
    def ranked(self) -> list[str]:
        """The predictors, with the strongest evidence first."""
        rows = self.term_tests.fillna({"p": 1.0, "statistic": 0.0}).itertuples()
        order = sorted(rows, key=lambda row: (float(f"{row.p:.6g}"), -round(row.statistic, 6)))
        return [row.term for row in order]

    def strongest(self, names: list[str], most: int) -> list[str]:
        """At most so many of these predictors, in the order in which they were given."""
        kept = [name for name in self.ranked if name in names][:most]
        return [name for name in names if name in kept]

    @cached_property
    def vif(self) -> pd.DataFrame:
        return vif(self.fit)

    @cached_property
    def parallel_tests(self) -> pd.DataFrame:
        """With their `method`. The score test steps in where empty cells defeat Brant's."""
        tests = parallel_test(self.fit)
        if np.isnan(tests["p"].iloc[0]):
            return parallel_test(self.fit, "score").assign(method="score")
        return tests.assign(method="brant" if self.request.model == "cumulative" else "wald")

    @cached_property
    def parallel(self) -> Any:
        """The first of those tests, which is of all the shared slopes together."""
        return next(self.parallel_tests.itertuples())

    @cached_property
    def cut_slopes(self) -> pd.DataFrame:
        return threshold_slopes(self.fit)

    @cached_property
    def parallel_error(self) -> Any:
        return parallel_error(self.fit).iloc[0]

    @cached_property
    def evaluation(self) -> Evaluation:
        return evaluate(self.fit)


def _bare(title: str) -> str:
    """A question without its number and its colon."""
    return _NUMBERED.sub("", title).strip(" 、.:：") or title


def run_study(frame: pd.DataFrame, request: Request, wording: Wording | None) -> Study:
    if not all(isinstance(name, str) for name in frame.columns):
        frame = frame.rename(columns=str)
    request, source = request.matched(frame), source_of(frame)
    used = request.variables + request.roles
    frame = frame[used]
    blanked = missing_by_column(frame, request)
    labels = [*request.categorical, *request.reference, *filter(None, [request.cluster])]
    labels += [request.outcome] * bool(request.order)
    data = use_columns(frame, used, blanked, labels, request.numeric)
    for name in data.select_dtypes("category"):
        gone = [value for value in blanked[name] if value in data[name].cat.categories]
        data[name] = data[name].cat.remove_categories(gone) if gone else data[name]
    request = _with_levels(request, data)
    check_codes(data, request)
    doubts = {
        name: doubt for name in request.variables if (doubt := _doubt(data, name, blanked[name]))
    }
    titles = {name: source.labels.get(name, name) for name in used}
    source = replace(source, doubts=doubts, notes=_fit_to_share(source.notes, request.variables))
    columns = {name: name for name in used}
    return Study(request, source, data, blanked, _fit(data, request), titles, columns, wording)


def _doubt(data: pd.DataFrame, name: str, blanked: list[Any]) -> Text | None:
    """What is still open about a column now that its missing values are known."""
    source = source_of(data)
    if name not in source.mixed:
        doubt = source.doubts.get(name)
        return None if isinstance(doubt, Note) and doubt.value in blanked else doubt
    values = data[name].dropna().unique().tolist()
    if not (words := [x for x in values if isinstance(x, str) and not cells.is_numeric(x)]):
        return None
    return Text(
        "“{name}”以数字编码，其中的“{word}”被当作一个类别。若它表示未作答，请把它列入 missing=。",
        "“{name}” is coded in numbers, and “{word}” is kept as a category of its own. If it means no answer, list it in missing=.",
    ).format(name=name, word=words[0])


def _fit_to_share(notes: list[Note], variables: list[str]) -> list[Note]:
    """Skipped rows and other columns may name people, so none of their text is kept."""
    rows = [str(note.value) for note in notes if note.kind == "skipped"]
    skipped = Note(
        f"文件的第 {'、'.join(rows[:12])}{' 等' * (len(rows) > 12)} 行是标题、合计或说明，不是记录，已跳过。",
        f"Rows of the file that hold titles, totals or notes were skipped: {', '.join(rows[:12])}{', …' * (len(rows) > 12)}.",
        "skipped",
    )
    return [skipped] * bool(rows) + [note for note in notes if note.column in variables]


def _with_levels(request: Request, data: pd.DataFrame) -> Request:
    """Categories and levels as the data spell them."""
    outcome, order = request.outcome, request.order
    numeric = data[outcome].dtype.kind in "iuf"
    if isinstance(order, list):
        if len(order) == 1:  # typed as 低,中,高
            order = re.split(r"\s*[,，、<]\s*", str(order[0]))
        order = labels_for(data, outcome, order)
    elif order is None and numeric and held(data, outcome, request.real_codes(outcome)):
        order = np.unique(data[outcome].dropna()).tolist()
    baseline = request.baseline
    return replace(
        request,
        order=order,
        baseline=None if baseline is None else labels_for(data, outcome, [baseline])[0],
        reference={name: labels_for(data, name, [x])[0] for name, x in request.reference.items()},
    )


def _fit(data: pd.DataFrame, request: Request) -> Fit:
    categorical = [name for name in request.categorical if name != request.outcome]
    try:
        return fit(
            Variables(request.outcome, request.predictors, categorical),
            data,
            model=request.model,
            order=request.order,
            baseline=request.baseline,
            reference=request.reference,
            link=request.link,
            varying=request.varying,
            weights=request.weights,
            cluster=request.cluster,
            penalty=request.penalty,
        )
    except NumbersAsTextError as error:
        advice = say(
            f"请在数据里改正；若确是分类变量，请用 categorical={[error.column]}。",
            f"Correct it in the data or, if it is categorical, use categorical={[error.column]}.",
        )
        raise DataError(error.problem + advice) from None
