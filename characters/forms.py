"""The small forms around sheets. The sheet's own is in `sheet_form`."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.fields import NameField
from campaigns.language import say
from campaigns.models import Secrecy
from campaigns.numbers import Change, CounterField, NumberField, NumberInput
from campaigns.parameters import field_for
from campaigns.seats import seats_of
from characters.bestiary import MAX_COPIES
from characters.catalog import Catalog
from characters.counters import MAX_COUNT, NAME_LENGTH, TableCounter
from characters.models import Character, Skill
from characters.sheets import holder_label
from rules import SYSTEMS
from rules.spec import Spec

SHOWN_TO = {
    Secrecy.TABLE.value: _("The whole table"),
    Secrecy.OWNER.value: _("The character's player and the GM"),
    Secrecy.GM.value: _("Only the GM"),
}


def system_choices() -> list[tuple[str, str]]:
    return [(key, say(system.spec.name)) for key, system in SYSTEMS.items()]


class SkillForm(forms.ModelForm):
    name_ru = NameField(label=_("Title"), max_length=80)
    name_en = NameField(label=_("English name"), max_length=80, required=False)
    kind = forms.ChoiceField(label=_("Kind"))
    usual_attribute = forms.ChoiceField(label=_("Usual attribute"), required=False)
    hook = forms.ChoiceField(label=_("Usual kind of check"), required=False)
    description_ru = forms.CharField(label=_("Description"), max_length=300, required=False)

    class Meta:
        model = Skill
        fields = ["name_ru", "kind", "usual_attribute", "hook", "name_en", "description_ru", "retired"]

    def __init__(self, data: Any, catalog: Catalog, skill: Skill | None) -> None:
        super().__init__(data, instance=skill)
        kinds = [(kind, say(label)) for kind, label in catalog.spec.skills.kinds.items()]
        if skill:  # ratings made for a skill mean nothing for an attribute
            kinds = [(kind, label) for kind, label in kinds if (kind == Skill.ATTRIBUTE) == skill.is_attribute]
        else:
            del self.fields["retired"]
        set_choices(self, "kind", kinds)
        attributes = {each.slug: each.name for each in catalog.attributes}
        if skill and (usual := catalog.by_slug.get(skill.usual_attribute)) and usual.retired:
            attributes[usual.slug] = f"{usual.name} ({_('retired')})"  # it counts again if it is brought back
        set_choices(self, "usual_attribute", [("", "—"), *attributes.items()])
        if Skill.ATTRIBUTE not in catalog.spec.skills.kinds or (skill and skill.is_attribute):
            del self.fields["usual_attribute"]
        checks = [(key, say(name)) for key, name in catalog.spec.skills.hooks.items()]
        set_choices(self, "hook", [("", _("As its group has it")), *checks])
        if not catalog.spec.skills.hooks_are_chosen:
            del self.fields["hook"]


def set_choices(form: forms.BaseForm, name: str, choices: list[Any]) -> None:
    field = form.fields[name]
    assert isinstance(field, forms.ChoiceField)
    field.choices = choices


class QuickNpcForm(forms.Form):
    name = NameField(label=_("Name"))
    copies = NumberField(label=_("How many"), min_value=1, max_value=MAX_COPIES, initial=1)

    def __init__(self, data: Any, spec: Spec) -> None:
        super().__init__(data, auto_id="npc-%s")
        self.fields["flat"] = field_for(spec.skills.flat, required=True)
        if health := spec.health:
            full = self.fields[health.maximum or health.key] = field_for(
                spec.stats_by_key[health.maximum or health.key]
            )
            full.label = say(health.label)
        self.fields["copies"] = self.fields.pop("copies")  # it stands last


class TableCounterForm(forms.Form):
    name = NameField(label=_("Title"), max_length=NAME_LENGTH)
    maximum = NumberField(
        label=_("Maximum"),
        help_text=_("Optional. With one, the counter stands beside the name; with none, on the gear tab."),
        min_value=1,
        max_value=MAX_COUNT,
        required=False,
    )
    secrecy = forms.TypedChoiceField(label=_("Who sees it"), choices=SHOWN_TO.items(), coerce=int)
    retired = forms.BooleanField(
        label=_("Retire it"), help_text=_("It leaves the sheets; its values and history are kept."), required=False
    )

    def __init__(self, data: Any, counter: TableCounter | None) -> None:
        super().__init__(data, initial=dict(counter or {}))
        if counter is None:
            del self.fields["retired"]


class AdjustForm(forms.Form):
    amount = CounterField(
        label=_("Amount"),
        help_text=_("Enter subtracts. With a plus, as in +5, it adds."),
        min_value=1,
        max_value=MAX_COUNT,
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
