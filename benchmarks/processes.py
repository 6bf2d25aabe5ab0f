"""A child process that listens on loopback. Only such children are ever signalled."""

import asyncio
import os
import signal
import socket
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

HOST = "127.0.0.1"
ROOT = Path(__file__).resolve().parent.parent
START_SECONDS = 120


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return int(probe.getsockname()[1])


class Process:
    def __init__(self, command: Sequence[str], port: int, log: Path, **options: Any) -> None:
        self.command, self.port, self.log = command, port, log
        self.options = {"cwd": ROOT} | options
        self._child: subprocess.Popen[Any] | None = None

    async def __aenter__(self) -> Self:
        try:
            await self.start()
        except BaseException:
            await self.stop()
            raise
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.stop()

    async def start(self) -> None:
        with self.log.open("ab") as log:
            self._child = subprocess.Popen(self.command, stdout=log, stderr=log, **self.options)
        deadline = time.monotonic() + START_SECONDS
        while not await self.is_ready():
            if self._child.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{' '.join(self.command)} did not start:\n{self.log.read_text()[-2000:]}")
            await asyncio.sleep(0.02)

    async def is_ready(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.port)) == 0

    async def stop(self) -> None:
        await self.end(signal.SIGKILL)

    async def end(self, how: signal.Signals) -> None:
        if self._child:
            self._child.send_signal(how)
            await asyncio.to_thread(self._child.wait)

    @property
    def memory_kib(self) -> int:
        return int(self._proc("statm").split()[1]) * os.sysconf("SC_PAGE_SIZE") // 1024

    @property
    def cpu_seconds(self) -> float:
        user, system = self._proc("stat").rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def _proc(self, name: str) -> str:
        assert self._child is not None
        return Path(f"/proc/{self._child.pid}/{name}").read_text()
