"""The values inside a campaign file's records. `rolls.receipts` and `rolls.checks.judging` say what they mean."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal, NotRequired

from pydantic import AfterValidator, AwareDatetime, Field
from typing_extensions import TypedDict  # pydantic cannot read the standard one before Python 3.12

from campaigns.models import NAME_LENGTH
from rolls.models import NOTE_LENGTH
from rules.draws import DRAW_SIZE
from rules.notation import MAX_DICE, MAX_SIDES

EARLIEST, LATEST = datetime(2000, 1, 1, tzinfo=UTC), datetime(3000, 1, 1, tzinfo=UTC)


def text(longest: int) -> Any:
    """PostgreSQL stores no NUL."""
    return Field(max_length=longest, pattern=r"^[^\x00]*$")


def _is_timely(moment: datetime) -> datetime:
    if not EARLIEST <= moment < LATEST:
        raise ValueError("out of range")
    return moment.astimezone(UTC)


Time = Annotated[AwareDatetime, AfterValidator(_is_timely)]
TimeText = Annotated[Time, AfterValidator(datetime.isoformat)]  # where the database keeps it inside JSON
Number = Annotated[int, Field(ge=-(10**6), le=10**6)]
Count = Annotated[int, Field(ge=0, le=10**6)]
Level = Annotated[int, Field(ge=0, le=2)]  # a `Secrecy` or a `Revealed`
Slug = Annotated[str, Field(pattern=r"^[-a-zA-Z0-9_]{1,50}$")]
Ref = Annotated[str, Field(max_length=100, pattern=r"^[-a-zA-Z0-9_]{1,50}(:[^\x00]+)?$")]
Name = Annotated[str, Field(max_length=NAME_LENGTH, pattern=r"^[^\x00\r\n]+$")]
Author = Annotated[str, text(NAME_LENGTH)]
Note = Annotated[str, text(NOTE_LENGTH)]
Prose = Annotated[str, text(100_000)]
Draw = Annotated[int, Field(ge=1, le=DRAW_SIZE)]
Face = Annotated[int, Field(ge=0, le=MAX_SIDES)]

Numbers = dict[Slug, Number | bool | None]  # stats, or table rules
Ratings = dict[Ref, Number]
Conditions = dict[Slug, Number | bool | Note | list[Slug] | None]


class Names(TypedDict):
    ru: Note
    en: NotRequired[Note]


class NoValue(TypedDict):
    """An empty object."""


Phrase = dict[Slug, Number | Note | Names | None]
Phrases = Annotated[list[Phrase], Field(max_length=50)]


class Die(TypedDict):
    sides: Face
    face: Face
    kept: bool
    source: Literal["app", "typed", "supplied", "fixed"]


class Term(TypedDict):
    label: Phrase
    value: Number


class Head(TypedDict):
    character: Author
    by: Author
    player: Author
    title: Names | NoValue
    note: Note
    tags: Phrases


class Dice(TypedDict):
    dice: Annotated[list[Die], Field(max_length=MAX_DICE)]
    terms: Annotated[list[Term], Field(max_length=2 * MAX_DICE)]
    total: Number | None
    tags: Phrases
    notes: Phrases


class Target(TypedDict):
    value: Number | None
    label: Phrase | None
    reason: Phrase | None
    notes: Phrases
    odds: dict[Slug, Annotated[str, Field(pattern=r"^[0-9]{1,9}(/[1-9][0-9]{0,8})?$")]]


class Verdict(TypedDict):
    outcome: Slug
    label: Phrase | None
    notes: Phrases


class Hints(TypedDict):
    notes: Phrases
    defence_against: Annotated[int, Field(ge=-(10**4), le=10**4)] | None
    may_heal: bool


class Receipt(TypedDict):
    format: Annotated[int, Field(ge=1, le=1)]
    head: Head
    dice: Dice
    target: Target
    outcome: Verdict
    gm: Hints


class Version(TypedDict):
    receipt: Receipt
    by: Author
    at: TimeText


class SkillFacts(TypedDict):
    slug: Slug
    kind: Slug | Literal[""]
    hook: Slug | Literal[""]
    name_ru: Annotated[str, text(80)]
    name_en: Annotated[str, text(80)]
    usual_attribute: Slug | Literal[""]


class Moment(TypedDict):
    stats: Numbers
    ratings: Ratings
    table_rules: Numbers
    skill: SkillFacts
    typed: Count
    extra: dict[Slug, list[Face]]
    at_camp: bool
    is_free_of_cost: bool


class Shift(TypedDict):
    wanted: Number
    applied: Number


class Effects(TypedDict):
    counters: NotRequired[dict[Slug, Shift]]
    tag: NotRequired[Slug | None]


class Tag(TypedDict):
    code: Slug
    roll: Slug
