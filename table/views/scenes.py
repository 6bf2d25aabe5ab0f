from collections.abc import Callable
from functools import partial

from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access import gm_only
from campaigns.replies import closed, done, fragment, posted, refusals_shown_on
from campaigns.viewer import Viewer
from characters import afflicting
from characters.catalog import Catalog
from characters.conditions import Condition, shown_condition
from rolls.scenes import preparing, stage
from rolls.state import TableState
from table.forms.scenes import ClockForm, SituationForm, TitleForm

ONE_TAP: dict[str, Callable[[Viewer, str], None]] = {
    "end": stage.end,
    "dismiss": preparing.end_and_dismiss,
    "remove": stage.remove,
    "reveal": stage.reveal,
    "forward": partial(stage.move_clock, amount=1),
    "back": partial(stage.move_clock, amount=-1),
}


def _serve(request: HttpRequest, viewer: Viewer, form: BaseForm, title: str, save: Callable[[], None]) -> HttpResponse:
    if form.is_valid():
        with refusals_shown_on(form):
            save()
            return closed(request, viewer.campaign.get_absolute_url())
    return fragment(request, "table/scene/form.html", {"form": form, "heading": title}, title)


def serve_situation(
    request: HttpRequest, viewer: Viewer, add: Callable[[Condition], None], reply: Callable[[], HttpResponse]
) -> HttpResponse:
    """For the scene that is on, and for a prepared one."""
    catalog, offered = Catalog(viewer.campaign), afflicting.used_before(viewer, situations=True)
    if uid := request.POST.get("used"):
        add(afflicting.anew(offered, uid))
        return reply()
    form = SituationForm(posted(request), catalog, auto_id="situation-%s")
    if form.is_valid():
        with refusals_shown_on(form):
            add(form.condition())
            return reply()
    used = [shown_condition(viewer, catalog, each) for each in offered]
    return fragment(request, "table/scene/situation.html", {"form": form, "used": used}, _("Situation"))


@gm_only
def title(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    scene = TableState(viewer).scene
    initial = {"title": scene.title, "is_secret": scene.is_secret} if scene else {}
    form = TitleForm(posted(request), auto_id="scene-%s", initial=initial)
    return _serve(request, viewer, form, _("Scene"), lambda: stage.set_title(viewer, **form.cleaned_data))


@gm_only
def situation(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    close = partial(closed, request, viewer.campaign.get_absolute_url())
    return serve_situation(request, viewer, partial(stage.add_situation, viewer), close)


@gm_only
def clock(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = ClockForm(posted(request), auto_id="clock-%s")
    return _serve(request, viewer, form, _("Clock"), lambda: stage.add_clock(viewer, form.clock()))


@gm_only
@require_POST
def one_tap(request: HttpRequest, viewer: Viewer, uid: str, verb: str) -> HttpResponse:
    if verb not in ONE_TAP:
        raise Http404
    ONE_TAP[verb](viewer, uid)
    return done(request)


@gm_only
@require_POST
def tally(request: HttpRequest, viewer: Viewer, uid: str, call: str, verb: str) -> HttpResponse:
    stage.add_tally(viewer, uid, call, verb)
    return done(request)
