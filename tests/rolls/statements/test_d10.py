"""The d10 statements of docs/rules.md. A has Athletics 2, Melee 3, Strength 6 and a crit threshold of 9."""

from functools import partial

import pytest

from tests.rolls.statements.playing import outcome, play, rate, refusal, target, thrown, total
from tests.support.table import set_stats, stat, text


@pytest.fixture
def roll(d10, dice):
    return partial(play, d10.a, dice)


def test_d1_an_action_must_beat_the_difficulty(roll):
    assert outcome(roll("athletics", 8, difficulty=15)) == "success"


def test_d2_the_gm_is_offered_six_bases(d10):
    assert [text(rung) for rung in d10.gm.page().select("#call-ladder button")] == [
        "5 Anyone can",
        "10 Almost routine",
        "15 Might work",
        "20 Hard",
        "25 Incredibly hard",
        "30 Impossible",
    ]


def test_d3_modifiers_come_off_the_base_and_stay_out_of_the_total(roll):
    card = roll("athletics", 5, difficulty=15, mods=["help", "distracted"], other_mod=2)
    assert (target(card), total(card), outcome(card)) == (12, 13, "success")


def test_d4_what_helps(roll):
    assert [target(roll("athletics", difficulty=15, mods=[mod])) for mod in ("mood", "help", "trivial")] == [14, 11, -5]


def test_d4_a_helper_must_be_as_skilled_and_counts_once(d10, roll):
    assert target(roll("athletics", difficulty=15, helper=d10.b.character.uid, mods=["help"])) == 11
    assert "equal or higher" in refusal(d10.b.try_roll("athletics", helper=d10.a.character.uid))
    assert target(roll("lore", difficulty=15, helper=d10.b.character.uid)) == 11  # 0 helps 0


def test_d5_what_hinders(roll):
    mods = ("distracted", "haste", "hopeless")
    assert [target(roll("athletics", difficulty=15, mods=[mod])) for mod in mods] == [18, 21, 35]


def test_d6_the_total(roll):
    assert total(roll("athletics", 5, bonus=3)) == 5 + 2 + 6 + 3
    assert total(roll("lore", 5, attribute="agility")) == 5 + 0 + 4


def test_d7_a_tie_or_less_fails(roll):
    assert [outcome(roll("athletics", face, difficulty=15)) for face in (6, 7)] == ["failure", "failure"]


def test_d8_an_attribute_check_rolls_under(roll):
    assert [outcome(roll("strength", face)) for face in (1, 5, 6)] == ["success", "success", "failure"]
    assert [outcome(roll("strength", 6, mods=[mod])) for mod in ("mood", "haste")] == ["success", "failure"]


def test_d9_only_an_attack_or_a_defence_crits(roll):
    outcomes = [outcome(roll("melee", 10, difficulty=25, kind=kind)) for kind in ("skill", "attack", "defence")]
    assert outcomes == ["failure", "crit_success", "crit_success"]


def test_d10_the_face_must_exceed_the_crit_threshold(d10, roll):
    attack = partial(roll, "melee", difficulty=10, kind="attack")
    set_stats(d10.a.character, crit_threshold=7)
    assert [outcome(attack(face)) for face in (7, 8)] == ["success", "crit_success"]
    set_stats(d10.a.character, crit_threshold=None)
    assert outcome(attack(10)) == "success"
    set_stats(d10.a.character, crit_threshold=0)
    assert outcome(attack(1)) == "crit_failure"


def test_d11_a_one_fumbles_a_skill_check(d10, roll):
    rate(d10.a.character, athletics=10, strength=10)
    assert outcome(roll("athletics", 1, difficulty=5)) == "crit_failure"


def test_d12_a_ten_fumbles_an_attribute_check(roll):
    assert [outcome(roll("strength", face)) for face in (9, 10)] == ["failure", "crit_failure"]


def test_d13_no_bonus_saves_a_fumble(roll):
    assert outcome(roll("athletics", 1, difficulty=5, bonus=99, mods=["trivial"])) == "crit_failure"
    assert outcome(roll("strength", 10, bonus=99)) == "crit_failure"


@pytest.mark.parametrize(
    ("state", "on_a_two"),
    [
        ({"tired": True}, "crit_failure"),
        ({"hit_points": 3, "max_hit_points": 7}, "crit_failure"),
        ({"hit_points": 0, "tired": True}, "crit_failure"),
        ({"hit_points": 10}, "success"),
    ],
)
def test_d14_fatigue_or_wounds_widen_the_fumble(d10, roll, state, on_a_two):
    set_stats(d10.a.character, **state)
    assert [outcome(roll("athletics", face, difficulty=5)) for face in (2, 3)] == [on_a_two, "success"]
    assert [outcome(roll("strength", face)) for face in (2, 9)] == ["success", "failure"]


def test_d15_a_check_in_a_fight_costs_an_action_or_a_reaction(d10, roll):
    d10.gm.do("fight", "enter", characters=[d10.a.character.uid])
    cards = [text(roll("melee", reaction=reaction)) for reaction in ("", "on", "", "")]
    assert ["Spends an action" in card for card in cards] == [True, False, True, True]
    assert "Spends a reaction" in cards[1]
    assert ["Over this round's limit" in card for card in cards] == [False, False, False, True]


def test_d16_outside_a_fight_it_takes_time(roll):
    assert "at least 10 s" in text(roll("athletics"))
    assert "at least 3 s" in text(roll("melee", kind="attack"))


def test_d17_two_dice_and_one_is_kept(roll):
    assert thrown(roll("athletics", 3, 8, advantages=1)) == ["d10: 3 dropped", "d10: 8"]
    assert thrown(roll("athletics", 3, 8, disadvantages=1)) == ["d10: 3", "d10: 8 dropped"]
    assert thrown(roll("athletics", 3, 8, disadvantages=3)) == ["d10: 3", "d10: 8 dropped"]
    assert thrown(roll("athletics", 6, 6, advantages=1)) == ["d10: 6", "d10: 6 dropped"]


def test_d18_on_an_attribute_check_lower_is_better(roll):
    assert outcome(roll("strength", 3, 10, advantages=1)) == "success"
    assert outcome(roll("strength", 3, 10, disadvantages=1)) == "crit_failure"


def test_d19_only_the_kept_die_can_crit(roll):
    attack = partial(roll, "melee", difficulty=15, kind="attack")
    assert outcome(attack(1, 7, advantages=1)) == "success"
    assert outcome(attack(10, 4, disadvantages=1)) == "failure"
    assert outcome(attack(10, 4, advantages=1)) == "crit_success"


def test_d20_they_cancel(roll):
    assert thrown(roll("athletics", 3, 8, advantages=1, disadvantages=1)) == ["d10: 3"]
    assert thrown(roll("athletics", 3, 8, advantages=2, disadvantages=1)) == ["d10: 3 dropped", "d10: 8"]


@pytest.mark.parametrize("advantages", [2, 3])
def test_d21_two_advantages_take_ten(roll, advantages):
    card = roll("athletics", 1, advantages=advantages)
    assert (thrown(card), total(card)) == (["d10: 10 not rolled"], 18)


def test_d22_that_ten_is_no_crit_and_may_fail(roll):
    cards = [roll("athletics", difficulty=base, advantages=2, kind="attack") for base in (15, 18, 20)]
    assert list(map(outcome, cards)) == ["success", "failure", "failure"]


def test_d23_two_advantages_take_one_on_an_attribute_check(roll):
    card = roll("strength", 10, advantages=2)
    assert (thrown(card), outcome(card)) == (["d10: 1 not rolled"], "success")
    assert outcome(roll("strength", advantages=2, mods=["haste"])) == "failure"


def test_d24_an_automatic_success(d10, roll):
    bought = roll("melee", 1, difficulty=30, kind="attack", spend="on")
    assert (outcome(bought), thrown(bought), stat(d10.a.character, "points")) == ("success", [], 1)
    assert "not enough" in refusal(d10.b.try_roll("athletics", spend="on"))
    granted = d10.a.card(d10.gm.roll("athletics", d10.a.character, difficulty=30, ability="Кошачья лапа"))
    assert (outcome(granted), stat(d10.a.character, "points")) == ("success", 1)
    assert "Кошачья лапа" in text(granted)


def test_d25_a_reaction_has_a_disadvantage(roll):
    assert [total(roll("athletics", 8, 3, reaction="on", advantages=count)) for count in (0, 1, 3)] == [11, 16, 18]


@pytest.mark.parametrize(("reward", "dice_shown"), [("succeed", 1), ("advantage", 2)])
def test_d26_a_vivid_telling_is_rewarded(d10, dice, reward, dice_shown):
    dice.show(3, 9)
    failed = d10.a.roll("athletics", difficulty=15)
    assert failed.outcome == "failure"
    d10.gm.do("change-roll", failed, reward)
    card = d10.a.card(failed)
    assert (outcome(card), len(thrown(card))) == ("success", dice_shown)
