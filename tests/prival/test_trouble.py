"""A damaged data folder, a full disk or a wrong clock is named in one line, or mends itself."""

import re
import shutil
import sqlite3
from datetime import timedelta

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, connection
from django.test import Client
from django.utils import timezone

from prival.datadir import DATABASE_FILE, secret_key
from prival.server.sessions import clear_expired_sessions, session_warnings
from tests.prival.ports import free_port
from tests.prival.processes import Serving, Visitor, run
from tests.prival.test_cli import one_line
from tests.support.factories import PASSWORD, UserFactory


@pytest.mark.parametrize("content", [None, b"", b" \n", b"\xff\xfe\x80", b"\0" * 64])
def test_a_key_that_cannot_be_read_is_named_and_left_alone(tmp_path, content):
    key = tmp_path / "secret.key"
    (tmp_path / DATABASE_FILE).touch()
    if content is not None:
        key.write_bytes(content)
    with pytest.raises(ImproperlyConfigured, match=f"^{re.escape(str(key))} is (missing|empty or damaged)"):
        secret_key(tmp_path)
    assert (key.read_bytes() if key.exists() else None) == content


def test_a_lost_key_stops_the_start_until_a_backup_is_restored_and_lost_built_files_come_back(tmp_path):
    data = tmp_path / "data"
    with Serving(data) as server:
        host = Visitor(server.url)
        table = host.become_host(server.host_link, PASSWORD)
    assert run("backup", tmp_path / "backup", "--data", data).returncode == 0
    (data / "secret.key").unlink()
    assert "secret.key is missing" in one_line(run("serve", "--data", data, "--port", free_port()))

    assert run("restore", tmp_path / "backup", "--data", data).returncode == 0
    shutil.rmtree(data / "built" / "static")
    next(data.glob("built/locale/ru/*/django.mo")).unlink()
    with Serving(data, port=server.port):
        page = host.request("GET", table, headers={"Accept-Language": "ru"})
        assert "Броски" in page.text
        assert {host.get(path).status for path in re.findall(r'"(/static/[^"#]+)', page.text)} == {200}


def full_disk(execute, sql, *args):
    if sql.startswith("UPDATE"):
        cause = sqlite3.OperationalError("database or disk is full")
        cause.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise OperationalError from cause
    return execute(sql, *args)


def test_the_table_opens_on_a_full_disk(d10, monkeypatch):
    monkeypatch.setattr("campaigns.views.accounts.WEEK", 1)  # so that the session is due to be renewed
    with connection.execute_wrapper(full_disk):
        assert d10.a.get("table").status_code == 200


def test_a_session_that_a_full_disk_will_not_take_names_the_disk(d10, monkeypatch):
    monkeypatch.setattr("table.views.pages.stay_signed_in", lambda request: request.session.update({"new": 1}))
    with connection.execute_wrapper(full_disk):
        response = d10.a.get("table")
    assert response.status_code == 503
    assert "disk is full" in response.text


def test_a_start_with_the_clock_far_ahead_is_warned_of_and_costs_no_one_their_seat(d10, monkeypatch):
    Client().force_login(UserFactory())
    before, later = Session.objects.count(), timezone.now() + timedelta(days=400)
    assert session_warnings() == []
    with monkeypatch.context() as patch:
        patch.setattr(timezone, "now", lambda: later)
        clear_expired_sessions()
        (warning,) = session_warnings()
    assert f"clock it is {later:%Y-%m-%d}" in warning
    assert Session.objects.count() == before - 1  # the one with no seat
    assert d10.a.get("table").status_code == 200


def test_another_key_is_warned_of(db, settings):
    SessionStore().create()
    settings.SECRET_KEY = "another"
    (warning,) = session_warnings()
    assert "secret.key is not the key" in warning
