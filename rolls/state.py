"""What one page, push or action needs to know of the table, each thing read once."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import Q
from django.utils.functional import cached_property

from campaigns import visibility
from campaigns.language import say
from campaigns.models import Campaign
from campaigns.viewer import Viewer
from characters.catalog import Catalog
from characters.conditions import Condition, read_conditions
from characters.models import Character
from characters.sheets import Sheet, by_name, find_character, known_characters, sheet_of
from rolls.models import RUNNING, Fight, Roll, Scene
from rolls.receipts.blows import Awaits
from rules.results import EffectKind
from rules.system import System

MAX_WAITING_BLOWS = 50  # the latest, which is all that a page looks at
ROLL_FACTS = ("audience", "revealed", "hides_difficulty", "hides_ratings", "insider_id")  # `visibility.RollFacts`
LINEUP_FIELDS = (
    "uid",
    "name",
    "is_npc",
    "player",
    "borrower",
    "stats",
    "conditions",
    "hidden_skills",
    "is_knocked_out",
)


@dataclass(frozen=True)
class Pips:
    key: str
    label: str
    left: int
    total: int

    @property
    def score(self) -> str:
        return f"{self.left}/{self.total}"

    @property
    def marks(self) -> list[bool]:
        return [index < self.left for index in range(self.total)]


class TableRows:
    """The rows behind a `TableState`. The viewers of one push share them, so more viewers mean no more queries."""

    def __init__(self, campaign: Campaign, catalog: Catalog | None = None) -> None:
        self.campaign = campaign
        self.catalog = catalog or Catalog(campaign)
        self._characters: dict[Q, dict[str, Character]] = {}
        self._singles: dict[tuple[Q, str], Character] = {}

    def characters(self, viewer: Viewer) -> dict[str, Character]:
        known = visibility.characters_known_to(viewer)
        if known not in self._characters:
            in_play = by_name(known_characters(viewer).filter(retired=False))
            self._characters[known] = {each.uid: self._singles.get((known, each.uid), each) for each in in_play}
        return self._characters[known]

    @cached_property
    def fight(self) -> Fight | None:
        return next(iter(Fight.objects.filter(campaign=self.campaign, ended=False)), None)

    @cached_property
    def scene(self) -> Scene | None:
        return next(iter(Scene.objects.filter(RUNNING, campaign=self.campaign)), None)

    @cached_property
    def fighters(self) -> list[Character]:
        """In turn order, the hidden ones too."""
        assert self.fight is not None
        found = {uid: each for read in self._characters.values() for uid, each in read.items()}
        if rest := [uid for uid in self.fight.order if uid not in found]:
            unread = Character.objects.filter(campaign=self.campaign, uid__in=rest, retired=False)
            found |= {each.uid: each for each in unread.select_related("player", "borrower")}
        return [found[uid] for uid in self.fight.order if uid in found]

    @cached_property
    def lineup(self) -> dict[str, Character]:
        """The fighters by uid, with no more of their sheets than the order needs."""
        if self.fight is None:
            return {}
        found = Character.objects.filter(campaign=self.campaign, uid__in=self.fight.order, retired=False)
        return {each.uid: each for each in found.only(*LINEUP_FIELDS)}

    def one(self, viewer: Viewer, uid: str) -> Character:
        """Reads one sheet, unless all have been read."""
        known = visibility.characters_known_to(viewer)
        if uid in self._characters.get(known, ()):
            return self._characters[known][uid]
        if (known, uid) not in self._singles:
            self._singles[known, uid] = find_character(viewer, uid)
        return self._singles[known, uid]

    @cached_property
    def waiting_blows(self) -> list[Roll]:
        """The attacks that wait for someone's dice, the oldest first. The whole table knows of each."""
        waiting = Roll.objects.filter(campaign=self.campaign).exclude(awaits="").exclude(awaits=Awaits.APPLYING)
        return list(waiting.select_related("character").order_by("-number")[:MAX_WAITING_BLOWS])[::-1]

    @cached_property
    def spent_pips(self) -> list[Any]:
        """One for each pip of this round, with who may know of its roll."""
        assert self.fight is not None
        rolls = Roll.objects.filter(
            fight=self.fight, round=self.fight.round, effects__kind=EffectKind.PIP, effects__applied__lt=0
        )
        return list(rolls.values_list("character", "effects__key", *ROLL_FACTS, named=True))


class TableState:
    def __init__(self, viewer: Viewer, catalog: Catalog | None = None, *, rows: TableRows | None = None) -> None:
        self.viewer = viewer
        self.campaign = viewer.campaign
        self._rows = rows or TableRows(viewer.campaign, catalog)
        self.catalog = self._rows.catalog
        self.system, self.spec = self.catalog.system, self.catalog.spec

    def as_the_table_sees(self) -> "TableState":
        return TableState(Viewer(self.campaign), rows=self._rows)

    def under(self, system: System) -> "TableState":
        """The same table, for a roll that an earlier revision of the rules has judged."""
        state = TableState(self.viewer, rows=self._rows)
        state.system, state.spec = system, system.spec
        return state

    def under_lock(self, viewer: Viewer) -> "TableState":
        """The state for an action. Every change to a table is an event, so with no new event what was read holds."""
        is_unchanged = viewer.campaign.last_event == self.campaign.last_event
        return TableState(viewer, rows=self._rows if is_unchanged else None)

    @cached_property
    def characters(self) -> dict[str, Character]:
        """Those in play that the viewer knows of, by uid."""
        return self._rows.characters(self.viewer)

    @cached_property
    def sheets(self) -> list[Sheet]:
        return [self.sheet(character) for character in self.characters.values()]

    @property
    def fight(self) -> Fight | None:
        return self._rows.fight

    @property
    def waiting_blows(self) -> list[Roll]:
        return self._rows.waiting_blows

    @property
    def scene(self) -> Scene | None:
        return self._rows.scene

    @cached_property
    def situations(self) -> list[Condition]:
        """The secret ones too."""
        return read_conditions(self.scene.situations) if self.scene else []

    @cached_property
    def fighters(self) -> list[Character]:
        """In turn order. An NPC here is known by name only."""
        if self.fight is None:
            return []
        hidden = self.fight.hidden
        return [each for each in self._rows.fighters if visibility.sees_fighter(self.viewer, hidden=each.uid in hidden)]

    @property
    def lineup(self) -> dict[str, Character]:
        """The hidden fighters too."""
        return self._rows.lineup

    def character(self, uid: str) -> Character:
        return self._rows.one(self.viewer, uid)

    def sees_in_fight(self, uid: str) -> bool:
        fight = self.fight
        return (
            fight is not None
            and uid in fight.order
            and visibility.sees_fighter(self.viewer, hidden=uid in fight.hidden)
        )

    @cached_property
    def _spent(self) -> Counter[tuple[int, str]]:
        rolls = self._rows.spent_pips
        return Counter(
            (roll.character, roll.effects__key) for roll in rolls if visibility.roll_parts(self.viewer, roll)
        )

    def sheet(self, character: Character) -> Sheet:
        return sheet_of(self.viewer, character, self.catalog)

    def is_fighting(self, character: Character) -> bool:
        return self.fight is not None and character.uid in self.fight.order

    def is_hidden(self, character: Character) -> bool:
        """Whether the GM keeps this NPC from the players. A fight decides for its fighters, the scene for the rest."""
        if not character.is_npc:
            return False
        hider = self.fight if self.is_fighting(character) else self.scene
        return hider is not None and character.uid in hider.hidden

    def pips(self, character: Character) -> list[Pips]:
        """What is left is the sheet's number, less what this round's rolls that the viewer knows of have spent."""
        if not self.is_fighting(character):
            return []
        totals = {key: character.stats.get(key) or 0 for key in self.spec.pips}
        return [
            Pips(key, say(self.spec.pips[key]), max(0, total - self._spent[character.pk, key]), total)
            for key, total in totals.items()
        ]

    def has_pip(self, character: Character, key: str) -> bool:
        """By every roll, whoever may know of it. An NPC goes by this, and no page shows it."""
        spent = sum((roll.character, roll.effects__key) == (character.pk, key) for roll in self._rows.spent_pips)
        return spent < (character.stats.get(key) or 0)

    def allies(self, character: Character | None) -> list[Sheet]:
        """The rest of the party."""
        return [self.sheet(each) for each in self.characters.values() if not each.is_npc and each != character]

    def targets(self, character: Character | None) -> dict[str, str]:
        """The names of everyone else whom the viewer knows of, by uid."""
        return {uid: each.name for uid, each in self.everyone.items() if each != character}

    @cached_property
    def everyone(self) -> dict[str, Character]:
        """All whom the viewer knows of, the fighters first."""
        known = self.characters  # read first, so that the fighters among them are not read again
        return {each.uid: each for each in self.fighters} | known
