"""2d6 + a rating must reach the table's target. An Advantage is +1 and a Disadvantage −1."""

from dataclasses import dataclass

from rules.checks import Outcome, Result


@dataclass(frozen=True)
class Check:
    bonus: int
    target: int
    dice = (6, 6)

    def judge(self, faces):
        total = sum(faces) + self.bonus
        return Result(Outcome.SUCCESS if total >= self.target else Outcome.FAILURE, "compared", total=total)
