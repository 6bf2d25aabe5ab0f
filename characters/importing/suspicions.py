"""Signs that a line among the characters is not a player's character."""

import re

from django.utils.translation import gettext as _

from characters.importing import words
from characters.importing.tables import Column, Entry, Means, Table, is_prose
from characters.importing.tabs import Cell, filled
from characters.importing.values import is_nothing, is_numeric, numbers_in
from characters.importing.vocabulary import Vocabulary
from characters.importing.words import has, key

CHARACTER, NPC, RETIRED = "character", "npc", "retired"
GONE = r"(погиб|умер(ла)?\b|м[её]ртв|выбыл|dead|died|deceased|retired|rip\b)"
IN_A_NAME = re.compile(rf"[†✝☠💀]|\(.{{0,30}}\b{GONE}", re.I)
IN_A_CELL = re.compile(rf"{GONE}\w{{0,2}}", re.I)
REMARK = re.compile(r"\(.*\)$|(макс|мин|max|min)(\.| (в|по|in|of) )", re.I)  # «Макс» alone is a name


def marks_npc(label: str, text: str) -> bool:
    """«Игрок: ГМ», «Статус: враг», or «НПС» under any label."""
    if key(label) in words.PLAYER:
        return key(text) in words.GM
    return key(text) in (words.FOES if key(label) in words.DETAILS else words.NPC)


def _has_numbers(entry: Entry) -> bool:
    return any(re.search(r"\d", text) or is_numeric(text) for text in entry.texts)


def _is_wordy(cell: Cell) -> bool:
    return is_prose(cell) and not is_nothing(cell.text)


class Suspicions:
    def __init__(self, table: Table, entries: list[Entry], vocabulary: Vocabulary) -> None:
        self.table, self.entries, self.vocabulary = table, entries, vocabulary
        self.rated = list(filter(_has_numbers, entries))
        self.foes = {*self._under_foes(), *self._unplayed(), *self._of_another_side()}
        self.shifted: list[Entry] = []
        if not table.is_across and len(self.rated) > 1:
            self.shifted += self._too_long()
            self.shifted += self._too_short([each for each in self.rated if each not in self.shifted])

    def of(self, entry: Entry, name: str, *, is_npc: bool) -> tuple[str, str] | None:
        """The likelier role, and why."""
        if key(name).partition(" ")[0] in words.NO_ONE or REMARK.match(name):
            return Means.SKIP, _("This looks like a total or a remark, not a character.")
        if self.rated and len(self.entries) > 1 and not _has_numbers(entry):
            return Means.SKIP, _("There are no numbers here, so it may not be a character.")
        if entry in self.shifted:
            return Means.SKIP, _("These values seem to be shifted against their labels.")
        if IN_A_NAME.search(name) or any(map(IN_A_CELL.fullmatch, entry.texts)):
            return RETIRED, _("The file says that this character is gone.")
        if entry in self.foes and not (is_npc or self._is_marked(entry)):
            return NPC, _("This may be an NPC, whose sheet the players should not see.")
        return None

    def _under_foes(self) -> list[Entry]:
        """After a line such as «Враги на мосту», or under «Враги» merged over several names."""
        found, is_under = [], False
        over = self.table.columns[: self.table.columns.index(self.table.names)] if self.table.names else []
        for entry in self.entries:
            headings = [column.cells[entry.index] for column in over if not column.label.text]
            if said := filled(headings if entry.texts else [entry.head]):
                is_under = any(has(cell.text, words.FOES) for cell in said)
            elif is_under:
                found.append(entry)
        return found

    def _is_marked(self, entry: Entry) -> bool:
        """Whether a cell of its own says whose it is."""
        cells = [(column.label.text, column.cells[entry.index].text) for column in self.table.columns]
        return any(marks_npc(label, text) or key(text) in words.PLAYED for label, text in cells)

    def _labelled(self, wanted: frozenset[str]) -> list[Column]:
        return [column for column in self.table.columns if key(column.label.text) in wanted]

    def _unplayed(self) -> list[Entry]:
        """With no player, where others have one."""
        players = self._labelled(words.PLAYER)
        found = [each for each in self.rated if all(is_nothing(column.cells[each.index].text) for column in players)]
        return [] if len(found) == len(self.rated) else found

    def _of_another_side(self) -> list[Entry]:
        """The party's side is likely to come first."""
        return [
            each
            for column in self._labelled(words.SIDE)
            for each in self.rated
            if key(column.cells[each.index].text) not in ("", key(column.cells[self.rated[0].index].text))
        ]

    def _too_long(self) -> list[Entry]:
        """A comma too many puts a number past the last label."""
        end = max((index + 1 for index, each in enumerate(self.table.columns) if each.label.text), default=1)
        found = [each for each in self.rated if any(is_numeric(cell.text) for cell in each.cells[end:])]
        return found if 2 * len(found) <= len(self.rated) else []

    def _too_short(self, entries: list[Entry]) -> list[Entry]:
        """A comma too few ends a row's numbers one place early."""
        ends = {
            each: max((index for index, cell in enumerate(each.cells) if is_numeric(cell.text)), default=0)
            for each in entries
        }
        last = max(ends.values())
        whole = [each for each in entries if ends[each] == last]
        return [each for each in entries if ends[each] == last - 1 and self._has_slid(each, whole, last)]

    def _has_slid(self, entry: Entry, others: list[Entry], last: int) -> bool:
        """It has a number where the others have words, or its hit points seem to stand for a rating."""
        for index, cell in enumerate(entry.cells[:last]):
            if is_numeric(cell.text) and all(_is_wordy(each.cells[index]) for each in others):
                return True
        own, *theirs = (max(numbers_in(each.cells[last - 1].text), default=0) for each in (entry, *others))
        return own > 2 * max(theirs) > 0 and bool(self.vocabulary.find_fields(self.table.columns[last].label.text))
