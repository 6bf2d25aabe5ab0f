import argparse
from pathlib import Path

from prival.archive.backups import back_up
from prival.terminal import gettext as _


def run(options: argparse.Namespace) -> None:
    back_up(Path(options.file))
    done = _("Backed up to %(file)s. It holds every secret of this install, so keep it private.")
    print(done % {"file": options.file})
