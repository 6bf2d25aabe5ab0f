"""Runs Django's views on a few lasting threads.

Every view is synchronous. Django's own ASGI handler would start a thread and open a database connection for each
request, cross between the loop and that thread several times, and under load have hundreds of threads compete.
"""

import asyncio
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeVar

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from django.http import HttpResponseBase

T = TypeVar("T")

THREADS = 8  # enough that a few imports and exports leave room for rolls; fewer than PostgreSQL's pool
# Python runs one thread at a time, and even two busy ones spend their time changing places. So requests take turns,
# and only those that outlast their turn spread over the other threads.
TURN_SECONDS = 0.15


class Workers:
    def __init__(self) -> None:
        self.django = get_wsgi_application()
        self.pool = ThreadPoolExecutor(THREADS, thread_name_prefix="worker")
        self.turn = asyncio.Lock()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with SpooledTemporaryFile(max_size=settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
            while (message := await receive())["type"] == "http.request":
                body.write(message.get("body", b""))
                if not message.get("more_body"):
                    await _to_the_end(asyncio.create_task(self._answer(_environ(scope, body), send)))
                    return

    async def _answer(self, environ: dict[str, Any], send: Any) -> None:
        start, response = await self._in_turn(self._respond, environ)
        await send(start)
        pieces: Iterator[bytes] = iter(response)
        if not response.streaming:
            await send({"type": "http.response.body", "body": b"".join(pieces)})
            return
        try:
            while (piece := await self._in_turn(_next_piece, pieces)) is not None:
                await send({"type": "http.response.body", "body": piece, "more_body": True})
            await send({"type": "http.response.body"})
        finally:
            await self._in_thread(response.close)

    def _respond(self, environ: dict[str, Any]) -> tuple[dict[str, Any], HttpResponseBase]:
        start: dict[str, Any] = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status.split()[0])
            start["headers"] = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]

        response = self.django(environ, start_response)  # type: ignore[arg-type]
        if response.streaming:  # another thread may be the one to close it
            close_old_connections()
        else:
            response.close()
        return start, response

    async def _in_turn(self, function: Callable[..., T], *args: Any) -> T:
        async with self.turn:
            work = asyncio.create_task(self._in_thread(function, *args))
            await asyncio.wait([work], timeout=TURN_SECONDS)
        return await work

    async def _in_thread(self, function: Callable[..., T], *args: Any) -> T:
        return await sync_to_async(function, thread_sensitive=False, executor=self.pool)(*args)


def _next_piece(pieces: Iterator[bytes]) -> bytes | None:
    try:
        return next(pieces, None)
    finally:  # making it may have read the database
        close_old_connections()


async def _to_the_end(task: asyncio.Task[None]) -> None:
    """A thread cannot be cancelled, and one that outlived the loop would wait for it for ever, and the exit with it."""
    try:
        await asyncio.shield(task)
    except asyncio.CancelledError:
        await task
        raise


def _environ(scope: Any, body: IO[bytes]) -> dict[str, Any]:
    """The request as WSGI describes it."""
    headers: dict[str, str] = {}
    for name, value in scope["headers"]:
        if b"_" not in name:  # it could pass for the header with a dash
            key, text = "HTTP_" + name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
            separator = "; " if key == "HTTP_COOKIE" else ","
            headers[key] = headers[key] + separator + text if key in headers else text
    length = body.tell()
    body.seek(0)
    return headers | {
        "REQUEST_METHOD": scope["method"].upper(),
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_TYPE": headers.get("HTTP_CONTENT_TYPE", ""),
        "CONTENT_LENGTH": str(length),
        "REMOTE_ADDR": scope["client"][0],
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "wsgi.url_scheme": scope.get("scheme", "http"),
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
    }
