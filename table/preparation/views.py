"""No event tells of a prepared scene, so these replies redraw it themselves."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaigns.access import gm_only
from campaigns.refusals import Refusal
from campaigns.replies import closed, fragment, is_htmx, posted, refusals_shown_on, require_valid
from campaigns.viewer import Viewer
from rolls.scenes import preparing
from table.forms.scenes import ClockForm, TitleForm
from table.preparation.forms import QuickEntryForm, RoleForm, SceneNotesForm
from table.preparation.plans import Preparation
from table.views.scenes import serve_situation


def to_page(request: HttpRequest, viewer: Viewer, scene: str = "") -> HttpResponse:
    url = reverse("preparation", args=[viewer.campaign.uid], query={"scene": scene} if scene else None)
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def _redrawn(request: HttpRequest, viewer: Viewer, uid: str, entry: str) -> HttpResponse:
    """The scene and one entry's button, so that a long bestiary stays where it was scrolled to."""
    if not is_htmx(request):
        return to_page(request, viewer, uid)
    preparation = Preparation(viewer)
    plan = preparation.plan(preparing.find(viewer, uid))
    context = {"plan": plan, "entry": preparation.entries.get(entry), "in_scene": plan.count_of(entry)}
    return render(request, "table/preparation/redrawn.html", context)


@gm_only
@require_safe
def page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    preparation = Preparation(viewer)
    plans = preparation.prepared()
    plan = next((each for each in plans if each.uid == request.GET.get("scene")), next(iter(plans), None))
    played = preparation.played()
    context = {
        "plan": plan,
        "others": [each for each in plans if each is not plan],
        "played": played,
        "running": next((each for each in played if each.is_on), None),
        "rows": preparation.rows(plan),
        "spec": preparation.catalog.spec,
        "entry_form": QuickEntryForm(None, preparation.catalog.spec),
    }
    return render(request, "table/preparation/page.html", context)


@gm_only
def title(request: HttpRequest, viewer: Viewer, uid: str = "") -> HttpResponse:
    scene = preparing.find(viewer, uid) if uid else None
    initial = {"title": scene.title, "is_secret": scene.is_secret} if scene else {}
    form = TitleForm(posted(request), auto_id=f"plan-{uid}-%s", initial=initial)
    form.fields["is_secret"].label = _("Keep the title from players after it starts")
    if form.is_valid():
        with refusals_shown_on(form):
            if uid:
                preparing.set_title(viewer, uid, **form.cleaned_data)
            return to_page(request, viewer, uid or preparing.create(viewer, **form.cleaned_data).uid)
    heading = _("Scene") if uid else _("New scene")
    return fragment(request, "table/scene/form.html", {"form": form, "heading": heading}, heading)


@gm_only
def notes(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """They stay at hand on the dashboard once the scene is on."""
    scene = preparing.find_unended(viewer, uid)
    form = SceneNotesForm(posted(request), auto_id="plan-%s", initial={"notes": scene.notes, "seen": scene.notes})
    if form.is_valid():
        try:
            preparing.set_notes(viewer, uid, **form.cleaned_data)
            return closed(request, viewer.campaign.get_absolute_url()) if scene.is_on else to_page(request, viewer, uid)
        except Refusal as refusal:
            form = SceneNotesForm({"notes": form.cleaned_data["notes"], "seen": scene.notes}, auto_id="plan-%s")
            form.add_error(None, str(refusal))
    return fragment(request, "table/scene/form.html", {"form": form, "heading": _("Notes")}, _("Notes"))


@gm_only
def situation(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    preparing.find(viewer, uid)
    add = partial(preparing.add_situation, viewer, uid)
    return serve_situation(request, viewer, add, partial(to_page, request, viewer, uid))


@gm_only
def clock(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    preparing.find(viewer, uid)
    form = ClockForm(posted(request), auto_id="clock-%s")
    if form.is_valid():
        with refusals_shown_on(form):
            preparing.add_clock(viewer, uid, form.clock())
            return to_page(request, viewer, uid)
    return fragment(request, "table/scene/form.html", {"form": form, "heading": _("Clock")}, _("Clock"))


@gm_only
@require_POST
def cast(request: HttpRequest, viewer: Viewer, uid: str, entry: str) -> HttpResponse:
    preparing.cast(viewer, uid, entry, **require_valid(RoleForm(request.POST)))
    return _redrawn(request, viewer, uid, entry)


@gm_only
@require_POST
def remove(request: HttpRequest, viewer: Viewer, uid: str, part: str) -> HttpResponse:
    preparing.remove(viewer, uid, part)
    return _redrawn(request, viewer, uid, part)


@gm_only
@require_POST
def start(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    preparing.start(viewer, uid)
    return redirect(viewer.campaign)


@gm_only
@require_POST
def copy(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    return to_page(request, viewer, preparing.copy(viewer, uid).uid)


@gm_only
@require_POST
def delete(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    preparing.delete(viewer, uid)
    return to_page(request, viewer)
