from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import gm_only
from campaigns.downloads import download
from campaigns.replies import page, posted, refusals_shown_on
from campaigns.viewer import Viewer
from campaigns.views.accounts import current_user
from prival.archive import lifecycle, lines
from prival.archive.export import write_campaign
from prival.archive.forms import DeleteForm, RestoreForm
from prival.archive.restore import restore_campaign


@gm_only
def data(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The settings' tab. What it posts to itself is the deletion."""
    form = DeleteForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            lifecycle.delete_campaign(viewer, form.cleaned_data["name"])
            messages.info(request, _("The campaign is deleted."))
            return redirect("home")
    return page(request, "prival/archive/data.html", {"form": form})


@gm_only
@require_POST
def archive(request: HttpRequest, viewer: Viewer, archived: bool) -> HttpResponse:
    lifecycle.set_archived(viewer, archived=archived)
    messages.info(request, _("The campaign is archived.") if archived else _("The campaign is back in play."))
    return redirect("campaign-data", viewer.campaign.uid)


@gm_only
@require_safe
def export(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    """Through a file, so that a slow download holds no transaction open."""
    name = f"{viewer.campaign.name} {timezone.now():%Y-%m-%d}.jsonl.gz"
    response = download(partial(write_campaign, viewer), name, "application/gzip")
    response["Content-Encoding"] = "identity"  # or the middleware would pack it a second time
    return response


@login_required
def restore(request: HttpRequest) -> HttpResponse:
    form, user = RestoreForm(posted(request), request.FILES or None), current_user(request)
    assert user is not None
    if form.is_valid():
        with refusals_shown_on(form):
            restored = restore_campaign(user, form.cleaned_data["file"])
            messages.info(request, _("The campaign is restored. Send each player a link with “Restore access”."))
            if restored.copied_skills:
                message = _("Skills that this catalog lacks or has otherwise are now the campaign's own: %(count)d.")
                messages.info(request, message % {"count": restored.copied_skills})
            return redirect("people", restored.campaign.uid)
    return page(request, "prival/archive/restore.html", {"form": form, "limit": lines.MAX_UPLOAD // lines.MB})
