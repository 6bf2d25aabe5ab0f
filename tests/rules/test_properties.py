from dataclasses import replace

from hypothesis import given

from rules.checks import SUCCESSES, Outcome, chance, odds
from rules.d10.play import rescues
from rules.d10.tables import MODS, Kind
from rules.dice.names import faces_of
from tests.rules.strategies import any_checks, d10_checks, draws, step_checks


def judged(check, luck):
    return check.judge(faces_of(luck, check.dice))


def passes(check, luck):
    return judged(check, luck).outcome in SUCCESSES


def with_advantage(check):
    return replace(check, advantages=check.advantages + 1)


@given(any_checks, draws)
def test_an_advantage_and_a_disadvantage_together_change_nothing(check, luck):
    both = replace(with_advantage(check), disadvantages=check.disadvantages + 1)
    assert judged(both, luck) == judged(check, luck)


@given(d10_checks, draws)
def test_a_reaction_is_one_disadvantage(check, luck):
    hindered = replace(check, reaction=False, disadvantages=check.disadvantages + 1)
    assert judged(replace(check, reaction=True), luck) == judged(hindered, luck)


@given(d10_checks, draws)
def test_the_order_of_the_dice_does_not_matter(check, luck):
    faces = faces_of(luck, check.dice)
    assert check.judge(faces) == check.judge(faces[::-1])


@given(d10_checks, draws)
def test_help_never_hurts_and_fatigue_never_helps(check, luck):
    assert passes(replace(check, mods=(*check.mods, 4)), luck) >= passes(check, luck)
    assert passes(replace(check, tired=True), luck) <= passes(check, luck)


@given(d10_checks, draws)
def test_an_advantage_can_hurt_only_by_taking_away_a_crit(check, luck):
    if passes(check, luck) and not passes(with_advantage(check), luck):
        assert (check.net, judged(check, luck).outcome) == (1, Outcome.CRIT_SUCCESS)


@given(d10_checks)
def test_a_rolled_d10_can_always_fumble_and_only_combat_crits(check):
    assert (Outcome.CRIT_FAILURE in odds(check)) == bool(check.dice)
    assert Outcome.CRIT_SUCCESS not in odds(check) or (check.dice and check.kind in (Kind.ATTACK, Kind.DEFENCE))


@given(d10_checks, draws)
def test_what_would_have_saved_a_roll_does_save_it(check, luck):
    for name in rescues(check, luck, ["distracted", "haste"]):
        saved = with_advantage(check) if name == "advantage" else replace(check, mods=(*check.mods, abs(MODS[name])))
        assert (passes(check, luck), passes(saved, luck)) == (False, True)


@given(step_checks, draws)
def test_a_step_up_never_hurts_and_never_unlocks(check, luck):
    for better in (with_advantage(check), replace(check, shield=True)):
        assert passes(better, luck) >= passes(check, luck)
        assert better.lock == check.lock


@given(step_checks)
def test_no_step_check_is_surer_than_a_d12(check):
    assert (chance(check) or 0) <= 0.75
