"""What a request was before it passed a proxy."""

from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port

from prival.reach.choice import Way
from prival.reach.gate import gate

LOCAL_NAMES = ("localhost", "127.0.0.1", "[::1]")
# A tunnel's visitors share one address's limits. It is not the host's, or they could lock the host out at home.
TUNNEL_VISITOR = "127.0.0.2"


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
    made_local = name in LOCAL_NAMES and _header(scope, b"x-forwarded-for")
    return public if public and (lost_port or made_local) else None


def _came_through(tunnel: str, scope: Any) -> bool:
    """A tunnel keeps its own name in Host, or else puts the local one there and leaves some other trace."""
    name = split_domain_port(_header(scope, b"host"))[0]
    if name not in LOCAL_NAMES:
        return name == split_domain_port(urlsplit(tunnel).netloc)[0]
    is_forwarded = any(key == b"forwarded" or key.startswith(b"x-forwarded-") for key, _value in scope["headers"])
    return is_forwarded or _header(scope, b"origin") == tunnel


def _is_from_home_network(scope: Any) -> bool:
    """The host's own browser at that address would prove nothing of the firewall or the router."""
    return bool(gate.choice.way == Way.NETWORK and scope["server"][0] == gate.choice.address != scope["client"][0])


class BehindProxy:
    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        peer, port = scope["client"]
        client = client_address(peer, _header(scope, b"x-forwarded-for"))
        host, is_https = _public_host(scope), settings.HTTPS
        tunnel = gate.choice.tunnel  # also a closed one that still runs: under its own name, Django turns it away
        if is_tunnelled := bool(tunnel and _came_through(tunnel, scope)):
            host, is_https = urlsplit(tunnel).netloc, tunnel.startswith("https:")
            client = TUNNEL_VISITOR if client == peer else client
        if (is_tunnelled and gate.tunnel) or _is_from_home_network(scope):
            gate.note_visit(is_socket=scope["type"] == "websocket")
        scope = scope | {"client": (client, port)}
        if host:
            scope["headers"] = [*(each for each in scope["headers"] if each[0] != b"host"), (b"host", host.encode())]
        # Prival speaks no TLS, so an https address means a proxy. One that says nothing must not cause a redirect loop.
        if scope["type"] == "http" and is_https and _header(scope, b"x-forwarded-proto") != "http":
            scope["scheme"] = "https"
        await self.application(scope, receive, send)
