"""Rolling a check."""

from dataclasses import replace

from campaigns.events import action, append
from campaigns.models import Event
from campaigns.viewer import Viewer
from campaigns.visibility import Audience
from characters.in_play import line_in_play
from characters.models import Character
from characters.sheets import Line
from rolls.calls import answering, asking
from rolls.checks import attempts, chips, dice, effects, judging
from rolls.checks.requests import Request, head_of, new_roll, require_playable, typed_faces
from rolls.checks.tries import count_tries
from rolls.inputs import admit
from rolls.models import Call, Roll, RollLink
from rolls.state import TableState
from rules.attempts import SECRET, Attempt, Modifier


@action
def roll_check(viewer: Viewer, uid: str, request: Request, seen: TableState | None = None) -> Roll:
    """`seen` is what the request read before it took the lock."""
    state = seen.under_lock(viewer) if seen else TableState(viewer)
    character = state.character(uid)
    require_playable(viewer, character)
    line = line_in_play(state.sheet(character).ratings, request.skill)
    call = answering.call_to_answer(state, character, line, request.call)
    if call and (earlier := call.answers.filter(character=character, voided=False).first()):
        return earlier

    roll = _new_check(state, character, call, request)
    attempt = roll.attempt = _attempt(state, roll, character, line, request)
    judging.require_secret_enough(roll, character.hidden_skills)
    judging.require_allowed(state.system, attempt)
    effects.require_affordable(state, roll, attempt)

    draws = dice.draws_for(typed_faces(viewer, roll, request), state.system.check(attempt).resolve)
    roll.number = append(viewer.campaign, Event.Kind.ROLL, roll.uid)
    roll.tries = [] if call else count_tries(roll)
    result, roll.receipt = judging.judge(state, roll, attempt, draws, head_of(viewer, character, request.note))
    roll.draws = draws
    roll.save()
    effects.settle(state, roll, attempt, result.effects, is_new=True)

    if call:
        _answered(viewer, call, roll)
    if not character.has_rolled and not _is_gms_secret(roll):
        Character.objects.filter(pk=character.pk).update(has_rolled=True)
    return roll


def _new_check(state: TableState, character: Character, call: Call | None, request: Request) -> Roll:
    roll = new_roll(state.viewer, character, request)
    roll.revision_id = state.campaign.revision_id
    if call:
        answering.make_answer(state, roll, call, character)
    if state.fight and state.is_fighting(character):
        roll.fight, roll.round = state.fight, state.fight.round
    return roll


def _attempt(state: TableState, roll: Roll, character: Character, line: Line, request: Request) -> Attempt:
    blank, mode = attempts.blank_attempt(state, character, line, roll.call, roll.audience), attempts.mode_of(roll.call)
    admit(state, blank, request.inputs, character, mode)
    attempt = attempts.filled_in(state, blank, request.inputs, character, mode)
    attempt = chips.waiving(state, attempt, request.waived_chips)
    modifiers = attempt.modifiers
    if state.spec.waiver and _is_gms_secret(roll):  # a spent pip would show that something was rolled
        modifiers += (Modifier(state.spec.waiver, True, SECRET),)
    return replace(attempt, modifiers=modifiers, by_hand=bool(request.faces))


def _is_gms_secret(roll: Roll) -> bool:
    return roll.audience != Audience.PUBLIC and roll.insider is None


def _answered(viewer: Viewer, call: Call, roll: Roll) -> None:
    if call.attack_id:
        RollLink.objects.create(roll=roll, basis_id=call.attack_id, kind=RollLink.Kind.OPPOSES)
    asking.review(viewer, call)
