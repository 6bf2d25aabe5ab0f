"""Every route and socket, tried by everyone. A new route fails here until `routes.DOORS` says who may use it."""

import json
import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from websockets.exceptions import InvalidStatus

from campaigns.models import Campaign, User, new_uid
from characters.models import Character
from tests.prival.routes import DOORS, ROUTES, SOCKETS, Door, busy_table, undone
from tests.support.factories import SeatFactory, UserFactory
from tests.support.live import PATIENCE
from tests.support.table import HTMX, Person, form_data, html

OURS, THEIRS = "Соляной тракт", "Чужая кампания"
STANDING = {
    "stranger": Door.ANYONE,
    "wall screen": Door.ANYONE,
    "another campaign's GM": Door.SIGNED_IN,
    "removed player": Door.SIGNED_IN,
    "host with no seat": Door.SIGNED_IN,
    "another player": Door.SEATED,
    "player": Door.OWNER,
    "GM": Door.GM,
}
WRITE = re.compile(r'INSERT|DELETE|UPDATE (?!"django_session")')  # any visit renews one's own session
FOREIGN_IDS = ("character", "roll", "call", "seat", "slug")


class World:
    def __init__(self):
        self.ours, self.theirs = busy_table("d10", OURS), busy_table("d10", THEIRS)

    def client_of(self, who):
        table, client = self.ours, Client()
        match who:
            case "wall screen":
                assert client.get(table.wall_url).status_code == 200
            case "removed player":
                removed = Person(SeatFactory(campaign=table.campaign))
                table.gm.do("change-seat", removed.seat.pk, "remove")
                table.campaign.refresh_from_db()
                table.ids["join"] = table.campaign.invitation
                return removed.client
            case "host with no seat":
                client.force_login(UserFactory(is_staff=True, is_superuser=True))
        people = {"another campaign's GM": self.theirs.gm, "another player": table.b, "player": table.a, "GM": table.gm}
        return people[who].client if who in people else client

    def knock(self, client, path):
        """A GET and a POST that is plausible for most forms: each reply, and what it wrote."""
        data = {"skill": self.ours.skill, "key": new_uid(), "formula": "1d6", "on": "yes", "direction": -1, "amount": 1}
        for send, fields in ((client.get, {}), (client.post, data)):
            with undone(client), CaptureQueriesContext(connection) as queries:
                response = send(path, fields, headers=HTMX)
                body = response.getvalue() if not getattr(response, "is_async", False) else b""
                writes = [each["sql"] for each in queries if WRITE.match(each["sql"])]
            yield response, body.decode(errors="replace"), writes


@pytest.fixture
def world(site, dice):
    return World()


def is_turned_away(response):
    to_sign_in = response.get("Location", "").startswith(("/sign-in/", "/admin/login/"))
    return response.status_code in (403, 404, 405) or to_sign_in


def test_every_route_has_a_door_and_every_door_a_route():
    assert [route for route in ROUTES + SOCKETS if route.door is None] == []
    assert set(DOORS) - {route.name for route in ROUTES + SOCKETS} == set()


@pytest.mark.parametrize("who", STANDING)
def test_each_door_opens_to_those_it_should_and_no_one_else(world, who):
    client, faults = world.client_of(who), []
    for route in ROUTES:
        is_hosts = route.door == Door.HOST and who == "host with no seat"
        if is_hosts and route.arguments:  # the admin's own pages for a row
            continue
        may_enter = is_hosts or STANDING[who] >= route.door
        for path in route.paths(world.ours.ids):
            if route.name in ("admin:autocomplete", "admin:logout") and path.startswith("/admin/"):
                # One needs its widget's query; the other sends an outsider to the index, which turns them away.
                assert is_hosts or all(reply.status_code == 302 for reply, *_ in world.knock(client, path))
                continue
            replies = list(world.knock(client, path))
            statuses = [response.status_code for response, *_ in replies]
            if max(statuses) >= 500 or all(is_turned_away(response) for response, *_ in replies) == may_enter:
                faults.append((path, route.name, statuses))
            if not may_enter and any(writes for *_, writes in replies):
                faults.append((path, "wrote"))
            is_outsider = STANDING[who] < Door.SEATED and "campaign" in route.arguments
            if is_outsider and (set(statuses) != {404} or any(OURS in body for _, body, _ in replies)):
                faults.append((path, "showed that the campaign exists", statuses))
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize("who", ["player", "GM"])
def test_an_id_from_another_campaign_reaches_nothing_of_it(world, who):
    """Even for one who runs both: an id counts only in its own campaign."""
    client = world.client_of(who)
    SeatFactory(campaign=world.theirs.campaign, user=User.objects.get(pk=client.session["_auth_user_id"]), is_gm=True)
    tried, faults = 0, []
    for route in ROUTES:
        # A tag is named by its roll but kept on the sheet, so only the sheet's id reaches anything.
        for kind in {route.kind_of(name) for name in route.arguments if name != "roll"}.intersection(FOREIGN_IDS):
            for path in route.paths(world.ours.ids | {kind: world.theirs.ids[kind]}):
                tried += 1
                for response, body, writes in world.knock(client, path):
                    if response.status_code not in (403, 404, 405, 422) or writes or THEIRS in body:
                        faults.append((path, route.name, response.status_code, writes))
    assert not faults, "\n".join(map(str, faults))
    assert tried > 40


@pytest.mark.parametrize("route", ["new-npc", "new-campaign"])
def test_a_blank_form_that_a_player_can_open_makes_nothing_for_them(d10, route):
    def counts_after(person):
        path = person.url(route) if route == "new-npc" else "/new/"
        form = form_data(html(d10.gm.client.get(path)).select_one("main form[method=post]"))
        person.client.post(path, form | {"name": "Самозванец", "system": "d10"})
        return Campaign.objects.count() + Character.objects.count()

    assert (counts_after(d10.a), counts_after(d10.gm)) == (3, 4)


def test_a_wrong_token_opens_nothing(world):
    for route in (each for each in ROUTES if "token" in each.arguments):
        kind = route.kind_of("token")
        others = [world.ours.ids[other] for other in ("campaign", "join", "wall", "link") if other != kind]
        for token in (*others, "x" * 24):
            (path,) = route.paths({kind: token})
            assert {response.status_code for response, *_ in world.knock(Client(), path)} <= {404, 405}, path


def test_each_socket_opens_to_those_it_should_and_no_one_else(live, world):
    def opens(path, client, origin=None):
        try:
            socket = live.connect(f"{path}?cursor=0", client, origin)
        except InvalidStatus as refusal:
            return {403: False}[refusal.response.status_code]
        return "html" in json.loads(socket.recv(PATIENCE))

    for who, standing in STANDING.items():
        client = world.client_of(who)
        for route in SOCKETS:
            (path,) = route.paths(world.ours.ids)
            (mixed_up,) = route.paths({"campaign": world.ours.ids["wall"], "wall": world.ours.ids["join"]})
            assert opens(path, client) == (standing >= route.door), (who, path)
            assert not opens(path, client, origin="http://elsewhere.example"), (who, path)
            assert not opens(mixed_up, client), (who, path)
    assert not opens("/no/such/socket/", world.client_of("GM"))
