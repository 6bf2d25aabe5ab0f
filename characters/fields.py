"""A sheet as one flat set of named fields, which forms, history and imports share.

`name`, `damage`, `notes` and `gm_notes` are text; `skill:<ref>` is a rating; `hidden:<ref>` hides one from
players; any other name is one of the rule system's stats.
"""

from typing import Any

from characters.models import Character

TEXT_FIELDS = ("name", "damage", "notes", "gm_notes")


def read_field(character: Character, name: str) -> Any:
    kind, _colon, ref = name.partition(":")
    if name in TEXT_FIELDS:
        return getattr(character, name)
    if kind == "skill":
        return character.ratings.get(ref)
    if kind == "hidden":
        return ref in character.hidden_skills
    return character.stats.get(name)


def write_field(character: Character, name: str, value: Any) -> None:
    kind, _colon, ref = name.partition(":")
    if name in TEXT_FIELDS:
        setattr(character, name, value)
    elif kind == "skill" and value is None:
        character.ratings.pop(ref, None)
    elif kind == "skill":
        character.ratings[ref] = value
    elif kind == "hidden":
        character.hidden_skills = [other for other in character.hidden_skills if other != ref] + [ref] * value
    else:
        character.stats[name] = value
