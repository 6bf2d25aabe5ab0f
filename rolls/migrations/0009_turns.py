from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rolls", "0008_preparation"),
    ]

    operations = [
        migrations.AddField(
            model_name="fight",
            name="done",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="fight",
            name="initiative",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="fight",
            name="scores",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="fight",
            name="steps",
            field=models.JSONField(default=list),
        ),
    ]
