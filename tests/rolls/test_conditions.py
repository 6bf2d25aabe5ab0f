import pytest

from characters.afflicting import MAX_USED
from characters.conditions import MAX_CONDITIONS
from tests.support.scenes import afflict, chip_keys, form, running, situation
from tests.support.table import html, text


def held(character):
    character.refresh_from_db()
    return {each.get("name") or each["tag"]: each.get("rounds") for each in character.conditions}


def step_fight(table, verb="next"):
    table.gm.do("fight", verb, seen=table.gm.page().select_one("#fight-steps [name=seen]")["value"])


def offered(person, character):
    return {text(each.b): each["value"] for each in person.page("add-condition", character).select("[name=used]")}


def test_rounds_are_counted_once_at_the_end_of_the_bearers_turn_and_a_scenes_at_the_end_of_the_round(d10):
    hero = d10.a.character
    d10.gm.do("fight", "enter", characters=[hero.uid, d10.b.character.uid])
    afflict(d10, name="Яд", gives="disadvantages", rounds=2)
    situation(d10, name="Дым", rounds=1)
    assert "Яд · 2 rounds" in text(d10.b.page().select_one("#fight"))
    for verb in ("next", "back", "next"):
        step_fight(d10, verb)
        assert held(hero) == {"Яд": 1}
    assert running(d10).situations
    step_fight(d10)
    assert (held(hero), running(d10).situations) == ({"Яд": 1}, [])
    step_fight(d10, "round")
    assert held(hero) == {}


def test_a_hidden_fighters_turn_does_not_show_in_anyones_rounds(d10):
    hero, assassin = d10.a.character, d10.npc("Убийца")
    d10.gm.do("fight", "enter", characters=[hero.uid, assassin.uid, d10.b.character.uid], hidden=[assassin.uid])
    afflict(d10, name="Яд", rounds=2)
    afflict(d10, assassin, name="Тень", rounds=1)
    step_fight(d10)
    assert (held(hero), held(assassin)) == ({"Яд": 1}, {"Тень": 1})
    step_fight(d10)
    assert (held(hero), held(assassin)) == ({"Яд": 1}, {})


def test_the_end_of_a_fight_and_camp_each_end_their_own(step):
    hero = step.a.character
    step.gm.do("fight", "enter", characters=[hero.uid])
    for name, data in {
        "Шрам": {},
        "Страх": {"until": "fight"},
        "Яд": {"rounds": 9},
        "Насморк": {"until": "camp"},
    }.items():
        afflict(step, name=name, **data)
        situation(step, name=name, **data)
    step.gm.do("fight", "end")
    assert list(held(hero)) == [each["name"] for each in running(step).situations] == ["Шрам", "Насморк"]
    step.gm.do("camp", day=1)
    assert list(held(hero)) == [each["name"] for each in running(step).situations] == ["Шрам"]
    assert "Condition Насморк → —" in text(step.b.page("sheet-history", hero)).replace(":", "")


def test_one_used_before_is_a_tap_and_renews_its_namesake(d10):
    afflict(d10, name="Яд", gives="disadvantages", rounds=2)
    afflict(d10, d10.npc(), name="Ярость")
    afflict(d10, name="Проклятие", is_secret="on")
    hero = d10.b.character
    assert list(offered(d10.gm, hero)) == ["Проклятие", "Ярость", "Яд"]
    assert list(offered(d10.b, hero)) == ["Яд"]
    assert d10.b.post("add-condition", hero, used=offered(d10.gm, hero)["Ярость"]).status_code == 422
    poison = offered(d10.b, hero)["Яд"]
    for _tap in range(2):
        d10.b.do("add-condition", hero, used=poison)
    assert (held(hero), len(hero.conditions), list(chip_keys(form(d10.b, "dodge")))) == ({"Яд": 2}, 1, ["Яд"])


def test_at_a_strict_table_a_player_only_takes_harm_and_gives_up_help(d10):
    hero = d10.a.character
    blessing = afflict(d10, name="Благословение", gives="advantages")
    d10.set(strict=True)
    d10.a.do("add-condition", hero, name="Яд", gives="bonus", gives_amount=-2)
    hero.refresh_from_db()
    assert d10.a.post("remove-condition", hero, hero.conditions[-1]["uid"]).status_code == 403
    for data in ({"name": "яд"}, {"name": "Удача", "gives": "advantages"}, {"name": "Тайна", "is_secret": "on"}):
        assert d10.a.post("add-condition", hero, **data).status_code == 422
    d10.a.do("remove-condition", hero, blessing)
    assert list(held(hero)) == ["Яд"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"name": " "}, "required"),
        ({"gives": "bonus"}, "valid choice"),
        ({"gives": "advantages", "gives_amount": -1}, "from 1 to 20"),
        ({"gives": "advantages", "gives_amount": 0}, "other than 0"),
        ({"gives_skills": "parry"}, "Choose the effect"),
        ({"rounds": 100}, "99"),
        ({"rounds": 2, "until": "camp"}, "either rounds or camp"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(step, data, cause):
    reply = step.gm.post("add-condition", step.a.character, **{"name": "Яд"} | data)
    assert (reply.status_code, cause in text(html(reply)), held(step.a.character)) == (422, True, {})


def test_the_limits_do_not_tell_of_hidden_conditions(d10):
    hero = d10.a.character
    afflict(d10, name="Проклятие", is_secret="on")
    for number in range(MAX_CONDITIONS):
        d10.a.do("add-condition", hero, name=f"Рана {number}")
        d10.b.do("add-condition", d10.b.character, name=f"Ушиб {number}")
    assert f"The limit is {MAX_CONDITIONS}" in text(html(d10.a.post("add-condition", hero, name="Ещё")))
    assert len(offered(d10.a, hero)) == MAX_USED


def test_a_feint_has_the_effect_that_the_table_gave_its_namesake_and_counts_once(step, dice):
    afflict(step, step.npc(), name="На земле", gives="disadvantages")
    rolls = []
    for _feint in range(2):
        dice.show(4, sides=4)
        rolls.append(step.a.roll("trip", target=step.b.character.uid))
    assert step.b.roll("stealth").latest["dice"]["dice"][0]["sides"] == 10
    for roll in rolls:
        step.gm.do("void", roll)
    assert held(step.b.character) == {}
    step.gm.do("change-roll", rolls[0], "restore")
    assert list(chip_keys(form(step.b, "stealth"))) == ["on the ground"]
