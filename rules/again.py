"""Rolling again, such as a push or a spent point, as the table deals with it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.results import ShownDie
from rules.words import Phrase

AGAIN = "again"  # the key of the input that holds the dice that were rolled again


@dataclass(frozen=True)
class Offer:
    label: Phrase  # its name and its cost
    dice: Mapping[str, Sequence[ShownDie]]  # those that may be thrown again, by key, each with its explosions
    most: int = 0  # how many of them may be chosen; with 0, all are thrown

    def accepts(self, keys: Sequence[str]) -> bool:
        if self.most:
            return 0 < len(set(keys)) == len(keys) <= self.most and set(keys) <= set(self.dice)
        return sorted(keys) == sorted(self.dice)


@dataclass(frozen=True)
class SecondThrow:
    first_outcome: str
    odds: Mapping[str, Fraction]  # given the dice that stayed on the table
