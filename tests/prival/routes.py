"""Every route of the URL configuration, who may use it, and a campaign with something behind each of its ids."""

import copy
import re
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum
from itertools import product

from django.db import transaction
from django.urls import URLResolver, reverse

from campaigns import links
from campaigns.models import Link
from characters.models import Skill
from prival import urls
from table.views import scenes
from table.views.corrections import ONE_TAP
from tests.support.blows import strike
from tests.support.factories import CharacterFactory
from tests.support.preparation import add_entry, add_plan
from tests.support.sheets import add_counter, add_item
from tests.support.table import make_table


class Door(IntEnum):
    """The least that one must be."""

    ANYONE = 0
    SIGNED_IN = 1
    SEATED = 2
    OWNER = 3  # of the character
    GM = 4
    HOST = 5
    SHUT = 6  # to everyone, as the site is set up here


def _names(door, names):
    return dict.fromkeys(names.split(), door)


DOORS = (
    _names(Door.ANYONE, "home sign-in sign-out theme language manifest healthz admin:login")
    | _names(Door.ANYONE, "join come-back link share-link wall wall-poll wall-socket")  # the token is the key
    | _names(Door.SIGNED_IN, "account device-link new-campaign restore-campaign")
    | _names(Door.SEATED, "table poll older socket characters character new-character pick-character sheet-history")
    | _names(Door.SEATED, "rules history nights recap roll-page statistics export-rolls export-party print-sheet")
    | _names(Door.SEATED, "word")
    | _names(Door.OWNER, "free-roll edit-character retire-character counter counter-step switch pin")
    | _names(Door.OWNER, "strike defend damage-dice")
    | _names(Door.GM, "blow-tap blow-damage retarget usual-defence")
    | _names(Door.OWNER, "add-condition remove-condition")
    | _names(Door.GM, "reveal-condition scene-title scene-situation scene-clock change-scene tally")
    | _names(Door.OWNER, "roll roll-apart roll-answer roll-for answer again")
    | _names(Door.OWNER, "notes new-item item edit-item count-item stow-item give-item remove-item")
    | _names(Door.OWNER, "end-turn")
    | _names(Door.GM, "muster initiative several fighter-menu")
    | _names(Door.GM, "table-counters table-counter award")
    | _names(Door.GM, "settings people change-seat change-links skills edit-skill example-set quick-npcs new-npc")
    | _names(Door.GM, "hand-over grid ask change-call camp fight fighter change-roll reward correct void defence")
    | _names(Door.GM, "import-party import-preview campaign-data export-campaign archive-campaign unarchive-campaign")
    | _names(Door.GM, "more-tiles make-npc make-playable delete-character rules-file rules-editor load-rules")
    | _names(Door.GM, "more-awaited")
    | _names(Door.GM, "challenge narrate change-line")
    | _names(Door.GM, "preparation new-plan plan-title plan-notes plan-situation plan-clock plan-cast plan-remove")
    | _names(Door.GM, "start-plan copy-plan delete-plan clear-defeated")
    | _names(Door.GM, "new-entry quick-entry bring-entry delete-entry duplicate-npc save-npc")
    | _names(Door.HOST, "gm-link reach reach-visits")
    | _names(Door.SHUT, "sign-up demo admin:campaigns_user_add")
)
# The words that may stand in an address, by route and argument.
WORDS = {
    "change-seat": {"verb": ["return", "remove", "bring-back", "promote", "demote"]},
    "change-links": {"verb": ["renew", "close", "open", "show", "renew-wall", "show-health", "hide-health"]},
    "change-call": {"verb": ["cancel", "again", "reveal-outcome", "reveal-all"]},
    "blow-tap": {"verb": ["apply", "defend"]},
    "change-roll": {"verb": [*ONE_TAP]},
    "fight": {"verb": ["enter", "scene", "reinforce", "initiative", "next", "back", "round", "end", "resume"]},
    "fighter": {"verb": ["up", "down", "move", "hide", "show", "leave"]},
    "change-scene": {"verb": [*scenes.ONE_TAP]},
    "change-line": {"verb": ["take-back", "put-back"]},
    "tally": {"verb": ["successes", "failures"]},
    "counter": {"key": ["hit_points"]},
    "counter-step": {"key": ["hit_points"]},
    "switch": {"key": ["tired"]},
    "export-rolls": {"format": ["csv", "xlsx"]},
    "export-party": {"format": ["csv", "xlsx"]},
}
# What a `uid` or a `token` names, by the part of the address before it.
KINDS = {"characters": "character", "fight": "character", "calls": "call", "rolls": "roll", "nights": "roll"}
KINDS |= {each: each for each in ("join", "link", "wall", "demo", "scene", "plans")}
BLOWS = dict.fromkeys(("defend", "blow-tap", "retarget"), "blow") | dict.fromkeys(("damage-dice", "blow-damage"), "hit")


@dataclass(frozen=True)
class Route:
    name: str
    pattern: str
    arguments: tuple[str, ...]

    @property
    def door(self):
        if self.name == "free-roll" and "uid" not in self.arguments:
            return Door.SEATED
        return DOORS.get(self.name, Door.HOST if self.name.startswith("admin:") else None)

    def kind_of(self, argument):
        if argument not in ("uid", "token"):
            return argument
        if self.name in BLOWS:
            return BLOWS[self.name]
        return KINDS[re.search(rf"([\w-]+)/<\w+:{argument}>", self.pattern)[1]]

    def paths(self, ids):
        words = WORDS.get(self.name, {})
        for values in product(*(words.get(name) or [ids[self.kind_of(name)]] for name in self.arguments)):
            kwargs = dict(zip(self.arguments, values, strict=True))
            if self.name.startswith("admin:"):
                yield reverse(self.name, kwargs=kwargs) if self.name != "admin:None" else "/admin/anything/"
            else:
                yield "/" + _filled(self.pattern, kwargs)


def _filled(pattern, kwargs):
    return re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(kwargs[found[1]]), pattern)


def _walk(patterns, namespace="", prefix="", arguments=()):
    for each in patterns:
        pattern, names = prefix + str(each.pattern), (*arguments, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            yield from _walk(each.url_patterns, f"{each.namespace}:" if each.namespace else namespace, pattern, names)
        else:
            yield Route(f"{namespace}{each.name}", pattern, names)


ROUTES = list(_walk(urls.urlpatterns))
SOCKETS = list(_walk(urls.socket_urlpatterns))


def busy_table(system, name):
    """A table in mid-fight. `ids` holds a value for each kind of argument."""
    table = make_table(system, name=name)
    gm, hero = table.gm, table.a.character
    skill = next(iter(hero.ratings))
    kind = Skill.objects.filter(system=system, slug=skill).first().kind
    own = Skill.objects.create(campaign=table.campaign, system=system, slug=f"x{hero.uid}", name_ru="Своё", kind=kind)
    CharacterFactory(campaign=table.campaign, name="Ничей")
    foe = table.npc()
    gm.do("fight", "enter", characters=[hero.uid, foe.uid])
    gm.do("add-condition", hero, name="Яд", gives="disadvantages")
    gm.do("scene-clock", name="Погоня", size=6)
    gm.do("narrate", text="Темнеет.")
    hero.refresh_from_db()
    clock, entry = table.campaign.scenes.get().clocks[0]["uid"], add_entry(table)
    roll = table.a.roll(skill)
    table.ids = {
        "campaign": table.campaign.uid,
        "character": hero.uid,
        "condition": hero.conditions[0]["uid"],
        "scene": clock,
        "plans": add_plan(table, cast={entry: 2}).uid,
        "entry": entry.uid,
        "part": entry.uid,
        "roll": roll.uid,
        "blow": strike(gm, foe, hero, skill="any").uid,
        "hit": strike(table.a, hero, foe, skill=skill).uid,
        "call": gm.ask(skill, hero).uid,
        "item": add_item(table, hero, "Факел", quantity=2),
        "key": add_counter(table, "Слава"),
        "line": table.campaign.lines.get().number,
        "seat": table.b.seat.pk,
        "slug": own.slug,
        "join": table.campaign.invitation,
        "wall": table.campaign.wall_token,
        "link": links.issue(Link.Purpose.GM).split("/")[2],
        "demo": "0" * 20,
        **dict.fromkeys(("id", "object_id", "content_type_id", "url"), gm.seat.user.pk),
        "app_label": "campaigns",
    }
    table.skill = skill
    return table


@contextmanager
def undone(client):
    """Whatever a request does, the next one finds things as they were."""
    cookies = copy.deepcopy(client.cookies)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies = cookies
