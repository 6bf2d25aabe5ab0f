"""A blow from its attack to the hit points, under the d10 rulebook."""

import pytest

from rolls.models import Roll
from tests.support.blows import apply, banners, defend, give, strike, told
from tests.support.table import html, set_stats, stat, text


@pytest.fixture
def brawl(d10):
    """Ярина attacks with +9 and defends with +4. The bandit has +6 for everything, and armour 2."""
    d10.hero, d10.bandit = d10.a.character, d10.npc("Бандит")
    d10.sword = give(d10.hero, "Меч", damage="d8+2", skill="melee")
    give(d10.hero, "Куртка", armour=1)
    give(d10.bandit, "Дубина", damage="d6")
    give(d10.bandit, "Кираса", armour=2)
    for each in (d10.hero, d10.b.character, d10.bandit):
        set_stats(each, hit_points=12, max_hit_points=12, reactions=1, actions=1)
    d10.gm.do("fight", "enter", characters=[d10.hero.uid, d10.b.character.uid, d10.bandit.uid])
    return d10


def hero_strikes(brawl, dice, attack=7, defence=(5, 9), damage=6, **data):
    dice.show(attack, damage=(damage, 8))
    dice.show(*defence)
    roll = strike(brawl.a, brawl.hero, brawl.bandit, **data)
    dice.clear()
    return roll


def bandit_strikes(brawl, dice, attack=8):
    dice.show(attack, damage=(4, 6))
    return strike(brawl.gm, brawl.bandit, brawl.hero)


def hit_points(character):
    return stat(character, "hit_points")


def spent_reactions(character):
    return character.effects.filter(key="reactions", applied__lt=0).count()


def test_one_tap_rolls_the_attack_the_defence_and_the_damage(brawl, dice):
    attack = hero_strikes(brawl, dice)
    assert told(brawl.gm, attack) == "Ярина → Бандит | Hit | Меч: attack 16, defence 11 | Damage 8 − armour 2 = 6"
    assert told(brawl.b, attack) == "Ярина → Бандит | Hit | Меч: attack 16 | Damage 8"
    assert len(brawl.gm.page().select("#feed [data-roll]")) == 1
    assert (hit_points(brawl.bandit), spent_reactions(brawl.bandit)) == (12, 1)


def test_applying_twice_takes_the_hit_points_once(brawl, dice):
    attack = hero_strikes(brawl, dice)
    apply(brawl.gm, attack)
    brawl.gm.do("blow-tap", attack, "apply")
    assert hit_points(brawl.bandit) == 6
    assert told(brawl.gm, attack).endswith("= 6 · hit points 12 → 6")


@pytest.mark.parametrize(
    ("attack", "defence", "data", "verdict", "defences"),
    [
        (3, (6, 6), {}, "Hit", 1),  # a tie
        (3, (7, 7), {}, "Miss", 1),
        (1, (2, 2), {}, "Miss", 0),  # a fumble
        (5, (2, 2), {"difficulty": 14}, "Miss", 0),
        (5, (9, 9), {"spend": "on"}, "Hit", 0),
        (2, (1, 9), {"bonus": -20}, "Hit", 1),  # the defence fumbles
        (10, (9, 9), {"bonus": -20}, "Hit", 1),  # a critical
    ],
)
def test_whether_a_blow_lands(brawl, dice, attack, defence, data, verdict, defences):
    roll = hero_strikes(brawl, dice, attack, defence, **data)
    assert (told(brawl.a, roll).split(" | ")[1], roll.parts.count()) == (verdict, defences)


def test_a_critical_is_stopped_by_a_critical_or_by_the_table_rule(brawl, dice):
    set_stats(brawl.bandit, crit_threshold=8, reactions=2)
    assert "Miss" in told(brawl.a, hero_strikes(brawl, dice, 10, (9, 9)))
    brawl.set_rules(crit_must_beat_difficulty=True)
    assert "Miss" in told(brawl.a, hero_strikes(brawl, dice, 10, (5, 5), bonus=-20))


def test_an_npc_with_no_reaction_left_takes_the_blow_until_the_gm_adds_a_defence(brawl, dice):
    hero_strikes(brawl, dice)
    second = hero_strikes(brawl, dice, attack=2)
    assert "Hit | Меч: attack 11, no defence" in told(brawl.gm, second)
    apply(brawl.gm, second)
    dice.show(9, 9)
    brawl.gm.do("blow-tap", second, "defend")
    assert "Miss" in told(brawl.gm, second)
    assert hit_points(brawl.bandit) == 12


def test_the_settings_apply_damage_at_once_and_leave_the_defence_to_the_gm(brawl, dice):
    brawl.gm.do("settings", name="Стол", auto_success_cost=1, applies_damage="on", gm_defends_npcs="on")
    attack = hero_strikes(brawl, dice)
    assert "Awaiting the defence" in told(brawl.a, attack)
    assert brawl.a.post("defend", attack, skill="dodge").status_code == 403
    dice.show(2, 2)
    brawl.gm.do("blow-tap", attack, "defend")
    assert hit_points(brawl.bandit) == 6


def test_a_player_defends_in_one_tap_and_the_choice_is_kept(brawl, dice):
    attack = bandit_strikes(brawl, dice)
    assert (banners(brawl.a), banners(brawl.b)) == (["Бандит · Дубина"], [])
    cursor = brawl.cursor
    dice.show(9, 6)
    defend(brawl.a, skill="athletics")
    assert told(brawl.gm, attack).startswith("Бандит → Ярина | Hit | Дубина: attack 14, defence 14")
    assert (spent_reactions(brawl.hero), banners(brawl.a)) == (1, [])
    assert 'id="blows"' in brawl.a.poll(cursor)["html"]
    assert 'id="blows"' not in brawl.b.poll(cursor)["html"]
    brawl.a.do("defend", attack, skill="dodge")
    assert attack.parts.count() == 1
    bandit_strikes(brawl, dice)
    assert brawl.a.page().select_one("#blows [name=skill] [selected]")["value"] == "athletics"


def test_a_player_takes_the_blow_and_cannot_take_that_back(brawl, dice):
    attack = bandit_strikes(brawl, dice)
    assert brawl.b.post("defend", attack, take="on").status_code == 403
    defend(brawl.a, take="on")
    brawl.a.do("defend", attack, skill="dodge")
    assert "Hit | Дубина: no defence" in told(brawl.a, attack)
    assert not attack.parts.exists()


def test_the_gm_changes_the_number(brawl, dice):
    attack = hero_strikes(brawl, dice)
    brawl.gm.do("blow-damage", attack, damage=20)
    assert hit_points(brawl.bandit) == 0
    assert told(brawl.a, attack).endswith("Damage 8 | Бандит: out of the fight")
    brawl.gm.do("blow-damage", attack, damage="")
    assert hit_points(brawl.bandit) == 6
    assert brawl.gm.post("blow-damage", attack, damage=-1).status_code == 422


def test_a_stale_tap_applies_nothing(brawl, dice):
    attack = hero_strikes(brawl, dice)
    assert brawl.gm.post("blow-tap", attack, "apply", seen=f"{brawl.bandit.uid}-5").status_code == 422
    assert hit_points(brawl.bandit) == 12


def test_a_named_roll_asks_for_its_skill_once(brawl, dice):
    sling = give(brawl.hero, "Праща", damage="d4")
    refused = brawl.a.post("strike", brawl.hero, weapon=sling, target=brawl.bandit.uid)
    assert "Choose the skill to attack with." in text(html(refused))
    strike(brawl.a, brawl.hero, brawl.bandit, weapon=sling, skill="shooting")
    form = brawl.a.page("strike", brawl.hero)
    assert form.select_one("[name=weapon][checked]")["value"] == sling
    assert not form.select("select[name=skill]")


def test_physical_dice_at_each_step(brawl, dice):
    other = brawl.b.character
    attack = strike(brawl.a, brawl.hero, other, faces="9")
    defend(brawl.b, faces="3 4")
    assert told(brawl.b, attack).endswith("attack 18, defence 10 | Awaiting the damage")
    assert brawl.a.post("damage-dice", attack, faces="9").status_code == 422
    defend(brawl.a, faces="7")
    brawl.a.do("damage-dice", attack, faces="8")
    assert told(brawl.b, attack).endswith("Damage 9")
    brawl.set(strict=True)
    assert brawl.a.post("strike", brawl.hero, target=other.uid, faces="9").status_code == 422


def test_a_blow_outside_a_fight_costs_no_reaction(d10, dice):
    guard = d10.npc()
    attack = strike(d10.gm, d10.a.character, guard, skill="melee")
    assert [part.attempt.inputs for part in attack.parts.all()] == [{}]
    assert d10.a.post("strike", d10.a.character, skill="melee", target=guard.uid).status_code == 422


def test_the_gm_sees_the_chance_to_hit(brawl, dice):
    def chance():
        return text(brawl.gm.page("strike", brawl.hero).select_one(f"[value='{brawl.bandit.uid}'] [data-chance]"))

    # Faces 2 to 9 give 11 to 18, which the worse of two dice and 6 must exceed; a 10 is critical.
    stopped = sum(max(0, 10 - (face + 9 - 6)) ** 2 for face in range(2, 10)) / 10
    assert chance() == f"{90 - stopped}%"
    hero_strikes(brawl, dice)
    assert chance() == "90%"


# Corrections


def test_a_miss_corrected_to_a_hit_and_back_keeps_its_luck(brawl, dice):
    attack = hero_strikes(brawl, dice, attack=3, defence=(8, 8))
    brawl.gm.correct(attack, bonus=2)
    first = told(brawl.gm, attack)
    assert "Hit | Меч: attack 14, defence 14 | Damage" in first
    apply(brawl.gm, attack)
    brawl.gm.correct(attack, bonus=0, difficulty=30)
    assert (hit_points(brawl.bandit), spent_reactions(brawl.bandit)) == (12, 0)
    brawl.gm.correct(attack, bonus=2, difficulty="")
    assert (told(brawl.gm, attack), spent_reactions(brawl.bandit), attack.parts.count()) == (first, 1, 1)


def test_a_corrected_defence_turns_the_blow_aside(brawl, dice):
    attack = hero_strikes(brawl, dice)
    apply(brawl.gm, attack)
    brawl.gm.correct(attack.parts.get(), bonus=6)
    assert "Miss" in told(brawl.a, attack)
    assert hit_points(brawl.bandit) == 12


def test_a_new_target_moves_the_defence(brawl, dice):
    attack = bandit_strikes(brawl, dice)
    dice.show(2, 2)
    defend(brawl.a)
    apply(brawl.gm, attack)
    first = told(brawl.gm, attack).split(" · ")[0]
    brawl.gm.do("retarget", attack, target=brawl.b.character.uid)
    assert (hit_points(brawl.hero), spent_reactions(brawl.hero), len(banners(brawl.b))) == (12, 0, 1)
    brawl.gm.do("retarget", attack, target=brawl.hero.uid)
    assert (told(brawl.gm, attack), banners(brawl.b)) == (f"{first} | corrected", [])
    assert brawl.b.post("defend", attack, skill="dodge", target=brawl.b.character.uid).status_code == 422


def test_voiding_gives_everything_back_and_restoring_takes_it_again(brawl, dice):
    set_stats(brawl.bandit, hit_points=4)
    attack = hero_strikes(brawl, dice)
    apply(brawl.gm, attack)
    brawl.gm.do("void", attack)
    assert (hit_points(brawl.bandit), brawl.campaign.characters.filter(effects__applied__lt=0).count()) == (4, 0)
    assert brawl.gm.post("change-roll", attack.parts.get(), "restore").status_code == 422
    brawl.gm.do("change-roll", attack, "restore")
    assert (hit_points(brawl.bandit), spent_reactions(brawl.bandit)) == (0, 1)


def test_restoring_brings_back_a_waiting_defence(brawl, dice):
    attack = bandit_strikes(brawl, dice)
    brawl.gm.do("void", attack)
    assert banners(brawl.a) == []
    assert brawl.a.post("defend", attack, skill="dodge").status_code == 422
    brawl.gm.do("change-roll", attack, "restore")
    assert len(banners(brawl.a)) == 1


def test_a_voided_defence_is_made_again_by_hand(brawl, dice):
    attack = hero_strikes(brawl, dice)
    first = attack.parts.get()
    brawl.gm.do("void", first)
    assert "Awaiting the defence" in told(brawl.a, attack)
    brawl.gm.do("blow-tap", attack, "defend")
    assert brawl.gm.post("change-roll", first, "restore").status_code == 422
    assert Roll.objects.filter(part_of=attack, voided=False).count() == 1


def test_an_attack_cannot_become_an_attribute_check_or_get_a_called_defence(brawl, dice):
    attack = hero_strikes(brawl, dice)
    assert brawl.gm.post("correct", attack, skill="strength").status_code == 422
    assert brawl.gm.post("defence", attack, defender=brawl.b.character.uid, skill="dodge").status_code == 422


def test_hit_points_are_what_the_standing_blows_leave_though_one_stopped_at_0(brawl, dice):
    brawl.set(applies_damage=True)
    first, second = hero_strikes(brawl, dice), hero_strikes(brawl, dice)
    for blow, damage in ((first, 8), (second, 10)):
        brawl.gm.do("blow-damage", blow, damage=damage)
    left = [hit_points(brawl.bandit)]
    for route, *args in [
        ("void", first),
        ("change-roll", first, "restore"),
        ("void", second),
        ("change-roll", second, "restore"),
        ("void", first),
        ("void", second),
    ]:
        brawl.gm.do(route, *args)
        left.append(hit_points(brawl.bandit))
    assert left == [0, 2, 0, 4, 0, 2, 12]
