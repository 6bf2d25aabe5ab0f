"""The rulebooks' worked examples, published figures, and the mistakes that dice rollers are known for."""

from fractions import Fraction

import pytest

from rules.checks import Outcome, chance, odds
from rules.d10.check import Check as D10
from rules.d10.tables import Kind
from rules.step.check import Check as Step


@pytest.mark.parametrize(("base", "outcome"), [(15, "success"), (18, "failure"), (20, "failure")])
def test_two_advantages_with_skill_2_and_attribute_6_make_18(base, outcome):
    result = D10(skill=2, attribute=6, base=base, advantages=2).judge([])
    assert (result.total, result.outcome) == (18, outcome)


def test_ten_and_ten_do_not_save_a_one():
    assert D10(skill=10, attribute=10, base=5).judge([1]).outcome == Outcome.CRIT_FAILURE


@pytest.mark.parametrize(
    ("check", "sides"),
    [(Step(die=8), 8), (Step(die=None), 4), (Step(die=8, advantages=1, disadvantages=2), 6)],
    ids=["the fence", "the rooftops", "the wet wall"],
)
def test_the_acrobat(check, sides):
    assert check.dice == (sides,)
    assert [check.judge([face]).outcome for face in (3, 4)] == ["failure", "success"]


@pytest.mark.parametrize(("die", "percent"), [(4, "25"), (6, "50"), (8, "62.5"), (10, "70"), (12, "75")])
def test_the_published_chances_of_four_or_more(die, percent):
    """The table for Extras at 1d8.blogspot.com/2011/04/dice-probabilities-in-savage-worlds.html, unrounded."""
    assert chance(Step(die=die)) * 100 == Fraction(percent)


def test_the_published_chances_of_two_d10():
    """frank-mitchell.com/posts/twilight-2000-dice/: 6 or more on the better die, and two tens."""
    assert chance(D10(base=5, advantages=1)) == Fraction(75, 100)
    assert odds(D10(Kind.ATTACK, base=30, disadvantages=1, crit_threshold=9))[Outcome.CRIT_SUCCESS] == Fraction(1, 100)


@pytest.mark.parametrize(
    ("switch", "check", "off", "on"),
    [
        ("two_disadvantages_roll_three", {"base": 10, "disadvantages": 2}, "0.64", "0.512"),
        ("fatigue_hits_attribute", {"kind": Kind.ATTRIBUTE, "attribute": 10, "tired": True}, "0.9", "0.8"),
        ("crit_must_beat_difficulty", {"kind": Kind.ATTACK, "base": 20, "crit_threshold": 9}, "0.1", "0"),
    ],
)
def test_what_each_table_rule_changes(switch, check, off, on):
    chances = [chance(D10(**{"skill": 2, "attribute": 6, switch: is_on} | check)) for is_on in (False, True)]
    assert chances == [Fraction(off), Fraction(on)]


@pytest.mark.parametrize(
    ("advantages", "disadvantages", "faces", "kept"), [(1, 1, [3], 3), (2, 1, [3, 8], 8), (2, 0, [], 10)]
)
def test_d10_advantages_cancel_one_for_one(advantages, disadvantages, faces, kept):
    check = D10(base=15, advantages=advantages, disadvantages=disadvantages)
    assert (len(check.dice), check.judge(faces).kept) == (len(faces), kept)


@pytest.mark.parametrize(("die", "up", "down", "dice"), [(12, 1, 1, (12,)), (4, 0, 1, ()), (4, 2, 2, (4,))])
def test_steps_cancel_before_the_ladder_ends(die, up, down, dice):
    assert Step(die=die, advantages=up, disadvantages=down).dice == dice


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("kind", "condition", "faces", "kept", "outcome"),
    [
        (Kind.ATTACK, "advantages", [1, 7], 7, "success"),
        (Kind.ATTACK, "disadvantages", [10, 4], 4, "failure"),
        (Kind.ATTRIBUTE, "advantages", [3, 10], 3, "success"),
        (Kind.ATTRIBUTE, "disadvantages", [3, 10], 10, "crit_failure"),
    ],
)
def test_the_right_die_is_kept_and_the_other_does_nothing(kind, condition, faces, kept, outcome, order):
    result = D10(kind, attribute=6, skill=2, base=14, crit_threshold=9, **{condition: 1}).judge(faces[::order])
    assert (result.kept, result.outcome) == (kept, outcome)
