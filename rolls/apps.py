from django.apps import AppConfig


class RollsConfig(AppConfig):
    name = "rolls"

    def ready(self) -> None:
        from characters.catalog_changes import catalog_changed
        from rolls.calls import follow_catalog

        catalog_changed.connect(follow_catalog)
