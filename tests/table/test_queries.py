"""No page, roll or push asks the database more as the campaign grows."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import new_uid
from campaigns.viewer import Viewer
from rolls.checks.requests import Request
from rolls.checks.rolling import roll_check
from rolls.state import TableState
from table.feed import PAGE
from table.live.news import News, events_after
from table.panels import Page
from tests.support.factories import CharacterFactory, SeatFactory

SKILL = "stealth"


def queries(step):
    with CaptureQueriesContext(connection) as captured:
        step()
    return len(captured)


def play(table, newcomers, rolls):
    """Adds some of all that a page lists: players, NPCs, fighters, rolls, and a call with an answer."""
    party = [table.a.character, table.b.character]
    for _ in range(newcomers):
        party.append(CharacterFactory(campaign=table.campaign, player=SeatFactory(campaign=table.campaign)))
        table.npc()
    start_fight(table)
    for number in range(rolls):
        roll_check(table.gm.viewer, party[number % len(party)].uid, Request(SKILL))
    call = table.gm.ask(SKILL, *party)
    table.b.roll(SKILL, call=call.uid)


def start_fight(table):
    """A goes first, so that the one page with a form for its turn is always among the viewers."""
    everyone = [table.a.character, *table.campaign.characters.all()]
    table.gm.do("fight", "enter", characters=[each.uid for each in everyone])


def steps_of(table):
    def loading(person, route, *args, **query):
        def load():
            assert person.get(route, *args, **query).status_code == 200

        return load

    steps = {
        f"{route} for the {role}": loading(person, route)
        for role, person in (("player", table.a), ("GM", table.gm))
        for route in ("table", "older", "history", "statistics")
    }
    return steps | {
        "wall": lambda: table.a.client.get(table.wall_url),
        "grid": loading(table.gm, "grid"),
        "another's sheet": loading(table.a, "character", table.b.character),
        "form": loading(table.a, "roll", table.a.character, skill=SKILL),
        "roll": lambda: table.a.roll(SKILL),
        "free roll": lambda: table.a.do("free-roll", key=new_uid(), formula="2d6"),
        "poll": lambda: table.a.poll(table.cursor - 1),
        "catching up from afar": lambda: table.a.poll(-1),
    }


def counts(table):
    steps = steps_of(table)
    for step in steps.values():  # a first visit renews the session, and a first roll marks the sheet
        step()
    return {name: queries(step) for name, step in steps.items()}


def test_pages_and_rolls_ask_no_more_of_a_large_campaign(table):
    play(table, newcomers=1, rolls=2)
    small = counts(table)
    play(table, newcomers=6, rolls=PAGE + 5)
    large = counts(table)
    assert {name: (small[name], count) for name, count in large.items() if count > small[name]} == {}


def test_a_new_round_asks_no_more_of_a_large_fight(table):
    def new_round():
        seen = table.gm.page().select_one("#fight-round [name=seen]")["value"]
        return queries(lambda: table.gm.do("fight", "round", seen=seen))

    play(table, newcomers=1, rolls=0)
    small = new_round()
    play(table, newcomers=6, rolls=0)
    assert (new_round(), table.campaign.fights.get().round) == (small, 3)


def test_a_roll_does_not_use_a_sheet_that_changed_while_it_waited_for_the_lock(d10):
    viewer, uid = d10.a.viewer, d10.a.character.uid
    seen = TableState(viewer)
    assert seen.character(uid).ratings["athletics"] == 2
    d10.gm.edit(d10.a.character, **{"skill:athletics": "5"})
    roll = roll_check(viewer, uid, Request("athletics"), seen)
    assert roll.attempt.ratings["athletics"] == 5


def push(table, cursor, seats):
    """What a room does on a wake-up."""
    events = events_after(table.campaign.pk, cursor)
    news = News(events[0].campaign, events)
    frames = [news.frame(Page(Viewer(table.campaign, seat), "", "ru", "")) for seat in seats]
    assert all(frames)


def test_a_push_of_rolls_is_two_queries_however_many_roll_or_watch(table):
    seats = [table.gm.seat, table.a.seat, None]
    for rolls in (1, 10):
        cursor = table.cursor
        for _ in range(rolls):
            table.a.roll(SKILL)
        assert queries(lambda: push(table, cursor, seats)) == 2  # noqa: B023
        seats += SeatFactory.create_batch(20, campaign=table.campaign)


@pytest.mark.parametrize("news", ["call", "answer", "sheet", "fight"])
def test_other_pushes_ask_no_more_for_more_viewers(table, news):
    seats = [table.gm.seat, table.a.seat, table.b.seat]
    party = [table.a.character, table.b.character]
    for _ in range(8):
        seats.append(SeatFactory(campaign=table.campaign))
        party.append(CharacterFactory(campaign=table.campaign, player=seats[-1]))
    before_call = table.cursor
    call = table.gm.ask(SKILL, *party)
    cursor = before_call if news == "call" else table.cursor
    if news == "answer":
        table.a.roll(SKILL, call=call.uid)
    elif news == "sheet":
        table.gm.edit(table.a.character, hit_points=7)
    elif news == "fight":
        start_fight(table)
    assert queries(lambda: push(table, cursor, seats)) == queries(lambda: push(table, cursor, seats[:3]))


def test_the_push_of_a_roll_in_a_fight_reads_the_sheet_once_and_sends_only_its_pips(d10):
    start_fight(d10)
    cursor = d10.cursor
    d10.a.roll("melee", kind="attack")
    with CaptureQueriesContext(connection) as captured:
        push(d10, cursor, [d10.gm.seat, d10.a.seat])
    by_id = [each["sql"] for each in captured if 'WHERE "characters_character"."id" =' in each["sql"]]
    assert by_id == []  # as a deferred column is read
    own = d10.a.poll(cursor)["html"]
    assert ("data-pips" in own, 'id="sheet"' in own) == (True, False)


@pytest.mark.parametrize(("lost", "is_wounded"), [(10, False), (11, True)])
def test_hit_points_make_forms_fetch_their_odds_only_when_they_change_a_check(d10, lost, is_wounded):
    cursor = d10.cursor
    d10.a.do("counter", d10.a.character, "hit_points", amount=lost, direction=-1)
    assert d10.gm.poll(cursor)["sheets"] == is_wounded
    assert ('id="sheet"' in d10.a.poll(cursor)["html"]) == is_wounded
