"""What the user asked for, matched to the columns of the data, and as Python that repeats it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any
from unicodedata import normalize

import pandas as pd

from ordteach.analysis.reading import source_of
from ordteach.errors import DataError
from ordteach.fitting.columns import tidy
from ordteach.fitting.formula import as_list, unknown_column
from ordteach.text import listed, say


@dataclass(frozen=True)
class Request:
    """The arguments of `analyze`. `matched` makes every name a column, and every list a list."""

    outcome: str
    predictors: Any
    categorical: Any = ()
    numeric: Any = ()
    order: Any = None
    reference: Any = None
    model: str = "cumulative"
    link: str = "logit"
    baseline: Any = None
    varying: Any = ()
    weights: str | None = None
    cluster: str | None = None
    missing: Any = ()
    real: Any = ()
    penalty: str | None = None
    reading: Mapping[str, Any] = field(default_factory=dict)  # the options of read_table

    @property
    def variables(self) -> list[str]:
        return [self.outcome, *self.predictors]

    @property
    def roles(self) -> list[str]:
        return [name for name in (self.weights, self.cluster) if name is not None]

    def real_codes(self, column: str) -> list[Any]:
        return general_codes(self.real) + own_codes(self.real, column)

    def matched(self, frame: pd.DataFrame) -> "Request":
        def columns(names: Any) -> list[str]:
            return list(dict.fromkeys(find_column(frame, name) for name in as_list(names)))

        def by_column(codes: Any) -> list[Any]:
            return [
                {find_column(frame, name): _plain(own) for name, own in entry.items()}
                if isinstance(entry, Mapping)
                else tidy(entry)
                for entry in _entries(codes)
            ]

        if not isinstance(self.reference or {}, Mapping):
            raise DataError(
                say(
                    "reference= 应写成 {解释变量: 参照水平}。",
                    "reference= must be {predictor: level}.",
                )
            )
        outcome = find_column(frame, self.outcome)
        categorical = columns(self.categorical)
        also = [name for name in [*categorical, *columns(self.numeric)] if name != outcome]
        predictors = columns([*as_list(self.predictors), *also])
        varying = predictors * self.varying if isinstance(self.varying, bool) else self.varying
        request = replace(
            self,
            outcome=outcome,
            predictors=predictors,
            categorical=categorical,
            numeric=columns(self.numeric),
            order=self.order if isinstance(self.order, set) else _plain(self.order) or None,
            reference={find_column(frame, k): tidy(v) for k, v in (self.reference or {}).items()},
            model=_folded(self.model),
            link=_folded(self.link),
            baseline=tidy(self.baseline),
            varying=columns(varying),
            weights=None if self.weights is None else find_column(frame, self.weights),
            cluster=None if self.cluster is None else find_column(frame, self.cluster),
            missing=by_column(self.missing),
            real=by_column(self.real),
            penalty=_folded(self.penalty) if self.penalty else None,
        )
        request._check()
        return request

    def _check(self) -> None:
        if not self.predictors:
            raise DataError(say("请至少选一个解释变量。", "Choose at least one predictor."))
        used = [*self.variables, *self.roles]
        if twice := [name for name in used if used.count(name) > 1]:
            raise DataError(
                say(
                    f"“{twice[0]}”用了两次。一列只能是结果变量、解释变量、权重或群组中的一种。",
                    f"“{twice[0]}” is used twice. A column can be only one of these: the outcome, a predictor, the weights or the clusters.",
                )
            )
        if both := [name for name in self.numeric if name in [*self.categorical, *self.reference]]:
            raise DataError(
                say(
                    f"“{both[0]}”不能既是数值变量又是分类变量。请只选一种。",
                    f"“{both[0]}” cannot be both numeric and categorical. Choose one.",
                )
            )
        if other := [name for name in self.reference if name not in self.predictors]:
            raise DataError(
                say(
                    f"“{other[0]}”不是解释变量，不能为它指定参照水平。多项模型的基准类请用 baseline= 指定。",
                    f"“{other[0]}” is not a predictor, so it has no reference level. Give the baseline of a multinomial model with baseline=.",
                )
            )

    def code(self, source: str, language: str) -> str:
        """`source` is Python for the data. Every other value is written as a literal."""
        given = {
            each.name: value[0] if _is_one_mapping(value) else value
            for each in fields(self)[:-1]
            if (value := getattr(self, each.name)) not in (each.default, [], {})
        }
        given |= {**self.reading, "language": language}
        lines = [source, *(f"{option}={_literal(value)}" for option, value in given.items())]
        call = "".join(f"    {line},\n" for line in lines)
        return f"import ordteach as ot\n\nreport = ot.analyze(\n{call})\nreport.save('report.docx')"


def find_column(frame: pd.DataFrame, name: Any) -> str:
    """The column with this name or SPSS label, in any letter case or width."""
    if not pd.api.types.is_scalar(name):
        raise DataError(
            say(
                "请用列名来指定变量，而不是一列数值。",
                "Give a variable as the name of a column, not as its values.",
            )
        )
    names, labels = list(frame.columns), source_of(frame).labels
    found = (
        [column for column in names if column == str(name)]
        or [column for column in names if _folded(column) == _folded(name)]
        or [c for c in names if c in labels and _folded(labels[c]) == _folded(name)]
    )
    if not found:
        raise unknown_column(name, names)
    if len(found) > 1:
        raise DataError(
            say(
                f"“{name}”对应不止一列：{listed(found)}。请写出准确的列名；若列名相同，请先改名。",
                f"“{name}” fits more than one column: {listed(found)}. Give the exact name or, if they share it, rename them.",
            )
        )
    return found[0]


def general_codes(codes: list[Any]) -> list[Any]:
    """Of a matched `missing` or `real`, the codes that name no column."""
    return [entry for entry in codes if not isinstance(entry, Mapping)]


def own_codes(codes: list[Any], column: str) -> list[Any]:
    return [code for entry in codes if isinstance(entry, Mapping) for code in entry.get(column, ())]


def _entries(codes: Any) -> list[Any]:
    return [codes] * bool(codes) if isinstance(codes, Mapping) else as_list(codes)


def _plain(values: Any) -> list[Any]:
    return [tidy(value) for value in as_list(values)]


def _folded(text: object) -> str:
    return "".join(normalize("NFKC", str(text)).casefold().split())


def _is_one_mapping(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 1 and isinstance(value[0], Mapping)


def _literal(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_literal(k)}: {_literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    finite = isinstance(value, int | float) and abs(value) < float("inf")
    return repr(tidy(value) if finite or value is None else str(value))
