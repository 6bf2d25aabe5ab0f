from typing import Any

from django.db import migrations, models

from campaigns.text import fold

BATCH = 500


def split_search_keys(apps: Any, schema_editor: Any) -> None:
    """A roll's key used to end with its note."""
    rolls = apps.get_model("rolls", "Roll").objects
    noted = rolls.exclude(receipt__head__note="").only("receipt").order_by("pk")
    after = 0
    while batch := list(noted.filter(pk__gt=after)[:BATCH]):
        for roll in batch:
            head = roll.receipt["head"]
            roll.search_key = fold(" ".join([head["character"], head["by"], head["player"], *head["title"].values()]))
            roll.note_key = fold(head["note"])
        rolls.bulk_update(batch, ["search_key", "note_key"])
        after = batch[-1].pk


class Migration(migrations.Migration):
    dependencies = [("rolls", "0002_intents")]

    operations = [
        migrations.AddField("roll", "note_key", models.TextField(default="", editable=False)),
        migrations.RunPython(split_search_keys, migrations.RunPython.noop),
    ]
