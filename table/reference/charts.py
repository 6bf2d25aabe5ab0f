"""Odds as bars. Every figure comes from the rules that resolve real rolls."""

from dataclasses import dataclass
from fractions import Fraction

from campaigns.language import say, word
from rolls.checks.cards import LOOKS
from rules.outcomes import Tone
from rules.reference import Bar
from rules.system import System


@dataclass(frozen=True)
class Share:
    """One outcome's part of a bar."""

    label: str
    colour: str
    start: Fraction
    chance: Fraction

    @property
    def box(self) -> dict[str, str]:
        """As text, or Russian would put a decimal comma into the drawing."""
        return {"x": f"{float(self.start):.2%}", "width": f"{float(self.chance):.2%}"}


@dataclass(frozen=True)
class DrawnBar:
    label: str
    chance: Fraction | None
    shares: list[Share]  # from the best outcome to the worst
    is_current: bool


def drawn(system: System, bar: Bar) -> DrawnBar:
    start, shares = Fraction(), []
    for key, outcome in system.spec.outcomes.items():
        if key in bar.odds:
            colour = "void" if outcome.tone == Tone.NEUTRAL else LOOKS[outcome.tone][0]
            shares.append(Share(say(outcome.name), colour, start, bar.odds[key]))
            start += bar.odds[key]
    label = " · ".join(word(system, phrase) for phrase in bar.label)
    return DrawnBar(label, system.spec.chance(bar.odds), shares, bar.is_current)
