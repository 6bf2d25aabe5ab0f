"""Ways that a secret could get out beside its own card."""

import re

from django.test import Client

from rolls.models import Call
from tests.support.table import text


def lend(table, character, to):
    table.gm.do("hand-over", character, player=character.player_id, borrower=to.seat.pk if to else "")


def next_turn(table):
    table.gm.do("fight", "next", seen=table.gm.page().select_one("[name=seen]")["value"])


def pushed(person, cursor):
    return person.poll(cursor)["html"]


def test_a_borrower_does_not_read_past_private_calls(d10):
    call = d10.gm.ask("athletics", d10.a.character, audience="private", situation="ты-предатель", difficulty=17)
    d10.a.roll("athletics", call=call.uid)
    assert "ты-предатель" not in d10.b.get().content.decode()
    lend(d10, d10.a.character, d10.b)
    assert "ты-предатель" not in d10.b.get().content.decode()


def test_a_hidden_fighter_who_goes_first_leaves_no_gap(d10):
    assassin = d10.npc("Убийца")
    uids = [assassin.uid, d10.a.character.uid, d10.b.character.uid]
    d10.gm.do("fight", "enter", characters=uids, hidden=[assassin.uid])
    assert d10.a.page().select("#fight [aria-current]")
    before = d10.a.poll(-1)["html"]
    next_turn(d10)
    after = d10.a.poll(-1)["html"]
    assert len({re.sub(r'name="key" value="\w+"', "", each) for each in (before, after)}) == 1


def test_an_earlier_version_does_not_show_a_hidden_corruption(step):
    hero = step.a.character
    step.gm.edit(hero, **{"skill:corruption": 10, "hidden:corruption": "on"})
    roll = step.gm.roll("corruption", hero, audience="private")
    step.gm.correct(roll, skill="stealth")
    assert step.gm.post("change-roll", roll, "reveal-all").status_code == 422
    assert step.b.card(roll) is None


def test_a_public_card_does_not_name_a_hidden_target(d10):
    assassin = d10.npc("Убийца")
    d10.gm.do("fight", "enter", characters=[d10.a.character.uid, assassin.uid], hidden=[assassin.uid])
    roll = d10.gm.roll("melee", d10.a.character, kind="attack", target=assassin.uid)
    assert "target: Убийца" in text(d10.gm.card(roll))
    assert "Убийца" not in Client().get(d10.wall_url).content.decode()


def test_an_npcs_corrected_attack_sends_no_frame_when_nothing_visible_changes(d10):
    attack = d10.gm.roll("any", d10.npc(flat=30), kind="attack")
    d10.gm.do("defence", attack, defender=d10.b.character.uid, skill="dodge")
    d10.b.roll("dodge", call=Call.objects.get().uid)
    cursor = d10.cursor
    d10.gm.correct(attack, bonus=1)
    assert "entry-" not in pushed(d10.b, cursor)


def test_cancelling_a_wait_for_an_unseen_npc_changes_nothing_for_players(d10):
    call = d10.gm.ask("athletics", d10.a.character, d10.npc("Убийца"))
    d10.a.roll("athletics", call=call.uid)
    before = str(d10.b.page().select_one("#feed"))
    d10.gm.do("change-call", call, "cancel")
    assert str(d10.b.page().select_one("#feed")) == before
    assert "cancelled" in text(d10.gm.page().select_one("#feed"))
