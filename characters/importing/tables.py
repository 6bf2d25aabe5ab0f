"""One table of a file, turned so that its labels run along the top and its entries down."""

import re
from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from django.utils.translation import gettext as _

from characters.importing import words
from characters.importing.questions import Question, Questions, Topic, digest
from characters.importing.tabs import Cell, Line, Tab, filled, turned
from characters.importing.values import is_numeric
from characters.importing.vocabulary import Vocabulary
from characters.importing.words import key
from characters.models import Character

DEEPEST_HEADER = 4


class Kind(StrEnum):
    PARTY = "party"
    DETAILS = "details"
    GEAR = "gear"
    NPCS = "npcs"
    BESTIARY = "bestiary"
    SKILLS = "skills"
    NOTHING = "nothing"


MAKERS = (Kind.PARTY, Kind.NPCS, Kind.BESTIARY)  # the kinds of table that make sheets


class Means(StrEnum):
    """What a row or a column can mean, beside the fields of a sheet."""

    NAME = "name"
    LABEL = "label"  # its cells name the skills, and the next one's rate them
    VALUE = "value"
    LIST = "list"
    GEAR = "gear"
    DAMAGE = "damage"
    ARMOUR = "armour"
    ITEM = "item"
    QUANTITY = "quantity"
    STOWED = "stowed"
    ATTRIBUTE = "attribute"
    DESCRIPTION = "description"
    KIND = "kind"
    NOTES = "notes"
    GM_NOTES = "gm_notes"
    SKIP = "skip"


@dataclass(eq=False)
class Draft:
    """What the file says of one character."""

    name: str
    cell: Cell
    is_npc: bool = False
    retired: bool = False
    in_bestiary: bool = False
    existing: Character | None = None
    values: dict[str, Any] = field(default_factory=dict)
    notes: dict[tuple[str, str], list[str]] = field(default_factory=dict)  # by field and label
    items: dict[str, dict[str, Any]] = field(default_factory=dict)  # by `gear.item_key`


@dataclass(eq=False)
class Column:
    label: Cell
    group: str  # the heading over the label
    cells: Line  # one for each entry
    topic: Topic
    question: Question | None = None
    meaning: str = ""  # blank while it is in doubt
    fields: list[str] = field(default_factory=list)


@dataclass(eq=False)
class Entry:
    """A character, a piece of gear or a skill; or remarks among them."""

    index: int
    cells: Line
    head: Cell
    question: Question | None = None
    aside: str = ""  # what it means, if it is no one's
    draft: Draft | None = None

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in filled(self.cells) if cell is not self.head]


def is_prose(cell: Cell) -> bool:
    return bool(cell.text) and not is_numeric(cell.text)


def label_score(line: Line, vocabulary: Vocabulary) -> float:
    """How much it looks like a line of labels."""
    texts = {cell.text for cell in filled(line)}
    found, numbers = set(map(key, texts)), sum(map(is_numeric, texts))
    has_halves = bool(found & words.CURRENT and found & words.MAXIMUM)  # «Макс» alone is a name
    labels = sum(map(vocabulary.is_label, texts)) + 2 * has_halves
    if labels < 2 * numbers and 2 * numbers >= len(texts):
        return 0
    return labels + len(found & words.CORNERS.union(vocabulary.sections)) / 2


def holds_attributes(line: Line, vocabulary: Vocabulary) -> bool:
    """«Стат» over DEX, STR and DEX: each skill's usual attribute."""
    texts = [cell.text for cell in filled(line) if is_prose(cell)]
    hints = sum(key(text) in words.ATTRIBUTES or bool(vocabulary.attribute_for(text)) for text in texts[:30])
    return 2 * hints > len(texts[:30]) or bool(texts and hints and key(texts[0]) in words.ATTRIBUTE)


class Table:
    columns: list[Column]
    entries: list[Entry]
    names: Column | None
    kind_question: Question

    def __init__(self, tab: Tab, titles: Line, rows: list[Line], seams: list[Question]) -> None:
        self.tab, self.titles, self.rows = tab, titles, rows
        self.settings = seams  # the questions about the table as a whole
        # A date in the title, or a new row, leaves it the same table.
        title = re.sub(r"\d", "", key(self.headings[0]))
        self.id = digest(tab.name, title, [key(cell.text) for cell in rows[0][:3]])
        self.kind = Kind.NOTHING
        self.is_across = False
        self.follows: Table | None = None  # the one character's table that this nameless one goes on with

    @property
    def corner(self) -> Cell:
        return filled(self.rows[0])[0]

    @property
    def headings(self) -> list[str]:
        """From the nearest to the farthest."""
        return [*(cell.text for cell in reversed(self.titles)), self.tab.name]

    @property
    def labels(self) -> list[str]:
        return [key(column.label.text) for column in self.columns]

    def column(self, meaning: str) -> Column | None:
        return next((column for column in self.columns if column.meaning == meaning), None)

    def turn(self, vocabulary: Vocabulary, questions: Questions, cast: set[str], guess: str) -> None:
        """Asks where the labels are, and lays the table out by the answer. `cast` has the words of names met so far."""
        lines = {"row": self.rows, "column": turned(self.rows)}
        choices = {
            f"{way} {index}": _("In row %(number)d") % {"number": each[index][0].row}
            if way == "row"
            else _("In column %(letter)s") % {"letter": each[index][0].letter}
            for way, each in lines.items()
            for index in range(len(each))
            if index < DEEPEST_HEADER or (way == "column" and index == len(each) - 1)
        }
        guess = guess or self._guess(lines, list(choices), vocabulary, cast)
        self.settings.insert(0, questions.ask(("way", self.id), self.corner, choices, guess, about=_("The labels")))
        questions.keep(self.settings[0])  # the skills that an import adds would sway the next guess
        way, index = self.settings[0].answer.split()
        self.is_across = way == "column"
        if int(index) == len(lines[way]) - 1 > 0 and self.is_across:  # labels on the right
            self._lay_out(lines[way][::-1], 0)
        else:
            self._lay_out(lines[way], int(index))
        names = self._guess_names(vocabulary)
        place = questions.as_before(("names", self.corner.place, way, index), names.label.place if names else "")
        self.name_by(next((column for column in self.columns if column.label.place == place), None))

    def _guess(self, lines: dict[str, list[Line]], places: list[str], vocabulary: Vocabulary, cast: set[str]) -> str:
        first = [key(cell.text) for cell in filled(self.rows[0])]
        is_list = first[0] in words.SKILL | words.TITLE | words.LIST and words.ABOUT_A_SKILL.issuperset(first[1:])
        is_long = all(each.intersection(first) for each in (words.NAME, words.LABEL, words.VALUE | words.BONUS))
        is_bare = not any(is_numeric(cell.text) for row in self.rows for cell in row)
        is_bare &= not any(key(cell.text) in words.HEADINGS - words.ATTRIBUTES for cell in lines["column"][0])
        if (is_list and len(first) > 1) or is_long or is_bare:
            return "row 0"

        def score(place: str) -> float:
            way, index = place.split()
            line, before = lines[way][int(index)], lines[way][max(0, int(index) - 1)]
            if line is not before and len(filled(before)) >= len(filled(line)) and holds_attributes(line, vocabulary):
                return 0
            is_over_labels = place == "column 0" and key(line[0].text) in words.LABEL | words.LIST
            crossing = lines["column" if way == "row" else "row"][0] if index == "0" else []
            is_by_names = any(cast.intersection(key(cell.text).split()) for cell in crossing[1:])
            found = label_score(line, vocabulary)
            wins_a_tie = place == "column 0" and (key(line[0].text) in words.ITEM or (found > 0 and not line[0].text))
            return found + is_over_labels + is_by_names + wins_a_tie / 4

        best = max(places, key=score)
        # With no word to go by, a first row that has numbers is no header.
        return best if score(best) or all(map(is_prose, filled(self.rows[0]))) else "column 0"

    def _lay_out(self, lines: list[Line], header: int) -> None:
        self.columns, group, seen = [], "", Counter[tuple[str, str]]()
        self.body = lines[header + 1 :]
        self.unread = [cell for line in lines[: max(0, header - 1)] for cell in filled(line)]
        for index, label in enumerate(lines[header]):
            cells = [line[index] for line in self.body]
            if header and (above := lines[header - 1][index]).text:
                group = above.text
                label = label if label.text or not filled(cells) else above
            called = key(group), key(label.text) or (label.text or label.place)
            seen[called] += 1
            self.columns.append(Column(label, group, cells, (*called, seen[called])))

    def name_by(self, names: Column | None) -> None:
        self.names = names
        # A row of headings such as «Значение» is no row of names, but tells the entries apart.
        heads = names or (self.columns[0] if self.has_value_headings else None)
        self.entries = [
            Entry(index, line, heads.cells[index] if heads else filled(line)[0].saying(""))
            for index, line in enumerate(self.body)
            if filled(line) and [cell.text for cell in line] != [column.label.text for column in self.columns]
        ]

    @property
    def has_value_headings(self) -> bool:
        first = self.columns[0]
        is_corner = not first.label.text or key(first.label.text) in words.CORNERS | words.TITLE
        heads = {key(cell.text) for cell in filled(first.cells)}
        are_stages = bool(heads & words.RESULT) and heads <= words.NO_ONE  # «Старт», «Рост», «Сейчас»
        return self.is_across and is_corner and (are_stages or bool(heads & (words.VALUE | words.BONUS)))

    def _guess_names(self, vocabulary: Vocabulary) -> Column | None:
        for wanted in (words.OWNER, words.NAME):
            for column in self.columns[self.has_value_headings :]:
                if key(column.label.text) in wanted and filled(column.cells):
                    return column
        leading: list[tuple[int, bool, bool, int]] = []
        for index, column in enumerate([] if self.has_value_headings else self.columns):
            texts = [cell for cell in filled(column.cells) if key(cell.text) not in words.NOT_NAMES]
            count, label = sum(map(is_prose, texts)), column.label.text
            if texts and (vocabulary.knows(label) or (2 * count <= len(texts) and leading)):
                break
            if 2 * count > len(texts) and key(label) not in words.NOTES | words.HEADINGS - words.ITEM:
                # Titles stand over a row of names, while notes follow a column of them.
                has_capitals = any(cell.text[0].isupper() for cell in texts)
                leading.append((count, not label, has_capitals, index if self.is_across else -index))
        return self.columns[abs(max(leading)[-1])] if leading else None
