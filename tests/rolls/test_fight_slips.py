"""A fight's controls act on the fight that their page showed, and its end can be undone."""

import pytest

from rolls.models import Fight
from tests.support.table import HTMX, form_data, text


def start(table):
    table.gm.do("fight", "enter", characters=[table.a.character.uid, table.b.character.uid])


def controls(table):
    """The address and fields of every button of the fight, with those that are fetched, as they are drawn now."""
    forms = [*table.gm.page().select("#fight form, #fight-steps"), *table.gm.page("muster").select("main form")]
    for npc in table.campaign.characters.filter(is_npc=True):
        forms += table.gm.page("fighter-menu", npc).select("main form:has([name=fight])")
    return {
        button.get("formaction", form["action"]): form_data(form) for form in forms for button in form.select("button")
    }


def tap(table, drawn, verb):
    address = table.gm.url("fight", verb)
    return table.gm.client.post(address, drawn[address], headers=HTMX)


def test_no_control_of_an_older_fight_touches_the_new_one(d10):
    guard, _outsider = d10.npc(), d10.npc("Лишний")
    start(d10)
    d10.gm.do("fight", "enter", characters=guard.uid)
    stale = controls(d10)
    d10.gm.do("fight", "end")
    start(d10)
    before = list(Fight.objects.values())

    assert {address.split("/")[-2] for address in stale} >= {"next", "round", "end", "enter", "up", "hide", "leave"}
    for address, data in stale.items():
        response = d10.gm.client.post(address, data, headers=HTMX)
        assert (response.status_code, "another fight is on" in response.text) == (422, True), address
    assert list(Fight.objects.values()) == before


def test_a_page_with_no_fight_does_not_add_to_one_and_a_page_with_one_does_not_start_another(d10):
    d10.npc()
    peaceful = controls(d10)
    start(d10)
    assert tap(d10, peaceful, "enter").status_code == 422
    fighting = controls(d10)
    assert tap(d10, fighting, "end").status_code == 204
    assert "no fight now" in tap(d10, fighting, "enter").text


def test_an_ended_fight_resumes_as_it_was(d10):
    start(d10)
    tap(d10, controls(d10), "round")
    d10.a.roll("melee")
    before = [text(d10.a.page().select_one(panel)) for panel in ("#fight", "#sheet")]
    tap(d10, controls(d10), "end")
    cursor = d10.cursor

    assert tap(d10, controls(d10), "resume").status_code == 204
    assert [text(d10.a.page().select_one(panel)) for panel in ("#fight", "#sheet")] == before
    assert "Round 2" in d10.a.poll(cursor)["html"]


@pytest.mark.parametrize("next_has_ended", [False, True])
def test_only_the_latest_fight_resumes(d10, next_has_ended):
    start(d10)
    d10.gm.do("fight", "end")
    stale = controls(d10)
    start(d10)
    if next_has_ended:
        d10.gm.do("fight", "end")
    assert tap(d10, stale, "resume").status_code == 422
    assert Fight.objects.earliest("pk").ended


def test_a_fight_that_everyone_has_left_offers_no_resuming(d10):
    start(d10)
    for person in (d10.a, d10.b):
        d10.gm.do("fighter", person.character, "leave")
    assert d10.gm.url("fight", "resume") not in controls(d10)
