"""From a sheet and conditions to the rules' check."""

from characters.sheets import Line, Ratings
from characters.systems.d10 import health
from rolls.systems import Attempt, Conditions
from rules.d10.check import Check
from rules.d10.tables import MODS, NEVER_CRITS, Kind

SWITCHES = ("two_disadvantages_roll_three", "fatigue_hits_attribute", "crit_must_beat_difficulty")


def named_mods(conditions: Conditions) -> dict[str, int]:
    """A named helper and the Help chip are one МОД."""
    chosen = {*conditions["mods"], *(["help"] if conditions["helper"] else [])}
    mods = {name: value for name, value in MODS.items() if name in chosen}
    return mods | ({"other": conditions["other_mod"]} if conditions["other_mod"] else {})


def uses_flat(ratings: Ratings, line: Line) -> bool:
    return line.value is None and ratings.flat is not None


def rating(ratings: Ratings, line: Line) -> int:
    return (ratings.flat if uses_flat(ratings, line) else line.value) or 0


def attribute_of(attempt: Attempt) -> Line | None:
    """The attribute that is added to a skill. A quick NPC's bonus is the whole sum."""
    if attempt.line.skill.is_attribute or uses_flat(attempt.ratings, attempt.line):
        return None
    return attempt.ratings.attribute_for(attempt.line, attempt.conditions["attribute"])


def build(attempt: Attempt) -> Check:
    conditions, stats = attempt.conditions, attempt.ratings.stats
    own, added = rating(attempt.ratings, attempt.line), attribute_of(attempt)
    is_attribute = attempt.line.skill.is_attribute
    threshold = stats.get("crit_threshold")
    return Check(
        kind=Kind.ATTRIBUTE if is_attribute else Kind(conditions["kind"]),
        attribute=own if is_attribute else (added and added.value) or 0,
        skill=0 if is_attribute else own,
        base=conditions["difficulty"],
        mods=tuple(named_mods(conditions).values()),
        bonus=conditions["bonus"],
        advantages=conditions["advantages"],
        disadvantages=conditions["disadvantages"],
        reaction=conditions["reaction"],
        tired=bool(stats.get("tired")),
        health=health(stats),
        crit_threshold=NEVER_CRITS if threshold is None else threshold,
        auto_success=bool(conditions["spend"] or conditions["automatic"] or conditions["ability"]),
        **{name: bool(attempt.table_rules.get(name)) for name in SWITCHES},
    )
