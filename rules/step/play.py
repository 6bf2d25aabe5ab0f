"""The rules around a check: what its success brings, and what would have saved it."""

from dataclasses import replace

from rules.checks import Outcome
from rules.dice.names import Dice, faces_of
from rules.step.check import Check
from rules.step.tables import FEINTS, Hook


def luck_restored(hook: str, outcome: str, *, at_camp: bool) -> int:
    return int(at_camp and hook == Hook.LUCK and outcome == Outcome.SUCCESS)


def feint_lands(hook: str, outcome: str) -> bool:
    return hook in FEINTS and outcome == Outcome.SUCCESS


def damage_dealt(outcome: str, main_hand: int, off_hand: int) -> int:
    """Ambidexterity keeps the higher of the two; it never adds them."""
    return max(main_hand, off_hand) if outcome == Outcome.SUCCESS else main_hand


def advantage_rescues(check: Check, dice: Dice) -> bool:
    outcomes = [
        each.judge(faces_of(dice, each.dice)).outcome
        for each in (check, replace(check, advantages=check.advantages + 1))
    ]
    return bool(check.dice) and outcomes == [Outcome.FAILURE, Outcome.SUCCESS]
