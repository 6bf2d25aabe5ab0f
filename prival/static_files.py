"""Collects and compresses the static files at start-up, when they have changed."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage

# django-htmx ships several builds of htmx and its extensions; the pages load one.
UNUSED = ["htmx-4*", "htmax-*", "django_htmx/ext/*"]


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True


def collect_static_files() -> None:
    digest = hashlib.sha256()
    paths = sorted(storage.path(name) for finder in get_finders() for name, storage in finder.list(UNUSED))
    for path in paths:
        digest.update(Path(path).name.encode() + Path(path).read_bytes())
    stamp = Path(settings.STATIC_ROOT).with_suffix(".sha256")
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        call_command("collectstatic", interactive=False, clear=stamp.exists(), ignore_patterns=UNUSED, verbosity=0)
        stamp.write_text(digest.hexdigest())
