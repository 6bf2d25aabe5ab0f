"""A start by a person at a computer, and what differs on Windows and on a Mac."""

import os
import re
import socket
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from django.core.management import CommandError

from prival import datadir, desktop, settings
from prival.cli.commands.serve import check_port, page_to_open
from prival.server import limits
from tests.prival.ports import PATIENCE, eventually, free_port
from tests.prival.processes import ROOT, Visitor, environment, run
from tests.support.factories import PASSWORD

STORE = "PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0"


@contextmanager
def in_terminal(*command, **variables):
    """Yields the screen's lines."""
    screen, terminal = os.openpty()
    variables = {name: value for name, value in environment(**variables).items() if name != "SSH_CONNECTION"}
    with subprocess.Popen(list(map(str, command)), env=variables, cwd="/", stdout=terminal, stderr=terminal) as process:
        os.close(terminal)
        deadline = threading.Timer(PATIENCE, process.kill)  # a line that never comes must not hang the suite
        deadline.start()
        with os.fdopen(screen, encoding="utf-8") as lines:
            try:
                yield lines
            finally:
                deadline.cancel()
                process.terminate()
                process.wait()


@pytest.mark.skipif(os.name == "nt", reason="a shell script")
def test_the_macs_launcher_greets_in_russian_and_opens_the_hosts_link(tmp_path):
    browser, opened, port = tmp_path / "browser", tmp_path / "browser.url", free_port()
    browser.write_text('#!/bin/sh\necho "$1" > "$0.url"\n')
    browser.chmod(0o755)
    command = [ROOT / "Prival.command", "--data", tmp_path / "мои данные", "--port", port]
    with in_terminal(*command, LC_ALL="ru_RU.UTF-8", DISPLAY=":99", BROWSER=browser) as screen:
        greeting = next(line for line in screen if f"127.0.0.1:{port}" in line)
        assert greeting.startswith("«Привал» работает")
        link = next(line for line in screen if "/link/" in line)
        assert eventually(lambda: opened.exists() and opened.read_text()) == link
        host = Visitor(f"http://127.0.0.1:{port}")
        assert 'lang="en"' in host.get("/sign-in/").text  # the terminal's language is not the pages'
        host.become_host(re.search(r"/link/\S+", link)[0], PASSWORD)


@pytest.fixture
def mac(monkeypatch):
    """Call it in the test, since pytest replaces the standard output after the fixtures."""

    def sit_down():
        monkeypatch.setattr(sys, "platform", "darwin")
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        monkeypatch.delenv("SSH_CONNECTION", raising=False)
        monkeypatch.setenv("LC_ALL", "ru_RU.UTF-8")

    return sit_down


def test_a_browser_opens_at_a_first_start_or_a_double_click_and_never_over_ssh(mac, monkeypatch):
    mac()
    assert page_to_open("http://here", "/link/a/") == "http://here/link/a/"
    assert page_to_open("http://here", None) is None
    monkeypatch.setenv("_PRIVAL_LAUNCHER", "1")
    assert page_to_open("http://here", None) == "http://here/"
    monkeypatch.setenv("SSH_CONNECTION", "from afar")
    assert page_to_open("http://here", "/link/a/") is None


def test_a_program_that_reads_the_output_gets_english_and_no_browser(mac, monkeypatch):
    mac()
    assert (desktop.terminal_language(), desktop.is_at_desktop()) == ("ru", True)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: False)
    assert (desktop.terminal_language(), desktop.is_at_desktop()) == ("en", False)


def test_a_second_double_click_points_to_the_first(monkeypatch):
    monkeypatch.setenv("_PRIVAL_LAUNCHER", "1")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CommandError, match=f"another window, open http://127.0.0.1:{port}/"):
            check_port("127.0.0.1", port)


def test_commands_write_files_in_utf_8_whatever_the_locale():
    ask = ["shell", "--no-imports", "--command", "import locale; print(locale.getpreferredencoding())"]
    result = run(*ask, command=[sys.executable, ROOT / "manage.py"], LC_ALL="C", PYTHONUTF8=0, PYTHONCOERCECLOCALE=0)
    assert result.stdout == "utf-8\n"


def test_a_commit_reaches_a_macs_disk():
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(settings._sqlite["OPTIONS"]["init_command"])
        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_the_stores_python_keeps_new_data_out_of_appdata_and_finds_the_old(tmp_path, monkeypatch):
    usual, at_home = tmp_path / "AppData/Local/prival", tmp_path / "prival-data"

    def folder(python):
        with monkeypatch.context() as windows:
            windows.setattr(datadir, "user_data_path", lambda *_name, **_options: usual)
            windows.setattr(Path, "home", lambda: tmp_path)
            windows.setattr(sys, "platform", "win32")
            windows.setattr(sys, "base_prefix", python)
            return datadir.default_folder()

    assert (folder("Python312"), folder(STORE)) == (usual, at_home)
    at_home.mkdir()
    assert folder("Python312") == at_home
    datadir.write_whole(usual / "secret.key", b"from an earlier release")
    assert folder(STORE) == usual
    assert datadir.folder_warnings(usual) == []
    assert "would delete" in datadir.folder_warnings(Path("Packages", STORE, "LocalCache/Local/prival"))[0]


def test_connections_past_the_limit_are_hung_up_on(live, monkeypatch):
    visitor = Visitor(live.url)
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 1)
    with pytest.raises(ConnectionError):
        visitor.get("/healthz")
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 450)
    assert visitor.get("/healthz").status == 200
