"""Plays the demo's opening through the same actions as any table, with real dice."""

from django.db import transaction

from campaigns.models import Seat, User
from campaigns.tables import open_table
from campaigns.viewer import Viewer
from characters import editing
from characters.catalog import take_example_set
from prival.demo.cast import TABLES, DemoTable
from prival.demo.links import SEATS, username
from rolls.calls import asking
from rolls.checks.requests import Request
from rolls.checks.rolling import roll_check


@transaction.atomic
def seed_demo() -> None:
    for system, table in TABLES.items():
        if not User.objects.filter(username=username(system, "gm")).exists():
            _seed(system, table)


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
    for who, skill, inputs, note in table.rolls:
        roll_check(owners[who], party[who], Request(skill, inputs, note))
    asking.ask(gm, asking.Question(party[: len(players)], *table.call))
