from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_scenes")]

    operations = [migrations.AddField("revision", "definition", models.JSONField(null=True))]
