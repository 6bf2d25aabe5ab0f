from django import forms
from django.utils.translation import gettext_lazy as _

from characters.models import Skill
from characters.systems import HIT_POINTS, Counter, SheetSystem, Switch, points_field
from rules.step.tables import LADDER, Hook, Kind

LUCK = Counter("luck", _("Luck"), "max_luck", is_spent=True)
SHIELD = Switch("shield", _("Shield"))


class Step(SheetSystem):
    kinds = {
        Kind.BASIC.value: _("Basic"),
        Kind.SPECIAL.value: _("Special (trained only)"),
        Kind.COMBAT.value: _("Combat"),
        Kind.UNIQUE.value: _("Unique (own rules)"),
    }
    hooks = {
        Hook.AMBIDEXTERITY.value: _("Both hands' damage"),
        Hook.CORRUPTION.value: _("Set by the GM"),
        Hook.DISARM.value: _("Feint: disarm"),
        Hook.HEALTH.value: _("A bare number"),
        Hook.LUCK.value: _("Restores Luck at camp"),
        Hook.NONLETHAL.value: _("Feint: non-lethal damage"),
        Hook.PARRY.value: _("Raised by a shield"),
        Hook.PRAYER.value: _("Needed for divine magic"),
        Hook.TRIP.value: _("Feint: trip"),
    }
    tags = {
        Hook.DISARM.value: _("no weapon"),
        Hook.NONLETHAL.value: _("non-lethal damage"),
        Hook.TRIP.value: _("on the ground"),
    }
    counters = (HIT_POINTS, LUCK)
    switches = (SHIELD,)
    flat_label = _("Die")
    kind_names = {
        Kind.BASIC.value: "базовый, базовые, базовые навыки, навыки, basic, basic skills, skills",
        Kind.SPECIAL.value: "специальный, специальные, специальные навыки, special, special skills",
        Kind.COMBAT.value: "боевой, боевые, боевые навыки, бой, combat, combat skills",
        Kind.UNIQUE.value: "особый, особые, особые навыки, unique, unique skills",
    }
    field_names = {**SheetSystem.field_names, "luck": "удача, очки удачи, пункты удачи, luck points", "shield": "щит"}
    # A bare 0 could mean d0 or "untrained", which is d4 for most skills.
    written_rating = r"(?:1? ?[dдкk] ?|(?!0))(?P<number>\d{1,9})(?:[.,]0+)?"

    def stat_fields(self) -> dict[str, forms.Field]:
        return super().stat_fields() | {
            "max_luck": points_field(_("Maximum Luck"), help_text=_("A table rule. Blank: no maximum.")),
            "luck": points_field(LUCK.label),
            "shield": forms.BooleanField(label=SHIELD.label, required=False, initial=False),
        }

    def rating_field(self, skill: Skill | None) -> forms.Field:
        choices = [("", "—"), *((str(die), self.show_rating(die)) for die in (*LADDER[1:], 0))]
        return forms.TypedChoiceField(required=False, choices=choices, coerce=int, empty_value=None)

    def show_rating(self, value: int) -> str:
        return f"d{value}"

    def is_gm_skill(self, skill: Skill) -> bool:
        return skill.hook == Hook.CORRUPTION


system = Step()
