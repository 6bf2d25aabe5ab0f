from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.access import gm_only, seated
from campaigns.replies import done, fragment, is_htmx, posted, refusals_shown_on
from campaigns.viewer import Viewer
from characters import afflicting, permissions
from characters.catalog import Catalog
from characters.condition_form import ConditionForm
from characters.conditions import shown_condition
from characters.sheets import find_character


def _close(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    if is_htmx(request):
        return HttpResponse()
    page = viewer.campaign.get_absolute_url() if viewer.is_gm else reverse("character", args=[viewer.campaign.uid, uid])
    return done(request, then=page)


@seated
def add(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character, catalog = find_character(viewer, uid), Catalog(viewer.campaign)
    permissions.require_play(viewer, character)
    if used := request.POST.get("used"):
        afflicting.afflict_again(viewer, uid, used)
        return _close(request, viewer, uid)
    form = ConditionForm(posted(request), catalog, auto_id=f"condition-{uid}-%s")
    if form.is_valid():
        with refusals_shown_on(form):
            afflicting.afflict(viewer, uid, form.condition())
            return _close(request, viewer, uid)
    offered = [each for each in afflicting.used_before(viewer) if viewer.is_trusted or not each.is_boon(catalog.spec)]
    context = {
        "form": form,
        "uid": uid,
        "name": character.name,
        "used": [shown_condition(viewer, catalog, each) for each in offered],
    }
    return fragment(request, "characters/conditions/form.html", context, character.name)


@seated
@require_POST
def remove(request: HttpRequest, viewer: Viewer, uid: str, condition: str) -> HttpResponse:
    afflicting.relieve(viewer, uid, condition)
    return done(request)


@gm_only
@require_POST
def reveal(request: HttpRequest, viewer: Viewer, uid: str, condition: str) -> HttpResponse:
    afflicting.reveal(viewer, uid, condition)
    return done(request)
