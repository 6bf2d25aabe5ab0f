from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns import visibility
from campaigns.language import say
from campaigns.viewer import Viewer
from characters.catalog import Catalog
from characters.counters import counters_of
from characters.items import load
from characters.models import Character, SheetChange
from characters.sheets import Ratings, blank_line

LABELS = {
    "name": gettext_lazy("Name"),
    "damage": gettext_lazy("Damage rolls"),
    "notes": gettext_lazy("Notes"),
    "gm_notes": gettext_lazy("GM's notes"),
    "condition": gettext_lazy("Condition"),
    "created": gettext_lazy("The sheet is made"),
    "player": gettext_lazy("Player"),
    "borrower": gettext_lazy("Lent for tonight"),
    "retired": gettext_lazy("Out of play"),
    "is_npc": gettext_lazy("NPC"),
    "flat": gettext_lazy("For any check"),
}


@dataclass(frozen=True)
class Entry:
    at: datetime
    author: str
    label: str
    change: str
    reason: str


def known_changes(viewer: Viewer, character: Character) -> QuerySet[SheetChange]:
    """A skill or a counter that is hidden now takes its whole past with it."""
    clearance = visibility.sheet_clearance(viewer, character)
    hidden = (f"skill:{ref}" for ref in character.hidden_skills)
    withheld = [name for name in hidden if visibility.field_secrecy(name, character.hidden_skills) > clearance]
    withheld += [
        key
        for key, each in counters_of(viewer.campaign).items()
        if not visibility.sees_counter(viewer, each, character)
    ]
    return character.changes.filter(secrecy__lte=clearance).exclude(field__in=withheld).order_by("-pk")


def field_label(name: str, catalog: Catalog) -> str:
    kind, colon, ref = name.partition(":")
    if kind == "item":
        return _("Gear")
    if counter := catalog.counters.get(name):
        return counter.name
    if colon:
        line = blank_line(catalog, ref)
        skill = line.name if line else ref
        return skill if kind == "skill" else _("%(skill)s: hide from players") % {"skill": skill}
    return str(LABELS.get(name) or say(catalog.spec.stats_by_key[name].label))


def value_label(name: str, value: Any, catalog: Catalog) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if value in (None, ""):
        return "—"
    if name.startswith("item:"):
        return Ratings(catalog, {}, {}).held(*load([value])).description
    return catalog.spec.skills.show(value) if name.startswith("skill:") or name == "flat" else str(value)


def entry(change: SheetChange, catalog: Catalog) -> Entry:
    values = " → ".join(value_label(change.field, value, catalog) for value in (change.old, change.new))
    shown = "" if change.field == "created" else values
    return Entry(
        change.at,
        change.author,
        field_label(change.field, catalog),
        shown,
        _("by a roll") if change.roll else change.reason,
    )
