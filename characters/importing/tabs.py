"""What every kind of file comes down to: tabs, each a rectangle of text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from openpyxl.utils import get_column_letter

from characters.importing import limits

UNSEEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")


def _cleaned(text: str) -> str:
    return unicodedata.normalize("NFC", UNSEEN.sub("", re.sub(r"\r\n?", "\n", text))).strip()


@dataclass(frozen=True)
class Cell:
    place: str  # "B4", or "Party!B4" where there are several tabs
    text: str


@dataclass(frozen=True)
class Tab:
    name: str
    rows: list[list[str]]

    @classmethod
    def of(cls, name: str, lines: Iterable[Sequence[str]]) -> "Tab":
        """Empty rows and columns at the end count towards no limit."""
        filled = {}
        for number, line in enumerate(lines):
            row = [cell and _cleaned(cell) for cell in line]
            while row and not row[-1]:
                row.pop()
            if row:
                limits.ROWS.check(number + 1)
                limits.COLUMNS.check(len(row))
                filled[number] = row
        height, width = max(filled, default=-1) + 1, max(map(len, filled.values()), default=0)
        limits.CELLS.check(height * width)
        return cls(name, [(filled.get(number, []) + [""] * width)[:width] for number in range(height)])

    def cells(self, *, named: bool) -> list[list[Cell]]:
        prefix = f"{self.name}!" if named else ""
        return [
            [Cell(f"{prefix}{get_column_letter(column)}{number}", text) for column, text in enumerate(row, 1)]
            for number, row in enumerate(self.rows, 1)
        ]
