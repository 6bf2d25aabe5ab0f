"""A sheet for paper."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.viewer import Viewer
from characters.history import field_label, value_label
from characters.sheets import Sheet, find_character, sheet_of


@seated
@require_safe
def print_sheet(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """A GM usually prints a sheet to hand it over, so their secrets are left off until they ask."""
    character = find_character(viewer, uid)
    has_two_copies = viewer.is_gm and not character.is_npc
    is_players_copy = has_two_copies and request.GET.get("copy") != "gm"
    reader = Viewer(viewer.campaign, Seat(pk=character.player_id or 0)) if is_players_copy else viewer
    sheet = sheet_of(reader, character)
    # Paper outlives a switch, so the rows show what the skills give with every switch off.
    plain = replace(sheet.ratings, stats=sheet.ratings.stats | {switch.key: False for switch, _is_on in sheet.switches})
    rows = [plain.row(line) for line in plain.skills]
    copies = {"has_two_copies": has_two_copies, "is_players_copy": is_players_copy}
    return render(request, "characters/print.html", {"sheet": sheet, "rows": rows, "stats": _stats(sheet)} | copies)


def _stats(sheet: Sheet) -> list[tuple[str, str]]:
    """The numbers that are neither counters nor switches."""
    catalog = sheet.ratings.catalog
    drawn = {switch.key for switch, _is_on in sheet.switches}
    drawn |= {key for gauge in sheet.gauges for key in (gauge.counter.key, gauge.counter.maximum)}
    names = [name for name in catalog.spec.stats_by_key if name not in drawn]
    values = {name: value for name in names if (value := sheet.ratings.stats.get(name)) is not None}
    return [(field_label(name, catalog), value_label(name, value, catalog)) for name, value in values.items()]
