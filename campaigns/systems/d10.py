from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.numbers import NumberField
from campaigns.systems import CampaignSystem


class D10(CampaignSystem):
    label = _("d10 against difficulty")
    summary = _("d10 + skill + attribute must exceed the difficulty.")

    def rule_fields(self) -> dict[str, forms.Field]:
        switches = {
            "two_disadvantages_roll_three": _("Two Disadvantages keep the worst of three dice"),
            "fatigue_hits_attribute": _("Tired or wounded, a 9 fumbles an attribute check too"),
            "crit_must_beat_difficulty": _("A critical success must also exceed the difficulty"),
        }
        fields: dict[str, forms.Field] = {
            name: forms.BooleanField(label=label, required=False, initial=False) for name, label in switches.items()
        }
        fields["auto_success_cost"] = NumberField(
            label=_("СТР spent on an automatic success"), min_value=1, max_value=99, initial=1
        )
        return fields


system = D10()
