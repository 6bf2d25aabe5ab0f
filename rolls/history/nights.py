"""Game nights. One ends after six hours without a roll that the viewer knows of, so a secret roll moves no border."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery

from campaigns.viewer import Viewer
from rolls.checks.cards import find_roll, known_rolls
from rolls.models import Roll
from rolls.receipts.facts import NIGHT_GAP

PAGE = 20


@dataclass(frozen=True)
class Night:
    """Named after its first roll."""

    uid: str
    at: datetime
    first: int
    following: int | None  # the first roll of the next night

    @property
    def rolls(self) -> Q:
        return Q(number__gte=self.first) & (Q(number__lt=self.following) if self.following else Q())


def _openers(viewer: Viewer) -> QuerySet[Roll]:
    """The first roll of each night, newest first."""
    previous = known_rolls(viewer).filter(number__lt=OuterRef("number")).order_by("-number").values("created_at")
    candidates = known_rolls(viewer).filter(may_open_night=True).alias(previous=Subquery(previous[:1]))
    return candidates.filter(Q(previous=None) | Q(previous__lte=F("created_at") - NIGHT_GAP)).order_by("-number")


def nights_between(viewer: Viewer, oldest: int, newest: int) -> list[Night]:
    """The nights from that of one known roll to that of another, newest first."""
    numbers = _openers(viewer).values_list("number", flat=True)
    first, following = numbers.filter(number__lte=oldest).first(), numbers.filter(number__gt=newest).last()
    openers = _openers(viewer).filter(number__range=(first, newest))
    nights = []
    for uid, at, number in openers.values_list("uid", "created_at", "number"):
        nights.append(Night(uid, at, number, following))
        following = number
    return nights


def night_of(viewer: Viewer, roll: Roll) -> Night:
    return nights_between(viewer, roll.number, roll.number)[0]


def find_night(viewer: Viewer, uid: str) -> Night:
    """By any of its rolls, so that a link outlives a reveal that gives the night an earlier start."""
    return night_of(viewer, find_roll(viewer, uid))


def page_of_nights(viewer: Viewer, before: Night | None) -> tuple[list[tuple[Night, int]], bool]:
    """Nights with the number of their rolls, and whether there are more."""
    openers = _openers(viewer).filter(number__lt=before.first) if before else _openers(viewer)
    numbers = list(openers.values_list("number", flat=True)[: PAGE + 1])
    if not numbers:
        return [], False
    nights = nights_between(viewer, numbers[:PAGE][-1], numbers[0])
    span = Night("", nights[-1].at, nights[-1].first, nights[0].following)
    counts = {f"from_{night.first}": Count("number", filter=night.rolls) for night in nights}
    counted = known_rolls(viewer).filter(span.rolls).aggregate(**counts)
    return [(night, counted[f"from_{night.first}"]) for night in nights], len(numbers) > PAGE
