"""How well the model classifies, in the sample and out of it, beside a model with no predictors."""

from ordteach.analysis.document import Document
from ordteach.analysis.sections.phrases import count, decimal, named, percent
from ordteach.analysis.study import Study
from ordteach.errors import DataError
from ordteach.inference.assessment import NAMES, Evaluation
from ordteach.inference.common import CROSSED
from ordteach.inference.evaluation import cross_validate
from ordteach.text import say

_MEASURES = ("accuracy", "recall", "precision", "f1", "auc", "log_loss")
_FOLDS = 5


def measures(study: Study, document: Document) -> None:
    fit = study.fit
    if fit.curves_cross:
        raise DataError(str(CROSSED))
    own, (crossed, obstacle) = study.evaluation, _cross_validated(study)
    results = [(say("样本内", "In-sample"), own)]
    if crossed:
        results.append((say(f"{_FOLDS} 折交叉验证", f"{_FOLDS}-fold cross-validation"), crossed))
    rows = []
    for name, result in results:
        rows.append([name])
        for label, each in [
            (say("本模型", "This model"), result),
            (say("基线", "Baseline"), result.baseline),
        ]:
            rows.append([label, *(decimal(getattr(each, measure)) for measure in _MEASURES)])
    note = say(
        "每条记录预测为概率最大的类别。召回率、精确率、F1 和 AUC（一类对其余）是各类别的宏平均。基线不用任何解释变量，总是预测最多的类别。",
        "Each record is predicted to be in its most probable category. Recall, precision, F1 and AUC (one against the rest) are macro averages over the categories. The baseline uses no predictor and always predicts the commonest category.",
    )
    by_cluster = say("交叉验证按群组分折。", "Cross-validation keeps each cluster in one fold.")
    notes = [note, by_cluster] if crossed and fit.spec.cluster else [note]
    header = ["", *(str(NAMES[measure]) for measure in _MEASURES)]
    document.table(say("分类评价指标", "Measures of prediction"), header, rows, notes)
    document.reading(
        say(
            "准确率是预测正确的比例；召回率是某类记录中被找出的比例；精确率是预测为某类的记录中确属该类的比例；F1 是后两者的调和平均；AUC 为 0.5 相当于乱猜；对数损失评价概率本身，越小越好。样本内的数字偏乐观，应以交叉验证为准，并与基线比较。",
            "Accuracy is the share predicted correctly; recall is the share of a category that is found; precision is the share of the predictions of a category that are right; F1 is the harmonic mean of those two. An AUC of 0.5 is guessing. Log loss judges the probabilities themselves, and smaller is better. In-sample figures flatter a model: rely on cross-validation, and compare with the baseline.",
        )
    )
    document.finding(*_findings(own, crossed), obstacle)
    _confusion(study, document)


def _cross_validated(study: Study) -> tuple[Evaluation | None, str]:
    """The result, or why there is none."""
    fit = study.fit
    try:
        return cross_validate(fit, _FOLDS), ""
    except DataError as error:
        terms = named(getattr(error, "terms", ()))
    if fit.clusters is not None and fit.clusters.max() + 1 < _FOLDS:
        cause = say(f"群组不足 {_FOLDS} 个", f"there are fewer than {_FOLDS} clusters")
    elif terms:
        cause = say(
            f"留出一折后，剩下的数据因{terms}而出现分离，没有有限的估计",
            f"with one fold held out, the rest of the data are separated by {terms} and have no finite estimate",
        )
    else:
        cause = say(
            "留出一折后，某个类别或水平剩下的记录太少，模型给不出合法的预测",
            "with one fold held out, a category or a level has too few records left for a valid prediction",
        )
    return None, say(
        f"交叉验证无法完成：{cause}。因此这里只有偏乐观的样本内数字。",
        f"Cross-validation could not be done: {cause}. Only the optimistic in-sample figures are given.",
    )


def _findings(own: Evaluation, crossed: Evaluation | None) -> list[str]:
    first = say(
        f"样本内准确率为 {percent(own.accuracy)}，基线为 {percent(own.baseline.accuracy)}。",
        f"In the sample, accuracy is {percent(own.accuracy)} against a baseline of {percent(own.baseline.accuracy)}.",
    )
    if crossed is None:
        return [first]
    losses = decimal(crossed.log_loss), decimal(crossed.baseline.log_loss)
    second = say(
        f"交叉验证的准确率为 {percent(crossed.accuracy)}（基线 {percent(crossed.baseline.accuracy)}），对数损失为 {losses[0]}（基线 {losses[1]}）。",
        f"Cross-validated accuracy is {percent(crossed.accuracy)} (baseline {percent(crossed.baseline.accuracy)}) and log loss is {losses[0]} (baseline {losses[1]}).",
    )
    gain = 1 - crossed.log_loss / crossed.baseline.log_loss
    if gain <= 0:
        third = say(
            "对新的记录，模型给出的概率并不比基线好。",
            "For new records the model's probabilities are no better than the baseline's.",
        )
    elif gain < 0.1:
        third = say(
            "对新的记录，模型给出的概率比基线略好，但不足以准确预测个体；这与变量之间存在关联并不矛盾。",
            "For new records the model's probabilities are a little better than the baseline's, but not enough to predict individuals well. That does not contradict an association.",
        )
    else:
        third = say(
            "对新的记录，模型给出的概率明显好于基线。",
            "For new records the model's probabilities are clearly better than the baseline's.",
        )
    return [first, second, third]


def _confusion(study: Study, document: Document) -> None:
    own, names = study.evaluation, study.fit.categories
    counts = own.confusion.to_numpy()
    document.table(
        say("混淆矩阵（样本内）", "Confusion matrix (in-sample)"),
        [say("实际 \\ 预测", "Observed \\ predicted"), *map(str, names)],
        [[str(name), *map(count, row)] for name, row in zip(names, counts, strict=True)],
    )
    document.reading(
        say(
            "行是实际类别，列是预测类别，对角线上是预测正确的记录。",
            "Rows are observed categories and columns are predicted ones; the diagonal holds the correct predictions.",
        )
    )
    recall = own.card.by_category["recall"]
    best = int(recall.argmax())
    never = [name for name, n in zip(names, counts.sum(axis=0), strict=True) if not n]
    document.finding(
        say(
            f"召回率最高的是“{names[best]}”（{percent(recall[best])}）。",
            f"Recall is highest for “{names[best]}” ({percent(recall[best])}).",
        ),
        say(
            f"没有记录被预测为{named(never)}。较小的或居中的类别常常从不是概率最大的那一个，这不表示模型算错了。",
            f"{named(never)} {'is' if len(never) == 1 else 'are'} never predicted. A small or middle category is often never the most probable one, and that is no fault in the fit.",
        )
        * bool(never),
    )
    document.figure(say("混淆矩阵热力图", "Heat map of the confusion matrix"), "confusion", own)
