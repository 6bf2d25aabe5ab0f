"""Breaks the install, and keeps count of the failures that no outage explains."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from time import monotonic

from benchmarks.connections import PATIENCE, Connection, Reply
from benchmarks.figures import progress
from benchmarks.installs import Install
from benchmarks.people import Person
from benchmarks.processes import Process

RETRY_SECONDS = 0.3


@dataclass
class Outage:
    ports: list[int]
    end: float = math.inf


class Faults:
    def __init__(self, install: Install) -> None:
        self.servers = install.servers
        self.outages: list[Outage] = []
        self.server_errors = 0

    async def strike(self, victim: Process, seconds: float) -> None:
        """The outage lasts until /healthz is well again. One server's death is no excuse for the other."""
        ports = [victim.port] if victim in self.servers else [server.port for server in self.servers]
        outage = Outage(ports)
        self.outages.append(outage)
        await victim.stop()
        await asyncio.sleep(seconds)
        await victim.start()
        async with asyncio.timeout(PATIENCE):
            for port in ports:
                while not await _is_healthy(port):
                    await asyncio.sleep(0.1)
        outage.end = monotonic()

    def failed(self, person: Person, since: float, what: object) -> Person:
        """Notes a failure, and gives the person on the next process, as a proxy would."""
        port, ports = person.connection.port, [server.port for server in self.servers]
        if not any(port in outage.ports and outage.end >= since for outage in self.outages):
            self.server_errors += 1
            progress(f"  outside an outage: {what}")
        person.connection.close()
        return replace(person, connection=Connection(ports[(ports.index(port) + 1) % len(ports)]))

    async def insist(self, person: Person, request: Callable[[Person], Awaitable[Reply]]) -> Reply:
        """Sends the same request again and again, until it is acknowledged."""
        while True:
            since = monotonic()
            try:
                reply = await request(person)
            except OSError as error:
                person = self.failed(person, since, error)
            else:
                if reply.status in (200, 204):
                    return reply
                person = self.failed(person, since, f"{reply.status} {reply.text[:200]}")
            await asyncio.sleep(RETRY_SECONDS)


async def _is_healthy(port: int) -> bool:
    connection = Connection(port)
    with suppress(OSError):
        reply = await connection.request("GET", "/healthz", {})
        connection.close()
        return reply.status == 200
    return False
