"""What the GM does to a card. A form opens inside it, and an empty reply closes the form."""

from collections.abc import Callable
from functools import partial

from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import gm_only
from campaigns.replies import done, fragment, is_htmx, number_from, posted, refusals_shown_on, with_notice
from campaigns.viewer import Viewer
from rolls.checks.cards import find_roll
from rolls.corrections import correcting, revealing, voiding
from rolls.exchanges.defence import call_defence
from rolls.state import TableState
from table.forms.calls import DefenceForm
from table.forms.corrections import CorrectionForm, VoidForm
from table.forms.inputs import unique_ids
from table.views.calls import REVEALS

ONE_TAP: dict[str, Callable[[Viewer, str], str]] = {
    "succeed": correcting.rule_success,
    "advantage": correcting.reward_telling,
    "restore": voiding.restore,
    **{verb: partial(revealing.reveal, level=level) for verb, level in REVEALS.items()},
}


def close(request: HttpRequest, viewer: Viewer, notice: str = "") -> HttpResponse:
    if is_htmx(request):
        return with_notice(HttpResponse(), notice)
    return done(request, notice, then=viewer.campaign.get_absolute_url())


def small_form(request: HttpRequest, form: BaseForm, title: str) -> HttpResponse:
    return fragment(request, "table/forms/small.html", {"form": form, "button": title}, title)


@gm_only
@require_POST
def one_tap(request: HttpRequest, viewer: Viewer, uid: str, verb: str) -> HttpResponse:
    if verb in viewer.campaign.rules.spec.uses:
        return close(request, viewer, correcting.put_to_use(viewer, uid, verb))
    if verb not in ONE_TAP:
        raise Http404
    return close(request, viewer, ONE_TAP[verb](viewer, uid))


@gm_only
@require_safe
def reward(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    roll = find_roll(viewer, uid)
    context = {"uid": roll.uid, "has_reward": roll.rules.spec.reward is not None}
    return fragment(request, "table/forms/reward.html", context, _("Well told!"))


@gm_only
def correct(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    roll = find_roll(viewer, uid)
    if not roll.skill:
        raise Http404
    form = CorrectionForm(request.POST if request.method == "POST" else request.GET or None, TableState(viewer), roll)
    if request.method == "POST" and form.is_valid():
        with refusals_shown_on(form):
            return close(request, viewer, correcting.correct(viewer, uid, form.correction()))
    seen = number_from(form.data, "seen")
    if seen is None or request.method == "POST":
        seen = len(roll.earlier)
    context = {"form": form, "preview": form.preview(), "in_fight": roll.round, "seen": seen}
    return fragment(request, "table/forms/correction.html", context, _("Correct"))


@gm_only
def void(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    form = VoidForm(posted(request), auto_id=unique_ids(find_roll(viewer, uid).uid))
    if form.is_valid():
        return close(request, viewer, voiding.void(viewer, uid, form.cleaned_data["reason"]))
    return small_form(request, form, _("Void the roll"))


@gm_only
def defence(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    form = DefenceForm(posted(request), TableState(viewer), find_roll(viewer, uid))
    if form.is_valid():
        with refusals_shown_on(form):
            call_defence(viewer, uid, **form.cleaned_data)
            return close(request, viewer)
    return small_form(request, form, _("Call the defence"))
