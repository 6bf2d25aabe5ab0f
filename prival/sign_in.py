"""How django-axes counts wrong passwords, and what it says."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from campaigns.replies import refused
from campaigns.text import fold


def tried_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Every spelling that opens an account counts against it."""
    return fold((credentials or request.POST).get("username") or "")


def locked_out(request: HttpRequest, *_details: Any) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    reason = _("Too many wrong passwords. Try again in %(minutes)d min. The host can reset a forgotten password.")
    response = refused(request, reason % {"minutes": seconds // 60}, 429)
    response["Retry-After"] = seconds
    return response
