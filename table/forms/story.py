"""The GM's forms for a contest and for a line of narration."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.models import NOTE_LENGTH
from campaigns.visibility import Audience
from characters.forms import set_choices
from characters.sheets import skill_choices
from rolls.models import Roll
from rolls.state import TableState
from table.forms.calls import AUDIENCES, USUAL_CALL, npcs_first
from table.forms.inputs import unique_ids


class ChallengeForm(forms.Form):
    characters = forms.MultipleChoiceField(
        label=_("Who rolls against it"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose who rolls.")},
    )
    skill = forms.ChoiceField(label=_("Skill"))
    audience = forms.ChoiceField(label=_("Who sees it"), required=False, choices=AUDIENCES)

    def __init__(self, data: Any, state: TableState, roll: Roll) -> None:
        """Against an NPC's roll, the whole party is ticked."""
        others = [each for each in npcs_first(state) if each.pk != roll.character_id]
        skills = skill_choices([sheet.ratings for sheet in state.sheets], state.catalog)
        refs = {ref for _label, group in skills for ref, _name in group}
        initial = {
            "skill": USUAL_CALL if USUAL_CALL in refs else roll.skill,
            "characters": [each.uid for each in others if roll.hides_ratings and not each.is_npc],
        }
        super().__init__(data, auto_id=unique_ids(roll.uid, "contest"), initial=initial)
        set_choices(self, "characters", [(each.uid, each.name) for each in others])
        set_choices(self, "skill", skills)

    def clean_audience(self) -> str:
        return str(self.cleaned_data["audience"] or Audience.PUBLIC)


class NarrationForm(forms.Form):
    text = forms.CharField(
        label=_("What is happening"),
        help_text=_("Everyone sees it: in the log, on the wall screen and in the recap."),
        max_length=NOTE_LENGTH,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
    )
