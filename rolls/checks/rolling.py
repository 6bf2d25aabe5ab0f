"""Rolling a check."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.events import action, append
from campaigns.models import Event, Secrecy
from campaigns.refusals import Forbidden, Refusal
from campaigns.viewer import Viewer
from campaigns.visibility import Audience
from characters import permissions
from characters.models import Character
from characters.sheets import find_character
from rolls import calls
from rolls.checks import dice, effects, judging
from rolls.models import Roll
from rolls.receipts import Head
from rolls.state import ROLL_FACTS, TableState, line_in_play
from rolls.systems import Attempt, Conditions

SAME_ATTEMPT = timedelta(minutes=5)
MAX_ATTEMPTS = 19  # counted; after that the mark stays at 20


@dataclass(frozen=True)
class Request:
    """What a form asks for. Ratings are never here: they come from the stored sheet."""

    skill: str = ""
    conditions: Conditions = field(default_factory=dict)
    note: str = ""
    audience: str = Audience.PUBLIC
    hides_difficulty: bool = False
    faces: str = ""
    call: str = ""


@action
def roll_check(viewer: Viewer, uid: str, request: Request, seen: TableState | None = None) -> Roll:
    """`seen` is what the request read before it took the lock."""
    state = seen.under_lock(viewer) if seen else TableState(viewer)
    character = _require_playable(viewer, state.character(uid))
    _check_conditions(state, request)
    ratings = state.sheet(character).ratings
    line = line_in_play(ratings, request.skill)
    call = calls.call_to_answer(state, character, line, request.call)
    if call and (earlier := call.answers.filter(character=character, voided=False).first()):
        return earlier

    roll = new_roll(viewer, character, request)
    roll.skill, roll.conditions = line.ref, _signed(state, request.conditions)
    if call:
        calls.make_answer(roll, call, character)
    if state.fight and state.is_fighting(character):
        roll.fight, roll.round = state.fight, state.fight.round
    at_camp = call is not None and call.camp_day is not None
    attempt = state.attempt(ratings, line, roll.conditions, at_camp=at_camp)
    judging.require_secret_enough(roll, character.hidden_skills)
    if lock := state.system.lock(attempt):
        raise Refusal(lock)
    effects.require_affordable(state, roll, attempt)
    _throw(state, roll, attempt, character, request)

    roll.number = append(viewer.campaign, Event.Kind.ROLL, roll.uid)
    roll.attempts = [] if call else _count_attempts(roll)
    judging.judge(state, roll, head_of(viewer, character, request.note))
    effects.settle(state, roll)
    roll.save()
    if call:
        calls.review(viewer, call)
    if not character.has_rolled and (roll.insider_id or roll.audience == Audience.PUBLIC):
        Character.objects.filter(pk=character.pk).update(has_rolled=True)
    return roll


def playable(viewer: Viewer, uid: str) -> Character:
    return _require_playable(viewer, find_character(viewer, uid))


def _require_playable(viewer: Viewer, character: Character) -> Character:
    permissions.require_play(viewer, character)
    if character.retired:
        raise Refusal(_("This character is out of play."))
    return character


def new_roll(viewer: Viewer, character: Character | None, request: Request) -> Roll:
    return Roll(
        campaign=viewer.campaign,
        character=character,
        seat=viewer.seat,
        insider=None if viewer.is_gm else viewer.seat,
        audience=request.audience,
        hides_difficulty=request.hides_difficulty,
        hides_ratings=character is not None and character.is_npc,
    )


def head_of(viewer: Viewer, character: Character | None, note: str) -> Head:
    owner = character.player if character and not viewer.sits_at(character.player_id) else None
    return {
        "character": character.name if character else viewer.name,
        "by": viewer.name,
        "player": owner.name if owner and not owner.removed else "",
        "title": {},
        "note": note,
        "tags": [],
    }


def typed_faces(viewer: Viewer, roll: Roll, text: str, sides: tuple[int, ...]) -> list[int]:
    if text and not viewer.is_trusted:
        raise Forbidden(_("At a strict table only the GM enters physical dice."))
    if text and roll.audience == Audience.BLIND:
        raise Refusal(_("A blind roll cannot use physical dice: you would see them."))
    return dice.read_faces(text, sides)


def _check_conditions(state: TableState, request: Request) -> None:
    viewer, system = state.viewer, state.system
    if not viewer.is_gm and (request.hides_difficulty or system.gm_conditions & request.conditions.keys()):
        raise Forbidden(_("Only the GM can do this."))
    if not viewer.is_trusted and system.trusted_conditions & request.conditions.keys():
        raise Forbidden(_("At a strict table the difficulty, modifiers, help and Advantages come from the GM."))


def _signed(state: TableState, conditions: Conditions) -> Conditions:
    """The card shows who entered what a strict table would leave to the GM."""
    entered = state.system.trusted_conditions & conditions.keys()
    return conditions | ({"set_by": state.viewer.name} if entered else {})


def _throw(state: TableState, roll: Roll, attempt: Attempt, character: Character, request: Request) -> None:
    sides = state.system.check(attempt).dice
    typed = typed_faces(state.viewer, roll, request.faces, sides)
    extra = state.system.extra_dice(attempt)
    roll.draws = dice.draw(typed, sides)
    roll.moment = judging.Moment(
        stats=dict(character.stats),
        ratings=attempt.ratings.values,
        table_rules=attempt.table_rules,
        skill=judging.skill_facts(attempt.line),
        typed=len(typed),
        extra={name: [dice.throw(each) for each in all_sides] for name, all_sides in extra.items()},
        at_camp=attempt.at_camp,
        is_free_of_cost=roll.audience != Audience.PUBLIC and roll.insider is None,  # a GM's secret spends no pip
    )


def _count_attempts(roll: Roll) -> list[int]:
    """Which try this is to the table, to whoever rolled, and to the GM: each counts only the rolls they know of."""
    recent = Roll.objects.filter(
        character=roll.character,
        created_at__gte=timezone.now() - SAME_ATTEMPT,
        skill=roll.skill,
        round=roll.round,
        voided=False,
    )
    tries: Counter[Any] = Counter(recent.order_by("-created_at").values_list(*ROLL_FACTS, named=True)[:MAX_ATTEMPTS])
    table, insider = Viewer(roll.campaign), Viewer(roll.campaign, roll.insider)
    known = {
        Secrecy.TABLE: sum(count for each, count in tries.items() if visibility.roll_parts(table, each)),
        Secrecy.OWNER: sum(count for each, count in tries.items() if visibility.roll_parts(insider, each)),
        Secrecy.GM: tries.total(),
    }
    return [known[secrecy] + 1 for secrecy in Secrecy]
