from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.fields import NameField
from campaigns.models import new_uid
from campaigns.numbers import NumberField
from characters.catalog import Catalog
from characters.conditions import MAX_ROUNDS, Condition, Until
from characters.gives import GivesFields


class ConditionForm(GivesFields):
    """For a character's condition, and for a scene's situation."""

    name = NameField(label=_("What it is called"))
    until = forms.ChoiceField(label=_("How long"), required=False, initial=Until.REMOVED.value)
    rounds = NumberField(label=_("Or rounds"), required=False, min_value=1, max_value=MAX_ROUNDS)
    is_secret = forms.BooleanField(label=_("Hide from players"), required=False)

    def __init__(self, data: Any, catalog: Catalog, **options: Any) -> None:
        super().__init__(data, **options)
        self.offer_gives(catalog)
        lasting = [Until.REMOVED, Until.FIGHT, *([Until.CAMP] if catalog.spec.camp_hook else [])]
        self.fields["until"].choices = [(each.value, each.label) for each in lasting]  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any] | None:
        if self.cleaned_data.get("rounds") and self.cleaned_data.get("until") == Until.CAMP:
            self.add_error("rounds", _("Choose either rounds or camp."))
        return super().clean()

    def condition(self) -> Condition:
        data = self.cleaned_data
        return Condition(
            uid=new_uid(),
            name=data["name"],
            gives=self.given(),
            until=Until.ROUNDS if data["rounds"] else Until(data["until"] or Until.REMOVED),
            rounds=data["rounds"] or 0,
            is_secret=data["is_secret"],
        )
