from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.numbers import NumberField
from characters.models import Skill
from characters.systems import HIT_POINTS, Counter, SheetSystem, Switch, points_field
from rules.d10.check import is_wounded
from rules.d10.tables import MAX_RATING, NEVER_CRITS

POINTS = Counter("points", _("СТР"), is_spent=True)
TIRED = Switch("tired", _("Fatigue"), is_burden=True)


def health(stats: dict[str, Any]) -> tuple[int, int]:
    return stats.get("hit_points") or 0, stats.get("max_hit_points") or 0


class D10(SheetSystem):
    kinds = {"skill": _("Skill"), Skill.ATTRIBUTE: _("Attribute")}
    shares_catalog = False
    counters = (HIT_POINTS, POINTS)
    switches = (TIRED,)
    flat_label = _("Bonus")
    kind_names = {
        "skill": "навыки, умения, скиллы, skills",
        Skill.ATTRIBUTE: "характеристики, атрибуты, статы, хар-ки, хары, attributes, stats, characteristics, abilities",
    }
    field_names = {
        **SheetSystem.field_names,
        "hit_points": f"{SheetSystem.field_names['hit_points']}, здоровье, health",
        "crit_threshold": "критсложность, крит. сложность, критическая сложность, крит. слж, критслж, крит, crit",
        "actions": "действия, действий",
        "reactions": "реакции, реакций",
        "tired": "усталость, устал, устала, tired, fatigued",
    }
    usual_attributes = (
        "интеллект, мудрость, харизма, телосложение, intelligence, intellect, wisdom, charisma, constitution, dexterity"
    )

    def stat_fields(self) -> dict[str, forms.Field]:
        per_round = _("Per round; a table rule.")
        return super().stat_fields() | {
            "crit_threshold": points_field(
                _("Crit threshold"), max_value=NEVER_CRITS, help_text=_("The die must exceed it. Blank: no crits.")
            ),
            "points": points_field(POINTS.label),
            "actions": points_field(_("Actions"), max_value=9, initial=1, help_text=per_round),
            "reactions": points_field(_("Reactions"), max_value=9, initial=1, help_text=per_round),
            "tired": forms.BooleanField(label=TIRED.label, required=False, initial=False),
        }

    def rating_field(self, skill: Skill | None) -> forms.Field:
        if skill is None:
            return NumberField(required=False, min_value=-MAX_RATING, max_value=2 * MAX_RATING)
        return NumberField(required=False, min_value=int(skill.is_attribute), max_value=MAX_RATING)

    def warnings(self, stats: dict[str, Any]) -> list[str]:
        causes = [_("wounded")] * is_wounded(*health(stats)) + [_("fatigue")] * bool(stats.get("tired"))
        return [_("%(cause)s: critical failure on 1–2") % {"cause": ", ".join(map(str, causes))}] if causes else []

    def summary(self, stats: dict[str, Any]) -> str:
        threshold = stats.get("crit_threshold")
        return "" if threshold is None else f"{_('Crit threshold')} {threshold}"


system = D10()
