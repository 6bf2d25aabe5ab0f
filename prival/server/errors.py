"""Every failure tells the user what to do, in their language: as a page, or as plain text for htmx to show."""

import errno
import logging
import sqlite3
import sys
from collections.abc import Iterator

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.functional import Promise
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from campaigns.replies import is_htmx
from prival.server.limits import MB, body_limit

logger = logging.getLogger(__name__)

POSTGRESQL_DISK_FULL = "53100"
WRONG_ADDRESS = _(
    "Prival is not set up for this address. Open the link that the GM gave you. If you are the host, "
    "set PRIVAL_URL to the address in the browser's bar, with its http or https and its port, and restart Prival."
)
UNCHOSEN_ADDRESS = _(
    "Prival is not set up for this address. Open the link that the GM gave you. If you are the host, open Prival on "
    "its own computer, and give this address under “Who can reach the table” in the menu. Or set PRIVAL_URL to it."
)


def failure(request: HttpRequest, reason: Promise | str, status: int) -> HttpResponse:
    """Needs no database, no session and no middleware, since any of them may be what failed."""
    with translation.override(translation.get_language_from_request(request)):
        if request.headers.get("HX-Request") == "true":
            response = HttpResponse(str(reason), content_type="text/plain; charset=utf-8", status=status)
        else:
            page = render_to_string("failure.html", {"request": request, "reason": reason})
            response = HttpResponse(page, status=status)
    response["Cache-Control"] = "no-store"
    return response


def _tell_host(message: str, *args: object) -> None:
    """Once a minute: every open page repeats the request."""
    if cache.add("told:" + "-".join(message.split()[:4]), True, 60):
        logger.warning(message, *args)


def _wrong_address(request: HttpRequest, seen: str, status: int) -> HttpResponse:
    _tell_host(
        "Refused a request for %.200r: PRIVAL_URL is %s. If players use that address, put it in PRIVAL_URL.",
        seen,
        settings.PUBLIC_URL or "not set",
    )
    return failure(request, WRONG_ADDRESS if settings.REACH_SET_BY else UNCHOSEN_ADDRESS, status)


def too_large(request: HttpRequest) -> HttpResponse:
    reason = _("That is too much to send at once: the limit here is {size} MB. Send a smaller file or less text.")
    return failure(request, format_lazy(reason, size=body_limit(request.path) // MB), 413)


def disk_full(request: HttpRequest) -> HttpResponse:
    reason = _("The server's disk is full or failing, so this was not saved. Ask the host to free some space.")
    return failure(request, reason, 503)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _is_disk_full(exception):  # Django takes a session that it could not save for a deleted one
        return disk_full(request)
    if isinstance(exception, DisallowedHost):
        return _wrong_address(request, request.headers.get("Host", ""), 400)
    if isinstance(exception, RequestDataTooBig):
        return too_large(request)
    if isinstance(exception, TooManyFieldsSent | TooManyFilesSent):
        return failure(request, _("This form has too many fields. Reload the page and try again."), 400)
    return failure(request, _("The request could not be read. Reload the page and try again."), 400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return failure(request, _("You have no right to do this. Ask the GM or the host."), 403)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith(("Origin checking failed", "Referer checking failed")):
        return _wrong_address(request, request.headers.get("Origin", "no origin"), 403)
    return failure(request, _("This page is out of date, or cookies are off. Reload it and try again."), 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.resolver_match is None and request.path.endswith("/socket/"):
        _tell_host(
            "A socket's address arrived as plain HTTP, so pages fall back to polling. "
            "The proxy must pass the Upgrade and Connection headers, over HTTP/1.1."
        )
        return HttpResponse(status=426, headers={"Upgrade": "websocket"})
    if is_htmx(request):
        reason = _("This is gone, or you no longer have a seat at this table. Reload the page.")
        response = failure(request, reason, 404)
    else:
        response = render(request, "404.html", status=404)
    response["Prival-Gone"] = "true"  # a tunnel that is down answers 404 too, and a page must tell the two apart
    return response


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__


def _is_disk_full(error: BaseException | None) -> bool:
    return any(
        getattr(cause, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
        or getattr(cause, "sqlstate", None) == POSTGRESQL_DISK_FULL
        or getattr(cause, "errno", None) == errno.ENOSPC
        for cause in _causes(error)
    )


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if _is_disk_full(error):
        return disk_full(request)
    if isinstance(error, OperationalError | InterfaceError):
        reason = _("The database does not answer. Try again in a moment: a roll will not be doubled.")
        response = failure(request, reason, 503)
        response["Retry-After"] = 2
        return response
    return failure(request, _("Something broke on the server. Try again, and tell the host if it repeats."), 500)
