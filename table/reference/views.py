from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from campaigns.access import seated
from campaigns.forms import SettingsForm
from campaigns.models import Campaign
from campaigns.replies import is_htmx
from campaigns.viewer import Viewer
from table.reference.trial import TrialForm


def _table_rules(campaign: Campaign) -> list[tuple[str, Any]]:
    """As the settings name them."""
    settings = SettingsForm(None, campaign)
    values = [(field.label, field.value()) for field in (settings["strict"], *settings.table_rules())]
    return [
        (str(label), (_("in force") if value else _("not in force")) if isinstance(value, bool) else value)
        for label, value in values
    ]


@seated
@require_safe
@vary_on_headers("HX-Request")
def rules_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, system = viewer.campaign, viewer.campaign.rules
    reference = system.reference()
    form = TrialForm(request.GET, system, reference) if reference else None
    if form and is_htmx(request):
        return render(request, "table/reference/trial.html", {"form": form})
    context = {
        "form": form,
        "spec": system.spec,
        "tables": reference.tables if reference else {},
        "table_rules": _table_rules(campaign),
    }
    return render(request, "table/reference/page.html", context)
