"""A voided roll keeps its card and gives back what it did."""

from django.utils.translation import gettext as _

from campaigns.events import gm_action
from campaigns.refusals import Refusal
from campaigns.viewer import Viewer
from rolls.calls import asking
from rolls.checks.cards import find_roll
from rolls.corrections.amending import amending
from rolls.inputs import require_short_note


@gm_action
def void(viewer: Viewer, uid: str, reason: str) -> str:
    require_short_note(reason)
    roll = find_roll(viewer, uid)
    with amending(viewer, roll) as amendment:
        roll.voided, roll.void_reason = True, reason
        asking.reopen_camp(viewer, roll)
    return amendment.notice


@gm_action
def restore(viewer: Viewer, uid: str) -> str:
    roll = find_roll(viewer, uid)
    if roll.call and roll.call.answers.filter(character=roll.character_id, voided=False).exclude(pk=roll.pk).exists():
        raise Refusal(_("This call has been answered again. Void that answer first."), code="answered")
    if roll.call and roll.character not in roll.call.characters.all():
        raise Refusal(_("Someone else has been called to this defence since."), code="defended")
    with amending(viewer, roll) as amendment:
        roll.voided, roll.void_reason = False, ""
    return amendment.notice
