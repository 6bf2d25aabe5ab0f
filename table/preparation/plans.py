"""Prepared scenes and the bestiary as their page shows them."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.viewer import Viewer
from characters import bestiary
from characters.catalog import Catalog
from characters.conditions import ShownCondition, shown_conditions
from characters.models import Character
from characters.sheets import Sheet, sheet_of
from rolls.models import Scene
from rolls.scenes import preparing
from rolls.scenes.clocks import Clock, read_clocks
from rolls.scenes.roles import Role

PLAYED_IN_VIEW = 10


@dataclass(frozen=True)
class Plan:
    uid: str
    title: str
    is_secret: bool
    is_on: bool
    notes: str
    cast: list[tuple[Role, str]]  # with the entry's name
    situations: list[ShownCondition]
    clocks: list[Clock]

    def count_of(self, entry: str) -> int:
        return next((role.count for role, _name in self.cast if role.entry == entry), 0)


class Preparation:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.catalog = viewer, Catalog(viewer.campaign)

    @cached_property
    def entries(self) -> dict[str, Character]:
        return {each.uid: each for each in bestiary.entries(self.viewer)}

    def plan(self, scene: Scene) -> Plan:
        return Plan(
            uid=scene.uid,
            title=scene.title,
            is_secret=scene.is_secret,
            is_on=scene.is_on,
            notes=scene.notes,
            cast=[(role, self.entries[role.entry].name) for role in preparing.roles_of(scene, self.entries)],
            situations=shown_conditions(self.viewer, self.catalog, scene.situations),
            clocks=read_clocks(scene.clocks),
        )

    def prepared(self) -> list[Plan]:
        return [self.plan(each) for each in preparing.prepared(self.viewer)]

    def played(self) -> list[Plan]:
        return [self.plan(each) for each in preparing.played(self.viewer)[:PLAYED_IN_VIEW]]

    def rows(self, plan: Plan | None) -> list[tuple[Sheet, int]]:
        """Each entry, with how many of it the open scene has."""
        sheets = [sheet_of(self.viewer, each, self.catalog) for each in self.entries.values()]
        return [(sheet, plan.count_of(sheet.uid) if plan else 0) for sheet in sheets]
