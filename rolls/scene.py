"""What one page, push or action needs to know of the table, each thing read once."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from django.http import Http404

from campaigns import visibility
from campaigns.viewer import Viewer
from characters.catalog import Catalog
from characters.models import Character
from characters.sheets import Line, Ratings, Sheet, by_name, find_character, known_characters, sheet_of
from rolls.models import Fight, Roll
from rolls.systems import Attempt, Conditions, RollSystem, system_of


@dataclass(frozen=True)
class Pips:
    key: str
    label: str
    left: int
    total: int

    @property
    def marks(self) -> list[bool]:
        return [index < self.left for index in range(self.total)]


class Scene:
    def __init__(self, viewer: Viewer, catalog: Catalog | None = None) -> None:
        self.viewer = viewer
        self.campaign = viewer.campaign
        self.catalog = catalog or Catalog(viewer.campaign)
        self.system: RollSystem = system_of(viewer.campaign.system)

    def under_lock(self, viewer: Viewer) -> "Scene":
        """The scene for an action. Every change to a table is an event, so with no new event what was read holds."""
        scene = Scene(viewer, self.catalog)
        if viewer.campaign.last_event == self.campaign.last_event and viewer.is_gm == self.viewer.is_gm:
            scene.characters, scene.fight = self.characters, self.fight
        return scene

    @cached_property
    def characters(self) -> dict[str, Character]:
        """Those in play that the viewer knows of, by uid."""
        return {each.uid: each for each in by_name(known_characters(self.viewer).filter(retired=False))}

    @cached_property
    def sheets(self) -> list[Sheet]:
        return [self.sheet(character) for character in self.characters.values()]

    @cached_property
    def fight(self) -> Fight | None:
        return Fight.objects.filter(campaign=self.campaign, ended=False).first()

    @cached_property
    def fighters(self) -> list[Character]:
        """In turn order. An NPC here is known by name only."""
        if self.fight is None:
            return []
        order, hidden = self.fight.order, self.fight.hidden
        known = [uid for uid in order if visibility.sees_fighter(self.viewer, hidden=uid in hidden)]
        found = Character.objects.filter(campaign=self.campaign, uid__in=known, retired=False)
        return sorted(found.select_related("player", "borrower"), key=lambda each: order.index(each.uid))

    @cached_property
    def _spent(self) -> Counter[tuple[int, str]]:
        assert self.fight is not None
        rolls = Roll.objects.filter(
            visibility.known_rolls(self.viewer), fight=self.fight, round=self.fight.round, voided=False
        )
        return Counter(rolls.values_list("character", "pip"))

    def character(self, uid: str) -> Character:
        return self.characters.get(uid) or find_character(self.viewer, uid)

    def sheet(self, character: Character) -> Sheet:
        return sheet_of(self.viewer, character, self.catalog)

    def is_fighting(self, character: Character) -> bool:
        return self.fight is not None and character.uid in self.fight.order

    def pips(self, character: Character) -> list[Pips]:
        """Nothing is stored: what is left is the sheet's number less this round's rolls that the viewer knows of."""
        if not self.is_fighting(character):
            return []
        totals = {key: character.stats.get(key) or 0 for key in self.system.pips}
        return [
            Pips(key, str(self.system.pips[key]), max(0, total - self._spent[character.pk, key]), total)
            for key, total in totals.items()
        ]

    def targets(self, character: Character) -> list[tuple[str, str]]:
        known = {each.uid: each.name for each in (*self.fighters, *self.characters.values())}
        return [(uid, name) for uid, name in known.items() if uid != character.uid]

    def attempt(self, ratings: Ratings, line: Line, conditions: Conditions | None = None, **where: bool) -> Attempt:
        return Attempt(ratings, line, self.system.defaults | (conditions or {}), self.campaign.table_rules, **where)


def line_in_play(ratings: Ratings, ref: str) -> Line:
    line = ratings.line(ref)
    if line is None or line.skill.retired:
        raise Http404
    return line
