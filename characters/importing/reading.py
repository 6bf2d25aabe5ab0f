"""From tabs of text to drafts of characters, and doubts about the rest."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from campaigns.language import say
from campaigns.models import Campaign
from campaigns.refusals import Refusal
from campaigns.text import fold
from characters.accepted import NOTES_LENGTH
from characters.history import value_label
from characters.importing import values, words
from characters.importing.columns import LIST, NOTE, SKIP, Labels
from characters.importing.doubts import Questions
from characters.importing.layout import Column, Finder, Table, filled
from characters.importing.people import Draft, People
from characters.importing.tabs import Cell, Tab
from characters.importing.vocabulary import IS_NPC, Vocabulary
from characters.importing.words import key
from characters.sheets import by_name


class Reading:
    """An unsaved campaign stands for a new one of its rule system."""

    def __init__(self, tabs: list[Tab], campaign: Campaign, answers: Mapping[str, str] | None = None) -> None:
        self.vocabulary, self.questions = Vocabulary(campaign), Questions(answers or {})
        self.spec = self.vocabulary.spec
        finder = Finder(self.vocabulary)
        for tab in tabs:
            finder.add(tab.cells(named=len(tabs) > 1), tab.name)
        tables, self.titles = finder.layout.tables, finder.layout.titles
        self.is_export = tabs[0].rows[0][0] == words.EXPORT_MARK
        existing = by_name(campaign.characters.all()) if campaign.pk else []
        people = People(self.questions, existing, is_export=self.is_export)
        self.labels = Labels(self.vocabulary, self.questions, tables, is_export=self.is_export)
        self.found: defaultdict[tuple[Draft, str], list[tuple[Cell, Any]]] = defaultdict(list)
        for table in tables:
            self._read_table(table, people.read(table))
        people.ask_about_near_names()
        self.drafts = people.drafts
        if not self.drafts and not self.questions.asked:
            raise Refusal(
                _("No characters were found. The table needs their names, and labels such as “Hit points” or a skill."),
                code="no_characters",
            )
        for cell in finder.layout.strays:
            reason = _("No table of characters was found here.")
            self.questions.choose("stray", cell, reason, {SKIP: _("Leave out")})
        for (draft, _folded), found in self.found.items():
            self._settle(draft, found)
        for draft in self.drafts:
            draft.is_npc = draft.values.pop(IS_NPC, draft.is_npc)
            self._check_maximums(draft)

    def _read_table(self, table: Table, owners: list[Draft | None]) -> None:
        columns = []
        for column, kind in self.labels.sections(table):
            cells = [(draft, cell) for draft, cell in zip(owners, column.cells, strict=False) if draft]
            own = Column(column.label, [cell for _draft, cell in cells], column.group)
            fields = self.labels.read(own, kind) if filled(own.cells) or self.vocabulary.knows(own.label.text) else []
            columns.append((own, [(draft, cell) for draft, cell in cells if cell.text], fields))
        taken = {column.label for column, _cells, _fields in columns}
        unused = filled([column.label for column in table.columns if column.cells and column.label not in taken])
        self.titles += [label for label in unused if not self.vocabulary.knows(label.text)]
        self.table_fields = {name for _column, _cells, fields in columns for name in fields}
        for column, cells, fields in columns:
            if fields in ([NOTE], [SKIP]) and cells:
                self._read_notes(column.label, cells, is_wanted=fields == [NOTE])
            for draft, cell in cells if fields and fields[0] not in (NOTE, SKIP) else []:
                if fields == [LIST]:
                    self._read_list(draft, cell, column.label)
                else:
                    self._read_cell(draft, cell, fields)
        for index in table.remarks:
            self._read_remarks(table, index, owners)

    def _notes_field(self, label: Cell, *, is_wanted: bool = True) -> str:
        choices = {"gm_notes": _("GM's notes"), "notes": self.vocabulary.label("notes"), SKIP: _("Leave out")}
        return self.questions.offer("notes", label, label.text, choices if is_wanted else {SKIP: ""} | choices)

    def _note(self, draft: Draft, field: str, label: str, text: str) -> None:
        if field != SKIP and sum(map(len, draft.notes.get(field, []))) <= NOTES_LENGTH:  # past it, the plan asks
            draft.notes.setdefault(field, []).append(f"{label.rstrip(':')}: {text}" if label else text)

    def _read_notes(self, label: Cell, cells: list[tuple[Draft, Cell]], *, is_wanted: bool) -> None:
        field = self._notes_field(label, is_wanted=is_wanted)
        is_plain = bool(set(key(label.text).split()) & words.NOTES)
        for draft, cell in cells:
            self._note(draft, field, "" if is_plain else label.text, cell.text)
            draft.is_npc |= key(label.text) in words.PLAYER and key(cell.text) in words.GM

    def _read_remarks(self, table: Table, index: int, owners: list[Draft | None]) -> None:
        """A remark on a whole row goes to the characters whom it names, or else to those with a value there."""
        field = self._notes_field(table.names[index])
        everyone = list(dict.fromkeys(filter(None, owners)))
        for column in table.columns:
            if column.cells and (remark := column.cells[index].text):
                said = set(fold(re.sub(r"\W", " ", remark)).split())
                named = [draft for draft in everyone if said & set(fold(draft.name).split()[:1])]
                rated = [draft for draft, cell in zip(owners, column.cells, strict=True) if draft and cell.text]
                for draft in named or rated or everyone:
                    self._note(draft, field, column.label.text, remark)

    def _read_list(self, draft: Draft, cell: Cell, label: Cell) -> None:
        kind = self.vocabulary.sections.get(key(label.text)) or self.labels.plain_kind
        heading = self.vocabulary.find(label.text)  # «Языки» over «имперский d8, эльфийский d6»
        for number, (item, name, value) in enumerate(values.list_items(cell.text)):
            if heading and heading.takes_specialisations and not self.vocabulary.knows(name):
                name = f"{heading.name} ({name})"
            fields = self.vocabulary.find_fields(name)
            fields = fields or self.labels.skill(Cell(cell.place, name), kind, [value], f"{number} ")
            if fields == [NOTE]:
                self._note(draft, "gm_notes", "", item)
            elif fields:
                self._read_cell(draft, Cell(cell.place, item), fields, value, f"{number} ")

    def _read_cell(self, draft: Draft, cell: Cell, fields: list[str], value: str = "", topic: str = "") -> None:
        label = " / ".join(map(self.vocabulary.label, fields))

        def parse(text: str) -> dict[str, Any]:
            return self._parse(value if value and text is cell.text else text, fields)

        if fields == ["notes"]:
            self._note(draft, "notes", "", cell.text)
            return
        parsed = self.questions.read(f"{topic}value", cell, parse, f"{draft.name} · {label}")
        for name, each in (parsed or {}).items():
            self.found[draft, fold(name)].append((cell, (name, each)))
        if f"{cell.place} {topic}value" in self.questions.asked and "(" in (value or cell.text):
            self._note(draft, "gm_notes", label, value or cell.text)  # «6 (7 с амулетом)» says more than its number

    def _parse(self, text: str, fields: list[str]) -> dict[str, Any]:
        name, stat_fields = fields[0], self.vocabulary.stat_fields
        if name in (IS_NPC, *(switch.key for switch in self.spec.switches)) or name.startswith("hidden:"):
            return {name: not values.is_nothing(text) and values.read_switch(text)}
        if values.is_nothing(text):
            return {}
        if name.startswith("skill:") or name == "flat":
            return dict.fromkeys(fields, values.read_rating(text, self.vocabulary.skill_of(name), self.spec))
        if name == "damage":
            return {name: values.read_damage_rolls(text)}
        if len(fields) > 1:
            parts = re.split(r"[/+]", text)
            if len(parts) != len(fields):
                raise values.Unclear(_("The label names several values. Write them all, such as 2/1."))
            return {each: values.read_number(part, stat_fields[each]) for each, part in zip(fields, parts, strict=True)}
        if counter := next((each for each in self.spec.counters if each.key == name and each.maximum), None):
            return values.read_counter(text, counter, stat_fields, alone=counter.maximum not in self.table_fields)
        return {name: values.read_number(text, stat_fields[name])}

    def _settle(self, draft: Draft, found: list[tuple[Cell, Any]]) -> None:
        """Two cells for one field must agree."""
        cell, (name, value) = found[-1]
        versions = {str(each): (place, each) for place, (_name, each) in reversed(found)}
        if len(versions) > 1:
            choices = {
                text: f"{value_label(name, each, self.vocabulary)} ({place.place})"
                for text, (place, each) in versions.items()
            }
            reason = _("It is given twice, differently: see also %(cell)s.") % {"cell": found[0][0].place}
            about = f"{draft.name} · {self.vocabulary.label(name)}"
            choice = self.questions.choose(f"twice {name}", cell, reason, choices | {SKIP: _("Leave out")}, about)
            if choice not in versions:
                return
            value = versions[choice][1]
        draft.values[name] = value

    def _check_maximums(self, draft: Draft) -> None:
        stats = (draft.existing.stats if draft.existing else {}) | draft.values
        for counter in self.spec.counters:
            current, maximum = draft.values.get(counter.key), stats.get(counter.maximum)
            if current is not None and maximum is not None and current > maximum:
                del draft.values[counter.key]
                choices = {str(each): f"{each}/{each}" for each in (maximum, current)}
                cell, about = self.found[draft, counter.key][-1][0], f"{draft.name} · {say(counter.label)}"
                reason = _("The current value is above the maximum.")
                if choice := self.questions.choose("maximum", cell, reason, choices, about):
                    draft.values |= dict.fromkeys((counter.key, counter.maximum), int(choice))
