"""The step-die statements of docs/rules.md. A has Acrobatics d8, Parry d6, Fortune d6 and 1 Luck of 3."""

from functools import partial

import pytest

from tests.rolls.statements.playing import outcome, play, rate, refusal, thrown, total
from tests.support.table import set_stats, stat, text


@pytest.fixture
def roll(step, dice):
    return partial(play, step.a, dice)


def die(card):
    (label,) = thrown(card)
    return label.partition(":")[0]


def test_s1_the_gm_is_told_when_no_roll_is_needed(step):
    assert "No roll is needed when failure risks nothing" in text(step.gm.page("ask"))


def test_s2_the_rules_page_says_when_one_is(step):
    assert "failing would cost something" in text(step.gm.page("rules"))


def test_s3_four_or_more_succeeds(roll):
    outcomes = [outcome(roll("acrobatics", face, sides=8)) for face in (1, 3, 4, 8)]
    assert outcomes == ["failure", "failure", "success", "success"]


def test_s4_anyone_may_try_a_basic_skill(roll):
    assert outcome(roll("riding", 4, sides=4)) == "success"


def test_s5_at_d4(roll):
    assert die(roll("riding")) == "d4"


def test_s6_a_special_skill_needs_training(step, dice):
    assert "needs training" in refusal(step.a.try_roll("surgery", advantages=3))
    rate(step.a.character, surgery=0)
    assert "needs training" in refusal(step.a.try_roll("surgery", advantages=1))
    assert die(play(step.b, dice, "surgery")) == "d6"


def test_s6_each_specialisation_is_learned_by_itself(step, roll):
    rate(step.a.character, **{"craft:плотник": 10})
    assert die(roll("craft:Плотник")) == "d10"
    assert "needs training" in refusal(step.a.try_roll("craft:кузнец"))


def test_s7_anyone_may_use_a_combat_skill(roll):
    assert [die(roll(skill)) for skill in ("blades", "firearms")] == ["d4", "d4"]


def test_s8_unique_skills_have_their_own_rules(step, roll):
    assert [outcome(roll(skill, 4, sides=4)) for skill in ("luck", "health")] == ["success", "value"]
    assert "until the GM gives" in refusal(step.a.try_roll("corruption"))


def test_s9_the_ladder(step, roll):
    rate(step.a.character, riding=0)
    assert [die(roll("riding", advantages=steps)) for steps in range(6)] == ["d0", "d4", "d6", "d8", "d10", "d12"]


def test_s10_an_advantage_steps_up_as_far_as_d12(roll):
    assert [die(roll("acrobatics", advantages=count)) for count in (1, 5)] == ["d10", "d12"]


def test_s11_a_disadvantage_steps_down_as_far_as_d0(roll):
    assert [die(roll("acrobatics", disadvantages=count)) for count in (1, 5)] == ["d6", "d0"]


def test_s12_d0_fails(roll):
    assert outcome(roll("riding", 4, sides=4, disadvantages=1)) == "failure"


def test_s13_they_cancel(step, dice, roll):
    assert die(roll("acrobatics", advantages=1, disadvantages=2)) == "d6"
    assert die(play(step.b, dice, "stealth", advantages=1, disadvantages=1)) == "d12"


@pytest.mark.parametrize(("face", "main", "off", "damage"), [(4, 2, 5, 5), (4, 7, 5, 7), (3, 2, 5, 2)])
def test_s14_ambidexterity_keeps_the_higher_damage(step, dice, face, main, off, damage):
    dice.show(face, sides=4)
    dice.throw(main, off)
    assert f"Damage: {damage}," in text(step.a.card(step.a.roll("ambidexterity", main_hand="d8", off_hand="d6")))


def test_s15_fortune_restores_luck_once_at_each_camp(step, roll):
    def luck_after(face):
        roll("luck", face, sides=6)
        return stat(step.a.character, "luck")

    assert luck_after(6) == 1  # no camp yet
    for day, face, luck in ((1, 4, 2), (2, 3, 2), (3, 6, 3), (4, 6, 3)):
        step.gm.do("camp", day=day)
        assert (luck_after(face), luck_after(6)) == (luck, luck)


def test_s16_health_is_a_number_that_the_gm_may_apply(step, dice):
    set_stats(step.a.character, hit_points=10)
    dice.show(3, sides=4)
    rolled = step.a.roll("health", advantages=2)
    card = step.a.card(rolled)
    assert (outcome(card), die(card), total(card), stat(step.a.character, "hit_points")) == ("value", "d4", 3, 10)
    step.gm.do("change-roll", rolled, "heal-current")
    assert stat(step.a.character, "hit_points") == 13


def test_s17_prayer_says_what_it_is_for(roll):
    assert "Divine magic needs this check" in text(roll("prayer"))


def test_s18_non_lethal_damage(roll):
    assert "The damage is non-lethal" in text(roll("nonlethal-damage", 4, sides=4))
    assert "The damage stays lethal" in text(roll("nonlethal-damage", 3, sides=4))


def feint(step, roll, skill, face):
    """The card, and the target's own sheet."""
    card = roll(skill, face, sides=4, target=step.b.character.uid)
    return text(card), text(step.b.page().select_one("#sheet"))


def test_s19_disarm(step, roll):
    for face in (3, 4):
        card, sheet = feint(step, roll, "disarm", face)
        assert ("drops their weapon" in card) == ("no weapon" in sheet) == (face == 4)


def test_s20_a_shield_raises_parry_alone(step, roll):
    assert die(roll("parry")) == "d6"
    step.a.do("switch", step.a.character, "shield", on="yes")
    assert [die(roll(skill)) for skill in ("parry", "blades")] == ["d8", "d4"]
    rate(step.a.character, parry=12)
    assert [die(roll("parry", disadvantages=count)) for count in (0, 1)] == ["d12", "d10"]


def test_s21_trip(step, roll):
    for face in (3, 4):
        card, sheet = feint(step, roll, "trip", face)
        assert ("The opponent falls" in card) == ("on the ground" in sheet) == (face == 4)


def test_s22_corruption_is_the_gms_and_neither_good_nor_bad(step, roll):
    step.a.edit(**{"skill:corruption": "12"})
    assert "until the GM gives" in refusal(step.a.try_roll("corruption"))
    step.gm.edit(step.a.character, **{"skill:corruption": "6"})
    cards = [roll("corruption", face, sides=6) for face in (3, 4)]
    assert [text(card.select_one("[data-verdict]")) for card in cards] == ["Less than 4", "4 or more"]
    assert all(card["data-tone"] == "plain" for card in cards)
