"""What a formula means: how it is spelt, what it can give, and what it gives with these dice."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb

from rules.dice.names import Dice, DieName
from rules.dice.pools import Die, Throw

MAX_EXPLOSIONS = 10  # of one die
FATE_SIDES = 3
FATE_BLANK = 2  # the face that counts 0, between the minus and the plus


@dataclass(frozen=True)
class Keep:
    count: int
    is_lowest: bool = False


@dataclass(frozen=True)
class Hits:
    """The faces that count, both ends included."""

    least: int
    most: int


@dataclass(frozen=True)
class Term:
    """Dice of one size that are read together."""

    count: int
    sides: int
    factor: int = 1  # negative if the term is subtracted
    is_fate: bool = False
    explodes: bool = False
    keep: Keep | None = None
    hits: Hits | None = None

    @property
    def die(self) -> Die:
        return Die(self.sides, MAX_EXPLOSIONS if self.explodes else 0)

    @property
    def die_name(self) -> str:
        return "dF" if self.is_fate else f"d{self.sides}"

    def worth(self, face: int) -> int:
        if self.hits:
            return int(self.hits.least <= face <= self.hits.most)
        return face - FATE_BLANK if self.is_fate else face

    def value(self, throw: Throw) -> int:
        return sum(map(self.worth, throw))

    def kept(self, throws: Sequence[Throw]) -> list[bool]:
        """Of equal dice, the earlier is kept."""
        keep, places = self.keep or Keep(self.count), range(self.count)
        ranked = sorted(places, key=lambda place: self.value(throws[place]), reverse=not keep.is_lowest)
        return [place in ranked[: keep.count] for place in places]

    def range(self) -> tuple[int, int]:
        values, times = _ways(self), self.factor * (self.keep.count if self.keep else self.count)
        ends = min(values) * times, max(values) * times
        return min(ends), max(ends)

    def __str__(self) -> str:
        text = f"{'-' if self.factor < 0 else '+'}{self.count}{self.die_name}{'!' if self.explodes else ''}"
        if keep := self.keep:
            text += f"{'kl' if keep.is_lowest else 'kh'}{keep.count}"
        if hits := self.hits:
            if hits.most == self.sides:
                text += f">={hits.least}"
            else:
                text += f"<={hits.most}" if hits.least == 1 else f"={hits.most}"
        return text + (f"*{abs(self.factor)}" if abs(self.factor) > 1 else "")


@dataclass(frozen=True)
class ThrownDie:
    term: Term
    names: tuple[DieName, ...]  # one for each face
    faces: Throw
    is_kept: bool

    @property
    def value(self) -> int:
        """What it adds to the total."""
        return self.term.factor * self.term.value(self.faces) if self.is_kept else 0


@dataclass(frozen=True)
class Thrown:
    formula: "Formula"
    by_term: tuple[tuple[ThrownDie, ...], ...]

    @property
    def dice(self) -> list[ThrownDie]:
        return [die for dice in self.by_term for die in dice]

    @property
    def total(self) -> int:
        return sum(die.value for die in self.dice) + self.formula.bonus


@dataclass(frozen=True)
class Formula:
    terms: tuple[Term, ...]
    bonus: int = 0

    def throw(self, dice: Dice, group: str) -> Thrown:
        """The dice are named in the order written, so the same draws and group always give the same throw."""
        by_term, first = [], 0
        for term in self.terms:
            places = range(first, first + term.count)
            throws = [term.die.throw(dice, group, place) for place in places]
            by_term.append(
                tuple(
                    ThrownDie(term, tuple(DieName(group, place, depth) for depth in range(len(throw))), throw, is_kept)
                    for place, throw, is_kept in zip(places, throws, term.kept(throws), strict=True)
                )
            )
            first += term.count
        return Thrown(self, tuple(by_term))

    def range(self) -> tuple[int, int]:
        ranges = [term.range() for term in self.terms]
        return self.bonus + sum(least for least, _ in ranges), self.bonus + sum(most for _, most in ranges)

    def average(self) -> Fraction:
        return sum((term.factor * _average(term) for term in self.terms), Fraction(self.bonus))

    def __str__(self) -> str:
        return "".join(map(str, self.terms)).removeprefix("+") + (f"{self.bonus:+}" if self.bonus else "")


@lru_cache(maxsize=64)
def _ways(term: Term) -> Counter[int]:
    """In how many ways one die of the term gives each value."""
    ways: Counter[int] = Counter()
    for throw, weight in term.die.weights().items():
        ways[term.value(throw)] += weight
    return ways


@lru_cache(maxsize=256)
def _average(term: Term) -> Fraction:
    """Before the factor."""
    ways = _ways(term)
    of_all = Fraction(term.count * sum(value * weight for value, weight in ways.items()), ways.total())
    if not term.keep:
        return of_all
    if term.keep.is_lowest:
        return of_all - _average_of_highest(ways, term.count, term.count - term.keep.count)
    return _average_of_highest(ways, term.count, term.keep.count)


def _average_of_highest(ways: Counter[int], count: int, kept: int) -> Fraction:
    """Climbs through the values: each step up is added once for every kept die that reaches it. No throw is listed."""
    total, every, below, last = 0, ways.total(), 0, 0
    weights = [min(reaching, kept) * comb(count, reaching) for reaching in range(count + 1)]
    for value in sorted(ways):
        # The sum of weights[n] × (every − below) ** n × below ** (count − n), by Horner's rule.
        reached, power = 0, 1
        for weight in weights:
            reached = reached * below + weight * power
            power *= every - below
        total += (value - last) * reached
        below, last = below + ways[value], value
    return Fraction(total, every**count)
