"""The GM's forms for initiative, for reinforcements, and for several fighters at once."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.fields import read_notation
from campaigns.numbers import NumberField
from campaigns.refusals import Refusal
from campaigns.viewer import Viewer
from characters import bestiary
from characters.forms import set_choices
from characters.sheets import skill_choices
from rolls.models import Fight
from rolls.scenes import initiative
from rolls.state import TableState
from rules.spec import POINTS, Initiative


class InitiativeForm(forms.Form):
    skill = forms.ChoiceField(label=_("Skill"), required=False)
    formula = forms.CharField(label=_("Or a formula"), max_length=Fight.FORMULA_LENGTH, required=False)

    def __init__(self, data: Any, state: TableState) -> None:
        usual = initiative.usual(state)
        super().__init__(data, auto_id="initiative-%s", initial={"skill": usual.skill, "formula": usual.formula})
        set_choices(self, "skill", [("", "—"), *skill_choices([], state.catalog)])

    def clean_formula(self) -> str:
        formula = str(self.cleaned_data["formula"])
        try:
            if formula:
                read_notation(formula)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return formula

    def way(self) -> Initiative:
        data = self.cleaned_data
        return Initiative(formula=data["formula"]) if data["formula"] else Initiative(skill=data["skill"])


class ReinforcementsForm(forms.Form):
    entry = forms.ChoiceField(label=_("From the bestiary"))
    copies = NumberField(label=_("How many"), min_value=1, max_value=bestiary.MAX_COPIES, initial=1)
    is_hidden = forms.BooleanField(label=_("Hide from players"), required=False)

    def __init__(self, data: Any, viewer: Viewer) -> None:
        super().__init__(data, auto_id="reinforce-%s")
        entries = [(each.uid, each.name) for each in bestiary.entries(viewer)]
        set_choices(self, "entry", entries)
        self.has_entries = bool(entries)


class SeveralForm(forms.Form):
    characters = forms.MultipleChoiceField(
        label=_("Who"), widget=forms.CheckboxSelectMultiple, error_messages={"required": _("Choose someone.")}
    )
    amount = NumberField(label=_("Hit points each"), min_value=1, max_value=POINTS.most)
    less_armour = forms.BooleanField(label=_("Armour counts"), required=False)
    direction = forms.TypedChoiceField(choices=[(-1, "−"), (1, "+")], coerce=int)

    def __init__(self, data: Any, state: TableState) -> None:
        super().__init__(data, auto_id="several-%s", initial={"less_armour": True})
        npcs_first = sorted(state.fighters, key=lambda each: not each.is_npc)
        set_choices(self, "characters", [(each.uid, each.name) for each in npcs_first])
