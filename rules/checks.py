"""What the arithmetic of the two rulebooks shares. `Outcome`, `odds` and `chance` are offered to other programs."""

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


@dataclass(frozen=True, slots=True)
class Judgement:
    outcome: Outcome
    reason: str  # a code, worded when shown
    kept: int | None = None  # the face that counts, or the value that replaces the roll
    total: int | None = None


class JudgedByFaces(Protocol):
    @property
    def dice(self) -> tuple[int, ...]: ...

    def judge(self, faces: Sequence[int]) -> Judgement: ...

    def __hash__(self) -> int: ...


@lru_cache(maxsize=4096)
def odds(check: JudgedByFaces) -> Mapping[str, Fraction]:
    """A rulebook's check folds its dice. Another program's check may have only `judge`: its throws are listed."""
    if hasattr(check, "odds"):
        return MappingProxyType(check.odds())
    throws = product(*(range(1, sides + 1) for sides in check.dice))
    counts = Counter(check.judge(faces).outcome for faces in throws)
    return MappingProxyType({outcome: Fraction(count, counts.total()) for outcome, count in counts.items()})


def chance(check: JudgedByFaces) -> Fraction | None:
    """The chance of success, or None where there is nothing to succeed at."""
    chances = odds(check)
    if Outcome.VALUE in chances or Outcome.NOT_ALLOWED in chances:
        return None
    return sum((chances.get(outcome, Fraction()) for outcome in SUCCESSES), Fraction())


def outcome_by_face(check: JudgedByFaces) -> dict[int, str]:
    """What each face means when it is the one that counts."""
    return {face: check.judge([face]).outcome for face in range(1, max(check.dice, default=0) + 1)}
