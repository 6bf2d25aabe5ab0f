import argparse
from pathlib import Path

from django.conf import settings

from prival.archive.backups import restore
from prival.terminal import gettext as _


def run(options: argparse.Namespace) -> None:
    kept = restore(Path(options.file))
    print(_("Restored %(file)s into %(folder)s.") % {"file": options.file, "folder": settings.DATA_DIR})
    if kept:
        print(_("What it replaced is kept as %(file)s") % {"file": kept})
