"""Lays `system/` over the project, as if its files had been added to it, and registers the system."""

import sys
from importlib import import_module
from pathlib import Path

import pytest

import rules
from campaigns.models import Campaign
from characters.models import Character, Skill
from tests.support.factories import SeatFactory, UserFactory
from tests.support.table import Person, Table

FILES = Path(__file__).with_name("system")
PACKAGES = ("rules", "campaigns.systems", "characters.systems", "rolls.systems")


@pytest.fixture
def toy_system(monkeypatch, settings):
    for name in PACKAGES:
        package = import_module(name)
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(FILES.joinpath(*name.split(".")))])
    (engine,) = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"DIRS": [*engine["DIRS"], FILES / "templates"]}]
    monkeypatch.setattr(rules, "SYSTEMS", [*rules.SYSTEMS, "toy"])
    yield
    for name in PACKAGES:
        sys.modules.pop(f"{name}.toy", None)


@pytest.fixture
def toy(site, dice, toy_system, client):
    """A campaign, a skill and A's sheet, each made through its own form."""
    host = UserFactory()
    client.force_login(host, backend="django.contrib.auth.backends.ModelBackend")
    assert client.post("/new/", {"name": "Игрушка", "system": "toy"}).status_code == 302
    campaign = Campaign.objects.get(system="toy")
    gm = Person(campaign.seats.get())
    a, b = (Person(SeatFactory(campaign=campaign, name=name)) for name in ("Аня", "Боря"))
    gm.do("skills", name_ru="Жонглирование", name_en="Juggling", kind="knack")
    table = Table(campaign, gm, a, b)
    table.skill = Skill.objects.get(campaign=campaign).slug
    a.do("new-character", name="Ярина", max_hit_points=6, grit=2, **{f"skill:{table.skill}": 1})
    a.character = Character.objects.get(campaign=campaign)
    return table
