"""A campaign's settings, its invitation and its wall screen."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.events import append, gm_action, locked
from campaigns.models import Campaign, Event, Revision, Seat, Secrecy, User, new_token
from campaigns.parameters import require_accepted
from campaigns.refusals import Forbidden
from campaigns.viewer import Viewer

WALL_INVITATION = timedelta(minutes=5)


def require_may_start(user: User) -> None:
    if not user.may_start_campaigns:
        raise Forbidden(
            _("Starting a campaign takes a GM's account. Ask the host for an invitation."), code="no_account"
        )


@transaction.atomic
def open_table(
    user: User, name: str, system: str, gm_name: str = "", definition: dict[str, Any] | None = None
) -> Viewer:
    """`definition` is for a GM's own rules."""
    require_may_start(user)
    campaign = Campaign.objects.create(name=name, system=system)
    campaign.revision = Revision.of(campaign, {} if definition else campaign.rules.table_rules, definition)
    campaign.save(update_fields=["revision"])
    return Viewer.at(Seat.objects.create(campaign=campaign, user=user, name=gm_name or user.username, is_gm=True))


def _update(viewer: Viewer, **fields: Any) -> None:
    for name, value in fields.items():
        setattr(viewer.campaign, name, value)
    viewer.campaign.save(update_fields=list(fields))


@gm_action
def configure(
    viewer: Viewer,
    /,
    *,
    name: str,
    strict: bool,
    applies_damage: bool = False,
    gm_defends_npcs: bool = False,
    **table_rules: Any,
) -> None:
    """Rolls that have been made keep the revision that judged them."""
    rules = viewer.campaign.rules
    require_accepted({each.key: each for each in rules.spec.table_rules}, table_rules)
    assert viewer.campaign.revision is not None
    revision = Revision.of(viewer.campaign, rules.table_rules | table_rules, viewer.campaign.revision.definition)
    _update(
        viewer,
        name=name,
        strict=strict,
        applies_damage=applies_damage,
        gm_defends_npcs=gm_defends_npcs,
        revision=revision,
    )
    append(viewer.campaign, Event.Kind.SETTINGS)


@gm_action
def renew_invitation(viewer: Viewer, *, is_open: bool = True) -> None:
    _update(viewer, invitation=new_token(), invitation_open=is_open, wall_invites_until=None)
    append(viewer.campaign, Event.Kind.INVITATION)


@gm_action
def open_invitation(viewer: Viewer, *, is_open: bool) -> None:
    """The link stays the same, as players come back through it by their words."""
    _update(viewer, invitation_open=is_open, wall_invites_until=None)
    append(viewer.campaign, Event.Kind.INVITATION)


def redraw_invitations() -> None:
    """The site's address has changed, and every open page must show the new links."""
    for campaign_id in Campaign.objects.filter(seats__user__isnull=False).values_list("pk", flat=True).distinct():
        with locked(campaign_id) as campaign:
            append(campaign, Event.Kind.INVITATION)


@gm_action
def invite_on_wall(viewer: Viewer) -> None:
    _update(viewer, wall_invites_until=timezone.now() + WALL_INVITATION)
    append(viewer.campaign, Event.Kind.INVITATION)


@gm_action
def renew_wall(viewer: Viewer) -> None:
    _update(viewer, wall_token=new_token())
    append(viewer.campaign, Event.Kind.ACCESS)
    append(viewer.campaign, Event.Kind.INVITATION, secrecy=Secrecy.GM)


@gm_action
def show_health_on_wall(viewer: Viewer, *, is_shown: bool) -> None:
    _update(viewer, wall_shows_health=is_shown)
    append(viewer.campaign, Event.Kind.INVITATION)


def wall_invitation_seconds(campaign: Campaign) -> int:
    """For how much longer the wall may show the invitation."""
    if not campaign.invitation_open or campaign.wall_invites_until is None:
        return 0
    return max(0, round((campaign.wall_invites_until - timezone.now()).total_seconds()))
