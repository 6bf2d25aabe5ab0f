"""The home page belongs to `campaigns`, which knows nothing of rolls."""

from django import template

from rolls.history.lately import lately_at

register = template.Library()
register.filter("with_lately", lately_at)
