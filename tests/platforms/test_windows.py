"""The Windows zip, built, unpacked and started by its launcher under Wine."""

import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from zipfile import ZipFile

import pytest

from tests.hosted.test_installs import play
from tests.prival.ports import PATIENCE, eventually
from tests.prival.processes import ROOT, Serving, Visitor, environment

SELECT_LIMIT = 512


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    """The variables of a new Windows 10."""
    prefix = tmp_path_factory.mktemp("wine")
    variables = {"WINEPREFIX": prefix, "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8", "DISPLAY": ""}
    variables["WINEDLLOVERRIDES"] = "mscoree,mshtml,winemenubuilder.exe="
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=environment(**variables), check=True)
    # Wine 8 lacks a library of Windows that pydantic wants.
    exports = prefix / "exports.def"
    exports.write_text("LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    subprocess.run(["ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, exports], check=True)
    yield variables
    subprocess.run(["wineserver", "--kill"], env=environment(**variables))  # this prefix's alone


@pytest.fixture(scope="module")
def server(wine):
    home = wine["WINEPREFIX"] / "drive_c/Мои игры"
    subprocess.run([sys.executable, ROOT / "deploy/windows_zip.py", home / "Prival.zip"], check=True)
    with ZipFile(home / "Prival.zip") as archive:
        archive.extractall(home)
    (home / "Prival/python/DLLs/_wmi.pyd").unlink()  # it does not work under Wine 8
    # Pipes, since Python under Wine 8 cannot use a Linux file as a standard stream.
    launcher = ["sh", "-c", 'echo | wine cmd /c Prival.cmd "$@" 2>&1 | cat', "sh"]
    with Serving(home / "data", "--demo", command=launcher, verb=(), cwd=home / "Prival", **wine) as running:
        yield running


def test_the_zip_serves_a_roll(server):
    play(server)


def test_more_connections_than_windows_can_watch_do_not_end_the_process(server):
    with ExitStack() as stack:
        for _ in range(SELECT_LIMIT + 50):
            last = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE))
        with suppress(ConnectionResetError):
            assert last.recv(1) == b""

    def answers():
        assert "Traceback" not in server.output
        with suppress(ConnectionError):
            return Visitor(server.url).get("/healthz").status == 200

    eventually(answers)
