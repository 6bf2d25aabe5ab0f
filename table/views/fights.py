from collections.abc import Callable
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import gm_only
from campaigns.replies import done, number_from
from campaigns.viewer import Viewer
from rolls.scenes import fights

Controls = dict[str, Callable[[Viewer], None]]


def _use(request: HttpRequest, viewer: Viewer, controls: Controls, verb: str) -> HttpResponse:
    if verb not in controls:
        raise Http404
    fights.from_page(viewer, number_from(request.POST, "fight"), controls[verb])
    return done(request)


@gm_only
@require_POST
def fight(request: HttpRequest, viewer: Viewer, verb: str) -> HttpResponse:
    data, seen = request.POST, request.POST.get("seen", "")
    controls: Controls = {
        "enter": partial(fights.enter, uids=data.getlist("characters"), hidden=data.getlist("hidden")),
        "next": partial(fights.advance, seen=seen, direction=1),
        "back": partial(fights.advance, seen=seen, direction=-1),
        "round": partial(fights.next_round, seen=seen),
        "end": fights.end,
        "resume": partial(fights.resume, ended=number_from(data, "ended")),
    }
    return _use(request, viewer, controls, verb)


@gm_only
@require_POST
def fighter(request: HttpRequest, viewer: Viewer, uid: str, verb: str) -> HttpResponse:
    controls: Controls = {
        "up": partial(fights.move, uid=uid, places=-1),
        "down": partial(fights.move, uid=uid, places=1),
        "hide": partial(fights.set_hidden, uid=uid, hidden=True),
        "show": partial(fights.set_hidden, uid=uid, hidden=False),
        "leave": partial(fights.leave, uid=uid),
    }
    return _use(request, viewer, controls, verb)
