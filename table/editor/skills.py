"""A group's ratings as a list that can be typed or pasted: a name to a line, as in "Climbing + Might"."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence

from django import forms
from django.utils.translation import gettext as _

from campaigns.language import localized
from campaigns.text import fold
from rules.own.files import FileSkill
from rules.own.limits import MAX_SKILLS
from rules.spec import ATTRIBUTE

NAME_LENGTH = 80
LIST_LENGTH = MAX_SKILLS * (2 * NAME_LENGTH + 5)
PLUS = " + "
BULLET = re.compile(r"^(?:[-–—•*]|[0-9]{1,3}[.)]) ")
ITEM = re.compile(r"(?:\([^()]*\)|[^,;\t])+")  # a comma within brackets is part of the name


def name_of(skill: FileSkill) -> str:
    return localized({"ru": skill.name_ru, "en": skill.name_en})


def written(skills: Iterable[FileSkill], everyone: Iterable[FileSkill]) -> str:
    partners = {skill.key: PLUS + name_of(skill) for skill in everyone}
    return "\n".join(name_of(skill) + partners.get(skill.attribute, "") for skill in skills)


class SkillLists:
    """A name that the campaign has, or has retired, means that skill with all its settings."""

    def __init__(self, known: Sequence[FileSkill]) -> None:
        """`known` has the retired skills first, so that a namesake in play wins."""
        self._order = {skill.key: at for at, skill in enumerate(known)}
        self._known = {fold(name): skill for skill in known for name in (skill.name_en, skill.name_ru) if name}
        self._known |= {fold(name_of(skill)): skill for skill in known}
        self._listed: dict[str, FileSkill] = {}

    @property
    def skills(self) -> list[FileSkill]:
        return sorted(self._listed.values(), key=lambda skill: self._order.get(skill.key, len(self._order)))

    def read(self, text: str, group: str) -> None:
        """Read the attributes first. Raises `ValidationError`."""
        for item in self._items(forms.CharField(max_length=LIST_LENGTH, required=False).clean(text)):
            name, partner = self._name_and_partner(item)
            skill = self._known.get(fold(name)) or self._new(name, group)
            if skill.key in self._listed:
                raise forms.ValidationError(_("“%(name)s” is listed twice.") % {"name": name})
            if len(self._listed) >= MAX_SKILLS:
                raise forms.ValidationError(
                    _("The limit of a campaign's own skills is %(limit)d.") % {"limit": MAX_SKILLS}
                )
            attribute = self._attribute(partner) if partner else ""
            self._listed[skill.key] = skill.model_copy(update={"group": group, "attribute": attribute})

    def _items(self, text: str) -> Iterator[str]:
        for line in text.splitlines():
            is_one = fold(self._name_and_partner(line)[0]) in self._known
            items = [line] if is_one else [BULLET.sub("", each.strip()) for each in ITEM.findall(line)]
            yield from (" ".join(each.split()) for each in items if fold(each))

    def _name_and_partner(self, item: str) -> tuple[str, str]:
        name, _plus, partner = item.rpartition(PLUS)
        return (name, partner) if name and fold(item) not in self._known else (item, "")

    def _new(self, name: str, group: str) -> FileSkill:
        if len(name) > NAME_LENGTH or not name.isprintable():
            message = _("“%(name)s…” is no name: a name is up to %(limit)d ordinary characters.")
            raise forms.ValidationError(message % {"name": name[:20], "limit": NAME_LENGTH})
        # The same at every redrawing, since the way of defending may point to it before it is saved.
        key = fold(name)
        while (key := f"own-{hashlib.sha256(key.encode()).hexdigest()[:10]}") in self._order:
            pass
        skill = self._known[fold(name)] = FileSkill(key=key, group=group, name_ru=name)
        return skill

    def _attribute(self, name: str) -> str:
        known = self._known.get(fold(name))
        listed = self._listed.get(known.key) if known else None
        if listed is None or listed.group != ATTRIBUTE:
            raise forms.ValidationError(_("“%(name)s” is not among the attributes.") % {"name": name})
        return listed.key
