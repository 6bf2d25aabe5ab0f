import argparse
import asyncio
import gc
import json
import os
import platform
from collections.abc import Iterator
from dataclasses import dataclass
from time import perf_counter

from benchmarks import backends
from benchmarks.delivery import latency, record_floor, throughput
from benchmarks.figures import Figures, progress
from benchmarks.growth import growth
from benchmarks.installs import Install, installed
from benchmarks.people import Person, expect_ok
from benchmarks.phones import on_phones
from benchmarks.pools import DICE, own_rules

# What each figure must reach, and what it aims for. Only throughput is better when higher.
TARGETS = {
    "floor_ratio_6": (12, 5),
    "floor_ratio_100": (4, 2),
    "floor_ratio_1000": (1.6, 1.2),
    "throughput_of_floor": (0.04, 0.1),
    "socket_kib": (40, 25),
    "growth_ratio": (1.3, 1.05),
    "stats_growth_ratio": (10, 3),
    "pool_ratio": (1.5, 1.2),
    "preset_odds_ms": (50, 20),
    "first_load_kb": (120, 80),
    "tap_to_card_ms": (150, 60),
}
CAMPAIGNS = {
    "warm_up": {},
    "club": {"count": 200},
    "6": {},
    "100": {"seats": 100},
    "1000": {"seats": 200},  # the most that a campaign holds
    "short": {"rolls": 100},
    "middling": {"rolls": 10_000},
    "long": {"rolls": 100_000},
    "plain": {},
    "pool": {"pool": DICE},
    "phones": {"rolls": 100},
}


@dataclass(frozen=True)
class Effort:
    rolls_by_viewers: dict[int, int]
    club_rolls: int
    growth_samples: int
    taps: int


FULL = Effort({6: 300, 100: 100, 1000: 100}, club_rolls=10_000, growth_samples=40, taps=20)
QUICK = Effort({6: 100, 100: 40, 1000: 20}, club_rolls=1000, growth_samples=20, taps=8)


async def restart(install: Install, person: Person) -> Figures:
    """From starting `serve` on a data folder that it has used before, to a whole campaign page."""
    server = next(each for each in install.servers if each.port == person.connection.port)
    person.connection.close()
    await server.stop()
    start = perf_counter()
    await server.start()
    expect_ok(await person.get(person.address))
    return {"serve_to_first_page_s": round(perf_counter() - start, 2)}


async def measure(effort: Effort, *, scaled_out: bool) -> Figures:
    progress("PostgreSQL and Redis, two processes" if scaled_out else "SQLite, one process")
    async with installed(scaled_out=scaled_out) as install:
        progress("  making campaigns")
        tables = await install.seed(**CAMPAIGNS)
        async with await record_floor(install, tables["warm_up"][0]) as floor:
            progress("  200 tables at once")
            figures = await throughput(install, tables["club"], floor, effort.club_rolls)
            for viewers, rolls in effort.rolls_by_viewers.items():
                progress(f"  {viewers} viewers")
                figures |= await latency(tables[str(viewers)][0], floor, viewers, rolls)
        progress("  long campaigns")
        figures |= await growth(tables["short"][0], tables["middling"][0], tables["long"][0], effort.growth_samples)
        progress("  own rules")
        figures |= await own_rules(install, tables["plain"][0], tables["pool"][0], effort.growth_samples)
        progress("  Chromium")
        figures |= await on_phones(tables["phones"][0], effort.taps)
        return figures | await restart(install, tables["short"][0].players[0])


async def run(*, quick: bool) -> Figures:
    machine = {"cores": os.cpu_count(), "python": platform.python_version(), "load_before": os.getloadavg()[0]}
    figures = await measure(QUICK if quick else FULL, scaled_out=False)
    scaled_out = None
    if not quick:
        if backends.are_installed():
            scaled_out = await measure(QUICK, scaled_out=True)
        else:
            progress(backends.MISSING)
    return {key: figures[key] for key in TARGETS} | figures | {"postgresql": scaled_out, "machine": machine}


def report(figures: Figures) -> Iterator[str]:
    scaled_out = figures["postgresql"] or {}
    yield f"{'':22}{'SQLite':>8}{'PostgreSQL':>12}{'must':>8}{'aim':>8}"
    for key, (must, aim) in TARGETS.items():
        is_met = figures[key] >= must if aim > must else figures[key] <= must
        yield f"{key:22}{figures[key]:>8}{scaled_out.get(key, '-'):>12}{must:>8}{aim:>8}{'' if is_met else '  missed'}"
    for name, each in (("SQLite", figures), ("PostgreSQL", scaled_out)):
        yield from (f"{name} {key}: {json.dumps(each[key])}" for key in each if key not in (*TARGETS, "postgresql"))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Measures Prival beside the floor.")
    parser.add_argument("--json", action="store_true", help="print the figures as one JSON object")
    parser.add_argument("--quick", action="store_true", help="take fewer samples, and on SQLite alone")
    options = parser.parse_args()
    gc.set_threshold(1_000_000)  # the client's own pauses are not the server's
    figures = asyncio.run(run(quick=options.quick))
    print(json.dumps(figures) if options.json else "\n".join(report(figures)))
