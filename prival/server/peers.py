"""The other processes of this site: taking turns with them at start-up, and refusing a set-up that cannot work."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from filelock import FileLock, Timeout

# Classes of PostgreSQL advisory locks.
STARTING, SERVING, SIGNING = range(0x70726900, 0x70726903)
HANDOVER_SECONDS = 3  # a process that was just stopped may still hold its lock
NEEDS_REDIS = (
    "Another Prival process already serves this database. Stop it, or give this one other data with --data. "
    "To run several processes as one site, set the same REDIS_URL for all of them."
)
POOLER = "If none runs, a pooler has kept its lock: restart the pooler, in session mode."
OTHER_KEY = (
    "Another Prival process serves this database with a different secret key, so players would be signed out at "
    "random. Give every process the same --data folder, or a copy of its secret.key."
)


@contextmanager
def _own_session() -> Iterator[Any]:
    """A connection outside the pool: a lock lasts as long as its session."""
    driver = connection.Database  # type: ignore[attr-defined]
    try:
        session = driver.connect(**connection.get_connection_params(), autocommit=True)
    except driver.Error as error:
        cause = str(error).strip().splitlines()[0]
        raise CommandError(f"Cannot reach the database in DATABASE_URL: {cause}") from error
    try:
        yield session
    finally:
        session.close()


@contextmanager
def turn_to_start() -> Iterator[None]:
    with FileLock(settings.DATA_DIR / "starting.lock"):
        if connection.vendor == "postgresql":  # processes on other machines do not see the file
            with _own_session() as session:
                session.execute("SELECT pg_advisory_lock(%s, 0)", [STARTING])
                yield
        else:
            yield


@contextmanager
def place_among_servers() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with _own_session() as session:
            _claim_in_postgresql(session)
            yield
    elif settings.REDIS_URL:
        yield
    else:
        try:
            held = FileLock(settings.DATA_DIR / "serving.lock").acquire(timeout=HANDOVER_SECONDS)
        except Timeout:
            raise CommandError(NEEDS_REDIS) from None
        with held:
            yield


def _claim_in_postgresql(session: Any) -> None:
    lock = "pg_advisory_lock_shared" if settings.REDIS_URL else "pg_advisory_lock"
    session.execute(f"SET lock_timeout = '{HANDOVER_SECONDS}s'")
    try:
        session.execute(f"SELECT {lock}(%s, 0)", [SERVING])
    except session.OperationalError:
        raise CommandError(f"{NEEDS_REDIS} {POOLER}") from None
    fingerprint = zlib.crc32(settings.SECRET_KEY.encode()) >> 1
    session.execute("SELECT pg_advisory_lock_shared(%s, %s)", [SIGNING, fingerprint])
    others = session.execute(
        "SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database "
        "WHERE datname = current_database() AND locktype = 'advisory' AND classid = %s AND objid <> %s",
        [SIGNING, fingerprint],
    )
    if others.fetchone():
        raise CommandError(OTHER_KEY)
