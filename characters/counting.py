"""Actions on the table's own counters."""

from typing import Any

from django.utils.translation import gettext as _
from pydantic import ValidationError

from campaigns import visibility
from campaigns.events import action, append, gm_action
from campaigns.models import Event, Secrecy
from campaigns.parameters import wrong_value
from campaigns.refusals import Forbidden, NotFound, Refusal
from campaigns.text import fold
from campaigns.viewer import Viewer
from characters import editing, permissions
from characters.counters import MAX_COUNTERS, TableCounter, counters_of
from characters.sheets import find_character


def _require_own_name(viewer: Viewer, counter: TableCounter) -> None:
    rules_own = (each.label for each in viewer.campaign.rules.spec.counters)
    taken = [name for label in rules_own for name in (label.ru, label.en)]
    taken += [each.name for each in counters_of(viewer.campaign).values() if each.uid != counter.uid]
    if fold(counter.name) in map(fold, taken):
        raise Refusal(_("“%(name)s” is already in this campaign.") % {"name": counter.name}, code="name_taken")


@gm_action
def save_counter(viewer: Viewer, values: dict[str, Any], key: str = "") -> str:
    """Adds a counter, or changes the one of this key, and returns its key. A lowered maximum takes the values down."""
    campaign, counters = viewer.campaign, counters_of(viewer.campaign)
    before = counters.get(key)
    if key and before is None:
        raise NotFound
    if before is None and len(counters) >= MAX_COUNTERS:
        message = _("The limit of a table's own counters, with the retired ones, is %(limit)d.")
        raise Refusal(message % {"limit": MAX_COUNTERS}, code="too_many_counters")
    try:
        counter = TableCounter.model_validate(dict(before or {}) | values)
    except ValidationError:
        raise wrong_value(_("Counters")) from None
    _require_own_name(viewer, counter)
    campaign.counters = [each.model_dump() for each in (counters | {counter.key: counter}).values()]
    campaign.save(update_fields=["counters"])
    if before and counter.maximum:
        for character in campaign.characters.filter(counts__has_key=key):
            editing.record(viewer, character, {key: counter.within(character.counts[key])})
    is_secret = all(each.secrecy == Secrecy.GM for each in (counter, before or counter))
    append(campaign, Event.Kind.SETTINGS, secrecy=Secrecy.GM if is_secret else Secrecy.TABLE)
    return counter.key


@action
def adjust(viewer: Viewer, uid: str, key: str, amount: int, reason: str = "") -> None:
    """Moves any counter by an amount, the rules' own too. A secret one is as good as absent."""
    if viewer.campaign.rules.spec.counter(key):
        editing.adjust(viewer, uid, key, amount, reason)
        return
    character, counter = find_character(viewer, uid), counters_of(viewer.campaign).get(key)
    if counter is None or counter.retired or not visibility.sees_counter(viewer, counter, character):
        raise NotFound
    permissions.require_play(viewer, character)
    if amount > 0 and not viewer.is_trusted:
        raise Forbidden(_("At a strict table only the GM restores points and clears fatigue."), code="strict_table")
    value = character.counts.get(key, 0)
    if counter.as_the_rules_own.is_spent and value + amount < 0:
        raise editing.not_enough(counter.name, value)
    editing.record(viewer, character, {key: counter.within(value + amount)}, reason=reason)
