"""What can be entered for a check: by whom, on which form, and how it joins what comes from elsewhere."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import reduce
from typing import Any

from rules.attempts import Attempt
from rules.values import Parameter
from rules.words import Words

TARGET = "target"  # the key of the input that names whom a check is aimed at


class Setter(Enum):
    ANYONE = auto()
    TRUSTED = auto()  # a strict table leaves it to the GM
    GM = auto()


class Mode(Enum):
    """Where inputs are entered."""

    ROLL = auto()
    ANSWER = auto()  # to a call, on top of the call's own
    CALL = auto()
    CORRECT = auto()


class Join(Enum):
    """How a later value goes with an earlier one, such as an answer's with its call's."""

    REPLACE = auto()
    ADD = auto()
    UNITE = auto()

    def __call__(self, earlier: Any, later: Any) -> Any:
        if self is Join.ADD:
            return earlier + later
        return list(dict.fromkeys([*earlier, *later])) if self is Join.UNITE else later


def modes_but(*modes: Mode) -> frozenset[Mode]:
    return frozenset(Mode).difference(modes)


@dataclass(frozen=True, kw_only=True)
class Input(Parameter):
    setter: Setter = Setter.ANYONE
    is_secret: bool = False  # "hide the difficulty" hides it
    is_rare: bool = False  # it is folded away
    join: Join = Join.REPLACE
    modes: frozenset[Mode] = frozenset(Mode)
    applies: Callable[[Attempt], bool] | None = None  # to some skills only
    favour: int = 0  # 1 if more of it helps, -1 if it hinders. Chips can give such a number, so its join is ADD.
    unit: Words | None = None  # one of what it counts
    assumed: int | None = None  # what the rules take it to be while it is blank

    def is_offered(self, attempt: Attempt, mode: Mode) -> bool:
        return mode in self.modes and (self.applies is None or self.applies(attempt))

    def of(self, attempt: Attempt) -> Any:
        """Its value in this attempt: the modifiers in their order, then what was entered."""
        values = [modifier.value for modifier in attempt.modifiers if modifier.input == self.key]
        if self.key in attempt.inputs:
            values.append(attempt.inputs[self.key])
        return reduce(self.join, values) if values else self.default
