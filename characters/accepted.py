"""What the fields of a sheet may hold, whether or not a form has read them. `fields` says how they are named."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from campaigns.models import NAME_LENGTH
from campaigns.parameters import unknown, wrong_value
from characters.catalog import Catalog
from characters.gives import require_possible
from characters.history import field_label
from characters.items import Item
from characters.sheets import blank_line
from rules.values import Flag, Text

NOTES_LENGTH = 10_000
DAMAGE_LENGTH = 15_000  # the names and dice of a full sheet of gear
TEXTS = {
    "name": Text(NAME_LENGTH),
    "damage": Text(DAMAGE_LENGTH),
    "notes": Text(NOTES_LENGTH),
    "gm_notes": Text(NOTES_LENGTH),
}


def require_accepted_fields(catalog: Catalog, values: Mapping[str, Any]) -> None:
    for name, value in values.items():
        if not _accepts(catalog, name, value):
            raise wrong_value(field_label(name, catalog))


def require_possible_item(catalog: Catalog, item: Item) -> None:
    if item.skill and blank_line(catalog, item.skill) is None:
        raise unknown(item.skill)
    require_possible(catalog, item.gives)


def _accepts_item(catalog: Catalog, name: str, value: object) -> bool:
    try:
        item = Item.model_validate(value)
    except ValidationError:
        return False
    require_possible_item(catalog, item)
    return item.field == name and item.stored == value


def _accepts(catalog: Catalog, name: str, value: object) -> bool:
    kind, _colon, ref = name.partition(":")
    if name in TEXTS:
        return TEXTS[name].accepts(value)
    if kind == "item":
        return value is None or _accepts_item(catalog, name, value)
    if counter := catalog.counters.get(name):
        return type(value) is int and value == counter.within(value)
    if name in catalog.spec.stats_by_key:
        return value is None or catalog.spec.stats_by_key[name].accepts(value)
    line = blank_line(catalog, ref) if kind in ("skill", "hidden") else None
    if line is None:
        raise unknown(name)
    if kind == "hidden":
        return Flag().accepts(value)
    return value is None or catalog.spec.skills.rating_of(line.skill.kind).accepts(value)
