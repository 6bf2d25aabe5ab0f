"""The lines in which a campaign file of 1.0.0 differs from today's. They are frozen."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from campaigns.shapes import Count, NoValue, Number, Numbers, OptionalSlug, Ratings, Slug, Value, text
from characters.first_release import gear_from
from characters.items import load
from prival.archive import records
from prival.archive.flaws import Flaw, require
from rolls import first_release
from rolls.models import ATTEMPT, DRAWS
from rolls.receipts.schema import Face
from rules.values import Formula

Conditions = dict[Slug, Value]
MARKS = {"set_by": str, "helper_name": str, "target_name": str, "ruled": bool, "vivid": bool, "heals": str}
# A flaw that is found after the upgrade is named as the file names it.
OLD_NAMES = {
    "character.conditions": "character.tags",
    "roll.bases": "call.attack",
    "roll.gm": "roll.gm.defence_against",
    "roll.total": "roll.gm.may_heal",
    "roll.rulings.use": "roll.conditions.heals",
}


class SkillFacts(TypedDict):
    slug: Slug
    kind: OptionalSlug
    hook: OptionalSlug
    name_ru: Annotated[str, text(80)]
    name_en: Annotated[str, text(80)]
    usual_attribute: OptionalSlug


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


class CharacterRecord(records.CharacterColumns):
    tags: list[Tag]
    damage: Annotated[str, text(2000)]


class CallRecord(records.CallColumns):
    conditions: Conditions


class RollRecord(records.RollColumns):
    conditions: Conditions
    draws: list[Annotated[int, Field(ge=1, le=first_release.OLD_SCALE)]]
    moment: Moment | NoValue
    attempts: list[Count]
    effects: Effects
    pip: Slug | Literal[""]


AnyRecord = (
    records.CampaignRecord
    | records.SeatRecord
    | records.SkillRecord
    | CharacterRecord
    | records.ChangeRecord
    | records.FightRecord
    | CallRecord
    | RollRecord
    | records.EndRecord
)
RECORD: TypeAdapter[AnyRecord] = TypeAdapter(Annotated[AnyRecord, Field(discriminator="type")])


class Upgrader:
    """Give it the records in the file's order."""

    def __init__(self) -> None:
        self.attacks: dict[str, str] = {}  # by the call for the defence

    def __call__(self, record: AnyRecord) -> records.AnyRecord:
        if isinstance(record, CharacterRecord):
            return _character(record)
        if isinstance(record, CallRecord):
            if record.attack:
                self.attacks[record.uid] = record.attack
            columns = {name: getattr(record, name) for name in records.CallColumns.model_fields}
            return records.CallRecord.model_construct(**columns, inputs=first_release.inputs(record.conditions))
        return self._roll(record) if isinstance(record, RollRecord) else record

    def _roll(self, record: RollRecord) -> records.RollRecord:
        _vet(record)
        old, attack = dict(record), self.attacks.get(record.call or "")
        try:
            draws = first_release.draws(old)
        except (KeyError, TypeError, ValueError):  # the faces of damage do not fit its formula
            raise Flaw("moment.extra") from None
        try:
            attempt = ATTEMPT.validate_python(first_release.attempt(old)) if record.skill else None
        except (TypeError, ValidationError):
            raise Flaw("conditions") from None
        effects = [each | {"character": each["character"] or record.character} for each in first_release.effects(old)]
        return records.RollRecord.model_construct(
            **{name: old[name] for name in records.RollColumns.model_fields},
            table_rules=old["moment"].get("table_rules"),
            attempt=attempt,
            draws=DRAWS.validate_python(draws) if record.skill else None,
            tries=record.attempts,
            effects=effects,
            bases=[{"roll": attack, "kind": "opposes"}] if attack else [],
        )


def _character(record: CharacterRecord) -> records.CharacterRecord:
    columns = {name: getattr(record, name) for name in records.CharacterColumns.model_fields}
    columns["conditions"] = [{"uid": tag["roll"], "tag": tag["code"]} for tag in record.tags]
    return records.CharacterRecord.model_construct(**columns, gear=load(gear_from(record.damage)), counts={})


def _vet(record: RollRecord) -> None:
    """Only what the upgrade relies on. The upgraded record is vetted like any other."""
    conditions = record.conditions
    if not record.skill:
        require(not (conditions or record.moment or record.effects or record.pip), "skill")
        return
    require(record.moment, "moment")
    require(len(record.draws) == 3, "draws")
    for name in MARKS.keys() & conditions.keys():
        require(type(conditions[name]) is MARKS[name], f"conditions.{name}")
    for hand in dict(record)["moment"]["extra"]:
        require(Formula().accepts(conditions.get(hand)), f"conditions.{hand}")
    for role in first_release.PEOPLE:
        require(type(conditions.get(role, "")) is str, f"conditions.{role}")
        require(not conditions.get(role) or f"{role}_name" in conditions, f"conditions.{role}_name")
