from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaigns.numbers import NumberField
from rolls.systems.d10.checks import SWITCHES
from rolls.systems.d10.fields import MAX_NUMBER
from rolls.systems.d10.words import MOD_NAMES, RUNGS
from rules.d10.check import Check
from rules.d10.tables import LADDER, MAX_RATING, MODS, NEVER_CRITS, SIDES, Kind
from table.reference.charts import NET_ADVANTAGES, Bar, Chart, net_label
from table.reference.systems import Reference


class D10(Reference):
    def trial_fields(self) -> dict[str, forms.Field]:
        kinds = {
            Kind.SKILL.value: _("Skill check"),
            Kind.ATTACK.value: _("Attack or defence"),
            Kind.ATTRIBUTE.value: _("Attribute check"),
        }
        numbers = {  # label, least, most, initial
            "skill": (_("Skill"), 0, MAX_RATING, 2),
            "attribute": (_("Attribute"), 1, MAX_RATING, 6),
            "base": (_("Base difficulty"), -MAX_NUMBER, MAX_NUMBER, 15),
            "mod": (_("Sum of modifiers"), -MAX_NUMBER, MAX_NUMBER, 0),
            "bonus": (_("Bonus"), -MAX_NUMBER, MAX_NUMBER, 0),
            "crit_threshold": (_("Crit threshold"), 0, NEVER_CRITS, 9),
        }
        return {
            "kind": forms.ChoiceField(
                label=_("Kind of check"), choices=kinds, initial=Kind.SKILL.value, widget=forms.RadioSelect
            ),
            **{
                name: NumberField(label=label, min_value=least, max_value=most, initial=initial)
                for name, (label, least, most, initial) in numbers.items()
            },
            "reaction": forms.BooleanField(label=_("As a reaction"), required=False),
            "tired": forms.BooleanField(label=_("Fatigue or wounds"), required=False),
        }

    def idle_fields(self, typed: Mapping[str, Any]) -> set[str]:
        idle = {Kind.SKILL: {"crit_threshold"}, Kind.ATTRIBUTE: {"skill", "base", "crit_threshold"}}
        return idle.get(typed["kind"], set())

    def check(self, values: dict[str, Any], table_rules: dict[str, Any]) -> Check:
        values = values | {name: bool(table_rules.get(name)) for name in SWITCHES}
        return Check(kind=Kind(values.pop("kind")), mods=(values.pop("mod"),), **values)

    def caption(self, check: Check) -> str:
        if check.rolls_under:
            return _("Less than %(target)d is needed") % {"target": check.target}
        assert check.target is not None
        return _("A total of %(needed)d or more is needed") % {"needed": check.target + 1}

    def charts(self, check: Check) -> list[Chart]:
        by_net = [
            Bar(
                net_label(net),
                replace(check, advantages=max(net, 0), disadvantages=max(-net, 0), reaction=False),
                net == check.net,
            )
            for net in NET_ADVANTAGES
        ]
        return [self._by_target(check), Chart(_("Chance by what is left after cancelling"), by_net)]

    def _by_target(self, check: Check) -> Chart:
        if check.rolls_under:
            values = range(1, SIDES + 1)
            bars = [Bar(str(each), replace(check, attribute=each), each == check.attribute) for each in values]
            return Chart(_("Chance by attribute"), bars)
        bars = [Bar(f"{base} · {RUNGS[base]}", replace(check, base=base), base == check.base) for base in LADDER]
        return Chart(_("Chance by base difficulty"), bars)

    def tables(self) -> dict[str, Any]:
        return {
            "ladder": [(base, RUNGS[base]) for base in LADDER],
            "mods": [(mod, MOD_NAMES[name]) for name, mod in MODS.items()],
        }


system = D10()
