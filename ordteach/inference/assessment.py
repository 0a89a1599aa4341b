"""The result of judging a fit's predictions, and its table."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ordteach.fitting.coefficients import Z_95
from ordteach.inference.frames import labelled
from ordteach.inference.metrics import MEASURES, Scorecard
from ordteach.tables import Table
from ordteach.text import Text, say
from ordteach.waiting import waiting

NAMES = {
    "accuracy": Text("准确率", "Accuracy"),
    "recall": Text("召回率", "Recall"),
    "precision": Text("精确率", "Precision"),
    "f1": Text("F1", "F1"),
    "auc": Text("AUC", "AUC"),
    "log_loss": Text("对数损失", "Log loss"),
    "brier": Text("Brier 分数", "Brier score"),
    "rps": Text("排序概率分数（RPS）", "Ranked probability score"),
    "calibration_error": Text("校准误差", "Calibration error"),
}
RULE_NAMES = {
    "most_probable": Text("预测为概率最大的类别", "predicting the most probable category"),
    "threshold": Text("按阈值规则预测中位类别", "predicting the median category (threshold rule)"),
}
_HEADINGS = NAMES | {
    "n": Text("记录数", "n"),
    "predicted": Text("预测概率", "predicted"),
    "observed": Text("实际比例", "observed"),
    "fold": Text("折", "fold"),
}


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """Has each of `metrics.MEASURES` as an attribute, and so has its `baseline`."""

    card: Scorecard
    categories: tuple[Any, ...]
    ordered: bool
    in_sample: bool
    source: Text  # which records were predicted
    remarks: tuple[Text, ...] = ()
    baseline: Any = None  # the Evaluation of a model with no predictors

    def __getattr__(self, name: str) -> float:
        if name not in MEASURES:
            raise AttributeError(name)
        return np.nan if name == "rps" and not self.ordered else getattr(self.card, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *MEASURES]

    @property
    def n(self) -> float:
        return _counts(np.array(self.card.n)).item()

    @property
    def rule(self) -> str:
        return self.card.rule

    @property
    def notes(self) -> list[str]:
        return [str(remark) for remark in self.remarks]

    @property
    def confusion(self) -> pd.DataFrame:
        """Counts, with the observed category down and the predicted one across."""
        down = pd.Index(self.categories, name=say("实际", "observed"))
        return pd.DataFrame(
            _counts(self.card.confusion), down, down.rename(say("预测", "predicted"))
        )

    @property
    def by_category(self) -> pd.DataFrame:
        """category, n, recall, precision, f1 and auc, before they are averaged."""
        card = self.card
        columns = {"category": self.categories, "n": _counts(card.confusion.sum(axis=1))}
        frame = pd.DataFrame(columns | card.by_category | {"auc": card.auc_by_category})
        return labelled(frame, self.source, _HEADINGS)

    @property
    def calibration(self) -> pd.DataFrame:
        """category, n, predicted, observed, and Wilson's interval for the observed share."""
        groups = self.card.calibration
        n, predicted, observed = np.concatenate(groups, axis=1)
        pull = Z_95**2 / n
        centre = (observed + pull / 2) / (1 + pull)
        half = np.sqrt(pull * observed * (1 - observed) + pull**2 / 4) / (1 + pull)
        frame = pd.DataFrame(
            {
                "category": [c for c, g in zip(self.categories, groups, strict=True) for _ in g.n],
                "n": _counts(n),
                "predicted": predicted,
                "observed": observed,
                "low": np.clip(centre - half, 0, observed),
                "high": np.clip(centre + half, observed, 1),
            }
        )
        return labelled(frame, self.source, _HEADINGS)

    @property
    def by_fold(self) -> pd.DataFrame:
        """fold, n and every measure, to show how much they vary. Without folds it has one row."""
        card, rows = self.card, []
        folds = np.zeros(len(card.y), dtype=int) if card.folds is None else card.folds
        for fold in np.unique(folds):
            own = folds == fold
            part = Scorecard(card.y[own], card.p[own], card.weights[own], card.rule)
            rows.append([fold + 1, part.n, *(getattr(part, name) for name in self.measures)])
        frame = pd.DataFrame(rows, columns=["fold", "n", *self.measures])
        return labelled(frame.assign(n=_counts(frame["n"].to_numpy())), self.source, _HEADINGS)

    @property
    def measures(self) -> list[str]:
        """The names of the measures that apply."""
        return [name for name in MEASURES if name != "rps" or self.ordered]

    @waiting(Text("计算各项指标", "Working out the measures"))
    def table(self) -> Table:
        shown = [self] if self.baseline is None else [self, self.baseline]
        titles = [say("模型", "Model"), say("基线（无解释变量）", "Baseline (no predictors)")]
        rows = [
            [
                str(NAMES[name]),
                *("—" if np.isnan(v := getattr(each, name)) else v for each in shown),
                say("越大越好", "higher") if i < 5 else say("越小越好", "lower"),
            ]
            for i, name in enumerate(self.measures)
        ]
        opening = say(
            f"{self.source}，n = {self.n:,.10g}，{RULE_NAMES[self.rule]}。召回率、精确率、F1 和 AUC 是各类别的宏平均。",
            f"{self.source}, n = {self.n:,.10g}, {RULE_NAMES[self.rule]}. Recall, precision, F1 and AUC are macro averages over the categories.",
        )
        header = [say("指标", "Measure"), *titles[-len(shown) :], say("方向", "Better if")]
        return Table(header, rows, say("", " ").join([opening, *self.notes]), digits=3)

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()


def _counts(values: Any) -> Any:
    return values.astype(np.int64) if (values % 1 == 0).all() else values
