from django.core.management import call_command

from characters.catalog_files import load_catalogs


def prepare_database() -> None:
    call_command("migrate", interactive=False, verbosity=0)
    load_catalogs()
    call_command("clearsessions")
