from collections.abc import Callable
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import gm_only, seated
from campaigns.replies import closed, done, fragment, number_from, posted, refusals_shown_on, require_valid
from campaigns.viewer import Viewer
from characters import permissions
from characters.sheets import find_character
from rolls.scenes import fights
from rolls.state import TableState
from table.forms.calls import CallForm
from table.forms.fights import InitiativeForm, ReinforcementsForm, SeveralForm
from table.tiles import tiles_of

Control = Callable[[Viewer], None]


def _use(request: HttpRequest, viewer: Viewer, control: Control | None) -> None:
    if control is None:
        raise Http404
    fights.from_page(viewer, number_from(request.POST, "fight"), control)


def _fight_shown(request: HttpRequest, state: TableState) -> int | None:
    """A form that comes back with errors still means the fight that it was opened in."""
    if request.method == "POST":
        return number_from(request.POST, "fight")
    return state.fight.pk if state.fight else None


def _reinforce(viewer: Viewer, data: QueryDict) -> None:
    chosen = require_valid(ReinforcementsForm(data, viewer))
    fights.reinforce(viewer, chosen["entry"], chosen["copies"], hidden=chosen["is_hidden"])


@gm_only
@require_POST
def fight(request: HttpRequest, viewer: Viewer, verb: str) -> HttpResponse:
    data, seen = request.POST, request.POST.get("seen", "")
    controls: dict[str, Control] = {
        "enter": partial(fights.enter, uids=data.getlist("characters"), hidden=data.getlist("hidden")),
        "scene": fights.start_with_scene,
        "reinforce": partial(_reinforce, data=data),
        "initiative": fights.roll_first_initiative,
        "next": partial(fights.advance, seen=seen),
        "back": partial(fights.step_back, seen=seen),
        "round": partial(fights.next_round, seen=seen),
        "end": fights.end,
        "resume": partial(fights.resume, ended=number_from(data, "ended")),
    }
    _use(request, viewer, controls.get(verb))
    return done(request, then=viewer.campaign.get_absolute_url())


@gm_only
@require_POST
def fighter(request: HttpRequest, viewer: Viewer, uid: str, verb: str) -> HttpResponse:
    controls: dict[str, Control] = {
        "up": partial(fights.move, uid=uid, places=-1),
        "down": partial(fights.move, uid=uid, places=1),
        "move": partial(fights.put_before, uid=uid, other=request.POST.get("before", "")),
        "hide": partial(fights.set_hidden, uid=uid, hidden=True),
        "show": partial(fights.set_hidden, uid=uid, hidden=False),
        "leave": partial(fights.leave, uid=uid),
    }
    _use(request, viewer, controls.get(verb))
    return done(request, then=viewer.campaign.get_absolute_url())


@seated
@require_POST
def end_turn(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    permissions.require_play(viewer, find_character(viewer, uid))  # before anything is said of the fight
    _use(request, viewer, partial(fights.end_own_turn, uid=uid, seen=request.POST.get("seen", "")))
    return done(request)


@gm_only
@require_safe
def muster(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    state = TableState(viewer)
    chosen, hidden = fights.usual_cast(state)
    outside = [
        {"uid": uid, "name": each.name, "is_npc": each.is_npc}
        | {"is_chosen": state.fight is None and uid in chosen, "is_hidden": uid in hidden}
        for uid, each in state.characters.items()
        if not state.is_fighting(each)
    ]
    context = {"fight_id": _fight_shown(request, state), "outside": outside, "form": ReinforcementsForm(None, viewer)}
    return fragment(request, "table/fight/muster.html", context, _("Into the fight"))


@gm_only
@require_safe
def menu(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    state = TableState(viewer)
    character = state.character(uid)
    (tile,) = tiles_of(state, [character])
    context = {
        "tile": tile,
        "fight_id": _fight_shown(request, state),
        "is_hidden": state.is_fighting(character) and state.is_hidden(character),
    }
    return fragment(request, "table/fight/menu.html", context, character.name)


@gm_only
def initiative(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    state = TableState(viewer)
    form = InitiativeForm(posted(request), state)
    if form.is_valid():
        with refusals_shown_on(form):
            _use(request, viewer, partial(fights.roll_initiative, by=form.way()))
            return closed(request, viewer.campaign.get_absolute_url())
    context = {"form": form, "fight_id": _fight_shown(request, state)}
    return fragment(request, "table/fight/initiative.html", context, _("Initiative"))


@gm_only
def several(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    state = TableState(viewer)
    form = SeveralForm(posted(request), state)
    if form.is_valid():
        with refusals_shown_on(form):
            data = form.cleaned_data
            amount, less_armour = -data["direction"] * data["amount"], data["less_armour"]
            _use(
                request, viewer, partial(fights.wound, uids=data["characters"], amount=amount, less_armour=less_armour)
            )
            return closed(request, viewer.campaign.get_absolute_url())
    context = {
        "form": form,
        "fight_id": _fight_shown(request, state),
        "has_health": state.spec.health is not None,
        "call": {name: value for name, value in CallForm(None, state).initial.items() if name != "characters"},
    }
    return fragment(request, "table/fight/several.html", context, _("Several at once"))
