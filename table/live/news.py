"""From the events after a cursor to the frame that each page gets. Each piece is rendered once for each view of it."""

import json
from collections.abc import Collection, Hashable, Iterator

from django.db.models import prefetch_related_objects
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.functional import cached_property

from campaigns import visibility
from campaigns.models import Campaign, Event
from campaigns.viewer import Viewer
from characters.models import Character
from rolls.checks.cards import for_cards
from rolls.models import Call, LogLine, Roll
from rolls.scenes.fights import Change
from rolls.scenes.order import turns_of
from rolls.scenes.stage import SITUATIONS
from rolls.state import TableRows, TableState
from table import feed
from table.live.rows import List, Row, render_row, rows_of
from table.panels import OF_FORMS, PANELS, Layout, Page
from table.topics import EVERYTHING, Topic

FAR_BEHIND = 100  # events; past this a page gets all of its panels anew

Piece = str | int | Row  # a panel's name, a feed entry's number, or one character's line in a list
SIGNALS = {"sheets": OF_FORMS, "health": Topic.HEALTH}  # not panels: they tell open forms to fetch themselves again

# A pushed form sends its token as a header; this value makes {% csrf_token %} draw nothing.
NO_TOKEN = {"csrf_token": "NOTPROVIDED"}


def events_after(campaign_id: int, cursor: int) -> list[Event]:
    """Each comes with the campaign as it stood when they were read."""
    events = Event.objects.filter(campaign=campaign_id, number__gt=cursor).select_related("campaign")
    return list(events.order_by("number")[: FAR_BEHIND + 1])


class News:
    """Rows are shown as they are now, so sending a piece twice does no harm."""

    def __init__(
        self, campaign: Campaign, events: list[Event], *, everything: bool = False, presence: bool = False
    ) -> None:
        self.campaign, self.events, self.presence = campaign, events, presence
        self.everything = everything or len(events) > FAR_BEHIND
        self.cursor = campaign.last_event if self.everything else events[-1].number if events else None
        self._rows = TableRows(campaign)
        self._states: dict[int | None, TableState] = {}
        self._html: dict[Hashable, str] = {}
        self._frames: dict[Hashable, str | None] = {}
        self._frames_by_page: dict[Hashable, str | None] = {}

    def frame(self, page: Page) -> str | None:
        """None for a viewer who may see nothing of these events."""
        key = (page.viewer.seat_id, page.character, page.language, page.site)
        if key not in self._frames_by_page:
            self._frames_by_page[key] = self._frame_of(dict.fromkeys(self._pieces(page)), page)
        return self._frames_by_page[key]

    def _frame_of(self, pieces: Collection[Piece], page: Page) -> str | None:
        parts, signals = (
            tuple(self._render(piece, page) for piece in pieces),
            {name: name in pieces for name in SIGNALS},
        )
        if (key := (parts, *signals.values())) not in self._frames:
            frame = {"cursor": self.cursor, "html": "".join(parts), **signals}
            self._frames[key] = json.dumps(frame, ensure_ascii=False) if any(parts) else None
        return self._frames[key]

    # What changed for whom

    def _pieces(self, page: Page) -> Iterator[Piece]:
        topics = EVERYTHING if self.everything else Topic.PRESENCE if self.presence else Topic.NOTHING
        for event in () if self.everything else self.events:
            for change in self._changes(event, page):
                if isinstance(change, Topic):
                    topics |= change
                else:
                    yield change
        panels = PANELS[page.layout]
        due = [name for name, panel in panels.items() if topics == EVERYTHING or topics & panel.follows]
        yield from (name for name in due if panels[name].within not in due)
        yield from (name for name, follows in SIGNALS.items() if topics & follows)

    def _changes(self, event: Event, page: Page) -> Iterator[Topic | int | Row]:
        """The topics, the feed's entries and the rows that this page may know the event to have touched."""
        viewer = page.viewer
        match event.kind:
            case Event.Kind.ROLL if roll := self._rolls.get(event.subject):
                if visibility.roll_parts(viewer, roll) and event.secrecy <= visibility.roll_clearance(viewer, roll):
                    yield feed.entry_number(roll)
                    if roll.call:
                        # No banner tells of others' answers.
                        is_own = roll.character is None or page.plays(roll.character)
                        yield Topic.CALL | Topic.OWN_CALL if is_own else Topic.CALL
                    if roll.stored_blow and self._has_awaited(roll, page):
                        yield Topic.OWN_BLOW
                    if roll.round and roll.character and (fighter := self._characters.get(roll.character.uid)):
                        yield from rows_of(fighter, page.layout)
                        if page.plays(fighter):
                            yield Topic.OWN_PIPS | self._turn_topics(fighter, page)
            case Event.Kind.SHEET | Event.Kind.OWNER if character := self._characters.get(event.subject):
                if event.secrecy <= visibility.sheet_clearance(viewer, character):
                    if event.kind == Event.Kind.SHEET:
                        yield from rows_of(character, page.layout, List.PARTY)
                    yield from self._sheet_topics(character, page, moved=event.kind == Event.Kind.OWNER)
            case Event.Kind.HEALTH if character := self._characters.get(event.subject):
                if event.secrecy <= visibility.sheet_clearance(viewer, character):
                    yield Topic.HEALTH
                    yield from rows_of(character, page.layout, List.PARTY)
                    if page.plays(character):
                        yield Topic.OWN_HEALTH | self._turn_topics(character, page)
            case _ if event.secrecy > visibility.sheet_clearance(viewer):
                return
            case Event.Kind.OWNER:  # someone has changed sides or been deleted, which any panel may show
                yield EVERYTHING
            case Event.Kind.CALL if call := self._calls.get(event.subject):
                if self._entries[call.number].call_card(viewer):
                    yield from (call.number, self._call_topics(call, page))
            case Event.Kind.SCENE:
                yield Topic.SITUATION if event.subject == SITUATIONS else Topic.SCENE
            case Event.Kind.LINE:
                yield _line_number(event)
            case Event.Kind.FIGHT:
                yield self._fight_topics(event.subject)
            case Event.Kind.FIGHTER if (fight := self._rows.fight) and event.subject in fight.order:
                if visibility.sees_fighter(viewer, hidden=event.subject in fight.hidden):
                    yield Topic.FIGHTER
                    yield from rows_of(self._characters[event.subject], page.layout, List.ORDER)
            case Event.Kind.INVITATION | Event.Kind.ACCESS | Event.Kind.SETTINGS:
                yield Topic[event.kind.upper()]

    def _fight_topics(self, change: str) -> Topic:
        pips = Topic.PIPS if self.campaign.rules.spec.pips else Topic.NOTHING
        topics = {Change.TURN: Topic.TURN, Change.ORDER: Topic.ORDER, Change.ROUND: Topic.ROUND | pips}
        return topics.get(Change(change), Topic.FIGHT | pips) if self._rows.fight else Topic.FIGHT | pips

    def _has_awaited(self, attack: Roll, page: Page) -> bool:
        awaited = attack.blow.awaited if page.layout == Layout.PLAYER else []
        return any((each := self._rows.characters(page.viewer).get(uid)) and page.plays(each) for uid in awaited)

    def _turn_topics(self, character: Character, page: Page) -> Topic:
        return Topic.ACTING_SHEET if character.uid in self._in_the_turn(page.layout) else Topic.NOTHING

    def _call_topics(self, call: Call, page: Page) -> Topic:
        is_own = any(page.plays(each) for each in self._entries[call.number].asked)
        return Topic.CALL | Topic.OWN_CALL if is_own else Topic.CALL

    def _sheet_topics(self, character: Character, page: Page, *, moved: bool) -> Iterator[Topic]:
        yield Topic.NPC_SHEET if character.is_npc else Topic.PARTY_SHEET
        if page.plays(character):
            yield Topic.OWN_SHEET | self._turn_topics(character, page)
        if page.layout == Layout.DASHBOARD and character.pk in self._asked:
            yield Topic.AWAITED_SHEET
        if moved:
            yield Topic.OWNER
            if not character.is_npc and character.pk in self._asked:
                yield Topic.AWAITED_OWNER

    # Rendering

    def _render(self, piece: Piece, page: Page) -> str:
        viewer = page.viewer
        if isinstance(piece, int):
            view = self._entries[piece].view(viewer)
        elif isinstance(piece, Row):
            view = viewer.is_gm
        elif panel := PANELS[page.layout].get(piece):
            view = (
                page.layout,
                viewer.is_gm,
                page.site,
                (viewer.seat_id, page.character) if panel.is_personal else None,
            )
        else:
            return ""
        key = (piece, view, page.language)
        if key not in self._html:
            with translation.override(page.language):
                self._html[key] = self._draw(piece, page)
        return self._html[key]

    def _draw(self, piece: Piece, page: Page) -> str:
        viewer = Viewer(self.campaign, page.viewer.seat)
        if isinstance(piece, int):
            return render_entry(viewer, self._entries[piece].entry(viewer))
        state = self._states.setdefault(viewer.seat_id, TableState(viewer, rows=self._rows))
        if isinstance(piece, Row):
            return render_row(state, piece, NO_TOKEN)
        panel = PANELS[page.layout][piece]
        return render_to_string(panel.template, {"viewer": viewer, **panel.context(state, page), **NO_TOKEN})

    # Rows, read once

    def _subjects(self, *kinds: Event.Kind) -> list[str]:
        return [event.subject for event in self.events if event.kind in kinds]

    @cached_property
    def _rolls(self) -> dict[str, Roll]:
        if not (uids := self._subjects(Event.Kind.ROLL)):
            return {}
        rolls = for_cards(Roll.objects.filter(campaign=self.campaign, uid__in=uids))
        prefetch_related_objects([roll for roll in rolls if roll.call_id], "call")
        found: dict[int | None, Roll] = {roll.pk: roll for roll in rolls}
        for part in (roll for roll in rolls if roll.part_of_id in found):
            part.part_of = found[part.part_of_id]
        return {roll.uid: roll for roll in rolls}

    @cached_property
    def _calls(self) -> dict[str, Call]:
        if not (uids := self._subjects(Event.Kind.CALL)):
            return {}
        return {call.uid: call for call in Call.objects.filter(campaign=self.campaign, uid__in=uids)}

    @cached_property
    def _characters(self) -> dict[str, Character]:
        """With their sheets, which a roll's own `character` lacks."""
        uids = self._subjects(Event.Kind.SHEET, Event.Kind.HEALTH, Event.Kind.OWNER, Event.Kind.FIGHTER)
        uids += [roll.character.uid for roll in self._rolls.values() if roll.round and roll.character]
        found = Character.objects.filter(campaign=self.campaign, uid__in=uids).select_related("player", "borrower")
        return {each.uid: each for each in found}

    def _in_the_turn(self, layout: Layout) -> Collection[str]:
        """Whose sheets the pane of the turn draws on. The GM's has an acting NPC's targets too."""
        if (fight := self._rows.fight) is None:
            return ()
        if layout != Layout.DASHBOARD:
            return [fight.turn]
        lineup = self._rows.lineup
        acting = lineup.get(turns_of(self.campaign.rules.spec, fight, lineup.values()).acting)
        return () if acting is None else lineup if acting.is_npc else [acting.uid]

    @cached_property
    def _asked(self) -> set[int]:
        return set(Character.objects.filter(campaign=self.campaign, calls__is_open=True).values_list("pk", flat=True))

    @cached_property
    def _entries(self) -> dict[int, feed.Rows]:
        """A new roll that answers no call is an entry by itself, unless these same events call its defence."""
        called = {call.number for call in self._calls.values()}
        new = {event.number for event in self.events} - called
        said = [_line_number(event) for event in self.events if event.kind == Event.Kind.LINE]
        lines = LogLine.objects.filter(campaign=self.campaign, number__in=said) if said else ()
        heads = (roll for roll in self._rolls.values() if not (roll.call or roll.part_of_id))
        alone = feed.gather((roll for roll in heads if roll.number in new or roll.stored_blow), [], lines)
        rest = {*map(feed.entry_number, self._rolls.values()), *called} - alone.keys()
        return alone | feed.rows_numbered(self.campaign.pk, rest) if rest else alone


def _line_number(event: Event) -> int:
    return int(event.subject or event.number)


def render_entry(viewer: Viewer, entry: feed.Entry | None) -> str:
    template = "table/wall/entry.html" if viewer.is_wall else "table/feed/entry.html"
    return render_to_string(template, {"viewer": viewer, "entry": entry, **NO_TOKEN}) if entry else ""


def catch_up(page: Page, cursor: int) -> str:
    """What a page has missed. It is always sent, and so also says "you are up to date"."""
    campaign = page.viewer.campaign
    is_lost = not 0 <= cursor <= campaign.last_event  # the database was restored from a backup, say
    events = [] if is_lost or cursor == campaign.last_event else events_after(campaign.pk, cursor)
    news = News(campaign, events, everything=is_lost, presence=True)
    return news.frame(page) or json.dumps({"cursor": news.cursor, "html": ""})
