"""The settings page where the GM names the table's own counters."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.access import gm_only
from campaigns.replies import page, posted, refusals_shown_on
from campaigns.viewer import Viewer
from characters.counters import MAX_COUNTERS, counters_of
from characters.counting import save_counter
from characters.forms import SHOWN_TO, TableCounterForm


@gm_only
def settings(request: HttpRequest, viewer: Viewer, key: str = "") -> HttpResponse:
    counters = counters_of(viewer.campaign)
    if key and key not in counters:
        raise Http404
    form = TableCounterForm(posted(request), counters.get(key))
    if form.is_valid():
        with refusals_shown_on(form):
            save_counter(viewer, form.cleaned_data, key)
            messages.info(request, _("Saved."))
            return redirect("table-counters", viewer.campaign.uid)
    context = {
        "form": form,
        "is_new": not key,
        "rules_own": viewer.campaign.rules.spec.counters,
        "rows": [(each, SHOWN_TO[each.secrecy]) for each in counters.values()],
        "limit": MAX_COUNTERS,
    }
    return page(request, "characters/table_counters.html", context)
