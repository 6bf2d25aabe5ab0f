import argparse
import asyncio
import json
import sys
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random
from time import monotonic

from benchmarks import backends
from benchmarks.drill import neighbours, tappers
from benchmarks.drill.faults import Faults
from benchmarks.drill.viewers import OpenPage
from benchmarks.drill.writers import Writers, wrong_counters
from benchmarks.figures import Figures, progress
from benchmarks.installs import Install, installed
from benchmarks.people import Table
from benchmarks.processes import Process

PLAYERS, DEVICES = 10, 5
WRITERS = PLAYERS * DEVICES
VIEWERS = 4  # the GM and three of the players
POINTS = 5000  # СТР and hit points on each sheet: more than can be lost
MUST_BE_ZERO = (
    "lost",
    "doubled",
    "counters_wrong",
    "blows_wrong",
    "hit_points_wrong",
    "viewers_out_of_step",
    "server_errors",
    "stalled_rolls",
)
CATCH_UP_SECONDS = 30  # who is online is renewed within this, even after Redis forgot it
ROUND_SECONDS = 180


@dataclass(frozen=True)
class Effort:
    """For each of the two set-ups."""

    kills: int
    restarts: int  # of each backend, where there are any
    rolls_a_round: int
    real_pages: int
    rounds_of_mishaps: int  # for each real page


FULL = Effort(kills=10, restarts=2, rolls_a_round=420, real_pages=2, rounds_of_mishaps=3)
QUICK = Effort(kills=2, restarts=1, rolls_a_round=120, real_pages=1, rounds_of_mishaps=1)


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


async def kill_under_load(install: Install, table: Table, effort: Effort) -> dict[str, int]:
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
            progress(f"{name_of(install)}: {victim.log.stem} came back; {len(writers.told)} rolls acknowledged")
        for task in watching:
            task.cancel()
    stored = await install.call("benchmarks.drill.ledger.ledger", address=table.people[0].address)
    if faults.server_errors:
        progress("\n".join(server.log.read_text()[-4000:] for server in install.servers))
    return writers.audit(stored["rolls"]) | {
        **writers.brawlers.audit(POINTS, stored),
        "counter_moves": writers.counter_moves,
        "counters_wrong": wrong_counters(POINTS, writers.spent, stored["points"]),
        "viewers_out_of_step": sum(page in out_of_step or page.has_gaps(stored["rolls"]) for page in pages),
        "server_errors": faults.server_errors,
        "kills": sum(victim in install.servers for victim in victims),
        "backend_restarts": sum(victim in install.backends for victim in victims),
    }


async def tap_real_pages(install: Install, table: Table, effort: Effort) -> dict[str, int]:
    is_level = await tappers.tap_on_bad_networks(table.players, effort.rounds_of_mishaps)
    stored = await install.call("benchmarks.drill.ledger.ledger", address=table.people[0].address)
    spent = {tapper.person.seat: tapper.points_spent for tapper in is_level}
    progress(f"{name_of(install)}: the real pages have met every mishap")
    return tappers.audit(list(is_level), stored["rolls"]) | {
        "counters_wrong": wrong_counters(POINTS, spent, stored["points"]),
        "viewers_out_of_step": sum(not each for each in is_level.values()),
    }


def name_of(install: Install) -> str:
    return "postgresql" if install.backends else "sqlite"


async def drill(stack: AsyncExitStack, effort: Effort, *, scaled_out: bool) -> tuple[Counter[str], Table, Table]:
    """Leaves the install running, with a heavy table and a neighbour for it."""
    install = await stack.enter_async_context(installed(scaled_out=scaled_out))
    tables = await install.seed(
        crowd={"seats": PLAYERS + 1, "characters": PLAYERS, "points": POINTS},
        phones={"seats": effort.real_pages + 1, "characters": effort.real_pages, "points": POINTS},
        heavy={"rolls": neighbours.ROLLS},
        neighbour={},
    )
    counts = Counter(await kill_under_load(install, tables["crowd"][0], effort))
    counts.update(await tap_real_pages(install, tables["phones"][0], effort))
    return counts, tables["heavy"][0], tables["neighbour"][0]


async def run(effort: Effort) -> Figures:
    setups: dict[str, Figures] = {}
    async with AsyncExitStack() as stack:
        async with asyncio.TaskGroup() as group:
            drills = {
                "sqlite": group.create_task(drill(stack, effort, scaled_out=False)),
                "postgresql": group.create_task(drill(stack, effort, scaled_out=True)),
            }
        for name, task in drills.items():  # this part is timed, so it has the machine to itself
            counts, heavy, neighbour = task.result()
            setups[name] = dict(counts) | await neighbours.beside_heavy_work(heavy, neighbour)
            progress(f"{name}: a neighbour's rolls are timed")
    first, second = setups.values()
    return {name: (max if name.endswith("_ms") else sum)((first[name], second[name])) for name in first} | setups


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.drill",
        description="Kills servers and cuts networks, and checks that nothing is lost, doubled or stalled.",
    )
    parser.add_argument("--json", action="store_true", help="print the counts as one JSON object")
    parser.add_argument("--quick", action="store_true", help="a short drill, with each kind of fault")
    options = parser.parse_args()
    if not backends.are_installed():
        sys.exit(backends.MISSING)
    counts = asyncio.run(run(QUICK if options.quick else FULL))
    print(json.dumps(counts) if options.json else "\n".join(f"{name}: {count}" for name, count in counts.items()))
    sys.exit(any(counts[name] for name in MUST_BE_ZERO))
