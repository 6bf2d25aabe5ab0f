"""What each table is. One makes the characters, and the others can only add to them."""

import re

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.importing import words
from characters.importing.people import is_near
from characters.importing.questions import DESTINATION, Choices, Questions, Topic
from characters.importing.tables import MAKERS, Kind, Means, Table
from characters.importing.tabs import filled
from characters.importing.values import is_numeric
from characters.importing.vocabulary import Vocabulary
from characters.importing.words import has, key

CHOICES: Choices = {
    Kind.PARTY: gettext_lazy("Characters"),
    Kind.DETAILS: gettext_lazy("More about the characters"),
    Kind.GEAR: gettext_lazy("Gear"),
    Kind.NPCS: gettext_lazy("NPCs"),
    Kind.BESTIARY: gettext_lazy("Bestiary"),
    Kind.SKILLS: gettext_lazy("A list of skills"),
    Kind.NOTHING: gettext_lazy("Leave out"),
}
SKILL_HEADINGS = words.ABOUT_A_SKILL | words.TOTAL | {""}


def _names(table: Table) -> list[str]:
    if table.names is None:
        return []
    return [each.head.text for each in table.entries if each.head.text and key(each.head.text) not in words.NOT_NAMES]


def _has_numbers(table: Table) -> bool:
    return any(is_numeric(text) for entry in table.entries for text in entry.texts)


class Kinds:
    def __init__(self, vocabulary: Vocabulary, questions: Questions, tables: list[Table], cast: list[str]) -> None:
        self.vocabulary, self.questions, self.tables = vocabulary, questions, tables
        self.plain = {table: self._by_itself(table) for table in tables}
        answered = {table: questions.given(("kind", table.id)) for table in tables}
        chosen = [table for table in tables if answered[table] == Kind.PARTY]
        likely = [table for table in tables if self.plain[table] == Kind.PARTY and not answered[table]]
        self.cast = [name for table in chosen for name in _names(table)]
        likely = [table for table in likely if _names(table) and not self._are_known(_names(table))]
        self.main = max(likely, key=self._rank, default=next(iter(chosen), None))
        if chosen and self.main and self._rank(self.main) < self._rank(chosen[0]):
            self.main = chosen[0]
        self.cast += cast + (_names(self.main) if self.main else [])

    def settle(self) -> None:
        last: Table | None = None  # the latest table of just one character
        for table in self.tables:
            last = last if last and last.tab is table.tab else None
            guess, reason = self._among_others(table, last)
            if guess in MAKERS and self.questions.given(DESTINATION) == Kind.BESTIARY:
                guess = Kind.BESTIARY
            about = _("This table")
            table.kind_question = self.questions.ask(("kind", table.id), table.corner, CHOICES, guess, reason, about)
            table.kind = Kind(table.kind_question.value or Kind.NOTHING)
            table.follows = last if table.kind in (Kind.DETAILS, Kind.GEAR) else None
            if table.kind in MAKERS:
                self.cast += _names(table)
                last = table if len(_names(table)) <= 1 else None
            self._choose_names(table)

    def _choose_names(self, table: Table) -> None:
        """A gear table's names are its owners', and the GM may have pointed at others."""
        given = {column: self.questions.given(meaning_topic(table, column.topic)) for column in table.columns}
        names = table.names
        if table.kind == Kind.SKILLS:
            names = None
        elif table.kind == Kind.GEAR:
            owners = [each for each in table.columns if key(each.label.text) in words.OWNER | words.NAME - words.TITLE]
            owners += [each for each in table.columns if self._are_known([cell.text for cell in filled(each.cells)])]
            names = next(iter(owners), None)
        pointed = [column for column in table.columns if given[column] == Means.NAME]
        table.name_by(pointed[0] if pointed else None if names is None or given[names] else names)

    def _known_labels(self, table: Table) -> set[str]:
        labels = (column.label.text for column in table.columns if column is not table.names and filled(column.cells))
        return {key(text) for text in labels if self.vocabulary.knows(text) or key(text) in words.ATTRIBUTES}

    def _rank(self, table: Table) -> tuple[bool, ...]:
        health = self.vocabulary.spec.health
        fields = [self.vocabulary.find_fields(text) for each in table.columns for text in (each.label.text, each.group)]
        return (
            any(key(text) in words.PARTY for text in table.headings[:1]) and _has_numbers(table),
            len(_names(table)) > 1,
            bool(health and [health.key] in fields),
            bool(self._known_labels(table)),
        )

    def _by_itself(self, table: Table) -> Kind:
        labels, known = set(table.labels), self._known_labels(table)
        heading = next((text for text in table.headings if text), "")
        if table.tab.is_hidden:
            return Kind.NOTHING
        if len(table.rows[0]) == 1:
            is_list = key(table.corner.text) in words.SKILL | words.LIST or key(heading) in words.LIST
            return Kind.SKILLS if is_list and len(table.rows) > 1 else Kind.NOTHING
        if not (table.is_across or (table.names and key(table.names.label.text) in words.NAME) or _has_numbers(table)):
            known = set()
            if key(heading) in words.LIST:
                return Kind.SKILLS
        if not table.entries:
            return Kind.NOTHING
        naming = labels - SKILL_HEADINGS
        if not table.is_across and len(naming) == 1 and naming <= words.SKILL | words.TITLE | words.LIST:
            is_of_skills = not naming <= words.TITLE or labels & words.ATTRIBUTE or has(heading, words.LIST)
            if is_of_skills or (len(self.tables) == 1 and labels & words.DESCRIPTION):
                return Kind.SKILLS
        if not table.is_across and len(known - words.SKILL) <= 1 and self._is_gear(table, heading):
            return Kind.GEAR
        is_headed = table.names is not None and key(table.names.label.text) in words.NAME | words.FOES
        is_headed |= table.is_across and labels <= words.HEADINGS
        if not (known or is_headed or (_has_numbers(table) and (_names(table) or table.has_value_headings))):
            return Kind.NOTHING
        corner = table.names.label.text if table.names else ""
        titles = [] if has(heading, words.PARTY) else [heading, table.tab.name, corner]
        if any(has(text, words.BESTIARY) for text in titles):
            return Kind.BESTIARY
        return Kind.NPCS if any(has(text, words.FOES) for text in titles) else Kind.PARTY

    def _is_gear(self, table: Table, heading: str) -> bool:
        labels = set(table.labels)
        if labels & words.ITEM:  # unless the other labels are the characters
            return bool(labels - words.ITEM & (words.HEADINGS | words.SKILL))
        has_title = bool(labels & words.TITLE) and has(heading, words.GEAR)
        return bool(labels & words.OWNER or table.labels[0] in words.GEAR | words.ARMOUR or has_title)

    def _are_known(self, names: list[str]) -> bool:
        return any(is_near(name, other) for name in names[:20] for other in self.cast)

    def _among_others(self, table: Table, last: Table | None) -> tuple[Kind, str]:
        """The guess, and why it is in doubt."""
        kind, names, known = self.plain[table], _names(table), self._known_labels(table)
        unknown = _("It is not clear what this table is.")
        if kind == Kind.NOTHING:
            if len(self.tables) == 1 and not table.tab.is_hidden:
                is_list = len(table.rows[0]) <= 3 and len(table.rows) > 1 and not _has_numbers(table)
                return Kind.SKILLS if is_list else kind, unknown
            if last and _has_numbers(table) and table.is_across and not table.tab.is_hidden:
                return Kind.DETAILS, ""
            is_title = (
                not table.entries and self.main is not None and self.tables.index(table) < self.tables.index(self.main)
            )
            is_title &= self.main is not None and self.main.tab is table.tab
            has_data = len(table.rows) > 1 < len(table.rows[0]) or re.search(
                r"\d", "".join(each.text for each in table.rows[0])
            )
            return kind, unknown if has_data and not (is_title or table.tab.is_hidden) else ""
        if kind != Kind.PARTY:
            return kind, ""
        if len(names) <= 1 and has(table.tab.name, words.TEMPLATE) and self._has_other_tabs(table):
            return Kind.NOTHING, _("This looks like a template, not a character.")
        if table is self.main:
            return kind, "" if known or key(table.names.label.text if table.names else "") in words.NAME else unknown
        if not names:  # one character's sheet
            if last and 2 * len(known & self._known_labels(last)) <= len(known) and not self._repeats(table, last):
                return Kind.DETAILS, ""
            return (Kind.DETAILS if self.main and len(_names(self.main)) > 1 else kind), ""
        is_card = len(names) == 1 and self.main is not None and len(_names(self.main)) == 1
        if is_card and self.main and key(names[0]) not in map(key, self.cast) and known & self._known_labels(self.main):
            return kind, ""
        if self._are_known(names):
            return Kind.DETAILS, ""
        reason = _("None of these names is in the table of characters.")
        return (Kind.NPCS if known else Kind.NOTHING), reason

    def _has_other_tabs(self, table: Table) -> bool:
        return any(each.tab is not table.tab and self.plain[each] == Kind.PARTY for each in self.tables)

    def _repeats(self, table: Table, last: Table) -> bool:
        """Whether its labels were already among those that the last character was given."""
        theirs = [each for each in self.tables if each.follows is last]
        known = self._known_labels(table)
        return any(2 * len(known & self._known_labels(each)) > len(known) for each in theirs)


def meaning_topic(table: Table, called: Topic) -> Topic:
    """A label means the same in every table of people, but «Урон» of a weapon is not «Урон» of a character."""
    return "meaning", table.kind if table.kind in (Kind.GEAR, Kind.SKILLS) else "", *called
