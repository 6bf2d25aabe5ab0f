"""One room for each campaign that this process has sockets for. It reads the log once and writes to them all."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from campaigns.events import wake
from campaigns.models import Campaign, Event, Seat
from campaigns.threads import Lane
from table.live import presence
from table.live.news import News, catch_up, events_after
from table.live.passes import Pass
from table.panels import Page

logger = logging.getLogger(__name__)

LOST_ACCESS = 4403  # the page loads itself again, and finds what it may now see
RETRY_SECONDS = 1
PRESENCE_DELAY = 0.3  # seconds; after a restart everyone arrives at once

pushes = Lane("push", threads=3)  # so that one room's long push keeps no other room waiting


@dataclass(eq=False, slots=True)
class Watcher:
    page: Page
    pass_: Pass
    send: Callable[[str], Awaitable[None]]
    close: Callable[[int], Awaitable[None]]


class Room:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign_id = campaign.pk
        self.cursor = campaign.last_event
        self.watchers: set[Watcher] = set()
        self.guests = 0  # the watchers, and those on their way in
        self.must_recheck = False
        self._must_count = False
        self._marked: set[int] = set()
        self._online: set[int] = set()
        self._written = self.cursor
        self._has_written = asyncio.Event()
        self._bell = asyncio.Event()
        self._turn = asyncio.Lock()  # frames leave in the order that they were read
        self._count_timer: asyncio.TimerHandle | None = None
        self._task = asyncio.create_task(self._serve())

    def ring(self, *, presence: bool = False) -> None:
        self._must_count |= presence
        self._bell.set()

    async def delivered(self, number: int) -> None:
        """Returns when the frames up to this event have been written."""
        while self._written < number:
            self._has_written.clear()
            await self._has_written.wait()

    async def admit(self, watcher: Watcher, cursor: int) -> None:
        async with self._turn:
            frame = await pushes.in_turn(self._welcome, watcher, cursor)
            if frame is None:
                await watcher.close(LOST_ACCESS)
                return
            self.watchers.add(watcher)
            await watcher.send(frame)
        self._count_soon()

    def dismiss(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        self._count_soon()

    async def shut(self) -> None:
        self._task.cancel()
        if self._count_timer:
            self._count_timer.cancel()
        await pushes.in_turn(self._count, [])

    def _count_soon(self) -> None:
        def count() -> None:
            self._count_timer = None
            self.ring(presence=True)

        if self._count_timer is None:
            self._count_timer = asyncio.get_running_loop().call_later(PRESENCE_DELAY, count)

    async def _serve(self) -> None:
        while True:
            await self._bell.wait()
            self._bell.clear()
            try:
                async with self._turn:
                    await self._deliver()
            except Exception:  # the cursor has not moved, so nothing is lost
                logger.exception("Could not deliver the news of campaign %s; trying again", self.campaign_id)
                await asyncio.sleep(RETRY_SECONDS)
                self.must_recheck = True
                self.ring(presence=True)

    async def _deliver(self) -> None:
        recheck, count = self.must_recheck, self._must_count
        self.must_recheck = self._must_count = False
        frames, expelled = await pushes.in_turn(self._read, list(self.watchers), recheck, count)
        for watcher in expelled:
            self.watchers.discard(watcher)
            await watcher.close(LOST_ACCESS)
        for watcher, frame in frames:
            await watcher.send(frame)
        self._written = self.cursor
        self._has_written.set()

    # These run in a thread.

    def _welcome(self, watcher: Watcher, cursor: int) -> str | None:
        """The pass is checked again here: access may have changed while the socket waited for its turn."""
        if self._expired([watcher]):
            return None
        if seat_id := watcher.page.viewer.seat_id:
            presence.mark([seat_id])
        return catch_up(watcher.page, cursor)

    def _read(
        self, watchers: list[Watcher], recheck: bool, count: bool
    ) -> tuple[list[tuple[Watcher, str]], list[Watcher]]:
        events = events_after(self.campaign_id, self.cursor)
        has_moved = count and self._count(watchers)
        if not (events or recheck or has_moved):
            return [], []
        campaign = events[0].campaign if events else Campaign.objects.filter(pk=self.campaign_id).first()
        if campaign is None:
            return [], watchers
        news = News(campaign, events, presence=has_moved)
        recheck = recheck or news.everything or any(event.kind == Event.Kind.ACCESS for event in events)
        expelled = self._expired(watchers) if recheck else []
        staying = set(watchers).difference(expelled)
        frames = [(watcher, frame) for watcher in staying if (frame := news.frame(watcher.page))]
        self.cursor = news.cursor or self.cursor
        return frames, expelled

    @staticmethod
    def _expired(watchers: list[Watcher]) -> list[Watcher]:
        viewers = {each: each.viewer() for each in {watcher.pass_ for watcher in watchers}}
        expired = []
        for watcher in watchers:
            old, new = watcher.page.viewer, viewers[watcher.pass_]
            if new is None or (new.seat_id, new.is_gm) != (old.seat_id, old.is_gm):
                expired.append(watcher)
            else:
                watcher.page = replace(watcher.page, viewer=new)
        return expired

    def _count(self, watchers: list[Watcher]) -> bool:
        """Marks who is here, and says whether the campaign's online seats have changed."""
        here = {seat_id for watcher in watchers if (seat_id := watcher.page.viewer.seat_id)}
        # Another process unmarks a seat that left it, even if the seat has a second page here.
        # A restart of Redis forgets them all, and a party that was drawn meanwhile showed them offline.
        were_forgotten = bool((here & self._marked) - presence.online(here))
        is_news = here != self._marked or were_forgotten
        presence.unmark(self._marked - here)
        presence.mark(here)
        self._marked = here
        if is_news:
            wake(self.campaign_id, presence=True)
        before = self._online
        self._online = presence.online(Seat.objects.filter(campaign=self.campaign_id).values_list("pk", flat=True))
        return were_forgotten or self._online != before
