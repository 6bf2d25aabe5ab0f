"""`manage.py` and `prival`, run as a user runs them."""

import os
import re
import socket
import stat
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from prival import __version__, environment
from prival.server.network import lan_addresses
from tests.prival.ports import free_port
from tests.prival.processes import ROOT, Serving, Visitor, run
from tests.support.factories import PASSWORD
from tests.support.live import Listener
from tests.support.table import html

MANAGE = [sys.executable, ROOT / "manage.py"]


def one_line(result):
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


def test_version_and_help():
    assert run("--version", command=MANAGE).stdout == f"prival {__version__}\n"
    listed = re.findall(r"^    ([a-z-]+)  +\w", run("--help").stdout, re.MULTILINE)
    assert listed == ["serve", "import-party", "backup", "restore", "reset-password"]


def test_an_old_python_gets_one_line():
    pretend = "import runpy, sys; sys.version_info = (3, 8); runpy.run_path('manage.py', run_name='__main__')"
    assert one_line(run("-c", pretend, "serve", command=[sys.executable])).startswith("Prival needs Python 3.11")


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", "--data", tmp_path, "--port", port, command=MANAGE)
    assert one_line(result) == f"Port {port} is already in use. Choose another with --port."


def test_a_wrong_setting_gets_one_line(tmp_path):
    assert one_line(run("serve", "--data", tmp_path, PRIVAL_URL="example.org")).startswith(
        "PRIVAL_URL is 'example.org'"
    )


@pytest.mark.parametrize(
    ("name", "read", "values"),
    [
        ("PRIVAL_URL", environment.public_url, ["ftp://a", "https://", "https://a/b", "https://a:x", "https://u@a"]),
        ("DATABASE_URL", environment.postgresql, ["prival", "mysql://a/b", "postgresql://a", "postgresql://a:x/b"]),
        ("REDIS_URL", environment.redis_url, ["localhost:6379", "redis://a:x", "redis://:pass/word@a:6379/0"]),
        ("PRIVAL_PROXY", environment.proxies, ["nginx"]),
        ("PRIVAL_RATE_LIMITS", environment.rate_scale, ["0", "-1", "many"]),
    ],
)
def test_a_wrong_value_is_refused_by_name(monkeypatch, name, read, values):
    for value in values:
        monkeypatch.setenv(name, value)
        with pytest.raises(ImproperlyConfigured, match=f"^{name} (is|must)"):
            read()


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://Club.Example:443/", "https://club.example"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://привал.example:8443", "https://xn--80adroqg.example:8443"),
    ],
)
def test_the_public_address_is_read_as_a_browser_writes_it(monkeypatch, typed, origin):
    monkeypatch.setenv("PRIVAL_URL", typed)
    assert environment.public_url() == origin


def test_the_deployment_check_is_clean_with_an_https_address():
    result = run("check", "--deploy", "--fail-level", "WARNING", command=MANAGE, PRIVAL_URL="https://club.example")
    assert (result.returncode, result.stderr) == (0, "")


def test_a_first_start_a_second_process_a_reset_and_a_restart(tmp_path):
    data = tmp_path / "data"
    with Serving(data, command=MANAGE) as server:
        host, link = Visitor(server.url), server.host_link
        table = host.become_host(link, PASSWORD)
        assert Visitor(server.url).get(link).status == 404
        assert server.demo_links == {}
        assert "set the same REDIS_URL" in one_line(run("serve", "--data", data, "--port", free_port()))
        if os.name != "nt":
            secrets = [data / "secret.key", *data.glob("prival.sqlite3*")]
            assert [stat.S_IMODE(path.stat().st_mode) for path in secrets] == [0o600] * 4

    with Serving(data, port=server.port) as server:
        assert "/link/" not in server.output
        assert host.get(table).status == 200
        assert "Hosts: Хозяин" in one_line(run("reset-password", "Никто", "--data", data))
        password = run("reset-password", "хозяин", "--data", data).stdout.split()[-1]
        assert host.get(table).status == 404
        host.submit("/sign-in/", username="Хозяин", password=password)
        assert host.get(table).status == 200


def test_the_demo_keeps_its_links_and_rolls_and_stays_apart_from_real_data(tmp_path):
    data = tmp_path / "data"
    with socket.create_server(("127.0.0.1", 0)) as real:
        address = f"127.0.0.1:{real.getsockname()[1]}"
        with Serving(data, "--demo", DATABASE_URL=f"postgresql://{address}/a", REDIS_URL=f"redis://{address}") as demo:
            links = demo.demo_links
            assert list(links) == [(key, seat) for key in ("d10", "step") for seat in ("gm", "player1", "player2")]
            seats = {who: Visitor(demo.url) for who in links}
            pages = {who: seats[who].get(link) for who, link in links.items()}
            assert {(page.status, page.path[:3]) for page in pages.values()} == {(200, "/c/")}
            player, table = seats["step", "player1"], pages["step", "player1"].path
            assert player.roll(table, "before-the-restart").status == 200
            assert [seats["d10", seat].get("/admin/").path[:12] for seat in ("gm", "player1")] == [
                "/admin/",
                "/admin/login",
            ]
        real.setblocking(False)
        with pytest.raises(BlockingIOError):
            real.accept()
    assert [path.name for path in data.iterdir()] == ["demo"]

    with Serving(data, "--demo", port=demo.port) as again:
        assert again.demo_links == links
        assert "before-the-restart" in player.get(table).text

    with Serving(data / "demo") as plain:  # even on the demo's own data and key
        assert {Visitor(plain.url).get(link).status for link in links.values()} == {404}


def test_lan_serves_phones_over_plain_http(tmp_path):
    with Serving(tmp_path / "data", "--lan") as server:
        if not lan_addresses():
            assert "no network address" in server.output
            return
        address = f"http://{lan_addresses()[0]}:{server.port}"
        assert f"Phones on this network: {address}/" in server.output
        assert "█" in server.output
        plays_at(Visitor(address, via=server.url), server)


def plays_at(host, server):
    table = host.become_host(server.host_link, PASSWORD)
    assert html(host.get(table)).select_one(f"input[value^='{host.url}/join/']")
    with host.watch(table) as socket:
        listener = Listener(socket)
        host.roll(table, "from-afar")
        listener.until("from-afar")


def test_one_setting_serves_behind_a_tunnel_and_a_wrong_port_is_named(tmp_path):
    public = "https://club.example:8443"
    with Serving(tmp_path / "data", PRIVAL_URL=public) as server:
        assert f"{public}/link/" in server.output
        # This tunnel puts the local address in Host, and says nothing of the scheme.
        host = Visitor(public, via=server.url, Host=f"localhost:{server.port}", X_Forwarded_For="192.0.2.1")
        plays_at(host, server)
        assert host.cookies["prival"]["secure"]

        astray = Visitor("https://club.example", via=server.url).submit("/sign-in/", username="a", password="b")
        assert astray.status == 403
        assert "set PRIVAL_URL" in astray.text
        assert f"'https://club.example': PRIVAL_URL is {public}" in server.output

        insecure = Visitor("http://club.example", via=server.url, X_Forwarded_Proto="http").get("/")
        assert (insecure.status, insecure.headers["Location"]) == (301, f"{public}/")
