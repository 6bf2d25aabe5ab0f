"""Blows with step dice: the parry, the shield, feints and both hands."""

import pytest

from tests.support.blows import apply, defend, give, strike, told
from tests.support.table import set_stats, stat, text


@pytest.fixture
def duel(step):
    step.hero, step.guard = step.a.character, step.npc(flat=6)
    step.sword = give(step.hero, "Меч", damage="d8", skill="blades")
    step.knife = give(step.hero, "Нож", damage="d6", skill="blades")
    set_stats(step.guard, hit_points=5, max_hit_points=5)
    step.gm.do("fight", "enter", characters=[step.hero.uid, step.guard.uid, step.b.character.uid])
    return step


def hit(duel, dice, extra, **data):
    """The sword shows 5 and the knife 6."""
    dice.show(4, sides=4, damage=(5, 8), off_damage=(6, 6))
    dice.show(extra, sides=4)
    dice.show(1, sides=6)
    return strike(duel.a, duel.hero, duel.guard, **data)


def test_only_a_success_is_parried_and_the_shield_counts(duel, dice):
    dice.show(3, sides=4)
    assert not strike(duel.a, duel.hero, duel.guard).parts.exists()
    set_stats(duel.hero, shield=True)
    button = duel.gm.page("strike", duel.guard).select_one(f"[value='{duel.hero.uid}']")
    assert text(button.select_one("[data-chance]")) == "18.8%"  # a d6 passes, and a d6 raised to a d8 does not
    dice.show(4, sides=6)
    attack = strike(duel.gm, duel.guard, duel.hero)
    assert duel.a.post("defend", attack, skill="acrobatics").status_code == 422
    dice.show(4, sides=8)
    defend(duel.a)
    assert "Miss" in told(duel.b, attack)


@pytest.mark.parametrize(("face", "damage"), [(4, 6), (3, 5)])
def test_ambidexterity_keeps_the_higher_hand(duel, dice, face, damage):
    assert f"| Damage {damage} |" in told(duel.a, hit(duel, dice, face, off_hand=duel.knife))


@pytest.mark.parametrize(("face", "mark"), [(4, "unconscious"), (3, "out of the fight")])
def test_nonlethal_damage_knocks_out_until_healing(duel, dice, face, mark):
    attack = hit(duel, dice, face, feint="nonlethal-damage")
    apply(duel.gm, attack)
    duel.guard.refresh_from_db()
    assert told(duel.b, attack).endswith(f"Стражник: {mark}")
    assert duel.guard.is_knocked_out == (mark == "unconscious")
    duel.gm.do("void", attack)
    assert (stat(duel.guard, "hit_points"), duel.guard.is_knocked_out) == (5, False)


def test_a_feints_condition_follows_the_target_and_the_voiding(duel, dice):
    def tripped():
        return [each.name for each in duel.campaign.characters.all() if each.conditions]

    attack = hit(duel, dice, 4, feint="trip")
    assert tripped() == ["Стражник"]
    duel.gm.do("retarget", attack, target=duel.b.character.uid)
    assert tripped() == ["Торвин"]
    duel.gm.do("void", attack)
    assert tripped() == []
    duel.gm.do("change-roll", attack, "restore")
    assert tripped() == ["Торвин"]
