"""The arithmetic of one check."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.checks import Judgement, Outcome
from rules.d10.tables import NEVER_CRITS, SIDES, Kind
from rules.dice.pools import Die, Pool, Throw


def is_wounded(current: int, maximum: int) -> bool:
    return 2 * current < maximum


def _higher(kept: int, throw: Throw) -> int:
    return max(kept, *throw)


def _lower(kept: int, throw: Throw) -> int:
    return min(kept, *throw)


@dataclass(frozen=True)
class Check:
    kind: Kind = Kind.SKILL
    attribute: int = 0
    skill: int = 0
    base: int | None = None  # None: the GM has named no difficulty
    mods: tuple[int, ...] = ()
    bonus: int = 0
    advantages: int = 0
    disadvantages: int = 0
    reaction: bool = False
    tired: bool = False
    health: tuple[int, int] = (0, 0)
    crit_threshold: int = NEVER_CRITS
    auto_success: bool = False
    # Table rules
    two_disadvantages_roll_three: bool = False
    fatigue_hits_attribute: bool = False
    crit_must_beat_difficulty: bool = False

    @property
    def rolls_under(self) -> bool:
        return self.kind == Kind.ATTRIBUTE

    @property
    def net(self) -> int:
        """Advantages left after cancelling; negative for Disadvantages."""
        return self.advantages - self.disadvantages - self.reaction

    @property
    def target(self) -> int | None:
        """The СЛЖ to exceed or, on an attribute check, the number to roll under."""
        if self.rolls_under:
            return self.attribute + sum(self.mods) + self.bonus
        return None if self.base is None else self.base - sum(self.mods)

    @property
    def wounded(self) -> bool:
        return is_wounded(*self.health)

    @property
    def fumbles(self) -> tuple[int, ...]:
        worn = self.tired or self.wounded
        if self.rolls_under:
            return (9, 10) if worn and self.fatigue_hits_attribute else (10,)
        return (1, 2) if worn else (1,)

    @property
    def dice(self) -> tuple[int, ...]:
        if self.auto_success or self.net >= 2:
            return ()
        if self.net <= -2 and self.two_disadvantages_roll_three:
            return (SIDES,) * 3
        return (SIDES,) * (2 if self.net else 1)

    @property
    def pool(self) -> Pool[int]:
        """Its state is the face that counts."""
        dice = tuple(map(Die, self.dice))
        keeps_higher = (self.net > 0) != self.rolls_under
        return Pool(dice, 1, _higher) if keeps_higher else Pool(dice, SIDES, _lower)

    def odds(self) -> dict[str, Fraction]:
        return self.pool.odds(lambda kept: self.judge([kept] if self.dice else []).outcome)

    def judge(self, faces: Sequence[int]) -> Judgement:
        if self.auto_success:
            return Judgement(Outcome.SUCCESS, "automatic")
        kept = self._keep(faces)
        total = kept if self.rolls_under else kept + self.skill + self.attribute + self.bonus
        outcome, reason = self._compare(total)
        natural = bool(faces)  # the value that replaces a roll neither fumbles nor crits
        if natural and kept in self.fumbles:
            outcome, reason = Outcome.CRIT_FAILURE, "fumble"
        elif natural and self.kind in (Kind.ATTACK, Kind.DEFENCE) and kept > self.crit_threshold:
            if outcome == Outcome.SUCCESS or not self.crit_must_beat_difficulty:
                outcome, reason = Outcome.CRIT_SUCCESS, "crit"
            else:
                reason = "crit_needs_difficulty"
        return Judgement(outcome, reason, kept, total)

    def _keep(self, faces: Sequence[int]) -> int:
        if self.net >= 2:
            return 1 if self.rolls_under else SIDES
        return self.pool.read([(face,) for face in faces])

    def _compare(self, total: int) -> tuple[Outcome, str]:
        target = self.target
        if target is None:
            return Outcome.VALUE, "no_difficulty"
        if self.rolls_under:
            return (Outcome.SUCCESS, "under") if total < target else (Outcome.FAILURE, "not_under")
        if total > target:
            return Outcome.SUCCESS, "over"
        return Outcome.FAILURE, "tie" if total == target else "short"
