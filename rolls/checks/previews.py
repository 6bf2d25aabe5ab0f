"""The exact chance of a check before it is rolled."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from django.utils.translation import gettext as _

from campaigns import visibility
from characters.models import Character
from characters.sheets import Line, Sheet
from rolls import calls
from rolls.models import Call
from rolls.state import TableState
from rolls.systems import Attempt, Conditions
from rules.checks import SUCCESSES, Outcome, chance, outcome_by_face


@dataclass(frozen=True)
class Preview:
    lock: str = ""
    chance: Fraction | None = None
    caption: str = ""
    faces: list[tuple[int, str]] = field(default_factory=list)  # with "win", "dead", "neutral" or ""
    dice: tuple[int, ...] = ()
    button: str = ""
    warnings: list[str] = field(default_factory=list)
    system: dict[str, Any] = field(default_factory=dict)

    @property
    def keypad(self) -> range:
        return range(1, max(self.dice, default=0) + 1)


def preview(state: TableState, attempt: Attempt) -> Preview:
    system = state.system
    if lock := system.lock(attempt):
        return Preview(lock=lock)
    check, extra = system.check(attempt), system.preview(attempt)
    marks = {Outcome.CRIT_FAILURE: "dead"} | dict.fromkeys(SUCCESSES, "win")
    shown = Preview(
        chance=chance(check),
        caption=system.caption(attempt),
        faces=[(face, marks.get(outcome, "")) for face, outcome in outcome_by_face(check).items()],
        dice=check.dice,
        button=_button(check.dice),
        warnings=extra.get("warnings", []),
        system=extra,
    )
    if system.is_neutral(attempt):
        return replace(shown, faces=[(face, mark and "neutral") for face, mark in shown.faces])
    return shown


def without_odds(shown: Preview, wrong_numbers: list[str]) -> Preview:
    """Odds that left a wrong number out would pass for those of what was typed."""
    if not wrong_numbers:
        return shown
    caption = _("To see the odds, correct: %(fields)s") % {"fields": ", ".join(wrong_numbers)}
    return replace(shown, chance=None, faces=[], caption=caption, button=_("Roll"), warnings=[])


def _button(dice: tuple[int, ...]) -> str:
    if not dice:
        return _("Resolve with no roll")
    return _("Roll %(dice)s") % {"dice": f"{len(dice) if len(dice) > 1 else ''}d{dice[0]}"}


def preview_for(
    state: TableState, character: Character, line: Line, conditions: Conditions, call: Call | None = None
) -> Preview:
    """What a hidden difficulty would tell is never computed, so it cannot slip into a page."""
    is_veiled = call is not None and not visibility.sees_conditions(state.viewer, call)
    if call:
        conditions = calls.with_call(call, conditions)
    if is_veiled:
        conditions = {name: value for name, value in conditions.items() if name not in state.system.secret_conditions}
    at_camp = bool(call.camp_day if call else calls.todays_camp(state, character, line))
    attempt = state.attempt(state.sheet(character).ratings, line, conditions, at_camp=at_camp)
    shown = preview(state, attempt)
    if is_veiled and not shown.lock:
        shown = replace(shown, chance=None, faces=[], caption=_("The GM keeps the difficulty hidden"))
    spent = [pips for pips in state.pips(character) if pips.key == state.system.pip(attempt) and not pips.left]
    warnings = [_("%(pips)s: none left this round. You can still roll.") % {"pips": pips.label} for pips in spent]
    return replace(shown, warnings=shown.warnings + warnings)


@dataclass(frozen=True)
class Candidate:
    """A character's line in the GM's call."""

    sheet: Sheet
    preview: Preview
    is_chosen: bool
    is_best: bool


def candidates(state: TableState, ref: str, conditions: Conditions, chosen: list[str]) -> list[Candidate]:
    previews = {}
    for sheet in state.sheets:
        line, reason = sheet.ratings.line(ref), calls.why_not_asked(state, state.characters[sheet.uid], ref)
        previews[sheet.uid] = (
            Preview(lock=reason)
            if reason or not line
            else preview(state, state.attempt(sheet.ratings, line, conditions))
        )
    chances = {previews[sheet.uid].chance or Fraction() for sheet in state.sheets if not sheet.is_npc}
    best = max(chances) if len(chances) > 1 else -1
    return [
        Candidate(
            sheet, previews[sheet.uid], sheet.uid in chosen, not sheet.is_npc and previews[sheet.uid].chance == best
        )
        for sheet in state.sheets
    ]
