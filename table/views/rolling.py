"""The forms that roll. A GET draws one, or with its fields redraws its odds; a POST rolls."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access import seated
from campaigns.fields import LIMITS
from campaigns.refusals import Refusal
from campaigns.replies import fragment, is_htmx, posted, refusals_shown_on, require_valid, with_notice
from campaigns.viewer import Viewer
from campaigns.visibility import usual_audience
from characters import permissions
from characters.in_play import line_in_play
from characters.sheets import ANY_SKILL, Ratings
from rolls.calls import answering
from rolls.checks.free import roll_free
from rolls.checks.rolling import roll_check
from rolls.exchanges import defence
from rolls.models import Roll
from rolls.state import TableState
from table import feed
from table.forms.inputs import unique_ids
from table.forms.rolling import FreeRollForm, Opener, RollForm, Subject
from table.live.news import render_entry

ENTRY_FOLLOWS = "<!--entry-->"  # the page's script moves what follows it into the feed
CHECK, FREE = "table/forms/check.html", "table/forms/free.html"


@seated
def check(request: HttpRequest, viewer: Viewer, uid: str, opener: Opener) -> HttpResponse:
    state, query = TableState(viewer), posted(request) or request.GET
    is_filled_in = request.method == "POST" or "key" in query  # every form that was served has a key
    subject = _subject(state, uid, query, opener, is_opening=not is_filled_in)
    form = RollForm(query if is_filled_in else None, state, subject)
    if request.method == "POST" and form.is_valid():
        with refusals_shown_on(form):
            roll = roll_check(viewer, uid, form.roll_request(), state)
            notice = _call_defence(viewer, roll) if form.cleaned_data["calls_defence"] else ""
            return with_notice(rolled(request, viewer, roll, _next_check(request, form, roll)), notice)
    return fragment(request, CHECK, _context(form), f"{subject.character.name} · {subject.line.name}")


@seated
@require_POST
def answer(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """A banner's own button, which has no place for errors."""
    state = TableState(viewer)
    form = RollForm(request.POST, state, _subject(state, uid, request.POST, Opener.BANNER))
    require_valid(form)
    return rolled(request, viewer, roll_check(viewer, uid, form.roll_request(), state))


@seated
def free(request: HttpRequest, viewer: Viewer, uid: str = "") -> HttpResponse:
    initial = {name: request.GET.get(name, "") for name in ("formula", "note")}
    ids = unique_ids(uid, initial)
    if uid:
        state = TableState(viewer)
        character = state.character(uid)
        permissions.require_play(viewer, character)
        initial["audience"] = usual_audience(is_hidden=state.is_hidden(character))
    form = FreeRollForm(posted(request), viewer, auto_id=ids, initial=initial)
    context = {"action": request.get_full_path(), "limits": LIMITS}
    if form.is_valid():
        with refusals_shown_on(form):
            roll = roll_free(viewer, uid, str(form.cleaned_data["formula"].formula), form.roll_request())
            kept = {name: form[name].value() for name in ("formula", "note", "audience")}
            fresh = FreeRollForm(None, viewer, auto_id=ids, initial=kept)
            return rolled(request, viewer, roll, (FREE, context | {"form": fresh}))
    return fragment(request, FREE, context | {"form": form}, _("Free roll"))


def _subject(state: TableState, uid: str, query: QueryDict, opener: Opener, *, is_opening: bool = False) -> Subject:
    character = state.character(uid)
    permissions.require_play(state.viewer, character)
    ratings = state.sheet(character).ratings
    line = line_in_play(ratings, query.get("skill") or _first_skill(ratings))
    call = None
    if named := query.get("call"):
        if not named.isalnum():
            raise Http404
        call = answering.call_to_answer(state, character, line, named)
    elif is_opening and opener == Opener.SHEET and not state.viewer.is_gm:
        call = answering.first_waiting(state, character, line)
    return Subject(character, line, call, opener, query.get("against", "") if opener == Opener.DASHBOARD else "")


def _first_skill(ratings: Ratings) -> str:
    lines = sorted(ratings.skills + ratings.attributes, key=lambda line: line.value is None)
    return ANY_SKILL if ratings.flat is not None or not lines else lines[0].ref


def _context(form: RollForm) -> dict[str, Any]:
    return {
        "form": form,
        "sheet": form.sheet,
        "route": form.subject.opener.value,
        "preview": form.preview(),
        "in_fight": form.state.is_fighting(form.subject.character),
        "from_sheet": form.call and form.subject.opener == Opener.SHEET,
        "against": form.subject.against,
        "hook": form.line.skill.slug,
    }


def _next_check(request: HttpRequest, form: RollForm, roll: Roll) -> tuple[str, dict[str, Any]] | None:
    """A blank form, unless it was an answer. The audience stays, or a second secret would be public by surprise."""
    if form.call or not is_htmx(request):
        return None
    state = TableState(form.state.viewer, form.state.catalog) if roll.moves_counters or roll.round else form.state
    subject = replace(form.subject, character=state.character(form.sheet.uid))
    return CHECK, _context(RollForm(None, state, subject, roll.audience))


def _call_defence(viewer: Viewer, attack: Roll) -> str:
    """The attack stands whatever becomes of its defence, so a refusal is only a notice."""
    try:
        defence.call_target(viewer, attack.uid)
    except Refusal as refusal:
        return _("The defence is not called: %(reason)s") % {"reason": refusal}
    return ""


def rolled(
    request: HttpRequest, viewer: Viewer, roll: Roll, next_form: tuple[str, dict[str, Any]] | None = None
) -> HttpResponse:
    """A fresh form and the card, which so reaches whoever rolled even if their socket is down."""
    number = feed.entry_number(roll)
    if not is_htmx(request):
        page = viewer.campaign.get_absolute_url()
        if roll.character and not viewer.is_gm and permissions.may_play(viewer, roll.character):
            page = reverse("character", args=[viewer.campaign.uid, roll.character.uid])
        return redirect(f"{page}#entry-{number}")
    rows = feed.rows_numbered(viewer.campaign.pk, [number])[number] if roll.call_id else feed.Rows(number, roll)
    response = fragment(request, *next_form) if next_form else HttpResponse()
    response.write(ENTRY_FOLLOWS + render_entry(viewer, rows.entry(viewer)))
    return response
