"""Gear, weapons and armour: as lists in a cell, or as a table with a row for each item."""

import re
from collections.abc import Container
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.models import NAME_LENGTH
from characters.importing import words
from characters.importing.kinds import meaning_topic
from characters.importing.questions import Questions
from characters.importing.tables import Column, Draft, Entry, Means, Table
from characters.importing.tabs import filled
from characters.importing.values import Unclear, is_nothing, read_number, read_switch
from characters.importing.vocabulary import Vocabulary
from characters.importing.words import bracketed, has, key
from characters.items import MAX_ARMOUR, MAX_QUANTITY
from rules.dice.lines import read_lines

Fields = dict[str, Any]  # some of an `Item`'s

NOTE_LENGTH = 200
LIST_LENGTH = 5000
DICE = re.compile(r"(?<![^\W\d])[dдкk]\d", re.I)
COUNTED = [
    re.compile(r"(?P<name>.+?) ?\(?(?: [xх]|[×*]|(?<=\()[xх]?) ?(?P<count>\d{1,4})(?: ?шт\.?)?\)?", re.I),
    re.compile(r"(?P<name>.+?)(?: [-–—]|:)? (?P<count>\d{1,4}) ?шт\.?", re.I),
    re.compile(r"(?P<count>\d{1,4}) ?[xх×] (?P<name>.+)", re.I),
]
MEANINGS: dict[str, tuple[Any, frozenset[str]]] = {
    Means.ITEM: (gettext_lazy("Item"), words.ITEM | words.GEAR | words.TITLE),
    Means.NAME: (gettext_lazy("Whose it is"), frozenset()),
    Means.QUANTITY: (gettext_lazy("Quantity"), words.QUANTITY),
    Means.DAMAGE: (gettext_lazy("Damage"), words.DAMAGE),
    Means.LABEL: (gettext_lazy("Skill"), words.SKILL),
    Means.ARMOUR: (gettext_lazy("Armour"), words.ARMOUR),
    Means.STOWED: (gettext_lazy("Stowed"), words.STOWED),
    Means.DESCRIPTION: (gettext_lazy("The item's note"), frozenset()),
    Means.GM_NOTES: (gettext_lazy("GM's notes"), words.SECRETS),
    Means.SKIP: (gettext_lazy("Leave out"), words.TOTAL),
}


def item_key(name: str, taken: Container[str]) -> str:
    """Items are matched by name, and those of one name in order."""
    found = key(name) or name
    while found in taken:
        found += "'"
    return found


def add_items(draft: Draft, items: list[Fields]) -> None:
    """«рапира 1d8» under Урон and «рапира» under Инвентарь are one item."""
    seen: set[str] = set()
    for item in items:
        seen.add(name := item_key(item["name"], seen))
        draft.items[name] = draft.items.get(name, {}) | item


def named(text: str) -> str:
    if len(name := " ".join(text.split())) > NAME_LENGTH:
        reason = _("“%(name)s…” is too long for an item's name: the limit is %(limit)d.")
        raise Unclear(reason % {"name": name[:20], "limit": NAME_LENGTH}, name[:NAME_LENGTH])
    return name


def quantity(text: str) -> int:
    return read_number(text, forms.IntegerField(max_value=MAX_QUANTITY))


def armour(text: str) -> int:
    return read_number(text, forms.IntegerField(max_value=MAX_ARMOUR))


def counted(text: str, label: str) -> list[Fields]:
    """The label is the item, and the cell says how many, or just that there is one."""
    count = 1 if key(text) in words.YES else quantity(text)
    return [{"name": named(label or _("Item")), "quantity": count}] if count else []


def weapons(text: str, label: str) -> list[Fields]:
    rolls = read_lines(re.sub(r"(?<![\w+-])(\d+) (?=[dдкk]\d)", r"\1", text[:LIST_LENGTH], flags=re.I))
    if len(text) > LIST_LENGTH or any(roll.is_doubtful for roll in rolls):
        likeliest = "; ".join(f"{roll.name} {roll.formula}".strip() for roll in rolls if roll.formula)
        raise Unclear(_("This is not plainly names with their dice, such as “sword 1d8+1”."), likeliest)
    return [{"name": named(roll.name or label), "damage": roll.formula} for roll in rolls]


def listed(text: str, label: str, meaning: str) -> list[Fields]:
    """«меч 1d8, факел ×3», or under Броня «кольчуга 3» or a bare number."""
    if meaning == Means.DAMAGE:
        return weapons(text, label)
    if len(text) > LIST_LENGTH:
        raise Unclear(_("This list is too long: the limit of characters is %(limit)d.") % {"limit": LIST_LENGTH})
    items: list[Fields] = []
    for part in re.findall(r"(?:\([^()\n]*\)|\d,\d|[^,;\n])+", text):
        name = part.strip(" .•·-\t")
        several = next(filter(None, (pattern.fullmatch(name[:200]) for pattern in COUNTED)), None)
        if DICE.search(name):
            items += weapons(name, label)
        elif meaning == Means.ARMOUR and (worn := re.fullmatch(r"(\D*?)[ :(+–—-]*(\d[\d.,/]*)\)?", name[:200])):
            items += (
                [{"name": named(worn[1] or label), "armour": armour(worn[2])}] if worn[1] or armour(worn[2]) else []
            )
        elif several:
            items.append({"name": named(several["name"]), "quantity": int(several["count"])})
        elif not is_nothing(name):
            is_long = len(name) > NAME_LENGTH and len(name) <= NOTE_LENGTH
            short = bracketed(name)[0][:NAME_LENGTH].strip()
            items.append({"name": short, "note": name} if is_long else {"name": named(name)})
    return items


class GearTable:
    def __init__(self, table: Table, vocabulary: Vocabulary, questions: Questions) -> None:
        self.table, self.vocabulary, self.questions = table, vocabulary, questions
        choices = {meaning: label for meaning, (label, _words) in MEANINGS.items()}
        columns = [column for column in table.columns if filled(column.cells)]
        others = [column for column in columns if column is not table.names]
        item = next(
            (each for each in others if key(each.label.text) in MEANINGS[Means.ITEM][1]), next(iter(others), None)
        )
        for column in columns:
            said = (meaning for meaning, (_label, names) in MEANINGS.items() if has(column.label.text, names))
            guess = next((each for each in said if each != Means.ITEM), Means.DESCRIPTION)
            guess = Means.NAME if column is table.names else Means.ITEM if column is item else guess
            column.question = questions.ask(meaning_topic(table, column.topic), column.label, choices, guess)
            column.meaning = column.question.value

    def item(self, entry: Entry, owner: Draft) -> Fields | None:
        names = self.table.column(Means.ITEM) or self.table.columns[0]
        cell = names.cells[entry.index] if names.meaning == Means.ITEM else entry.head.saying("")
        name = self.questions.read(("item", entry.texts[:2] * (not cell.text)), cell, self._name, owner.name)
        if name is None:
            return None
        item: Fields = {"name": name}
        notes = []
        for column in self.table.columns:
            cell = column.cells[entry.index]
            if is_nothing(cell.text) and not (cell.text and column.meaning in (Means.STOWED, Means.DESCRIPTION)):
                continue
            if column.meaning == Means.DESCRIPTION:
                is_plain = has(column.label.text, words.NOTES | words.DESCRIPTION) or not column.label.text
                notes.append(cell.text if is_plain else f"{column.label.text}: {cell.text}")
            elif column.meaning == Means.GM_NOTES:
                owner.notes.setdefault((Means.GM_NOTES, column.label.text), []).append(f"{name}: {cell.text}")
            else:
                item |= self._read(column, entry, f"{owner.name} · {name}")
        if notes and (
            note := self.questions.read(("item note", name), entry.head.saying("; ".join(notes)), self._note)
        ):
            item["note"] = note
        return item

    def _read(self, column: Column, entry: Entry, about: str) -> Fields:
        readers: dict[str, tuple[str, Any]] = {
            Means.QUANTITY: ("quantity", quantity),
            Means.ARMOUR: ("armour", armour),
            Means.STOWED: ("is_stowed", read_switch),
            Means.DAMAGE: ("damage", self._dice),
            Means.LABEL: ("skill", self._skill),
        }
        if column.meaning not in readers:
            return {}
        field, parse = readers[column.meaning]
        value = self.questions.read((field, about), column.cells[entry.index], parse, about)
        return {} if value is None else {field: value}

    def _name(self, text: str) -> str:
        if not text:
            raise Unclear(_("This item has no name. Type it."))
        return named(text)

    def _note(self, text: str) -> str:
        if len(text) > NOTE_LENGTH:
            reason = _("The notes would be too long: the limit of characters is %(limit)d.")
            raise Unclear(reason % {"limit": NOTE_LENGTH}, text[:NOTE_LENGTH])
        return " ".join(text.split())

    def _dice(self, text: str) -> str:
        first, *others = weapons(text, "")
        if others or first["name"]:
            raise Unclear(_("This is not just one formula of dice."), first["damage"])
        return str(first["damage"])

    def _skill(self, text: str) -> str:
        name, detail = bracketed(text)
        if (skill := self.vocabulary.find(text)) and not skill.is_attribute:
            return skill.slug
        if (skill := self.vocabulary.find(name)) and skill.takes_specialisations and len(detail) <= 40:
            return f"{skill.slug}:{detail}"
        near = self.vocabulary.near(text)
        raise Unclear(_("The catalog has no such name."), near.name if near and not near.is_attribute else "")
