from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from rules.step.check import Check
from rules.step.tables import LADDER, Hook
from table.reference.charts import NET_ADVANTAGES, Bar, Chart, net_label
from table.reference.systems import Reference


class Step(Reference):
    def trial_fields(self) -> dict[str, forms.Field]:
        dice = [(str(die), f"d{die}") for die in LADDER]
        return {
            "die": forms.TypedChoiceField(
                label=_("Skill die"), choices=dice, coerce=int, initial="8", widget=forms.RadioSelect
            ),
            "shield": forms.BooleanField(label=_("Parry with a shield"), required=False),
        }

    def check(self, values: dict[str, Any], table_rules: dict[str, Any]) -> Check:
        return Check(hook=Hook.PARRY if values["shield"] else "", **values)

    def caption(self, check: Check) -> str:
        steps = dict.fromkeys((check.skill_die, check.final_die))
        return _("%(dice)s, 4+ needed") % {"dice": " → ".join(f"d{die}" for die in steps)}

    def charts(self, check: Check) -> list[Chart]:
        by_die = [Bar(f"d{die}", replace(check, die=die), die == check.die) for die in LADDER]
        variants = [replace(check, advantages=max(net, 0), disadvantages=max(-net, 0)) for net in NET_ADVANTAGES]
        by_net = [Bar(f"{net_label(each.net)} · d{each.final_die}", each, each.net == check.net) for each in variants]
        return [Chart(_("Chance by skill die"), by_die), Chart(_("Chance by what is left after cancelling"), by_net)]

    def tables(self) -> dict[str, Any]:
        return {"ladder": LADDER}


system = Step()
