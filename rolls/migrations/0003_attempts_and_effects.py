import django.db.models.deletion
from django.db import migrations, models

CASCADE = django.db.models.deletion.CASCADE
ID = models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_revisions"), ("characters", "0002_intents"), ("rolls", "0002_intents")]

    operations = [
        migrations.RenameField("call", "conditions", "inputs"),
        migrations.RenameField("roll", "moment", "stored_attempt"),
        migrations.RenameField("roll", "draws", "stored_draws"),
        migrations.RenameField("roll", "attempts", "tries"),
        migrations.RenameField("roll", "effects", "old_effects"),
        # A default is Django's and not the database's, but SQLite would copy the whole table for it.
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AlterField("roll", "stored_draws", models.JSONField(default=dict))]
        ),
        migrations.AlterField("roll", "outcome", models.CharField(editable=False, max_length=20)),
        migrations.AddField("roll", "note_key", models.TextField(default="", editable=False)),
        migrations.AddField("roll", "moves_counters", models.BooleanField(default=False, editable=False)),
        migrations.AddField(
            "roll",
            "revision",
            models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="campaigns.revision",
            ),
        ),
        migrations.CreateModel(
            name="RollEffect",
            fields=[
                ("id", ID.clone()),
                (
                    "kind",
                    models.CharField(choices=[("counter", "counter"), ("tag", "tag"), ("pip", "pip")], max_length=10),
                ),
                ("key", models.SlugField(db_index=False)),
                ("wanted", models.IntegerField(default=0)),
                ("applied", models.IntegerField(default=0)),
                ("character", models.ForeignKey(on_delete=CASCADE, related_name="effects", to="characters.character")),
                ("roll", models.ForeignKey(db_index=False, on_delete=CASCADE, related_name="effects", to="rolls.roll")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("roll", "character", "kind", "key"), name="one_row_an_effect")
                ]
            },
        ),
        migrations.CreateModel(
            name="RollLink",
            fields=[
                ("id", ID.clone()),
                ("kind", models.CharField(choices=[("opposes", "Opposes")], max_length=10)),
                ("basis", models.ForeignKey(on_delete=CASCADE, related_name="dependents", to="rolls.roll")),
                ("roll", models.ForeignKey(db_index=False, on_delete=CASCADE, related_name="bases", to="rolls.roll")),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("roll", "basis"), name="one_link_a_pair")]},
        ),
    ]
