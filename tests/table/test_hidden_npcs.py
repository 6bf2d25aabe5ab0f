"""A fight or a scene can hide an NPC. With every default accepted, nothing that it does names it to a player."""

import pytest
from django.test import Client

from tests.support.blows import strike
from tests.support.preparation import add_entry, add_plan, npcs_in_play
from tests.support.table import form_data, html, text

NAME = "Лазутчик"


def hidden_by_scene(table):
    entry = add_entry(table, NAME)
    table.gm.do("start-plan", add_plan(table, cast={entry: 1}, hidden=[entry]))
    return npcs_in_play(table)[0]


def hidden_by_fight(table):
    npc = table.npc(NAME)
    table.gm.do("fight", "enter", characters=[table.a.character.uid, npc.uid], hidden=[npc.uid])
    return npc


def is_named(table):
    pages = [table.a.get(), table.a.get("history"), Client().get(table.wall_url)]
    return any(NAME in page.content.decode() for page in pages)


def as_drawn(person, route, *args, **typed):
    person.do(route, *args, **form_data(person.page(route, *args).select_one("main form")) | typed)


@pytest.mark.parametrize("hide", [hidden_by_scene, hidden_by_fight])
def test_nothing_that_a_hidden_npc_rolls_names_it(d10, hide):
    gm, hero, npc = d10.gm, d10.a.character, hide(d10)
    as_drawn(gm, "roll-for", npc, skill="any")
    assert not is_named(d10)
    as_drawn(gm, "free-roll", npc, formula="d6")
    assert not is_named(d10)
    strike(gm, npc, hero, skill="any")
    assert not is_named(d10)

    call = gm.ask("athletics", hero, npc, difficulty=10, hides_difficulty="on")
    gm.do("change-call", call, "roll-all")
    assert not is_named(d10)
    gm.do("change-call", call, "reveal-all")
    assert not is_named(d10)
    assert d10.b.card(call.answers.get(character=hero)).select_one("[data-target]")

    gm.do("change-roll", call.answers.get(character=npc), "reveal-outcome")
    assert is_named(d10)


def test_an_npc_that_a_fight_has_shown_is_no_longer_hidden_by_its_scene(d10):
    gm, npc = d10.gm, hidden_by_scene(d10)
    gm.do("fight", "scene")
    gm.do("fight", "end")
    contest = {"skill": "athletics", "characters": [d10.a.character.uid], "rivals": [npc.uid]}
    assert "is hidden from the players" in text(html(gm.post("ask", **contest)))
    gm.do("fight", "scene")
    gm.do("fighter", npc, "show")
    gm.do("fight", "end")
    gm.do("ask", **contest)
    assert is_named(d10)


def test_a_hidden_npc_that_joins_the_party_rolls_openly(d10):
    npc = hidden_by_scene(d10)
    d10.gm.do("make-playable", npc)
    call = d10.gm.ask("athletics", npc)
    d10.gm.do("change-call", call, "roll-all")
    assert NAME in text(d10.a.card(call.answers.get()))
