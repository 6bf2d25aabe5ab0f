"""From tabs of text to drafts of characters, and doubts about the rest."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.language import say
from campaigns.models import Campaign
from campaigns.text import fold
from characters.counters import MAX_COUNT
from characters.history import value_label
from characters.importing import gear, values, words
from characters.importing.columns import Labels
from characters.importing.cutting import Cutter
from characters.importing.kinds import Kinds
from characters.importing.memory import Memory
from characters.importing.people import People
from characters.importing.questions import Questions, digest
from characters.importing.ratings import Ratings
from characters.importing.skill_lists import SkillList
from characters.importing.suspicions import marks_npc
from characters.importing.tables import MAKERS, Column, Draft, Entry, Kind, Means, Table
from characters.importing.tabs import Cell, Tab
from characters.importing.vocabulary import IS_NPC, Vocabulary
from characters.importing.words import has, key
from characters.models import Skill
from characters.sheets import by_name

OF_PEOPLE = (*MAKERS, Kind.DETAILS)  # in the order that they are read
NO_CHARACTERS = gettext_lazy(
    "No characters were found. The table needs their names, and labels such as “Hit points” or a skill."
)


class Reading:
    """An unsaved campaign stands for a new one of its rule system."""

    def __init__(self, tabs: list[Tab], campaign: Campaign, answers: Mapping[str, str] | None = None) -> None:
        self.memory = Memory(campaign)
        self.vocabulary = vocabulary = Vocabulary(campaign)
        self.questions = questions = Questions(self.memory.answers, answers or {}, digest(tabs))
        self.spec = vocabulary.spec
        self.is_export = is_export = tabs[0].rows[0][0] == words.EXPORT_MARK
        cast = by_name(campaign.characters.all()) if campaign.pk else []
        self.found: defaultdict[tuple[Draft, str], list[tuple[Cell, str, Any]]] = defaultdict(list)

        cutter = Cutter(vocabulary, questions, is_export=is_export)
        for tab in tabs:
            cutter.add(tab, tab.cells(named=len(tabs) > 1))
        cutter.turn_tables()
        self.tables = cutter.tables
        Kinds(vocabulary, questions, self.tables, [each.name for each in cast if not each.in_bestiary]).settle()

        people = People(vocabulary, questions, cast, is_export=is_export)
        for table in self._tables(*OF_PEOPLE, Kind.GEAR):
            people.read(table)
        self.drafts = people.drafts

        self.ratings = Ratings(vocabulary, questions, cast, is_export=is_export)
        self.labels = Labels(vocabulary, questions, self.ratings, is_export=is_export)
        self.labels.has_gear_table = bool(self._tables(Kind.GEAR))
        self.labels.read_attributes(self._tables(*OF_PEOPLE))
        self.skills: list[Skill] = []
        for table in self._tables(Kind.SKILLS):
            self.skills += SkillList(table, self.ratings).read()
        self.labels.read_others()

        self.fields = {name for table in self._tables(*OF_PEOPLE) for each in table.columns for name in each.fields}
        for table in self._tables(*OF_PEOPLE):
            self._read_people(table)
        for table in self._tables(Kind.GEAR):
            self._read_gear(table)
        for (draft, _folded), found in self.found.items():
            self._settle(draft, found)
        for draft in self.drafts:
            draft.is_npc |= draft.values.pop(IS_NPC, False)
        people.ask_about_renamed(self.memory.names)
        for draft in self.drafts:
            self._check_maximums(draft)
        self.ratings.retire_spare_attributes()

    @property
    def is_empty(self) -> bool:
        return all(table.kind_question.answer == Kind.NOTHING for table in self.tables)

    def _tables(self, *kinds: Kind) -> list[Table]:
        return [table for kind in kinds for table in self.tables if table.kind == kind]

    def _read_gear(self, table: Table) -> None:
        reader, items = gear.GearTable(table, self.vocabulary, self.questions), defaultdict(list)
        for entry in table.entries:
            if entry.draft and (item := reader.item(entry, entry.draft)):
                items[entry.draft].append(item)
        for draft, own in items.items():
            gear.add_items(draft, own)

    def _read_people(self, table: Table) -> None:
        if len(numbers := [cell for cell in table.unread if values.is_numeric(cell.text)]) > 1:
            reason = _("These numbers stand before the labels, so they are not read.")
            self.questions.ask(("unread", table.id), numbers[0], {Means.SKIP: _("Leave out")}, reason=reason)
        for entry in table.entries:
            label = None  # the cell that names the skill of the next value
            for column, cell in zip(table.columns, entry.cells, strict=True):
                if entry.draft and column.meaning == Means.VALUE and (cell.text or (label and label.text)):
                    self._read_named(entry.draft, label or cell.saying(""), cell, self.vocabulary.plain_kind)
                elif entry.draft and column.meaning:
                    self._read_cell(entry.draft, column, cell)
                elif cell.text and cell is not entry.head:
                    self._read_aside(table, entry, column)
                label = cell if column.meaning == Means.LABEL else label

    def _read_aside(self, table: Table, entry: Entry, column: Column) -> None:
        """A remark on a whole row goes to the characters whom it names, or else to those with a value there."""
        cell = column.cells[entry.index]
        if entry.aside == Means.ATTRIBUTE and not values.is_nothing(cell.text):
            for skill in filter(None, map(self.vocabulary.skill_of, column.fields)):
                self.ratings.set_attribute(skill, cell)
        elif entry.aside in (Means.NOTES, Means.GM_NOTES):
            owners = {each.draft: column.cells[each.index].text for each in table.entries if each.draft}
            said = set(fold(re.sub(r"\W", " ", cell.text)).split())
            named = [draft for draft in owners if said & set(fold(draft.name).split()[:1])]
            for draft in named or [draft for draft, text in owners.items() if text] or owners:
                self._note(draft, entry.aside, column.label.text, cell)

    def _note(self, draft: Draft, field: str, label: str, cell: Cell) -> None:
        lines = draft.notes.setdefault((field, label), [])  # an emptied cell takes its old note away
        if text := self.questions.read(("note", draft.name, label), cell, str, f"{draft.name} · {label}"):
            is_plain = not label or has(label, words.NOTES)
            lines.append(text if is_plain else f"{label.rstrip(':')}: {text}")

    def _read_cell(self, draft: Draft, column: Column, cell: Cell) -> None:
        meaning, label = column.meaning, words.tidy(column.label.text)
        topic, about = ("gear", draft.name, label), f"{draft.name} · {label}"
        if meaning in (Means.NOTES, Means.GM_NOTES):
            self._note(draft, meaning, label, cell)
            draft.is_npc |= not self.is_export and marks_npc(label, cell.text)
        elif column.fields and cell.text:
            self._read_value(draft, cell, column.fields, column.label.text)
        elif values.is_nothing(cell.text) and not values.is_broken(cell.text):
            return
        elif meaning == Means.LIST:
            self._read_list(draft, cell, column.label)
        elif meaning == Means.QUANTITY:
            item = self.questions.read(topic, cell, lambda text: gear.counted(text, label), about)
            gear.add_items(draft, item or [])
        elif meaning in (Means.GEAR, Means.DAMAGE, Means.ARMOUR):
            name = label or _("Item")
            gear.add_items(
                draft, self.questions.read(topic, cell, lambda text: gear.listed(text, name, meaning), about) or []
            )

    def _read_list(self, draft: Draft, cell: Cell, label: Cell) -> None:
        kind = self.vocabulary.sections.get(key(label.text)) or self.vocabulary.plain_kind
        heading = self.vocabulary.find(label.text)  # «Языки» over «имперский d8, эльфийский d6»
        text = self.questions.read(("list", draft.name, label.text), cell, str, draft.name)
        for _item, name, value in values.list_items(text or ""):
            if heading and heading.takes_specialisations and not self.vocabulary.knows(name):
                name = f"{heading.name} ({name})"
            self._read_named(draft, cell.saying(name), cell.saying(value), kind)

    def _read_named(self, draft: Draft, label: Cell, cell: Cell, kind: str) -> None:
        """A value whose label is in its own row, and not over a column."""
        fields = self.vocabulary.find_fields(label.text)
        if not fields:
            guess, reason = self.ratings.guess(
                label.text, kind * (key(label.text) not in words.ATTRIBUTES), [cell.text]
            )
            question, fields = self.labels.ask(("named", key(label.text)), label, guess, reason, in_cell=True)
            if question.value == Means.GM_NOTES:
                self._note(draft, Means.GM_NOTES, label.text, cell)
        if fields == [Means.NOTES]:
            self._note(draft, Means.NOTES, label.text, cell)
        elif fields and cell.text:
            self._read_value(draft, cell, fields, label.text)

    def _read_value(self, draft: Draft, cell: Cell, fields: list[str], written: str) -> None:
        label, before = " / ".join(map(self.vocabulary.label, fields)), self.questions.doubt_count
        topic, about = ("value", key(draft.name), key(written)), f"{draft.name} · {label}"
        parsed = self.questions.read(topic, cell, lambda text: self._parse(text, fields, written), about)
        for name, each in (parsed or {}).items():
            self.found[draft, fold(name)].append((cell, name, each))
        if (
            self.questions.doubt_count > before
            and re.search(r"\(.*[^\W\d]{2}", cell.text)
            and not values.is_broken(cell.text)
        ):
            self._note(draft, Means.GM_NOTES, written, cell)  # «6 (7 с амулетом)» says more than its number

    def _parse(self, text: str, fields: list[str], label: str) -> dict[str, Any]:
        name, stat_fields = fields[0], self.vocabulary.stat_fields
        if name == IS_NPC and key(text) in words.FOES | words.PLAYED:
            return {name: key(text) in words.FOES}
        if name in (IS_NPC, *(switch.key for switch in self.spec.switches)) or name.startswith("hidden:"):
            return {name: not values.is_nothing(text) and values.read_switch(text)}
        if values.is_nothing(text):
            return {}
        if name.startswith("skill:") or name == "flat":
            return dict.fromkeys(fields, values.read_rating(text, self.vocabulary.skill_of(name), self.spec))
        if own := self.vocabulary.counters.get(name):
            return {name: values.read_number(text, forms.IntegerField(max_value=own.maximum or MAX_COUNT))}
        if len(fields) > 1:
            parts = re.split(r"[/+]", text)
            if len(parts) != len(fields):
                raise values.Unclear(_("The label names several values. Write them all, such as 2/1."))
            return {each: values.read_number(part, stat_fields[each]) for each, part in zip(fields, parts, strict=True)}
        if counter := next((each for each in self.spec.counters if each.key == name and each.maximum), None):
            is_alone = counter.maximum not in self.fields and not has(label, words.CURRENT)
            return values.read_counter(text, counter, stat_fields, alone=is_alone)
        return {name: values.read_number(text, stat_fields[name])}

    def _settle(self, draft: Draft, found: list[tuple[Cell, str, Any]]) -> None:
        """Two cells for one field must agree."""
        cell, name, value = found[-1]
        versions = {str(each): (place, each) for place, _name, each in reversed(found)}
        if len(versions) > 1:
            choices = {
                text: f"{value_label(name, each, self.vocabulary)} ({place.place})"
                for text, (place, each) in versions.items()
            } | {Means.SKIP: _("Leave out")}
            reason = _("It is given twice, differently: see also %(cell)s.") % {"cell": found[0][0].place}
            skill = self.vocabulary.skill_of(name)
            topic = "twice", key(draft.name), key(skill.name_ru) if skill else name, sorted(versions)
            about = f"{draft.name} · {self.vocabulary.label(name)}"
            choice = self.questions.ask(topic, cell, choices, reason=reason, about=about).value
            if choice not in versions:
                return
            value = versions[choice][1]
        draft.values[name] = value

    def _check_maximums(self, draft: Draft) -> None:
        stats = draft.existing.stats if draft.existing else {}
        for counter in self.spec.counters:
            current, maximum = draft.values.get(counter.key), (stats | draft.values).get(counter.maximum)
            about, topic = f"{draft.name} · {say(counter.label)}", (counter.key, key(draft.name), current, maximum)
            if current is not None and maximum is not None and current > maximum:
                del draft.values[counter.key]
                choices = {str(each): f"{each}/{each}" for each in (maximum, current)}
                cell, reason = self.found[draft, counter.key][-1][0], _("The current value is above the maximum.")
                if choice := self.questions.ask(topic, cell, choices, reason=reason, about=about).value:
                    draft.values |= dict.fromkeys((counter.key, counter.maximum), int(choice))
            elif self._is_lone_and_lower(draft, counter.key, counter.maximum):
                now, most = stats.get(counter.key) or 0, stats[counter.maximum]
                choices = {counter.key: f"{maximum}/{most}", counter.maximum: f"{min(now, maximum or 0)}/{maximum}"}
                reason = _("This is less than the sheet's maximum. Is it what is left, or a new maximum?")
                cell, lone = self.found[draft, counter.maximum][-1][0], draft.values.pop(counter.maximum)
                if choice := self.questions.ask(topic, cell, choices, reason=reason, about=about).value:
                    draft.values[choice] = lone

    def _is_lone_and_lower(self, draft: Draft, current: str, maximum: str) -> bool:
        if not draft.existing or maximum in self.fields or current in draft.values or maximum not in draft.values:
            return False
        is_news = self.memory.of(draft).get(maximum) != draft.values[maximum]
        return is_news and bool(draft.values[maximum] < (draft.existing.stats.get(maximum) or 0))
