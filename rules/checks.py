"""What a check is in any system, and its exact odds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from itertools import product
from types import MappingProxyType
from typing import Protocol


class Outcome(StrEnum):
    CRIT_SUCCESS = "crit_success"
    SUCCESS = "success"
    FAILURE = "failure"
    CRIT_FAILURE = "crit_failure"
    NOT_ALLOWED = "not_allowed"
    VALUE = "value"


SUCCESSES = frozenset({Outcome.SUCCESS, Outcome.CRIT_SUCCESS})
FAILURES = frozenset({Outcome.FAILURE, Outcome.CRIT_FAILURE})


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Outcome
    reason: str  # a code, worded when shown
    kept: int | None = None  # the face that counts, or the value that replaces the roll
    total: int | None = None


class Check(Protocol):
    """A frozen, hashable description of one check."""

    @property
    def dice(self) -> tuple[int, ...]:
        """The sides of each die to roll."""

    def judge(self, faces: Sequence[int]) -> Result: ...

    def __hash__(self) -> int: ...


@lru_cache(maxsize=4096)
def odds(check: Check) -> Mapping[Outcome, Fraction]:
    """Judges every way that the dice can fall, so the odds cannot disagree with a roll."""
    throws = product(*(range(1, sides + 1) for sides in check.dice))
    counts = Counter(check.judge(faces).outcome for faces in throws)
    return MappingProxyType({outcome: Fraction(count, counts.total()) for outcome, count in counts.items()})


def chance(check: Check) -> Fraction | None:
    """The chance of success, or None where there is nothing to succeed at."""
    chances = odds(check)
    if Outcome.VALUE in chances or Outcome.NOT_ALLOWED in chances:
        return None
    return sum((chances.get(outcome, Fraction()) for outcome in SUCCESSES), Fraction())


def outcome_by_face(check: Check) -> dict[int, Outcome]:
    """What each face means when it is the one that counts."""
    if not check.dice:
        return {}
    return {face: check.judge([face] * len(check.dice)).outcome for face in range(1, check.dice[0] + 1)}
