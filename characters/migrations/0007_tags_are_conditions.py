"""What feints left on a character become its first conditions."""

from typing import Any

from django.db import migrations


def tags_to_conditions(apps: Any, schema_editor: Any) -> None:
    for character in apps.get_model("characters.Character").objects.exclude(conditions=[]).only("conditions"):
        character.conditions = [{"uid": tag["roll"], "tag": tag["code"]} for tag in character.conditions]
        character.save(update_fields=["conditions"])


class Migration(migrations.Migration):
    dependencies = [("characters", "0006_conditions")]

    operations = [migrations.RunPython(tags_to_conditions)]
