"""Variance inflation: how much of a term the other terms already hold."""

import numpy as np
import pandas as pd

from ordteach.fitting import ChoiceFit, Fit
from ordteach.fitting.design import blocks, standardise
from ordteach.fitting.threads import one_thread
from ordteach.inference.common import check_fit
from ordteach.inference.frames import Labelled, labelled
from ordteach.models import Array
from ordteach.text import Text, say


@one_thread()
def vif(fit: Fit) -> Labelled:
    """Each term's variance inflation factor, generalised (Fox and Monette) over its `df` columns.

    `adjusted` is vif^(1/df), which reads like the VIF of a single column.
    """
    check_fit(fit)
    matrix, weights, owners = _columns(fit)
    mix = standardise(matrix, [str(owner) for owner in owners], not isinstance(fit, ChoiceFit))
    parts = blocks(len(weights), len(matrix))
    gram = sum((matrix[:, rows] * weights[rows]) @ matrix[:, rows].T for rows in parts)
    # A triangular root of the raw columns' cross-products; its corner has the intercepts taken out.
    constants = owners.count(None)
    root = (np.linalg.cholesky(gram).T @ np.linalg.inv(mix))[constants:, constants:]
    root /= np.linalg.norm(root, axis=0)
    inverse, terms, rows = np.linalg.inv(root), fit.spec.terms, []
    for term in terms:
        own = [j for j, owner in enumerate(owners[constants:]) if owner == term.name]
        log_vif = _log_volume(root[:, own]) + _log_volume(inverse[own].T)
        inputs = [{v for factor in t.factors for v in factor.variables} for t in terms]
        related = sum(bool(inputs[terms.index(term)] & other) for other in inputs) > 1
        note = say(
            "这一项与别的项由同一个变量构成（交互项或幂），VIF 偏大是正常的，不影响预测和整体检验。",
            "This term shares a variable with another (an interaction or a power), so a high VIF is normal and harms neither predictions nor joint tests.",
        )
        rows.append([term.name, len(own), *np.exp([log_vif, log_vif / len(own)]), note * related])
    caption = Text(
        "方差膨胀因子（VIF）。1 表示与其他项不相关；调整后的值超过 5 至 10，说明该项的效应很难与其他项分开。",
        "Variance inflation factors. 1 means unrelated to the other terms; an adjusted value above 5 to 10 means that the term's effect is hard to tell from theirs.",
    )
    frame = pd.DataFrame(rows, columns=["term", "df", "vif", "adjusted", "note"])
    return labelled(frame, caption, {"vif": "VIF", "adjusted": Text("调整后 VIF", "adjusted VIF")})


def _columns(fit: Fit) -> tuple[Array, Array, list[str | None]]:
    """The model's columns as (column, row), the rows' weights, and the term of each column."""
    if not isinstance(fit, ChoiceFit):
        owners = [column.term if column.picks else None for column in fit.encoder.columns]
        return fit.encode().matrix, fit.weights, owners
    # Only the differences within one chooser's alternatives carry information.
    menus = fit.encode()
    centred = menus.x - (menus.x.sum(axis=1) / menus.available.sum(axis=1)[:, None])[:, None]
    owners = [parameter.term for parameter in fit.parameters[: menus.x.shape[-1]]]
    return centred[menus.available].T, fit.weights[menus.available.nonzero()[0]], owners


def _log_volume(columns: Array) -> float:
    """log det(columns′ columns)."""
    return float(2 * np.log(np.abs(np.linalg.qr(columns).R.diagonal())).sum())
