"""Time and memory of a large campaign: `python -m tests.prival.archive.measure 100000`. Needs Linux or macOS.

Each step runs in a fresh process, on a scratch SQLite install, so that its peak memory is its own.
"""

import gzip
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import threading
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import django

SAMPLE = Path(__file__).parents[2] / "fixtures" / "1.0.0" / "d10.jsonl.gz"


def write_large_file(path, count):
    """The sample campaign, with its rolls repeated until there are so many."""
    *records, _end = map(json.loads, gzip.decompress(SAMPLE.read_bytes()).splitlines())
    rolls, luck = [each for each in records if each["type"] == "roll"], random.Random(1)
    with gzip.open(path, "wt", compresslevel=1) as file:
        file.writelines(json.dumps(each) + "\n" for each in records)
        for index in range(count - len(rolls)):
            at = datetime.now(UTC) + timedelta(seconds=index)
            own = {"uid": luck.randbytes(6).hex(), "number": 1000 + index, "created_at": at.isoformat(), "call": None}
            file.write(json.dumps(luck.choice(rolls) | own) + "\n")
        print(json.dumps({"type": "end", "records": len(records) - 1 + count - len(rolls)}), file=file)


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def measure(step, folder):
    # These need Django to be set up.
    from campaigns.events import locked
    from campaigns.models import Campaign, Seat, User
    from campaigns.viewer import Viewer
    from prival.archive.export import write_campaign
    from prival.archive.lifecycle import delete_campaign
    from prival.archive.restore import restore_campaign
    from prival.server.startup import prepare_database

    prepare_database()
    other, waits, finished = Campaign.objects.create(system="d10"), [], threading.Event()

    def other_table():
        while not finished.wait(0.1):
            asked = time.perf_counter()
            with locked(other.pk):
                waits.append(time.perf_counter() - asked)

    threading.Thread(target=other_table, daemon=True).start()
    memory, wall, processor = peak_megabytes(), time.perf_counter(), time.process_time()
    if step == "restore":
        with (folder / "in.gz").open("rb") as file:
            restore_campaign(User.objects.create(username="gm", may_start_campaigns=True), file)
    else:
        gm = Viewer.at(Seat.objects.get(user__isnull=False))
        with (folder / f"{step}.gz").open("wb") as file:
            write_campaign(gm, file) if step == "export" else delete_campaign(gm, gm.campaign.name)
    finished.set()
    print(
        f"{step}: {time.perf_counter() - wall:.1f} s, {time.process_time() - processor:.1f} s of processor, "
        f"{peak_megabytes() - memory:.0f} MB more; another table waited at most {max(waits, default=0):.2f} s",
        flush=True,
    )


if __name__ == "__main__":
    if len(sys.argv) == 3:
        django.setup()
        measure(sys.argv[1], Path(sys.argv[2]))
    else:
        with tempfile.TemporaryDirectory() as data:
            write_large_file(Path(data, "in.gz"), int(sys.argv[1]))
            env = os.environ | {"PRIVAL_DATA": data, "DJANGO_SETTINGS_MODULE": "prival.settings", "DATABASE_URL": ""}
            for step in ("restore", "export", "delete"):
                subprocess.run([sys.executable, "-m", __spec__.name, step, data], env=env, check=True)
            with gzip.open(packed := Path(data, "export.gz")) as file:
                print(f"file: {packed.stat().st_size / 2**20:.1f} MB, {file.seek(0, 2) / 2**20:.0f} MB unpacked")
