"""This process's one channel on the layer, and the rooms that it rings."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from itertools import count

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer

from campaigns.events import group_name, local_deliveries
from campaigns.models import Campaign
from table.live.rooms import RETRY_SECONDS, Room

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 2  # the longest that a lost wake-up can delay a page
RENEW_EVERY = 8  # sweeps: presence, and the layer's groups, which expire
RECHECK_EVERY = 150  # sweeps: sessions can end with no event


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[int, Room] = {}
        self._channel = ""
        self._tasks: list[asyncio.Task[None]] = []

    async def enter(self, campaign: Campaign) -> Room:
        """Every call must be followed by one `leave`."""
        if not self._tasks:
            self._tasks = [asyncio.create_task(_supervised(job)) for job in (self._listen, self._sweep)]
        is_new = campaign.pk not in self.rooms
        if is_new:
            self.rooms[campaign.pk] = Room(campaign)
            local_deliveries[campaign.pk] = self.rooms[campaign.pk].delivered
        room = self.rooms[campaign.pk]
        room.guests += 1
        if is_new:
            await self._subscribe(campaign.pk)
        return room

    async def leave(self, room: Room) -> None:
        room.guests -= 1
        if not room.guests:
            del self.rooms[room.campaign_id], local_deliveries[room.campaign_id]
            await room.shut()
            await self._subscribe(room.campaign_id)

    async def _subscribe(self, campaign_id: int) -> None:
        """Joins or leaves the campaign's group, by whether it has a room. With no layer, the sweep still delivers."""
        layer = get_channel_layer()
        if layer and self._channel:
            change = layer.group_add if campaign_id in self.rooms else layer.group_discard
            try:
                await change(group_name(campaign_id), self._channel)
            except Exception as error:
                logger.warning("The channel layer does not answer: %s", error)

    async def _listen(self) -> None:
        layer = get_channel_layer()
        assert layer is not None
        self._channel = self._channel or await layer.new_channel()
        for campaign_id in list(self.rooms):
            await self._subscribe(campaign_id)
        while True:
            message = await layer.receive(self._channel)
            if room := self.rooms.get(message["campaign"]):
                room.ring(presence=message["presence"])

    async def _sweep(self) -> None:
        for sweep in count(1):
            await asyncio.sleep(SWEEP_SECONDS)
            rooms = dict(self.rooms)
            latest = await database_sync_to_async(_last_events)(list(rooms)) if rooms else {}
            for campaign_id, room in rooms.items():
                # Offset by the id, so that the rooms take turns.
                renews, rechecks = ((sweep + campaign_id) % every == 0 for every in (RENEW_EVERY, RECHECK_EVERY))
                room.must_recheck |= rechecks or campaign_id not in latest
                if renews or room.must_recheck or latest[campaign_id] > room.cursor:
                    room.ring(presence=renews)
                if renews:
                    await self._subscribe(campaign_id)


def _last_events(campaign_ids: list[int]) -> dict[int, int]:
    return dict(Campaign.objects.filter(pk__in=campaign_ids).values_list("pk", "last_event"))


async def _supervised(job: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await job()
        except Exception:
            logger.exception("Live delivery failed; starting it again")
            await asyncio.sleep(RETRY_SECONDS)


hub = Hub()
