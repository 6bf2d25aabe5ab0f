from urllib.parse import urlencode

from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns.access import seated
from campaigns.links import site_url
from campaigns.replies import fragment, is_htmx, require_valid
from campaigns.spreadsheets import spreadsheet_response
from campaigns.viewer import Viewer
from rolls.checks.cards import find_roll
from rolls.history import charts, figures
from rolls.history.chat import chat_text
from rolls.history.export import rows_of
from rolls.history.filters import FilterForm, NightForm
from rolls.history.listing import item_of, page_of_history
from rolls.history.nights import find_night, night_of, page_of_nights
from rolls.history.recap import recap_of


@seated
@require_safe
def history(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = FilterForm(request.GET, viewer)
    nights, older = page_of_history(viewer, form.rolls(), form.cleaned_data["before"]) if form.is_valid() else ([], "")
    context = {"form": form, "night": form.cleaned_data.get("night"), "query": urlencode(form.query)}
    return render(request, "rolls/history/rolls.html", context | {"nights": nights, "older": older})


@seated
@require_safe
def nights(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """`night` is the last one of the page before."""
    found, has_more = page_of_nights(viewer, require_valid(NightForm(request.GET, viewer))["night"])
    return render(request, "rolls/history/nights.html", {"nights": found, "last": has_more and found[-1][0]})


@seated
@require_safe
def roll_page(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    roll = find_roll(viewer, uid)
    context = {"item": item_of(viewer, roll, with_controls=True), "text": chat_text(viewer.campaign, roll)}
    if is_htmx(request):
        return fragment(request, "rolls/history/roll_again.html", context)
    more = {"night": night_of(viewer, roll), "url": site_url(request) + request.path}
    return render(request, "rolls/history/roll.html", context | more)


@seated
@require_safe
def statistics(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    night = require_valid(NightForm(request.GET, viewer))["night"]
    within = night.rolls if night else Q()
    context = {
        "night": night,
        "characters": [charts.wagers_chart(wagers) for wagers in figures.wagers_of_characters(viewer, within)],
        "dice": [charts.faces_chart(faces) for faces in figures.faces_of_dice(viewer, within)],
    }
    return render(request, "rolls/history/statistics.html", context)


@seated
@require_safe
def recap(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    night = find_night(viewer, uid)
    return render(request, "rolls/history/recap.html", {"night": night, "recap": recap_of(viewer.campaign, night)})


@seated
@require_safe
def export(request: HttpRequest, viewer: Viewer, format: str) -> HttpResponseBase:
    form = FilterForm(request.GET, viewer)
    require_valid(form)
    return spreadsheet_response(rows_of(viewer, form.rolls()), format, f"{viewer.campaign.name} - {_('Rolls')}")
