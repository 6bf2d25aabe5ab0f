"""What an attack stores of its blow, beside its own receipt. The defence and the feints are rolls of their own."""

from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from campaigns import shapes
from characters.items import Dice
from rolls.receipts.schema import MAX_THROWS, Die
from rules.blows import Ending, through_armour

MAX_DAMAGE = 9999
MAX_TARGETS = 20  # that one blow is corrected to
UNNAMED = "?"  # heads the receipts of a hidden fighter's blow, so that no search or export finds the name


class Role(StrEnum):
    """Of a roll that is part of a blow."""

    DEFENCE = "defence"
    FEINT = "feint"
    OFF_HAND = "off_hand"


class Awaits(StrEnum):
    DEFENCE = "defence"
    DAMAGE = "damage"  # the faces of physical dice
    APPLYING = "applying"


class Stored(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Party(Stored):
    """The attacker or the target, as the blow found them."""

    uid: shapes.Slug
    name: shapes.Name
    is_npc: bool = False
    is_hidden: bool = False  # the table did not know of them


class Target(Party):
    armour: shapes.Count = 0
    has_hit_points: bool = True


class Hand(Stored):
    formula: Dice
    dice: Annotated[list[Die], Field(max_length=MAX_THROWS)]
    total: Annotated[int, Field(ge=-(10**9), le=10**9)]
    is_kept: bool = True


class Wound(Stored):
    """What applying did to the target's hit points."""

    damage: shapes.Count
    before: shapes.Number
    after: shapes.Count


class Blow(Stored):
    attacker: Party
    target: Target
    weapon: shapes.Author = ""
    formula: Dice = ""  # blank with no weapon
    off_formula: Dice = ""

    # What people have decided
    former_targets: Annotated[list[shapes.Name], Field(max_length=MAX_TARGETS)] = []
    is_taken: bool = False
    wants_faces: bool = False  # the attack's dice were physical, and so the damage waits for its own
    ruled_damage: Annotated[int, Field(ge=0, le=MAX_DAMAGE)] | None = None  # the GM's number, with armour off
    is_applied: bool = False

    # What follows from that: see `rolls.exchanges.course`
    ending: Ending | None = None
    hands: Annotated[list[Hand], Field(max_length=2)] = []
    is_nonlethal: bool = False
    wound: Wound | None = None
    set_aside: Annotated[
        list[shapes.Slug], Field(max_length=100)
    ] = []  # parts that are void while it has no use for them
    awaited: Annotated[list[shapes.Slug], Field(max_length=100)] = []  # all who have had a banner for it

    @property
    def is_hit(self) -> bool:
        return self.ending is not None and self.ending.is_hit

    @property
    def rolled(self) -> int | None:
        return next((max(0, hand.total) for hand in self.hands if hand.is_kept), None)

    @property
    def damage(self) -> int | None:
        """What comes off the hit points."""
        if not self.is_hit:
            return None
        if self.ruled_damage is not None or self.rolled is None:
            return self.ruled_damage
        return min(MAX_DAMAGE, through_armour(self.rolled, self.target.armour))

    @property
    def stamp(self) -> str:
        """What a tap on "Apply" agrees to."""
        return f"{self.target.uid}-{self.damage}"

    @property
    def awaits(self) -> Awaits | None:
        if self.ending is None:
            return Awaits.DEFENCE
        if self.is_hit and self.wants_faces and self.damage is None:
            return Awaits.DAMAGE
        return Awaits.APPLYING if self.damage and self.target.has_hit_points and not self.is_applied else None

    @property
    def actor(self) -> Party | None:
        """Whose dice it waits for."""
        actors: dict[Awaits | None, Party] = {Awaits.DEFENCE: self.target, Awaits.DAMAGE: self.attacker}
        return actors.get(self.awaits)
