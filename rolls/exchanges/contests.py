"""A contest is a call with two sides. The second is either asked too, or is a roll that has been made already."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.events import gm_action
from campaigns.refusals import Refusal
from campaigns.viewer import Viewer
from campaigns.visibility import Audience, Part, Revealed
from characters.models import Character
from characters.sheets import Ratings, blank_line
from rolls.calls import asking
from rolls.calls.asking import Question
from rolls.checks.cards import find_roll
from rolls.checks.requests import Request
from rolls.checks.rolling import roll_check
from rolls.inputs import offered
from rolls.models import Call, Roll
from rolls.state import TableState
from rules.attempts import Inputs
from rules.inputs import Mode

MAX_CONTESTS = 20  # against one roll: a correction judges them all again


@gm_action
def start(viewer: Viewer, question: Question, rivals: Sequence[str], skill: str) -> Call:
    """Both sides get the difficulty, and only the first the question's other inputs. NPCs roll at once."""
    state = TableState(viewer)
    own = [uid for uid in question.characters if uid not in rivals]
    if not own:
        raise Refusal(_("A contest needs someone on each side."), code="one_sided")
    call, characters = asking.vetted(state, replace(question, characters=own))
    shared = _difficulty_for(state, skill, question.inputs)
    theirs, others = asking.vetted(state, replace(question, characters=rivals, skill=skill, inputs=shared))
    call.rivals = asdict(theirs.first_side) | {"characters": sorted(each.uid for each in others)}
    return _send(state, call, [*characters, *others])


@gm_action
def challenge(viewer: Viewer, uid: str, characters: Sequence[str], skill: str, audience: str) -> Call:
    """Against a roll, at its difficulty. That stays as secret as it is on the roll's own card."""
    state, roll = TableState(viewer), find_roll(viewer, uid)
    _require_open_to_challenge(roll, characters)
    ladder, inputs = state.spec.ladder, {}
    if ladder and roll.skill and ladder.input in roll.rules.spec.inputs_by_key:
        difficulty = roll.rules.spec.inputs_by_key[ladder.input].of(roll.attempt)
        inputs = _difficulty_for(state, skill, {ladder.input: difficulty})
    public = visibility.table_parts(viewer, roll)
    hides = bool(inputs) and Part.TARGET not in public
    call, asked = asking.vetted(state, Question(characters, skill, inputs, "", audience, hides))
    call.against = roll
    if hides and audience == Audience.PUBLIC and Part.OUTCOME in public:
        call.revealed = Revealed.OUTCOME
    return _send(state, call, asked)


@gm_action
def ask_again(viewer: Viewer, uid: str) -> Call:
    """Any call, a contest or not."""
    old = asking.find_call(viewer, uid)
    uids = list(old.characters.values_list("uid", flat=True))
    if old.against:
        return challenge(viewer, old.against.uid, uids, old.skill, old.audience)
    if old.rivals:
        question = Question(uids, old.skill, old.inputs, old.situation, old.audience, old.hides_difficulty)
        return start(viewer, question, [each for each in uids if each in old.rivals["characters"]], old.rivals["skill"])
    return asking.ask_again(viewer, uid)


def _require_open_to_challenge(roll: Roll, characters: Sequence[str]) -> None:
    if roll.voided:
        raise Refusal(_("This roll is voided, so there is nothing to beat."), code="voided")
    if roll.attack:
        raise Refusal(_("A blow is answered by a defence, not by a contest."), code="is_a_blow")
    if roll.character and roll.character.uid in characters:
        raise Refusal(_("No one can be on both sides of a contest."), code="on_both_sides")
    if roll.contests.count() >= MAX_CONTESTS:
        message = _("The limit of contests against one roll is %(limit)d.") % {"limit": MAX_CONTESTS}
        raise Refusal(message, code="too_many_contests")


def _difficulty_for(state: TableState, skill: str, inputs: Inputs) -> Inputs:
    """Nothing, if a check of this skill takes none."""
    ladder, line = state.spec.ladder, blank_line(state.catalog, skill)
    if ladder is None or line is None or inputs.get(ladder.input) is None:
        return {}
    takes = offered(state.spec, Ratings(state.catalog, {}, {}).attempt(line), Mode.CALL)
    return {ladder.input: inputs[ladder.input]} if ladder.input in takes else {}


def _require_none_hidden(state: TableState, characters: Sequence[Character]) -> None:
    """An NPC rolls at once, and a public roll would name it."""
    for each in characters:
        if state.is_hidden(each):
            message = _("%(name)s is hidden from the players. Make the contest secret: it can be revealed later.")
            raise Refusal(message % {"name": each.name}, code="hidden_rival")


def _send(state: TableState, draft: Call, characters: Sequence[Character]) -> Call:
    if draft.audience == Audience.PUBLIC:
        _require_none_hidden(state, characters)
    call = asking.send(state.viewer, draft, characters)
    for npc in (each for each in characters if each.is_npc):
        roll_check(state.viewer, npc.uid, Request(call.side_of(npc).skill, call=call.uid))
    return call
