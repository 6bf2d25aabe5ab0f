"""The data folder: the database, the secret key, and files built at start-up."""

import os
import secrets
import sys
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

from prival.terminal import gettext as _

DATABASE_FILE = "prival.sqlite3"
BESIDE_APPDATA = "prival-data"


def data_folder(*, demo: bool) -> Path:
    folder = Path(os.environ.get("PRIVAL_DATA") or default_folder()).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if demo:
        folder /= "demo"
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def default_folder() -> Path:
    """What the Microsoft Store's Python writes to AppData goes into its own package, and is deleted with it."""
    usual = user_data_path("prival", appauthor=False)
    if sys.platform != "win32" or (usual / "secret.key").exists():
        return usual
    at_home = Path.home() / BESIDE_APPDATA
    return at_home if at_home.exists() or "PythonSoftwareFoundation.Python" in sys.base_prefix else usual


def folder_warnings(folder: Path) -> list[str]:
    """An earlier release may have left the data inside the Store's package."""
    if not any(part.startswith("PythonSoftwareFoundation.Python") for part in folder.parts):
        return []
    warning = _("Uninstalling this Python would delete the campaigns. Stop Prival, and move %(folder)s to %(safe)s.")
    return [warning % {"folder": folder, "safe": Path.home() / BESIDE_APPDATA}]


def write_whole(path: Path, content: bytes) -> None:
    """No reader ever sees half of the file, and only its owner can read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)


def secret_key(folder: Path, *, is_needed: bool = True) -> str:
    """A new key would sign everyone out, so one is made only where there is nothing to lose."""
    path = folder / "secret.key"
    if key := _read_key(path):
        return key
    with FileLock(folder / "starting.lock"):  # processes that start together must agree on it
        if key := _read_key(path):
            return key
        key = secrets.token_urlsafe(48)
        if not path.exists() and not (folder / DATABASE_FILE).exists():
            write_whole(path, key.encode())
        elif is_needed:
            fault = _("%(path)s is empty or damaged.") if path.exists() else _("%(path)s is missing.")
            advice = _(
                "Put back a copy of it, or run `prival restore` on a backup. With neither, write a long random line "
                "into it: the campaigns stay, and everyone is signed out."
            )
            raise ImproperlyConfigured(f"{fault % {'path': path}} {advice}")
    return key


def _read_key(path: Path) -> str:
    """Blank if there is none to be read."""
    try:
        key = path.read_text(encoding="utf-8").strip()
    except (FileNotFoundError, UnicodeDecodeError):
        return ""
    return key if "".join(key.split()).isprintable() else ""
