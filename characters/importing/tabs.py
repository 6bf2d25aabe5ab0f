"""What every kind of file comes down to: tabs, each a rectangle of text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from openpyxl.utils import get_column_letter

from characters.importing import limits

UNSEEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")


def _cleaned(text: str) -> str:
    return unicodedata.normalize("NFC", UNSEEN.sub("", re.sub(r"\r\n?", "\n", text))).strip()


@dataclass(frozen=True)
class Cell:
    text: str
    row: int = 0
    column: int = 0
    tab: str = ""  # only where the file has several

    @property
    def letter(self) -> str:
        return get_column_letter(self.column)

    @property
    def place(self) -> str:
        return f"{self.tab}{'!' * bool(self.tab)}{self.letter}{self.row}" if self.row else ""

    def saying(self, text: str) -> "Cell":
        return Cell(text, self.row, self.column, self.tab)


Line = list[Cell]


def filled(line: Iterable[Cell]) -> Line:
    return [cell for cell in line if cell.text]


def turned(lines: list[Line]) -> list[Line]:
    return [list(line) for line in zip(*lines, strict=True)]


@dataclass
class Tab:
    name: str
    rows: list[list[str]]
    is_hidden: bool = False
    asides: list[int] = field(default_factory=list)  # Markdown's prose, and the rules under its headers

    @classmethod
    def of(cls, name: str, lines: Iterable[Sequence[str]]) -> "Tab":
        """Empty rows and columns at the end count towards no limit."""
        kept = {}
        for number, line in enumerate(lines):
            row = [cell and _cleaned(cell) for cell in line]
            while row and not row[-1]:
                row.pop()
            if row:
                limits.ROWS.check(number + 1)
                limits.COLUMNS.check(len(row))
                kept[number] = row
        height, width = max(kept, default=-1) + 1, max(map(len, kept.values()), default=0)
        limits.CELLS.check(height * width)
        return cls(name, [(kept.get(number, []) + [""] * width)[:width] for number in range(height)])

    def cells(self, *, named: bool) -> list[Line]:
        asides = set(self.asides)
        return [
            [Cell(text, index + 1, column, self.name if named else "") for column, text in enumerate(row, 1)]
            for index, row in enumerate(self.rows)
            if any(row) or index not in asides
        ]
