"""The dashboard's grid: every skill against every character of the party."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from characters.sheets import Sheet, skill_choices
from rolls.scene import Scene
from rolls.systems import Conditions
from rules.checks import chance


@dataclass(frozen=True)
class Cell:
    sheet: Sheet
    rating: str
    chance: Fraction | None
    is_locked: bool


def _cell(scene: Scene, sheet: Sheet, ref: str, conditions: Conditions) -> Cell:
    line = sheet.ratings.line(ref)
    if line is None:  # another's specialisation, of a skill that no longer takes new ones
        return Cell(sheet, "", None, is_locked=True)
    attempt = scene.attempt(sheet.ratings, line, conditions)
    rating = "" if line.value is None else scene.catalog.system.show_rating(line.value)
    return Cell(sheet, rating, chance(scene.system.check(attempt)), bool(scene.system.lock(attempt)))


def _chosen_option(scene: Scene, against: str) -> int:
    return next((index for index in range(len(scene.system.grid_conditions())) if str(index) == against), 0)


def conditions_against(scene: Scene, against: str) -> Conditions:
    return scene.system.grid_conditions()[_chosen_option(scene, against)][1]


def grid(scene: Scene, against: str = "", *, whole: bool = False) -> dict[str, Any]:
    """Unless `whole`, only the skills that someone has on their sheet."""
    options = dict(enumerate(scene.system.grid_conditions()))
    chosen = _chosen_option(scene, against)
    party = [sheet for sheet in scene.sheets if not sheet.is_npc]
    rows = []
    for _label, group in skill_choices([sheet.ratings for sheet in party], scene.catalog):
        for ref, name in group:
            if whole or any((line := sheet.ratings.line(ref)) and line.value is not None for sheet in party):
                rows.append((ref, name, [_cell(scene, sheet, ref, options[chosen][1]) for sheet in party]))
    labels = [(index, label) for index, (label, _conditions) in options.items() if label]
    return {"party": party, "rows": rows, "options": labels, "against": chosen, "whole": whole}
