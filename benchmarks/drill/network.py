"""A loopback proxy that treats one phone's POSTs as a bad network would."""

import asyncio
from contextlib import suppress
from enum import Enum, auto
from typing import Self

from benchmarks.processes import HOST

DELAY_SECONDS = 0.5  # each way


class Mishap(Enum):
    DELAY = auto()
    STALL_REQUEST = auto()
    STALL_REPLY = auto()
    CUT_REQUEST = auto()
    CUT_REPLY = auto()


class Network:
    """After a stall or a cut nothing more of that exchange passes until `mend` is called."""

    def __init__(self, server_port: int) -> None:
        self.server_port = server_port
        self.mishap: Mishap | None = None  # for the next POST
        self.has_struck = asyncio.Event()
        self._is_mended = asyncio.Event()
        self._is_cut = False
        self._ends: set[asyncio.StreamWriter] = set()

    async def __aenter__(self) -> Self:
        self._listener = await asyncio.start_server(self._connect, HOST, 0)
        self.origin = f"http://{HOST}:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *error: object) -> None:
        self._listener.close()
        self._cut()

    def plan(self, mishap: Mishap) -> None:
        self.mishap = mishap
        self.has_struck.clear()
        self._is_mended.clear()

    def mend(self) -> None:
        self._is_cut = False
        self._is_mended.set()

    def _cut(self) -> None:
        """Every connection goes, the socket's too, and new ones are refused."""
        self._is_cut = True
        for end in self._ends:
            end.transport.abort()

    async def _connect(self, from_phone: asyncio.StreamReader, to_phone: asyncio.StreamWriter) -> None:
        if self._is_cut:
            to_phone.transport.abort()
            return
        from_server, to_server = await asyncio.open_connection(HOST, self.server_port)
        ends = {to_phone, to_server}
        self._ends |= ends
        awaiting_reply: list[Mishap] = []

        async def requests() -> None:
            while data := await from_phone.read(65536):
                if data.startswith(b"POST ") and (mishap := self.mishap):
                    self.mishap = None
                    awaiting_reply.append(mishap)
                    await self._strike(mishap, stall=Mishap.STALL_REQUEST, cut=Mishap.CUT_REQUEST)
                to_server.write(data)

        async def replies() -> None:
            while data := await from_server.read(65536):
                if awaiting_reply:
                    await self._strike(awaiting_reply.pop(), stall=Mishap.STALL_REPLY, cut=Mishap.CUT_REPLY)
                to_phone.write(data)

        relays = [asyncio.create_task(relay()) for relay in (requests, replies)]
        await asyncio.wait(relays, return_when=asyncio.FIRST_COMPLETED)
        self._ends -= ends
        for end in ends:
            end.close()
        for relay in relays:
            relay.cancel()
            with suppress(OSError, asyncio.CancelledError):
                await relay

    async def _strike(self, mishap: Mishap, *, stall: Mishap, cut: Mishap) -> None:
        if mishap is Mishap.DELAY:
            self.has_struck.set()
            await asyncio.sleep(DELAY_SECONDS)
        elif mishap is stall:
            self.has_struck.set()
            await self._is_mended.wait()
        elif mishap is cut:
            self.has_struck.set()
            self._cut()
            raise ConnectionResetError
