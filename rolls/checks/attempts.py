"""From a sheet, a call and what was entered to the attempt. A form's odds and its roll both start here."""

from dataclasses import replace

from campaigns import visibility
from campaigns.visibility import Audience
from characters.models import Character
from characters.sheets import Line
from rolls.calls.answering import call_modifiers, make_answer
from rolls.checks.chips import with_chips_of
from rolls.checks.requests import Request, new_roll
from rolls.inputs import is_signed, with_inputs
from rolls.models import Call
from rolls.state import TableState
from rules.attempts import Attempt, Inputs
from rules.inputs import Mode


def mode_of(call: Call | None) -> Mode:
    return Mode.ANSWER if call else Mode.ROLL


def blank_attempt(
    state: TableState, character: Character, line: Line, call: Call | None = None, audience: str = Audience.PUBLIC
) -> Attempt:
    """Before the roller enters anything."""
    asked = call.side_of(character).inputs if call else {}
    attempt = replace(
        state.sheet(character).ratings.attempt(line),
        modifiers=call_modifiers(state.spec, asked, hides_difficulty=call.hides_difficulty) if call else (),
        in_fight=state.is_fighting(character),
        at_camp=call is not None and call.camp_day is not None,
    )
    return with_chips_of(state, attempt, character, in_secret=is_in_secret(state, character, call, audience))


def is_in_secret(state: TableState, character: Character, call: Call | None, audience: str) -> bool:
    """Whether the roll that this viewer is about to make keeps its dice from every player."""
    roll = new_roll(state.viewer, character, Request(audience=Audience.PUBLIC if call else audience))
    if call:
        make_answer(state, roll, call, character)
    return visibility.keeps_dice_from_players(roll)


def filled_in(state: TableState, blank: Attempt, inputs: Inputs, character: Character, mode: Mode) -> Attempt:
    given = {key: value for key, value in inputs.items() if not state.spec.inputs_by_key[key].is_default(value)}
    signature = state.viewer.name if is_signed(state.spec, given, mode) else ""
    return replace(with_inputs(state, blank, given, character), entered_by=signature)
