"""A sheet as one flat set of named fields, which forms, history and imports share.

`name`, `damage`, `notes` and `gm_notes` are text; `skill:<ref>` is a rating; `hidden:<ref>` hides one from
players; `item:<uid>` is a piece of gear, or None; `count-<uid>` is one of the table's own counters; any other name is
one of the rule system's stats. `damage` is the gear that has dice, as lines.
"""

from typing import Any

from characters import counters, damage
from characters.models import Character
from rules.health import HIT_POINTS

TEXT_FIELDS = ("name", "damage", "notes", "gm_notes")


def read_field(character: Character, name: str) -> Any:
    kind, _colon, ref = name.partition(":")
    if name == "damage":
        return damage.lines_of(character.gear)
    if name in TEXT_FIELDS:
        return getattr(character, name)
    if kind == "item":
        return next((each for each in character.gear if each["uid"] == ref), None)
    if name.startswith(counters.PREFIX):
        return character.counts.get(name, 0)
    if kind == "skill":
        return character.ratings.get(ref)
    if kind == "hidden":
        return ref in character.hidden_skills
    return character.stats.get(name)


def write_field(character: Character, name: str, value: Any) -> None:
    kind, _colon, ref = name.partition(":")
    character.is_knocked_out &= name != HIT_POINTS.key  # only the blow that knocks out says so, after its damage
    if name == "damage":
        character.gear = damage.with_lines(character.gear, value)
    elif name in TEXT_FIELDS:
        setattr(character, name, value)
    elif kind == "item":
        gear = {each["uid"]: each for each in character.gear} | {ref: value}
        character.gear = [each for each in gear.values() if each]
    elif name.startswith(counters.PREFIX):
        character.counts[name] = value
    elif kind == "skill" and value is None:
        character.ratings.pop(ref, None)
    elif kind == "skill":
        character.ratings[ref] = value
    elif kind == "hidden":
        character.hidden_skills = [other for other in character.hidden_skills if other != ref] + [ref] * value
    else:
        character.stats[name] = value
