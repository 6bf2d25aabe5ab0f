"""Finds the tables in a tab, and turns each so that its labels run along the top and its characters down."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from characters.importing import words
from characters.importing.tabs import Cell
from characters.importing.values import is_numeric
from characters.importing.vocabulary import Vocabulary
from characters.importing.words import key

Line = list[Cell]
NOT_NAMES = words.VALUE | words.REMARKS
HEADER_WORDS = words.NAME | words.PLAYER


@dataclass(frozen=True)
class Column:
    label: Cell
    cells: Line  # one for each of the table's names
    group: str = ""  # the heading over the label


@dataclass(frozen=True)
class Table:
    names: Line
    columns: list[Column]
    title: str = ""  # may be the name of a character whose list gives none

    def texts(self, index: int) -> list[str]:
        """All that one line has beside its name."""
        return [column.cells[index].text for column in self.columns if column.cells and column.cells[index].text]

    @cached_property
    def remarks(self) -> list[int]:
        """The lines among the characters that hold notes. «Пол» with numbers beside it is a name."""
        headed = [index for index, name in enumerate(self.names) if _heads_remarks(name)]
        return [index for index in headed if 2 * sum(map(is_numeric, self.texts(index))) <= len(self.texts(index))]


@dataclass
class Layout:
    tables: list[Table] = field(default_factory=list)
    titles: list[Cell] = field(default_factory=list)
    strays: list[Cell] = field(default_factory=list)  # text that may matter, outside any table


def filled(line: Line) -> Line:
    return [cell for cell in line if cell.text]


def _position(line: Line, wanted: frozenset[str]) -> int | None:
    return next((index for index, cell in enumerate(line) if key(cell.text) in wanted), None)


def _is_prose(cell: Cell) -> bool:
    return bool(cell.text) and not is_numeric(cell.text)


def _heads_remarks(cell: Cell) -> bool:
    return key(cell.text) in words.REMARKS or key(cell.text).partition(" ")[0] in words.NOTES


def _with_pairs_joined(columns: list[Column]) -> Iterator[Column]:
    """«Навык 1» and «Куб 1» become one column of lists."""
    kinds = [key(column.label.text).rstrip("0123456789 ") for column in columns]
    pairs = {index for index, (one, other) in enumerate(pairwise(kinds)) if one in words.SKILL and other in words.VALUE}
    for index, column in enumerate(columns):
        if index in pairs:
            both = zip(column.cells, columns[index + 1].cells, strict=True)
            cells = [Cell(skill.place, f"{skill.text} {value.text}".strip()) for skill, value in both]
            yield Column(column.label, cells, column.group)
        elif index - 1 not in pairs:
            yield column


class Finder:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.layout = vocabulary, Layout()
        self.headings = words.SKILL.union(vocabulary.sections)

    def add(self, grid: list[Line], tab_name: str) -> None:
        self.title = tab_name
        rows = [row for row in grid if filled(row)]
        if self._add_long_list(rows):
            return
        columns = [list(column) for column in zip(*grid, strict=True) if filled(list(column))]
        down, across = ([self._score(line) for line in lines] for lines in (rows, columns))
        # On a tie the corner tells: «Имя» heads a row of labels, «Навык» a column of them.
        self.is_across = max(across) > max(down) or (
            max(across) == max(down) and _position(columns[0], words.SKILL) is not None
        )
        lines, scores = (columns, across) if self.is_across else (rows, down)
        if self.is_across and scores[-1] > max(scores[:-1], default=0) and len(lines) > 1:  # labels on the right
            lines, scores = lines[::-1], scores[::-1]
        headers = self._headers(lines, scores)
        if not headers:
            self.layout.strays.append(filled(rows[0])[0])
            return
        tops = [self._top(lines, scores, header, is_first=header == headers[0]) for header in headers]
        self._add_titles(lines[: tops[0]])
        for top, header, end in zip(tops, headers, [*tops[1:], len(lines)], strict=True):
            self._add_block(lines[top] if top < header else [], lines[header], lines[header + 1 : end])

    def _is_label(self, text: str) -> bool:
        return key(text) in HEADER_WORDS or self.vocabulary.knows(text)

    def _score(self, line: Line) -> float:
        """How much it looks like a line of labels. Headings such as «Навыки» only break ties."""
        texts = {cell.text for cell in filled(line)}
        found, numbers = set(map(key, texts)), sum(map(is_numeric, texts))
        has_halves = bool(found & words.CURRENT and found & words.MAXIMUM)  # «Макс» alone is a name
        labels = sum(map(self._is_label, texts)) + 2 * has_halves
        if labels < 2 * numbers and 2 * numbers >= len(texts):
            return 0
        return labels + len(found & self.headings) / 4

    def _headers(self, lines: list[Line], scores: list[float]) -> list[int]:
        headers: list[int] = []
        for index, score in enumerate(scores):
            enough = max(2, len(filled(lines[index])) / 3) if headers else min(2, max(scores))
            if score and score >= enough:
                if headers and headers[-1] == index - 1:  # the upper of two lines holds the groups
                    headers.pop()
                headers.append(index)
        return headers

    def _top(self, lines: list[Line], scores: list[float], header: int, *, is_first: bool) -> int:
        """Where the header starts: a line earlier, if that one groups the labels."""
        above = filled(lines[header - 1]) if header else []
        if not above or any(is_numeric(cell.text) for cell in above):
            return header
        is_indented = not lines[header - 1][0].text  # a title would start at the edge
        return header - 1 if scores[header - 1] or (is_first and (len(above) > 1 or is_indented)) else header

    def _add_titles(self, lines: list[Line]) -> None:
        for cells in map(filled, lines):
            is_data = not self.is_across and len(cells) > 2 and sum(is_numeric(cell.text) for cell in cells) > 1
            (self.layout.strays if is_data else self.layout.titles).extend(cells[:1] if is_data else cells)

    def _add_block(self, above: Line, header: Line, body: list[Line]) -> None:
        columns, group = [], ""
        for index, label in enumerate(header):
            cells = [line[index] for line in body]
            if above and above[index].text:
                group = above[index].text
                if not label.text and filled(cells):  # a label merged over both lines
                    label = above[index]
                elif not self.vocabulary.knows(group) and key(group) not in self.vocabulary.sections:
                    self.layout.titles.append(above[index])
            columns.append(Column(label, cells, group))
        columns = list(_with_pairs_joined(columns))
        first = self._names_column(columns)
        if first is None:
            self._add_nameless(body, columns)
        else:
            self._add_named(first, columns)

    def _add_named(self, first: int, columns: list[Column]) -> None:
        names = columns[first].cells
        table = Table(names, [], self.title)
        self.layout.tables.append(table)
        has_names = key(columns[first].label.text) in words.NAME
        for index, column in enumerate(columns):
            is_before = index < first
            if is_before and self.is_across and not self._is_label(column.label.text):
                self.layout.titles += filled([column.label, *column.cells])
                if key(column.label.text) in self.vocabulary.sections:
                    table.columns.append(Column(column.label, [], column.group))
            elif index == first or (not is_before and self._names_again(column, names, is_card=has_names)):
                if index != first:
                    table = Table(column.cells, [], self.title)
                    self.layout.tables.append(table)
                table.columns.append(Column(column.label, [], column.group))
            else:
                table.columns.append(column)

    def _names_column(self, columns: list[Column]) -> int | None:
        labels = [column.label for column in columns]
        if (labelled := _position(labels, words.NAME)) is not None and filled(columns[labelled].cells):
            return labelled
        leading: list[tuple[int, bool, int]] = []
        for index, column in enumerate(columns):
            texts = [cell for cell in filled(column.cells) if key(cell.text) not in NOT_NAMES]
            count = sum(map(_is_prose, texts))
            if texts and (self.vocabulary.knows(column.label.text) or (2 * count <= len(texts) and leading)):
                break
            label = key(column.label.text)
            if 2 * count > len(texts) and label not in words.DETAILS | words.NOTES:
                # Titles stand over a row of names, while notes follow a column of them.
                leading.append((count, not label, index if self.is_across else -index))
        return abs(max(leading)[-1]) if leading else None

    def _add_nameless(self, body: list[Line], columns: list[Column]) -> None:
        """Lists under bare titles. If their labels repeat, each title starts another character's."""
        labels = [key(column.label.text) for column in columns if self.vocabulary.knows(column.label.text)]
        are_several = len(set(labels)) < len(labels)
        cards: list[tuple[str, list[Column]]] = []
        for column in columns:
            label = column.label.text
            is_title = bool(label) and not (
                filled(column.cells) or self._is_label(label) or key(label) in self.headings
            )
            if not cards or (is_title and are_several):
                cards.append((label if is_title and self.is_across else self.title, []))
            cards[-1][1].append(column)
        for title, card in cards:
            lines = [[column.cells[index] for column in card] for index in range(len(body))]
            firsts = [(filled(line) or line)[0] for line in lines]
            names = [cell if _heads_remarks(cell) else Cell(cell.place, "") for cell in firsts]
            self.layout.tables.append(Table(names, card, title))

    def _names_again(self, column: Column, names: Line, *, is_card: bool) -> bool:
        """The same names over the next section, in any order; or the next character's card."""
        if is_card and key(column.label.text) in words.NAME:
            return bool(filled(column.cells))
        found, known = ({key(cell.text) for cell in filled(line)} for line in (column.cells, names))
        is_heading = not column.label.text or key(column.label.text) in self.headings
        return self.is_across and is_heading and bool(found & known) and all(map(_is_prose, filled(column.cells)))

    def _add_long_list(self, rows: list[Line]) -> bool:
        """A row for each rating: character, skill, value."""
        for start, header in enumerate(rows):
            name, skill, value = (_position(header, wanted) for wanted in (words.NAME, words.SKILL, words.VALUE))
            if name is None or skill is None or value is None:
                continue
            self.layout.titles += [cell for row in rows[:start] for cell in filled(row)]
            owner = Cell(header[name].place, "")
            for row in rows[start + 1 :]:
                owner = row[name] if row[name].text else owner
                others = [index for index, cell in enumerate(row) if cell.text and index not in (name, skill, value)]
                columns = [Column(row[skill], [row[value]]), *(Column(header[each], [row[each]]) for each in others)]
                self.layout.tables.append(Table([owner], columns, self.title))
            return True
        return False
