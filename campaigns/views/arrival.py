"""Where links lead. A GET only asks; the POST does it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import links, seats
from campaigns.forms import JoinForm
from campaigns.models import Link, Seat
from campaigns.replies import page, posted, refusals_shown_on
from campaigns.views.accounts import account_form, current_user, sign_in_as


def _sit_down(request: HttpRequest, seat: Seat) -> HttpResponse:
    assert seat.user is not None
    sign_in_as(request, seat.user)
    return redirect(seat.campaign)


def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign, user = seats.invited_to(token), current_user(request)
    if user and campaign.seats.filter(user=user).exists():
        return redirect(campaign)
    form = JoinForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            return _sit_down(request, seats.join(token, user, form.cleaned_data["name"]))
    return page(request, "campaigns/join.html", {"form": form, "campaign_name": campaign.name})


def open_link(request: HttpRequest, token: str) -> HttpResponse:
    link = links.find(token)
    if link.purpose in (Link.Purpose.HOST, Link.Purpose.GM):
        return account_form(request, link, may_start=True)
    if request.method != "POST":
        return render(request, "campaigns/confirm_link.html", {"seat": link.seat})
    if link.seat:
        return _sit_down(request, seats.return_to_seat(link, current_user(request)))
    assert link.user is not None
    links.use_up(link)
    sign_in_as(request, link.user)
    return redirect("home")
