"""Starting a campaign, and the file with which another can start from its rules."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.access import gm_only
from campaigns.downloads import stream
from campaigns.language import say
from campaigns.models import Campaign, User
from campaigns.replies import is_htmx, page, posted, refusals_shown_on
from campaigns.viewer import Viewer
from campaigns.views.accounts import current_user
from characters import starting
from characters.own_rules import rules_file
from characters.starting import CampaignForm


@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    if is_htmx(request) and "system" in request.GET:
        return render(request, "characters/start_glance.html", {"glance": starting.glance(request.GET["system"])})
    form, user = CampaignForm(posted(request), request.FILES or None), current_user(request)
    assert user is not None
    if form.is_valid():
        with refusals_shown_on(form):
            campaign = _start(user, form)
            if "to_editor" in request.POST and form.cleaned_data["rules"]:
                return redirect("rules-editor", campaign.uid)
            return redirect(campaign)
    context = {
        "form": form,
        "rulebooks": starting.rulebook_picks(),
        "presets": starting.preset_picks(),
        "glance": starting.glance(form["system"].value() or ""),
    }
    return page(request, "characters/new_campaign.html", context)


def _start(user: User, form: CampaignForm) -> Campaign:
    data = form.cleaned_data
    if data["rules"]:
        return starting.start_with_own_rules(user, data["name"], data["rules"])
    return starting.start_with_rulebook(user, data["name"], data["system"], example_set=data["example_set"])


@gm_only
@require_safe
def download_rules(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    file = rules_file(viewer.campaign)
    return stream(iter([file.written()]), f"{say(file.rules.name.words)}.prival-rules.json", "application/json")
