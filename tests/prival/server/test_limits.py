from dataclasses import replace
from ipaddress import ip_network
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.test import Client
from django.urls import reverse
from websockets.exceptions import InvalidStatus

from campaigns import links
from campaigns.models import Link
from prival.server import limits
from prival.server.proxy import client_address
from rolls.models import Roll
from tests.prival.routes import ROUTES
from tests.support.factories import PASSWORD, UserFactory


@pytest.fixture
def clock(settings, monkeypatch):
    settings.RATE_SCALE = 1
    now = SimpleNamespace(seconds=6000)
    monkeypatch.setattr(limits, "time", SimpleNamespace(time=lambda: now.seconds))
    return now


def test_the_limits_name_routes_that_exist():
    assert {*limits.RATES, *limits.MAX_UPLOAD_BODY} <= {route.name for route in ROUTES}


def test_a_flood_of_rolls_stops_one_person_for_a_while(step, dice, clock, monkeypatch):
    monkeypatch.setitem(limits.RATES, "roll", replace(limits.ROLLS, times=2))
    clock.seconds += 15
    replies = [step.a.try_roll("acrobatics") for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert (replies[2]["Retry-After"], Roll.objects.count()) == ("45", 2)
    assert "Try again in 45 s" in replies[2].text

    step.b.roll("stealth")  # from the same address
    clock.seconds += 45
    step.a.roll("acrobatics")


@pytest.mark.parametrize(("scale", "allowed"), [(1, 300), (2, 600), (0, 700)])
def test_the_setting_multiplies_a_limit_or_turns_it_off(site, clock, settings, scale, allowed):
    settings.RATE_SCALE = scale
    assert [limits.ARRIVALS.wait("192.0.2.1") for _ in range(700)].count(0) == allowed


def test_a_club_joins_from_one_address_and_a_flood_does_not(step, clock):
    def join(name, address):
        return Client(REMOTE_ADDR=address).post(f"/join/{step.campaign.invitation}/", {"name": name}).status_code

    assert {join(f"Гость {number}", "192.0.2.1") for number in range(60)} == {302}
    for _ in range(limits.ARRIVALS.times - 60):
        limits.ARRIVALS.wait("192.0.2.1")
    assert (join("Лишний", "192.0.2.1"), join("Сосед", "192.0.2.2")) == (429, 302)


def test_an_ipv6_household_counts_as_one_address():
    assert limits.household("2001:db8::1") == limits.household("2001:db8::ff:2") != limits.household("2001:db8:1::1")
    assert limits.household("::ffff:192.0.2.1") == "192.0.2.1"


@pytest.mark.parametrize("limit", ["MAX_OPEN_SOCKETS", "SOCKETS"])
def test_sockets_from_one_address_are_limited(live, step, clock, monkeypatch, limit):
    cache.clear()
    monkeypatch.setattr(limits, limit, 2 if limit == "MAX_OPEN_SOCKETS" else replace(limits.SOCKETS, times=2))
    live.watch(step.a)
    live.watch(step.b)
    with pytest.raises(InvalidStatus):
        live.watch(step.gm)
    assert "html" in step.gm.poll(step.cursor)


@pytest.mark.parametrize(
    ("proxies", "peer", "header", "client"),
    [
        ([], "127.0.0.1", "192.0.2.1", "127.0.0.1"),
        (["127.0.0.1"], "127.0.0.1", "192.0.2.1", "192.0.2.1"),
        (["127.0.0.1"], "192.0.2.9", "192.0.2.1", "192.0.2.9"),
        (["127.0.0.1"], "127.0.0.1", "192.0.2.66, 192.0.2.1", "192.0.2.1"),
        (["127.0.0.1", "10.0.0.0/8"], "127.0.0.1", "192.0.2.66, 2001:db8::1, 10.1.2.3", "2001:db8::1"),
        (["127.0.0.1"], "127.0.0.1", "nonsense", "127.0.0.1"),
        (["127.0.0.1"], "127.0.0.1", "", "127.0.0.1"),
    ],
)
def test_only_a_configured_proxy_names_the_client(settings, proxies, peer, header, client):
    settings.PROXIES = [ip_network(each) for each in proxies]
    assert client_address(peer, header) == client


@pytest.mark.parametrize("route", ["sign-in", "admin:login"])
def test_wrong_passwords_lock_one_name_at_one_address(site, route):
    def sign_in(name, password, address="192.0.2.1"):
        return Client(REMOTE_ADDR=address).post(reverse(route), {"username": name, "password": password})

    for name in ("Пётр", "Анна"):
        UserFactory(username=name, is_staff=True)
    statuses = [sign_in(name, "guess").status_code for name in ("Пётр", "ПЕТР") * 5]
    assert statuses == [200] * 9 + [429]
    locked = sign_in("Пётр", PASSWORD)
    assert locked.status_code == 429
    assert "Try again in 15 min" in locked.text
    assert sign_in("Анна", PASSWORD).status_code == 302
    assert sign_in("Пётр", PASSWORD, "192.0.2.2").status_code == 302


def test_the_host_resets_a_password_in_the_admin(step):
    user, admin, new = step.gm.seat.user, Client(), "a-new-ember-8"
    admin.force_login(UserFactory(is_staff=True, is_superuser=True))
    device_link = links.issue(Link.Purpose.DEVICE, user=user)
    address = reverse("admin:auth_user_password_change", args=[user.pk])
    assert admin.post(address, {"password1": new, "password2": new, "usable_password": "true"}).status_code == 302

    assert step.gm.get().status_code == 404
    assert Client().post(device_link).status_code == 404
    assert Client().post(reverse("sign-in"), {"username": user.username, "password": new}).status_code == 302
