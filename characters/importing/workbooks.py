"""XLSX and ODS."""

import io
from datetime import date, datetime
from itertools import product
from zipfile import ZipFile

from django.utils.translation import gettext as _
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum

from campaigns.refusals import Refusal
from characters.importing import limits
from characters.importing.tabs import Tab
from characters.importing.values import is_numeric
from characters.importing.workbook_size import Measure

LONGEST_MERGE = 50


def _measured(data: bytes) -> io.BytesIO:
    """The same workbook, of only those parts that have been measured and found within the limits."""
    measure, copy = Measure(), io.BytesIO()
    with ZipFile(io.BytesIO(data)) as source, ZipFile(copy, "w") as target:
        limits.PARTS.check(len(source.infolist()))
        limits.UNPACKED.check(sum(part.file_size for part in source.infolist()))
        for name, part in {part.filename: part for part in source.infolist()}.items():
            if name.endswith((".xml", ".rels")) or name == "mimetype":
                with source.open(part) as file:
                    content = file.read(part.file_size)  # no more, whatever is really packed there
                if name == "mimetype":
                    target.writestr(name, content[:100])
                elif content:
                    measure.add(content)
                    target.writestr(name, content)
    measure.finish()
    copy.seek(0)
    return copy


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    return str(value).upper() if isinstance(value, bool) else str(value)


def _tab(sheet: CalamineSheet) -> Tab:
    tab = Tab.of(sheet.name, ([_text(value) for value in row] for row in sheet.to_python(skip_empty_area=False)))
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or []:
        # A merged number belongs to every cell under it. A merged title or heading stays one cell.
        if top < len(tab.rows) and left < len(tab.rows[0]) and is_numeric(text := tab.rows[top][left]):
            rows, columns = range(len(tab.rows))[top : bottom + 1], range(len(tab.rows[0]))[left : right + 1]
            if len(text) < 10 and len(rows) * len(columns) <= LONGEST_MERGE:
                for row, column in product(rows, columns):
                    tab.rows[row][column] = text
    return tab


def read_workbook(data: bytes) -> list[Tab]:
    try:
        with CalamineWorkbook.from_filelike(_measured(data)) as workbook:
            names = [sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            limits.TABS.check(len(names))
            tabs: list[Tab] = []
            for name in names:
                tabs.append(_tab(workbook.get_sheet_by_name(name)))
                limits.CELLS.check(sum(len(row) for tab in tabs for row in tab.rows))
            return tabs
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # zip, XML and calamine each fail in many ways, and a panic in Rust is no `Exception`
        raise Refusal(
            _("This file is damaged, or is not an XLSX or ODS table. Save it again."), code="damaged_file"
        ) from None
