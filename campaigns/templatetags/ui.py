"""Small tags that every template has without loading them."""

from datetime import datetime
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urlencode
from zlib import crc32

import segno
from django import template
from django.conf import settings
from django.template import Context
from django.template.defaulttags import CsrfTokenNode
from django.templatetags.static import static
from django.urls import reverse
from django.utils.formats import get_format
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns.address import shared_url
from campaigns.language import localized, say
from campaigns.models import new_uid
from campaigns.text import monogram
from rules import SYSTEMS
from rules.own.words import OWN_RULES
from rules.words import signed

register = template.Library()
register.simple_tag(static, name="static")
register.filter(monogram)
register.filter(signed)
register.filter(say)
register.filter(localized)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="i" aria-hidden="true"><use href="#i-{}"/></svg>', name)


@register.simple_tag(takes_context=True)
def table_url(context: Context, name: str, *args: Any) -> str:
    """A route within the viewer's campaign."""
    return _address(name, context["viewer"].campaign.uid, *map(str, args))


@lru_cache(maxsize=4096)
def _address(name: str, *args: str) -> str:
    """It follows from its arguments alone, so it never goes stale."""
    return reverse(name, args=args)


@register.simple_tag(takes_context=True)
def posts_to(context: Context, name: str, *args: Any) -> SafeString:
    """The attributes of a form that posts with htmx, or without it."""
    return format_html('method="post" action="{0}" hx-post="{0}"', table_url(context, name, *args))


@register.simple_tag(takes_context=True)
def intent(context: Context) -> SafeString:
    """The hidden fields of every form that posts: the CSRF token, and the key that tells a retry from a new request."""
    request = context.get("request")
    # A page's forms differ in address or content, so they can share a key, which packs better.
    key = vars(request).setdefault("served_key", new_uid()) if request else new_uid()
    return format_html('{}<input type="hidden" name="key" value="{}">', CsrfTokenNode().render(context), key)


@register.simple_tag(takes_context=True)
def system_template(context: Context, name: str) -> list[str]:
    """For `include`: the rule system's own template, or else the one that all systems share."""
    return [f"rules/{folder}/{name}.html" for folder in (context["viewer"].campaign.system, "shared")]


@register.simple_tag
def csrf_cookie_name() -> str:
    return settings.CSRF_COOKIE_NAME


@register.simple_tag
def reachable_by_others() -> bool:
    return bool(shared_url())


@register.filter
def system_label(key: str) -> str:
    return say(SYSTEMS[key].spec.name if key in SYSTEMS else OWN_RULES)


@register.filter
def qr_code(url: str) -> SafeString:
    code = segno.make_qr(url, error="l")
    drawing = code.svg_inline(omitsize=True, border=3, light="#fff", dark="#000", svgclass="qr")
    return mark_safe(drawing.replace("<svg", "<svg data-qr", 1))


@register.filter
def percent(chance: Fraction | None) -> str:
    """To one decimal place. Only the impossible reads 0%, and only the certain 100%."""
    if chance is None:
        return ""
    number = f"{float(chance) * 100:.1f}".removesuffix(".0")
    if 0 < chance < 1:
        number = {"0": "<0.1", "100": ">99.9"}.get(number, number)
    return f"{number.replace('.', get_format('DECIMAL_SEPARATOR'))}%"


@register.filter
def hue(uid: str) -> int:
    """One of the crests' four colours, the same on every page."""
    return sum(uid.encode()) % 4 + 1


@register.filter
def magnitude(number: int) -> int:
    return abs(number)


@register.simple_tag
def moment(at: datetime, style: str = "time") -> SafeString:
    """The page's script rewrites it in the reader's time zone. `style` is "time", "date" or "full"."""
    text = at.strftime({"time": "%H:%M UTC", "date": "%d.%m.%Y", "full": "%d.%m.%Y %H:%M UTC"}[style])
    return format_html('<time datetime="{}" data-style="{}">{}</time>', at.isoformat(timespec="seconds"), style, text)


@register.simple_tag
def row_id(*parts: object) -> str:
    """An element's id from values that may be users' text."""
    return f"s{crc32(repr(parts).encode()):08x}"


@register.simple_tag
def opens(url: str, slot: str, **query: str) -> SafeString:
    """The attributes of a link that opens a form in a slot, or as a page where there is no script."""
    address = f"{url}?{urlencode(query)}" if query else url
    return format_html('href="{}" aria-controls="{}" aria-expanded="false"', address, slot)


@register.simple_tag
def replaces(url: str, **query: str) -> SafeString:
    """The attributes of a link inside an open slot that leads on to another form there."""
    return format_html('href="{0}" hx-get="{0}"', f"{url}?{urlencode(query)}" if query else url)


@register.simple_tag(takes_context=True)
def tap(context: Context, label: str, icon_name: str, route: str, *args: Any) -> SafeString:
    """A button that is a whole form."""
    return format_html(
        '<form {} hx-swap="none">{}<button type="submit" class="btn btn--quiet">{}{}</button></form>',
        posts_to(context, route, *args),
        intent(context),
        icon(icon_name),
        label,
    )


@register.simple_tag(takes_context=True)
def section_link(context: Context, route: str, label: str, subpages: str = "") -> SafeString:
    """`subpages` names the other routes of the section, with spaces between."""
    url = table_url(context, route)
    request = context["request"]
    is_here = request.path == url or (request.resolver_match and request.resolver_match.url_name in subpages.split())
    current = mark_safe(' aria-current="page"') if is_here else ""
    return format_html('<a href="{}"{}>{}</a>', url, current, label)
