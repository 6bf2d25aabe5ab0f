"""Sockets that stay open for long, and viewers who stop reading."""

import asyncio
import socket
import sys
from itertools import count

from channels.layers import get_channel_layer
from daphne.server import twisted_loop

from campaigns.events import group_name
from table.live import hub
from tests.prival.ports import PATIENCE, eventually
from tests.prival.processes import Serving, Visitor
from tests.support.factories import PASSWORD
from tests.support.live import Listener

IMPATIENT = [sys.executable, "-m", "tests.prival.impatient"]


def test_a_socket_older_than_the_layers_group_expiry_still_receives(live, step, dice, monkeypatch):
    def joined_at():
        return max(layer.groups.get(group_name(step.campaign.pk), {}).values(), default=0)

    async def grow_old():
        members = layer.groups[group_name(step.campaign.pk)]
        members.update(dict.fromkeys(members, 1))

    layer, listener = get_channel_layer(), live.watch(step.b)
    eventually(joined_at)
    asyncio.run_coroutine_threadsafe(grow_old(), twisted_loop).result(PATIENCE)
    listener.until(step.a.roll("acrobatics").uid)

    monkeypatch.setattr(hub, "RENEW_EVERY", 1)
    eventually(lambda: joined_at() > 1)


def test_a_viewer_who_stops_reading_is_dropped_and_the_others_go_on(tmp_path):
    with Serving(tmp_path / "data", command=IMPATIENT) as server, socket.socket() as deaf:
        host = Visitor(server.url)
        table = host.become_host(server.host_link, PASSWORD)
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", server.port))
        upgrade = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": 13}
        headers = host.headers | upgrade | {"Sec-WebSocket-Key": "A" * 22 + "=="}
        lines = [f"GET {table}socket/?cursor=0 HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
        deaf.sendall("\r\n".join([*lines, "", ""]).encode())
        assert deaf.recv(12) == b"HTTP/1.1 101"

        with host.watch(table) as reading:
            listener, numbers = Listener(reading), count()

            def is_dropped():
                note = f"roll-{next(numbers)}."
                host.roll(table, note)
                listener.until(note)
                try:  # it still sends heartbeats, so only its not reading gives it away
                    deaf.sendall(b"\x81\x84\0\0\0\0ping")
                except OSError:
                    return True
                return False

            eventually(is_dropped)
            host.roll(table, "afterwards")
            listener.until("afterwards")
