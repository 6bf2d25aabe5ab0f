"""What a check gives once its dice have fallen. It is whole: nothing adds to it afterwards."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.contests import Measure, Standing
from rules.dice.names import DieName
from rules.outcomes import Tone
from rules.words import Phrase


@dataclass(frozen=True)
class ShownDie:
    name: DieName | None  # None for a value that stands in place of a roll
    sides: int
    face: int
    is_kept: bool = True
    is_hit: bool = False  # in a pool that counts hits
    has_exploded: bool = False  # it brought another die
    is_second: bool = False  # of the pool's second colour
    is_fate: bool = False  # a d3 whose faces 1, 2 and 3 read as minus, blank and plus
    is_tens: bool = False  # a d10 of a d100, whose faces 1 to 10 read as 00 to 90
    is_units: bool = False  # the d10 that goes with it, whose 10 reads as 0


class EffectKind(StrEnum):
    COUNTER = "counter"  # or its maximum
    TAG = "tag"
    PIP = "pip"  # an action or a reaction of this round


@dataclass(frozen=True)
class Effect:
    """What a roll does to a sheet."""

    kind: EffectKind
    key: str
    amount: int
    on: str = ""  # the input that names whose sheet; blank for the roller's
    tells_total: bool = False  # the sheet would give the dice away, and not only the outcome


@dataclass(frozen=True, kw_only=True)
class Result:
    """The groups are kept apart because a viewer may be shown one and not another."""

    # What was rolled
    marks: Sequence[Phrase] = ()

    # The dice
    dice: Sequence[ShownDie] = ()
    terms: Sequence[tuple[Phrase, int]] = ()
    total: int | None = None
    tags: Sequence[Phrase] = ()
    notes: Sequence[Phrase] = ()

    # The target
    target: int | None = None
    target_label: Phrase | None = None
    target_notes: Sequence[Phrase] = ()
    reason: Phrase | None = None

    # The outcome
    outcome: str
    label: Phrase | None = None  # in place of the outcome's name, and then with no good or bad colour
    consequences: Sequence[Phrase] = ()
    effects: Sequence[Effect] = ()

    # For a contest. Without it, the higher the total and the further above the target, the better.
    measure: Measure | None = None

    # For the GM
    hints: Sequence[Phrase] = ()
    to_oppose: int | None = None  # the number that a defence is checked against
    has_uses: bool = False  # the total can be applied to a sheet: see `Spec.uses`

    def standing(self, tone: Tone) -> Standing:
        margin = None if self.total is None or self.target is None else self.total - self.target
        return Standing(tone, self.measure or Measure(self.total, margin))
