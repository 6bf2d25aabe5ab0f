"""A socket's right to listen, which is proved when it opens and again whenever access may have changed."""

from dataclasses import dataclass
from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest

from campaigns.access import seated_viewer, wall_viewer
from campaigns.refusals import NotFound
from campaigns.viewer import Viewer


@dataclass(frozen=True, slots=True)
class Pass:
    """A session in a campaign, or a wall screen's token."""

    campaign: str = ""
    session_key: str = ""
    wall_token: str = ""

    def viewer(self) -> Viewer | None:
        """By the same path as a page's request."""
        try:
            if self.wall_token:
                return wall_viewer(self.wall_token)
            request = HttpRequest()
            request.session = import_module(settings.SESSION_ENGINE).SessionStore(self.session_key)
            return seated_viewer(auth.get_user(request).pk, self.campaign)
        except NotFound:
            return None
