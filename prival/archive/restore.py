"""Makes a new campaign from a file, in short transactions. No one has a seat in it until the last one."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import IO, Any, NamedTuple, TypeVar

from django.db import IntegrityError
from django.utils.translation import gettext as _

import rules
from campaigns import intents
from campaigns.events import locked, once
from campaigns.models import Campaign, Revision, Seat, User, new_uid
from campaigns.refusals import Refusal
from campaigns.tables import require_may_start
from characters.catalog import Catalog
from characters.conditions import stored_conditions
from characters.models import Character, ImportMemory, SheetChange, Skill, UsedCondition
from prival.archive import format1, lines, records
from prival.archive.flaws import Flaw, damaged, require
from prival.archive.lifecycle import RESTORING, purge, sweep
from prival.archive.vetting import Vetting
from rolls.models import Call, Fight, LogLine, Roll, RollEffect, RollLink, Scene
from rules.own.spec import KEY as OWN
from rules.results import EffectKind

MAX_REVISIONS = 1000
BATCH_ROWS = 100
BATCH_BYTES = lines.MB
# A shared skill that differs here in any of these would change the sheets.
SAME_SKILL = ("name_ru", "kind", "hook", "takes_specialisations", "usual_attribute", "retired")

K = TypeVar("K")


class Restored(NamedTuple):
    campaign: Campaign
    copied_skills: int  # shared ones that became the campaign's own


def restore_campaign(user: User, file: IO[bytes]) -> Restored:
    require_may_start(user)
    if earlier := intents.earlier_result(ahead=True):
        return Restored(*earlier)
    file_format = lines.check_packing(file)
    sweep()
    campaign = Campaign.objects.create(uid=RESTORING + new_uid(), invitation_open=False)
    try:
        restored = Restoration(campaign, file_format).run(_in_order(file), user)
    except BaseException:
        purge(campaign.pk)
        raise
    if restored.campaign != campaign:  # another copy of this request has finished first
        purge(campaign.pk)
    return restored


def _in_order(file: IO[bytes]) -> Iterator[tuple[int, int, records.AnyRecord]]:
    """Each record with its line's number and size."""
    counts: Counter[type] = Counter()
    section = 0
    for number, size, record in lines.read_records(file):
        kind = type(record)
        if records.ORDER.index(kind) < section or (kind is records.CampaignRecord) != (number == 2):
            raise damaged(number, "type")
        section = records.ORDER.index(kind)
        counts[kind] += 1
        if record.most and counts[kind] > record.most:
            message = _("Too many “%(type)s” lines: the limit is %(limit)d.")
            raise Refusal(message % {"type": record.type, "limit": record.most}, code="too_big")
        if isinstance(record, records.EndRecord) and record.records != number - 2:
            raise lines.cut_short()
        yield number, size, record
    if not counts[records.EndRecord]:
        raise lines.cut_short()


def _find(known: dict[K, Any], key: K | None, field: str) -> Any:
    """A file can point only to its own earlier lines."""
    require(key is None or key in known, field)
    return None if key is None else known[key]


class Restoration:
    about: records.CampaignRecord
    vetting: Vetting
    shared: dict[str, Skill]

    def __init__(self, campaign: Campaign, file_format: int) -> None:
        self.campaign = campaign
        self.names = format1.OLD_NAMES if file_format == 1 else {}
        # Database ids, by what the file calls them.
        self.seats: dict[int, int] = {}
        self.characters: dict[str, int] = {}
        self.fights: dict[int, int] = {}
        self.calls: dict[str, tuple[int, int]] = {}  # with its number
        self.defences: dict[str, tuple[int, int]] = {}  # the calls that still wait for their attack's line
        self.attacks: set[str] = set()  # the rolls so far that a defence was called against
        self.contests: dict[str, list[int]] = {}  # the calls that still wait for the line of the roll to beat
        self.revisions: dict[tuple[Any, ...], str] = {}
        self.own_seat: int | None = None
        self.last_number = self.copied_skills = 0

    def run(self, numbered: Iterator[tuple[int, int, records.AnyRecord]], user: User) -> Restored:
        for _kind, section in groupby(numbered, lambda each: type(each[2])):
            batch: list[tuple[Any, Any]] = []
            size = 0
            for number, length, record in section:
                try:
                    row = self._row(record)
                except Flaw as flaw:
                    field = f"{record.type}.{flaw}"
                    raise damaged(number, self.names.get(field, field)) from None
                if row is not None:
                    batch.append((record, row))
                    size += length
                if len(batch) >= BATCH_ROWS or size >= BATCH_BYTES:
                    self._store(batch, number)
                    batch, size = [], 0
            self._store(batch, number)
        return Restored(*self._open(user))

    def _row(self, record: records.AnyRecord) -> Any:
        """The unsaved row that a record stands for, if any."""
        match record:
            case records.CampaignRecord():
                self._begin(record)
            case records.RevisionRecord():
                self.vetting.revision(record)
            case records.SeatRecord():
                return self._seat(record)
            case records.SkillRecord():
                self._skill(record)
            case records.CharacterRecord():
                self.vetting.character(record)
                owners = {f"{name}_id": _find(self.seats, getattr(record, name), name) for name in record.links}
                return Character(campaign=self.campaign, **owners, **record.values())
            case records.ChangeRecord():
                self.vetting.change(record)
                character = _find(self.characters, record.character, "character")
                return SheetChange(character_id=character, **record.values())
            case records.ImportRecord():
                character = _find(self.characters, record.character, "character")
                return ImportMemory(campaign=self.campaign, character_id=character, **record.values())
            case records.FightRecord():
                return self._fight(record)
            case records.UsedConditionRecord():
                stored = stored_conditions([record.condition])
                self.vetting.conditions(stored, "condition")
                require(record.condition.name, "condition")
                return UsedCondition(campaign=self.campaign, condition=stored[0], **record.values())
            case records.SceneRecord():
                self.vetting.scene(record)
                return Scene(campaign=self.campaign, **record.values())
            case records.CallRecord():
                self.vetting.call(record)
                require(self.characters.keys() >= set(record.characters), "characters")
                return Call(campaign=self.campaign, **record.values())
            case records.RollRecord():
                return self._roll(record)
            case records.LineRecord():
                return LogLine(campaign=self.campaign, **record.values())
            case records.EndRecord():
                require(self.own_seat is not None, "exporter")
                require(not self.defences, "attack")
                require(not self.contests, "against")
        return None

    def _begin(self, record: records.CampaignRecord) -> None:
        if record.system not in (*rules.SYSTEMS, OWN):
            raise Refusal(
                _("This Prival does not have the rule system “%(system)s”.") % {"system": record.system},
                code="unknown_system",
            )
        self.about, self.vetting = record, Vetting(record.system, record.definition)
        self.vetting.table_rules(record.table_rules)
        self.vetting.counters(record.counters)
        self.campaign.system = record.system
        self.campaign.revision_id = self._revision(record.table_rules)
        self.campaign.save(update_fields=["system", "revision"])
        self.shared = Catalog(self.campaign).by_slug

    def _revision(self, table_rules: dict[str, Any], earlier: int | None = None) -> str:
        key = (earlier, *sorted(table_rules.items()))
        if key not in self.revisions:
            require(len(self.revisions) < MAX_REVISIONS, "table_rules")
            with locked(self.campaign.pk):
                self.revisions[key] = Revision.of(self.campaign, table_rules, self.vetting.definition(earlier)).digest
        return self.revisions[key]

    def _seat(self, record: records.SeatRecord) -> Seat:
        require(record.id not in self.seats, "id")
        self.seats[record.id] = 0  # until it is stored
        if record.exporter:
            require(self.own_seat is None and record.is_gm and not record.removed, "exporter")
            self.own_seat = record.id
        return Seat(campaign=self.campaign, **record.values())

    def _skill(self, record: records.SkillRecord) -> None:
        """The shared catalog is never touched: a campaign's own skill stands in for the shared one of its slug."""
        self.vetting.skill(record)
        local = self.shared.get(record.slug)
        if record.shared and local and all(getattr(local, name) == getattr(record, name) for name in SAME_SKILL):
            return
        self.copied_skills += record.shared
        with locked(self.campaign.pk):
            Skill.objects.create(campaign=self.campaign, system=self.campaign.system, **record.values())

    def _fight(self, record: records.FightRecord) -> Fight:
        order = set(record.order)
        require(record.id not in self.fights, "id")
        require(len(order) == len(record.order) and self.characters.keys() >= order, "order")
        require(order.issuperset(record.hidden), "hidden")
        require(record.ended or record.turn in order, "turn")
        self.fights[record.id] = 0  # until it is stored
        return Fight(campaign=self.campaign, **record.values())

    def _roll(self, record: records.RollRecord) -> Roll:
        call, asked_at = _find(self.calls, record.call, "call") or (None, 0)
        require(record.number > asked_at, "number")  # or a roll could be the defence against itself
        require(self.defences.get(record.uid, (0, record.number))[1] == record.number, "number")
        require(all(each["roll"] in self.attacks for each in record.bases), "bases")
        if record.uid in self.defences:
            self.attacks.add(record.uid)
        require(call not in self.contests.get(record.uid, ()), "call")
        self.vetting.roll(record)
        roll = Roll(
            campaign=self.campaign,
            character_id=_find(self.characters, record.character, "character"),
            seat_id=_find(self.seats, record.seat, "seat"),
            insider_id=_find(self.seats, record.insider, "insider"),
            fight_id=_find(self.fights, record.fight, "fight"),
            call_id=call,
            moves_counters=any(effect["kind"] == EffectKind.COUNTER for effect in record.effects),
            **record.values(),
        )
        if record.blow:
            roll.blow = record.blow
        if record.attempt and record.draws and record.table_rules is not None:
            roll.attempt, roll.draws, roll.revision_id = (
                record.attempt,
                record.draws,
                self._revision(record.table_rules, record.revision),
            )
        return roll

    def _store(self, batch: list[tuple[Any, Any]], last_line: int) -> None:
        if not batch:
            return
        rows = [row for _record, row in batch]
        try:
            with locked(self.campaign.pk):
                type(rows[0]).objects.bulk_create(rows)
                self._link(batch)
                self._store_effects_and_links([each for each in batch if isinstance(each[1], Roll)])
        except (IntegrityError, Flaw):
            message = _("The file is damaged: a record is repeated, at or before line %(line)d.")
            raise Refusal(message % {"line": last_line}, code="damaged_file") from None

    def _link(self, batch: list[tuple[Any, Any]]) -> None:
        """Notes the new rows' ids, and stores what needed them."""
        asked, defences = [], []
        through = Call.characters.through
        for record, row in batch:
            match record:
                case records.SeatRecord():
                    self.seats[record.id] = row.pk
                case records.CharacterRecord():
                    self.characters[record.uid] = row.pk
                case records.FightRecord():
                    self.fights[record.id] = row.pk
                case records.CallRecord():
                    self.calls[record.uid] = row.pk, record.number
                    asked += [through(call_id=row.pk, character_id=self.characters[uid]) for uid in record.characters]
                    if record.against:
                        self.contests.setdefault(record.against, []).append(row.pk)
                    if record.attack:
                        require(record.attack not in self.defences, "attack")
                        self.defences[record.attack] = row.pk, record.number
                case records.RollRecord() if record.uid in self.defences:
                    defences.append(Call(pk=self.defences.pop(record.uid)[0], attack_id=row.pk))
            if isinstance(row, Roll) and row.uid in self.contests:
                Call.objects.filter(pk__in=self.contests.pop(row.uid)).update(against=row)
            if isinstance(record, records.FeedRecord | records.LineRecord):
                self.last_number = max(self.last_number, record.number)
        through.objects.bulk_create(asked)
        Call.objects.bulk_update(defences, ["attack"])

    def _store_effects_and_links(self, batch: list[tuple[records.RollRecord, Roll]]) -> None:
        RollEffect.objects.bulk_create(
            RollEffect(
                roll=roll,
                character_id=self.characters[each["character"]],
                kind=each["kind"],
                key=each["key"],
                wanted=each["wanted"],
                applied=each["applied"],
            )
            for record, roll in batch
            for each in record.effects
        )
        parts = [(record.part_of, roll) for record, roll in batch if record.part_of]
        attacks = dict(self.campaign.rolls.filter(uid__in=[uid for uid, _roll in parts]).values_list("uid", "pk"))
        Roll.objects.bulk_update([Roll(pk=roll.pk, part_of_id=attacks[uid]) for uid, roll in parts], ["part_of"])
        for record, roll in batch:
            for each in record.bases:
                basis = self.campaign.rolls.only("pk").get(uid=each["roll"])
                RollLink.objects.create(roll=roll, basis=basis, kind=each["kind"])

    @once
    def _open(self, user: User) -> tuple[Campaign, int]:
        assert self.own_seat is not None
        campaign = Campaign.objects.filter(pk=self.campaign.pk)
        with locked(self.campaign.pk):
            campaign.update(uid=new_uid(), invitation_open=True, last_event=self.last_number, **self.about.values())
            Seat.objects.filter(pk=self.seats[self.own_seat]).update(user=user)
        return campaign.get(), self.copied_skills
