"""What a night holds beside its rolls. Scenes and sheets have no place in the log, so it is found by time."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Max, Min, QuerySet
from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.language import localized
from campaigns.viewer import Viewer
from campaigns.visibility import BlowPart
from characters.models import SheetChange
from rolls.models import Fight, LogLine, Roll
from rolls.receipts.facts import NIGHT_GAP

MAX_READ = 1000  # rows of each kind
AFTER_LAST_BLOW = timedelta(minutes=10)  # for the GM to take the hit points off


@dataclass(frozen=True)
class Span:
    first_roll: datetime
    last_roll: datetime

    @property
    def times(self) -> tuple[datetime, datetime]:
        """Half of the shortest break on either side, so that nothing belongs to two nights."""
        return self.first_roll - NIGHT_GAP / 2, self.last_roll + NIGHT_GAP / 2


def scenes_and_lines(viewer: Viewer, span: Span) -> list[str]:
    """In the order that they came."""
    scenes = viewer.campaign.scenes.filter(started_at__range=span.times).exclude(title="").order_by("started_at")
    lines = LogLine.objects.filter(visibility.lines_known_to(viewer), created_at__range=span.times).order_by("number")
    told = [
        (scene.started_at or span.first_roll, _("Scene: %(title)s") % {"title": scene.title})
        for scene in scenes[:MAX_READ]
        if visibility.sees_secret(viewer, is_secret=scene.is_secret)
    ]
    told += [(line.created_at, localized(line.words)) for line in lines[:MAX_READ]]
    return [words for _at, words in sorted(told, key=lambda each: each[0])]


def who_fell(viewer: Viewer, span: Span, rolls: QuerySet[Roll]) -> list[str]:
    """Those whose hit points ran out. An NPC counts only if it fell in sight: to one of these rolls, or in a fight."""
    health = viewer.campaign.rules.spec.health
    if health is None:
        return []
    falls = SheetChange.objects.filter(
        character__campaign=viewer.campaign, field=health.key, new=0, at__range=span.times
    ).exclude(roll__in=viewer.campaign.rolls.filter(voided=True).values("uid"))
    fights = Fight.objects.filter(rolls__in=rolls.values("pk"))
    seen = [
        (uid, fight.began, fight.last_blow + AFTER_LAST_BLOW)
        for fight in fights.annotate(began=Min("rolls__created_at"), last_blow=Max("rolls__created_at"))
        for uid in fight.order
        if visibility.sees_fighter(viewer, hidden=uid in fight.hidden)
    ]

    falls = falls.select_related("character").order_by("pk")[:MAX_READ]
    attacks = rolls.filter(uid__in=[fall.roll for fall in falls], stored_blow__isnull=False)
    blows = {attack.uid: attack.blow for attack in attacks}

    def is_known(fall: SheetChange) -> bool:
        if fall.character.is_npc and (blow := blows.get(fall.roll)):
            return BlowPart.TARGET in visibility.blow_parts(viewer, blow.attacker, blow.target)
        if fall.character.is_npc:
            return any(uid == fall.character.uid and start <= fall.at <= end for uid, start, end in seen)
        return fall.secrecy <= visibility.sheet_clearance(viewer, fall.character)

    return [fall.character.name for fall in falls if fall.old and is_known(fall)]
