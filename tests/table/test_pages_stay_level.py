"""After every action, an open page with its frames applied says the same as a fresh load."""

import json
from copy import copy

from bs4 import BeautifulSoup
from django.test import Client

from rolls.models import Call
from tests.support.factories import CharacterFactory
from tests.support.table import html, text

PANELS = ("sheet", "party", "npcs", "calls", "fight", "turn.acting", "turn[hidden]")


class OpenPage:
    def __init__(self, client, path):
        self.client, self.path = client, path
        page = html(client.get(path))
        self.cursor, self.parts = page.select_one("#connection")["data-cursor"], self.parts_of(page)

    @property
    def words(self):
        return {name: text(part) for name, part in self.parts.items()}

    @staticmethod
    def parts_of(markup):
        return {
            each["id"]: each for each in markup.select(", ".join(["[data-entry]", *(f"#{name}" for name in PANELS)]))
        }

    def catch_up(self):
        frame = json.loads(self.client.get(f"{self.path}poll/?cursor={self.cursor}").content)
        markup = BeautifulSoup(frame["html"], "html.parser")
        if markup.select("#feed"):
            self.parts = {name: part for name, part in self.parts.items() if not part.has_attr("data-entry")}
        for piece in markup.find_all(id=True, recursive=False):
            for old in filter(None, (part.find(id=piece["id"]) for part in self.parts.values())):
                old.replace_with(copy(piece))
        self.parts |= self.parts_of(markup)
        self.cursor = frame["cursor"] or self.cursor


def play(table, evening):
    home = table.gm.url("table")
    pages = {name: OpenPage(getattr(table, name).client, home) for name in ("gm", "a", "b")}
    pages["wall"] = OpenPage(Client(), table.wall_url)
    for step, _done in enumerate(evening):
        for name, page in pages.items():
            page.catch_up()
            fresh = OpenPage(page.client, page.path).words
            kept = {part: page.words.get(part) for part in fresh} if name == "wall" else page.words  # it trims its own
            assert kept == fresh, f"{name} after step {step}"


def test_calls_loans_and_retirement(step):
    gm, a, b, hero = step.gm, step.a, step.b, step.a.character

    def evening():
        yield (secret := gm.ask("stealth", hero, audience="private"))
        yield gm.do("hand-over", hero, player=a.seat.pk, borrower=b.seat.pk)
        yield (answer := b.roll("stealth", hero, call=secret.uid))
        yield gm.do("hand-over", hero, player=a.seat.pk, borrower="")
        yield gm.do("change-roll", answer, "reveal-outcome")
        yield gm.do("camp", day=1)
        yield gm.do("void", a.roll("luck"))
        yield gm.edit(hero, name="Иная")
        yield gm.do("retire-character", hero)
        yield gm.do("retire-character", hero, retired="no")
        yield a.do("pick-character", CharacterFactory(campaign=step.campaign))

    play(step, evening())


def test_a_fight(d10):
    gm, a, b, guard = d10.gm, d10.a, d10.b, d10.npc()

    def evening():
        yield gm.do("fight", "enter", characters=[guard.uid, a.character.uid, b.character.uid], hidden=guard.uid)
        yield gm.do("fighter", guard, "show")
        yield (attack := gm.roll("any", guard, kind="attack", target=b.character.uid))
        yield gm.do("defence", attack, defender=b.character.uid, skill="dodge")
        yield gm.do("defence", attack, defender=a.character.uid, skill="dodge")
        yield a.roll("dodge", call=Call.objects.get().uid, reaction="on")
        yield gm.correct(attack, bonus=9)
        yield gm.do("void", a.roll("melee", spend="on"))
        yield gm.do("fight", "round", seen=f"1:{guard.uid}")
        yield gm.edit(guard, name="Капитан")
        yield gm.do("fight", "next", seen=f"2:{guard.uid}")
        yield gm.do("fight", "initiative")
        yield gm.do("add-condition", guard, name="Страх", rounds=1)
        yield gm.edit(guard, max_hit_points=5, hit_points=5)
        yield gm.do("counter", guard, "hit_points", amount=1, direction=-1)
        yield gm.do("counter", guard, "hit_points", amount=4, direction=-1)
        yield gm.do("fighter", guard, "hide")
        yield gm.do("fighter", b.character, "leave")
        yield gm.do("fight", "end")

    play(d10, evening())


def test_hit_points_while_a_call_and_a_fight_are_open(d10):
    gm, a, hero = d10.gm, d10.a, d10.a.character

    def down_and_up():
        for amount, direction in ((1, -1), (9, -1), (1, -1), (8, -1), (1, -1), (1, 1), (19, 1)):  # 9 of 20 is wounded
            yield gm.do("counter", hero, "hit_points", amount=amount, direction=direction)

    def evening():
        yield gm.ask("stealth", hero)
        yield from down_and_up()
        yield gm.do("fight", "enter", characters=[d10.npc().uid, hero.uid])
        yield a.roll("melee", kind="attack")
        yield from down_and_up()

    play(d10, evening())
