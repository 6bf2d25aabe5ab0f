"""Compiles the translations at start-up, so that no one needs gettext installed."""

import hashlib
from pathlib import Path

import polib
from django.conf import settings

from prival.datadir import write_whole

SOURCES = Path(__file__).with_name("locale")


def compile_translations() -> None:
    for language in SOURCES.iterdir():
        sources = sorted(language.glob("LC_MESSAGES/*.po"))
        folder = Path(settings.LOCALE_PATHS[0], language.name, "LC_MESSAGES")
        stamp = folder / hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
        if sources and not stamp.exists():
            catalog = polib.pofile(str(sources[0]))
            for source in sources[1:]:
                catalog.extend(polib.pofile(str(source)))
            write_whole(folder / "django.mo", catalog.to_binary())
            stamp.touch()
