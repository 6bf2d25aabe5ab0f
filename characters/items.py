"""A piece of gear as a sheet stores it. The actions are in `characters.gear`."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from campaigns import shapes
from campaigns.models import new_uid
from characters.gives import read_gives
from rules import chips
from rules.attempts import Gives
from rules.dice import notation

MAX_ITEMS = 100
MAX_QUANTITY = 9999
MAX_ARMOUR = 999
LINE_LENGTH = 2000

Stored = dict[str, Any]


def _is_dice(text: str) -> str:
    if text:
        notation.parse(text)
    return text


Dice = Annotated[shapes.Note, AfterValidator(_is_dice)]


class Effect(TypedDict):
    """A `Gives`, as `characters.gives` stores it."""

    input: shapes.Slug
    amount: Annotated[int, Field(ge=-chips.MAX_AMOUNT, le=chips.MAX_AMOUNT)]
    skills: Annotated[list[shapes.Slug], Field(max_length=chips.MAX_SKILLS)]


class Item(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    uid: shapes.Slug = Field(default_factory=new_uid)
    name: shapes.Name
    quantity: Annotated[int, Field(ge=0, le=MAX_QUANTITY)] = 1
    damage: Dice = ""  # dice; with no skill the item is a named roll
    skill: shapes.Ref | Literal[""] = ""  # what it attacks with
    armour: Annotated[int, Field(ge=0, le=MAX_ARMOUR)] = 0
    effect: Effect | None = None
    is_stowed: bool = False
    note: shapes.Note = ""
    line: Annotated[str, shapes.text(LINE_LENGTH)] = ""  # the text that its name and damage were read from
    is_doubtful: bool = False  # that line may mean something else

    @property
    def field(self) -> str:
        """As in `characters.fields`."""
        return f"item:{self.uid}"

    @property
    def gives(self) -> Gives | None:
        return read_gives(dict(self.effect or {}))

    @property
    def is_at_hand(self) -> bool:
        """What is stowed or used up protects no one and helps with nothing."""
        return self.quantity > 0 and not self.is_stowed

    @property
    def is_for_combat(self) -> bool:
        return bool(self.damage or self.armour or self.is_doubtful)

    @property
    def stored(self) -> Stored:
        return {"uid": self.uid} | self.model_dump(mode="json", exclude_defaults=True)

    def but(self, **changes: Any) -> "Item":
        return Item.model_validate(dict(self) | changes)

    def stacks_with(self, other: "Item") -> bool:
        return self == other.but(uid=self.uid, quantity=self.quantity, is_stowed=self.is_stowed)


def load(gear: Iterable[Stored]) -> list[Item]:
    return [Item.model_validate(each, strict=False) for each in gear]


def total_armour(items: Iterable[Item]) -> int:
    """A spare helmet in the same stack adds nothing."""
    return sum(item.armour for item in items if item.is_at_hand)
