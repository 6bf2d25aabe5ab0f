"""The dashboard's grid: every skill against every character of the party."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from campaigns.language import say
from characters.sheets import Sheet, skill_choices
from rolls.checks.chips import with_chips_of
from rolls.state import TableState
from rules.attempts import Inputs
from rules.spec import Ladder, Spec


@dataclass(frozen=True)
class Cell:
    sheet: Sheet
    rating: str
    chance: Fraction | None
    is_locked: bool


def _cell(state: TableState, sheet: Sheet, ref: str, inputs: Inputs) -> Cell:
    line = sheet.ratings.line(ref)
    if line is None:  # another's specialisation, of a skill that no longer takes new ones
        return Cell(sheet, "", None, is_locked=True)
    attempt = with_chips_of(state, replace(sheet.ratings.attempt(line), inputs=inputs), state.characters[sheet.uid])
    rating = "" if line.value is None else state.spec.skills.show(line.value)
    if state.system.lock(attempt):
        return Cell(sheet, rating, None, is_locked=True)
    return Cell(sheet, rating, state.spec.chance(state.system.check(attempt).odds()), is_locked=False)


def _rungs(ladder: Ladder | None) -> list[int]:
    """The usual one first."""
    return sorted(ladder.rungs, key=lambda rung: rung != ladder.usual) if ladder else []


def _chosen(ladder: Ladder | None, against: str) -> int:
    return next((place for place in range(len(_rungs(ladder))) if str(place) == against), 0)


def inputs_against(spec: Spec, against: str) -> Inputs:
    """`against` is the place of a rung in the grid's list."""
    ladder = spec.ladder
    return {ladder.input: _rungs(ladder)[_chosen(ladder, against)]} if ladder else {}


def grid(state: TableState, against: str = "", *, whole: bool = False) -> dict[str, Any]:
    """Unless `whole`, only the skills that someone has on their sheet."""
    ladder, inputs = state.spec.ladder, inputs_against(state.spec, against)
    party = [sheet for sheet in state.sheets if not sheet.is_npc]
    rows = []
    for _label, group in skill_choices([sheet.ratings for sheet in party], state.catalog):
        for ref, name in group:
            if whole or any((line := sheet.ratings.line(ref)) and line.value is not None for sheet in party):
                rows.append((ref, name, [_cell(state, sheet, ref, inputs) for sheet in party]))
    options = [f"{rung} · {say(ladder.rungs[rung])}" for rung in _rungs(ladder)] if ladder else []
    return {
        "party": party,
        "rows": rows,
        "label": say(state.spec.inputs_by_key[ladder.input].label) if ladder else "",
        "options": list(enumerate(options)),
        "against": _chosen(ladder, against),
        "whole": whole,
    }
