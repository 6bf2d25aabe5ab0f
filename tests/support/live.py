"""The real application under daphne, in a thread of the test process, so that it shares factories and fixed dice."""

import asyncio
import json
import threading
from contextlib import ExitStack

from asgiref.sync import sync_to_async
from daphne.server import twisted_loop
from django.conf import settings
from websockets.sync.client import connect

from prival.server.daphne import Server
from tests.support.table import html

PATIENCE = 15  # seconds; only a failing test waits this long


servers = []


def start_server():
    from prival.asgi import application  # after the static files are collected

    listening = threading.Event()
    server = Server(
        application,
        endpoints=["tcp:port=0:interface=127.0.0.1"],
        signal_handlers=False,
        ready_callable=lambda: twisted_loop.call_soon(listening.set),
    )
    servers.append(server)
    threading.Thread(target=server.run, daemon=True).start()
    assert listening.wait(PATIENCE)
    return f"http://127.0.0.1:{server.listening_addresses[0][1]}"


def in_server(function, *args, **kwargs):
    """The in-memory layer belongs to the server's event loop, so a test's own wake-ups are sent from there."""
    work = sync_to_async(function, thread_sensitive=False)(*args, **kwargs)  # so `async_to_sync` finds that loop again
    asyncio.run_coroutine_threadsafe(work, twisted_loop).result(PATIENCE)


class Listener:
    """The socket that a page would open."""

    def __init__(self, socket):
        self.socket = socket
        self.greeting = json.loads(socket.recv(PATIENCE))

    def until(self, marker):
        """The raw frames up to the first that holds the marker."""
        frames = [self.socket.recv(PATIENCE)]
        while marker not in frames[-1]:
            frames.append(self.socket.recv(PATIENCE))
        return frames


class Live:
    def __init__(self, url):
        self.url = url
        self.sockets = ExitStack()

    def connect(self, path, client=None, origin=None):
        cookie = client and client.cookies.get(settings.SESSION_COOKIE_NAME)
        headers = {"Cookie": f"{cookie.key}={cookie.value}"} if cookie else {}
        address = self.url.replace("http", "ws") + path
        return self.sockets.enter_context(
            connect(address, additional_headers=headers, origin=origin or self.url, proxy=None)
        )

    def listen(self, client, path, cursor=None):
        """Loads the page at this path, and opens its socket."""
        status = html(client.get(path)).select_one("#connection")
        cursor = status["data-cursor"] if cursor is None else cursor
        return Listener(self.connect(f"{status['data-address']}socket/?{status['data-query']}&cursor={cursor}", client))

    def watch(self, person, cursor=None):
        return self.listen(person.client, person.url("table"), cursor)
