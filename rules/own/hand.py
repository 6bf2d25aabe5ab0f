"""The dice that a check picks up, and what each of their throws is worth."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from rules.dice.names import CHECK
from rules.dice.pools import Die, Throw
from rules.own.fold import Spread, Tally, one_face

# The groups that dice are named by, beside CHECK
SECOND, ADVANTAGE, TENS = "second", "advantage", "tens"
PERCENTILE = 100


@dataclass(frozen=True)
class OpenDie(Die):
    """A first 1 is thrown again too."""

    def explodes(self, throw: Throw) -> bool:
        return throw == (1,) or super().explodes(throw)


@dataclass(frozen=True, kw_only=True)
class Reader:
    """How one die is read."""

    die: Die
    group: str = CHECK
    facts: frozenset[str] = frozenset()  # the fields of a tally that some rule asks for
    lowest: int = 1
    one_counts: int = 1
    sign: int = 1  # 0 for a die that the pool is rolled against
    hits_on: int | None = None
    ones_cancel: bool = False
    lead: int = 0  # 1 for the first die of the pair, −1 for the second

    def worth(self, face: int) -> int:
        return face - 1 + self.lowest

    def is_hit(self, face: int) -> bool:
        return self.hits_on is not None and self.worth(face) >= self.hits_on

    def cancels(self, face: int) -> bool:
        return self.ones_cancel and face == 1 and not self.is_hit(face)

    def value(self, throw: Throw) -> int:
        first, *further = throw
        if self.hits_on is not None:
            return sum(map(self.is_hit, throw)) - self.cancels(first)
        if first == 1 and further:
            return self.one_counts - sum(map(self.worth, further))
        return self.sign * sum(map(self.worth, throw))

    def tally(self, throw: Throw) -> Tally:
        first = throw[0]
        is_one, is_top, is_second = first == 1, first == self.die.sides, self.group == SECOND
        facts = {
            "natural": self.worth(first),
            "faces": one_face(first),
            "ones": is_one,
            "tops": is_top,
            "ones2": is_one and is_second,
            "tops2": is_top and is_second,
            "hits": any(map(self.is_hit, throw)),
            "lead": self.lead * first,
        }
        return Tally(self.value(throw), **{fact: int(facts[fact]) for fact in self.facts})


@dataclass(frozen=True)
class TensDice:
    """A d100 that is thrown as a units die and tens dice, of which one is chosen."""

    count: int
    keeps_lowest: bool

    def number(self, units: int, tens: Throw) -> int:
        numbers = [percentile(units, each) for each in tens]
        return min(numbers) if self.keeps_lowest else max(numbers)


def percentile(units: int, tens: int) -> int:
    return 10 * (tens - 1) + units % 10 or PERCENTILE


@lru_cache(maxsize=8)
def _percentiles(dice: TensDice) -> dict[Throw, int]:
    return Counter((dice.number(faces[0], faces[1:]),) for faces in product(range(1, 11), repeat=1 + dice.count))


@lru_cache(maxsize=512)
def spread_of(reader: Reader, tens: TensDice | None = None) -> Spread:
    ways: Counter[Tally] = Counter()
    for throw, weight in (_percentiles(tens) if tens else reader.die.weights()).items():
        ways[reader.tally(throw)] += weight
    return tuple(ways.items())
