"""Fails unless each pinned package has a wheel for every system and Python that the README names. Needs uv.

.venv/bin/python requirements/check_wheels.py
"""

import subprocess
import sys
import tomllib
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

PINS = Path(__file__).with_name("server.txt")  # all of serve.txt, and the extra
PYTHONS = [(3, minor) for minor in range(11, 16)]


def manylinux(machine: str) -> list[str]:
    return [
        f"manylinux1_{machine}",
        f"manylinux2014_{machine}",
        *(f"manylinux_2_{glibc}_{machine}" for glibc in range(5, 35)),
    ]


# sys_platform, platform_system, platform_machine, and the platform tags that pip accepts there.
SYSTEMS = {
    "Windows": ("win32", "Windows", "AMD64", ["win_amd64"]),
    "macOS 13, Intel": ("darwin", "Darwin", "x86_64", list(tags.mac_platforms((13, 0), "x86_64"))),
    "macOS 13, Apple silicon": ("darwin", "Darwin", "arm64", list(tags.mac_platforms((13, 0), "arm64"))),
    "Linux, x86-64": ("linux", "Linux", "x86_64", manylinux("x86_64")),
    "Linux, Arm": ("linux", "Linux", "aarch64", manylinux("aarch64")),
}


def published(pins: Path) -> list[dict[str, Any]]:
    """Each pin with its marker and all its wheels. One look-up is far quicker than resolving for each system."""
    options = ["--quiet", "--universal", "--no-deps", "--python-version=3.11", "--format=pylock.toml"]
    lock = subprocess.check_output([sys.executable, "-m", "uv", "pip", "compile", *options, pins], encoding="utf-8")
    return list(tomllib.loads(lock)["packages"])


def gaps(packages: list[dict[str, Any]]) -> Iterator[str]:
    for system, python in product(SYSTEMS, PYTHONS):
        sys_platform, platform_system, machine, platforms = SYSTEMS[system]
        version, abi = "{}.{}".format(*python), "cp{}{}".format(*python)
        accepted = {*tags.cpython_tags(python, [abi], platforms), *tags.compatible_tags(python, abi, platforms)}
        environment = {"sys_platform": sys_platform, "platform_system": platform_system, "platform_machine": machine}
        environment |= {"python_version": version, "python_full_version": f"{version}.0"}
        for package in packages:
            if "marker" in package and not Marker(package["marker"]).evaluate(environment):
                continue
            names = [wheel.get("name") or wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", [])]
            if not any(accepted & parse_wheel_filename(name)[3] for name in names):
                yield f"{package['name']} {package['version']} has no wheel for Python {version} on {system}"


if __name__ == "__main__":
    sys.exit("\n".join(sorted(gaps(published(PINS)))) or None)
