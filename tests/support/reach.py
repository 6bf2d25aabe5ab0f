"""The test server, with its reach left to the host."""

from contextlib import contextmanager
from unittest.mock import patch

from prival.reach.choice import Choice
from prival.reach.gate import gate
from prival.server.network import Network
from tests.support.live import in_server, servers

# Linux answers at every 127.x address, so these stand in for a home network without leaving the machine.
WIFI, OTHER = Network("127.0.0.5", "wlan0"), Network("127.0.0.6", "vboxnet0")


@contextmanager
def open_to_choice():
    gate.server = servers[0]
    try:
        with patch("prival.server.network.networks", return_value=[WIFI, OTHER]):
            yield gate
    finally:
        in_server(gate.choose, Choice())
        gate.server = None
