"""The live parts of a page. Each has one template, which the page and the push both use."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from django.urls import reverse

from campaigns import visibility
from campaigns.language import localized, say
from campaigns.refusals import NotFound
from campaigns.seats import seats_of
from campaigns.tables import wall_invitation_seconds
from campaigns.viewer import Viewer
from characters.models import Character
from rolls.calls.waiting import open_calls, waiting_for
from rolls.checks.attempts import blank_attempt
from rolls.checks.chips import in_force
from rolls.checks.previews import preview_for
from rolls.inputs import with_inputs
from rolls.models import Call
from rolls.scenes.order import order_of
from rolls.scenes.stage import shown_scene
from rolls.state import TableState
from rules.spec import Spec
from table import blows, feed, fighting, wall
from table.live import presence
from table.tiles import Group
from table.topics import Topic

Context = dict[str, Any]

FIRST_AWAITED = 8  # of one call, on the dashboard; the rest are fetched when opened


class Layout(StrEnum):
    PLAYER = "player"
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
        return Layout.DASHBOARD if self.viewer.is_gm and not self.character else Layout.PLAYER

    def plays(self, character: Character) -> bool:
        """The dashboard plays everyone."""
        is_here = self.layout == Layout.DASHBOARD or character.uid == self.character
        return is_here or self.viewer.sits_at(character.player_id, character.borrower_id)


def own_characters(state: TableState) -> list[Character]:
    """Own before borrowed and oldest first, so that a new one does not take the page over."""
    own = [each for each in state.characters.values() if state.viewer.sits_at(each.player_id, each.borrower_id)]
    return sorted(own, key=lambda each: (not state.viewer.sits_at(each.player_id), each.pk))


def _shown_character(state: TableState, page: Page) -> Character | None:
    try:
        return state.character(page.character) if page.character else next(iter(own_characters(state)), None)
    except NotFound:  # deleted, or closed to this viewer, since the page was opened
        return None


def sheet(state: TableState, page: Page) -> Context:
    own, character = own_characters(state), _shown_character(state, page)
    if character is None:
        return {"is_gone": True} if page.character else {"free": [each for each in state.sheets if each.is_free]}
    shown = state.sheet(character)
    lines = sorted(shown.ratings.skills, key=lambda line: (line.ref not in shown.pins, line.value is None))
    chips = in_force(state, character, in_secret=character.is_npc)
    rows = [shown.ratings.row(line, chips) | {"is_pinned": line.ref in shown.pins} for line in lines]
    others = [(each.uid, each.name) for each in own if each != character]
    first = sum(line.ref in shown.pins or line.value is not None for line in lines)
    return {
        "sheet": shown,
        "first_rows": rows[:first],
        "other_rows": sorted(rows[first:], key=lambda row: bool(row.get("is_locked"))),
        "pips": state.pips(character),
        "others": others,
    }


def part_of_sheet(state: TableState, page: Page) -> Context:
    character = _shown_character(state, page)
    return {"sheet": state.sheet(character), "pips": state.pips(character)} if character else {}


def party(state: TableState, page: Page) -> Context:
    seats = seats_of(state.campaign)
    online = presence.online(seat.pk for seat in seats)
    playing = {each.seat_id for each in state.sheets}
    return {
        "members": [(each, each.seat_id in online) for each in state.sheets if not each.is_npc],
        "others": [(seat.name, seat.is_gm, seat.pk in online) for seat in seats if seat.pk not in playing],
        "online": len(online),
        "seats": len(seats),
    }


def roster(state: TableState, page: Page) -> Context:
    """The party as the GM runs it."""
    others = [(name, is_gm, online) for name, is_gm, online in party(state, page)["others"] if not is_gm]
    return {"group": Group(state, of_npcs=False), "others": others}


def npcs(state: TableState, page: Page) -> Context:
    return {"group": Group(state, of_npcs=True)}


def fight(state: TableState, page: Page) -> Context:
    return {"order": order_of(state)}


def players_fight(state: TableState, page: Page) -> Context:
    return fighting.players_turn(state, with_order=True)


def scene(state: TableState, page: Page) -> Context:
    return {"scene": shown_scene(state.viewer, state.catalog, state.scene)}


def _switches(spec: Spec, call: Call) -> dict[str, str]:
    """The inputs that get a button of their own on a defence's banner, with their labels."""
    if spec.defence is None or not spec.defence.switch or call.inputs.get(spec.defence.switch):
        return {}
    is_defence = call.attack_id is not None or any(each in call.inputs.items() for each in spec.defence.inputs.items())
    return {spec.defence.switch: say(spec.inputs_by_key[spec.defence.switch].label)} if is_defence else {}


def _answers_for(viewer: Viewer, page: Page, character: Character) -> bool:
    is_here = viewer.is_gm and page.character in ("", character.uid)
    return is_here or viewer.sits_at(character.player_id, character.borrower_id)


def _asking(state: TableState, call: Call, character: Character) -> Context | None:
    """A way to answer for one awaited character."""
    side = call.side_of(character)
    line = state.sheet(character).ratings.line(side.skill)
    if line is None:
        return None
    return {
        "uid": character.uid,
        "name": character.name,
        "skill": line.ref,
        "title": localized(side.skill_names),
        "inputs": feed.describe(state.viewer, call, side.inputs),
        "preview": preview_for(
            state, character, with_inputs(state, blank_attempt(state, character, line, call), {}, character), call
        ),
        "switches": _switches(state.spec, call),
    }


def askings(state: TableState, call: Call, characters: Iterable[Character]) -> list[Context]:
    return [asking for each in characters if (asking := _asking(state, call, each))]


def calls(state: TableState, page: Page) -> Context:
    shown, viewer = [], state.viewer
    for call in open_calls(viewer):
        awaited = [each for each in waiting_for(call) if visibility.sees_asked(viewer, call, each)]
        own = [each for each in awaited if _answers_for(viewer, page, each)]
        more = max(0, len(own) - FIRST_AWAITED) if page.layout == Layout.DASHBOARD else 0
        first = askings(state, call, own[: len(own) - more])
        is_shown = first or more or (awaited and page.layout == Layout.WALL)
        if is_shown and (card := feed.call_card(viewer, call)):
            shown.append((card, first, more))
    return {"calls": shown}


def waiting_blows(state: TableState, page: Page) -> Context:
    return {"banners": blows.banners(state, page.plays)}


def invitation(state: TableState, page: Page) -> Context:
    campaign = state.campaign
    if not visibility.sees_invitation(state.viewer, on_wall=bool(seconds := wall_invitation_seconds(campaign))):
        return {}
    context: Context = {"seconds": seconds}
    if campaign.invitation_open:
        context["join_url"] = page.site + reverse("join", args=[campaign.invitation])
    if state.viewer.is_gm:
        context["back_url"] = page.site + reverse("join", args=[campaign.invitation])
        context["wall_url"] = page.site + reverse("wall", args=[campaign.wall_token])
    return context


def entries(state: TableState, page: Page) -> Context:
    shown, has_more = feed.page_of(state.viewer)
    return {"entries": shown, "has_more": has_more}


def wall_entries(state: TableState, page: Page) -> Context:
    return {"entries": wall.latest_entries(state.viewer), "most": wall.ENTRIES}


def wall_party(state: TableState, page: Page) -> Context:
    return {"party": wall.party_health(state)}


@dataclass(frozen=True)
class Panel:
    template: str
    context: Callable[[TableState, Page], Context]
    follows: Topic  # it is pushed again on any of these
    is_personal: bool = False  # otherwise one rendering serves every page of a layout and role
    within: str = ""  # the panel that draws this one too, and whose push makes this one's needless


def _of_state(context: Callable[[TableState], Context]) -> Callable[[TableState, Page], Context]:
    return lambda state, page: context(state)


NAME = Panel("campaigns/name.html", lambda state, page: {}, Topic.SETTINGS)
SCENE = Panel("table/scene/shown.html", scene, Topic.SCENE | Topic.SETTINGS)
OF_PARTY = Topic.OWNER | Topic.PRESENCE | Topic.ACCESS | Topic.SETTINGS
OF_OWN_SHEET = Topic.OWN_SHEET | Topic.SITUATION | Topic.PIPS | Topic.OWNER | Topic.SETTINGS
OF_OWN_ODDS = OF_OWN_SHEET | Topic.OWN_PIPS
OF_TILES = Topic.OWNER | Topic.FIGHT | Topic.SETTINGS  # a change to one sheet pushes its tile alone
OF_FIGHT = Topic.FIGHT | Topic.ORDER | Topic.OWNER | Topic.SETTINGS  # a turn or a hit point pushes its rows alone
OF_TURN = Topic.TURN | Topic.ROUND | Topic.FIGHTER
OF_WHOLE_FIGHT = OF_FIGHT | OF_TURN

PANELS: dict[Layout, dict[str, Panel]] = {
    Layout.PLAYER: {
        "name": NAME,
        "scene": SCENE,
        "sheet": Panel("table/player/sheet.html", sheet, OF_OWN_SHEET | Topic.ACCESS, is_personal=True),
        "head": Panel("table/player/head.html", part_of_sheet, Topic.OWN_HEALTH, is_personal=True, within="sheet"),
        "states": Panel("characters/states.html", part_of_sheet, Topic.OWN_PIPS, is_personal=True, within="sheet"),
        "party": Panel("table/player/party.html", party, OF_PARTY),
        "blows": Panel("table/blows/banners.html", waiting_blows, OF_OWN_ODDS | Topic.OWN_BLOW, is_personal=True),
        "calls": Panel("table/player/calls.html", calls, OF_OWN_ODDS | Topic.OWN_CALL, is_personal=True),
        "fight": Panel("table/player/fight.html", players_fight, OF_FIGHT, is_personal=True),
        "turn": Panel(
            "table/player/turn.html",
            _of_state(fighting.players_turn),
            OF_TURN | Topic.ACTING_SHEET | Topic.SITUATION,
            is_personal=True,
            within="fight",
        ),
        "feed": Panel("table/feed/feed.html", entries, Topic.AWAITED_OWNER, is_personal=True),
    },
    Layout.DASHBOARD: {
        "name": NAME,
        "scene": Panel("table/scene/strip.html", scene, SCENE.follows),
        "party": Panel("table/dashboard/party.html", roster, OF_TILES | Topic.PRESENCE | Topic.ACCESS),
        "npcs": Panel("table/dashboard/npcs.html", npcs, OF_TILES),
        "calls": Panel(
            "table/dashboard/calls.html",
            calls,
            Topic.CALL | Topic.SITUATION | Topic.AWAITED_SHEET | Topic.OWNER | Topic.PIPS | Topic.SETTINGS,
        ),
        "fight": Panel("table/dashboard/fight.html", _of_state(fighting.gms_list), OF_FIGHT | Topic.PIPS),
        "start": Panel("table/fight/start.html", _of_state(fighting.gms_start), Topic.SCENE, within="fight"),
        "round": Panel("table/fight/round.html", _of_state(fighting.gms_round), OF_TURN, within="fight"),
        "turn": Panel(
            "table/fight/turn.html",
            _of_state(fighting.gms_turn),
            OF_WHOLE_FIGHT | Topic.ACTING_SHEET | Topic.SITUATION,
        ),
        "invitation": Panel("table/dashboard/invitation.html", invitation, Topic.INVITATION),
        "feed": Panel("table/feed/feed.html", entries, Topic.NOTHING),
    },
    Layout.WALL: {
        "name": NAME,
        "scene": SCENE,
        "calls": Panel("table/wall/calls.html", calls, Topic.CALL | Topic.OWNER | Topic.SETTINGS),
        "fight": Panel("table/wall/fight.html", fight, OF_WHOLE_FIGHT),
        "invitation": Panel("table/wall/invitation.html", invitation, Topic.INVITATION),
        "party": Panel(
            "table/wall/party.html", wall_party, Topic.PARTY_SHEET | Topic.HEALTH | Topic.INVITATION | Topic.SETTINGS
        ),
        "feed": Panel("table/wall/feed.html", wall_entries, Topic.NOTHING),
    },
}

# Open forms are not pushed. On these topics they fetch their odds again.
OF_FORMS = Topic.SITUATION | Topic.ANY_SHEET | Topic.OWN_PIPS | Topic.PIPS | Topic.SETTINGS
