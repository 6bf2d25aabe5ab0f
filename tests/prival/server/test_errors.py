import logging
import sys

import pytest
from django.core.exceptions import PermissionDenied
from django.db import OperationalError, connection
from django.test import Client

from prival.server.logs import Formatter
from tests.support.table import HTMX, html, text

RUSSIAN = {"Accept-Language": "ru"}


def told(response, headers):
    """What the user reads: plain text for htmx to show, and otherwise a page in their language."""
    if "HX-Request" in headers:
        assert response["Content-Type"] == "text/plain; charset=utf-8"
        return response.text
    assert html(response).html["lang"] == "ru"
    return text(html(response).main)


@pytest.fixture(params=[RUSSIAN, RUSSIAN | HTMX], ids=["page", "htmx"])
def headers(request, site):
    return request.param


def test_a_missing_page(headers):
    response = Client().get("/c/nothing/", headers=headers)
    assert response.status_code == 404
    assert "за этим столом" in told(response, headers) or "за тем столом" in told(response, headers)


def test_a_stale_token(headers):
    response = Client(enforce_csrf_checks=True).post("/sign-in/", headers=headers)
    assert response.status_code == 403
    assert "Страница устарела" in told(response, headers)


@pytest.mark.parametrize(
    ("header", "status"), [({"Host": "wrong.example"}, 400), ({"Origin": "https://x.example"}, 403)]
)
def test_a_wrong_address_names_the_setting(headers, header, status):
    response = Client(enforce_csrf_checks=True).post("/sign-in/", headers=headers | header)
    assert response.status_code == status
    assert "запиши в PRIVAL_URL" in told(response, headers)


def test_too_many_fields(headers):
    response = Client().post("/sign-in/", "a=1&" * 6000, "application/x-www-form-urlencoded", headers=headers)
    assert response.status_code == 400
    assert "слишком много полей" in told(response, headers)


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [(ZeroDivisionError("inner detail"), 500, "что-то сломалось"), (PermissionDenied("inner detail"), 403, "нет прав")],
)
def test_an_exception_shows_nothing_of_itself(headers, monkeypatch, error, status, words):
    def fail():
        raise error

    monkeypatch.setattr("campaigns.accounts.host_exists", fail)
    response = Client(raise_request_exception=False).get("/", headers=headers)
    assert response.status_code == status
    assert words in told(response, headers)
    assert "inner detail" not in response.text


def test_a_database_that_is_down(headers, d10):
    def fail(*_query):
        raise OperationalError("connection refused")

    d10.a.client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        response = d10.a.client.get(d10.a.url("table"), headers=headers)
        health = Client().get("/healthz")
    assert response.status_code == 503
    assert "База данных не отвечает" in told(response, headers)
    assert (health.status_code, health.json()) == (503, {"database": "down", "layer": "ok"})
    assert Client().get("/healthz").json() == {"database": "ok", "layer": "ok"}


@pytest.mark.parametrize("path", ["/join/{}/", "/link/{}/", "/wall/{}/poll/", "/demo/{}/", "/?next=%2Fjoin%2F{}%2F"])
def test_no_link_reaches_the_log(path, settings):
    token = "k3-Jx_9aQ2mZ7pL0vB5nR8sT"
    try:
        raise ValueError(path.format(token))
    except ValueError:
        record = logging.LogRecord("django", logging.ERROR, "", 0, "Failed: %s", (path.format(token),), sys.exc_info())
    assert settings.LOGGING["formatters"]["plain"]["class"] == "prival.server.logs.Formatter"
    assert Formatter().format(record).count(path.format("***")) == 2
    assert token not in Formatter().format(record)


def test_no_link_reaches_another_site_as_a_referrer(d10):
    for path in (d10.wall_url, f"/join/{d10.campaign.invitation}/"):
        assert Client().get(path)["Referrer-Policy"] == "same-origin"
