"""The GM's forms that ask for a check or for a defence."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.language import word
from campaigns.models import NOTE_LENGTH
from campaigns.visibility import Audience
from characters.forms import set_choices
from characters.models import Character
from characters.sheets import Ratings, Sheet, blank_line, skill_choices
from rolls.calls.asking import Question, why_not_asked
from rolls.checks.attempts import is_in_secret
from rolls.checks.chips import shown_chips, with_chips_of
from rolls.checks.previews import Preview, preview, without_odds
from rolls.exchanges import defence
from rolls.inputs import with_inputs
from rolls.models import Call, Roll
from rolls.state import TableState
from rules.inputs import Mode
from table.forms.inputs import InputsForm, unique_ids

USUAL_CALL = "perception"
AUDIENCES = [Audience.choices[0], (Audience.PRIVATE.value, _("The player and the GM")), Audience.choices[2]]


def npcs_first(state: TableState) -> list[Character]:
    return sorted(state.characters.values(), key=lambda each: not each.is_npc)


@dataclass(frozen=True)
class Candidate:
    """A character's line in the GM's call."""

    sheet: Sheet
    preview: Preview
    is_chosen: bool
    is_best: bool = False


class CallForm(InputsForm):
    characters = forms.MultipleChoiceField(error_messages={"required": _("Choose who rolls.")})
    skill = forms.ChoiceField(label=_("Skill"))
    situation = forms.CharField(label=_("What is happening"), max_length=NOTE_LENGTH, required=False)
    with_npcs = forms.BooleanField(label=_("List NPCs too"), required=False)
    audience = forms.ChoiceField(label=_("Who sees it"), required=False, choices=AUDIENCES)
    rivals = forms.MultipleChoiceField(label=_("Against whom"), required=False, widget=forms.CheckboxSelectMultiple)
    rival_skill = forms.ChoiceField(label=_("What they roll"), required=False)

    def __init__(self, data: Any, state: TableState) -> None:
        choices = skill_choices([sheet.ratings for sheet in state.sheets], state.catalog)
        chosen = blank_line(state.catalog, data.get("skill", "")) if data else None
        if chosen and chosen.skill.retired:  # under an open form, which then says why no one can be asked
            choices.append((str(_("retired")), [(chosen.ref, chosen.name)]))
        refs = [ref for _label, group in choices for ref, _name in group]
        ref = next((each for each in (data and data.get("skill"), USUAL_CALL, *refs) if each in refs), "")
        self.line = blank_line(state.catalog, ref)
        initial: dict[str, Any] = {"skill": ref, "characters": [each.uid for each in state.sheets if not each.is_npc]}
        initial["rival_skill"] = USUAL_CALL if USUAL_CALL in refs else ""
        if ladder := state.spec.ladder:
            initial[ladder.input] = ladder.usual
        blank = Ratings(state.catalog, {}, {}).attempt(self.line) if self.line else None  # a call has no one sheet
        super().__init__(data, state, blank, None, Mode.CALL, auto_id="call-%s", initial=initial)
        set_choices(self, "skill", choices)
        set_choices(self, "characters", [(uid, uid) for uid in state.characters])
        set_choices(self, "rivals", [(each.uid, each.name) for each in npcs_first(state)])
        set_choices(self, "rival_skill", [("", _("The same skill")), *choices])

    def following(self) -> "CallForm":
        """Who, what and how secret stay. A forgotten МОД or Advantage would slip into the next check."""
        ladder = self.state.spec.ladder
        lasting = {
            "skill",
            "characters",
            "with_npcs",
            "rival_skill",
            "audience",
            "hides_difficulty",
            *([ladder.input] if ladder else []),
        }
        data = self.data.copy()  # type: ignore[attr-defined]
        for name in data.keys() - lasting:
            del data[name]
        for key, each in self.offered.items():
            if key not in lasting and type(each.default) is int:
                data[key] = str(each.default)
        return CallForm(data, self.state)

    def question(self) -> Question:
        data = self.cleaned_data
        audience, hides = data["audience"] or Audience.PUBLIC, data.get("hides_difficulty", False)
        return Question(data["characters"], data["skill"], self.inputs(), data["situation"], audience, hides)

    def rival_side(self) -> tuple[list[str], str]:
        """Who and what. With no one in it, this is a plain call."""
        return self.cleaned_data["rivals"], self.cleaned_data["rival_skill"] or self.cleaned_data["skill"]

    def summary(self) -> list[str]:
        """What "hide the difficulty" would hide, in a few words."""
        secret = {key: value for key, value in self.inputs().items() if self.offered[key].is_secret}
        return (
            [] if self.wrong_numbers else [word(self.state.system, each) for each in self.state.system.describe(secret)]
        )

    def candidates(self) -> list[Candidate]:
        if self.line is None:
            return []
        chosen, sheets = list(self["characters"].value() or []), self.state.sheets
        if (listed := self.data.get("listed")) is not None:  # whoever has joined since the form was drawn is asked too
            chosen += [sheet.uid for sheet in sheets if not sheet.is_npc and sheet.uid not in listed.split()]
        if not self["with_npcs"].value():
            sheets = [sheet for sheet in sheets if not sheet.is_npc or sheet.uid in chosen]
        rows = [Candidate(sheet, self._preview(sheet, self.line.ref), sheet.uid in chosen) for sheet in sheets]
        chances = {row.preview.chance or Fraction() for row in rows if not row.sheet.is_npc}
        best = max(chances) if len(chances) > 1 else -1
        return [replace(row, is_best=not row.sheet.is_npc and row.preview.chance == best) for row in rows]

    def _preview(self, sheet: Sheet, ref: str) -> Preview:
        line, reason = sheet.ratings.line(ref), why_not_asked(self.state, self.state.characters[sheet.uid], ref)
        if reason or line is None:
            return Preview(lock=reason)
        state, character = self.state, self.state.characters[sheet.uid]
        audience = self["audience"].value()
        call = Call(audience=audience if audience in Audience.values else Audience.PUBLIC)
        attempt = with_inputs(state, sheet.ratings.attempt(line), self.inputs(), None)
        attempt = with_chips_of(
            state, attempt, character, in_secret=is_in_secret(state, character, call, call.audience)
        )
        shown = replace(preview(state.system, attempt), chips=shown_chips(state, attempt))
        return without_odds(shown, self.wrong_numbers)


class DefenceForm(forms.Form):
    defender = forms.ChoiceField(label=_("Who defends"))
    skill = forms.ChoiceField(label=_("Skill"))

    def __init__(self, data: Any, state: TableState, attack: Roll) -> None:
        initial = {"defender": defence.target_of(attack), "skill": defence.usual_skill(state)}
        super().__init__(data, auto_id=unique_ids(attack.uid), initial=initial)
        others = [(uid, each.name) for uid, each in state.characters.items() if each.pk != attack.character_id]
        set_choices(self, "defender", others)
        set_choices(self, "skill", [(skill.slug, skill.name) for skill in state.catalog.skills])
