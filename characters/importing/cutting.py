"""Cuts a tab into tables. A blank band, a heading or a header starts one, unless it goes on with the last."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from django.utils.translation import gettext as _

from characters.importing import limits, words
from characters.importing.questions import Question, Questions
from characters.importing.tables import Table, holds_attributes, is_prose, label_score
from characters.importing.tabs import Line, Tab, filled, turned
from characters.importing.values import is_numeric
from characters.importing.vocabulary import Vocabulary
from characters.importing.words import key

SAMPLE_ROWS = 40  # of a table, to judge whether the next band goes on with it


@dataclass
class Block:
    rows: list[Line]
    seams: list[Question] = field(default_factory=list)


def _wide(rows: list[Line]) -> list[Line]:
    return [row for row in rows if len(filled(row)) > 1]


def _has_numbers(rows: list[Line]) -> bool:
    return any(is_numeric(cell.text) for row in rows for cell in filled(row)[1:])


def _first(row: Line) -> str:
    return key(filled(row)[0].text)


def _texts(row: Line) -> list[str]:
    return [key(cell.text) for cell in row]


class Cutter:
    def __init__(self, vocabulary: Vocabulary, questions: Questions, *, is_export: bool) -> None:
        self.vocabulary, self.questions, self.is_export = vocabulary, questions, is_export
        self.tables: list[Table] = []
        self.ids: Counter[str] = Counter()
        self.bands = 0

    def add(self, tab: Tab, grid: list[Line]) -> None:
        rows = [row for row in grid if filled(row)]
        if tab.is_hidden or self._has_labels_on_the_right(rows):
            self._add_table(tab, Block(rows))
            return
        for block in self._blocks(tab, grid):
            parts = [block.rows] if self.is_export else self._side_by_side(block.rows)
            if len(parts) == 1:
                self._add_table(tab, block)
                continue
            seams = block.seams
            for part in parts:
                for each in self._blocks(tab, part):
                    self._add_table(tab, Block(each.rows, seams + each.seams))
                    seams = []

    def _has_labels_on_the_right(self, rows: list[Line]) -> bool:
        *others, last = (label_score(column, self.vocabulary) for column in turned(rows))
        return not self.is_export and last > max([2, len(rows) / 3, *others, *self._scores(rows[:4])[:1]])

    def _add_table(self, tab: Tab, block: Block) -> None:
        titles: Line = []
        rows = block.rows
        while len(rows) > 1 and _wide(rows[:8]) and self._is_title(rows[0], rows[1]):
            titles, rows = titles + filled(rows[0]), rows[1:]
        table = Table(tab, titles, turned([column for column in turned(rows) if filled(column)]), block.seams)
        self.ids[table.id] += 1
        table.id += str(self.ids[table.id])
        self.tables.append(table)
        limits.TABLES.check(len(self.tables))

    def turn_tables(self) -> None:
        """The plainest first, since their names tell which way the others run."""
        cast: set[str] = set()
        for table in sorted(self.tables, key=lambda each: -max(self._scores(each.rows))):
            ours = ("column 0" if table is self.tables[0] else "row 0") if self.is_export else ""
            table.turn(self.vocabulary, self.questions, cast, ours)
            if table.names and key(table.names.label.text) not in words.ITEM:
                cast |= {word for entry in table.entries for word in key(entry.head.text).split() if len(word) > 2}

    def _is_title(self, row: Line, below: Line) -> bool:
        """A lone cell that is not at the edge may be the one name over its values, or a group over labels."""
        if len(filled(row)) > 1:
            return False
        cell = filled(row)[0]
        if len(filled(below)) == 1 or cell.column <= filled(below)[0].column:
            return not (self.vocabulary.knows(cell.text) and _has_numbers([below]))
        is_group = self.vocabulary.knows(cell.text) or key(cell.text) in self.vocabulary.sections
        is_group |= cell.column > filled(below)[1].column and not words.has(cell.text, words.FOES | words.BESTIARY)
        return not is_group and not _has_numbers([below])

    def _is_header(self, row: Line) -> bool:
        cells, vocabulary = filled(row), self.vocabulary
        texts = [key(cell.text) for cell in cells]
        if len(cells) < 2 or self.is_export:
            return len(cells) > 2 and texts[0] in words.NAME and texts[1] in words.ITEM
        if not words.NAME.isdisjoint(texts[:1] if len(cells) == 2 else texts[:3]) and not is_numeric(cells[1].text):
            return True
        if not all(map(is_prose, cells)):
            return False
        headings = words.ASIDES | words.TITLE | words.CURRENT | words.MAXIMUM
        labels = sum(vocabulary.is_label(cell.text) or key(cell.text) in headings for cell in cells)
        if labels >= max(2, 2 * len(cells) / 3) and (
            texts[0] not in words.GEAR | words.DETAILS or texts[1] in words.DAMAGE
        ):
            return True
        is_corner = texts[0] in words.CORNERS or texts[0] in vocabulary.sections
        is_corner |= not row[0].text and not vocabulary.is_label(cells[0].text)
        names = [cell for cell in cells[1:] if len(cell.text) < 40 and not any(map(str.isdigit, cell.text))]
        reach = 3 if len(cells) > 2 or not row[0].text else 1  # one remark far to the right of a heading is no name
        return is_corner and len(names) == len(cells) - 1 and cells[1].column <= cells[0].column + reach

    def _bands(self, grid: list[Line]) -> Iterator[list[Line]]:
        """Each with the lone cells above it, which are its titles or headings."""
        band: list[Line] = []
        header: Line = []
        has_body = after_gap = False
        for row in grid:
            if not filled(row):
                after_gap = True
                continue
            is_wide, is_after_title = len(filled(row)) > 1, bool(band) and len(filled(band[-1])) == 1
            if header and after_gap:
                yield band
                band, header, has_body = [], [], False
            elif is_wide and has_body:
                is_repeat = _texts(row) == _texts(header) and not is_after_title  # as at the top of a printed page
                if (self._is_header(row) and not is_repeat) or (is_after_title and _first(row) == _first(header)):
                    yield band[: len(band) - is_after_title]
                    band, header, has_body = band[len(band) - is_after_title :], [], False
            has_body |= is_wide and (_has_numbers([row]) or (bool(header) and not self._is_header(row)))
            header, after_gap = header or (row if is_wide else []), False
            band.append(row)
        if band:
            yield band

    def _goes_on(self, above: list[Line], band: list[Line]) -> bool:
        upper, lower = _wide(above[:SAMPLE_ROWS]), _wide(band)
        if not lower:
            return all(self.vocabulary.find(filled(row)[0].text) for row in band) and self._runs_across(
                above[:SAMPLE_ROWS]
            )
        if self.is_export or self._is_header(lower[0]):
            are_groups = len(upper) == 1 and not upper[0][0].text and not _has_numbers(upper) and band[0] is lower[0]
            return are_groups or not self._is_header(lower[0])
        if len(upper) <= 2 and not _has_numbers(upper) and self._is_header(upper[-1]):
            return True
        if len(upper) == 1 and not _has_numbers(upper):
            return len(filled(upper[0])) >= len(filled(lower[0])) - 1 > 1
        left, right = filled(upper[0])[0].column, max(filled(row)[-1].column for row in upper)
        if min(filled(row)[0].column for row in lower) > right or left > filled(lower[0])[-1].column:
            return False
        labels, earlier = ({_first(row) for row in rows} for rows in (lower, upper))
        if 2 * len(labels & earlier) > len(labels) or _first(lower[0]) == _first(upper[0]):
            return False  # the next character's sheet, or more about the same ones
        is_full = 2 * max(len(filled(row)) for row in lower) > max(len(filled(row)) for row in upper)
        has_labels = any(self.vocabulary.is_label(filled(row)[0].text) for row in lower)
        if self._runs_across(upper):
            is_labelled = not _has_numbers(lower[:1]) and label_score(lower[0][1:], self.vocabulary) > 1
            return (has_labels or is_full) and not is_labelled
        return is_full and not has_labels and _has_numbers(lower[:1]) == _has_numbers(upper[-1:])

    def _scores(self, rows: list[Line]) -> list[float]:
        """How much the first rows look like labels, and how much the first columns."""
        columns = [column for column in turned(rows) if filled(column)]
        return [max(label_score(line, self.vocabulary) for line in lines[:2]) for lines in (rows, columns)]

    def _runs_across(self, rows: list[Line]) -> bool:
        down, across = self._scores(rows)
        are_labels = [self.vocabulary.is_label(cell.text) for cell in filled(rows[0])]
        is_tie = across == down > 0 and not rows[0][0].text
        return across > down or is_tie or (across > 1 and all(are_labels[::2]) and not any(are_labels[1::2]))

    def _blocks(self, tab: Tab, grid: list[Line]) -> list[Block]:
        blocks: list[Block] = []
        for band in self._bands(grid):
            self.bands += 1
            limits.BANDS.check(self.bands)
            if not blocks:
                blocks.append(Block(band))
                opening = "".join(map(_first, _wide(band)[:1]))
                continue
            start = filled(band[0])[0]
            choices = {"own": _("A table of its own"), "join": _("Goes on with the table above")}
            is_titled = len(filled(band[0])) == 1 and key(start.text) not in self.vocabulary.sections
            is_next_sheet = is_titled and any(_first(row) == opening for row in _wide(band)[:1])
            is_new = is_next_sheet or start.row - 1 in tab.asides
            guess = "own" if is_new or not self._goes_on(blocks[-1].rows, band) else "join"
            topic = "band", tab.name, start.column, [_first(row) for row in band[:2]], guess
            about = _("From row %(number)d") % {"number": start.row}
            seam = self.questions.ask(topic, start, choices, guess, about=about)
            if seam.answer == "own":
                blocks.append(Block([]))
            blocks[-1].rows += band
            blocks[-1].seams.append(seam)
        return blocks

    def _side_by_side(self, rows: list[Line]) -> list[list[Line]]:
        """A new table starts at a second column of labels, or past a blank column at a header of its own."""
        columns, part, parts = turned(rows), 0, []
        is_across = bool(_wide(rows)) and self._runs_across(_wide(rows))
        width = 0
        for index, column in enumerate(columns):
            if width > 1 and filled(column) and index + 1 < len(columns) and filled(columns[index + 1]):
                after_gap = not filled(columns[index - 1])
                top = {key(cell.text) for cell in filled(column)[:2]}
                is_headed = after_gap and not top.isdisjoint(words.NAME | words.CORNERS | words.GEAR)
                has_labels = is_across and 2 * label_score(column, self.vocabulary) >= max(3, len(filled(column)))
                is_aside = not after_gap and has_labels and not _has_numbers(turned(columns[index - width : index]))
                if (is_headed and _wide([each[index:] for each in rows])) or (
                    has_labels and not is_aside and (after_gap or not holds_attributes(column, self.vocabulary))
                ):
                    part, width = part + 1, 0
            width += bool(filled(column))
            parts.append(part)
        groups = groupby(range(len(columns)), parts.__getitem__)
        return [turned([columns[index] for index in indexes]) for _part, indexes in groups]
