from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from campaigns import links
from campaigns.events import append, locked, once
from campaigns.models import Event, Link, Seat, User, new_token
from campaigns.refusals import Refusal


def host_exists() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def host_link() -> str | None:
    return None if host_exists() else links.issue(Link.Purpose.HOST)


def new_guest() -> User:
    return User.objects.create_user(f"guest-{new_token()}", is_guest=True)


def make_account(guest: User | None, username: str, password: str, *, link: Link | None, may_start: bool) -> User:
    """A guest who makes an account keeps their seats."""
    user = guest or User()
    user.username, user.is_guest, user.may_start_campaigns = username, False, may_start
    user.set_password(password)
    try:
        with transaction.atomic():
            if link:
                links.use_up(link)
            if link and link.purpose == Link.Purpose.HOST:
                if host_exists():
                    raise links.DeadLink
                user.is_staff = user.is_superuser = True
                Link.objects.filter(purpose=Link.Purpose.HOST).delete()
            user.save()
    except IntegrityError:
        raise Refusal(_("This name is taken. Choose another."), code="name_taken") from None
    return user


def add_device(link: Link) -> User:
    assert link.user is not None
    links.use_up(link)
    return link.user


@once
def change_password(user: User, password: str) -> User:
    user.set_password(password)
    user.save(update_fields=["password"])
    Link.objects.filter(user=user).delete()
    return user


def recheck_access(user_id: int) -> None:
    """After a sign-out or a new password: the user's open pages must prove themselves again."""
    for campaign_id in Seat.held_by(user_id).values_list("campaign", flat=True):
        with locked(campaign_id) as campaign:
            append(campaign, Event.Kind.ACCESS)
