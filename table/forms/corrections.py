"""The GM's forms on a card."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.language import localized
from campaigns.models import NOTE_LENGTH
from campaigns.replies import number_from
from characters.forms import set_choices
from characters.sheets import skill_choices
from rolls.checks.chips import ShownChip, shown_chips
from rolls.checks.previews import Preview, preview, without_odds
from rolls.corrections.chips import flippable, offered
from rolls.corrections.correcting import Correction, changes_of, corrected, shown_inputs
from rolls.exchanges.sides import withheld_inputs
from rolls.inputs import ratings_of
from rolls.models import Roll
from rolls.state import TableState
from rules.inputs import Mode
from table.forms.inputs import ChipFields, InputsForm, unique_ids


class CorrectionForm(ChipFields, InputsForm):
    skill = forms.ChoiceField(label=_("Skill"), required=False)
    ruled = forms.BooleanField(label=_("Ruled a success"), required=False)

    def __init__(self, data: Any, state: TableState, roll: Roll) -> None:
        self.roll, attempt, state = roll, roll.attempt, state.under(roll.rules)
        initial = shown_inputs(roll.rules.spec, attempt) | {"skill": roll.skill, "ruled": bool(attempt.rulings.outcome)}
        ratings = ratings_of(state, attempt)
        choices: list[Any] = skill_choices([ratings], state.catalog)
        listed = {ref for _label, group in choices for ref, _name in group}
        if roll.skill not in listed:
            choices.insert(0, (roll.skill, localized(attempt.skill.names)))
        self.other_skill = data["skill"] if data and data.get("skill") in listed - {roll.skill} else ""
        if line := self.other_skill and ratings.line(self.other_skill):
            attempt = replace(attempt, skill=line.facts)
        super().__init__(
            data, state, attempt, roll.character, Mode.CORRECT, auto_id=unique_ids(roll.uid), initial=initial
        )
        set_choices(self, "skill", choices)
        if roll.hides_difficulty:  # what is hidden is opened by a reveal
            self.fields.pop("hides_difficulty", None)
        if roll.stored_blow or roll.role:
            self.withhold({*withheld_inputs(roll.rules, roll.role), "hides_difficulty"})
        if not roll.rules.spec.plain_success:
            del self.fields["ruled"]

    def chips(self) -> list[ShownChip]:
        assert self.blank is not None
        attempt = replace(self.blank, chips=tuple(offered(self.state, self.roll)))
        return shown_chips(self.state, attempt, flippable(self.state, self.roll))

    def preview(self) -> Preview:
        changes = changes_of(self.roll, self.all_inputs())
        attempt = corrected(self.state, self.roll, self.other_skill, changes, self.flipped_keys)
        return without_odds(preview(self.roll.rules, attempt), self.wrong_numbers)

    def correction(self) -> Correction:
        data = self.cleaned_data
        hides, seen = data.get("hides_difficulty", False), number_from(self.data, "seen")
        return Correction(self.all_inputs(), data["skill"], data.get("ruled"), hides, self.flipped_keys, seen)


class VoidForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=NOTE_LENGTH, required=False)
