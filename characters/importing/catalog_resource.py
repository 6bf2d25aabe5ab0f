"""How a row of a table becomes a skill of a shared catalog."""

from copy import copy
from typing import Any
from zlib import crc32

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.html import format_html
from django.utils.text import slugify
from django.utils.translation import gettext as _
from import_export import resources

import rules
from campaigns.language import say_later
from characters.catalog_changes import Change, announce_shared
from characters.catalog_errors import catalog_errors
from characters.catalog_impact import Usage, impacts
from characters.importing.catalog_formats import HEADINGS
from characters.importing.values import Unclear, read_switch
from characters.importing.vocabulary import skill_keys, spellings
from characters.importing.words import LIKE_ATTRIBUTES, bracketed, key, keys, tidy
from characters.models import Skill

Row = dict[str, Any]


class Diff(resources.Diff):  # type: ignore[misc]
    def as_html(self) -> list[str]:
        """The library's own has inline styles, which the content security policy blocks."""
        return [
            format_html("{}", new)
            if old == new
            else format_html("<del>{}</del> <ins>{}</ins>", "" if self.new else old or "", new)
            for old, new in zip(self.left, self.right, strict=True)
        ]


class SkillResource(resources.ModelResource):  # type: ignore[misc]
    class Meta:
        model = Skill
        fields = tuple(HEADINGS)
        import_id_fields = ()
        skip_unchanged = True

    def __init__(self, belongs: str = "", **kwargs: Any) -> None:
        """`belongs` is the rule system and the kind for the rows that name none, as in "step:basic"."""
        super().__init__(**kwargs)
        self.system, _colon, self.kind = belongs.partition(":")
        self.seen: set[tuple[str, str]] = set()
        self.skills = list(self.get_queryset())
        self.changes: list[Change] = []
        self.usages = {system: Usage(system) for system in rules.SYSTEMS}
        self.kinds: dict[str, dict[str, str]] = {}  # by heading, then by rule system
        for system in rules.SYSTEMS:
            spec = rules.SYSTEMS[system].spec
            for kind, label in spec.skills.kinds.items():
                for word in {key(kind), *spellings(say_later(label)), *keys(spec.import_words.kinds.get(kind, ""))}:
                    self.kinds.setdefault(word, {})[system] = kind

    @classmethod
    def get_diff_class(cls) -> type[Diff]:
        return Diff

    def get_queryset(self) -> QuerySet[Skill]:
        return Skill.objects.filter(campaign=None)

    def before_import_row(self, row: Row, **kwargs: Any) -> None:
        """Completes the row, so that its system and slug say which skill it is."""
        kinds = self.kinds.get(key(row.get("kind", "")), {})
        if row.get("kind") and not kinds:
            raise ValidationError({"kind": _("This rule system has no such kind of skill.")})
        system = row.get("system", "").lower() or self.system
        systems = [system] if system else list(kinds or rules.SYSTEMS)
        if not row.get("usual_attribute") and not row.get("slug"):
            self._take_attribute_from_name(row, systems)
        row.update({name: tidy(row[name]) for name in ("name_ru", "name_en") if name in row and not row.get("slug")})
        if skill := self._match(row, [each for each in self.skills if each.system in systems]):
            if not row.get("slug"):  # found by its name, whose spelling in the catalog stands
                self._keep_alias(row, skill)
                row.update(
                    {name: getattr(skill, name) for name in ("name_ru", "name_en") if self._is(skill, row.get(name))}
                )
            row["system"], row["slug"] = skill.system, skill.slug
            row["kind"] = kinds.get(skill.system, row.get("kind") or skill.kind)
        elif len(systems) == 1 and (row.get("kind") or system == self.system != ""):
            row["system"], row["kind"] = systems[0], kinds.get(systems[0], row.get("kind") or self.kind)
            row["name_ru"] = row.get("name_ru") or row.get("name_en", "")
            mark = f"{crc32(key(row['name_ru']).encode()):08x}"
            row["slug"] = row.get("slug") or f"{slugify(row.get('name_en', ''))[:30] or 'skill'}-{mark}"
        else:
            raise ValidationError(
                _("The catalog has no such skill. To add it, choose its rule system and kind in the form.")
            )
        if (row["system"], row["slug"]) in self.seen:
            raise ValidationError(_("An earlier row is for the same skill."))
        self.seen.add((row["system"], row["slug"]))
        self._read_cells(row)

    def _attribute(self, systems: list[str], name: str) -> Skill | None:
        attributes = self.get_queryset().filter(system__in=systems, kind=Skill.ATTRIBUTE)
        alike = next((each for each in LIKE_ATTRIBUTES if key(name) in each), frozenset())
        exact = [each for each in attributes if each.slug == name or self._is(each, name)]
        return next(iter(exact or [each for each in attributes if alike & skill_keys(each)]), None)

    def _take_attribute_from_name(self, row: Row, systems: list[str]) -> None:
        """«Гребля (Сила)»."""
        for column in row.keys() & {"name_ru", "name_en"}:
            name, hint = bracketed(row[column])
            if hint and self._attribute(systems, hint):
                row[column], row["usual_attribute"] = name, hint

    def _keep_alias(self, row: Row, skill: Skill) -> None:
        """A table that still has a skill's old name must not erase that alias, or its next import would add a twin."""
        if "aliases" in row:
            used = {key(row.get(name, "")) for name in ("name_ru", "name_en")} - keys(row["aliases"])
            kept = [alias.strip() for alias in skill.aliases.split(",") if key(alias) in used]
            row["aliases"] = ", ".join(filter(None, [row["aliases"], *kept]))

    def _read_cells(self, row: Row) -> None:
        for name in row.keys() & {"takes_specialisations", "retired"}:
            try:
                row[name] = bool(row[name]) and read_switch(row[name])
            except Unclear as unclear:
                raise ValidationError({name: str(unclear)}) from None
        if wanted := row.get("usual_attribute"):
            found = self._attribute([row["system"]], wanted)
            if found is None:
                raise ValidationError({"usual_attribute": _("The catalog has no such name.")})
            row["usual_attribute"] = found.slug

    def _is(self, skill: Skill, name: str | None) -> bool:
        """«Ремесло (плотник, кузнец и т.д.)» is Ремесло, with examples of its specialisations."""
        if not name:
            return False
        names = skill_keys(skill) | keys(skill.aliases)
        return key(name) in names or (skill.takes_specialisations and key(bracketed(name)[0]) in names)

    def _match(self, row: Row, skills: list[Skill]) -> Skill | None:
        if row.get("slug"):
            found = [skill for skill in skills if skill.slug == row["slug"]]
        else:
            name = row.get("name_ru") or row.get("name_en") or ""
            found = [skill for skill in skills if self._is(skill, name)]
            found = [skill for skill in found if key(name) in skill_keys(skill)] or found  # a name outranks an alias
        if len(found) > 1:
            raise ValidationError(_("Several skills fit this row. Give its kind or rule system."))
        return found[0] if found else None

    def get_instance(self, instance_loader: Any, row: Row) -> Skill | None:
        return self.get_queryset().filter(system=row["system"], slug=row["slug"]).first()

    def import_instance(self, instance: Skill, row: Row, **kwargs: Any) -> None:
        change = Change(copy(instance) if instance.pk else None, instance)
        super().import_instance(instance, row, **kwargs)
        change.keep_old_names()
        self.changes.append(change)

    def after_import(self, dataset: Any, result: Any, **kwargs: Any) -> None:
        """A preview is rolled back, and its announcement with it."""
        if not (result.has_errors() or result.has_validation_errors()):
            result.impacts = impacts(self.changes)
            announce_shared(change.new for change in self.changes)

    def validate_instance(self, instance: Skill, import_validation_errors: Any = None, **kwargs: Any) -> None:
        if import_validation_errors:
            raise ValidationError(import_validation_errors)
        instance.clean_fields(exclude=["campaign", "sort_key", "search_key"])
        if errors := catalog_errors(instance, self.usages.get(instance.system)):
            raise ValidationError(errors)
