import argparse
import asyncio
import json
import sys
from collections import Counter
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random
from time import monotonic

from benchmarks import backends
from benchmarks.drill.faults import Faults
from benchmarks.drill.viewers import OpenPage
from benchmarks.drill.writers import Writers
from benchmarks.figures import Figures, progress
from benchmarks.installs import installed
from benchmarks.processes import Process

WRITERS = 50
VIEWERS = 4  # the GM and three of the writers
MUST_BE_ZERO = ("lost", "doubled", "viewers_out_of_step", "server_errors")
CATCH_UP_SECONDS = 30  # who is online is renewed within this, even after Redis forgot it
ROUND_SECONDS = 180


@dataclass(frozen=True)
class Effort:
    """For each of the two set-ups."""

    kills: int
    restarts: int  # of each backend, where there are any
    rolls_a_round: int


FULL = Effort(kills=10, restarts=2, rolls_a_round=420)
QUICK = Effort(kills=2, restarts=1, rolls_a_round=120)


async def play_round(writers: Writers, victim: Process, rolls: int) -> None:
    """The fault comes while every writer has a request in flight."""

    async def strike(after: int) -> None:
        while len(writers.told) < after:
            await asyncio.sleep(0.01)
        await writers.faults.strike(victim, seconds=writers.luck.random())

    async with asyncio.timeout(ROUND_SECONDS):
        await asyncio.gather(
            strike(len(writers.told) + writers.luck.randrange(1, rolls - WRITERS)), writers.roll(rolls)
        )


async def catches_up(page: OpenPage) -> bool:
    deadline = monotonic() + CATCH_UP_SECONDS
    while (parts := await page.differences()) and monotonic() < deadline:
        await asyncio.sleep(0.5)
    if parts:
        progress(f"  the page of seat {page.person.seat} differs from a fresh load in {', '.join(parts)}")
    return not parts


async def drill(effort: Effort, *, scaled_out: bool) -> dict[str, int]:
    progress("PostgreSQL and Redis, two processes" if scaled_out else "SQLite, one process")
    async with installed(scaled_out=scaled_out) as install:
        (table,) = (await install.seed(drill={"seats": WRITERS + 1, "characters": WRITERS}))["drill"]
        faults, luck = Faults(install), Random(0)
        writers, pages = Writers(table, faults, luck), [OpenPage(each, faults) for each in table.people[:VIEWERS]]
        victims = [*islice(cycle(install.servers), effort.kills), *install.backends * effort.restarts]
        luck.shuffle(victims)
        out_of_step = set()
        async with asyncio.TaskGroup() as group:
            await asyncio.gather(*(page.load() for page in pages))
            watching = [group.create_task(page.keep_up()) for page in pages]
            for victim in victims:
                await play_round(writers, victim, effort.rolls_a_round)
                out_of_step |= {page for page in pages if page not in out_of_step and not await catches_up(page)}
                progress(f"  {victim.log.stem} came back; {len(writers.told)} rolls acknowledged")
            for task in watching:
                task.cancel()
        stored = await install.call("benchmarks.drill.ledger.stored_rolls")
        if faults.server_errors:
            progress("\n".join(server.log.read_text()[-4000:] for server in install.servers))
    return writers.audit(stored) | {
        "viewers_out_of_step": sum(page in out_of_step or page.has_gaps(stored) for page in pages),
        "server_errors": faults.server_errors,
        "kills": sum(victim in install.servers for victim in victims),
        "backend_restarts": sum(victim in install.backends for victim in victims),
    }


async def run(effort: Effort) -> Figures:
    setups = {"sqlite": await drill(effort, scaled_out=False), "postgresql": await drill(effort, scaled_out=True)}
    totals = Counter(setups["sqlite"])
    totals.update(setups["postgresql"])
    return {**totals, **setups}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.drill", description="Kills servers under load, and checks that no roll is lost."
    )
    parser.add_argument("--json", action="store_true", help="print the counts as one JSON object")
    parser.add_argument("--quick", action="store_true", help="a short drill, with each kind of fault")
    options = parser.parse_args()
    if not backends.are_installed():
        sys.exit(backends.MISSING)
    counts = asyncio.run(run(QUICK if options.quick else FULL))
    print(json.dumps(counts) if options.json else "\n".join(f"{name}: {count}" for name, count in counts.items()))
    sys.exit(any(counts[name] for name in MUST_BE_ZERO))
