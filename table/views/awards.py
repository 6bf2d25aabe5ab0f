from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from campaigns.access import gm_only
from campaigns.replies import closed, fragment, posted, refusals_shown_on
from campaigns.viewer import Viewer
from rolls.scenes import awards
from rolls.state import TableState
from table.forms.awards import AwardForm


@gm_only
def award(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = AwardForm(posted(request), TableState(viewer))
    if form.is_valid():
        with refusals_shown_on(form):
            data = form.cleaned_data
            awards.award(viewer, data["counter"], data["amount"], data["characters"], data["reason"])
            return closed(request, viewer.campaign.get_absolute_url())
    return fragment(request, "table/forms/award.html", {"form": form}, _("Give to everyone"))
