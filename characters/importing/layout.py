"""Finds the tables in a tab, and turns each so that its labels run along the top and its characters down."""

from dataclasses import dataclass, field

from characters.importing import words
from characters.importing.tabs import Cell
from characters.importing.values import is_numeric
from characters.importing.vocabulary import Vocabulary
from characters.importing.words import key

Line = list[Cell]
HEADER_WORDS = words.NAME | words.PLAYER | words.CURRENT | words.MAXIMUM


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


class Finder:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.layout = vocabulary, Layout()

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
        labels = sum(map(self._is_label, texts))
        if labels < 2 * sum(map(is_numeric, texts)) and 2 * sum(map(is_numeric, texts)) >= len(texts):
            return 0
        return labels + sum(key(text) in self.vocabulary.sections or key(text) in words.SKILL for text in texts) / 4

    def _headers(self, lines: list[Line], scores: list[float]) -> list[int]:
        headers: list[int] = []
        for index, score in enumerate(scores):
            enough = max(2, len(filled(lines[index])) / 3) if headers else min(2, max(scores))
            if score and score >= enough:
                if headers and headers[-1] == index - 1:  # the upper of two lines holds the groups
                    headers.pop()
                headers.append(index)
        if headers and max(scores) < 2 and headers[0] + 1 < len(lines):
            below = filled(lines[headers[0] + 1])
            if all(map(_is_prose, below)) and any(
                key(cell.text) in self.vocabulary.sections for cell in lines[headers[0]]
            ):
                headers[0] += 1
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
        first = self._names_column(columns)
        names = columns[first].cells if first is not None else self._no_names(body, columns)
        table = Table(names, [], self.title)
        self.layout.tables.append(table)
        has_names = first is not None and key(columns[first].label.text) in words.NAME
        for index, column in enumerate(columns):
            is_before = first is not None and index < first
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
        leading = []
        for index, column in enumerate(columns):
            texts = [cell for cell in filled(column.cells) if key(cell.text) not in words.VALUE]
            count = sum(map(_is_prose, texts))
            if texts and (self.vocabulary.knows(column.label.text) or (2 * count <= len(texts) and leading)):
                break
            if 2 * count > len(texts):
                # Titles stand over a row of names, while notes follow a column of them.
                is_detail = key(column.label.text) in words.DETAILS | words.NOTES
                leading.append((not is_detail, count, not column.label.text, index if self.is_across else -index))
        return abs(max(leading)[-1]) if leading else None

    def _no_names(self, body: list[Line], columns: list[Column]) -> Line:
        """Each line gets an empty name, placed at its first value."""
        start = next((column.label.text for column in columns if column.label.text), "")
        if self.is_across and start and not self._is_label(start) and key(start) not in words.SKILL:
            self.title = start
        return [Cell(filled(line)[0].place, "") for line in body]

    def _names_again(self, column: Column, names: Line, *, is_card: bool) -> bool:
        """The same names over the next section, in any order; or the next character's card."""
        if is_card and key(column.label.text) in words.NAME:
            return bool(filled(column.cells))
        found, known = ({key(cell.text) for cell in filled(line)} for line in (column.cells, names))
        is_heading = not column.label.text or key(column.label.text) in words.SKILL | self.vocabulary.sections.keys()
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
