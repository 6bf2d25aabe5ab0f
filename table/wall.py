"""What the wall screen shows beside the panels that it shares with other pages."""

from dataclasses import dataclass

from campaigns import visibility
from campaigns.viewer import Viewer
from rolls.checks.cards import known_rolls
from rolls.state import TableState
from table import feed

ENTRIES = 5


@dataclass(frozen=True)
class Health:
    """One character's hit points, and nothing else of the sheet."""

    name: str
    value: int
    maximum: int

    @property
    def filled(self) -> int:
        return 100 * self.value // self.maximum


def party_health(state: TableState) -> list[Health]:
    """Empty unless the GM allows it. A sheet with no maximum does not count hit points."""
    counter = state.spec.health
    if counter is None:
        return []
    return [
        Health(each.name, each.stats.get(counter.key) or 0, maximum)
        for each in state.characters.values()
        if visibility.sees_hit_points(state.viewer, each) and (maximum := each.stats.get(counter.maximum))
    ]


def latest_entries(viewer: Viewer) -> list[feed.Entry]:
    """By what last happened on each, so that a late answer or defence brings its entry to the front."""
    entries = {entry.number: entry for entry in feed.page_of(viewer, size=ENTRIES)[0]}
    answered = known_rolls(viewer).order_by("-number").values_list("call__number", "part_of__number")[:ENTRIES]
    if older := {number for numbers in answered for number in numbers if number} - entries.keys():
        rows = feed.rows_numbered(viewer.campaign.pk, older)
        entries |= {number: entry for number, each in rows.items() if (entry := each.entry(viewer))}
    return sorted(entries.values(), key=_last_touched, reverse=True)[:ENTRIES]


def _last_touched(entry: feed.Entry) -> int:
    answers = entry.call.answers if entry.call else []
    parts = [card for _role, card in entry.card.blow.parts] if entry.card and entry.card.blow else []
    return max([entry.number, *(card.number for card in (*answers, *parts))])
