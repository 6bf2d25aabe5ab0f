"""Gives the rolls of 1.0.0 their attempts, draws, revisions, effects and links. Receipts stay as they are.

It is one transaction, so an upgrade that is cut off starts again from the same rows.
"""

import hashlib
import json
from typing import Any

from django.db import migrations

from campaigns.text import fold
from rolls import first_release

BATCH = 1000
READ = {"moment": "stored_attempt", "draws": "stored_draws", "effects": "old_effects", "head": "receipt__head"}
KEPT = ("id", "campaign", "character", "skill", "conditions", "round", "pip", "voided")
WRITTEN = ("stored_attempt", "stored_draws", "revision_id", "moves_counters", "search_key", "note_key")


class Upgrade:
    def __init__(self, apps: Any, connection: Any) -> None:
        self.model, self.connection = apps.get_model, connection
        self.systems = dict(self.model("campaigns.Campaign").objects.values_list("pk", "system"))
        characters = self.model("characters.Character").objects.values_list("campaign", "uid", "pk")
        self.characters = {(campaign, uid): pk for campaign, uid, pk in characters}
        self.revisions: dict[str, str] = {}

    def revision(self, campaign: int, table_rules: dict[str, Any]) -> str:
        whole = json.dumps([campaign, self.systems[campaign], table_rules], sort_keys=True)
        if whole not in self.revisions:
            digest = self.revisions[whole] = hashlib.sha256(whole.encode()).hexdigest()[:32]
            self.model("campaigns.Revision").objects.create(pk=digest, campaign_id=campaign, table_rules=table_rules)
        return self.revisions[whole]

    def campaigns(self) -> None:
        for campaign in self.model("campaigns.Campaign").objects.exclude(system=""):
            campaign.revision_id = self.revision(campaign.pk, campaign.table_rules)
            campaign.save(update_fields=["revision"])

    def rolls(self) -> None:
        rolls = self.model("rolls.Roll").objects.order_by("pk").values_list(*KEPT, *READ.values())
        update = f"UPDATE rolls_roll SET {', '.join(f'{name} = %s' for name in WRITTEN)} WHERE id = %s"
        after = 0
        while batch := [dict(zip((*KEPT, *READ), row, strict=True)) for row in rolls.filter(pk__gt=after)[:BATCH]]:
            with self.connection.cursor() as cursor:  # `bulk_update` would take minutes
                cursor.executemany(update, [(*self.columns(roll), roll["id"]) for roll in batch])
            self.model("rolls.RollEffect").objects.bulk_create(each for roll in batch for each in self.effects(roll))
            after = batch[-1]["id"]

    def columns(self, roll: dict[str, Any]) -> tuple[Any, ...]:
        head = roll["head"]
        return (
            json.dumps(first_release.attempt(roll)),
            json.dumps(first_release.draws(roll)),
            self.revision(roll["campaign"], roll["moment"]["table_rules"]) if roll["moment"] else None,
            bool(roll["effects"].get("counters")),
            fold(" ".join([head["character"], head["by"], head["player"], *head["title"].values()])),
            fold(head["note"]),
        )

    def effects(self, roll: dict[str, Any]) -> list[Any]:
        rows = []
        for effect in first_release.effects(roll):
            uid = effect.pop("character")
            character = self.characters[roll["campaign"], uid] if uid else roll["character"]
            rows.append(self.model("rolls.RollEffect")(roll_id=roll["id"], character_id=character, **effect))
        return rows

    def calls(self) -> None:
        for call in self.model("rolls.Call").objects.only("inputs").iterator():
            if call.inputs != first_release.inputs(call.inputs):
                call.inputs = first_release.inputs(call.inputs)
                call.save(update_fields=["inputs"])
        link, defences = (
            self.model("rolls.RollLink"),
            self.model("rolls.Roll").objects.filter(call__attack__isnull=False),
        )
        pairs = defences.values_list("pk", "call__attack")
        link.objects.bulk_create(link(roll_id=roll, basis_id=attack, kind="opposes") for roll, attack in pairs)


def upgrade(apps: Any, schema_editor: Any) -> None:
    steps = Upgrade(apps, schema_editor.connection)
    steps.campaigns()
    steps.rolls()
    steps.calls()


class Migration(migrations.Migration):
    dependencies = [("rolls", "0003_attempts_and_effects")]

    operations = [migrations.RunPython(upgrade)]
