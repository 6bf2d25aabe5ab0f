"""Compiles the translations at start-up, so that no one needs gettext installed."""

import hashlib
from pathlib import Path

import polib
from django.conf import settings

from prival.datadir import write_whole

SOURCES = Path(__file__).with_name("locale")


def compile_translations() -> None:
    for source in SOURCES.glob("*/LC_MESSAGES/django.po"):
        compiled = Path(settings.LOCALE_PATHS[0], source.relative_to(SOURCES)).with_suffix(".mo")
        stamp = compiled.with_suffix(".sha256")
        digest = hashlib.sha256(source.read_bytes()).hexdigest()
        if not (compiled.exists() and stamp.exists()) or stamp.read_text() != digest:
            write_whole(compiled, polib.pofile(str(source)).to_binary())
            write_whole(stamp, digest.encode())
