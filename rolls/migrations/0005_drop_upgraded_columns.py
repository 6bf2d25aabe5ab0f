from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("rolls", "0004_upgrade_rolls")]

    operations = [migrations.RemoveField("roll", name) for name in ("conditions", "old_effects", "pip")]
