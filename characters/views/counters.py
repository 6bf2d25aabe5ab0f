"""The changes that take one tap during play."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.access import seated
from campaigns.replies import closed, done, fragment, posted, refusals_shown_on, require_valid
from campaigns.viewer import Viewer
from characters import counting, editing, permissions
from characters.forms import AdjustForm
from characters.sheets import Gauge, Sheet, find_character, sheet_of


def _gauge(viewer: Viewer, uid: str, key: str) -> tuple[Sheet, Gauge]:
    character = find_character(viewer, uid)
    permissions.require_play(viewer, character)
    sheet = sheet_of(viewer, character)
    for gauge in sheet.gauges:
        if gauge.counter.key == key:
            return sheet, gauge
    raise Http404


def _adjust(viewer: Viewer, uid: str, key: str, form: AdjustForm) -> None:
    data = require_valid(form)
    counting.adjust(viewer, uid, key, data["change"], data["reason"])


@seated
@require_POST
def step(request: HttpRequest, viewer: Viewer, uid: str, key: str) -> HttpResponse:
    _gauge(viewer, uid, key)
    _adjust(viewer, uid, key, AdjustForm(request.POST))
    return done(request)


@seated
def typed_amount(request: HttpRequest, viewer: Viewer, uid: str, key: str) -> HttpResponse:
    sheet, gauge = _gauge(viewer, uid, key)
    form = AdjustForm(posted(request), auto_id=f"{uid}-{key}-%s")
    if form.is_valid():
        with refusals_shown_on(form):
            _adjust(viewer, uid, key, form)
            return closed(request, reverse("character", args=[viewer.campaign.uid, uid]))
    return fragment(request, "characters/amount_form.html", {"form": form, "sheet": sheet, "gauge": gauge}, sheet.name)


@seated
@require_POST
def switch(request: HttpRequest, viewer: Viewer, uid: str, key: str) -> HttpResponse:
    sheet = sheet_of(viewer, find_character(viewer, uid))
    if key not in (each.key for each, _is_on in sheet.switches):
        raise Http404
    editing.edit(viewer, uid, {key: request.POST.get("on") == "yes"})
    return done(request)


@seated
@require_POST
def pin(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    ratings = sheet_of(viewer, find_character(viewer, uid)).ratings
    ref = request.POST.get("skill", "")
    if ref not in (line.ref for line in ratings.skills):
        raise Http404
    editing.pin(viewer, uid, ref, pinned=request.POST.get("on") == "yes")
    return done(request)
