"""Keeping a campaign's skills."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access import gm_only
from campaigns.language import say
from campaigns.replies import page, posted, refusals_shown_on
from campaigns.viewer import Viewer
from characters.catalog import Catalog, own_skill, save_skill, take_example_set
from characters.catalog_impact import Unconfirmed
from characters.forms import SkillForm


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
    kinds = {**catalog.spec.skills.kinds, **catalog.spec.skills.retired_kinds}
    rows = [(skill, say(kinds[skill.kind]), catalog.by_slug.get(skill.usual_attribute)) for skill in own]
    context = {
        "form": form,
        "question": question,
        "rows": rows,
        "has_example_set": catalog.spec.skills.catalog and not catalog.spec.skills.shares_catalog,
        "shares_catalog": catalog.spec.skills.shares_catalog,
        "slug": slug,
    }
    return page(request, "characters/skills.html", context)


@gm_only
@require_POST
def example_set(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    take_example_set(viewer)
    return redirect("skills", viewer.campaign.uid)
