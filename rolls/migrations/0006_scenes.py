import django.db.models.deletion
from django.db import migrations, models

import campaigns.models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0007_scenes"),
        ("rolls", "0005_drop_upgraded_columns"),
    ]

    operations = [
        migrations.CreateModel(
            name="Scene",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.SlugField(db_index=False, default=campaigns.models.new_uid)),
                ("title", models.CharField(blank=True, max_length=60)),
                ("is_secret", models.BooleanField(default=False)),
                ("situations", models.JSONField(default=list)),
                ("clocks", models.JSONField(default=list)),
                ("started_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="scenes", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "uid"), name="scene_uid"),
                    models.UniqueConstraint(
                        condition=models.Q(("ended_at__isnull", True), ("started_at__isnull", False)),
                        fields=("campaign",),
                        name="one_scene",
                    ),
                ],
            },
        ),
    ]
