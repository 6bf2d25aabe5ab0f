"""A check's odds as the parts of one bar."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from campaigns.language import say
from rolls.checks.cards import LOOKS
from rules.outcomes import Tone
from rules.spec import Spec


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


def shares_of(spec: Spec, odds: Mapping[str, Fraction]) -> list[Share]:
    """From the best outcome to the worst."""
    start, shares = Fraction(), []
    for key, outcome in spec.outcomes.items():
        if key in odds:
            colour = "void" if outcome.tone == Tone.NEUTRAL else LOOKS[outcome.tone][0]
            shares.append(Share(say(outcome.name), colour, start, odds[key]))
            start += odds[key]
    return shares
