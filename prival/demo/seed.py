"""Plays the demo's opening through the same actions as any table, with real dice."""

from django.db import transaction

from campaigns.events import append, locked
from campaigns.models import Event, Seat, User
from campaigns.tables import open_table
from campaigns.viewer import Viewer
from characters import editing
from characters.catalog import take_example_set
from characters.starting import start_with_own_rules, start_with_rulebook
from prival.demo.cast import TABLES, DemoTable
from prival.demo.further import FURTHER, SIGNPOST, FurtherTable
from prival.demo.links import SEATS, username
from prival.demo.preparation import PROPS
from prival.demo.props import lay_out
from rolls.calls import asking
from rolls.checks.requests import Request
from rolls.checks.rolling import roll_check
from rolls.models import LogLine
from rolls.scenes import fights, preparing
from rules import SYSTEMS
from rules.own.presets import presets


@transaction.atomic
def seed_demo() -> None:
    for system, table in TABLES.items():
        if not User.objects.filter(username=username(system, "gm")).exists():
            _seed(system, table)
    hosts = _users(SEATS[:1])
    if Seat.objects.filter(user__in=hosts).count() == len(hosts):  # they have nothing yet but the linked tables
        for further in FURTHER:
            _seed_further(further, hosts, _users(SEATS[1:]))


def _users(seats: tuple[str, ...]) -> list[User]:
    return [User.objects.get(username=username(system, seat)) for system in TABLES for seat in seats]


def _seed(system: str, table: DemoTable) -> None:
    host = User.objects.create_superuser(username(system, "gm"), may_start_campaigns=True)
    gm = open_table(host, table.name, system, "Мастер")
    take_example_set(gm)
    players = []
    for number, seat in enumerate(SEATS[1:], 1):
        guest = User.objects.create_user(username(system, seat), is_guest=True)
        players.append(Viewer.at(Seat.objects.create(campaign=gm.campaign, user=guest, name=f"Игрок {number}")))
    owners = players + [gm] * (len(table.party) - len(players))
    party = [editing.create(owner, values).uid for owner, values in zip(owners, table.party, strict=True)]
    editing.create_npcs(gm, *table.npcs)
    lay_out(gm, party, PROPS[system])
    for who, skill, inputs, note in table.rolls:
        roll_check(owners[who], party[who], Request(skill, inputs, note))
    with locked(gm.campaign.pk) as campaign:
        LogLine.objects.create(campaign=campaign, number=append(campaign, Event.Kind.LINE), words=SIGNPOST)
    asking.ask(gm, asking.Question(party[: len(players)], *table.call))


def _seed_further(table: FurtherTable, hosts: list[User], guests: list[User]) -> None:
    if table.rules in SYSTEMS:
        campaign = start_with_rulebook(hosts[0], table.name, table.rules, example_set=True)
    else:
        campaign = start_with_own_rules(hosts[0], table.name, presets()[table.rules].file)
    campaign.seats.update(name="Мастер")
    gm = Viewer.at(campaign.seats.get())
    campaign.seats.create(user=hosts[1], name="Второй мастер", is_gm=True)
    players = [Viewer.at(campaign.seats.create(user=each, name=f"Игрок {n}")) for n, each in enumerate(guests, 1)]
    party = [editing.create(player, values).uid for player, values in zip(players, table.party, strict=True)]
    preparing.start(gm, lay_out(gm, party, table.props)[0].uid)
    for who, skill, note in table.rolls:
        roll_check(players[who], party[who], Request(skill, {}, note))
    if table.call:
        skill, situation = table.call
        asking.ask(gm, asking.Question(party, skill, {}, situation))
    if table.opens_on_fight:
        fights.start_with_scene(gm)
