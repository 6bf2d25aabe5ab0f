"""Exact odds without listing every throw: a pool is folded, one die at a time, into a small state.

The same fold reads a real throw, so odds and rolls cannot disagree.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, Generic, TypeVar

from rules.dice.names import CHECK, Dice, DieName

State = TypeVar("State", bound=Hashable)
Throw = tuple[int, ...]  # one die's faces: more than one if it exploded


@dataclass(frozen=True)
class Die:
    sides: int
    explosions: int = 0  # how many times over its top face is thrown again

    def explodes(self, throw: Throw) -> bool:
        return throw[-1] == self.sides and len(throw) <= self.explosions

    def throw(self, dice: Dice, group: str, place: int) -> Throw:
        throw: Throw = ()
        while not throw or self.explodes(throw):
            throw += (dice.face(DieName(group, place, len(throw)), self.sides),)
        return throw

    def weights(self, so_far: Throw = ()) -> dict[Throw, int]:
        """Each way that it can end, out of sides ** (explosions + 1)."""
        if so_far and not self.explodes(so_far):
            return {so_far: self.sides ** (self.explosions + 1 - len(so_far))}
        endings = (self.weights((*so_far, face)) for face in range(1, self.sides + 1))
        return {throw: weight for ending in endings for throw, weight in ending.items()}


@dataclass(frozen=True)
class Pool(Generic[State]):
    """States are cached by the pool alone, so `add` must be a named function or a frozen value, never a closure."""

    dice: tuple[Die, ...]
    start: State
    add: Callable[[State, Throw], State]

    def throw(self, dice: Dice, group: str = CHECK) -> list[Throw]:
        return [die.throw(dice, group, place) for place, die in enumerate(self.dice)]

    def read(self, throws: list[Throw]) -> State:
        state = self.start
        for throw in throws:
            state = self.add(state, throw)
        return state

    def states(self) -> Mapping[State, int]:
        """In how many ways it comes to each."""
        return _states(self)

    def odds(self, outcome_of: Callable[[State], str]) -> dict[str, Fraction]:
        weights: Counter[str] = Counter()
        for state, weight in _states(self).items():
            weights[outcome_of(state)] += weight
        return {outcome: Fraction(weight, weights.total()) for outcome, weight in weights.items()}


@lru_cache(maxsize=1024)
def _states(pool: Pool[Any]) -> Mapping[Any, int]:
    states = Counter({pool.start: 1})
    for die in pool.dice:
        before, states, throws = states, Counter(), die.weights()
        for state, ways in before.items():
            for throw, weight in throws.items():
                states[pool.add(state, throw)] += ways * weight
    return states
