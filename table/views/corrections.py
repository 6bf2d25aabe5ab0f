"""What the GM does to a card. A form opens inside it, and an empty reply closes the form."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import gm_only
from campaigns.replies import done, fragment, is_htmx, number_from, posted, refusals_shown_on, with_notice
from campaigns.viewer import Viewer
from rolls import corrections
from rolls.checks import judging
from rolls.checks.cards import find_roll
from rolls.checks.effects import HEALS
from rolls.checks.previews import preview, without_odds
from rolls.exchanges.defence import call_defence
from rolls.state import TableState
from table.forms import CorrectionForm, DefenceForm, VoidForm, unique_ids
from table.views.calls import REVEALS

ONE_TAP: dict[str, Callable[[Viewer, str], str]] = {
    "succeed": corrections.rule_success,
    "advantage": corrections.reward_telling,
    "restore": corrections.restore,
    **{verb: partial(corrections.reveal, level=level) for verb, level in REVEALS.items()},
    **{f"heal-{what}": partial(corrections.heal, what=what) for what in HEALS},
}


def _close(request: HttpRequest, viewer: Viewer, notice: str = "") -> HttpResponse:
    if is_htmx(request):
        return with_notice(HttpResponse(), notice)
    return done(request, notice, then=viewer.campaign.get_absolute_url())


def _small_form(request: HttpRequest, form: BaseForm, title: str) -> HttpResponse:
    return fragment(request, "table/forms/small.html", {"form": form, "button": title}, title)


@gm_only
@require_POST
def one_tap(request: HttpRequest, viewer: Viewer, uid: str, verb: str) -> HttpResponse:
    if verb not in ONE_TAP:
        raise Http404
    return _close(request, viewer, ONE_TAP[verb](viewer, uid))


@gm_only
@require_safe
def reward(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    return fragment(request, "table/forms/reward.html", {"uid": find_roll(viewer, uid).uid}, _("Well told!"))


@gm_only
def correct(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    state, roll = TableState(viewer), find_roll(viewer, uid)
    if not roll.skill:
        raise Http404
    form = CorrectionForm(posted(request) if request.method == "POST" else request.GET or None, state, roll)
    seen = number_from(form.data, "seen")
    if request.method == "POST" and form.is_valid():
        with refusals_shown_on(form):
            skill, hides = form.cleaned_data["skill"], form.cleaned_data.get("hides_difficulty", False)
            return _close(
                request,
                viewer,
                corrections.correct(viewer, uid, form.changes(), skill=skill, hides_difficulty=hides, seen=seen),
            )
    if seen is None or request.method == "POST":
        seen = len(roll.earlier)
    assert form.line is not None
    attempt = state.attempt(judging.ratings_of(state, roll), form.line, roll.conditions | form.all_conditions())
    shown = preview(state, replace(attempt, table_rules=roll.moment["table_rules"], at_camp=roll.moment["at_camp"]))
    return fragment(
        request,
        "table/forms/correction.html",
        {"form": form, "preview": without_odds(shown, form.wrong_numbers), "in_fight": roll.round, "seen": seen},
        _("Correct"),
    )


@gm_only
def void(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    form = VoidForm(posted(request), auto_id=unique_ids(find_roll(viewer, uid).uid))
    if form.is_valid():
        return _close(request, viewer, corrections.void(viewer, uid, form.cleaned_data["reason"]))
    return _small_form(request, form, _("Void the roll"))


@gm_only
def defence(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    form = DefenceForm(posted(request), TableState(viewer), find_roll(viewer, uid))
    if form.is_valid():
        with refusals_shown_on(form):
            call_defence(viewer, uid, **form.cleaned_data)
            return _close(request, viewer)
    return _small_form(request, form, _("Call the defence"))
