from typing import Any

from django.utils.translation import gettext as _

import rules
from campaigns.text import fold
from characters.catalog_changes import Change
from characters.catalog_impact import Usage
from characters.models import Skill

MAX_SHARED_SKILLS = 2000  # for each rule system, so that the sheet's editor stays within a form's fields


def catalog_errors(skill: Skill, usage: Usage | None = None) -> dict[str, Any]:
    """What is wrong with a skill of a shared catalog, by field. Several calls can share the `usage` of its system."""
    if skill.system not in rules.SYSTEMS:
        return {"system": _("There is no such rule system.")}
    skills, errors = rules.SYSTEMS[skill.system].spec.skills, {}
    others = Skill.objects.filter(campaign=None, system=skill.system).exclude(pk=skill.pk)
    if skill.kind not in skills.kinds:
        errors["kind"] = _("This rule system has no such kind of skill.")
    if skill.hook and skill.hook not in skills.hooks:
        errors["hook"] = _("This rule system has no such mechanics.")
    if skill.pk is None and (skill.slug == "any" or others.filter(slug=skill.slug).exists()):
        errors["slug"] = _("This key is taken.")
    if others.filter(sort_key=fold(skill.name_ru)).exists():
        errors["name_ru"] = _("The catalog already has a skill of this name.")
    if skill.pk is None and others.count() >= MAX_SHARED_SKILLS:
        errors["system"] = _("The limit of skills in a catalog is %(limit)d.") % {"limit": MAX_SHARED_SKILLS}
    usage = usage or Usage(skill.system)
    if clashing := usage.namesakes(Change.of(skill)).intersection(usage.sheets[skill.slug]):
        message = _(
            "Sheets would show two skills of this name: some campaigns have ratings in this one, and another of their"
            " own (campaigns: %(count)d). Choose another name."
        )
        errors["name_ru"] = message % {"count": len(clashing)}
    return errors
