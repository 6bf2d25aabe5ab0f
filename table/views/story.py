from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access import gm_only
from campaigns.replies import closed, done, fragment, posted, refusals_shown_on
from campaigns.viewer import Viewer
from rolls.checks.cards import find_roll
from rolls.exchanges import contests
from rolls.scenes import narration
from rolls.state import TableState
from table.forms.story import ChallengeForm, NarrationForm


@gm_only
def challenge(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    form = ChallengeForm(posted(request), TableState(viewer), find_roll(viewer, uid))
    if form.is_valid():
        with refusals_shown_on(form):
            contests.challenge(viewer, uid, **form.cleaned_data)
            return closed(request, viewer.campaign.get_absolute_url())
    return fragment(request, "table/forms/challenge.html", {"form": form, "uid": uid}, _("Contest"))


@gm_only
def narrate(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = NarrationForm(posted(request), auto_id="narration-%s")
    if form.is_valid():
        with refusals_shown_on(form):
            narration.narrate(viewer, form.cleaned_data["text"])
            return closed(request, viewer.campaign.get_absolute_url())
    return fragment(request, "table/forms/small.html", {"form": form, "button": _("Put in the log")}, _("Narrate"))


@gm_only
@require_POST
def change_line(request: HttpRequest, viewer: Viewer, line: int, verb: str) -> HttpResponse:
    if verb not in ("take-back", "put-back"):
        raise Http404
    narration.take_back(viewer, line, is_taken_back=verb == "take-back")
    return done(request)
