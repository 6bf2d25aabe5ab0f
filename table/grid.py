"""The dashboard's grid: every skill against every character of the party."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from characters.sheets import Sheet, skill_choices
from rolls.state import TableState
from rolls.systems import Conditions
from rules.checks import chance


@dataclass(frozen=True)
class Cell:
    sheet: Sheet
    rating: str
    chance: Fraction | None
    is_locked: bool


def _cell(state: TableState, sheet: Sheet, ref: str, conditions: Conditions) -> Cell:
    line = sheet.ratings.line(ref)
    if line is None:  # another's specialisation, of a skill that no longer takes new ones
        return Cell(sheet, "", None, is_locked=True)
    attempt = state.attempt(sheet.ratings, line, conditions)
    rating = "" if line.value is None else state.catalog.system.show_rating(line.value)
    return Cell(sheet, rating, chance(state.system.check(attempt)), bool(state.system.lock(attempt)))


def _chosen_option(state: TableState, against: str) -> int:
    return next((index for index in range(len(state.system.grid_conditions())) if str(index) == against), 0)


def conditions_against(state: TableState, against: str) -> Conditions:
    return state.system.grid_conditions()[_chosen_option(state, against)][1]


def grid(state: TableState, against: str = "", *, whole: bool = False) -> dict[str, Any]:
    """Unless `whole`, only the skills that someone has on their sheet."""
    options = dict(enumerate(state.system.grid_conditions()))
    chosen = _chosen_option(state, against)
    party = [sheet for sheet in state.sheets if not sheet.is_npc]
    rows = []
    for _label, group in skill_choices([sheet.ratings for sheet in party], state.catalog):
        for ref, name in group:
            if whole or any((line := sheet.ratings.line(ref)) and line.value is not None for sheet in party):
                rows.append((ref, name, [_cell(state, sheet, ref, options[chosen][1]) for sheet in party]))
    labels = [(index, label) for index, (label, _conditions) in options.items() if label]
    return {"party": party, "rows": rows, "options": labels, "against": chosen, "whole": whole}
