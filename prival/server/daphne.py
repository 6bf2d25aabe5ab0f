"""Daphne, with what it lacks: a limit on bodies, no patience for viewers who stop reading, and a gentle stop.

Only this file touches the internals of daphne, Twisted and autobahn. Read it again before raising their upper bounds.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from io import BytesIO
from typing import IO, Any
from urllib.parse import unquote
from weakref import WeakSet

from autobahn.exception import Disconnected
from daphne import server as daphne
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from twisted.internet.defer import Deferred
from twisted.internet.error import CannotListenError

from prival.reach.gate import gate
from prival.server import errors, limits
from prival.server.limits import MAX_BODY, body_limit
from prival.server.runtime import BACKLOG, CHUNK, DAPHNE_OPTIONS, STALL_SECONDS, settle_interpreter

MAX_FRAME = 1024  # a page sends nothing but "ping"
LINGER_SECONDS = 30  # a browser reads a refusal only once it has sent its whole body
STOP_SECONDS = 20


class Request(WebRequest):  # type: ignore[misc]
    content: IO[bytes]
    spooled: IO[bytes] | None = None
    is_refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would read a whole form into memory to parse it, and Django parses it again.
        super().__init__(*args, **kwargs | {"parsePOSTFormSubmission": False})

    @property
    def early_path(self) -> str:
        """Twisted sets `path` only after the body."""
        return unquote(self.channel._path.partition(b"?")[0].decode("latin-1"))

    def gotLength(self, length: int | None) -> None:
        self.room = MAX_BODY if length is not None and length <= MAX_BODY else body_limit(self.early_path)
        if self.server.is_stopping:
            self.channel.persistent = False
            self.setHeader(b"Connection", b"close")
        if length is not None and length > self.room:
            self.refuse(errors.too_large)
        else:
            super().gotLength(length)

    def handleContentChunk(self, data: bytes) -> None:
        if self.is_refused:
            return
        self.room -= len(data)
        if self.room < 0:
            self.refuse(errors.too_large)
            return
        try:
            super().handleContentChunk(data)
        except OSError:
            self.refuse(errors.disk_full)

    def refuse(self, view: Any) -> None:
        """Answers at once, and throws the rest of the body away as it arrives."""
        self.is_refused = True
        self.requestHeaders.removeHeader(b"Expect")
        headers = [(name.lower(), values[0]) for name, values in self.requestHeaders.getAllRawHeaders()]
        response = view(ASGIRequest({"method": "POST", "path": self.early_path, "headers": headers}, BytesIO()))
        response["Content-Length"], response["Connection"] = len(response.content), "close"
        self.transport.write(f"HTTP/1.1 {response.status_code} {response.reason_phrase}\r\n".encode())
        self.transport.write(response.serialize())
        self.server.protocol_disconnected(self)
        daphne.twisted_loop.call_later(LINGER_SECONDS, self.transport.abortConnection)

    def requestReceived(self, *line: bytes) -> None:
        if self.is_refused:
            self.channel.loseConnection()
        else:
            super().requestReceived(*line)

    def process(self) -> Any:
        if not isinstance(self.content, BytesIO):  # daphne would queue the whole file in memory
            self.spooled, self.content = self.content, BytesIO()
        return super().process()

    def handle_exception(self, exception: BaseException) -> None:
        """A download that fails halfway must not look complete. Daphne would try to start a second reply."""
        if not self.startedWriting:
            super().handle_exception(exception)
        elif self.transport:
            self.transport.abortConnection()

    def connectionLost(self, reason: Any) -> None:
        self.server.connections.setdefault(self, {})  # a refused request may be forgotten already
        super().connectionLost(reason)


def _with_spooled_bodies(application: Any) -> Any:
    async def run(scope: Any, receive: Any, send: Any) -> None:
        body = scope.pop("spooled", None)
        if body is None:
            await application(scope, receive, send)
            return

        async def from_file() -> Any:
            await asyncio.sleep(0)  # other requests get their turns
            chunk = body.read(CHUNK)
            return {"type": "http.request", "body": chunk, "more_body": True} if chunk else await receive()

        with body:
            await application(scope, from_file, send)

    return run


class Socket(WebSocketProtocol):  # type: ignore[misc]
    """Twisted pauses a producer when the peer is not taking what was written. A viewer who stays so is dropped."""

    stall: asyncio.TimerHandle | None = None

    def onOpen(self) -> None:
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)
        super().onOpen()

    def pauseProducing(self) -> None:
        self.stall = self.stall or daphne.twisted_loop.call_later(STALL_SECONDS, self.transport.abortConnection)

    def resumeProducing(self) -> None:
        if self.stall:
            self.stall.cancel()
        self.stall = None

    stopProducing = resumeProducing

    def handle_reply(self, message: dict[str, Any]) -> None:
        with suppress(Disconnected):  # the page has gone, and the application is about to be told
            super().handle_reply(message)

    def serverSend(self, content: Any, binary: bool = False) -> None:
        self.maxMessagePayloadSize = 0  # autobahn has one limit for both directions
        try:
            super().serverSend(content, binary)
        finally:
            self.maxMessagePayloadSize = MAX_FRAME


class Server(daphne.Server):  # type: ignore[misc]
    is_stopping = False

    def __init__(self, application: Any, **options: Any) -> None:
        super().__init__(
            _with_spooled_bodies(application),
            websocket_max_message_size=MAX_FRAME,
            websocket_max_frame_size=MAX_FRAME,
            **DAPHNE_OPTIONS,
            **options,
        )
        self.ports: list[Any] = []  # the one that it started with, and perhaps the home network's
        self.callers: WeakSet[Any] = WeakSet()

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self.ports.append(port)
        self.ws_factory.protocol = Socket
        build = self.http_factory.buildProtocol

        def build_with_our_requests(address: Any) -> Any:
            if limits.MAX_CONNECTIONS and len(daphne.reactor.getReaders()) >= limits.MAX_CONNECTIONS:
                return None  # Twisted hangs up, and the page tries again
            channel = build(address)
            channel.requestFactory = Request
            self.callers.add(channel)
            return channel

        self.http_factory.buildProtocol = build_with_our_requests

    @property
    def port_number(self) -> int:
        return int(self.ports[0].getHost().port)

    def in_own_thread(self, work: Callable[[], None]) -> None:
        """Waits for it. The context is empty: a port would hand the caller's on to every request that it takes."""

        async def run() -> None:
            work()

        Context().run(asyncio.run_coroutine_threadsafe, run(), daphne.twisted_loop).result()

    def listen_also_on(self, interface: str) -> None:
        """In place of the last such interface; on none, if it is blank. After an OSError the old one still listens."""
        first, *old = self.ports
        if [port.interface for port in old] == [interface]:
            return
        try:
            listen = daphne.reactor.listenTCP
            new = [listen(self.port_number, self.http_factory, BACKLOG, interface)] if interface else []
        except CannotListenError as error:
            raise error.socketError from None
        self.ports = [first, *new]
        for port in old:
            port.stopListening()
            for transport in [caller._channel.transport for caller in self.callers]:
                if getattr(transport, "server", None) is port:  # a connection that is kept alive outlasts its port
                    transport.abortConnection()

    def drop_sockets(self) -> None:
        """Pages reconnect, to another process if there is one."""
        for socket in self._open(Socket):
            socket.transport.loseConnection()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        return super().create_application(protocol, scope | {"spooled": getattr(protocol, "spooled", None)})

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne's hook before the reactor stops."""
        return Deferred.fromFuture(daphne.twisted_loop.create_task(self._finish()))

    def _open(self, kind: type) -> list[Any]:
        return [
            each for each, about in self.connections.items() if isinstance(each, kind) and "disconnected" not in about
        ]

    async def _finish(self) -> None:
        self.is_stopping = True
        for port in self.ports:
            port.stopListening()
        self.drop_sockets()
        deadline = time.monotonic() + STOP_SECONDS
        while self._open(Request) and time.monotonic() < deadline:
            await asyncio.sleep(0.05)
        await asyncio.sleep(0.2)  # for the last replies to leave
        tasks = [task for about in self.connections.values() if (task := about.get("application_instance"))]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def serve_until_stopped(application: Any, interface: str, port: int, on_listening: Callable[[], None]) -> bool:
    """False if it could not listen."""

    def listening(_result: object) -> None:
        if server.ports:
            if not settings.REACH_SET_BY:
                gate.attach(server)
            on_listening()

    def ready() -> None:
        server.listeners[0].addCallback(listening)

    escaped = interface.replace(":", r"\:")  # a colon parts the endpoint's arguments
    endpoint = f"tcp:port={port}:interface={escaped}:backlog={BACKLOG}"
    server = Server(application, endpoints=[endpoint], ready_callable=ready)
    settle_interpreter()
    server.run()
    return bool(server.ports)
