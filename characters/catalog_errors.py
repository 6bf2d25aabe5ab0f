from typing import Any

from django.utils.translation import gettext as _

import rules
from campaigns.text import fold
from characters.models import Skill
from characters.systems import system_of


def catalog_errors(skill: Skill) -> dict[str, Any]:
    """What is wrong with a skill of a shared catalog, by field."""
    if skill.system not in rules.SYSTEMS:
        return {"system": _("There is no such rule system.")}
    system, errors = system_of(skill.system), {}
    others = Skill.objects.filter(campaign=None, system=skill.system).exclude(pk=skill.pk)
    if skill.kind not in system.kinds:
        errors["kind"] = _("This rule system has no such kind of skill.")
    if skill.hook and skill.hook not in system.hooks:
        errors["hook"] = _("This rule system has no such mechanics.")
    if skill.pk is None and (skill.slug == "any" or others.filter(slug=skill.slug).exists()):
        errors["slug"] = _("This key is taken.")
    if others.filter(sort_key=fold(skill.name_ru)).exists():
        errors["name_ru"] = _("The catalog already has a skill of this name.")
    return errors
