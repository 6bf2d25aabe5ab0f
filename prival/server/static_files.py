"""Collects, minifies and compresses the static files at start-up, when they have changed or gone missing."""

import hashlib
import shutil
import sys
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.files.base import ContentFile, File
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage

if sys.platform == "linux":  # it has no wheels elsewhere, where scripts are only compressed: a third larger
    import rjsmin

# django-htmx ships several builds of htmx and its extensions; the pages load one.
UNUSED = ["htmx-4*", "htmax-*", "django_htmx/ext/*"]


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True

    def _save(self, name: str, content: File) -> str:
        # Styles are only compressed: rcssmin reads a nested `.a :is(b)` as `.a:is(b)`, and they gain little.
        if sys.platform == "linux" and Path(name).parts[0] == "js":
            content = ContentFile(rjsmin.jsmin(b"".join(content.chunks())))
        return str(super()._save(name, content))


def collect_static_files() -> None:
    digest = hashlib.sha256()
    paths = sorted(storage.path(name) for finder in get_finders() for name, storage in finder.list(UNUSED))
    for path in paths:
        digest.update(Path(path).name.encode() + Path(path).read_bytes())
    stamp = Path(settings.STATIC_ROOT).with_suffix(".sha256")
    if not stamp.exists() or stamp.read_bytes() != _fingerprint(digest.hexdigest()):
        shutil.rmtree(settings.STATIC_ROOT, ignore_errors=True)
        call_command("collectstatic", interactive=False, ignore_patterns=UNUSED, verbosity=0)
        stamp.write_bytes(_fingerprint(digest.hexdigest()))


def _fingerprint(sources: str) -> bytes:
    """It covers what was built too, so that files which went missing are built again."""
    root = Path(settings.STATIC_ROOT)
    built = sorted((str(path.relative_to(root)), path.stat().st_size) for path in root.rglob("*") if path.is_file())
    return hashlib.sha256(ascii([sources, built]).encode()).hexdigest().encode()
