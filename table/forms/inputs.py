"""One form of inputs, in four settings: a roll, an answer to a call, a call, and a correction."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any
from zlib import crc32

from django import forms
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from campaigns.language import say, word
from campaigns.numbers import NumberField
from campaigns.parameters import field_for
from characters.models import Character
from rolls.inputs import choices, may_set, offered
from rolls.state import TableState
from rules.attempts import Attempt, Inputs
from rules.inputs import Input, Mode
from rules.values import Ally, Choices, Partner, Someone

Options = list[tuple[str, str]]


def unique_ids(*parts: object) -> str:
    """Several forms can be open on one page."""
    return f"f{crc32(repr(parts).encode()):08x}-%s"


class InputsForm(forms.Form):
    def __init__(
        self,
        data: Any,
        state: TableState,
        attempt: Attempt | None,
        roller: Character | None,
        mode: Mode,
        **options: Any,
    ) -> None:
        """`attempt` is the check before anything is entered here. It is None if there is no skill to check."""
        super().__init__(data, **options)
        self.state, self.blank, self.roller, self.mode = state, attempt, roller, mode
        self.offered = offered(state.spec, attempt, mode) if attempt else {}
        if attempt:
            self.fields.update({key: self._field(each, attempt) for key, each in self.offered.items()})
        if state.spec.has_secret_inputs and mode != Mode.ANSWER:
            self.fields["hides_difficulty"] = forms.BooleanField(label=_("Hide the difficulty"), required=False)

    def _field(self, each: Input, attempt: Attempt) -> forms.Field:
        """Options are listed only for a field that is drawn or filled in: most rolls name no other character."""
        match each.values:
            case Partner():
                return self._partner_field(each, attempt)
            case Ally(unable=unable):
                return _choice(
                    each, partial(self._people, each, attempt), error_messages={"invalid_choice": say(unable)}
                )
            case Someone():
                return _choice(each, partial(self._people, each, attempt))
        field = field_for(each)
        if each.assumed is not None:
            field.widget.attrs |= {"placeholder": each.assumed, "data-assumed": each.assumed}
        if isinstance(field, forms.MultipleChoiceField):
            field.choices = partial(self._chips, each, attempt)
        return field

    def _partner_field(self, each: Input, attempt: Attempt) -> forms.Field:
        """Blank is the skill's usual attribute, so it follows a change of skill."""
        names = choices(self.state, each, attempt, self.roller, self.mode)
        labels = {slug: f"{name} {attempt.ratings.get(slug) or ''}".strip() for slug, name in names.items()}
        field = _choice(each, list(labels.items()))
        field.widget.choices = [("", labels.pop(attempt.skill.usual_attribute, "—")), *labels.items()]
        return field

    def _people(self, each: Input, attempt: Attempt) -> Options:
        people = choices(self.state, each, attempt, self.roller, self.mode)
        no_one = "—"
        if isinstance(each.values, Ally):
            no_one = _("No one") if people else say(each.values.no_one_is_able)
        if each.key in attempt.named:  # they stay among the choices, even if they have since left or been outgrown
            people[attempt.inputs[each.key]] = attempt.named[each.key]
        return [("", no_one), *people.items()]

    def _chips(self, each: Input, attempt: Attempt) -> Options:
        assert isinstance(each.values, Choices)
        effect, system = each.values.effect, self.state.system
        return [
            (key, f"{say(label)}:\n{word(system, effect(attempt, key))}" if effect else say(label))
            for key, label in each.values.options.items()
        ]

    def withhold(self, names: Iterable[str]) -> None:
        for name in names:
            self.fields.pop(name, None)
            self.offered.pop(name, None)

    def may_fill(self, name: str) -> bool:
        viewer = self.state.viewer
        if name in self.offered:
            return may_set(viewer, self.offered[name])
        return {"hides_difficulty": viewer.is_gm, "faces": viewer.is_trusted}.get(name, True)

    @cached_property
    def shown(self) -> dict[str, forms.BoundField]:
        """The fields to draw. The rest are still read, so that the action can refuse them with its reason."""
        return {name: self[name] for name in self.fields if self.may_fill(name)}

    def usual_fields(self) -> list[forms.BoundField]:
        return [self.shown[key] for key, each in self.offered.items() if key in self.shown and not each.is_rare]

    def rare_fields(self) -> list[forms.BoundField]:
        return [self.shown[key] for key, each in self.offered.items() if key in self.shown and each.is_rare]

    @cached_property
    def wrong_numbers(self) -> list[str]:
        """The labels of those that cannot be read. While there is one, the form has no odds."""
        numbers = {name: field for name, field in self.fields.items() if isinstance(field, NumberField)}
        return [str(field.label) for name, field in numbers.items() if name in self.errors]

    def set_aside(self) -> dict[str, Any]:
        """The difficulty while the chosen skill takes none. It is kept for the next skill that does."""
        ladder, values = self.state.spec.ladder, self.data if self.is_bound else self.initial
        if ladder is None or ladder.input in self.fields or values.get(ladder.input) is None:
            return {}
        return {ladder.input: values[ladder.input]}

    def all_inputs(self) -> Inputs:
        """A field that is blank or wrong counts as its default, so that a half-typed form can still be drawn."""
        self.is_valid()
        values = self.cleaned_data if self.is_bound else self.initial
        return {
            key: each.default if values.get(key) in (None, "") else values[key] for key, each in self.offered.items()
        }

    def inputs(self) -> Inputs:
        """Those that differ from their defaults."""
        return {key: value for key, value in self.all_inputs().items() if not self.offered[key].is_default(value)}


class KeysField(forms.MultipleChoiceField):
    """Takes any key: a chip may have gone since its form was drawn."""

    def valid_value(self, value: str) -> bool:
        return True


class ChipFields(forms.Form):
    """For `table/forms/chips.html`. It sends only what was tapped, so a new chip stands as it is."""

    flipped = KeysField(required=False)

    @property
    def flipped_keys(self) -> list[str]:
        return list(self["flipped"].value() or [])


class RevisionField(forms.Form):
    """For `table/forms/revision.html`: no one rolls by other rules than those that their odds were shown by."""

    state: TableState
    revision = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean_revision(self) -> None:
        """An open form is redrawn when the rules change, unless it is in use or its page has lost the connection."""
        if self.cleaned_data["revision"] not in ("", self.state.campaign.revision_id):
            raise forms.ValidationError(_("The rules have just been changed. Check the odds and roll again."))


def _choice(each: Input, options: Options | Callable[[], Options], **more: Any) -> forms.ChoiceField:
    widget = forms.RadioSelect if each.as_chips else forms.Select
    return forms.ChoiceField(label=say(each.label), required=False, choices=options, widget=widget, initial="", **more)
