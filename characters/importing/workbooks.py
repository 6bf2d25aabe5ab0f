"""What the readers of XLSX and ODS share.

A file of a few kilobytes can describe gigabytes of cells, and spreadsheet libraries build them all. They also hide
errors, formulas that were never computed, or merged cells. So the XML is read as a stream, under the limits.
"""

from collections.abc import Iterator
from itertools import product
from xml.etree.ElementTree import Element, XMLPullParser
from zipfile import ZipFile

from characters.importing import limits, words
from characters.importing.tabs import Tab
from characters.importing.values import UNCOMPUTED, is_numeric

LONGEST_MERGE = 50
CHUNK = 65_536


def _local(name: str) -> str:
    return name.rpartition("}")[2]


class Workbook:
    def __init__(self, archive: ZipFile) -> None:
        limits.PARTS.check(len(archive.infolist()))
        limits.UNPACKED.check(sum(part.file_size for part in archive.infolist()))
        self.archive = archive
        self.tabs: list[Tab] = []
        self.unpacked = self.tags = self.text = self.area = 0
        self.cells: dict[tuple[int, int], str] = {}  # of the tab that is being read, by row and column from 0
        self.formulas: dict[tuple[int, int], str] = {}
        self.merges: list[tuple[range, range]] = []

    def _events(self, part: str) -> Iterator[tuple[str, Element]]:
        with self.archive.open(part) as file:
            xml = file.read(self.archive.getinfo(part).file_size).decode("utf-8-sig")
        self.unpacked += len(xml)  # several tabs can point to one part
        self.tags += xml.count("<") - xml.count("</")
        limits.UNPACKED.check(self.unpacked)
        limits.ELEMENTS.check(self.tags)
        if "<!ENTITY" in xml or "\0" in xml:
            raise ValueError("entities")
        parser: XMLPullParser[Element] = XMLPullParser(("start", "end"))
        for start in range(0, len(xml), CHUNK):
            parser.feed(xml[start : start + CHUNK])
            yield from parser.read_events()  # type: ignore[misc]
        parser.close()

    def elements(self, part: str, whole: set[str]) -> Iterator[Element]:
        """Each element as it ends, with no namespaces. Only those named in `whole` still have their children."""
        above: list[Element] = []
        inside = held = 0
        for event, element in self._events(part):
            if event == "start":
                element.tag = _local(element.tag)
                above.append(element)
                inside += element.tag in whole
                limits.NESTING.check(len(above))
                continue
            above.pop()
            inside -= element.tag in whole
            element.attrib = {_local(name): value for name, value in reversed(element.attrib.items())}
            held = held + 1 if inside else 0
            limits.CELLS.check(held)
            if not inside:
                yield element
                if above:
                    above[-1].remove(element)

    def put(self, row: int, column: int, text: str) -> None:
        if text.startswith(UNCOMPUTED):
            if row < limits.ROWS.most and len(self.formulas) < limits.CELLS.most:
                self.formulas[row, column] = text[:60]
        elif text.strip():
            self.text += len(text)
            self.cells[row, column] = text
            limits.ROWS.check(row + 1)
            limits.COLUMNS.check(column + 1)
            limits.TEXT.check(self.text)
            limits.CELLS.check(len(self.cells))

    def merge(self, rows: range, columns: range) -> None:
        if 1 < len(rows) * len(columns) <= LONGEST_MERGE and len(self.merges) < limits.CELLS.most // LONGEST_MERGE:
            self.merges.append((rows, columns))

    def end_tab(self, name: str, *, is_hidden: bool) -> None:
        """Formulas that are filled down past the last value show nothing, so they are empty rows."""
        last = max((row for row, _column in self.cells), default=0)
        cells = {place: text for place, text in self.formulas.items() if place[0] <= last} | self.cells
        for rows, columns in self.merges:
            # A merged value belongs to every cell under it. A title over several columns stays one cell.
            text = cells.get((rows[0], columns[0]), "")
            is_value = (is_numeric(text) and len(text) < 10) or words.key(text) in words.NPC | words.YES
            if text and (is_value or (len(columns) == 1 and len(text) < words.LONGEST_LABEL)):
                cells |= dict.fromkeys(product(rows, columns), text)
        height, width = (max((place[axis] + 1 for place in cells), default=0) for axis in (0, 1))
        self.area += height * width
        limits.CELLS.check(self.area)
        tab = Tab.of(name, ([cells.get((row, column), "") for column in range(width)] for row in range(height)))
        tab.is_hidden = is_hidden
        self.tabs.append(tab)
        limits.TABS.check(len(self.tabs))
        self.cells, self.formulas, self.merges = {}, {}, []
