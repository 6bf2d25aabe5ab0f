from collections.abc import Sequence
from dataclasses import dataclass

from rules.checks import Outcome, Result
from rules.step.tables import DEFAULT_DIE, LADDER, TARGET, Hook, Kind


def stepped(die: int, steps: int) -> int:
    return LADDER[max(0, min(len(LADDER) - 1, LADDER.index(die) + steps))]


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

    def judge(self, faces: Sequence[int]) -> Result:
        if self.lock:
            return Result(Outcome.NOT_ALLOWED, self.lock)
        if not self.final_die:
            return Result(Outcome.FAILURE, "impossible")
        (face,) = faces
        if self.is_bare_number:
            return Result(Outcome.VALUE, "bare_number", face, face)
        if face >= TARGET:
            return Result(Outcome.SUCCESS, "reached", face, face)
        return Result(Outcome.FAILURE, "missed", face, face)
