"""The checks of a blow. The rules set some of their inputs, and whoever taps may not see the sheet that rolls."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from campaigns.events import append
from campaigns.models import Event
from campaigns.parameters import require_accepted
from campaigns.refusals import Refusal
from campaigns.visibility import Audience, Revealed
from characters.models import Character
from characters.sheets import ANY_SKILL, Line, Ratings
from rolls.checks import attempts, chips, dice, effects, judging
from rolls.checks.requests import Request, head_of, new_roll, typed_faces
from rolls.inputs import admit, offered
from rolls.models import Roll
from rolls.receipts.blows import UNNAMED, Role
from rolls.state import TableState
from rules.attempts import BLOW, Attempt, Modifier
from rules.blows import Side
from rules.inputs import TARGET, Input, Mode
from rules.results import EffectKind
from rules.system import System


def ratings_of(state: TableState, character: Character) -> Ratings:
    """An NPC's go to no page of a player's, though a player's tap makes it defend."""
    if character.is_npc or state.viewer.is_gm:
        return Ratings.today(state.catalog, character.stats, character.ratings)
    return state.sheet(character).ratings


def blank_attempt(state: TableState, character: Character, line: Line, given: Mapping[str, Any]) -> Attempt:
    attempt = replace(ratings_of(state, character).attempt(line), in_fight=state.is_fighting(character))
    return chips.with_chips_of(state, with_given(attempt, given), character)


def with_given(attempt: Attempt, given: Mapping[str, Any]) -> Attempt:
    """With these in place of what the blow gave before for the same inputs."""
    kept = (each for each in attempt.modifiers if each.source != BLOW or each.input not in given)
    return replace(attempt, modifiers=(*kept, *(Modifier(key, value, BLOW) for key, value in given.items())))


def withheld_inputs(system: System, role: str) -> frozenset[str]:
    """Those that no form of this check has. An attack's role is blank."""
    by_role = {"": system.blows.set_for_attack, Role.DEFENCE: system.blows.set_for_defence}
    return by_role.get(role, frozenset()) | {TARGET}


def entered(state: TableState, character: Character, blank: Attempt, request: Request, role: str = "") -> Attempt:
    withheld = withheld_inputs(state.system, role)
    allowed: dict[str, Input] = {
        key: each for key, each in offered(state.spec, blank, Mode.ROLL).items() if key not in withheld
    }
    require_accepted(allowed, request.inputs)
    admit(state, blank, request.inputs, character, Mode.ROLL)
    attempt = attempts.filled_in(state, blank, request.inputs, character, Mode.ROLL)
    return replace(chips.waiving(state, attempt, request.waived_chips), by_hand=bool(request.faces))


def side_of(roll: Roll) -> Side:
    attempt, system = roll.attempt, roll.rules
    result = system.check(attempt).resolve(roll.draws)
    return Side.of(result, system.spec.outcomes[result.outcome].tone, attempt)


def unsaved_roll(state: TableState, character: Character, part_of: Roll | None = None, role: str = "") -> Roll:
    """A part is judged by its attack's revision of the rules."""
    roll = new_roll(state.viewer, character, Request())
    roll.part_of, roll.role, roll.insider = part_of, role, None
    roll.revision_id = part_of.revision_id if part_of else state.campaign.revision_id
    if state.fight and state.is_fighting(character):
        roll.fight, roll.round = state.fight, state.fight.round
    if role == Role.DEFENCE and character.is_npc:  # players learn only whether the blow landed
        roll.audience = Audience.PRIVATE
    return roll


def hide_goal(roll: Roll) -> None:
    """It is an NPC's number. The table still learns the outcome."""
    if roll.audience == Audience.PUBLIC:
        roll.hides_difficulty, roll.revealed = True, Revealed.OUTCOME


def throw(state: TableState, roll: Roll, attempt: Attempt, faces: str = "", *, is_unnamed: bool = False) -> Roll:
    """Rolls, saves and announces. What a blow's attack spends is settled with its damage."""
    viewer, character = state.viewer, roll.character
    assert character is not None
    roll.attempt = attempt
    judging.require_secret_enough(roll, character.hidden_skills)
    judging.require_allowed(state.system, attempt)
    effects.require_affordable(state, roll, attempt)
    draws = dice.draws_for(typed_faces(viewer, roll, Request(faces=faces)), state.system.check(attempt).resolve)
    head = head_of(viewer, character, "")
    if is_unnamed:
        head["character"] = UNNAMED
    roll.number = append(viewer.campaign, Event.Kind.ROLL, roll.uid)
    result, roll.receipt = judging.judge(state, roll, attempt, draws, head)
    roll.draws = draws
    roll.save()
    if roll.part_of:
        effects.settle(state, roll, attempt, result.effects, is_new=True)
    return roll


def remember(character: Character, **habits: str) -> None:
    """What the next form starts from. A blow is also a character's first roll."""
    habits = character.habits | habits
    if habits != character.habits or not character.has_rolled:
        Character.objects.filter(pk=character.pk).update(habits=habits, has_rolled=True)


def require_fit(line: Line, *, is_fit: bool) -> None:
    if not is_fit:
        raise Refusal(_("“%(name)s” cannot be used for this.") % {"name": line.name}, code="unfit_skill")


def usual_defence(state: TableState, character: Character) -> Line | None:
    """The one that it last used or that its sheet names, the rules' usual one, or a quick NPC's one number."""
    blows, ratings = state.system.blows, ratings_of(state, character)
    lines = (ratings.line(ref) for ref in (character.habits.get("defence", ""), blows.usual_defence, ANY_SKILL))
    return next(
        (
            line
            for line in lines
            if line
            and not line.skill.retired
            and blows.may_defend_with(line.facts)
            and not state.system.lock(ratings.attempt(line))
        ),
        None,
    )


def usual_reaction(state: TableState, character: Character) -> dict[str, Any]:
    reaction = state.system.blows.reaction
    return {reaction: True} if reaction and state.is_fighting(character) else {}


def usual_attempt(state: TableState, character: Character) -> Attempt | None:
    """The defence that one tap makes, before it knows of any attack."""
    line = usual_defence(state, character)
    if line is None:
        return None
    blank = blank_attempt(state, character, line, state.system.blows.defence_inputs)
    return replace(blank, inputs=usual_reaction(state, character))


def has_pips_for(state: TableState, character: Character, attempt: Attempt) -> bool:
    pips = (cost.key for cost in state.system.costs(attempt) if cost.kind == EffectKind.PIP)
    return all(state.has_pip(character, key) for key in pips)


def throw_defence(state: TableState, attack: Roll, target: Character, attempt: Attempt, faces: str = "") -> Roll:
    roll, against = unsaved_roll(state, target, attack, Role.DEFENCE), state.system.blows.against(side_of(attack))
    if against and attack.hides_ratings:
        hide_goal(roll)
    return throw(state, roll, with_given(attempt, against), faces, is_unnamed=attack.blow.target.is_hidden)
