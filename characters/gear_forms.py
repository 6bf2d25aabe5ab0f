"""The forms of the gear tab."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.fields import NameField, NotationField
from campaigns.models import NOTE_LENGTH
from campaigns.numbers import NumberField, NumberInput
from characters.forms import set_choices
from characters.gives import GivesFields, stored_gives
from characters.items import MAX_ARMOUR, MAX_QUANTITY, Item
from characters.sheets import Sheet, skill_choices


class ItemForm(GivesFields):
    name = NameField(label=_("Title"), widget=forms.TextInput({"autofocus": True}))
    # It may be counted down while this form is open, so it is saved only if it was changed here.
    quantity = NumberField(
        label=_("How many"), min_value=0, max_value=MAX_QUANTITY, initial=1, show_hidden_initial=True
    )
    damage = NotationField(
        label=_("Damage"), required=False, widget=forms.TextInput({"placeholder": "1d8+1", "autocapitalize": "off"})
    )
    armour = NumberField(label=_("Armour"), min_value=0, max_value=MAX_ARMOUR, required=False)
    skill = forms.ChoiceField(label=_("Attacks with"), required=False)
    note = forms.CharField(label=_("Note"), max_length=NOTE_LENGTH, required=False)

    def __init__(self, data: Any, sheet: Sheet, item: Item | None) -> None:
        initial = dict(item) | {"armour": item.armour or None} if item else {}
        super().__init__(data, initial=initial, auto_id=f"item-{item.uid if item else 'new'}-%s")
        self.item, ratings = item, sheet.ratings
        groups = skill_choices([ratings], ratings.catalog)
        choices: list[Any] = [("", "—" if ratings.flat is None else _("Any check")), *groups]
        if item and item.skill and not any(ref == item.skill for _label, group in groups for ref, _name in group):
            line = ratings.line(item.skill)  # retired since, or its former owner's specialisation
            choices += [(item.skill, line.name)] if line else []
        set_choices(self, "skill", choices)
        self.offer_gives(ratings.catalog, item.gives if item else None)

    def clean(self) -> dict[str, Any] | None:
        if self.cleaned_data.get("skill") and self.cleaned_data.get("damage") == "":
            self.add_error("damage", _("A weapon needs both a skill and damage."))
        return super().clean()

    def values(self) -> dict[str, Any]:
        data = self.cleaned_data
        values = {name: data[name] for name in ("name", "damage", "skill", "note")}
        if self.item is None or "quantity" in self.changed_data:
            values["quantity"] = data["quantity"]
        return values | {"armour": data["armour"] or 0, "effect": stored_gives(self.given())}


class GiveForm(forms.Form):
    to = forms.SlugField(label=_("Hand it to"))
    quantity = NumberField(
        label=_("How many to hand over"),
        min_value=1,
        max_value=MAX_QUANTITY,
        required=False,
        widget=NumberInput({"placeholder": _("all of them")}),
    )
