"""What an explorer is: controls, presets, and three pure functions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, Generic, TypeVar

from ordteach.drawing.scene import Scene
from ordteach.errors import DataError
from ordteach.text import Text, listed, say

State = TypeVar("State")
Values = dict[str, Any]
# New values for some controls, laid over the starting ones; or a function of the current ones.
Preset = Mapping[str, Any] | Callable[[Values], Mapping[str, Any]]

# The least distance between sliders that have to stay in order.
GAP = 0.1


@dataclass(frozen=True)
class Slider:
    """A number. With an `int` step it is a whole number."""

    name: str
    label: str
    value: float
    low: float
    high: float
    step: float = 0.01

    def checked(self, value: Any) -> Any:
        whole = isinstance(self.step, int)
        inside = isinstance(value, Real) and self.low <= float(value) <= self.high
        if inside and (not whole or value % 1 == 0):
            return int(value) if whole else float(value)
        kind = say("整数", "a whole number") if whole else say("数", "a number")
        raise DataError(
            say(
                f"{self.name} 应是 {self.low:g} 到 {self.high:g} 之间的{kind}；收到的是 {value}。",
                f"{self.name} must be {kind} from {self.low:g} to {self.high:g}; got {value}.",
            )
        )


@dataclass(frozen=True)
class Choice:
    """One of `options` (value → label): buttons or, if asked or if they are many, a slider's stops."""

    name: str
    label: str
    value: Any
    options: Mapping[Any, str | Text]
    slider: bool = False

    def checked(self, value: Any) -> Any:
        if value in list(self.options):
            return value
        raise DataError(
            say(
                f"{self.name} 只能是：{listed(self.options)}；收到的是 {value}。",
                f"{self.name} must be one of: {listed(self.options)}; got {value}.",
            )
        )


Control = Slider | Choice


@dataclass(frozen=True)
class Explorer(Generic[State]):
    name: str
    title: str
    controls: Sequence[Control]
    presets: Mapping[str, Preset]
    # The controls' values → the numbers behind the picture.
    compute: Callable[[Values], State]
    # The current numbers and the starting ones → the picture, and the sentence that reads it.
    draw: Callable[[State, State], Scene]
    read: Callable[[State, State], str]
    # Sliders that push each other along so as to stay in increasing order.
    increasing: Sequence[str] = ()

    def __post_init__(self) -> None:
        names = [control.name for control in self.controls]
        if twice := {name for name in names if names.count(name) > 1}:
            raise DataError(
                say(
                    f"每个控件要有自己的名字；重复的是：{listed(twice)}。",
                    f"Each control needs a name of its own; used twice: {listed(twice)}.",
                )
            )
        # An error raised by a click would go to a log that nobody opens.
        for preset in self.presets.values():
            if not callable(preset):
                self.checked(preset)

    def checked(self, values: Mapping[str, Any]) -> Values:
        controls = {control.name: control for control in self.controls}
        if unknown := [name for name in values if name not in controls]:
            raise DataError(
                say(
                    f"{self.name} 没有这些控件：{listed(unknown)}。可以设置：{listed(controls)}。",
                    f"{self.name} has no control called {listed(unknown)}. It has: {listed(controls)}.",
                )
            )
        return {name: controls[name].checked(value) for name, value in values.items()}

    def in_order(self, values: Values, moved: str) -> Values:
        """The values after the slider `moved` has pushed its neighbours out of its way."""
        if moved not in self.increasing:
            return values
        pushed, at = dict(values), self.increasing.index(moved)
        for i, name in enumerate(self.increasing):
            limit = values[moved] + GAP * (i - at)
            pushed[name] = max(values[name], limit) if i > at else min(values[name], limit)
        return pushed
