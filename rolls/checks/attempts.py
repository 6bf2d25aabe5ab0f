"""From a sheet, a call and what was entered to the attempt. A form's odds and its roll both start here."""

from dataclasses import replace

from characters.models import Character
from characters.sheets import Line
from rolls.calls.answering import call_modifiers
from rolls.inputs import is_signed, with_inputs
from rolls.models import Call
from rolls.state import TableState
from rules.attempts import Attempt, Inputs
from rules.inputs import Mode


def mode_of(call: Call | None) -> Mode:
    return Mode.ANSWER if call else Mode.ROLL


def blank_attempt(state: TableState, character: Character, line: Line, call: Call | None = None) -> Attempt:
    """Before the roller enters anything."""
    return replace(
        state.sheet(character).ratings.attempt(line),
        modifiers=call_modifiers(state.spec, call.inputs, hides_difficulty=call.hides_difficulty) if call else (),
        in_fight=state.is_fighting(character),
        at_camp=call is not None and call.camp_day is not None,
    )


def filled_in(state: TableState, blank: Attempt, inputs: Inputs, character: Character, mode: Mode) -> Attempt:
    given = {key: value for key, value in inputs.items() if not state.spec.inputs_by_key[key].is_default(value)}
    signature = state.viewer.name if is_signed(state.spec, given, mode) else ""
    return replace(with_inputs(state, blank, given, character), entered_by=signature)
