import socket
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit


class Proxy:
    """A loopback relay to the test server that can misbehave as networks do."""

    def __init__(self, url):
        self.target = ("127.0.0.1", urlsplit(url).port)
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.strips_upgrade = False
        self.is_down = False
        self.ends, self.frozen, self.upgraded = [], set(), set()
        self.delay = 0  # seconds, for each POST and for its reply
        self.loses_replies = False  # to a POST, which the server has carried out
        self.posts = 0
        self._posting, self._passes_posts = set(), threading.Event()
        self._passes_posts.set()
        threading.Thread(target=self._accept, daemon=True).start()

    def freeze(self):
        """Open sockets stay open and carry nothing more."""
        self.frozen |= self.upgraded

    def hold_posts(self):
        self._passes_posts.clear()

    def release_posts(self):
        self._passes_posts.set()

    def cut(self):
        self.is_down = True
        for end in self.ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.cut()
        self.release_posts()
        for each in (self.listener, *self.ends):
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _address = self.listener.accept()
                if self.is_down:
                    browser.close()
                    continue
                server = socket.create_connection(self.target)
                self.ends += [browser, server]
                for pair in ((browser, server), (server, browser)):
                    threading.Thread(target=self._relay, args=pair, daemon=True).start()

    def _relay(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if b"Upgrade: websocket" in data:
                    self.upgraded |= {source, sink}
                    if self.strips_upgrade:
                        data = data.replace(b"Upgrade: websocket\r\n", b"").replace(b"Connection: Upgrade\r\n", b"")
                if data.startswith(b"POST "):
                    self.posts += 1
                    self._posting.add(sink)
                    self._passes_posts.wait()
                    time.sleep(self.delay)
                elif source in self._posting:
                    self._posting.remove(source)
                    time.sleep(self.delay)
                    if self.loses_replies:
                        break
                if source not in self.frozen:
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)
