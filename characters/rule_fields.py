"""The form fields of a sheet's numbers, as its rule system declares them."""

from django import forms

from campaigns.parameters import field_for, field_of
from characters.models import Skill
from rules.spec import Spec


def stat_fields(spec: Spec) -> dict[str, forms.Field]:
    return {each.key: field_for(each) for each in spec.stats}


def rating_field(spec: Spec, skill: Skill | None) -> forms.Field:
    """Cleans to an int, or None for "not on the sheet". With no skill, it is a quick NPC's one number."""
    return field_of(spec.skills.rating_of(skill.kind)) if skill else field_for(spec.skills.flat)
