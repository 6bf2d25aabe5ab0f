"""What each column holds: fields of the sheet, a list of skills, notes, or nothing that is wanted."""

import re
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from campaigns.language import say
from characters.importing import words
from characters.importing.doubts import Questions
from characters.importing.layout import Column, Table, filled
from characters.importing.tabs import Cell
from characters.importing.values import Unclear, is_nothing, is_numeric, is_pair, list_items, read_rating
from characters.importing.vocabulary import Vocabulary
from characters.importing.words import bracketed, key, keys, tidy
from characters.models import Skill
from characters.sheets import SPECIALISATION_LENGTH

LIST, NOTE, SKIP = "list", "note", "skip"
SKILL_NAME_LENGTH = 80


class Labels:
    """Each method that reads a label gives the names of its fields: none if it is in doubt or left out."""

    def __init__(self, vocabulary: Vocabulary, questions: Questions, tables: list[Table], *, is_export: bool) -> None:
        self.vocabulary, self.questions, self.is_export = vocabulary, questions, is_export
        self.spec = vocabulary.spec
        self.last_kind = self.plain_kind = next(iter(self.spec.skills.kinds))
        sections = [each for table in tables for each in self.sections(table)]
        # With only one heading there is no telling where its section ends.
        self.trusts_sections = {Skill.ATTRIBUTE, self.plain_kind} <= {kind for _column, kind in sections}
        for column, kind in sections:  # attributes first, since a skill's label may name one
            if kind == Skill.ATTRIBUTE and filled(column.cells):
                self.read(column, kind)

    def sections(self, table: Table) -> Iterator[tuple[Column, str]]:
        """Each column with the kind of skill that its heading names, if it names one."""
        kind, group, after_gap = "", "", False
        for whole in table.columns:
            cells = [Cell(cell.place, "") if index in table.remarks else cell for index, cell in enumerate(whole.cells)]
            column, label = replace(whole, cells=cells), whole.label.text
            if column.group != group:
                group, kind = column.group, self.vocabulary.sections.get(key(column.group), "")
            if label and not any(key(cell.text) not in words.VALUE for cell in filled(column.cells)):
                is_heading = (after_gap or label.isupper() or label.endswith(":")) and not self.vocabulary.knows(label)
                kind = self.vocabulary.sections.get(key(label), "" if is_heading else kind)
            else:
                yield column, kind
            after_gap = not label and not filled(cells)

    def read(self, column: Column, kind: str) -> list[str]:
        vocabulary, label = self.vocabulary, column.label.text
        texts = [cell.text for cell in column.cells if not is_nothing(cell.text)]
        grouped = f"{column.group} ({label})"
        if column.group and (fields := vocabulary.find_fields(grouped)):
            return fields
        if (fields := vocabulary.find_fields(label)) and not (kind and vocabulary.find(label)):
            return fields
        if column.group and not vocabulary.knows(label) and self._known(grouped):
            return self.skill(Cell(column.label.place, grouped), kind, texts)
        if (skill := vocabulary.find(label)) and skill.takes_specialisations and self._is_list(texts, is_named=True):
            return [LIST]
        if skill and (health := self.spec.health) and 2 * sum(map(is_pair, texts)) > len(texts):  # «Здоровье» over 9/11
            choices = {health.key: say(health.label), f"skill:{skill.slug}": skill.name}
            reason = _("This is a skill's name, but its values look like hit points.")
            choice = self.questions.choose("label", column.label, reason, choices)
            return [choice] if choice else []
        if not vocabulary.knows(label):
            parts = set(key(label).split())
            if not (self.is_export and kind):
                if key(label) in words.TOTAL:
                    return [SKIP]
                if parts & words.NOTES or key(bracketed(label)[0]) in words.DETAILS:
                    return [NOTE]
            if self._is_list(texts, is_named=bool(parts & (words.LIST | words.SKILL))):
                return [LIST]
            if 2 * sum(map(is_numeric, texts)) < len(texts) and not any(map(self._is_rating, texts)):
                return [NOTE]
        return self.skill(column.label, kind, texts) if texts else []

    def _is_list(self, texts: list[str], *, is_named: bool) -> bool:
        items = [item for text in texts for item in list_items(text)]
        rated = [name for _item, name, value in items if is_numeric(value)]
        return bool(rated) and (is_named or 2 * sum(map(self.vocabulary.knows, rated)) > len(items))

    def _is_rating(self, text: str) -> bool:
        try:
            read_rating(text, Skill(), self.spec)
        except Unclear:
            return False
        return True

    def _known(self, label: str) -> tuple[Skill, str] | None:
        """The skill and its specialisation."""
        if skill := self.vocabulary.find(label):
            return skill, ""
        name, detail = bracketed(label)
        skill = self.vocabulary.find(name)
        return (skill, detail) if skill and skill.takes_specialisations else None

    def skill(self, label: Cell, kind: str, texts: list[str], topic: str = "") -> list[str]:
        name, attribute = tidy(label.text), None
        if not (known := self._known(label.text)):
            base, hint = bracketed(label.text)
            if hint and not self.is_export and (attribute := self.vocabulary.attribute_for(hint)):
                name, kind, known = base, self.plain_kind, self._known(base)
            elif hint and not self.is_export and (said := self.vocabulary.kinds.get(key(base))):  # «Навык: Мечи»
                name, kind, known = hint, said, self._known(hint)
        skill, detail = known or (self._new(label, name, kind, texts, topic), "")
        if isinstance(skill, list):
            return skill
        if skill.pk is None:  # not yet in the campaign, so the table knows better than the example set
            skill.kind = kind if kind and self.trusts_sections and not self.spec.skills.shares_catalog else skill.kind
            skill.usual_attribute = attribute.slug if attribute else skill.usual_attribute
        self.last_kind = skill.kind
        if not skill.takes_specialisations:
            return [f"skill:{skill.slug}"]
        details = self.questions.read(
            f"{topic}specialisation", label, lambda text: self._details(detail if text is label.text else text)
        )
        return [f"skill:{skill.slug}:{each}" for each in details or []]

    def _details(self, text: str) -> list[str]:
        details = [text] if self.is_export else [tidy(each).lower() for each in re.split("[,;]", text)]
        if not all(key(each) and len(each) <= SPECIALISATION_LENGTH for each in details):
            raise Unclear(_("This skill needs a short specialisation. Type it, such as “smith”."))
        return details

    def _new(self, label: Cell, name: str, kind: str, texts: list[str], topic: str) -> Skill | list[str]:
        """A skill that the catalog lacks, or whatever else the GM says that the label means."""
        vocabulary, skills = self.vocabulary, self.spec.skills
        if not self.is_export and (name.islower() or (name.isupper() and len(name) > 4)):
            name = name.capitalize()
        may_add = bool(re.search(r"[^\W\d]", key(name))) and len(name) <= SKILL_NAME_LENGTH
        if not kind and key(name) in keys(self.spec.import_words.attributes):
            kind = Skill.ATTRIBUTE
        typo = None if self.is_export else vocabulary.near(name, typo=True)
        numbers = [text for text in texts if re.fullmatch(r"[\d\s.,]+", text)]
        are_ratings = any(map(is_numeric, texts)) and all(map(self._is_rating, numbers))
        if may_add and kind and are_ratings and not typo and not skills.shares_catalog:
            return vocabulary.add(name, kind)

        new = {
            f"new:{each}": _("Add to the campaign: %(kind)s") % {"kind": say(text)}
            for each, text in skills.kinds.items()
        }
        choices = (new if may_add else {}) | {NOTE: _("Put in the GM's notes"), SKIP: _("Leave out")}
        choices |= {field: str(each.label) for field, each in vocabulary.stat_fields.items()}
        choices |= {f"skill:{each.slug}": each.name for each in (*vocabulary.attributes, *vocabulary.skills)}
        near = typo or (vocabulary.near(name) if skills.shares_catalog else vocabulary.attribute_for(name))
        likely_kind = kind or (self.plain_kind if skills.shares_catalog else self.last_kind)
        best = f"skill:{near.slug}" if near else f"new:{likely_kind}" if are_ratings else NOTE
        best = best if best in choices else NOTE
        if near:
            reason = _("The catalog has no such name. Is it “%(name)s”?") % {"name": near.name}
        else:
            reason = _("The catalog has no such name.") if name else _("These values have no label.")
        choice = self.questions.choose(f"{topic}label", label, reason, {best: choices[best]} | choices) or SKIP
        if choice.startswith("new:"):
            return vocabulary.add(name, choice.removeprefix("new:"))
        return vocabulary.skill_of(choice) or ([] if choice == SKIP else [choice])
