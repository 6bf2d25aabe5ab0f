"""What a request was before it passed a proxy."""

from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port


def _is_proxy(address: str) -> bool:
    try:
        return any(ip_address(address) in network for network in settings.PROXIES)
    except ValueError:
        return False


def client_address(peer: str, forwarded_for: str) -> str:
    """Each proxy appends whom it heard from. Whatever stands left of the first outsider is the client's own claim."""
    for hop in reversed(forwarded_for.split(",")):
        if not _is_proxy(peer):
            break
        try:
            peer = str(ip_address(hop.strip().partition("%")[0]))
        except ValueError:
            break
    return peer


def _header(scope: Any, name: bytes) -> str:
    return b",".join(value for key, value in scope["headers"] if key == name).decode("latin-1")


def _public_host(scope: Any) -> str | None:
    """Many proxies drop the port from Host, and some tunnels put the local address there."""
    public, (name, port) = urlsplit(settings.PUBLIC_URL).netloc, split_domain_port(_header(scope, b"host"))
    lost_port = not port and name == split_domain_port(public)[0]
    made_local = name in ("localhost", "127.0.0.1", "[::1]") and _header(scope, b"x-forwarded-for")
    return public if public and (lost_port or made_local) else None


class BehindProxy:
    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        peer, port = scope["client"]
        scope = scope | {"client": (client_address(peer, _header(scope, b"x-forwarded-for")), port)}
        if host := _public_host(scope):
            scope["headers"] = [*(each for each in scope["headers"] if each[0] != b"host"), (b"host", host.encode())]
        # Prival speaks no TLS, so an https address means a proxy. One that says nothing must not cause a redirect loop.
        if scope["type"] == "http" and settings.HTTPS and _header(scope, b"x-forwarded-proto") != "http":
            scope["scheme"] = "https"
        await self.application(scope, receive, send)
