from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_revisions"), ("rolls", "0004_upgrade_rolls")]

    operations = [migrations.RemoveField("campaign", "table_rules")]
