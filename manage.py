#!/usr/bin/env python3
"""Runs Prival from a checkout: makes .venv, installs the pinned dependencies, and hands over."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
IN_PARALLEL = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]


def install(purpose: str) -> None:
    """Installs requirements/<purpose>.txt unless this very list is installed already."""
    requirements = ROOT / "requirements" / (purpose + ".txt")
    installed = VENV / ("installed-" + requirements.name)
    if PYTHON.exists() and installed.exists() and installed.read_bytes() == requirements.read_bytes():
        return
    print("Installing dependencies into .venv; this takes a minute, once.", file=sys.stderr)
    if not any(VENV.glob("installed-*")) or not PYTHON.exists():
        for stale in VENV.glob("installed-*"):
            stale.unlink()
        if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
            sys.exit("Could not make .venv. On Debian or Ubuntu, install python3-venv and try again.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", str(requirements)]
    if subprocess.call(pip, stdout=sys.stderr):
        sys.exit("Could not install the dependencies. Check the network and pip's message above, then try again.")
    installed.write_bytes(requirements.read_bytes())


def run_in_venv(arguments: "list[str]") -> None:
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    try:  # Windows cannot replace a process
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(130)


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Prival needs Python 3.11 or newer; this is Python " + sys.version.split()[0] + ".")
    if sys.argv[1:2] == ["test"]:
        install("test")
        os.chdir(ROOT)
        run_in_venv(["-m", "pytest", *(sys.argv[2:] or IN_PARALLEL)])
    install("serve")
    if os.environ.get("DATABASE_URL") or os.environ.get("REDIS_URL"):
        install("server")
    if Path(sys.prefix).resolve() != VENV.resolve():
        run_in_venv([str(ROOT / "manage.py"), *sys.argv[1:]])

    from prival.cli import manage  # importable only inside .venv

    manage()


if __name__ == "__main__":
    main()
