"""Actions that decide whose a character is, and whether it is still in play."""

from django.utils.translation import gettext as _

from campaigns.events import action, gm_action
from campaigns.models import Event, Seat, Secrecy
from campaigns.refusals import Refusal
from campaigns.seats import seat_in
from campaigns.viewer import Viewer
from characters import editing, permissions
from characters.models import Character
from characters.sheets import find_character


def _set(viewer: Viewer, character: Character, name: str, value: Seat | bool | None) -> None:
    old = getattr(character, name)
    if old == value:
        return
    setattr(character, name, value)
    character.save(update_fields=[name])
    was, now = (each.name if isinstance(each, Seat) else each for each in (old, value))
    character.changes.create(author=viewer.name, field=name, old=was, new=now, secrecy=Secrecy.TABLE)
    editing.announce(viewer, character, Event.Kind.OWNER)


def stays_in_bestiary() -> Refusal:
    return Refusal(_("This sheet stays in the bestiary. Bring a copy of it into play instead."), code="in_bestiary")


@action
def pick(viewer: Viewer, uid: str) -> None:
    character = find_character(viewer, uid)
    if not permissions.is_free(character) and not viewer.sits_at(character.player_id):
        raise Refusal(_("Someone else has this character."), code="taken")
    _set(viewer, character, "player", viewer.seat)


@gm_action
def hand_over(viewer: Viewer, uid: str, *, player: int | None, borrower: int | None) -> None:
    character = find_character(viewer, uid)
    if character.is_npc:
        raise Refusal(_("An NPC has no player."), code="no_player")
    if player != character.player_id:  # who may have been removed, and keeps the character through a loan
        _set(viewer, character, "player", seat_in(viewer, player) if player else None)
    _set(viewer, character, "borrower", seat_in(viewer, borrower) if borrower and borrower != player else None)


@action
def retire(viewer: Viewer, uid: str, *, retired: bool) -> None:
    character = find_character(viewer, uid)
    permissions.require_edit(viewer, character)
    if character.in_bestiary:
        raise stays_in_bestiary()
    if character.is_npc and character.retired and not retired:
        editing.require_room(viewer, is_npc=True, is_new=False)
    _set(viewer, character, "retired", retired)
    editing.announce_name(viewer, character)


def make_npc(viewer: Viewer, character: Character) -> None:
    """Call it inside an action."""
    if not character.retired:
        editing.require_room(viewer, is_npc=True, is_new=False)
    _set(viewer, character, "borrower", None)
    _set(viewer, character, "player", None)
    _set(viewer, character, "is_npc", True)


def make_playable(viewer: Viewer, character: Character) -> None:
    """Players get the sheet as it is, but not what the GM did to it while it was an NPC. Call it inside an action."""
    if character.in_bestiary:
        raise stays_in_bestiary()
    editing.require_room(viewer, is_npc=False, is_new=False)
    turned = character.changes.filter(field="is_npc").order_by("pk").last()
    character.changes.filter(pk__gt=turned.pk if turned else 0).update(secrecy=Secrecy.GM)
    _set(viewer, character, "is_npc", False)
