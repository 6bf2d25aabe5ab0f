"""The dashboard's tiles: one for each character and NPC, drawn and pushed one by one."""

from collections.abc import Sequence
from dataclasses import dataclass

from characters.models import Character
from characters.sheets import Gauge, Sheet
from rolls.state import Pips, TableState
from table.live import presence

FIRST_TILES = 12  # of a group; the rest are fetched when opened


@dataclass(frozen=True)
class Tile:
    sheet: Sheet
    is_online: bool
    pips: list[Pips]

    @property
    def played_by(self) -> str:
        return self.sheet.borrower or self.sheet.player

    @property
    def gauges(self) -> list[Gauge]:
        """Of an NPC, only its health."""
        return [each for each in self.sheet.vitals if not self.sheet.is_npc or each == self.sheet.health]


def tiles_of(state: TableState, characters: Sequence[Character]) -> list[Tile]:
    sheets = [state.sheet(each) for each in characters]
    online = presence.online(sheet.seat_id for sheet in sheets if sheet.seat_id)
    return [
        Tile(sheet, sheet.seat_id in online, state.pips(character))
        for sheet, character in zip(sheets, characters, strict=True)
    ]


class Group:
    """The party or the NPCs."""

    def __init__(self, state: TableState, *, of_npcs: bool) -> None:
        self._state = state
        self.name = "npcs" if of_npcs else "party"
        self.characters = [each for each in state.characters.values() if each.is_npc == of_npcs]
        self.is_fighting = any(map(state.is_fighting, self.characters))
        self.characters = [each for each in self.characters if not state.is_fighting(each)]  # those have rows
        self.more = max(0, len(self.characters) - FIRST_TILES)

    def first(self) -> list[Tile]:
        return tiles_of(self._state, self.characters[:FIRST_TILES])

    def rest(self) -> list[Tile]:
        return tiles_of(self._state, self.characters[FIRST_TILES:])
