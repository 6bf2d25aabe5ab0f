#!/usr/bin/env python3
"""Runs Prival from a checkout: makes .venv, installs the pinned dependencies, and hands over."""

import os
import subprocess
import sys
from pathlib import Path

from prival.desktop import terminal_language

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
IN_PARALLEL = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]


def either(english: str, russian: str) -> str:
    """The catalog of translations can be read only once the dependencies are there."""
    return russian if terminal_language() == "ru" else english


def install(purpose: str) -> None:
    """Installs requirements/<purpose>.txt unless this very list is installed already."""
    requirements = ROOT / "requirements" / (purpose + ".txt")
    installed = VENV / ("installed-" + requirements.name)
    if PYTHON.exists() and installed.exists() and installed.read_bytes() == requirements.read_bytes():
        return
    notice = either(
        "Installing dependencies into .venv; this takes a minute, once.",
        "Идёт установка библиотек в .venv: около минуты, один раз.",
    )
    print(notice, file=sys.stderr)
    if not any(VENV.glob("installed-*")) or not PYTHON.exists():
        for stale in VENV.glob("installed-*"):
            stale.unlink()
        if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
            sys.exit(
                either(
                    "Could not make .venv. On Debian or Ubuntu, install python3-venv and try again.",
                    "Не удалось создать .venv. В Debian или Ubuntu установи python3-venv и попробуй снова.",
                )
            )
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", str(requirements)]
    if subprocess.call(pip, stdout=sys.stderr):
        sys.exit(
            either(
                "Could not install the dependencies. Check the network and pip's message above, then try again.",
                "Не удалось установить библиотеки. Проверь сеть и сообщение pip выше и попробуй снова.",
            )
        )
    installed.write_bytes(requirements.read_bytes())


def run_in_venv(arguments: "list[str]") -> None:
    command = [str(PYTHON), "-X", "utf8", *arguments]  # on Windows, dumpdata would write in the locale's encoding
    if os.name != "nt":
        os.execv(PYTHON, command)
    try:  # Windows cannot replace a process
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(130)


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        needs = either(
            "Prival needs Python 3.11 or newer; this is Python ", "Нужен Python 3.11 или новее, а это Python "
        )
        sys.exit(needs + sys.version.split()[0] + ".")
    if sys.argv[1:2] == ["test"]:
        install("test")
        os.chdir(ROOT)
        run_in_venv(["-m", "pytest", *(sys.argv[2:] or IN_PARALLEL)])
    install("serve")
    if os.environ.get("DATABASE_URL") or os.environ.get("REDIS_URL"):
        install("server")
    if Path(sys.prefix).resolve() != VENV.resolve() or not sys.flags.utf8_mode:
        run_in_venv([str(ROOT / "manage.py"), *sys.argv[1:]])

    from prival.cli import manage  # importable only inside .venv

    manage()


if __name__ == "__main__":
    main()
