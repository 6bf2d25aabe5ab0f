"""Fills an install with campaigns whose people are signed in. It runs inside Django."""

from datetime import timedelta
from importlib import import_module
from itertools import cycle, islice
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.db import connection, transaction
from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, Event, Seat, User, new_uid
from campaigns.tables import open_table
from campaigns.viewer import Viewer
from characters import editing
from characters.catalog import take_example_set
from characters.items import Item
from characters.models import Character
from characters.own_rules import add_skills
from prival.demo.cast import TABLES
from rolls.checks.requests import Request
from rolls.checks.rolling import roll_check
from rolls.models import Roll
from rules.own.presets import presets
from rules.own.spec import KEY as OWN
from table.live.pages import query_of
from table.panels import Page

SYSTEM = "d10"  # the heavier of the two to roll: its form is the longer
SKILLS = ("athletics", "perception", "stealth", "dodge")
PLAYED = 5  # characters
EVENING = 100  # rolls


def seed(**plans: dict[str, int]) -> dict[str, list[dict[str, Any]]]:
    with transaction.atomic():
        made = {name: _tables(**plan) for name, plan in plans.items()}
    if connection.vendor == "postgresql":  # autovacuum would have done so long before a campaign grew this large
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
    return made


def _tables(
    count: int = 1, seats: int = 6, characters: int = 5, rolls: int = 0, points: int = 0, pool: int = 0, cast: int = 0
) -> list[dict[str, Any]]:
    if cast:
        return [_cast_table(seats, cast) for _ in range(count)]
    if pool:
        return [_pool_table(seats, pool) for _ in range(count)]
    stats = dict.fromkeys(("points", "max_hit_points", "hit_points"), points) if points else {}
    return [_table(seats, characters, rolls, stats) for _ in range(count)]


def _table(seats: int, characters: int, rolls: int, stats: dict[str, int]) -> dict[str, Any]:
    gm = open_table(User.objects.create_user(new_uid(), may_start_campaigns=True), "Тракт", SYSTEM, "Мастер")
    take_example_set(gm)
    players = [_player(gm.campaign, number) for number in range(1, seats)]
    sheets = zip(players[:characters], cycle(TABLES[SYSTEM].party))
    party = {player.seat_id: editing.create(player, values | stats).uid for player, values in sheets}
    for player, skill in islice(zip(cycle(players[:characters]), cycle(SKILLS)), min(rolls, EVENING)):
        roll_check(player, party[player.seat_id], Request(skill, {"difficulty": 15}))
    gm.campaign.refresh_from_db()
    if rolls > EVENING:
        _repeat_evening(gm.campaign, rolls // EVENING - 1)
    return _described(gm, players, party, {"difficulty": "15"})


def _cast_table(seats: int, size: int) -> dict[str, Any]:
    """So many characters and as many NPCs, all armed. The first five are played, and no one falls in a long run."""
    gm = open_table(User.objects.create_user(new_uid(), may_start_campaigns=True), "Застава", SYSTEM, "Мастер")
    take_example_set(gm)
    Campaign.objects.filter(pk=gm.campaign.pk).update(applies_damage=True)
    players = [_player(gm.campaign, number) for number in range(1, seats)]
    sturdy = {"max_hit_points": 999, "hit_points": 999, "actions": 2, "reactions": 1}
    sheets = zip(players[:PLAYED], cycle(TABLES[SYSTEM].party))
    made = [editing.create(player, values | sturdy | {"skill:melee": 6}) for player, values in sheets]
    party = {each.player_id: each.uid for each in made}
    npc = editing.create(gm, {"name": "Дозорный", "flat": 6} | sturdy, is_npc=True)
    sword = Item(name="Меч", damage="1d2", skill="melee")
    gm.campaign.characters.update(gear=[sword.stored])
    originals = [*islice(cycle(made), size - PLAYED), *[npc] * (size - 1)]
    Character.objects.bulk_create(
        Character(
            campaign=gm.campaign,
            name=f"{each.name} {number}",
            is_npc=each.is_npc,
            stats=each.stats,
            ratings=each.ratings,
            gear=[sword.stored],
        )
        for number, each in enumerate(originals, 2)
    )
    gm.campaign.refresh_from_db()
    return _described(gm, players, party, {"difficulty": "15"}) | {"weapon": sword.uid}


def _pool_table(seats: int, dice: int) -> dict[str, Any]:
    """Ten dice from the sheet, and the rest from Advantages."""
    user = User.objects.create_user(new_uid(), may_start_campaigns=True)
    file = presets()["d10_hits"].file
    gm = open_table(user, "Перевал", OWN, "Мастер", definition=file.rules.data())
    add_skills(gm.campaign, file.skills)
    players = [_player(gm.campaign, number) for number in range(1, seats)]
    sheet = {"name": "Ярина", "skill:climbing": 5, "skill:might": 5}
    party = {player.seat_id: editing.create(player, sheet).uid for player in players}
    gm.campaign.refresh_from_db()
    return _described(gm, players, party, {"skill": "climbing", "difficulty": "5", "advantages": str(dice - 10)})


def _described(
    gm: Viewer, players: list[Viewer], party: dict[int | None, str], check: dict[str, str]
) -> dict[str, Any]:
    cast = gm.campaign.characters.order_by("pk").values_list("uid", "is_npc")
    return {
        "party": [uid for uid, is_npc in cast if not is_npc],
        "npcs": [uid for uid, is_npc in cast if is_npc],
        "weapon": "",
        "check": check,
        "address": gm.campaign.get_absolute_url(),
        "cursor": gm.campaign.last_event,
        "routes": {name: reverse(name, args=[gm.campaign.uid]) for name in ("history", "statistics")},
        "people": [_person(viewer, party.get(viewer.seat_id)) for viewer in (gm, *players)],
    }


def _player(campaign: Campaign, number: int) -> Viewer:
    guest = User.objects.create_user(new_uid(), is_guest=True)
    return Viewer.at(Seat.objects.create(campaign=campaign, user=guest, name=f"Игрок {number}"))


def _person(viewer: Viewer, character: str | None) -> dict[str, Any]:
    assert viewer.seat is not None
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore()
    auth.login(request, viewer.seat.user, backend="django.contrib.auth.backends.ModelBackend")
    request.session.save()
    token = request.META["CSRF_COOKIE"]
    return {
        "seat": viewer.seat_id,
        "is_gm": viewer.is_gm,
        "cookies": {settings.SESSION_COOKIE_NAME: request.session.session_key, settings.CSRF_COOKIE_NAME: token},
        "token": token,
        "query": query_of(Page(viewer, "", "ru", "")),
        "character": character or "",
        "roll_path": reverse("roll", args=[viewer.campaign.uid, character]) if character else "",
        "points_path": reverse("counter-step", args=[viewer.campaign.uid, character, "points"]) if character else "",
    }


def _repeat_evening(campaign: Campaign, times: int) -> None:
    """Copies the real rolls, an evening a day up to yesterday. To roll them all would take longer than the run."""
    span, now = campaign.last_event, timezone.now()
    campaign.rolls.update(created_at=now - timedelta(days=times + 1))
    for copy in range(1, times + 1):
        number, suffix = ("number + %s", copy * span), f"x{copy}"
        at = connection.ops.adapt_datetimefield_value(now - timedelta(days=times + 1 - copy))
        unique = {"uid": ("uid || %s", suffix)}
        _copy_rows(Roll, campaign, span, number=number, created_at=("%s", at), **unique)
        _copy_rows(Event, campaign, span, number=number, subject=("subject || %s", suffix))
    campaign.last_event = span * (times + 1)
    campaign.save()


def _copy_rows(model: type[Model], campaign: Campaign, up_to: int, **changes: tuple[str, Any]) -> None:
    table, quote = model._meta.db_table, connection.ops.quote_name
    kept = [quote(str(each.column)) for each in model._meta.fields if not each.primary_key and each.name not in changes]
    expressions, values = zip(*changes.values(), strict=True)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join([*changes, *kept])}) SELECT {', '.join([*expressions, *kept])}"
            f" FROM {table} WHERE campaign_id = %s AND number <= %s",
            [*values, campaign.pk, up_to],
        )
