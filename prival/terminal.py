"""Translates what the commands print.

Django's own gettext needs the settings, which may be what is wrong, and a language activated for the terminal would
pass to the server's tasks.
"""

from functools import cache
from pathlib import Path

import polib

from prival.desktop import terminal_language

RUSSIAN = Path(__file__).with_name("locale") / "ru" / "LC_MESSAGES" / "django.po"


@cache
def _russian() -> dict[str, str]:
    return {entry.msgid: entry.msgstr for entry in polib.pofile(str(RUSSIAN)) if not entry.msgctxt}


def gettext(message: str) -> str:
    return (_russian().get(message) or message) if terminal_language() == "ru" else message
