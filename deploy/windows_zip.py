"""Builds a zip for 64-bit Windows that holds Python, Prival and all it needs. Needs micromamba and uv.

python3 deploy/windows_zip.py [FILE]
"""

import argparse
import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

ROOT = Path(__file__).resolve().parents[1]
PYTHON = "3.12"
# Of Python's own folder. Headers, debugging symbols, Tk's scripts and pip stay behind.
SHIPPED = ["python.exe", "*.dll", "DLLs/*.pyd", "Library/bin/*.dll", "Lib/**/*"]


def run(*command: object) -> None:
    subprocess.run([str(part) for part in command], check=True)


def install(prefix: Path) -> None:
    channel = ["--override-channels", "--channel", "conda-forge", "--platform", "win-64"]
    run("micromamba", "create", "--quiet", "--yes", "--prefix", prefix, *channel, f"python={PYTHON}")
    wheels = prefix / "wheels"
    run("uv", "build", "--quiet", "--wheel", "--out-dir", wheels, ROOT)
    target = ["--python-platform", "windows", "--python-version", PYTHON, "--target", prefix / "Lib/site-packages"]
    packages = ["--requirement", ROOT / "requirements/serve.txt", *wheels.glob("*.whl")]
    run("uv", "pip", "install", "--quiet", "--only-binary", ":all:", *target, *packages)
    for record in prefix.glob("Lib/site-packages/*.dist-info/direct_url.json"):  # it names the builder's folder
        record.unlink()
    shutil.rmtree(prefix / "Lib/site-packages/bin")  # commands for the builder's system


def contents(prefix: Path) -> Iterator[tuple[Path, Path]]:
    """Each file, and its place in the zip's folder."""
    for name in ("Prival.cmd", "README.md", "README.ru.md"):
        yield ROOT / name, Path(name)
    for path in (ROOT / "docs").rglob("*"):
        if path.suffix in (".md", ".png"):
            yield path, path.relative_to(ROOT)
    for pattern in SHIPPED:
        for path in prefix.glob(pattern):
            yield path, "python" / path.relative_to(prefix)
    for record in prefix.glob("conda-meta/*.json"):  # a wheel carries its licence, and these packages keep it apart
        package = json.loads(record.read_bytes())
        licences = Path(package["extracted_package_dir"], "info/licenses")
        for path in licences.rglob("*"):
            yield path, Path("licenses", package["name"], path.relative_to(licences))


def build(target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch, "python")
        install(prefix)
        with ZipFile(target, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            for path, place in contents(prefix):
                if path.is_file() and "__pycache__" not in place.parts:
                    archive.write(path, "Prival" / place)


def main() -> None:
    parser = argparse.ArgumentParser(description="Builds Prival's zip for Windows.")
    parser.add_argument("file", nargs="?", type=Path, default=ROOT / "dist/Prival-windows.zip")
    target = parser.parse_args().file
    if missing := [tool for tool in ("micromamba", "uv") if not shutil.which(tool)]:
        parser.error(f"put {' and '.join(missing)} on PATH")
    build(target)
    print(target)


if __name__ == "__main__":
    main()
