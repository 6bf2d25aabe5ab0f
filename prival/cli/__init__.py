"""The `prival` command. Flags become environment variables, which the settings read."""

import argparse
import io
import os
import sys
from importlib import import_module
from ipaddress import ip_address
from pkgutil import iter_modules

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line
from django.db import DatabaseError

import rules
from prival import __version__
from prival.cli import commands


def port_number(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: give a number from 1 to 65535")
    return int(text)


def interface(text: str) -> str:
    try:
        return "127.0.0.1" if text == "localhost" else str(ip_address(text))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not an IP address, such as 127.0.0.1 or 0.0.0.0") from None


def help_formatter(prog: str) -> argparse.HelpFormatter:
    formatter = argparse.HelpFormatter(prog)
    formatter._action_max_length = 18  # before Python 3.13 it forgets the commands' indent, and wraps long names
    return formatter


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="prival",
        description="A self-hosted table for role-playing campaigns.",
        epilog="`prival COMMAND --help` lists a command's options.",
        formatter_class=help_formatter,
    )
    parser.add_argument("--version", action="version", version=f"prival {__version__}")
    subparsers = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        added = subparsers.add_parser(name, help=summary, description=summary)
        added.add_argument("--data", metavar="DIR", help="the data folder (default: your user data folder)")
        return added

    serve = command("serve", "start the server")
    serve.epilog = "To host on the internet, set PRIVAL_URL; for several processes, DATABASE_URL and REDIS_URL too."
    serve.add_argument("--port", type=port_number, default=8000, metavar="N", help="the port (default: 8000)")
    reach = serve.add_mutually_exclusive_group()
    reach.add_argument("--lan", action="store_true", help="let phones on the home network in")
    reach.add_argument("--host", type=interface, metavar="IP", help="the interface to listen on (default: 127.0.0.1)")
    serve.add_argument("--demo", action="store_true", help="play sample campaigns, kept apart from real data")

    party = command("import-party", "read a party from a spreadsheet")
    party.add_argument("file", metavar="FILE", help="CSV, TSV, XLSX or ODS")
    party.add_argument("--system", choices=rules.SYSTEMS, help="the rule system; a campaign knows its own")
    target = party.add_mutually_exclusive_group(required=True)
    target.add_argument("--dry-run", action="store_true", help="print the reading as JSON and change nothing")
    target.add_argument(
        "--campaign", metavar="ID", help="import into this campaign: the id in its address, or its name"
    )

    backup = command("backup", "copy the whole SQLite install, even while it runs")
    backup.add_argument("file", metavar="FILE", help="the file to make")
    restore = command("restore", "bring a backup back, keeping what it replaces")
    restore.add_argument("file", metavar="FILE", help="a file that `prival backup` made")
    reset = command("reset-password", "give an account a new password, and print it")
    reset.add_argument("name", metavar="NAME", help="the name that the account signs in with")
    return parser


def prepare_process() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prival.settings")
    os.umask(0o077)  # the database, its journals and its backups are for their owner alone


def main() -> None:
    options = build_parser().parse_args()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe would hold lines back; Windows would choke on Cyrillic
            stream.reconfigure(encoding="utf-8", line_buffering=True)
    prepare_process()
    if options.data:
        os.environ["PRIVAL_DATA"] = options.data
    os.environ["_PRIVAL_RESTORING"] = "1" if options.command == "restore" else ""
    if options.command == "serve":
        os.environ["_PRIVAL_DEMO"] = "1" if options.demo else ""
        os.environ["_PRIVAL_REACH_FLAG"] = "--lan" if options.lan else "--host" if options.host else ""
        options.host = options.host or ("0.0.0.0" if options.lan else "127.0.0.1")
        os.environ["_PRIVAL_INTERFACE"], os.environ["_PRIVAL_PORT"] = options.host, str(options.port)
    try:
        django.setup()
        import_module(f"prival.cli.commands.{options.command.replace('-', '_')}").run(options)
    except (CommandError, ImproperlyConfigured, OSError) as error:
        sys.exit(str(error))
    except DatabaseError as error:
        sys.exit(f"The database cannot be used: {error}. Check DATABASE_URL, or the data folder and its disk.")
    except KeyboardInterrupt:
        sys.exit(130)


def manage() -> None:
    """`manage.py` offers Django's commands beside ours."""
    name = sys.argv[1] if len(sys.argv) > 1 else "-"
    ours = {module.name.replace("_", "-") for module in iter_modules(commands.__path__)}
    if name.startswith("-") or name in ours:
        main()
    else:
        prepare_process()
        execute_from_command_line()
