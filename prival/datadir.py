"""The data folder: the database, the secret key, and files built at start-up."""

import os
import secrets
import tempfile
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def data_folder(*, demo: bool) -> Path:
    folder = Path(os.environ.get("PRIVAL_DATA") or user_data_path("prival", appauthor=False)).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if demo:
        folder /= "demo"
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def write_whole(path: Path, content: bytes) -> None:
    """No reader ever sees half of the file, and only its owner can read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)


def secret_key(folder: Path) -> str:
    path = folder / "secret.key"
    if not path.exists():
        with FileLock(folder / "starting.lock"):  # processes that start together must agree on it
            if not path.exists():
                write_whole(path, secrets.token_urlsafe(48).encode())
    return path.read_text().strip()
