import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0001_initial"), ("characters", "0005_drop_damage_lines")]

    operations = [
        migrations.CreateModel(
            name="UsedCondition",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("condition", models.JSONField()),
                ("is_secret", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="used_conditions",
                        to="campaigns.campaign",
                    ),
                ),
            ],
        ),
        migrations.RenameField("character", "tags", "conditions"),
    ]
