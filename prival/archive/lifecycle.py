"""Archiving and deleting a campaign, and clearing away those that are half made or half deleted.

Such a campaign has no seat with a user and no token that anyone knows, so no one can reach it. Its uid marks it.
"""

import time
from contextlib import suppress
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.events import append, keeper_action, locked
from campaigns.models import Campaign, Event, Link, Seat, new_token, new_uid
from campaigns.refusals import NotFound, Refusal
from campaigns.text import fold
from campaigns.viewer import Viewer
from characters.models import SheetChange
from rolls.models import Call, Fight, LogLine, Roll

RESTORING, DELETING = "restoring-", "deleting-"
LONGEST_RESTORE = timedelta(hours=1)  # until then another process may still be at it
BATCH = 500
PAUSE_SECONDS = 0.01  # or the next batch would take the lock again before a waiting writer wakes


@keeper_action
def set_archived(viewer: Viewer, *, archived: bool) -> None:
    campaign = viewer.campaign
    campaign.archived = archived
    campaign.save(update_fields=["archived"])
    append(campaign, Event.Kind.SETTINGS)


def delete_campaign(viewer: Viewer, typed_name: str) -> None:
    """It is out of everyone's reach in one step; the rows follow in batches."""
    _put_out_of_reach(viewer, typed_name)
    sweep()


@keeper_action
def _put_out_of_reach(viewer: Viewer, typed_name: str) -> None:
    campaign = viewer.campaign
    if fold(typed_name) != fold(campaign.name):
        raise Refusal(_("This is not the campaign's name. Nothing was deleted."), code="wrong_name")
    campaign.seats.update(user=None, word="")
    Seat.word_users.through.objects.filter(seat__campaign=campaign).delete()
    Link.objects.filter(seat__campaign=campaign).delete()
    campaign.uid, campaign.name = DELETING + new_uid(), ""
    campaign.invitation_open, campaign.wall_token = False, new_token()
    campaign.save()
    append(campaign, Event.Kind.ACCESS)  # every open socket has to prove itself again, and cannot


def sweep() -> None:
    """Finishes every deletion, and clears away the restores that a crash cut off."""
    abandoned = Q(uid__startswith=RESTORING, created_at__lt=timezone.now() - LONGEST_RESTORE)
    for pk in Campaign.objects.filter(Q(uid__startswith=DELETING) | abandoned).values_list("pk", flat=True):
        purge(pk)


def purge(campaign_id: int) -> None:
    """Other tables get their turn between the batches."""
    large: list[QuerySet] = [
        *(model.objects.filter(campaign=campaign_id) for model in (Roll, Call, Fight, LogLine, Event)),
        SheetChange.objects.filter(character__campaign=campaign_id),
    ]
    with suppress(NotFound):  # another sweep has finished first
        for rows in large:
            while batch := list(rows.values_list("pk", flat=True)[:BATCH]):
                with locked(campaign_id):
                    rows.model.objects.filter(pk__in=batch).only("pk").delete()
                time.sleep(PAUSE_SECONDS)
        with locked(campaign_id) as campaign:
            campaign.delete()
