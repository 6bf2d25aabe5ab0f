"""A defence is a call whose difficulty is an attack's total."""

from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.events import append, gm_action
from campaigns.models import Event
from campaigns.refusals import Refusal
from campaigns.viewer import Viewer
from campaigns.visibility import Audience, Part, Revealed
from characters.editing import announce
from rolls.calls import asking
from rolls.checks.cards import find_roll
from rolls.models import Call, Roll
from rolls.state import TableState
from rules.attempts import Inputs
from rules.inputs import TARGET
from rules.spec import Spec


def total_of(attack: Roll) -> int | None:
    return None if attack.voided or attack.stored_blow else attack.latest["gm"]["to_oppose"]


def target_of(attack: Roll) -> str:
    return str(attack.attempt.inputs.get(TARGET, "")) if attack.skill else ""


def inputs_against(spec: Spec, total: int | None) -> Inputs:
    assert spec.defence is not None
    return spec.defence.inputs | {spec.defence.against: total}


def usual_skill(state: TableState) -> str:
    last = Call.objects.filter(campaign=state.campaign, attack__isnull=False).order_by("-number").first()
    if last:
        return last.skill
    return state.spec.defence.usual_skill if state.spec.defence else ""


@gm_action
def call_target(viewer: Viewer, attack_uid: str) -> None:
    """Calls whomever the attack names, unless it has no total or its defence has been called."""
    attack = find_roll(viewer, attack_uid)
    if (target := target_of(attack)) and total_of(attack) is not None and not hasattr(attack, "defence"):
        call_defence(viewer, attack_uid, target, usual_skill(TableState(viewer)))


@gm_action
def call_defence(viewer: Viewer, attack_uid: str, defender: str, skill: str) -> Call:
    attack, state = find_roll(viewer, attack_uid), TableState(viewer)
    total = total_of(attack)
    if total is None:
        raise Refusal(
            _("A fumbled, voided or automatic attack has no total to defend against."), code="nothing_to_oppose"
        )
    call, characters = asking.draft(state, asking.Question([defender], skill, inputs_against(state.spec, total)))
    if earlier := Call.objects.filter(attack=attack).first():
        if earlier.answers.filter(voided=False).exists():
            raise Refusal(_("This attack has its defence. Void that first."), code="defended")
        call.pk, call.uid = earlier.pk, earlier.uid
        append(viewer.campaign, Event.Kind.ROLL, attack.uid)  # its card, and the banner of whoever was asked before
        for former in earlier.characters.all():
            announce(viewer, former)
    call.attack = attack
    _match_secrecy(call, visibility.table_parts(viewer, attack))
    return asking.publish(viewer, call, characters)


def _match_secrecy(call: Call, attack_parts: Part) -> None:
    """A defence tells the table no more of its attack than the attack's own card does."""
    call.hides_difficulty = Part.DICE not in attack_parts  # the difficulty and the odds would give the total away
    if Part.STORY not in attack_parts:
        call.audience = Audience.PRIVATE
    elif call.hides_difficulty:
        call.revealed = Revealed.OUTCOME
