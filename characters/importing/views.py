from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns.access import gm_only, seated
from campaigns.refusals import Refusal
from campaigns.replies import page, posted, refusals_shown_on
from campaigns.spreadsheets import spreadsheet_response
from campaigns.viewer import Viewer
from characters.importing.export import party_rows
from characters.importing.forms import TableForm, pack, unpack
from characters.importing.plan import Plan
from characters.importing.preview import Preview
from characters.importing.questions import DESTINATION, digest
from characters.importing.reading import Reading
from characters.importing.tabs import Tab
from characters.importing.writing import import_party


def _preview(
    request: HttpRequest, viewer: Viewer, tabs: list[Tab], answers: dict[str, str], refusal: Refusal | None = None
) -> HttpResponse:
    shown = Preview(Plan(Reading(tabs, viewer.campaign, answers)))
    context = {"preview": shown, "table": pack(tabs, answers, shown.questions), "refusal": refusal}
    return render(request, "characters/importing/preview.html", context, status=refusal.status if refusal else 200)


@gm_only
def choose_table(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = TableForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_shown_on(form):
            return _preview(request, viewer, form.tabs, {digest(*DESTINATION): request.GET.get("to", "")[:20]})
    return page(request, "characters/importing/choose.html", {"form": form})


@gm_only
def preview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method != "POST":
        return redirect("import-party", viewer.campaign.uid)
    tabs, answers = unpack(request.POST)
    if "import" not in request.POST:
        return _preview(request, viewer, tabs, answers)
    try:
        plan = import_party(viewer, tabs, answers, request.POST["import"])
    except Refusal as refusal:
        return _preview(request, viewer, tabs, answers, refusal)
    if not (sheets := plan.sheets):
        messages.info(request, _("The skills are imported."))
        return redirect("skills", viewer.campaign.uid)
    counts = {
        "new": sum(not sheet.draft.existing for sheet in sheets),
        "updated": sum(bool(sheet.draft.existing and sheet.changes) for sheet in sheets),
    }
    messages.info(request, _("Imported. New sheets: %(new)d, updated: %(updated)d.") % counts)
    return redirect("characters", viewer.campaign.uid)


@seated
@require_safe
def export_party(request: HttpRequest, viewer: Viewer, format: str) -> HttpResponseBase:
    return spreadsheet_response(party_rows(viewer), format, f"{viewer.campaign.name} - {_('Party')}")
