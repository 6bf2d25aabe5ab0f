"""A scene's clocks: counters with segments."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from campaigns.shapes import Count, Name, Slug
from rolls.models import Call
from rules.outcomes import FAILING, PASSING

MAX_CLOCKS = 6  # in one scene, the secret ones among them
MAX_SEGMENTS = 24
MAX_TALLIES = 200  # that a clock remembers having taken
TALLIES = {"successes": PASSING, "failures": FAILING}


@dataclass(frozen=True, kw_only=True)
class Clock:
    uid: Slug
    name: Name
    size: Annotated[int, Field(ge=2, le=MAX_SEGMENTS)]
    filled: Annotated[int, Field(ge=0, le=MAX_SEGMENTS)] = 0
    is_secret: bool = False
    # How much it has had from each call, by "<call>-<successes or failures>".
    taken: Annotated[dict[Slug, Count], Field(max_length=MAX_TALLIES)] = field(default_factory=dict)

    @property
    def segments(self) -> list[bool]:
        return [index < self.filled for index in range(self.size)]

    def moved(self, amount: int) -> "Clock":
        return replace(self, filled=max(0, min(self.size, self.filled + amount)))

    def due(self, call: Call, tally: str) -> int:
        """Nothing once it is taken, until a late answer or a correction changes the count."""
        return _count(call, tally) - self.taken.get(f"{call.uid}-{tally}", 0)

    def with_tally(self, call: Call, tally: str) -> "Clock":
        taken = self.taken | {f"{call.uid}-{tally}": _count(call, tally)}
        return replace(self.moved(self.due(call, tally)), taken=dict(list(taken.items())[-MAX_TALLIES:]))


def _count(call: Call, tally: str) -> int:
    return sum(each.outcome in TALLIES[tally] and not (each.voided or each.is_neutral) for each in call.answers.all())


CLOCKS = TypeAdapter(list[Clock])


def read_clocks(stored: list[Any]) -> list[Clock]:
    return CLOCKS.validate_python(stored)


def stored_clocks(clocks: Iterable[Clock]) -> list[Any]:
    return list(CLOCKS.dump_python(list(clocks), mode="json", exclude_defaults=True))


@dataclass(frozen=True)
class ClockTap:
    """A button on a call's card."""

    clock: str  # a uid
    name: str
    tally: str
    due: int  # 0 once it is taken


def taps_for(call: Call) -> list[ClockTap]:
    """Takes a call that came through `with_answers`."""
    if call.camp_day or call.attack_id:
        return []
    return [
        ClockTap(clock.uid, clock.name, tally, clock.due(call, tally))
        for clock in read_clocks(call.clocks or [])  # type: ignore[attr-defined]
        for tally in TALLIES
        if _count(call, tally) or clock.due(call, tally)
    ]
