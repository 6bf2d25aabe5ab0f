"""A throwaway Prival: one process on SQLite, or two on PostgreSQL and Redis."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.backends import PostgreSQL, Redis
from benchmarks.people import Table
from benchmarks.processes import ROOT, Process, free_port

OWN_SETTINGS = ("PRIVAL_", "DATABASE_URL", "REDIS_URL")  # never inherited: they may name a real install


@dataclass
class Install:
    folder: Path
    environment: dict[str, str]
    backends: list[Process] = field(default_factory=list)
    servers: list[Process] = field(default_factory=list)

    async def call(self, function: str, **arguments: Any) -> Any:
        """Runs a function in a Django process of its own, on this install's database."""
        command = [sys.executable, "-m", "benchmarks.in_django", function, json.dumps(arguments)]
        return json.loads(await asyncio.to_thread(subprocess.check_output, command, env=self.environment, cwd=ROOT))

    async def seed(self, **plans: dict[str, int]) -> dict[str, list[Table]]:
        made = await self.call("benchmarks.seed.seed", **plans)
        ports = [server.port for server in self.servers]
        return {name: [Table.seated(each, ports) for each in tables] for name, tables in made.items()}


def environment_in(folder: Path) -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.startswith(OWN_SETTINGS)} | {
        "DJANGO_SETTINGS_MODULE": "prival.settings",
        "PRIVAL_DATA": str(folder / "data"),
        "PRIVAL_RATE_LIMITS": "off",  # no person rolls this fast
    }


@asynccontextmanager
async def installed(*, scaled_out: bool) -> AsyncIterator[Install]:
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="prival-")))
        environment = environment_in(folder)
        install = Install(folder, environment)
        if scaled_out:
            database = await stack.enter_async_context(PostgreSQL(folder))
            redis = await stack.enter_async_context(Redis(folder))
            environment |= {"DATABASE_URL": database.url, "REDIS_URL": redis.url}
            install.backends = [database, redis]
        for number in range(2 if scaled_out else 1):
            port = free_port()
            command = [sys.executable, "-m", "prival", "serve", "--port", str(port)]
            server = Process(command, port, folder / f"server-{number}.log", env=environment)
            install.servers.append(await stack.enter_async_context(server))
        yield install
