"""The small forms around sheets. The sheet's own is in `sheet_form`."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

import rules
from campaigns import systems as campaign_systems
from campaigns.forms import NameField
from campaigns.numbers import Change, CounterField, NumberField, NumberInput
from campaigns.seats import seats_of
from characters.catalog import Catalog
from characters.models import Character, Skill
from characters.sheets import holder_label
from characters.systems import MAX_POINTS, SheetSystem, points_field, system_of

MAX_COPIES = 20


class CampaignForm(forms.Form):
    name = NameField(label=_("Campaign name"), widget=forms.TextInput({"autofocus": True}))
    system = forms.ChoiceField(label=_("Rule system"), choices=campaign_systems.system_choices)
    example_set = forms.BooleanField(
        label=_("Start with an example set of attributes and skills"),
        help_text=_("The rulebook names none. You can rename, add and import your own later."),
        required=False,
        initial=True,
    )

    def systems(self) -> list[tuple[str, campaign_systems.CampaignSystem, bool]]:
        """Each system's key, description, and whether it has an example set."""
        return [(key, campaign_systems.system_of(key), not system_of(key).shares_catalog) for key in rules.SYSTEMS]


class SkillForm(forms.ModelForm):
    name_ru = NameField(label=_("Title"), max_length=80)
    name_en = NameField(label=_("English name"), max_length=80, required=False)
    kind = forms.ChoiceField(label=_("Kind"))
    usual_attribute = forms.ChoiceField(label=_("Usual attribute"), required=False)
    description_ru = forms.CharField(label=_("Description"), max_length=300, required=False)

    class Meta:
        model = Skill
        fields = ["name_ru", "kind", "usual_attribute", "name_en", "description_ru", "retired"]

    def __init__(self, data: Any, catalog: Catalog, skill: Skill | None) -> None:
        super().__init__(data, instance=skill)
        kinds = catalog.system.kinds.items()
        if skill:  # ratings made for a skill mean nothing for an attribute
            kinds = {kind: label for kind, label in kinds if (kind == Skill.ATTRIBUTE) == skill.is_attribute}.items()
        else:
            del self.fields["retired"]
        set_choices(self, "kind", list(kinds))
        attributes = {each.slug: each.name for each in catalog.attributes}
        if skill and (usual := catalog.by_slug.get(skill.usual_attribute)) and usual.retired:
            attributes[usual.slug] = f"{usual.name} ({_('retired')})"  # it counts again if it is brought back
        set_choices(self, "usual_attribute", [("", "—"), *attributes.items()])
        if Skill.ATTRIBUTE not in catalog.system.kinds or (skill and skill.is_attribute):
            del self.fields["usual_attribute"]


def set_choices(form: forms.BaseForm, name: str, choices: list[Any]) -> None:
    field = form.fields[name]
    assert isinstance(field, forms.ChoiceField)
    field.choices = choices


class QuickNpcForm(forms.Form):
    name = NameField(label=_("Name"))
    max_hit_points = points_field(_("Hit points"), min_value=1)
    copies = NumberField(label=_("How many"), min_value=1, max_value=MAX_COPIES, initial=1)

    def __init__(self, data: Any, system: SheetSystem) -> None:
        super().__init__(data, auto_id="npc-%s")
        flat = self.fields["flat"] = system.rating_field(None)
        flat.label, flat.required = system.flat_label, True
        self.order_fields(["name", "flat"])


class AdjustForm(forms.Form):
    amount = CounterField(
        label=_("Amount"),
        help_text=_("Enter subtracts. With a plus, as in +5, it adds."),
        min_value=1,
        max_value=MAX_POINTS,
        required=False,
        # A 1 in the box would join what is typed. The buttons stand in for the signs that a keypad lacks.
        widget=NumberInput({"placeholder": "1", "autofocus": True, "inputmode": "numeric"}),
    )
    direction = forms.TypedChoiceField(choices=[("-1", "−"), ("1", "+")], coerce=int, required=False)
    reason = forms.CharField(label=_("Reason"), max_length=200, required=False)

    def clean(self) -> None:
        """Enter names no direction; a button does, and a typed sign must agree with it."""
        amount, direction = self.cleaned_data.get("amount") or 1, self.cleaned_data.get("direction")
        if isinstance(amount, int):
            self.cleaned_data["change"] = amount * (direction or -1)
        elif isinstance(amount, Change):
            self.cleaned_data["change"] = amount.amount
            if direction and direction * amount.amount < 0:
                self.add_error("amount", _("The sign and the button disagree. Drop the sign, or use the other button."))


class HandOverForm(forms.Form):
    player = forms.TypedChoiceField(label=_("Player"), required=False, coerce=int, empty_value=None)
    borrower = forms.TypedChoiceField(label=_("Lend for tonight"), required=False, coerce=int, empty_value=None)

    def __init__(self, data: Any, character: Character) -> None:
        initial = {"player": character.player_id, "borrower": character.borrower_id}
        super().__init__(data, initial=initial, auto_id=False)
        seats = [(seat.pk, seat.name) for seat in seats_of(character.campaign)]
        holder = character.player
        removed = [(holder.pk, holder_label(holder))] if holder and holder.removed else []
        set_choices(self, "player", [("", _("No one: any player may pick it")), *removed, *seats])
        set_choices(self, "borrower", [("", _("Not lent")), *seats])
