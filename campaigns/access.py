"""From a request to a viewer. A campaign is reached through one's seat, so look-up and permission are one step."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase

from campaigns.events import require_gm
from campaigns.models import Campaign, Seat
from campaigns.refusals import NotFound, found
from campaigns.viewer import Viewer

View = Callable[..., HttpResponseBase]


def seated_viewer(user_id: int | None, campaign_uid: str) -> Viewer:
    if user_id is None:
        raise NotFound
    seats = Seat.objects.select_related("campaign")
    try:  # nearly everyone, and by the cheaper query
        return Viewer.at(found(seats, user=user_id, campaign__uid=campaign_uid, removed=False))
    except NotFound:
        seat = found(seats, word_users=user_id, campaign__uid=campaign_uid, removed=False, is_gm=False)
        return Viewer(seat.campaign, seat, word_user_id=user_id)


def wall_viewer(token: str) -> Viewer:
    return Viewer(found(Campaign.objects.all(), wall_token=token))


def seated(view: View) -> View:
    """Gives the view a viewer in place of the campaign's id. Outsiders get 404."""

    @wraps(view)
    def run(request: HttpRequest, campaign: str, **kwargs: Any) -> HttpResponseBase:
        viewer = request.viewer = seated_viewer(request.user.pk, campaign)  # type: ignore[attr-defined]
        return view(request, viewer, **kwargs)

    return run


def gm_only(view: View) -> View:
    @wraps(view)
    def run(request: HttpRequest, viewer: Viewer, **kwargs: Any) -> HttpResponseBase:
        require_gm(viewer)
        return view(request, viewer, **kwargs)

    return seated(run)


def viewer_context(request: HttpRequest) -> dict[str, Viewer | None]:
    return {"viewer": getattr(request, "viewer", None)}
