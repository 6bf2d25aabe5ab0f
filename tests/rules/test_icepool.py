"""The odds against a second model, written with icepool's dice algebra. It shares no code with the judge."""

from fractions import Fraction
from itertools import product

from hypothesis import given, settings
from icepool import Die, d, d10

from rules.checks import odds
from rules.step.check import Check as StepCheck
from tests.rules.strategies import d10_checks


def chances(die):
    return {outcome: Fraction(count, die.denominator()) for outcome, count in die.items() if count}


def d10_model(check):
    net = check.advantages - check.disadvantages - (1 if check.reaction else 0)
    worn = check.tired or check.health[0] < check.health[1] / 2
    count = 1 if net == 0 else 3 if net < -1 and check.two_disadvantages_roll_three else 2
    high, low = d10.highest(count, 1), d10.lowest(count, 1)
    lift = sum(check.mods) + check.bonus
    if check.kind == "attribute":
        kept, fixed = (low if net > 0 else high), 1
        enough = range(-100, check.attribute + lift)
        fumbles, crits = ([9, 10] if worn and check.fatigue_hits_attribute else [10]), []
    else:
        kept, fixed = (high if net > 0 else low), 10
        enough = range(check.base - check.skill - check.attribute - lift + 1, 100)
        fumbles, crits = ([1, 2] if worn else [1]), [] if check.kind == "skill" else range(check.crit_threshold + 1, 11)
    meanings = {face: "success" if face in enough else "failure" for face in range(1, 11)}
    if net >= 2:
        return Die([meanings[fixed]])
    meanings |= {face: "crit_success" for face in crits if face in enough or not check.crit_must_beat_difficulty}
    return kept.map(meanings | dict.fromkeys(fumbles, "crit_failure"))


def step_model(kind, die, advantages, disadvantages, hook, shield):
    if (kind == "special" and die in (None, 0)) or (hook == "corruption" and die is None):
        return Die(["not_allowed"])
    sides = 4 if die is None else die or 2  # d0 stands where a d2 would, and a d2 never reaches 4
    if shield and hook == "parry_shield":
        sides = min(sides + 2, 12)
    if hook == "health":
        return Die(["value" if sides > 2 else "failure"])
    sides = max(2, min(sides + 2 * (advantages - disadvantages), 12))
    return (d(sides) >= 4).if_else("success", "failure")


@settings(max_examples=500)
@given(d10_checks)
def test_d10_odds(check):
    assert odds(check) == chances(d10_model(check))


def test_step_odds():
    kinds, dice = ("basic", "special", "combat", "unique"), (None, 0, 4, 6, 8, 10, 12)
    hooks = ("", "parry_shield", "health", "corruption")
    for fields in product(kinds, dice, range(4), range(4), hooks, (False, True)):
        assert odds(StepCheck(*fields)) == chances(step_model(*fields)), fields
