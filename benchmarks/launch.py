"""Lets any Python start a benchmark: one that lacks the packages hands over to .venv."""

import resource
import signal
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import manage

PACKAGES = {"test": ("daphne", "websockets", "playwright", "bs4"), "server": ("psycopg", "channels_redis")}


def launch(package: str) -> None:
    if not all(find_spec(name) for names in PACKAGES.values() for name in names):
        for purpose in PACKAGES:
            manage.install(purpose)
        if Path(sys.prefix).resolve() != manage.VENV.resolve():
            manage.run_in_venv(["-m", package, *sys.argv[1:]])
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))  # the usual 1,024 is fewer than our sockets
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped too
    import_module(f"{package}.cli").main()
