import argparse
import asyncio
import json
import sys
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

PLAYERS, DEVICES = 10, 5
WRITERS = PLAYERS * DEVICES
VIEWERS = 4  # the GM and three of the players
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
    setup = "Two processes" if scaled_out else "One process"
    async with installed(scaled_out=scaled_out) as install:
        (table,) = (await install.seed(drill={"seats": PLAYERS + 1, "characters": PLAYERS}))["drill"]
        faults, luck = Faults(install), Random(0)
        devices = [player.on_another_device() for player in table.players for _ in range(DEVICES)]
        writers = Writers(table.people[0], devices, faults, luck)
        pages = [OpenPage(person, faults) for person in table.people[:VIEWERS]]
        victims = [*islice(cycle(install.servers), effort.kills), *install.backends * effort.restarts]
        luck.shuffle(victims)
        out_of_step = set()
        async with asyncio.TaskGroup() as group:
            await asyncio.gather(*(page.load() for page in pages))
            watching = [group.create_task(page.keep_up()) for page in pages]
            for victim in victims:
                await play_round(writers, victim, effort.rolls_a_round)
                out_of_step |= {page for page in pages if page not in out_of_step and not await catches_up(page)}
                progress(f"{setup}: {victim.log.stem} came back; {len(writers.told)} rolls acknowledged")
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
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(drill(effort, scaled_out=scaled_out)) for scaled_out in (False, True)]
    embedded, scaled_out = (task.result() for task in tasks)
    totals = {name: embedded[name] + scaled_out[name] for name in embedded}
    return totals | {"sqlite": embedded, "postgresql": scaled_out}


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
