"""What only the real server does: bodies, frames, a full disk and the way it stops."""

import os
import socket
import sys
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from prival.server.limits import MAX_BODY, MB
from tests.prival.ports import PATIENCE, eventually
from tests.prival.processes import Serving, Visitor
from tests.support.factories import PASSWORD
from tests.support.live import Listener

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's /proc and prlimit")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Serving(tmp_path_factory.mktemp("server") / "data") as server:
        server.host = Visitor(server.url)
        server.table = server.host.become_host(server.host_link, PASSWORD)
        yield server


def announce(visitor, path, length, **headers):
    """Sends the head of a POST and none of its body."""
    connection = visitor.connection()
    connection.putrequest("POST", path, skip_host=True)
    for name, value in (visitor.headers | {"Content-Length": length} | headers).items():
        connection.putheader(name, value)
    connection.endheaders()
    return connection


@pytest.mark.parametrize(
    ("path", "size"), [("/sign-in/", 1), ("/nowhere", 1), ("/c/any/import/", 5.5), ("/restore/?x=1", 64.5)]
)
def test_a_body_past_the_limit_is_refused_before_it_is_sent(server, path, size):
    connection = announce(Visitor(server.url), path, int(size * MB) + 1, Expect="100-continue")
    response = connection.getresponse()
    assert response.status == 413
    assert f"the limit here is {int(size)} MB" in response.read().decode()


def test_a_client_that_sends_it_all_still_reads_the_refusal_in_its_language(server):
    visitor = Visitor(server.url, Accept_Language="ru", HX_Request="true")
    reply = visitor.request("POST", "/sign-in/", b"x" * 8 * MB)
    assert (reply.status, reply.headers.get_content_type()) == (413, "text/plain")
    assert "предел здесь — 1 МБ" in reply.text


def test_a_body_of_unstated_length_is_refused_too(server):
    assert Visitor(server.url).request("POST", "/sign-in/", (b"x" * 1024 for _ in range(2048))).status == 413


def test_a_large_body_within_the_limit_arrives_whole(server):
    reply = server.host.post(
        f"{server.table}free-roll/", True, padding="x" * (MAX_BODY - 1000), formula="1d6", key="big", note="Хвост"
    )
    assert reply.status == 200
    assert "Хвост" in server.host.get(server.table).text


@on_linux
def test_the_largest_upload_does_not_sit_in_memory(server):
    def peak():
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024

    head = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="a.zip"\r\n\r\n'
    body, before = head + b"x" * 60 * MB + b"\r\n--edge--\r\n", peak()
    stranger = Visitor(server.url)
    stranger.get("/sign-in/")
    reply = stranger.request("POST", "/restore/", body, {"Content-Type": "multipart/form-data; boundary=edge"})
    assert reply.status not in (400, 413, 500)
    assert peak() - before < 20 * MB


@pytest.mark.parametrize("frame", ["", "{", "\0", b"\xff\x00", "x" * 100_000], ids=range(5))
def test_a_malformed_frame_closes_its_socket_and_nothing_else(server, frame):
    with server.host.watch(server.table) as bad, server.host.watch(server.table) as good:
        bad.recv(PATIENCE)
        listener = Listener(good)
        bad.send(frame)
        with pytest.raises(ConnectionClosed):
            list(iter(lambda: bad.recv(PATIENCE), None))
        server.host.roll(server.table, "still-here")
        listener.until("still-here")
    assert "Traceback" not in server.output


def test_a_socket_that_arrives_as_plain_http_is_explained_in_the_log(server):
    assert server.host.get(f"{server.table}socket/").status == 426
    assert "must pass the Upgrade and Connection headers" in server.output


def test_another_address_gets_an_error_that_names_the_setting(server):
    reply = Visitor("http://table.example", via=server.url).get("/")
    assert reply.status == 400
    assert "set PRIVAL_URL" in reply.text
    assert "'table.example': PRIVAL_URL is not set" in server.output


@on_linux
def test_a_full_disk_is_named_and_leaves_no_half_of_a_roll(server):
    resource = pytest.importorskip("resource")
    with server.host.watch(server.table) as watching:
        listener = Listener(watching)
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        # One more page fits in the journal, and a roll needs several.
        room = (server.data / "prival.sqlite3-wal").stat().st_size + 5000
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, usual[1]))
        replies = ((number, server.host.roll(server.table, f"roll-{number}.")) for number in range(200))
        number, refusal = next(each for each in replies if each[1].status != 200)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)

        assert (refusal.status, refusal.headers.get_content_type()) == (503, "text/plain")
        assert "disk is full" in refusal.text
        assert server.host.roll(server.table, "with-room").status == 200
        assert f"roll-{number}." not in "".join(listener.until("with-room")) + server.host.get(server.table).text


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM")
def test_sigterm_finishes_a_request_in_flight(tmp_path):
    def refuses_connections():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", server.port)) != 0

    with Serving(tmp_path / "data") as server:
        host = Visitor(server.url)
        table = host.become_host(server.host_link, PASSWORD)
        body = b"formula=1d6&key=last&note=the-last-roll"
        headers = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
        connection = announce(host, f"{table}free-roll/", len(body), **headers)
        with host.watch(table) as watching:
            watching.recv(PATIENCE)
            server.process.terminate()
            eventually(refuses_connections)
        connection.send(body)
        response = connection.getresponse()
        assert response.status == 200
        assert b"the-last-roll" in response.read()
        assert server.process.wait(PATIENCE) == 0
    assert "Traceback" not in server.output
