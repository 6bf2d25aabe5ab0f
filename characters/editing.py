"""Actions that change what is written on a sheet. Each change goes into its history."""

from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.events import action, append, gm_action
from campaigns.language import say
from campaigns.models import NAME_LENGTH, Event, Secrecy
from campaigns.numbers import Change
from campaigns.parameters import unknown
from campaigns.refusals import Forbidden, Refusal
from campaigns.viewer import Viewer
from characters import permissions
from characters.accepted import require_accepted_fields
from characters.catalog import Catalog
from characters.counters import counters_of
from characters.fallen import is_down
from characters.fields import read_field, write_field
from characters.items import MAX_ITEMS
from characters.models import Character, SheetChange
from characters.rule_fields import stat_fields
from characters.sheets import find_character
from rules.spec import POINTS, Counter

MAX_CHARACTERS = 1000  # and as many NPCs in play
MAX_SHEETS = 10_000  # with the NPCs that are out of play; a campaign file holds no more
MAX_BESTIARY = 300
MAX_RATINGS = 500


class Clash(Refusal):
    """Someone else changed these fields since the editor's form was drawn."""

    def __init__(self, current: dict[str, Any]) -> None:
        message = _("Someone else has just changed this sheet. Check the marked fields and save again.")
        super().__init__(message, code="clash")
        self.current = current


def announce(
    viewer: Viewer, character: Character, kind: Event.Kind = Event.Kind.SHEET, secrecy: int = Secrecy.TABLE
) -> None:
    append(viewer.campaign, kind, character.uid, Secrecy.GM if character.is_npc else secrecy)


def announce_name(viewer: Viewer, character: Character) -> None:
    """A name also stands in a fight's order and on the calls that wait for it."""
    append(viewer.campaign, Event.Kind.FIGHTER, character.uid)
    for uid in character.calls.filter(is_open=True).values_list("uid", flat=True):
        append(viewer.campaign, Event.Kind.CALL, uid, Secrecy.GM if character.is_npc else Secrecy.TABLE)


def record(viewer: Viewer, character: Character, changes: dict[str, Any], **origin: str) -> None:
    """Writes and logs changes that have been permitted. Call it inside an action."""
    old = {name: read_field(character, name) for name in changes}
    changed = {name: value for name, value in changes.items() if value != old[name]}
    if not changed:
        return
    spec = viewer.campaign.rules.spec
    hidden_before, was_down = list(character.hidden_skills), is_down(spec, character)
    warned_before = viewer.campaign.rules.warnings(character.stats)
    for name, value in changed.items():
        write_field(character, name, value)
    character.save()
    counters = counters_of(viewer.campaign)
    hidden = hidden_before + character.hidden_skills
    lines = SheetChange.objects.bulk_create(
        SheetChange(
            character=character,
            author=viewer.name,
            field=name,
            old=old[name],
            new=value,
            **origin,
            secrecy=counters[name].secrecy if name in counters else visibility.field_secrecy(name, hidden),
        )
        for name, value in changed.items()
    )
    # Hiding a rating that players could see takes it off their pages.
    toggled = set(hidden_before) ^ set(character.hidden_skills)
    was_seen = any(
        ref in hidden_before or old.get(f"skill:{ref}", character.ratings.get(ref)) is not None for ref in toggled
    )
    kind, is_health = Event.Kind.SHEET, spec.health is not None and changed.keys() == {spec.health.key}
    if "name" in changed:
        kind = Event.Kind.OWNER
        announce_name(viewer, character)
    if is_down(spec, character) != was_down:  # all that a fight's order tells of hit points
        append(viewer.campaign, Event.Kind.FIGHTER, character.uid)
    elif is_health and viewer.campaign.rules.warnings(character.stats) == warned_before:
        kind = Event.Kind.HEALTH
    announce(viewer, character, kind, Secrecy.TABLE if was_seen else min(line.secrecy for line in lines))


def _check_bounds(viewer: Viewer, character: Character, changes: dict[str, Any]) -> dict[str, Any]:
    """A lowered maximum takes its counter down with it; a counter typed above its maximum is refused."""
    changes = dict(changes)
    stats = character.stats | changes
    for counter in viewer.campaign.rules.spec.counters:
        maximum = stats.get(counter.maximum)
        is_first_maximum = maximum and character.stats.get(counter.maximum) is None
        if counter.starts_full and is_first_maximum and not stats.get(counter.key) and counter.key not in changes:
            changes[counter.key] = maximum  # or the sheet would count as wounded
        elif maximum is not None and (stats.get(counter.key) or 0) > maximum:
            if counter.key in changes:
                raise Refusal(
                    _("%(counter)s: more than the maximum of %(maximum)d.")
                    % {"counter": say(counter.label), "maximum": maximum},
                    code="over_maximum",
                )
            changes[counter.key] = maximum
    ratings = {f"skill:{ref}": value for ref, value in character.ratings.items()} | changes
    if sum(name.startswith("skill:") and value is not None for name, value in ratings.items()) > MAX_RATINGS:
        raise Refusal(
            _("The limit of ratings on one sheet is %(limit)d.") % {"limit": MAX_RATINGS}, code="too_many_ratings"
        )
    require_room_for_gear(character, changes)
    return changes


def require_room_for_gear(character: Character, changes: dict[str, Any]) -> None:
    trial = Character(gear=character.gear)
    for name, value in changes.items():
        if name == "damage" or name.startswith("item:"):
            write_field(trial, name, value)
    if len(trial.gear) > max(MAX_ITEMS, len(character.gear)):
        raise Refusal(_("The limit of items on one sheet is %(limit)d.") % {"limit": MAX_ITEMS}, code="too_many_items")


def require_room(viewer: Viewer, *, is_npc: bool, count: int = 1, is_new: bool = True, in_play: bool = True) -> None:
    sheets = Character.objects.filter(campaign=viewer.campaign)
    if is_new and sheets.count() + count > MAX_SHEETS:
        message = _("The limit of sheets in a campaign, with those out of play, is %(limit)d.")
        raise Refusal(message % {"limit": MAX_SHEETS}, code="too_many_sheets")
    counted = sheets.filter(is_npc=True, retired=False) if is_npc else sheets.filter(is_npc=False)
    if in_play and counted.count() + count > MAX_CHARACTERS:
        raise Refusal(
            _("The limit of characters in a campaign is %(limit)d.") % {"limit": MAX_CHARACTERS},
            code="too_many_characters",
        )


def require_room_in_bestiary(viewer: Viewer, count: int = 1) -> None:
    require_room(viewer, is_npc=True, count=count, in_play=False)
    if viewer.campaign.characters.filter(in_bestiary=True).count() + count > MAX_BESTIARY:
        message = _("The limit of sheets in the bestiary is %(limit)d.")
        raise Refusal(message % {"limit": MAX_BESTIARY}, code="bestiary_full")


@action
def create(viewer: Viewer, values: dict[str, Any], *, is_npc: bool = False, in_bestiary: bool = False) -> Character:
    """A player's character is theirs. A GM's is an NPC, or waits for a player to pick it."""
    catalog, is_npc = Catalog(viewer.campaign), is_npc or in_bestiary
    if not viewer.is_gm and (is_npc or any(permissions.is_gm_field(name, catalog) for name in values)):
        raise Forbidden(_("Only the GM can do this."), code="gm_only")
    require_accepted_fields(catalog, values)
    if in_bestiary:
        require_room_in_bestiary(viewer)
    else:
        require_room(viewer, is_npc=is_npc)
    character = Character(campaign=viewer.campaign, is_npc=is_npc, player=None if viewer.is_gm else viewer.seat)
    character.in_bestiary = character.retired = in_bestiary
    character.stats = catalog.spec.default_stats
    values = dict(values)
    for counter in catalog.spec.counters:
        if values.get(counter.key) is None:
            values[counter.key] = (values.get(counter.maximum) or 0) if counter.starts_full else 0
    for name, value in _check_bounds(viewer, character, values).items():
        write_field(character, name, value)
    character.save()
    character.changes.create(author=viewer.name, field="created", secrecy=Secrecy.TABLE)
    announce(viewer, character, Event.Kind.OWNER)
    return character


def names_for_copies(viewer: Viewer, name: str, copies: int, *, in_bestiary: bool = False) -> list[str]:
    """Copies are numbered on from those that are already there."""
    beside = viewer.campaign.characters.filter(is_npc=True, retired=in_bestiary, in_bestiary=in_bestiary)
    taken = set(beside.values_list("name", flat=True))
    if copies == 1 and name not in taken:
        return [name]
    numbered = (f"{name[: NAME_LENGTH - 5]} {number}" for number in range(1, MAX_CHARACTERS + copies + 2))
    return [each for each in numbered if each not in taken][:copies]


@gm_action
def create_npcs(viewer: Viewer, name: str, copies: int, values: dict[str, Any]) -> list[Character]:
    return [create(viewer, values | {"name": each}, is_npc=True) for each in names_for_copies(viewer, name, copies)]


def _after_changes(viewer: Viewer, character: Character, values: dict[str, Any]) -> dict[str, int]:
    """What each `Change` among the values makes of today's number. A counter moves as it does by `adjust`."""
    spec = viewer.campaign.rules.spec
    amounts = {name: value.amount for name, value in values.items() if isinstance(value, Change)}
    totals = {name: (character.stats.get(name) or 0) + amount for name, amount in amounts.items()}
    stats = character.stats | values | totals
    for counter in spec.counters:
        if counter.key in totals:
            _require_enough(counter, character.stats.get(counter.key) or 0, amounts[counter.key])
            totals[counter.key] = _within(totals[counter.key], stats.get(counter.maximum))
        if counter.maximum in totals:
            field = stat_fields(spec)[counter.maximum]
            try:
                field.run_validators(totals[counter.maximum])
            except ValidationError as error:
                raise Refusal(f"{field.label}: {error.messages[0]}", code="wrong_value") from None
    return totals


def _within(value: int, maximum: int | None) -> int:
    return max(0, min(POINTS.most if maximum is None else maximum, value))


def _require_enough(counter: Counter, value: int, amount: int) -> None:
    if counter.is_spent and value + amount < 0:
        raise not_enough(say(counter.label), value)


def not_enough(counter: str, left: int) -> Refusal:
    return Refusal(_("%(counter)s: not enough, %(value)d left.") % {"counter": counter, "value": left}, code="too_few")


@action
def edit(viewer: Viewer, uid: str, values: dict[str, Any], seen: dict[str, Any] | None = None) -> None:
    """With `seen`, what the editor's form first showed, only their own changes are saved, and none over another's."""
    character = find_character(viewer, uid)
    totals = _after_changes(viewer, character, values)
    values = values | totals
    if seen is not None:
        seen = seen | {name: read_field(character, name) for name in totals}  # a change by an amount never clashes
        values = {name: value for name, value in values.items() if value != seen.get(name)}
    current = {name: read_field(character, name) for name in values}
    changes = {name: value for name, value in values.items() if value != current[name]}
    catalog = Catalog(viewer.campaign)
    require_accepted_fields(catalog, changes)
    permissions.check_changes(viewer, character, changes, catalog)
    if seen is not None and (clashes := {name: current[name] for name in changes if current[name] != seen.get(name)}):
        raise Clash(clashes)
    record(viewer, character, _check_bounds(viewer, character, changes))


def shift(viewer: Viewer, character: Character, key: str, amount: int, **origin: str) -> int:
    """Moves a counter or its maximum as far as it will go, and says how far that was. Call it inside an action."""
    counters = viewer.campaign.rules.spec.counters
    retired = Counter(key, viewer.campaign.rules.spec.stats_by_key[key].label)  # an old roll may still move it
    counter = next((each for each in counters if key in (each.key, each.maximum)), retired)
    before = character.stats.get(key) or 0
    changes: dict[str, int | None]
    if key == counter.key:
        after = _within(before + amount, character.stats.get(counter.maximum))
        changes = {key: after}
    else:
        after = _within(before + amount, None)
        changes = {key: after or None, counter.key: min(after, character.stats.get(counter.key) or 0)}
    record(viewer, character, changes, **origin)
    return after - before


@action
def adjust(viewer: Viewer, uid: str, key: str, amount: int, reason: str = "") -> None:
    """A change by an amount, so that two taps at once both count."""
    character = find_character(viewer, uid)
    catalog = Catalog(viewer.campaign)
    counter = catalog.spec.counter(key)
    if counter is None:
        raise unknown(key)
    value = character.stats.get(key) or 0
    permissions.check_changes(viewer, character, {key: value + amount}, catalog)
    _require_enough(counter, value, amount)
    record(viewer, character, {key: _within(value + amount, character.stats.get(counter.maximum))}, reason=reason)


@action
def pin(viewer: Viewer, uid: str, ref: str, *, pinned: bool) -> None:
    character = find_character(viewer, uid)
    permissions.require_play(viewer, character)
    character.pins = ([other for other in character.pins if other != ref] + [ref] * pinned)[-MAX_RATINGS:]
    character.save(update_fields=["pins"])
    announce(viewer, character)
