"""Synchronous work for the event loop, on a few lasting threads.

Python runs one thread at a time, and even two busy ones spend their time changing places. So pieces of work take
turns, and only those that outlast their turn spread over the other threads.
"""

import asyncio
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from asgiref.sync import sync_to_async
from django.db import close_old_connections

T = TypeVar("T")

TURN_SECONDS = 0.1
# A roll gives up the interpreter at every query, and then waits this long for a busy thread to hand it back.
SWITCH_SECONDS = 0.0002


class _LongWork:
    """While there is any, threads change places often."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running = 0
        self._usual_switch = sys.getswitchinterval()

    @contextmanager
    def __call__(self) -> Iterator[None]:
        self._count(1)
        try:
            yield
        finally:
            self._count(-1)

    def _count(self, change: int) -> None:
        with self._lock:
            self._running += change
            sys.setswitchinterval(SWITCH_SECONDS if self._running else self._usual_switch)


long_work = _LongWork()


class Lane:
    def __init__(self, name: str, threads: int) -> None:
        self.pool = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._turns: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()

    async def in_turn(self, function: Callable[..., T], *args: Any) -> T:
        async with self._turns.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
            work = asyncio.create_task(in_thread(self.pool, function, *args))
            await asyncio.wait([work], timeout=TURN_SECONDS)
        if work.done():
            return work.result()
        with long_work():
            return await work


async def in_thread(pool: ThreadPoolExecutor, function: Callable[..., T], *args: Any) -> T:
    def work() -> T:
        try:
            return function(*args)
        finally:  # the next step may fall to another thread
            close_old_connections()

    return await sync_to_async(work, thread_sensitive=False, executor=pool)()
