import argparse
import errno
import gc
import os
import socket

import segno
from daphne.server import Server
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.module_loading import import_string
from twisted.internet.endpoints import quoteStringArgument

from campaigns.accounts import host_link
from prival.demo.links import demo_lines
from prival.demo.seed import seed_demo
from prival.environment import bracketed
from prival.health import layer_answers
from prival.peers import place_among_servers, turn_to_start
from prival.startup import prepare_database
from prival.static_files import collect_static_files


def run(options: argparse.Namespace) -> None:
    check_port(options.host, options.port)
    with place_among_servers():
        with turn_to_start():
            prepare_database()
            collect_static_files()
            if settings.DEMO:
                seed_demo()
            application = import_string("prival.asgi.application")  # it lists the static files that were collected
        lines = greeting(local_url(options.host, options.port))
        connection.close()
        if not layer_answers():
            print("Redis in REDIS_URL cannot be reached. Prival works without it, more slowly, until it is back.")
        serve(application, options, lines)


def serve(application: object, options: argparse.Namespace, lines: list[str]) -> None:
    def announce(_port: object) -> None:
        print("\n".join(lines))
        if options.lan:
            announce_lan()

    def ready() -> None:
        server.listeners[0].addCallback(announce)

    server = Server(
        application,
        endpoints=[f"tcp:port={options.port}:interface={quoteStringArgument(options.host)}:backlog=1024"],
        websocket_timeout=-1,  # a wall screen stays open for days
        websocket_connect_timeout=30,  # after a restart every page reconnects at once
        websocket_handshake_timeout=30,
        ready_callable=ready,
    )
    # What start-up made lives for good; sweeping it again and again only delays rolls.
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
    server.run()


def check_port(interface: str, port: int) -> None:
    with socket.socket(socket.AF_INET6 if ":" in interface else socket.AF_INET) as probe:
        if os.name != "nt":  # on Windows this would let us share a busy port
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((interface, port))
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                raise CommandError(f"{interface} is not an address of this machine. Check --host.") from error
            cause = "is already in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
            raise CommandError(f"Port {port} {cause}. Choose another with --port.") from error


def local_url(interface: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(interface, interface)
    return f"http://{bracketed(host)}:{port}"


def greeting(local_url: str) -> list[str]:
    lines = [f"Prival is running at {local_url}/ (Ctrl+C stops it). Data: {settings.DATA_DIR}"]
    if settings.PUBLIC_URL:
        lines += [f"Players open {settings.PUBLIC_URL}/"]
    if settings.DEMO:
        lines += ["Open a link to take that seat; use a private window for a second one:"]
        lines += demo_lines(settings.SHARED_URL or local_url)
    elif path := host_link():
        lines += [
            "Open this link to make the host's account. It works once:",
            (settings.PUBLIC_URL or local_url) + path,
        ]
    return lines


def announce_lan() -> None:
    if not settings.SHARED_URL:
        print("This machine has no network address, so phones cannot reach it. Join a network and start again.")
        return
    print(f"Phones on this network: {settings.SHARED_URL}/")
    segno.make_qr(settings.SHARED_URL).terminal(compact=True)
