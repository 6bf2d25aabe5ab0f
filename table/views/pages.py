"""The campaign page, the GM's dashboard and the wall screen, and how they keep up."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns.access import gm_only, seated, wall_viewer
from campaigns.links import site_url
from campaigns.replies import fragment, number_from
from campaigns.viewer import Viewer
from campaigns.views.accounts import stay_signed_in
from characters.forms import QuickNpcForm
from rolls.state import TableState
from table import feed
from table.forms.calls import CallForm
from table.grid import grid
from table.live import presence
from table.live.news import catch_up
from table.live.pages import cursor_from, page_from, query_of
from table.panels import PANELS, Layout, Page
from table.tiles import Group
from table.views.calls import composer


def _live_page(request: HttpRequest, viewer: Viewer, character: str, address: str) -> HttpResponse:
    """The cursor was read with the viewer, before any content, so nothing can fall between the two."""
    page, state = Page(viewer, character, get_language() or "", site_url(request)), TableState(viewer)
    if character:
        state.character(character)  # or 404
    panels = {
        name: render_to_string(panel.template, {"viewer": viewer, **panel.context(state, page)}, request)
        for name, panel in PANELS[page.layout].items()
        if not panel.within
    }
    context = {
        "viewer": viewer,
        "panels": panels,
        "is_home": not character,
        "live": {"address": address, "query": query_of(page), "cursor": viewer.campaign.last_event},
    }
    if page.layout == Layout.DASHBOARD:
        context |= {
            "composer": composer(CallForm(None, state)),
            "is_new": not any(sheet.seat_id for sheet in state.sheets),
            "npc_form": QuickNpcForm(None, state.spec),
        }
    return render(request, f"table/{page.layout}/page.html", context)


@seated
@require_safe
def table(request: HttpRequest, viewer: Viewer, uid: str = "") -> HttpResponse:
    stay_signed_in(request)
    return _live_page(request, viewer, uid, viewer.campaign.get_absolute_url())


@require_safe
def wall(request: HttpRequest, token: str) -> HttpResponse:
    return _live_page(request, wall_viewer(token), "", reverse("wall", args=[token]))


def _poll(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    page = page_from(viewer, request.GET, site_url(request))
    if page is None:
        raise Http404
    if viewer.seat:
        presence.mark([viewer.seat.pk])
    return HttpResponse(catch_up(page, cursor_from(request.GET)), content_type="application/json")


poll = seated(require_safe(_poll))


@require_safe
def wall_poll(request: HttpRequest, token: str) -> HttpResponse:
    return _poll(request, wall_viewer(token))


@seated
@require_safe
def older(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    entries, has_more = feed.page_of(viewer, number_from(request.GET, "before"))
    return fragment(request, "table/feed/feed.html", {"entries": entries, "has_more": has_more}, _("Roll log"))


@gm_only
@require_safe
def skill_grid(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    shown = grid(TableState(viewer), request.GET.get("against", ""), whole="whole" in request.GET)
    return fragment(request, "table/dashboard/grid.html", {"grid": shown}, _("Chances"))


@gm_only
@require_safe
def more_tiles(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    of_npcs = request.GET.get("of") == "npcs"
    context = {"group": Group(TableState(viewer), of_npcs=of_npcs)}
    return fragment(request, "table/dashboard/more_tiles.html", context, _("NPCs") if of_npcs else _("Party"))
