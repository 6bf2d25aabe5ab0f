"""A backup is one SQLite file: the install's database, and one more table that holds the secret key.

Without the key every cookie would stop working, and a player's cookie is their only way in.
"""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from prival import __version__
from prival.datadir import write_whole
from prival.terminal import gettext as _

FORMAT = 1
JOURNALS = ("-wal", "-shm", "-journal")
LOCK_SECONDS = 1


def back_up(target: Path) -> None:
    database = _database()
    if not database.exists():
        raise CommandError(f"There is no database in {settings.DATA_DIR}. Name the data folder with --data.")
    if target.exists():
        raise CommandError(f"{target} already exists. Choose another name.")
    if not target.parent.is_dir():
        raise CommandError(f"There is no folder {target.parent}.")
    try:
        with closing(sqlite3.connect(database)) as source:
            _copy(source, target)
    except sqlite3.Error as error:
        raise CommandError(f"Could not back up {database}: {error}.") from error


def backup_before_migrating() -> None:
    """Does nothing on PostgreSQL, on a new install, or when there is nothing to migrate."""
    if connection.vendor != "sqlite":
        return
    executor = MigrationExecutor(connection)
    if executor.loader.applied_migrations and executor.migration_plan(executor.loader.graph.leaf_nodes()):
        target = _kept_as(f"before-{__version__}")
        back_up(target)
        print(_("The database is about to be upgraded. Its backup: %(file)s") % {"file": target})


def restore(source: Path) -> Path | None:
    """Returns where the database that it replaced is kept, if there was one."""
    database = _database()
    with _draft_beside(database) as draft:
        shutil.copyfile(source, draft)
        key = _unpack(draft, source)
        kept = _set_aside(database) if database.exists() else None
        for suffix in JOURNALS:  # SQLite would replay them into the new file
            Path(f"{database}{suffix}").unlink(missing_ok=True)
        draft.replace(database)
    write_whole(settings.DATA_DIR / "secret.key", key.encode())
    return kept


def _database() -> Path:
    if connection.vendor != "sqlite":
        raise CommandError(
            "This install uses PostgreSQL, and this command is for SQLite. "
            "Use pg_dump and pg_restore, and keep the secret key with the dump."
        )
    return Path(connection.settings_dict["NAME"])


def _kept_as(label: str) -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{label}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"


@contextmanager
def _draft_beside(path: Path) -> Iterator[Path]:
    """Only its owner can read it, and it is gone afterwards unless it was renamed."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".prival-")
    os.close(handle)
    try:
        yield Path(name)
    finally:
        for suffix in ("", *JOURNALS):
            Path(name + suffix).unlink(missing_ok=True)


def _copy(source: sqlite3.Connection, target: Path) -> None:
    with _draft_beside(target) as draft:
        with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
            source.backup(copy)  # one read transaction, for which no writer waits
            copy.execute("PRAGMA journal_mode=DELETE")
            copy.execute("CREATE TABLE prival_backup (format INTEGER, version TEXT, secret_key TEXT)")
            copy.execute("INSERT INTO prival_backup VALUES (?, ?, ?)", (FORMAT, __version__, settings.SECRET_KEY))
        draft.replace(target)


def _unpack(draft: Path, source: Path) -> str:
    """Checks a copy of the backup and turns it into a plain database. Returns the secret key."""
    try:
        with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
            about = copy.execute("SELECT format, version, secret_key FROM prival_backup").fetchone()
            if about is None or not about[2] or not isinstance(about[2], str):
                raise sqlite3.DatabaseError("it holds no secret key")
            if about[0] != FORMAT or _has_unknown_migrations(copy):
                raise CommandError(
                    f"{source} was made by a newer Prival ({about[1]}); this is {__version__}. "
                    "Upgrade first. Nothing was changed."
                )
            (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(" ".join(verdict.split()))
            copy.execute("DROP TABLE prival_backup")
            return about[2]
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise CommandError(f"{source} is damaged or is not a Prival backup ({error}). Nothing was changed.") from error


def _has_unknown_migrations(copy: sqlite3.Connection) -> bool:
    on_disk = MigrationLoader(None).disk_migrations
    known = {*on_disk, *(old for migration in on_disk.values() for old in migration.replaces)}
    return not known.issuperset(copy.execute("SELECT app, name FROM django_migrations"))


def _set_aside(database: Path) -> Path:
    """In WAL mode every open connection holds a shared lock, and a server keeps one open for as long as it runs."""
    kept = _kept_as("replaced")
    try:
        with closing(sqlite3.connect(database, isolation_level=None, timeout=LOCK_SECONDS)) as old:
            old.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            _copy(old, kept)
    except sqlite3.DatabaseError as error:
        cause = error.sqlite_errorcode & 0xFF
        if cause == sqlite3.SQLITE_BUSY:
            raise CommandError(_("The database is in use. Stop Prival, then restore. Nothing was changed.")) from error
        if cause not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise CommandError(f"Could not keep a copy of {database}: {error}. Nothing was changed.") from error
        # Damage is the usual reason to restore. What cannot be read is kept byte for byte.
        for suffix in ("", *JOURNALS):
            if (part := Path(f"{database}{suffix}")).exists():
                part.replace(f"{kept}{suffix}")
        write_whole(kept.with_suffix(".key"), str(settings.SECRET_KEY).encode())
    return kept
