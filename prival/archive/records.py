"""The lines of a campaign file, as `docs/campaign-file.md` describes them. A change here needs a new FORMAT.

No record has a place for a database id, a user or a token, so a file cannot reach outside its own campaign.
"""

from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter
from typing_extensions import TypedDict

from campaigns import shapes
from campaigns.shapes import (
    Author,
    Count,
    Level,
    Name,
    Note,
    Number,
    OptionalSlug,
    Prose,
    Ref,
    Slug,
    Time,
    TimeText,
    text,
)
from campaigns.visibility import Audience
from characters.afflicting import MAX_USED
from characters.conditions import Condition, stored_conditions
from characters.counters import MAX_COUNT, MAX_COUNTERS, TableCounter
from characters.editing import MAX_RATINGS, MAX_SHEETS
from characters.items import LINE_LENGTH, Item
from rolls.checks.rejudging import MAX_VERSIONS
from rolls.models import RollLink
from rolls.receipts import blows, format1, schema
from rolls.scenes.clocks import MAX_CLOCKS, Clock, stored_clocks
from rolls.scenes.roles import MAX_ROLES, Role, stored_roles
from rolls.scenes.stage import MAX_SCENES
from rolls.scenes.turns import MAX_STEPS_BACK, Step
from rules.attempts import Attempt
from rules.dice.draws import Draws
from rules.results import EffectKind

Refs = Annotated[list[Ref], Field(max_length=MAX_RATINGS)]
Cast = Annotated[list[Slug], Field(max_length=MAX_SHEETS)]
# Both are held to their shapes, and then kept as the database keeps them.
Conditions = Annotated[list[Condition], Field(max_length=MAX_RATINGS), AfterValidator(stored_conditions)]
Clocks = Annotated[list[Clock], Field(max_length=MAX_CLOCKS), AfterValidator(stored_clocks)]
AnyReceipt = Annotated[format1.Receipt | schema.Receipt, Field(discriminator="format")]


class Version(TypedDict):
    receipt: AnyReceipt
    by: Author
    at: TimeText


class Effect(TypedDict):
    character: Slug
    kind: EffectKind
    key: Slug
    wanted: Number
    applied: Number


class Basis(TypedDict):
    roll: Slug
    kind: RollLink.Kind


class Record(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    links: ClassVar[tuple[str, ...]] = ()  # the fields that are not simply a column of the same name
    most: ClassVar[int | None] = None  # lines of this type, where pages load them all

    @classmethod
    def columns(cls) -> list[str]:
        return [name for name in cls.__pydantic_fields__ if name != "type" and name not in cls.links]

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.columns()}


class CampaignRecord(Record):
    links, most = ("table_rules", "definition"), 1

    type: Literal["campaign"]
    name: Name
    system: Slug
    strict: bool
    applies_damage: bool = False
    gm_defends_npcs: bool = False
    wall_shows_health: bool = False
    table_rules: shapes.Numbers
    definition: dict[str, Any] | None = None  # of a GM's own rules
    day: Count
    created_at: Time
    counters: Annotated[list[TableCounter], Field(max_length=MAX_COUNTERS)] = []

    def values(self) -> dict[str, Any]:
        return super().values() | {"counters": [each.model_dump() for each in self.counters]}


class RevisionRecord(Record):
    """An earlier revision of a GM's own rules, which some roll was judged by."""

    links, most = ("id", "definition"), 1000

    type: Literal["revision"]
    id: Count
    definition: dict[str, Any]


class SeatRecord(Record):
    links, most = ("id", "exporter"), 10_000

    type: Literal["seat"]
    id: Count
    exporter: bool
    name: Name
    is_gm: bool
    removed: bool


class SkillRecord(Record):
    links, most = ("shared",), 5000

    type: Literal["skill"]
    shared: bool
    slug: Slug
    kind: Slug
    name_ru: Annotated[str, text(80), Field(min_length=1)]
    name_en: Annotated[str, text(80)]
    description_ru: Prose
    description_en: Prose
    aliases: Note
    hook: OptionalSlug
    takes_specialisations: bool
    usual_attribute: OptionalSlug
    retired: bool


class CharacterColumns(Record):
    """What a character's line has in every format."""

    links, most = ("player", "borrower"), MAX_SHEETS

    type: Literal["character"]
    uid: Slug
    name: Name
    is_npc: bool
    player: Count | None
    borrower: Count | None
    stats: shapes.Numbers
    ratings: Annotated[shapes.Ratings, Field(max_length=MAX_RATINGS)]
    hidden_skills: Refs
    pins: Refs
    notes: Prose
    gm_notes: Prose
    has_rolled: bool
    retired: bool


class CharacterRecord(CharacterColumns):
    conditions: Conditions
    gear: Annotated[list[Item], Field(max_length=LINE_LENGTH)]  # 1.0.0's lines may have made more than a form allows
    counts: dict[Slug, Annotated[int, Field(ge=0, le=MAX_COUNT)]]
    habits: dict[Literal["weapon", "unarmed", "target", "defence"], Ref | Literal[""]] = {}
    is_knocked_out: bool = False
    in_bestiary: bool = False

    def values(self) -> dict[str, Any]:
        return super().values() | {"gear": [item.stored for item in self.gear]}


class ChangeRecord(Record):
    links = ("character",)

    type: Literal["change"]
    character: Slug
    author: Author
    field: Annotated[str, text(130)]
    old: Number | bool | Prose | Item | None
    new: Number | bool | Prose | Item | None
    reason: Note
    roll: OptionalSlug
    secrecy: Level
    at: Time

    def values(self) -> dict[str, Any]:
        return {name: each.stored if isinstance(each, Item) else each for name, each in super().values().items()}


class ImportRecord(Record):
    links, most = ("character",), MAX_SHEETS + 1

    type: Literal["import"]
    character: Slug | None
    kept: dict[Annotated[str, text(300)], Number | bool | Prose | dict[Slug, Number | bool | Note]]


class FightRecord(Record):
    links = ("id",)

    type: Literal["fight"]
    id: Count
    order: Cast
    hidden: Cast
    round: Annotated[Count, Field(ge=1)]
    turn: OptionalSlug
    ended: bool
    done: Annotated[dict[Slug, Count], Field(max_length=MAX_SHEETS)] = {}
    steps: Annotated[list[Step], Field(max_length=MAX_STEPS_BACK)] = []
    initiative: dict[Literal["skill", "formula"], Annotated[str, text(100)]] = {}
    scores: Annotated[dict[Slug, Number | None], Field(max_length=MAX_SHEETS)] = {}


class UsedConditionRecord(Record):
    links, most = ("condition",), 3 * MAX_USED

    type: Literal["used_condition"]
    condition: Condition
    is_secret: bool
    is_situation: bool = False


class SceneRecord(Record):
    most = MAX_SCENES

    type: Literal["scene"]
    uid: Slug
    title: Author
    is_secret: bool
    situations: Conditions
    clocks: Clocks
    notes: Prose = ""
    cast: Annotated[list[Role], Field(max_length=MAX_ROLES), AfterValidator(stored_roles)] = []
    npcs: Cast = []
    hidden: Cast = []
    started_at: Time | None
    ended_at: Time | None


class FeedRecord(Record):
    uid: Slug
    number: Annotated[int, Field(ge=1, le=10**12)]
    created_at: Time
    audience: Audience
    hides_difficulty: bool
    revealed: Level


class CallColumns(FeedRecord):
    """What a call's line has in every format."""

    type: Literal["call"]
    skill: Ref
    characters: Cast
    attack: Slug | None
    skill_names: shapes.Names
    situation: Note
    author: Author
    camp_day: Count | None
    cancelled: bool
    is_open: bool
    is_public: bool


class Rivals(TypedDict):
    skill: Ref
    skill_names: shapes.Names
    inputs: dict[Slug, shapes.Value]
    characters: Cast


class CallRecord(CallColumns):
    links = ("characters", "attack", "against")

    inputs: dict[Slug, shapes.Value]
    rivals: Rivals | None = None
    against: Slug | None = None


class RollColumns(FeedRecord):
    """What a roll's line has in every format."""

    type: Literal["roll"]
    skill: Ref | Literal[""]
    character: Slug | None
    seat: Count | None
    insider: Count | None
    call: Slug | None
    fight: Count | None
    hides_ratings: bool
    receipt: AnyReceipt
    earlier: Annotated[list[Version], Field(max_length=MAX_VERSIONS)]
    voided: bool
    void_reason: Note
    round: Count


class RollRecord(RollColumns):
    links = (
        "character",
        "seat",
        "insider",
        "call",
        "fight",
        "table_rules",
        "revision",
        "attempt",
        "draws",
        "effects",
        "bases",
        "blow",
        "part_of",
    )

    table_rules: shapes.Numbers | None  # its revision of the rules. A free roll has none, and no attempt or draws.
    revision: Count | None = None  # the id of an earlier revision of a GM's own rules
    attempt: Attempt | None
    draws: Draws | None
    tries: list[Count]
    effects: Annotated[list[Effect], Field(max_length=100)]
    bases: Annotated[list[Basis], Field(max_length=100)]
    blow: blows.Blow | None = None  # of an attack
    part_of: Slug | None = None  # the attack, if this is a defence or a feint of its blow
    role: blows.Role | Literal[""] = ""


class LineRecord(Record):
    type: Literal["line"]
    number: Annotated[int, Field(ge=1, le=10**12)]
    words: Annotated[dict[Literal["ru", "en"], Prose], AfterValidator(shapes.has_russian)]
    secrecy: Level
    created_at: Time
    is_narration: bool = False
    is_taken_back: bool = False


class EndRecord(Record):
    most = 1

    type: Literal["end"]
    records: int  # the lines between the header and this one


AnyRecord = (
    CampaignRecord
    | RevisionRecord
    | SeatRecord
    | SkillRecord
    | CharacterRecord
    | ChangeRecord
    | ImportRecord
    | FightRecord
    | UsedConditionRecord
    | SceneRecord
    | CallRecord
    | RollRecord
    | LineRecord
    | EndRecord
)
ORDER = get_args(AnyRecord)  # as they stand in a file
RECORD: TypeAdapter[AnyRecord] = TypeAdapter(Annotated[AnyRecord, Field(discriminator="type")])
