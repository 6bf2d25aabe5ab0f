"""Dice notation as people type it, and a sheet's named damage rolls such as «меч 1d8+1»."""

from contextlib import suppress
from dataclasses import dataclass

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.models import NAME_LENGTH
from rules.dice import notation

MAX_DAMAGE_ROLLS = 20


@dataclass(frozen=True)
class Damage:
    name: str
    dice: str


def _read_line(line: str) -> Damage | None:
    words = line.split()
    for split in range(min(len(words), notation.MAX_LENGTH)):
        with suppress(notation.NotationError):
            dice = notation.parse(" ".join(words[split:]))
            # In «меч +1 1d8» the +1 belongs to the name; `parse` turns that tail down.
            return Damage(" ".join(words[:split]), str(dice))
    return None


def read_damage(text: str) -> list[Damage]:
    return [damage for line in text.splitlines() if (damage := _read_line(line))]


def validate_damage(text: str) -> None:
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > MAX_DAMAGE_ROLLS:
        raise forms.ValidationError(_("Too many lines: the limit is %(limit)d."), params={"limit": MAX_DAMAGE_ROLLS})
    for line in lines:
        damage = _read_line(line)
        if damage is None or len(damage.name) > NAME_LENGTH:
            message = _("“%(line)s” is not a short name followed by dice, such as “sword 1d8+1”.")
            raise forms.ValidationError(message, params={"line": line})
