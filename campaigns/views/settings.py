from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns import seats, tables
from campaigns.access import gm_only
from campaigns.forms import SettingsForm
from campaigns.replies import done, page, posted
from campaigns.viewer import Viewer
from campaigns.views.accounts import show_link


@gm_only
def general(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = SettingsForm(posted(request), viewer.campaign)
    if form.is_valid():
        tables.configure(viewer, **form.cleaned_data)
        messages.info(request, _("Saved."))
        return redirect("settings", viewer.campaign.uid)
    return page(request, "campaigns/settings.html", {"form": form})


@gm_only
@require_safe
def people(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    context = {"seats": seats.seats_of(viewer.campaign), "removed": seats.removed_from(viewer.campaign)}
    return render(request, "campaigns/people.html", context)


@gm_only
@require_POST
def change_seat(request: HttpRequest, viewer: Viewer, seat: int, verb: str) -> HttpResponse:
    if verb in ("return", "bring-back"):
        link = seats.return_link(viewer, seat) if verb == "return" else seats.bring_back(viewer, seat)
        return show_link(request, link)
    notice = ""
    if verb == "remove":
        seats.remove(viewer, seat)
        notice = _("The player is removed, and the old invitation no longer works.")
    elif verb in ("promote", "demote"):
        seats.set_role(viewer, seat, is_gm=verb == "promote")
    else:
        raise Http404
    then = reverse("home") if viewer.sits_at(seat) else reverse("people", args=[viewer.campaign.uid])
    return done(request, notice, then=then)


@gm_only
@require_POST
def change_links(request: HttpRequest, viewer: Viewer, verb: str) -> HttpResponse:
    match verb:
        case "open" | "close":
            tables.open_invitation(viewer, is_open=verb == "open")
            return done(request)
        case "renew":
            tables.renew_invitation(viewer)
            return done(request, _("The old invitation no longer works."))
        case "show":
            tables.invite_on_wall(viewer)
            return done(request, _("The wall screen shows the QR code for five minutes."))
        case "show-health" | "hide-health":
            tables.show_health_on_wall(viewer, is_shown=verb == "show-health")
            return done(request)
        case "renew-wall":
            tables.renew_wall(viewer)
            return done(request, _("The old link to the wall screen no longer works."))
    raise Http404
