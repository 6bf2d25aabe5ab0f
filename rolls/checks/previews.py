"""The exact chance of a check before it is rolled."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.language import say, word
from characters.models import Character
from rolls.checks.chips import ShownChip, shown_chips
from rolls.checks.shares import Share, shares_of
from rolls.models import Call
from rolls.state import TableState
from rules.attempts import Attempt
from rules.outcomes import PASSING, Tone
from rules.results import EffectKind
from rules.system import Keypad, System


@dataclass(frozen=True)
class Preview:
    lock: str = ""
    chance: Fraction | None = None
    caption: str = ""
    faces: list[tuple[int, str]] = field(default_factory=list)  # with "win", "dead", "neutral" or ""
    dice: tuple[int, ...] = ()
    button: str = ""
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    chips: list[ShownChip] = field(default_factory=list)
    system: Mapping[str, Any] = field(default_factory=dict)  # for the rule system's own templates
    shares: list[Share] = field(default_factory=list)
    own_keypad: Keypad | None = None

    @property
    def keypad(self) -> Keypad:
        return self.own_keypad or Keypad([str(face + 1) for face in range(max(self.dice, default=0))], len(self.dice))


def preview(system: System, attempt: Attempt) -> Preview:
    if lock := system.lock(attempt):
        return Preview(lock=say(lock))
    check, outlook = system.check(attempt), system.outlook(attempt)
    tones = {face: system.spec.outcomes[outcome].tone for face, outcome in outlook.faces.items()}
    odds = check.odds()
    return Preview(
        chance=system.spec.chance(odds),
        shares=shares_of(system.spec, odds) if outlook.lists_outcomes else [],
        own_keypad=outlook.keypad,
        caption=word(system, outlook.caption),
        faces=[(face, _mark(tone, is_neutral=outlook.is_neutral)) for face, tone in tones.items()],
        dice=check.dice,
        button=_button(check.dice, outlook.dice),
        notes=[word(system, note) for note in outlook.notes],
        warnings=[word(system, warning) for warning in outlook.warnings],
        system=outlook.own,
    )


def _mark(tone: Tone, *, is_neutral: bool) -> str:
    mark = "win" if tone in PASSING else "dead" if tone == Tone.CRIT_FAILURE else ""
    return "neutral" if mark and is_neutral else mark


def _button(dice: tuple[int, ...], name: str) -> str:
    if not dice:
        return _("Resolve with no roll")
    counts = {sides: dice.count(sides) for sides in dice}
    groups = (f"{count if count > 1 else ''}d{sides}" for sides, count in counts.items())
    return _("Roll %(dice)s") % {"dice": name or " + ".join(groups)}


def without_odds(shown: Preview, wrong_numbers: list[str]) -> Preview:
    """Odds that left a wrong number out would pass for those of what was typed."""
    if not wrong_numbers:
        return shown
    caption = _("To see the odds, correct: %(fields)s") % {"fields": ", ".join(wrong_numbers)}
    return replace(shown, chance=None, faces=[], shares=[], caption=caption, button=_("Roll"), warnings=[])


def preview_for(state: TableState, character: Character, attempt: Attempt, call: Call | None) -> Preview:
    """What a hidden difficulty would tell is never computed, so it cannot slip into a page."""
    is_veiled = call is not None and not visibility.sees_difficulty(state.viewer, call)
    if is_veiled:
        attempt = replace(attempt, modifiers=tuple(each for each in attempt.modifiers if not each.is_secret))
    shown = preview(state.system, attempt)
    if is_veiled and not shown.lock:
        shown = replace(shown, chance=None, faces=[], shares=[], caption=_("The GM keeps the difficulty hidden"))
    needed = {cost.key for cost in state.system.costs(attempt) if cost.kind == EffectKind.PIP}
    spent = [pips for pips in state.pips(character) if pips.key in needed and not pips.left]
    warnings = [_("%(pips)s: none left this round. You can still roll.") % {"pips": pips.label} for pips in spent]
    return replace(shown, warnings=shown.warnings + warnings, chips=shown_chips(state, attempt))
