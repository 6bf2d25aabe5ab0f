from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.language import say
from campaigns.models import NOTE_LENGTH
from campaigns.numbers import NumberField, NumberInput
from characters.counters import MAX_COUNT
from characters.forms import set_choices
from rolls.state import TableState


class AwardForm(forms.Form):
    counter = forms.ChoiceField(label=_("Counter"), widget=forms.RadioSelect)
    amount = NumberField(
        label=_("How much each"),
        help_text=_("With a minus, as in −5, it takes away."),
        min_value=-MAX_COUNT,
        max_value=MAX_COUNT,
        widget=NumberInput({"autofocus": True}),
    )
    reason = forms.CharField(label=_("Reason"), max_length=NOTE_LENGTH, required=False)
    characters = forms.MultipleChoiceField(label=_("To whom"), widget=forms.CheckboxSelectMultiple)

    def __init__(self, data: Any, state: TableState) -> None:
        super().__init__(data, auto_id="award-%s")
        own = [each.as_the_rules_own for each in state.catalog.counters.values() if not each.retired]
        counters = {each.key: say(each.label) for each in (*own, *state.spec.counters)}
        party = {uid: each.name for uid, each in state.characters.items() if not each.is_npc}
        set_choices(self, "counter", list(counters.items()))
        set_choices(self, "characters", list(party.items()))
        self.initial = {"counter": own[0].key if own else None, "characters": list(party)}

    def clean_amount(self) -> int:
        if not (amount := int(self.cleaned_data["amount"])):
            raise forms.ValidationError(_("Enter a number other than 0."))
        return amount
