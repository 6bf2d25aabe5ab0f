"""The types of what people enter. Forms, actions and campaign files all go by `accepts`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.attempts import Attempt
from rules.dice import notation
from rules.words import Phrase, Words


@dataclass(frozen=True)
class Number:
    least: int
    most: int

    def accepts(self, value: object) -> bool:
        return type(value) is int and self.least <= value <= self.most


@dataclass(frozen=True)
class Flag:
    def accepts(self, value: object) -> bool:
        return type(value) is bool


@dataclass(frozen=True)
class Choice:
    options: Mapping[Any, Words]  # by texts, or by numbers

    def accepts(self, value: object) -> bool:
        return type(value) in (str, int) and value in self.options


@dataclass(frozen=True)
class Choices:
    options: Mapping[str, Words]
    effect: Callable[[Attempt, str], Phrase] | None = None  # what an option would do to this check

    def accepts(self, value: object) -> bool:
        return type(value) is list and all(type(each) is str and each in self.options for each in value)


@dataclass(frozen=True)
class Text:
    longest: int = 60

    def accepts(self, value: object) -> bool:
        return type(value) is str and len(value) <= self.longest and "\0" not in value


@dataclass(frozen=True)
class Formula:
    """Dice notation, in its canonical spelling."""

    def accepts(self, value: object) -> bool:
        try:
            return type(value) is str and str(notation.parse(value)) == value
        except notation.NotationError:
            return False


@dataclass(frozen=True)
class Partner(Text):
    """The slug of the attribute that goes with the skill, in place of its usual one."""


@dataclass(frozen=True)
class Someone(Text):
    """Another character's uid: anyone whom the roller knows of."""


@dataclass(frozen=True, kw_only=True)
class Ally(Someone):
    """Another character of the party, who brings a modifier if they are able."""

    is_able: Callable[[Attempt, Mapping[str, int]], bool]  # given the ally's ratings
    gives: tuple[str, Any]  # an input and its value
    unable: Words
    no_one_is_able: Words


Values = Number | Flag | Choice | Choices | Text | Formula


@dataclass(frozen=True)
class Parameter:
    """A number on a sheet, a table rule, or an input of a check."""

    key: str
    label: Words
    values: Values
    default: Any = None
    help: Words | None = None
    as_chips: bool = False  # all of its choices are in view, in place of a list that drops down

    def is_default(self, value: object) -> bool:
        return type(value) is type(self.default) and value == self.default

    def accepts(self, value: object) -> bool:
        return self.is_default(value) or self.values.accepts(value)
