"""Links that work once. Fetching one changes nothing, so a messenger's preview cannot use it up."""

import hashlib
from datetime import timedelta

from django.http import HttpRequest
from django.urls import resolve, reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.address import shared_url
from campaigns.events import once
from campaigns.models import Link, Seat, User, new_token
from campaigns.refusals import Refusal

LIFETIMES = {
    Link.Purpose.HOST: timedelta(days=1),
    Link.Purpose.GM: timedelta(days=7),
    Link.Purpose.DEVICE: timedelta(minutes=15),
    Link.Purpose.SEAT: timedelta(days=7),
}


class DeadLink(Refusal):
    status = 404

    def __init__(self) -> None:
        super().__init__(_("This link has been used, closed or has expired. Ask for a new one."), code="dead_link")


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


@once
def issue(purpose: Link.Purpose, *, user: User | None = None, seat: Seat | None = None) -> str:
    """Returns the new link's path."""
    token = new_token()
    Link.objects.filter(expires_at__lt=timezone.now()).delete()
    expires_at = timezone.now() + LIFETIMES[purpose]
    Link.objects.create(digest=_digest(token), purpose=purpose, user=user, seat=seat, expires_at=expires_at)
    return path_of(token)


def path_of(token: str) -> str:
    return reverse("link", args=[token])


def token_in(path: str) -> str:
    return str(resolve(path).kwargs["token"])


def find(token: str) -> Link:
    link = Link.objects.filter(digest=_digest(token), expires_at__gt=timezone.now()).first()
    if link is None:
        raise DeadLink
    return link


def use_up(link: Link) -> None:
    """Of two requests at once, only one deletes the row."""
    deleted, _counts = Link.objects.filter(pk=link.pk).delete()
    if not deleted:
        raise DeadLink


def site_url(request: HttpRequest) -> str:
    """The address to hand to another device: a GM on localhost must not share localhost."""
    return shared_url() or f"{request.scheme}://{request.get_host()}"
