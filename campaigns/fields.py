"""Form fields for names and for dice notation."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.models import NAME_LENGTH
from campaigns.refusals import Refusal
from campaigns.text import fold
from rules.dice import notation

_CAUSES = {
    "too_long": _("The formula is too long: the limit of characters is %(length)d."),
    "unreadable": _("Write dice and numbers joined by + or −, such as 2d6+1."),
    "no_dice": _("There is no die to roll. Write something like 2d6+1."),
    "too_many_dice": _("Too many dice: the limit is %(dice)d."),
    "sides": _("A die has from 2 to %(sides)d sides."),
    "bonus": _("The number to add is too big: the limit is %(bonus)d."),
}
LIMITS = {
    "length": notation.MAX_LENGTH,
    "dice": notation.MAX_DICE,
    "sides": notation.MAX_SIDES,
    "bonus": notation.MAX_BONUS,
}


def read_notation(text: str) -> notation.Notation:
    try:
        return notation.parse(text)
    except notation.NotationError as error:
        raise Refusal(_CAUSES[error.code] % LIMITS, code=error.code) from None


class NotationField(forms.CharField):
    """Cleans to the canonical spelling."""

    def clean(self, value: str | None) -> str:
        text = super().clean(value)
        try:
            return str(read_notation(text)) if text else ""
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class NameField(forms.CharField):
    """One line with something to read in it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"max_length": NAME_LENGTH} | options)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())

    def validate(self, value: str) -> None:
        super().validate(value)
        if value and not any(character.isprintable() for character in fold(value)):
            raise forms.ValidationError(_("A name needs at least one letter or digit."))
