"""The host chooses who can reach the table, while the server runs."""

import socket
import sys
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from django.core.exceptions import ValidationError
from websockets.exceptions import ConnectionClosed, InvalidStatus

from campaigns.accounts import host_link
from prival.reach.choice import Choice, remembered
from prival.reach.forms import TunnelField
from prival.reach.gate import gate
from prival.server.network import lan_addresses
from tests.prival.processes import Serving, Visitor, run
from tests.support.factories import PASSWORD, UserFactory
from tests.support.live import Listener
from tests.support.reach import OTHER, WIFI, open_to_choice
from tests.support.table import html, text

TUNNEL = "https://table.example"
# What different tunnels do to a request.
HEADERS = {
    "keeps the name": {},
    "adds the port": {"Host": "table.example:443", "X_Forwarded_Proto": "https"},
    "makes it local": {"Host": "localhost:8000", "X_Forwarded_For": "192.0.2.1"},
}


@pytest.fixture
def host(live, site):
    with open_to_choice():
        visitor = Visitor(live.url)
        visitor.table = visitor.become_host(host_link(), PASSWORD)
        yield visitor


def invitation(host):
    return html(host.get(host.table)).select_one("#invitation input[value*='/join/']")["value"]


def joined(host, url, **options):
    player = Visitor(url, **options)
    assert player.submit(urlsplit(invitation(host)).path, name="Катя").status == 200
    return player


def visits(host):
    return text(html(host.get("/reach/")).select_one("[data-visited]"))


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_the_home_network_opens_and_closes_with_no_restart(host):
    port = urlsplit(host.url).port
    url = f"http://{WIFI.address}:{port}"
    with pytest.raises(ConnectionRefusedError):
        Visitor(url).get("/")

    assert host.post(f"/reach/?next={host.table}", way="network", address=WIFI.address).path == host.table
    assert invitation(host).startswith(f"{url}/join/")
    assert "No one has come" in visits(host)
    phone = joined(host, url)
    assert not phone.cookies["prival"]["secure"]

    with socket.create_server((OTHER.address, port)):
        assert "cannot listen" in host.post("/reach/", way="network", address=OTHER.address).text
    assert "no longer has that address" in host.post("/reach/", way="network", address="0.0.0.0").text
    assert remembered().address == WIFI.address

    kept_alive = phone.connection()
    kept_alive.request("GET", "/healthz")
    kept_alive.getresponse().read()
    with phone.watch(host.table) as watching:
        listener = Listener(watching)
        assert "gets rolls live" in visits(host)
        host.post("/reach/", way="computer")
        with pytest.raises(ConnectionClosed):
            listener.until("nothing that is ever sent")
    with pytest.raises(ConnectionError):  # noqa: PT012
        kept_alive.request("GET", "/healthz", headers={"Host": "localhost"})
        kept_alive.getresponse()
    kept_alive.close()
    with pytest.raises(ConnectionRefusedError):
        phone.get("/")
    assert invitation(host).startswith(host.url)


@pytest.mark.parametrize("kind", HEADERS)
def test_a_tunnel_is_secure_and_the_local_address_stays_plain(host, kind):
    host.post("/reach/", way="tunnel", tunnel=f"{TUNNEL}:443")
    assert invitation(host).startswith(f"{TUNNEL}/join/")
    assert "No one has come" in visits(host)

    player = joined(host, TUNNEL, via=host.url, **HEADERS[kind])
    with player.watch(host.table) as watching:
        listener = Listener(watching)
        host.roll(host.table, "from-home")
        listener.until("from-home")
    assert "gets rolls live" in visits(host)
    assert all(cookie["secure"] for cookie in player.cookies.values())
    assert "Strict-Transport-Security" not in player.get("/").headers
    assert player.get("/reach/").status == player.post("/reach/", way="computer").status == 403

    local = Visitor(host.url)
    local.submit("/sign-in/", username="Хозяин", password=PASSWORD)
    assert not local.cookies["prival"]["secure"]

    status = html(player.get(host.table))
    host.post("/reach/", way="computer")
    assert player.get(host.table).status == 400
    player.get = lambda path: SimpleNamespace(content=str(status))  # a page that is still open
    with pytest.raises(InvalidStatus):
        player.watch(host.table)
    assert html(host.get("/reach/")).select_one("[name=tunnel]")["value"] == TUNNEL


def test_a_tunnel_has_one_exact_name_and_no_lasting_redirect(host):
    host.post("/reach/", way="tunnel", tunnel=TUNNEL)
    assert Visitor("https://a.table.example", via=host.url).get("/").status == 400
    plain = Visitor("http://table.example", via=host.url, X_Forwarded_Proto="http").get("/sign-in/?next=/")
    assert (plain.status, plain.headers["Location"]) == (307, f"{TUNNEL}/sign-in/?next=/")


def test_the_host_cannot_be_shut_out(host):
    host.post("/reach/", way="tunnel", tunnel=TUNNEL)
    afar = Visitor(TUNNEL, via=host.url)
    afar.submit("/sign-in/", username="Хозяин", password=PASSWORD)
    assert "would shut you out" in afar.post("/reach/", way="computer").text

    stranger = Visitor(TUNNEL, via=host.url)
    assert [stranger.submit("/sign-in/", username="Хозяин", password="?").status for _ in range(10)][-1] == 429
    assert Visitor(host.url).submit("/sign-in/", username="Хозяин", password=PASSWORD).path == "/"


def test_a_gm_who_is_not_the_host_cannot_choose(host):
    gm = Visitor(host.url)
    gm.submit("/sign-in/", username=UserFactory().username, password=PASSWORD)
    assert gm.post("/reach/", way="tunnel", tunnel=TUNNEL).status == 403
    assert remembered() == Choice()


@pytest.mark.parametrize(
    "pasted",
    [
        "table.example",
        " HTTPS://Table.Example:443/ ",
        "Опубликован: http://localhost:8000 -> https://table.example:443",
    ],
)
def test_an_address_is_found_in_what_was_pasted(pasted):
    assert TunnelField().clean(pasted) == TUNNEL


@pytest.mark.parametrize(
    "pasted",
    [
        *("*", "*.example.org", ".example.org", "стол", "ftp://a.example", "https://a.example/join/x/"),
        *(
            "127.0.0.1:8000",
            "http://localhost",
            "https://a.example https://b.example",
            "https://u@a.example",
            "https://[",
        ),
    ],
)
def test_anything_else_is_refused(pasted):
    with pytest.raises(ValidationError):
        TunnelField().clean(pasted)


def test_virtual_adapters_come_after_the_wifi(monkeypatch):
    names = ["VirtualBox Host-Only Ethernet Adapter", "VMware Virtual Ethernet Adapter for VMnet8", "bridge100"]
    named = {f"192.168.{number}.1": name for number, name in enumerate([*names, "Hyper-V Virtual Ethernet Adapter"])}
    named |= {"10.0.0.7": "Intel(R) Wi-Fi 6 AX201", "169.254.1.1": "eth1", "127.0.0.1": "lo"}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for ip, name in named.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert (lan_addresses()[0], len(lan_addresses())) == ("10.0.0.7", 5)


def test_the_choice_is_remembered_by_the_machine_and_yields_to_a_flag(tmp_path):
    data = tmp_path / "data"
    with Serving(data) as server:
        host = Visitor(server.url)
        host.table = host.become_host(server.host_link, PASSWORD)
        host.post("/reach/", way="tunnel", tunnel=TUNNEL)
    with Serving(data, port=server.port) as again:
        assert f"Players open {TUNNEL}/" in again.output
        assert invitation(host).startswith(TUNNEL)
    with Serving(data, "--host", "127.0.0.1", port=server.port):
        assert Visitor(TUNNEL, via=server.url).get("/").status == 400
        assert "set by --host" in text(html(host.get("/reach/")))
        assert host.post("/reach/", way="tunnel", tunnel=TUNNEL).status == 422
    assert run("backup", tmp_path / "backup", "--data", data).returncode == 0
    assert b"table.example" not in (tmp_path / "backup").read_bytes()


@pytest.mark.parametrize("stored", ['{"way": "network", "address": "203.0.113.9"}', '{"way": "tunnel"}', "\0"])
def test_an_address_that_is_gone_or_a_damaged_file_leaves_the_site_closed(host, settings, stored):
    (settings.DATA_DIR / "reach.json").write_text(stored)
    gate.attach(gate.server)
    assert invitation(host).startswith(host.url)
    assert ("could not listen on 203.0.113.9" in host.get("/reach/").text) == ("network" in stored)
    (settings.DATA_DIR / "reach.json").unlink()
