"""The cast of every test: a GM and players A and B, each with a client of their own."""

import json
from dataclasses import dataclass

from bs4 import BeautifulSoup
from django.test import Client
from django.urls import reverse

from campaigns.models import Campaign, Revision, new_uid
from campaigns.viewer import Viewer
from characters.catalog import take_example_set
from rolls.models import Call, Roll
from tests.support.factories import CampaignFactory, CharacterFactory, SeatFactory, UserFactory

HTMX = {"HX-Request": "true"}

# Each first sheet is the rulebook's own example.
SHEETS = {
    "d10": [
        ({"athletics": 2, "strength": 6, "agility": 4, "melee": 3}, {"crit_threshold": 9, "points": 2, "actions": 2}),
        ({"athletics": 3, "strength": 4, "agility": 5, "dodge": 2}, {"points": 0}),
    ],
    "step": [
        ({"acrobatics": 8, "parry": 6, "luck": 6}, {"luck": 1, "max_luck": 3}),
        ({"stealth": 12, "surgery": 6}, {"luck": 0}),
    ],
}


def html(response):
    return BeautifulSoup(response.content, "html.parser")


def text(element):
    return " ".join(element.get_text(" ").split())


def form_data(form):
    """What a browser would send for this form."""
    data = {}
    for field in form.select("input[name], select[name], textarea[name]"):
        if field.name == "select":
            value = (field.select_one("option[selected]") or field.select_one("option"))["value"]
        elif field.name == "textarea":
            value = field.text.removeprefix("\n")
        elif field.get("type") in ("checkbox", "radio"):
            if not field.has_attr("checked"):
                continue
            value = field.get("value", "on")
        else:
            value = field.get("value", "")
        data.setdefault(field["name"], []).append(value)
    return data


class Person:
    """Routes are named, and the campaign's id is filled in."""

    def __init__(self, seat, character=None):
        self.seat, self.campaign, self.character = seat, seat.campaign, character
        self.client = Client()
        self.client.force_login(seat.user, backend="django.contrib.auth.backends.ModelBackend")

    @property
    def viewer(self):
        return Viewer(Campaign.objects.get(pk=self.campaign.pk), self.seat)

    def url(self, route, *args):
        return reverse(route, args=[self.campaign.uid, *(getattr(each, "uid", each) for each in args)])

    def get(self, route="table", *args, **query):
        return self.client.get(self.url(route, *args), query)

    def page(self, route="table", *args, **query):
        response = self.get(route, *args, **query)
        assert response.status_code == 200
        return html(response)

    def post(self, route, *args, **data):
        if route in ("fight", "fighter"):  # as from a fresh page, unless the test names another fight
            data.setdefault(
                "fight", self.campaign.fights.filter(ended=False).values_list("pk", flat=True).first() or ""
            )
        return self.client.post(self.url(route, *args), data, headers=HTMX)

    def do(self, route, *args, **data):
        response = self.post(route, *args, **data)
        assert response.status_code < 400, text(html(response))
        return response

    def try_roll(self, skill, character=None, **data):
        return self.post("roll", character or self.character, skill=skill, **{"key": new_uid()} | data)

    def roll(self, skill, character=None, **data):
        response = self.try_roll(skill, character, **data)
        assert response.status_code == 200, text(html(response))
        return Roll.objects.filter(campaign=self.campaign).latest("number")

    def ask(self, skill, *characters, **data):
        self.do("ask", skill=skill, characters=[each.uid for each in characters], **data)
        return Call.objects.filter(campaign=self.campaign).latest("pk")

    def edit(self, character=None, page=None, **changes):
        """Saves the sheet's editor; `page` is one that was opened earlier."""
        character = character or self.character
        form = (page or self.page("edit-character", character)).select_one("form:has([name=seen])")
        return self.client.post(self.url("edit-character", character), form_data(form) | changes)

    def correct(self, roll, **changes):
        form = self.page("correct", roll).select_one("main form")
        response = self.do("correct", roll, **form_data(form) | changes)
        roll.refresh_from_db()
        return response

    def card(self, roll):
        return self.page().select_one(f'[data-roll="{roll.uid}"]')

    def poll(self, cursor, **query):
        return json.loads(self.get("poll", cursor=cursor, **query).content)


@dataclass
class Table:
    campaign: Campaign
    gm: Person
    a: Person
    b: Person

    @property
    def cursor(self):
        return Campaign.objects.get(pk=self.campaign.pk).last_event

    @property
    def wall_url(self):
        return reverse("wall", args=[Campaign.objects.get(pk=self.campaign.pk).wall_token])

    def npc(self, name="Стражник", flat=6, **fields):
        return CharacterFactory(campaign=self.campaign, name=name, is_npc=True, numbers={"flat": flat}, **fields)

    def set_rules(self, **changes):
        self.set(revision=Revision.of(self.campaign, self.gm.viewer.campaign.rules.table_rules | changes))

    def set(self, **fields):
        Campaign.objects.filter(pk=self.campaign.pk).update(**fields)


def make_table(system, **fields):
    campaign = CampaignFactory(system=system, **fields)
    gm = Person(SeatFactory(campaign=campaign, user=UserFactory(), name="Мастер", is_gm=True))
    take_example_set(gm.viewer)
    players = []
    for name, hero, (ratings, numbers) in zip(("Аня", "Боря"), ("Ярина", "Торвин"), SHEETS[system], strict=True):
        seat = SeatFactory(campaign=campaign, name=name)
        sheet = CharacterFactory(campaign=campaign, player=seat, name=hero, ratings=dict(ratings), numbers=numbers)
        players.append(Person(seat, sheet))
    return Table(campaign, gm, *players)


def stat(character, key):
    character.refresh_from_db()
    return character.stats[key]


def set_stats(character, **numbers):
    character.refresh_from_db()
    character.stats |= numbers
    character.save()
