from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from campaigns.access import gm_only
from campaigns.replies import done, fragment, is_htmx, posted, refusals_shown_on
from campaigns.viewer import Viewer
from characters import bestiary
from rolls.scenes import cast, preparing
from table.preparation.forms import QuickEntryForm
from table.preparation.views import to_page


def _listed_anew(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """A reload keeps the open scene and the place on the page."""
    return HttpResponseClientRefresh() if is_htmx(request) else to_page(request, viewer)


@gm_only
def add_quick(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = QuickEntryForm(posted(request), viewer.campaign.rules.spec)
    if form.is_valid():
        with refusals_shown_on(form):
            bestiary.add(viewer, form.values())
            return _listed_anew(request, viewer)
    return fragment(request, "table/preparation/entry_form.html", {"form": form}, _("Bestiary"))


@gm_only
@require_POST
def bring(request: HttpRequest, viewer: Viewer, entry: str) -> HttpResponse:
    (npc,) = bestiary.bring(viewer, entry)
    return done(request, _("In play now: %(name)s.") % {"name": npc.name})


@gm_only
@require_POST
def delete(request: HttpRequest, viewer: Viewer, entry: str) -> HttpResponse:
    cast.delete(viewer, bestiary.find_entry(viewer, entry).uid)
    return _listed_anew(request, viewer)


@gm_only
@require_POST
def duplicate(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    npc = bestiary.duplicate(viewer, uid)
    if npc.in_bestiary:
        return _listed_anew(request, viewer)
    return done(request, _("In play now: %(name)s.") % {"name": npc.name})


@gm_only
@require_POST
def save(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    return done(request, _("Saved to the bestiary: %(name)s.") % {"name": bestiary.save(viewer, uid).name})


@gm_only
@require_POST
def clear_defeated(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if count := preparing.clear_defeated(viewer):
        return done(request, _("Taken out of play: %(count)d. They are under Characters.") % {"count": count})
    return done(request, _("No NPC is down to 0 hit points."))
