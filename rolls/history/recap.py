"""A night in a few lines of plain text. It goes to a chat, so whoever asks gets only what a spectator may see."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import groupby

from django.db.models import Count, Max, Min, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.models import Campaign
from campaigns.templatetags.ui import percent
from campaigns.viewer import Viewer
from rolls.checks.cards import Reading, known_rolls
from rolls.history import story
from rolls.history.filters import VERDICTS, with_outcome
from rolls.history.listing import item_of
from rolls.history.nights import Night
from rolls.models import Roll
from rules.outcomes import PASSING, Tone

MAX_STORY = 40
MAX_FALLEN = 20
MAX_CRITS = 10
MAX_LONG_SHOTS = 3
MAX_ROLLS_READ = 100  # for one list
LONG_ODDS = 0.5


def recap_of(campaign: Campaign, night: Night) -> str:
    """Empty if no roll of the night is public."""
    spectator = Viewer(campaign)
    rolls = known_rolls(spectator).filter(night.rolls, voided=False).select_related("call").order_by("number")
    counts = rolls.aggregate(
        rolls=Count("pk"),
        first=Min("created_at"),
        last=Max("created_at"),
        **{each: Count("pk", filter=with_outcome(spectator, each)) for each in VERDICTS},
    )
    if not counts["rolls"]:
        return ""
    span = story.Span(counts["first"], counts["last"])
    outside_camp = rolls.filter(call__camp_day__isnull=True)  # a camp's rolls are told with their camp
    sections = {
        _("The story"): _each_once(story.scenes_and_lines(spectator, span), MAX_STORY),
        _("Who fell"): _each_once(story.who_fell(spectator, span, rolls), MAX_FALLEN),
        _("Critical successes"): _crits(spectator, outside_camp, Tone.CRIT_SUCCESS),
        _("Critical failures"): _crits(spectator, outside_camp, Tone.CRIT_FAILURE),
        _("Longest odds beaten"): _long_shots(spectator, outside_camp),
        _("Camps"): _camps(spectator, rolls),
    }
    lines = [
        _("%(campaign)s: how the night went") % {"campaign": campaign.name} + f" · {date_format(span.first_roll)}",
        _("Rolls: %(rolls)d. Successes: %(success)d. Failures: %(failure)d.") % counts,
    ]
    for title, entries in sections.items():
        if points := [f"• {' '.join(entry.split())}" for entry in entries]:
            lines += ["", title, *points]
    return "\n".join(lines)


def _each_once(entries: Iterable[str], most: int, unread: int = 0) -> Iterator[str]:
    """What came more than once is said once, with its count."""
    counted = list(Counter(entries).items())
    yield from (f"{entry} ×{count}" if count > 1 else entry for entry, count in counted[:most])
    if rest := unread + sum(count for _entry, count in counted[most:]):
        yield _("and %(count)d more") % {"count": rest}


def _line(spectator: Viewer, roll: Roll) -> str:
    item = item_of(spectator, roll)
    now = item.card.now
    words = now.note or item.situation
    return " · ".join([now.character, now.title, *([f"«{words}»"] if words else [])])


def _crits(spectator: Viewer, rolls: QuerySet[Roll], outcome: Tone) -> Iterator[str]:
    crits = rolls.filter(with_outcome(spectator, outcome))
    lines = [_line(spectator, roll) for roll in crits[:MAX_ROLLS_READ]]
    return _each_once(lines, MAX_CRITS, unread=crits.count() - len(lines))


def _long_shots(spectator: Viewer, rolls: QuerySet[Roll]) -> list[str]:
    """A critical has been told already. Of one deed done twice, the longer odds are."""
    plain = rolls.filter(outcome__in=PASSING - {Tone.CRIT_SUCCESS}, passed=True, chance__lt=LONG_ODDS)
    shown = plain.filter(visibility.rolls_showing(spectator, visibility.WHOLE)).order_by("chance", "number")
    chances: dict[str, float] = {}
    for roll in shown[:MAX_ROLLS_READ]:
        chances.setdefault(_line(spectator, roll), roll.chance or 0)
        if len(chances) == MAX_LONG_SHOTS:
            break
    return [f"{line} · {percent(Fraction(chance))}" for line, chance in chances.items()]


def _camps(spectator: Viewer, rolls: QuerySet[Roll]) -> Iterator[str]:
    items = [item_of(spectator, roll) for roll in rolls.filter(call__camp_day__isnull=False)[:MAX_ROLLS_READ]]
    for day, answers in groupby(items, lambda item: item.camp_day):
        results = ", ".join(_result(item.card.now) for item in answers)
        yield _("Day %(day)d: %(results)s") % {"day": day, "results": results}


def _result(reading: Reading) -> str:
    return f"{reading.character} — {reading.verdict.lower()}" if reading.verdict else reading.character
