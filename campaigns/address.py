"""The address that other devices use. The environment fixes it, or else the host chooses it while Prival runs."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port

_chosen = ""


def shared_url() -> str:
    """Blank while only this computer can reach the site."""
    return settings.SHARED_URL or _chosen


def share(url: str) -> None:
    """Django reads ALLOWED_HOSTS for each request, so its own check stays in force: exact names, and no wildcard."""
    global _chosen
    if url:
        settings.ALLOWED_HOSTS.append(_name_in(url))
    if _chosen:
        settings.ALLOWED_HOSTS.remove(_name_in(_chosen))
    _chosen = url


def _name_in(url: str) -> str:
    return split_domain_port(urlsplit(url).netloc)[0]
