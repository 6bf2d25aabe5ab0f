"""How 1.0.0 kept what a correction judges again, and the same in the shapes that followed.

A migration and the reading of old campaign files both use this, so it is frozen, and imports nothing of ours.
"""

import re
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

SCALE = 2**64
OLD_SCALE = 120
PEOPLE = ("helper", "target")
NOT_INPUTS = {"set_by", "helper_name", "target_name", "ruled", "vivid", "heals"}


def inputs(conditions: Json) -> Json:
    return {name: value for name, value in conditions.items() if name not in NOT_INPUTS}


def attempt(roll: Json) -> Json:
    """With no partner: a correction finds that in the catalog, as it did then."""
    conditions, moment = roll["conditions"], roll["moment"]
    if not moment:
        return {}
    entered = inputs(conditions)
    modifiers: list[Json] = []
    if conditions.get("helper"):
        modifiers.append({"input": "mods", "value": ["help"], "source": "helper"})
    if conditions.get("vivid"):
        entered["advantages"] = entered.get("advantages", 0) - 1
        modifiers.append({"input": "advantages", "value": 1, "source": "reward"})
    if moment["is_free_of_cost"] and "actions" in moment["stats"]:  # only d10 has anything to waive
        modifiers.append({"input": "waived", "value": True, "source": "secret"})
    return {
        "skill": _skill(moment["skill"], roll["skill"].partition(":")[2]),
        "stats": moment["stats"],
        "ratings": moment["ratings"],
        "inputs": entered,
        "named": {role: conditions[f"{role}_name"] for role in PEOPLE if conditions.get(role)},
        "modifiers": modifiers,
        "rulings": {
            "outcome": "success" if conditions.get("ruled") else "",
            "use": f"heal-{conditions['heals']}" if "heals" in conditions else "",
        },
        "entered_by": conditions.get("set_by", ""),
        "by_hand": bool(moment["typed"]),
        "in_fight": roll["round"] > 0,
        "at_camp": moment["at_camp"],
    }


def _skill(skill: Json, specialisation: str) -> Json:
    suffix = f" ({specialisation})" if specialisation else ""
    return {
        "slug": skill["slug"],
        "kind": skill["kind"],
        "names": {"ru": skill["name_ru"] + suffix, "en": (skill["name_en"] or skill["name_ru"]) + suffix},
        "hook": skill["hook"],
        "usual_attribute": skill["usual_attribute"],
        "specialisation": specialisation,
    }


def draws(roll: Json) -> Json:
    """With no seed: the roll gets one when it is next judged."""
    moment = roll["moment"]
    if not moment:
        return {}
    fixed = {f"check.{place}.0": _showing(draw, OLD_SCALE) for place, draw in enumerate(roll["draws"])}
    for hand, faces in moment["extra"].items():
        for place, (face, sides) in enumerate(zip(faces, _sides(roll["conditions"][hand]), strict=True)):
            fixed[f"{hand}.{place}.0"] = _showing(face, sides)
    return {"seed": "", "fixed": fixed, "typed": [f"check.{place}.0" for place in range(min(moment["typed"], 3))]}


def _showing(face: int, sides: int) -> int:
    """The draw in the middle of those that show this face."""
    return (2 * face - 1) * SCALE // (2 * sides)


def _sides(formula: str) -> list[int]:
    return [int(sides) for count, sides in re.findall(r"(\d{1,2})d([1-9]\d{0,3})", formula) for _ in range(int(count))]


def effects(roll: Json) -> Iterator[Json]:
    """`character` is the uid of the roll's target, or None for the roller."""
    for key, shift in roll["effects"].get("counters", {}).items():
        yield {"character": None, "kind": "counter", "key": key, **shift}
    if (tag := roll["effects"].get("tag")) and (target := roll["conditions"].get("target")):
        yield {"character": target, "kind": "tag", "key": tag, "wanted": 1, "applied": 1}
    if roll["pip"]:
        spent = 0 if roll["voided"] else -1
        yield {"character": None, "kind": "pip", "key": roll["pip"], "wanted": spent, "applied": spent}
