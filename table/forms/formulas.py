"""A free roll's formula: its field, and what the form says of it before the roll."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.formats import number_format
from django.utils.translation import get_language

from campaigns.fields import refusing_bad_notation
from campaigns.models import NOTE_LENGTH
from campaigns.refusals import Refusal
from rules.dice import notation
from rules.dice.formulas import Formula
from rules.dice.words import in_words


@dataclass(frozen=True)
class Labelled:
    formula: Formula
    label: str

    def words(self) -> str:
        return in_words(self.formula, get_language() or "")

    def range(self) -> list[str]:
        return [_shown(end) for end in self.formula.range()]

    def average(self) -> str:
        exact = self.formula.average()
        hundredths = round(exact * 100)
        return ("" if hundredths == exact * 100 else "≈") + _shown(Decimal(hundredths) / 100)


def _shown(number: int | Decimal) -> str:
    return number_format(number).replace("-", "−")


class LabelledFormulaField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        hints = {"placeholder": "2d6+1", "autocapitalize": "off", "autocomplete": "off", "spellcheck": "false"}
        super().__init__(max_length=NOTE_LENGTH, widget=forms.TextInput(hints), **options)

    def clean(self, value: str | None) -> Labelled:
        try:
            with refusing_bad_notation():
                return Labelled(*notation.parse_labelled(super().clean(value)))
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
