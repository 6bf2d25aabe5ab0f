"""Prival beside the floor. The two take turns, so that whatever else the machine does falls on both."""

import asyncio
import json
import sys
from dataclasses import replace
from time import perf_counter

from benchmarks.audiences import Audience, watching
from benchmarks.connections import Connection
from benchmarks.figures import Figures, ratio, spread
from benchmarks.installs import Install
from benchmarks.people import Table
from benchmarks.processes import Process, free_port

WARM_UP = 10  # rolls
PAUSE = 0.005  # seconds between rolls, so that each finds the server at rest
BEAT = 15  # seconds between a page's pings: BEAT_MS in static/js/connection.js
ROLLS_A_ROUND = 5  # at each table


async def record_floor(install: Install, table: Table) -> Process:
    """A floor that sends the very bytes of one of Prival's rolls. The rolls also warm Prival up."""
    async with watching([table], len(table.people)) as (audience,):
        for _ in range(WARM_UP):
            await audience.roll()
    frames = {"gm_frame" if person.is_gm else "player_frame": frame for person, frame in audience.frames}
    sample, port = install.folder / "floor.json", free_port()
    sample.write_text(json.dumps(frames | {"reply": audience.reply.body.hex()}))
    command = [sys.executable, "-m", "benchmarks.floor", str(port), str(sample)]
    return Process(command, port, install.folder / "floor.log")


def on_floor(table: Table, floor: Process) -> Table:
    return replace(table, people=[replace(person, connection=Connection(floor.port)) for person in table.people])


async def latency(table: Table, floor: Process, viewers: int, rolls: int) -> Figures:
    ours, floors = [], []
    async with watching([table], viewers) as (real,), watching([on_floor(table, floor)], viewers) as (bare,):
        for _ in range(WARM_UP + rolls):
            ours.append(await real.roll())
            await asyncio.sleep(PAUSE)
            floors.append(await bare.roll())
            await asyncio.sleep(PAUSE)
    ours, floors = ours[WARM_UP:], floors[WARM_UP:]
    return {
        f"floor_ratio_{viewers}": ratio(ours, floors),
        f"latency_{viewers}": {"prival": spread(ours), "floor": spread(floors)},
    }


class Load:
    """One side of the throughput run."""

    def __init__(self, processes: list[Process]) -> None:
        self.processes = processes
        self.memory_before = self.memory_kib
        self.delays: list[float] = []
        self.seconds = self.cpu_seconds = 0.0

    @property
    def memory_kib(self) -> int:
        return sum(process.memory_kib for process in self.processes)

    @property
    def rate(self) -> float:
        return len(self.delays) / self.seconds

    def _cpu(self) -> float:
        return sum(process.cpu_seconds for process in self.processes)

    async def idle(self, audiences: list[Audience]) -> Figures:
        """What a viewer costs while no one rolls."""
        sockets = [socket for audience in audiences for socket in audience.sockets]
        kib, before = (self.memory_kib - self.memory_before) / len(sockets), self._cpu()
        start = perf_counter()
        for index, socket in enumerate(sockets):
            await asyncio.sleep(start + BEAT * index / len(sockets) - perf_counter())
            await socket.send("ping")
        cores = (self._cpu() - before) / (perf_counter() - start)
        return {"socket_kib": round(kib, 1), "cores_per_1000_viewers": round(cores * 1000 / len(sockets), 3)}

    async def round(self, audiences: list[Audience], rolls: int) -> None:
        """All tables at once; each rolls again when its last roll has reached everyone."""

        async def play(audience: Audience) -> None:
            self.delays.extend([await audience.roll() for _ in range(rolls)])

        start, before = perf_counter(), self._cpu()
        await asyncio.gather(*map(play, audiences))
        self.seconds += perf_counter() - start
        self.cpu_seconds += self._cpu() - before

    def figures(self) -> Figures:
        cpu_ms = round(1000 * self.cpu_seconds / len(self.delays), 2)
        return {"rolls_a_second": round(self.rate, 1), "cpu_ms_a_roll": cpu_ms, **spread(self.delays)}


async def throughput(install: Install, tables: list[Table], floor: Process, rolls: int) -> Figures:
    """It runs first: memory that another run has freed would hide what the sockets take."""
    ours, floors, seats = Load(install.servers), Load([floor]), len(tables[0].people)
    async with watching(tables, seats) as real, watching([on_floor(each, floor) for each in tables], seats) as bare:
        idle = dict(zip(("prival", "floor"), await asyncio.gather(ours.idle(real), floors.idle(bare)), strict=True))
        at_rest = ours.memory_kib
        each = min(ROLLS_A_ROUND, rolls // len(tables))
        while len(ours.delays) < rolls:
            await ours.round(real, each)
            await floors.round(bare, each)
        memory = {"started": ours.memory_before, "with_viewers": at_rest, f"after_{rolls}_rolls": ours.memory_kib}
    return {
        "throughput_of_floor": round(ours.rate / floors.rate, 4),
        "throughput": {"prival": ours.figures(), "floor": floors.figures()},
        "socket_kib": idle["prival"]["socket_kib"],
        "idle_cores": idle["prival"]["cores_per_1000_viewers"],
        "idle": idle,
        "memory_mib": {name: round(kib / 1024) for name, kib in memory.items()},
    }
