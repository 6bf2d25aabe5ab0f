"""At 0 hit points (a table rule). The mark follows from the sheet, so healing takes it off."""

from django.utils.translation import gettext as _

from characters.models import Character
from rules.spec import Spec


def is_down(spec: Spec, character: Character) -> bool:
    """A sheet with no maximum does not count hit points at all."""
    health = spec.health
    return health is not None and bool(character.stats.get(health.maximum)) and not character.stats.get(health.key)


def word(*, is_knocked_out: bool) -> str:
    return _("unconscious") if is_knocked_out else _("out of the fight")


def mark(spec: Spec, character: Character) -> str:
    return word(is_knocked_out=character.is_knocked_out) if is_down(spec, character) else ""
