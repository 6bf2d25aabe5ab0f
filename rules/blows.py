"""From an attack to its damage. No rulebook has a blow, so all of this is a table rule."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from rules.attempts import Attempt, Inputs, SkillFacts, Stats
from rules.contests import Standing
from rules.dice.formulas import Thrown
from rules.outcomes import FAILING, PASSING, Tone
from rules.results import Result

MAIN_HAND, OFF_HAND = "damage", "off_damage"  # the groups of the damage dice, among the attack's own draws


class Ending(StrEnum):
    """Why a blow has hit or missed."""

    FAILED = "failed"  # the attack itself
    DEFENDED = "defended"
    UNOPPOSED = "unopposed"  # the rules give it no defence
    TAKEN = "taken"  # the target did not defend
    BEATEN = "beaten"  # the defence was not enough
    CRITICAL = "critical"  # the defence succeeded, but was not critical as the attack was

    @property
    def is_hit(self) -> bool:
        return self not in (Ending.FAILED, Ending.DEFENDED)


@dataclass(frozen=True)
class Side:
    """What a blow needs to know of its attack, or of its defence."""

    standing: Standing
    is_ruled: bool = False  # the GM has called it a success

    @classmethod
    def of(cls, result: Result, tone: Tone, attempt: Attempt) -> "Side":
        return cls(result.standing(tone), bool(attempt.rulings.outcome))

    @property
    def has_failed(self) -> bool:
        return self.standing.tone in FAILING

    @property
    def has_passed(self) -> bool:
        return self.standing.tone in PASSING


class Blows:
    """How one rule system's attacks meet their targets. Here, one that does not fail lands unless a defence passes."""

    has_defence = False  # a check that the target rolls
    usual_defence = ""  # the slug of its skill
    attack_inputs: Mapping[str, object] = {}
    defence_inputs: Mapping[str, object] = {}
    set_for_attack: frozenset[str] = frozenset()  # the inputs that the blow decides, so no form has them
    set_for_defence: frozenset[str] = frozenset()
    reaction = ""  # the input of a defence that is made out of turn in a fight

    # The hooks of the skills that are rolled along with an attack
    feints: frozenset[str] = frozenset()
    nonlethal = ""  # the feint that acts on the damage, where the others act on the target
    ambidexterity = ""

    def may_attack_with(self, skill: SkillFacts) -> bool:
        return True

    def may_defend_with(self, skill: SkillFacts) -> bool:
        return self.has_defence

    def aimed_at(self, target: Stats) -> Inputs:
        """What an attack takes from its target's sheet."""
        return {}

    def against(self, attack: Side) -> Inputs:
        """What a defence takes from its attack."""
        return {}

    def without_defence(self, attack: Side) -> Ending | None:
        """None if a defence could still turn it aside."""
        if attack.has_failed:
            return Ending.FAILED
        return None if self.has_defence else Ending.UNOPPOSED

    def with_defence(self, attack: Side, defence: Side) -> Ending:
        return Ending.DEFENDED if defence.has_passed else Ending.BEATEN

    def chance(self, attack: Attempt, defence: Attempt | None) -> Fraction | None:
        """Of a hit; with no defence the target takes the blow. None where it is too much work for a page."""
        return None


def kept_hand(hands: Mapping[str, Thrown]) -> str:
    """Ambidexterity keeps the higher of the two; it never adds them."""
    return max(hands, key=lambda hand: hands[hand].total)


def through_armour(damage: int, armour: int) -> int:
    return max(0, damage - armour)
