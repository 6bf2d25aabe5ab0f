from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import gm_only, seated
from campaigns.events import require_gm
from campaigns.replies import closed, fragment, is_htmx, page, posted, refusals_shown_on, require_valid
from campaigns.viewer import Viewer
from characters import editing, history, ownership, permissions
from characters.catalog import Catalog
from characters.forms import HandOverForm, QuickNpcForm
from characters.sheet_form import NotesForm, SheetForm
from characters.sheets import by_name, find_character, known_characters, sheet_of

HISTORY_PAGE = 50


def _after_saving(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    return redirect("edit-character" if "stay" in request.POST else "character", viewer.campaign.uid, uid)


@seated
@require_safe
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    catalog = Catalog(viewer.campaign)
    characters = by_name(known_characters(viewer).filter(in_bestiary=False))
    sheets = [sheet_of(viewer, character, catalog) for character in characters]
    return render(request, "characters/index.html", {"sheets": sorted(sheets, key=lambda sheet: sheet.retired)})


@seated
def create(request: HttpRequest, viewer: Viewer, is_npc: bool = False, in_bestiary: bool = False) -> HttpResponse:
    if is_npc:
        require_gm(viewer)
    form = SheetForm(posted(request), viewer, None)
    if form.is_valid():
        with refusals_shown_on(form):
            character = editing.create(viewer, form.values(), is_npc=is_npc, in_bestiary=in_bestiary)
            return _after_saving(request, viewer, character.uid)
    return page(request, "characters/edit.html", {"form": form, "is_npc": is_npc})


@gm_only
def quick_npcs(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    spec = viewer.campaign.rules.spec
    form = QuickNpcForm(posted(request), spec)
    if form.is_valid():
        with refusals_shown_on(form):
            values = dict(form.cleaned_data)
            editing.create_npcs(viewer, values.pop("name"), values.pop("copies"), values)
            if not is_htmx(request):
                return redirect(viewer.campaign)
            form = QuickNpcForm(None, spec)
    return fragment(request, "characters/npc_form.html", {"form": form}, _("NPCs"))


@seated
def edit(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character = find_character(viewer, uid)
    permissions.require_edit(viewer, character)
    form = SheetForm(posted(request), viewer, character)
    if form.is_valid():
        with refusals_shown_on(form):
            try:
                editing.edit(viewer, uid, form.values(), form.cleaned_data["seen"])
                return _after_saving(request, viewer, uid)
            except editing.Clash as clash:
                form.show_clash(clash)
    return page(request, "characters/edit.html", {"form": form, "sheet": sheet_of(viewer, character, form.catalog)})


@seated
def notes(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character = find_character(viewer, uid)
    permissions.require_edit(viewer, character)
    sheet = sheet_of(viewer, character)
    form = NotesForm(posted(request), sheet)
    if form.is_valid():
        with refusals_shown_on(form):
            try:
                editing.edit(viewer, uid, form.values(), form.cleaned_data["seen"])
                return closed(request, reverse("character", args=[viewer.campaign.uid, uid]))
            except editing.Clash as clash:
                form.show_clash(clash)
    return fragment(request, "characters/notes_form.html", {"form": form, "sheet": sheet}, _("Notes"))


@seated
@require_safe
def changes(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character, catalog = find_character(viewer, uid), Catalog(viewer.campaign)
    listing = Paginator(history.known_changes(viewer, character), HISTORY_PAGE).get_page(request.GET.get("page"))
    entries = [history.entry(change, catalog) for change in listing]
    context = {"sheet": sheet_of(viewer, character, catalog), "entries": entries, "page": listing}
    return render(request, "characters/history.html", context)


@seated
@require_POST
def pick(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    ownership.pick(viewer, uid)
    return redirect("character", viewer.campaign.uid, uid)


@gm_only
def hand_over(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character = find_character(viewer, uid)
    form = HandOverForm(posted(request), character)
    if form.is_bound:
        ownership.hand_over(viewer, uid, **require_valid(form))
        return redirect(viewer.campaign)
    return render(request, "characters/hand_over.html", {"form": form, "sheet": sheet_of(viewer, character)})
