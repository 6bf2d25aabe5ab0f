"""The rules around a check: what it costs, who may help, and what would have saved it."""

from collections.abc import Collection
from dataclasses import replace

from rules.checks import SUCCESSES, Judgement, Outcome
from rules.d10.check import Check
from rules.d10.tables import MODS, Kind
from rules.dice.names import Dice, faces_of

NEAR_MISS = MODS["help"]  # the furthest miss that an everyday МОД makes up for


def cost_in_fight(check: Check) -> str:
    return "reactions" if check.reaction else "actions"


def least_seconds(check: Check) -> int:
    return 3 if check.kind == Kind.ATTACK else 10


def may_help(helper: int, actor: int) -> bool:
    return helper >= actor


def total_to_defend(check: Check, result: Judgement) -> int | None:
    """A table rule: the defence takes the attack's total as its СЛЖ."""
    if check.kind != Kind.ATTACK or result.outcome == Outcome.CRIT_FAILURE:
        return None
    return result.total


def rescues(check: Check, dice: Dice, applied: Collection[str]) -> list[str]:
    """The single changes that turn a near miss into a success: a МОД gained or lifted, or an Advantage."""
    result = check.judge(faces_of(dice, check.dice))
    if result.outcome != Outcome.FAILURE or result.total is None or check.target is None:
        return []
    if abs(check.target - result.total) >= NEAR_MISS:
        return []
    gained = [name for name in ("mood", "help") if name not in applied]
    lifted = [name for name in ("distracted", "haste") if name in applied]
    variants = {name: replace(check, mods=(*check.mods, abs(MODS[name]))) for name in gained + lifted}
    variants["advantage"] = replace(check, advantages=check.advantages + 1)
    return [name for name, other in variants.items() if other.judge(faces_of(dice, other.dice)).outcome in SUCCESSES]
