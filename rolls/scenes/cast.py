"""Turning a character into an NPC and back, retiring one and deleting one. All reach into rolls, calls and fights."""

from django.utils.translation import gettext as _

from campaigns.events import action, append, gm_action
from campaigns.models import Event, Secrecy
from campaigns.refusals import Refusal
from campaigns.viewer import Viewer
from characters import ownership
from characters.models import Character
from characters.sheets import find_character
from rolls.calls import asking
from rolls.scenes import fights
from rules.values import Someone


@gm_action
def set_npc(viewer: Viewer, uid: str, *, is_npc: bool) -> None:
    """Old rolls keep the secrecy that they were made with."""
    character = find_character(viewer, uid)
    if character.is_npc == is_npc:
        return
    if is_npc:
        ownership.make_npc(viewer, character)
    else:
        ownership.make_playable(viewer, character)
        _stop_hiding(viewer, character)
    answered = character.rolls.filter(call__isnull=False, voided=False).values("call")
    for call in character.calls.exclude(pk__in=answered):
        if not is_npc:  # an unanswered call goes with its character, and this one was for the GM's eyes
            call.characters.remove(character)
        asking.review(viewer, call)
    append(viewer.campaign, Event.Kind.OWNER)


def _stop_hiding(viewer: Viewer, character: Character) -> None:
    """Only an NPC can be hidden. An ended fight counts, as it may be resumed."""
    for fight in viewer.campaign.fights.all():
        if character.uid in fight.hidden:
            fight.hidden.remove(character.uid)
            fight.save(update_fields=["hidden"])


@action
def retire(viewer: Viewer, uid: str, *, retired: bool) -> None:
    character = find_character(viewer, uid)
    ownership.retire(viewer, uid, retired=retired)
    if retired:
        fights.pass_over(viewer, character)


@gm_action
def delete(viewer: Viewer, uid: str) -> None:
    character = find_character(viewer, uid)
    if _is_named(viewer, character):
        raise Refusal(
            _("A roll, a call or a fight names this character. Take them out of play instead."), code="in_use"
        )
    append(viewer.campaign, Event.Kind.OWNER, secrecy=Secrecy.GM if character.is_npc else Secrecy.TABLE)
    character.delete()


def _is_named(viewer: Viewer, character: Character) -> bool:
    campaign = viewer.campaign
    roles = [each.key for each in campaign.rules.spec.inputs if isinstance(each.values, Someone)]
    return (
        character.rolls.exists()
        or character.calls.exists()
        or any(character.uid in order for order in campaign.fights.values_list("order", flat=True))
        or character.effects.exists()
        or campaign.rolls.filter(stored_blow__target__uid=character.uid).exists()
        or any(campaign.rolls.filter(**{f"stored_attempt__inputs__{role}": character.uid}).exists() for role in roles)
    )
