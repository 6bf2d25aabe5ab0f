"""The open pages of one table, and the time that a roll takes to reach the last of them."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from itertools import cycle, islice
from time import perf_counter

from websockets.asyncio.client import ClientConnection

from benchmarks.connections import PATIENCE, Reply
from benchmarks.moves import FollowUp, Move
from benchmarks.people import Person, Table, expect_ok

CARD = "data-roll="
OF_EVENTS = re.compile(r'\{"cursor": \d')  # a frame that tells only who is online has none
ARRIVING_TOGETHER = 8
QUIET_SECONDS = 1  # for the news of who came online to pass


class Audience:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.sockets: list[ClientConnection] = []
        self.frames: list[tuple[Person, str]] = []  # of the latest roll
        self.reply: Reply
        self._rollers = cycle(table.players)
        self._readers: list[asyncio.Task[None]] = []
        self._everyone_has_it: asyncio.Future[float]
        self._gms_frame: asyncio.Future[str] | None = None  # while a move is awaited

    async def admit(self, person: Person, door: asyncio.Semaphore) -> None:
        async with door:
            socket = await person.open_socket(self.table.cursor)
            self.sockets.append(socket)
            await socket.recv()
        self._readers.append(asyncio.create_task(self._read(person, socket)))

    async def _read(self, person: Person, socket: ClientConnection) -> None:
        async for frame in socket:
            assert isinstance(frame, str)
            if OF_EVENTS.match(frame) if self._gms_frame else CARD in frame:
                self.frames.append((person, frame))
                if self._gms_frame and person.is_gm:
                    self._gms_frame.set_result(frame)
                if len(self.frames) == len(self.sockets):
                    self._everyone_has_it.set_result(perf_counter())

    async def roll(self) -> float:
        """Seconds from the POST to the last viewer's card. It also waits for the reply, off the clock."""
        self.frames, self._everyone_has_it = [], asyncio.get_running_loop().create_future()
        start = perf_counter()
        self.reply = expect_ok(await next(self._rollers).roll(**self.table.check))
        async with asyncio.timeout(PATIENCE):
            end = await self._everyone_has_it
        if self.reply.is_gzipped:  # the floor's is not labelled: it is a recording, with nothing to check
            self._check_cards()
        return end - start

    async def play(self, move: Move, follow_up: FollowUp) -> float:
        loop = asyncio.get_running_loop()
        self.frames, self._everyone_has_it = [], loop.create_future()
        gms_frame = self._gms_frame = loop.create_future()
        start = perf_counter()
        async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as group:
            group.create_task(move.send())
            await follow_up(await gms_frame)
            await self._everyone_has_it
            end = perf_counter()
        self._gms_frame = None
        return end - start

    def _check_cards(self) -> None:
        (uid,) = re.findall(r'data-roll="(\w+)"', self.reply.text)
        if not all(uid in frame for _person, frame in self.frames):
            raise RuntimeError("A viewer got the card of another roll")

    async def leave(self) -> None:
        for reader in self._readers:
            reader.cancel()
        await asyncio.gather(*(socket.close() for socket in self.sockets))
        for person in self.table.people:
            person.connection.close()


@asynccontextmanager
async def watching(tables: Sequence[Table], viewers: int) -> AsyncIterator[list[Audience]]:
    """Where there are more viewers than seats, a seat has several pages open."""
    audiences, door = [Audience(table) for table in tables], asyncio.Semaphore(ARRIVING_TOGETHER)
    try:
        await asyncio.gather(
            *(each.admit(person, door) for each in audiences for person in islice(cycle(each.table.people), viewers))
        )
        await asyncio.sleep(QUIET_SECONDS)
        yield audiences
    finally:
        await asyncio.gather(*(audience.leave() for audience in audiences))
