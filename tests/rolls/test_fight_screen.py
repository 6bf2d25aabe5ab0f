"""Running a fight from the dashboard and from a player's page."""

import re

import pytest
from bs4 import BeautifulSoup

from characters import bestiary
from rolls.models import Fight, Roll
from tests.support.factories import CharacterFactory
from tests.support.table import HTMX, form_data, html, set_stats, stat, text


def start(table, *fighters, hidden=()):
    table.gm.do("fight", "enter", characters=[each.uid for each in fighters], hidden=[each.uid for each in hidden])


def foe(table, name="Стражник", **fields):
    npc = table.npc(name, **fields)
    set_stats(npc, hit_points=10, max_hit_points=10)
    return npc


def send(person, form, **more):
    return person.client.post(form["action"], form_data(form) | more, headers=HTMX)


def step_on(table, verb="next"):
    table.gm.do("fight", verb, **form_data(table.gm.page().select_one("#fight-steps")) | {"key": ""})


def acting(table):
    return text(table.gm.page().select_one("#turn h2"))


def shown(person):
    return text(person.page().select_one("#turn [data-heading]"))


def listed(table):
    return [text(each) for each in table.gm.page().select(".fighter__name")]


def hurt(table, character, amount):
    table.gm.do("counter", character, "hit_points", amount=abs(amount), direction=-1 if amount > 0 else 1)


def pushed(person, cursor):
    """The ids of the pieces in a frame, but for those that every poll has."""
    pieces = BeautifulSoup(person.poll(cursor)["html"], "html.parser").find_all(id=True, recursive=False)
    return {each["id"] for each in pieces} - {"party"}


def test_a_player_ends_their_own_turn_once_and_no_one_elses(table):
    start(table, table.a.character, table.b.character)
    form = table.a.page().select_one("#turn form")
    assert not table.b.page().select("#turn form")
    assert send(table.b, form).status_code == 403
    table.b.do("end-turn", table.b.character, **form_data(form))
    assert acting(table) == "Ярина"
    for key in ("first", "second"):
        send(table.a, form, key=key)
    assert shown(table.b) == "Your turn · Торвин Round 1"


def test_moving_the_acting_fighter_down_skips_no_one(d10):
    guard, wolf = foe(d10), foe(d10, "Волк")
    start(d10, d10.a.character, guard, d10.b.character, wolf)
    step_on(d10)
    for _twice in range(2):
        d10.gm.do("fighter", guard, "down")
    turns = []
    for _turn in range(4):
        turns.append(acting(d10))
        step_on(d10)
    assert turns == ["Стражник", "Торвин", "Волк", "Ярина"]
    d10.gm.do("fighter", guard, "move", before=d10.a.character.uid)
    assert listed(d10) == ["Стражник", "Ярина", "Торвин", "Волк"]


def test_taking_the_acting_npc_out_of_play_passes_the_turn_on(d10):
    start(d10, d10.a.character, d10.b.character, guard := foe(d10))
    step_on(d10)
    step_on(d10)
    d10.gm.do("retire-character", guard)
    assert shown(d10.a) == "Your turn · Ярина Round 2"


def test_a_fallen_npc_is_skipped_until_healed_and_a_fallen_character_is_not(table):
    start(table, table.a.character, guard := foe(table), table.b.character)
    set_stats(table.b.character, hit_points=0, max_hit_points=10)
    cursor = table.cursor
    hurt(table, guard, 9)
    assert pushed(table.a, cursor) == set()
    hurt(table, guard, 1)
    assert "out of the fight" in table.a.poll(cursor)["html"]
    step_on(table)
    assert acting(table) == "Торвин"
    hurt(table, guard, -3)
    step_on(table, "back")
    step_on(table)
    assert acting(table) == "Стражник"


def test_a_hidden_npcs_turn_waits_for_the_gm_however_far_the_players_go(d10):
    start(d10, d10.a.character, assassin := foe(d10, "Убийца"), d10.b.character, hidden=[assassin])
    for person in (d10.a, d10.b):
        send(person, person.page().select_one("#turn form"))
        assert acting(d10) == "Убийца"
    assert shown(d10.a) == "Your turn · Ярина Round 2"
    assert assassin.uid not in str(d10.a.page())
    cursor = d10.cursor
    step_on(d10)
    assert (acting(d10), pushed(d10.a, cursor)) == ("Ярина", set())


def test_an_npc_shown_on_its_turn_takes_the_tables_turn(d10):
    start(d10, assassin := foe(d10, "Убийца"), d10.a.character, hidden=[assassin])
    assert d10.gm.page("roll-for", assassin).select_one("[name=audience] [selected], [name=audience][checked]")[
        "value"
    ] == ("private")
    d10.gm.do("fighter", assassin, "show")
    assert shown(d10.a) == "Turn: Убийца Round 1"
    step_on(d10)
    assert shown(d10.a) == "Your turn · Ярина Round 1"


def test_no_npc_is_ticked_for_a_new_fight(d10):
    foe(d10, "Дракон")
    form = d10.gm.page("muster").select_one(".muster form")
    send(d10.gm, form)
    assert sorted(listed(d10)) == ["Торвин", "Ярина"]


def test_initiative_by_a_skill_is_no_check_and_keeps_ties_and_npcs_numbers(d10, dice):
    start(d10, d10.b.character, foe(d10, flat=8), d10.a.character, foe(d10, "Волк", flat=71))
    for _fighter in range(4):
        dice.show(5)
    d10.gm.do("initiative", skill="athletics", fight=Fight.objects.get().pk)
    assert (listed(d10), acting(d10)) == (["Волк", "Стражник", "Ярина", "Торвин"], "Волк")
    assert text(d10.a.page().select_one(".order")) == "Волк Стражник Ярина Initiative 13 Торвин Initiative 12"
    assert not Roll.objects.exists()


def test_the_next_fight_offers_the_last_formula_in_one_tap(step, dice):
    start(step, step.a.character)
    refused = step.gm.post("initiative", formula="2d", fight=Fight.objects.get().pk)
    assert (refused.status_code, html(refused).select_one("[name=formula]")["value"]) == (422, "2d")
    step.gm.do("initiative", formula="d2+40", fight=Fight.objects.get().pk)
    step.gm.do("fight", "end")
    start(step, step.a.character, step.b.character)
    form = step.gm.page().select_one("#fight-initiative")
    assert text(form) == "Initiative: d2+40"
    send(step.gm, form)
    assert set(Fight.objects.get(ended=False).scores.values()) <= {41, 42}
    assert not step.gm.page().select("#fight-initiative")


def test_reinforcements_come_from_the_bestiary_and_act_in_this_round(d10):
    entry = bestiary.save(d10.gm.viewer, foe(d10, "Волк").uid)
    start(d10, d10.a.character, d10.b.character)
    step_on(d10)
    assert d10.gm.post("fight", "reinforce", entry=entry.uid, copies=21).status_code == 422
    d10.gm.do("fight", "reinforce", entry=entry.uid, copies=2, is_hidden="on")
    assert (len(listed(d10)), acting(d10)) == (4, "Торвин")
    step_on(d10)
    assert acting(d10) == listed(d10)[2]
    assert "Волк" not in str(d10.a.page())


def test_several_are_damaged_at_once_each_less_its_armour(table):
    bare, clad = foe(table), foe(table, "Латник", gear=[{"uid": "mail", "name": "Латы", "armour": 3}])
    start(table, bare, clad)
    form = table.gm.page("several").select_one("main form")
    for _resent in range(2):
        send(table.gm, form, characters=[bare.uid, clad.uid], amount=4, direction=-1)
    assert [stat(each, "hit_points") for each in (bare, clad)] == [6, 9]


def test_a_fight_that_the_first_release_stored_goes_on_from_its_place(d10):
    order = [d10.a.character.uid, foe(d10).uid, d10.b.character.uid]
    Fight.objects.create(campaign=d10.campaign, order=order, round=3, turn=order[1])
    step_on(d10)
    assert shown(d10.a) == "Turn: Торвин Round 3"
    step_on(d10)
    assert shown(d10.a) == "Your turn · Ярина Round 4"


@pytest.mark.parametrize("crowd", [0, 30])
def test_a_turn_and_a_hit_point_push_only_their_rows(d10, crowd):
    hero, other = d10.a.character, d10.b.character
    start(d10, hero, other, *(CharacterFactory(campaign=d10.campaign) for _ in range(crowd)), foe(d10))
    cursor = d10.cursor
    step_on(d10)
    assert pushed(d10.gm, cursor) == {"turn", "fight-round", f"member-{hero.uid}", f"member-{other.uid}"}
    assert pushed(d10.a, cursor) == {"turn", f"fighter-{hero.uid}", f"fighter-{other.uid}"}
    assert not d10.gm.poll(cursor)["sheets"]
    set_stats(hero, hit_points=10, max_hit_points=10)
    cursor = d10.cursor
    hurt(d10, hero, 1)
    assert pushed(d10.gm, cursor) == pushed(d10.b, cursor) == {f"member-{hero.uid}"}
    assert re.search(r"9\s*<small>/10", d10.gm.poll(cursor)["html"])


def test_the_initiative_button_on_a_stale_page_does_not_shuffle_the_order(d10, dice):
    start(d10, d10.a.character, d10.b.character)
    form = d10.gm.page().select_one("#fight-initiative")
    dice.show(1)
    dice.show(9)
    send(d10.gm, form)
    dice.show(1)
    dice.show(9)
    refused = d10.gm.post("fight", "initiative", fight=Fight.objects.get().pk)
    assert "already rolled" in refused.content.decode()
    assert listed(d10) == ["Торвин", "Ярина"]
