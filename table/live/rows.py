"""One character's line in a list, which is pushed without the list."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from django.template.loader import render_to_string

from characters.models import Character
from rolls.scenes.order import order_of
from rolls.state import TableState
from table.panels import Layout
from table.tiles import tiles_of


class List(Enum):
    TILES = auto()  # on the dashboard, where a fighter's row stands in for their tile
    PARTY = auto()
    ORDER = auto()


@dataclass(frozen=True)
class Row:
    character: Character
    of: List


def rows_of(character: Character, layout: Layout, players_list: List | None = None) -> list[Row]:
    """What a change to this character redraws on a page. On a player's it may touch one list, or none."""
    of = {Layout.DASHBOARD: List.TILES, Layout.PLAYER: players_list}.get(layout)
    is_listed = not character.retired and not (of == List.PARTY and character.is_npc)
    return [Row(character, of)] if of and is_listed else []


def render_row(state: TableState, row: Row, extra: dict[str, Any]) -> str:
    character, context = row.character, {"viewer": state.viewer, **extra}
    order = order_of(state, only=[character.uid]) if row.of != List.PARTY else None
    fighter = next(iter(order.fighters), None) if order else None
    if row.of == List.ORDER:
        return render_to_string("table/player/fighter.html", context | {"fighter": fighter}) if fighter else ""
    (tile,) = tiles_of(state, [character])
    if row.of == List.PARTY:
        return render_to_string(
            "table/player/member.html", context | {"sheet": tile.sheet, "is_online": tile.is_online}
        )
    template = "table/fight/row.html" if fighter else "table/dashboard/tile.html"
    return render_to_string(template, context | {"tile": tile, "fighter": fighter})
