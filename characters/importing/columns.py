"""What each label of a table of characters means: a field of the sheet, gear, notes, or nothing that is wanted."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.language import say
from campaigns.models import Secrecy
from characters import counters
from characters.importing import words
from characters.importing.kinds import meaning_topic
from characters.importing.questions import UNDECIDED, Question, Questions, Topic
from characters.importing.ratings import NEW, Ratings
from characters.importing.tables import MAKERS, Column, Means, Table
from characters.importing.tabs import Cell
from characters.importing.values import is_broken, is_nothing, is_numeric, is_pair, list_items
from characters.importing.vocabulary import IS_NPC, Vocabulary
from characters.importing.words import bracketed, has, key, tidy
from characters.models import Skill

NEW_COUNTER, SECRET_COUNTERS = "counter", "secret counters"
MEANINGS: dict[str, Any] = {
    Means.NAME: gettext_lazy("Name"),
    IS_NPC: gettext_lazy("NPC mark"),
    Means.GEAR: gettext_lazy("Gear"),
    Means.DAMAGE: gettext_lazy("Weapons with their damage"),
    Means.ARMOUR: gettext_lazy("Armour"),
    Means.QUANTITY: gettext_lazy("How many of this item"),
    Means.LIST: gettext_lazy("Several skills in a cell"),
    Means.LABEL: gettext_lazy("A skill's name"),
    Means.VALUE: gettext_lazy("That skill's rating"),
    Means.NOTES: gettext_lazy("Notes that the player sees"),
    Means.GM_NOTES: gettext_lazy("GM's notes"),
    Means.SKIP: gettext_lazy("Leave out"),
}


def texts_of(table: Table, column: Column) -> list[str]:
    texts = (column.cells[entry.index].text for entry in table.entries if not entry.aside)
    return [text for text in texts if not is_nothing(text)]


class Labels:
    def __init__(self, vocabulary: Vocabulary, questions: Questions, ratings: Ratings, *, is_export: bool) -> None:
        self.vocabulary, self.questions, self.ratings, self.is_export = vocabulary, questions, ratings, is_export
        self.spec = vocabulary.spec
        self.sections: dict[str, str] = dict.fromkeys(words.GEAR | words.ITEM, Means.QUANTITY)
        self.sections |= dict.fromkeys(words.COUNTERS, NEW_COUNTER) | vocabulary.sections
        self.sections |= dict.fromkeys(words.SECRET_COUNTERS, SECRET_COUNTERS)
        if vocabulary.has_attributes:
            self.sections |= dict.fromkeys(words.ATTRIBUTE, Skill.ATTRIBUTE)
            self.sections |= dict.fromkeys(words.SKILL, vocabulary.plain_kind)
        self.has_health = self.has_gear_table = False

    def read_attributes(self, tables: list[Table]) -> None:
        """These come first, since a skill's label may name one."""
        self.found = [(table, column, section) for table in tables for column, section in self._in_sections(table)]
        health = [self.spec.health.key] if self.spec.health else None
        self.has_health = any(self._fields(table, column) == health for table, column, _section in self.found)
        self.ratings.reserve(column.label.text for _table, column, _section in self.found)
        for table, column, section in self.found:
            if section == Skill.ATTRIBUTE or key(column.label.text) in words.ATTRIBUTES:
                self._read(table, column, section)

    def read_others(self) -> None:
        for table, column, section in self.found:
            if column.question is None:
                self._read(table, column, section)

    def _read(self, table: Table, column: Column, section: str) -> None:
        guess, reason = self._guess(table, column, section)
        topic = meaning_topic(table, column.topic)
        column.question, column.fields = self.ask(topic, column.label, guess, reason, section)
        column.meaning = column.question.value

    def _section_of_all(self, table: Table) -> str:
        """What a title or the corner says of the whole table, if no label that is known says otherwise."""
        corner = [table.columns[0].label.text] if table.is_across else []
        section = next(filter(None, (self.sections.get(key(text)) for text in corner + table.headings[:1])), "")
        skills = [self.vocabulary.find(column.label.text) for column in table.columns]
        is_mixed = any(skill and skill.is_attribute != (section == Skill.ATTRIBUTE) for skill in skills)
        is_mixed |= any(self.vocabulary.find_fields(column.label.text) for column in table.columns)
        return "" if is_mixed else section

    def _in_sections(self, table: Table) -> Iterator[tuple[Column, str]]:
        """Each column that has values, with what the heading over it names."""
        whole = self._section_of_all(table)
        section, group, last_row = whole or self.sections.get(key(table.headings[0]) * bool(table.titles), ""), "", 0
        for column in table.columns:
            label = column.label.text
            if column.group != group:
                group, section = column.group, self.sections.get(key(column.group), whole)
            after_gap = table.is_across and 0 < last_row < column.label.row - 1 and last_row not in table.tab.asides
            last_row = column.label.row
            has_values = any(column.cells[entry.index].text for entry in table.entries if not entry.aside)
            if column is table.names or (table.has_value_headings and column is table.columns[0]):
                yield column, ""
            elif has_values:
                is_over = section not in self.spec.skills.kinds and after_gap
                section = "" if is_over or (section == Skill.ATTRIBUTE and after_gap) else section
                yield column, section
            elif label:
                is_heading = (after_gap or label.isupper() or label.endswith(":")) and not self.vocabulary.knows(label)
                section = self.sections.get(key(label), "" if is_heading else section)

    def _fields(self, table: Table, column: Column) -> list[str]:
        vocabulary, label = self.vocabulary, column.label.text
        before = table.columns[max(0, table.columns.index(column) - 1)].label.text
        tried = [f"{column.group} {label}", label, f"{before} {label}" * (key(label) in words.MAXIMUM)]
        return next(filter(None, map(vocabulary.find_fields, tried)), [])

    def _guess(self, table: Table, column: Column, section: str) -> tuple[str, str]:
        """The likeliest meaning, and why it is in doubt."""
        vocabulary, label, texts = self.vocabulary, column.label.text, texts_of(table, column)
        if column is table.names:
            return Means.NAME, ""
        if table.has_value_headings and column is table.columns[0]:
            return Means.SKIP, ""
        if self._may_be_names(table, column, texts):
            reason = _("These may be the characters' names. If they are, choose “Name”.")
            return Means.NAME if label else Means.GM_NOTES, reason
        is_rated = section in self.spec.skills.kinds
        if self.is_export and section in (NEW_COUNTER, SECRET_COUNTERS):
            known = self._fields(table, column)
            return known[0] if known and known[0] in vocabulary.counters else NEW_COUNTER, ""
        if (fields := self._fields(table, column)) and not (is_rated and vocabulary.find(label)):
            return "+".join(fields), ""
        if column.group and not vocabulary.knows(label) and self.ratings.known(f"{column.group} ({label})"):
            column.label = column.label.saying(f"{column.group} ({label})")
        skill = vocabulary.find(label)
        if skill and skill.takes_specialisations and self._is_list(texts, is_named=True):
            return Means.LIST, ""
        if skill and self.spec.health and not self.is_export and self._may_be_health(label, texts):
            return self.spec.health.key, _("This is a skill's name, but its values look like hit points.")
        if not vocabulary.knows(column.label.text) and (plain := self._plain_guess(table, column, section, texts)):
            return plain, ""
        if key(label) in words.CURRENT | words.MAXIMUM:
            return Means.SKIP, _("It is not said what this is a number of.")
        if key(label) in words.BONUS:
            return Means.SKIP, _("This looks like a bonus that follows from another number.")
        before = table.columns[max(0, table.columns.index(column) - 1)]
        maximums = [each.maximum for each in self.spec.counters if each.maximum and [each.key] == before.fields]
        if maximums and not label and 2 * sum(map(str.isdecimal, texts)) > len(table.entries):
            return maximums[0], _("These values have no label.")
        neighbour = next(filter(None, map(vocabulary.skill_of, before.fields)), None)
        likely = neighbour.kind if neighbour and vocabulary.has_attributes else ""
        return self.ratings.guess(column.label.text, section if is_rated else "", texts, likely)

    def _may_be_names(self, table: Table, column: Column, texts: list[str]) -> bool:
        """«Имя» and «Персонаж», or two lines with no label: either may be the players."""
        if table.names is None or table.kind not in MAKERS:
            return False
        label, taken = key(column.label.text), key(table.names.label.text)
        is_rival = (label in words.CHARACTER and taken not in words.CHARACTER) or not (label or taken)
        names = {text for text in texts if text[0].isupper() and not is_numeric(text) and len(text.split()) < 4}
        return is_rival and len(names) >= len(texts_of(table, table.names)) > 1

    def _may_be_health(self, label: str, texts: list[str]) -> bool:
        are_bare = not self.has_health and key(label) in words.HEALTH and any(text.isdecimal() for text in texts)
        return are_bare or 2 * sum(map(is_pair, texts)) > len(texts)

    def _plain_guess(self, table: Table, column: Column, section: str, texts: list[str]) -> str:
        """For a label that the catalog lacks. Blank if it may be a rating."""
        label, name = column.label.text, key(bracketed(column.label.text)[0])
        are_numbers = 2 * sum(map(is_numeric, texts)) >= len(texts) > 0
        if self.is_export and section in self.spec.skills.kinds and all(map(self.ratings.is_rating, texts)):
            return ""
        if name in words.DAMAGE:
            return Means.SKIP if self.is_export and self.has_gear_table else Means.DAMAGE
        if name in words.ARMOUR | words.GEAR and not (
            are_numbers and section in self.spec.skills.kinds and name in words.GEAR
        ):
            return Means.ARMOUR if name in words.ARMOUR else Means.GEAR
        if pair := self._in_pair(table, column):
            return pair
        marks = set(map(key, texts))
        if (
            marks & words.FOES
            and (name in words.KIND or marks <= words.FOES | words.PLAYED)
            and name not in words.PLAYER
        ):
            return IS_NPC
        if key(label) in words.TOTAL or marks <= words.VALUE | words.BONUS:
            return Means.SKIP
        if has(label, words.NOTES) or name in words.DETAILS or (name in words.MEASURES and not section):
            return Means.GM_NOTES
        if are_numbers and (name in words.COUNTER or section == NEW_COUNTER) and self._may_add_counter(label):
            return NEW_COUNTER
        if section == Means.QUANTITY and label:
            return Means.QUANTITY if are_numbers or marks <= words.YES else Means.GEAR
        if self._is_list(texts, is_named=has(label, words.LIST | words.SKILL)):
            return Means.LIST
        return Means.GM_NOTES if not are_numbers and not any(map(self.ratings.is_rating, texts)) else ""

    def _in_pair(self, table: Table, column: Column) -> str:
        """«Навык 1» and «Куб 1», or a row for each rating."""
        called, index = [label.rstrip("0123456789 ") for label in table.labels], table.columns.index(column)
        values = words.VALUE | words.BONUS
        if called[index] in words.SKILL | (words.LABEL if words.SKILL.isdisjoint(called) else set()):
            return Means.LABEL if values.intersection(called[index:]) else ""
        earlier = [each for each in called[:index] if each in words.LABEL | values]
        return Means.VALUE if called[index] in values and earlier and earlier[-1] in words.LABEL else ""

    def _is_list(self, texts: list[str], *, is_named: bool) -> bool:
        items = [item for text in texts for item in list_items(text)]
        rated = [name for _item, name, value in items if is_numeric(value)]
        return bool(rated) and (is_named or 2 * sum(map(self.vocabulary.knows, rated)) > len(items))

    def _may_add_counter(self, label: str) -> bool:
        is_name = 0 < len(tidy(label)) <= counters.NAME_LENGTH and not is_broken(label)
        is_taken = any(key(each.name) == key(label) for each in self.vocabulary.stored_counters.values())
        has_room = len(self.vocabulary.counters) < counters.MAX_COUNTERS
        return is_name and has_room and not is_taken and not self.vocabulary.find_fields(label)

    def ask(
        self, topic: Topic, label: Cell, guess: str, reason: str, section: str = "", *, in_cell: bool = False
    ) -> tuple[Question, list[str]]:
        """The question of what a label means, and the fields that its answer names."""
        vocabulary, given = self.vocabulary, self.questions.taken(topic)
        if given.startswith(NEW) and (added := self.ratings.known(label.text)):
            guess, reason = f"skill:{added.slug}", ""
        if given == UNDECIDED:
            reason = reason or _("Choose what this is.")
        kinds = self.spec.skills.kinds if self.ratings.may_add(label.text) else {}
        choices = {NEW + kind: _("New: %(kind)s") % {"kind": say(name).lower()} for kind, name in kinds.items()}
        choices |= {NEW_COUNTER: _("A new counter")} if self._may_add_counter(label.text) else {}
        named = [*vocabulary.stat_fields, *(name for name, each in vocabulary.counters.items() if not each.retired)]
        choices |= {name: vocabulary.label(name) for name in named}
        choices |= {name: MEANINGS[name] for name in ((Means.GM_NOTES, Means.SKIP) if in_cell else MEANINGS)}
        listed = [*vocabulary.attributes, *vocabulary.skills] if reason and given not in choices else []
        skills = [f"skill:{skill.slug}" for skill in listed] or [guess, given]
        choices |= {
            name: vocabulary.by_slug[name[6:]].name
            for name in skills
            if name[:6] == "skill:" and name[6:] in vocabulary.by_slug
        }
        if guess not in choices and not guess.startswith(NEW) and guess != NEW_COUNTER:
            choices[guess] = " / ".join(map(vocabulary.label, guess.split("+")))
        if not listed or given in choices:
            choices[UNDECIDED] = _("Another skill…")
        if given == UNDECIDED:
            choices.pop(UNDECIDED, None)
        question = self.questions.ask(topic, label, choices, guess if guess in choices else Means.GM_NOTES, reason)
        meaning = question.value
        if meaning == NEW_COUNTER:
            return question, [self._add_counter(tidy(label.text), is_secret=section == SECRET_COUNTERS)]
        if meaning.startswith((NEW, "skill:")):
            return question, self.ratings.fields(topic, label, meaning, section)
        return question, [] if not meaning or (meaning in MEANINGS and meaning != IS_NPC) else meaning.split("+")

    def _add_counter(self, name: str, *, is_secret: bool) -> str:
        levels = {Secrecy.OWNER: _("Its player and the GM"), Secrecy.TABLE: _("Everyone"), Secrecy.GM: _("Only the GM")}
        choices = {str(level.value): label for level, label in levels.items()}
        about = _("Who sees the counter “%(name)s”") % {"name": name}
        level = self.questions.offer(("secrecy", key(name)), about, choices, str(Secrecy.GM.value) * is_secret)
        return self.vocabulary.add_counter(name, int(level))
