"""The secrets of `tests/table/test_secrets.py`, under every preset. A poll carries the same frames as a socket."""

import pytest
from django.db import transaction
from django.http import HttpResponse
from django.test import Client

from rules.own.presets import presets
from tests.contract.test_own_rules import rules_of, save
from tests.support.table import set_stats
from tests.table.test_secrets import NOTE, anonymous

DICE, OUTCOME = 'role="img" aria-label="d', "data-outcome="
TELLING = {"when": [{"fact": "margin", "compare": ">=", "number": 0}], "then": "tag", "tag": "С запасом"}


def polled(client, path, cursor):
    return HttpResponse(client.get(f"{path}poll/?cursor={cursor}").json()["html"])


@pytest.mark.parametrize("key", presets())
def test_each_viewer_gets_exactly_their_share(seat_table, key):
    table = seat_table(key)
    skill, hero, home = table.case.skill, table.a.character, table.a.url("table")
    npc = table.npc(flat=table.case.sheet[f"skill:{skill}"])
    viewers = [(table.a.client, home), (table.b.client, home), (Client(), table.wall_url)]
    everything = {NOTE, DICE, OUTCOME}
    for person, character, audience, expected in [
        (table.a, hero, "public", [everything] * 3),
        (table.a, hero, "private", [everything, set(), set()]),
        (table.a, hero, "blind", [{NOTE}, set(), set()]),
        (table.gm, hero, "private", [set()] * 3),
        (table.gm, npc, "public", [{NOTE, OUTCOME}] * 3),
    ]:
        cursor = table.cursor
        person.roll(skill, character, audience=audience, note=NOTE, **table.case.inputs)
        frames = [polled(client, path, cursor).text for client, path in viewers]
        assert [{each for each in everything if each in frame} for frame in frames] == expected


def played_in_the_dark(table, difficulty):
    """All that players and the wall get of a call, its answer, a second throw and a correction; and the GM's card."""
    skill, hero, home, cursor = table.case.skill, table.a.character, table.a.url("table"), table.cursor
    call = table.gm.ask(skill, hero, difficulty=difficulty, hides_difficulty="on")
    seen = [polled(table.a.client, home, cursor), table.a.get("roll", hero, skill=skill, call=call.uid)]
    seen.append(table.a.try_roll(skill, call=call.uid))
    roll = call.answers.get()
    seen += [table.a.get("again", roll, dice="check-0"), table.a.post("again", roll, dice="check-0")]
    table.gm.do("correct", roll, difficulty=difficulty + 1)
    seen += [polled(table.b.client, home, cursor), polled(Client(), table.wall_url, cursor)]
    seen.append(table.a.get("roll-page", roll))
    roll.refresh_from_db()
    raw = [anonymous(each).splitlines() for each in seen]
    return raw, roll.outcome, roll.attempt.inputs.get("again")


def in_two_worlds(table, easy, hard):
    for person in (table.a, table.b):  # so that the same people are online in both
        person.poll(table.cursor)
    worlds = []
    for difficulty in (easy, hard):
        with transaction.atomic():
            worlds.append(played_in_the_dark(table, difficulty))
            transaction.set_rollback(True)
    (seen, outcome, again), (other_seen, other_outcome, _again) = worlds
    assert outcome != other_outcome
    assert seen == other_seen
    return again


def with_every_way_out(table, **more):
    """Degrees, a tag that asks about the margin, and a free second throw that only a failure is offered."""
    data = rules_of(table)
    rule = data["checks"][0]
    again = rule.get("again", {"name": "Ещё"}) | {"after_failure": True, "counter": ""}
    rule |= {"degrees": 1, "specials": [*rule.get("specials", ()), TELLING], "again": again} | more
    save(table, data)


@pytest.mark.parametrize("key", [key for key, each in presets().items() if each.rules.checks[0].takes_difficulty])
def test_a_hidden_difficulty_looks_the_same_whatever_it_is(seat_table, key):
    table = seat_table(key)
    with_every_way_out(table)
    assert in_two_worlds(table, -40, 40)


@pytest.mark.parametrize(("dice_again", "is_offered"), [("chosen", True), ("misses", False)])
def test_so_does_one_that_says_which_dice_are_hits(seat_table, dice_again, is_offered):
    table = seat_table("d10_hits")
    set_stats(table.a.character, own_will=3, max_own_will=3)
    again = {"name": "Ещё", "dice": dice_again, "counter": "will"}
    with_every_way_out(table, hits={}, goal={"of": "number", "number": 1}, again=again)
    assert bool(in_two_worlds(table, 2, 8)) == is_offered
