import json
import re
from pathlib import Path

import pytest
from django.conf import settings
from django.test import Client

from characters import counting
from rolls.models import Call
from tests.support.blows import defend, give, strike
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


def test_a_late_defence_brings_its_whole_blow_to_the_front(d10, dice):
    guard = d10.npc(flat=47)
    strike(d10.gm, guard, d10.a.character, weapon=give(guard, "Копьё", damage="1d8", skill="any"))
    for _roll in range(6):
        d10.b.roll("dodge")
    defend(d10.a)
    stage = text(wall_of(d10).select_one(".stage"))
    assert "Стражник → Ярина Hit" in stage
    assert "52" not in stage  # the NPC's total


def test_a_partial_success_has_its_own_colour_and_a_second_colour_its_own_dice(d10):
    roll = d10.a.roll("athletics", difficulty=5)
    roll.receipt["outcome"]["tone"] = "partial"
    roll.receipt["dice"]["dice"] = [roll.receipt["dice"]["dice"][0] | {"marks": ["second"]}] * 30
    roll.save()
    assert len(wall_of(d10).select(".stage .is-partial .pool .die--second")) == 30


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
