"""What a blow can wait for: a defence, the faces of its damage, and the GM's tap. Each is done only once."""

from dataclasses import replace

from django.utils.translation import gettext as _

from campaigns.events import action, gm_action
from campaigns.refusals import NotFound, Refusal
from campaigns.viewer import Viewer
from characters import permissions
from characters.editing import announce
from characters.in_play import line_in_play
from characters.models import Character
from characters.sheets import find_character
from rolls.checks import dice
from rolls.checks.cards import find_roll
from rolls.checks.requests import Request, typed_faces
from rolls.exchanges import course, sides
from rolls.models import Roll
from rolls.receipts.blows import Awaits, Role
from rolls.state import TableState
from rules import free
from rules.blows import Ending
from rules.dice.names import Dice
from rules.results import Result

MAX_DEFENCES = 40  # of one blow, with those that were voided


def find_blow(viewer: Viewer, uid: str) -> Roll:
    attack = find_roll(viewer, uid)
    if attack.stored_blow is None:
        raise NotFound
    return attack


def standing_blow(viewer: Viewer, uid: str) -> Roll:
    attack = find_blow(viewer, uid)
    if attack.voided:
        raise Refusal(_("This blow has been voided."), code="voided")
    return attack


def defender(viewer: Viewer, attack: Roll, seen: str) -> Character:
    """`seen` is the uid of the target that the form was drawn for."""
    target = course.target_of(attack)
    if seen not in ("", target.uid):
        raise Refusal(_("This blow has another target now."), code="retargeted")
    permissions.require_play(viewer, target)
    return target


def _is_open_to_defence(viewer: Viewer, attack: Roll) -> bool:
    """The GM can add a defence to a blow that was taken."""
    blow = attack.blow
    return blow.ending is None or (blow.ending == Ending.TAKEN and viewer.is_gm)


@action
def defend(viewer: Viewer, uid: str, request: Request | None = None, target_uid: str = "") -> Roll:
    """With no request it is the target's usual defence. Returns the attack."""
    attack = standing_blow(viewer, uid)
    state, target = TableState(viewer).under(attack.rules), defender(viewer, attack, target_uid)
    if not _is_open_to_defence(viewer, attack):
        return attack
    if attack.parts.filter(role=Role.DEFENCE).count() >= MAX_DEFENCES:
        message = _("The limit of defences against one blow is %(limit)d.") % {"limit": MAX_DEFENCES}
        raise Refusal(message, code="too_many_defences")
    request = request or _usual_request(state, target)
    line, blows = line_in_play(sides.ratings_of(state, target), request.skill), state.system.blows
    sides.require_fit(line, is_fit=blows.may_defend_with(line.facts))
    blank = sides.blank_attempt(state, target, line, blows.defence_inputs)
    with course.changing(viewer, attack):
        attempt = sides.entered(state, target, blank, request, Role.DEFENCE)
        sides.throw_defence(state, attack, target, attempt, request.faces)
        attack.blow = attack.blow.model_copy(update={"is_taken": False})
    sides.remember(target, defence=line.ref)
    return attack


def _usual_request(state: TableState, target: Character) -> Request:
    if line := sides.usual_defence(state, target):
        return Request(line.ref, sides.usual_reaction(state, target))
    raise Refusal(_("Choose the skill to defend with."), code="no_skill")


@action
def take(viewer: Viewer, uid: str, target_uid: str = "") -> Roll:
    attack = standing_blow(viewer, uid)
    defender(viewer, attack, target_uid)
    if attack.awaits == Awaits.DEFENCE:
        with course.changing(viewer, attack):
            attack.blow = attack.blow.model_copy(update={"is_taken": True})
    return attack


@action
def throw_damage(viewer: Viewer, uid: str, faces: str) -> Roll:
    """With no faces, it is the damage that the attack's luck has held from the start."""
    attack = standing_blow(viewer, uid)
    assert attack.character is not None
    permissions.require_play(viewer, attack.character)
    if attack.awaits != Awaits.DAMAGE:
        return attack
    blow, uses_both = attack.blow, _uses_both_hands(attack)

    def resolve(luck: Dice) -> Result:
        hands = course.thrown_hands(blow, luck, uses_both=uses_both).values()
        return Result(dice=[die for hand in hands for die in free.shown_dice(hand)], outcome="")

    with course.changing(viewer, attack):
        if typed_faces(viewer, attack, Request(faces=faces)):
            own, typed = attack.draws, dice.draws_for(faces, resolve)
            fixed = {name: typed.fixed[name] for name in typed.typed}
            attack.draws = replace(own, fixed=own.fixed | fixed, typed=[*own.typed, *typed.typed])
            attack.save()
        attack.blow = blow.model_copy(update={"wants_faces": False})
    return attack


def awaited_damage_dice(attack: Roll) -> list[str]:
    """In the order that their faces are typed."""
    blow = attack.blow
    return [blow.formula, blow.off_formula] if blow.off_formula and _uses_both_hands(attack) else [blow.formula]


def _uses_both_hands(attack: Roll) -> bool:
    return course.has_passed(list(Roll.objects.filter(part_of=attack)), attack.rules.blows.ambidexterity)


@gm_action
def apply(viewer: Viewer, uid: str, seen: str = "") -> Roll:
    """`seen` is the `Blow.stamp` of the card that was tapped."""
    attack = standing_blow(viewer, uid)
    blow = attack.blow
    if blow.damage is None or seen not in ("", blow.stamp):
        raise Refusal(_("This blow has changed. Look at its card again."), code="blow_changed")
    if not blow.is_applied:
        with course.changing(viewer, attack):
            attack.blow = blow.model_copy(update={"is_applied": True})
    return attack


@gm_action
def name_defence(viewer: Viewer, uid: str, skill: str) -> None:
    """What a sheet defends with from now on."""
    state, character = TableState(viewer), find_character(viewer, uid)
    line = line_in_play(sides.ratings_of(state, character), skill)
    sides.require_fit(line, is_fit=state.system.blows.may_defend_with(line.facts))
    character.habits |= {"defence": line.ref}
    character.save(update_fields=["habits"])
    announce(viewer, character)
