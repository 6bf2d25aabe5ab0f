from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access import gm_only
from campaigns.replies import done, fragment, is_htmx, number_from, refusals_shown_on, with_notice
from campaigns.viewer import Viewer
from campaigns.visibility import Revealed
from rolls import calls, corrections
from rolls.camp import make_camp
from rolls.forms import CallForm
from rolls.previews import candidates, without_odds
from rolls.scene import Scene
from rolls.stragglers import roll_for_all

REVEALS = {"reveal-outcome": Revealed.OUTCOME, "reveal-all": Revealed.EVERYTHING}


def composer(form: CallForm | None, scene: Scene) -> dict[str, Any]:
    form = form or CallForm(None, scene)
    conditions = form.conditions()
    chosen = list(form["characters"].value() or [])
    if (listed := form.data.get("listed")) is not None:  # whoever has joined since the form was drawn is asked too
        chosen += [sheet.uid for sheet in scene.sheets if not sheet.is_npc and sheet.uid not in listed.split()]
    rows = candidates(scene, form.line.ref, conditions, chosen) if form.line else []
    if form.wrong_numbers:
        rows = [replace(row, preview=without_odds(row.preview, form.wrong_numbers), is_best=False) for row in rows]
    return {
        "form": form,
        "party": [row for row in rows if not row.sheet.is_npc],
        "npcs": [row for row in rows if row.sheet.is_npc],
        "count": sum(row.is_chosen and not row.preview.lock for row in rows),
        "summary": [] if form.wrong_numbers else scene.system.describe_call(scene.system.defaults | conditions),
        "preview": next((row.preview for row in rows if not row.preview.lock), None),
    }


def _next_call(request: HttpRequest, scene: Scene) -> CallForm:
    """Who, what and how secret stay. A forgotten МОД or Advantage would slip into the next check."""
    lasting = {"skill", "characters", "audience", "hides_difficulty", *scene.system.grid_conditions()[0][1]}
    data = request.POST.copy()
    for name in data.keys() - lasting:
        del data[name]
    data.update({"advantages": "0", "disadvantages": "0"})
    return CallForm(data, scene)


def _redrawn_call(request: HttpRequest, scene: Scene) -> CallForm:
    """A form that was drawn before there was anyone to ask had no fields to send."""
    return CallForm(request.GET if "skill" in request.GET else None, scene)


@gm_only
def ask(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    scene, notice = Scene(viewer), ""
    form = CallForm(request.POST, scene) if request.method == "POST" else _redrawn_call(request, scene)
    if request.method == "POST" and form.is_valid():
        with refusals_shown_on(form):
            calls.ask(viewer, form.question())
            if not is_htmx(request):
                return done(request, then=viewer.campaign.get_absolute_url())
            notice, form = _("The call is sent."), _next_call(request, scene)
    context = {"composer": composer(form, scene), "form": form, "is_posted": request.method == "POST"}
    return with_notice(fragment(request, "rolls/dashboard/composer.html", context, _("Request a roll")), notice)


@gm_only
@require_POST
def change(request: HttpRequest, viewer: Viewer, uid: str, verb: str) -> HttpResponse:
    if verb in REVEALS:
        return done(request, corrections.reveal_call(viewer, uid, REVEALS[verb]))
    if verb == "cancel":
        calls.cancel(viewer, uid)
    elif verb == "roll-all":
        roll_for_all(viewer, uid)
    elif verb == "again":
        calls.ask_again(viewer, uid)
    else:
        raise Http404
    return done(request)


@gm_only
@require_POST
def camp(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    make_camp(viewer, number_from(request.POST, "day") or 0)
    return done(request)
