"""Writes a campaign file. It holds every secret, so it is the GM's alone."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.db import connection
from django.db.models import Min, QuerySet

from campaigns.events import require_gm
from campaigns.models import Campaign, Revision
from campaigns.refusals import found
from campaigns.viewer import Viewer
from characters.catalog import Catalog
from characters.models import SheetChange
from prival.archive import records
from prival.archive.lines import write_lines
from rolls.models import Call, RollEffect, RollLink

BATCH = 500

Row = dict[str, Any]


def write_campaign(viewer: Viewer, file: IO[bytes]) -> None:
    require_gm(viewer)
    with _snapshot():
        write_lines(file, _records(found(Campaign.objects.all(), pk=viewer.campaign.pk), viewer.seat_id))


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every query sees one moment while the game goes on. `atomic` would take SQLite's write lock."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        is_sqlite = connection.vendor == "sqlite"
        cursor.execute("BEGIN DEFERRED" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _batches(rows: QuerySet, key: str, columns: list[str]) -> Iterator[list[Row]]:
    after = 0
    while batch := list(rows.filter(**{f"{key}__gt": after}).order_by(key).values(*columns)[:BATCH]):
        after = batch[-1][key]
        yield batch


def _rows(rows: QuerySet, key: str, columns: list[str]) -> Iterator[Row]:
    for batch in _batches(rows, key, columns):
        yield from batch


def _columns(record: type[records.Record], source: object) -> Row:
    return {name: getattr(source, name) for name in record.columns()}


def _records(campaign: Campaign, exporter: int | None) -> Iterator[Row]:
    assert campaign.revision is not None
    rules = {"table_rules": campaign.rules.table_rules, "definition": campaign.revision.definition}
    yield {"type": "campaign"} | _columns(records.CampaignRecord, campaign) | rules

    earlier: dict[str, int] = {}
    for number, revision in enumerate(_earlier_revisions(campaign), 1):
        earlier[revision.digest] = number
        yield {"type": "revision", "id": number, "definition": revision.definition}

    seats: dict[int | None, int] = {}
    for number, seat in enumerate(campaign.seats.order_by("pk"), 1):
        seats[seat.pk] = number
        yield {"type": "seat", "id": number, "exporter": seat.pk == exporter} | _columns(records.SeatRecord, seat)

    for skill in Catalog(campaign).by_slug.values():
        yield {"type": "skill", "shared": skill.campaign_id is None} | _columns(records.SkillRecord, skill)

    cast: dict[int, str] = {}
    for character in campaign.characters.order_by("pk"):
        cast[character.pk] = character.uid
        owners = {"player": seats.get(character.player_id), "borrower": seats.get(character.borrower_id)}
        yield {"type": "character"} | _columns(records.CharacterRecord, character) | owners

    for pk, uid in cast.items():
        for row in _rows(SheetChange.objects.filter(character=pk), "id", ["id", *records.ChangeRecord.columns()]):
            del row["id"]
            yield {"type": "change", "character": uid} | row

    for pk, kept in campaign.import_memories.order_by("pk").values_list("character", "kept").iterator():
        yield {"type": "import", "character": cast.get(pk), "kept": kept}

    fights: dict[int, int] = {}
    for number, fight in enumerate(campaign.fights.order_by("pk"), 1):
        fights[fight.pk] = number
        yield {"type": "fight", "id": number} | _columns(records.FightRecord, fight)

    for used in campaign.used_conditions.order_by("pk"):
        yield {"type": "used_condition", "condition": used.condition} | _columns(records.UsedConditionRecord, used)
    for scene in campaign.scenes.order_by("pk"):
        yield {"type": "scene"} | _columns(records.SceneRecord, scene)

    yield from _calls(campaign, cast)

    for row in _rolls(campaign, cast):
        row["character"], row["fight"] = cast.get(row["character"]), fights.get(row["fight"])
        row["seat"], row["insider"] = seats.get(row["seat"]), seats.get(row["insider"])
        yield {"type": "roll"} | row | {"revision": earlier.get(row["revision"])}

    for row in _rows(campaign.lines.all(), "number", records.LineRecord.columns()):
        yield {"type": "line"} | row


def _earlier_revisions(campaign: Campaign) -> list[Revision]:
    """Of a GM's own rules, in the order of their first rolls."""
    rolls = campaign.rolls.filter(revision__definition__isnull=False).exclude(revision=campaign.revision_id)
    digests = list(rolls.values("revision").annotate(first=Min("number")).order_by("first").values_list("revision"))
    revisions = campaign.revisions.in_bulk([digest for (digest,) in digests])
    return [revisions[digest] for (digest,) in digests]


def _rolls(campaign: Campaign, cast: dict[int, str]) -> Iterator[Row]:
    revisions = dict(campaign.revisions.values_list("digest", "table_rules"))
    links = ["id", "character", "seat", "insider", "fight", "call__uid", "revision", "stored_attempt", "stored_draws"]
    links += ["stored_blow", "part_of__uid"]
    for batch in _batches(campaign.rolls.all(), "number", [*records.RollRecord.columns(), *links]):
        ids, effects, bases = [row["id"] for row in batch], defaultdict(list), defaultdict(list)
        for each in RollEffect.objects.filter(roll__in=ids).order_by("pk"):
            amounts = {"wanted": each.wanted, "applied": each.applied}
            effects[each.roll_id].append(
                {"character": cast[each.character_id], "kind": each.kind, "key": each.key} | amounts
            )
        for roll, basis, kind in (
            RollLink.objects.filter(roll__in=ids).order_by("pk").values_list("roll", "basis__uid", "kind")
        ):
            bases[roll].append({"roll": basis, "kind": kind})
        for row in batch:
            pk = row.pop("id")
            row["call"], row["table_rules"] = row.pop("call__uid"), revisions.get(row["revision"])
            row["attempt"], row["draws"] = row.pop("stored_attempt") or None, row.pop("stored_draws") or None
            row["blow"], row["part_of"] = row.pop("stored_blow"), row.pop("part_of__uid")
            yield row | {"effects": effects[pk], "bases": bases[pk]}


def _calls(campaign: Campaign, cast: dict[int, str]) -> Iterator[Row]:
    links = ["id", "attack__uid", "against__uid"]
    for batch in _batches(campaign.calls.all(), "number", [*records.CallRecord.columns(), *links]):
        asked = defaultdict(list)
        pairs = Call.characters.through.objects.filter(call__in=[row["id"] for row in batch]).order_by("character")
        for call, character in pairs.values_list("call", "character"):
            asked[call].append(cast[character])
        for row in batch:
            row["characters"], row["attack"] = asked[row.pop("id")], row.pop("attack__uid")
            row["against"] = row.pop("against__uid")
            yield {"type": "call"} | row
