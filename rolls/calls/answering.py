"""Which call a roll answers, and what it takes from that call."""

from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.refusals import Refusal, found
from campaigns.visibility import Audience, Revealed
from characters.in_play import line_in_play
from characters.models import Character
from characters.sheets import Line
from rolls.calls.waiting import waiting_on
from rolls.models import Call, Roll
from rolls.state import TableState
from rules.attempts import CALL, Inputs, Modifier
from rules.spec import Spec


def todays_camp(state: TableState, character: Character, line: Line) -> Call | None:
    if not state.spec.camp_hook or line.skill.hook != state.spec.camp_hook:
        return None
    return waiting_on(character, line).filter(camp_day=state.campaign.day).first()


def first_waiting(state: TableState, character: Character, line: Line) -> Call | None:
    """The oldest call for this skill that the viewer knows to wait for this character."""
    calls = (call for call in waiting_on(character, line) if call.side_of(character).skill == line.ref)
    return next((call for call in calls if visibility.sees_asked(state.viewer, call, character)), None)


def call_to_answer(state: TableState, character: Character, line: Line, uid: str) -> Call | None:
    """At camp, the camp's skill answers it wherever it was tapped."""
    if not uid:
        return todays_camp(state, character, line)
    call = found(character.calls.all(), uid=uid)
    asked = line_in_play(state.sheet(character).ratings, call.side_of(character).skill)
    is_too_late = call.cancelled and not call.answers.filter(character=character, voided=False).exists()
    if is_too_late or asked.ref != line.ref:
        raise Refusal(_("The GM has cancelled this call."), code="call_cancelled")
    return call


def call_modifiers(spec: Spec, inputs: Inputs, *, hides_difficulty: bool) -> tuple[Modifier, ...]:
    return tuple(
        Modifier(key, value, CALL, is_secret=hides_difficulty and spec.inputs_by_key[key].is_secret)
        for key, value in sorted(inputs.items())
    )


def make_answer(state: TableState, roll: Roll, call: Call, character: Character) -> None:
    """The call decides the audience, and the character's player is in on it whoever tapped."""
    if call.camp_day and roll.audience != Audience.PUBLIC:
        raise Refusal(_("Camp rolls are public."), code="camp_is_public")
    roll.call = call
    roll.audience, roll.hides_difficulty, roll.revealed = call.audience, call.hides_difficulty, call.revealed
    if call.audience == Audience.PUBLIC and state.is_hidden(character):  # the others' answers are still public
        roll.audience, roll.revealed = Audience.PRIVATE, Revealed.NOTHING
    roll.insider = roll.insider or character.borrower or character.player
