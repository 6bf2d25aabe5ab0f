"""A rule system's parameters as form fields, and the same test for a value that came by no form."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaigns.fields import NameField, NotationField
from campaigns.language import say, say_later
from campaigns.numbers import NumberField
from campaigns.refusals import Refusal
from rules.values import Choice, Choices, Flag, Formula, Number, Parameter, Text, Values


def field_of(values: Values, *, as_chips: bool = False, has_blank: bool = True, **options: Any) -> forms.Field:
    options = {"required": False} | options
    match values:
        case Number():
            return NumberField(min_value=values.least, max_value=values.most, **options)
        case Flag():
            return forms.BooleanField(**options | {"required": False})
        case Choice():
            choices = [(str(value), say_later(label)) for value, label in values.options.items()]
            return forms.TypedChoiceField(
                choices=[("", "—"), *choices] if has_blank else choices,
                coerce={str(value): value for value in values.options}.__getitem__,
                empty_value=None,
                widget=forms.RadioSelect if as_chips else forms.Select,
                **options,
            )
        case Choices():
            choices = [(value, say_later(label)) for value, label in values.options.items()]
            return forms.MultipleChoiceField(choices=choices, widget=forms.CheckboxSelectMultiple, **options)
        case Formula():
            return NotationField(**options)
        case Text():
            return NameField(max_length=values.longest, **options)


def field_for(parameter: Parameter, *, required: bool = False) -> forms.Field:
    return field_of(
        parameter.values,
        as_chips=parameter.as_chips,
        has_blank=parameter.default is None,
        label=say_later(parameter.label),
        help_text=say_later(parameter.help) if parameter.help else "",
        initial=parameter.default,
        required=required,
    )


def unknown(key: str) -> Refusal:
    return Refusal(_("These rules have no “%(key)s” here.") % {"key": key}, code="unknown_parameter")


def wrong_value(label: str) -> Refusal:
    return Refusal(_("%(label)s: these rules have no such value.") % {"label": label}, code="wrong_value")


def require_accepted(parameters: Mapping[str, Parameter], values: Mapping[str, Any]) -> None:
    for key, value in values.items():
        if key not in parameters:
            raise unknown(key)
        if not parameters[key].accepts(value):
            raise wrong_value(say(parameters[key].label))
