from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rolls.models import Roll
from tests.rolls.history.support import at, by_night, download, listed, repeat, uids
from tests.support.factories import CharacterFactory
from tests.support.table import make_table, text


def test_a_night_ends_after_six_hours_without_a_roll(d10):
    first, second, third, fourth = (at(d10.a.roll("athletics"), hours) for hours in (0, 5.99, 11, 17))
    assert by_night(d10.b) == [uids(fourth), uids(third, second, first)]
    assert listed(d10.b, night=second.uid) == uids(third, second, first)
    assert [text(each) for each in d10.b.page("nights").select("[data-night] small")] == ["1 roll", "3 rolls"]


def test_a_filter_does_not_split_a_night(d10):
    first = at(d10.a.roll("athletics"), 0)
    at(d10.b.roll("athletics"), 4)
    last = at(d10.a.roll("athletics"), 8)
    assert by_night(d10.a, character=d10.a.character.uid) == [uids(last, first)]


def test_a_secret_roll_joins_two_nights_only_for_those_who_know_of_it(d10):
    first = at(d10.a.roll("athletics"), 0)
    secret = at(d10.a.roll("athletics", audience="private"), 4)
    last = at(d10.a.roll("athletics"), 8)
    assert by_night(d10.a) == by_night(d10.gm) == [uids(last, secret, first)]
    assert by_night(d10.b) == [uids(last), uids(first)]
    d10.gm.do("change-roll", secret, "reveal-outcome")
    assert by_night(d10.b, night=last.uid) == [uids(last, secret, first)]


def test_pages_keep_the_filter_and_neither_skip_nor_repeat_while_others_roll(d10):
    first = d10.a.roll("athletics", note="мост & ров")
    rolls = [first, *repeat(first, 34)]
    d10.a.roll("athletics")
    page = d10.b.page("history", q="мост & ров")
    d10.a.roll("athletics", note="мост & ров")
    rest = d10.b.client.get(d10.b.url("history") + page.select_one("[rel=next]")["href"])
    assert [card["data-roll"] for card in page.select("[data-roll]")] == uids(*rolls[:4:-1])
    assert [item.card.uid for item in rest.context["nights"][0][1]] == uids(*rolls[4::-1])
    assert b'rel="next"' not in rest.content


def test_nights_come_in_pages(d10):
    first = at(d10.a.roll("athletics"), 0)
    rolls = [first, *repeat(first, 22, timedelta(days=7))]
    page = d10.a.page("nights")
    rest = d10.a.page("nights", night=page.select_one("[rel=next]")["href"].removeprefix("?night="))
    assert [each["data-night"] for part in (page, rest) for each in part.select("[data-night]")] == uids(*rolls[::-1])


def test_filters_by_character_skill_and_outcome(d10, dice):
    def roll(person, skill, face, *character):
        dice.show(face)
        return person.roll(skill, *character, difficulty=12)

    won, lost, fumbled = roll(d10.a, "athletics", 9), roll(d10.b, "dodge", 2), roll(d10.b, "athletics", 1)
    guards = roll(d10.gm, "any", 9, d10.npc())
    d10.gm.do("void", voided := roll(d10.a, "athletics", 9))
    d10.a.do("free-roll", formula="2d6", key="free")
    free = Roll.objects.latest("number")
    for query, rolls in [
        ({"character": d10.b.character.uid}, [fumbled, lost]),
        ({"character": "-npcs"}, [guards]),
        ({"skill": "athletics"}, [voided, fumbled, won]),
        ({"skill": "-free"}, [free]),
        ({"outcome": "success"}, [guards, won]),
        ({"outcome": "failure"}, [fumbled, lost]),
        ({"outcome": "crit_failure"}, [fumbled]),
        ({"outcome": "neutral"}, [free]),
        ({"outcome": "voided"}, [voided]),
        ({"outcome": "failure", "skill": "dodge"}, [lost]),
    ]:
        assert listed(d10.a, **query) == uids(*rolls), query


def test_a_skill_finds_its_specialisations(step):
    step.a.character.ratings["craft:кузнец"] = 8
    step.a.character.save()
    forged = step.a.roll("craft:кузнец")
    step.a.roll("acrobatics")
    assert listed(step.b, skill="craft") == listed(step.b, q="КУЗНЕЦ") == uids(forged)


def test_search_ignores_case_and_yo_and_takes_wildcards_as_text(step):
    noted = step.a.roll("acrobatics", note="Тёмный мост, 100%")
    call = step.gm.ask("stealth", step.b.character, situation="Ёлки шумят")
    answer = step.b.roll("stealth", call=call.uid)
    for words in ("ТЕМНЫЙ", "мост ярина", "акроб", "Acrobatics", "%"):
        assert listed(step.b, q=words) == uids(noted), words
    assert listed(step.a, q="елки") == uids(answer)
    assert listed(step.a, q="_") == []


@pytest.mark.parametrize("query", [{"q": "a\0"}, {"q": "я" * 101}, {"skill": "no"}, {"night": "\0"}, {"before": "?"}])
def test_a_bad_filter_is_explained_and_finds_nothing(d10, query):
    d10.a.roll("athletics")
    page = d10.a.page("history", **query)
    assert page.select("[id$=_error], [role=alert]")
    assert not page.select("[data-roll]")
    assert d10.a.get("export-rolls", "csv", **query).status_code == 422


def test_a_roll_has_its_own_page_for_those_at_the_table(d10):
    roll = d10.a.roll("athletics", note='<b hx-get="/">')
    page = d10.b.page("roll-page", roll)
    assert text(page.select_one(f'[data-roll="{roll.uid}"] [data-note]')) == '«<b hx-get="/">»'
    assert page.select_one("input[readonly]")["value"].endswith(f"/c/{d10.campaign.uid}/rolls/{roll.uid}/")
    assert not page.select("[data-actions]")
    assert d10.gm.page("roll-page", roll).select("[data-actions]")
    stranger = make_table("d10").gm
    for route in [("roll-page", roll), ("recap", roll), ("history",), ("statistics",), ("export-rolls", "csv")]:
        assert stranger.client.get(d10.a.url(*route)).status_code == 404
    assert stranger.get("roll-page", roll).status_code == 404


def test_an_empty_campaign_has_every_page(table):
    for route in ("history", "nights", "statistics"):
        assert "yet" in text(table.a.page(route).main)


def test_queries_do_not_grow_with_rolls_nights_or_characters(d10, dice):
    def play():
        hero = CharacterFactory(campaign=d10.campaign, ratings={"strength": 3})
        call = d10.gm.ask("athletics", hero, difficulty=10)
        d10.gm.roll("athletics", hero, call=call.uid)
        return d10.gm.roll("any", d10.npc(), difficulty=10)

    def counts():
        found = []
        for person in (d10.gm, d10.a):
            with CaptureQueriesContext(connection) as queries:
                for route in [("history",), ("nights",), ("statistics",), ("roll-page", first), ("recap", first)]:
                    person.page(*route)
                download(person, "csv")
            found.append(len(queries))
        return found

    first = play()
    few = counts()
    repeat([play() for _ in range(4)][-1], 100, timedelta(hours=7))
    assert counts() == few
