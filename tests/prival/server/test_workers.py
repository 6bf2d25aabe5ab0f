"""What a request and its reply keep on their way through the worker threads."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection, IncompleteRead
from urllib.parse import urlencode

import pytest
from django.conf import settings
from django.http import HttpResponse
from django.urls import NoReverseMatch, reverse
from openpyxl.worksheet._writer import ALL_TEMP_FILES

from prival.server import slow_work
from prival.server.workers import THREADS, Workers
from rolls.models import Roll
from tests.prival.ports import eventually
from tests.support.live import PATIENCE

TOKEN = "a" * 32
FORM = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}


@pytest.fixture
def send(live, d10):
    """As player A, with each cookie in a header of its own."""
    session = d10.a.client.cookies[settings.SESSION_COOKIE_NAME]

    def request(method, path, headers, chunks=None):
        with closing(HTTPConnection(live.url.removeprefix("http://"))) as connection:
            connection.putrequest(method, path)
            connection.putheader("Cookie", f"{session.key}={session.value}")
            connection.putheader("Cookie", f"{settings.CSRF_COOKIE_NAME}={TOKEN}")
            for name, value in (headers | ({"Transfer-Encoding": "chunked"} if chunks else {})).items():
                connection.putheader(name, value)
            connection.endheaders(chunks, encode_chunked=True)
            response = connection.getresponse()
            return response.status, response.read().decode()

    return request


def roll_in_chunks(send, table, token_header):
    body = urlencode({"key": "k", "skill": "athletics", "note": "Через овраг"}).encode()
    return send("POST", table.a.url("roll", table.a.character), FORM | {token_header: TOKEN}, [body[:9], body[9:]])


def test_a_body_of_unstated_length_arrives_whole(send, d10):
    status, _reply = roll_in_chunks(send, d10, "X-CSRFToken")
    assert status == 200
    assert Roll.objects.get().receipt["head"]["note"] == "Через овраг"


def test_a_header_with_an_underscore_does_not_pass_for_one_with_a_dash(send, d10):
    status, _reply = roll_in_chunks(send, d10, "X_CSRFToken")
    assert status == 403
    assert not Roll.objects.exists()


def test_a_streamed_file_arrives_whole(send, d10, monkeypatch):
    monkeypatch.setattr("campaigns.spreadsheets.ROWS_A_PIECE", 1)
    for _ in range(3):
        d10.a.roll("athletics", note="Через овраг")
    path, russian = d10.a.url("export-rolls", "csv"), {"Accept-Language": "ru"}
    status, body = send("GET", path, russian)
    assert (status, body) == (200, d10.a.client.get(path, headers=russian).getvalue().decode())
    assert body.count("Атлетика;d10") == 3


def test_a_download_that_fails_halfway_does_not_look_complete(send, d10, monkeypatch):
    def rows_then_failure(*_args):
        yield ["first"]
        raise OSError

    monkeypatch.setattr("campaigns.spreadsheets.ROWS_A_PIECE", 1)
    monkeypatch.setattr("rolls.history.views.rows_of", rows_then_failure)
    for _the_server_still_notices in range(2):
        with pytest.raises((IncompleteRead, ConnectionResetError)):
            send("GET", d10.a.url("export-rolls", "csv"), {})


def test_a_slow_request_does_not_hold_up_the_next(send, d10, monkeypatch):
    started, released = threading.Event(), threading.Event()

    def slow_rows(*_args):
        started.set()
        assert released.wait(PATIENCE)
        return []

    monkeypatch.setattr("rolls.history.views.rows_of", slow_rows)
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(send, "GET", d10.a.url("export-rolls", "csv"), {})
        assert started.wait(PATIENCE)
        assert roll_in_chunks(send, d10, "X-CSRFToken")[0] == 200
        released.set()
        assert slow.result()[0] == 200


def start_download(live, person, format):
    session = person.client.cookies[settings.SESSION_COOKIE_NAME]
    connection = HTTPConnection(live.url.removeprefix("http://"), timeout=PATIENCE)
    connection.request("GET", person.url("export-rolls", format), headers={"Cookie": f"{session.key}={session.value}"})
    return connection


def test_one_tables_downloads_leave_threads_for_rolls_and_for_another_tables_download(
    send, live, d10, step, monkeypatch
):
    started, released = threading.Event(), threading.Event()

    def rows(viewer, _rolls):
        if viewer.campaign == step.campaign:
            started.set()
            released.wait(4 * PATIENCE)
        yield ["done"]

    monkeypatch.setattr("rolls.history.views.rows_of", rows)
    stuck = [start_download(live, step.a, "xlsx") for _ in range(THREADS + 1)]
    try:
        assert started.wait(PATIENCE)
        assert start_download(live, d10.a, "xlsx").getresponse().status == 200
        assert roll_in_chunks(send, d10, "X-CSRFToken")[0] == 200
    finally:
        released.set()
    assert {each.getresponse().status for each in stuck} == {200}


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_cancelled_download_stops_quietly_and_leaves_no_file(live, d10, monkeypatch, caplog, format):
    started, stopped, test_is_over = threading.Event(), threading.Event(), threading.Event()

    def endless_rows(_viewer, rolls):
        started.set()
        try:
            while not test_is_over.is_set():
                yield [rolls.count()]
        finally:
            stopped.set()

    monkeypatch.setattr("rolls.history.views.rows_of", endless_rows)
    with closing(start_download(live, d10.a, format)):
        assert started.wait(PATIENCE)
    try:
        assert stopped.wait(PATIENCE)
    finally:
        test_is_over.set()
    eventually(lambda: not ALL_TEMP_FILES)
    assert not caplog.records


@pytest.mark.parametrize("name", sorted(slow_work.DOWNLOADS | slow_work.POSTS))
def test_every_slow_route_exists(name):
    paths = []
    for arguments in ([], ["table"], ["table", "csv"]):
        with suppress(NoReverseMatch):
            paths.append(reverse(name, args=arguments))
    method = "POST" if name in slow_work.POSTS else "GET"
    assert slow_work.owner_of_slow_work({"method": method, "path": paths[0], "client": ["here"]}) in ("table", "here")


def test_a_cancelled_request_waits_for_its_thread_which_would_otherwise_hang_the_exit():
    started, released, sent = threading.Event(), threading.Event(), []

    def view(_environ, start_response):
        started.set()
        assert released.wait(PATIENCE)
        start_response("200 OK", [])
        return HttpResponse(b"done")

    async def cancel_in_flight():
        workers, incoming, outgoing = Workers(), asyncio.Queue(), asyncio.Queue()
        workers.django = view
        incoming.put_nowait({"type": "http.request"})
        scope = {"method": "GET", "path": "/", "query_string": b"", "headers": [], "client": ["", 0], "server": ["", 0]}
        request = asyncio.create_task(workers(scope, incoming.get, outgoing.put))
        await asyncio.to_thread(started.wait, PATIENCE)
        request.cancel()
        finished, _pending = await asyncio.wait([request], timeout=0.05)
        released.set()
        await asyncio.wait([request])
        sent.extend(outgoing.get_nowait() for _ in range(outgoing.qsize()))
        return finished

    with ThreadPoolExecutor() as pool:  # this thread may have Playwright's loop
        assert pool.submit(asyncio.run, cancel_in_flight()).result() == set()
    assert sent[-1]["body"] == b"done"
