"""The live parts of a page. Each has one template, which the page and the push both use."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from django.http import Http404
from django.urls import reverse

from campaigns import visibility
from campaigns.seats import seats_of
from campaigns.tables import wall_invitation_seconds
from campaigns.viewer import Viewer
from characters.models import Character
from rolls import feed
from rolls.fights import order_of, resumable
from rolls.live import presence
from rolls.models import Call
from rolls.previews import preview_for
from rolls.scene import Scene

WALL_ENTRIES = 5

Context = dict[str, Any]


class Layout(StrEnum):
    TABLE = "table"
    DASHBOARD = "dashboard"
    WALL = "wall"


@dataclass(frozen=True, slots=True)
class Page:
    """What one open page shows."""

    viewer: Viewer
    character: str  # a uid; blank for the viewer's own
    language: str
    site: str  # the address to put into links for other devices

    @property
    def layout(self) -> Layout:
        if self.viewer.is_wall:
            return Layout.WALL
        return Layout.DASHBOARD if self.viewer.is_gm and not self.character else Layout.TABLE


def own_characters(scene: Scene) -> list[Character]:
    """Own before borrowed and oldest first, so that a new one does not take the page over."""
    own = [each for each in scene.characters.values() if scene.viewer.sits_at(each.player_id, each.borrower_id)]
    return sorted(own, key=lambda each: (not scene.viewer.sits_at(each.player_id), each.pk))


def sheet(scene: Scene, page: Page) -> Context:
    own = own_characters(scene)
    try:
        character = scene.character(page.character) if page.character else next(iter(own), None)
    except Http404:  # deleted, or closed to this viewer, since the page was opened
        return {"is_gone": True}
    if character is None:
        return {"free": [each for each in scene.sheets if each.is_free]}
    shown = scene.sheet(character)
    lines = sorted(shown.ratings.skills, key=lambda line: (line.ref not in shown.pins, line.value is None))
    rows = [
        {"line": line, "is_pinned": line.ref in shown.pins} | scene.system.row(scene.attempt(shown.ratings, line))
        for line in lines
    ]
    others = [(each.uid, each.name) for each in own if each != character]
    first = sum(line.ref in shown.pins or line.value is not None for line in lines)
    return {
        "sheet": shown,
        "first_rows": rows[:first],
        "other_rows": sorted(rows[first:], key=lambda row: bool(row.get("is_locked"))),
        "pips": scene.pips(character),
        "others": others,
    }


def party(scene: Scene, page: Page) -> Context:
    seats = seats_of(scene.campaign)
    online = presence.online(seat.pk for seat in seats)
    playing = {each.seat_id for each in scene.sheets}
    return {
        "members": [(each, each.seat_id in online) for each in scene.sheets if not each.is_npc],
        "others": [(seat.name, seat.is_gm, seat.pk in online) for seat in seats if seat.pk not in playing],
        "online": len(online),
        "seats": len(seats),
    }


def roster(scene: Scene, page: Page) -> Context:
    """The party as the GM runs it."""
    context = party(scene, page)
    context["members"] = [(each, online, scene.pips(scene.characters[each.uid])) for each, online in context["members"]]
    context["others"] = [(name, is_gm, online) for name, is_gm, online in context["others"] if not is_gm]
    return context


def npcs(scene: Scene, page: Page) -> Context:
    return {"npcs": [(each, scene.pips(scene.characters[each.uid])) for each in scene.sheets if each.is_npc]}


def fight(scene: Scene, page: Page) -> Context:
    context: Context = {
        "order": order_of(scene),
        "has_camp": bool(scene.system.camp_hook),
        "day": scene.campaign.day + 1,
    }
    if scene.viewer.is_gm:
        context["outside"] = [each for each in scene.sheets if not scene.is_fighting(scene.characters[each.uid])]
        if scene.fight:
            context |= {"fight_id": scene.fight.pk, "seen": f"{scene.fight.round}:{scene.fight.turn}"}
        elif ended := resumable(scene.viewer):
            context["ended"] = {"id": ended.pk, "round": ended.round}
    return context


def _asking(scene: Scene, page: Page, call: Call, uid: str) -> Context | None:
    """A way to answer for one awaited character, if this page plays it."""
    character = next(each for each in call.characters.all() if each.uid == uid)
    is_here = scene.viewer.is_gm and page.character in ("", uid)
    if not (is_here or scene.viewer.sits_at(character.player_id, character.borrower_id)):
        return None
    line = scene.sheet(character).ratings.line(call.skill)
    if line is None:
        return None
    return {
        "uid": uid,
        "name": character.name,
        "skill": line.ref,
        "preview": preview_for(scene, character, line, {}, call),
        "switches": scene.system.answer_switches(call.conditions),
    }


def calls(scene: Scene, page: Page) -> Context:
    shown = []
    for call in feed.open_calls(scene.viewer):
        if (card := feed.call_card(scene.viewer, call)) and card.waiting:
            askings = [asking for uid, _name in card.waiting if (asking := _asking(scene, page, call, uid))]
            if askings or page.layout == Layout.WALL:
                shown.append((card, askings))
    return {"calls": shown}


def invitation(scene: Scene, page: Page) -> Context:
    campaign = scene.campaign
    if not visibility.sees_invitation(scene.viewer, on_wall=bool(seconds := wall_invitation_seconds(campaign))):
        return {}
    context: Context = {"seconds": seconds}
    if campaign.invitation_open:
        context["join_url"] = page.site + reverse("join", args=[campaign.invitation])
    if scene.viewer.is_gm:
        context["wall_url"] = page.site + reverse("wall", args=[campaign.wall_token])
    return context


def entries(scene: Scene, page: Page) -> Context:
    shown, has_more = feed.page_of(scene.viewer, size=WALL_ENTRIES if scene.viewer.is_wall else feed.PAGE)
    return {"entries": shown, "has_more": has_more}


@dataclass(frozen=True)
class Panel:
    template: str
    context: Callable[[Scene, Page], Context]
    is_personal: bool = False  # otherwise one rendering serves every page of a layout and role


NAME = Panel("campaigns/name.html", lambda scene, page: {})

PANELS: dict[Layout, dict[str, Panel]] = {
    Layout.TABLE: {
        "name": NAME,
        "sheet": Panel("rolls/table/sheet.html", sheet, is_personal=True),
        "party": Panel("rolls/table/party.html", party),
        "calls": Panel("rolls/table/calls.html", calls, is_personal=True),
        "fight": Panel("rolls/table/fight.html", fight, is_personal=True),
        "feed": Panel("rolls/feed/feed.html", entries, is_personal=True),
    },
    Layout.DASHBOARD: {
        "name": NAME,
        "party": Panel("rolls/dashboard/party.html", roster),
        "npcs": Panel("rolls/dashboard/npcs.html", npcs),
        "calls": Panel("rolls/dashboard/calls.html", calls),
        "fight": Panel("rolls/dashboard/fight.html", fight),
        "invitation": Panel("rolls/dashboard/invitation.html", invitation),
        "feed": Panel("rolls/feed/feed.html", entries),
    },
    Layout.WALL: {
        "name": NAME,
        "calls": Panel("rolls/wall/calls.html", calls),
        "fight": Panel("rolls/wall/fight.html", fight),
        "invitation": Panel("rolls/wall/invitation.html", invitation),
        "feed": Panel("rolls/wall/feed.html", entries),
    },
}
