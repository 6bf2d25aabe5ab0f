"""Joining and links, when replies are lost and browsers already have a seat."""

import copy
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from campaigns import links, seats
from campaigns.models import Deed, Link, Seat, User
from tests.support.factories import PASSWORD
from tests.support.table import form_data, html, text


class Visit:
    """A browser that has opened a door's page."""

    def __init__(self, path, client=None, **typed):
        self.path, self.client = path, client or Client(enforce_csrf_checks=True)
        self.page = html(self.client.get(path))
        self.data = form_data(self.page.select_one("main form")) | typed

    def send(self):
        return self.client.post(self.path, self.data)

    def send_and_lose_the_reply(self):
        cookies = copy.deepcopy(self.client.cookies)
        assert self.send().status_code == 302
        self.client.cookies = cookies

    @property
    def is_signed_in(self):
        return self.client.get("/account/").status_code == 200


def return_link(table, person):
    return seats.return_link(table.gm.viewer, person.seat.pk)


def device_link(person):
    return links.issue(Link.Purpose.DEVICE, user=person.seat.user)


DOORS = {
    "invitation": lambda table: Visit(f"/join/{table.campaign.invitation}/", name="Катя"),
    "return link": lambda table: Visit(return_link(table, table.a)),
    "device link": lambda table: Visit(device_link(table.a)),
    "GM's link": lambda table: Visit(links.issue(Link.Purpose.GM), username="Оля", password=PASSWORD),
}


@pytest.fixture(params=DOORS)
def visit(request, step):
    return DOORS[request.param](step)


def test_a_retry_signs_in_the_browser_that_lost_its_cookie(visit):
    visit.send_and_lose_the_reply()
    counts = User.objects.count(), Seat.objects.count()
    assert not visit.is_signed_in

    assert visit.client.get(visit.send().url).status_code == 200
    assert visit.is_signed_in
    assert (User.objects.count(), Seat.objects.count()) == counts


def test_a_second_tap_after_the_cookie_has_come_is_no_error(visit):
    assert visit.send().url == visit.send().url


def test_the_same_form_from_another_browser_signs_in_no_one(visit):
    visit.send_and_lose_the_reply()
    visit.client = Client()
    visit.client.get("/")
    assert visit.send().status_code in (404, 422)
    assert not visit.is_signed_in


def test_a_retry_signs_in_for_a_few_minutes_only(visit):
    visit.send_and_lose_the_reply()
    Deed.objects.update(expires_at=F("expires_at") - timedelta(minutes=6))
    assert visit.send().status_code in (404, 422)
    assert not visit.is_signed_in


def test_a_retry_does_not_undo_a_sign_out(visit):
    visit.send()
    visit.client.post("/sign-out/", form_data(html(visit.client.get("/account/")).form))
    visit.data["csrfmiddlewaretoken"] = visit.client.cookies["csrftoken"].value
    assert visit.send().status_code in (404, 422)
    assert not visit.is_signed_in


@pytest.mark.parametrize("door", ["invitation", "return link"])
def test_a_retry_is_void_once_the_seat_has_moved(step, door):
    visit = DOORS[door](step)
    visit.send_and_lose_the_reply()
    seat = Seat.objects.get(name="Катя" if door == "invitation" else "Аня")
    Visit(seats.return_link(step.gm.viewer, seat.pk)).send()
    assert visit.send().status_code in (404, 422)
    assert not visit.is_signed_in


def test_a_retry_is_void_once_the_password_has_changed(step):
    visit = Visit(device_link(step.gm))
    visit.send_and_lose_the_reply()
    step.gm.client.post("/account/", {"old_password": PASSWORD, "new_password1": "ё" * 9, "new_password2": "ё" * 9})
    assert visit.send().status_code == 404
    assert not visit.is_signed_in


def test_a_player_who_rejoined_under_another_name_gets_their_seat_back(step):
    rejoined = Visit(f"/join/{step.campaign.invitation}/", name="Аня 2")
    rejoined.send()
    visit = Visit(return_link(step, step.a), rejoined.client)
    assert "Аня 2" in text(visit.page.select_one("[role=alert]"))

    assert "Ярина" in text(html(visit.client.get(visit.send().url)).select_one("#sheet"))
    assert Seat.objects.get(name="Аня 2").user is None


def test_a_device_link_says_whom_it_would_replace_and_waits_to_be_told(step):
    path = device_link(step.a)
    unaware = step.b.client.post(path)
    assert unaware.status_code == 422
    assert "Боря" in text(html(unaware).select_one("[role=alert]"))
    assert "Торвин" in text(step.b.page().select_one("#sheet"))

    Visit(path, step.b.client).send()
    assert "Ярина" in text(step.b.page().select_one("#sheet"))


@pytest.mark.parametrize("route", ["theme", "language"])
def test_a_refusals_page_changes_its_theme_and_language_too(step, route):
    people, demote = step.gm.url("people"), step.gm.url("change-seat", step.gm.seat.pk, "demote")
    refusal = html(step.gm.client.post(demote, headers={"Referer": people}))
    data = form_data(refusal.select_one(f'form[action="/{route}/"]'))
    assert step.gm.client.post(f"/{route}/", data, headers={"Referer": demote}).url == people
