"""`prival`, with small buffers and little patience for its first socket, so that a few rolls stall it."""

import socket

from daphne.ws_protocol import WebSocketProtocol

from prival import cli

usual = WebSocketProtocol.onOpen


def open_first_socket(protocol):
    from prival import server  # importable once Django is set up

    server.STALL_SECONDS, WebSocketProtocol.onOpen = 0.5, usual
    protocol.transport.bufferSize = 1024
    protocol.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1024)
    usual(protocol)


WebSocketProtocol.onOpen = open_first_socket
cli.main()
