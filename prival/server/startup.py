from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from campaigns.models import User
from characters.catalog_files import load_catalogs
from prival.archive.backups import backup_before_migrating
from prival.archive.lifecycle import sweep
from prival.server.sessions import clear_expired_sessions


def prepare_database() -> None:
    backup_before_migrating()
    call_command("migrate", interactive=False, verbosity=0)
    load_catalogs()
    clear_expired_sessions()
    sweep()


def require_database() -> None:
    if User._meta.db_table not in connection.introspection.table_names():
        raise CommandError(f"Prival has never run on this data ({settings.DATA_DIR}). Check --data and DATABASE_URL.")
