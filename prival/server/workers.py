"""Runs Django's views on a few lasting threads.

Every view is synchronous. Django's own ASGI handler would start a thread and open a database connection for each
request, cross between the loop and that thread several times, and under load have hundreds of threads compete.

a2wsgi was measured in this file's place. A roll took about as much CPU (42 ms to our 40), but a2wsgi has one pool and
never learns that a browser has hung up: after eight cancelled downloads a roll waited over 8 s, and here 0.3 s.
"""

import asyncio
import sys
import threading
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeVar

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponseBase

from campaigns.threads import Lane, in_thread
from prival.server.slow_work import Abandoned, SlowLane, owner_of_slow_work, stopped_by

T = TypeVar("T")

THREADS = 8  # with the slow lane's and the pushes', fewer than PostgreSQL's pool


class Workers:
    def __init__(self) -> None:
        self.django = get_wsgi_application()
        self.lane = Lane("worker", THREADS)
        self.slow_lane = SlowLane()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with SpooledTemporaryFile(max_size=settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
            while (message := await receive())["type"] == "http.request":
                body.write(message.get("body", b""))
                if not message.get("more_body"):
                    await _to_the_end(asyncio.create_task(self._serve(scope, body, receive, send)))
                    return

    async def _serve(self, scope: Any, body: IO[bytes], receive: Any, send: Any) -> None:
        environ, owner = _environ(scope, body), owner_of_slow_work(scope)
        if owner is None:
            await self._answer(environ, send, self.lane.in_turn)
            return
        hung_up = threading.Event()
        watching = asyncio.create_task(receive())  # after the body, the only message is the disconnection
        if scope["method"] != "POST":  # a change that was asked for is made, whether or not its reply is awaited
            watching.add_done_callback(lambda _task: hung_up.set())
        try:
            with suppress(Abandoned):
                await self._answer(environ, send, partial(self._in_slow_lane, owner, hung_up))
        finally:
            watching.cancel()

    async def _answer(self, environ: dict[str, Any], send: Any, run: Callable[..., Awaitable[Any]]) -> None:
        start, response = await run(self._respond, environ)
        await send(start)
        pieces: Iterator[bytes] = iter(response)
        if not response.streaming:
            await send({"type": "http.response.body", "body": b"".join(pieces)})
            return
        try:
            while (piece := await run(next, pieces, None)) is not None:
                await send({"type": "http.response.body", "body": piece, "more_body": True})
            await send({"type": "http.response.body"})
        finally:
            await in_thread(self.lane.pool, response.close)

    def _respond(self, environ: dict[str, Any]) -> tuple[dict[str, Any], HttpResponseBase]:
        start: dict[str, Any] = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status.split()[0])
            start["headers"] = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]

        response = self.django(environ, start_response)  # type: ignore[arg-type]
        if not response.streaming:
            response.close()
        return start, response

    async def _in_slow_lane(self, owner: str, hung_up: threading.Event, function: Callable[..., T], *args: Any) -> T:
        async with self.slow_lane.turn(owner):
            return await in_thread(self.slow_lane.pool, stopped_by(hung_up)(function), *args)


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
