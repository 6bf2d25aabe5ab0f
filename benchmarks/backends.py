"""A private PostgreSQL and Redis, from the system's binaries, in a scratch folder."""

import asyncio
import os
import secrets
import shutil
import signal
import subprocess
from pathlib import Path
from typing import Any

from benchmarks.processes import HOST, Process, free_port

MISSING = "PostgreSQL and Redis are not both installed. On Debian: apt install postgresql redis-server"


def program(name: str) -> str:
    """Debian keeps PostgreSQL's server off the PATH."""
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return shutil.which(name, path=os.pathsep.join([*map(str, folders), *os.get_exec_path()])) or ""


def are_installed() -> bool:
    return all(map(program, ("initdb", "postgres", "redis-server")))


class PostgreSQL(Process):
    """With its default settings, so every commit is on disk."""

    def __init__(self, folder: Path) -> None:
        home, port, password = folder / "postgresql", free_port(), secrets.token_hex()
        home.mkdir(mode=0o700)
        (home / "password").write_text(password)
        options: dict[str, Any] = {"cwd": home}
        if os.geteuid() == 0:  # it refuses to run as root
            options |= {"user": "postgres", "group": "postgres", "extra_groups": []}
            folder.chmod(0o711)
            for path in (home, home / "password"):
                shutil.chown(path, "postgres")
        setup = ["--username=prival", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--no-locale"]
        subprocess.run([program("initdb"), "--no-sync", *setup, "data"], check=True, stdout=subprocess.PIPE, **options)
        command = [program("postgres"), "-D", "data", "-h", HOST, "-p", str(port), "-k", ""]
        super().__init__(command, port, folder / "postgresql.log", **options)
        self.url = f"postgresql://prival:{password}@{HOST}:{port}/postgres"

    async def is_ready(self) -> bool:
        command = [program("pg_isready"), "--quiet", f"--host={HOST}", f"--port={self.port}"]
        return await asyncio.to_thread(subprocess.call, command) == 0

    async def stop(self) -> None:
        """As in a crash, with no checkpoint; but unlike SIGKILL this also ends its workers."""
        await self.end(signal.SIGQUIT)


class Redis(Process):
    """It keeps nothing across a restart."""

    def __init__(self, folder: Path) -> None:
        port = free_port()
        command = [program("redis-server"), "--bind", HOST, "--port", str(port), "--save", ""]
        super().__init__(command, port, folder / "redis.log", cwd=folder)
        self.url = f"redis://{HOST}:{port}/0"
