"""The gear tab. Each form opens under its item, and an empty reply closes it."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import seated
from campaigns.replies import closed, done, fragment, posted, refusals_shown_on, require_valid
from campaigns.viewer import Viewer
from characters import gear, permissions
from characters.forms import AdjustForm
from characters.gear_forms import GiveForm, ItemForm
from characters.sheets import by_name, find_character, known_characters, sheet_of


def _sheet_url(viewer: Viewer, uid: str) -> str:
    return reverse("character", args=[viewer.campaign.uid, uid])


@seated
@require_safe
def actions(request: HttpRequest, viewer: Viewer, uid: str, item: str) -> HttpResponse:
    character = find_character(viewer, uid)
    permissions.require_play(viewer, character)
    sheet = sheet_of(viewer, character)
    held = sheet.ratings.held(gear.find_item(character, item))
    others = by_name(known_characters(viewer).filter(retired=False).exclude(pk=character.pk))
    context = {
        "sheet": sheet,
        "held": held,
        "form": GiveForm(auto_id=f"give-{item}-%s"),
        "party": [(each.uid, each.name) for each in others if not each.is_npc],
        "npcs": [(each.uid, each.name) for each in others if each.is_npc],
    }
    return fragment(request, "characters/gear/actions.html", context, held.item.name)


@seated
def edit(request: HttpRequest, viewer: Viewer, uid: str, item: str = "") -> HttpResponse:
    character = find_character(viewer, uid)
    permissions.require_edit(viewer, character)
    sheet = sheet_of(viewer, character)
    form = ItemForm(posted(request), sheet, gear.find_item(character, item) if item else None)
    if form.is_valid():
        with refusals_shown_on(form):
            if item:
                gear.change(viewer, uid, item, form.values())
            else:
                gear.add(viewer, uid, form.values())
            return closed(request, _sheet_url(viewer, uid))
    context = {"form": form, "action": request.path}
    return fragment(request, "characters/gear/form.html", context, _("Gear"))


@seated
@require_POST
def count(request: HttpRequest, viewer: Viewer, uid: str, item: str) -> HttpResponse:
    gear.count(viewer, uid, item, require_valid(AdjustForm(request.POST))["change"])
    return done(request, then=_sheet_url(viewer, uid))


@seated
@require_POST
def stow(request: HttpRequest, viewer: Viewer, uid: str, item: str) -> HttpResponse:
    gear.stow(viewer, uid, item, stowed=request.POST.get("on") == "yes")
    return closed(request, _sheet_url(viewer, uid))


@seated
@require_POST
def give(request: HttpRequest, viewer: Viewer, uid: str, item: str) -> HttpResponse:
    permissions.require_play(viewer, find_character(viewer, uid))
    gear.give(viewer, uid, item, **require_valid(GiveForm(request.POST)))
    return closed(request, _sheet_url(viewer, uid))


@seated
@require_POST
def remove(request: HttpRequest, viewer: Viewer, uid: str, item: str) -> HttpResponse:
    gear.remove(viewer, uid, item)
    return closed(request, _sheet_url(viewer, uid))
