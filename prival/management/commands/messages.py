from contextlib import chdir
from typing import Any

import polib
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.test import override_settings

from prival.translations import SOURCES

CATALOG = SOURCES / "ru" / "LC_MESSAGES" / "django.po"


class Command(BaseCommand):
    help = "Brings the Russian catalog up to date with the code, and lists what is left to translate. Needs gettext."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--check", action="store_true", help="change nothing; fail on an unused entry too")

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        before = CATALOG.read_bytes()
        try:
            with chdir(settings.ASSETS), override_settings(LOCALE_PATHS=[SOURCES]):
                call_command(
                    "makemessages",
                    locale=["ru"],
                    ignore_patterns=["tests", "benchmarks", "docs", "requirements"],
                    no_location=True,
                    no_wrap=True,
                    no_obsolete=not check,
                    verbosity=0,
                )
            catalog = polib.pofile(str(CATALOG))
        finally:
            if check:
                CATALOG.write_bytes(before)
        wrong = [entry.msgid for entry in catalog if not entry.translated()]
        if wrong:
            raise CommandError("Untranslated, fuzzy or unused:\n" + "\n".join(wrong))
