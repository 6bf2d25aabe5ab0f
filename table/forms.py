"""One form of conditions, in four settings: a roll, an answer to a call, a call, and a correction."""

from typing import Any
from zlib import crc32

from django import forms
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from campaigns.numbers import NumberField
from campaigns.visibility import Audience
from characters.damage import NotationField
from characters.forms import set_choices
from characters.models import Character
from characters.sheets import ANY_SKILL, Line, Ratings, blank_line, skill_choices
from rolls.calls import Question
from rolls.checks import judging
from rolls.checks.rolling import Request
from rolls.exchanges import defence
from rolls.models import NOTE_LENGTH, Call, Roll
from rolls.state import TableState
from rolls.systems import Conditions, Mode, Offer
from table.grid import conditions_against

MAX_ADVANTAGES = 20
ROLES = ("helper", "target")  # conditions that point to a character, whose name stands beside them
USUAL_CALL = "perception"
STALE = {"required": _("This form is out of date. Reload the page.")}


def unique_ids(*parts: object) -> str:
    """Several forms can be open on one page."""
    return f"f{crc32(repr(parts).encode()):x}-%s"


class ConditionsForm(forms.Form):
    advantages = NumberField(label=_("Advantages"), required=False, min_value=0, max_value=MAX_ADVANTAGES, initial=0)
    disadvantages = NumberField(
        label=_("Disadvantages"), required=False, min_value=0, max_value=MAX_ADVANTAGES, initial=0
    )

    def __init__(self, data: Any, state: TableState, offer: Offer, **options: Any) -> None:
        super().__init__(data, **options)
        self.state, self.offer, self.line = state, offer, offer.line
        self.fields.update(state.system.condition_fields(offer))
        presets = {
            name: field.initial
            for name, field in self.fields.items()
            if name in state.system.defaults and field.initial
        }
        self.initial = state.system.defaults | presets | dict(self.initial)
        if state.system.secret_conditions and offer.mode != Mode.ANSWER:
            self.fields["hides_difficulty"] = forms.BooleanField(label=_("Hide the difficulty"), required=False)

    @cached_property
    def shown(self) -> dict[str, forms.BoundField]:
        """The fields to draw. The rest are still read, so that the action can refuse them with its reason."""
        viewer, system = self.state.viewer, self.state.system
        withheld = set() if viewer.is_gm else {"hides_difficulty", *system.gm_conditions}
        withheld |= set() if viewer.is_trusted else {"faces", *system.trusted_conditions}
        return {name: self[name] for name in self.fields if name not in withheld}

    @cached_property
    def wrong_numbers(self) -> list[str]:
        """The labels of those that cannot be read. While there is one, the form has no odds."""
        numbers = {name: field for name, field in self.fields.items() if isinstance(field, NumberField)}
        return [str(field.label) for name, field in numbers.items() if name in self.errors]

    def set_aside(self) -> dict[str, Any]:
        """The difficulty while the chosen skill takes none. It is kept for the next skill that does."""
        values = self.data if self.is_bound else self.initial
        names = self.state.system.grid_conditions()[0][1]
        return {name: values[name] for name in names if name not in self.fields and values.get(name) is not None}

    def all_conditions(self) -> Conditions:
        """A field that is blank or wrong counts as its default, so that a half-typed form can still be drawn."""
        self.is_valid()
        values = self.cleaned_data if self.is_bound else self.initial
        return {
            name: default if values.get(name) in (None, "") else values[name]
            for name, default in self.state.system.defaults.items()
            if name in self.fields
        }

    def conditions(self) -> Conditions:
        """Those that differ from the defaults, with the names of the characters that they point to."""
        chosen = {
            name: value for name, value in self.all_conditions().items() if value != self.state.system.defaults[name]
        }
        return chosen | {f"{role}_name": dict(self.offer.targets())[chosen[role]] for role in ROLES if role in chosen}


class ThrowFields(forms.Form):
    """What a check and a free roll share."""

    key = forms.SlugField(max_length=40, error_messages=STALE)  # `{% intent %}` draws it; no roll goes without
    note = forms.CharField(label=_("Note"), max_length=NOTE_LENGTH, required=False)
    audience = forms.ChoiceField(label=_("Who sees it"), choices=Audience.choices, required=False)
    faces = forms.CharField(label=_("Physical dice: what did they show?"), max_length=150, required=False)

    def word_audience(self, state: TableState) -> None:
        if state.viewer.is_gm:
            set_choices(
                self, "audience", [Audience.choices[0], (Audience.PRIVATE.value, _("Only GMs")), Audience.choices[2]]
            )

    def request(self, **more: Any) -> Request:
        data = self.cleaned_data
        return Request(note=data["note"], audience=data["audience"] or Audience.PUBLIC, faces=data["faces"], **more)


class RollForm(ThrowFields, ConditionsForm):
    def __init__(
        self,
        data: Any,
        state: TableState,
        character: Character,
        line: Line,
        *,
        call: Call | None,
        picks_skill: bool,
        audience: str = "",
        against: str = "",
    ) -> None:
        """`against` is the option that the dashboard's grid showed when its cell opened this form."""
        self.against = against
        self.character, self.call, self.picks_skill = character, call, picks_skill
        self.sheet = state.sheet(character)
        offer = Offer(
            Mode.ANSWER if call else Mode.ROLL,
            self.sheet.ratings,
            line,
            lambda: state.companions(character),
            lambda: state.targets(character),
            self.sheet.damage,
            is_foe=character.is_npc and state.is_fighting(character),
        )
        ids = unique_ids(character.uid, picks_skill or line.ref, call and call.uid)
        usual = Audience.PRIVATE if line.ref in self.sheet.hidden_skills else Audience.PUBLIC
        initial = (conditions_against(state, against) if against else {}) | {"audience": audience or usual}
        super().__init__(data, state, offer, auto_id=ids, initial=initial)
        self.word_audience(state)

    def skills(self) -> list[Any]:
        ratings = self.sheet.ratings
        any_skill = [] if ratings.flat is None else [("", [(ANY_SKILL, str(_("Any check")))])]
        return any_skill + skill_choices([ratings], ratings.catalog)

    def roll_request(self) -> Request:
        assert self.line is not None
        return self.request(
            skill=self.line.ref,
            conditions=self.conditions(),
            hides_difficulty=self.cleaned_data.get("hides_difficulty", False),
            call=self.call.uid if self.call else "",
        )


class FreeRollForm(ThrowFields):
    formula = NotationField(label=_("Dice"), widget=forms.TextInput({"placeholder": "2d6+1", "autocapitalize": "off"}))

    def __init__(self, data: Any, state: TableState, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["note"].label = _("Label")
        self.word_audience(state)


class CallForm(ConditionsForm):
    characters = forms.MultipleChoiceField(error_messages={"required": _("Choose who rolls.")})
    skill = forms.ChoiceField(label=_("Skill"))
    situation = forms.CharField(label=_("What is happening"), max_length=NOTE_LENGTH, required=False)
    audience = forms.ChoiceField(
        label=_("Who sees it"),
        required=False,
        choices=[Audience.choices[0], (Audience.PRIVATE.value, _("The player and the GM")), Audience.choices[2]],
    )

    def __init__(self, data: Any, state: TableState) -> None:
        blank = Ratings(state.catalog, {}, {})
        choices = skill_choices([sheet.ratings for sheet in state.sheets], state.catalog)
        chosen = blank_line(state.catalog, data.get("skill", "")) if data else None
        if chosen and chosen.skill.retired:  # under an open form, which then says why no one can be asked
            choices.append((str(_("retired")), [(chosen.ref, chosen.name)]))
        refs = [ref for _label, group in choices for ref, _name in group]
        ref = next((each for each in (data and data.get("skill"), USUAL_CALL, *refs) if each in refs), "")
        initial = state.system.grid_conditions()[0][1] | {
            "skill": ref,
            "characters": [sheet.uid for sheet in state.sheets if not sheet.is_npc],
        }
        super().__init__(
            data, state, Offer(Mode.CALL, blank, blank_line(state.catalog, ref)), auto_id="call-%s", initial=initial
        )
        set_choices(self, "skill", choices)
        set_choices(self, "characters", [(uid, uid) for uid in state.characters])

    def question(self) -> Question:
        data = self.cleaned_data
        audience, hides = data["audience"] or Audience.PUBLIC, data.get("hides_difficulty", False)
        return Question(data["characters"], data["skill"], self.conditions(), data["situation"], audience, hides)


class CorrectionForm(ConditionsForm):
    skill = forms.ChoiceField(label=_("Skill"), required=False)
    ruled = forms.BooleanField(label=_("Ruled a success"), required=False)

    def __init__(self, data: Any, state: TableState, roll: Roll) -> None:
        attempt = judging.attempt_of(state, roll)
        line = attempt.ratings.line(data.get("skill", "")) if data and data.get("skill") != roll.skill else None
        # Whoever was named stays among the choices, even if they have since left or been outgrown.
        named = {
            role: [(roll.conditions[role], roll.conditions[f"{role}_name"])] if roll.conditions.get(role) else []
            for role in ROLES
        }
        others = [each for each in state.sheets if roll.character and each.uid != roll.character.uid]
        targets = list(dict([(each.uid, each.name) for each in others] + named["helper"] + named["target"]).items())
        offer = Offer(
            Mode.CORRECT,
            attempt.ratings,
            line or attempt.line,
            lambda: state.companions(roll.character),
            lambda: targets,
        )
        super().__init__(
            data, state, offer, auto_id=unique_ids(roll.uid), initial=roll.conditions | {"skill": roll.skill}
        )
        choices: list[Any] = skill_choices([attempt.ratings], state.catalog)
        is_listed = any(ref == roll.skill for _label, group in choices for ref, _name in group)
        set_choices(self, "skill", choices if is_listed else [(roll.skill, attempt.line.name), *choices])
        if isinstance(helper := self.fields.get("helper"), forms.ChoiceField):
            set_choices(self, "helper", list(dict([*helper.widget.choices, *named["helper"]]).items()))
        if roll.hides_difficulty:  # what is hidden is opened by a reveal
            self.fields.pop("hides_difficulty", None)

    def changes(self) -> Conditions:
        return self.all_conditions() | self.conditions() | {"ruled": self.cleaned_data["ruled"]}


class VoidForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=NOTE_LENGTH, required=False)


class DefenceForm(forms.Form):
    defender = forms.ChoiceField(label=_("Who defends"))
    skill = forms.ChoiceField(label=_("Skill"))

    def __init__(self, data: Any, state: TableState, attack: Roll) -> None:
        initial = {"defender": attack.conditions.get("target"), "skill": defence.usual_skill(state)}
        super().__init__(data, auto_id=unique_ids(attack.uid), initial=initial)
        set_choices(
            self,
            "defender",
            [(uid, each.name) for uid, each in state.characters.items() if each.pk != attack.character_id],
        )
        set_choices(self, "skill", [(skill.slug, skill.name) for skill in state.catalog.skills])
