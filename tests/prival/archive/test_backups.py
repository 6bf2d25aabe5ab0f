"""The commands as a host runs them, each in a process and a data folder of its own."""

import os
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from django.core.management import CommandError
from django.db import connection

from prival.archive import backups
from tests.prival.archive.files import FIRST_RELEASE

ROOT = Path(__file__).parents[3]
BACKUP = FIRST_RELEASE / "backup.sqlite3"
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if not name.lstrip("_").startswith(("PRIVAL_", "DJANGO_", "DATABASE_", "REDIS_"))
}


def python(data, *arguments):
    env = ENVIRONMENT | {"PRIVAL_DATA": str(data)}
    return subprocess.run(
        [sys.executable, *map(str, arguments)], cwd=ROOT, env=env, capture_output=True, encoding="utf-8"
    )


def prival(data, *arguments):
    return python(data, "-m", "prival", *arguments)


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return [row[0] for row in database.execute(statement)]


def names(path):
    return sql(path, "SELECT name FROM campaigns_campaign ORDER BY name")


@contextmanager
def serving(data):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "prival", "serve", "--port", str(port), "--data", str(data)]
    with subprocess.Popen(command, cwd=ROOT, env=ENVIRONMENT, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert any("is running" in line for line in server.stdout)
            yield
        finally:
            server.terminate()


@pytest.fixture
def data(tmp_path, settings, monkeypatch):
    """An install made from the first release's backup. Calls in this process work on it too."""
    settings.DATA_DIR = folder = tmp_path / "data"
    folder.mkdir()
    monkeypatch.setattr(backups, "_database", lambda: folder / "prival.sqlite3")
    backups.restore(BACKUP)
    return folder


def test_a_running_server_is_backed_up_but_not_replaced(data, tmp_path):
    database, copy = data / "prival.sqlite3", tmp_path / "copy"
    with serving(data):
        refused = prival(data, "restore", BACKUP)
        assert (refused.returncode, "Stop Prival" in refused.stderr) == (1, True)
        with closing(sqlite3.connect(database, isolation_level=None)) as writer:
            writer.execute("UPDATE campaigns_campaign SET name = 'Committed' WHERE system = 'd10'")
            writer.executescript("BEGIN IMMEDIATE; UPDATE campaigns_campaign SET name = 'Half done'")
            assert prival(data, "backup", copy).returncode == 0
    assert names(copy) == ["Committed", "Зимний перевал"]
    assert os.name == "nt" or copy.stat().st_mode & 0o777 == 0o600

    elsewhere = tmp_path / "elsewhere"
    assert prival(elsewhere, "restore", copy).returncode == 0
    assert names(elsewhere / "prival.sqlite3") == ["Committed", "Зимний перевал"]
    assert (elsewhere / "secret.key").read_text() == (data / "secret.key").read_text()
    assert os.name == "nt" or (elsewhere / "prival.sqlite3").stat().st_mode & 0o777 == 0o600


def test_what_a_restore_replaces_can_be_restored(data):
    database = data / "prival.sqlite3"
    sql(database, "UPDATE campaigns_campaign SET name = 'Later'")
    kept = backups.restore(BACKUP)
    assert names(database) == ["Зимний перевал", "Соляной тракт"]
    backups.restore(kept)
    assert names(database) == ["Later", "Later"]


def test_a_damaged_database_is_replaced_and_kept_as_it_is(data):
    (data / "prival.sqlite3").write_bytes(b"ruined" * 1000)
    assert backups.restore(BACKUP).read_bytes() == b"ruined" * 1000
    assert names(data / "prival.sqlite3") == ["Зимний перевал", "Соляной тракт"]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.write_bytes(b""), "not a Prival backup"),
        (lambda path: path.write_text("name;die\n" * 100), "not a Prival backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:-20_000]), "damaged"),
        (
            lambda path: path.write_bytes((whole := path.read_bytes())[:200_000] + bytes(50_000) + whole[250_000:]),
            "damaged",
        ),
        (lambda path: sql(path, "UPDATE prival_backup SET format = 2"), "newer Prival"),
        (
            lambda path: sql(path, "INSERT INTO django_migrations VALUES (999, 'rolls', '9999_next', '')"),
            "newer Prival",
        ),
    ],
)
def test_a_bad_or_newer_backup_changes_nothing(data, tmp_path, spoil, reason):
    spoil(bad := Path(shutil.copy(BACKUP, tmp_path)))
    before = {path: path.read_bytes() for path in data.iterdir()}
    with pytest.raises(CommandError, match=reason):
        backups.restore(bad)
    assert {path: path.read_bytes() for path in data.iterdir()} == before


def test_a_backup_names_what_is_in_its_way(data, tmp_path):
    with pytest.raises(CommandError, match="already exists"):
        backups.back_up(data / "secret.key")
    with pytest.raises(CommandError, match="no folder"):
        backups.back_up(tmp_path / "missing" / "copy")
    (data / "prival.sqlite3").unlink()
    with pytest.raises(CommandError, match="no database"):
        backups.back_up(tmp_path / "copy")


@pytest.mark.parametrize("command", [backups.back_up, backups.restore])
def test_postgresql_is_pointed_to_its_own_tools(command, monkeypatch, tmp_path):
    monkeypatch.setattr(connection, "vendor", "postgresql")
    with pytest.raises(CommandError, match="pg_dump"):
        command(tmp_path / "copy")


def test_an_upgrade_is_backed_up_first_and_an_ordinary_start_is_not(data):
    database = data / "prival.sqlite3"
    sql(database, "DROP TABLE django_session")
    sql(database, "DELETE FROM django_migrations WHERE app = 'sessions'")
    twice = "from prival.server.startup import prepare_database; prepare_database(); prepare_database()"
    assert python(data, "manage.py", "shell", "-c", twice).returncode == 0
    (kept,) = (data / "backups").iterdir()
    sessions = "SELECT name FROM django_migrations WHERE app = 'sessions'"
    assert (sql(kept, sessions), sql(database, sessions)) == ([], ["0001_initial"])
