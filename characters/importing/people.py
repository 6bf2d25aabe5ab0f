"""Whose each entry of a table is: a new character's, that of one named elsewhere, or no one's."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from rapidfuzz import fuzz

from campaigns.fields import NameField
from campaigns.models import NAME_LENGTH
from characters.fields import read_field
from characters.importing import limits, words
from characters.importing.questions import Question, Questions, digest
from characters.importing.suspicions import CHARACTER, NPC, RETIRED, Suspicions
from characters.importing.tables import MAKERS, Draft, Entry, Kind, Means, Table, holds_attributes
from characters.importing.tabs import Cell
from characters.importing.values import Unclear, is_numeric
from characters.importing.vocabulary import Vocabulary
from characters.importing.words import bracketed, has, key
from characters.models import Character

UNTITLED = re.compile(r"(лист|таблица|sheet|table|tab|feuil|tabelle)? ?\d*", re.I)
SHEET_OF = re.compile(r"^(лист персонажа|чарлист|персонаж|имя|character sheet|character|name) ?[:—–-] *", re.I)
MOST_OFFERED = 30


def name_key(name: str) -> str:
    return key(name) or name


def is_near(one: str, other: str) -> bool:
    """A short form, a longer one, or a slip of the pen."""
    one, other = sorted((key(one), key(other)), key=len)
    is_cut = len(one) > 2 and any(word.startswith(one) for word in other.split())
    return is_cut or fuzz.token_set_ratio(one, other) >= 80


def _name(text: str, likeliest: str = "") -> str:
    if not text:
        raise Unclear(_("These values have no character's name. Type it."), likeliest[:NAME_LENGTH])
    try:
        return str(NameField().clean(text))
    except forms.ValidationError as error:
        raise Unclear(error.messages[0], " ".join(text.split())[:NAME_LENGTH]) from None


def _it_is(name: str) -> str:
    return _("It is “%(name)s”") % {"name": name}


class People:
    def __init__(self, vocabulary: Vocabulary, questions: Questions, cast: list[Character], *, is_export: bool) -> None:
        self.vocabulary, self.questions, self.is_export = vocabulary, questions, is_export
        self.unclaimed = list(cast)
        self.drafts: list[Draft] = []
        self.seen: Counter[str] = Counter()
        self.kind = Kind.PARTY  # of the table that is being read

    def _asides(self, table: Table) -> dict[Any, Any]:
        """Among characters that run across, a column may speak of the rows."""
        attribute = {Means.ATTRIBUTE: _("Usual attribute")} if self.vocabulary.has_attributes else {}
        notes = {Means.GM_NOTES: _("GM's notes"), Means.NOTES: self.vocabulary.label("notes")}
        return (attribute | notes if table.is_across else {}) | {Means.SKIP: _("Leave out")}

    def _guess_aside(self, table: Table, entry: Entry) -> str:
        head, texts = entry.head.text, entry.texts
        if self.is_export or not table.is_across:
            return ""
        if 2 * sum(map(is_numeric, texts)) > len(texts):  # «Пол» over numbers is a name
            return ""
        if (not head or key(head) in words.ATTRIBUTE) and holds_attributes(entry.cells, self.vocabulary):
            return Means.ATTRIBUTE if self.vocabulary.has_attributes else Means.SKIP
        if key(head) in words.KIND | words.ATTRIBUTE:
            return Means.SKIP
        is_remark = key(head) in words.ASIDES or has(head, words.NOTES) or not (head or any(map(is_numeric, texts)))
        return Means.GM_NOTES if is_remark and (head or len(table.entries) > 1) else ""

    def read(self, table: Table) -> None:
        entries, self.kind = table.entries, table.kind
        for entry in entries:
            entry.aside = self._guess_aside(table, entry)
        rated = [entry for entry in entries if not entry.aside]
        if table.names is None and (table.is_across or len(rated) == 1 or table.kind == Kind.GEAR):
            self._read_one_sheet(table, rated)
            return
        are_npcs, last = table.kind in (Kind.NPCS, Kind.BESTIARY), None
        is_long = table.kind == Kind.GEAR or (not table.is_across and not words.LABEL.isdisjoint(table.labels))
        suspicions = Suspicions(table, rated, self.vocabulary)
        for entry in entries:
            if has(entry.head.text, words.FOES) and len(key(entry.head.text).split()) == 1 and not entry.texts:
                are_npcs = True  # a heading over the rest
            elif is_long and table.kind != Kind.GEAR and not entry.head.text and last:
                entry.draft = last
            elif table.kind in MAKERS and not (is_long and self._find(entry.head.text)):
                self._make(table, entry, suspicions, is_npc=are_npcs)
            else:
                self._match(table, entry, entry.head, last)
            last = entry.draft

    def _titles(self, table: Table) -> list[str]:
        """Those that could be a character's name."""
        generic = words.HEADINGS.union(words.CORNERS, words.PARTY, words.FOES, words.COUNTERS, self.vocabulary.sections)
        texts = [text for text in table.headings if not UNTITLED.fullmatch(text) and key(text) not in generic]
        if marked := [SHEET_OF.sub("", text) for text in texts if SHEET_OF.match(text)]:
            return marked[:1]
        names = [text for text in texts if len(text.split()) <= 5 and not re.search(r"\d|[.!:,]$|: ", text)]
        return [text for text in names if not any(text != other and text in other for other in names)]

    def _read_one_sheet(self, table: Table, rated: list[Entry]) -> None:
        titles, cell = list(dict.fromkeys(self._titles(table))), (table.titles or [table.corner])[-1]
        if table.kind in MAKERS:
            draft = self._make_by_title(table, titles, cell)
        else:
            whole = Entry(0, [], cell)
            lone = next((each.draft for each in table.follows.entries if each.draft), None) if table.follows else None
            name = next((text for text in titles if self._find(text)), lone.name if lone else "".join(titles[:1]))
            self._match(table, whole, cell.saying(name), lone, topic=table.id)
            draft = whole.draft
            if whole.question:
                whole.question.about = _("Whose it is")
                table.settings.append(whole.question)
        likely = [each for wanted in (words.VALUE, words.RESULT) for each in rated if key(each.head.text) in wanted]
        main = next(iter(likely or rated), None)
        has_rivals = table.kind != Kind.GEAR and len(rated) > 1 and bool(main and main.head.text)
        has_rivals &= not (main and has(main.head.text, words.VALUE))
        for entry in table.entries:
            guess = entry.aside or (CHARACTER if entry is main or table.kind == Kind.GEAR else Means.SKIP)
            reason = ""
            if guess == Means.SKIP and not entry.aside and not entry.head.text:
                reason = _("These values have no heading.")
            elif has_rivals and not entry.aside:
                reason = _("There are several numbers for each label. Choose which are the values.")
            choices = {CHARACTER: _("Values")} | self._asides(table)
            topic = "entry", table.id, key(entry.head.text) or entry.texts[:1]
            entry.question = self.questions.ask(topic, entry.head, choices, guess, reason)
            entry.draft, entry.aside = (
                (draft, "") if entry.question.value == CHARACTER else (None, entry.question.value)
            )

    def _make_by_title(self, table: Table, titles: list[str], cell: Cell) -> Draft | None:
        guess = "".join(titles[:1])
        reason = "" if len(titles) == 1 else _("These values have no character's name. Type it.")
        question = Question(digest("title", table.id, titles), cell, guess, {}, reason, _("Name"), bool(reason))
        name = self.questions.typed(question, _name)
        table.settings.append(question := self.questions.asked[question.id])
        if question.is_open:  # the sheet is shown while its name is asked for
            name = guess[:NAME_LENGTH] or "?"
        return (
            (self._find(name) or self._add(name, cell, CHARACTER if table.kind == Kind.PARTY else NPC))
            if name
            else None
        )

    def _find(self, name: str) -> Draft | None:
        """An export tells namesakes apart as «Стражник [2]»."""
        number = 1
        if self.is_export and (numbered := re.fullmatch(r"(.+) \[([1-9]\d{0,3})\]", name)):
            name, number = numbered[1], int(numbered[2])
        elif key(bracketed(name)[1]) in words.NPC and not self.is_export:
            name = bracketed(name)[0]
        same = [each for each in self.drafts if name_key(each.name) == name_key(name)]
        same = [each for each in same if self.kind not in MAKERS or each.in_bestiary == (self.kind == Kind.BESTIARY)]
        same = [each for each in same if each.name == name] or same
        return same[number - 1] if len(same) >= number else None

    def _namesake(self, name: str, role: str = CHARACTER) -> Character | None:
        """Namesakes are matched in order, the gone with the gone. A wolf in play is not the bestiary's."""
        namesakes = [each for each in self.unclaimed if name_key(each.name) == name_key(name)]
        namesakes = [each for each in namesakes if each.in_bestiary == (self.kind == Kind.BESTIARY)]
        return min(namesakes, key=lambda each: (each.retired != (role == RETIRED), each.name != name), default=None)

    def _add(self, name: str, cell: Cell, role: str, existing: Character | None = None) -> Draft:
        bare = bracketed(name)[0] if key(bracketed(name)[1]) in words.NPC and not self.is_export else name
        draft = Draft(bare, cell, is_npc=role == NPC, retired=role == RETIRED)
        if self.kind == Kind.BESTIARY:
            draft.is_npc, draft.retired, draft.in_bestiary = True, False, True
        self._claim(draft, existing or self._namesake(name, role) or self._namesake(bare, role))
        self.drafts.append(draft)
        limits.CHARACTERS.check(len(self.drafts))
        return draft

    def _claim(self, draft: Draft, existing: Character | None) -> None:
        draft.existing, self.unclaimed = existing, [each for each in self.unclaimed if each is not existing]

    def _make(self, table: Table, entry: Entry, suspicions: Suspicions, *, is_npc: bool) -> None:
        """An entry of a table that makes characters."""
        likeliest = next((text for text in entry.texts if not is_numeric(text)), "")
        likeliest *= key(likeliest) not in words.NOT_NAMES
        name: str | None = entry.head.text
        if not entry.aside:
            topic = "name", entry.texts[:3] * (not name or is_numeric(name))
            name = self.questions.read(topic, entry.head, lambda text: _name(text, likeliest))
            if name is None:
                return
        name = name or ""
        self.seen[name_key(name)] += 1
        twin, is_known = self._find(name), self.is_export or self._namesake(name) is not None
        choices = {CHARACTER: _("Character"), NPC: _("NPC"), RETIRED: _("Out of play")} | self._asides(table)
        is_npc |= key(bracketed(name)[1]) in words.NPC and not self.is_export
        guess, reason = entry.aside or (NPC if is_npc else CHARACTER), ""
        if table.kind == Kind.BESTIARY:
            choices = {NPC: _("Bestiary")} | self._asides(table)
        if twin:
            choices["same"] = _it_is(twin.name)
        if entry.aside or is_known:
            pass
        elif twin:
            guess, reason = "same", _("This name is also in %(cell)s.") % {"cell": twin.cell.place}
        elif suspicion := suspicions.of(entry, name, is_npc=is_npc):
            guess, reason = suspicion
        called = "who", name_key(name) or entry.texts[:1], self.seen[name_key(name)] if name else 0
        entry.question = self.questions.ask(called, entry.head, choices, guess, reason)
        role = entry.question.answer if guess in (RETIRED, NPC) else entry.question.value
        if role in (CHARACTER, NPC, RETIRED):
            entry.aside = ""
            name = name or self.questions.read(("name", entry.texts[:3]), entry.head, _name)
            entry.draft = self._add(name, entry.head, role) if name else None
        else:
            entry.draft, entry.aside = (twin, "") if role == "same" else (None, role)

    def _match(self, table: Table, entry: Entry, cell: Cell, last: Draft | None, topic: str = "") -> None:
        """An entry of any other table. A name that is not exactly a character's is a doubt."""
        name = cell.text
        if name and not entry.aside and not self._find(name) and self._namesake(name):
            self._add(name, cell, CHARACTER)
        exact = self._find(name)
        near = [exact] if exact else [each for each in self.drafts if is_near(name, each.name)] if name else [last]
        offered = dict.fromkeys(filter(None, [*near, *self.drafts[:MOST_OFFERED]]))
        drafts = {f"is {name_key(each.name)}": each for each in reversed(offered)}
        sheets = {
            f"sheet {each.uid}": each for each in self.unclaimed if name and not exact and is_near(name, each.name)
        }
        choices: dict[str, Any] = {
            value: _it_is(each.name) for value, each in [*reversed(drafts.items()), *sheets.items()]
        }
        guess = f"is {name_key(near[0].name)}" if near and near[0] else next(iter(sheets), Means.SKIP)
        if name and not exact and len(name) <= NAME_LENGTH and "\n" not in name:
            choices |= {CHARACTER: _("A new character"), NPC: _("A new NPC")}
        reason = _("The table of characters has no such name.") if name else _("It is not said whose this is.")
        if entry.aside or exact or key(name) in words.TOTAL:
            guess, reason = entry.aside or guess, ""
        called = "whose", topic or name_key(name) or entry.texts[:1], bool(entry.aside)
        entry.question = self.questions.ask(called, cell, choices | self._asides(table), guess, reason)
        role, entry.aside = entry.question.value, ""
        if role in (CHARACTER, NPC):
            entry.draft = exact or self._add(name, cell, role)
        elif role in sheets:
            entry.draft = self._add(sheets[role].name, cell, CHARACTER, sheets[role])
        elif role.startswith("sheet "):  # an earlier entry of this name has claimed it
            entry.draft = next(each for each in self.drafts if each.existing and each.existing.uid == role[6:])
        else:
            entry.draft, entry.aside = drafts.get(role), "" if role in drafts else role

    def ask_about_renamed(self, last_names: Mapping[str, str]) -> None:
        """Call it last. `last_names` is what the file called each sheet at the last import, by the sheet's uid."""
        for draft in self.drafts:
            if draft.existing:
                continue
            likely = [each for each in self.unclaimed if self._may_be(draft, each, last_names.get(each.uid, ""))]
            missing = [
                each
                for each in self.unclaimed
                if each.uid in last_names and each.is_npc == draft.is_npc and not draft.in_bestiary
            ]
            sheets = {each.uid: each for each in [*likely, *(each for each in missing if not each.retired)][:10]}
            if sheets:
                choices = {uid: _it_is(each.name) for uid, each in sheets.items()} | {"new": _("Another character")}
                reason = _("The campaign may have this character under another name.")
                guess = likely[0].uid if likely else "new"
                question = self.questions.ask(("renamed", name_key(draft.name)), draft.cell, choices, guess, reason)
                self._claim(draft, sheets.get(question.value))

    def _may_be(self, draft: Draft, sheet: Character, last_name: str) -> bool:
        if sheet.in_bestiary != draft.in_bestiary:
            return False
        ratings = {name: value for name, value in draft.values.items() if name.startswith("skill:")}
        same = sum(read_field(sheet, name) == value for name, value in ratings.items())
        is_alike = same >= max(3, 0.75 * len(ratings))
        return (
            is_alike
            or name_key(last_name) == name_key(draft.name)
            or (not self.is_export and is_near(draft.name, sheet.name))
        )
