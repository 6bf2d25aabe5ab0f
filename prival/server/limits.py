"""How much one person or one address may ask of the server. Routes are known here by name."""

import sys
import time
from collections import Counter
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from campaigns.replies import refused

MB = 1024 * 1024
MAX_BODY = 1 * MB
FORM = MB // 2  # room for what surrounds an uploaded file
MAX_UPLOAD_BODY = {
    "import-party": 5 * MB + FORM,
    "import-preview": 6 * MB,
    "admin:characters_skill_import": 5 * MB + FORM,
    "load-rules": 1 * MB + FORM,
    "new-campaign": 1 * MB + FORM,
    "restore-campaign": 64 * MB + FORM,
}
# On Windows the event loop watches at most 512 connections, and one more ends the process.
MAX_CONNECTIONS = 450 if sys.platform == "win32" else None
MAX_OPEN_SOCKETS = 300 if sys.platform == "win32" else 2000  # from one address, in one process


def body_limit(path: str) -> int:
    try:
        return MAX_UPLOAD_BODY.get(resolve(path).view_name, MAX_BODY)
    except Resolver404:
        return MAX_BODY


@dataclass(frozen=True, slots=True)
class Rate:
    name: str
    times: int
    seconds: int
    by_address: bool = False  # otherwise by person, so that a club behind one address does not add up

    def wait(self, who: str) -> int:
        """Counts one use. Returns the seconds until the next is allowed, or 0 if this one is."""
        if not settings.RATE_SCALE:
            return 0
        window, elapsed = divmod(int(time.time()), self.seconds)
        key = f"rate:{self.name}:{who}:{window}"
        try:
            used = cache.incr(key)
        except ValueError:
            used = 1 if cache.add(key, 1, 2 * self.seconds) else 2
        return self.seconds - elapsed if used > self.times * settings.RATE_SCALE else 0


ARRIVALS = Rate("arrivals", 300, 600, by_address=True)
SIGN_INS = Rate("sign-ins", 200, 600, by_address=True)
SOCKETS = Rate("sockets", 6000, 60, by_address=True)
ROLLS = Rate("rolls", 600, 60)
CAMPAIGNS = Rate("campaigns", 60, 600)
PASSWORDS = Rate("passwords", 20, 600)
CHANGES = Rate("changes", 1200, 60)  # every other POST
RATES = {
    "join": ARRIVALS,
    "link": ARRIVALS,
    "sign-up": ARRIVALS,
    "sign-in": SIGN_INS,
    "come-back": SIGN_INS,
    "admin:login": SIGN_INS,
    **dict.fromkeys(("roll", "roll-apart", "roll-answer", "roll-for", "answer", "free-roll"), ROLLS),
    "new-campaign": CAMPAIGNS,
    "restore-campaign": CAMPAIGNS,
    "account": PASSWORDS,
    "word": PASSWORDS,
}


def household(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to pick addresses from."""
    parsed = ip_address(address)
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address


def address_of(request: HttpRequest) -> str:
    return household(request.META.get("REMOTE_ADDR") or "127.0.0.1")


class RateMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponse | None:
        if request.method != "POST" or request.resolver_match is None:
            return None
        rate = RATES.get(request.resolver_match.view_name, CHANGES)
        by_address = rate.by_address or not request.user.is_authenticated
        seconds = rate.wait(address_of(request) if by_address else str(request.user.pk))
        if not seconds:
            return None
        reason = _("Too many requests. Nothing was changed. Try again in %(seconds)d s.") % {"seconds": seconds}
        response = refused(request, reason, 429)
        response["Retry-After"] = seconds
        return response


class SocketLimits:
    """A page whose socket is refused keeps up by polling."""

    def __init__(self, application: Any) -> None:
        self.application = application
        self.open: Counter[str] = Counter()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        who = household(scope["client"][0])
        self.open[who] += 1
        try:
            if settings.RATE_SCALE and (
                self.open[who] > MAX_OPEN_SOCKETS * settings.RATE_SCALE
                or await sync_to_async(SOCKETS.wait, thread_sensitive=False)(who)
            ):
                await send({"type": "websocket.close"})
            else:
                await self.application(scope, receive, send)
        finally:
            self.open[who] -= 1
            if not self.open[who]:
                del self.open[who]
