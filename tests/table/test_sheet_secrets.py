"""Hidden counters and NPCs' gear, planted and then looked for in the raw bytes of every surface."""

import re

from django.test import Client

from campaigns import visibility
from campaigns.models import Secrecy
from tests.prival.routes import ROUTES, busy_table
from tests.support.sheets import add_counter, add_item, history
from tests.support.table import HTMX
from tests.table.test_secrets import anonymous

OPEN, OWNERS, GMS = "Золото", "Долги", "Скверна"
OF_NPC = {"Душегуб", "Ятаган", "7d13"}
OWED = "771177"  # every player sees that counter's name, on their own sheet
ALL = {OPEN, OWED, GMS, *OF_NPC}


def plant(table):
    hero, npc = table.a.character, table.npc("Душегуб")
    for name, secrecy in ((OPEN, Secrecy.TABLE), (OWNERS, Secrecy.OWNER), (GMS, Secrecy.GM)):
        key = add_counter(table, name, secrecy=secrecy.value)
        table.gm.do("award", counter=key, amount=771177 if name == OWNERS else 3, characters=hero.uid)
    add_item(table, npc, "Ятаган", damage="7d13", armour=2)
    table.gm.do("give-item", npc, add_item(table, npc, "Ключ"), to=hero.uid)
    table.gm.do("free-roll", formula="d6", note="конец", key="end")
    return npc


def walk(live):
    """What the GM, the owner, another player and the wall got, by any push and at any address."""
    table = busy_table("step", "Брод")
    home, cursor = table.gm.url("character", table.a.character), table.cursor
    viewers = [(table.gm.client, home), (table.a.client, home), (table.b.client, home), (Client(), table.wall_url)]
    sockets = [live.listen(client, path) for client, path in viewers]
    npc = plant(table)
    npcs_ids = table.ids | {"character": npc.uid, "item": table.campaign.characters.get(pk=npc.pk).gear[0]["uid"]}
    routes = [
        each for each in ROUTES if {"campaign", "token"} & set(each.arguments) and not each.name.startswith("admin")
    ]
    paths = {path for route in routes for ids in (table.ids, npcs_ids) for path in route.paths(ids)}
    found = []
    for (client, path), socket in zip(viewers, sockets, strict=True):
        received = [*socket.until("конец"), *(live.listen(client, path, at).greeting["html"] for at in (cursor, 10**9))]
        received += [client.get(each, {"cursor": cursor}).getvalue().decode(errors="replace") for each in paths]
        words = set(re.findall(r"\w+", "".join(received)))  # whole words, as a random id may hold the digits
        found.append(ALL & words)
    return found


def test_each_viewer_gets_exactly_their_share(live, site, dice):
    assert walk(live) == [ALL, {OPEN, OWED}, {OPEN}, {OPEN}]


def test_the_search_notices_a_broken_rule(step, monkeypatch):
    plant(step)
    monkeypatch.setattr(visibility, "sees_counter", lambda *arguments: True)
    assert GMS in step.b.get("character", step.a.character).text


def test_a_gms_counter_changes_nothing_that_its_owner_gets(live, step):
    hero, socket = step.a.character, live.watch(step.a)

    def pages():
        return [anonymous(step.a.get(route, hero)) for route in ("character", "sheet-history", "print-sheet")]

    before = pages()
    key = add_counter(step, GMS, secrecy=Secrecy.GM.value, maximum=9)
    step.gm.do("award", counter=key, amount=3, characters=hero.uid)
    assert pages() == before
    assert GMS not in step.gm.get("print-sheet", hero).text
    hidden, absent = (
        step.a.client.post(step.a.url("counter-step", hero, each), {"direction": -1}, headers=HTMX)
        for each in (key, "count-" + "0" * 12)
    )
    assert (hidden.status_code, anonymous(hidden)) == (404, anonymous(absent))
    step.gm.do("free-roll", formula="d6", note="конец", key="end")
    assert re.findall(r'id=\\"(sheet|entry)\b', "".join(socket.until("конец"))) == ["entry"]


def test_hiding_a_counter_takes_its_past_and_showing_one_does_not_bring_it(step):
    hero, key = step.a.character, add_counter(step, GMS)
    step.gm.do("counter", hero, key, amount="+1")
    step.gm.do("table-counter", key, name=GMS, secrecy=2)
    step.gm.do("counter", hero, key, amount="+1", reason="тайна")
    assert history(step.a, hero) == []
    step.gm.do("table-counter", key, name=GMS, secrecy=0)
    assert history(step.a, hero) == [f"{GMS} 0 → 1"]
