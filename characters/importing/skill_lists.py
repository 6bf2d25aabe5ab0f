"""A plain list of skills, with or without attributes and descriptions."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.language import say
from characters.importing import words
from characters.importing.kinds import meaning_topic
from characters.importing.ratings import Ratings
from characters.importing.tables import Column, Means, Table, holds_attributes
from characters.importing.tabs import Line, filled
from characters.importing.values import Unclear, is_nothing
from characters.importing.words import key
from characters.models import Skill

DESCRIPTION_LENGTH = 2000
MEANINGS: dict[str, tuple[Any, frozenset[str]]] = {
    Means.LABEL: (gettext_lazy("A skill's name"), words.SKILL | words.TITLE | words.LIST),
    Means.ATTRIBUTE: (gettext_lazy("Usual attribute"), words.ATTRIBUTE),
    Means.DESCRIPTION: (gettext_lazy("Description"), words.DESCRIPTION | words.NOTES),
    Means.KIND: (gettext_lazy("Kind"), words.KIND),
    Means.SKIP: (gettext_lazy("Leave out"), words.TOTAL),
}


class SkillList:
    def __init__(self, table: Table, ratings: Ratings) -> None:
        self.table, self.ratings = table, ratings
        self.vocabulary, self.questions = ratings.vocabulary, ratings.questions
        self.has_header = any(label in names for label in table.labels for _label, names in MEANINGS.values())
        choices = {meaning: label for meaning, (label, _words) in MEANINGS.items()}
        if not self.vocabulary.has_attributes:
            del choices[Means.ATTRIBUTE]
        for column in table.columns:
            guess = self._guess(column)
            topic = meaning_topic(table, column.topic)
            column.question = self.questions.ask(
                topic, column.label, choices, guess if guess in choices else Means.SKIP
            )
            column.meaning = column.question.value

    def _guess(self, column: Column) -> str:
        if said := [meaning for meaning, (_label, names) in MEANINGS.items() if key(column.label.text) in names]:
            return said[0]
        if not self.table.column(Means.LABEL):
            return Means.LABEL
        return Means.ATTRIBUTE if holds_attributes(column.cells, self.vocabulary) else Means.DESCRIPTION

    def read(self) -> list[Skill]:
        rows = [entry.cells for entry in self.table.entries]
        if not self.has_header:
            rows.insert(0, [column.label for column in self.table.columns])
        kinds = {kind: say(label) for kind, label in self.vocabulary.spec.skills.kinds.items()}
        is_unsaid = len(kinds.keys() - {Skill.ATTRIBUTE}) > 1 and not self.table.column(Means.KIND)
        reason = _("The file does not say what kind these skills are.") if is_unsaid else ""
        guess = self.vocabulary.sections.get(key(self.table.corner.text), self.vocabulary.plain_kind)
        question = self.questions.ask(("kinds", self.table.id), self.table.corner, kinds, guess, reason, _("Kind"))
        self.table.settings.append(question)
        self.kind = question.answer
        return list(filter(None, map(self._skill, rows)))

    def _skill(self, row: Line) -> Skill | None:
        cells = {
            each.meaning: cell for each, cell in zip(self.table.columns, row, strict=True) if not is_nothing(cell.text)
        }
        if not cells.keys() - {Means.SKIP}:
            return None
        label = cells.get(Means.LABEL, filled(row)[0].saying(""))
        if len(cells) == 1 and key(label.text) in self.vocabulary.sections:  # a heading over the rest
            self.kind = self.vocabulary.sections[key(label.text)]
            return None
        text = self.questions.read(("skill", [cell.text for cell in row]), label, self._name)
        kind = self.questions.read(("kind",), cells[Means.KIND], self._kind) if Means.KIND in cells else None
        if text is None:
            return None
        name, hint, _said = self.ratings.parts(text)
        skill = self.ratings.known(text) or self.ratings.add(name, kind or self.kind)
        if hint or Means.ATTRIBUTE in cells:
            self.ratings.set_attribute(skill, cells.get(Means.ATTRIBUTE, label.saying(hint)))
        if Means.DESCRIPTION in cells and self.ratings.is_own(skill):
            said = self.questions.read(("description", name), cells[Means.DESCRIPTION], self._description, name)
            if said and (self.questions.is_news(("described", key(name)), said) or not skill.pk):
                skill.description_ru, skill.description_en = said, ""
        return skill

    def _name(self, text: str) -> str:
        if not (self.ratings.known(text) or self.ratings.may_add(text)):
            raise Unclear(_("This cannot be a skill's name. Type a short one."))
        return text

    def _kind(self, text: str) -> str:
        if kind := (self.vocabulary.kinds | self.vocabulary.sections).get(key(text)):
            return kind
        raise Unclear(_("This rule system has no such kind of skill."))

    def _description(self, text: str) -> str:
        if len(text) > DESCRIPTION_LENGTH:
            reason = _("The notes would be too long: the limit of characters is %(limit)d.")
            raise Unclear(reason % {"limit": DESCRIPTION_LENGTH}, text[:DESCRIPTION_LENGTH])
        return text
