"""Form fields for names and for dice notation."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.models import NAME_LENGTH
from campaigns.refusals import Refusal
from campaigns.text import fold
from rules.dice import notation
from rules.dice.formulas import MAX_EXPLOSIONS, Formula

_CAUSES = {
    "too_long": _("The formula is too long: the limit of characters is %(length)d."),
    "unreadable": _("Write dice and numbers joined by + or −, such as 2d6+1."),
    "no_dice": _("There is no die to roll. Write something like 2d6+1."),
    "too_many_dice": _("Too many dice: the limit is %(dice)d."),
    "sides": _("A die has from 2 to %(sides)d sides."),
    "bonus": _("The number to add is too big: the limit is %(bonus)d."),
    "factor": _("A multiplier is from 1 to %(factor)d."),
    "dice_by_dice": _("Dice can be multiplied only by a number, as in 3d6*5."),
    "total": _("The dice could add up to too much: the limit is %(total)d."),
    "keep": _("Keep at least one die, and no more than are rolled, as in 4d6kh3."),
    "keep_and_count": _("Either keep dice or count them: one term cannot do both."),
    "no_hits": _("No face of this die would count. The comparison is for each die, not for their sum."),
    "fate": _("Fate dice neither explode nor count as hits."),
    "exploding_sides": _("An exploding die has at most %(exploding_sides)d sides."),
    "label": _("The words after the formula hold more dice or arithmetic. Put # before a label."),
}
LIMITS = {
    "length": notation.MAX_LENGTH,
    "dice": notation.MAX_DICE,
    "sides": notation.MAX_SIDES,
    "bonus": notation.MAX_BONUS,
    "factor": notation.MAX_FACTOR,
    "total": notation.MAX_TOTAL,
    "exploding_sides": notation.MAX_EXPLODING_SIDES,
    "explosions": MAX_EXPLOSIONS,
}


@contextmanager
def refusing_bad_notation() -> Iterator[None]:
    try:
        yield
    except notation.NotationError as error:
        raise Refusal(_CAUSES[error.code] % LIMITS, code=error.code) from None


def read_notation(text: str) -> Formula:
    with refusing_bad_notation():
        return notation.parse(text)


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
