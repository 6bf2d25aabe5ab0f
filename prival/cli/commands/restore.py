import argparse
from pathlib import Path

from django.conf import settings

from prival.archive.backups import restore


def run(options: argparse.Namespace) -> None:
    kept = restore(Path(options.file))
    print(f"Restored {options.file} into {settings.DATA_DIR}.")
    if kept:
        print(f"What it replaced is kept as {kept}")
