"""Reads the environment variables. A wrong value stops the start with one line that names it."""

import os
import re
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

DEFAULT_PORTS = {"http": 80, "https": 443}
ESCAPES = "In a password, write / as %2F, ? as %3F and # as %23."


def _value(name: str) -> str:
    return os.environ.get(name, "").strip()


def _require_extra(name: str, module: str) -> None:
    if find_spec(module) is None:
        raise ImproperlyConfigured(f"{name} needs the server extra: install prival-rpg[server].")


def public_url() -> str:
    value = _value("PRIVAL_URL")
    try:
        return origin_of(value) if value else ""
    except ValueError:
        raise ImproperlyConfigured(
            f"PRIVAL_URL is {value!r}. Give the address that players open, with no path, "
            "such as https://prival.example.org"
        ) from None


def origin_of(address: str) -> str:
    """As a browser writes it in an Origin header: lower case, punycode, no default port and no slash."""
    url = urlsplit(address)
    host, port = (url.hostname or "").encode("idna").decode(), url.port
    has_more = url.path.strip("/") or url.query or url.fragment or "@" in url.netloc
    if url.scheme not in DEFAULT_PORTS or has_more or not re.fullmatch(r"[a-z0-9.:-]+", host):
        raise ValueError(address)
    return f"{url.scheme}://{bracketed(host)}" + ("" if port in (None, DEFAULT_PORTS[url.scheme]) else f":{port}")


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def postgresql() -> dict[str, Any] | None:
    value = _value("DATABASE_URL")
    if not value:
        return None
    wrong = ImproperlyConfigured(f"DATABASE_URL must look like postgresql://user:password@host:5432/name. {ESCAPES}")
    try:
        database = dict[str, Any](dj_database_url.parse(value))
    except ValueError:
        raise wrong from None
    if database["ENGINE"] != "django.db.backends.postgresql" or not database["NAME"]:
        raise wrong
    _require_extra("DATABASE_URL", "psycopg_pool")
    # The pool's pauses between attempts double, so it gives up early; the next request makes it try again.
    pool = {"min_size": 2, "max_size": 16, "timeout": 10, "reconnect_timeout": 2}
    options = {"connect_timeout": 5, **database.get("OPTIONS", {}), "pool": pool}
    return database | {"ENGINE": "prival.server.backends.postgresql", "OPTIONS": options}


def redis_url() -> str:
    value = _value("REDIS_URL")
    if value:
        if not re.fullmatch(r"rediss?://([^/?#]*@)?([\w.-]+|\[[\w:]+\])(:\d{1,5})?(/\d*)?(\?.*)?|unix://.+", value):
            raise ImproperlyConfigured(f"REDIS_URL must look like redis://host:6379/0. {ESCAPES}")
        _require_extra("REDIS_URL", "channels_redis")
    return value


def proxies() -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each, strict=False) for each in _value("PRIVAL_PROXY").replace(",", " ").split()]
    except ValueError as error:
        raise ImproperlyConfigured(f"PRIVAL_PROXY must list IP addresses or networks: {error}.") from None


def rate_scale() -> int:
    """0 means no limits."""
    value = _value("PRIVAL_RATE_LIMITS").lower() or "1"
    if value == "off":
        return 0
    if not re.fullmatch(r"[1-9][0-9]{0,5}", value):
        raise ImproperlyConfigured(f'PRIVAL_RATE_LIMITS is {value!r}. Give "off", or a whole number to multiply by.')
    return int(value)
