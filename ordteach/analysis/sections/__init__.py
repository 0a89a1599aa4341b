"""The parts of a report. Each adds its tables and prose to the document."""

from collections.abc import Callable

import numpy as np

from ordteach.analysis.document import Document, Heading
from ordteach.analysis.sections import (
    checks,
    model,
    parallel,
    prediction,
    probabilities,
    sample,
    slopes,
    thesis,
)
from ordteach.analysis.sections.phrases import count, model_name
from ordteach.analysis.study import Study
from ordteach.analysis.wording import reworded
from ordteach.errors import DataError
from ordteach.text import Text, say

Part = Callable[[Study, Document], None]

_PARALLEL = Text("平行线假设", "The parallel-lines assumption")
_SECTIONS: list[tuple[Text, list[Part]]] = [
    (Text("数据与变量", "Data and variables"), [sample.rows, sample.outcome, sample.coding]),
    (Text("数据检查", "Checks on the data"), [checks.sparseness, checks.collinearity]),
    (Text("模型与整体检验", "The model as a whole"), [model.equation, model.overall, model.terms]),
    (Text("回归系数", "Coefficients"), [slopes.coefficients, model.thresholds]),
    (_PARALLEL, [parallel.assumption]),
    (
        Text("预测概率与边际效应", "Predicted probabilities and marginal effects"),
        [probabilities.predicted, probabilities.effects],
    ),
    (Text("预测表现", "How well the model predicts"), [prediction.measures]),
    (Text("论文写法参考", "Methods and results, for a thesis"), [thesis.paragraphs]),
]


def compose(
    study: Study, cautions: list[str], code: str, progress: Callable[[float, str], object]
) -> Document:
    fit, source = study.fit, study.source
    kind = say("有序", "Ordinal") if fit.baseline is None else say("多分类", "Multinomial")
    kind += say(" Logistic ", " logistic ") if fit.spec.link == "logit" else say("", " ")
    name = study.titles[fit.spec.outcome]
    title = say(f"{kind}回归分析报告：{name}", f"{kind}regression of “{name}”")
    document = Document(title, blocks=[Heading(title, 0)])
    facts = [model_name(fit), f"n = {count(fit.n)}", source.name, source.sheet]
    facts = facts if len(source.sheets) > 1 else facts[:-1]
    subtitle = " · ".join(filter(None, facts))
    document.text(subtitle[0].upper() + subtitle[1:], kind="subtitle")
    document.text(*thesis.overview(study), kind="finding", label=say("概要：", "In brief. "))
    for caution in cautions:
        document.caution(caution)
    for done, (heading, parts) in enumerate(_SECTIONS):
        if heading is _PARALLEL and fit.baseline is not None:
            continue
        progress(done / len(_SECTIONS), str(heading))
        document.heading(str(heading))
        for part in parts:
            try:
                part(study, document)
            except (DataError, np.linalg.LinAlgError) as error:
                opening = say("这一部分无法计算。", "This part cannot be computed.")
                document.caution(opening, reworded(error, study.wording))
    document.heading(say("重复本分析的代码", "Python that repeats this analysis"))
    document.text(code, kind="code")
    return document
