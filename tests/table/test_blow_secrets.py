"""Of an NPC in a blow, players learn only hit or miss, and that it fell."""

import re

import pytest
from django.test import Client

from tests.prival.archive.files import exported, restored
from tests.prival.archive.test_round_trip import contents
from tests.support.blows import apply, defend, give, strike, told
from tests.support.table import html, set_stats, text

ARMOUR, HIT_POINTS, BONUS = 311, 7919, 47
# Its attack and its defence, its armour, the damage left after that, its hit points then, and its weapon's dice.
PLANTED = {"55", "949", "311", "595", "7919", "7324", "613"}


@pytest.fixture
def ambush(d10):
    d10.hero, d10.ogre = d10.a.character, d10.npc("Огр", flat=BONUS)
    d10.spy = d10.npc("Лазутчик")
    give(d10.hero, "Меч", damage="d8+900", skill="melee")
    give(d10.ogre, "Палица", damage="d6+613")
    give(d10.ogre, "Шкура", armour=ARMOUR)
    give(d10.spy, "Стилет", damage="d4")
    set_stats(d10.ogre, hit_points=HIT_POINTS, max_hit_points=HIT_POINTS, reactions=1)
    fighters = [each.uid for each in (d10.hero, d10.b.character, d10.ogre, d10.spy)]
    d10.gm.do("fight", "enter", characters=fighters, hidden=[d10.spy.uid])
    return d10


def surfaces(table, person, cursor):
    """All that it can fetch of the blows, with the pushes since the cursor."""
    rolls = list(table.campaign.rolls.all())
    routes = [("table",), ("history",), ("statistics",), ("strike", table.hero), ("export-rolls", "csv")]
    routes += [("recap", rolls[0]), *((route, each) for each in rolls for route in ("roll-page", "defend"))]
    bodies = [person.get(*route).getvalue().decode() for route in routes]
    return "\n".join([*bodies, person.poll(cursor)["html"], Client().get(table.wall_url).content.decode()])


def planted_in(raw):
    """Drawings, times and ids hold numbers by chance."""
    raw = re.sub(r'(?s)<svg.*?</svg>|<time.*?</time>|\d\d:\d\d\S*|\b[\w-]+="[^"]*"', " ", raw)
    return {each for each in PLANTED if re.search(rf"(?<![\w.]){re.escape(each)}(?!\w)", raw)}


def hero_hits(table, dice):
    dice.show(7, damage=(6, 8))
    dice.show(2, 2)
    return strike(table.a, table.hero, table.ogre, bonus=990)


def test_no_number_of_an_npcs_reaches_a_player(ambush, dice):
    cursor = ambush.cursor
    attack = hero_hits(ambush, dice)
    ambush.gm.correct(attack.parts.get(), bonus=900)
    apply(ambush.gm, attack)
    dice.show(8)
    strike(ambush.gm, ambush.ogre, ambush.hero)
    waiting = surfaces(ambush, ambush.a, cursor)
    assert not html(ambush.a.get()).select("#blows [data-chance], .strike [data-chance]")
    defend(ambush.a)
    assert planted_in(waiting + surfaces(ambush, ambush.a, cursor)) == set()
    assert planted_in(surfaces(ambush, ambush.gm, cursor)) == PLANTED


def test_a_hidden_fighter_is_named_neither_as_attacker_nor_as_target(ambush, dice):
    cursor = ambush.cursor
    attack = strike(ambush.gm, ambush.spy, ambush.hero)
    waiting = surfaces(ambush, ambush.a, cursor)
    defend(ambush.a)
    strike(ambush.gm, ambush.hero, ambush.spy)
    seen = waiting + surfaces(ambush, ambush.a, cursor)
    assert [each for each in ("Лазутчик", "Стилет", ambush.spy.uid) if each in seen] == []
    assert told(ambush.b, attack).startswith("Someone → Ярина")
    assert told(ambush.gm, attack).startswith("Лазутчик → Ярина")
    assert not ambush.campaign.rolls.filter(search_key__contains="лазутчик").exists()

    copy = restored(exported(ambush.gm))
    assert contents(copy.campaign) == contents(ambush.campaign)


def test_what_changes_only_an_npcs_numbers_sends_players_nothing(ambush, dice):
    attack = hero_hits(ambush, dice)
    cursor, before = ambush.cursor, text(ambush.a.card(attack))
    apply(ambush.gm, attack)
    ambush.gm.do("blow-damage", attack, damage=3)
    ambush.gm.correct(attack.parts.get(), bonus=1)
    assert "entry-" not in ambush.a.poll(cursor)["html"]
    assert text(ambush.a.card(attack)) == before


def test_a_player_cannot_tell_whether_an_npc_defended(ambush, dice):
    defended, taken = hero_hits(ambush, dice), hero_hits(ambush, dice)
    assert (defended.parts.count(), taken.parts.count()) == (1, 0)
    steps = [text(ambush.a.card(each).select_one("dl")) for each in (defended, taken)]
    assert (told(ambush.a, defended), steps[0]) == (told(ambush.a, taken), steps[1])
