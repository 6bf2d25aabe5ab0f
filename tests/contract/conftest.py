"""Each system's table, with a sheet made through the editor, and one check that a test can steer."""

from dataclasses import dataclass

import pytest

from campaigns.models import Campaign
from characters.catalog_files import load_catalogs
from rules import SYSTEMS
from rules.own.presets import presets
from tests.contract.embers import Embers
from tests.support.factories import SeatFactory, UserFactory
from tests.support.table import Person, Table, html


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
    others: tuple = ()  # the faces of dice beside the check's own, which land on their middle
    tens: tuple = ()  # the same, for those that a card shows first


def preset(skill, sheet, inputs, chance, sides, failing, passing, rescue=None, spare=(), **beside):
    ratings = {f"skill:{slug}": value for slug, value in sheet.items()}
    throw = (*failing, *spare)
    return Case(
        ratings, skill, inputs, chance, sides, throw, len(failing), rescue or {"bonus": 5}, passing, {}, **beside
    )


ADVANTAGE, CLIMB = {"advantages": 1}, "climbing"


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
    "d20": preset(CLIMB, {CLIMB: 2, "might": 1}, {"difficulty": 15}, "45%", 20, (11,), (12,), ADVANTAGE, (17,)),
    "two_d6": preset("wits", {"wits": 1}, {}, "72.2%", 6, (1, 4), (4, 5), ADVANTAGE, (6,)),
    "d100": preset(CLIMB, {CLIMB: 45}, {}, "45%", 10, (6,), (5,), tens=(40,)),
    "three_d6": preset(CLIMB, {CLIMB: 12}, {"difficulty": -2}, "50%", 6, (3, 4, 4), (3, 3, 4)),
    "d20_under": preset("wits", {"wits": 13}, {}, "65%", 20, (14,), (13,), ADVANTAGE, (5,)),
    "ladder": preset(CLIMB, {CLIMB: 8}, {"difficulty": 4}, "62.5%", 8, (3,), (4,), ADVANTAGE),
    "best_d6": preset(CLIMB, {CLIMB: 2}, {}, "75%", 6, (3, 1), (6, 2), ADVANTAGE, (6,)),
    "d10_hits": preset(
        CLIMB, {CLIMB: 2, "might": 1}, {"difficulty": 2}, "50%", 10, (6, 5, 2), (6, 10, 1), ADVANTAGE, (8,)
    ),
    "sixes": preset(CLIMB, {CLIMB: 1, "might": 1}, {"difficulty": 1}, "30.6%", 6, (5, 1), (2, 6), ADVANTAGE, (6,)),
    "wild_die": preset(CLIMB, {CLIMB: 6}, {"difficulty": 4}, "75%", 6, (2,), (5,), {"bonus": 1}, others=(3,)),
    # With no more minuses than pluses, 4dF makes 50 of its 81 throws.
    "fudge": preset(CLIMB, {CLIMB: 2}, {"difficulty": 2}, "61.7%", 3, (1, 2, 2, 2), (3, 2, 2, 2), {"bonus": 2}),
    "just_dice": preset("action", {"action": 8}, {}, "", 8, (3,), (7,)),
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


class Reader(Person):
    def card(self, roll):
        """From the feed alone: to draw and parse a whole page for each card would be most of this suite's time."""
        return html(self.get("older")).select_one(f'[data-roll="{roll.uid}"]')


@pytest.fixture
def seat_table(site, dice, client):
    def seat(system):
        client.force_login(UserFactory(), backend="django.contrib.auth.backends.ModelBackend")
        assert client.post("/new/", {"name": "Проба", "system": system, "example_set": "on"}).status_code == 302
        campaign = Campaign.objects.get()
        gm = Reader(campaign.seats.get())
        players = [Reader(SeatFactory(campaign=campaign, name=name)) for name in ("Аня", "Боря")]
        for player, name in zip(players, ("Ярина", "Торвин"), strict=True):
            player.do("new-character", name=name, **CASES[system].sheet)
            player.character = campaign.characters.get(name=name)
        table = Table(campaign, gm, *players)
        table.case = CASES[system]
        return table

    return seat


SHIPPED = [*SYSTEMS, *presets()]


@pytest.fixture(params=SHIPPED)
def any_game(request, seat_table):
    return seat_table(request.param)


@pytest.fixture(params=[key for key in SHIPPED if key != "just_dice"])
def game(request, seat_table):
    """One with verdicts."""
    return seat_table(request.param)


@pytest.fixture
def embers(seat_table, monkeypatch):
    """One line of the registry is all that a system in code needs outside its package."""
    monkeypatch.setitem(SYSTEMS, "embers", Embers)
    load_catalogs()
    return seat_table("embers")
