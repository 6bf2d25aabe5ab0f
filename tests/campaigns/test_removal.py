"""Neither removing a player nor archiving a campaign shuts anyone out for good."""

from django.test import Client

from campaigns import seats
from tests.campaigns.test_people import link_on
from tests.support.table import form_data, text


def link_for(table, person, verb):
    return link_on(table.gm.client.post(table.gm.url("change-seat", person.seat.pk, verb)))


def test_a_player_who_is_brought_back_has_their_character_and_private_rolls(d10):
    roll = d10.a.roll("athletics", audience="private")
    d10.gm.do("change-seat", d10.a.seat.pk, "remove")
    assert d10.gm.page("people").select_one(f'[action="{d10.gm.url("change-seat", d10.a.seat.pk, "bring-back")}"]')

    d10.a.client.post(link_for(d10, d10.a, "bring-back"))
    assert d10.a.card(roll)
    assert d10.a.try_roll("athletics").status_code == 200


def test_no_one_is_brought_back_to_a_full_table(d10, monkeypatch):
    d10.gm.do("change-seat", d10.a.seat.pk, "remove")
    monkeypatch.setattr(seats, "MAX_SEATS", 2)
    assert "table is full" in d10.gm.post("change-seat", d10.a.seat.pk, "bring-back").text


def test_a_removed_players_character_does_not_look_free_and_a_loan_does_not_free_it(d10):
    hero, held = d10.a.character, "Аня (not at the table)"
    d10.gm.do("change-seat", d10.a.seat.pk, "remove")
    assert held in text(d10.b.page().select_one("#party"))
    assert held in text(d10.b.page("characters"))
    page = d10.gm.page("hand-over", hero)
    assert text(page.select_one("[name=player][aria-pressed=true]")) == held

    lending = page.select_one("form:has(button[name=borrower])")
    d10.gm.do("hand-over", hero, **form_data(lending), borrower=d10.b.seat.pk)
    hero.refresh_from_db()
    assert (hero.player, hero.borrower) == (d10.a.seat, d10.b.seat)


def test_an_archived_campaign_says_so_and_offers_no_roll(d10):
    cursor = d10.cursor
    d10.gm.do("archive-campaign")
    assert "This campaign is archived" in d10.a.poll(cursor)["html"]
    assert d10.a.page().select("#archived")
    assert not d10.a.page().select("[data-skill] a[href]")
    d10.gm.do("unarchive-campaign")
    assert not d10.a.page().select("#archived")
    assert d10.a.page().select("[data-skill] a[href]")


def test_access_to_an_archived_campaign_can_be_closed_and_restored(d10):
    d10.gm.do("archive-campaign")
    d10.gm.do("change-seat", d10.b.seat.pk, "remove")
    assert d10.b.get().status_code == 404
    for person, verb in ((d10.a, "return"), (d10.b, "bring-back")):
        new_phone = Client()
        new_phone.post(link_for(d10, person, verb))
        assert new_phone.get(person.url("table")).status_code == 200
