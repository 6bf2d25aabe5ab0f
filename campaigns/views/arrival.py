"""Where links lead. A GET only asks; the POST does it."""

import re
from functools import partial

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.http import require_safe

from campaigns import accounts, links, seats, words
from campaigns.forms import AccountForm, JoinForm
from campaigns.models import Link
from campaigns.refusals import Refusal
from campaigns.replies import page, posted, refusals_shown_on
from campaigns.views.accounts import current_user, show_link
from campaigns.views.admission import admit, door

CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)


@door
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign, user = seats.campaign_of(token), current_user(request)
    if seats.sits_in(campaign, user):
        return redirect(campaign)
    if not campaign.is_inviting:
        return render(request, "campaigns/closed.html", {"token": token}, status=links.DeadLink.status)
    form = JoinForm(posted(request), campaign)
    if form.is_valid():
        with refusals_shown_on(form):
            name, word = form.cleaned_data["name"], words.hashed(form.cleaned_data["word"])
            return admit(request, partial(seats.join, token, user, name, word))
    # A messenger that fetches a preview seldom names a language, and then the campaign's name is the only clue.
    if request.method == "GET" and "Accept-Language" not in request.headers and CYRILLIC.search(campaign.name):
        translation.activate("ru")
    context = {"form": form, "campaign_name": campaign.name, "token": token, "site": links.site_url(request)}
    return page(request, "campaigns/join.html", context)


def _account_form(request: HttpRequest, link: Link | None, *, may_start: bool) -> HttpResponse:
    user = current_user(request)
    form = AccountForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            guest = user if user and user.is_guest else None
            make = partial(accounts.make_account, guest, **form.cleaned_data, link=link, may_start=may_start)
            return admit(request, make, "new-campaign" if may_start else "home")
    return page(request, "campaigns/sign_up.html", {"form": form, "is_host": link and link.purpose == "host"})


@door
def sign_up(request: HttpRequest) -> HttpResponse:
    """Open to all if the host says so. Otherwise only a guest who was made a GM comes here, for a password."""
    user = current_user(request)
    is_guest_gm = user is not None and user.is_guest and user.seats.filter(is_gm=True).exists()
    if not settings.OPEN_SIGNUP and not is_guest_gm:
        raise Http404
    return _account_form(request, None, may_start=settings.OPEN_SIGNUP)


@door
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    link, user = links.find(token), current_user(request)
    if link.purpose in (Link.Purpose.HOST, Link.Purpose.GM):
        return _account_form(request, link, may_start=True)
    given_up = seats.given_up_for(link, user)
    stake = " ".join(str(seat.pk) for seat in given_up)
    is_posted = request.method == "POST"
    # The page names the seats that this browser would give up, and its form says which ones it named.
    if is_posted and (not stake or request.POST.get("gives_up") == stake):
        enter = partial(seats.return_to_seat, link, user) if link.seat else partial(accounts.add_device, link)
        return admit(request, enter)
    context = {"seat": link.seat, "given_up": given_up, "stake": stake}
    return render(request, "campaigns/confirm_link.html", context, status=Refusal.status if is_posted else 200)


@require_safe
def share_link(request: HttpRequest, token: str) -> HttpResponse:
    """The page that showed a new link, for whoever comes back to it."""
    return show_link(request, links.path_of(token))
