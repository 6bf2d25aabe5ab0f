"""Signing in whoever a link or an invitation lets in. A retry signs in the same browser, as its cookie may be lost."""

from collections.abc import Callable
from typing import TypedDict

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaigns import intents, links
from campaigns.events import once
from campaigns.models import Seat, User
from campaigns.views.accounts import sign_in_as

Entered = tuple[User, Seat] | User


class Admission(TypedDict):
    user: User
    proof: str  # changes with the password
    seat: Seat | None
    then: str


@once
def _admission(enter: Callable[[], Entered], then: str) -> Admission:
    entered = enter()
    user, seat = (entered, None) if isinstance(entered, User) else entered
    address = seat.campaign.get_absolute_url() if seat else reverse(then)
    return {"user": user, "proof": user.get_session_auth_hash(), "seat": seat, "then": address}


def _let_in(request: HttpRequest, admission: Admission | None) -> HttpResponse | None:
    """None once the seat has moved or the password has changed."""
    if admission is None:
        return None
    user, seat, proof = admission["user"], admission["seat"], admission["proof"]
    if not user.is_active or user.get_session_auth_hash() != proof:
        return None
    if seat and not Seat.held_by(user.pk).filter(pk=seat.pk).exists():
        return None
    browser = request.META.get("CSRF_COOKIE")
    sign_in_as(request, user)
    if request.session.get(auth.HASH_SESSION_KEY) != proof:  # a guest has just been given a password
        auth.update_session_auth_hash(request, user)
    if browser:  # signing in replaces it, and a second tap on the same page would then fail the CSRF check
        request.META["CSRF_COOKIE"] = browser
    return redirect(admission["then"])


door = intents.bound_to_browser(_let_in)


def admit(request: HttpRequest, enter: Callable[[], Entered], then: str = "home") -> HttpResponse:
    """For a view under `@door`. `enter` makes the change; a seat leads to its table, and a user to the route `then`."""
    response = _let_in(request, _admission(enter, then))
    if response is None:
        raise links.DeadLink
    return response
