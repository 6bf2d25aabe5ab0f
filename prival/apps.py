from django.apps import AppConfig

from prival.translations import compile_translations


class PrivalConfig(AppConfig):
    name = "prival"

    def ready(self) -> None:
        compile_translations()
