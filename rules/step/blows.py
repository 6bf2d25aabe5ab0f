"""A table rule (T2): only a successful attack can be parried, and a successful Parry turns it aside."""

from collections.abc import Callable
from fractions import Fraction

from rules.attempts import Attempt, SkillFacts
from rules.blows import Blows
from rules.checks import chance
from rules.step.check import Check
from rules.step.tables import FEINTS, Hook


class StepBlows(Blows):
    has_defence = True
    usual_defence = "parry"
    feints = FEINTS
    nonlethal = Hook.NONLETHAL
    ambidexterity = Hook.AMBIDEXTERITY

    def __init__(self, numbers: Callable[[Attempt], Check]) -> None:
        self._numbers = numbers

    def may_attack_with(self, skill: SkillFacts) -> bool:
        """A skill with mechanics of its own is no weapon's, but for divine magic."""
        return skill.hook in ("", Hook.PRAYER)

    def may_defend_with(self, skill: SkillFacts) -> bool:
        return skill.hook == Hook.PARRY

    def chance(self, attack: Attempt, defence: Attempt | None) -> Fraction | None:
        success = chance(self._numbers(attack))
        parried = chance(self._numbers(defence)) if defence else None
        return success and success * (1 - (parried or 0))
