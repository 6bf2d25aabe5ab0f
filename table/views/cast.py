from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access import gm_only, seated
from campaigns.replies import done
from campaigns.viewer import Viewer
from rolls.scenes import cast


@gm_only
@require_POST
def set_npc(request: HttpRequest, viewer: Viewer, uid: str, is_npc: bool) -> HttpResponse:
    cast.set_npc(viewer, uid, is_npc=is_npc)
    return redirect("character" if is_npc else "hand-over", viewer.campaign.uid, uid)


@gm_only
@require_POST
def delete(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    cast.delete(viewer, uid)
    return done(request, _("The sheet is deleted."), then=reverse("characters", args=[viewer.campaign.uid]))


@seated
@require_POST
def retire(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    cast.retire(viewer, uid, retired=request.POST.get("retired") != "no")
    return done(request, then=reverse("characters", args=[viewer.campaign.uid]))
