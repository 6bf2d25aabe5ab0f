"""A socket and a poll describe their page by the same query string."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django.conf import settings

from campaigns.replies import number_from
from campaigns.viewer import Viewer
from characters.sheets import known_characters
from table.panels import Page


def role_of(viewer: Viewer) -> str:
    return "gm" if viewer.is_gm else "player" if viewer.seat else "wall"


def query_of(page: Page) -> str:
    return urlencode({"role": role_of(page.viewer), "character": page.character, "language": page.language})


def page_from(viewer: Viewer, query: Mapping[str, Any], site: str) -> Page | None:
    """None if the viewer may no longer have the page that they drew."""
    character, language = query.get("character", ""), query.get("language", "")
    if query.get("role", role_of(viewer)) != role_of(viewer):
        return None
    if character and not (
        viewer.seat and character.isalnum() and known_characters(viewer).filter(uid=character).exists()
    ):
        return None
    return Page(viewer, character, language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE, site)


def cursor_from(query: Mapping[str, Any]) -> int:
    """A page that names no cursor gets all of its panels."""
    cursor = number_from(query, "cursor")
    return -1 if cursor is None else cursor
