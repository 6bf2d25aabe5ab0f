"""Rolling again. A GET draws the form inside the card, or redraws its odds; a POST rolls."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.access import seated
from campaigns.refusals import Forbidden, Refusal
from campaigns.replies import fragment, is_htmx, refusals_shown_on, with_notice
from campaigns.viewer import Viewer
from rolls.checks.cards import find_roll
from rolls.corrections.again import offer_to, roll_again
from rolls.state import TableState
from table import feed
from table.forms.again import AgainForm
from table.live.news import render_entry
from table.views.rolling import ENTRY_FOLLOWS

FORM = "table/forms/again.html"


@seated
def again(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    roll, is_posted = find_roll(viewer, uid), request.method == "POST"
    try:
        offer = offer_to(TableState(viewer), roll)
    except Refusal as refusal:
        if is_posted or isinstance(refusal, Forbidden):
            raise
        return fragment(request, FORM, {"reason": str(refusal)}, _("Roll again"))
    form = AgainForm(request.POST if is_posted else request.GET or None, viewer, roll, offer)
    if is_posted and form.is_valid():
        with refusals_shown_on(form):
            notice = roll_again(viewer, uid, form.cleaned_data["dice"], form.cleaned_data["faces"])
            return with_notice(_rolled(request, viewer, feed.entry_number(roll)), notice)
    return fragment(request, FORM, {"form": form, "preview": form.preview()}, _("Roll again"))


def _rolled(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    """The card so reaches whoever rolled even if their socket is down."""
    if not is_htmx(request):
        return redirect(f"{viewer.campaign.get_absolute_url()}#entry-{number}")
    rows = feed.rows_numbered(viewer.campaign.pk, [number])[number]
    return HttpResponse(ENTRY_FOLLOWS + render_entry(viewer, rows.entry(viewer)))
