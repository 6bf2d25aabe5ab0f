"""A night in a few lines of plain text. It goes to a chat, so whoever asks gets only what a spectator may see."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.models import Campaign
from campaigns.templatetags.ui import percent
from campaigns.viewer import Viewer
from rolls.checks.cards import Reading, known_rolls
from rolls.history.filters import VERDICTS, with_outcome
from rolls.history.listing import item_of
from rolls.history.nights import Night
from rolls.models import Roll
from rules.outcomes import PASSING, Tone

MAX_CRITS = 10
MAX_LONG_SHOTS = 3
MAX_CAMP_ROLLS = 100
LONG_ODDS = 0.5


def recap_of(campaign: Campaign, night: Night) -> str:
    """Empty if nothing of the night is public."""
    spectator = Viewer(campaign)
    rolls = known_rolls(spectator).filter(night.rolls, voided=False).select_related("call").order_by("number")
    counts = rolls.aggregate(
        rolls=Count("pk"), **{each: Count("pk", filter=with_outcome(spectator, each)) for each in VERDICTS}
    )
    if not counts["rolls"]:
        return ""
    sections = {
        _("Critical successes"): _crits(spectator, rolls, Tone.CRIT_SUCCESS, counts[Tone.CRIT_SUCCESS]),
        _("Critical failures"): _crits(spectator, rolls, Tone.CRIT_FAILURE, counts[Tone.CRIT_FAILURE]),
        _("Longest odds beaten"): _long_shots(spectator, rolls),
        _("Camps"): _camps(spectator, rolls),
    }
    lines = [
        _("%(campaign)s: how the night went") % {"campaign": campaign.name},
        _("Rolls: %(rolls)d. Successes: %(success)d. Failures: %(failure)d.") % counts,
    ]
    for title, entries in sections.items():
        if points := [f"• {' '.join(entry.split())}" for entry in entries]:
            lines += ["", title, *points]
    return "\n".join(lines)


def _line(spectator: Viewer, roll: Roll) -> str:
    item = item_of(spectator, roll)
    now = item.card.now
    words = now.note or item.situation
    return " · ".join([now.character, now.title, *([f"«{words}»"] if words else [])])


def _crits(spectator: Viewer, rolls: QuerySet[Roll], outcome: Tone, count: int) -> Iterator[str]:
    yield from (_line(spectator, roll) for roll in rolls.filter(with_outcome(spectator, outcome))[:MAX_CRITS])
    if count > MAX_CRITS:
        yield _("and %(count)d more") % {"count": count - MAX_CRITS}


def _long_shots(spectator: Viewer, rolls: QuerySet[Roll]) -> Iterator[str]:
    shown = rolls.filter(visibility.rolls_showing(spectator, visibility.WHOLE), outcome__in=PASSING)
    for roll in shown.filter(passed=True, chance__lt=LONG_ODDS).order_by("chance", "number")[:MAX_LONG_SHOTS]:
        yield f"{_line(spectator, roll)} · {percent(Fraction(roll.chance or 0))}"


def _camps(spectator: Viewer, rolls: QuerySet[Roll]) -> Iterator[str]:
    items = [item_of(spectator, roll) for roll in rolls.filter(call__camp_day__isnull=False)[:MAX_CAMP_ROLLS]]
    for day, answers in groupby(items, lambda item: item.camp_day):
        results = ", ".join(_result(item.card.now) for item in answers)
        yield _("Day %(day)d: %(results)s") % {"day": day, "results": results}


def _result(reading: Reading) -> str:
    return f"{reading.character} — {reading.verdict.lower()}" if reading.verdict else reading.character
