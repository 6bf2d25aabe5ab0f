"""A player's session is their only key, so neither a wrong clock nor a wrong secret key may cost it in silence."""

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.utils import timezone

from campaigns.models import Seat


def clear_expired_sessions() -> None:
    """Keeps those of seated people. They open nothing while expired, and work again if it was the clock that erred."""
    seated = {str(user) for user in Seat.objects.exclude(user=None).values_list("user", flat=True)}
    seated |= {str(user) for user in Seat.word_users.through.objects.values_list("user", flat=True)}
    for session in list(Session.objects.filter(expire_date__lt=timezone.now())):
        contents = _contents(session)
        if contents is not None and contents.get(SESSION_KEY) not in seated:
            session.delete()


def session_warnings() -> list[str]:
    newest = Session.objects.order_by("expire_date").last()
    if newest is None:
        return []
    if _contents(newest) is None:
        return [
            f"{settings.DATA_DIR / 'secret.key'} is not the key that this database was used with, so everyone is "
            "signed out. If you have the old one, put it back before players open their pages."
        ]
    if newest.expire_date < timezone.now():
        return [
            f"By this machine's clock it is {timezone.now():%Y-%m-%d}, and every sign-in has expired. "
            "If that date is wrong, set the clock before players open their pages."
        ]
    return []


def _contents(session: Session) -> dict[str, str] | None:
    """None if it was signed with another key."""
    try:
        return dict(signing.loads(session.session_data, salt=SessionStore().key_salt))
    except signing.BadSignature:
        return None
