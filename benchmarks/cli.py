import argparse
import asyncio
import gc
import json
import os
import platform
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from time import perf_counter

from benchmarks import backends
from benchmarks.delivery import latency, record_floor, throughput
from benchmarks.figures import Figures, progress
from benchmarks.growth import growth
from benchmarks.installs import Install, installed
from benchmarks.people import Person, Table, expect_ok
from benchmarks.phones import on_phones
from benchmarks.play import bystander, mixed_memory, moves
from benchmarks.pools import DICE, own_rules
from benchmarks.processes import Process

# What each figure must reach, and what it aims for. Only throughput is better when higher.
TARGETS = {
    "floor_ratio_6": (9, 5),
    "floor_ratio_100": (3, 2),
    "floor_ratio_1000": (1.5, 1.2),
    "throughput_of_floor": (0.045, 0.08),
    "exchange_ratio": (2, 1.3),
    "answer_ratio": (2, 1.2),
    "counter_ratio": (2, 1.2),
    "turn_ratio": (2, 1.2),
    "big_table_ratio": (2, 1.2),
    "big_dashboard_ratio": (3, 2),
    "bystander_ratio": (15, 5),
    "pool_ratio": (1.5, 1.1),
    "preset_odds_ms": (50, 20),
    "tap_to_card_ms": (110, 80),
    "form_ms": (120, 80),
    "first_load_kb": (120, 80),
    "idle_cores": (0.08, 0.04),
    "socket_kib": (40, 25),
    "growth_ratio": (1.3, 1.0),
    "stats_growth_ratio": (10, 2),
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
    "small": {"cast": 5},
    "big": {"cast": 50},
    "limits": {"cast": 1000, "seats": 200},
    "mixed": {"cast": 5},
    "pool": {"pool": DICE},
    "phones": {"rolls": 100},
}


@dataclass(frozen=True)
class Effort:
    rolls_by_viewers: dict[int, int]
    club_rolls: int
    samples: int
    taps: int
    mixed_moves: int


FULL = Effort({6: 300, 100: 100, 1000: 100}, club_rolls=10_000, samples=40, taps=20, mixed_moves=10_000)
QUICK = Effort({6: 60, 100: 30, 1000: 15}, club_rolls=600, samples=10, taps=8, mixed_moves=50)


@dataclass(frozen=True)
class Bench:
    install: Install
    tables: dict[str, list[Table]]
    floor: Process
    effort: Effort

    def __getitem__(self, name: str) -> Table:
        return self.tables[name][0]


@dataclass(frozen=True)
class Part:
    """A step of the run, the keys that it gives and the campaigns that it needs."""

    title: str
    keys: tuple[str, ...]
    campaigns: tuple[str, ...]
    measure: Callable[[Bench], Awaitable[Figures]]


def _latency(viewers: int) -> Part:
    return Part(
        f"{viewers} viewers",
        (f"floor_ratio_{viewers}",),
        (str(viewers),),
        lambda on: latency(on[str(viewers)], on.floor, viewers, on.effort.rolls_by_viewers[viewers]),
    )


PARTS = (
    Part(
        "200 tables at once",
        ("throughput_of_floor", "socket_kib", "idle_cores"),
        ("club",),
        lambda on: throughput(on.install, on.tables["club"], on.floor, on.effort.club_rolls),
    ),
    *map(_latency, (6, 100, 1000)),
    Part(
        "moves",
        ("exchange_ratio", "answer_ratio", "counter_ratio", "turn_ratio", "big_table_ratio", "big_dashboard_ratio"),
        ("plain", "small", "big"),
        lambda on: moves(on["plain"], on["small"], on["big"], on.effort.samples),
    ),
    Part(
        "mixed moves",
        ("mixed_memory_mib",),
        ("mixed",),
        lambda on: mixed_memory(on.install, on["mixed"], on.effort.mixed_moves),
    ),
    Part(
        "long campaigns",
        ("growth_ratio", "stats_growth_ratio"),
        ("short", "middling", "long"),
        lambda on: growth(on["short"], on["middling"], on["long"], on.effort.samples),
    ),
    Part(
        "own rules",
        ("pool_ratio", "preset_odds_ms"),
        ("plain", "pool"),
        lambda on: own_rules(on.install, on["plain"], on["pool"], on.effort.samples),
    ),
    Part(
        "Chromium",
        ("first_load_kb", "tap_to_card_ms", "form_ms"),
        ("phones",),
        lambda on: on_phones(on["phones"], on.effort.taps),
    ),
    Part(
        "beside a table at the limits",
        ("bystander_ratio",),
        ("plain", "limits"),
        lambda on: bystander(on["plain"], on["limits"], on.effort.samples),
    ),
    Part("a restart", ("serve_to_first_page_s",), ("short",), lambda on: restart(on.install, on["short"].players[0])),
)


async def restart(install: Install, person: Person) -> Figures:
    """From starting `serve` on a data folder that it has used before, to a whole campaign page."""
    server = next(each for each in install.servers if each.port == person.connection.port)
    person.connection.close()
    await server.stop()
    start = perf_counter()
    await server.start()
    expect_ok(await person.get(person.address))
    return {"serve_to_first_page_s": round(perf_counter() - start, 2)}


async def measure(parts: list[Part], effort: Effort, *, scaled_out: bool) -> Figures:
    progress("PostgreSQL and Redis, two processes" if scaled_out else "SQLite, one process")
    needed, figures = {"warm_up"}.union(*(part.campaigns for part in parts)), Figures()
    async with installed(scaled_out=scaled_out) as install:
        progress("  making campaigns")
        tables = await install.seed(**{name: plan for name, plan in CAMPAIGNS.items() if name in needed})
        async with await record_floor(install, tables["warm_up"][0]) as floor:
            for part in parts:
                progress(f"  {part.title}")
                figures |= await part.measure(Bench(install, tables, floor, effort))
    return figures


async def run(parts: list[Part], *, quick: bool) -> Figures:
    machine = {"cores": os.cpu_count(), "python": platform.python_version(), "load_before": os.getloadavg()[0]}
    figures = await measure(parts, QUICK if quick else FULL, scaled_out=False)
    scaled_out = None
    if not quick:
        if backends.are_installed():
            scaled_out = await measure(parts, FULL, scaled_out=True)
        else:
            progress(backends.MISSING)
    first = {key: figures[key] for key in TARGETS if key in figures}
    return first | figures | {"postgresql": scaled_out, "machine": machine}


def report(figures: Figures) -> Iterator[str]:
    scaled_out = figures["postgresql"] or {}
    yield f"{'':22}{'SQLite':>8}{'PostgreSQL':>12}{'must':>8}{'aim':>8}"
    for key, (must, aim) in TARGETS.items():
        if key not in figures:
            continue
        is_met = figures[key] >= must if aim > must else figures[key] <= must
        yield f"{key:22}{figures[key]:>8}{scaled_out.get(key, '-'):>12}{must:>8}{aim:>8}{'' if is_met else '  missed'}"
    for name, each in (("SQLite", figures), ("PostgreSQL", scaled_out)):
        yield from (f"{name} {key}: {json.dumps(each[key])}" for key in each if key not in (*TARGETS, "postgresql"))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Measures Prival beside the floor.")
    parser.add_argument("--json", action="store_true", help="print the figures as one JSON object")
    parser.add_argument("--quick", action="store_true", help="take fewer samples, and on SQLite alone")
    keys = [key for part in PARTS for key in part.keys]
    parser.add_argument(
        "--only", nargs="+", choices=keys, default=keys, metavar="KEY", help=f"measure just these: {', '.join(keys)}"
    )
    options = parser.parse_args()
    gc.set_threshold(1_000_000)  # the client's own pauses are not the server's
    figures = asyncio.run(run([part for part in PARTS if set(part.keys) & set(options.only)], quick=options.quick))
    print(json.dumps(figures) if options.json else "\n".join(report(figures)))
