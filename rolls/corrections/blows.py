"""The GM changes whom a blow was aimed at, or its damage. The attack and the damage keep their luck."""

from django.utils.translation import gettext as _

from campaigns.events import gm_action
from campaigns.parameters import wrong_value
from campaigns.refusals import Refusal
from campaigns.viewer import Viewer
from rolls.checks.rejudging import judge_again
from rolls.corrections.amending import amending
from rolls.exchanges import course, striking
from rolls.exchanges.answering import standing_blow
from rolls.inputs import with_inputs
from rolls.models import Roll
from rolls.receipts.blows import MAX_DAMAGE, MAX_TARGETS, Role
from rolls.state import TableState
from rules.inputs import TARGET


@gm_action
def set_damage(viewer: Viewer, uid: str, damage: int | None) -> str:
    """Applies this number in place of the dice less armour. With None the dice count again."""
    attack = standing_blow(viewer, uid)
    if damage is not None and not 0 <= damage <= MAX_DAMAGE:
        raise wrong_value(_("Damage"))
    blow = attack.blow
    if not blow.is_hit:
        raise Refusal(_("Only a hit does damage."), code="no_hit")
    blow.ruled_damage, blow.wants_faces = None, False
    blow.ruled_damage, blow.is_applied = None if damage == blow.damage else damage, True
    with course.changing(viewer, attack) as notices:
        attack.blow = blow
    return " ".join(filter(None, notices))


@gm_action
def retarget(viewer: Viewer, uid: str, target_uid: str) -> str:
    """The former target gets back all that the blow cost it, and the new one defends."""
    attack = standing_blow(viewer, uid)
    state, blow = TableState(viewer).under(attack.rules), attack.blow
    if target_uid == blow.target.uid:
        return ""
    if len(blow.former_targets) >= MAX_TARGETS:
        message = _("The limit of corrections to one roll is %(limit)d.") % {"limit": MAX_TARGETS}
        raise Refusal(message, code="too_many_corrections")
    assert attack.character is not None
    target = striking.find_target(state, attack.character, target_uid)
    with amending(viewer, attack) as amendment:
        blow.former_targets = [*blow.former_targets, blow.target.name]
        blow.target = striking.as_target(state, target)
        blow.is_taken, blow.is_applied, blow.ruled_damage, blow.wound = False, False, None, None
        attack.blow = blow
        striking.hide_targets_number(state, attack, target)
        judge_again(state, attack, striking.aimed(state, attack.attempt, target))
        for feint in Roll.objects.filter(part_of=attack, role=Role.FEINT):
            if TARGET in feint.attempt.inputs:
                course.rework(state, feint, with_inputs(state, feint.attempt, {TARGET: target.uid}, attack.character))
    return amendment.notice
