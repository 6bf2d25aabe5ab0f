"""The ways to install: each ends with a roll, made from outside the checkout."""

import subprocess
import sys

import pytest

from tests.hosted.services import Redis
from tests.prival.processes import ROOT, Serving, Visitor, run
from tests.support.live import Listener
from tests.support.table import html

INTEL_MAC = ["autobahn<25", "cryptography<49"]  # the older releases that pyproject.toml gives it


def check(*command):
    subprocess.run([str(part) for part in command], check=True)


def play(server):
    player = Visitor(server.url, Accept_Language="ru")
    page = player.get(server.demo_links["step", "player1"])
    assert "Меню" in page.text
    assert player.get(html(page).select_one("script[type=module]")["src"]).status == 200
    with player.watch(page.path) as socket:
        listener = Listener(socket)
        assert player.roll(page.path, "installed").status == 200
        listener.until("installed")
    assert "installed" in player.get(page.path).text


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_prival_serves_a_roll(tmp_path, source):
    pip = [tmp_path / "venv/bin/pip", "--quiet", "--disable-pip-version-check"]
    check(sys.executable, "-m", "venv", tmp_path / "venv")
    if source == "wheel":
        check(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        check(*pip, "install", *tmp_path.glob("*.whl"), *INTEL_MAC)
    else:
        check(*pip, "install", f"git+{ROOT.as_uri()}")
    prival = [tmp_path / "venv/bin/prival"]
    with Serving(tmp_path / "data", "--demo", command=prival, cwd=tmp_path) as server:
        play(server)
    refusal = run("serve", "--data", tmp_path / "data", command=prival, DATABASE_URL="postgresql:///prival")
    assert refusal.stderr == "DATABASE_URL needs the server extra: install prival-rpg[server].\n"


def test_a_fresh_clone_sets_itself_up_and_adds_the_extra_when_it_is_needed(tmp_path):
    check("git", "clone", "--quiet", ROOT, tmp_path / "clone")
    manage = [sys.executable, tmp_path / "clone/manage.py"]
    with Serving(tmp_path / "data", "--demo", command=manage, cwd=tmp_path) as server:
        play(server)
    assert not list(tmp_path.glob("clone/.venv/lib/*/site-packages/redis"))
    with Redis() as redis, Serving(tmp_path / "data", command=manage, cwd=tmp_path, REDIS_URL=redis.url) as server:
        assert Visitor(server.url).get("/healthz").status == 200
    assert list(tmp_path.glob("clone/.venv/lib/*/site-packages/redis"))
