from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_words"),
    ]

    operations = [
        migrations.AlterField(
            model_name="event",
            name="kind",
            field=models.CharField(
                choices=[
                    ("access", "Access"),
                    ("settings", "Settings"),
                    ("invitation", "Invitation"),
                    ("sheet", "Sheet"),
                    ("owner", "Owner"),
                    ("roll", "Roll"),
                    ("call", "Call"),
                    ("fight", "Fight"),
                    ("fighter", "Fighter"),
                    ("scene", "Scene"),
                ],
                max_length=12,
            ),
        ),
    ]
