"""The forms of a check and of a free roll."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from django import forms
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from campaigns.models import NOTE_LENGTH, new_token
from campaigns.viewer import Viewer
from campaigns.visibility import Audience, usual_audience
from characters.forms import set_choices
from characters.models import Character
from characters.sheets import ANY_SKILL, Line, skill_choices
from rolls.calls.answering import todays_camp
from rolls.checks import attempts, chips
from rolls.checks.dice import FACES_LENGTH
from rolls.checks.previews import Preview, preview_for, without_odds
from rolls.checks.requests import Request
from rolls.models import Call
from rolls.state import TableState
from rules.attempts import Attempt
from table.forms.formulas import Labelled, LabelledFormulaField
from table.forms.inputs import ChipFields, InputsForm, RevisionField, unique_ids
from table.grid import inputs_against

STALE = {"required": _("This form is out of date. Reload the page.")}


class Opener(StrEnum):
    """Where a check's form was opened from. Each has its own route, of this name."""

    SHEET = "roll"  # a player who taps a called skill means to answer too
    APART = "roll-apart"  # the same, having said that they do not
    BANNER = "roll-answer"  # a call's other ways to answer
    DASHBOARD = "roll-for"  # with a list of skills to pick from


@dataclass(frozen=True)
class Subject:
    """What a check's form is about."""

    character: Character
    line: Line
    call: Call | None
    opener: Opener
    against: str = ""  # the option that the dashboard's grid showed, if its cell opened the form


class ThrowFields(forms.Form):
    """What a check and a free roll share."""

    key = forms.SlugField(max_length=40, widget=forms.HiddenInput, initial=new_token, error_messages=STALE)
    note = forms.CharField(label=_("Note"), max_length=NOTE_LENGTH, required=False)
    audience = forms.ChoiceField(label=_("Who sees it"), choices=Audience.choices, required=False)
    faces = forms.CharField(label=_("Physical dice: what did they show?"), max_length=FACES_LENGTH, required=False)

    def word_audience(self, viewer: Viewer) -> None:
        if viewer.is_gm:
            only_gms = (Audience.PRIVATE.value, _("Only GMs"))
            set_choices(self, "audience", [Audience.choices[0], only_gms, Audience.choices[2]])

    def request(self, **more: Any) -> Request:
        data = self.cleaned_data
        return Request(note=data["note"], audience=data["audience"] or Audience.PUBLIC, faces=data["faces"], **more)


class RollForm(ThrowFields, ChipFields, RevisionField, InputsForm):
    calls_defence = forms.BooleanField(required=False)  # the second button of an attack

    def __init__(self, data: Any, state: TableState, subject: Subject, audience: str = "") -> None:
        character, line, call = subject.character, subject.line, subject.call
        self.subject, self.line, self.call, self.sheet = subject, line, call, state.sheet(character)
        self.picks_skill = subject.opener == Opener.DASHBOARD
        is_hidden = line.ref in self.sheet.hidden_skills or state.is_hidden(character)
        usual = audience or usual_audience(is_hidden=is_hidden)
        chosen = usual if data is None else data.get("audience")
        blank = attempts.blank_attempt(
            state,
            character,
            line,
            call or todays_camp(state, character, line),
            chosen if chosen in Audience.values else Audience.PUBLIC,
        )
        damage = [each.item.damage for each in self.sheet.damage]
        presets = state.system.presets(blank, is_foe=character.is_npc and blank.in_fight, damage=damage)
        if subject.against and state.viewer.is_gm:
            presets |= inputs_against(state.spec, subject.against)
        super().__init__(
            data,
            state,
            blank,
            character,
            attempts.mode_of(call),
            auto_id=unique_ids(character.uid, self.picks_skill or line.ref, call and call.uid),
            initial=presets | {"audience": usual},
        )
        self.word_audience(state.viewer)

    def skills(self) -> list[Any]:
        ratings = self.sheet.ratings
        any_skill = [] if ratings.flat is None else [("", [(ANY_SKILL, str(_("Any check")))])]
        return any_skill + skill_choices([ratings], ratings.catalog)

    @cached_property
    def _attempt(self) -> Attempt:
        """A table that has just turned strict takes fields off the form, and the next tap will not send them."""
        assert self.blank is not None
        sent = {key: value for key, value in self.inputs().items() if self.may_fill(key)}
        return attempts.filled_in(self.state, self.blank, sent, self.subject.character, self.mode)

    def chips(self) -> list[chips.ShownChip]:
        return chips.shown_chips(self.state, self._attempt, chips.waivable(self.state, self._attempt))

    def preview(self) -> Preview:
        waived = chips.waivable(self.state, self._attempt).intersection(self.flipped_keys)
        attempt = chips.waiving(self.state, self._attempt, waived)
        return without_odds(preview_for(self.state, self.subject.character, attempt, self.call), self.wrong_numbers)

    def roll_request(self) -> Request:
        return self.request(
            skill=self.line.ref,
            inputs=self.inputs(),
            hides_difficulty=self.cleaned_data.get("hides_difficulty", False),
            call=self.call.uid if self.call else "",
            waived_chips=self.flipped_keys,
        )


class FreeRollForm(ThrowFields):
    formula = LabelledFormulaField(label=_("Dice"))

    def __init__(self, data: Any, viewer: Viewer, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["note"].label = _("Label")
        self.word_audience(viewer)

    def preview(self) -> dict[str, Labelled | str]:
        """What the formula reads as, or why it does not. A posted form says that beside the field."""
        typed = self["formula"].value()
        try:
            return {"read": self.fields["formula"].clean(typed)}
        except forms.ValidationError as error:
            return {"trouble": error.messages[0]} if typed and not self.is_bound else {}

    def roll_request(self) -> Request:
        labels = self.cleaned_data["note"], self.cleaned_data["formula"].label
        return replace(self.request(), note=" · ".join(dict.fromkeys(filter(None, labels))))
