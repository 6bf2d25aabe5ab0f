"""A blow's forms and taps. A GET draws a form, or with its fields redraws it; a POST acts."""

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access import gm_only, seated
from campaigns.replies import fragment, is_htmx, posted, refusals_shown_on
from campaigns.viewer import Viewer
from characters import permissions
from rolls.corrections import blows as corrections
from rolls.exchanges import answering, striking
from rolls.state import TableState
from table.blows import damage_context
from table.forms.blows import DamageForm, DefendForm, StrikeForm, TargetForm, UsualDefenceForm
from table.forms.inputs import unique_ids
from table.views.corrections import close, small_form
from table.views.rolling import rolled

STRIKE = "table/blows/strike.html"


def _filled_in(request: HttpRequest) -> QueryDict | None:
    """Every form that was served has a key."""
    return request.POST if request.method == "POST" else request.GET if "key" in request.GET else None


@seated
def strike(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    state, data = TableState(viewer), _filled_in(request)
    character = state.character(uid)
    permissions.require_play(viewer, character)
    is_opened = data is None or "opened" in data
    form = StrikeForm(data, state, character, is_opened=is_opened)
    if request.method == "POST" and form.is_valid():
        with refusals_shown_on(form):
            attack = striking.strike(viewer, uid, form.strike(), state)
            if is_opened or not is_htmx(request):
                return rolled(request, viewer, attack)
            state = TableState(viewer, state.catalog)
            return rolled(request, viewer, attack, (STRIKE, {"form": StrikeForm(None, state, state.character(uid))}))
    return fragment(request, STRIKE, {"form": form}, f"{character.name} · {_('Attack')}")


@seated
def defend(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    attack, data = answering.find_blow(viewer, uid), _filled_in(request)
    aimed_at = data.get("target", "") if data else ""
    target = answering.defender(viewer, attack, aimed_at)
    form = DefendForm(data, TableState(viewer), attack, target, is_opened=data is None or "opened" in data)
    if request.method == "POST" and "take" in request.POST:
        return rolled(request, viewer, answering.take(viewer, uid, aimed_at))
    if request.method == "POST" and form.is_valid():
        with refusals_shown_on(form):
            return rolled(request, viewer, answering.defend(viewer, uid, form.request(), aimed_at))
    return fragment(request, "table/blows/defend.html", {"form": form}, _("Defence"))


@seated
def damage_dice(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    attack = answering.find_blow(viewer, uid)
    assert attack.character is not None
    permissions.require_play(viewer, attack.character)
    context = damage_context(attack, posted(request), is_opened=True)
    if (form := context["form"]).is_valid():
        with refusals_shown_on(form):
            return rolled(request, viewer, answering.throw_damage(viewer, uid, form.cleaned_data["faces"]))
    return fragment(request, "table/blows/damage_dice.html", {"damage": context, "form": form}, _("Damage"))


@gm_only
@require_POST
def one_tap(request: HttpRequest, viewer: Viewer, uid: str, verb: str) -> HttpResponse:
    seen = request.POST.get("seen", "")
    if verb == "apply":
        return rolled(request, viewer, answering.apply(viewer, uid, seen))
    if verb == "defend":
        return rolled(request, viewer, answering.defend(viewer, uid, None, seen))
    raise Http404


@gm_only
def damage(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    initial = {"damage": answering.find_blow(viewer, uid).blow.damage}
    form = DamageForm(posted(request), auto_id=unique_ids("amount", uid), initial=initial)
    if form.is_valid():
        with refusals_shown_on(form):
            return close(request, viewer, corrections.set_damage(viewer, uid, form.cleaned_data["damage"]))
    return small_form(request, form, _("Apply"))


@gm_only
def retarget(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    form = TargetForm(posted(request), TableState(viewer), answering.find_blow(viewer, uid))
    if form.is_valid():
        with refusals_shown_on(form):
            return close(request, viewer, corrections.retarget(viewer, uid, form.cleaned_data["target"]))
    return small_form(request, form, _("Change the target"))


@gm_only
def usual_defence(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    state = TableState(viewer)
    form = UsualDefenceForm(posted(request), state, state.character(uid))
    if form.is_valid():
        with refusals_shown_on(form):
            answering.name_defence(viewer, uid, form.cleaned_data["skill"])
            return close(request, viewer)
    return small_form(request, form, _("Save"))
