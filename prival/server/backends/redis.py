"""Redis only makes things faster and shared, so nothing fails or waits long while it is down."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer
from django.core.cache.backends import locmem, redis
from redis import RedisError

logger = logging.getLogger(__name__)

PATIENCE = 1  # seconds to wait for an answer
REST = 2  # seconds without asking, after a failure


class Breaker:
    def __init__(self, consequence: str) -> None:
        self.consequence = consequence
        self.is_down = False
        self._next_try = 0.0

    def allows(self) -> bool:
        """During an outage one caller at a time finds out whether it is over."""
        if not self.is_down:
            return True
        if time.monotonic() < self._next_try:
            return False
        self._next_try = time.monotonic() + REST
        return True

    @contextmanager
    def attempt(self) -> Iterator[None]:
        try:
            yield
        except (RedisError, OSError) as error:
            if not self.is_down:
                cause = str(error) or type(error).__name__  # a timeout has no words
                logger.warning("Redis (REDIS_URL) does not answer, so %s: %s", self.consequence, cause)
            self.is_down, self._next_try = True, time.monotonic() + REST
        else:
            if self.is_down:
                logger.warning("Redis answers again.")
            self.is_down = False


class Layer(RedisPubSubChannelLayer):  # type: ignore[misc]
    def __init__(self, url: str, prefix: str) -> None:
        super().__init__(hosts=[{"address": url, "socket_connect_timeout": PATIENCE}], prefix=prefix)
        self.breaker = Breaker("open pages get news a little later")

    async def _try(self, method: str, *args: Any) -> Any:
        """None if Redis is down."""
        if self.breaker.allows():
            with self.breaker.attempt():
                async with asyncio.timeout(PATIENCE):
                    return await getattr(self._get_layer(), method)(*args)
        return None

    async def new_channel(self, prefix: str = "specific.") -> str:
        """Waits for Redis: there is nothing to listen to until it is back."""
        while (channel := await self._try("new_channel", prefix)) is None:
            await asyncio.sleep(REST)
        return str(channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        await self._try("group_send", group, message)

    async def group_add(self, group: str, channel: str) -> None:
        await self._try("group_add", group, channel)

    async def group_discard(self, group: str, channel: str) -> None:
        await self._try("group_discard", group, channel)


_cache_breaker = Breaker("each process keeps presence and rate limits by itself")


@cache
def _client(url: str) -> redis.RedisCacheClient:
    """Django makes a cache object for each request; they share one pool of connections."""
    return redis.RedisCacheClient([url], socket_connect_timeout=PATIENCE, socket_timeout=PATIENCE)


def _or_in_memory(method: str) -> Callable[..., Any]:
    def call(self: "Cache", *args: Any, **kwargs: Any) -> Any:
        if _cache_breaker.allows():
            with _cache_breaker.attempt():
                return getattr(redis.RedisCache, method)(self, *args, **kwargs)
        return getattr(self.stand_in, method)(*args, **kwargs)

    return call


class Cache(redis.RedisCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(url, params)
        self._cache = _client(url)
        self.stand_in = locmem.LocMemCache("stand-in", {"OPTIONS": {"MAX_ENTRIES": 100_000}})

    add = _or_in_memory("add")
    get = _or_in_memory("get")
    set = _or_in_memory("set")
    touch = _or_in_memory("touch")
    incr = _or_in_memory("incr")
    delete = _or_in_memory("delete")
    has_key = _or_in_memory("has_key")
    get_many = _or_in_memory("get_many")
    set_many = _or_in_memory("set_many")
    delete_many = _or_in_memory("delete_many")
