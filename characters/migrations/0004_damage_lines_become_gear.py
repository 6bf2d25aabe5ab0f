from typing import Any

from django.db import migrations

from characters.first_release import gear_from


def upgrade(apps: Any, schema_editor: Any) -> None:
    characters = apps.get_model("characters", "Character").objects.using(schema_editor.connection.alias)
    armed = list(characters.exclude(damage="").only("damage"))
    for character in armed:
        character.gear = gear_from(character.damage)
    characters.bulk_update(armed, ["gear"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("characters", "0003_gear_and_counts")]

    operations = [migrations.RunPython(upgrade)]
