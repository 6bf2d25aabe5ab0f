"""Which of two checks is the better. No rulebook says, so this is a table rule (T9)."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from rules.outcomes import FAILING, Tone

BEST_FIRST = [Tone.CRIT_SUCCESS, Tone.SUCCESS, Tone.PARTIAL, Tone.NEUTRAL, Tone.FAILURE, Tone.CRIT_FAILURE]
CRITICAL = frozenset({Tone.CRIT_SUCCESS, Tone.CRIT_FAILURE})


class Place(IntEnum):
    LOSES = -1
    TIES = 0
    WINS = 1


@dataclass(frozen=True)
class Measure:
    """How well the dice fell. An automatic success has neither number."""

    total: int | None = None
    margin: int | None = None  # how far the total lies on the good side of the goal, if there is one
    is_lower_better: bool = False


@dataclass(frozen=True)
class Standing:
    tone: Tone
    measure: Measure


def compare(one: Standing, other: Standing) -> Place:
    """Where the first stands against the second."""
    tones = {one.tone, other.tone}
    if tones <= FAILING:
        return Place.TIES
    by_totals = _by_totals(one.measure, other.measure)
    if Tone.NEUTRAL in tones and not tones & CRITICAL and by_totals is not None:  # one of them had no goal to pass
        return by_totals
    if one.tone != other.tone:
        return _place(BEST_FIRST.index(other.tone) - BEST_FIRST.index(one.tone))
    if one.measure.margin is not None and other.measure.margin is not None:
        return _place(one.measure.margin - other.measure.margin)
    return by_totals or Place.TIES


def against_all(one: Standing, others: Iterable[Standing]) -> Place:
    """To win is to beat everyone on the other side."""
    return min(compare(one, other) for other in others)


def _by_totals(one: Measure, other: Measure) -> Place | None:
    """None if the two are not on one scale."""
    if one.total is None or other.total is None or one.is_lower_better != other.is_lower_better:
        return None
    return _place(other.total - one.total if one.is_lower_better else one.total - other.total)


def _place(lead: int) -> Place:
    return Place((lead > 0) - (lead < 0))
