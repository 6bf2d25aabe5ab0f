"""Odds as bars. Every figure comes from the rules that resolve real rolls."""

from dataclasses import dataclass
from fractions import Fraction

from campaigns.language import word
from rolls.checks.shares import Share, shares_of
from rules.reference import Bar
from rules.system import System


@dataclass(frozen=True)
class DrawnBar:
    label: str
    chance: Fraction | None
    shares: list[Share]
    is_current: bool


def drawn(system: System, bar: Bar) -> DrawnBar:
    label = " · ".join(word(system, phrase) for phrase in bar.label)
    return DrawnBar(label, system.spec.chance(bar.odds), shares_of(system.spec, bar.odds), bar.is_current)
