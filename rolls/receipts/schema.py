"""The shape of a receipt, for the type checker and for the vetting of campaign files. A new one needs a new FORMAT.

Its sections are the parts of `campaigns.visibility.Part`: a viewer gets a whole section or none of it.
"""

from typing import Annotated, Final, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict  # pydantic cannot read the standard one before Python 3.12

from campaigns.shapes import Author, Names, Note, NoValue, Number, Slug
from rules.dice.notation import MAX_SIDES

FORMAT: Final = 2
MAX_THROWS = 400  # dice on one card, explosions included

Phrase = dict[Slug, Number | Note | Names | None]
Phrases = Annotated[list[Phrase], Field(max_length=50)]
Face = Annotated[int, Field(ge=0, le=MAX_SIDES)]
Chance = Annotated[str, Field(pattern=r"^[0-9]{1,1000}(/[1-9][0-9]{0,999})?$")]  # a fraction
# "supplied" is the app's die beside typed ones, and "fixed" a value that stands in place of a roll.
Source = Literal["app", "typed", "supplied", "fixed"]
Mark = Literal["hit", "exploded", "second", "fate", "tens", "units"]


class Head(TypedDict):
    character: Author
    by: Author  # who rolled
    player: Author  # whose character, if someone else rolled
    title: Names | NoValue  # a free roll has none
    note: Note
    tags: Phrases


class Die(TypedDict):
    name: Annotated[str, Field(pattern=r"^([-a-z_]{1,50}\.[0-9]{1,3}\.[0-9]{1,3})?$")]  # blank if it is fixed
    sides: Face
    face: Face
    kept: bool
    source: Source
    marks: NotRequired[Annotated[list[Mark], Field(max_length=4)]]


class Term(TypedDict):
    label: Phrase
    value: Number


class Dice(TypedDict):
    dice: Annotated[list[Die], Field(max_length=MAX_THROWS)]
    terms: Annotated[list[Term], Field(max_length=MAX_THROWS)]
    total: Number | None
    tags: Phrases
    notes: Phrases
    again: NotRequired[Phrase]  # the offer to roll again, as it stands while the difficulty is hidden


class FirstThrow(TypedDict):
    chance: Chance | None
    tone: Slug


class Target(TypedDict):
    value: Number | None
    label: Phrase | None
    reason: Phrase | None
    notes: Phrases
    odds: dict[Slug, Chance]  # by outcome
    chance: Chance | None  # of passing, where every throw has a verdict
    again: NotRequired[Phrase]  # the offer to roll again
    first: NotRequired[FirstThrow]  # of a check that was rolled again; the odds above are then the second throw's


class Verdict(TypedDict):
    outcome: Slug  # the system's own key
    tone: Slug
    label: Phrase | None  # in place of the outcome's name, and then with no good or bad colour
    notes: Phrases


class Hints(TypedDict):
    notes: Phrases
    to_oppose: Annotated[int, Field(ge=-(10**4), le=10**4)] | None
    has_uses: bool


class Receipt(TypedDict):
    format: Literal[2]
    head: Head
    dice: Dice
    target: Target
    outcome: Verdict
    gm: Hints
