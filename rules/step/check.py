"""The arithmetic of one check."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.checks import Judgement, Outcome
from rules.dice.pools import Die, Pool, Throw
from rules.step.tables import DEFAULT_DIE, LADDER, TARGET, Hook, Kind


def stepped(die: int, steps: int) -> int:
    return LADDER[max(0, min(len(LADDER) - 1, LADDER.index(die) + steps))]


def _shown(_before: Throw, throw: Throw) -> Throw:
    return throw


@dataclass(frozen=True)
class Check:
    kind: str = Kind.BASIC
    die: int | None = None  # None: not on the sheet
    advantages: int = 0
    disadvantages: int = 0
    hook: str = ""
    shield: bool = False

    @property
    def lock(self) -> str | None:
        """Why the check may not be made at all."""
        if self.kind == Kind.SPECIAL and not self.die:
            return "untrained"
        if self.hook == Hook.CORRUPTION and self.die is None:
            return "no_die"
        return None

    @property
    def skill_die(self) -> int:
        return DEFAULT_DIE if self.die is None else self.die

    @property
    def shielded_die(self) -> int:
        """The shield's step comes first and is capped by itself."""
        return stepped(self.skill_die, int(self.shield and self.hook == Hook.PARRY))

    @property
    def is_bare_number(self) -> bool:
        return self.hook == Hook.HEALTH

    @property
    def net(self) -> int:
        return 0 if self.is_bare_number else self.advantages - self.disadvantages

    @property
    def final_die(self) -> int:
        return stepped(self.shielded_die, self.net)

    @property
    def dice(self) -> tuple[int, ...]:
        return () if self.lock or not self.final_die else (self.final_die,)

    def odds(self) -> dict[str, Fraction]:
        pool: Pool[Throw] = Pool(tuple(map(Die, self.dice)), (), _shown)
        return pool.odds(lambda faces: self.judge(faces).outcome)

    def judge(self, faces: Sequence[int]) -> Judgement:
        if self.lock:
            return Judgement(Outcome.NOT_ALLOWED, self.lock)
        if not self.final_die:
            return Judgement(Outcome.FAILURE, "impossible")
        (face,) = faces
        if self.is_bare_number:
            return Judgement(Outcome.VALUE, "bare_number", face, face)
        if face >= TARGET:
            return Judgement(Outcome.SUCCESS, "reached", face, face)
        return Judgement(Outcome.FAILURE, "missed", face, face)
