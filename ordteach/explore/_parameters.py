"""A model's α and β as sliders, and the way back; with the words that explorers share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ordteach.errors import DataError
from ordteach.explore._record import GAP, Slider, Values
from ordteach.models import LINKS, Cumulative, Multinomial
from ordteach.models.checks import category_names
from ordteach.text import number, say, subscript

Names = Sequence[Any] | None

MOST_CATEGORIES = 5


def own_names(categories: Names, default: Sequence[Any], same_count: bool = False) -> list[str]:
    """A teacher's category names, or the example's."""
    names = [str(name) for name in category_names(default if categories is None else categories)]
    if len(names) != len(default) if same_count else len(names) > MOST_CATEGORIES:
        wanted = len(default) if same_count else f"2–{MOST_CATEGORIES}"
        raise DataError(
            say(
                f"这张图画得下 {wanted} 个类别；收到了 {len(names)} 个。",
                f"This picture has room for {wanted} categories; got {len(names)}.",
            )
        )
    return names


def own_multinomial(
    example: Multinomial,
    categories: Names,
    alpha: ArrayLike | None,
    beta: ArrayLike | None,
    baseline: Any,
) -> Multinomial:
    """The example, with whatever the teacher has put in its place."""
    names = own_names(categories, example.categories)
    if len(names) == len(example.categories):
        base = names[example.categories.index(example.baseline)]
        model = Multinomial(names, example.alpha, example.beta, base)
    else:
        others = np.arange(1 - len(names), 0)
        model = Multinomial(names, 0 * others, others / 4)
    if baseline is not None:
        model = model.rebase(baseline)
    elif categories is not None and not (alpha is None and beta is None):
        # A teacher's own parameters mean what they mean in `Multinomial`.
        model = model.rebase(names[-1])
    return Multinomial(
        names,
        model.alpha if alpha is None else alpha,
        model.beta if beta is None else beta,
        model.baseline,
    )


def own_cumulative(
    example: Cumulative, categories: Names, alpha: ArrayLike | None, beta: float | None
) -> Cumulative:
    names = own_names(categories, example.categories)
    if alpha is None:
        equal_shares = LINKS["logit"].quantile(np.arange(1, len(names)) / len(names))
        alpha = example.alpha if len(names) == len(example.categories) else equal_shares
    return Cumulative(names, alpha, example.beta if beta is None else beta)


def multinomial_sliders(model: Multinomial, limit: float = 3) -> list[Slider]:
    """beta1, beta2, …, alpha1, … for the categories other than the baseline."""
    return [
        Slider(f"{name}{j + 1}", f"{letter} {category}", values[j], -limit, limit)
        for name, letter, values in (("beta", "β", model.beta), ("alpha", "α", model.alpha))
        for j, category in enumerate(model.others)
    ]


def threshold_sliders(model: Cumulative) -> list[Slider]:
    """alpha1, alpha2, …, each leaving room for the others to stay in order."""
    last = len(model.alpha) - 1
    return [
        Slider(
            f"alpha{k + 1}",
            f"α{subscript(k + 1)} {model.cuts[k]}",
            value,
            round(-4 + GAP * k, 2),
            round(4 - GAP * (last - k), 2),
        )
        for k, value in enumerate(model.alpha)
    ]


def numbered(values: Values, name: str) -> list[float]:
    """The values of the sliders name1, name2, …"""
    return [value for key, value in values.items() if key.rstrip("0123456789") == name != key]


def as_values(name: str, numbers: ArrayLike) -> Values:
    """The reverse of `numbered`."""
    return {f"{name}{i + 1}": value for i, value in enumerate(np.asarray(numbers).tolist())}


def moved_multinomial(model: Multinomial, values: Values) -> Multinomial:
    alpha, beta = numbered(values, "alpha"), numbered(values, "beta")
    return Multinomial(model.categories, alpha, beta, model.baseline)


def before_and_after() -> dict[str, Values]:
    """The two presets of the running examples."""
    return {
        say("未干预（x = 0）", "Before (x = 0)"): {"x": 0},
        say("干预后（x = 1）", "After (x = 1)"): {"x": 1},
    }


def probabilities_at(x: float) -> str:
    """The title of the bars in a third panel."""
    return say(f"③ x = {number(x, 2)} 处的概率", f"③ Probabilities at x = {number(x, 2)}")


def signed(value: float, digits: int = 2) -> str:
    """A term to follow another in a formula: "+ 0.69" or "− 0.69"."""
    return f"{'−' if round(value, digits) < 0 else '+'} {number(abs(value), digits)}"


def bracketed(value: float, digits: int = 2) -> str:
    """A number to follow an operator: "0.69" or "(−0.69)"."""
    text = number(value, digits)
    return f"({text})" if text.startswith("−") else text


def short(value: float) -> str:
    """A positive number of any size, in about four digits."""
    if 0.095 <= value < 1000:
        return number(value, 2 if value < 100 else 0)
    return f"{value:.2g}".replace("e+0", "e").replace("e+", "e").replace("e-0", "e−")


def change(before: float, after: float, digits: int = 3) -> str:
    """Words to follow a subject: "rises from 0.400 to 0.615"."""
    old, new = number(before, digits), number(after, digits)
    if old == new:
        return say(f"仍是 {new}", f"stays at {new}")
    if after > before:
        return say(f"从 {old} 升到 {new}", f"rises from {old} to {new}")
    return say(f"从 {old} 降到 {new}", f"falls from {old} to {new}")
