"""From the rules' result to a receipt, in one go."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from rolls.receipts.schema import FORMAT, Die, Head, Mark, Receipt, Source
from rules.dice.draws import Draws
from rules.outcomes import Tone
from rules.results import Result, ShownDie
from rules.words import Phrase, phrase


@dataclass(frozen=True, kw_only=True)
class Circumstances:
    """What the table adds to the rules' own account of a check."""

    odds: Mapping[str, Fraction] = field(default_factory=dict)
    chance: Fraction | None = None
    entered_by: str = ""
    is_rewarded: bool = False
    is_ruled: bool = False
    is_overspent: bool = False
    chips: Sequence[Phrase] = ()
    secret_chips: Sequence[Phrase] = ()
    hides_target: bool = False  # the table does not know of whom the check is aimed at


def receipt_of(head: Head, result: Result, tone: Tone, draws: Draws, table: Circumstances) -> Receipt:
    dice = [written_die(each, draws) for each in result.dice]
    sources = {die["source"] for die in dice}
    withheld = [mark for mark in result.marks if table.hides_target and mark["code"] == "target"]
    return {
        "format": FORMAT,
        "head": {**head, "tags": [mark for mark in result.marks if mark not in withheld]},
        "dice": {
            "dice": dice,
            "terms": [{"label": label, "value": value} for label, value in result.terms],
            "total": result.total,
            "tags": [*table.chips, *result.tags, *_those(vivid=table.is_rewarded, typed="typed" in sources)],
            "notes": [*result.notes, *_those(supplied="supplied" in sources, overspent=table.is_overspent)],
        },
        "target": {
            "value": result.target,
            "label": result.target_label,
            "reason": None if table.is_ruled else result.reason,
            "notes": [*result.target_notes, *([phrase("set_by", name=table.entered_by)] if table.entered_by else [])],
            "odds": {str(outcome): str(chance) for outcome, chance in table.odds.items()},
            "chance": None if table.chance is None else str(table.chance),
        },
        "outcome": {
            "outcome": result.outcome,
            "tone": tone.value,
            "label": result.label,
            "notes": [*_those(ruled=table.is_ruled), *result.consequences],
        },
        "gm": {
            "notes": [*(() if table.is_ruled else result.hints), *withheld, *table.secret_chips],
            "to_oppose": None if table.is_ruled else result.to_oppose,
            "has_uses": result.has_uses,
        },
    }


def _those(**holds: bool) -> list[Phrase]:
    """The phrases whose codes hold."""
    return [phrase(code) for code, is_so in holds.items() if is_so]


def written_die(die: ShownDie, draws: Draws) -> Die:
    name = str(die.name) if die.name else ""
    written = Die(name=name, sides=die.sides, face=die.face, kept=die.is_kept, source=_source(name, draws))
    marks: dict[Mark, bool] = {
        "hit": die.is_hit,
        "exploded": die.has_exploded,
        "second": die.is_second,
        "fate": die.is_fate,
        "tens": die.is_tens,
        "units": die.is_units,
    }
    if any(marks.values()):
        written["marks"] = [mark for mark, holds in marks.items() if holds]
    return written


def _source(name: str, draws: Draws) -> Source:
    if not name:
        return "fixed"
    if name in draws.typed:
        return "typed"
    return "supplied" if draws.typed else "app"
