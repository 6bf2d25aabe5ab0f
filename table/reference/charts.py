"""Odds as bars. Every figure comes from the judge that resolves real rolls."""

from dataclasses import dataclass
from fractions import Fraction

from django.utils.translation import gettext as _

from rolls.checks.cards import TONES
from rolls.phrases import OUTCOMES, PHRASES
from rules.checks import Check, Outcome, chance, odds

NET_ADVANTAGES = range(-2, 3)


@dataclass(frozen=True)
class Share:
    """One outcome's part of a bar."""

    label: str
    tone: str
    start: Fraction
    chance: Fraction

    @property
    def box(self) -> dict[str, str]:
        """As text, or Russian would put a decimal comma into the drawing."""
        return {"x": f"{float(self.start):.2%}", "width": f"{float(self.chance):.2%}"}


@dataclass(frozen=True)
class Bar:
    label: str
    check: Check
    is_current: bool = False

    @property
    def chance(self) -> Fraction | None:
        return chance(self.check)

    @property
    def shares(self) -> list[Share]:
        """From the best outcome to the worst."""
        chances, start, shares = odds(self.check), Fraction(), []
        for outcome in Outcome:
            if outcome in chances and outcome in OUTCOMES:
                tone = TONES[outcome][0] if outcome in TONES else "void"
                shares.append(Share(str(OUTCOMES[outcome]), tone, start, chances[outcome]))
                start += chances[outcome]
        return shares


@dataclass(frozen=True)
class Chart:
    title: str
    bars: list[Bar]


def net_label(net: int) -> str:
    if not net:
        return _("A plain roll")
    return str(PHRASES["advantages" if net > 0 else "disadvantages"] % {"count": abs(net)})
