import argparse
from pathlib import Path

from prival.archive.backups import back_up


def run(options: argparse.Namespace) -> None:
    back_up(Path(options.file))
    print(f"Backed up to {options.file}. It holds every secret of this install, so keep it private.")
