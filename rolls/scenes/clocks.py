"""A scene's clocks: counters with segments."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from campaigns.shapes import Count, Name, Slug
from rolls.models import Call
from rules.contests import Place, against_all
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

    def due(self, call: Call, tally: str, count: int) -> int:
        """Nothing once it is taken, until a late answer or a correction changes the count."""
        return count - self.taken.get(f"{call.uid}-{tally}", 0)

    def with_tally(self, call: Call, tally: str) -> "Clock":
        count = _counts(call)[tally]
        taken = self.taken | {f"{call.uid}-{tally}": count}
        return replace(self.moved(self.due(call, tally, count)), taken=dict(list(taken.items())[-MAX_TALLIES:]))


def _counts(call: Call) -> dict[str, int]:
    if call.rivals or call.against_id:
        places = _first_sides_places(call)
        return {"successes": places.count(Place.WINS), "failures": places.count(Place.LOSES)}
    outcomes = [each.outcome for each in call.answers.all() if not (each.voided or each.is_neutral)]
    return {tally: sum(each in tones for each in outcomes) for tally, tones in TALLIES.items()}


def _first_sides_places(contest: Call) -> list[Place]:
    """To pass the check and lose the contest is no success."""
    rolls = [each for each in contest.rolls if not each.voided]
    rivals = [
        each for each in rolls if each == contest.against or (each.character and contest.is_rival(each.character))
    ]
    standings = [each.standing for each in rivals]
    return [against_all(each.standing, standings) for each in rolls if standings and each not in rivals]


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
    clocks = read_clocks(call.clocks or [])  # type: ignore[attr-defined]
    if call.camp_day or call.attack_id or not clocks:
        return []
    counts = _counts(call)
    return [
        ClockTap(clock.uid, clock.name, tally, due)
        for clock in clocks
        for tally, count in counts.items()
        if (due := clock.due(call, tally, count)) or count
    ]
