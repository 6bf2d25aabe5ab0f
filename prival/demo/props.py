"""What a demo table has beside its sheets: gear, counters, a bestiary and prepared scenes."""

from dataclasses import dataclass, field
from typing import Any

from campaigns.models import new_uid
from campaigns.viewer import Viewer
from characters import bestiary, counting, editing, gear, items
from characters.conditions import Condition
from characters.items import Item
from characters.sheets import find_character
from rolls.models import Scene
from rolls.scenes import preparing
from rolls.scenes.clocks import Clock
from rules.attempts import Gives

Values = dict[str, Any]


@dataclass(frozen=True)
class DemoScene:
    title: str
    notes: str
    cast: dict[str, int] = field(default_factory=dict)  # by name
    hidden: tuple[str, ...] = ()
    hindrances: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the skills that each hinders; () is all
    clocks: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Props:
    gear: list[list[Values]]  # for each of the party
    weapon_skills: dict[str, str]  # by the name of a damage line
    counters: list[tuple[Values, list[int]]]  # with each character's number
    bestiary: list[Values]
    scenes: list[DemoScene]


def beast(name: str, flat: int, hit_points: int, damage: str, armour: int = 0, notes: str = "") -> Values:
    values = {"name": name, "flat": flat, "max_hit_points": hit_points, "damage": damage, "gm_notes": notes}
    worn = Item(name="Броня", armour=armour)
    return values | ({worn.field: worn.stored} if armour else {})


def helps(*skills: str) -> Values:
    return {"input": "advantages", "amount": 1, "skills": list(skills)}


def lay_out(gm: Viewer, party: list[str], props: Props) -> list[Scene]:
    """Returns the scenes, none of them started."""
    for uid, things in zip(party, props.gear, strict=True):
        for weapon in items.load(find_character(gm, uid).gear):
            gear.arm(gm, uid, weapon.uid, props.weapon_skills[weapon.name])
        for values in things:
            gear.add(gm, uid, values)
    for values, numbers in props.counters:
        key = counting.save_counter(gm, values)
        for uid, number in zip(party, numbers, strict=True):
            editing.edit(gm, uid, {key: number})
    entries = {values["name"]: bestiary.add(gm, values).uid for values in props.bestiary}
    return [_prepare(gm, scene, entries) for scene in props.scenes]


def _prepare(gm: Viewer, plan: DemoScene, entries: dict[str, str]) -> Scene:
    scene = preparing.create(gm, plan.title)
    preparing.set_notes(gm, scene.uid, plan.notes)
    for name, count in plan.cast.items():
        preparing.cast(gm, scene.uid, entries[name], count=count, is_hidden=name in plan.hidden)
    for name, skills in plan.hindrances.items():
        situation = Condition(uid=new_uid(), name=name, gives=Gives("disadvantages", 1, skills))
        preparing.add_situation(gm, scene.uid, situation)
    for name, size in plan.clocks.items():
        preparing.add_clock(gm, scene.uid, Clock(uid=new_uid(), name=name, size=size))
    return scene
