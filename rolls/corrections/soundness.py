"""What a correction or a restoring may not make of a blow."""

from django.db.models import Q
from django.utils.translation import gettext as _

from campaigns.language import localized
from campaigns.refusals import Refusal
from rolls.models import Roll
from rolls.receipts.blows import Role


def require_sound(roll: Roll, attack: Roll) -> None:
    """Call it on a check that has been corrected or restored, before it is saved."""
    if roll.voided:
        return
    blows, skill = attack.rules.blows, roll.attempt.skill
    is_fit = {
        "": blows.may_attack_with(skill),
        Role.DEFENCE: blows.may_defend_with(skill),
        Role.FEINT: skill.hook in blows.feints,
        Role.OFF_HAND: skill.hook == blows.ambidexterity,
    }
    if not is_fit[roll.role]:
        raise Refusal(_("“%(name)s” cannot be used for this.") % {"name": localized(skill.names)}, code="unfit_skill")
    if roll.part_of and (attack.voided or roll.uid in attack.blow.set_aside):
        raise Refusal(_("The blow has no use for this roll now. Correct or restore its attack."), code="set_aside")
    others = Roll.objects.filter(part_of=attack, role=Role.DEFENCE, character=roll.character_id).exclude(pk=roll.pk)
    if roll.role == Role.DEFENCE and others.filter(Q(voided=False) | Q(uid__in=attack.blow.set_aside)).exists():
        raise Refusal(_("This attack has its defence. Void that first."), code="defended")
