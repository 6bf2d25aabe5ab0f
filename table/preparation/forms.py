from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.numbers import NumberField
from characters.bestiary import MAX_COPIES
from characters.damage import validate_damage
from characters.forms import QuickNpcForm
from characters.items import MAX_ARMOUR, Item
from rolls.scenes.preparing import NOTES_LENGTH
from rules.spec import Spec


class QuickEntryForm(QuickNpcForm):
    def __init__(self, data: Any, spec: Spec) -> None:
        super().__init__(data, spec)
        del self.fields["copies"]
        self.fields["damage"] = forms.CharField(
            label=_("Weapon and damage"),
            max_length=200,
            required=False,
            validators=[validate_damage],
            widget=forms.TextInput({"placeholder": _("Sword d8")}),
        )
        self.fields["armour"] = NumberField(label=_("Armour"), min_value=0, max_value=MAX_ARMOUR, required=False)

    def values(self) -> dict[str, Any]:
        values = dict(self.cleaned_data)
        if armour := values.pop("armour"):
            item = Item(name=str(_("Armour")), armour=armour)
            values[item.field] = item.stored
        return values


class RoleForm(forms.Form):
    """What is not sent stays as it is."""

    count = NumberField(label=_("How many"), min_value=1, max_value=MAX_COPIES, required=False)
    more = forms.BooleanField(required=False)
    is_hidden = forms.NullBooleanField()


class LinesField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line's end as one character, and sends two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class SceneNotesForm(forms.Form):
    notes = LinesField(
        label=_("Only GMs see these"),
        max_length=NOTES_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 8, "autofocus": True}),
    )
    seen = LinesField(required=False, widget=forms.HiddenInput)
