"""Each system's table, with a sheet made through the editor, and one check that a test can steer."""

from dataclasses import dataclass

import pytest

from campaigns.models import Campaign
from characters.catalog_files import load_catalogs
from rules import SYSTEMS
from tests.contract.embers import Embers
from tests.support.factories import SeatFactory, UserFactory
from tests.support.table import Person, Table


@dataclass(frozen=True)
class Case:
    sheet: dict
    skill: str
    inputs: dict
    chance: str
    sides: int
    failing: tuple  # the faces of a throw that fails, and of the spare dice that `rescue` turns into a success
    thrown: int  # how many of them the check itself throws
    rescue: dict
    passing: tuple
    rules: dict  # other table rules, which would judge the failing throw otherwise


CASES = {
    "d10": Case(
        {"skill:athletics": 2, "skill:strength": 6},
        "athletics",
        {"difficulty": 15},
        "30%",
        10,
        failing=(4, 9),
        thrown=1,
        rescue={"advantages": 1},
        passing=(8,),
        rules={"two_disadvantages_roll_three": "on", "auto_success_cost": 2},
    ),
    "step": Case(
        {"skill:acrobatics": 8},
        "acrobatics",
        {},
        "62.5%",
        8,
        failing=(3,),
        thrown=1,
        rescue={"advantages": 1},
        passing=(7,),
        rules={},
    ),
    # Of five dice, none hits with 32/243 and exactly one with 5 × 5/18 × 16/81.
    "embers": Case(
        {"skill:juggling": 5},
        "juggling",
        {"needed": 2},
        "59.4%",
        6,
        failing=(4, 4, 4, 2, 5, 5, 5),
        thrown=5,
        rescue={"extra": 2},
        passing=(5, 5, 5, 1, 1),
        rules={"hits_on": 4},
    ),
}


@pytest.fixture
def seat_table(site, dice, monkeypatch, client):
    """One line of the registry is all that the test system needs outside its package."""
    monkeypatch.setitem(SYSTEMS, "embers", Embers)
    load_catalogs()

    def seat(system):
        client.force_login(UserFactory(), backend="django.contrib.auth.backends.ModelBackend")
        assert client.post("/new/", {"name": "Проба", "system": system, "example_set": "on"}).status_code == 302
        campaign = Campaign.objects.get()
        gm = Person(campaign.seats.get())
        players = [Person(SeatFactory(campaign=campaign, name=name)) for name in ("Аня", "Боря")]
        for player, name in zip(players, ("Ярина", "Торвин"), strict=True):
            player.do("new-character", name=name, **CASES[system].sheet)
            player.character = campaign.characters.get(name=name)
        table = Table(campaign, gm, *players)
        table.case = CASES[system]
        return table

    return seat


@pytest.fixture(params=CASES)
def game(request, seat_table):
    return seat_table(request.param)


@pytest.fixture
def embers(seat_table):
    return seat_table("embers")
