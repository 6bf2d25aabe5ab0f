"""Conditions and situations on a roll's form, in its odds and on its card."""

import pytest

from rolls.models import Call
from tests.support.scenes import afflict, chance, chip_keys, form, situation, wet_wall
from tests.support.table import html, text


def test_the_wet_wall_turns_a_d8_into_a_d6_wherever_its_odds_are_shown(step):
    wet_wall(step)
    served = form(step.a, "acrobatics")
    assert (list(chip_keys(served)), chance(served)) == (["Стена", "Дождь", "Когти"], "50%")
    assert list(chip_keys(form(step.a, "parry"))) == ["Дождь"]
    grid = text(step.gm.page("grid"))
    assert "50%" in grid
    assert "62.5%" not in grid
    candidate = step.gm.page("ask", skill="acrobatics").select_one(f"#candidate-{step.a.character.uid}")
    assert (chance(candidate), "Дождь" in text(candidate.find_parent("fieldset"))) == ("50%", True)
    assert "d8 50%" in text(step.a.page().select_one('[data-skill="acrobatics"]'))

    call = step.gm.ask("acrobatics", step.a.character)
    banner = step.a.page().select_one("[data-banner]")
    assert (chance(banner), len(banner.select("[data-chip]"))) == ("50%", 3)
    step.a.do("answer", step.a.character, call=call.uid, skill="acrobatics", key="k")
    roll = call.answers.get()
    assert roll.latest["dice"]["dice"][0]["sides"] == 6
    assert all(each in text(step.b.card(roll)) for each in ("Стена: Disadvantage", "Дождь: Dis", "Когти: Advantage"))


def test_a_waived_chip_is_left_out_of_one_roll_and_named_on_its_card(step):
    wet_wall(step)
    rain = chip_keys(form(step.a, "acrobatics"))["Дождь"]
    assert chance(form(step.a, "acrobatics", flipped=rain, key="k")) == "62.5%"
    roll = step.a.roll("acrobatics", flipped=[rain, "long-gone"])
    assert roll.latest["dice"]["dice"][0]["sides"] == 8
    assert "Дождь: not counted" in text(step.b.card(roll))
    assert step.a.roll("acrobatics").latest["dice"]["dice"][0]["sides"] == 6


def test_at_a_strict_table_only_the_gm_waives_a_harmful_chip(step):
    wet_wall(step)
    keys = chip_keys(form(step.a, "acrobatics"))
    step.set(strict=True)
    served = form(step.a, "acrobatics", flipped=keys["Дождь"], key="k")
    assert (chance(served), [box["value"] for box in served.select("[name=flipped]")]) == ("50%", [keys["Когти"]])
    assert "only the GM waives “Дождь”" in text(html(step.a.try_roll("acrobatics", flipped=keys["Дождь"])))
    assert not step.campaign.rolls.exists()
    assert step.a.roll("acrobatics", flipped=keys["Когти"]).latest["dice"]["dice"][0]["sides"] == 4
    assert step.gm.roll("acrobatics", step.a.character, flipped=keys["Дождь"]).latest["dice"]["dice"][0]["sides"] == 8


def test_bonuses_and_mods_add_to_what_is_entered_and_to_the_call(d10, dice):
    afflict(d10, name="Благословение", gives="bonus", gives_amount=2)
    situation(d10, name="Темнота", gives="other_mod", gives_amount=-3)
    call = d10.gm.ask("athletics", d10.a.character, difficulty=15, bonus=1, other_mod=1)
    dice.show(5)
    roll = d10.a.roll("athletics", call=call.uid)
    assert (roll.latest["dice"]["total"], roll.latest["target"]["value"]) == (5 + 2 + 6 + 3, 17)
    d10.gm.correct(roll, bonus=4)
    assert (roll.latest["dice"]["total"], roll.latest["target"]["value"]) == (5 + 2 + 6 + 6, 17)
    assert chance(form(d10.a, "strength")) == "40%"  # under 6 − 3 + 2


def test_a_bare_number_and_a_free_roll_take_no_chips(step):
    situation(step, name="Дождь", gives="disadvantages")
    assert not chip_keys(form(step.a, "health"))
    step.a.roll("health")
    step.a.do("free-roll", step.a.character, formula="d6", key="k")
    assert "Дождь" not in text(step.a.page().select_one("#feed"))


def test_a_correction_drops_and_adds_chips_and_they_follow_its_skill(step):
    def sides():
        return roll.latest["dice"]["dice"][0]["sides"]

    situation(step, name="Стена", gives="disadvantages", gives_skills="acrobatics")
    roll = step.a.roll("acrobatics")
    step.gm.do("change-scene", step.campaign.scenes.get(), "end")
    afflict(step, name="Когти", gives="advantages")
    keys = chip_keys(step.gm.page("correct", roll))
    step.gm.correct(roll)
    assert (sides(), roll.earlier) == (6, [])
    step.gm.correct(roll, skill="parry")
    assert sides() == 6  # its own d6, with no wall
    step.gm.correct(roll, skill="acrobatics", flipped=keys["Стена"])
    assert sides() == 8
    step.gm.correct(roll, flipped=keys["Когти"], advantages=1)
    assert sides() == 12
    step.gm.correct(roll, flipped=list(keys.values()))
    assert sides() == 8


@pytest.mark.parametrize(
    ("kind", "counts"),
    [("player's", False), ("blind", False), ("public", False), ("answer", False), ("secret", True), ("npc", True)],
)
def test_a_secret_source_counts_only_where_no_player_sees_the_dice(step, kind, counts):
    situation(step, name="Морок", gives="disadvantages", is_secret="on")
    hero = step.npc(flat=8) if kind == "npc" else step.a.character
    person = step.a if kind in ("player's", "blind") else step.gm
    data = {"audience": {"blind": "blind", "secret": "private"}.get(kind, "public")}
    if kind == "answer":
        data = {"call": step.gm.ask("acrobatics", hero, audience="blind").uid}
    assert chance(form(person, "acrobatics", hero, key="k", **data)) == ("50%" if counts else "62.5%")
    roll = person.roll("acrobatics", hero, **data)
    assert roll.latest["dice"]["dice"][0]["sides"] == (6 if counts else 8)
    assert f"Secret, and {'' if counts else 'not '}counted: Морок" in text(step.gm.card(roll))


def test_a_correction_adds_a_secret_source_only_once_it_is_revealed(step):
    key = situation(step, name="Морок", gives="disadvantages", is_secret="on")
    roll = step.a.roll("acrobatics")
    step.gm.correct(roll, flipped=key)
    assert roll.latest["dice"]["dice"][0]["sides"] == 8
    step.gm.do("change-scene", key, "reveal")
    step.gm.correct(roll, flipped=key)
    assert "Морок: Disadvantage" in text(step.a.card(roll))


def test_a_defence_keeps_its_chips_when_its_attack_is_corrected(d10):
    afflict(d10, d10.b.character, name="Щит веры", gives="bonus", gives_amount=3)
    attack = d10.a.roll("melee", kind="attack")
    d10.gm.do("defence", attack, defender=d10.b.character.uid, skill="dodge")
    defence = d10.b.roll("dodge", call=Call.objects.get().uid)
    total = defence.latest["dice"]["total"]
    d10.gm.correct(attack, bonus=5)
    defence.refresh_from_db()
    assert (defence.latest["dice"]["total"], len(defence.earlier)) == (total, 1)
    assert "Щит веры: Bonus +3" in text(d10.b.card(defence))
