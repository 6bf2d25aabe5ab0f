from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import gm_only
from campaigns.replies import done
from campaigns.viewer import Viewer
from rolls import fights


@gm_only
@require_POST
def fight(request: HttpRequest, viewer: Viewer, verb: str) -> HttpResponse:
    seen = request.POST.get("seen", "")
    match verb:
        case "enter":
            fights.enter(viewer, request.POST.getlist("characters"), request.POST.getlist("hidden"))
        case "next" | "back":
            fights.advance(viewer, seen, 1 if verb == "next" else -1)
        case "round":
            fights.next_round(viewer, seen)
        case "end":
            fights.end(viewer)
        case _:
            raise Http404
    return done(request)


@gm_only
@require_POST
def fighter(request: HttpRequest, viewer: Viewer, uid: str, verb: str) -> HttpResponse:
    match verb:
        case "up" | "down":
            fights.move(viewer, uid, -1 if verb == "up" else 1)
        case "hide" | "show":
            fights.set_hidden(viewer, uid, hidden=verb == "hide")
        case "leave":
            fights.leave(viewer, uid)
        case _:
            raise Http404
    return done(request)
