from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import gm_only
from campaigns.refusals import found
from campaigns.replies import done, fragment, is_htmx, number_from, refusals_shown_on, with_notice
from campaigns.viewer import Viewer
from campaigns.visibility import Revealed
from rolls.calls import asking
from rolls.calls.waiting import waiting_for
from rolls.checks.chips import ShownChip
from rolls.checks.stragglers import roll_for_all
from rolls.corrections import revealing
from rolls.exchanges import contests
from rolls.scenes.camp import make_camp
from rolls.state import TableState
from table import feed
from table.forms.calls import CallForm, Candidate
from table.panels import FIRST_AWAITED, askings

CROWD = 12  # with more candidates than this, a row has no drawing of its odds
REVEALS = {"reveal-outcome": Revealed.OUTCOME, "reveal-all": Revealed.EVERYTHING}


def _common_chips(rows: list[Candidate]) -> list[ShownChip]:
    """What counts for everyone who can roll, such as rain. It is said once, and not in each row."""
    able = [row.preview.chips for row in rows if not row.preview.lock]
    return [chip for chip in next(iter(able), []) if chip.counts and all(chip in chips for chips in able)]


def composer(form: CallForm) -> dict[str, Any]:
    rows = form.candidates()
    return {
        "form": form,
        "party": [row for row in rows if not row.sheet.is_npc],
        "npcs": [row for row in rows if row.sheet.is_npc],
        "has_npcs": any(each.is_npc for each in form.state.characters.values()),
        "common_chips": _common_chips(rows),
        "is_crowd": len(rows) > CROWD,
        "count": sum(row.is_chosen and not row.preview.lock for row in rows),
        "summary": form.summary(),
        "preview": next((row.preview for row in rows if not row.preview.lock), None),
    }


def _redrawn_call(request: HttpRequest, state: TableState) -> CallForm:
    """A form that was drawn before there was anyone to ask had no fields to send."""
    return CallForm(request.GET if "skill" in request.GET else None, state)


def _send(viewer: Viewer, form: CallForm) -> None:
    rivals, skill = form.rival_side()
    if rivals:
        contests.start(viewer, form.question(), rivals, skill)
    else:
        asking.ask(viewer, form.question())


@gm_only
def ask(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    state, notice = TableState(viewer), ""
    form = CallForm(request.POST, state) if request.method == "POST" else _redrawn_call(request, state)
    if request.method == "POST" and form.is_valid():
        with refusals_shown_on(form):
            _send(viewer, form)
            if not is_htmx(request):
                return done(request, then=viewer.campaign.get_absolute_url())
            notice, form = _("The call is sent."), form.following()
    context = {"composer": composer(form), "form": form, "is_posted": request.method == "POST"}
    return with_notice(fragment(request, "table/dashboard/composer.html", context, _("Request a roll")), notice)


@gm_only
@require_safe
def more_awaited(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    call = found(feed.known_calls(viewer), uid=uid)
    context = {"call": call, "askings": askings(TableState(viewer), call, waiting_for(call)[FIRST_AWAITED:])}
    return fragment(request, "table/dashboard/more_awaited.html", context, _("Waiting for answers"))


@gm_only
@require_POST
def change(request: HttpRequest, viewer: Viewer, uid: str, verb: str) -> HttpResponse:
    if verb in REVEALS:
        return done(request, revealing.reveal_call(viewer, uid, REVEALS[verb]))
    if verb == "cancel":
        asking.cancel(viewer, uid)
    elif verb == "roll-all":
        roll_for_all(viewer, uid)
    elif verb == "again":
        contests.ask_again(viewer, uid)
    else:
        raise Http404
    return done(request)


@gm_only
@require_POST
def camp(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    make_camp(viewer, number_from(request.POST, "day") or 0)
    return done(request)
