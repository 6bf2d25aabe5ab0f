from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_intents")]

    operations = [
        migrations.AddField("character", "gear", models.JSONField(default=list)),
        migrations.AddField("character", "counts", models.JSONField(default=dict)),
    ]
