import json
import re
from pathlib import Path

import pytest
from django.conf import settings
from django.test import Client

from characters import counting
from rolls.models import Call
from tests.support.table import html, set_stats, text


def wall_of(table):
    return html(Client().get(table.wall_url))


def pushed(table, cursor):
    return json.loads(Client().get(f"{table.wall_url}poll/?cursor={cursor}").content)["html"]


def test_the_partys_hit_points_show_only_while_the_gm_allows_and_an_npcs_never(table):
    hero, npc, cursor = table.a.character, table.npc(), table.cursor
    set_stats(hero, hit_points=617, max_hit_points=619)
    set_stats(npc, hit_points=731, max_hit_points=733)

    def hurt():
        for each in (hero, npc):
            counting.adjust(table.gm.viewer, each.uid, "hit_points", -1, "")

    hurt()
    assert "/619" not in str(wall_of(table)) + pushed(table, cursor)
    table.gm.do("change-links", "show-health")
    assert "616/619" in pushed(table, cursor)
    cursor = table.cursor
    hurt()
    assert "Ярина 615/619" in text(wall_of(table).select_one("#party"))
    assert "615/619" in pushed(table, cursor)
    assert "/733" not in str(wall_of(table)) + pushed(table, cursor)
    cursor = table.cursor
    table.gm.do("change-links", "hide-health")
    assert 'id="party"' in pushed(table, cursor)
    assert "/619" not in str(wall_of(table)) + pushed(table, cursor)


def test_a_secret_answer_brings_no_call_to_the_front(d10):
    npc = d10.npc()
    call = d10.gm.ask("perception", d10.a.character, npc, audience="private")
    d10.gm.do("change-roll", d10.a.roll("perception", call=call.uid), "reveal-all")
    last = d10.b.roll("dodge")
    d10.gm.roll("perception", npc, call=call.uid)
    assert wall_of(d10).select_one("[data-roll]")["data-roll"] == last.uid


def test_an_attack_of_an_earlier_release_shows_beside_its_defence(d10):
    attack = d10.a.roll("melee", kind="attack")
    call = d10.gm.ask("dodge", d10.b.character)
    Call.objects.filter(pk=call.pk).update(attack=attack, number=attack.number)
    defence = d10.b.roll("dodge", call=call.uid)
    cards = wall_of(d10).select("[data-entry]:first-child .stage [data-roll]")
    assert [card["data-roll"] for card in cards] == [attack.uid, defence.uid]


@pytest.mark.parametrize("name", ["base", "light", "dice", "chips", "wall"])
def test_the_walls_styles_suit_a_tv_with_chromium_108(name):
    styles = (Path(settings.STATICFILES_DIRS[0]) / "css" / f"{name}.css").read_text(encoding="utf-8")
    assert "color-mix(" not in styles
    opened = []
    for heading, brace in re.findall(r"([^{};]*)([{}])", re.sub(r"/\*.*?\*/", "", styles, flags=re.DOTALL)):
        if brace == "}":
            opened.pop()
        else:
            assert all(outer.startswith("@") for outer in opened), f"{heading.strip()} is nested"
            opened.append(heading.strip())
