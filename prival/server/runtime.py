"""How daphne and the interpreter are set up. It imports no Django, so the benchmark's floor can run the same way."""

import gc

BACKLOG = 1024
CHUNK = 64 * 1024
STALL_SECONDS = 15

DAPHNE_OPTIONS = {
    "websocket_timeout": -1,  # a wall screen stays open for days
    "websocket_connect_timeout": 30,  # after a restart every page reconnects at once
    "websocket_handshake_timeout": 30,
    "ping_interval": 20,
    "ping_timeout": STALL_SECONDS,
    "request_buffer_size": CHUNK,
}


def settle_interpreter() -> None:
    """What start-up made lives for good; sweeping it again and again only delays rolls."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
