"""A page's socket. It only listens: every write is an HTTP request."""

from typing import Any
from urllib.parse import parse_qsl

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http.cookie import parse_cookie
from django.http.request import split_domain_port, validate_host

from campaigns.address import shared_url
from table.live.hub import hub
from table.live.pages import cursor_from, page_from
from table.live.passes import Pass
from table.live.rooms import Room, Watcher
from table.panels import Page

PING, PONG = "ping", '{"pong": true}'
MALFORMED = 4400


def is_own_origin(origin: str | None, host: str) -> bool:
    """Another site's page must not listen with our user's cookie. Only browsers send an Origin."""
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    return origin is None or origin in (f"http://{host}", f"https://{host}", shared_url())


class TableSocket(AsyncWebsocketConsumer):
    channel_layer_alias = ""  # the process has one channel, and writes to its sockets directly

    watcher: Watcher
    room: Room | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:  # also when the server cancels us with no `disconnect`
            if self.room:
                self.room.dismiss(self.watcher)
                await hub.leave(self.room)

    async def dispatch(self, message: Any) -> None:
        """Channels would first visit a thread to tidy database connections, which costs more than a ping does."""
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in self.scope["headers"]}
        route = self.scope["url_route"]["kwargs"]
        session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
        pass_ = Pass(route.get("campaign", ""), session_key, route.get("token", ""))
        query = dict(parse_qsl(self.scope["query_string"].decode("latin-1")))
        host, origin = headers.get("host", ""), headers.get("origin")
        site = shared_url() or origin or f"http://{host}"
        page = await database_sync_to_async(_page)(pass_, query, site) if is_own_origin(origin, host) else None
        if page is None:
            await self.close()
            return
        await self.accept()
        self.watcher = Watcher(page, pass_, self.push, self.hang_up)
        self.room = await hub.enter(page.viewer.campaign)
        await self.room.admit(self.watcher, cursor_from(query))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """A page cannot see the protocol's own pings, so it asks to learn that the socket still lives."""
        if text_data == PING:
            await self.push(PONG)
        else:
            await self.hang_up(MALFORMED)

    async def push(self, frame: str) -> None:
        await self.base_send({"type": "websocket.send", "bytes": None, "text": frame})

    async def hang_up(self, code: int) -> None:
        await self.close(code)


def _page(pass_: Pass, query: dict[str, str], site: str) -> Page | None:
    viewer = pass_.viewer()
    return page_from(viewer, query, site) if viewer else None
