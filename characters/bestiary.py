"""NPCs kept for reuse. An entry is a sheet that stays out of play; what enters a scene is a copy of it."""

import re
from copy import deepcopy
from typing import Any

from django.utils.translation import gettext as _

from campaigns.events import gm_action
from campaigns.models import Event, Secrecy
from campaigns.parameters import wrong_value
from campaigns.refusals import Refusal
from campaigns.viewer import Viewer
from characters import editing
from characters.conditions import Until, read_conditions, stored_conditions
from characters.models import Character
from characters.sheets import by_name, find_character, known_characters

MAX_COPIES = 20  # of one sheet at a time
COPIED = ("stats", "ratings", "hidden_skills", "pins", "gear", "counts", "notes", "gm_notes")


def entries(viewer: Viewer) -> list[Character]:
    return by_name(known_characters(viewer).filter(in_bestiary=True))


def find_entry(viewer: Viewer, uid: str) -> Character:
    for entry in known_characters(viewer).filter(in_bestiary=True, uid=uid):
        return entry
    raise Refusal(_("This is no longer in the bestiary."), code="not_in_bestiary")


def _find_npc(viewer: Viewer, uid: str) -> Character:
    character = find_character(viewer, uid)
    if not character.is_npc:
        raise Refusal(_("Only an NPC can be copied."), code="not_an_npc")
    return character


def _unnumbered(name: str) -> str:
    """«Стражник 2» is one more «Стражник»."""
    return re.sub(r" [0-9]{1,3}$", "", name)


def _copy(viewer: Viewer, source: Character, name: str, *, in_bestiary: bool) -> Character:
    """A copy is unhurt, and has only the conditions that no turn, fight or camp would end."""
    copy = Character(campaign=viewer.campaign, name=name, is_npc=True, retired=in_bestiary, in_bestiary=in_bestiary)
    for field in COPIED:
        setattr(copy, field, deepcopy(getattr(source, field)))
    lasting = [each for each in read_conditions(source.conditions) if each.name and each.until == Until.REMOVED]
    copy.conditions = stored_conditions(lasting)
    for counter in viewer.campaign.rules.spec.counters:
        if counter.starts_full and copy.stats.get(counter.maximum):
            copy.stats[counter.key] = copy.stats[counter.maximum]
    copy.save()
    copy.changes.create(author=viewer.name, field="created", secrecy=Secrecy.TABLE)
    editing.announce(viewer, copy, Event.Kind.OWNER)
    return copy


@gm_action
def add(viewer: Viewer, values: dict[str, Any]) -> Character:
    """`values` are flat fields, as in `characters.fields`."""
    return editing.create(viewer, values, in_bestiary=True)


@gm_action
def bring(viewer: Viewer, uid: str, copies: int = 1) -> list[Character]:
    """Puts copies of an entry into play."""
    if not 1 <= copies <= MAX_COPIES:
        raise wrong_value(_("How many"))
    entry = find_entry(viewer, uid)
    editing.require_room(viewer, is_npc=True, count=copies)
    names = editing.names_for_copies(viewer, entry.name, copies)
    return [_copy(viewer, entry, name, in_bestiary=False) for name in names]


@gm_action
def save(viewer: Viewer, uid: str) -> Character:
    """Keeps a copy of an NPC. An entry of the same name is left as it is, and the new one gets a number."""
    npc = _find_npc(viewer, uid)
    editing.require_room_in_bestiary(viewer)
    (name,) = editing.names_for_copies(viewer, _unnumbered(npc.name), 1, in_bestiary=True)
    return _copy(viewer, npc, name, in_bestiary=True)


@gm_action
def duplicate(viewer: Viewer, uid: str) -> Character:
    """One more beside it: in the bestiary, or in play."""
    npc = _find_npc(viewer, uid)
    if npc.in_bestiary:
        return save(viewer, uid)
    editing.require_room(viewer, is_npc=True)
    name, _spare = editing.names_for_copies(viewer, _unnumbered(npc.name), 2)  # two, so that it has a number
    return _copy(viewer, npc, name, in_bestiary=False)
