"""Numbers as people type them. The page's script never reads one, so a text has one meaning everywhere."""

import re
from dataclasses import dataclass
from typing import Any, Self

from django import forms
from django.utils.translation import gettext_lazy as _

MAX_LENGTH = 40
SIGNS = str.maketrans(dict.fromkeys("−‐‑‒–—－", "-") | {"＋": "+"})  # phones swap a minus for a dash
SUM = re.compile(r"[+-]? ?\d+(?: ?[+-] ?\d+)*")


def _plain(value: object) -> str:
    return "" if value is None else " ".join(str(value).translate(SIGNS).split())


class NumberInput(forms.TextInput):
    """A text box, because a browser's own number box drops what it dislikes: `1d4` would arrive as 14."""

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__({"role": "spinbutton", "autocomplete": "off"} | (attrs or {}))


class NumberField(forms.IntegerField):
    """A whole number or a sum of them: `+2`, `−2`, `15-2`."""

    widget = NumberInput
    default_error_messages = {
        "invalid": _("Enter a whole number or a sum, such as 15−2."),
        "too_long": _("A number or a sum takes up to %(limit)d characters."),
    }

    def to_python(self, value: Any) -> int | None:
        if not (text := _plain(value)):
            return None
        if len(text) > MAX_LENGTH:
            raise forms.ValidationError(self.error_messages["too_long"], "too_long", {"limit": MAX_LENGTH})
        if not SUM.fullmatch(digits := text.removesuffix(".0")):
            raise forms.ValidationError(self.error_messages["invalid"], "invalid")
        return sum(map(int, re.findall(r"[+-]?\d+", digits.replace(" ", ""))))

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        limits = {"aria-valuemin": self.min_value, "aria-valuemax": self.max_value}
        attrs: dict[str, Any] = {name: str(limit) for name, limit in limits.items() if limit is not None}
        return attrs if self.needs_minus() else attrs | {"inputmode": "numeric"}

    def needs_minus(self) -> bool:
        """A phone's keypad of digits may have none."""
        return not isinstance(self.min_value, int) or self.min_value < 0


@dataclass(frozen=True)
class Change:
    amount: int


class CounterField(NumberField):
    """With a sign in front, a number is a `Change`, which may be as large as the field's maximum either way."""

    @classmethod
    def like(cls, field: forms.Field) -> Self:
        kept = ("label", "help_text", "required", "min_value", "max_value")
        return cls(**{name: getattr(field, name) for name in kept})

    def clean(self, value: Any) -> Any:
        if not _plain(value).startswith(("+", "-")):
            return super().clean(value)
        amount = self.to_python(value) or 0
        if amount:
            self.run_validators(abs(amount))
        return Change(amount)

    def needs_minus(self) -> bool:
        return True
