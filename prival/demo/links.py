"""The only links that sign in on a plain GET. They exist in the demo alone, which has its own data and key."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from campaigns.models import Seat, User
from campaigns.views.accounts import sign_in_as
from prival.demo.cast import TABLES

SEATS = ("gm", "player1", "player2")


def username(system: str, seat: str) -> str:
    return f"demo-{system}-{seat}"


def _tokens() -> dict[str, tuple[str, str]]:
    return {
        salted_hmac("demo", username(system, seat)).hexdigest()[:20]: (system, seat)
        for system in TABLES
        for seat in SEATS
    }


def demo_lines(site: str) -> list[str]:
    return [f"{system} {seat} {site}{reverse('demo', args=[token])}" for token, (system, seat) in _tokens().items()]


def demo_sign_in(request: HttpRequest, token: str) -> HttpResponse:
    names = [
        username(*who) for known, who in _tokens().items() if settings.DEMO and constant_time_compare(known, token)
    ]
    user = User.objects.filter(username__in=names).first()
    if user is None:
        raise Http404
    sign_in_as(request, user)
    seat = Seat.objects.filter(user=user).order_by("pk").first()
    return redirect(seat.campaign if seat else "home")
