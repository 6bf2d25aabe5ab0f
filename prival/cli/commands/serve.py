import argparse
import errno
import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress

import segno
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.module_loading import import_string

from campaigns.accounts import host_link
from campaigns.address import shared_url
from prival.datadir import folder_warnings
from prival.demo.links import demo_lines
from prival.demo.seed import seed_demo
from prival.desktop import is_at_desktop
from prival.environment import bracketed
from prival.server.daphne import serve_until_stopped
from prival.server.health import layer_answers
from prival.server.peers import place_among_servers, turn_to_start
from prival.server.sessions import session_warnings
from prival.server.startup import prepare_database
from prival.server.static_files import collect_static_files
from prival.terminal import gettext as _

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
        local = local_url(options.host, options.port)
        link = None if settings.DEMO else host_link()
        lines = greeting(local, link) + session_warnings() + folder_warnings(settings.DATA_DIR)
        if connection.vendor != "sqlite":  # there, an open connection tells `restore` that the file is in use
            connection.close()
        if not layer_answers():
            print(_("Redis in REDIS_URL cannot be reached. Prival works without it, more slowly, until it is back."))
        serve(application, options, lines, page_to_open(local, link))


def serve(application: object, options: argparse.Namespace, lines: list[str], page: str | None) -> None:
    def announce() -> None:
        print("\n".join(lines))
        if options.lan:
            announce_lan()
        elif not settings.REACH_SET_BY and shared_url():  # the host's remembered choice
            print(_("Players open %(url)s/") % {"url": shared_url()})
        if page:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()

    if not serve_until_stopped(application, options.host, options.port, announce):
        raise port_in_use(options.port)


def page_to_open(local_url: str, link: str | None) -> str | None:
    """The host's link at a first start. Whoever starts by a double click gets the home page at later ones."""
    if is_at_desktop() and not settings.DEMO and (link or os.environ.get("_PRIVAL_LAUNCHER")):
        return (settings.PUBLIC_URL or local_url) + (link or "/")
    return None


def port_in_use(port: int) -> CommandError:
    if os.environ.get("_PRIVAL_LAUNCHER"):
        message = _(
            "Port %(port)d is already in use. If Prival runs in another window, open http://127.0.0.1:%(port)d/"
        )
    else:
        message = _("Port %(port)d is already in use. Choose another with --port.")
    return CommandError(message % {"port": port})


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
                message = _("%(address)s is not an address of this machine. Check --host.")
                raise CommandError(message % {"address": interface}) from error
            if error.errno == errno.EADDRINUSE:
                raise port_in_use(port) from error
            message = _("Port %(port)d cannot be used (%(cause)s). Choose another with --port.")
            raise CommandError(message % {"port": port, "cause": error.strerror}) from error


def local_url(interface: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(interface, interface)
    return f"http://{bracketed(host)}:{port}"


def greeting(local_url: str, link: str | None) -> list[str]:
    running = _("Prival is running at %(url)s/ (Ctrl+C stops it). Data: %(folder)s")
    lines = [running % {"url": local_url, "folder": settings.DATA_DIR}]
    if os.environ.get("_PRIVAL_LAUNCHER"):
        lines += [_("Keep this window open while you play.")]
    if settings.PUBLIC_URL:
        lines += [_("Players open %(url)s/") % {"url": settings.PUBLIC_URL}]
    if settings.DEMO:
        lines += [_("Open a link to take that seat; use a private window for a second one:")]
        lines += demo_lines(settings.SHARED_URL or local_url)
    elif link:
        lines += [
            _("Open this link to make the host's account. It works once:"),
            (settings.PUBLIC_URL or local_url) + link,
        ]
    return lines


def announce_lan() -> None:
    if not settings.SHARED_URL:
        print(_("This machine has no network address, so phones cannot reach it. Join a network and start again."))
        return
    print(_("Phones on this network: %(url)s/") % {"url": settings.SHARED_URL})
    segno.make_qr(settings.SHARED_URL).terminal(compact=True)
