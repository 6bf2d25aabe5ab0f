"""Actions on a sheet's gear. Each change goes into the sheet's history."""

from typing import Any

from django.utils.translation import gettext as _
from pydantic import ValidationError

from campaigns.events import action
from campaigns.models import new_uid
from campaigns.parameters import wrong_value
from campaigns.refusals import Forbidden, Refusal
from campaigns.viewer import Viewer
from characters import editing, items, permissions
from characters.accepted import require_possible_item
from characters.catalog import Catalog
from characters.items import MAX_QUANTITY, Item
from characters.models import Character
from characters.sheets import find_character


class Gone(Refusal):
    status = 404


def find_item(character: Character, uid: str) -> Item:
    for item in items.load(each for each in character.gear if each["uid"] == uid):
        return item
    raise Gone(_("This item is no longer on the sheet."), code="no_such_item")


def _require_may_gain(viewer: Viewer) -> None:
    if not viewer.is_trusted:
        raise Forbidden(_("At a strict table only the GM adds, changes and hands over gear."), code="strict_table")


def _held(viewer: Viewer, uid: str, item_uid: str) -> tuple[Character, Item]:
    character = find_character(viewer, uid)
    permissions.require_play(viewer, character)
    return character, find_item(character, item_uid)


def _store(viewer: Viewer, character: Character, item: Item, **origin: str) -> None:
    editing.require_room_for_gear(character, {item.field: item.stored})
    editing.record(viewer, character, {item.field: item.stored}, **origin)


def _checked(viewer: Viewer, values: dict[str, Any], before: Item | None = None) -> Item:
    try:
        item = before.but(**values) if before else Item(**values)
    except ValidationError:
        raise wrong_value(_("Gear")) from None
    require_possible_item(Catalog(viewer.campaign), item)
    return item


def _with_more(item: Item, amount: int) -> Item:
    if item.quantity + amount < 0:
        raise editing.not_enough(item.name, item.quantity)
    if item.quantity + amount > MAX_QUANTITY:
        message = _("The limit of one item's quantity is %(limit)d.")
        raise Refusal(message % {"limit": MAX_QUANTITY}, code="over_maximum")
    return item.but(quantity=item.quantity + amount)


def _receive(viewer: Viewer, character: Character, item: Item, **origin: str) -> str:
    """More of what the sheet already has joins that stack."""
    stack = next((each for each in items.load(character.gear) if each.stacks_with(item)), None)
    item = _with_more(stack, item.quantity) if stack else item
    _store(viewer, character, item, **origin)
    return item.uid


@action
def add(viewer: Viewer, uid: str, values: dict[str, Any]) -> str:
    """`values` are an `Item`'s fields. Returns the item's uid."""
    character = find_character(viewer, uid)
    permissions.require_edit(viewer, character)
    _require_may_gain(viewer)
    return _receive(viewer, character, _checked(viewer, values))


@action
def change(viewer: Viewer, uid: str, item_uid: str, values: dict[str, Any]) -> None:
    """Someone has now looked at the item, so it is no longer in doubt."""
    character, before = _held(viewer, uid, item_uid)
    permissions.require_edit(viewer, character)
    _require_may_gain(viewer)
    item = _checked(viewer, values | {"is_doubtful": False}, before)
    if before.is_doubtful or (item.name, item.damage) != (before.name, before.damage):
        item = item.but(line="")
    _store(viewer, character, item)


@action
def remove(viewer: Viewer, uid: str, item_uid: str) -> None:
    character, item = _held(viewer, uid, item_uid)
    permissions.require_edit(viewer, character)
    editing.record(viewer, character, {item.field: None})


@action
def count(viewer: Viewer, uid: str, item_uid: str, amount: int) -> None:
    """A change by an amount, so that two taps at once both count. The last arrow leaves an empty quiver."""
    character, item = _held(viewer, uid, item_uid)
    if amount > 0:
        _require_may_gain(viewer)
    _store(viewer, character, _with_more(item, amount))


@action
def stow(viewer: Viewer, uid: str, item_uid: str, *, stowed: bool) -> None:
    character, item = _held(viewer, uid, item_uid)
    _store(viewer, character, item.but(is_stowed=stowed))


@action
def arm(viewer: Viewer, uid: str, item_uid: str, skill: str) -> None:
    """Makes a weapon of a named roll. Its first attack asks for the skill, so a strict table allows it once."""
    character, item = _held(viewer, uid, item_uid)
    if not item.damage or not skill:
        raise Refusal(_("A weapon needs both a skill and damage."), code="not_a_weapon")
    if item.skill not in ("", skill):
        permissions.require_edit(viewer, character)
        _require_may_gain(viewer)
    _store(viewer, character, _checked(viewer, {"skill": skill}, item))


@action
def give(viewer: Viewer, uid: str, item_uid: str, to: str, quantity: int | None = None) -> None:
    """With no quantity, the whole stack. Players read both histories, so these never name an NPC."""
    giver, item = _held(viewer, uid, item_uid)
    _require_may_gain(viewer)
    taker = find_character(viewer, to)
    if taker == giver or taker.retired:
        raise Refusal(_("Choose another character who is in play."), code="wrong_taker")
    quantity = item.quantity if quantity is None else quantity
    if quantity < 1:
        raise editing.not_enough(item.name, item.quantity)
    left = _with_more(item, -quantity)
    _receive(viewer, taker, item.but(uid=new_uid(), quantity=quantity), reason=_passage(giver, taker))
    editing.record(viewer, giver, {item.field: left.stored if left.quantity else None}, reason=_passage(giver, taker))


def _passage(giver: Character, taker: Character) -> str:
    return "" if giver.is_npc or taker.is_npc else f"{giver.name} → {taker.name}"
