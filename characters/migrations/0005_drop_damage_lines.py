from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("characters", "0004_damage_lines_become_gear")]

    operations = [migrations.RemoveField("character", "damage")]
