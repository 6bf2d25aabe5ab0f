"""Measures a workbook's XML without building it.

calamine builds every cell up to the farthest one, with its own copy of each repeated text. A file of a few
kilobytes can ask for gigabytes that way, and a failed allocation in Rust ends the whole process.
"""

from collections import Counter
from xml.parsers import expat

from openpyxl.utils.cell import coordinate_to_tuple

from characters.importing import limits

XLSX_CELL, ODS_CELLS = "c", ("table-cell", "covered-table-cell")


def _count(text: str) -> int:
    if (number := int(text)) < 0:
        raise ValueError(text)
    return number


class Measure:
    def __init__(self) -> None:
        self.shared_lengths: list[int] = []
        self.shared_uses: Counter[int] = Counter()
        self.text = self.area = self.depth = self.length = 0
        self.row = self.column = self.height = self.width = 0
        self.rows = self.columns = 1  # how many times this row and this cell repeat
        self.is_filled = self.is_shared = False
        self.digits = ""

    def add(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._doctype
        parser.StartElementHandler, parser.EndElementHandler = self._open, self._close
        parser.CharacterDataHandler = self._characters
        parser.Parse(xml, True)

    def finish(self) -> None:
        shared = sum(self.shared_lengths[index] * uses for index, uses in self.shared_uses.items())
        limits.TEXT.check(self.text + shared)

    def _doctype(self, _name: str, _system: str | None, _public: str | None, has_entities: int) -> None:
        if has_entities:
            raise ValueError("entities")

    def _open(self, tag: str, prefixed: dict[str, str]) -> None:
        self.depth += 1
        limits.NESTING.check(self.depth)
        tag = tag.rpartition(":")[2]
        given = {name.rpartition(":")[2]: value for name, value in prefixed.items()} | prefixed  # bare names win
        if tag in ("sheetData", "table"):
            self.row = self.height = self.width = 0
            self.rows = 1
        elif tag in ("row", "table-row"):
            self.row = _count(given["r"]) if "r" in given else self.row + self.rows
            self.rows, self.column, self.columns = _count(given.get("number-rows-repeated", "1")), 0, 1
        elif tag == XLSX_CELL or tag in ODS_CELLS:
            self.column += self.columns
            if "r" in given:
                self.row, self.column = coordinate_to_tuple(given["r"])
            self.columns = _count(given.get("number-columns-repeated", "1"))
            self.is_filled = any(name.endswith(("value", "value-type", "formula")) for name in given)
            self.is_shared, self.digits = given.get("t") == "s", ""
            self.length = len(given.get("string-value", "")) + len(given.get("formula", ""))
        elif tag == "si":
            self.length = 0
        elif tag == "s":  # ODS writes a run of spaces as a count
            self.length += _count(given.get("c", "1"))
            limits.TEXT.check(self.length)
        elif tag in ("v", "is"):
            self.is_filled = True
        elif tag == "sst":
            limits.CELLS.check(_count(given.get("uniqueCount", "0")))

    def _characters(self, text: str) -> None:
        self.length += len(text)
        if self.is_shared:
            self.digits = (self.digits + text).strip()[-20:]

    def _close(self, tag: str) -> None:
        self.depth -= 1
        tag = tag.rpartition(":")[2]
        if tag == "si":
            self.shared_lengths.append(self.length)
        elif (tag == XLSX_CELL or tag in ODS_CELLS) and self.is_filled:
            self._count_cell()

    def _count_cell(self) -> None:
        self.area -= self.height * self.width
        self.height = max(self.height, self.row + self.rows - 1)
        self.width = max(self.width, self.column + self.columns - 1)
        self.area += self.height * self.width
        if self.is_shared and self.digits:
            self.shared_uses[_count(self.digits)] += 1
        else:
            self.text += self.length * self.rows * self.columns
        self.is_shared = False
        limits.ROWS.check(self.height)
        limits.COLUMNS.check(self.width)
        limits.CELLS.check(self.area)
        limits.TEXT.check(self.text)
