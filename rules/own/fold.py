"""Dice are folded into a small tally. The same sums read a real throw and give the odds, so they cannot disagree."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import comb
from operator import add
from typing import NamedTuple

from rules.own.limits import MAX_SIDES

BITS_PER_FACE = 5  # enough to count the largest pool
UNCAPPED = 1 << BITS_PER_FACE * (MAX_SIDES + 1)


class Tally(NamedTuple):
    """What one die, or several, come to. What no rule asks for stays 0, so that throws fall into few tallies."""

    value: int = 0
    natural: int = 0
    faces: int = 0  # how many dice show each face: see `one_face`
    ones: int = 0
    tops: int = 0
    ones2: int = 0
    tops2: int = 0
    hits: int = 0
    lead: int = 0


Sums = tuple[int, ...]  # a tally's numbers: the loops below are too hot for a named tuple
Spread = tuple[tuple[Tally, int], ...]  # what one die can come to, and in how many ways
NOTHING = Tally()


def one_face(face: int) -> int:
    return 1 << BITS_PER_FACE * face


def dice_showing(faces: int) -> list[int]:
    """By face."""
    return [(faces >> shift) % (1 << BITS_PER_FACE) for shift in range(0, faces.bit_length(), BITS_PER_FACE)]


class TooMuchWork(Exception):
    pass


@dataclass
class Work:
    steps_left: float = float("inf")

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise TooMuchWork


@dataclass(frozen=True)
class Fold:
    pool: tuple[Spread, ...]
    others: tuple[Spread, ...]  # dice that are never dropped
    keep: int
    keeps_lowest: bool
    caps: Tally  # beyond these, no rule tells two tallies apart

    def kept(self, pool: Sequence[Tally]) -> set[int]:
        """Their places."""
        return set(sorted(range(len(pool)), key=pool.__getitem__, reverse=not self.keeps_lowest)[: self.keep])

    def read(self, pool: Sequence[Tally], others: Sequence[Tally]) -> Tally:
        kept = self.kept(pool)
        sums: Sums = NOTHING
        for die in (*(each if place in kept else self._dropped(each) for place, each in enumerate(pool)), *others):
            sums = self._add(sums, die)
        return Tally(*sums)

    def tallies(self, work: Work) -> dict[Tally, int]:
        """All that it can come to, and in how many ways."""
        if self.keep < len(self.pool):
            ways = self._die_by_die(self._best_first(work), self.others, work)
        else:
            ways = self._die_by_die(Counter({NOTHING: 1}), (*self.pool, *self.others), work)
        return {Tally(*sums): count for sums, count in ways.items()}

    def _add(self, sums: Sums, die: Sums) -> Sums:
        return tuple(map(min, map(add, sums, die), self.caps))

    def _dropped(self, die: Tally) -> Tally:
        """Where one die is kept, doubles are looked for among all."""
        return die._replace(value=0, natural=0, faces=die.faces if self.keep == 1 else 0)

    def _die_by_die(self, ways: Counter[Sums], dice: Iterable[Spread], work: Work) -> Counter[Sums]:
        for spread in dice:
            work.spend(len(ways) * len(spread))
            before, ways = ways, Counter()
            for sums, count in before.items():
                for die, weight in spread:
                    ways[self._add(sums, die)] += count * weight
        return ways

    def _best_first(self, work: Work) -> Counter[Sums]:
        """Walks the faces from the best to the worst, and asks how many dice show each. The first to come are kept.

        Die by die, a tally would have to remember every die that is kept so far.
        """
        sorts = Counter(self.pool)
        faces = [(die, sort, weight) for sort, spread in enumerate(sorts) for die, weight in spread]
        faces.sort(reverse=not self.keeps_lowest)
        to_come: list[Counter[Tally]] = [Counter() for _sort in sorts]  # as they count once they are dropped
        for die, sort, weight in faces:
            to_come[sort][self._dropped(die)] += weight

        done: Counter[Sums] = Counter()
        waiting = {tuple(sorts.values()): Counter[Sums]({NOTHING: 1})}  # by how many dice of each sort are left
        for die, sort, weight in faces:
            to_come[sort] -= Counter({self._dropped(die): weight})
            before, waiting = waiting, {}
            for left, ways in self._some_show(die, sort, weight, before, work).items():
                if sum(left) <= len(self.pool) - self.keep:
                    rest = [tuple(to_come[each].items()) for each, count in enumerate(left) for _die in range(count)]
                    done.update(self._die_by_die(ways, rest, work))
                elif to_come[sort] or not left[sort]:
                    waiting[left] = ways
        return done

    def _some_show(
        self, die: Tally, sort: int, weight: int, before: dict[Sums, Counter[Sums]], work: Work
    ) -> dict[Sums, Counter[Sums]]:
        """Any number of the dice that are left of this sort, from none to all, may show this face."""
        after: dict[Sums, Counter[Sums]] = defaultdict(Counter)
        dropped = self._dropped(die)
        for left, start in before.items():
            ways = start
            for showing in range(left[sort] + 1):
                work.spend(2 * len(ways) + 5)
                rest = (*left[:sort], left[sort] - showing, *left[sort + 1 :])
                orders = comb(left[sort], showing) * weight**showing
                after[rest].update({sums: count * orders for sums, count in ways.items()})
                is_kept = sum(rest) > len(self.pool) - self.keep
                ways = self._die_by_die(ways, [((die if is_kept else dropped, 1),)], Work())
        return after


@lru_cache(maxsize=256)
def _known(fold: Fold) -> dict[Tally, int]:
    """Empty until they have been worked out."""
    return {}


def tallies(fold: Fold, work: Work) -> dict[Tally, int]:
    """Cached by the dice alone, so a sheet's skills share one fold. What is cached takes no work."""
    known = _known(fold)
    if not known:
        known.update(fold.tallies(work))
    return known
