"""Times the upgrade of a long 1.0.0 database on SQLite: `python -m benchmarks.upgrade [ROLLS]`."""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from time import perf_counter

BACKUP = Path(__file__).parents[1] / "tests" / "fixtures" / "1.0.0" / "backup.sqlite3"
UPGRADE = "from prival.server.startup import prepare_database; prepare_database()"
UNIQUE = {"id": "NULL", "uid": "uid || '-' || :copy", "number": "number + 1000 * :copy", "request_key": "id || :copy"}


def lengthen(path: Path, rolls: int) -> int:
    """Repeats the stored rolls until there are at least so many, and returns their count."""
    with closing(sqlite3.connect(path)) as database, database:
        columns = [f'"{name}"' for _, name, *_ in database.execute("PRAGMA table_info(rolls_roll)")]
        values = ", ".join(UNIQUE.get(name.strip('"'), name) for name in columns)
        count, last = database.execute("SELECT count(*), max(id) FROM rolls_roll").fetchone()
        copies = [{"copy": f"{copy:06}", "last": last} for copy in range(1, rolls // count + 1)]
        database.executemany(f"INSERT INTO rolls_roll SELECT {values} FROM rolls_roll WHERE id <= :last", copies)
        return int(count * (len(copies) + 1))


def main(rolls: int) -> None:
    with tempfile.TemporaryDirectory() as data:
        environment = os.environ | {"PRIVAL_DATA": data, "DATABASE_URL": ""}
        subprocess.run([sys.executable, "-m", "prival", "restore", BACKUP], env=environment, check=True)
        count = lengthen(Path(data) / "prival.sqlite3", rolls)
        start = perf_counter()
        shell = [sys.executable, "-m", "django", "shell", "--settings=prival.settings", "-v0", "-c", UPGRADE]
        subprocess.run(shell, env=environment, check=True)
        print(json.dumps({"rolls": count, "upgrade_s": round(perf_counter() - start, 1)}))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
