"""Starting a campaign, which begins with its skills, and keeping them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access import gm_only
from campaigns.events import once
from campaigns.language import say
from campaigns.models import Campaign, User
from campaigns.replies import page, posted, refusals_shown_on
from campaigns.tables import open_table
from campaigns.viewer import Viewer
from campaigns.views.accounts import current_user
from characters.catalog import Catalog, own_skill, save_skill, take_example_set
from characters.catalog_impact import Unconfirmed
from characters.forms import CampaignForm, SkillForm


@once
def _start_campaign(user: User, name: str, system: str, example_set: bool) -> Campaign:
    viewer = open_table(user, name, system)
    if example_set:
        take_example_set(viewer)
    return viewer.campaign


@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    form, user = CampaignForm(posted(request)), current_user(request)
    assert user is not None
    if form.is_valid():
        with refusals_shown_on(form):
            return redirect(_start_campaign(user, **form.cleaned_data))
    return page(request, "characters/new_campaign.html", {"form": form})


@gm_only
def skills(request: HttpRequest, viewer: Viewer, slug: str = "") -> HttpResponse:
    catalog = Catalog(viewer.campaign)
    form = SkillForm(posted(request), catalog, own_skill(viewer, slug) if slug else None)
    question = None
    if form.is_valid():
        with refusals_shown_on(form):
            try:
                save_skill(viewer, form.instance, request.POST.get("confirmed", ""))
                messages.info(request, _("Saved."))
                return redirect("skills", viewer.campaign.uid)
            except Unconfirmed as unconfirmed:
                question = unconfirmed
    own = [skill for skill in catalog.by_slug.values() if skill.campaign_id]
    own.sort(key=lambda skill: (skill.retired, not skill.is_attribute, skill.sort_key))
    rows = [
        (skill, say(catalog.spec.skills.kinds[skill.kind]), catalog.by_slug.get(skill.usual_attribute)) for skill in own
    ]
    context = {
        "form": form,
        "question": question,
        "rows": rows,
        "shares_catalog": catalog.spec.skills.shares_catalog,
        "slug": slug,
    }
    return page(request, "characters/skills.html", context)


@gm_only
@require_POST
def example_set(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    take_example_set(viewer)
    return redirect("skills", viewer.campaign.uid)
