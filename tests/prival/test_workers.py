"""What a request and its reply keep on their way through the worker threads."""

from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from django.conf import settings

from rolls.models import Roll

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
    monkeypatch.setattr("campaigns.downloads.StreamedFile.block_size", 16)
    d10.a.roll("athletics", note="Через овраг")
    path = d10.a.url("export-rolls", "csv")
    assert send("GET", path, {}) == (200, d10.a.client.get(path).getvalue().decode())
