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
from campaigns.systems import system_of
from campaigns.viewer import Viewer
from table.reference.systems import reference_of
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
    campaign, reference = viewer.campaign, reference_of(viewer.campaign.system)
    form = TrialForm(request.GET, reference, campaign.table_rules) if reference else None
    if form and is_htmx(request):
        return render(request, "table/reference/trial.html", {"form": form})
    context = {
        "form": form,
        "system": system_of(campaign.system),
        "tables": reference.tables() if reference else {},
        "table_rules": _table_rules(campaign),
        "texts": [f"rolls/systems/{campaign.system}/rules.html", "table/reference/no_text.html"],
    }
    return render(request, "table/reference/page.html", context)
