"""What a system adds to its rules page: a check to try, which belongs to no sheet, and its charts."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rules.values import Parameter
from rules.words import Phrase, Words


@dataclass(frozen=True)
class Bar:
    label: Sequence[Phrase]
    odds: Mapping[str, Fraction]
    is_current: bool = False


@dataclass(frozen=True)
class Chart:
    """The same check, with one thing varied."""

    title: Words
    bars: Sequence[Bar]


class Reference(ABC):
    parameters: tuple[Parameter, ...]  # their defaults are the check that the page opens with
    tables: Mapping[str, Any]  # the rulebook's numbers, for the system's `rules.html`

    @abstractmethod
    def trial(self, values: dict[str, Any]) -> tuple[Bar, list[Chart]]: ...

    def idle(self, typed: Mapping[str, Any]) -> set[str]:
        """The parameters that mean nothing to this check. They are hidden, and keep what was typed."""
        return set()
