import django.db.models.deletion
from django.db import migrations, models


def add_word(name: str, *, editable: bool) -> migrations.RunSQL:
    """For a column that is not null, `AddField` would have SQLite copy every roll."""
    field: models.CharField[str, str] = models.CharField(blank=True, editable=editable, max_length=10)
    return migrations.RunSQL(
        f"ALTER TABLE rolls_roll ADD COLUMN {name} varchar(10) NOT NULL DEFAULT ''",
        f"ALTER TABLE rolls_roll DROP COLUMN {name}",
        state_operations=[migrations.AddField(model_name="roll", name=name, field=field)],
    )


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0010_blows"),
        ("characters", "0010_blows"),
        ("rolls", "0009_turns"),
    ]

    operations = [
        add_word("awaits", editable=False),
        migrations.AddField(
            model_name="roll",
            name="part_of",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="parts",
                to="rolls.roll",
            ),
        ),
        add_word("role", editable=True),
        migrations.AddField(
            model_name="roll",
            name="stored_blow",
            field=models.JSONField(null=True),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                condition=models.Q(("part_of__isnull", False)), fields=["part_of"], name="parts_of_blow"
            ),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                condition=models.Q(("awaits", ""), _negated=True), fields=["campaign", "number"], name="waiting_blows"
            ),
        ),
    ]
