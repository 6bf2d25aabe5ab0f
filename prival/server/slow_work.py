"""Exports, imports and the like: they get threads of their own, and a download stops when no one waits for it."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from typing import Any
from weakref import WeakValueDictionary

from django.db import connection
from django.urls import Resolver404, resolve

from campaigns.threads import long_work

THREADS = 2  # so that one table's long export does not keep another's waiting

DOWNLOADS = {"export-rolls", "export-party", "export-campaign"}
POSTS = {
    "import-party",
    "import-preview",
    "restore-campaign",
    "new-campaign",  # counts the work of a rules file's odds
    "campaign-data",  # deletes the campaign
    "admin:characters_skill_import",
    "admin:characters_skill_process_import",
}


class Abandoned(BaseException):
    """Like a cancellation it is no failure, so it passes Django's error handlers by."""


def owner_of_slow_work(scope: Any) -> str | None:
    """The campaign that a slow request is for, or else the address that it came from. None for a quick request."""
    try:
        route = resolve(scope["path"])
    except Resolver404:
        return None
    if route.view_name not in (POSTS if scope["method"] == "POST" else DOWNLOADS):
        return None
    return str(route.kwargs.get("campaign") or scope["client"][0])


class SlowLane:
    def __init__(self) -> None:
        self.pool = ThreadPoolExecutor(THREADS, thread_name_prefix="slow-worker")
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, owner: str) -> AsyncIterator[None]:
        """One piece of work at a time for each owner."""
        async with self._turns.setdefault(owner, asyncio.Lock()):
            with long_work():
                yield


@contextmanager
def stopped_by(hung_up: threading.Event) -> Iterator[None]:
    """Stops this thread's work at its next read of the database. Long work reads in batches, so that comes soon."""

    def unless_abandoned(execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        if hung_up.is_set() and sql.startswith("SELECT"):  # a ROLLBACK must still get through
            raise Abandoned
        return execute(sql, *args)

    with connection.execute_wrapper(unless_abandoned):
        yield
