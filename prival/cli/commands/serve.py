import argparse
import errno
import os
import socket
import sys
from contextlib import suppress

import segno
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.module_loading import import_string

from campaigns.accounts import host_link
from prival.demo.links import demo_lines
from prival.demo.seed import seed_demo
from prival.environment import bracketed
from prival.server.daphne import serve_until_stopped
from prival.server.health import layer_answers
from prival.server.peers import place_among_servers, turn_to_start
from prival.server.sessions import session_warnings
from prival.server.startup import prepare_database
from prival.server.static_files import collect_static_files

if sys.platform != "win32":
    import resource

OPEN_FILES = 10_240  # the most that macOS gives


def run(options: argparse.Namespace) -> None:
    check_port(options.host, options.port)
    allow_many_sockets()
    with place_among_servers():
        with turn_to_start():
            prepare_database()
            collect_static_files()
            if settings.DEMO:
                seed_demo()
            application = import_string("prival.asgi.application")  # it lists the static files that were collected
        lines = greeting(local_url(options.host, options.port)) + session_warnings()
        if connection.vendor != "sqlite":  # there, an open connection tells `restore` that the file is in use
            connection.close()
        if not layer_answers():
            print("Redis in REDIS_URL cannot be reached. Prival works without it, more slowly, until it is back.")
        serve(application, options, lines)


def serve(application: object, options: argparse.Namespace, lines: list[str]) -> None:
    def announce() -> None:
        print("\n".join(lines))
        if options.lan:
            announce_lan()

    if not serve_until_stopped(application, options.host, options.port, announce):
        raise CommandError(f"Port {options.port} is already in use. Choose another with --port.")


def allow_many_sockets() -> None:
    """The usual limit of 256 or 1,024 open files is fewer than a club's pages."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES if hard < 0 else min(OPEN_FILES, hard), hard))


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
