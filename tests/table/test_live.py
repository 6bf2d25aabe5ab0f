import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings
from django.db import connection
from django.test import Client
from websockets.exceptions import ConnectionClosed, InvalidStatus

from campaigns import events
from rolls.models import Roll
from tests.support.factories import PASSWORD, SeatFactory, UserFactory
from tests.support.table import Person, make_table, set_stats, stat


def test_each_viewer_gets_a_roll_in_their_own_language(live, step):
    step.b.client.cookies[settings.LANGUAGE_COOKIE_NAME] = "ru"
    english, russian = live.watch(step.gm), live.watch(step.b)
    roll = step.a.roll("acrobatics")
    assert "Acrobatics" in english.until(roll.uid)[-1]
    assert "Акробатика" in russian.until(roll.uid)[-1]


def test_sheet_changes_and_presence_arrive(live, d10):
    gm = live.watch(d10.gm)
    d10.a.do("counter-step", d10.a.character, "hit_points", amount=13, direction=-1)
    assert "critical failure on 1–2" in gm.until("\\n7<small>/20")[-1]

    player = live.watch(d10.a)
    assert gm.until('Аня</span><span class=\\"sr\\">, online')
    player.socket.close()
    assert gm.until('Аня</span><span class=\\"sr\\">, offline')


def test_a_roll_between_the_page_and_its_socket_is_not_missed(live, step):
    cursor = step.cursor
    roll = step.a.roll("acrobatics")
    assert live.watch(step.b, cursor).greeting["html"].count(f'data-roll="{roll.uid}"') == 1


@pytest.fixture
def only_wake_ups(monkeypatch):
    """Turns off all else that makes a room read the log: the sweep, and the count of who is online."""
    monkeypatch.setattr("table.live.hub._last_events", lambda campaign_ids: dict.fromkeys(campaign_ids, 0))
    monkeypatch.setattr("table.live.hub.RENEW_EVERY", sys.maxsize)
    monkeypatch.setattr("table.live.hub.RECHECK_EVERY", sys.maxsize)
    monkeypatch.setattr("table.live.rooms.Room._count_soon", lambda room: None)


def test_the_wake_up_alone_delivers_each_roll(live, step, only_wake_ups):
    watcher = live.watch(step.b)
    for _ in range(2):
        assert watcher.until(step.a.roll("acrobatics").uid)


def test_a_lost_wake_up_only_delays_the_roll(live, step, monkeypatch):
    watcher = live.watch(step.b)
    monkeypatch.setattr(events, "wake", lambda *args, **kwargs: None)
    assert watcher.until(step.a.roll("acrobatics").uid)


def test_far_behind_a_page_gets_all_its_panels(step, monkeypatch):
    monkeypatch.setattr("table.live.news.FAR_BEHIND", 2)
    cursor = step.cursor
    for _ in range(3):
        step.a.roll("stealth")
    frame = step.b.poll(cursor)
    assert frame["cursor"] == step.cursor
    assert all(f'id="{panel}"' in frame["html"] for panel in ("feed", "sheet", "party", "calls", "fight"))


def test_outsiders_and_other_sites_get_no_socket(live, d10):
    path = f"{d10.gm.url('table')}socket/"
    strangers = [(None, None), (make_table("d10").gm.client, None), (d10.gm.client, "http://elsewhere.example")]
    for client, origin in strangers:
        with pytest.raises(InvalidStatus):
            live.connect(path, client, origin)


def remove(table):
    table.gm.do("change-seat", table.b.seat.pk, "remove")


def sign_out_elsewhere(table):
    table.b.client.post("/sign-out/")


def give_the_seat_to_another_device(table):
    link = table.gm.do("change-seat", table.b.seat.pk, "return").context["url"]
    Client().post(link)


@pytest.mark.parametrize("cut_off", [remove, sign_out_elsewhere, give_the_seat_to_another_device])
def test_a_socket_ends_with_its_access(live, step, cut_off):
    watcher = live.watch(step.b)
    cut_off(step)
    with pytest.raises(ConnectionClosed):
        watcher.until(step.a.roll("acrobatics").uid)


def test_a_demoted_gm_gets_no_more_secrets(live, step):
    other = Person(SeatFactory(campaign=step.campaign, user=UserFactory(), is_gm=True))
    watcher = live.watch(other)
    step.gm.do("change-seat", other.seat.pk, "demote")
    with pytest.raises(ConnectionClosed):
        watcher.until(step.a.roll("acrobatics", audience="blind").uid)


def test_a_new_password_closes_other_devices_sockets(live, step):
    watcher = live.watch(Person(step.gm.seat))
    new = "quite-another-one-9"
    step.gm.client.post("/account/", {"old_password": PASSWORD, "new_password1": new, "new_password2": new})
    with pytest.raises(ConnectionClosed):
        watcher.until(step.a.roll("acrobatics").uid)


def test_a_renewed_wall_link_ends_the_old_screen(live, step):
    old_url = step.wall_url
    watcher = live.listen(Client(), old_url)
    step.gm.do("change-links", "renew-wall")
    with pytest.raises(ConnectionClosed):
        watcher.until(step.a.roll("acrobatics").uid)
    assert Client().get(old_url).status_code == 404


def at_once(person, request, times=6):
    """The same request from several devices of one person."""

    def send(device):
        try:
            return request(device).status_code
        finally:
            connection.close()

    devices = [Person(person.seat, person.character) for _ in range(times)]
    with ThreadPoolExecutor(times) as pool:
        return sorted(pool.map(send, devices))


def test_concurrent_requests_cannot_spend_a_point_twice(live, d10):
    set_stats(d10.a.character, points=1)
    assert at_once(d10.a, lambda device: device.try_roll("athletics", spend="on")) == [200] + [422] * 5
    assert (stat(d10.a.character, "points"), Roll.objects.count()) == (0, 1)


def test_concurrent_requests_cannot_spend_an_action_twice(live, d10):
    d10.gm.do("fight", "enter", characters=d10.a.character.uid)
    at_once(d10.a, lambda device: device.try_roll("melee"))
    assert sum({"code": "overspent"} not in roll.receipt["dice"]["notes"] for roll in Roll.objects.all()) == 2


def test_concurrent_copies_of_one_request_are_one_roll(live, step):
    assert at_once(step.a, lambda device: device.try_roll("acrobatics", key="same")) == [200] * 6
    assert Roll.objects.count() == 1


def test_concurrent_taps_on_a_counter_all_count(live, step):
    at_once(step.a, lambda device: device.post("counter-step", device.character, "hit_points", amount=1, direction=-1))
    assert stat(step.a.character, "hit_points") == 14
