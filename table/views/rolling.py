"""The forms that roll. A GET draws one, or with its fields redraws its odds; a POST rolls."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.access import seated
from campaigns.refusals import Refusal
from campaigns.replies import fragment, is_htmx, posted, refusals_shown_on, require_valid, with_notice
from campaigns.viewer import Viewer
from characters import permissions
from characters.damage import LIMITS
from characters.models import Character
from characters.sheets import ANY_SKILL, Line, Ratings
from rolls import calls
from rolls.checks.free import roll_free
from rolls.checks.previews import preview_for, without_odds
from rolls.checks.rolling import roll_check
from rolls.exchanges import defence
from rolls.models import Call, Roll
from rolls.state import TableState, line_in_play
from table import feed
from table.forms import FreeRollForm, RollForm, unique_ids
from table.live.hub import hub
from table.live.news import render_entry

ENTRY_FOLLOWS = "<!--entry-->"  # the page's script moves what follows it into the feed


def _rolled(
    request: HttpRequest, viewer: Viewer, roll: Roll, next_form: tuple[str, dict[str, Any]] | None
) -> HttpResponse:
    """A fresh form and the card, which so reaches whoever rolled even if their socket is down."""
    if room := hub.rooms.get(roll.campaign_id):
        room.wait_until_sent(roll.number)
    number = feed.entry_number(roll)
    if not is_htmx(request):
        page = viewer.campaign.get_absolute_url()
        if roll.character and not viewer.is_gm:
            page = reverse("character", args=[viewer.campaign.uid, roll.character.uid])
        return redirect(f"{page}#entry-{number}")
    rows = feed.rows_numbered(viewer.campaign.pk, [number])[number] if roll.call_id else feed.Rows(number, roll)
    response = fragment(request, *next_form) if next_form else HttpResponse()
    response.write(ENTRY_FOLLOWS + render_entry(viewer, rows.entry(viewer)))
    return response


def _first_skill(ratings: Ratings) -> str:
    lines = sorted(ratings.skills + ratings.attributes, key=lambda line: line.value is None)
    return ANY_SKILL if ratings.flat is not None or not lines else lines[0].ref


def _check_form(form: RollForm) -> tuple[str, dict[str, Any]]:
    assert form.line is not None
    # A table that has just turned strict takes fields off the form, and the next tap will not send them.
    withheld = form.fields.keys() - form.shown.keys()
    conditions = {name: value for name, value in form.conditions().items() if name not in withheld}
    preview = preview_for(form.state, form.character, form.line, conditions, form.call)
    preview = without_odds(preview, form.wrong_numbers)
    in_fight = form.state.is_fighting(form.character)
    return "table/forms/check.html", {"form": form, "sheet": form.sheet, "preview": preview, "in_fight": in_fight}


def _call_of(request: HttpRequest, state: TableState, character: Character, line: Line) -> Call | None:
    """The call that the form names. A player who taps a called skill on their sheet means to answer too."""
    query = posted(request) or request.GET
    if uid := query.get("call"):
        if not uid.isalnum():
            raise Http404
        return calls.call_to_answer(state, character, line, uid)
    if request.method == "POST" or query.keys() != {"skill"} or state.viewer.is_gm:
        return None
    waiting = calls.waiting_on(character, line)
    return next((call for call in waiting if visibility.sees_asked(state.viewer, call, character)), None)


def _call_target(viewer: Viewer, attack: Roll) -> str:
    """The attack stands whatever becomes of its defence, so a refusal is only a notice."""
    try:
        defence.call_target(viewer, attack.uid)
    except Refusal as refusal:
        return _("The defence is not called: %(reason)s") % {"reason": refusal}
    return ""


@seated
def check(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    state, query = TableState(viewer), posted(request) or request.GET
    character = state.character(uid)
    permissions.require_play(viewer, character)
    ratings = state.sheet(character).ratings
    line = line_in_play(ratings, query.get("skill") or _first_skill(ratings))
    call = _call_of(request, state, character, line)
    options: dict[str, Any] = {"call": call, "picks_skill": "pick" in query}
    options["against"] = query.get("against", "") if viewer.is_gm else ""
    form = RollForm(query if request.method == "POST" or "key" in query else None, state, character, line, **options)

    if request.method == "POST" and "quick" in query:  # a banner's one button has no place for errors
        require_valid(form)
        return _rolled(request, viewer, roll_check(viewer, uid, form.roll_request(), state), None)
    if request.method == "POST" and form.is_valid():
        with refusals_shown_on(form):
            roll = roll_check(viewer, uid, form.roll_request(), state)
            notice = _call_target(viewer, roll) if "defend" in query else ""
            if call or not is_htmx(request):
                return with_notice(_rolled(request, viewer, roll, None), notice)
            after = TableState(viewer, state.catalog) if roll.effects or roll.pip else state
            # The audience stays, so that a second secret roll is not public by surprise.
            fresh = RollForm(None, after, after.character(uid), line, **options, audience=form.cleaned_data["audience"])
            return with_notice(_rolled(request, viewer, roll, _check_form(fresh)), notice)
    template, context = _check_form(form)
    context |= {"hook": line.skill.slug, "from_sheet": call and ("call" not in query or "from_sheet" in query)}
    return fragment(request, template, context, f"{character.name} · {line.name}")


@seated
def free(request: HttpRequest, viewer: Viewer, uid: str = "") -> HttpResponse:
    state = TableState(viewer)
    if uid:
        permissions.require_play(viewer, state.character(uid))
    initial = {name: request.GET.get(name, "") for name in ("formula", "note")}
    ids = unique_ids(uid, initial)
    form = FreeRollForm(posted(request), state, auto_id=ids, initial=initial)
    context = {"action": request.get_full_path(), "limits": LIMITS}
    if form.is_valid():
        with refusals_shown_on(form):
            roll = roll_free(viewer, uid, form.cleaned_data["formula"], form.request())
            kept = {name: form.cleaned_data[name] for name in ("formula", "note", "audience")}
            fresh = FreeRollForm(None, state, auto_id=ids, initial=kept)
            return _rolled(request, viewer, roll, ("table/forms/free.html", context | {"form": fresh}))
    return fragment(request, "table/forms/free.html", context | {"form": form}, _("Free roll"))
