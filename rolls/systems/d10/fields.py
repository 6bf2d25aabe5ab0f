from django import forms
from django.utils.translation import gettext as _

from campaigns.forms import NameField
from campaigns.numbers import NumberField
from campaigns.text import signed
from characters.sheets import Line
from rolls.systems import Mode, Offer
from rolls.systems.d10.checks import rating, uses_flat
from rolls.systems.d10.words import KINDS, MOD_NAMES
from rules.d10.play import may_help
from rules.d10.tables import MODS, Kind

MAX_NUMBER = 999


def _number(label: str, **options: str) -> NumberField:
    return NumberField(label=label, required=False, min_value=-MAX_NUMBER, max_value=MAX_NUMBER, **options)  # type: ignore[arg-type]


def _attribute_field(offer: Offer, line: Line) -> forms.ChoiceField:
    """Blank is the skill's usual attribute, so it follows a change of skill."""
    attributes = offer.ratings.attributes
    if offer.mode == Mode.CORRECT:  # the roll may have used one that has since been retired
        retired = [each for each in offer.ratings.catalog.by_slug.values() if each.is_attribute and each.retired]
        attributes += [Line(each, "", offer.ratings.values.get(each.slug)) for each in retired]
    labels = {each.ref: f"{each.name} {each.value or ''}".strip() for each in attributes}
    field = forms.ChoiceField(label=_("Attribute"), required=False, choices=list(labels.items()))
    field.widget.choices = [("", labels.pop(line.skill.usual_attribute, "—")), *labels.items()]
    return field


def _helper_field(offer: Offer, line: Line) -> forms.ChoiceField:
    def choices() -> list[tuple[str, str]]:
        own = rating(offer.ratings, line)
        able = [(uid, name) for uid, name, ratings in offer.party() if may_help(ratings.values.get(line.ref, 0), own)]
        return [("", _("No one") if able else _("No one is as skilled")), *able]

    return forms.ChoiceField(
        label=_("Who helps"),
        required=False,
        choices=choices,
        error_messages={"invalid_choice": _("A helper's rating must be equal or higher.")},
    )


def _mod_chips(line: Line) -> list[tuple[str, str]]:
    sign = 1 if line.skill.is_attribute else -1  # a helpful МОД raises the attribute, or lowers the СЛЖ
    effect = _("target %(shift)s") if line.skill.is_attribute else _("DIFF %(shift)s")
    return [(name, f"{MOD_NAMES[name]}:\n{effect % {'shift': signed(sign * mod)}}") for name, mod in MODS.items()]


def condition_fields(offer: Offer, line: Line) -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {"reaction": forms.BooleanField(label=_("As a reaction"), required=False)}
    if offer.mode != Mode.ANSWER:
        fields["mods"] = forms.MultipleChoiceField(
            label=_("Modifiers"), required=False, choices=lambda: _mod_chips(line), widget=forms.CheckboxSelectMultiple
        )
        fields["other_mod"] = _number(str(MOD_NAMES["other"]), help_text=_("Plus helps."))
        fields["bonus"] = _number(_("Bonus"), help_text=_("From an item or an ability."))
    if offer.mode != Mode.ANSWER and not line.skill.is_attribute:
        fields["difficulty"] = _number(_("Difficulty"))
        fields["kind"] = forms.ChoiceField(
            label=_("Kind of check"),
            required=False,
            choices=list(KINDS.items()),
            widget=forms.RadioSelect,
            initial=Kind.ATTACK.value if offer.is_foe else None,
        )
        if not uses_flat(offer.ratings, line):
            fields["attribute"] = _attribute_field(offer, line)
    if offer.mode in (Mode.ROLL, Mode.ANSWER):
        fields["spend"] = forms.BooleanField(label=_("Automatic success for СТР"), required=False)
    if offer.mode != Mode.CALL:
        fields["helper"] = _helper_field(offer, line)
        fields["target"] = forms.ChoiceField(
            label=_("Target"), required=False, choices=offer.target_choices, widget=forms.RadioSelect
        )
        fields["automatic"] = forms.BooleanField(label=_("Automatic success by the GM's word"), required=False)
        fields["ability"] = NameField(label=_("Automatic success by an ability"), required=False)
    fields["waived"] = forms.BooleanField(label=_("Costs no action"), required=False)
    return fields
